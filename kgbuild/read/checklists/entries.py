"""A row of a checklist with what other rows add: its accepted taxon, its family and its kingdom."""

import re
from dataclasses import replace
from functools import lru_cache

from kgbuild.core.model import Listing, Name
from kgbuild.knowledge.checklist import ChecklistEntry
from kgbuild.languages.ranks import RANK_MARKERS, RANKS
from kgbuild.languages.scientific_names import parse_name, with_authorship
from kgbuild.read.checklists import layouts
from kgbuild.read.checklists.index import Index
from kgbuild.read.checklists.layouts import Row

_AMBIGUOUS = re.compile(r"ambiguous|pro.?parte", re.I)
_NOT_ACCEPTED = re.compile(r"synonym|unplaced|unchecked|unresolved|unaccepted|bare|illegit|invalid|orthogr", re.I)
_MOST_STEPS = 60
"""Ends a walk through identifiers that point in a circle."""


class Entries:
    def __init__(self, index: Index) -> None:
        self._index, self._row = index, lru_cache(maxsize=20_000)(index.row)

    def of(self, row: Row) -> ChecklistEntry | None:
        """None for what is no name, as "Carex sp. 3"."""
        if not (name := _name(row)) or name.qualifier:
            return None
        target = self._accepted(row)
        listing = self._listing(target or row)
        kingdom = _proper(row.kingdom) or self._above(target or row, "kingdom")
        kingdom = kingdom or ("Plantae" if layouts.is_of_plants(row, self._index.source) else None)
        if _AMBIGUOUS.search(row.status):
            text, accepted = None, None
        elif target and not (target is row and row.accepted):
            text, accepted = _in_full(target), _name(target) if target is not row else None
            accepted = accepted and replace(accepted, kingdom=kingdom, accepted=text, listing=listing)
        else:
            text, accepted = row.accepted or None, parse_name(row.accepted)
            accepted = accepted and replace(accepted, kingdom=kingdom, accepted=text)
        if accepted and (accepted.qualifier or accepted.canonical == name.canonical or "." in accepted.canonical):
            accepted = None
        own = (row.id or None, layouts.link_of(row, self._index.source))
        rank = _rank(row) or name.rank
        return ChecklistEntry(name.canonical, text, kingdom, name.authorship, rank, listing.family, *own, accepted)

    def _listing(self, row: Row) -> Listing:
        return Listing(row.id or None, layouts.link_of(row, self._index.source), self._above(row, "family"))

    def _accepted(self, row: Row) -> Row | None:
        """The row itself, or the one at the end of its chain of synonyms. In a ColDP that is the chain of parents."""
        by_parent = self._index.source in (layouts.COL, layouts.COLDP)
        for _ in range(_MOST_STEPS):
            key = row.accepted_id or (row.parent if by_parent and "synonym" in row.status.lower() else "")
            if not key or key == row.id:
                return None if _NOT_ACCEPTED.search(row.status) else row
            if not (following := self._row(key)):
                return None
            row = following
        return None

    def _above(self, row: Row, rank: str) -> str | None:
        """From the column for the rank, or where that is empty from the parents."""
        for _ in range(_MOST_STEPS):
            if stated := getattr(row, rank) or (row.name.partition(" ")[0] if _rank(row) == rank else ""):
                return _proper(stated)
            if not (parent := self._row(row.parent)):
                break
            row = parent
        return None


def _proper(word: str) -> str | None:
    """None for "incertae sedis" or "Not assigned"."""
    return word.title() if word.isalpha() and len(word) > 2 else None


def _rank(row: Row) -> str:
    rank = row.rank.lower().rstrip(".")
    return RANK_MARKERS.get(rank, rank)


def _in_full(row: Row) -> str:
    return row.name if row.author and f" {row.author}" in row.name else f"{row.name} {row.author}".strip()


def _name(row: Row) -> Name | None:
    if not (name := parse_name(row.name)):
        return None
    known = _rank(row) in RANKS or _rank(row) in RANK_MARKERS.values()
    name = replace(name, rank=_rank(row)) if known else name
    return with_authorship(name, row.author) if row.author else name
