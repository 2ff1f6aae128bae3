"""However files move or change, no text is in the store twice, and none leaves it unasked."""

import shutil

import pytest
from conftest import CORPUS, HEADING, quads

import kgbuild
from kgbuild.core import rules

FAST = kgbuild.Options(recognizer="crf")
PAGES = kgbuild.Options(recognizer="crf", pages=True)


def load(project, options=FAST, **more):
    return kgbuild.load(project / "corpus", project / "kgstore", options, **more)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    (project := tmp_path_factory.mktemp("original")).joinpath("corpus").mkdir()
    for name in ("flora.txt", "ants.txt"):
        shutil.copy(CORPUS / name, project / "corpus")
    return project, load(project).counts


@pytest.fixture
def project(original, tmp_path):
    """A copy, whose original is still there."""
    return shutil.copytree(original[0], tmp_path / "project")


@pytest.fixture
def counts(original):
    return original[1]


def edit(file):
    file.write_text(file.read_text("utf-8").replace("yellow", "orange", 1), "utf-8")


def sizes(counts):
    return counts["documents"], counts["traits"], counts["occurrences"]


def test_a_copied_project_is_unchanged(project):
    report = load(project)
    assert (report.loaded, len(report.unchanged), report.warnings) == ([], 2, [])


def test_a_renamed_project_with_an_edit(project, counts):
    load(project)
    edit((moved := project.rename(project.with_name("renamed"))) / "corpus/flora.txt")
    assert sizes(load(moved).counts) == sizes(counts)
    assert len(kgbuild.reload(moved / "kgstore").loaded) == 2
    assert kgbuild.Store(moved / "kgstore").remove(moved / "corpus/ants.txt") == [str(moved / "corpus/ants.txt")]


def test_a_store_moved_away_from_its_files(original, tmp_path):
    store = shutil.copytree(original[0] / "kgstore", tmp_path / "elsewhere")
    assert len(kgbuild.load(original[0] / "corpus", store, FAST).unchanged) == 2


def test_a_renamed_and_edited_file_replaces_the_old(project, counts):
    edit((project / "corpus/flora.txt").rename(project / "corpus/asters.txt"))
    report = load(project)
    assert sizes(report.counts) == sizes(counts)
    assert report.unloaded == [str(project / "corpus/flora.txt")]
    assert "replaced by" in report.warnings[0].cause


def test_a_folder_renamed_first_and_edited_later(project, counts):
    load(project)
    folder = (project / "corpus").rename(project / "papers")
    assert kgbuild.load(folder, project / "kgstore", FAST).warnings == []
    (folder / "flora.txt").write_text(HEADING + "Leaves ovate.")
    assert kgbuild.load(folder, project / "kgstore", FAST).counts["documents"] == 2


def test_another_species_in_the_same_words_replaces_nothing(tmp_path):
    (tmp_path / "corpus").mkdir()
    words = "Leaves ovate, hairy, 3–5 cm; stems erect, smooth; spikes terminal, brown."
    (tmp_path / "corpus/a.txt").write_text(HEADING + words)
    load(tmp_path)
    (tmp_path / "corpus/a.txt").unlink()
    (tmp_path / "corpus/b.txt").write_text(HEADING.replace("nigra", "alba") + words)
    report = load(tmp_path)
    assert (report.counts["documents"], report.unloaded) == (2, [])


def test_an_edited_copy_beside_its_original_is_named(project):
    (project / "drafts").mkdir()
    edit(shutil.copyfile(project / "corpus/flora.txt", project / "drafts/flora.txt"))
    [warning] = kgbuild.load(project / "drafts", project / "kgstore", FAST).warnings
    assert "both are loaded" in warning.cause


def test_with_and_without_pages(project, counts):
    before = quads(project / "kgstore")
    assert load(project, PAGES).counts["documents"] == 1
    assert load(project).counts == counts
    assert quads(project / "kgstore") == before


def test_one_page_of_a_book_does_not_unload_the_book(project):
    load(project, PAGES)
    report = kgbuild.load(project / "corpus/ants.txt", project / "kgstore", FAST)
    assert report.unloaded == []
    assert "as one work" in report.warnings[0].cause


def test_a_file_that_is_gone_is_named_and_pruned_only_when_asked(project, counts, cli):
    (project / "corpus/ants.txt").unlink()
    command = ("load", "project/corpus", "--store", "project/kgstore", "--recognizer", "crf")
    assert "ants.txt: is gone" in cli(*command).stderr
    assert kgbuild.Store(project / "kgstore").info().counts["traits"] == counts["traits"]
    assert "Unloaded 1 files" in cli(*command, "--prune").stdout
    assert kgbuild.Store(project / "kgstore").info().counts["documents"] == 1


def test_pruning_keeps_to_the_folders_named_and_spares_one_that_is_missing(project):
    load(project)
    shutil.rmtree(project / "corpus")
    (project / "other").mkdir()
    (project / "other/a.txt").write_text(HEADING + "Leaves ovate.")
    report = kgbuild.load([project / "other", project / "corpus"], project / "kgstore", FAST, prune=True)
    assert (report.unloaded, report.counts["documents"]) == ([], 3)
    assert kgbuild.reload(project / "kgstore", prune=True).counts["documents"] == 1


def test_a_change_of_rules_or_models_annotates_again(project, tmp_path, monkeypatch):
    assert {"copious.crf", "glossary.tsv", "extractor.py"} <= {
        f.name for each in rules.FOLDERS for f in each.rglob("*")
    }
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules/new.crf").write_bytes(b"weights")
    with monkeypatch.context() as patch:
        patch.setattr(rules, "FOLDERS", (*rules.FOLDERS, tmp_path / "rules"))
        rules.rules_digest.cache_clear()
        loaded = load(project).loaded
    rules.rules_digest.cache_clear()
    assert len(loaded) == 2
