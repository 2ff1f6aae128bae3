"""Whether the leads of printed keys get the right parent and taxon, as published and set again in other styles."""

import json
import lzma
import re
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator
from string import ascii_uppercase
from typing import NamedTuple

from common import DATA, annotate, gold, score, show

from kgbuild.core.model import Annotation, Document
from kgbuild.export.annotations import as_json
from kgbuild.extract.keys import find_keys
from kgbuild.languages.language import language_for

FAST = ("--recognizer", "crf")
HELD_OUT_VOLUMES = ("vol32.txt", "vol43.txt", "vol44.txt")
DOTS = " ........ "


class Style(NamedTuple):
    label: Callable[[int, int, int], str]
    """From the couplet's number, the lead's place in it, and the depth."""
    indented: bool = False
    leader: str = DOTS
    width: int = 0
    between: str = "\n"


def lettered(number: int, place: int, _: int) -> str:
    return f"{number}{'abcdefgh'[place]}."


def primed(number: int, place: int, _: int) -> str:
    return f"{number}{'′' * place}."


def dashed(number: int, place: int, _: int) -> str:
    return "–" if place else f"{number}."


def repeated(number: int, *_: int) -> str:
    return f"{number}."


STYLES = {
    "1a, 1b": Style(lettered),
    "1a, b, wrapped": Style(lambda n, place, _: f"{'' if place else n}{'abcdefgh'[place]}.", width=70),
    "1, 1′, wrapped": Style(primed, width=60),
    "1, dash, wrapped": Style(dashed, width=80),
    "1, 1": Style(repeated),
    "1, +, spaced dots": Style(lambda n, place, _: "+" if place else str(n), leader=" . . . . . "),
    "1, dash, no dots": Style(dashed, leader=" ", between="\n\n"),
    "1a, 1b, no dots, wrapped": Style(lettered, leader=" ", width=70),
    "1a, 1b, one paragraph": Style(lettered, between=" "),
    "1, dash, one paragraph": Style(dashed, between=" "),
    "indented 1, 1, wrapped": Style(repeated, indented=True, width=90),
    "indented 1, 1′": Style(primed, indented=True),
    "indented 1a, 1b, no dots": Style(lettered, indented=True, leader=" "),
    "indented 1, dash": Style(dashed, indented=True),
    "indented A, AA": Style(lambda _, place, depth: ascii_uppercase[depth % 26] * (place + 1) + ".", indented=True),
    "indented a, a": Style(lambda _, __, depth: ascii_uppercase[depth % 26].lower() + ".", indented=True),
    "indented, no labels": Style(lambda *_: "", indented=True),
}


def main() -> None:
    for corpus in ("keys", "journals"):
        show(f"{corpus}, held out", score("keys", annotate(f"{corpus}/text", *FAST), gold(f"{corpus}/gold.jsonl")))
    for name, held_out in (("gabon, held out", True), ("gabon, development", False)):
        volumes = [each for each in gold("gabon/gold.jsonl") if (each["file"] in HELD_OUT_VOLUMES) == held_out]
        show(name, score("keys", annotate("gabon/text", *FAST), volumes))
    articles = development_articles()
    show("journals, development", scored(articles))
    for name, style in STYLES.items():
        show(f"set again as {name}", scored(list(set_again(articles, style))))


def development_articles() -> list[dict]:
    with lzma.open(DATA / "journals/train.jsonl.xz", "rt") as lines:
        return [row for row in map(json.loads, lines) if row.get("keys")]


def found_in(row: dict) -> dict:
    """With no outline, so a name is resolved from the key and its title alone."""
    document = Document(row["file"], row["text"])
    return as_json(Annotation(document, keys=find_keys(document, (), language_for())))


def scored(rows: list[dict]) -> dict:
    return score("keys", [found_in(row) for row in rows], rows)


def set_again(articles: list[dict], style: Style) -> Iterator[dict]:
    for row in articles:
        for i, key in enumerate(row["keys"]):
            if printed := printed_key(row["text"], key["leads"], style):
                yield {"file": f"{i}-{row['file']}", **printed}


def printed_key(source: str, leads: list[dict], style: Style) -> dict | None:
    """None for a key whose markup is no tree."""
    under = defaultdict(list)
    for lead in leads:
        under[lead["parent"]].append(lead)
    if any(not 1 < len(own) < 4 for own in under.values()) or None not in under:
        return None
    nested = list(in_depth(under, None, 0))
    numbers = {parent: n for n, parent in enumerate(dict.fromkeys(lead["parent"] for lead, _ in nested), 1)}
    text, starts, labels = "Key to the species\n\n", {None: None}, []
    for lead, depth in nested if style.indented else sorted(nested, key=lambda each: numbers[each[0]["parent"]]):
        cells = source[lead["start"] :].partition("\n")[0].split("\t")
        ending = ("" if style.indented else str(numbers[lead["start"]])) if lead["start"] in under else cells[-1]
        label = style.label(numbers[lead["parent"]], under[lead["parent"]].index(lead), depth)
        line = f"{'  ' * depth * style.indented}{label} {cells[0]}{style.leader + ending if ending else ''}"
        if style.width:
            indent = re.match(" *", line)[0]
            line = textwrap.fill(line, style.width, subsequent_indent=indent, break_long_words=False)
        starts[lead["start"]] = len(text)
        labels.append(lead | {"start": len(text), "end": len(text) + len(line), "parent": starts[lead["parent"]]})
        text += line + style.between
    return {"text": text, "keys": [{"leads": labels}]}


def in_depth(under: dict, parent: int | None, depth: int) -> Iterator[tuple[dict, int]]:
    for lead in under.get(parent, ()):
        yield lead, depth
        yield from in_depth(under, lead["start"], depth + 1)
