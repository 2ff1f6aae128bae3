"""The review of occurrences, range statements and traits, through a spreadsheet or one by one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import Literal, NamedNode, Store

from kgbuild.core.errors import KgbuildError, ReadError, UsageError
from kgbuild.curation import cells, traits, verdicts
from kgbuild.curation.names import Names
from kgbuild.curation.taxa import TaxonReview, now
from kgbuild.export.files import write_csv_file, write_xlsx_file
from kgbuild.graph import shacl
from kgbuild.graph.nodes import Node, iri
from kgbuild.languages.scientific_names import parse_name
from kgbuild.read.tables import read_table_file
from kgbuild.store import generations, reviews
from kgbuild.store.database import node_at, subjects
from kgbuild.store.facts import Fact, Facts
from kgbuild.store.manifest import ACCEPTED, CORRECTED, OPEN, REJECTED, Manifest, Review
from kgbuild.store.naming.overlays import record_names
from kgbuild.store.succession.editions import Edition
from kgbuild.store.trait_reviews.values import CELLS
from kgbuild.store.writer import Writer

KINDS = {"dwc:Occurrence": "occurrence", "kg:Distribution": "distribution"}
_UNMATCHED = "finds no record; decide 'open' to take it back"


@dataclass(frozen=True)
class Imported:
    decisions: int
    """Those that are new or changed."""
    undecided_edits: list[int]
    """The lines that have changed cells but no decision, and were passed over."""


class StoreReview(TaxonReview):
    """A decision takes effect at once, and follows its record or treatment through edits and new readings."""

    def export(self, path: str | Path, *, below: float | None = None, flagged: bool = False) -> int:
        """Write a `.csv` or `.xlsx` table of the records, the rejected too, and return their number.

        `below` keeps to those under a confidence, and `flagged` to those with a flag. Without either, the table ends
        with the decisions that find no record.
        """
        _check_ending(Path(path))
        snapshot = generations.Snapshot(self._folder)
        head = ["id", "decision", "reviewer", "reviewed", "kind", "sentence", *cells.TERMS]
        rows: list[list[object]] = [[*head, "confidence", "flags", "source", "note"]]
        for identifier, fact in records(snapshot.database, snapshot.manifest).items():
            confidence = float(fact.node.get("kg:confidence") or 0)
            if (below is None or confidence < below) and (fact.flags or not flagged):
                review = snapshot.manifest.reviews.get(identifier, Review("", "", ""))
                kind = next(name for kind, name in KINDS.items() if iri(kind) in fact.node.all("rdf:type"))
                rows.append([identifier, review.decision, review.by, review.at, kind, fact.text])
                rows[-1] += [*_values(fact).values(), confidence, "; ".join(fact.flags), fact.citation, review.note]
        if below is None and not flagged:
            lost = (each for each in reviews.unmatched(snapshot.manifest) if each in snapshot.manifest.reviews)
            rows += (_unmatched_row(each, snapshot.manifest) for each in lost)
        return _write(Path(path), rows)

    def export_traits(
        self, path: str | Path, *, below: float | None = None, flagged: bool = False, taxon: str | None = None
    ) -> int:
        """The same for traits. `taxon` keeps to those of a taxon, and of the taxa whose names start with its name."""
        _check_ending(Path(path))
        snapshot = generations.Snapshot(self._folder)
        if taxon is not None:
            taxon = Names(snapshot.database, snapshot.manifest).require(taxon).get("kg:canonicalName")
        rows = traits.Traits(snapshot.database, snapshot.manifest).rows(below, flagged, taxon)
        return _write(Path(path), [list(traits.HEAD), *rows])

    def unmatched(self) -> list[str]:
        """The identifiers of the decisions that find no record or trait. Each is kept until it is decided "open"."""
        return reviews.unmatched(generations.Snapshot(self._folder).manifest)

    def import_decisions(self, path: str | Path, *, reviewer: str | None = None) -> Imported:
        """Take in a table from `export` or `export_traits`. One bad row leaves everything unchanged."""
        generations.require(self._folder)
        optional = {name: [name] for name in ("reviewer", *cells.TERMS, *CELLS)}
        count, undecided = 0, []
        decided: dict[str, dict[str, str]] = {}
        with generations.writing(self._folder) as draft:
            writer, line = Writer(draft), 0
            on_traits = traits.TraitDecisions(writer)
            try:
                for line, row in list(read_table_file(Path(path), {"id": ["id"], "decision": ["decision"]}, optional)):
                    is_trait = row["id"].startswith(traits.PREFIX)
                    if not row["decision"]:
                        undecided += [line] * (on_traits.is_edited(row) if is_trait else _is_edited(writer, row))
                    elif decided.setdefault(row["id"], row) != row:
                        raise KgbuildError(
                            f"an earlier row decides otherwise on this {'trait' if is_trait else 'record'}"
                        )
                    else:
                        count += on_traits.decide(row, reviewer) if is_trait else _decide(writer, row, reviewer)
            except KgbuildError as error:
                raise ReadError(f"{path}{f', line {line}' if line else ''}: {error}; nothing was imported") from error
            writer.publish()
        return Imported(count, undecided)

    def decide(self, identifier: str, decision: str, *, reviewer: str | None = None, **values: str) -> None:
        """`decision` is "accept", "reject", "correct" with values by Darwin Core term, or "open" to take one back.

        The values of a trait are given by the names of its table's columns.
        """
        generations.require(self._folder)
        terms = CELLS if (is_trait := identifier.startswith(traits.PREFIX)) else cells.TERMS
        if unknown := values.keys() - set(terms):
            raise UsageError(f"{unknown.pop()} cannot be corrected; the terms are {', '.join(terms)}")
        with generations.writing(self._folder) as draft:
            writer, row = Writer(draft), {"id": identifier, "decision": decision, **values}
            if is_trait:
                traits.TraitDecisions(writer).decide(row, reviewer)
            else:
                _decide(writer, row, reviewer)
            writer.publish()


def _check_ending(path: Path) -> None:
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UsageError(f"the name {path.name} must end in .csv or .xlsx")


def _write(path: Path, rows: list[list[object]]) -> int:
    if path.suffix.lower() == ".xlsx":
        write_xlsx_file(path, rows)
    else:
        write_csv_file(path, rows, "utf-8-sig")  # the mark tells Excel the encoding
    return len(rows) - 1


def records(database: Store, manifest: Manifest) -> dict[str, Fact]:
    """By identifier, occurrences first."""
    facts = Facts(database)
    found = [fact for kind in KINDS for fact in facts.of_kind(kind)]
    found += [facts.around(node) for review in manifest.reviews.values() for node in reviews.rejected_records(review)]
    return {fact.node.get("dcterms:identifier") or "": fact for fact in as_named(found, record_names(manifest))}


def as_named(facts: Iterable[Fact], names: Mapping[str, list[str]]) -> Iterator[Fact]:
    """The records under the names that the decisions on taxa give them, less those of rejected taxa."""
    for fact in facts:
        if (identifier := fact.node.get("dcterms:identifier") or "") not in names:
            yield fact
        elif name := names[identifier][1]:
            yield fact._replace(taxon=Node(fact.taxon.iri).add("kg:canonicalName", name))


def _unmatched_row(identifier: str, manifest: Manifest) -> list[object]:
    review, kind, sentence = manifest.reviews[identifier], "", ""
    if review.excerpt:
        edition = Edition.of_excerpt(review.excerpt)
        record = next(each for each in edition.records if each.identifier == identifier)
        kind, sentence = KINDS[record.kind], edition.sentence(record)
    values = [review.values.get(term, "") for term in cells.TERMS]
    return [identifier, review.decision, review.by, review.at, kind, sentence, *values, "", "", "", _UNMATCHED]


def _nodes(database: Store, identifier: str) -> Iterator[Node]:
    return (node_at(database, each) for each in subjects(database, iri("dcterms:identifier"), Literal(identifier)))


def _find(writer: Writer, identifier: str) -> Fact | None:
    database, manifest = writer.draft.database, writer.manifest
    rejected = reviews.rejected_records(manifest.reviews[identifier]) if identifier in manifest.reviews else iter(())
    node = next(_nodes(database, identifier), None) or next(rejected, None)
    return next(as_named([Facts(database).around(node)] if node else [], writer.overlays.record_names), None)


def _is_edited(writer: Writer, row: Mapping[str, str]) -> bool:
    fact = _find(writer, row["id"])
    return bool(fact and cells.differing(row, _values(fact)))


def _values(fact: Fact) -> dict[str, str]:
    values = {term: fact.node.get(f"dwc:{term}") or "" for term in cells.TERMS}
    return values | {"scientificName": fact.taxon.get("kg:canonicalName") or ""}


def _decide(writer: Writer, row: Mapping[str, str], reviewer: str | None) -> bool:
    """Whether anything changed. A decision that is only repeated keeps its reviewer and its time."""
    database, identifier = writer.draft.database, row["id"]
    decision = verdicts.parse(row["decision"])
    if (fact := _find(writer, identifier)) is None:
        return _decide_unmatched(writer, identifier, decision)
    old, values = writer.manifest.reviews.get(identifier), _values(fact)
    changed = cells.differing(row, values) if decision in (ACCEPTED, CORRECTED) else {}
    if old and old.decision == decision and all(old.values.get(term) == changed[term] for term in changed):
        return False
    verdicts.check(decision, row, values, changed, "record")
    if old and old.decision == CORRECTED and decision == ACCEPTED:
        values, decision = old.values, CORRECTED
    values = cells.checked(values, changed) | _held_name(writer, identifier, changed)
    own_name = "scientificName" in changed or bool(old and old.own_name)
    by = verdicts.reviewer_of(row, old.by if old else None, reviewer)
    review = Review(decision, by, now(), values, own_name=own_name)
    writer.decide(identifier, None if decision == OPEN else review)
    for node in _nodes(database, identifier):
        _validate(node)
    return decision != OPEN or old is not None


def _held_name(writer: Writer, identifier: str, changed: Mapping[str, str]) -> dict[str, str]:
    """A record that came to its name with its treatment is held to the one that was read, so that it can go back."""
    if name := parse_name(changed.get("scientificName", "")):
        if name.canonical in writer.manifest.rejections:
            raise KgbuildError(f"{name.canonical} is a rejected taxon; `kgbuild review undo` takes that back")
    elif names := writer.overlays.record_names.get(identifier):
        return {"scientificName": names[0]}
    return {}


def _decide_unmatched(writer: Writer, identifier: str, decision: str) -> bool:
    """A decision that finds no record can only be repeated or taken back."""
    old = writer.manifest.reviews.get(identifier)
    if not old and identifier in writer.overlays.record_names and decision in (OPEN, REJECTED):
        return False  # it has left with a rejected taxon
    if not old or decision not in (OPEN, old.decision):
        raise KgbuildError(f"the store has no record '{identifier}'; it may have left the store since the export")
    if decision == OPEN:
        writer.decide(identifier, None)
    return decision == OPEN


def _validate(node: Node) -> None:
    types = {
        other: [iri(kind)]
        for predicate, kind in (("kg:taxon", "dwc:Taxon"), ("prov:wasDerivedFrom", "kg:Sentence"))
        for other in node.all(predicate)
        if isinstance(other, NamedNode)
    }
    if violation := next(shacl.check([node], types), None):  # type: ignore[arg-type]
        raise KgbuildError(f"the value {violation.value or ''} breaks the rule {violation.rule}")
