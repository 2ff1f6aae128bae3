"""Publishers' PDFs: treated species, holotypes, and the fields of the citation that the first page gives."""

from dataclasses import fields

from common import DATA, gold, score, show

import kgbuild
from kgbuild.export.annotations import as_json

HELD_OUT = ("annales-botanici-fennici", "botanical-studies", "raffles", "south-african-journal", "integrative-biosci")


def main() -> None:
    labels = gold("pdfs/gold.jsonl")
    for name, held_out in (("development", False), ("held out", True)):
        own = [paper for paper in labels if paper["file"].startswith(HELD_OUT) == held_out]
        results = kgbuild.annotate([DATA / "pdfs/files" / paper["file"] for paper in own])
        found = [each for each in results if not isinstance(each, kgbuild.Problem)]
        show(name, score("papers", [as_json(each) for each in found], own))
        sources = [each.document.source for each in found]
        given = {field.name: sum(bool(getattr(each, field.name)) for each in sources) for field in fields(sources[0])}
        show(f"  papers of {len(own)} with", given)
