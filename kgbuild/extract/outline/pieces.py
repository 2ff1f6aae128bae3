"""The pieces that the model labels: sentences, and what is run in with no full stop.

A cut is only a place where the kind of text may change. One too many does little harm.
"""

import re
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from kgbuild.core.model import Span
from kgbuild.extract.outline.leads import NUMBER, Lead, lead_at
from kgbuild.extract.outline.paragraphs import paragraphs
from kgbuild.extract.outline.sentences import brackets
from kgbuild.extract.outline.words import vocabulary
from kgbuild.languages.language import Language
from kgbuild.languages.section_labels import Label, match_label

_GAP = re.compile(
    r"""[.?!;)\n]  # a plain set of marks first, which the search skips to
    (?: (?<=[.?!]) ["')\]]* \s+ (?:-+\s*)? | (?<=\.) -+\s* | (?<=[;)]) \s (?:-+\s)? | (?<=\n) )
    (?=[A-ZÀ-Þ\d×†]|[a-z]\.|\(\d)""",
    re.X,
)
_LAST_WORD = re.compile(r"[^\W_]*$")
_FIGURE = re.compile(r"(?i:figs?|figure|table|plate|map)")
_ONLY_NUMBER = re.compile(rf"(?:(?:{_FIGURE.pattern}|(?i:genus|fam))\.? )?{NUMBER}[\s-]*")
_CHROMOSOMES = re.compile(r"\d?[nx] ?=")
_NO_PROSE = r"(?:ex|et|in|var|subsp|ssp|sp|spec|gen|comb|nov|f|fil|emend|sensu|non|nom|auct|ms|n|de|van|and)\b"
_OPENING = rf"""
    (?P<word> [A-ZÀ-Þ][^\W\d_]* )
    (?= [,:]?\s[(\[]? (?!{_NO_PROSE}) [a-zà-ÿ±] | \s(?:in|and|de|et)\s(?!litt|sched|herb)[a-z]{{4}}
      | ,?\s[(\[]? \d{{1,3}} (?: [-.\s)+] | \(- ) | -[a-z] )
"""
_OPENS = re.compile(_OPENING, re.VERBOSE)
_RUNS_ON = re.compile(rf"(?<=\s) (?: {_OPENING} | [A-Z]\. (?=[ ][a-z]{{4}}) )", re.VERBOSE)
_PROSE_FOLLOWS = re.compile(rf"\s(?!{_NO_PROSE})[a-z]")
_SENTENCE = re.compile(r"(?:1\.? |\(1\) )?[A-ZÀ-Þ]|\d+ [a-z]{4}")
_JOURNAL = re.compile(r"(?:[A-Z]\w*\.?,? ){1,6}\(?\d+\b(?![-.]\d| ?m\b)")
_CROSS = re.compile(r".×|\Wx")
_NAME_ENDS = re.compile(r"\b(?:[A-Z][^\W\d_]+|(?:var|subsp|ssp|f|forma)\.? [a-z]+) $")
_PART_OF_GENUS = re.compile(r" ([A-Z][a-z]{3,}) [^\d]{0,40}?\b(?:sect|subsect|subg|subgen|ser)\. (\w+)")
_OPENING_SORTS = frozenset({"organ", "state", "prose", "link", "common"})
_FARTHEST_RUN_ON = 130


class Piece(NamedTuple):
    """`first` and `last` are of its paragraph."""

    start: int
    end: int
    first: bool
    last: bool
    label: Label | None
    lead: Lead | None


def names_species(piece: Piece) -> bool:
    """Whether it likely starts with the name of a species or a lower taxon."""
    return bool(piece.lead and piece.lead.likely and piece.lead.word != piece.lead.genus)


def pieces(text: str, language: Language, cuts: Container[int] = ()) -> list[Piece]:
    """All the text but white space, in order."""
    return [piece for paragraph in paragraphs(text, language, cuts) for piece in _pieces_of(text, paragraph, language)]


def _pieces_of(text: str, paragraph: Span, language: Language) -> Iterator[Piece]:
    for start, stop in pairwise([*_starts(text, paragraph, language), paragraph.end]):
        end = start + len(text[start:stop].rstrip())
        first, last = start == paragraph.start, stop == paragraph.end
        label = _label(text, start, paragraph.end, language, first=first)
        lead = None if label and label.end > start else lead_at(text, start, end, language)
        while lead and (cut := _run_on(text, lead, end, language)):
            yield Piece(start, start + len(text[start:cut].rstrip()), first, False, label, lead)
            start, first, label = cut, False, _label(text, cut, paragraph.end, language, first=False)
            lead = lead_at(text, start, end, language)
        yield Piece(start, end, first, last, label, lead)


