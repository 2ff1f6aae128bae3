"""All of a store's decisions in one list: on records, traits, taxa and words."""

from dataclasses import dataclass
from functools import cached_property

from pyoxigraph import Literal

from kgbuild.curation.queue import Item, Queue, item_of
from kgbuild.curation.records import as_named
from kgbuild.curation.taxa import TaxonDecision, taxon_decisions
from kgbuild.curation.traits import Traits
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import UUID_LENGTH, Minter, iri
from kgbuild.store.database import node_at, subjects
from kgbuild.store.facts import Fact, Facts
from kgbuild.store.manifest import OPEN, Manifest, Proposal
from kgbuild.store.naming.overlays import record_names
from kgbuild.store.reviews import rejected_records

KINDS = ("record", "trait", "taxon", "word")


@dataclass(frozen=True)
class Decision:
    kind: str
    id: str
    verdict: str
    by: str
    at: str
    on_taxon: TaxonDecision | None = None
    proposal: Proposal | None = None


def proposal_id(word: str, role: str, value: str) -> str:
    return f"{role}|{word}|{value}"


class Decisions:
    def __init__(self, facts: Facts, manifest: Manifest) -> None:
        self._facts, self._manifest = facts, manifest
        self.traits = Traits(facts.database, manifest)

    @cached_property
    def all(self) -> list[Decision]:
        """The latest first."""
        manifest = self._manifest
        found = [
            Decision(kind, identifier, each.decision, each.by, each.at)
            for kind, reviews in (("record", manifest.reviews), ("trait", manifest.trait_reviews))
            for identifier, each in reviews.items()
        ]
        found += (Decision("taxon", e.id, e.decision, e.by, e.at, on_taxon=e) for e in taxon_decisions(manifest))
        found += (
            Decision("word", proposal_id(each.word, each.role, each.value), each.decision, "", each.at, proposal=each)
            for each in manifest.proposals
            if each.decision != OPEN
        )
        return sorted(found, key=lambda each: each.at)[::-1]

    def fact(self, decision: Decision) -> Fact | None:
        """The record or trait that it is about, unless that has left the store."""
        if decision.kind != "record":
            return self.traits.find(decision.id) if decision.kind == "trait" else None
        database = self._facts.database
        stated = (node_at(database, e) for e in subjects(database, iri("dcterms:identifier"), Literal(decision.id)))
        node = next(stated, None) or next(rejected_records(self._manifest.reviews[decision.id]), None)
        return next(as_named([self._facts.around(node)] if node else [], self._record_names), None)

    def items(self, decision: Decision, queue: Queue) -> list[Item]:
        """What it bears on, for the filter."""
        if decision.proposal:
            return queue.uses(self._facts, decision.proposal.word, decision.proposal.role)
        if about := decision.on_taxon:
            manifest = self._manifest
            keys = [key for key, overlay in manifest.overlays.items() if about.taxon in overlay.rejected]
            keys = [manifest.assignments[about.id].document] if about.new_name else keys
            documents = [document_iri(Minter(manifest.base), key).value[-UUID_LENGTH:] for key in keys] or [""]
            names = [name for name in (about.taxon, about.new_name) if name]
            return [Item(True, 0, "", about.id, document, name, ()) for document in documents for name in names]
        return [item_of(fact)] if (fact := self.fact(decision)) else []

    @cached_property
    def _record_names(self) -> dict[str, list[str]]:
        return dict(record_names(self._manifest))
