"""The review of taxa: a false one rejected, or a treatment given to another name."""

import datetime
import getpass
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath

from pyoxigraph import NamedNode, Store

from kgbuild.core.errors import KgbuildError
from kgbuild.curation.names import Names, fold, listed
from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import UUID_LENGTH, Minter, Node, iri
from kgbuild.store import generations
from kgbuild.store.database import node_at, subjects
from kgbuild.store.facts import Fact, Facts
from kgbuild.store.manifest import ASSIGNED, REJECTED, Assignment, Manifest, Rejection
from kgbuild.store.naming import overlays
from kgbuild.store.succession.treatments import Outline, attach, documents_treating
from kgbuild.store.writer import Writer

_ID_LENGTH = 13
_ID = re.compile(r"(?:.*[:/#])?([0-9a-f]{8}[0-9a-f-]*)")
"""The start of a UUID, or an IRI that ends in one."""


@dataclass(frozen=True)
class TreatmentEntry:
    id: str
    taxon: str
    file: str
    page: str | None
    heading: str
    traits: int

    def __str__(self) -> str:
        page = f", p. {self.page}" if self.page else ""
        return f"{self.id}  {self.file}{page}: “{self.heading[:80]}”, {self.traits:,} traits"


@dataclass(frozen=True)
class TaxonDecision:
    id: str
    decision: str
    """ "rejected" or "assigned"."""
    taxon: str
    """The name that the text was read to have."""
    new_name: str | None
    file: str | None
    by: str
    at: str
    matched: bool
    """Whether it finds its taxon or treatment. If not, it is kept in case a later load has it."""

    def __str__(self) -> str:
        if self.decision == REJECTED:
            return f"the rejection of {self.taxon}"
        return f"the assignment of {self.taxon} in {self.file} to {self.new_name}"


class TaxonReview:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def treatments(self, name: str | None = None, *, document: str | Path | None = None) -> list[TreatmentEntry]:
        """All, or those of a taxon or of a file, in the order of the text."""
        snapshot = generations.Snapshot(self._folder)
        taxon = Names(snapshot.database, snapshot.manifest).require(name) if name is not None else None
        return list(map(_entry, _treatments(snapshot.database, snapshot.manifest, taxon, document)))

    def taxon_decisions(self) -> list[TaxonDecision]:
        """The rejected taxa and the assigned treatments, the oldest first."""
        return taxon_decisions(generations.Snapshot(self._folder).manifest)

    def reject_taxon(self, name: str, *, reviewer: str | None = None) -> TaxonDecision:
        """Keep a name, with all that is stated of it, out of the graph, also in documents that are loaded later."""
        with self._writing() as writer:
            taxon = Names(writer.draft.database, writer.manifest).require(name)
            rejection = Rejection(short_id(taxon), reviewer or getpass.getuser(), now())
            writer.manifest.rejections[taxon.get("kg:canonicalName") or ""] = rejection
        return _decision(writer.manifest, rejection.identifier)

    def assign(
        self,
        treatment: str,
        name: str,
        *,
        document: str | Path | None = None,
        rank: str | None = None,
        parent: str | None = None,
        reviewer: str | None = None,
    ) -> TaxonDecision:
        """Give a treatment and its facts to another name, in place of any earlier assignment.

        `treatment` is an `id` from `treatments`, or the name of a taxon that has just one, in all or in `document`.
        `rank` and `parent` are for where the name does not show them.
        """
        with self._writing() as writer:
            database, manifest = writer.draft.database, writer.manifest
            names = Names(database, manifest)
            fact = _one_treatment(database, manifest, names, treatment, document)
            given, above = names.for_treatment(name, fact.taxon, rank, parent)
            if given.canonical == fact.taxon.get("kg:canonicalName") and not (parent or fact.node.get("kg:review")):
                raise KgbuildError(f"that treatment is of {given.canonical} already")
            assignment = Assignment(given, above, reviewer or getpass.getuser(), now())
            identifier = _attach(writer, assignment, fact)
        return _decision(manifest, identifier)

    def undo(self, decision: str) -> TaxonDecision:
        """Take back a rejection or an assignment, given its `id`, or a name that is in no other."""
        with self._writing() as writer:
            manifest = writer.manifest
            undone = _one_decision(taxon_decisions(manifest), decision)
            if undone.decision == REJECTED:
                del manifest.rejections[undone.taxon]
                keys = [key for key, overlay in manifest.overlays.items() if undone.taxon in overlay.rejected]
            else:
                keys = [manifest.assignments.pop(undone.id).document]
            for key in keys:
                writer.overlays.lift(key)
        return undone

    @contextmanager
    def _writing(self) -> Iterator[Writer]:
        generations.require(self._folder)
        with generations.writing(self._folder) as draft:
            yield (writer := Writer(draft))
            writer.decide_on_taxa()
            writer.publish()


