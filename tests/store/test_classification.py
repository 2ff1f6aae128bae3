"""The chain of parents, and homonyms."""

import pytest
from conftest import quads, rows

import kgbuild

CRF = kgbuild.Options(recognizer="crf")
PLANT = "Description. Leaves ovate, 3–5 cm, glabrous. Petals white. Fruits red.\n\nDistribution. China.\n"
ANIMAL = "Description. Head black. Legs yellow. Wings hyaline, 4 mm long.\n\nDistribution. Norway.\n"
MULBERRY = f"Morus alba L.\n\n{PLANT}"
GANNET = f"Family Sulidae Reichenbach, 1849\n\nMorus bassanus (Linnaeus, 1758)\n\n{ANIMAL}"
PLACES = """SELECT * { ?taxon kg:canonicalName ?name OPTIONAL { ?taxon dwc:kingdom ?kingdom }
  OPTIONAL { ?taxon dwc:family ?family } OPTIONAL { ?taxon kg:parentSource ?source } }"""


def load(folder, **texts):
    folder.mkdir(exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
        assert kgbuild.load(folder / f"{name}.txt", folder / "store", CRF).problems == []
    return folder / "store"


def places(store, name):
    return {row.get("kingdom"): row for row in rows(store, PLACES) if row["name"] == name}


def test_a_chain_leads_to_the_kingdom(loaded):
    query = """SELECT ?name ?source { ?species kg:canonicalName 'Lasius flavus' ; kg:parent* ?taxon .
      ?taxon kg:canonicalName ?name OPTIONAL { ?taxon kg:parentSource ?source } }"""
    assert {row["name"]: row.get("source") for row in rows(loaded, query)} == {
        "Lasius flavus": "name",
        "Lasius": "NCBI Taxonomy",
        **dict.fromkeys(("Formicidae", "Hymenoptera", "Insecta", "Arthropoda"), "All living families"),
        "Animalia": None,
    }
    query = "SELECT * { [] kg:canonicalName 'Lasius flavus' ; dwc:phylum ?p ; dwc:class ?c ; dwc:order ?o }"
    assert rows(loaded, query) == [{"p": "Arthropoda", "c": "Insecta", "o": "Hymenoptera"}]


def test_implied_taxa_are_not_counted(loaded):
    assert kgbuild.Store(loaded).info().counts["taxa"] == len(rows(loaded, "SELECT DISTINCT ?t { [] kg:usageOf ?t }"))


def test_a_document_comes_before_the_backbone_until_it_goes(tmp_path):
    store = load(tmp_path, a=f"Acer rubrum L.\n\n{PLANT}")
    before = quads(store)
    assert places(store, "Acer rubrum")["Plantae"]["family"] == "Sapindaceae"
    load(tmp_path, b=f"ACERACEAE Juss.\n\nAcer campestre L.\n\n{PLANT}")
    assert places(store, "Acer rubrum")["Plantae"]["family"] == "Aceraceae"
    assert places(store, "Acer")["Plantae"]["source"] == "heading"
    assert not places(store, "Sapindaceae")
    kgbuild.Store(store).remove(tmp_path / "b.txt")
    assert quads(store) == before


def test_homonyms_part_in_any_order_and_join_again(tmp_path):
    alone = load(tmp_path / "one", gannet=GANNET)
    before, plain = quads(alone), places(alone, "Morus")["Animalia"]["taxon"]
    both = load(tmp_path / "one", mulberry=MULBERRY)
    assert quads(both) == quads(load(tmp_path / "two", mulberry=MULBERRY, gannet=GANNET))
    found = places(both, "Morus")
    assert {kingdom: row["family"] for kingdom, row in found.items()} == {"Plantae": "Moraceae", "Animalia": "Sulidae"}
    assert found["Plantae"]["taxon"] == plain != found["Animalia"]["taxon"]
    assert places(both, "Morus bassanus")["Animalia"]["family"] == "Sulidae"
    assert kgbuild.Store(both).validate() == []
    kgbuild.Store(both).remove(tmp_path / "one" / "mulberry.txt")
    assert quads(both) == before


def test_decisions_reach_a_homonym(tmp_path):
    store = load(tmp_path, mulberry=MULBERRY, gannet=GANNET)
    before, review = quads(store), kgbuild.Store(store).review
    decision = review.assign("Morus bassanus", "Morus capensis")
    assert places(store, "Morus capensis")["Animalia"]["family"] == "Sulidae"
    assert places(store, "Morus alba")["Plantae"]["family"] == "Moraceae"
    review.undo(decision.id)
    assert quads(store) == before


@pytest.mark.parametrize(
    ("text", "kingdom", "family"),
    [
        (f"A new beetle (Coleoptera: Carabidae)\n\nZorbana nigra sp. nov.\n\n{ANIMAL}", "Animalia", "Carabidae"),
        (f"Wasps on Quercus robur (Fagaceae)\n\nZorbana nigra Smith, 1900\n\n{ANIMAL}", "Animalia", None),
        (
            f"Parasites of Pieris rapae (Lepidoptera: Pieridae)\n\nZorbana nigra Smith, 1900\n\n{ANIMAL}",
            "Animalia",
            None,
        ),
        (f"Compositae\n\nZorbana nigra (L.) Hook.\n\n{PLANT}", "Plantae", "Asteraceae"),
        ("Zorbana nigra sp. nov.\n\nDistribution. Norway.\n", None, None),
    ],
)
def test_an_unlisted_genus_is_placed_only_on_evidence(tmp_path, text, kingdom, family):
    assert places(load(tmp_path, a=text), "Zorbana nigra")[kingdom].get("family") == family


def test_a_misspelt_family_gives_way_to_the_backbone(tmp_path):
    store = load(tmp_path, a=f"Family Formicoidae\n\nLasius niger (Linnaeus, 1758)\n\n{ANIMAL}")
    assert places(store, "Lasius niger")["Animalia"]["family"] == "Formicidae"
