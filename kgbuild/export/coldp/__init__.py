"""A Catalogue of Life Data Package (ColDP 1.1). It holds what the Darwin Core Archives hold, and withholds the same."""

from pyoxigraph import Store

from kgbuild.export.coldp import names, taxon_facts, type_material
from kgbuild.export.coldp.package import Package
from kgbuild.export.dwca import statements
from kgbuild.export.dwca.classification import usages
from kgbuild.export.dwca.selection import Selection
from kgbuild.store.facts import Facts, urn_of

RECOMMENDED = ("rank", "kingdom")


def build(database: Store, selection: Selection) -> Package:
    package, facts = Package([]), Facts(database)
    stated = statements.of_taxa(facts, selection, package)
    types = list(type_material.rows(facts, selection, package))
    with_facts = {each.row["taxonID"] for kind in stated for each in kind} | {row["nameID"] for row in types}
    found = {urn_of(usage.node): usage for usage in usages(facts, with_facts)}
    usage_rows = [row for usage in found.values() for row in names.rows(usage, package)]
    package.add("NameUsage", ("ID", "parentID", "status", "rank", "scientificName", "authorship"), usage_rows)
    taxon_facts.add(stated, found, package)
    package.add("TypeMaterial", ("ID", "nameID", "status", "citation"), types)
    package.add_references()
    return package
