"""The identifiers and decisions of the records that leave a draft, handed to those that take their place."""

from collections import defaultdict
from functools import cached_property, partial

from pyoxigraph import Literal, NamedNode, Quad

from kgbuild.graph.footprints import Footprint
from kgbuild.graph.identifiers import another_identifier
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import Minter, iri
from kgbuild.store import reviews, texts
from kgbuild.store.database import replace_quads
from kgbuild.store.generations import Draft
from kgbuild.store.manifest import REJECTED, Review
from kgbuild.store.succession.alignment import words_of
from kgbuild.store.succession.editions import Edition, stored_edition
from kgbuild.store.succession.matching import Entry, entries, find_again, match

_POINT = {"decimalLatitude", "decimalLongitude"}


class Handover:
    def __init__(self, draft: Draft, mint: Minter) -> None:
        self._draft, self._mint, self._reviews = draft, mint, draft.manifest.reviews
        self._going: dict[str, Edition] = {}
        self.coming: list[str] = []
        """The keys of the graphs that were written."""
        self.successors: set[tuple[str, str]] = set()
        """The keys that one file had and has."""
        self.outdated: list[str] = []
        """The decisions on records in which an edit of the source changed a value."""

    @cached_property
    def _patching(self) -> dict[str, list[Review]]:
        by_graph = defaultdict(list)
        for review in self._reviews.values():
            for graph in review.patches:
                by_graph[graph].append(review)
        return by_graph

    def release(self, key: str, change: Footprint) -> None:
        """Take the decisions off a graph that is about to be dropped, and remember its records."""
        graph = document_iri(self._mint, key).value
        for review in self._patching.pop(graph, ()):
            reviews.lift(self._draft.database, review, graph, change)
        if (edition := self._edition(key)).records:
            self._going[key] = edition

    def _edition(self, key: str) -> Edition:
        read_text = partial(self._text, self._draft.manifest.documents[key])
        return stored_edition(self._draft.database, document_iri(self._mint, key), read_text)

    def _text(self, fingerprint: str) -> str:
        view = texts.read(self._draft.folder, fingerprint)
        return view.text if view else ""

    def settle(self, change: Footprint) -> None:
        """Once all graphs are written and dropped: pass the identifiers on, and lay the decisions over them."""
        waiting = {Edition.of_excerpt(each.excerpt): name for name, each in self._reviews.items() if each.excerpt}
        if self._going or waiting:
            self._pass_on(waiting)
        for identifier, review in self._reviews.items():
            reviews.apply(self._draft.database, self._mint, identifier, review, change)
            if review.patches:
                review.excerpt = {}
        for edition in self._going.values():
            for number, record in enumerate(edition.records):
                if (decided := self._reviews.get(record.identifier)) and not decided.patches:
                    decided.excerpt = edition.excerpt(number)

    def _pass_on(self, waiting: dict[Edition, str]) -> None:
        stored = self._draft.manifest.documents
        coming = {key: edition for key in self.coming if key in stored and (edition := self._edition(key)).records}
        pairs = {
            (self._going[old], coming[new]) for old, new in self.successors if old in self._going and new in coming
        }
        matched = match(list(self._going.values()), list(coming.values()), pairs)
        matched |= find_again(waiting, list(coming.values()), matched)
        moved = {
            old.record.identifier for new, old in matched.items() if old.record.identifier != new.record.identifier
        }
        for key, edition in coming.items():
            self._rename(document_iri(self._mint, key), edition, matched, moved)
        for new, old in matched.items():
            review = self._reviews.get(old.record.identifier)
            if review and review.decision != REJECTED and old.edition.digest != new.edition.digest:
                self.outdated += [old.record.identifier] if _follow_edit(review, old, new) else []

    def _rename(self, graph: NamedNode, edition: Edition, matched: dict[Entry, Entry], moved: set[str]) -> None:
        """A new record whose own identifier went to another gets a further one."""
        inherited = {matched[entry].record.identifier for entry in entries(edition) if entry in matched}
        taken, put = [], []
        for entry in entries(edition):
            record = entry.record
            identifier = matched[entry].record.identifier if entry in matched else record.identifier
            while entry not in matched and (identifier in inherited or identifier in moved):
                identifier = another_identifier(identifier, record.node)
            if identifier != record.identifier:
                stating = partial(Quad, NamedNode(record.node), iri("dcterms:identifier"))
                taken.append(stating(Literal(record.identifier), graph))
                put.append(stating(Literal(identifier), graph))
        replace_quads(self._draft.database, taken, put)


def _follow_edit(review: Review, old: Entry, new: Entry) -> bool:
    """Whether an edit changed a value that the review holds.

    The review takes a value that was edited in the record's own sentence, unless the curator had corrected that.
    """
    before, after = ({term: each.record.values.get(term, "") for term in review.values} for each in (old, new))
    changed = {term for term, held in review.values.items() if after[term] not in (before[term], held)}
    corrected = {term for term, held in review.values.items() if held != before[term]}
    edited = words_of(old.edition.sentence(old.record)) != words_of(new.edition.sentence(new.record))
    followed = changed - corrected - (_POINT if corrected & _POINT else set()) if edited else set()
    notes = [
        f"{term} was '{review.values[term]}' when reviewed, and now follows the source: '{after[term]}'"
        if term in followed
        else f"{term} is held to '{review.values[term]}', but the source now gives '{after[term]}'"
        for term in sorted(changed)
    ]
    review.values |= {term: after[term] for term in followed}
    review.note = "; ".join(notes) or review.note
    return bool(changed)
