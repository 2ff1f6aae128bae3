"""Each document's patch, taken off a draft and laid over it again, with what that does to the shared graphs."""

from collections.abc import Collection, Iterable
from functools import cached_property

from pyoxigraph import Literal, NamedNode, Quad, Store

from kgbuild.graph import footprints
from kgbuild.graph.footprints import Footprint
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import Minter, iri, nodes_of
from kgbuild.store import homonyms
from kgbuild.store.concepts import term_of
from kgbuild.store.database import node_at, replace_quads
from kgbuild.store.generations import Draft
from kgbuild.store.manifest import Manifest, Overlay
from kgbuild.store.naming.patches import packed, unpacked
from kgbuild.store.naming.renaming import Renaming

_NAMING = ("kg:bareName", "kg:aboutName")


class Overlays:
    def __init__(self, draft: Draft, mint: Minter, added: Footprint, removed: Footprint) -> None:
        self._draft, self._manifest, self._mint = draft, draft.manifest, mint
        self._added, self._removed = added, removed
        self._lifted: set[str] = set()
        self._terms = Footprint().terms
        self.record_names = record_names(self._manifest)
        """As they were when the draft was begun."""

    @cached_property
    def _keys(self) -> dict[str, str]:
        return {document_iri(self._mint, key).value: key for key in self._manifest.overlays}

    def lift(self, key: str) -> None:
        """Bring a document back to how it is without these decisions, until `settle`."""
        self._lifted.add(key)
        if overlay := self._manifest.overlays.pop(key, None):
            taken, put, shared = unpacked(overlay.taken), unpacked(overlay.put), Footprint.from_json(overlay.shared)
            replace_quads(self._draft.database, put, taken)
            self._count(put, taken)
            self._added.taxa |= shared.taxa
            self._terms |= shared.terms

    def uncover(self, identifier: str) -> None:
        """Lift the documents that have a record."""
        keys = [key for key, overlay in self._manifest.overlays.items() if identifier in overlay.records]
        keys += [self._keys[graph] for graph in self._graphs("dcterms:identifier", [identifier]) if graph in self._keys]
        for key in keys:
            self.lift(key)

    def settle(self, written: Collection[str]) -> set[str]:
        """Once the decisions on records are in place. Returns the keys of the documents that may have changed."""
        manifest = self._manifest
        if graphs := {graph for each in _NAMING for graph in self._graphs(each, manifest.rejections)}:
            for key in [key for key in manifest.documents if document_iri(self._mint, key).value in graphs]:
                self.lift(key)
        for key in {each.document for each in manifest.assignments.values() if each.treatment} & set(written):
            self.lift(key)
        self._restore_terms()
        keys = self._lifted & manifest.documents.keys()
        for key in sorted(keys):
            self._lay(key)
        return keys

    def with_homonyms(self, names: Store) -> set[str]:
        """The keys of the documents to `separate`. Ask after `settle`, as a decision can make or end a clash."""
        touched = map(NamedNode, self._added.taxa | self._removed.taxa)
        graphs = homonyms.graphs_to_settle(names, self._mint, touched)
        return {key for key in self._manifest.documents if graphs and document_iri(self._mint, key).value in graphs}

    def separate(self, keys: Collection[str]) -> None:
        for key in sorted(keys):
            self.lift(key)
            self._restore_terms()
            self._lay(key, separating=True)

    def _graphs(self, predicate: str, values: Iterable[str]) -> set[str]:
        found = (self._draft.database.quads_for_pattern(None, iri(predicate), Literal(value)) for value in values)
        return {quad.graph_name.value for quads in found for quad in quads if isinstance(quad.graph_name, NamedNode)}

    def _restore_terms(self) -> None:
        """Those of the concepts that left the lexicon with a rejected taxon."""
        for concept, term in self._terms.items():
            if not node_at(self._draft.database, NamedNode(concept)).values:
                self._added.terms.setdefault(concept, term)

    def _lay(self, key: str, *, separating: bool = False) -> None:
        manifest, database, graph = self._manifest, self._draft.database, document_iri(self._mint, key)
        assignments = [each for each in manifest.assignments.values() if each.treatment and each.document == key]
        if not assignments and not manifest.rejections and not separating:
            return
        decided = {identifier: each for identifier, each in manifest.reviews.items() if graph.value in each.patches}
        renaming = Renaming(database, graph, self._mint, decided)
        renaming.apply(assignments, manifest.rejections)
        if separating:
            renaming.taxa |= homonyms.separate(renaming, self._mint)
        if renaming.taken or renaming.put:
            shared = Footprint(taxa={taxon.value for taxon in renaming.taxa})
            for concept in self._count(renaming.taken, renaming.put).uses:
                shared.terms[concept] = self._added.terms.get(concept) or term_of(node_at(database, NamedNode(concept)))
            self._added.taxa |= shared.taxa
            manifest.overlays[key] = Overlay(
                packed(renaming.taken), packed(renaming.put), shared.as_json(), renaming.records, renaming.rejected
            )

    def _count(self, going: Iterable[Quad], coming: Iterable[Quad]) -> Footprint:
        """Returns the footprint of what goes."""
        self._added.add(footprints.of_nodes(nodes_of(coming).values()))
        self._removed.add(gone := footprints.of_nodes(nodes_of(going).values()))
        return gone


def record_names(manifest: Manifest) -> dict[str, list[str]]:
    """See `Overlay.records`."""
    return {identifier: names for each in manifest.overlays.values() for identifier, names in each.records.items()}


def unmatched(manifest: Manifest) -> list[str]:
    """The identifiers of the decisions that find no taxon, or no treatment."""
    found = {name for overlay in manifest.overlays.values() for name in overlay.rejected}
    return [
        *(each.identifier for name, each in manifest.rejections.items() if name not in found),
        *(identifier for identifier, each in manifest.assignments.items() if not each.treatment),
    ]
