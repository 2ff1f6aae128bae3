"""The shipped classification, from kingdom to genus. `tools/build_backbone.py` writes it."""

from dataclasses import dataclass
from functools import lru_cache

from kgbuild.core import tables

KINGDOMS = ("Plantae", "Animalia", "Fungi", "Chromista", "Protozoa", "Bacteria", "Archaea")
"""Of homonyms, the one whose kingdom comes first here has the plain IRI. So the order must never change."""
MAIN_RANKS = ("kingdom", "phylum", "class", "order", "family")
_SOURCES = {"R": "All living families", "N": "NCBI Taxonomy"}


@dataclass(frozen=True, slots=True)
class Listed:
    """A taxon of the backbone. Its parent is of one of the `MAIN_RANKS`, and a kingdom has none."""

    name: str
    rank: str
    kingdom: str
    parent: str
    parent_rank: str
    source: str


@lru_cache(maxsize=65536)
def named(name: str) -> tuple[Listed, ...]:
    """The taxa of this name, of any rank and kingdom."""
    rows = tables.sorted_table("backbone.tsv.xz").rows(name)
    return tuple(Listed(name, rank, kingdom, up, up_rank, _SOURCES[by]) for rank, kingdom, up, up_rank, by in rows)


def find(name: str, rank: str, kingdom: str | None) -> Listed | None:
    """The only taxon that fits. A name of unstated rank is read as a genus, so that rank gives way to any other."""
    found = [each for each in named(name) if kingdom in (None, each.kingdom)]
    fitting = [each for each in found if each.rank == rank] or [each for each in found if each.rank != "genus"]
    return fitting[0] if len(fitting) == 1 else None


def lineage(name: str, rank: str, kingdom: str | None) -> dict[str, str]:
    """The names of a taxon and of those above it, by rank."""
    found: dict[str, str] = {}
    taxon = find(name, rank, kingdom)
    while taxon and taxon.rank not in found:
        found |= {"kingdom": taxon.kingdom, taxon.rank: taxon.name}
        taxon = find(taxon.parent, taxon.parent_rank, taxon.kingdom)
    return found
