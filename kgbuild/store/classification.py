"""Each taxon's place: a chain of parents up to its kingdom, from the documents first and then from the backbone.

A taxon that a chain needs, though no fact is about it, is implied. It goes with its last member.
"""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from pyoxigraph import Literal, NamedNode, Store

from kgbuild.core.model import Name, Placement
from kgbuild.graph.mapping import homonym_iri, taxon_iri
from kgbuild.graph.nodes import Minter, Node, iri
from kgbuild.knowledge import backbone
from kgbuild.knowledge.backbone import KINGDOMS, MAIN_RANKS
from kgbuild.languages.ranks import RANKS, WITHIN_GENUS
from kgbuild.store.database import node_at, node_reader, subjects
from kgbuild.store.homonyms import first_word, kingdoms_of, placement_of
from kgbuild.store.taxa import is_implied, taxon_node

_GENUS, _FAMILY = RANKS.index("genus"), RANKS.index("family")
_INHERITED = tuple(f"dwc:{rank}" for rank in MAIN_RANKS)
_BY_NAME, _BY_HEADING = "name", "heading"
_INFERRED = "context"


@dataclass(frozen=True)
class _Link:
    """A parent, which may have no node yet."""

    name: str
    rank: str
    source: str


def changed_taxa(database: Store, mint: Minter, touched: Iterable[str], rejected: Container[str]) -> list[Node]:
    """The nodes that differ from the stored ones, once these taxa have gained or lost a usage. Empty if they go."""
    return _Classifier(database, mint, rejected).changed([NamedNode(each) for each in sorted(touched)])


