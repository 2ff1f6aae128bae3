"""The first step of reading traits: a clause's tokens grouped into typed items."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.tokens import CODE, Token, closing_bracket
from kgbuild.extract.morphology.traits.kinds import Item, Items, Kind
from kgbuild.extract.morphology.traits.measurements import read_quantities
from kgbuild.extract.morphology.traits.quantity import Quantity
from kgbuild.extract.morphology.traits.words import NAMING, OPEN, ORGANS, Tag, Words
from kgbuild.languages.language import Language


class Small(Enum):
    """What a small word says of the next item."""

    DEGREE = auto()
    FREQUENCY = auto()
    NEGATION = auto()
    DETERMINER = auto()
    NOTHING = auto()


class Piece(NamedTuple):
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
    for at, piece in _pieces(words):
        if isinstance(piece.kind, Small):
            small.append(piece)
            continue
        item = _item(words, at, piece.kind, piece)
        if small and item.kind not in _TRANSPARENT:
            item, small = _with_small_words(item, small), []
        if item.kind is Kind.COMMA and item.negated:
            items.append(item._replace(kind=Kind.NOT))
        items.append(_in_scope(item, items, words.language) if item.kind is Kind.STATE and items else item)
    if items and any(piece.kind is Small.NEGATION for piece in small):
        items.append(items[-1]._replace(kind=Kind.NOT))
    return Items(items)


def _pieces(words: Words) -> Iterator[tuple[int, Piece]]:
    at, previous = 0, None
    while at < len(words.tokens):
        piece = _plain(words, at) or _bracket(words, at) or _quantity(words, at) or _set_phrase(words, at)
        piece = piece or _by_context(words, at) or _adverb(words, at) or _word(words, at, previous)
        yield at, piece
        at, previous = piece.after, piece.kind if isinstance(piece.kind, Kind) else previous


def _item(words: Words, at: int, kind: Kind, piece: Piece) -> Item:
    own = words.tokens[at : piece.after]
    start, end = (own[0].start, own[0].end) if len(own) == 1 else (min(t.start for t in own), max(t.end for t in own))
    if kind is Kind.BRACKET:
        return Item(kind, piece.text, start, end, tokens=own[1:-1])
    if kind is Kind.ORGAN or kind is Kind.NOUN:
        name = words.knowledge.singular(piece.text)
        return Item(kind, name, start, end, plural=name != piece.text)
    vague = kind is Kind.STATE and words.is_everyday(at)
    return Item(kind, piece.text, start, end, vague=vague, quantities=piece.quantities)


def _with_small_words(item: Item, small: Sequence[Piece]) -> Item:
    said = {piece.kind: piece.text for piece in small}
    return item._replace(
        degree=" ".join(piece.text for piece in small if piece.kind is Small.DEGREE) or None,
        frequency=said.get(Small.FREQUENCY),
        negated=Small.NEGATION in said,
        determiner=said.get(Small.DETERMINER),
    )


def _in_scope(state: Item, before: Sequence[Item], language: Language) -> Item:
    """In "not white waxy" and "usually not ovate or elliptic" the adverbs hold for both states."""
    last = before[-1]
    if state.frequency:
        return state
    if last.kind is Kind.STATE and last.negated:
        return state._replace(negated=True, frequency=last.frequency, degree=state.degree or last.degree)
    joined = last.kind is Kind.TO or last.text in language.phrasing.alternatives
    if not joined or len(before) < 2 or (first := before[-2]).kind not in (Kind.STATE, Kind.MODIFIER):
        return state
    negated = state.negated or last.text in language.phrasing.denying or (first.negated and not state.degree)
    return state._replace(frequency=first.frequency, negated=negated)


def _plain(words: Words, at: int) -> Piece | None:
    """Commas and most organs need no further thought."""
    word, tag, language = words.words[at], words.tags[at], words.language
    if word in _BREAKS:
        return Piece(Kind.COMMA, word, at + 1)
    if word in language.phrasing.aspects:
        return Piece(Kind.CHARACTER, word, at + 1)
    if tag in ORGANS and word not in _by_neighbours(language):
        return Piece(Kind.ORGAN, word, at + 1)
    return None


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
    """Those that are listed, and those of time and of view."""
    language = words.language
    for phrase, kind, word in _set_phrases(language).get(words.words[at], ()):
        if words.words[at : at + len(phrase)] == phrase:
            return Piece(kind, word, at + len(phrase))
    if words.tags[at] in NAMING:
        return None
    ahead = " ".join(words.words[at : at + 5])
    for kind, wording in ((Kind.TIME, language.descriptions.time), (Kind.POSITION, language.descriptions.view)):
        if (match := wording.match(ahead)) and words.tags[after := at + match[0].count(" ") + 1] not in ORGANS:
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
    after, colour = at + 1, words.is_colour(at)
    while colour and after - at < _MOST_COLOURS and words.is_colour(after):
        after += 1
    text = " ".join(words.words[at:after])
    of_hairs = colour and words.category(after) == "pubescence" and words.tags[at - 1] != Tag.NEGATION
    if of_hairs and words.tags[after + 1] not in ORGANS | {Tag.BOUNDARY}:
        return Piece(Small.DEGREE, text, after)
    attributive = previous in _BEFORE_ATTRIBUTES and words.tags[after] in ORGANS
    return Piece(words.open_kind(at, after, attributive=attributive), text, after)
