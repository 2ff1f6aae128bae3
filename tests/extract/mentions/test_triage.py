import subprocess
import sys

import pytest

from kgbuild.core.model import Name, Section, Span
from kgbuild.extract.mentions import recognizers, triage
from kgbuild.extract.records import fields
from kgbuild.languages.language import language_for

SEDGE = Name("Carex nigra", "Carex nigra", "species")
PLACED = "Carex nigra grows in Norway."
BARE = "It was compared with Carex elata, which is taller."


@pytest.fixture
def read(monkeypatch):
    """The stretches that the slow model is given, and the entities that are found without it."""
    load = recognizers.load

    def run(text, kind, *, model="transformer", long=True, **section):
        given = []

        class Slow:
            def recognize(self, text, spans):
                given.extend(text[start:end] for start, end in spans)
                return []

        monkeypatch.setattr(recognizers, "load", lambda name: load(name) if name == "crf" else Slow())
        reader = triage.Triage(model, [Section(0, len(text), kind, **section)], language_for())
        found = reader.recognize(text + " " * triage.LONGEST_PAGE * long, [Span(0, len(text))])
        return given, {text[each.start : each.end] for each in found}

    return run


@pytest.mark.parametrize(
    "telling", [PLACED, "It lives in lowland forest.", "The adults were seen in June 1998.", "Carex is rare in Peru."]
)
def test_prose_is_read_only_where_it_may_give_a_fact(read, telling):
    assert read(f"{BARE} {telling} {BARE}", "notes", taxon=SEDGE) == ([telling], {"Carex elata"})


def test_neighbouring_sentences_are_read_together(read):
    assert read(f"{PLACED} {PLACED} {BARE} {PLACED}", "text")[0] == [f"{PLACED} {PLACED}", PLACED]


def test_a_cited_year_is_no_reason_to_read(read):
    assert read("The terms follow Berg (1998).", "text")[0] == []


@pytest.mark.parametrize("kind", ["heading", "nomenclature", "distribution", "habitat"])
def test_what_states_names_and_ranges_is_always_read(read, kind):
    assert read(BARE, kind, taxon=SEDGE)[0] == [BARE]


@pytest.mark.parametrize(
    ("kind", "language"), [("key", "en"), ("caption", "en"), ("front", "en"), ("material", "en"), ("notes", "fr")]
)
def test_the_crf_reads_what_the_transformer_could_make_no_record_of(read, kind, language):
    assert read(PLACED, kind, taxon=SEDGE, language=language) == ([], {"Carex nigra", "Norway"})


def test_no_model_reads_references(read):
    assert read(PLACED, "references") == ([], set())


@pytest.mark.parametrize("how", [{"long": False}, {"model": b"a user's"}])
def test_a_page_is_read_whole_as_is_any_text_by_a_users_model(read, how):
    assert read(PLACED, "references", **how)[0] == [PLACED]


def test_a_long_text_gives_the_facts_of_a_short_one(annotate, monkeypatch):
    text = (
        f"Introduction\n\nThe terms follow Berg (1998). {BARE}\n\nWe have found that C. nigra occurs in Norway.\n\n"
        "References\n\nBerg A (1998) Notes on Carex nigra in Sweden. Nordic Journal of Botany 18: 1-9.\n"
    )
    whole = annotate(text)
    monkeypatch.setattr(triage, "LONGEST_PAGE", 0)
    shared = annotate(text)
    for found in (whole, shared):
        assert [(each["scientificName"], each["countryCode"]) for each in found["distributions"]] == [
            ("Carex nigra", "NO")
        ]
    assert ["Sweden" in {each["text"] for each in found["entities"]} for found in (whole, shared)] == [True, False]


def test_a_sentence_is_searched_for_its_elevation_once_however_many_taxa_it_has(annotate, monkeypatch):
    searched, find_height = [], fields.find_height
    monkeypatch.setattr(fields, "find_height", lambda *given: searched.append(given[2:]) or find_height(*given))
    found = annotate("Carex nigra, Carex elata and Poa annua occur in Norway at 300 m.", recognizer="crf")
    assert [each["minimumElevationInMeters"] for each in found["distributions"]] == [300] * 3
    assert len(searched) == 1


def test_the_command_line_limits_the_threads_of_numpy_before_it_is_imported():
    check = "import sys, kgbuild.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
