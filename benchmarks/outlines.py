"""Whether facts reach the right taxon, and whether a treatment reads the same when it is run into one paragraph."""

import re
import sys
import tempfile
import time
from collections import Counter
from itertools import accumulate
from pathlib import Path

from common import DATA, ROOT, annotate, gold, score, show

from kgbuild.core.text import Text
from kgbuild.extract.outline.treatments import outline
from kgbuild.languages.detection import languages_in
from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import parse_name

sys.path.append(str(ROOT / "tools"))
from outline.corpora import cleaned, invented

FAST = ("--recognizer", "crf")
HELD_OUT_VOLUMES = ("vol32.txt", "vol43.txt", "vol44.txt")
LABEL = re.compile(r"(?<=\n)(?:Distribution|Habitat & Ecology|Field-notes?|Notes?(?: 1)?|Uses)(?= [A-Z])")
KINDS = {"description": "description", "diagnosis": "description", "type": "material", "material": "material"}
FIELDS = ("start", "end", "taxon", "organ", "character", "value", "min", "max", "unit")


def main() -> None:
    for corpus in ("journals", "keys", "malesiana"):
        show(corpus, score("treatments", annotate(f"{corpus}/text", *FAST), gold(f"{corpus}/gold.jsonl")))
    for name, held_out in (("gabon, held out", True), ("gabon, trained on", False)):
        volumes = [each for each in gold("gabon/gold.jsonl") if (each["file"] in HELD_OUT_VOLUMES) == held_out]
        show(name, score("treatments", annotate("gabon/text", *FAST), volumes))
    show("faults", score("cases", annotate("faults/outline/text"), gold("faults/outline/gold.jsonl")))
    for corpus, labelled in (("keys", True), ("keys", False), ("fna", True)):
        show(f"{corpus} in one paragraph{'' if labelled else ', no labels'}", joined(f"{corpus}/text", labelled))
    show("invented, held out", invented_outlines())
    show("journals", {"kB a CPU second": speed()})


def run_together(text: str, treatments: list[dict], labelled: bool) -> str:
    """Each treatment as one paragraph, with every word where it was. A paragraph gains the full stop that it lacks."""
    text = text if labelled else LABEL.sub(lambda label: " " * len(label[0]), text)
    parts, done = [], 0
    for each in treatments:
        heading, gap, body = text[each["start"] : each["end"]].partition("\n\n")
        body = re.sub(r"(?<![.\n])\n\n", ". ", body).replace("\n", " ")
        parts += [text[done : each["start"]], heading, " " * len(gap), body]
        done = each["end"]
    return "".join([*parts, text[done:]])


def joined(folder: str, labelled: bool) -> dict:
    """The share of traits that are kept, and how many are gained from paragraphs that gave no clause when apart."""
    apart = annotate(folder, *FAST)
    texts = [(DATA / folder / Path(each["file"]).name).read_bytes().decode() for each in apart]
    with tempfile.TemporaryDirectory() as target:
        for document, text in zip(apart, texts, strict=True):
            together = run_together(text, document.get("treatments", []), labelled)
            (Path(target) / Path(document["file"]).name).write_bytes(together.encode())
        results = annotate(target, *FAST)
    kept = total = gained = 0
    for before, after, text in zip(apart, results, texts, strict=True):
        old, new = ({tuple(map(t.get, FIELDS)) for t in each.get("traits", [])} for each in (before, after))
        described = {text.rfind("\n", 0, clause["start"]) for clause in before.get("clauses", [])}
        kept, total = kept + len(old & new), total + len(old)
        gained += sum(text.rfind("\n", 0, trait[0]) not in described for trait in new - old)
    return {"kept": round(100 * kept / total, 1), "gained": gained, "n": total}


def invented_outlines() -> dict:
    """Of the descriptions and lists that we wrote in other languages, how many are mostly sections of their taxon."""
    verdicts = Counter()
    for sample in invented(tested=True):
        blocks = list(map(cleaned, sample.blocks))
        text = "".join(block.gap + block.text for block in blocks)
        sections, taxon = outline(text, languages_in(text)).sections, ""
        for block, end in zip(blocks, accumulate(len(each.gap + each.text) for each in blocks), strict=True):
            taxon = block.taxon or taxon
            if kind := KINDS.get(block.kind):
                middle = end - len(block.text) // 2
                names = [each.taxon for each in sections if each.kind == kind and each.start <= middle < each.end]
                right = any(names) and names[0].canonical == parse_name(taxon).canonical
                verdicts[f"{kind} {'right' if right else 'wrong' if any(names) else 'none'}"] += 1
    return dict(sorted(verdicts.items()))


def speed() -> int:
    language = language_for()
    texts = [Text(path.read_text("utf-8"), language).clean for path in sorted((DATA / "journals/text").iterdir())]
    outline(texts[0], language)  # reads the tables
    started = time.process_time()
    for text in texts[1:]:
        outline(text, language)
    return round(sum(map(len, texts[1:])) / 1000 / (time.process_time() - started))
