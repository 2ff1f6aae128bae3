"""The share of a released store's true records that keep their occurrenceID through `load --refresh`."""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from common import DATA, ROOT, SCORER, gold, show

sys.path.append(str(ROOT / "tools"))
import released

QUERY = """SELECT ?file ?id ?start ?end {
    ?record dwc:basisOfRecord "MaterialCitation" ; dcterms:identifier ?id ; kg:start ?start ; kg:end ?end ;
        prov:wasDerivedFrom/dcterms:isPartOf/kg:file ?file }"""


def main() -> None:
    plazi = {each["file"]: each["specimens"] for each in gold("plazi/gold.jsonl")}
    journals = {
        each["file"]: [record for passage in each["passages"] for record in passage["records"]]
        for each in gold("journals/records.jsonl")
    }
    with released.checked_out() as code:
        for name, labels in (("plazi", plazi), ("journals", journals)):
            with tempfile.TemporaryDirectory() as folder:
                store = Path(folder) / "store"
                files = [DATA / name / "text" / file for file, specimens in labels.items() if specimens]
                released.kgbuild(code, "load", *files, "--store", store, "--recognizer", "crf", "--jobs", 1)
                before = specimens(code, store)
                released.kgbuild(ROOT, "load", "--refresh", "--store", store, "--jobs", 1)
                show(name, kept(labels, before, specimens(ROOT, store)))


def specimens(code: Path, store: Path) -> dict[str, list[dict]]:
    answer = json.loads(released.kgbuild(code, "query", QUERY, "--store", store, "--format", "json"))
    found = defaultdict(list)
    for row in answer["results"]["bindings"]:
        span = {end: int(row[end]["value"]) for end in ("start", "end")}
        found[Path(row["file"]["value"]).name].append({"id": row["id"]["value"], **span})
    return found


def kept(labels: dict[str, list[dict]], before: dict[str, list[dict]], after: dict[str, list[dict]]) -> dict:
    """A true record is the best match of a labelled specimen. Its identifier must still be on that specimen."""
    true = same = 0
    for file, labelled in labels.items():
        left, now = list(before[file]), {each["id"]: each for each in after[file]}
        for specimen in labelled:
            if old := SCORER["best_match"](specimen, left):
                left.remove(old)
                true += 1
                same += old["id"] in now and bool(SCORER["best_match"](specimen, [now[old["id"]]]))
    return {"kept": round(100 * same / true, 1), "n": true}
