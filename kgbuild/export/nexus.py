"""A matrix as NEXUS, within what MrBayes reads: ten symbols, six states if ordered, bare names and no labels."""

import math
import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

Limits = tuple[float | None, float | None]

_MOST_STATES, _MOST_ORDERED_STATES = 10, 6
_LONGEST_NAME = 90
_PER_WORD = 100
_CLASS_LIMITS = [0, *(round(step * 10.0**power, 4) for power in range(-3, 6) for step in (1, 2, 5)), math.inf]


@dataclass(frozen=True)
class Character:
    name: str
    states: list[str]
    scores: Mapping[str, Collection[int]]
    """The numbers of each taxon's states."""
    ordered: bool = False


def size_character(name: str, sizes: Mapping[str, Limits]) -> Character:
    """Classes start at 1, 2, 5, 10, 20 and so on. While there are too many, the two least used neighbours merge."""
    spans = {taxon: _ends(*limits) for taxon, limits in sizes.items()}
    ends = [end for span in spans.values() for end in span]
    limits = _CLASS_LIMITS[_class_of(min(ends), _CLASS_LIMITS) : _class_of(max(ends), _CLASS_LIMITS) + 2]
    if all(end.is_integer() for end in ends):
        limits = [limit for limit in limits if not 0 < limit < 1] + [1] * (max(ends) == 0)
    while len(limits) > _MOST_ORDERED_STATES + 1:
        used = Counter(_class_of(end, limits) for end in ends)
        del limits[min((used[at - 1] + used[at], at) for at in range(1, len(limits) - 1))[1]]
    scores = {taxon: range(_class_of(low, limits), _class_of(high, limits) + 1) for taxon, (low, high) in spans.items()}
    return Character(name, [f"{low:g} to under {high:g}" for low, high in pairwise(limits)], scores, ordered=True)


def _ends(low: float | None, high: float | None) -> list[float]:
    stated = [float(end) for end in (low, high) if end is not None] or [0.0]
    return [min(stated), max(stated)]


def _class_of(number: float, limits: Sequence[float]) -> int:
    return bisect_right(limits, number) - 1


def state_characters(name: str, states: Mapping[str, Collection[str]]) -> Iterator[Character]:
    """One with more states than there are symbols is split into several, each with a state "other"."""
    counts = Counter(state for found in states.values() for state in found)
    common = sorted(counts, key=lambda state: (-counts[state], state))
    split = len(common) > _MOST_STATES
    size = _MOST_STATES - split
    for first in range(0, len(common), size):
        part = {state: number for number, state in enumerate(common[first : first + size])}
        scores = {taxon: {part.get(state, len(part)) for state in found} for taxon, found in states.items()}
        yield Character(f"{name} ({first // size + 1})" if split else name, [*part, *["other"] * split], scores)


def lines(taxa: Sequence[str], characters: Sequence[Character]) -> Iterator[str]:
    names = _bare_names(taxa)
    yield f"#NEXUS\nBEGIN TAXA;\n  DIMENSIONS NTAX={len(taxa)};\n  TAXLABELS"
    yield from (f"    {name}" for name in names)
    yield f"  ;\nEND;\nBEGIN CHARACTERS;\n  DIMENSIONS NCHAR={len(characters)};"
    yield '  FORMAT DATATYPE=STANDARD MISSING=? GAP=- SYMBOLS="0123456789";'
    yield "  [From kgbuild. MrBayes refuses labels; for other programs, delete the square brackets around them.]"
    yield "  [\n  CHARSTATELABELS"
    yield ",\n".join(
        f"    {number} {_label(each.name)} / {' '.join(map(_label, each.states))}"
        for number, each in enumerate(characters, 1)
    )
    yield "  ;\n  ]\n  MATRIX"
    for taxon, name in zip(taxa, names, strict=True):
        yield f"    {name} {_spaced([_symbols(each.scores.get(taxon, ())) for each in characters])}"
    yield "  ;\nEND;"
    if ordered := " ".join(str(number) for number, each in enumerate(characters, 1) if each.ordered):
        yield f"BEGIN ASSUMPTIONS;\n  TYPESET * sizes = ord: {ordered};\nEND;"
        yield f"BEGIN MRBAYES;\n  CTYPE ordered: {ordered};\nEND;"
    yield ""


def _symbols(states: Collection[int]) -> str:
    symbols = "".join(map(str, sorted(states)))
    return f"({symbols})" if len(symbols) > 1 else symbols or "?"


def _spaced(cells: Sequence[str]) -> str:
    """MrBayes limits the length of a word, but not that of a line."""
    return " ".join("".join(cells[first : first + _PER_WORD]) for first in range(0, len(cells), _PER_WORD))


def _bare_names(taxa: Sequence[str]) -> list[str]:
    """In ASCII, with the underscores that NEXUS reads as spaces. Those that come out alike are numbered."""
    seen: Counter[str] = Counter()
    names = []
    for taxon in taxa:
        plain = unicodedata.normalize("NFKD", taxon.replace("×", " x ")).encode("ascii", "ignore").decode()
        name = "_".join(re.findall("[A-Za-z0-9]+", plain))[:_LONGEST_NAME]
        seen[name.lower()] += 1
        names.append(name if seen[name.lower()] == 1 else f"{name}.{seen[name.lower()]}")
    return names


def _label(text: str) -> str:
    """A square bracket would end the comment that holds the labels, or open another."""
    return "'" + text.translate(str.maketrans("[]", "()")).replace("'", "''") + "'"
