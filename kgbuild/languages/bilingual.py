"""A glossary of descriptions: each form of each word, with its English term and its gender, number and case."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import product
from pathlib import Path
from typing import Any

from kgbuild.core.accents import without_accents
from kgbuild.core.cache import prepared
from kgbuild.core.tables import SortedTable
from kgbuild.languages.word_order import Rule, rules_named

Readings = frozenset[tuple[str, ...]]
"""The genders, numbers and cases that a form may have. Two words agree if they share one."""

NO_READINGS: Readings = frozenset()
ADJECTIVES = frozenset({"state", "modifier", "dimension"})
_FOLDER = Path(__file__).parent
_AXES = (("masc", "fem", "neut"), ("sg", "pl"), ("nom", "acc", "gen", "abl"))
_PARADIGMS = {"organ": "nouns", "character": "nouns", "other": "nouns", "unit": "nouns", "verb": "verbs"}
_PARADIGMS |= dict.fromkeys((*ADJECTIVES, "determiner"), "adjectives")
_PHRASE_WORD = re.compile(r"[^\s']+'?")


@dataclass(frozen=True, slots=True)
class Sense:
    lemma: str
    role: str
    english: str
    readings: Readings = NO_READINGS


class Bilingual:
    """Read from glossary/ in the language's folder. What only a description needs is read when one does."""

    def __init__(self, code: str) -> None:
        files = [_FOLDER / code / "glossary" / name for name in ("grammar.toml", "words.tsv")]
        grammar = tomllib.loads(files[0].read_text("utf-8"))
        self._code, self._word_order = code, grammar["word_order"]
        self._table = SortedTable(
            prepared(f"{code}-forms", [*files, Path(__file__)], lambda: _inflected(code, grammar))
        )
        self.prefixes: Mapping[str, str] = grammar.get("prefixes", {})
        self.enclitics: Mapping[str, str] = grammar.get("enclitics", {})
        self.forms = lru_cache(maxsize=1 << 16)(self._forms)

    def _forms(self, form: str) -> Sequence[Sense]:
        """The senses of a form, the likeliest first. A form is also listed without its accents."""
        rows = self._table.rows(form)
        return [Sense(lemma, role, english, readings_of(written)) for lemma, role, english, written in rows]

    def senses(self, word: str) -> Sequence[Sense]:
        return self.forms(word) or self.forms(unaccented(word))

    @cached_property
    def phrases(self) -> Mapping[str, Sequence[tuple[Sequence[str], Sense]]]:
        """By their first word, the longest first. Their words have no accents."""
        found: dict[str, list[tuple[Sequence[str], Sense]]] = defaultdict(list)
        for sense, _ in entries(self._code):
            if len(words := _words_of(sense)) > 1:
                found[words[0]].append((words, sense))
        return {word: sorted(own, key=lambda each: -len(each[0])) for word, own in found.items()}

    @cached_property
    def rules(self) -> Sequence[Rule]:
        return rules_named(self._word_order.split())


@cache
def has_glossary(code: str) -> bool:
    return (_FOLDER / code / "glossary/words.tsv").is_file()


@cache
def entries(code: str) -> Sequence[tuple[Sense, Sequence[str]]]:
    """Each row of the glossary, with its irregular forms."""
    rows = (line.split("\t") for line in (_FOLDER / code / "glossary/words.tsv").read_text("utf-8").splitlines()[1:])
    return [(Sense(lemma, role, english), " ".join(forms).split()) for lemma, role, english, *forms in rows]


def lemmas_for(code: str, english: str, role: str) -> Sequence[str]:
    """A language's words for an English organ, modifier or state."""
    return _lemmas(code).get((english, role == "organ"), ()) if has_glossary(code) else ()


@cache
def _lemmas(code: str) -> Mapping[tuple[str, bool], Sequence[str]]:
    """By the English term, and whether it is an organ. One adjective may serve as a modifier and as a state."""
    found: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for sense, _ in entries(code):
        if sense.role in ("organ", *ADJECTIVES) and not sense.lemma.startswith("-"):
            found[sense.english, sense.role == "organ"].append(sense.lemma)
    return dict(found)


@cache
def bilingual(code: str) -> Bilingual:
    return Bilingual(code)


def _words_of(sense: Sense) -> list[str]:
    return _PHRASE_WORD.findall(unaccented(sense.lemma))


