"""The model-labelled lists of specimens: the committed offsets, joined to the text of the reference data."""

import json
import lzma
import re
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from kgbuild.core.text import Text, shifted
from kgbuild.extract.records.cited.splitter import Citation
from kgbuild.extract.records.cited.tagger import Field
from kgbuild.languages.language import ENGLISH, Language, language_for

LABELS = Path(__file__).parent.parent / "labels"
WRITTEN = LABELS.with_name("languages")
GENERATED = "generated"
_MOST_RECORDS = 160
"""Of one source."""
_BOOKS = ("copious", "fna", "gabon", "malesiana")
_SERIES = ("zookeys", "phytokeys")
_LANGUAGES = {"gabon/text": "fr"}
_MARKUP = re.compile(r"\{(?P<kind>\w+) |[}⟦⟧]")
_LIST_LINE = re.compile(r"^\+?(?:type|material)\t(.+)", re.MULTILINE)


@dataclass(frozen=True)
class Passage:
    """Clean text, with its citations and, for each, the values that records-guide.md defines."""

    source: str
    text: str
    citations: tuple[Citation, ...]
    values: tuple[Mapping, ...] | None = None
    """None for a passage that is only trained on: a generated one, or one picked as hard for the tagger."""
    code: str = ENGLISH

    @property
    def language(self) -> Language:
        return language_for(self.code)

    @property
    def fields(self) -> list[Field]:
        return [field for citation in self.citations for field in citation.fields]

    @property
    def is_book(self) -> bool:
        return self.source.startswith(_BOOKS)

    def fold(self, folds: int) -> int:
        return zlib.crc32(self.source.encode()) % folds


def labelled(data: Path) -> Iterator[Passage]:
    with lzma.open(data / "journals/train.jsonl.xz", "rt", encoding="utf-8") as lines:
        articles = {row["file"]: (row["text"], row["source"]) for row in map(json.loads, lines)}
    taken: Counter[str] = Counter()
    for file in sorted(LABELS.glob("specimens-*.jsonl")):
        for row in map(json.loads, file.read_text("utf-8").splitlines()):
            if row["corpus"] == "journals/train":
                text, doi = articles[row["file"]]
            else:
                text, doi = (data / row["corpus"] / row["file"]).read_bytes().decode(), ""
            if taken[source := _source(row, doi)] < _MOST_RECORDS:
                taken[source] += len(row["records"])
                yield _passage(row, text, source)


def written(*, held_out: bool) -> Iterator[Passage]:
    """The lists of the invented treatments in tools/languages/. Every fourth document is held out."""
    for file in sorted(WRITTEN.glob("*.txt")):
        documents = re.split(r"(?m)^===.*", file.read_text("utf-8"))[1:]
        for number, document in enumerate(documents, 1):
            for line in _LIST_LINE.findall(document) if (number % 4 == 0) == held_out else ():
                clean = Text(line, language_for(file.stem), plain=False).clean
                yield from_markup(clean, f"{file.name} {number}", file.stem)


def from_markup(marked: str, source: str, code: str) -> Passage:
    text, done, citations, fields, kind, start = "", 0, [], [], "", 0
    for mark in _MARKUP.finditer(marked):
        text, done = text + marked[done : mark.start()], mark.end()
        if mark["kind"]:
            kind, start = mark["kind"], len(text)
        elif mark[0] == "}":
            fields.append(Field(kind, start, len(text)))
        elif mark[0] == "⟦":
            fields = []
        else:
            citations.append(Citation(fields[0].start, len(text), tuple(fields)))
    return Passage(source, text + marked[done:], tuple(citations), code=code)


def _source(row: Mapping, doi: str) -> str:
    """What is held out whole: a journal or a flora. Two journals give most lists and leave the style to each author,
    so of those it is the article."""
    if row["file"].startswith(_SERIES):
        return row["file"]
    return match[0] if (match := re.search(r"10\.\d+/[A-Za-z]{0,3}", doi)) else row["corpus"]


def _passage(row: Mapping, source: str, name: str) -> Passage:
    text = Text(source[row["start"] : row["end"]], language_for(), plain=False)
    citations = tuple(
        Citation(
            each["start"], each["end"], tuple(Field(*field) for field in sorted(each["fields"], key=lambda f: f[1]))
        )
        for each in row["records"]
    )
    unwrapped = Text(re.sub(r"(?<!\n)\n(?!\n)", " ", text.clean), language_for(), plain=False)
    citations = unwrapped.from_source(text.from_source(shifted(citations, -row["start"])))
    values = None if row.get("uncertain") else tuple(each["values"] for each in row["records"])
    return Passage(name, unwrapped.clean, citations, values, _LANGUAGES.get(row["corpus"], ENGLISH))
