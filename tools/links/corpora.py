"""Labelled texts, outlined and with their entities, as the scorer meets them at run time."""

import json
import lzma
import random
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import kgbuild
from kgbuild.core.model import Annotation, Entity, Span
from kgbuild.core.text import Text, shifted
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.languages.language import language_for

LABELS = Path(__file__).parent.parent / "labels"
REMARKS = tomllib.loads(Path(__file__).with_name("remarks.toml").read_text("utf-8"))
_LEAD = ("headings", "bodies", "labels")
_SLOTS = {
    "here": ("GeographicalLocation", "places", ["own"]),
    "there": ("GeographicalLocation", "places", ["other"]),
    "both": ("GeographicalLocation", "places", ["own", "other"]),
    "nowhere": ("GeographicalLocation", "places", []),
    "habitat": ("Habitat", "habitats", ["own"]),
    "when": ("TemporalExpression", "times", ["own"]),
    "year": ("TemporalExpression", "years", []),
    "finder": ("Person", "people", ["own"]),
    "writer": ("Person", "people", []),
}
"""The type of each, the list that fills it, and the species that it belongs to."""
_SETTINGS = 4
"""Each written sentence is set this many times, with other names, places and labels."""


@dataclass(frozen=True)
class Link:
    """A target with one of its taxa, by the taxon's `mentions` or by its `name`."""

    target: Span
    mentions: tuple[Span, ...] = ()
    name: str | None = None


@dataclass(frozen=True)
class Page:
    """All the pages of a `book` are held out together. Only the `judged` targets have labels; None means all."""

    corpus: str
    book: str
    indexed: IndexedText
    links: tuple[Link, ...]
    judged: tuple[Span, ...] | None = None


def copious(data: Path, *, given: bool) -> Iterator[Page]:
    rows = _rows("links.jsonl")
    found = _annotated([data / "copious/train" / row["file"] for row in rows], given)
    for row in rows:
        links = [
            Link(Span(*each["target"]), tuple(Span(*mention) for mention in each["taxon_mentions"]))
            for each in row["relations"]
        ]
        yield _page("copious" if given else "copious, recognised", _book(row["file"]), found[row["file"]], links)


def journals(data: Path, scratch: Path) -> Iterator[Page]:
    """A row with an `excerpt` is read as that treatment alone."""
    with lzma.open(data / "journals/train.jsonl.xz", "rt", encoding="utf-8") as lines:
        texts = {article["file"]: article["text"] for article in map(json.loads, lines)}
    rows = {scratch / f"{number}-{row['file']}": row for number, row in enumerate(_rows("links-journals.jsonl"))}
    for file, row in rows.items():
        file.write_text(texts[row["file"]][slice(*row.get("excerpt", [None]))], "utf-8", newline="")
    found = _annotated(list(rows), given=False)
    for file, row in rows.items():
        judged = tuple(Span(*each["target"]) for each in row["targets"])
        links = tuple(
            Link(Span(*each["target"]), (Span(*taxon["mention"]),), taxon["name"])
            for each in row["targets"]
            for taxon in each["taxa"]
        )
        start = row.get("excerpt", [0])[0]
        yield _page("journals", row["file"], found[file.name], *shifted((links, judged), -start))


def written(scratch: Path) -> Iterator[Page]:
    chance, links = random.Random(0), {}
    for kind in ("remarks", "reports"):
        for number, sentence in enumerate(REMARKS[kind].strip().split("\n")):
            for setting in range(_SETTINGS):
                headed = kind == "remarks" or setting == 0
                lead = "".join(chance.choice(REMARKS[part]) for part in _LEAD) if headed else ""
                file = scratch / f"{kind}-{number}-{setting}.txt"
                links[file] = _write(file, lead + sentence, chance)
    found = _annotated(list(links), given=True)
    for file, own in links.items():
        yield _page("written", file.stem.rpartition("-")[0], found[file.name], own)


def _write(file: Path, pattern: str, chance: random.Random) -> list[Link]:
    """A short text, with its entities in a brat file."""
    names = dict(zip(("own", "other"), chance.sample(REMARKS["species"], 2), strict=True))
    pattern = re.sub(r"\{(here|there|nowhere)\}", lambda slot: _listed(slot[0], chance), pattern)
    text, lines, links = "", [], []
    for words, slot in re.findall(r"([^{]*)(?:\{(\w+)\})?", pattern):
        text += words
        if slot:
            kind, fillers, owners = _SLOTS.get(slot, ("Taxon", "species", []))
            filler = names.get(slot) or chance.choice(REMARKS[fillers])
            span = Span(len(text), len(text := text + filler))
            lines.append(f"T{len(lines) + 1}\t{kind} {span.start} {span.end}\t{filler}")
            links += [Link(span, name=names[owner]) for owner in owners]
    file.write_text(text, "utf-8", newline="")
    file.with_suffix(".ann").write_text("\n".join(lines), "utf-8")
    return links


def _listed(slot: str, chance: random.Random) -> str:
    return chance.choice([slot, slot, f"{slot} and {slot}"])


def _rows(name: str) -> list[dict]:
    return [json.loads(line) for line in (LABELS / name).read_text("utf-8").splitlines()]


def _book(file: str) -> str:
    """A page's name is its number in the Biodiversity Heritage Library, or starts with that of its volume."""
    first, *rest = file.removesuffix(".txt").split("_")
    return f"volume {int(first) // 10}" if rest else f"pages {int(first) // 1000}"


def _annotated(files: Sequence[Path], given: bool) -> dict[str, Annotation]:
    found = kgbuild.annotate(files, kgbuild.Options(given_entities=given))
    return {Path(each.document.file).name: each for each in found}


def _page(
    corpus: str, book: str, found: Annotation, links: Sequence[Link], judged: tuple[Span, ...] | None = None
) -> Page:
    language = language_for()
    text = Text(found.document.text, language)
    outlined = (text.from_source(each) for each in (found.treatments, found.sections, found.entities))
    clean = text.from_source((tuple(links), judged))
    return Page(corpus, book, IndexedText(text, *outlined, language), *clean)


def overlap(first: Span | Entity, second: Span | Entity) -> bool:
    return first.start < second.end and second.start < first.end
