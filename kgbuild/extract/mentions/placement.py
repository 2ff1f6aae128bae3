"""Where one document puts each genus: by what it states, by the backbone, or by its other taxa."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property

from kgbuild.core.model import Clause, Name, Placement, Treatment
from kgbuild.core.tables import words
from kgbuild.extract.mentions.stated_places import Statements, kingdom_by_name
from kgbuild.knowledge import backbone
from kgbuild.knowledge.backbone import KINGDOMS
from kgbuild.knowledge.checklist import Checklist
from kgbuild.languages.scientific_names import genus_of

_DATED = re.compile(r"[^\W\d]\.?,? (?:1[789]|20)\d\d\)?$")
_RECOMBINED = re.compile(r"^\([^()\d]+\) ?[A-Z][^\d]*$|^[^\d]*(?:\bex [A-Z]|\b[A-Z][a-z]*\.$)[^\d]*$")
_ZOOLOGICAL, _BOTANICAL = ("Animalia", "Protozoa", "Chromista"), ("Plantae", "Fungi", "Chromista")
_TELLING = {
    **dict.fromkeys(words("leaf petiole inflorescence flower petal sepal stamen fruit seed"), "Plantae"),
    **dict.fromkeys(words("ascus ascospore ascoma apothecium perithecium basidium basidiospore basidioma"), "Fungi"),
}
"""Organs, by their English concepts, that tell a plant from a fungus."""
_LEAST_NAMED, _MAJORITY = 3, 0.8


def given_by(marked: Sequence[Name], checklist: Checklist | None) -> Callable[[Name], Placement | None]:
    """What the document's markup, and failing that the checklist, gives a name."""
    tagged = {genus_of(name): name for name in sorted(marked, key=lambda name: (bool(name.family), bool(name.kingdom)))}

    def given(name: Name) -> Placement | None:
        listed = None
        if checklist and name.listing:
            bare = checklist.resolve(replace(name, kingdom=None, listing=None))
            listed = replace(
                bare, kingdom=bare.kingdom if bare.kingdom == name.kingdom else None, family=name.listing.family
            )
        sources = [(each, by) for each, by in ((tagged.get(genus_of(name)), "markup"), (listed, "checklist")) if each]
        kingdom = next((each.kingdom for each, _ in reversed(sources) if each.kingdom in KINGDOMS), None)
        family, source = next(((each.family, by) for each, by in sources if _is_family(each.family)), (None, ""))
        return Placement(kingdom, None, family, source) if kingdom or family else None

    return given


def _is_family(word: str | None) -> bool:
    """Markup may give "Incertae sedis" or "Unknown" in its place."""
    return bool(word and re.fullmatch(r"[A-Z][a-z]+ae", word))


