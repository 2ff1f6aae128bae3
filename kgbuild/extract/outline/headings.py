"""Where treatments start: the model finds each heading, and then its name is read.

It fails closed. A heading whose name is in doubt ends the treatment before it, and opens none.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from kgbuild.core.copies import changed
from kgbuild.core.model import Name, Treatment
from kgbuild.core.years import YEAR
from kgbuild.extract.outline.heading_names import HeadingName, read_heading
from kgbuild.extract.outline.tagger import FACTS, Tagged
from kgbuild.extract.outline.wording import is_telegraphic
from kgbuild.extract.outline.words import vocabulary
from kgbuild.knowledge import gazetteer
from kgbuild.languages.language import Language
from kgbuild.languages.ranks import RANKS
from kgbuild.languages.scientific_names import genus_of, is_species_or_below
from kgbuild.languages.section_labels import Label

_LIKELY = 0.5
_MIDDLING = 0.2
_POSSIBLE = 0.05
_SPECIMENS = frozenset({"material", "type"})
_PREAMBLE = frozenset({"heading", "synonymy", "type"})
_BODY = FACTS - _PREAMBLE
_NEXT_WORD = re.compile(r" ([a-z]{2,}) ")
_SENTENCE = re.compile(r" ([A-Z][a-z]+) [a-z]{2}[^.;]{0,200}")
_PROSE = re.compile(r",?(?: [a-z]{2,}){3}\b")
_EQUALS = re.compile(r"[.,]? ?= ?[A-Z]")
_DATED = re.compile(rf"\b[A-Z]{{1,3}}\.?,? \(?{YEAR}[a-z]?\)?[.:] [A-Z]")
NEW = re.compile(r"\b(?:(?:sp|spec|gen)\.? ?n(?:ova?)?|n(?:ov)?\. ?(?:sp|spec|gen)|new (?:species|genus))\b")
_AFTER_A_STOP = re.compile(r"[.,]\s+([A-Z][a-z]+)")
_MOST_PIECES = 8
_LONGEST_NOTE = 60


@dataclass(frozen=True, slots=True)
class Heading:
    """`name` is None where a treatment seems to start, but its taxon is unsure."""

    start: int
    end: int
    name: Name | None
    common_names: tuple[str, ...] = ()


class _Setting(NamedTuple):
    """The open treatment's name, the kinds of facts that it has had, and those that a new one would have."""

    last: Name | None
    before: set[str]
    after: set[str]


def close_above(above: list[Name], name: Name) -> None:
    """Drop the open headings that are no higher than a new one."""
    while above and _depth(above[-1]) >= _depth(name):
        above.pop()


def _depth(name: Name) -> int:
    return RANKS.index(name.rank) if name.rank in RANKS else 0 if name.rank == "unranked" else len(RANKS)


def found_headings(text: str, tagged: Sequence[Tagged], above: Sequence[Name], language: Language) -> Iterator[Heading]:
    """`above` holds the headings that are open where the text starts."""
    candidates = [i for i, each in enumerate(tagged) if each.kind == "heading" or each.heading >= _POSSIBLE]
    names, before, done, end = list(above), set[str](), 0, 0
    last = None
    for i, following in zip(candidates, [*candidates[1:], len(tagged)], strict=False):
        if tagged[i].piece.start < end:
            continue
        before, done = before | _facts(tagged[done:i]), i
        read = read_heading(text, tagged[i].piece.start, _line_end(text, tagged, i), names, language)
        if last and "description" not in before and _heads_comparative(text, tagged, i, end, language):
            continue
        after = _facts(tagged[i + 1 : following])
        if last and not is_species_or_below(last) and "material" not in after and _typifies(tagged, i, language):
            continue
        if _is_a_forename(text, tagged[i], language):
            continue
        in_preamble = last and not before & _BODY and tagged[i - 1].kind in _PREAMBLE
        if (in_preamble and _is_run_in_synonym(text, tagged[i], read, end)) or _is_mentioned(text, tagged[i], language):
            continue
        if heading := _judged(text, tagged[i], read, _Setting(last, before, after)):
            yield (heading := _with_its_notes(text, heading, tagged[i], language))
            last, before, end = heading.name, set(), heading.end
            if heading.name:
                close_above(names, heading.name)
                names.append(heading.name)


