"""What the sources call their columns, and the IRIs that they have for their names."""

import re
from collections.abc import Collection
from typing import NamedTuple

from pyoxigraph import NamedNode


class Row(NamedTuple):
    """A name of a checklist, whatever its layout."""

    name: str
    id: str
    parent: str
    accepted_id: str
    accepted: str
    status: str
    author: str
    rank: str
    kingdom: str
    family: str
    link: str


NAME = {"name": ("scientificName", "scientfiicname", "taxon_name", "canonicalName", "name")}
OTHERS = {
    "id": ("taxonID", "plant_name_id", "id"),
    "parent": ("parentNameUsageID", "parent_plant_name_id", "parentID"),
    "accepted_id": ("acceptedNameUsageID", "accepted_plant_name_id"),
    "accepted": ("acceptedNameUsage", "acceptedName"),
    "status": ("taxonomicStatus", "taxon_status", "status"),
    "author": ("scientificNameAuthorship", "scientfiicnameauthorship", "taxon_authors", "authorship"),
    "rank": ("taxonRank", "rank"),
    "kingdom": ("kingdom",),
    "family": ("family",),
    "link": ("powo_id", "link", "references"),
}
"""The headings of each field of `Row`, the likeliest first. Two are misspelt as in WCVP's archive."""
TABLES = ("NameUsage", "wcvp_names", "wcvp_taxon", "classification", "Taxon", "taxa")
"""The main table of a download that has no meta.xml."""
COL, COLDP, GBIF, WCVP = "Catalogue of Life", "ColDP", "GBIF", "WCVP"
_OF_GBIF = frozenset(
    "taxonid parentnameusageid acceptednameusageid canonicalname scientificnameauthorship taxonrank kingdom".split()
)
_COL_ID = re.compile(r"[2-9B-DF-HJ-NP-TV-Z]{1,7}")
_WFO_ID = re.compile(r"wfo-\d{10}")
_IPNI_ID = re.compile(r"\d+-\d")


def source_of(keys: Collection[str], metadata: str) -> str:
    """By the keys of the headings. Anyone may publish a ColDP, so its title must not be that of another work."""
    if "plantnameid" in keys or "scientfiicname" in keys:
        return WCVP
    if _OF_GBIF.issubset(keys):
        return GBIF if not metadata or "GBIF Backbone" in metadata else ""
    titled = re.search(r"(?:^title:\W*|<title[^>]*>\s*)(?:The )?Catalogue of Life", metadata, re.M)
    if "id" in keys and "parentid" in keys:
        return COL if titled or not metadata else COLDP
    return COL if titled else ""


def is_of_plants(row: Row, source: str) -> bool:
    return source == WCVP or bool(_WFO_ID.fullmatch(row.id))


def link_of(row: Row, source: str) -> str | None:
    if _WFO_ID.fullmatch(row.id):
        return f"https://list.worldfloraonline.org/{row.id}"
    if source == COL and _COL_ID.fullmatch(row.id):
        return f"https://www.catalogueoflife.org/data/taxon/{row.id}"
    if source == GBIF and row.id.isascii() and row.id.isdigit():
        return f"https://www.gbif.org/species/{row.id}"
    if source == WCVP and _IPNI_ID.fullmatch(row.link):
        return f"https://powo.science.kew.org/taxon/urn:lsid:ipni.org:names:{row.link}"
    return next(filter(_is_iri, (row.id, row.link)), None)


def may_be_col(identifiers: Collection[str]) -> bool:
    """Whether the first identifiers of a ColDP are like the Catalogue's own, and not another work's numbers."""
    alike = [each for each in identifiers if _COL_ID.fullmatch(each) and not each.isdigit()]
    return 2 * len(alike) > len(identifiers)


def _is_iri(text: str) -> bool:
    try:
        return text.startswith(("http://", "https://", "urn:")) and bool(NamedNode(text))
    except ValueError:
        return False
