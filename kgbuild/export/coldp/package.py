"""The package's tables and references, and the zip file that holds them with metadata.yaml."""

import datetime
import math
from dataclasses import dataclass, field
from typing import ClassVar

import yaml

from kgbuild.export.dwca.archive import Archive, Row, Table
from kgbuild.export.dwca.metadata import METHOD, Metadata
from kgbuild.graph.nodes import Node
from kgbuild.store.facts import Fact, citation, urn_of


@dataclass
class Package(Archive):
    portal: ClassVar[str] = "ChecklistBank"
    works: dict[str, Node] = field(default_factory=dict)
    """The documents that rows refer to, by their IDs."""

    def add(self, name: str, first_columns: tuple[str, ...], rows: list[Row]) -> None:
        """Only the first table is written even if it has no rows."""
        if rows or not self.tables:
            self.tables.append(Table(f"{name}.tsv", name, first_columns[0], first_columns, rows))

    def reference(self, fact: Fact) -> str:
        self.cite(fact)
        self.works[identifier := urn_of(fact.document)] = fact.document
        return identifier

    def add_references(self) -> None:
        """Each is one string. The schema's `issued` needs a day, and the other parts would cite a work with no year."""
        rows: list[Row] = [
            {"ID": identifier, "citation": citation(work), "doi": work.get("kg:doi")}
            for identifier, work in sorted(self.works.items())
        ]
        self.add("Reference", ("ID", "citation"), rows)

    def descriptions(self, metadata: Metadata) -> dict[str, bytes]:
        given, family = metadata.creator_names
        person = {"given": given, "family": family, "email": metadata.email, "organisation": metadata.organization}
        agent = {key: value for key, value in person.items() if value}
        about = {
            "title": metadata.title,
            "description": metadata.description,
            "issued": datetime.date.today().isoformat(),
            "creator": [agent],
            "contact": dict(agent),  # a copy, or YAML writes an alias
            "publisher": {"organisation": metadata.organization},
            "license": metadata.license,
            "notes": METHOD,
        }
        return {"metadata.yaml": yaml.safe_dump(about, allow_unicode=True, sort_keys=False, width=math.inf).encode()}
