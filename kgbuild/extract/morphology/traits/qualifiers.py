"""Where, when and in which sex each value holds. A qualifier that leads holds up to the comma; one that follows holds
for what was said since the last."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kgbuild.extract.morphology.traits.kinds import Items, Kind, pattern
from kgbuild.extract.morphology.traits.phrases import Phrase, Role
from kgbuild.languages.language import Language

_FIELDS = {Kind.POSITION: "position", Kind.TIME: "time", Kind.SEX: "sex"}
_ONLY_QUALIFIERS = pattern("[QUALIFIER] (?: AND? [QUALIFIER] )*")
_ONLY_MODIFIERS = pattern("MODIFIER (?: AND MODIFIER )*")
_BEFORE_A_LEAD = frozenset({Kind.COMMA, Kind.AND, Kind.TO, Kind.ORGAN})
_QUALIFYING = frozenset({Role.QUALIFIER, Role.COMPARISON, Role.EXCEPTION, Role.BRACKET, Role.PLACE, Role.PART})
_NEW_OWNERS = frozenset({Role.SUBJECT, Role.ELLIPSIS, Role.LACK, Role.OBJECT, Role.GAP, Role.PART})


class Qualifier(NamedTuple):
    """`field` is a trait's. A `narrow` one holds only for the last value, and one that `trails` never leads."""

    field: str
    words: str
    narrow: bool = False
    trails: bool = False


def qualifiers_of(
    text: str, items: Items, phrases: Sequence[Phrase], brackets: Mapping[int, Items], language: Language
) -> dict[int, dict[str, str]]:
    """The fields of each value that has any, by the number of its item."""
    found: dict[int, dict[str, str]] = defaultdict(dict)
    if _QUALIFYING.isdisjoint([phrase.role for phrase in phrases]) and Kind.POSITION not in items.kinds:
        return found
    leading: dict[str, str] = {}
    waiting: list[int] = []
    for phrase in phrases:
        if phrase.role is Role.VALUE:
            waiting.append(phrase.start)
            if leading:
                found[phrase.start].update(leading)
        elif phrase.role is Role.BREAK:
            leading, waiting = {}, []
        elif phrase.role in _QUALIFYING and (qualifier := _qualifier(text, items, phrase, brackets, language)):
            if qualifier.narrow or qualifier.trails or (waiting and not _leads(items, phrase.start, language)):
                for at in waiting[-1:] if qualifier.narrow else waiting:
                    found[at].setdefault(qualifier.field, qualifier.words)
            else:
                leading[qualifier.field] = qualifier.words
            waiting = waiting if qualifier.narrow else []
        elif phrase.role in _NEW_OWNERS or items.word(phrase.start) in language.phrasing.contrasting:
            waiting = [at for noun in phrase.nouns for at in noun.attributes] if phrase.role is Role.PART else []
        for at, fields in _of_attributes(items, phrase).items() if phrase.nouns else ():
            found[at].update(fields)
    return found


def is_qualifier(inside: Items) -> bool:
    """Whether a bracket only qualifies the value before it: "(abaxially)", "(outer)"."""
    narrows = _ONLY_MODIFIERS.fullmatch(inside.kinds) and not inside[0].frequency
    return bool(narrows or _ONLY_QUALIFIERS.fullmatch(inside.kinds))


def _leads(items: Items, at: int, language: Language) -> bool:
    if items[at].kind is Kind.BRACKET:
        return False
    return items.kind(at - 1) in _BEFORE_A_LEAD or items[at].text in language.phrasing.changing


def _qualifier(
    text: str, items: Items, phrase: Phrase, brackets: Mapping[int, Items], language: Language
) -> Qualifier | None:
    role, item = phrase.role, items[phrase.start]
    if role is Role.QUALIFIER:
        if item.kind is Kind.NOT:  # "fissured or not"
            return Qualifier("frequency", "sometimes", narrow=True)
        return Qualifier(_FIELDS[item.kind], item.text)
    if role is Role.COMPARISON:
        return Qualifier("relative_to", items.written(text, phrase.start + 1, phrase.end), narrow=True)
    if role is Role.EXCEPTION:
        return Qualifier("position", items.written(text, phrase.start, items.segment_end(phrase.start)), trails=True)
    if role is Role.BRACKET and (inside := brackets.get(phrase.start)) and is_qualifier(inside):
        words = inside[0].text if inside[0].kind is Kind.SEX else inside.written(text, 0, len(inside))
        return Qualifier(_FIELDS.get(inside[0].kind, "modifier"), words, narrow=inside[0].kind is Kind.MODIFIER)
    return _place(text, items, phrase, language) if role is Role.PLACE else None


def _place(text: str, items: Items, phrase: Phrase, language: Language) -> Qualifier | None:
    """ "On the dorsal valve" is a position, but "in open arrays" is not."""
    word, phrasing = items[phrase.start].text, language.phrasing
    if phrase.nouns and word in phrasing.distributive:
        return Qualifier("relative_to", f"{word} {phrase.nouns[0].path[0]}", narrow=True)
    if word in phrasing.placeless or is_arrangement(items, phrase, language):
        return None
    return Qualifier("position", items.written(text, phrase.start, phrase.end), trails=not phrase.nouns)


def is_arrangement(items: Items, phrase: Phrase, language: Language) -> bool:
    arranged = items[phrase.start].text in language.phrasing.arranging
    return arranged and bool(phrase.nouns) and phrase.nouns[0].organ in language.anatomy.collectives


def _of_attributes(items: Items, phrase: Phrase) -> dict[int, dict[str, str]]:
    """From "sometimes with apically hooked hairs"."""
    frequency = items[phrase.start].frequency if phrase.role is Role.PART else None
    found = {}
    for noun in phrase.nouns:
        fields = {"frequency": frequency} if frequency else {}
        for at in noun.attributes:
            if items[at].kind is Kind.POSITION:
                fields = fields | {"position": items[at].text}
            elif fields:
                found[at] = fields
    return found
