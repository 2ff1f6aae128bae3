"""The pieces between two headings, joined into sections, each with its label, sex and life stage.

A publisher's markup overrules a printed label, and a label overrules the model among the kinds that it covers.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field

from kgbuild.core.copies import changed
from kgbuild.core.model import Section, SectionKind
from kgbuild.extract.outline.pieces import Piece
from kgbuild.extract.outline.tagger import Tagged
from kgbuild.extract.outline.wording import compares, gives_habit, is_telegraphic
from kgbuild.extract.outline.words import TOKEN, vocabulary
from kgbuild.languages.language import Language
from kgbuild.languages.section_labels import Label, Scope, is_subheading, match_scope

_PUBLIC: dict[str, SectionKind] = {
    "heading": "nomenclature",  # it was found to be none
    "synonymy": "nomenclature",
    "type": "material",
    "material": "material",
    "description": "description",
    "diagnosis": "description",
    "range": "distribution",
    "ecology": "habitat",
    "vernacular": "vernacular",
    "key": "key",
    "caption": "caption",
    "references": "references",
    "address": "front",
    "discussion": "text",
    "front": "text",
}
_PROSE = frozenset({"discussion", "front"})
_COVERS: dict[SectionKind, frozenset[str]] = {
    "description": _PROSE | {"description", "diagnosis"},
    "material": _PROSE | {"material", "type", "synonymy", "heading"},
    "distribution": _PROSE | {"range", "ecology", "synonymy"},
    "habitat": _PROSE | {"range", "ecology", "synonymy"},
    "vernacular": _PROSE | {"vernacular", "range", "ecology", "synonymy"},
    "notes": _PROSE | {"description", "diagnosis", "range", "ecology", "synonymy", "heading"},
    "nomenclature": frozenset({"synonymy", "heading"}),
    "references": frozenset(_PUBLIC),
    "key": frozenset({"key", "description", "diagnosis"}),
}
"""The kinds of the model that are read as a label's own while the label rules."""
_RUNS_ON = ("description", "material")
_BODY = ("description", "distribution", "habitat")
_ASIDES = ("caption", "key", "references")
_NESTED = 200
_ONLY_AUTHORS = re.compile(r"(?: (?:[A-Z(&\d]\S*|ex|et|de|van)){0,12}")
_HUNDREDS_OF_METRES = re.compile(r"\d(?<![.\d].)\d{2,3}\)? ?m\b")


@dataclass(frozen=True, slots=True)
class Ruling:
    """The label and the scope that govern a piece. A label that `lasts` goes on past its paragraph."""

    label: Label | None = None
    lasts: bool = False
    scope: Scope = field(default_factory=Scope)


@dataclass(frozen=True, slots=True)
class Passage:
    """A section, with what the model took its first piece for, and whether its label is its own."""

    section: Section
    tag: str
    labelled: bool


def passages(
    text: str, tagged: Sequence[Tagged], marked: Sequence[Section], language: Language, *, all_description: bool
) -> list[Passage]:
    found: list[Passage] = []
    ruling, skip_to, open_ended, begun = Ruling(), 0, False, False
    for each, paragraph_end in zip(tagged, _paragraph_ends(tagged), strict=True):
        piece, each = each.piece, _corrected(text, each, ruling, language)
        holder = _holder(marked, piece.start, piece.end)
        if piece.first:
            ruling, open_ended = _carried(ruling, text, each, holder), False
        own = _own_ruling(text, each, paragraph_end, ruling, language) if piece.start >= skip_to else None
        if own and own.label:
            open_ended &= bool(ruling.label and ruling.label.kind == own.label.kind and own.label.end <= piece.start)
            ruling, skip_to = own, own.label.end
        if skip_to >= piece.end:
            continue
        if not (own or begun) and _ends_note(text, each, ruling, language):
            ruling = Ruling(scope=ruling.scope)
        kind = "description" if all_description else _kind(text, each, ruling, holder, language, labelled=bool(own))
        if open_ended and found[-1].section.kind == kind:
            found[-1] = changed(found[-1], section=changed(found[-1].section, end=piece.end))
        else:
            found.append(Passage(_section(max(piece.start, skip_to), piece.end, kind, ruling), each.kind, bool(own)))
        if ruling.label and not ruling.lasts and ruling.label.kind not in (kind, "text", "key"):
            ruling = changed(ruling, label=None)
        open_ended, begun = True, begun or kind in _BODY
    return found


def _ends_note(text: str, tagged: Tagged, ruling: Ruling, language: Language) -> bool:
    """Whether the description starts in the paragraph of a note on the name or the type."""
    label, words = ruling.label, text[slice(*tagged.piece[:2])]
    if not label or label.kind != "notes" or ruling.lasts or _PUBLIC[tagged.kind] != "description":
        return False
    return gives_habit(words, language) or bool(
        language.labels.brief.match(label.text) and is_telegraphic(words, language)
    )


