import pytest
from conftest import HEADING, rows

import kgbuild

LENGTHS = {
    "2–5 cm": "20–50 mm",
    "(1–)2–4+(–7) dm": "(100–)200–400+(–700) mm",
    "to 1.5 m": "to 1500 mm",
    "ca. 3 mm": "ca. 3 mm",
    "2 in.": "50.8 mm",
}


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("measured")
    organs = ("Leaves", "Stems", "Rhizomes", "Petals", "Peduncles")
    text = " ".join(f"{organ} {length} long." for organ, length in zip(organs, LENGTHS, strict=True))
    (folder / "a.txt").write_text(HEADING + text, "utf-8")
    kgbuild.load(folder / "a.txt", folder / "s", kgbuild.Options(recognizer="crf"))
    return folder / "s"


def test_a_length_agrees_with_its_unit(measured):
    query = """SELECT ?value { ?trait dwc:measurementValue ?value ; dwc:measurementUnit "mm" ; kg:start ?start ;
               dwciri:measurementUnit obo:UO_0000016 } ORDER BY ?start"""
    assert [row["value"] for row in rows(measured, query)] == list(LENGTHS.values())


def test_the_description_gives_a_length_as_written(measured):
    assert rows(measured, "description", taxon="Carex nigra")[0]["value"] == "2–5 cm"
