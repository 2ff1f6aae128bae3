"""An archive's tables, and the zip file that holds them with meta.xml and eml.xml."""

import zipfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from lxml import etree
from lxml.builder import ElementMaker

from kgbuild.export.dwca.metadata import Metadata, eml
from kgbuild.export.files import NOT_XML, replacing
from kgbuild.graph.nodes import iri
from kgbuild.store.facts import Fact, citation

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

    tables: list[Table]
    left_out: Counter[str] = field(default_factory=Counter)
    """How many facts each reason kept out."""
    flags: Counter[str] = field(default_factory=Counter)
    sources: dict[str, str | None] = field(default_factory=dict)
    """The licence of each work cited."""

    def cite(self, fact: Fact) -> str:
        self.sources[citation(fact.document)] = fact.document.get("dcterms:rights")
        return fact.citation

    def chosen(self, records: Iterable[Fact], min_confidence: float, *, reviewed_only: bool) -> list[Fact]:
        """A reviewed record passes whatever its confidence. Of one in two documents, the better cited is kept."""
        kept: dict[str | None, Fact] = {}
        for fact in records:
            reviewed, identifier = fact.node.get("kg:review"), fact.node.get("dcterms:identifier")
            if not reviewed and reviewed_only:
                self.left_out["not reviewed"] += 1
            elif not reviewed and float(fact.node.get("kg:confidence") or 0) < min_confidence:
                self.left_out[f"with a confidence below {min_confidence:g}"] += 1
            else:
                self.left_out["repeated in another document"] += identifier in kept
                kept[identifier] = max(kept.get(identifier, fact), fact, key=lambda each: len(each.citation))
        return list(kept.values())

    def write(self, path: Path, metadata: Metadata) -> None:
        with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as package:
            package.writestr("meta.xml", self._descriptor())
            package.writestr("eml.xml", eml(metadata, self.sources))
            for table in self.tables:
                terms = table.terms()
                with package.open(table.file, "w", force_zip64=len(table.rows) > 500_000) as out:
                    out.write(_line(term.rpartition(":")[2] for term in terms))
                    out.writelines(_line(map(row.get, terms)) for row in table.rows)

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
