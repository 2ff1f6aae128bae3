"""A table as entries: for each taxon, its cells with what their columns hold. An entry is read without the others."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from kgbuild.core.model import Name
from kgbuild.core.text import Text
from kgbuild.extract.values.dates import Order
from kgbuild.languages.columns import NARROW, Column, RecordKind
from kgbuild.languages.language import Language

_EXPONENT = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,17})?[eE][+-][0-9]{1,2}")


class Style(NamedTuple):
    """How a column writes its dates and numbers, where its cells or those of its table show it."""

    order: Order = None
    decimal: str | None = None
    """A point or a comma."""


class Cell(NamedTuple):
    """`passage` and `start` count from the start of the entry. The passage may have the heading before the words."""

    column: Column
    words: str
    start: int
    passage: int
    style: Style = Style()


@dataclass(frozen=True, slots=True)
class Entry:
    start: int
    end: int
    taxon: Name
    cells: tuple[Cell, ...]
    kind: RecordKind | None = None
    in_article: bool = False
    doubted_name: str | None = None
    """The name as written, if it says more than `taxon` does."""


@lru_cache(maxsize=65536)
def cleaned(words: str, language: Language) -> str:
    """On one line, with the plain figures, dashes and quotes that the parsers of values expect."""
    plain = " ".join(Text(words.translate(NARROW), language, plain=False).clean.split())
    return f"{Decimal(plain.replace(',', '.')).normalize():f}" if _EXPONENT.fullmatch(plain) else plain
