import csv
import re
import shutil

import openpyxl
import pytest
from conftest import rows

import kgbuild
from kgbuild.identification.key import Key
from kgbuild.knowledge.standard_traits import definitions
from kgbuild.read import own_output
from kgbuild.store.generations import Snapshot

FLORA = """\
Acacia Miller

Trees or shrubs. Leaves alternate; leaflets oblong. Seeds 4–9 mm long. x = 13.

Acacia alba L.

Trees to 20 m. Leaves pinnate, 20–30 cm long; leaflets ovate, (2–)3–5 × 1–2 cm. Bracts lanceolate, 4 mm long.
Male flowers: petals white, 6 mm long. Capsule ovoid, 12–18 mm long, 1 cm in diameter; seeds 3 mm long. 2n = 26.

Acacia rubra L.

Perennial herbs, 20–40 cm. Stems erect, 10–20 cm. Juvenile leaves linear, 1 cm long. Leaves opposite, 6–9 cm long;
petioles 2–3 cm; blades usually ovate, rarely elliptic, not cordate, lobed, 4–6 × 1–2 cm, margins serrate, lobes
oblong, 5 mm long. Corolla red. Berries 30–10 mm long.

Acacia flava L.

Shrub or small tree. Ray florets 8; laminae yellow, 5 mm long. Drupes 5 mm long.

Acacia flava var. minor Smith

Leaves ovate, 1–2 cm long.

Acacia flava var. major Smith

Leaves ovate, 3–4 cm long.

Poa L.

Perennials or shrubs. Leaves distichous.

Poa tenella L.

Annuals. Culms 5–30 cm long. Lamina linear, 2–8 cm long. Spikelets green.

Apis lutea L.

Male. Body length 4.5 mm. Fore wing 3.2 mm long. Head capsule 14 mm long. Petiole 1 mm long. Antenna and femur black.
"""


