"""The first step of reading traits: a clause's tokens grouped into typed items."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from kgbuild.core.copies import changed
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.tokens import CODE, Token, closing_bracket, extent
from kgbuild.extract.morphology.traits.kinds import Item, Items, Kind
from kgbuild.extract.morphology.traits.measurements import leading_words, read_quantities
from kgbuild.extract.morphology.traits.quantity import Quantity
from kgbuild.extract.morphology.traits.words import NAMING, OPEN, ORGANS, Tag, Words
from kgbuild.languages.language import Language


class Small(StrEnum):
    """What a small word says of the next item."""

    DEGREE = auto()
    FREQUENCY = auto()
    NEGATION = auto()
    DETERMINER = auto()
    NOTHING = auto()


@dataclass(slots=True)
class Piece:
    """An item or a small word, and the token after it."""

    kind: Kind | Small
    text: str
    after: int
    quantities: Sequence[Quantity] = ()


_CLOSED: dict[str, Kind] = {
    Tag.MODIFIER: Kind.MODIFIER,
    Tag.PREPOSITION: Kind.PREPOSITION,
    Tag.CHARACTER: Kind.CHARACTER,
    Tag.PRONOUN: Kind.PRONOUN,
    Tag.CONJUNCTION: Kind.AND,
    Tag.TO: Kind.TO,
}
_STATE, _COMMA, _ORGAN, _BRACKET = Kind.STATE, Kind.COMMA, Kind.ORGAN, Kind.BRACKET
"""A member of an enum is slow to look up."""
_NOUNS = frozenset({Kind.ORGAN, Kind.NOUN})
_BREAKS = frozenset(",;:./")
_TRANSPARENT = frozenset({Kind.BRACKET, Kind.POSITION, Kind.TIME})
"""Small words pass over these to the item after."""
_BEFORE_ATTRIBUTES = frozenset({Kind.OF, Kind.WITH, Kind.WITHOUT, Kind.PREPOSITION, Kind.STATE, Kind.COUNT})
_NOMINAL = NAMING | OPEN
_OBJECT_STARTS = NAMING | {Tag.DETERMINER, Tag.NUMBER, Tag.PRONOUN}
_PREDICATES = OPEN | {Tag.ADVERB, Tag.CONJUNCTION}
_MOST_COLOURS = 3
_LONGEST_LEAD = 8
"""Tokens before a quantity's first number, as in "length / width ratio ca. 2"."""


def group(text: str, tokens: Sequence[Token], knowledge: Knowledge) -> Items:
    words = Words(text, tokens, knowledge)
    items: list[Item] = []
    small: list[Piece] = []
    at, previous = 0, None
    while at < len(tokens):
        piece = _piece(words, at, previous)
        if isinstance(kind := piece.kind, Small):
            small.append(piece)
        else:
            item, previous = _item(words, at, kind, piece), kind
            if small and kind not in _TRANSPARENT:
                _add_small_words(item, small)
                small = []
                items += [changed(item, kind=Kind.NOT)] if item.negated and kind is Kind.COMMA else []
            items.append(_in_scope(item, items, words.language) if kind is _STATE and items else item)
        at = piece.after
    if items and small and any(piece.kind is Small.NEGATION for piece in small):
        items.append(changed(items[-1], kind=Kind.NOT))
    return Items(items)


def _piece(words: Words, at: int, previous: Kind | None) -> Piece:
    """Commas, most organs and most states need no further thought."""
    word, tag, language = words.words[at], words.tags[at], words.language
    if word in _BREAKS:
        return Piece(_COMMA, word, at + 1)
    if word in language.phrasing.aspects:
        return Piece(Kind.CHARACTER, word, at + 1)
    if tag in ORGANS and word not in _by_neighbours(language):
        return Piece(_ORGAN, word, at + 1)
    if tag in OPEN and word not in _with_own_rules(language):
        return _time_or_view(words, at) or _open_word(words, at, previous)
    piece = _bracket(words, at) or _quantity(words, at) or _set_phrase(words, at) or _time_or_view(words, at)
    return piece or _by_context(words, at) or _adverb(words, at) or _word(words, at, previous)