def _corrected(text: str, tagged: Tagged, ruling: Ruling, language: Language) -> Tagged:
    """A name on its own line is a host only under a label, no citation starts with a place, "•" marks material."""
    piece = tagged.piece
    if tagged.kind == "ecology" and piece.first and piece.last and piece.lead and piece.lead.likely:
        hosts = ruling.label and ruling.label.kind == "habitat"
        if not hosts and _ONLY_AUTHORS.fullmatch(text, piece.lead.end, piece.end):
            return tagged._replace(kind="synonymy")
    if tagged.kind == "synonymy" and piece.first and not piece.lead and _starts_with_place(text, piece, language):
        return tagged._replace(kind="front")
    listed = tagged.kind == "range" and "•" in text[piece.start + 3 : min(piece.end, piece.start + 80)]
    return tagged._replace(kind="material") if listed else tagged


def _starts_with_place(text: str, piece: Piece, language: Language) -> bool:
    first = TOKEN.match(text, piece.start, piece.end)
    return bool(
        first and vocabulary(language)[first[0]].sort == "place" and text[first.end() : first.end() + 1] in ",:"
    )


def _paragraph_ends(tagged: Sequence[Tagged]) -> list[int]:
    ends: list[int] = []
    for each in reversed(tagged):
        ends.append(each.piece.end if each.piece.last or not ends else ends[-1])
    return ends[::-1]


def _holder(marked: Sequence[Section], start: int, end: int) -> Section | None:
    """The innermost marked section that holds a piece."""
    at = bisect_right(marked, start, key=lambda section: section.start)
    return next((each for each in reversed(marked[max(0, at - _NESTED) : at]) if each.end >= end), None)


def _carried(ruling: Ruling, text: str, tagged: Tagged, holder: Section | None) -> Ruling:
    """What still rules at the start of a paragraph."""
    piece = tagged.piece
    if holder and holder.label and holder.start == piece.start and holder.kind != "caption":
        return Ruling()
    titled = piece.last and is_subheading(text, piece.start, piece.end) and tagged.kind != "caption"
    titled &= not (piece.lead and piece.lead.likely)
    if ruling.label and ruling.lasts and not (titled and _PUBLIC[tagged.kind] != ruling.label.kind != "references"):
        return ruling
    return Ruling(scope=ruling.scope)


def _own_ruling(text: str, tagged: Tagged, end: int, ruling: Ruling, language: Language) -> Ruling | None:
    """From the label and the scope with which a piece starts. `end` is that of its paragraph."""
    piece, label, describes = tagged.piece, tagged.piece.label, _PUBLIC[tagged.kind] == "description"
    if label and label.kind == "material" and language.labels.kept.match(label.text) and describes:
        label = None  # it says which specimen is described
    elif tagged.kind == "caption" and not piece.first:
        label = None
    elif label and label.kind == "description" and language.labels.inner.match(label.text):
        if not piece.first and not describes:
            return None
        label = changed(label, end=end if label.end == end else piece.start)
        return Ruling(label, True, ruling.scope) if piece.first or not ruling.label else None
    at = label.end if label else piece.start
    listing = _PUBLIC[tagged.kind] == "material" and not (piece.last and is_subheading(text, piece.start, piece.end))
    free = piece.first or not ruling.label or (describes and _gives_way(ruling.label, language))
    if at < end and (label.kind == "description" if label else free and not listing):
        scoped = match_scope(text, at, end, language, paragraph=piece.first)
        if scoped and (label or describes or piece.first):
            return Ruling(Label("description", label.text if label else "description", scoped[1]), True, scoped[0])
    return Ruling(label, label.end == end or label.kind in _RUNS_ON) if label else None


def _gives_way(label: Label, language: Language) -> bool:
    """Whether a sex or a life stage may start a description in its paragraph."""
    return label.kind in ("distribution", "habitat") or bool(language.labels.brief.match(label.text))


def _kind(
    text: str, tagged: Tagged, ruling: Ruling, holder: Section | None, language: Language, *, labelled: bool
) -> SectionKind:
    label, guess = ruling.label, _PUBLIC[tagged.kind]
    sure = holder.kind if holder and holder.label and holder.kind != "text" else None
    if sure in _ASIDES:
        return sure
    if tagged.piece.first and language.printing.legend.match(text, *tagged.piece[:2]):
        return "caption"
    if guess == "description" and _gives_elevation(text, tagged, language):
        return "habitat"
    if label and label.kind != "text" and (labelled or tagged.kind in _COVERS.get(label.kind, ())):
        return label.kind
    if sure and guess != "caption" and not (sure == "nomenclature" and guess == "material"):
        return sure
    if tagged.kind == "diagnosis" and compares(text[slice(*tagged.piece[:2])], language):
        return "text"
    return holder.kind if holder and guess == "text" and holder.kind != "description" else guess


def _gives_elevation(text: str, tagged: Tagged, language: Language) -> bool:
    """Hundreds of metres, in a sentence that starts with no organ, are no size."""
    if not _HUNDREDS_OF_METRES.search(text, *tagged.piece[:2]):
        return False
    words = [vocabulary(language)[token].sort for token in TOKEN.findall(text, *tagged.piece[:2])]
    return "measure" not in words and "organ" not in words[:2]


def _section(start: int, end: int, kind: SectionKind, ruling: Ruling) -> Section:
    label = ruling.label.text if ruling.label and ruling.label.kind in (kind, "text") else None
    scope = ruling.scope if kind == "description" else Scope()
    return Section(start, end, kind, label, None, scope.sex, scope.life_stage)
