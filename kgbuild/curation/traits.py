"""The review of traits."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property

from pyoxigraph import NamedNode, Store

from kgbuild.core.errors import KgbuildError
from kgbuild.curation import trait_cells, verdicts
from kgbuild.curation.taxa import now
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import UUID_LENGTH, Node
from kgbuild.store.database import node_at
from kgbuild.store.facts import Fact, Facts
from kgbuild.store.manifest import ACCEPTED, CORRECTED, OPEN, REJECTED, Manifest, TraitReview
from kgbuild.store.trait_reviews.patching import as_read
from kgbuild.store.trait_reviews.values import CELLS, cells_of
from kgbuild.store.writer import Writer

PREFIX = "trait:"
HEAD = ["id", "decision", "reviewer", "reviewed", "kind", "sentence", "taxon", *CELLS, "sex", "life_stage"]
HEAD += ["confidence", "flags", "source", "note"]
_UNMATCHED = "finds no trait; decide 'open' to take it back"


class Traits:
    """A store's traits by identifier. That is from the trait's IRI, until a decision takes it along."""

    def __init__(self, database: Store, manifest: Manifest) -> None:
        self._facts, self._base, self._reviews = Facts(database), manifest.base, manifest.trait_reviews
        self._decided = {each.anchor.node: name for name, each in self._reviews.items() if each.read}

    def identifier(self, node: Node) -> str:
        if decided := self._decided.get(node.iri.value):
            return decided
        identifier = PREFIX + node.iri.value[-UUID_LENGTH:]
        while identifier in self._reviews:  # that decision has moved on to another trait
            identifier += "+"
        return identifier

    def find(self, identifier: str) -> Fact | None:
        """A rejected trait is given as it was read."""
        if review := self._reviews.get(identifier):
            return self._of(review)
        try:
            node = node_at(self._facts.database, NamedNode(self._base + identifier.removeprefix(PREFIX).rstrip("+")))
        except ValueError:
            return None
        return self._facts.around(node) if node.get("kg:structure") else None

    def current(self, identifier: str) -> str:
        """The identifier of the decision on the same trait, if there is one."""
        node = self._base + identifier.removeprefix(PREFIX).rstrip("+")
        return identifier if identifier in self._reviews else self._decided.get(node, identifier)

    def _of(self, review: TraitReview) -> Fact | None:
        if not (read := as_read(review)):
            return None
        stated = node_at(self._facts.database, read.iri)
        fact = self._facts.around(stated if stated.values else read)
        return (
            fact
            if fact.taxon.values
            else fact._replace(taxon=Node(read.iri).add("kg:canonicalName", review.anchor.taxon))
        )

    def rejected(self) -> list[Fact]:
        """The latest first."""
        latest = sorted(self._reviews.values(), key=lambda each: each.at)[::-1]
        return [fact for each in latest if each.decision == REJECTED and (fact := self._of(each))]

    def rows(self, below: float | None, flagged: bool, taxon: str | None) -> Iterator[list[object]]:
        facts = [*self._facts.of_kind("dwc:MeasurementOrFact"), *self.rejected()]
        for fact in sorted(facts, key=lambda fact: fact.place):
            sure = fact.node.get("kg:confidence")
            unsure = below is None or (sure is not None and float(sure) < below)
            if unsure and (fact.flags or not flagged) and _is_within(fact.place[0], taxon):
                yield self._row(fact)
        for identifier, review in self._reviews.items():
            if not review.read and below is None and not flagged and _is_within(review.anchor.taxon, taxon):
                about = [*_decided(review), review.anchor.clause, review.anchor.taxon]
                yield [identifier, *about, *(review.values[cell] for cell in CELLS), *[""] * 5, _UNMATCHED]

    def _row(self, fact: Fact) -> list[object]:
        identifier, get = self.identifier(fact.node), fact.node.get
        sure = get("kg:confidence")
        about = [*_decided(self._reviews.get(identifier)), fact.text, fact.place[0], *cells_of(fact.node).values()]
        whose = [get("dwc:sex") or "", get("dwc:lifeStage") or ""]
        return [identifier, *about, *whose, float(sure) if sure else "", "; ".join(fact.flags), fact.citation, ""]


def _decided(review: TraitReview | None) -> Iterable[str]:
    return (review.decision, review.by, review.at, "trait") if review else ("", "", "", "trait")


def _is_within(name: str, taxon: str | None) -> bool:
    return not taxon or f"{name} ".startswith(f"{taxon} ")


def _repeats(row: Mapping[str, str], correction: TraitReview) -> bool:
    """Whether it is the row that made the correction, which still has the cells that this replaced."""
    if read := as_read(correction):
        with suppress(KgbuildError):
            values = cells_of(read)
            return trait_cells.checked(values, trait_cells.differing(row, values)) == correction.values
    return False


class TraitDecisions:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._reviews = writer, writer.manifest.trait_reviews

    @cached_property
    def _traits(self) -> Traits:
        return Traits(self._writer.draft.database, self._writer.manifest)

    @cached_property
    def _keys(self) -> dict[NamedNode, str]:
        return {document_iri(self._writer.mint, key): key for key in self._writer.manifest.documents}

    def is_edited(self, row: Mapping[str, str]) -> bool:
        fact = self._traits.find(row["id"])
        return bool(fact and trait_cells.differing(row, cells_of(fact.node)))

    def decide(self, row: Mapping[str, str], reviewer: str | None) -> bool:
        """Whether anything changed. A decision that is only repeated keeps its reviewer and its time."""
        identifier, decision = self._traits.current(row["id"]), verdicts.parse(row["decision"])
        old, fact = self._reviews.get(identifier), self._traits.find(identifier)
        if decision == OPEN and (old or fact):
            self._writer.decide_on_trait(identifier, None)
            return old is not None
        if fact is None:
            if old and old.decision == decision:
                return False
            raise KgbuildError(f"the store has no trait '{identifier}'; its document may have been read again since")
        if old and decision == old.decision == CORRECTED and _repeats(row, old):
            return False
        values = old.values if old and old.decision != REJECTED else cells_of(fact.node)
        changed = trait_cells.differing(row, values) if decision in (ACCEPTED, CORRECTED) else {}
        held = trait_cells.checked(values, changed) if decision == CORRECTED else values
        if old and old.decision == decision and (held == values if decision == CORRECTED else not changed):
            return False
        verdicts.check(decision, row, values, changed, "trait")
        decision = CORRECTED if old and old.decision == CORRECTED and decision == ACCEPTED else decision
        anchor = old.anchor if old else self._writer.trait_anchor(self._keys[fact.document.iri], fact.node.iri)
        by = verdicts.reviewer_of(row, old.by if old else None, reviewer)
        self._writer.decide_on_trait(identifier, TraitReview(decision, by, now(), held, anchor))
        return True