@pytest.fixture(scope="module")
def flora(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flora")
    (folder / "=flora.txt").write_text(FLORA, "utf-8")
    kgbuild.load(folder / "=flora.txt", folder / "store", kgbuild.Options(recognizer="crf"))
    return folder / "store"


def table(store, **options):
    kgbuild.Store(store).export_traits(path := store.with_name("traits.csv"), **options)
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def long(flora):
    return table(flora)


def said(long, taxon, trait, *columns):
    found = [row for row in long if (row["taxon"], row["trait"]) == (taxon, trait)]
    if columns:
        return [tuple(row[column] for column in columns) for row in found]
    return [row["value"] or f"{row['min']}-{row['max']}" for row in found]


@pytest.mark.parametrize(
    ("taxon", "trait", "values"),
    [
        ("Acacia alba", "plant_height", ["-20000"]),
        ("Acacia alba", "growth_form", ["tree"]),
        ("Acacia alba", "leaf_length", ["200-300"]),
        ("Acacia alba", "leaf_shape", []),
        ("Acacia alba", "leaflet_shape", ["ovate"]),
        ("Acacia alba", "fruit_type", ["capsule"]),
        ("Acacia alba", "fruit_length", ["12-18"]),
        ("Acacia alba", "fruit_width", ["10-10"]),
        ("Acacia alba", "seed_length", ["3-3"]),
        ("Acacia alba", "chromosome_number", ["26-26"]),
        ("Acacia rubra", "plant_height", ["200-400"]),
        ("Acacia rubra", "growth_form", ["herb"]),
        ("Acacia rubra", "life_span", ["perennial"]),
        ("Acacia rubra", "leaf_length", ["60-90", "40-60"]),
        ("Acacia rubra", "leaf_shape", ["ovate", "elliptic"]),
        ("Acacia rubra", "leaf_lobing", ["lobed"]),
        ("Acacia rubra", "leaf_margin", ["serrate"]),
        ("Acacia rubra", "petiole_length", ["20-30"]),
        ("Acacia rubra", "flower_colour", ["red"]),
        ("Acacia rubra", "fruit_length", []),
        ("Acacia rubra", "leaflet_shape", []),
        ("Acacia flava", "growth_form", ["shrub", "tree"]),
        ("Acacia flava", "flower_colour", ["yellow"]),
        ("Poa tenella", "life_span", ["annual"]),
        ("Poa tenella", "growth_form", []),
        ("Poa tenella", "leaf_arrangement", ["distichous"]),
        ("Poa tenella", "plant_height", ["50-300"]),
        ("Poa tenella", "leaf_length", ["20-80"]),
        ("Apis lutea", "body_length", ["4.5-4.5"]),
        ("Apis lutea", "forewing_length", ["3.2-3.2"]),
        ("Apis lutea", "fruit_type", []),
        ("Apis lutea", "petiole_length", []),
    ],
)
def test_values(long, taxon, trait, values):
    assert said(long, taxon, trait) == values


def test_a_row_has_its_qualifiers_and_its_source(long):
    assert said(long, "Acacia alba", "leaflet_length", "extreme_min", "unit", "sentence", "citation", "organ_term") == [
        ("20", "mm", "leaflets ovate, (2–)3–5 × 1–2 cm.", "'=flora.txt", "PO:0020049")
    ]
    assert said(long, "Acacia rubra", "leaf_shape", "frequency") == [("usually",), ("rarely",)]
    assert said(long, "Acacia alba", "flower_colour", "sex", "value_term") == [("male", "PATO:0000323")]


def test_gaps_are_filled_from_varieties_and_the_genus(flora, long):
    assert said(long, "Acacia flava", "leaf_length", "max", "basis", "stated_of") == [
        ("40", "varieties", "Acacia flava major"),
        ("20", "varieties", "Acacia flava minor"),
    ]
    assert said(long, "Acacia alba", "leaf_arrangement", "value", "basis", "stated_of") == [
        ("alternate", "genus", "Acacia")
    ]
    assert said(long, "Acacia rubra", "leaf_arrangement", "value", "basis") == [("opposite", "own")]
    assert {row["basis"] for row in table(flora, inherit=False)} == {"own"}


def test_the_wide_table_has_a_row_for_each_species(flora):
    wide = {row["taxon"]: row for row in table(flora, wide=True)}
    assert list(wide) == ["Acacia alba", "Acacia flava", "Acacia rubra", "Apis lutea", "Poa tenella"]
    leaf = [f"leaf_length_{ending}" for ending in ("min", "max", "basis")]
    assert [wide["Acacia flava"][column] for column in leaf] == ["10", "40", "varieties"]
    assert [wide["Acacia rubra"][column] for column in leaf] == ["40", "60", "own"]
    assert (wide["Acacia rubra"]["leaf_shape"], wide["Acacia flava"]["growth_form"]) == ("ovate", "shrub; tree")


@pytest.mark.parametrize("flags", [(), ("--wide",)])
def test_a_workbook_has_numbers_and_no_formula_and_is_known_as_ours(cli, flora, tmp_path, flags):
    done = cli("export", "traits", "t.xlsx", *flags, "--trait", "fruit_length", "--store", flora)
    assert "Flagged values left out: 1." in done.stderr
    first = openpyxl.load_workbook(tmp_path / "t.xlsx").active[2]
    assert [cell.value for cell in first if cell.data_type == "n" and cell.value][:2] == [12, 18]
    assert [cell.data_type for cell in first if cell.value == "=flora.txt"] == ["s"]
    assert "export traits" in own_output.kind_of(".xlsx", (tmp_path / "t.xlsx").read_bytes())


def test_a_curator_rejects_and_corrects(flora, tmp_path):
    review = kgbuild.Store(store := shutil.copytree(flora, tmp_path / "store")).review
    review.export_traits(tmp_path / "review.csv")
    with (tmp_path / "review.csv").open(encoding="utf-8-sig", newline="") as file:
        listed = {(row["organ"], row["character"]): row["id"] for row in csv.DictReader(file)}
    review.decide(listed["corolla", "coloration"], "reject")
    review.decide(listed["berry", "length"], "correct", min="1", max="3", unit="cm")
    assert said(found := table(store), "Acacia rubra", "flower_colour") == []
    assert said(found, "Acacia rubra", "fruit_length", "min", "max", "review") == [("10", "30", "corrected")]


def test_wrong_use_is_explained(cli, flora, tmp_path):
    assert "plant_height" in cli("export", "traits", "t.csv", "--trait", "tallness", "--store", flora, expect=2).stderr
    with pytest.raises(kgbuild.UsageError, match=r"\.csv or \.xlsx"):
        kgbuild.Store(flora).export_traits(tmp_path / "t.nex")
    with pytest.raises(kgbuild.KgbuildError, match="no spore_length"):
        kgbuild.Store(flora).export_traits(tmp_path / "t.csv", traits="spore_length")


def test_users_add_traits_and_words(flora, tmp_path):
    (own := tmp_path / "own.toml").write_text(
        '[words]\noutlines = "lobed"\n[traits.petal_length]\norgan = "petal"\ncharacters = ["length"]\nunit = "mm"',
        "utf-8-sig",
    )
    found = table(flora, definitions=own)
    assert said(found, "Acacia alba", "petal_length") == ["6-6"]
    assert said(found, "Acacia rubra", "leaf_shape") == ["ovate", "elliptic", "lobed"]


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("[traits", "line 1|end of document"),
        ("[trait.a]", "none of the tables"),
        ("[traits]\na = 1", "must be a table"),
        ('[traits.a]\norgan = "leaf"', "characters or states"),
        ('[traits.a]\norgans = "leaf"', "unknown key 'organs'"),
        ("[traits.leaf_length]\ncharacters = 3", "must be words"),
        ('[traits.leaf_length]\nunit = "cm"', 'must be "mm"'),
        ('[traits.leaf_shape]\nstates = "$shapes"', "not in"),
    ],
)
def test_wrong_definitions_are_explained(flora, tmp_path, toml, cause):
    (tmp_path / "own.toml").write_text(toml)
    with pytest.raises(kgbuild.UsageError, match=cause):
        table(flora, definitions=tmp_path / "own.toml")