def _heads_comparative(text: str, tagged: Sequence[Tagged], i: int, since: int, language: Language) -> bool:
    """Whether a name stands right under the label "Comparative material", and is not announced as new."""
    label = _lone_label(tagged, i)
    if not label or label.kind != "material" or tagged[i - 1].piece.start < since:
        return False
    return label.text.startswith(language.labels.comparative) and not NEW.search(text, *tagged[i].piece[:2])


def _typifies(tagged: Sequence[Tagged], i: int, language: Language) -> bool:
    """Whether a name stands right under the label "Type species". What follows it is still about the genus."""
    label = _lone_label(tagged, i)
    return bool(i and label and language.labels.typifying.match(label.text))


def _lone_label(tagged: Sequence[Tagged], i: int) -> Label | None:
    """The label of the piece before, if that piece has nothing else."""
    above = tagged[i - 1].piece
    return above.label if above.label and above.label.end >= above.end else None


def _is_a_forename(text: str, tagged: Tagged, language: Language) -> bool:
    """Whether a lone word is followed by a surname that was taken for a state: "Erica Brown collected"."""
    piece = tagged.piece
    words = None if piece.last or not text[piece.start : piece.end].isalpha() else _SENTENCE.match(text, piece.end)
    if not words or vocabulary(language)[words[1]].sort != "state":
        return False
    describes = "," in words[0] or any(vocabulary(language)[each].sort == "organ" for each in words[0].split())
    return not (describes and is_telegraphic(words[0].strip(), language))


def _is_mentioned(text: str, tagged: Tagged, language: Language) -> bool:
    """Whether a sentence goes on from the name, as in a numbered note: "2 Carex nigra is similar"."""
    word = _NEXT_WORD.match(text, tagged.piece.lead.end, tagged.piece.end) if tagged.piece.lead else None
    return bool(word and vocabulary(language)[word[1]].sort == "prose")


def _is_run_in_synonym(text: str, tagged: Tagged, read: HeadingName | None, heading_end: int) -> bool:
    """Whether a name with no number or rank follows a heading in its paragraph: it is a synonym or the type species."""
    piece = tagged.piece
    if piece.first or not piece.lead or piece.lead.style != "bare":
        return False
    lower = piece.lead.pattern == "lower" or bool(read and read.name.canonical.count(" ") > 1)
    return not lower and text.find("\n", heading_end, piece.start) < 0 and not NEW.search(text, *piece[:2])


def _facts(tagged: Sequence[Tagged]) -> set[str]:
    return {each.kind for each in tagged} & FACTS


def _line_end(text: str, tagged: Sequence[Tagged], i: int) -> int:
    """The authors of a name, or the second parent of a hybrid, may have been cut from it at a full stop."""
    rest = takewhile(lambda each: _goes_on_with_name(text, each), tagged[i + 1 : i + _MOST_PIECES])
    return [tagged[i], *rest][-1].piece.end


def _goes_on_with_name(text: str, tagged: Tagged) -> bool:
    piece = tagged.piece
    if text[piece.start] == "×":
        return not piece.first
    if text[piece.start - 2].islower():  # it was cut off where no full stop stood
        return False
    cites_a_name = piece.lead and piece.lead.likely and piece.lead.word != piece.lead.genus
    return tagged.kind == "synonymy" and not (piece.first or piece.label or cites_a_name)


def _judged(text: str, tagged: Tagged, read: HeadingName | None, setting: _Setting) -> Heading | None:
    """A heading with its name, one in doubt, or none."""
    piece, (last, before, after) = tagged.piece, setting
    if read and _PROSE.match(text, read.end, piece.end):
        return None
    marked = (piece.lead and (piece.lead.likely or piece.lead.numbered)) or NEW.search(text, piece.start, piece.end)
    named = bool(read and (read.name.authorship or marked or gazetteer.is_genus(genus_of(read.name))))
    sure = Heading(piece.start, read.end, read.name, read.common_names) if read and read.sure and named else None
    doubt = Heading(piece.start, piece.end, None)
    repeated = bool(read and last and read.name.canonical == last.canonical and not read.name.qualifier)
    in_synonymy = bool(last and is_species_or_below(last) and not before)
    if piece.lead and "=" in piece.lead.style:
        return None
    if _is_in_reference(text, tagged):
        return None
    if read and not in_synonymy and "description" not in after and _EQUALS.match(text, read.end, piece.end):
        return doubt  # a name that is excluded, and what it is now called
    if tagged.kind == "heading" or tagged.heading >= _LIKELY:
        if repeated and not before:
            return None
        return sure or (doubt if named or (piece.lead and piece.lead.likely) or _starts_anew(setting) else None)
    if repeated or not read or not named:
        return None
    if sure and piece.last and _is_set_apart(text, tagged, read, last):
        return sure
    if in_synonymy or not after or (sure and after <= _SPECIMENS and before & _SPECIMENS and tagged.kind in _SPECIMENS):
        return None
    if sure and "description" in after and ("description" in before or not last) and tagged.heading >= _MIDDLING:
        return sure
    if sure and before & after >= {"description"} and _is_a_sister(text, tagged, read, last):
        return sure
    twice = before & after if tagged.heading >= _MIDDLING else before & after & {"description"}
    return doubt if last and twice else None