class _Classifier:
    def __init__(self, database: Store, mint: Minter, rejected: Container[str]) -> None:
        self._database, self._mint, self._rejected = database, mint, rejected
        self._nodes: dict[NamedNode, Node] = {}
        self._stored = cache(lambda taxon: node_at(database, taxon))
        self._usage = usage = node_reader(database)
        self._said = cache(lambda taxon: taxon_node(database, taxon, usage))
        self._placed = cache(self._placements)
        self._kingdoms = cache(lambda name: kingdoms_of(database, name, usage))

    def changed(self, touched: list[NamedNode]) -> list[Node]:
        """Taxa that documents name are derived first. They ask for the implied ones that they need."""
        due, seen = {*touched, *self._relatives(touched)}, set[NamedNode]()
        while due:
            seen |= due
            for taxon in sorted(due, key=lambda each: (not self._said(each).values, each.value)):
                self._derive_again(taxon)
            former = {parent for taxon in self._nodes for parent in _links(self._stored(taxon))}
            moved = [taxon for taxon, node in self._nodes.items() if _place(node) != _place(self._stored(taxon))]
            moved += [
                taxon for taxon, node in self._nodes.items() if is_implied(node) != is_implied(self._stored(taxon))
            ]
            due = (former | {child for taxon in moved for child in self._children(taxon)}) - seen
        self._prune()
        return [node for taxon, node in self._nodes.items() if _statements(node) != _statements(self._stored(taxon))]

    def _relatives(self, touched: Iterable[NamedNode]) -> Iterator[NamedNode]:
        """What is said of one species may place its genus, or make that a homonym, and so move all its species."""
        words = {first_word(node) for taxon in touched for node in (self._stored(taxon), self._said(taxon))}
        for word in words - {""}:
            for genus in subjects(self._database, iri("kg:canonicalName"), Literal(word)):
                yield from (genus, *self._children(genus))
            for predicate in ("kg:placedName", "kg:placedFamily"):
                for usage in subjects(self._database, iri(predicate), Literal(word)):
                    yield from _links(self._usage(usage), "kg:usageOf")

    def _children(self, taxon: NamedNode) -> Iterator[NamedNode]:
        return subjects(self._database, iri("kg:parent"), taxon)

    def _derive_again(self, taxon: NamedNode) -> None:
        stored = self._stored(taxon)
        name, rank, kingdom = (stored.get(each) or "" for each in ("kg:canonicalName", "dwc:taxonRank", "dwc:kingdom"))
        if self._said(taxon).values or not name:
            self._node(taxon)
        else:
            if name not in self._rejected or is_implied(stored):
                self._parent(_Link(name, rank, ""), kingdom or None)
            self._nodes.setdefault(taxon, Node(taxon))

    def _prune(self) -> None:
        """Take out the implied taxa that hold nothing."""
        while True:
            held = {parent for node in self._nodes.values() for parent in _links(node)}
            idle = [
                taxon
                for taxon, node in self._nodes.items()
                if is_implied(node) and taxon not in held and all(each in self._nodes for each in self._children(taxon))
            ]
            if not idle:
                return
            self._nodes.update({taxon: Node(taxon) for taxon in idle})

    def _node(self, taxon: NamedNode, implied: _Link | None = None, kingdom: str | None = None) -> Node:
        if taxon in self._nodes and (self._nodes[taxon].values or not implied):
            return self._nodes[taxon]
        node = self._nodes[taxon] = Node(taxon)
        node.values = {predicate: list(values) for predicate, values in self._said(taxon).values.items()}
        if implied and not node.values:
            node.add("rdf:type", iri("dwc:Taxon")).add("kg:implied", True).add("dwc:taxonRank", implied.rank)
            node.add("kg:canonicalName", implied.name).add("dwc:scientificName", implied.name)
        if node.values:
            self._classify(node, kingdom if is_implied(node) else None)
        return node

    def _classify(self, node: Node, kingdom: str | None) -> None:
        name, word = node.get("kg:canonicalName") or "", first_word(node)
        usages = [self._usage(each) for each in subjects(self._database, iri("kg:usageOf"), node.iri)]
        own = [placement_of(usage) for usage in usages]
        kingdoms = {each.kingdom for each in own if each.kingdom} or {kingdom} - {None}
        if not kingdoms and name == word:
            kingdoms = set(self._kingdoms(word)[:1])
        kingdom = kingdoms.pop() if len(kingdoms) == 1 else None
        if (listed := backbone.find(name, "genus", kingdom)) and node.get("dwc:taxonRank") == "genus":
            node.values[iri("dwc:taxonRank")] = [Literal(listed.rank)]
        parents = self._stated_parents(node)
        if not parents and name != word:
            parents = self._parents_by_name(node, kingdom)
        for parent in parents:
            node.add("kg:parentSource", _BY_NAME if first_word(parent) == word else _BY_HEADING)
        kingdom = kingdom or _agreed(each.get("dwc:kingdom") for each in parents)
        evidence = [*own, *(each for each in self._placed("kg:placedName", name) if each.kingdom == kingdom)]
        if (link := self._link(node, kingdom, evidence)) and not _covers(parents, link):
            above = self._parent(link, kingdom)
            kept = [each for each in parents if not _holds(each, above)]
            if not kept:
                node.values.pop(iri("kg:parentSource"), None)
            parents = [*kept, above]
            node.add("kg:parentSource", link.source)
        node.values.pop(iri("kg:parent"), None)
        node.add("kg:parent", *(each.iri for each in parents))
        _inherit(node, kingdom, parents)

    def _stated_parents(self, node: Node) -> list[Node]:
        """Only a taxon of a higher rank can be a parent, so there is no circle."""
        stated = (each for each in sorted(_links(node), key=str) if self._said(each).values)
        return [self._node(each) for each in stated if _depth(self._said(each)) < _depth(node)]

    def _parents_by_name(self, node: Node, kingdom: str | None) -> list[Node]:
        """The species of a variety, or the genus. A homonym needs a kingdom."""
        species, word = " ".join((node.get("kg:canonicalName") or "").split()[:2]), first_word(node)
        if _depth(node) > len(RANKS) and species not in self._rejected:
            return [self._parent(_Link(species, "species", _BY_NAME), kingdom)]
        kingdoms = {kingdom} if kingdom else {*self._kingdoms(word), *(each.kingdom for each in backbone.named(word))}
        if len(kingdoms) > 1 or word in self._rejected:
            return []
        return [self._parent(_Link(word, "genus", _BY_NAME), kingdom)]

    def _link(self, node: Node, kingdom: str | None, evidence: list[Placement]) -> _Link | None:
        """The nearest taxon of a main rank that the documents, or else the backbone, put above it."""
        name, rank = node.get("kg:canonicalName") or "", node.get("dwc:taxonRank") or ""
        listed = backbone.find(name, rank, kingdom) if kingdom else None
        known = _Link(listed.parent, listed.parent_rank, listed.source) if listed and listed.parent else None
        if _depth(node) > _FAMILY:
            stated = [_Link(each.family, "family", each.source) for each in evidence if each.family]
        else:
            orders = self._placed("kg:placedFamily", name) if rank == "family" else ()
            stated = [_Link(each.order, "order", each.source) for each in orders if each.order]
        stated = [each for each in stated if each.name not in self._rejected]
        guessed = [each for each in stated if each.source == _INFERRED]
        stated = [each for each in stated if each.source != _INFERRED and each.name != name]
        chosen = _chosen(stated, known) if stated else known or _chosen(guessed, None)
        return chosen or (_Link(kingdom, "kingdom", _INFERRED) if kingdom and kingdom != name else None)

    def _placements(self, predicate: str, name: str) -> list[Placement]:
        usages = subjects(self._database, iri(predicate), Literal(name))
        return list({placement_of(self._usage(usage)) for usage in usages})

    def _parent(self, link: _Link, kingdom: str | None) -> Node:
        plain = taxon_iri(self._mint, Name(link.name, link.name, link.rank))
        keeper = next(iter(self._kingdoms(link.name)), None)
        if link.rank in MAIN_RANKS and kingdom and self._is_another(plain, link, kingdom):
            return self._node(self._mint("taxon", link.name, link.rank, kingdom), link, kingdom)
        taxon = homonym_iri(self._mint, plain, kingdom) if kingdom and keeper not in (None, kingdom) else plain
        return self._node(taxon, link, kingdom or keeper)

    def _is_another(self, plain: NamedNode, link: _Link, kingdom: str) -> bool:
        """Whether the name's own IRI is kept for a namesake: the moth genus Plecoptera is not the order."""
        namesakes = {(each.rank == "genus", each.kingdom) for each in backbone.named(link.name)} - {(False, kingdom)}
        return bool(namesakes) and self._said(plain).get("dwc:taxonRank") != link.rank