def test_each_term_is_in_its_ontology(data):
    files = (data / "ontologies" / f"{name}.obo" for name in ("pato", "po", "hao", "uberon-efo-slim"))
    known = {term for file in files for term in re.findall(r"(?m)^id: (\S+)\nname: (?!obs)", file.read_text("utf-8"))}
    assert {each.term for each in (*definitions().organs.values(), *definitions().traits.values())} - known == {""}


@pytest.mark.parametrize(
    ("organ", "size", "found"),
    [
        ("fruit", 12, [("Acacia alba", "18")]),
        ("capsule", 15, [("Acacia alba", "18")]),
        ("leaf", 50, [("Acacia alba", "300"), ("Acacia rubra", "90"), ("Poa tenella", "80"), ("Acacia rubra", "60")]),
        ("flower", 1, []),
    ],
)
def test_a_query_for_a_size_finds_each_kind_of_an_organ_once(flora, organ, size, found):
    assert [(row["taxon"], row["max"]) for row in rows(flora, "taxa-by-size", organ=organ, at_least=size)] == found


def test_a_flower_has_the_colour_of_its_petals(flora):
    assert [row["taxon"] for row in rows(flora, "taxa-with-state", organ="flower", state="white")] == ["Acacia alba"]
    assert ("red", "1") in [(row["state"], row["taxa"]) for row in rows(flora, "organ-states", organ="flower")]
    asked = {"organ": "fruit", "state": "ovoid", "over": 15, "second_organ": "flower", "second_state": "white"}
    assert [row["taxon"] for row in rows(flora, "taxa-matching", **asked)] == ["Acacia alba"]


def test_the_key_knows_fruits_and_flowers(flora):
    key = Key(Snapshot(flora).database)
    names = [each.name for each in key.species]
    fruit, flower = (
        dict(zip(names, key.clue(key.read(typed)).fit, strict=True))
        for typed in ("fruit length=14", "flower colour=white")
    )
    assert [name for name in names if fruit[name] > 0] == ["Acacia alba"]
    assert fruit["Acacia flava"] < 0
    assert max(flower, key=flower.get) == "Acacia alba"
