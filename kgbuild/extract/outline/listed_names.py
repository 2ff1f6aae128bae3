"""Lines that look like headings and only list a name: in an index, the contents, a legend, a key or a summary."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby

from kgbuild.extract.outline.headings import NEW
from kgbuild.extract.outline.leads import NUMBER
from kgbuild.extract.outline.pieces import Piece, names_species
from kgbuild.extract.outline.tagger import FACTS, Tagged
from kgbuild.knowledge import gazetteer

_PAGES = r"\d{1,3} (?:-bis|[a-z])? (?: [,-][ ]? \d{1,3} ){0,20} \.?"
_LEADERS = re.compile(rf"(?: (?:\.[ ]?){{4}} | …[ ]? ) \s* {_PAGES} $", re.VERBOSE)
_POINTER = re.compile(
    rf"""
    (?:{NUMBER}\s+)? (?P<name> \D+? (?: \d{{4}} \)? (?=\s) )? )
    (?<! [A-Z]{{2}} ) [:,]? \s+ {_PAGES}
    """,
    re.VERBOSE,
)
_ILLUSTRATION = re.compile(r"(?i)\b(?:figs?|figures?|pls?|plates?|planches?|maps?|tab|tables?|t|photos?|sp|no)\.?$")
_RUN_ON_ENTRY = re.compile(r"\b[A-Z]\w*\.?[:,]? \d{1,3}(?:-bis)? ([a-z]{4,}) \(?(?:de |van )?[A-Z]")
_MAGNIFIED = re.compile(r", [a-z ]{4,40},? \(?[×x] ?\d[\d.]*\)?\.?$")
_ONLY_A_NAME = re.compile(rf"(?:{NUMBER}\s+)? [^\d:;=]+ (?:\d{{4}}\)?\.?)?", re.VERBOSE)
_SENTENCE = re.compile(r"(?:\b[a-z]{2,}\b,? ){4}")
_FEWEST_ENTRIES = 3
_LONGEST_ENTRY = 160
_MOST_PIECES_AHEAD = 12


def entries(text: str, pieces: Sequence[Piece]) -> set[Piece]:
    """The pieces of the lines that point to a page or explain a figure. Their form tells them, before any model."""
    found: set[Piece] = set()
    lines = [(line, text[line[0].start : line[-1].end]) for line in _lines(pieces)]
    for pointing, group in groupby(lines, lambda each: _points(*each)):
        run = list(group)
        for line, words in run:
            if (pointing and len(run) >= _FEWEST_ENTRIES) or (names_species(line[0]) and _is_entry(words)):
                found.update(line)
    return found


def _lines(pieces: Sequence[Piece]) -> Iterator[Sequence[Piece]]:
    start = 0
    for end, piece in enumerate(pieces, 1):
        if piece.last or end == len(pieces):
            yield pieces[start:end]
            start = end


def _points(line: Sequence[Piece], words: str) -> bool:
    """Whether a name is followed by nothing but pages. A citation has a volume or a year before them."""
    pointer = line[0].lead and line[0].lead.likely and len(words) < _LONGEST_ENTRY and _POINTER.fullmatch(words)
    return bool(pointer and not _ILLUSTRATION.search(pointer["name"]) and not _SENTENCE.search(pointer["name"]))


def _is_entry(words: str) -> bool:
    short = len(words) < _LONGEST_ENTRY and not _SENTENCE.search(words)
    if short and (_LEADERS.search(words) or _MAGNIFIED.search(words)):
        return True
    return sum(map(gazetteer.is_epithet, _RUN_ON_ENTRY.findall(words))) >= _FEWEST_ENTRIES


def without_idle_names(text: str, tagged: Sequence[Tagged]) -> list[Tagged]:
    """A species that stands alone on its line, with nothing of its own below, is no heading."""
    tagged = list(accumulate(tagged, partial(_if_new, text)))
    found = list(tagged)
    for named, group in groupby(range(len(tagged)), lambda i: _is_only_a_species(text, tagged[i])):
        for i in _idle(text, tagged, list(group)) if named else ():
            found[i] = Tagged(tagged[i].piece, "front" if tagged[i].kind == "heading" else tagged[i].kind, 0)
    return found


def _if_new(text: str, above: Tagged, tagged: Tagged) -> Tagged:
    """A new species is no synonym of another name on the line above, though that makes the model think so."""
    if above.kind != "heading" or tagged.kind != "synonymy" or not NEW.search(text, *tagged.piece[:2]):
        return tagged
    raised = Tagged(tagged.piece, "heading", 1)
    bare = _is_only_a_species(text, above) and _is_only_a_species(text, raised)
    return raised if bare and _epithet(above) != _epithet(tagged) else tagged


def _epithet(tagged: Tagged) -> str:
    return tagged.piece.lead.word if tagged.piece.lead else ""


def _is_only_a_species(text: str, tagged: Tagged) -> bool:
    piece = tagged.piece
    if not (piece.first and piece.last and names_species(piece) and piece.lead and piece.lead.genus):
        return False
    short = tagged.kind != "synonymy" and piece.end - piece.start < _LONGEST_ENTRY
    return short and bool(_ONLY_A_NAME.fullmatch(text, *piece[:2])) and not _SENTENCE.search(text, *piece[:2])


def _idle(text: str, tagged: Sequence[Tagged], row: Sequence[int]) -> list[int]:
    """Of the names in a row, those of a list, one that ends a key, and one that the back matter follows."""
    names = [_epithet(tagged[i]) for i in row]
    below = tagged[row[-1] + 1 : row[-1] + 1 + _MOST_PIECES_AHEAD]
    if len(set(names)) >= _FEWEST_ENTRIES:
        if not _has_facts(below):
            return list(row)
        owned = tagged[row[-1]].kind == "heading"  # else the facts are the first name's, and the rest its synonyms
        return [i for i, name in zip(row, names, strict=True) if owned and name != names[-1]]
    above = tagged[row[0] - 1] if row[0] else None
    if above and above.kind == "key" and text[above.piece.end - 1].islower() and not above.piece.label:
        return [] if len(row) == 1 and _has_facts(below) else [row[0]]  # the lead above still lacks its name
    closed = below and below[0].piece.label and below[0].kind in ("front", "references") and not _has_facts(below)
    return [row[0]] if closed and len(row) == 1 else []


def _has_facts(below: Sequence[Tagged]) -> bool:
    for each in below:
        if each.kind == "heading":
            lead = each.piece.lead
            return bool(lead and lead.pattern == "lower")
        if each.kind in FACTS or each.kind == "synonymy":
            return True
    return False
