import pytest
from archives import table, tables

import kgbuild

RANKS = ("kingdom", "phylum", "class", "order", "family")
PAPERS = {
    "tree": """Family Moraceae

Morus alba L.

Description. Trees. Leaves ovate, glabrous. Petals absent. Stamens 4.

Material examined. SPAIN • Toledo; 2 Jun. 1950; J. Lid leg.; MA.
""",
    "bird": """Family Sulidae

Morus bassanus (Linnaeus, 1758)

Description. Male. Head yellow. Wings long. Legs black.

Material examined. NORWAY • 1 ♂; Runde; 3 Jul. 1951; A. Berg leg.; ZMUB.
""",
}


@pytest.fixture(scope="module")
def homonyms(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homonyms")
    for name, text in PAPERS.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    assert not kgbuild.load(list(folder.iterdir()), folder / "s", kgbuild.Options(recognizer="crf"), jobs=1).problems
    return kgbuild.Store(folder / "s")


def assert_apart(rows, key, parent_key, rank_key):
    """Each species leads through its own Morus to its kingdom, and its columns agree with that chain."""
    by_id = {row[key]: row for row in rows}
    chains = []
    for species in (row for row in rows if row[rank_key] == "species"):
        row, chain = species, {}
        while row := by_id.get(row[parent_key]):
            chain[row[rank_key]] = row["scientificName"]
        assert [chain[rank] for rank in RANKS] == [species[rank] for rank in RANKS]
        chains.append((chain["genus"], chain["family"], chain["kingdom"]))
    assert chains == [("Morus", "Moraceae", "Plantae"), ("Morus", "Sulidae", "Animalia")]


def test_the_checklist_has_the_whole_tree(homonyms, tmp_path, metadata):
    homonyms.export_checklist(tmp_path / "c.zip", metadata)
    assert_apart(table(tmp_path / "c.zip", "taxon"), "taxonID", "parentNameUsageID", "taxonRank")


def test_the_data_package_has_the_whole_tree(homonyms, tmp_path, metadata):
    homonyms.export_coldp(tmp_path / "c.zip", metadata)
    assert_apart(tables(tmp_path / "c.zip")["NameUsage"], "ID", "parentID", "rank")


def test_an_occurrence_has_each_rank(homonyms, tmp_path, metadata):
    homonyms.export_occurrences(tmp_path / "o.zip", metadata)
    tree, bird = table(tmp_path / "o.zip", "occurrence")
    assert (tree["kingdom"], tree["order"], tree["family"]) == ("Plantae", "Rosales", "Moraceae")
    assert (bird["kingdom"], bird["class"], bird["family"]) == ("Animalia", "Aves", "Sulidae")
    assert all(row[rank] for row in (tree, bird) for rank in RANKS)


def test_a_name_that_is_not_treated_follows_the_users_checklist(tmp_path, metadata):
    (tmp_path / "a.txt").write_text("Carex vulgaris occurs in Norway.", "utf-8")
    (listed := tmp_path / "names.csv").write_text(
        "taxonID,scientificName,acceptedNameUsageID,kingdom\n1,Carex nigra,,Plantae\n2,Carex vulgaris,1,Plantae\n"
    )
    kgbuild.load(tmp_path / "a.txt", tmp_path / "s", kgbuild.Options(recognizer="crf", checklist=listed), jobs=1)
    kgbuild.Store(tmp_path / "s").export_coldp(tmp_path / "c.zip", metadata, keep_flagged=True)
    names, [area] = (tables(tmp_path / "c.zip")[name] for name in ("NameUsage", "Distribution"))
    accepted, synonym = (row for row in names if row["rank"] == "species")
    assert (accepted["scientificName"], accepted["status"], synonym["status"]) == ("Carex nigra", "accepted", "synonym")
    assert synonym["parentID"] == area["taxonID"] == accepted["ID"]
    assert area["remarks"].startswith("Stated of Carex vulgaris")


def test_the_standard_link_leads_to_the_right_homonym(homonyms):
    found = homonyms.query(
        "SELECT * { [] dwc:countryCode ?code ; dwciri:toTaxon ?t ; kg:taxon ?t . ?t dwc:kingdom ?k }"
    )
    assert {(row["code"].value, row["k"].value) for row in found} == {("ES", "Plantae"), ("NO", "Animalia")}


def test_a_hybrid_of_two_species_stands_under_their_genus(tmp_path, metadata):
    (tmp_path / "a.txt").write_text("Carex nigra × Carex acuta\n\nDescription. Leaves linear, glabrous.", "utf-8")
    kgbuild.load(tmp_path / "a.txt", tmp_path / "s", kgbuild.Options(recognizer="crf"), jobs=1)
    kgbuild.Store(tmp_path / "s").export_checklist(tmp_path / "c.zip", metadata)
    taxa = {row["taxonID"]: row for row in table(tmp_path / "c.zip", "taxon")}
    [hybrid] = (row for row in taxa.values() if "×" in row["scientificName"])
    assert taxa[hybrid["parentNameUsageID"]]["scientificName"] == "Carex"