@cache
def _with_own_rules(language: Language) -> frozenset[str]:
    """Every word that a rule before `_open_word` looks up."""
    own, phrasing = language.descriptions, language.phrasing
    return _by_neighbours(language).union(
        *(leading_words(language), _set_phrases(language), language.grammar.frequencies),
        *(own.fractions, own.places, own.shades, own.having, own.lacking, own.linking),
        *(phrasing.one, phrasing.arranging, phrasing.total, phrasing.latter, phrasing.little, phrasing.governors),
    )


def _item(words: Words, at: int, kind: Kind, piece: Piece) -> Item:
    first, text = words.tokens[at], piece.text
    start, end = (first.start, first.end) if piece.after == at + 1 else extent(words.tokens[at : piece.after])
    item = Item(kind, text, start, end, piece.quantities)
    if kind is _STATE:
        item.vague = words.is_everyday(at)
    elif kind in _NOUNS:
        item.text = words.knowledge.singular(text)
        item.plural = item.text != text
    elif kind is _BRACKET:
        item.tokens = words.tokens[at + 1 : piece.after - 1]
    return item


def _add_small_words(item: Item, small: Sequence[Piece]) -> None:
    said = {piece.kind: piece.text for piece in small}
    item.degree = " ".join([piece.text for piece in small if piece.kind is Small.DEGREE]) or None
    item.frequency, item.determiner = said.get(Small.FREQUENCY), said.get(Small.DETERMINER)
    item.negated = Small.NEGATION in said


def _in_scope(state: Item, before: Sequence[Item], language: Language) -> Item:
    """In "not white waxy" and "usually not ovate or elliptic" the adverbs hold for both states."""
    last = before[-1]
    if state.frequency or last.kind in _NOUNS or last.kind is _COMMA:
        return state
    if last.negated and last.kind is _STATE:
        return changed(state, negated=True, frequency=last.frequency, degree=state.degree or last.degree)
    joined = last.kind is Kind.TO or last.text in language.phrasing.alternatives
    if not joined or len(before) < 2 or (first := before[-2]).kind not in (Kind.STATE, Kind.MODIFIER):
        return state
    negated = state.negated or last.text in language.phrasing.denying or (first.negated and not state.degree)
    return changed(state, frequency=first.frequency, negated=negated) if negated or first.frequency else state


@cache
def _by_neighbours(language: Language) -> frozenset[str]:
    return language.phrasing.whole.union(language.phrasing.sexes, language.phrasing.extents, language.phrasing.stages)


def _bracket(words: Words, at: int) -> Piece | None:
    close = closing_bracket(words.tokens, at)
    return None if close is None else Piece(Kind.BRACKET, words.words[at], close + 1)


def _quantity(words: Words, at: int) -> Piece | None:
    language, word = words.language, words.words[at]
    if words.tags[at - 1] == Tag.MODIFIER and word in language.descriptions.fractions:  # "the apical half"
        return Piece(Kind.ORGAN, word, at + 1)
    if words.tokens[at].text in language.phrasing.one and words.tags[at - 1] in (Tag.MODIFIER, Tag.BOUNDARY):
        return Piece(Kind.PRONOUN, words.tokens[at].text, at + 1)
    if words.tags[at] != Tag.NUMBER and words.tokens[at].text not in leading_words(language):
        return None
    counted = Tag.NUMBER in words.tags[at : at + _LONGEST_LEAD] or word in language.measures.multiples
    if not counted or not (found := read_quantities(words.text, words.tokens, at, language)):
        return None
    quantities, after = found
    spelled = words.tokens[at].text.isalpha()
    if spelled and after == at + 2 and words.words[at + 1] in language.phrasing.prose_dimensions:
        return Piece(Kind.UNKNOWN, word, after)  # "one long and one short spine"
    if quantities and words.words[after] in language.phrasing.pairs and not quantities[0].unit:
        quantities = [Quantity(quantities[0].start, words.tokens[after].end, quantities[0].range, "pair", "count")]
        after += 1 + (language.phrasing.governors.get(words.words[after + 1]) == Kind.OF.name)
    counts = len(quantities) == 1 and (
        quantities[0].character == "count" or not (quantities[0].unit or quantities[0].character)
    )
    return Piece(Kind.COUNT if counts else Kind.MEASURE, words.tokens[at].text, after, quantities)


