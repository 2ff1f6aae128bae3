"""What a text states of the place of its taxa: in headings, in brackets after a name, and in its title."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from kgbuild.core.model import Name, Placement, Treatment
from kgbuild.knowledge import backbone
from kgbuild.languages.ranks import RANKS, rank_by_ending
from kgbuild.languages.scientific_names import genus_of

_WORD = re.compile(r"[A-Z](?<!\w.)(?:[a-z]{3,}|[A-Z]{3,})\b")
_BINOMIAL = re.compile(r"\b[A-Z][a-z]{3,}(?= [a-z]{3})")
_FAMILY = re.compile(r"[A-Z](?<!\w.)(?:[a-z]+(?:idae|aceae)|[A-Z]+(?:IDAE|ACEAE))\b")
_HEADING = re.compile(r"^[ \t]*(?:[\dIVX]+[a-z]?\.? +)?(?:[^\W\d]+[.:]? +)?([A-Z][A-Za-z]+)\b([^\n]{0,70})$", re.M)
_PROSE = re.compile(r"\b[a-z]{5,}\b")
_BRACKETS = re.compile(r"[(\[]((?:[A-Z][A-Za-z]+(?:\s*[:,;/–-]\s*|\s+)?){1,7})[)\]]")
_NAME_BEFORE = re.compile(
    r"(?:\s+(?:\([A-Z][a-z]+\)\s+)?[a-z-]{3,})?(?:[\s,.&()\d-]|[A-ZÀ-Þ][^\W\d]*+|\b[a-z]{1,4}\.|et )*"
)
_OLD_FAMILIES = {
    "Compositae": "Asteraceae",
    "Cruciferae": "Brassicaceae",
    "Gramineae": "Poaceae",
    "Guttiferae": "Clusiaceae",
    "Labiatae": "Lamiaceae",
    "Leguminosae": "Fabaceae",
    "Palmae": "Arecaceae",
    "Umbelliferae": "Apiaceae",
}
"""The botanical code allows these as other names of the same families."""
_TITLE_LETTERS, _NAME_REACH = 350, 90


@dataclass(frozen=True)
class _Heading:
    start: int
    name: str
    rank: str


def title_of(title: str | None, text: str) -> str:
    """A plain text has no title but its first paragraph."""
    return title or text[: 4 * _TITLE_LETTERS].strip().partition("\n\n")[0][:_TITLE_LETTERS]


@lru_cache(maxsize=4096)
def kingdom_by_name(word: str) -> str | None:
    """That of a taxon above the genus. Only zoologists end a family in -idae."""
    listed = backbone.named(word)
    kingdoms = {each.kingdom for each in listed}
    if not listed:
        return "Animalia" if word.endswith("idae") and not word.endswith(("mycetidae", "phycidae")) else None
    return min(kingdoms) if len(kingdoms) == 1 and any(each.rank != "genus" for each in listed) else None


class Statements:
    """`above` has the headings that are open where the text, a part of a long document, starts."""

    def __init__(
        self, text: str, title: str, treatments: Sequence[Treatment], above: Sequence[Name], genera: set[str]
    ) -> None:
        self._text = text
        self._families = {word.capitalize() for word in _FAMILY.findall(text)}
        self._stated: dict[str, Placement] = {}
        treated = {genus_of(each.name) for each in treatments}
        self._title = Placement() if _is_of_a_host(title, genera, treated) else _read(title, "title")
        own = text[: treatments[-1].end] if treatments else text
        found = [
            *self._headed(treatments, above),
            *_bracketed(title, genera, "title"),
            *_bracketed(own, genera, "text"),
        ]
        for word, place in found:
            if word not in self._stated and self._is_credible(word, place):
                self._stated[word] = place

    @property
    def kingdom(self) -> str | None:
        """That of all the higher taxa in the title."""
        return self._title.kingdom

    def about(self, word: str) -> Placement | None:
        return self._stated.get(word)

    def by_title(self, word: str, kingdom: str) -> Placement | None:
        """The one family of the title holds the treated genera."""
        place = self._title
        if place.family and place.kingdom in (None, kingdom) and self._is_credible(word, place):
            return replace(place, kingdom=kingdom)
        return None

    def families(self, kingdom: str) -> set[str]:
        """Those named anywhere in the text."""
        return {each for each in self._families if kingdom_by_name(each) in (None, kingdom)}

    def _is_credible(self, word: str, place: Placement) -> bool:
        """Authors move genera between related families. But a heading may be missed, and a bracket be a host's."""
        if kingdom_by_name(word) and not any(each.rank == "genus" for each in backbone.named(word)):
            listed = backbone.lineage(word, "genus", place.kingdom)
            return "family" in listed and listed["family"] != word and place.source == "heading"
        listed = backbone.lineage(word, "genus", place.kingdom)
        if not listed:
            return not backbone.named(word) or place.source == "heading" or place.kingdom == self.kingdom
        if listed.get("family") in (None, place.family):
            return True
        stated = backbone.lineage(place.family or "", "family", place.kingdom)
        if not stated and Levenshtein.distance(place.family or "", listed["family"]) == 1:  # a slip of the pen
            return False
        rank = "order" if place.kingdom == "Animalia" and listed.get("class") == "Insecta" else "class"
        if stated.get(rank, listed.get(rank)) != listed.get(rank):
            return False
        return listed["family"] not in self._families

    def _headed(self, treatments: Sequence[Treatment], above: Sequence[Name]) -> Iterator[tuple[str, Placement]]:
        """A family's heading holds until that of another family, or of a higher taxon."""
        headings = [_Heading(-1, name.canonical, name.rank) for name in above]
        headings += [_Heading(each.start, each.name.canonical, each.name.rank) for each in treatments]
        headings += _headings(self._text)
        high = sorted((each for each in headings if each.rank in RANKS[: RANKS.index("subfamily")]), key=_start)
        for treatment in treatments:
            at = bisect_right(high, treatment.start, key=_start)
            if at and (place := _read(high[at - 1].name, "heading")).family:
                yield genus_of(treatment.name), place


