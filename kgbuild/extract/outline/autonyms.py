"""An autonym, such as Carex nigra subsp. nigra, holds its species' type. Some floras describe only the autonym."""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.core.model import Clause, Name, Treatment


def stated_of_species(clauses: Sequence[Clause], treatments: Sequence[Treatment]) -> list[Clause]:
    """An autonym's clauses become its species' too, if the species is treated just above with no description."""
    described = {clause.taxon.canonical for clause in clauses if clause.taxon}
    species_of: dict[Name | None, Name] = {}
    species = None
    for treatment in treatments:
        words = treatment.name.canonical.split()
        if treatment.name.rank == "species":
            species = None if treatment.name.canonical in described else treatment.name
        elif species and words == [*species.canonical.split(), words[-2:][0]]:
            species_of[treatment.name], species = species, None
    return [
        replace(clause, taxon=species_of[clause.taxon], autonym=clause.taxon) if clause.taxon in species_of else clause
        for clause in clauses
    ]
