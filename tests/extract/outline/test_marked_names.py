import csv
import io
import zipfile

import pytest
from conftest import annotated, rows

import kgbuild
from kgbuild.extract.outline.marked_names import with_own_names
from kgbuild.languages.language import language_for
from kgbuild.read.xml import read_xml

RANGE = "Distribution. Norway."


def part(kind, word):
    return f'<tp:taxon-name-part taxon-name-part-type="{kind}">{word}</tp:taxon-name-part>'


def taxpub(*headings):
    treatments = "".join(
        f"<tp:taxon-treatment><tp:nomenclature>{heading}</tp:nomenclature>"
        f'<tp:treatment-sec sec-type="distribution"><p>{RANGE}</p></tp:treatment-sec></tp:taxon-treatment>'
        for heading in headings
    )
    return f'<article xmlns:tp="http://www.plazi.org/taxpub"><body>{treatments}</body></article>'


def name(*parts):
    return f"<tp:taxon-name>{''.join(parts)}</tp:taxon-name>"


def plazi(attributes, printed, after=""):
    return (
        '<document><treatment><subSubSection type="nomenclature"><paragraph>'
        f"<taxonomicName {attributes}>{printed}</taxonomicName>{after}</paragraph></subSubSection>"
        f'<subSubSection type="distribution"><paragraph>{RANGE}</paragraph></subSubSection></treatment></document>'
    )


OSMIA, ROSA = part("genus", "Osmia"), part("genus", "Rosa")
UNPRINTED = '<tp:taxon-name-part taxon-name-part-type="genus" reg="Osmia"/>'
MELANOSMIA = part("subgenus", "Melanosmia")
SUBGENUS = ("Melanosmia", "subgenus", "Osmia")
FORMULA = ("Rosa canina × Rosa gallica", "species", "Rosa")


@pytest.mark.parametrize(
    ("ending", "content", "expected"),
    [
        ("xml", taxpub(name(OSMIA, " (", MELANOSMIA, ")")), SUBGENUS),
        ("xml", taxpub(name(OSMIA, MELANOSMIA)), SUBGENUS),
        ("xml", taxpub(name(OSMIA), name(MELANOSMIA)), SUBGENUS),
        ("xml", taxpub(name(OSMIA), "<label>Subgenus</label>" + name(part("genus", "Melanosmia"))), SUBGENUS),
        ("xml", taxpub(name(OSMIA, part("subgenus", "Osmia"))), ("Osmia (Osmia)", "subgenus", "Osmia")),
        ("xml", taxpub(name(ROSA, " sect. ", part("section", "Caninae"))), ("Rosa Caninae", "section", "Rosa")),
        ("xml", taxpub(name(ROSA, part("species", "canina"), " × ", ROSA, part("species", "gallica"))), FORMULA),
        ("xml", plazi('genus="Osmia" rank="genus"', "Osmia", " (Melanosmia) Friese, 1885"), SUBGENUS),
        ("xml", plazi('genus="Rosa" species="canina" rank="species"', "Rosa canina", " × R. gallica"), FORMULA),
        ("csv", "taxon,distribution\nOsmia (Melanosmia),Norway\n", SUBGENUS),
        ("csv", "taxon,distribution\nRosa canina x gallica,Norway\n", FORMULA),
        ("csv", "genus,species,distribution\nRosa,× alba,Norway\n", ("Rosa alba", "species", "Rosa")),
    ],
)
def test_a_marked_treatment_keeps_its_own_name(tmp_path, ending, content, expected):
    (file := tmp_path / f"input.{ending}").write_text(content, "utf-8")
    found = annotated(file, recognizer="crf")[0]
    last = found["treatments"][-1]
    assert (last["taxon"], last["rank"], last["parent"]) == expected
    assert found["distributions"][-1]["scientificName"] == expected[0]


@pytest.mark.parametrize(
    "content",
    [
        taxpub("<label>Subgenus</label>" + name(UNPRINTED, MELANOSMIA)),
        plazi('genus="Osmia" subGenus="Melanosmia" rank="subGenus"', "Melanosmia"),
    ],
)
def test_tags_supply_the_genus_that_is_not_printed(content):
    document = read_xml("input.xml", content.encode())
    own = with_own_names(document.text, document.markup, language_for())
    assert own.treatments[0].name.scientific == "Osmia (Melanosmia)"


def test_each_is_a_node_and_a_row_of_the_checklist(tmp_path, metadata, cli):
    parents = {
        "Rosa L.": None,
        "Rosa subg. Rosa": "Rosa L.",
        "Rosa sect. Rosa": "Rosa L.",
        "Rosa ser. Caninae": "Rosa L.",
        "Rosa canina L.": "Rosa L.",
        "Rosa canina × Rosa gallica": "Rosa L.",
        "Rosa ×alba L.": "Rosa L.",
        "Rosa ×alba nothovar. minor Lund": "Rosa ×alba L.",
        "Osmia Panzer, 1806": None,
        "Osmia (Osmia) Panzer, 1806": "Osmia Panzer, 1806",
        "Osmia (Melanosmia) Friese, 1885": "Osmia Panzer, 1806",
        "×Sorbaronia Lund": None,
    }
    (table := tmp_path / "taxa.csv").write_text(
        "taxon,distribution\n" + "".join(f'"{each}",Norway\n' for each in parents), "utf-8"
    )
    kgbuild.load(table, store := tmp_path / "store", kgbuild.Options(recognizer="crf"))
    query = "SELECT ?name { ?taxon a dwc:Taxon ; dwc:scientificName ?name MINUS { ?taxon kg:implied true } }"
    assert sorted(row["name"] for row in rows(store, query)) == sorted(parents)
    cli("export", "checklist", "out.zip", "--metadata", metadata, "--store", store)
    core = zipfile.ZipFile(tmp_path / "out.zip").read("taxon.txt").decode()
    listed = list(csv.DictReader(io.StringIO(core), delimiter="\t"))
    names = {row["taxonID"]: row["scientificName"] for row in listed}
    exported = {row["scientificName"]: names.get(row["parentNameUsageID"]) for row in listed}
    families = {"Rosa L.": "Rosaceae", "Osmia Panzer, 1806": "Megachilidae"}
    assert {name: exported[name] for name in parents} == parents | families
