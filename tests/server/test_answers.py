"""The answers from the indexes against the queries that they stand for, and when the indexes are built."""

import random
from itertools import islice

import pytest
from conftest import rows
from servers import until
from starlette.testclient import TestClient

import kgbuild
from kgbuild.server import sites
from kgbuild.server.answers import ANSWERS
from kgbuild.server.answers.index import Index
from kgbuild.server.app import create_app
from kgbuild.store.asking.vocabulary import vocabulary_of
from kgbuild.store.generations import Snapshot
from kgbuild.store.queries import named_queries, run_query

FLORA = """Cirsium arizonicum (A. Gray) Petrak

Leaves ovate, 10-20 cm long, not glaucous; blades hairy, 3-5 cm wide. Petals yellow; blades 30-10 mm long.

Distribution: Norway. Absent from Spain.

Cirsium arizonicum var. bipinnatum (Eastwood) D. J. Keil

Leaves linear, to 9 cm long, faces tomentose. Corollas yellow, 20-30 mm long. Cypselae brown, 4+ mm long.

Distribution: California, Hawaii; Mexico (Sonora). Absent from Norway.

Habitat: Pine forests.

Flowering November-February.

Carduus lanceolatus L.

Leaves ovate, glabrous. Corollas yellow, 12.5 mm long.

Distribution: Norway.
"""
CHECKLIST = """taxonID,scientificName,taxonRank,taxonomicStatus,acceptedNameUsageID,kingdom,family
1,Cirsium vulgare,species,accepted,,Plantae,Asteraceae
2,Carduus lanceolatus,species,synonym,1,Plantae,Asteraceae
"""
VALUES = {
    "taxon": ["Asteraceae", "Cirsium arizonicum", "Carduus lanceolatus", "Arnica", "Pteropus", "Animalia", "Nemo"],
    "organ": ["leaves", "leaf", "corolla", "fruit", "blade", "flower"],
    "state": ["hairy", "yellow", "yellow", "brown", "glaucous", "ovate"],
    "number": ["-1", "4", "012.50", "100"],
    "dimension": ["length", "length", "width", "count"],
    "rank": ["any", "any", "species", "genus", "family"],
    "place": ["Norway", "USA", "North America", "Europe", "Spain", "Atlantis"],
    "habitat": ["pines", "o", "moon"],
    "month": ["1", "2", "June", "11"],
    "word": ["leaf", "basal", "yellow", "nothing"],
}
ORDERS = {
    "chromosome-numbers": "taxon number",
    "flagged": "flag taxon",
    "occurrences": "date country",
    "organ-states": "taxa state",
    "range": "country place taxon",
    "taxa": "name",
    "taxa-by-size": "max taxon",
}
MATCHING = {"organ": "corolla", "state": "yellow", "over": "12.5", "second_organ": "leaf", "second_state": "hairy"}


@pytest.fixture(scope="module")
def flora(tmp_path_factory):
    """Two files hold its one document."""
    folder = tmp_path_factory.mktemp("answers")
    for name, text in (("a.txt", FLORA), ("b.txt", FLORA), ("names.csv", CHECKLIST)):
        (folder / name).write_text(text, "utf-8")
    options = kgbuild.Options(recognizer="crf", checklist=folder / "names.csv")
    assert kgbuild.load([folder / "a.txt", folder / "b.txt"], folder / "store", options).problems == []
    return folder / "store"


@pytest.mark.parametrize("name", ANSWERS)
def test_an_answer_has_the_rows_of_its_query_in_their_order(loaded, flora, name):
    query, pick, compared = named_queries()[name], random.Random(1).choice, 0
    cases = [{each.name: pick(VALUES[each.kind]) for each in query.parameters} for _ in range(25)]
    for snapshot in map(Snapshot, (loaded, flora)):
        index = Index(vocabulary := vocabulary_of(snapshot))
        for values in cases + [MATCHING] * (name == "taxa-matching"):
            head, *found = ANSWERS[name](index, query.read(vocabulary, values))
            solutions = run_query(snapshot.database, query.ask(vocabulary, values))
            assert head == tuple(each.value for each in solutions.variables)
            wanted = [tuple(term.value if term else "" for term in row) for row in solutions]
            assert sorted(found) == sorted(wanted), values
            for column in map(head.index, ORDERS.get(name, "taxon").split()):
                assert [row[column] for row in found] == [row[column] for row in wanted], values
            compared += len(found)
    assert compared


def test_a_filled_index_reads_no_more_columns(loaded, monkeypatch):
    snapshot = Snapshot(loaded)
    index = Index(vocabulary := vocabulary_of(snapshot))
    assert list(islice(steps := index.fill(), 3)) and not index.is_whole
    assert list(steps) and index.is_whole
    monkeypatch.delattr("kgbuild.store.columns.select")
    for name, answer in ANSWERS.items():
        query = named_queries()[name]
        values = MATCHING if name == "taxa-matching" else {each.name: VALUES[each.kind][0] for each in query.parameters}
        assert list(answer(index, query.read(vocabulary, values)))


@pytest.mark.parametrize(("at_once", "at_all"), [(10**6, 10**6), (0, 10**6), (0, 0)])
def test_the_page_is_the_same_however_large_the_store(flora, monkeypatch, at_once, at_all):
    monkeypatch.setattr(sites, "_TRAITS_TO_INDEX_AT_ONCE", at_once)
    monkeypatch.setattr(sites, "_TRAITS_TO_INDEX", at_all)
    with TestClient(app := create_app(flora, 30, curate=False), "http://127.0.0.1") as client:
        until(lambda: app.state.sites.latest().index.is_whole == bool(at_all))
        for name in ("range", "description"):
            page = client.get("/query", params={"name": name, "p.taxon": "Cirsum arizonicum"}).text
            assert "Took “Cirsum arizonicum”" in page
            assert f"<span>{len(rows(flora, name, taxon='Cirsium arizonicum'))} rows." in page
        refused = client.get("/query", params={"name": "taxa-by-size", "p.organ": "leaf", "p.at_least": "long"})
        assert refused.status_code == 400 and "must be a number" in refused.text
