import json
import re
import zipfile

import pytest
import yaml
from archives import table, tables

import kgbuild
from kgbuild.export.coldp import names, type_material
from kgbuild.knowledge.places import country_names

PAPER = """Carex nigra (L.) Reichard

Carex vulgaris Fries, 1842: 153.

Carex dubia Berg, 1850: 12.

Common name: black sedge.

Description. Leaves linear, 3–5 cm long, usually glabrous.

Distribution. Norway and Texas. Introduced in Chile. Absent from Spain.

Material examined. Holotype NORWAY • ♀; Bergen; 60.39° N, 5.32° E; 120 m; 2 Jun. 1950; J. Lid leg.; ZMUB. \
Paratype NORWAY • 1 ♂; Molde; 62.73° S, 7.16° E; 3 Jul. 1951; A. Berg leg.; ZMUB.

Carex flava L. var. alpina Kneuck.

Carex dubia Berg, 1850: 12.

Description. Bracts reflexed.

Material examined. FINLAND • 1 ♀; Turku; 9 Aug. 1960; P. Kallio leg.; TUR.

Carex rigida Gooden.

Carex saxatilis Wahlenb., 1803: 140.

Description. Scales black.

Material examined. Holotype of Carex saxatilis SWEDEN • ♀; Abisko; 4 Jul. 1800; G. Dahl leg.; UPS. \
Holotype of Carex ignota SWEDEN • ♀; Kiruna; 5 Jul. 1801; G. Dahl leg.; UPS.
"""


def schema_of(name, data):
    file = re.sub(r"\B(?=[A-Z])", "-", name).lower()
    schema = json.loads((data / f"standards/coldp/table-schemas/{file}.json").read_text("utf-8"))
    return {field["name"]: field for field in schema["fields"]}, schema.get("foreignKeys", [])


def assert_valid(path, data):
    found = tables(path)
    usages = {row["ID"]: row for row in found["NameUsage"]}
    taxa = {key for key, row in usages.items() if "accepted" in row["status"]}
    targets = {"name": set(usages), "taxon": taxa, "reference": {row["ID"] for row in found["Reference"]}}
    for name, rows in found.items():
        fields, foreign_keys = schema_of(name, data)
        assert rows and set(rows[0]) <= set(fields)
        for column, field in fields.items():
            rules, cells = field.get("constraints", {}), [row[column] for row in rows if row.get(column)]
            assert field["type"] == "string" or not cells
            assert len(cells) == len(rows) or not rules.get("required")
            assert len(cells) == len(set(cells)) or not rules.get("unique")
            assert set(cells) <= set(rules.get("enum", cells))
        for key in foreign_keys:
            assert {row.get(key["fields"]) for row in rows} - {None, ""} <= targets[key["reference"]["resource"]]
    for row in usages.values():
        assert row["parentID"] or "accepted" in row["status"]
        for _ in range(30):
            row = usages.get(row["parentID"], row)
        assert not row["parentID"]
    about = yaml.safe_load(zipfile.ZipFile(path).read("metadata.yaml"))
    schema = json.loads((data / "standards/coldp/metadata.json").read_text("utf-8"))
    assert set(schema["required"]) <= set(about) <= set(schema["properties"])
    assert re.fullmatch(schema["definitions"]["isodate"]["pattern"], about["issued"])
    for agent in (*about["creator"], about["contact"], about["publisher"]):
        assert set(agent) <= set(schema["definitions"]["Agent"]["properties"]) and agent["organisation"]


