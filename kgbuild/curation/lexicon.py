"""A store's lexicon: its words, the proposals for the unknown ones, and a curator's decisions."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from pyoxigraph import Quad

from kgbuild.core.errors import KgbuildError, ReadError, UsageError
from kgbuild.curation import enrichment
from kgbuild.curation.taxa import now
from kgbuild.export import rdf
from kgbuild.export.files import write_csv_file
from kgbuild.graph.nodes import Minter, Node, shorten
from kgbuild.knowledge.alignment import BROAD, EXACT
from kgbuild.read.tables import read_table_file
from kgbuild.store import generations, shared
from kgbuild.store.concepts import stored_concepts, term_of
from kgbuild.store.database import graph_iri, select
from kgbuild.store.manifest import ACCEPTED, OPEN, REJECTED, Manifest, Proposal

_DECISIONS = {
    **dict.fromkeys(("accept", "accepted", "yes", "y"), ACCEPTED),
    **dict.fromkeys(("reject", "rejected", "no", "n"), REJECTED),
    **dict.fromkeys(("open", ""), OPEN),
}


@dataclass(frozen=True)
class Entry:
    """A word in use, how often, and one clause that has it."""

    word: str
    role: str
    source: str
    count: int
    characters: tuple[str, ...]
    exact: tuple[str, ...]
    broad: tuple[str, ...]
    evidence: str


class StoreLexicon:
    """Decisions hold for later loads at once, and for the documents already loaded after `reload`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def entries(self) -> list[Entry]:
        """The most used first."""
        snapshot = generations.Snapshot(self._folder)
        query = (
            "SELECT * { ?concept kg:evidence ?use . { ?use prov:value ?text } UNION { ?use"
            " prov:wasDerivedFrom/prov:value ?text } }"
        )
        texts = {row["concept"]: row["text"].value for row in select(snapshot.database, query)}
        entries = [_entry(node, texts[node.iri]) for node in stored_concepts(snapshot.database, snapshot.manifest)]
        return sorted(entries, key=lambda entry: (-entry.count, entry.word, entry.role))

    def proposals(self) -> list[Proposal]:
        return generations.Snapshot(self._folder).manifest.proposals

    def enrich(self) -> list[Proposal]:
        """Run the rules, and return the open proposals, the surest first. Decided ones stay as they are."""
        generations.require(self._folder)
        with generations.writing(self._folder) as draft:
            decided = [each for each in draft.manifest.proposals if each.decision != OPEN]
            closed = {(each.word, each.role, each.value) for each in decided}
            found = enrichment.propose(draft.database, draft.manifest)
            fresh = [
                each for each in found if not closed & {(each.word, each.role, value) for value in (each.value, "")}
            ]
            draft.manifest.proposals = fresh + decided
            shared.update_lexicon(draft.database, draft.manifest)
            draft.publish()
        return fresh

    def accept(self, word: str, value: str | None = None, *, role: str | None = None) -> Proposal:
        """Accept a word's best open proposal, or give it this character or parent."""
        return self._decide([(word, role, value, ACCEPTED)])[0]

    def reject(self, word: str, value: str | None = None, *, role: str | None = None) -> Proposal:
        """Reject a word's best open proposal, or this one. An empty `value` rejects the word itself as no term."""
        return self._decide([(word, role, value, REJECTED)])[0]

    def undo(self, word: str, value: str, *, role: str | None = None) -> Proposal:
        """Take back the decision on a proposal, or with an empty `value` that on the word itself."""
        generations.require(self._folder)
        with generations.writing(self._folder) as draft:
            undone = _reopen(draft.manifest, word, role, value)
            shared.update_lexicon(draft.database, draft.manifest)
            draft.publish()
        return undone

    def import_decisions(self, path: str | Path) -> int:
        """Take in the `decision` column of a table from `export_proposals`. One bad row leaves everything unchanged."""
        columns = {"word": ["word"], "value": ["proposal", "value"], "decision": ["decision"]}
        try:
            decisions: list[tuple[str, str | None, str | None, str]] = []
            for line, row in read_table_file(Path(path), columns, {"role": ["role"]}):
                if (decision := _DECISIONS.get(row["decision"].lower())) is None:
                    raise ReadError(f"line {line}: the decision '{row['decision']}' is not accept, reject or empty")
                if decision != OPEN:
                    decisions.append((row["word"].lstrip("'"), row.get("role") or None, row["value"], decision))
            return len(self._decide(decisions))
        except (ReadError, UsageError) as error:
            raise ReadError(f"{path}: {error}; nothing was imported") from error

    def _decide(self, decisions: Iterable[tuple[str, str | None, str | None, str]]) -> list[Proposal]:
        generations.require(self._folder)
        with generations.writing(self._folder) as draft:
            roles: dict[str, set[str]] = {each.word: {each.role} for each in draft.manifest.proposals}
            for term in map(term_of, stored_concepts(draft.database, draft.manifest)):
                roles.setdefault(term.label, set()).update({term.role} - {"modifier"})
            made = [_record(draft.manifest, roles, *decision) for decision in decisions]
            shared.update_lexicon(draft.database, draft.manifest)
            draft.publish()
        return made

    def export_proposals(self, path: str | Path) -> None:
        """A table in which to fill in the `decision` column."""
        entries = {(entry.word, entry.role): entry for entry in self.entries()}
        rows: list[list[object]] = [["word", "role", "proposal", "decision", "score", "rules", "count", "evidence"]]
        for each in self.proposals():
            use = [entry.count, entry.evidence] if (entry := entries.get((each.word, each.role))) else ["", ""]
            decision = "" if each.decision == OPEN else each.decision
            rows.append([each.word, each.role, each.value, decision, each.score, " ".join(each.rules), *use])
        write_csv_file(Path(path), rows)

    def export_requests(self, path: str | Path) -> None:
        """For ontology editors: the words with a known character or parent but no term of the same meaning."""
        wholes = generations.Snapshot(self._folder).manifest.curated().wholes
        rows: list[list[object]] = [["label", "kind", "ontology", "character", "parent", "count", "source", "example"]]
        for entry in self.entries():
            wanted = (
                entry.characters if entry.role == "state" else entry.role == "organ" and entry.word != "whole organism"
            )
            if wanted and not entry.exact and entry.word.isalpha():
                parent = " ".join(entry.broad) or wholes.get(entry.word, "")
                ontology = "PATO" if entry.role == "state" else "anatomy"
                rows.append(
                    [
                        entry.word,
                        entry.role,
                        ontology,
                        " ".join(entry.characters),
                        parent,
                        entry.count,
                        entry.source,
                        entry.evidence,
                    ]
                )
        write_csv_file(Path(path), rows)

    def export_skos(self, path: str | Path) -> None:
        """A SKOS concept scheme, in the RDF format that the name ends in."""
        snapshot = generations.Snapshot(self._folder)
        mint = Minter(snapshot.manifest.base)
        scheme = Node(graph_iri(mint, "lexicon"), "skos:ConceptScheme").add("dcterms:title", "The kgbuild lexicon")
        concepts, evidence = (
            stored_concepts(snapshot.database, snapshot.manifest),
            {(e.word, e.role): e.evidence for e in self.entries()},
        )
        for node in concepts:
            term = term_of(node)
            node.add("skos:inScheme", scheme.iri).add("skos:example", evidence.get((term.label, term.role)))
        quads: list[Quad] = [quad for node in (scheme, *concepts) for quad in node.quads(scheme.iri)]
        rdf.write(quads, Path(path))