def _label(text: str, start: int, end: int, language: Language, *, first: bool) -> Label | None:
    """Inside a paragraph, a label has its punctuation, or is a usual one before a sentence: "Range 3-5 mm" is none."""
    label = match_label(text, start, end, language)
    if label and not first and text[start + len(label.text) : start + len(label.text) + 2].lstrip()[:1] not in ".:-(":
        kept = label.kind == "material" and language.labels.kept.match(label.text)
        return label if kept or _is_run_in(text, label, end, language) else None
    return label


def _is_run_in(text: str, label: Label, end: int, language: Language) -> bool:
    """A label before a sentence, and no journal such as "Notes Roy. Bot. Gard. 12"."""
    if not language.labels.run_in.match(label.text) or not _SENTENCE.match(text, label.end, end):
        return False
    return label.kind == "distribution" or not _JOURNAL.match(text, label.end, end)


def _starts(text: str, paragraph: Span, language: Language) -> Iterator[int]:
    yield (start := paragraph.start)
    inside = brackets(text, *paragraph)
    pair = next(inside, None)
    for gap in _GAP.finditer(text, *paragraph):
        at = gap.end()
        while pair and pair.end <= at:
            pair = next(inside, None)
        if (pair and pair.start < at) or (at - start < 16 and _ONLY_NUMBER.fullmatch(text, start, at)):
            continue
        if _is_cut(text, gap, paragraph.end, language):
            yield (start := at)


def _is_cut(text: str, gap: re.Match[str], end: int, language: Language) -> bool:
    at, mark = gap.end(), gap[0][0]
    if mark in ";)\n":
        if text[at].isupper() and _label(text, at, end, language, first=False):
            return True
        lead = lead_at(text, at, end, language) if "\n" in gap[0] else None
        return bool(lead and lead.likely and lead.style != "bare")
    before = _LAST_WORD.search(text[max(0, gap.start() - 8) : gap.start()])
    word = before[0] if before else ""
    if not text[at].isupper():
        lead = None if _FIGURE.fullmatch(word) else lead_at(text, at, end, language)
        return bool((lead and lead.likely and (lead.numbered or text[at] in "×†")) or _CHROMOSOMES.match(text, at))
    shortened = word in language.abbreviations.never_last or word in language.abbreviations.seldom_last
    if not shortened and not word[:1].isupper() and gap[0][1] not in ")]" and (len(word) != 1 or word in "m0123456789"):
        return True
    if word.lower() in language.abbreviations.never_last and "-" not in gap[0]:
        return _surely_opens(text, at, end, language)
    return "-" in gap[0] or _opens(text, at, end, language)


def _surely_opens(text: str, at: int, end: int, language: Language) -> bool:
    """After "Mts." or "p.p.", only a label or an organ with its words starts a sentence."""
    if (match := _OPENS.match(text, at, end)) and vocabulary(language)[match["word"]].sort == "organ":
        return True
    label = _label(text, at, end, language, first=False)
    return bool(label and language.labels.run_in.match(label.text))


def _opens(text: str, at: int, end: int, language: Language) -> bool:
    """After what may be an abbreviation, whether a sentence starts all the same."""
    if (match := _OPENS.match(text, at, end)) and (
        match["word"] == "A" or vocabulary(language)[match["word"]].sort in _OPENING_SORTS
    ):
        return True
    if _label(text, at, end, language, first=False):
        return True
    lead = lead_at(text, at, end, language)
    return bool(lead and lead.likely and lead.word != lead.genus and not lead.pattern.endswith("capital"))


def _run_on(text: str, lead: Lead, end: int, language: Language) -> int | None:
    """Where a description or a citation of the name starts that follows a name and its author with no full stop."""
    if not lead.likely or _PROSE_FOLLOWS.match(text, lead.end):
        return None
    if "rank" in lead.style and (cited := _PART_OF_GENUS.match(text, lead.end, end)) and cited[2].lower() == lead.word:
        return cited.start(1)
    for match in _RUNS_ON.finditer(text, lead.end, min(end, lead.end + _FARTHEST_RUN_ON)):
        word = match["word"]
        opens = word and (word == "A" or vocabulary(language)[word].sort in ("organ", "state"))
        if opens or _is_cited_again(text, lead, match.start(), end, language):
            return match.start()
    return None


def _is_cited_again(text: str, lead: Lead, at: int, end: int, language: Language) -> bool:
    """Whether a species starts here that is no part of the name. After an unnumbered name, it is of its genus."""
    again = None if _CROSS.match(text, at - 3) else lead_at(text, at, end, language)
    if not again or again.word == again.genus:
        return False
    if lead.numbered and again.likely:
        return True
    akin = lead.pattern == "lower" or again.genus in (lead.genus, f"{lead.genus[0]}.")
    return akin and (again.likely or again.word == lead.word) and bool(_NAME_ENDS.search(text, max(0, at - 40), at))