def _is_in_reference(text: str, tagged: Tagged) -> bool:
    """The title of a work may start with a name, after its authors and its year."""
    piece = tagged.piece
    return not piece.first and bool(_DATED.search(text, max(0, piece.start - 20), piece.start + 8))


def _starts_anew(setting: _Setting) -> bool:
    """Whether a description follows that can't be the open treatment's: it has one, or is of a higher taxon."""
    last, before, after = setting
    return "description" in after and ("description" in before or not (last and is_species_or_below(last)))


def _is_set_apart(text: str, tagged: Tagged, read: HeadingName, last: Name | None) -> bool:
    """Whether a line that is all name is the first species of the genus above, or announces a new taxon."""
    piece = tagged.piece
    whole = piece.first and len(text[read.end : piece.end].strip(" .")) < _LONGEST_NOTE / 2
    below = bool(last and is_species_or_below(read.name) and genus_of(read.name) == last.canonical)
    marked = bool(piece.lead and piece.lead.numbered and tagged.heading >= _MIDDLING and tagged.kind != "key")
    return whole and (below or marked or bool(NEW.search(text, piece.start, piece.end)))


def _is_a_sister(text: str, tagged: Tagged, read: HeadingName, last: Name | None) -> bool:
    """Whether a line is only a species with its author, of the same genus as the treatment before."""
    piece = tagged.piece
    alone = piece.first and piece.last and not text[read.end : piece.end].strip(" .")
    kin = bool(last and is_species_or_below(read.name) and genus_of(read.name) == genus_of(last))
    return alone and kin and bool(read.name.authorship)


def _with_its_notes(text: str, heading: Heading, tagged: Tagged, language: Language) -> Heading:
    """A heading takes in the few words left on its line, unless they cite a page, and stops before a locality."""
    piece, end = tagged.piece, heading.end
    rest = text[end : piece.end]
    if rest and len(rest) < _LONGEST_NOTE and ":" not in rest and (piece.last or not rest.strip(".,) ")):
        end = piece.end
    if not heading.name or not piece.lead:
        return changed(heading, end=end)
    author = (heading.name.authorship or "").rpartition(" ")[2]
    named = max(piece.lead.end, text.find(author, piece.lead.end, end) + len(author))
    for word in _AFTER_A_STOP.finditer(text, named - 1, end):
        if word.start(1) > piece.end or vocabulary(language)[word[1]].sort == "place":
            return changed(heading, end=word.start() + 1)
    return changed(heading, end=end)


def marked_headings(
    text: str, tagged: Sequence[Tagged], marked: Sequence[Treatment], language: Language
) -> Iterator[Heading]:
    """Those of a publisher's markup, each with its name as printed if that is the one marked."""
    for own in marked:
        at = bisect_left(tagged, own.start, key=lambda each: each.piece.start)
        end = next((tagged[i].piece.end for i in range(at, len(tagged)) if tagged[i].piece.last), own.heading.end)
        end = min(end, own.heading.end)
        printed = read_heading(text, own.start, end, [own.name], language)
        if (
            printed
            and printed.name.canonical == own.name.canonical
            and (printed.name.authorship or not own.name.authorship)
        ):
            heading = Heading(own.start, printed.end, changed(printed.name, rank=own.name.rank), printed.common_names)
            yield _with_its_notes(text, heading, tagged[at], language) if at < len(tagged) else heading
        else:
            yield Heading(own.start, end, changed(own.name, kingdom=None, family=None))
