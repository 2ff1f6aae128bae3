"""The reference corpora as lists of blocks, each of one kind: by their publishers' markup, and by our labels."""

import json
import lzma
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from kgbuild.core.text import Text
from kgbuild.extract.outline.leads import lead_at
from kgbuild.languages.language import known_codes, language_for
from kgbuild.languages.section_labels import match_label

ENGLISH = language_for()
ANY_LANGUAGE = language_for("+".join(known_codes()))
LABELS = Path(__file__).parent.parent / "labels"
INVENTED = Path(__file__).parent.parent / "languages"
FIELD_MARKS = re.compile(r"[⟦⟧}]|\{\w+ ")
GABON = ("vol13.txt", "vol16.txt", "vol23.txt", "vol31.txt")
"""The other volumes are held out."""
OF_LABEL = {"distribution": "range", "habitat": "ecology", "notes": "discussion", "nomenclature": "synonymy"}
OF_MARKUP = {"distribution": "range", "etymology": "discussion", "nomenclature": "synonymy"}
OF_TITLE = {
    "type": r"Type[- ](?:species|genus|locality|host|horizon|area|data)|Holotype",
    "diagnosis": r"Recognition|Diagnostic|Generic diagnosis|Definition|Differentiating|Latin",
    "description": r"Adult\.|Larva\.|Eggs|\w+ale genitalia|Variability|Imago|Habitus|Length|Generic char|Field-note",
    "ecology": r"Collection and habitat|Relation to host|Way of life|Flower records|Adult occurrence|Associated",
    "discussion": r"Relationships|Included species|Species included|Composition|Taxonomic|NOTES?\b|USAGES?\b",
    "vernacular": r"NOMS? VERNA",
    "material": r"MAT[ÉE]RIEL",
    "key": r"CL[ÉE] |Key to",
}
CAPTION = re.compile(r"(?:Fig(?:ure)?s?|Plates?|Maps?|Tables?)\.? ?\d")
ONLY_NUMBERS = re.compile(r"\w+\.? ?[\d\W]+[a-zA-Z]?\W*")


@dataclass(frozen=True)
class Block:
    """`gap` is the white space before it."""

    kind: str
    text: str
    gap: str = "\n\n"
    taxon: str | None = None


@dataclass(frozen=True)
class Sample:
    """A stretch of a document. `group` is its journal or flora."""

    group: str
    file: str
    blocks: tuple[Block, ...]


def samples(data: Path) -> list[Sample]:
    marked = [
        _pensoft(row) for row in _articles(data).values() if "10.3897/" in row["source"] and "captions" not in row
    ]
    return [*marked, *_malesiana(data), *_gabon(data), *_fna(data), *_labelled(data), *invented(tested=False)]


@cache
def _articles(data: Path) -> dict[str, dict]:
    with lzma.open(data / "journals/train.jsonl.xz", "rt", encoding="utf-8") as lines:
        return {row["file"]: row for row in map(json.loads, lines)}


def _rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@cache
def _text(path: Path) -> str:
    return path.read_bytes().decode()


def _lines(text: str) -> Iterator[tuple[int, str]]:
    return ((match.start(), match[0].strip()) for match in re.finditer(r"\S[^\n]*", text))


def _holder(spans: list[dict], at: int, length: int = 1) -> dict | None:
    return next((span for span in spans if span["start"] < at + length and at < span["end"]), None)


def _sample(group: str, file: str, blocks: list[Block]) -> Sample:
    return Sample(group, file, tuple(map(_with_higher_taxa, blocks)))


def _with_higher_taxa(block: Block) -> Block:
    """A rank and a name above a treatment give its parents, so they are headings too."""
    lead = lead_at(block.text, 0, len(block.text), ENGLISH) if block.kind == "front" and len(block.text) < 90 else None
    return (
        replace(block, kind="heading", taxon=None)
        if lead and "rank" in lead.style and "\n" not in block.text
        else block
    )


def kind_of_title(line: str) -> str | None:
    if kind := next((kind for kind, title in OF_TITLE.items() if re.match(title, line)), None):
        return kind
    label = match_label(line, 0, len(line), ENGLISH)
    return OF_LABEL.get(label.kind, label.kind) if label and label.kind != "text" else None


def _pensoft(row: dict) -> Sample:
    blocks: list[Block] = []
    leads = [lead for key in row["keys"] for lead in key["leads"]]
    outside, legend_follows = "front", False
    for at, line in _lines(row["text"]):
        treatment, section = _holder(row["treatments"], at), _holder(row["sections"], at)
        if treatment and treatment["start"] == at:
            blocks.append(Block("heading", line, taxon=treatment["taxon"]))
            outside, legend_follows = None, False
            continue
        if _holder(leads, at, len(line)) or line.startswith("Key to"):
            kind = "key"
        elif legend_follows or CAPTION.match(line) or "\t" in line:
            kind = None if re.match(r"(?:\d+|[–-])\S{0,4}\t", line) else "caption"
        elif section:
            kind = _kind_of_section(section["kind"], row["text"][section["start"] : section["start"] + 80])
        elif treatment:
            pointer = not re.search(r"[a-z]{4}", line)
            kind = (
                ("caption" if pointer else "synonymy")
                if blocks[-1].kind in ("heading", "caption", "synonymy")
                else None
            )
        else:
            titles = {"References": "references", "Discussion": "discussion", "Acknowledg": "front"}
            outside = next((titles[each] for each in titles if line.startswith(each) and len(line) < 30), outside)
            lead = lead_at(line, 0, len(line), ENGLISH)
            kind = None if lead and lead.likely and len(line) < 100 and "rank" not in lead.style else outside
        legend_follows = bool(CAPTION.match(line) and ONLY_NUMBERS.fullmatch(line) and line.endswith("."))
        blocks += [Block(kind, line)] if kind else []
    return _sample(row["file"].split(".")[0], row["file"], blocks)


