"""Descriptions in several languages meet in one set of concepts."""

import pytest
from conftest import quads, rows

import kgbuild

OPTIONS = kgbuild.Options(recognizer="crf")
TEXTS = {
    "en.txt": "Salix alba L.\n\nShrubs to 3 m tall. Leaves ovate, glabrous; petiole 2-4 mm long. Petals white.\n",
    "fr.txt": "Salix caprea L.\n\nArbuste atteignant 3 m de hauteur, à rameaux pubescents. Feuilles ovales, glabres "
    "sur les deux faces ; pétiole long de 2-4 mm. Pétales blancs, arrondis au sommet.\n",
    "es.txt": "Salix humboldtiana Willd.\n\nArbusto de hasta 3 m de alto, con las ramas pubescentes. Hojas ovadas, "
    "glabras en ambas caras; pecíolo de 2-4 mm de largo. Pétalos blancos, redondeados en el ápice.\n",
    "pt.txt": "Salix martiana Leyb.\n\nArbusto de até 3 m de altura, com ramos pubescentes. Folhas ovadas, glabras em "
    "ambas as faces; pecíolo com 2-4 mm de comprimento. Pétalas brancas, arredondadas no ápice.\n",
    "la.txt": "Salix viminalis L.\n\nFrutex ad 3 m altus, ramulis pubescentibus. Folia ovata, utrinque glabra; "
    "petiolus 2-4 mm longus. Petala alba, apice rotundata.\n",
}
LABELS = 'SELECT ?word (LANG(?word) AS ?code) { ?c skos:prefLabel "leaf" ; skos:altLabel ?word }'


def written(folder, *names):
    for name in names:
        (folder / name).write_text(TEXTS[name], "utf-8")
    return [folder / name for name in names]


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mixed")
    assert kgbuild.load(written(folder, *TEXTS), folder / "store", OPTIONS).problems == []
    return folder / "store"


def test_one_query_finds_each_language_once(mixed):
    found = rows(mixed, "taxa-with-state", organ="leaf", state="ovate")
    assert [row["taxon"] for row in found] == sorted(" ".join(text.split()[:2]) for text in TEXTS.values())
    assert "Feuilles ovales" in found[1]["text"]
    assert len(rows(mixed, "term-evidence", word="ovate")) == len(TEXTS)


def test_the_words_as_written_have_their_language(mixed):
    query = """SELECT ?organ ?value (LANG(?value) AS ?code) {
        ?t dwciri:measurementValue obo:PATO_0001891 ; kg:writtenOrgan ?organ ; kg:writtenValue ?value }
        ORDER BY ?code"""
    found = [" ".join(row.values()) for row in rows(mixed, query)]
    assert found == ["Hojas ovadas es", "Feuilles ovales fr", "Folia ovata la", "Folhas ovadas pt"]


def test_concepts_have_tagged_labels_and_one_preferred(mixed):
    labels = {(row["word"], row["code"]) for row in rows(mixed, LABELS)}
    assert labels >= {("feuille", "fr"), ("folium", "la"), ("hoja", "es"), ("folha", "pt")}
    assert rows(mixed, 'SELECT ?word { ?c skos:prefLabel ?word FILTER(LANG(?word) != "") }') == []


def test_labels_come_and_go_with_their_documents(tmp_path):
    english, french = written(tmp_path, "en.txt", "fr.txt")
    store = tmp_path / "store"
    kgbuild.load(english, store, OPTIONS)
    assert rows(store, LABELS) == []
    before = quads(store)
    kgbuild.load(french, store, OPTIONS)
    assert {row["code"] for row in rows(store, LABELS)} == {"fr"}
    kgbuild.Store(store).remove(french)
    assert quads(store) == before