@cache
def _set_phrases(language: Language) -> dict[str, list[tuple[list[str], Kind | Small, str]]]:
    """By their first word, the longest first."""
    phrasing = language.phrasing
    rows: list[tuple[str, Kind | Small, str]] = [
        *((phrase, _function_kind(word, language), word) for phrase, word in phrasing.set_phrases.items()),
        *((phrase, Small.DEGREE, word) for phrase, word in phrasing.set_degrees.items()),
        *((phrase, Small.FREQUENCY, word) for phrase, word in phrasing.set_frequencies.items()),
    ]
    table: dict[str, list[tuple[list[str], Kind | Small, str]]] = {}
    for phrase, kind, word in sorted(rows, key=lambda row: -len(row[0])):
        table.setdefault(phrase.split()[0], []).append((phrase.split(), kind, word))
    return table


def _function_kind(word: str, language: Language) -> Kind | Small:
    if word in language.phrasing.governors:
        return Kind[language.phrasing.governors[word]]
    return Kind.AND if word in language.grammar.conjunctions else Kind.PREPOSITION if word else Small.NOTHING


def _set_phrase(words: Words, at: int) -> Piece | None:
    for phrase, kind, word in _set_phrases(words.language).get(words.words[at], ()):
        if words.words[at : at + len(phrase)] == phrase:
            return Piece(kind, word, at + len(phrase))
    return None


def _time_or_view(words: Words, at: int) -> Piece | None:
    if words.tags[at] in NAMING:
        return None
    ahead, own = " ".join(words.words[at : at + 5]), words.language.descriptions
    time, view = own.time.match(ahead), own.view.match(ahead)
    for kind, match in ((Kind.TIME, time), (Kind.POSITION, view)) if time or view else ():
        if match and words.tags[after := at + match[0].count(" ") + 1] not in ORGANS:
            return Piece(kind, match[0], after)
    return None


def _by_context(words: Words, at: int) -> Piece | None:
    """Words for a sex, a stage, the whole or a greatest size, whose kind depends on their neighbours."""
    word, phrasing, following = words.words[at], words.language.phrasing, words.tags[at + 1]
    if word in phrasing.arranging and words.words[at + 1] in phrasing.sexes and words.tags[at + 2] not in ORGANS:
        return Piece(Kind.SEX, phrasing.sexes[words.words[at + 1]], at + 2)
    if word in phrasing.sexes:
        narrows = following in NAMING or following == Tag.CONJUNCTION
        return Piece(Kind.MODIFIER, word, at + 1) if narrows else Piece(Kind.SEX, phrasing.sexes[word], at + 1)
    if word in phrasing.stages and following in NAMING:
        return Piece(Kind.MODIFIER, word, at + 1)
    if word in phrasing.whole:
        return Piece(Kind.ORGAN, word, at + 1)
    if Tag.CHARACTER in words.tags[at + 1 : at + 3] and (word in phrasing.extents or word in phrasing.total):
        return Piece(Small.DETERMINER, word, at + 1)
    if word in phrasing.latter:
        return Piece(Small.DETERMINER, word, at + 1)
    return None