def _entry(concept: Node, evidence: str) -> Entry:
    term = term_of(concept)
    exact, broad = (
        tuple(sorted(shorten(name.value) for name in concept.all(predicate))) for predicate in (EXACT, BROAD)
    )
    count = int(concept.get("kg:count") or 0)
    return Entry(term.label, term.role, term.source, count, term.characters, exact, broad, " ".join(evidence.split()))


def _record(
    manifest: Manifest, roles: dict[str, set[str]], word: str, role: str | None, value: str | None, decision: str
) -> Proposal:
    word = word.strip().lower()
    if role is None and len(roles.get(word, ())) != 1:
        raise UsageError(f"the store does not show whether '{word}' is an organ or a state; give its role")
    role = (role or min(roles[word])).lower()
    if role not in ("organ", "state") or not word:
        raise UsageError(f"'{word}' must be an organ or a state, not '{role}'")
    own = [each for each in manifest.proposals if (each.word, each.role) == (word, role)]
    if value is None and not (value := next((each.value for each in own if each.decision == OPEN), None)):
        raise KgbuildError(f"'{word}' has no open proposal; run `kgbuild lexicon enrich`, or name a value")
    value = value.strip().lower().replace(" ", "_" if role == "state" else " ")
    if not re.fullmatch(r"[\w -]*", value) or value == word or (decision == ACCEPTED and role == "state" and not value):
        raise UsageError(f"'{value}' cannot be the {'character' if role == 'state' else 'parent'} of '{word}'")
    if not (proposal := next((each for each in own if each.value == value), None)):
        manifest.proposals.append(proposal := Proposal(word, role, value))
    if decision == ACCEPTED or not value:  # settles the word, so its other proposals go
        gone = [each for each in own if each is not proposal and not (each.decision == REJECTED and each.value)]
        manifest.proposals = [each for each in manifest.proposals if each not in gone]
        proposal.displaced += [again for each in gone for again in _as_open(each) if again.value != value]
    if proposal.decision != decision:
        proposal.decision, proposal.at = decision, now()
    return proposal


def _as_open(proposal: Proposal) -> list[Proposal]:
    """What is open without a decision: the proposal, unless it was the curator's own, and those that it displaced."""
    return [replace(proposal, decision=OPEN, at="", displaced=[])] * bool(proposal.rules) + proposal.displaced


def _reopen(manifest: Manifest, word: str, role: str | None, value: str) -> Proposal:
    decided = [each for each in manifest.proposals if each.decision != OPEN]
    own = [each for each in decided if each.word == word and role in (None, each.role)]
    if not (undone := next((each for each in own if each.value == value), None)):
        raise KgbuildError(f"there is no such decision on '{word}'; it may have been taken back already")
    decided.remove(undone)
    waiting = [each for each in manifest.proposals if each.decision == OPEN]
    others = [each for each in own if each is not undone and each.role == undone.role]
    settling = next((each for each in others if each.decision == ACCEPTED or not each.value), None)
    taken = {each.value for each in (*others, *waiting) if (each.word, each.role) == (word, undone.role)}
    (settling.displaced if settling else waiting).extend(each for each in _as_open(undone) if each.value not in taken)
    manifest.proposals = sorted(waiting, key=lambda each: (-each.score, each.word, each.value)) + decided
    return undone
