"""A clause's words, each with the class that the clause annotator has learned for it."""

from collections.abc import Sequence
from functools import lru_cache

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.clauses import as_words
from kgbuild.extract.morphology.tokens import Token
from kgbuild.extract.morphology.traits.kinds import Kind
from kgbuild.languages.language import Language

_LOOK_AHEAD = 4
_MOST_LETTERS = 40


class Tag:
    """Names for the tags of `Knowledge`."""

    PLURAL, SINGULAR, MODIFIER, BOUNDARY, UNKNOWN = "p", "s", "m", "b", "?"
    ADVERB, PREPOSITION, TO, CONJUNCTION, NEGATION = "a", "r", "t", "&", "n"
    DETERMINER, PRONOUN, AUXILIARY, CHARACTER = "d", "o", "v", "c"
    NUMBER, UNIT, CODE, COMMA, MARK = "#", "u", "x", ",", "."


ORGANS = frozenset({Tag.SINGULAR, Tag.PLURAL})
NAMING = ORGANS | {Tag.MODIFIER}
OPEN = frozenset({Tag.BOUNDARY, Tag.UNKNOWN})
_LINKS = frozenset({Tag.PREPOSITION, Tag.TO})
_OBJECTS = _LINKS | NAMING | {Tag.DETERMINER, Tag.NUMBER}
_VALUES = frozenset({Tag.BOUNDARY, Tag.ADVERB, Tag.NUMBER})


class Words:
    """Its lists and `tags` run a little past the tokens, so that rules can look ahead, and behind the first."""

    def __init__(self, text: str, tokens: Sequence[Token], knowledge: Knowledge) -> None:
        self.text, self.tokens, self.knowledge, self.language = text, list(tokens), knowledge, knowledge.language
        words = knowledge.respelled(as_words(tokens))
        self.words = words + [""] * _LOOK_AHEAD
        self.tags = knowledge.tags(words) + Tag.MARK * _LOOK_AHEAD
        self.categories = [
            known[0] if tag in OPEN and (known := knowledge.categories(word)) else None
            for word, tag in zip(self.words, self.tags, strict=True)
        ]

    def is_colour(self, at: int) -> bool:
        return self.categories[at] == "coloration"

    def is_everyday(self, at: int) -> bool:
        """Whether a word is plain English that no glossary has."""
        if not self.knowledge.lexicon.states or self.categories[at]:
            return False
        word, dictionary = self.words[at].rpartition("-")[2], self.language.dictionary
        return dictionary.is_common(word) or (
            word.endswith(self.language.affixes.participles[1]) and dictionary.is_word(word)
        )

    def open_kind(self, at: int, after: int, *, attributive: bool) -> Kind:
        """The kind of a word that is no known organ. An `attributive` one stands between a governor and an organ."""
        word = self.words[at]
        if len(word) > _MOST_LETTERS:
            return Kind.UNKNOWN
        if _is_abstract(word, self.language):
            return Kind.NOUN
        if not attributive and self._takes_object(at, after):
            verbal = self.categories[at] or word.endswith(self.language.affixes.participles)
            return Kind.NOUN if not verbal and self.knowledge.looks_like_noun(word) else Kind.VERB
        return Kind.STATE if self.categories[at] else self._unlisted_kind(at, after, attributive=attributive)

    def _takes_object(self, at: int, after: int) -> bool:
        word, following, language = self.words[at], self.words[after], self.language
        passive = (
            following in language.phrasing.passive
            and word.endswith(language.affixes.participles[0])
            and (following in language.phrasing.agent or self.tags[after + 1] not in _VALUES)
            and word not in language.descriptions.joined
        )
        return passive or word in language.descriptions.transitive or language.phrasing.governors.get(following) == "OF"

    def _unlisted_kind(self, at: int, after: int, *, attributive: bool) -> Kind:
        word, language = self.words[at], self.language
        if self.tags[after] in NAMING and language.phrasing.positional.search(word):
            return Kind.MODIFIER
        verbal = (
            not attributive and word.endswith(language.phrasing.verb_endings) and language.dictionary.is_verb_form(word)
        )
        if self.is_everyday(at):
            return Kind.VERB if verbal else Kind.NOUN if self.knowledge.looks_like_noun(word) else Kind.STATE
        objects = _LINKS if word.endswith(language.affixes.participles[0]) else _OBJECTS
        if verbal and (self.tags[after] in objects or not word.endswith(language.affixes.participles)):
            return Kind.VERB
        if self.tags[at] == Tag.BOUNDARY:
            return Kind.STATE
        if self.knowledge.looks_like_noun(word):
            return Kind.NOUN
        return Kind.STATE if language.affixes.adjective.search(word) else Kind.UNKNOWN


@lru_cache(maxsize=16384)
def _is_abstract(word: str, language: Language) -> bool:
    return bool(language.phrasing.abstract.search(word))
