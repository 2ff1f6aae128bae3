"""The second step: a clause's items divided into named phrases. A rule looks only at the items and the last phrase."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from kgbuild.core.copies import changed
from kgbuild.extract.morphology.traits import anatomy
from kgbuild.extract.morphology.traits.kinds import Items, Kind, pattern
from kgbuild.extract.morphology.traits.nouns import Noun, noun_at, with_holders
from kgbuild.languages.language import Language


class Role(StrEnum):
    SUBJECT = auto()
    """ "Sepals and petals", "length of body"."""
    ELLIPSIS = auto()
    """A subject without its organ: "inner", "the lateral ones", "those of the rays"."""
    REFERENCE = auto()
    """ "These", "each", "the latter". It may cover no item."""
    TOTAL = auto()
    """ "Total length"."""
    UNNAMED = auto()
    """A code or an unknown word where a subject would stand."""
    TYPE = auto()
    """The "a drupe" of "fruit a drupe"."""
    PART = auto()
    """ "With long hairs"."""
    LACK = auto()
    """ "Without hairs"."""
    PLACE = auto()
    """ "On the dorsal valve", "in racemes"."""
    OBJECT = auto()
    """ "Covering the seed"."""
    APPOSITION = auto()
    """An organ named in passing: "ending 2 spines"."""
    HOLDER = auto()
    """What another organ is "of". This and the next two are roles of mentions, and not of phrases."""
    INHERITED = auto()
    EARLIER = auto()
    COMPARISON = auto()
    """ "Than the petals"."""
    EXCEPTION = auto()
    """ "Except"."""
    ASIDE = auto()
    """What is not asserted: "as in the male", "due to white hairs"."""
    VALUE = auto()
    CHARACTER = auto()
    QUALIFIER = auto()
    BRACKET = auto()
    LINK = auto()
    BREAK = auto()
    GAP = auto()
    """An item that no rule takes."""


@dataclass(slots=True)
class Phrase:
    """The items from `start` to before `end`."""

    role: Role
    start: int
    end: int
    nouns: Sequence[Noun] = ()
    modifier: str | None = None
    character: str | None = None


_CHARACTER_OF = pattern("[STATE MODIFIER NOUN UNKNOWN]{0,2} CHARACTER BRACKET? OF")
_ONES = pattern("[MODIFIER STATE] (?: [AND TO]? [MODIFIER STATE] ){0,4} PRONOUN")
_ADJECTIVES = pattern("MODIFIER (?: [AND TO]? MODIFIER )*+ (?= BRACKET? [QUALIFIER]* [STATE NUMBER] | [GOVERNOR] )")
_SERIAL_CODE = pattern("CODE (?: [AND TO] CODE )* (?= BRACKET? [QUALIFIER]* [STATE NUMBER CHARACTER WITH WITHOUT] )")
_UNNAMED = pattern("[STATE MODIFIER COUNT]{0,4} [NOUN UNKNOWN CODE]{1,4} (?= BRACKET? [QUALIFIER]* [^COMMA AND TO] )")
_SUBJECT_LINK = pattern("BRACKET? (?: COMMA AND | COMMA | AND )")
_PART_LINK = pattern("BRACKET? COMMA? AND")
_VALUE = pattern("[QUALIFIER]* [STATE MODIFIER NUMBER]")
_STATE_RANGE = pattern("STATE TO")
_OWN_VALUE = pattern("MEASURE | (?: STATE+ (?: [AND TO] STATE+ )* )? CHARACTER")
_NO_PREDICATE = pattern("BRACKET? (?: [COMMA GOVERNOR AND] | $ )")
_ENDS_SEGMENT = pattern("BRACKET? COMMA")
_ENDS_WORDS = pattern("[COMMA BRACKET WITH MEASURE] | AND STATE | $")
_NOUN_AHEAD = pattern("[STATE MODIFIER NUMBER]{0,6} [ORGAN NOUN]")
_SIMPLE = {
    Kind.COMMA: Role.BREAK,
    Kind.BRACKET: Role.BRACKET,
    Kind.POSITION: Role.QUALIFIER,
    Kind.TIME: Role.QUALIFIER,
    Kind.SEX: Role.QUALIFIER,
    Kind.NOT: Role.QUALIFIER,
    Kind.AND: Role.LINK,
}
_VALUES = frozenset({Kind.STATE, Kind.MODIFIER, Kind.COUNT, Kind.MEASURE})
_NUMBERS = frozenset({Kind.COUNT, Kind.MEASURE})
_HAVING = frozenset({Kind.WITH, Kind.WITHOUT, Kind.OF})
_GOVERNORS = _HAVING | {Kind.THAN, Kind.PREPOSITION, Kind.VERB, Kind.TO}
_PASSED, _PASSED_AT_OPENING = frozenset({Role.BRACKET}), frozenset({Role.BRACKET, Role.LINK})
"""These do not count as the last phrase."""
_ONLY_VALUES = pattern("[STATE NUMBER] [STATE NUMBER AND TO]* (?: COMMA | $ )")
"""A segment like this brings no new owner."""
_MOST_NOUNS = 12


def phrases_of(items: Items, language: Language, *, listed: bool = False) -> list[Phrase]:
    """With `listed`, the states before the first subject may be a list, as in "small, convex valves"."""
    phrases, at, last, opens = [], 0, Role.BREAK, True
    while at < len(items):
        opening = _opening(items, at, language, listed=listed and not at) if opens else None
        phrases.append(phrase := opening or _inner(items, at, last, language))
        if phrase.role not in (_PASSED_AT_OPENING if opens else _PASSED):
            last, opens = phrase.role, phrase.role is Role.BREAK
        at = phrase.end
    return phrases


def _opening(items: Items, at: int, language: Language, *, listed: bool) -> Phrase | None:
    """What may stand first in a segment, and bring a new owner."""
    item, phrasing = items[at], language.phrasing
    if item.text in phrasing.ratio:
        return Phrase(Role.ASIDE, at, items.segment_end(at))
    if not (listed or item.determiner or item.text in phrasing.relative) and _ONLY_VALUES.match(items.kinds, at):
        return None
    if (of := items.end_of(_CHARACTER_OF, at)) and (noun := noun_at(items, of, language)):
        character = next(each.text for each in items[at:of] if each.kind is Kind.CHARACTER)
        return changed(_subjects(items, at, noun, language), character=character)
    if item.kind is Kind.CHARACTER and item.determiner in phrasing.total:
        return Phrase(Role.TOTAL, at, at + 1, character=item.text)
    if noun := noun_at(items, at, language, listed=listed, subject=True):
        counted = at and item.kind is Kind.COUNT and items.end_of(_ENDS_SEGMENT, noun.end)  # ", 84 segments,"
        return Phrase(Role.APPOSITION, at, noun.end, [noun]) if counted else _subjects(items, at, noun, language)
    if elided := _ellipsis(items, at, language):
        return elided
    if item.determiner in phrasing.referring or item.determiner in phrasing.latter:
        return Phrase(Role.REFERENCE, at, at)
    if item.kind is Kind.PRONOUN or item.text in phrasing.relative:
        return Phrase(Role.REFERENCE, at, at + 1)
    if item.kind not in _VALUES and (end := items.end_of(_UNNAMED, at)):
        return Phrase(Role.UNNAMED, at, end)
    return None


def _ellipsis(items: Items, at: int, language: Language) -> Phrase | None:
    """ "Inner oblong", and "distal with 2 lobes", but not "terminal on branches"."""
    if items[at].kind is Kind.PRONOUN and items.kind(at + 1) in (Kind.OF, Kind.PREPOSITION):
        holder = noun_at(items, at + 2, language)
        holder = holder and with_holders(items, holder, language)
        return Phrase(Role.ELLIPSIS, at, holder.end, [holder]) if holder else Phrase(Role.ELLIPSIS, at, at + 1)
    if (end := items.end_of(_ONES, at)) and items.word(end - 1) in language.phrasing.one:
        return Phrase(Role.ELLIPSIS, at, end, modifier=" ".join(item.text for item in items[at : end - 1]))
    end = items.end_of(_ADJECTIVES, at)
    if items[at].kind is Kind.CODE and language.phrasing.serial_code.fullmatch(items[at].text):
        end = items.end_of(_SERIAL_CODE, at)
    if end and not (at and items.kind(end) in (Kind.PREPOSITION, Kind.THAN)):
        return Phrase(Role.ELLIPSIS, at, end, modifier=" ".join(item.text for item in items[at:end]))
    return None


def _subjects(items: Items, at: int, first: Noun, language: Language) -> Phrase:
    """A subject and those coordinated with it."""
    nouns = [with_holders(items, first, language)]
    while len(nouns) < _MOST_NOUNS and (more := _next_subject(items, first, nouns[-1], language)):
        nouns.append(with_holders(items, more, language))
    if len(nouns) == 1:
        return Phrase(Role.SUBJECT, at, nouns[0].end, nouns)
    last = nouns[-1]
    shared = [
        noun if noun.holders else changed(noun, holders=last.holders, holder_modifier=last.holder_modifier)
        for noun in nouns
    ]
    return Phrase(Role.SUBJECT, at, last.end, shared)


def _next_subject(items: Items, first: Noun, last: Noun, language: Language) -> Noun | None:
    if not (at := items.end_of(_SUBJECT_LINK, last.end)) or not (more := noun_at(items, at, language)):
        return None
    if items.kind(at - 1) is not Kind.COMMA:
        return more
    described = (first.attributes or more.attributes) and first.path != anatomy.WHOLE
    own_part = (  # "gonostylus, dorsal crest long" describes the crest
        not first.head.plural
        and items.kind(more.end) not in (Kind.COMMA, Kind.AND)
        and anatomy.is_part(more.path[-1].organ, first.organ, language)
    )
    return None if described or own_part or items.word(at - 1) != "," else more


def _inner(items: Items, at: int, last: Role, language: Language) -> Phrase:
    item = items[at]
    if role := _SIMPLE.get(item.kind):
        return Phrase(role, at, at + 1)
    if item.kind in _VALUES and last is not Role.LINK and not _NOUN_AHEAD.match(items.kinds, at):
        return Phrase(Role.VALUE, at, at + 1)
    if item.kind is Kind.CHARACTER:
        return Phrase(Role.CHARACTER, at, at + 1, character=item.text)
    if item.kind in _GOVERNORS:
        return _governed(items, at, language)
    if (last is Role.LINK or items.end_of(_NOUN_AHEAD, at)) and (named := _named(items, at, last, language)):
        return named
    return Phrase(Role.VALUE if item.kind in _VALUES else Role.GAP, at, at + 1)


def _named(items: Items, at: int, last: Role, language: Language) -> Phrase | None:
    """An organ inside a segment. In "glabrous and inner bracts ciliate" the conjunction brings a new subject."""
    item = items[at]
    if not (noun := noun_at(items, at, language)):
        return _ellipsis(items, at, language) if item.determiner and items.kind(at - 1) is Kind.AND else None
    if item.determiner in language.phrasing.indefinite and _names_a_type(items, at, last, language):
        return Phrase(Role.TYPE, at, noun.end, [noun])
    conjoined = items.kind(at - 1) is Kind.AND
    if conjoined and (not noun.attributes or not items.end_of(_NO_PREDICATE, noun.end)):
        return _subjects(items, at, noun, language)
    in_pairs = any(quantity.unit == "pair" for quantity in item.quantities)
    predicate = (item.kind in _NUMBERS and not in_pairs) or noun.head.kind is Kind.NOUN
    if last is Role.SUBJECT and predicate and item.kind in _VALUES:  # "carapace 2.1 abdomen 1.8"
        return None
    noun = with_holders(items, noun, language)
    return Phrase(Role.APPOSITION, at, noun.end, [noun])


def _names_a_type(items: Items, at: int, last: Role, language: Language) -> bool:
    """ "Fruit a berry or a drupe"."""
    alternative = items.word(at - 1) in language.phrasing.alternatives and items.kind(at - 2) is Kind.ORGAN
    return last is Role.SUBJECT or alternative


def _governed(items: Items, at: int, language: Language) -> Phrase:
    """A preposition or a verb, and its object."""
    item, phrasing = items[at], language.phrasing
    if item.kind is Kind.TO and items.end_of(_VALUE, at + 1):
        return Phrase(Role.LINK, at, at + 1)
    if item.kind is Kind.THAN:
        return Phrase(Role.COMPARISON, at, items.segment_end(at))
    if item.text in phrasing.unasserted or (item.negated and item.kind not in _HAVING):
        return Phrase(Role.ASIDE, at, _aside_end(items, at, language))
    if item.text in phrasing.agent and items.kind(at + 1) is Kind.MEASURE and not noun_at(items, at + 1, language):
        return Phrase(Role.ASIDE, at, at + 2)  # "exceeding the bracts by 5 mm"
    if item.text in phrasing.excepting:
        return Phrase(Role.EXCEPTION, at, at + 1)
    if item.text in phrasing.relative:
        return Phrase(Role.REFERENCE, at, at + 1)
    if item.text in phrasing.range_start and items.end_of(_STATE_RANGE, at + 1):
        return Phrase(Role.LINK, at, at + 1)
    if item.kind is Kind.PREPOSITION and items.kind(at + 1) is Kind.CHARACTER:  # "in colour"
        return Phrase(Role.LINK, at, at + 2)
    if item.kind in _HAVING:
        return _parts(items, at, language)
    if item.kind is Kind.VERB and items.kind(at + 1) in _HAVING:
        return Phrase(Role.OBJECT, at, at + 1)
    return _object(items, at, language)


def _aside_end(items: Items, at: int, language: Language) -> int:
    """In "width excluding spines 3 mm" the size is asserted."""
    end = items.segment_end(at)
    if items[at].text not in language.phrasing.excluding:
        return next((i for i in range(at + 1, end) if items[i].text in language.phrasing.adversative), end)
    return next((i for i in range(at + 1, end) if items[i].kind in _NUMBERS), end)


def _parts(items: Items, at: int, language: Language) -> Phrase:
    """ "With 3 long spines and short hairs", "without stipules"."""
    item = items[at]
    lacks = item.kind is Kind.WITHOUT or item.negated
    start = at + 1 + (items.kind(at + 1) is Kind.BRACKET)
    nouns: list[Noun] = []
    listed = True
    while len(nouns) < _MOST_NOUNS and start and (noun := noun_at(items, start, language, listed=listed)):
        nouns.append(with_holders(items, noun, language) if noun.organ in language.anatomy.regions else noun)
        start = items.end_of(_PART_LINK, nouns[-1].end)
        listed = items.kind(start - 2) is not Kind.COMMA
    if nouns:
        return Phrase(Role.LACK if lacks else Role.PART, at, nouns[-1].end, nouns)
    if lacks:
        return Phrase(Role.ASIDE, at, _aside_end(items, at, language))
    return Phrase(Role.LINK if items.end_of(_OWN_VALUE, at + 1) else Role.GAP, at, at + 1)


def _object(items: Items, at: int, language: Language) -> Phrase:
    item = items[at]
    verb = item.kind is Kind.VERB
    start = at + 1 + (verb and items.kind(at + 1) in (Kind.PREPOSITION, Kind.POSITION, Kind.TO))
    role = Role.OBJECT if verb else Role.PLACE
    if not (noun := noun_at(items, start, language, listed=verb or item.text in language.phrasing.listing)):
        ends = (i for i in range(start, len(items)) if _ENDS_WORDS.match(items.kinds, i))
        return Phrase(role, at, start if verb else next(ends, len(items)))
    nouns = [with_holders(items, noun, language)]
    while len(nouns) < _MOST_NOUNS and items.kind(nouns[-1].end) is Kind.AND:
        more = noun_at(items, nouns[-1].end + 1, language)
        if not more or (
            items.kind(more.end) in (Kind.STATE, Kind.MEASURE) and item.text not in language.phrasing.between
        ):
            break
        nouns.append(more)
    return Phrase(role, at, nouns[-1].end, nouns)