@pytest.fixture(scope="module")
def sedges(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sedges")
    (folder / "a.txt").write_text(PAPER, "utf-8")
    assert not kgbuild.load(folder / "a.txt", folder / "s", kgbuild.Options(recognizer="crf"), jobs=1).problems
    return kgbuild.Store(folder / "s")


@pytest.fixture
def package(sedges, tmp_path, metadata):
    def export(**options):
        report = sedges.export_coldp(tmp_path / "c.zip", metadata, **options)
        found = tables(tmp_path / "c.zip")
        return found, {row["ID"]: row["scientificName"] for row in found["NameUsage"]}, report

    return export


def test_packages_are_valid(data, loaded, package, cli, tmp_path, metadata):
    package(keep_flagged=True)
    assert_valid(tmp_path / "c.zip", data)
    out = cli("export", "coldp", "d.zip", "--metadata", metadata, "--store", loaded).stdout
    assert out.startswith("Readiness for ChecklistBank") and "GBIF" not in out
    assert_valid(tmp_path / "d.zip", data)


def test_every_word_that_can_be_written_is_in_the_vocabularies(data):
    for name, column, words in (
        ("NameUsage", "rank", names.RANKS.values()),
        ("TypeMaterial", "status", type_material.STATUSES),
        ("TypeMaterial", "country", country_names()),
    ):
        assert set(words) <= set(schema_of(name, data)[0][column]["constraints"]["enum"])


def test_names_are_apart_from_their_authors_and_synonyms_are_under_their_taxa(package):
    found, name, _ = package()
    usages = {(r["scientificName"], r["authorship"], r["status"], name.get(r["parentID"])) for r in found["NameUsage"]}
    assert {
        ("Carex nigra", "(L.) Reichard", "accepted", "Carex"),
        ("Carex flava var. alpina", "Kneuck.", "accepted", "Carex flava"),
        ("Carex vulgaris", "Fries, 1842", "synonym", "Carex nigra"),
        ("Carex dubia", "Berg, 1850", "ambiguous synonym", "Carex nigra"),
        ("Carex dubia", "Berg, 1850", "ambiguous synonym", "Carex flava var. alpina"),
    } <= usages


def test_ranges_have_their_codes_and_an_absence_is_no_range(package):
    found, _, report = package()
    assert {(row["area"], row["gazetteer"], row["areaID"], row["status"]) for row in found["Distribution"]} == {
        ("Norway", "iso", "NO", ""),
        ("Texas", "iso", "US-TX", ""),
        ("Chile", "iso", "CL", "alien"),
    }
    assert report.left_out["absences, which ColDP cannot state"] == 1


def test_traits_keep_their_units_and_qualifiers(package):
    found, _, _ = package()
    stated = {(row["property"], row["value"]) for row in found["TaxonProperty"]}
    assert {("leaf length", "30–50 mm"), ("leaf pubescence", "usually glabrous")} <= stated
    assert {row["referenceID"] for row in found["TaxonProperty"]} == {row["ID"] for row in found["Reference"]}


def test_a_type_goes_to_the_name_that_it_typifies_without_its_flagged_values(package):
    found, name, report = package()
    types = {(name[row["nameID"]], row["status"]): row for row in found["TypeMaterial"]}
    assert set(types) == {("Carex nigra", "holotype"), ("Carex nigra", "paratype"), ("Carex saxatilis", "holotype")}
    holotype = types["Carex nigra", "holotype"]
    assert [holotype[key] for key in ("country", "latitude", "altitude", "date")] == [
        "NO",
        "60.39",
        "120",
        "1950-06-02",
    ]
    assert types["Carex nigra", "paratype"]["latitude"] == ""
    assert report.left_out["types of a name that is neither the taxon's nor a synonym"] == 1
    assert "-62.73" in {row["latitude"] for row in package(keep_flagged=True)[0]["TypeMaterial"]}


def test_common_names_have_their_own_table_and_no_table_is_empty(package, sedges, tmp_path, metadata):
    found, name, _ = package(reviewed_only=True)
    assert [(name[row["taxonID"]], row["name"]) for row in found["VernacularName"]] == [("Carex nigra", "black sedge")]
    assert set(found) == {"NameUsage", "VernacularName", "Reference"}
    report = sedges.export_checklist(path := tmp_path / "d.zip", metadata, reviewed_only=True)
    assert list(report.rows) == ["taxon.txt", "vernacularname.txt"]
    assert zipfile.ZipFile(path).read("meta.xml").count(b"<extension") == 1
    assert [row["vernacularName"] for row in table(path, "vernacularname")] == ["black sedge"]
    assert "vernacularName" not in table(path, "taxon")[0]
