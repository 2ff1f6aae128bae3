"""The taxa that a typed name means."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from pyoxigraph import NamedNode, Store

from kgbuild.graph.nodes import iri
from kgbuild.knowledge import gazetteer
from kgbuild.languages.ranks import RANK_MARKERS
from kgbuild.languages.scientific_names import parse_name
from kgbuild.store.asking.classification import Classification, is_node
from kgbuild.store.asking.spelling import Reading, fold, slip_for, suggestions, taken, unknown
from kgbuild.store.asking.words import singular_of
from kgbuild.store.database import pairs, subjects

_LONGEST_NAME = 200
_MARKED = re.compile(rf" (?:{'|'.join(each for each in RANK_MARKERS if len(each) > 2)})\.? \w+", re.I)


class TaxonNames:
    def __init__(self, database: Store, classification: Classification) -> None:
        self._database, self._tree = database, classification
        self._canonical = _index(classification.names.items())

    @cached_property
    def _scientific(self) -> dict[str, list[str]]:
        return _index(each for each in pairs(self._database, "dwc:scientificName") if each[0] in self._tree.names)

    @cached_property
    def _common(self) -> dict[str, list[str]]:
        return _index(each for each in pairs(self._database, "dwc:vernacularName") if each[0] in self._tree.names)

    def read(self, typed: str) -> Reading:
        """The name as the store has it, be it accepted or not."""
        key = fold(typed)
        if found := self._canonical.get(key) or self._scientific.get(key):
            return self._reading(found, typed)
        bare = bare_name(typed)
        common = self._common.get(key) or self._common.get(singular_of(key), [])
        if len(common) == 1:
            return self._taken(common, typed)
        if not common and (found := self._canonical.get(bare)):
            # In "Carex Nigra" or "carex xyz", what looks like an author may be an epithet that the store lacks.
            return self._taken(found, typed) if " " not in bare else self._reading(found, typed)
        if len(choices := common or self._abbreviated(key)) == 1:
            return self._taken(choices, typed)
        if choices:
            return Reading(typed, f"“{typed}” fits several taxa.", self._names(choices)[:10])
        if (meant := slip_for(bare, self._canonical)) and not _is_another_name(bare, meant):
            return self._taken(self._canonical[meant], typed)
        labels = {each: self._tree.names[taxa[0]] for each, taxa in (self._common | self._canonical).items()}
        broader = (labels.get(" ".join(bare.split()[:count])) for count in (2, 1))
        return unknown(typed, "taxon", suggestions(bare, labels) or tuple(filter(None, broader))[:1])

    def accepted(self, reading: Reading, *, keep_own: bool = False) -> Reading:
        """Follows a checklist's synonym, unless told to keep one that has facts, and a document's if it has none."""
        meant = list(dict.fromkeys(each for taxon in reading.found for each in self._follow(taxon, keep_own)))
        if len(names := self._names(meant)) > 1 and reading.value not in names:
            return replace(reading, note=f"“{reading.value}” is a synonym of several taxa.", suggestions=names)
        if len(names) != 1 or names[0] == reading.value:
            return reading
        note = f"{reading.note} “{reading.value}” is a synonym of “{names[0]}”, which was taken.".strip()
        return Reading(names[0], note, found=tuple(meant))

    def _follow(self, taxon: str, keep_own: bool) -> list[str]:
        if not is_node(taxon):
            return [taxon]
        accepted, node = self._tree.accepted_for(taxon), NamedNode(taxon)
        has_facts = any(subjects(self._database, iri("kg:taxon"), node))
        if accepted != taxon:
            return [taxon if has_facts and keep_own else accepted]
        if has_facts or len(self._tree.within([taxon])) > 1:
            return [taxon]
        return [each.value for each in subjects(self._database, iri("kg:synonym"), node)] or [taxon]

    def _abbreviated(self, key: str) -> list[str]:
        """As in "C. nigra"."""
        initial, _, rest = key.partition(" ")
        if len(initial) > 2 or not rest:
            return []
        keys = (each for each in self._canonical if each.startswith(initial) and each.partition(" ")[2] == rest)
        return [taxon for each in keys for taxon in self._canonical[each]]

    def _names(self, taxa: Iterable[str]) -> tuple[str, ...]:
        return tuple(sorted({self._tree.names[taxon] for taxon in taxa}))

    def _reading(self, taxa: list[str], typed: str) -> Reading:
        """Of names that differ only in a sign or an accent, that which was typed comes first."""
        taxa = [each for each in taxa if self._tree.names[each] == typed] or taxa
        name = self._names(taxa)[0]
        note = f"{len(taxa)} taxa are named “{name}”, and all were taken." if len(taxa) > 1 else ""
        return Reading(name, note, found=tuple(taxa))

    def _taken(self, taxa: list[str], typed: str) -> Reading:
        reading = self._reading(taxa, typed)
        return replace(reading, note=f"{taken(typed, reading.value)} {reading.note}".strip())


def _index(named: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    index: dict[str, dict[str, None]] = defaultdict(dict)
    for taxon, name in named:
        index[fold(name)][taxon] = None
    return {key: sorted(taxa) for key, taxa in index.items()}


def bare_name(typed: str) -> str:
    """Folded, without authors or rank markers. Where the case tells nothing, an author is a word with a sign in it."""
    typed = _MARKED.sub(lambda epithet: epithet[0].lower(), typed.strip()[:_LONGEST_NAME])
    words = typed.split()
    if typed.islower() or typed.isupper() or (len(words) == 2 and gazetteer.is_epithet(words[1])):
        marked = (each.lower() if each.isalpha() or _is_marker(each) else each.title() for each in words)
        typed = " ".join(marked)
    name = parse_name(typed[:1].upper() + typed[1:])
    return fold(name.canonical if name else typed)


def _is_marker(word: str) -> bool:
    return word.lower().rstrip(".") in RANK_MARKERS


def _is_another_name(typed: str, meant: str) -> bool:
    """Whether the word that differs is itself in use in names, and so may be meant."""
    changed = ((at, word) for at, word in enumerate(typed.split()) if word not in meant.split())
    return any(
        gazetteer.is_epithet(word) if at else gazetteer.is_genus(word) or gazetteer.is_higher_taxon(word)
        for at, word in changed
    )
