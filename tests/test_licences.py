import csv
import re
import runpy
import tomllib

import pytest
from conftest import ROOT

NOTICE = (ROOT / "NOTICE").read_text("utf-8")
GLOSSARY = ROOT / "ontologies" / "glossary.tsv"
CODE_AND_PAGES = {".py", ".pyc", ".typed", ".toml", ".html", ".css", ".js", ".svg"}
SHIPPED = sorted(
    path
    for folder in ("kgbuild", "ontologies")
    for path in (ROOT / folder).rglob("*.*")
    if path.is_file() and path.suffix not in CODE_AND_PAGES and not path.name.startswith(".")
)


def rows(path):
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t"))


def entry(name):
    """The paragraph of NOTICE that has this file among its headings."""
    return next((part for part in NOTICE.split("\n\n") if re.search(rf"^\S+/{re.escape(name)}$", part, re.M)), "")


def test_the_search_finds_tables_and_models():
    assert {"genera.txt.xz", "copious.onnx", "glossary.tsv"} <= {path.name for path in SHIPPED}


@pytest.mark.parametrize("name", [path.name for path in SHIPPED if path.name != "outlines.tsv.xz"])
def test_notice_gives_the_licence_of_each_shipped_file(name):
    assert re.search(r"Apache-2\.0|CC BY|CC0|LGPL|(MIT|Unicode|WordNet) licence|public domain", entry(name))


def test_notice_says_that_the_outlines_come_with_no_licence():
    assert re.search(r"\(TDWG\).*state no licence", entry("outlines.tsv.xz"), re.S)


def test_notice_names_each_aligned_ontology():
    aligned = {row["object_id"].partition(":")[0] for row in rows(ROOT / "ontologies" / "alignment.sssom.tsv")}
    assert aligned == set(re.findall(r"- (\w+),", entry("alignment.sssom.tsv")))


def test_the_texts_that_must_go_with_a_copy_are_shipped():
    assert "Permission is hereby granted, free of charge" in NOTICE
    assert "Princeton University and LICENSEE agrees to preserve same" in NOTICE
    patterns = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["license-files"]
    assert {"LICENSE", "NOTICE", "LGPL-2.1.txt"} <= {path.name for pattern in patterns for path in ROOT.glob(pattern)}


def test_the_glossary_has_only_licensed_sources():
    credited = set(re.findall(r"- ([\w-]+):", entry("glossary.tsv")))
    assert {row["source"] for row in rows(GLOSSARY)} == credited == {"fna", "treatise", "model-labelled"}


def test_the_glossary_takes_no_taxon_or_period_for_a_term():
    assert not {"productus", "strophomenidae", "lingulid", "orthide", "permian"} & {
        row["word"] for row in rows(GLOSSARY)
    }


def test_the_glossary_is_built_from_the_licensed_sources_alone(data, tmp_path):
    for name in ("fna.csv", "treatise.csv"):
        (tmp_path / name).write_bytes((data / "glossaries" / name).read_bytes())
    build = runpy.run_path(str(ROOT / "tools" / "build_glossary.py"))["glossary"]
    assert build(tmp_path).splitlines() == GLOSSARY.read_text("utf-8").splitlines()