def now() -> str:
    return datetime.datetime.now(datetime.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def short_id(node: Node) -> str:
    return node.iri.value[-UUID_LENGTH:][:_ID_LENGTH]


def taxon_decisions(manifest: Manifest) -> list[TaxonDecision]:
    lost = set(overlays.unmatched(manifest))
    files = {file.key: PurePath(path).name for path, file in manifest.files.items()}
    found = [
        TaxonDecision(each.identifier, REJECTED, name, None, None, each.by, each.at, each.identifier not in lost)
        for name, each in manifest.rejections.items()
    ]
    for identifier, each in manifest.assignments.items():
        about = each.read_as[-1], each.name.canonical, files.get(each.document, each.file)
        found.append(TaxonDecision(identifier, ASSIGNED, *about, each.by, each.at, identifier not in lost))
    return sorted(found, key=lambda each: each.at)


def _decision(manifest: Manifest, identifier: str) -> TaxonDecision:
    return next(each for each in taxon_decisions(manifest) if each.id == identifier)


def _one_decision(decisions: list[TaxonDecision], typed: str) -> TaxonDecision:
    found = [each for each in decisions if fold(typed) in (each.id, fold(each.taxon), fold(each.new_name or each.id))]
    if len(found) == 1:
        return found[0]
    if not decisions:
        raise KgbuildError("the store has no decision on a taxon; for one on a record, decide 'open' in the table")
    cause = f"{len(found)} decisions are about '{typed}'" if found else f"no decision is about '{typed}'"
    raise KgbuildError(f"{cause}; give the id of one:{listed(f'{each.id}  {each}' for each in found or decisions)}")


def _attach(writer: Writer, assignment: Assignment, fact: Fact) -> str:
    """Returns the decision's identifier, which is that of the one it replaces, or else the treatment's."""
    manifest, node = writer.manifest, fact.node.iri.value
    key = next(key for key in manifest.documents if document_iri(writer.mint, key) == fact.document.iri)
    earlier = (identifier for identifier, each in manifest.assignments.items() if each.treatment == node)
    if (identifier := next(earlier, short_id(fact.node))) in manifest.assignments:
        assignment.read_as = manifest.assignments[identifier].read_as
    writer.overlays.lift(key)
    outline = Outline(writer.draft, writer.mint, key)
    attach(assignment, outline, next(each for each in outline.treatments if each.node == node))
    treating = documents_treating(writer.draft, writer.mint, assignment.read_as[-1])
    assignment.beside = [each for each in treating if each != key]
    assignment.file = _entry(fact).file
    manifest.assignments[identifier] = assignment
    return identifier


def _one_treatment(database: Store, manifest: Manifest, names: Names, typed: str, document: str | Path | None) -> Fact:
    where = f" in {document}" if document else ""
    if uuid := _ID.fullmatch(typed.strip().lower()):
        nodes = [each for each in _treating(database, None) if each.value[-UUID_LENGTH:].startswith(uuid[1])]
        found, others = _in_order(database, manifest, nodes, document), []
    else:
        taxon = names.require(typed)
        found, others = (_treatments(database, manifest, taxon, each) for each in (document, None))
    if len(found) == 1:
        return found[0]
    if found or others:
        cause = f"'{typed}' has {len(found) or 'no'} treatments{where}"
        candidates = listed(str(_entry(each)) for each in found or others)
        by_file = ", or its file with --document" * (len({each.document.iri for each in found}) != 1)
        raise KgbuildError(f"{cause}; give the id of one{by_file}:{candidates}")
    if uuid:
        raise KgbuildError(f"no treatment{where} has the id {typed}; `kgbuild review treatments` lists them")
    raise KgbuildError(
        f"'{typed}' is only mentioned, and has no treatment; correct its records with `kgbuild review export`, "
        "or reject it"
    )


def _treating(database: Store, taxon: Node | None) -> list[NamedNode]:
    return list(subjects(database, iri("kg:treats"), taxon.iri if taxon else None))


def _treatments(database: Store, manifest: Manifest, taxon: Node | None, document: str | Path | None) -> list[Fact]:
    return _in_order(database, manifest, _treating(database, taxon), document)


def _in_order(database: Store, manifest: Manifest, nodes: list[NamedNode], document: str | Path | None) -> list[Fact]:
    facts, documents = Facts(database), _documents(manifest, Path(document)) if document else None
    found = (facts.around(node_at(database, node)) for node in nodes)
    kept = [fact for fact in found if documents is None or fact.document.iri in documents]
    return sorted(kept, key=lambda fact: (_entry(fact).file, fact.place[1:]))


def _documents(manifest: Manifest, typed: Path) -> set[NamedNode]:
    """Those at or under a path, or else those whose path ends so. The files need not exist any more."""
    whole, mint, keys = typed.resolve(), Minter(manifest.base), defaultdict(set)
    for path, file in manifest.files.items():
        if (within := PurePath(path).is_relative_to(whole)) or PurePath(path).parts[-len(typed.parts) :] == typed.parts:
            keys[within].add(file.key)
    if not keys:
        raise KgbuildError(f"{typed} is not in the store, which has:{listed(sorted(manifest.files))}")
    return {document_iri(mint, key) for key in keys[max(keys)]}


def _entry(fact: Fact) -> TreatmentEntry:
    file = min((each.value for each in fact.document.all("kg:file")), default="")
    taxon, traits = fact.taxon.get("kg:canonicalName") or "", int(fact.node.get("kg:traitCount") or 0)
    return TreatmentEntry(short_id(fact.node), taxon, file, fact.node.get("kg:page"), fact.text, traits)