class Placer:
    """`given` says what the markup or a checklist gives a name. `named` are all the names in the text."""

    def __init__(
        self,
        statements: Statements,
        treatments: Sequence[Treatment],
        clauses: Iterable[Clause],
        named: Iterable[Name],
        given: Callable[[Name], Placement | None],
    ) -> None:
        self._statements, self._given = statements, given
        self._treated = {genus_of(each.name): each.name for each in reversed(treatments)}
        self._senior = {genus_of(name): genus_of(each.name) for each in treatments for name in each.synonyms}
        self._senses: dict[str, Counter[str]] = defaultdict(Counter)
        self._telling: dict[str, set[str]] = defaultdict(set)
        for clause in clauses:
            if clause.taxon and clause.organ in _TELLING:
                self._telling[genus_of(clause.taxon)].add(_TELLING[clause.organ])
            if clause.taxon and clause.sense:
                self._senses[genus_of(clause.taxon)][clause.sense] += 1
        self._authors: dict[str, set[str]] = defaultdict(set)
        for name in (*named, *(each.name for each in treatments)):
            self._authors[genus_of(name)].update(filter(None, [name.authorship]))
        self._place = cache(self._by_document)

    def __call__(self, name: Name) -> Placement:
        given, found = self._given(name), self._place(genus_of(name))
        if given and (given.family or given.kingdom != found.kingdom):
            kingdom = given.kingdom or kingdom_by_name(given.family or "") or found.kingdom
            return Placement(kingdom, None, given.family, given.source)
        return found

    def _by_document(self, word: str) -> Placement:
        if stated := self._statements.about(word):
            return stated if stated.kingdom else Placement(self._kingdom(word), None, stated.family, stated.source)
        kingdom = self._kingdom(word)
        if word not in self._treated or not kingdom or kingdom_by_name(word):
            return Placement(kingdom)
        if titled := self._statements.by_title(word, kingdom):
            return titled
        family = None if backbone.find(word, "genus", kingdom) else self._family_of_others(word, kingdom)
        return Placement(kingdom, None, family, "context") if family else Placement(kingdom)

    def _kingdom(self, word: str) -> str | None:
        """The backbone may lack the genus, and have only its homonym. So the document must not speak against it."""
        listed = {each.kingdom for each in backbone.named(word)}
        if (own := self._treated.get(word)) and own.rank != "genus" and (higher := kingdom_by_name(word)):
            return higher
        if word not in self._treated and word in self._senior:
            return self._place(self._senior[word]).kingdom
        signs = [each for each in (self._by_organs(word), self._by_authors(word)) if each]
        if word in self._treated or word in self._senses:
            signs += [(self._subject,)] if self._subject else []
        votes = Counter(kingdom for sign in signs for kingdom in sign)
        if len(listed) == 1 and (len(signs) < 2 or votes[min(listed)]):
            is_alien = (
                word in self._treated and self._statements.kingdom not in (None, *listed) and not votes[min(listed)]
            )
            return None if is_alien else min(listed)
        fitting = {kingdom for kingdom in KINGDOMS if signs and votes[kingdom] == len(signs)}
        if len(fitting & listed) == 1:
            return min(fitting & listed)
        if len(fitting) == 1:
            return min(fitting)
        if len(signs) > 1 and "Animalia" in fitting:
            return "Animalia"
        leading = [kingdom for kingdom in KINGDOMS if votes[kingdom] == 2]
        return leading[0] if len(signs) == 3 and len(leading) == 1 else None

    def _by_organs(self, word: str) -> tuple[str, ...]:
        """The descriptions of fungi and algae use the words for plants."""
        senses, telling = self._senses.get(word), tuple(self._telling.get(word, ()))
        if telling == ("Fungi",):
            return telling
        if not senses or senses.most_common(1)[0][1] < _MAJORITY * senses.total():
            return ()
        if senses.most_common(1)[0][0] != "plant":
            return ("Animalia",)
        return telling if len(telling) == 1 else _BOTANICAL

    def _by_authors(self, word: str) -> tuple[str, ...]:
        """Zoologists give the year. Botanists shorten names, and add who moved the species."""
        dated, moved = (any(map(style.search, self._authors.get(word, ()))) for style in (_DATED, _RECOMBINED))
        return () if dated == moved else _ZOOLOGICAL if dated else _BOTANICAL

    @cached_property
    def _subject(self) -> str | None:
        """The kingdom that the document is about: that of its title, of its treated taxa, or of most of its names."""
        if self._statements.kingdom:
            return self._statements.kingdom
        for names, least in ((self._treated, 1), (self._authors, _LEAST_NAMED)):
            listed = ({each.kingdom for each in backbone.named(word)} for word in names)
            counts = Counter(min(kingdoms) for kingdoms in listed if len(kingdoms) == 1)
            if counts.total() >= least and counts.most_common(1)[0][1] >= _MAJORITY * counts.total():
                return counts.most_common(1)[0][0]
        return None

    def _family_of_others(self, word: str, kingdom: str) -> str | None:
        """That of all the other genera in the text, if it is named, or holds several, or one of its synonyms."""
        listed = {name: backbone.lineage(name, "genus", kingdom) for name in (*self._authors, *self._senior)}
        genera = {name: ranks["family"] for name, ranks in listed.items() if {"genus", "family"} <= ranks.keys()}
        families, named = set(genera.values()), self._statements.families(kingdom)
        if len(families) != 1 or not named <= families:
            return None
        stated = filter(None, map(self._statements.about, genera))
        if any(each.source != "heading" for each in stated):  # a family in brackets marks a stranger, such as a host
            return None
        is_former = any(self._senior.get(name) == word for name in genera)
        return min(families) if named or is_former or len(genera) >= _LEAST_NAMED else None