def _inflected(code: str, grammar: Mapping[str, Any]) -> bytes:
    """A sorted table, with a row for each sense of each form."""
    inflector = _Inflector(grammar)
    forms: dict[str, list[Sense]] = defaultdict(list)
    for sense, irregular in entries(code):
        if len(_words_of(sense)) <= 1:
            for form, readings in inflector.forms(sense, irregular).items():
                forms[form].append(Sense(sense.lemma, sense.role, sense.english, readings))
            for form, derived in inflector.degrees(sense):
                forms[form].append(derived)
    ranked = {form: sorted(senses, key=lambda each: _rank(form, each)) for form, senses in forms.items()}
    listed = {unaccented(form): senses for form, senses in ranked.items()} | ranked
    return "\n".join(
        f"{form}\t{each.lemma}\t{each.role}\t{each.english}\t{_written(each.readings)}"
        for form in sorted(listed)
        for each in listed[form]
    ).encode()


@cache
def _written(readings: Readings) -> str:
    """As `readings_of` reads them, and short."""
    left, found = set(readings), []
    for features in product(*(("", *axis) for axis in _AXES)):
        written = ".".join(filter(None, features)) or "any"
        if readings_of(written) <= readings and not left.isdisjoint(readings_of(written)):
            found.append(written)
            left -= readings_of(written)
    return " ".join(found)


def _rank(form: str, sense: Sense) -> tuple[bool, bool]:
    """A word that is listed as it stands comes before an inflected one, and an inflected verb last."""
    return sense.lemma != form, sense.lemma != form and sense.role == "verb"


def unaccented(word: str) -> str:
    if word.isascii():
        return word
    return without_accents(word.replace("œ", "oe").replace("æ", "ae"))


@cache
def readings_of(written: str) -> Readings:
    """ "fem.sg neut.pl.nom": what a reading leaves out may be anything."""
    found: set[tuple[str, ...]] = set()
    for features in (each.split(".") for each in written.split()):
        found.update(product(*([value for value in axis if value in features] or axis for axis in _AXES)))
    return frozenset(found)


class _Inflector:
    """Of the paradigms and genders, that with the longest ending holds."""

    def __init__(self, grammar: Mapping[str, Any]) -> None:
        self._tables = {name: _by_ending(grammar.get(name, {})) for name in {*_PARADIGMS.values(), "degrees"}}
        self._genders = {end: gender for gender, ends in grammar["genders"].items() for end in ends.split()}
        self._stems = tuple(grammar.get("stem_endings", "").split())
        self._invariable = frozenset(grammar.get("invariable", "").split())

    def forms(self, sense: Sense, irregular: Sequence[str]) -> dict[str, Readings]:
        forms = dict.fromkeys((sense.lemma, *irregular), NO_READINGS)
        if sense.role not in _PARADIGMS or (sense.role in ADJECTIVES and sense.lemma in self._invariable):
            return forms
        kind = _PARADIGMS[sense.role]
        if kind == "verbs" and _ending(sense.lemma, self._tables[kind]) not in self._tables[kind]:
            kind = "adjectives"  # a participle
        gender = self._genders.get(_ending(sense.lemma, self._genders)) if kind == "nouns" else None
        for base in (sense.lemma, *(form for form in irregular if form.endswith(self._stems))):
            for form, written in self._endings(base, kind):
                readings = readings_of(written) & readings_of(gender) if gender else readings_of(written)
                if readings or not written:
                    forms[form] = forms[form] | readings if forms.get(form) else readings
        return forms

    def degrees(self, sense: Sense) -> Iterator[tuple[str, Sense]]:
        """Such as the superlative "longissimus", which is "very long"."""
        for lemma, adverb in self._endings(sense.lemma, "degrees") if sense.role == "state" else ():
            for form, written in self._endings(lemma, "adjectives"):
                yield form, Sense(sense.lemma, sense.role, f"{adverb} {sense.english}", readings_of(written))

    def _endings(self, lemma: str, kind: str) -> Iterator[tuple[str, str]]:
        ending = _ending(lemma, self._tables[kind])
        stem = lemma.removesuffix(ending.lstrip("-"))
        return ((stem + new.lstrip("-"), value) for new, value in self._tables[kind].get(ending, {}).items())


def _by_ending(table: Mapping[str, Mapping[str, str]]) -> dict[str, Mapping[str, str]]:
    return {ending: paradigm for endings, paradigm in table.items() for ending in endings.split()}


def _ending(word: str, listed: Mapping[str, Any]) -> str:
    """The word itself if it is listed, or else its longest listed ending, such as "-us", or else "-"."""
    return next((each for each in (word, *(f"-{word[at:]}" for at in range(len(word)))) if each in listed), "-")
