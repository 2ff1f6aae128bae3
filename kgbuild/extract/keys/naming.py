"""The taxa that a key's short names stand for, and the group that it is a key to."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from kgbuild.core.model import Name, Span, Treatment
from kgbuild.extract.keys.targets import NO_GENUS, NO_SPECIES, Written, is_likely
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.places import lookup
from kgbuild.languages.language import Language
from kgbuild.languages.ranks import WITHIN_GENUS, rank_by_ending
from kgbuild.languages.scientific_names import genus_of, implied_parent, is_species_or_below, parse_name, with_genus

UNREAD = "name not read"
UNSURE = "name uncertain"
RESPELT = "name spelt otherwise"
UNNAMED = "unnamed species"
SEVERAL = "several taxa"
_NEAR = 3000
_MOST_COMPARED = 200
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-zë]{2,}\b")
_NUMBER = re.compile(r"\W*(\d+[a-z]?)\b")


class Named(NamedTuple):
    taxon: Name | None = None
    flags: tuple[str, ...] = ()


class Treated:
    """The treatments of a document, by place and by name."""

    def __init__(self, text: str, treatments: Sequence[Treatment]) -> None:
        self.text, self.all = text, sorted(treatments, key=lambda each: each.start)
        self.by_word: dict[str, list[Treatment]] = defaultdict(list)
        self.by_number: dict[str, list[Treatment]] = defaultdict(list)
        self.by_name = {each.name.canonical: each for each in self.all}
        for each in self.all:
            self.by_word[each.name.canonical.split()[-1].strip("()")].append(each)
            if number := _NUMBER.match(text, each.heading.start, each.heading.end):
                self.by_number[number[1]].append(each)

    def around(self, at: int) -> tuple[Name | None, Name | None]:
        """The taxa of the headings before and after a place."""
        i = bisect_right(self.all, at, key=lambda each: each.start)
        return self.all[i - 1].name if i else None, self.all[i].name if i < len(self.all) else None

    def parent_of(self, name: Name) -> Name | None:
        treatment = self.by_name.get(name.canonical)
        parent = implied_parent(name) or (treatment and treatment.parent)
        return self.as_treated(parent) if parent else None

    def as_treated(self, name: Name) -> Name:
        return self.by_name[name.canonical].name if name.canonical in self.by_name else name


def _near(treatments: Sequence[Treatment], at: int) -> list[Treatment]:
    """Those that follow a place, and then those before it, the nearest first."""
    i = bisect_left(treatments, at, key=lambda each: each.start)
    return [*treatments[i : i + _MOST_COMPARED], *reversed(treatments[max(0, i - _MOST_COMPARED) : i])]


class Namer:
    """Resolves the names of one key."""

    def __init__(self, treated: Treated, key: Span, title: str, names: Sequence[Written], language: Language) -> None:
        self._treated, self._key, self._language = treated, key, language
        self._before, after = treated.around(key.start)
        self.titled = [word.capitalize() for word in _CAPITALISED.findall(title) if self._is_taxon(word.capitalize())]
        self._title = title
        full = [each.name for each in names if is_species_or_below(each.name) and not _is_short(each.name)]
        own = [word for word in self.titled if not rank_by_ending(word) or gazetteer.is_genus(word)]
        self._genera = [
            own,
            list(dict.fromkeys(map(genus_of, full))),
            *([genus_of(each)] for each in (self._before, after) if each),
        ]
        """Where to look for a genus, the surest first."""

    def _is_taxon(self, word: str) -> bool:
        if word in self._treated.by_name:
            return True
        listed = gazetteer.is_genus(word) or gazetteer.is_higher_taxon(word) or word.endswith(("eae", "idae", "inae"))
        return listed and not self._language.dictionary.is_word(word.lower()) and not lookup(word)

    def __call__(self, written: Written | None, above: Name | None) -> Named:
        """`above` is the last taxon named on the way to the lead."""
        if not written:
            return Named(None, (UNREAD,))
        words = self._language.keys
        other = words.either.match(written.rest)
        if words.several.search(written.rest[:30]) or (
            other and re.match(r"[A-Z]\. ?[a-z]{3}", written.rest[other.end() :])
        ):
            return Named(None, (SEVERAL,))
        if written.name.qualifier in ("sp.", "spp.") or words.unnamed.match(written.rest):
            return Named(None, (UNNAMED,))
        taxon, flags = self._resolved(written, above)
        doubts = [UNSURE] * bool(written.name.qualifier)
        return Named(taxon, tuple(dict.fromkeys([*flags, *doubts])) if taxon else flags)

    def _resolved(self, written: Written, above: Name | None) -> Named:
        name = written.name
        if not _is_short(name):
            known = name.canonical in self._treated.by_name or self._language.links.new.search(written.rest)
            if known or is_likely(written, self._language) or not self._is_ordinary(name):
                genus = name.canonical.split()[0]
                everyday = not known and genus not in self.titled and self._language.dictionary.is_common(genus.lower())
                return Named(self._treated.as_treated(name), (UNSURE,) * everyday)
            return Named(None, (UNREAD,))
        return self._spelt_out(written, above)

    def _is_ordinary(self, name: Name) -> bool:
        genus, *rest = name.canonical.split()
        ordinary = self._language.dictionary.is_word
        return ordinary(genus.lower()) and not (gazetteer.is_genus(genus) and not (rest and ordinary(rest[0])))

    def _spelt_out(self, written: Written, above: Name | None) -> Named:
        short = written.name.canonical.split()[0]
        start = "" if short == NO_GENUS else short[:-1]
        lists = [[genus_of(above)] if above else [], *self._genera]
        genera = [fit for each in lists if (fit := list(dict.fromkeys(g for g in each if g.startswith(start))))]
        likely = [genus for each in genera for genus in each]
        same = self._treated.by_word.get(written.name.canonical.split()[-1], [])
        fitting = [each.name for each in _near(same, self._key.start) if _fits(written, each.name)]
        species = self._species(above, written)
        if NO_SPECIES in written.name.canonical and species:
            fitting = [each for each in fitting if each.canonical.startswith(f"{species.canonical} ")] or fitting[
                : bool(written.initial)
            ]
        if own := [name for genus in dict.fromkeys(likely) for name in fitting if genus_of(name) == genus]:
            return Named(own[0])
        if fitting and (not likely or (not self._genera[0] and not self._is_under(likely[0]))):
            return Named(fitting[0], (UNSURE,) * (len({each.canonical for each in fitting}) > 1))
        if NO_SPECIES in written.name.canonical:
            lower = species and parse_name(f"{species.canonical} {written.name.scientific.partition(NO_SPECIES)[2]}")
            return Named(lower) if lower else Named(None, (UNREAD,))
        if not genera:
            return self._mentioned(written, start)
        name = with_genus(written.name, likely[0])
        return self._respelt(name, written.number) or Named(name, (UNSURE,) * (len(genera[0]) > 1))

    def _is_under(self, genus: str) -> bool:
        return bool(self._before and self._before.canonical == genus)

    def _species(self, above: Name | None, written: Written) -> Name | None:
        """The one whose subspecies or varieties are keyed."""
        titled = (
            parse_name(self._title[each.start() :])
            for each in _CAPITALISED.finditer(self._title)
            if each[0] in self.titled
        )
        for name in (above, *titled, self._before, *self._by_initial(written)):
            if name and is_species_or_below(name) and name.canonical.split()[1].startswith(written.initial):
                return implied_parent(name) if name.canonical.count(" ") > 1 else name
        return None

    def _by_initial(self, written: Written) -> list[Name]:
        """The species that "S. h." stands for, if the key or the text before it spells out just one."""
        short = written.name.canonical.split()[0].rstrip(".")
        genus = next((each for own in self._genera for each in own if each.startswith(short)), None)
        if not written.initial or not genus:
            return []
        text = self._treated.text[max(0, self._key.start - _NEAR) : self._key.end][: 10 * _NEAR]
        found = re.findall(rf"\b(?:{re.escape(genus)}|{genus[0]}\.) ({written.initial}[a-z]{{2,}})", text)
        epithets = {
            each for each in found if gazetteer.is_epithet(each) and not self._language.dictionary.is_word(each)
        }
        return [Name(f"{genus} {each}", f"{genus} {each}", "species") for each in epithets if len(epithets) == 1]

    def _mentioned(self, written: Written, start: str) -> Named:
        """The genus from the text before the key."""
        before = self._treated.text[max(0, self._key.start - _NEAR) : self._key.start]
        genera = [word for word in _CAPITALISED.findall(before) if word.startswith(start) and word.istitle()]
        genera = [word for word in genera if gazetteer.is_genus(word) and self._is_taxon(word)]
        return Named(with_genus(written.name, genera[-1]), (UNSURE,)) if genera else Named(None, (UNREAD,))

    def _respelt(self, name: Name, number: str) -> Named | None:
        """A treatment with the same number and nearly the same name."""
        for each in _near(self._treated.by_number.get(number, []), self._key.start)[:3]:
            ours, theirs = name.canonical.partition(" "), each.name.canonical.partition(" ")
            if (
                ours[0] == theirs[0]
                and name.rank == each.name.rank
                and SequenceMatcher(None, ours[2], theirs[2]).ratio() >= 0.8
            ):
                return Named(each.name, (RESPELT,))
        return None

    def group(self, taxa: Sequence[Name]) -> Name | None:
        """The lowest taxon that holds all that key out, or else the one that the title or the heading names."""
        lines = [self._above(each) for each in taxa]
        shared = set.intersection(*({each.canonical for each in line} for line in lines)) if lines else set()
        if len(lines) > 1 and shared:
            return next(each for each in lines[0] if each.canonical in shared)
        keyed = {word for each in taxa for word in each.canonical.split()[:1]}
        titled = [name for word in self.titled if word not in keyed and (name := parse_name(word))]
        before = self._before
        heading = [before] if before and not is_species_or_below(before) and before.canonical not in keyed else []
        for name in (*titled[:1], *heading):
            if name.rank != "genus" or all(each.rank in WITHIN_GENUS for each in taxa):
                return self._treated.as_treated(name)
        return None

    def _above(self, name: Name) -> list[Name]:
        line: list[Name] = []
        while len(line) < 10 and (parent := self._treated.parent_of(line[-1] if line else name)):
            line.append(parent)
        return line


def _is_short(name: Name) -> bool:
    genus = name.canonical.split()[0]
    return genus == NO_GENUS or genus.endswith(".")


def _fits(written: Written, name: Name) -> bool:
    ours, theirs = written.name.canonical.split(), name.canonical.split()
    starts = {NO_GENUS: "", NO_SPECIES: written.initial}
    return len(ours) == len(theirs) and all(
        whole.startswith(starts.get(word, word[:-1])) if word in starts or word.endswith(".") else word == whole
        for word, whole in zip(ours, theirs, strict=True)
    )
