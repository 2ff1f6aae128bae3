import csv

import pytest
from conftest import HEADING, rows
from rdflib import RDF, SKOS, Graph

import kgbuild

TEXT = HEADING + "Leaves ovate to zorbate, glabrous or quixose, with long flibules; flibules curved. Stems hispidulate."


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    kgbuild.load(tmp_path / "a.txt", tmp_path / "kgstore")
    return tmp_path / "kgstore"


@pytest.fixture
def lexicon(folder):
    found = kgbuild.Store(folder).lexicon
    found.enrich()
    return found


def best(lexicon):
    return {each.word: each.value for each in reversed(lexicon.proposals()) if each.decision == "open"}


def described(folder):
    return {
        row["value"]: (row["structure"], row["character"]) for row in rows(folder, "description", taxon="Carex nigra")
    }


def test_learned_words_are_concepts_with_counts_and_evidence(lexicon):
    entry = next(entry for entry in lexicon.entries() if entry.word == "flibule")
    assert (entry.role, entry.source, entry.count) == ("organ", "learned", 3)
    assert "flibules" in entry.evidence


def test_ranges_coordination_affixes_and_holders_give_proposals(lexicon, folder):
    assert best(lexicon) == {
        "zorbate": "shape",
        "quixose": "pubescence",
        "hispidulate": "pubescence",
        "flibule": "leaf",
    }
    scores = [each.score for each in lexicon.proposals()]
    assert scores == sorted(scores, reverse=True)
    assert len(rows(folder, "SELECT * { ?p a kg:Proposal }")) == len(scores)


def test_decisions_apply_on_refresh_and_prime_later_loads(cli, lexicon, folder, tmp_path):
    cli("lexicon", "accept", "zorbate")
    lexicon.accept("flibule")
    lexicon.accept("quixose", "coating")
    lexicon.reject("hispidulate", "")
    assert described(folder)["zorbate"] == ("leaf", "unclassified")
    cli("load", "--refresh")
    found = described(folder)
    assert (found["zorbate"], found["quixose"], "hispidulate" in found) == (
        ("leaf", "shape"),
        ("leaf", "coating"),
        False,
    )
    assert "zorbate" in cli("lexicon", "list", "--source", "curated").stdout
    kgbuild.Store(folder).remove(tmp_path / "a.txt")
    (tmp_path / "b.txt").write_text(HEADING + "Flibules zorbate, brown.")
    kgbuild.load(tmp_path / "b.txt", folder)
    assert described(folder)["zorbate"] == ("flibule of leaf", "shape")


def test_a_rejected_proposal_is_not_made_again(lexicon):
    assert lexicon.reject("zorbate").value == "shape"
    assert ("zorbate", "shape") not in {(each.word, each.value) for each in lexicon.enrich()}


@pytest.mark.parametrize(("delimiter", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_decisions_through_a_spreadsheet(lexicon, tmp_path, delimiter, encoding):
    lexicon.export_proposals(path := tmp_path / "proposals.csv")
    table = list(csv.reader(path.open()))
    for row in table:
        row[3] = {("zorbate", "shape"): " Accept", ("flibule", "leaf"): "no"}.get((row[0], row[2]), row[3])
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([["Checked today"], [], *table])
    assert lexicon.import_decisions(path) == 2
    assert {(p.word, p.decision) for p in lexicon.proposals() if p.decision != "open"} == {
        ("zorbate", "accepted"),
        ("flibule", "rejected"),
    }


def test_one_bad_row_imports_nothing(lexicon, tmp_path):
    (tmp_path / "d.csv").write_text("word,proposal,decision\nzorbate,shape,accept\nquixose,relief,perhaps\n")
    with pytest.raises(kgbuild.ReadError, match="line 3: the decision 'perhaps'"):
        lexicon.import_decisions(tmp_path / "d.csv")
    assert {each.decision for each in lexicon.proposals()} == {"open"}


def test_skos_and_new_term_requests(cli, lexicon, tmp_path):
    lexicon.accept("zorbate")
    cli("lexicon", "export", "lexicon.ttl")
    graph = Graph().parse(tmp_path / "lexicon.ttl")
    assert {"leaf", "zorbate"} <= {
        str(graph.value(each, SKOS.prefLabel)) for each in graph.subjects(RDF.type, SKOS.Concept)
    }
    cli("lexicon", "export", "requests.csv", "--requests")
    requests = {row["label"]: row for row in csv.DictReader((tmp_path / "requests.csv").open())}
    assert requests["zorbate"]["character"] == "shape"
    assert not requests.keys() & {"ovate", "leaf", "quixose"}
