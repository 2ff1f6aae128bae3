import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

import kgbuild
from kgbuild.export.annotations import as_json
from kgbuild.export.dwca.metadata import TEMPLATE

ROOT = Path(__file__).parent.parent
CORPUS = ROOT / "corpus"
SHARED = ROOT.parent / "shared"
HEADING = "Carex nigra (L.) Reichard\n\n"

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the reference data in ../shared/data")
    return SHARED / "data"


@pytest.fixture(scope="session")
def score(data):
    """Scores a folder of the reference data with its own scorer."""

    def run(task, documents, gold):
        sys.path.insert(0, str(SHARED / "tools"))
        import score as scorer

        return scorer.score(task, documents, scorer.read_lines(data / gold))

    return run


def annotated(paths, **options):
    return [json.loads(json.dumps(as_json(each))) for each in kgbuild.annotate(paths, kgbuild.Options(**options))]


@pytest.fixture
def annotate(tmp_path):
    """The JSON for a text. Entities may be marked in it as [words|T], by the first letter of the type."""
    kinds = {"T": "Taxon", "G": "GeographicalLocation", "H": "Habitat", "P": "Person", "D": "TemporalExpression"}

    def run(text, **options):
        lines = []
        while mark := re.search(r"\[([^\[\]|]+)\|([TGHPD])\]", text):
            text = text[: mark.start()] + mark[1] + text[mark.end() :]
            lines.append(f"T{len(lines) + 1}\t{kinds[mark[2]]} {mark.start()} {mark.start() + len(mark[1])}\t{mark[1]}")
        (tmp_path / "input.txt").write_text(text, "utf-8", newline="")
        (tmp_path / "input.ann").write_text("\n".join(lines), "utf-8")
        return annotated(tmp_path / "input.txt", **{"given_entities": bool(lines), **options})[0]

    return run


@pytest.fixture(scope="session")
def loaded(tmp_path_factory):
    """The example corpus in a store that no test changes."""
    folder = tmp_path_factory.mktemp("loaded") / "store"
    assert kgbuild.load(CORPUS, folder).problems == []
    return folder


@pytest.fixture
def store(loaded, tmp_path):
    """A copy of that store, to change."""
    return Path(shutil.copytree(loaded, tmp_path / "store"))


def rows(folder, query, **params):
    result = kgbuild.Store(folder).query(query, params)
    names = [variable.value for variable in result.variables]
    return [{name: row[name].value for name in names if row[name] is not None} for row in result]


def quads(folder):
    return {tuple(row.values()) for row in rows(folder, "SELECT ?g ?s ?p ?o { GRAPH ?g { ?s ?p ?o } }")}


@pytest.fixture
def cli(tmp_path):
    def run(*arguments, expect=0):
        command = [sys.executable, "-m", "kgbuild", *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert "Traceback" not in done.stderr
        assert done.returncode == expect, done.stderr
        return done

    return run


@pytest.fixture
def metadata(tmp_path):
    (tmp_path / "metadata.toml").write_text(TEMPLATE.replace("What it holds", "Sedges & <rushes>"), "utf-8-sig")
    return tmp_path / "metadata.toml"


@pytest.fixture
def page():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page, errors = browser.new_page(), []
        page.on("console", lambda message: errors.append(message.text))
        yield page
        browser.close()
    assert errors == []
