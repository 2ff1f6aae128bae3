"""Documents into and out of a draft of the store, with all that follows from that."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator

from pyoxigraph import NamedNode, RdfFormat

from kgbuild.graph.blocks import Block
from kgbuild.graph.documents import DocumentGraph
from kgbuild.graph.footprints import Footprint
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import Minter
from kgbuild.store import reviews, shared, texts
from kgbuild.store.bulk import BulkLoader
from kgbuild.store.counting import stored_footprint
from kgbuild.store.database import drop_graph
from kgbuild.store.generations import Draft
from kgbuild.store.manifest import File, Review, TraitAnchor, TraitReview
from kgbuild.store.names_copy import NamesCopy
from kgbuild.store.naming.overlays import Overlays
from kgbuild.store.succession import treatments
from kgbuild.store.succession.handover import Handover
from kgbuild.store.trait_reviews.patching import TraitPatches

_MOST_WASTE = 0.25
_GROWTH_TO_COMPACT = 1.25


class Writer:
    def __init__(self, draft: Draft, *, threaded: bool = False) -> None:
        """If `threaded`, documents are loaded beside the caller, who must `close` it."""
        self.draft, self.manifest, self.mint = draft, draft.manifest, Minter(draft.manifest.base)
        self._added, self._removed = Footprint(), Footprint()
        self._keys: set[str] = set()
        self._bulk = BulkLoader(draft, threaded=threaded)
        self._names = NamesCopy(whole=draft.is_first)
        self._ahead: Counter[str] = Counter()
        """How many of a document's parts were written before `add`."""
        self._changed = draft.files_moved
        self.handover = Handover(draft, self.mint)
        self.overlays = Overlays(draft, self.mint, self._added, self._removed)
        self._traits = TraitPatches(draft, self.mint, self._added, self._removed)
        self._written_before = self.manifest.written

    def write_ahead(self, key: str, part: DocumentGraph) -> None:
        """Write the next part of a document that is new to the store. `add` or `withdraw` must follow the last."""
        if key not in self.manifest.documents:
            self._ahead[key] += 1
            self._write(part.blocks)

    def withdraw(self, key: str) -> None:
        """Take out what was written ahead of a document that could not be finished."""
        if self._ahead.pop(key, 0):
            self.flush()
            self._names.discard()
            self.manifest.deleted += drop_graph(self.draft.database, document_iri(self.mint, key))

    def add(self, key: str, parts: Callable[[], Iterator[DocumentGraph]]) -> tuple[list[tuple[str, str | None]], int]:
        """State a document in place of its earlier graph, unless that is the same. Parts are held one at a time.

        Returns what was held back, and the number of clauses with no taxon.
        """
        digest, held_back, unplaced = hashlib.sha256(), [], 0
        for part in parts():
            digest.update(part.content())
            held_back += part.held_back
            unplaced += part.clauses_without_taxon
        if (fingerprint := digest.hexdigest()[:32]) != self.manifest.documents.get(key):
            self._replace(key, fingerprint, parts())
        return held_back, unplaced

    def _replace(self, key: str, fingerprint: str, parts: Iterator[DocumentGraph]) -> None:
        if key in self.manifest.documents:
            self._drop(key)
        self.manifest.documents[key] = fingerprint
        self._keys.add(key)
        self.handover.coming.append(key)
        views, ahead = [], self._ahead.pop(key, 0)
        for number, part in enumerate(parts):
            self._added.add(part.footprint)
            views.append(part.view)
            if number >= ahead:
                self._write(part.blocks)
        self._keep_text(fingerprint, views)

    def _keep_text(self, fingerprint: str, views: list[bytes]) -> None:
        texts.save(self.draft.folder, fingerprint, views)

    def _write(self, blocks: list[Block]) -> None:
        for block in blocks:
            self._bulk.add(block)
            self._names.add(block)

    def flush(self) -> None:
        self._bulk.flush()

    def close(self) -> None:
        self._bulk.close()

    def set_file(self, path: str, file: File | None) -> None:
        """Say which document a file now holds, if any."""
        if (old := self.manifest.files.pop(path, None)) != file:
            self._keys |= {each.key for each in (old, file) if each}
        if file:
            self.manifest.files[path] = file
        if old and file:
            self.handover.successors.add((old.key, file.key))

    def set_refused(self, refused: dict[str, str]) -> None:
        self._changed |= refused != self.manifest.refused
        self.manifest.refused = refused

    def decide(self, identifier: str, review: Review | None) -> None:
        """Put a decision in the place of a record's earlier one, or take that back."""
        self.overlays.uncover(identifier)
        if old := self.manifest.reviews.pop(identifier, None):
            reviews.undo(self.draft.database, old, self._added)
        if review:
            self.manifest.reviews[identifier] = review
            reviews.apply(self.draft.database, self.mint, identifier, review, self._added)
        self._changed = True

    def trait_anchor(self, key: str, trait: NamedNode) -> TraitAnchor:
        self.overlays.lift(key)
        return self._traits.edition(key).anchor(trait.value)

    def decide_on_trait(self, identifier: str, review: TraitReview | None) -> None:
        """Put a decision in the place of a trait's earlier one, or take that back."""
        if old := self.manifest.trait_reviews.pop(identifier, None):
            self.overlays.lift(old.anchor.document)
            self._traits.lift(old)
        if review:
            self.manifest.trait_reviews[identifier] = review
            self._traits.lay(review)
        self._changed |= bool(old or review)

    def decide_on_taxa(self) -> None:
        """Say that the manifest's rejections or assignments have changed."""
        self._changed = True

    def _drop(self, key: str) -> None:
        graph = document_iri(self.mint, key)
        self.overlays.lift(key)
        for assignment in self.manifest.assignments.values():
            if assignment.document == key:
                assignment.treatment = ""
        self.handover.release(key, self._added)
        self._traits.release(key)
        self._removed.add(stored_footprint(self.draft.database, graph))
        self.manifest.deleted += drop_graph(self.draft.database, graph)
        del self.manifest.documents[key]

    def finish(self) -> None:
        """Drop the documents that no file holds any more, and bring the shared graphs up to date."""
        manifest = self.manifest
        self.flush()
        stale = manifest.documents.keys() - {file.key for file in manifest.files.values()}
        if (names := None if stale else self._names.opened()) is None:
            self._merge()
        for key in sorted(stale):
            self._drop(key)
        manifest.options = {file.options: manifest.options[file.options] for file in manifest.files.values()}
        if self._keys:
            self.handover.settle(self._added)
        written = self.handover.coming
        self._traits.settle(written, self.handover.successors)
        treatments.follow(self.draft, self.mint, self.overlays.lift, written, self.handover.successors)
        patched = self.overlays.settle(written)
        patched |= (clashing := self.overlays.with_homonyms(self.draft.database if names is None else names))
        if names is None or patched:
            self._merge()
            self.overlays.separate(clashing)
            shared.update(self.draft.database, manifest, self._added, self._removed, self._keys | patched)
        else:
            quads = shared.first(names, manifest, self._added, self._keys)  # beside the last bulk load
            self.draft.database.bulk_load(quads, RdfFormat.N_QUADS, lenient=True)

    def _merge(self) -> None:
        """The little that is written afterwards is not worth a second compaction."""
        if self._bulk.merge():
            self._written_before = self.manifest.written

    def publish(self) -> None:
        """If anything changed."""
        if self._keys or self._changed:
            self.finish()
            if rebuilt := self.manifest.deleted > _MOST_WASTE * self.manifest.written:
                self.draft.rebuild()
                self.manifest.written, self.manifest.deleted = max(0, self.manifest.written - self.manifest.deleted), 0
            if self.manifest.written > _GROWTH_TO_COMPACT * self._written_before or rebuilt:
                self.draft.compact()
            self.draft.publish()
            texts.keep_only(self.draft.folder, self.manifest.documents.values())
