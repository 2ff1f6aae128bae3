"""One name in two kingdoms is two taxa.

A document is always written with the plain IRI of each name. Where the store has the name in several kingdoms, the
first of `KINGDOMS` keeps that IRI, and a patch moves the others. So the order of loading does not matter.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial

from pyoxigraph import Literal, NamedNode, Quad, Store

from kgbuild.core.model import Name, Placement
from kgbuild.graph.mapping import homonym_iri, taxon_iri
from kgbuild.graph.nodes import Minter, Node, iri
from kgbuild.knowledge import backbone
from kgbuild.knowledge.backbone import KINGDOMS
from kgbuild.languages.ranks import WITHIN_GENUS
from kgbuild.store.database import node_at, node_reader, subjects
from kgbuild.store.naming.patches import Patch


def first_word(node: Node) -> str:
    """The genus of a taxon or a name usage, or its own name if it is higher."""
    bare, full = node.get("kg:canonicalName") or node.get("kg:bareName"), node.get("dwc:scientificName")
    within = (node.get("dwc:taxonRank") or node.get("kg:rank")) in WITHIN_GENUS
    return (((full or node.get("kg:fullName")) if within else bare) or "").partition(" ")[0].lstrip("×")


def placement_of(usage: Node) -> Placement:
    """A name that a curator typed, or that an earlier release stored, is placed by its kingdom or by the backbone."""
    if usage.get("kg:placedName"):
        kingdom, order, family = (usage.get(f"kg:placed{rank}") for rank in ("Kingdom", "Order", "Family"))
        return Placement(kingdom, order, family, usage.get("kg:placedBy") or "")
    listed = {each.kingdom for each in backbone.named(first_word(usage))}
    kingdom = usage.get("kg:kingdom") or (listed.pop() if len(listed) == 1 else None)
    return Placement(kingdom if kingdom in KINGDOMS else None, None, usage.get("kg:family"), "stated")


def kingdoms_of(database: Store, name: str, read: Callable[[NamedNode], Node]) -> list[str]:
    """Those in which documents place a name, or the species of a genus. The first has the plain IRI."""
    found = {placement_of(read(usage)).kingdom for usage in _usages(database, name)}
    return [each for each in KINGDOMS if each in found]


def _usages(database: Store, name: str) -> set[NamedNode]:
    return {each for by in ("kg:bareName", "kg:placedName") for each in subjects(database, iri(by), Literal(name))}


def graphs_to_settle(database: Store, mint: Minter, touched: Iterable[NamedNode]) -> set[str]:
    """The documents that use a name which is a homonym, or was one until now, in the genera of these taxa."""
    read = node_reader(database)
    named = (next(subjects(database, iri("kg:usageOf"), taxon), taxon) for taxon in touched)  # coming or going
    words = {first_word(read(node)) for node in named} - {""}
    graphs = set()
    for word in words:
        usages = _usages(database, word)
        nodes = list(map(read, usages))
        moved = any(node.all("kg:usageOf") != [_plain_iri(mint, node)] for node in nodes)
        if moved or len({placement_of(node).kingdom for node in nodes} - {None}) > 1:
            quads = (quad for usage in usages for quad in database.quads_for_pattern(usage, iri("kg:usageOf"), None))
            graphs |= {quad.graph_name.value for quad in quads if isinstance(quad.graph_name, NamedNode)}
    return graphs


def separate(patch: Patch, mint: Minter) -> set[NamedNode]:
    """Move one document's homonyms to their own IRIs. Returns the taxa, before and after."""
    kingdoms = cache(lambda name: kingdoms_of(patch.database, name, partial(node_at, patch.database)))
    moved: dict[NamedNode, NamedNode] = {}
    for usage in sorted(patch.having("rdf:type", iri("kg:NameUsage")), key=lambda each: each.iri.value):
        kingdom, plain = placement_of(usage).kingdom, _plain_iri(mint, usage)
        if kingdom and kingdom != kingdoms(usage.get("kg:bareName"))[0]:
            moved[plain] = homonym_iri(mint, plain, kingdom)
    for old, new in moved.items():
        quads = patch.pointing_to(old)
        patch.swap(quads, [Quad(quad.subject, quad.predicate, new, patch.graph) for quad in quads])
    return {*moved, *moved.values()}


def _plain_iri(mint: Minter, usage: Node) -> NamedNode:
    return taxon_iri(mint, Name(usage.get("kg:bareName") or "", "", usage.get("kg:rank") or ""))
