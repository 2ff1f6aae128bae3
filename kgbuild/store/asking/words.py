"""The organs, states and texts that typed words mean."""

from collections.abc import Callable, Collection, Iterable
from functools import cached_property

from pyoxigraph import Store

from kgbuild.knowledge.lexicon import glossary
from kgbuild.knowledge.standard_traits import definitions
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import language_for
from kgbuild.store.asking.spelling import Reading, fold, slip_for, suggestions, taken, unknown
from kgbuild.store.database import pairs


def singular_of(key: str, attested: Callable[[str], bool] = lambda _: False) -> str:
    return " ".join(singular(word, language_for(), attested) for word in key.split())


def is_a_word(key: str) -> bool:
    """One that is spelt right is no slip for another: "lobed" is not "lobe"."""
    return all(word in glossary() or language_for().dictionary.parts_of_speech(word) for word in key.split())


class Terms:
    """The lexicon in use."""

    def __init__(self, database: Store) -> None:
        self._database = database
        self._known: dict[str, dict[str, str]] = {}

    def read(self, typed: str, kind: str) -> Reading:
        """`kind` is organ, state or word."""
        known, key = self._labels(kind), fold(typed)
        if typed in known.values():
            return Reading(typed)
        if found := known.get(key) or known.get(singular_of(key, known.__contains__)):
            return Reading(found)
        if (found := self._translations.get(key)) and fold(found) in known:
            return Reading(found, taken(typed, found))
        meant = slip_for(key, known) or slip_for(singular_of(key), known)
        if meant and not is_a_word(key) and singular_of(key) not in glossary():
            return Reading(known[meant], taken(typed, known[meant]))
        parts = tuple(known[each] for each in reversed(singular_of(key).split()) if each in known)
        return unknown(typed, kind, parts[:3] or suggestions(key, known))

    def _labels(self, kind: str) -> dict[str, str]:
        if kind not in self._known:
            self._known[kind] = {fold(label): label for label in sorted(set(self._words(kind)), reverse=True)}
        return self._known[kind]

    def _words(self, kind: str) -> Iterable[str]:
        if kind == "state":
            return (word for _, word in pairs(self._database, "kg:countsAs"))
        labels = dict(pairs(self._database, "skos:prefLabel"))
        own = [labels[concept] for concept, role in pairs(self._database, "kg:role") if kind in (role, "word")]
        return [*own, *definitions().organs] if kind == "organ" else own

    @cached_property
    def _translations(self) -> dict[str, str]:
        labels = dict(pairs(self._database, "skos:prefLabel"))
        return {fold(word): labels[each] for each, word in pairs(self._database, "skos:altLabel") if each in labels}


class Texts:
    """The values of one property, such as habitats or collectors, to find those that have some words."""

    def __init__(self, texts: Collection[str], kind: str, *, nouns: bool) -> None:
        """Only `nouns` have plurals and slips: Gray is not Grey."""
        self._folded, self._kind, self._nouns = {text: fold(text) for text in sorted(texts)}, kind, nouns

    def read(self, typed: str) -> Reading:
        key = fold(typed)
        if found := self._having(key) if key else tuple(each for each in self._folded if typed in each):
            return Reading(typed, found=found)
        known = {word: word for text in self._folded.values() for word in text.split()}
        mended = (word if word in known or is_a_word(word) else slip_for(word, known) or word for word in key.split())
        if self._nouns and (meant := " ".join(mended)) and (found := self._having(meant)):
            return Reading(meant, taken(typed, meant), found=found)
        whole = {folded: text for text, folded in self._folded.items()}
        near = suggestions(key, known) or suggestions(key, whole)
        return unknown(typed, f"{self._kind} with", near or tuple(word for word in key.split() if word in known)[:5])

    def _having(self, key: str) -> tuple[str, ...]:
        """A singular must be a whole word, as "pines" is not in "alpine"."""
        one = f" {singular_of(key)} " if self._nouns else f" {key} "
        return tuple(text for text, folded in self._folded.items() if key in folded or one in f" {folded} ")
