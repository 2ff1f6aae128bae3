"""An archive's tables, and the zip file that holds them with meta.xml and eml.xml."""

import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from lxml import etree
from lxml.builder import ElementMaker

from kgbuild.export.dwca.metadata import Metadata, eml
from kgbuild.export.dwca.selection import Selection
from kgbuild.export.dwca.withholding import HiddenPlaces, without_fallbacks
from kgbuild.export.files import NOT_XML, replacing
from kgbuild.graph.nodes import iri
from kgbuild.store.facts import Fact, citation, title_of

Row = dict[str, str | None]
"""Values by Darwin Core term name, or by prefixed name for a term of another vocabulary."""
_TEXT = "http://rs.tdwg.org/dwc/text/"


@dataclass
class Table:
    """The first of each row's terms is its own ID in the core, and the core's ID in an extension."""

    file: str
    row_type: str
    key: str
    always: tuple[str, ...]
    """The terms that have a column even if no row has them."""
    rows: list[Row] = field(default_factory=list)

    def terms(self) -> list[str]:
        used = sorted({term for row in self.rows for term, value in row.items() if value})
        return list(dict.fromkeys([self.key, *self.always, *used]))


@dataclass
class Archive:
    """The core is the first table."""

    portal: ClassVar[str] = "GBIF"
    tables: list[Table]
    left_out: Counter[str] = field(default_factory=Counter)
    """How many facts each reason kept out."""
    withheld: Counter[str] = field(default_factory=Counter)
    """How many rows each reason took a value from."""
    identifiers: dict[str, str] = field(default_factory=dict)
    """The occurrenceID of each record that has a row."""
    flags: Counter[str] = field(default_factory=Counter)
    sources: dict[str, str | None] = field(default_factory=dict)
    """The licence of each work cited."""
    untitled: set[str] = field(default_factory=set)
    """The files that are cited by their names."""

    def cite(self, fact: Fact) -> str:
        self.sources[citation(fact.document)] = fact.document.get("dcterms:rights")
        if not fact.document.get("dcterms:title"):
            self.untitled.add(title_of(fact.document))
        return fact.citation

    def chosen(self, repeats: Sequence[Fact], selection: Selection) -> Fact | None:
        """The one of these records that gives a row, if any does."""
        fact = selection.best(repeats)
        self.left_out["repeated in another document"] += len(repeats) - 1
        if objection := selection.objection(fact):
            self.left_out[objection] += 1
        return None if objection else fact

    def values(self, fact: Fact, selection: Selection) -> dict[str, str]:
        """A record's Darwin Core terms, less those that are in doubt or would undo a curator's change."""
        terms, doubted = fact.terms, selection.doubted(fact)
        doubts = [flag for flag, about in doubted.items() if not about.isdisjoint(terms)]
        self.withheld.update(f"flagged '{flag}'" for flag in doubts)
        sure = {term: value for term, value in terms.items() if not any(term in each for each in doubted.values())}
        if doubts:
            sure["informationWithheld"] = f"Values not yet reviewed: {', '.join(doubts)}"
        return without_fallbacks(sure, fact)

    def quote(self, fact: Fact, hidden: HiddenPlaces, text: str | None = None) -> str | None:
        """A fact's sentence, or other text of its own, unless that gives away a hidden place."""
        if hidden.given_away_by(fact, text or fact.text):
            self.withheld["sentences with a place that a curator changed"] += 1
            return None
        return text or fact.text

    def write(self, path: Path, metadata: Metadata) -> None:
        with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
            for name, content in self.descriptions(metadata).items():
                package.writestr(name, content)
            for table in self.tables:
                terms = table.terms()
                with package.open(table.file, "w", force_zip64=len(table.rows) > 500_000) as out:
                    out.write(_line(term.rpartition(":")[2] for term in terms))
                    out.writelines(_line(map(row.get, terms)) for row in table.rows)

    def descriptions(self, metadata: Metadata) -> dict[str, bytes]:
        """The files that are no tables, by name."""
        return {"meta.xml": self._descriptor(), "eml.xml": eml(metadata, self.sources)}

    def _descriptor(self) -> bytes:
        element = ElementMaker(namespace=_TEXT, nsmap={None: _TEXT})
        form = {"encoding": "UTF-8", "fieldsTerminatedBy": r"\t", "linesTerminatedBy": r"\n", "fieldsEnclosedBy": ""}
        root = element.archive(metadata="eml.xml")
        for extension, table in enumerate(self.tables):
            fields = [
                element.field(index=str(i), term=iri(term if ":" in term else f"dwc:{term}").value)
                for i, term in enumerate(table.terms())
                if i or not extension
            ]
            root.append(
                element(
                    "extension" if extension else "core",
                    element.files(element.location(table.file)),
                    element("coreid" if extension else "id", index="0"),
                    *fields,
                    **form,
                    ignoreHeaderLines="1",
                    rowType=table.row_type,
                )
            )
        return etree.tostring(root, xml_declaration=True, encoding="UTF-8", pretty_print=True)


def _line(cells: Iterable[str | None]) -> bytes:
    return ("\t".join(" ".join(NOT_XML.sub(" ", cell).split()) if cell else "" for cell in cells) + "\n").encode()