def _kind_of_section(kind: str, title: str) -> str | None:
    if kind == "material" and re.match(r"Type|\w+types?\b", title):
        return "type"
    return kind_of_title(title.split("\n")[0]) if kind == "other" else OF_MARKUP.get(kind, kind)


def _flora(group: str, file: str, text: str, gold: dict) -> Sample:
    """Only descriptions, ranges, lists and keys are marked. A heading is the numbered name above a citation."""
    marked = {"description": "descriptions", "range": "ranges", "material": "lists"}
    spans = {kind: gold.get(key, []) for kind, key in marked.items()}
    spans["key"] = [lead for key in gold.get("keys", []) for lead in key["leads"]]
    blocks = [Block("front", "")]
    for at, line in _lines(text):
        kind = next((kind for kind in spans if _holder(spans[kind], at, len(line))), None) or kind_of_title(line)
        lead, last = lead_at(line, 0, len(line), ENGLISH), blocks[-1].kind
        if not kind and lead and lead.numbered and len(line) < 110 and "...." not in line:
            named = lead.genus and lead.word != lead.genus and not lead.genus.endswith(".")
            blocks.append(Block("heading", line, taxon=f"{lead.genus.title()} {lead.word}" if named else None))
            continue
        if not kind and last == "heading" and re.search(r"\b1[789]\d\d\b|\b20[01]\d\b", line):
            kind = "synonymy"
        elif not kind and last in ("heading", "synonymy") and len(re.findall(r" [cm]m\b", line)) > 1:
            kind = "description"
        elif not kind and re.match(r"Cette |Ce genre|Espèce (?:très )?(?:affine|voisine|proche)", line):
            kind = "discussion"
        blocks.append(Block(kind or "", line))
    kept = [
        b
        for b, after in zip(blocks[1:], [*blocks[2:], blocks[0]], strict=True)
        if b.kind and (after.kind or b.kind != "heading")
    ]
    return _sample(group, file, kept)


def _malesiana(data: Path) -> Iterator[Sample]:
    for gold in _rows(data / "malesiana/gold.jsonl"):
        yield _flora("malesiana", gold["file"], _text(data / "malesiana/text" / gold["file"]), gold)


def _gabon(data: Path) -> Iterator[Sample]:
    for gold in _rows(data / "gabon/gold.jsonl"):
        if gold["file"] in GABON:
            yield _flora("gabon", gold["file"], _text(data / "gabon/text" / gold["file"]), gold)


def _fna(data: Path) -> Iterator[Sample]:
    for path in sorted((data / "fna/text").glob("*.txt")):
        heading, *lines = (line for _, line in _lines(_text(path)))
        lead = lead_at(heading, 0, len(heading), ENGLISH)
        if lead and lines and not lines[0].startswith("Flowering"):
            taxon = f"{lead.genus.title()} {lead.word}".removesuffix(f" {lead.genus}")
            blocks = [Block("heading", heading, taxon=taxon), Block("description", lines[0])]
            for line in lines[1:]:
                kind = "ecology" if line.startswith("Flowering") or re.search(r"\d m; [A-Z]", line) else "discussion"
                blocks.append(
                    Block(
                        "range"
                        if len(blocks) == 2 and len(line) < 160 and kind == "discussion" and " " not in taxon
                        else kind,
                        line,
                    )
                )
            yield _sample("fna", path.name, blocks)


def _labelled(data: Path) -> Iterator[Sample]:
    for row in (row for path in sorted(LABELS.glob("outline-*.jsonl")) for row in _rows(path)):
        if row["corpus"] == "journals/train":
            text = _articles(data)[row["file"]]["text"]
        else:
            text = _text(data / row["corpus"] / row["file"])
        blocks, done = [], row["start"]
        for span in row["spans"]:
            for part in re.finditer(r"\S(?:[^\n]|\n(?!\s*\n))*", text[span["start"] : span["end"]]):
                breaks = text.count("\n", done, span["start"] + part.start())
                gap = "\n" * min(2, breaks) or " "
                kind = "synonymy" if span["kind"] == "heading" and part.start() else span["kind"]
                blocks.append(Block(kind, part[0].rstrip(), gap, span.get("taxon")))
                done = span["start"] + part.start() + len(blocks[-1].text)
        yield _sample(f"labelled {row['corpus'].split('/')[0]}", row["file"], blocks)


def invented(*, tested: bool) -> Iterator[Sample]:
    """Our own treatments in other languages. Every fourth document is `tested`, and never trained on."""
    for path in sorted(INVENTED.glob("*.txt")):
        for number, document in enumerate(re.split(r"(?m)^===.*\n", _text(path))[1:], 1):
            if (number % 4 == 0) == tested:
                blocks = (_invented_block(*line.split("\t")) for line in document.splitlines() if line)
                yield Sample(f"invented {path.stem}", f"{path.stem} {number}", tuple(blocks))


def _invented_block(kind: str, text: str, taxon: str | None = None) -> Block:
    own = kind.removeprefix("+")
    return Block(OF_MARKUP.get(own, own), FIELD_MARKS.sub("", text), "\n\n" if own == kind else " ", taxon)


def cleaned(block: Block) -> Block:
    return replace(block, text=Text(block.text, ENGLISH, plain=False).clean.strip())
