"""The cache of shipped data, and the tables that are searched as they lie."""

import random

import pytest
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from kgbuild.core import tables
from kgbuild.core.cache import prepared
from kgbuild.languages.identifier import ranker


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("KGBUILD_CACHE", str(tmp_path / "cache"))
    (file := tmp_path / "source").write_text("one")
    return file


def test_data_is_made_once_for_each_state_of_its_source(source):
    assert prepared("a", [source], lambda: b"first") == b"first"
    assert prepared("a", [source], lambda: b"second") == b"first"
    source.write_text("two")
    assert prepared("a", [source], lambda: b"third") == b"third"
    assert [file.name for file in (source.parent / "cache/tables").iterdir()] == ["a"]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-1], lambda data: data[:-1] + b"!"])
def test_a_damaged_copy_is_made_again(source, damage):
    prepared("a", [source], lambda: b"first")
    copy = source.parent / "cache/tables/a"
    copy.write_bytes(damage(copy.read_bytes()))
    assert prepared("a", [source], lambda: b"again") == b"again"


def test_a_cache_that_cannot_be_written_is_done_without(source):
    (source.parent / "cache").write_text("a file, not a folder")
    assert prepared("a", [source], lambda: b"first") == b"first"


@pytest.mark.parametrize(
    "name", ["genera.txt.xz", "families.txt.xz", "epithets.txt.xz", "places.tsv.xz", "backbone.tsv.xz"]
)
def test_the_searched_tables_are_sorted(name):
    keys = [line.partition("\t")[0] for line in tables.lines(name)]
    assert keys == sorted(keys)


def test_a_sorted_table_answers_as_a_dictionary_does():
    chance = random.Random(0)
    keys = sorted({"".join(chance.choices("abé.", k=chance.randint(0, 7))) for _ in range(4000)})
    listed = {key: [[str(n), "x"] for n in range(chance.choice([1] * 200 + [2, 600]))] for key in keys[::2]}
    table = tables.SortedTable("\n".join("\t".join([key, *row]) for key in listed for row in listed[key]).encode())
    words = tables.SortedTable("\n".join(listed).encode())
    for key in [*keys, "zzz", "\ud800", f"{keys[2]}\n{keys[4]}", f"{keys[2]}\t0"]:
        assert table.rows(key) == listed.get(key, [])
        assert words.has_line(key) == (key in listed)
    assert table.rows_with("1") == [[key, "1", "x"] for key in listed if listed[key][1:]]


def test_the_cached_identifier_ranks_as_the_library_does(source):
    whole = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    whole.set_languages(codes := ["en", "fr", "la"])
    words = "Feuilles ovales, à bords dentés"
    assert ranker(codes)(words) == whole.rank(words)
