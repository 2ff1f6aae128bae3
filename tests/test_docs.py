"""The manual's examples run, and its links and lists are whole."""

import re
import shlex
import shutil

import pytest
from conftest import CORPUS, ROOT

from kgbuild.extract.mentions.relations import REASONS
from kgbuild.extract.morphology.bootstrap import MODULES
from kgbuild.knowledge.standard_traits import definitions

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_python_example(tmp_path, monkeypatch, capsys):
    shutil.copytree(CORPUS, tmp_path / "corpus")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page("commands.md"), re.S)[1])
    assert "Arnica montana" in capsys.readouterr().out


def test_the_example_queries(cli, loaded):
    for line in re.search(r"```sh\n(.*?)```", page("queries.md"), re.S)[1].replace("\\\n", "").splitlines():
        assert "Arnica montana" in cli(*shlex.split(line)[1:], "--store", loaded).stdout


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\((?!http)([^)#]+)", path.read_text("utf-8")):
        assert (path.parent / target).exists(), target


def test_every_module_and_rule_is_described():
    assert [name for name in MODULES if f"`{name}`" not in page("traits.md")] == []
    assert [name for name in REASONS.values() if f"`{name}`" not in page("occurrences.md")] == []


def test_the_trait_table_and_its_definitions(cli, loaded, tmp_path):
    manual = page("trait-table.md")
    assert [name for name in definitions().traits if f"`{name}`" not in manual] == []
    (tmp_path / "own.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.S)[1])
    cli("export", "traits", "t.csv", "--definitions", "own.toml", "--store", loaded)
    assert "Arnica montana,flower_colour,yellow" in (tmp_path / "t.csv").read_text("utf-8")


def test_the_way_from_papers_to_an_archive(cli, tmp_path):
    shutil.copytree(CORPUS, tmp_path / "corpus")
    (tmp_path / "metadata.toml").write_text(re.search(r"```toml\n(.*?)```", page("publishing.md"), re.S)[1])
    for line in "".join(re.findall(r"```sh\n(.*?)```", page("publishing.md"), re.S)).splitlines():
        cli(*shlex.split(line)[1:])
    assert {"occurrences.zip", "checklist.zip", "graph.trig.gz"} <= {path.name for path in tmp_path.iterdir()}


def test_the_example_of_identifying(cli, loaded):
    line = re.search(r"```sh\n(.*?)```", page("identification.md"), re.S)[1]
    assert "1. Arnica montana" in cli(*shlex.split(line)[1:], "--store", loaded).stdout
