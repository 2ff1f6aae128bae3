import shutil

import pytest
from conftest import rows
from starlette.testclient import TestClient

import kgbuild
from kgbuild.server.app import create_app

NAMES = """\
col:ID|col:parentID|col:status|col:scientificName|col:authorship|col:rank
P||accepted|Plantae||kingdom
F3|P|accepted|Dipterocarpaceae||family
R9|F3|accepted|Shorea robusta|Gaertn.|species
S2|R9|synonym|Vatica robusta|(Gaertn.) Steud.|species
S3|R9|synonym|Vatica alba|Lam.|species
"""
TEXT = """\
1. Vatica robusta (Gaertn.) Steud.

Leaves ovate, 3-5 cm. Petals white.

Distribution: Nepal.

2. Vatica alba Miq.

Leaves linear. Petals red.

Distribution: Vatica alba grows in Java.
"""


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    """The checklist's folder lies among the documents."""
    folder = tmp_path_factory.mktemp("listed")
    (folder / "in/col").mkdir(parents=True)
    (folder / "in/col/NameUsage.tsv").write_text(NAMES.replace("|", "\t"))
    (folder / "in/a.txt").write_text(TEXT)
    report = kgbuild.load(
        folder / "in", folder / "store", kgbuild.Options(checklist=folder / "in/col", recognizer="crf")
    )
    assert (report.problems, report.warnings, len(report.loaded)) == ([], [], 1)
    return folder / "store"


def test_a_synonym_leads_to_its_accepted_taxon_and_another_authors_homonym_does_not(listed):
    query = """SELECT ?name ?id ?accepted ?link { ?taxon kg:canonicalName ?name ; dwc:taxonID ?id ;
        kg:acceptedTaxon [ dwc:scientificName ?accepted ; rdfs:seeAlso ?link ] }"""
    link = "https://www.catalogueoflife.org/data/taxon/R9"
    assert rows(listed, query) == [
        {"name": "Vatica robusta", "id": "S2", "accepted": "Shorea robusta Gaertn.", "link": link}
    ]


def test_the_accepted_taxon_is_in_its_place_though_no_text_names_it(listed):
    query = "SELECT ?name { [] kg:canonicalName 'Shorea robusta' ; kg:parent+/kg:canonicalName ?name }"
    assert {"Shorea", "Dipterocarpaceae", "Plantae"} <= {row["name"] for row in rows(listed, query)}


def test_a_named_query_finds_a_synonyms_facts_under_the_accepted_name(listed):
    found = str(rows(listed, "range", taxon="Shorea robusta"))
    assert "Nepal" in found and "Java" not in found


@pytest.mark.parametrize("rejected", ["Shorea robusta", "Vatica robusta"])
def test_rejecting_either_name_leaves_no_link_and_no_idle_taxon(listed, tmp_path, rejected):
    store = kgbuild.Store(shutil.copytree(listed, tmp_path / "store"))
    store.review.reject_taxon(rejected)
    query = "SELECT ?t { { ?t kg:acceptedTaxon [] } UNION { ?t kg:canonicalName 'Shorea robusta' } }"
    assert rows(store.folder, query) == []


def test_the_accepted_taxons_page_shows_a_synonyms_facts(listed):
    with TestClient(create_app(listed, 30, curate=False), "http://127.0.0.1") as client:
        [taxon] = rows(listed, "SELECT ?t { ?t kg:canonicalName 'Shorea robusta' }")
        page = client.get(f"/id/{taxon['t'][-36:]}", headers={"accept": "text/html"}).text
    assert "Vatica robusta" in page and "ovate" in page and "Nepal" in page
