"""What the recogniser is given to read."""

import subprocess
import sys

import pytest

from kgbuild.extract.mentions import entities
from kgbuild.extract.records import fields

ARTICLE = (
    "Introduction\n\nThe terms follow Berg (1998). It was compared with Carex elata, which is taller.\n\n"
    "We have found that C. lasiocarpa occurs in Norway.\n\n"
    "References\n\nBerg A (1998) Notes on Carex lasiocarpa in Sweden. Nordic Journal of Botany 18: 1-9.\n"
)


@pytest.mark.parametrize(
    ("recognizer", "is_long", "is_read"),
    [("transformer", False, True), ("transformer", True, False), ("crf", True, True)],
)
def test_the_references_of_a_long_text_are_not_read_and_no_fact_is_lost(
    annotate, monkeypatch, recognizer, is_long, is_read
):
    if is_long:
        monkeypatch.setattr(entities, "LONGEST_PAGE", 0)
    found = annotate(ARTICLE, recognizer=recognizer)
    assert [(each["scientificName"], each["countryCode"]) for each in found["distributions"]] == [
        ("Carex lasiocarpa", "NO")
    ]
    texts = {each["text"] for each in found["entities"]}
    assert "Carex lasiocarpa" in texts
    assert ("Sweden" in texts) == is_read


def test_a_sentence_is_searched_for_its_elevation_once_however_many_taxa_it_has(annotate, monkeypatch):
    searched, find_height = [], fields.find_height
    monkeypatch.setattr(fields, "find_height", lambda *given: searched.append(given[2:]) or find_height(*given))
    found = annotate("Carex nigra, Carex elata and Poa annua occur in Norway at 300 m.", recognizer="crf")
    assert [each["minimumElevationInMeters"] for each in found["distributions"]] == [300] * 3
    assert len(searched) == 1


def test_the_command_line_limits_the_threads_of_numpy_before_it_is_imported():
    check = "import sys, kgbuild.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
