"""Decisions on traits, laid over the documents' graphs and taken off again. Those on taxa lie over them."""

from collections.abc import Collection
from functools import cache, partial

from pyoxigraph import NamedNode

from kgbuild.graph import footprints
from kgbuild.graph.footprints import Footprint
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import Minter, Node, iri, nodes_of
from kgbuild.store.concepts import term_of
from kgbuild.store.database import node_at, nquads, replace_quads, subjects
from kgbuild.store.generations import Draft
from kgbuild.store.manifest import REJECTED, TraitAnchor, TraitReview
from kgbuild.store.reviews import quads_of
from kgbuild.store.succession.traits import TraitEdition
from kgbuild.store.trait_reviews.values import Reviewed


class TraitPatches:
    def __init__(self, draft: Draft, mint: Minter, added: Footprint, removed: Footprint) -> None:
        self._draft, self._mint, self._added, self._removed = draft, mint, added, removed
        self._reviews = draft.manifest.trait_reviews
        self.edition = cache(partial(TraitEdition, draft, mint))

    def lay(self, review: TraitReview) -> None:
        """Over the trait that its anchor names."""
        database, graph = self._draft.database, document_iri(self._mint, review.anchor.document)
        read = node_at(database, NamedNode(review.anchor.node), graph)
        terms = {
            concept: self._added.terms.get(concept) or term_of(node_at(database, NamedNode(concept)))
            for concept in footprints.of_nodes([read]).uses
        }
        review.read, review.terms = nquads(read.quads(graph)).decode(), Footprint(terms=terms).as_json()
        if review.decision == REJECTED:
            self._swap(read, Node(read.iri), graph, Footprint())
        else:
            reviewed = Reviewed(read, review, self._mint, terms[read.get("kg:organ") or ""].sense)
            self._swap(read, reviewed.node, graph, Footprint(terms=reviewed.terms))

    def lift(self, review: TraitReview) -> None:
        if read := as_read(review):
            graph = document_iri(self._mint, review.anchor.document)
            self._swap(node_at(self._draft.database, read.iri, graph), read, graph, Footprint.from_json(review.terms))
            review.read, review.terms = "", []

    def _swap(self, old: Node, new: Node, graph: NamedNode, brought: Footprint) -> None:
        database = self._draft.database
        replace_quads(database, old.quads(graph), new.quads(graph))
        if step := bool(new.values) - bool(old.values):
            self._recount(old if old.values else new, graph, step)
        self._removed.add(footprints.of_nodes([old]))
        self._added.add(footprints.of_nodes([new]))
        for concept, term in brought.terms.items():
            if not node_at(database, NamedNode(concept)).values:
                self._added.terms.setdefault(concept, term)

    def _recount(self, trait: Node, graph: NamedNode, step: int) -> None:
        """Change the count of the treatment that holds a trait. Those of a key's leads are in no count."""
        database, start = self._draft.database, int(trait.get("kg:start") or 0)
        for taxon in () if trait.get("kg:fromKey") else trait.all("kg:taxon"):
            for name in list(subjects(database, iri("kg:treats"), taxon)):
                get = node_at(database, name, graph).get
                if int(get("kg:start") or 0) <= start < int(get("kg:end") or 0) and (count := get("kg:traitCount")):
                    old, new = (Node(name).add("kg:traitCount", int(count) + each) for each in (0, step))
                    replace_quads(database, old.quads(graph), new.quads(graph))

    def release(self, key: str) -> None:
        """Take the decisions off a graph that is about to be dropped."""
        for review in self._reviews.values():
            if review.anchor.document == key:
                self.lift(review)

    def settle(self, written: Collection[str], successors: Collection[tuple[str, str]]) -> None:
        """Lay the decisions that have no trait over those of the new graphs. The best matches choose first."""
        waiting = {identifier: each for identifier, each in self._reviews.items() if not each.read}
        matches: list[tuple[float, str, TraitAnchor]] = []
        for key in (key for key in written if waiting and key in self._draft.manifest.documents):
            edition = TraitEdition(self._draft, self._mint, key)
            for identifier, review in waiting.items():
                own_file = review.anchor.document == key or (review.anchor.document, key) in successors
                found = sorted(edition.candidates(review.anchor, own_file), key=lambda each: -each[0])
                if found and not (found[1:] and found[0][0] == found[1][0]):
                    matches.append((found[0][0], identifier, edition.anchor(found[0][1].node)))
        taken = set()
        for _, identifier, anchor in sorted(matches, key=lambda each: -each[0]):
            if not (review := waiting[identifier]).read and anchor.node not in taken:
                taken.add(anchor.node)
                review.anchor = anchor
                self.lay(review)
        following = dict(successors)
        for review in (each for each in waiting.values() if not each.read):
            review.anchor.document = following.get(review.anchor.document, review.anchor.document)


def as_read(review: TraitReview) -> Node | None:
    """A decision's trait as it is without the decision."""
    return next(iter(nodes_of(quads_of(review.read)).values()), None)
