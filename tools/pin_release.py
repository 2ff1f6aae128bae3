"""Write tests/pinned/released/COMMIT.*: the surface of a release, and a project with a store that it wrote.

    python tools/pin_release.py 70a6423 /srv/flora

The project is made in the folder named, which must not exist, because the store records its path.
"""

import csv
import shutil
import sys
import tarfile
from pathlib import Path

from released import ROOT, checked_out, kgbuild, python

PINNED = ROOT / "tests" / "pinned"
ONTOLOGY = """format-version: 1.2
data-version: 2026-01-01

[Term]
id: PO:0025034
name: leaf

[Term]
id: PO:9000001
name: pseudostipule
relationship: part_of PO:0025034
"""
TABLE = 'taxon,description\nCarex nigra (L.) Reichard,"Leaves linear, glaucous, 2–3 mm wide; culms frobnate."\n'


def write_project(code: Path, project: Path) -> None:
    shutil.copytree(code / "corpus", project / "corpus")
    (project / "corpus" / "sedges.csv").write_text(TABLE, "utf-8")
    (project / "po.obo").write_text(ONTOLOGY, "utf-8")
    for command in (
        "load corpus --recognizer crf",
        "ontology add po.obo",
        "lexicon accept frobnate shape --role state",
        "lexicon reject culm --term --role organ",
        "review export review.csv",
    ):
        kgbuild(code, *command.split(), cwd=project)
    decide(project / "review.csv")
    kgbuild(code, "review", "import", "review.csv", "--reviewer", "curator", cwd=project)
    kgbuild(code, "review", "export", "review.csv", cwd=project)
    quads = kgbuild(code, "query", "SELECT ?g ?s ?p ?o { GRAPH ?g { ?s ?p ?o } }", "--format", "json", cwd=project)
    (project / "quads.json").write_bytes(quads)


def decide(table: Path) -> None:
    """Reject, accept and correct the first three occurrences, and reject the last range statement."""
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    rows[0]["decision"] = rows[-1]["decision"] = "reject"
    rows[1]["decision"] = "accept"
    rows[2] |= {"decision": "correct", "locality": "by the old mill"}
    with table.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def without_logs(member: tarfile.TarInfo) -> tarfile.TarInfo | None:
    return None if Path(member.name).name.startswith("LOG") else member


def main(commit: str, project: Path) -> None:
    with checked_out(commit) as code:
        (PINNED / "released" / f"{commit}.surface").write_bytes(python(code, PINNED / "surface.py"))
        project.mkdir()
        write_project(code, project)
    with tarfile.open(PINNED / "released" / f"{commit}.tar.xz", "w:xz", dereference=True) as archive:
        archive.add(project, "project", filter=without_logs)
    shutil.rmtree(project)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2])) if len(sys.argv) == 3 else sys.exit(__doc__)
