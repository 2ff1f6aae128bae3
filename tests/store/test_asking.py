"""Forgiving parameters and roll-ups, on a small flora with a checklist."""

import pytest
from conftest import rows
from pyoxigraph import Literal, NamedNode, Quad, Store
from typer.testing import CliRunner

import kgbuild
from kgbuild.cli import app
from kgbuild.graph.nodes import iri
from kgbuild.knowledge import places, regions
from kgbuild.server.site import Site
from kgbuild.store.asking.classification import Classification
from kgbuild.store.generations import Snapshot

FLORA = """Cirsium arizonicum (A. Gray) Petrak

Leaves ovate, 10-20 cm long.

Cirsium arizonicum var. bipinnatum (Eastwood) D. J. Keil

Corollas purple, 20-30 mm long.

Distribution: California, Utah; Mexico (Sonora). Absent from Norway.

Habitat: Pine forests.

Flowering June-August.

Cirsium arizonicum var. rothrockii (A. Gray) D. J. Keil

Corollas purple, 25-35 mm long.

Distribution: California.

Cirsium vulgare (Savi) Tenore

Corollas pink.

Distribution: Hawaii; France; United Kingdom; Iraq.

Carduus lanceolatus L.

Corollas white.

Distribution: Québec.

Carduus nutans L.

Corollas red.

Distribution: Spain.
"""
CHECKLIST = """taxonID,scientificName,taxonRank,taxonomicStatus,acceptedNameUsageID,kingdom,family
1,Cirsium vulgare,species,accepted,,Plantae,Asteraceae
2,Carduus lanceolatus,species,synonym,1,Plantae,Asteraceae
"""
SPECIES = "Cirsium arizonicum"
VARIETY, OTHER = f"{SPECIES} bipinnatum", f"{SPECIES} rothrockii"


@pytest.fixture(scope="module")
def flora(tmp_path_factory):
    folder = tmp_path_factory.mktemp("asking")
    (folder / "thistles.txt").write_text(FLORA, "utf-8")
    (folder / "names.csv").write_text(CHECKLIST, "utf-8")
    options = kgbuild.Options(recognizer="crf", checklist=folder / "names.csv")
    assert kgbuild.load(folder / "thistles.txt", folder / "store", options).problems == []
    return folder / "store"


def taxa(store, query, **params):
    return [row["taxon"] for row in rows(store, query, **params)]


def notes(store, query, **params):
    said = []
    kgbuild.Store(store).query(query, params, notes=said.append)
    return " ".join(said)


@pytest.mark.parametrize(
    "typed",
    [
        "cirsium arizonicum bipinnatum",
        "CIRSIUM ARIZONICUM VAR. BIPINNATUM",
        "Cirsium arizonicum var. Bipinnatum",
        "Cirsium arizonicum (Gray) Petr. var. bipinnatum (Eastw.) Keil",
        "  Cirsium  arizónicum var bipinnatum ",
    ],
)
def test_a_name_may_come_in_any_form(flora, typed):
    assert set(taxa(flora, "range", taxon=typed)) == {VARIETY}
    assert notes(flora, "range", taxon=typed) == ""


def test_a_slip_is_taken_and_said(flora, caplog):
    assert rows(flora, "range", taxon="Cirsum") == rows(flora, "range", taxon="Cirsium") != []
    assert caplog.messages == ["Took “Cirsum” for “Cirsium”."]
    assert notes(flora, "range", taxon="C. arizonicum") == f"Took “C. arizonicum” for “{SPECIES}”."


@pytest.mark.parametrize(
    ("query", "params", "meant"),
    [
        ("range", {"taxon": "Cirsium vulgaris"}, "Cirsium vulgare"),
        ("range", {"taxon": "Cirsium arizonicum var. album"}, SPECIES),
        ("taxa-in-place", {"place": "Iran"}, "Iraq"),
        ("taxa-with-state", {"organ": "leaf", "state": "obovate"}, "ovate"),
        ("organ-states", {"organ": "ray corollas"}, "corolla"),
    ],
)
def test_another_real_name_is_no_slip_and_gets_a_suggestion(flora, query, params, meant):
    assert rows(flora, query, **params) == []
    assert f"Did you mean “{meant}”" in notes(flora, query, **params)


def test_words_may_be_plural_or_misspelt(flora):
    assert taxa(flora, "taxa-with-state", organ="Leaves", state="OVATE") == [SPECIES]
    assert taxa(flora, "taxa-by-size", organ="corrolla", at_least=33, dimension="Lengths") == [SPECIES, OTHER]
    assert taxa(flora, "taxa-in-habitat", words="pines") == taxa(flora, "taxa-in-habitat", words="forrests") != []
    assert taxa(flora, "flowering-in", month="June") == taxa(flora, "flowering-in", month=6) == [SPECIES, VARIETY]


@pytest.mark.parametrize("month", [0, 13, 6.5, "Junk"])
def test_what_is_no_month_is_an_error(flora, month):
    with pytest.raises(kgbuild.UsageError, match="no month"):
        rows(flora, "flowering-in", month=month)


