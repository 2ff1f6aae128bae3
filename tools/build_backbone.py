"""Write the backbone, from kingdom to genus.

Families and what lies above them are those of Ruggiero et al., "All living families" (CC BY 4.0). Genera, and the
higher taxa that this list lacks, are those of the NCBI Taxonomy (public domain), as the package taxoniq holds it.

python tools/build_backbone.py ../shared/data/backbone/all-living-families.csv
"""

import csv
import lzma
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import taxoniq

TABLE = Path(__file__).parent.parent / "kgbuild" / "knowledge" / "data" / "backbone.tsv.xz"
CHAIN = ("kingdom", "phylum", "class", "order", "family")
"""Only these are parents. A taxon of another rank is listed under the nearest of them."""
RANKS = {*CHAIN, "genus", "subphylum", "superclass", "subclass", "infraclass", "superorder", "suborder", "infraorder"}
RANKS |= {"superfamily", "subfamily", "tribe", "subtribe"}
KINGDOMS = {
    "Metazoa": "Animalia",
    "Fungi": "Fungi",
    **dict.fromkeys(("Viridiplantae", "Rhodophyta", "Glaucocystophyceae"), "Plantae"),
    **dict.fromkeys(("Sar", "Haptista", "Cryptophyceae"), "Chromista"),
    "Eukaryota": "Protozoa",
    "Bacteria": "Bacteria",
    "Archaea": "Archaea",
}
"""The clades of NCBI that stand for each kingdom. The nearest counts."""
LEFT_OUT = ("Streptophyta",)
"""It spans five phyla of the first source."""
NAME = re.compile(r"[A-Z][a-z]+")

Taxon = tuple[str, str, str]
"""Name, rank and kingdom."""


def families(path: Path) -> Iterator[tuple[Taxon, Taxon | None]]:
    """Each accepted taxon with its parent."""
    with path.open(encoding="utf-8-sig") as file:
        rows = {row["ID"]: row for row in csv.DictReader(file) if row["status"] == "accepted"}
    for row in rows.values():
        line = [row]
        while (above := rows.get(line[-1]["parentID"])) and above not in line:
            line.append(above)
        named = [(each["scientificName"].strip().capitalize(), each["rank"]) for each in line]
        if named[-1][1] == "kingdom" and row["rank"] in RANKS and NAME.fullmatch(named[0][0]):
            parents = [(*each, named[-1][0]) for each in named[1:] if each[1] in CHAIN and NAME.fullmatch(each[0])]
            yield (*named[0], named[-1][0]), next((each for each in parents if each[1] != row["rank"]), None)


@cache
def lineage(identifier: int) -> tuple[Taxon, ...]:
    """From the taxon up to its kingdom. Empty for a virus."""
    taxon = taxoniq.Taxon(identifier)
    name, rank = taxon.scientific_name, taxon.rank.name
    if name in KINGDOMS and rank != "genus" and rank not in CHAIN[1:]:
        return ((KINGDOMS[name], "kingdom", KINGDOMS[name]),)
    above = lineage(taxon.parent.tax_id) if identifier != 1 else ()
    if name in KINGDOMS and rank != "genus":
        above = ((KINGDOMS[name], "kingdom", KINGDOMS[name]),)
    listed = above and rank in RANKS - {"kingdom"} and NAME.fullmatch(name) and name not in LEFT_OUT
    return ((name, rank, above[-1][2]), *above) if listed else above


def ncbi() -> Iterator[tuple[Taxon, Taxon | None]]:
    wanted = {taxoniq.Rank[rank].value for rank in RANKS}
    for identifier, (_, rank, *_) in taxoniq.Taxon(1)._get_db("taxa").iteritems():
        if rank in wanted and (line := lineage(int(identifier))):
            yield line[0], next((each for each in line[1:] if each[1] in CHAIN), None)


def main(path: Path) -> None:
    first = {(taxon, parent) for taxon, parent in families(path)}
    known = {(name, kingdom) for (name, rank, kingdom), _ in first}
    listed = {taxon for taxon, _ in first}
    second = {(taxon, parent) for taxon, parent in ncbi() if taxon not in listed}
    parents = dict(sorted(second, key=str))
    rows = {(*taxon, *(parent or ("", ""))[:2], "R") for taxon, parent in first}

    def is_reranked(taxon: Taxon) -> bool:
        """Whether the first source has the name at another rank, which then stands."""
        return taxon[1] != "genus" and taxon not in listed and (taxon[0], taxon[2]) in known

    for taxon, parent in second:
        while parent and is_reranked(parent):
            parent = parents[parent]
        if not is_reranked(taxon):
            rows.add((*taxon, *(parent or ("", ""))[:2], "N"))
    TABLE.write_bytes(lzma.compress("\n".join(sorted(map("\t".join, rows))).encode(), preset=9 | lzma.PRESET_EXTREME))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