def _is_of_a_host(title: str, genera: set[str], treated: set[str]) -> bool:
    """Whether the title's family is that of an untreated genus, or the treated genera lie in another order."""
    others = genera | {word for word in _BINOMIAL.findall(title) if backbone.named(word) and not _rank(word)}
    placed = {word for word, _ in _bracketed(title, others, "title")}
    if placed and not placed & treated:
        return True
    place = _read(title, "title")
    order = backbone.lineage(place.family or "", "family", place.kingdom).get("order")
    orders = {backbone.lineage(word, "genus", place.kingdom).get("order") for word in treated or genera} - {None}
    return bool(order and orders) and order not in orders and not placed


def _start(heading: _Heading) -> int:
    return heading.start


def _headings(text: str) -> Iterator[_Heading]:
    """Lines such as "Family Carabidae Latreille, 1802", which often have no text of their own."""
    for line in _HEADING.finditer(text):
        starts = not text[max(0, line.start() - 2) : line.start()].strip() or line[0].lstrip()[:3].lower() == "fam"
        if not starts or _PROSE.search(line[2]):
            continue
        names = [each.capitalize() for each in _WORD.findall(line[0])[:2]]
        name = next((each for each in names if _rank(each) in ("family", "superfamily", "order")), None)
        if name and len(_FAMILY.findall(line[0])) < 2:
            yield _Heading(line.start(), name, _rank(name) or "")


@lru_cache(maxsize=4096)
def _rank(word: str) -> str | None:
    if word in _OLD_FAMILIES or (_FAMILY.fullmatch(word) and not backbone.named(word)):
        return "family"
    listed = backbone.find(word, rank_by_ending(word) or "order", None)
    return listed.rank if listed and listed.rank != "genus" else None


@lru_cache(maxsize=1024)
def _read(words: str, source: str) -> Placement:
    """What a row of higher taxa agrees on. A subfamily or tribe stands for its family."""
    names = [_OLD_FAMILIES.get(each, each) for each in map(str.capitalize, _WORD.findall(words))]
    ranked = [(name, rank) for name in names if (rank := _rank(name))]
    kingdoms = {kingdom_by_name(name) for name, _ in ranked} - {None}
    families = {name for name, rank in ranked if rank == "family"}
    orders = {name for name, rank in ranked if rank == "order"}
    if len(kingdoms) > 1:
        return Placement()
    families = families or {backbone.lineage(*each, None).get("family", "") for each in ranked} - {""}
    family = min(families) if len(families) == 1 and len(orders) < 2 else None
    return Placement(next(iter(kingdoms), None), min(orders) if family and orders else None, family, source)


def _bracketed(text: str, genera: set[str], source: str) -> Iterator[tuple[str, Placement]]:
    """As in "Carabus auratus Linnaeus, 1761 (Coleoptera: Carabidae)"."""
    for bracket in _BRACKETS.finditer(text):
        if (place := _read(bracket[1], source)).family:
            before = text[max(0, bracket.start() - _NAME_REACH) : bracket.start()]
            words = (each for each in _WORD.finditer(before) if each[0] in genera)
            near = [each[0] for each in words if _NAME_BEFORE.fullmatch(before, each.end())]
            if near:
                yield near[0], place
