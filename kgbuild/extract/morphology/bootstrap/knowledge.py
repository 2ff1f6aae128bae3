"""What the annotator knows of each word, and the one-letter tags in which its modules write their patterns.

p  plural organ      s  singular organ    m  modifier       b  boundary word (mostly a state)   ?  unknown
a  adverb            r  preposition       t  "to"           &  conjunction                      n  negation
d  determiner        o  pronoun           v  auxiliary      c  character ("length")
#  number            u  unit              x  code           ,  comma                            .  other mark
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from kgbuild.knowledge.lexicon import Lexicon
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import Language, language_for

Role = Literal["organ", "boundary", "modifier"]
Words = tuple[str, ...]


@cache
def _closed_tags(language: Language) -> dict[str, str]:
    closed = language.grammar
    return (
        dict.fromkeys(closed.prepositions, "r")
        | dict.fromkeys(closed.conjunctions, "&")
        | dict.fromkeys(closed.determiners, "d")
        | dict.fromkeys(closed.pronouns, "o")
        | dict.fromkeys(closed.negations, "n")
        | dict.fromkeys(closed.auxiliaries, "v")
        | {",": ",", "#": "#", "#u": "u", "#x": "x", "x": ".", **closed.own_tags}
    )


@lru_cache(maxsize=65536)
def _tag_by_form(word: str, language: Language) -> str | None:
    """That of a word whose role need not be learned."""
    grammar = language.grammar
    if tag := _closed_tags(language).get(word):
        return tag
    if word.isupper() or (
        word.isalpha() and word not in grammar.adverbs and not language.affixes.pronounceable.search(word)
    ):
        return "x"
    if grammar.is_adverb(word):
        return "a"
    if not word[-1].isalpha():
        return "."
    return "c" if grammar.is_character(word) else None


class Vote(NamedTuple):
    """One module's evidence that a word has a role."""

    word: str
    role: Role
    weight: int = 1


class Tagged(NamedTuple):
    """A distinct clause of the corpus, a tag for each of its words, and how often it occurs."""

    words: Words
    tags: str
    times: int


@dataclass
class Knowledge:
    """The roles of words. `organs` maps each form to its singular; `origin` names the module that learned a word."""

    counts: Counter[str] = field(default_factory=Counter)
    modules: frozenset[str] = frozenset()
    lexicon: Lexicon = field(default_factory=Lexicon)
    organs: dict[str, str] = field(default_factory=dict)
    boundaries: set[str] = field(default_factory=set)
    modifiers: set[str] = field(default_factory=set)
    origin: dict[str, str] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    modified: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How often each modifier stands before each organ."""
    language: Language = field(default_factory=language_for)
    glossed: dict[str, "Knowledge"] = field(default_factory=dict)
    """What was learned from the descriptions in each other language, by its code."""

    def __post_init__(self) -> None:
        """What is worked out once for each word. `counts` and `lexicon` never change, but the roles do."""
        self._tags: dict[str, str] = {}
        self._singulars: dict[str, str] = {}
        self._categories: dict[str, tuple[str, ...]] = {}

    def respelled(self, words: Sequence[str]) -> list[str]:
        return list(map(self.spellings.get, words, words))

    def tag(self, word: str) -> str:
        if (tag := self._tags.get(word)) is None:
            tag = self._tags[word] = self._tag(word)
        return tag

    def tags(self, words: Sequence[str]) -> str:
        try:
            return "".join(map(self._tags.__getitem__, words))
        except KeyError:
            return "".join(map(self.tag, words))

    def _tag(self, word: str) -> str:
        if tag := _tag_by_form(word, self.language):
            return tag
        if self.lexicon.ignored and self.singular(word) in self.lexicon.ignored:
            return "x"
        if word in self.modifiers:
            return "m"
        if word in self.boundaries:
            return "b"
        if (name := self.singular(word)) in self.organs:
            return "s" if name == word else "p"
        return "?"

    def singular(self, word: str) -> str:
        if (name := self.organs.get(word) or self._singulars.get(word)) is None:
            name = self._singulars[word] = singular(word, self.language, self._is_attested)
        return name

    def _is_attested(self, word: str) -> bool:
        return word in self.counts or word in self.lexicon.organs

    def categories(self, state: str) -> tuple[str, ...]:
        """A state's possible characters. A compound has those of its last part, and "subacute" those of "acute"."""
        if (known := self._categories.get(state)) is None:
            known = self._categories[state] = self._categories_of(state)
        return known

    def _categories_of(self, state: str) -> tuple[str, ...]:
        states, affixes = self.lexicon.states, self.language.affixes
        if state in states or not states:
            return states.get(state, ())
        state = state.rpartition(" ")[2]
        last = state.rpartition("-")[2]
        if affixes.counted.match(state) and f"_{last}" in states:
            return states[f"_{last}"]
        if suffixed := next((category for suffix, category in affixes.characters if state.endswith(suffix)), None):
            return (suffixed,)
        known = next((states[word] for word in (state, *affixes.stems(state), f"_{last}") if word in states), ())
        return known or (("architecture",) if affixes.counted.match(state) else ())

    def parts_of_speech(self, word: str) -> str:
        """WordNet's answer, or none if that module is off."""
        return self.language.dictionary.parts_of_speech(word) if "wordnet" in self.modules else ""

    def looks_plural(self, word: str) -> bool:
        name = self.singular(word)
        parts = self.parts_of_speech(name)
        verb = parts.startswith("v") and not self.language.dictionary.is_concrete(name)
        return name != word and len(word) > 3 and not verb and ("n" in parts or not parts)

    def looks_like_noun(self, word: str) -> bool:
        if self.looks_plural(word):
            return True
        if parts := self.parts_of_speech(word.rpartition("-")[2]):
            return parts[0] == "n" or (parts[:2] == "vn" and self.language.dictionary.is_concrete(word))
        if any(self.parts_of_speech(word[-size:]).startswith("a") for size in range(6, len(word))):  # "planoconvex"
            return False
        return bool(self.language.affixes.latin_noun.search(word)) or not self.language.affixes.adjective.search(word)

    def assign(self, word: str, role: Role, origin: str) -> None:
        """Give a word a role in place of any that it had. A noun's singular gets the role too, if it has none."""
        self.forget(word)
        if role == "organ":
            name = self.singular(word)
            self.organs[word] = self.organs[name] = name
            self.origin.setdefault(name, origin)
        else:
            (self.modifiers if role == "modifier" else self.boundaries).add(word)
        self.origin.setdefault(word, origin)

    def forget(self, word: str) -> None:
        self.organs.pop(word, None)
        self.boundaries.discard(word)
        self.modifiers.discard(word)
        self._tags.clear()