def _chosen(stated: list[_Link], known: _Link | None) -> _Link | None:
    """Where documents disagree, the backbone may side with one of them."""
    if len({each.name for each in stated}) > 1:
        stated = [each for each in stated if known and each.name == known.name]
    return replace(stated[0], source=min(each.source for each in stated)) if stated else None


def _covers(parents: list[Node], link: _Link) -> bool:
    """Whether the parents already lead to a taxon of the link's rank, or one that is as near."""
    ranks = MAIN_RANKS[MAIN_RANKS.index(link.rank) :]
    return any(link.rank == "kingdom" or parent.get(f"dwc:{rank}") for parent in parents for rank in ranks)


def _holds(parent: Node, other: Node) -> bool:
    """Whether a parent is also above another."""
    return other.get(f"dwc:{parent.get('dwc:taxonRank')}") == parent.get("kg:canonicalName")


def _inherit(node: Node, kingdom: str | None, parents: list[Node]) -> None:
    """Each rank is that of the nearest parents that have it. A taxon of a main rank has its own name there."""
    for rank, predicate in zip(MAIN_RANKS, _INHERITED, strict=True):
        node.values.pop(iri(predicate), None)
        having = [each for each in parents if each.get(predicate) and kingdom in (None, each.get("dwc:kingdom"))]
        value = _agreed(each.get(predicate) for each in having)
        if rank == node.get("dwc:taxonRank") and (rank != "kingdom" or node.get("kg:canonicalName") in KINGDOMS):
            value = node.get("kg:canonicalName")
        node.add(predicate, kingdom or value if rank == "kingdom" else value)


def _agreed(values: Iterable[str | None]) -> str | None:
    found = set(values) - {None}
    return found.pop() if len(found) == 1 else None


def _depth(node: Node) -> int:
    name, rank = node.get("kg:canonicalName") or "", node.get("dwc:taxonRank") or ""
    if rank == "genus" and (listed := backbone.find(name, rank, None)):
        rank = listed.rank
    if rank in RANKS and (" " not in name or rank in WITHIN_GENUS):
        return RANKS.index(rank)
    return len(RANKS) + name.count(" ") - 1 if " " in name else _GENUS


def _links(node: Node, predicate: str = "kg:parent") -> list[NamedNode]:
    return [each for each in node.all(predicate) if isinstance(each, NamedNode)]


def _place(node: Node) -> list[str | None]:
    """What its members take from it."""
    return [node.get(predicate) for predicate in ("dwc:taxonRank", *_INHERITED)]


def _statements(node: Node) -> dict[NamedNode, set[object]]:
    return {predicate: set(values) for predicate, values in node.values.items()}