def _adverb(words: Words, at: int) -> Piece | None:
    word, tag, language = words.words[at], words.tags[at], words.language
    if (tag == Tag.ADVERB and language.descriptions.position.search(word)) or (
        word in language.descriptions.places and words.tags[at + 1] not in _OBJECT_STARTS
    ):
        return Piece(Kind.POSITION, word, at + 1)
    if word in language.grammar.frequencies:
        return Piece(Small.FREQUENCY, word, at + 1)
    if tag == Tag.NEGATION:
        lacks = word in language.phrasing.no and words.tags[at + 1] in _NOMINAL
        return Piece(Kind.WITHOUT if lacks else Small.NEGATION, word, at + 1)
    if word in language.descriptions.shades and (after := _shade_end(words, at)):
        return Piece(Small.DEGREE, " ".join(words.words[at:after]), after)
    if tag == Tag.ADVERB or (word in language.phrasing.little and words.tags[at + 1] in (Tag.BOUNDARY, Tag.TO)):
        if word in language.descriptions.fillers:
            return Piece(Small.NOTHING, word, at + 1)
        ranges = (
            words.tags[at + 1] in (Tag.TO, Tag.CONJUNCTION)
            and words.tags[at + 2] == Tag.ADVERB
            and not language.descriptions.position.search(words.words[at + 2])
        )
        return Piece(Small.DEGREE, " ".join(words.words[at : at + 1 + ranges]), at + 1 + ranges)
    return None


def _shade_end(words: Words, at: int) -> int:
    """The token after the "pale" of "pale brown", or the "pale to" of "pale to dark brown"."""
    if words.is_colour(at + 1):
        return at + 1
    linked = words.tags[at + 1] == Tag.TO or words.words[at + 1] in words.language.phrasing.alternatives
    ranges = linked and words.words[at + 2] in words.language.descriptions.shades and words.is_colour(at + 3)
    return at + 2 if ranges else 0


def _word(words: Words, at: int, previous: Kind | None) -> Piece:
    word, tag, language = words.words[at], words.tags[at], words.language
    if word in language.descriptions.having:
        return Piece(Kind.WITH, word, at + 1)
    if word in language.descriptions.lacking and (after := _lacking_end(words, at)):
        return Piece(Kind.WITHOUT, word, after)
    if tag == Tag.DETERMINER:
        return Piece(Small.DETERMINER, word, at + 1)
    if tag == Tag.AUXILIARY or word in language.descriptions.linking or word == "=":
        return Piece(Small.NOTHING, word, at + 1)
    if word in language.phrasing.governors:
        return Piece(Kind[language.phrasing.governors[word]], word, at + 1)
    if tag in OPEN:
        return _open_word(words, at, previous)
    if (coded := language.measures.organ_codes.get(words.tokens[at].text)) and words.tags[at + 1] in _PREDICATES:
        return Piece(Kind.ORGAN, coded, at + 1)
    if words.tokens[at].kind == CODE or tag == Tag.CODE:
        return Piece(Kind.CODE if words.tokens[at].kind == CODE else Kind.UNKNOWN, words.tokens[at].text, at + 1)
    if word == "-" and previous is Kind.ORGAN and words.text[words.tokens[at].start - 1] == " ":  # "Head - Eyes red"
        return Piece(Kind.COMMA, word, at + 1)
    return Piece(_CLOSED.get(tag, Kind.UNKNOWN), word, at + 1)


def _lacking_end(words: Words, at: int) -> int:
    """ "Lacking hairs" and "lacking in hairs" govern the hairs, but "lacking basally" is a state."""
    following = words.words[at + 1]
    if following in words.language.phrasing.arranging and words.tags[at + 2] == Tag.PLURAL:
        return at + 2
    governs = words.tags[at + 1] in _NOMINAL | {Tag.DETERMINER, Tag.ADVERB}
    return at + 1 if governs and not words.language.descriptions.position.search(following) else 0


def _open_word(words: Words, at: int, previous: Kind | None) -> Piece:
    """Colours in a row are one state. In "brown hairy" the colour only qualifies the next."""
    after, text = at + 1, words.words[at]
    if words.is_colour(at):
        while after - at < _MOST_COLOURS and words.is_colour(after):
            after += 1
        text = " ".join(words.words[at:after])
        of_hairs = words.categories[after] == "pubescence" and words.tags[at - 1] != Tag.NEGATION
        if of_hairs and words.tags[after + 1] not in ORGANS | {Tag.BOUNDARY}:
            return Piece(Small.DEGREE, text, after)
    attributive = previous in _BEFORE_ATTRIBUTES and words.tags[after] in ORGANS
    return Piece(words.open_kind(at, after, attributive=attributive), text, after)