@pytest.mark.parametrize(
    ("place", "species"),
    [
        *((each, {SPECIES: 3, "Cirsium vulgare": 1}) for each in ("USA", "us", "the United States", "U.S.A.")),
        *((each, {SPECIES: 2}) for each in ("california", "Calif.", "US-CA", "Califronia")),
        ("quebec", {"Cirsium vulgare": 1}),
        ("UK", {"Cirsium vulgare": 1}),
        ("north america", {SPECIES: 5, "Cirsium vulgare": 1}),
        ("Oceania", {"Cirsium vulgare": 1}),
        ("Europe", {"Carduus nutans": 1, "Cirsium vulgare": 2}),
        ("Norway", {}),
    ],
)
def test_records_roll_up_once_by_place_and_taxon(flora, place, species):
    found = rows(flora, "taxa-in-place", place=place, rank="species")
    assert {row["taxon"]: int(row["records"]) for row in found} == species


def test_lists_have_the_species_of_a_variety_and_any_rank_asked_for(flora):
    assert taxa(flora, "taxa-in-place", place="California") == [SPECIES, VARIETY, OTHER]
    assert rows(flora, "taxa-in-place", place="Canada", rank="genera") == [
        {"place": "Canada", "taxon": "Cirsium", "records": "1"}
    ]
    assert {row["state"]: row["taxa"] for row in rows(flora, "organ-states", organ="corolla")}["purple"] == "1"


def test_facts_reach_the_family(flora):
    assert taxa(flora, "taxa-in-place", place="USA", rank="family") == ["Asteraceae"]
    assert {VARIETY, "Carduus nutans"} <= set(taxa(flora, "range", taxon="asteraceae"))
    assert Site(Snapshot(flora)).search.find("asterac").entries[0].note.startswith("family")


def test_a_name_that_looks_like_a_mark_stays_text(flora):
    assert rows(flora, "taxa-in-place", place='" } ?t kg:canonicalName ?taxon .  # rolled up\n') == []


def test_an_absence_does_not_roll_up(flora):
    assert "absent" in {row["status"] for row in rows(flora, "range", taxon=VARIETY)}
    assert {row["status"] for row in rows(flora, "range", taxon=SPECIES)} == {"present"}


def test_a_synonym_counts_for_its_accepted_name_and_not_for_its_own_genus(flora):
    assert "Carduus lanceolatus" in taxa(flora, "range", taxon="Cirsium vulgare")
    assert set(taxa(flora, "range", taxon="Carduus")) == {"Carduus nutans"}
    assert "synonym of “Cirsium vulgare”" in notes(flora, "range", taxon="Carduus lanceolatus")


def test_a_description_has_the_varieties_but_not_the_species_of_a_genus(flora):
    assert set(taxa(flora, "description", taxon=SPECIES)) == {SPECIES, VARIETY, OTHER}
    assert taxa(flora, "description", taxon="Cirsium") == []


def test_a_circle_of_parents_or_synonyms_ends():
    database, (a, b, c, d) = Store(), (NamedNode(f"urn:{name}") for name in "abcd")
    for link, one, other in (("kg:parent", a, b), ("kg:acceptedTaxon", c, d)):
        for own, above in ((one, other), (other, one)):
            database.extend([Quad(own, iri(link), above), Quad(own, iri("kg:canonicalName"), Literal(own.value))])
    tree = Classification(database)
    assert (tree.within([a.value]), tree.rolled_up("family")) == ([a.value, b.value], [])


def test_each_country_but_the_remotest_is_in_one_continent():
    continents = ("Africa", "Asia", "Europe", "North America", "South America", "Oceania")
    held = [code for name in continents for code in set(regions.contents(name).countries)]
    assert len(held) == len(set(held))
    assert places.countries().keys() - held <= {"AQ", "BV", "GS", "HM", "RU", "TF", "UM"}


def test_the_command_keeps_its_notes_out_of_the_result(flora):
    arguments = ["query", "range", "--param", "taxon=Cirsum", "--format", "csv", "--store", str(flora)]
    result = CliRunner().invoke(app, arguments)
    assert "Took “Cirsum”" in result.stderr
    assert result.stdout.startswith("taxon,status,place,country,confidence,text")


@pytest.mark.parametrize(
    ("typed", "kind", "first", "note"),
    [
        ("USA", "Places", "United States", "Took “USA” for “United States”."),
        ("north am", "Places", "North America", ""),
        ("leaves", "Terms", "leaf", ""),
        ("Cirsum vulg", "Taxa", "Cirsium vulgare", "Took “Cirsum vulg” for “cirsium vulg”."),
        ("Cirsium vulgare (Savi) Ten. ex Nobody", "Taxa", "Cirsium vulgare", ""),
        ("thistles", "Documents", "thistles.txt", ""),
    ],
)
def test_search_forgives(flora, typed, kind, first, note):
    results = Site(Snapshot(flora)).search.find(typed)
    assert (results.entries[0].kind, " ".join(results.notes)) == (kind, note)
    assert results.entries[0].label.startswith(first)
