"""What holds for each species: its own statements, or else those of its varieties, or else those of its genus."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pyoxigraph import Store

from kgbuild.export.traits.statements import GENUS, OWN, VARIETIES, Statement
from kgbuild.store.database import select

_DESCRIBED = """SELECT DISTINCT ?name ?rank ?document {
    { ?passage a kg:Treatment } UNION { ?passage a kg:Clause }
    ?passage kg:taxon ?taxon ; dcterms:isPartOf ?document . ?taxon kg:canonicalName ?name ; dwc:taxonRank ?rank }"""


def by_species(database: Store, statements: Sequence[Statement], inherit: bool) -> dict[str, list[Statement]]:
    """Every described species, in order, even one with no statement."""
    documents: dict[str, set[str]] = defaultdict(set)
    for name, rank, document in select(database, _DESCRIBED):
        if (species := _species_of(name.value)) and (inherit or rank.value == "species"):
            documents[species].add(document.value)
    stated: dict[tuple[str, str], list[Statement]] = defaultdict(list)
    for each in statements:
        if species := _species_of(each.taxon):
            stated[species, OWN if species == each.taxon else VARIETIES].append(each)
        elif each.trait.from_genus:
            stated[each.taxon, GENUS].append(each)
    stated.update({key: _without_alternatives(found) for key, found in stated.items() if key[1] == GENUS})
    if not inherit:
        return {species: stated[species, OWN] for species in sorted(documents)}
    return {species: list(_holding(species, stated, documents[species])) for species in sorted(documents)}


def with_inherited(statements: Sequence[Statement], species: dict[str, list[Statement]]) -> list[Statement]:
    """The statements of taxa of every rank, with those that species take from others."""
    others = [each for each in statements if each.taxon not in species]
    return [*others, *(each for holding in species.values() for each in holding)]


def _species_of(canonical: str) -> str | None:
    """None above the species, where no word after the first is an epithet."""
    words = canonical.split()
    first_epithet = next((at for at, word in enumerate(words) if word[0].islower()), None)
    if first_epithet is None:
        return None
    return canonical if "×" in words[first_epithet:] else " ".join(words[: first_epithet + 1])


def _without_alternatives(of_genus: list[Statement]) -> list[Statement]:
    """A genus of "perennials or shrubs" gives neither trait to a species. One of "perennial herbs" gives both."""
    traits = defaultdict(set)
    for each in of_genus:
        if each.written == f"{each.state}s":
            traits[each.fact.passage.iri].add(each.trait.name)
    split = {(clause, name) for clause, names in traits.items() if len(names) > 1 for name in names}
    return [each for each in of_genus if (each.fact.passage.iri, each.trait.name) not in split]


def _holding(species: str, stated: dict[tuple[str, str], list[Statement]], documents: set[str]) -> Iterator[Statement]:
    """A description under an autonym is stored for its species too, but speaks for one variety only."""
    varieties, genus = stated[species, VARIETIES], stated[species.split()[0], GENUS]
    of_varieties = {each.fact.passage.iri for each in varieties}
    own = [each for each in stated[species, OWN] if each.fact.passage.iri not in of_varieties]
    beside = [each for each in genus if each.fact.document.iri.value in documents]
    known: set[str] = set()
    for basis, found in ((OWN, own), (VARIETIES, varieties), (GENUS, beside), (GENUS, genus)):
        yield from (replace(each, taxon=species, basis=basis) for each in found if each.trait.name not in known)
        known.update(each.trait.name for each in found)
