from dataclasses import replace

import pytest
from conftest import rows

import kgbuild
from kgbuild.graph.mapping import Mapper
from kgbuild.store.queries import named_queries

# The parameters of each named query, and values that one row of its answer must have.
ANSWERS = {
    "taxa": ({}, {"name": "Bellis perennis Linnaeus", "rank": "species"}),
    "documents": ({}, {"file": "ants.txt", "treatments": "2"}),
    "description": ({"taxon": "Arnica cordifolia"}, {"structure": "face of blade of leaf", "value": "not glaucous"}),
    "taxa-with-state": (
        {"organ": "leaf", "state": "cordate"},
        {"taxon": "Tussilago farfara", "structure": "blade of leaf"},
    ),
    "taxa-by-size": ({"organ": "corolla", "at_least": 29}, {"taxon": "Arnica montana", "min": "18", "max": "30"}),
    "organ-states": ({"organ": "corolla"}, {"state": "yellow", "taxa": "4"}),
    "chromosome-numbers": ({"genus": "Arnica"}, {"taxon": "Arnica cordifolia", "number": "57"}),
    "range": ({"taxon": "Arnica cordifolia"}, {"place": "N.Mex.", "country": "United States"}),
    "taxa-in-place": ({"place": "Norway"}, {"taxon": "Bellis perennis"}),
    "taxa-in-habitat": ({"words": "Pine"}, {"taxon": "Arnica montana", "habitat": "open pine woods"}),
    "flowering-in": ({"month": 2}, {"taxon": "Tussilago farfara"}),
    "occurrences": ({"taxon": "Pteropus vampyrus"}, {"basis": "HumanObservation", "date": "1998-04-12"}),
    "collector": ({"name": "a. collector"}, {"taxon": "Pteropus vampyrus"}),
    "taxa-matching": (
        {"organ": "corolla", "state": "yellow", "over": 10, "second_organ": "leaf", "second_state": "hairy"},
        {"taxon": "Arnica cordifolia"},
    ),
    "compare": (
        {"a": "Arnica montana", "b": "Arnica cordifolia"},
        {"structure": "corolla", "character": "coloration", "in_a": "yellow"},
    ),
    "differences": (
        {"a": "Bellis perennis", "b": "Arnica montana"},
        {"structure": "corolla", "character": "length", "in_a": "4–9 mm"},
    ),
    "keyed": ({"taxon": "Arnica montana"}, {"structure": "basal leaf", "value": "sessile"}),
    "term-evidence": ({"word": "apsacline"}, {"taxon": "Leptaena", "role": "state"}),
    "names": ({"taxon": "Doronicum montanum"}, {"relation": "synonym of", "name": "Arnica montana Linnaeus"}),
}


@pytest.mark.parametrize("name", sorted(named_queries().keys() - {"flagged", "disagreements"}))
def test_each_named_query_answers_its_question(loaded, name):
    params, wanted = ANSWERS[name]
    assert any(wanted.items() <= row.items() for row in rows(loaded, name, **params))


def test_flagged_lists_doubtful_facts(tmp_path):
    (tmp_path / "a.txt").write_text("Carex nigra L.\n\nLeaves ovate, 30–10 cm.", "utf-8")
    kgbuild.load(tmp_path / "a.txt", tmp_path / "s")
    assert [(row["flag"], row["value"]) for row in rows(tmp_path / "s", "flagged")] == [
        ("numbers out of order", "30-10 cm")
    ]


def test_yellow_corollas_over_10_mm_and_hairy_leaves(loaded):
    assert [row["taxon"] for row in rows(loaded, "taxa-matching", **ANSWERS["taxa-matching"][0])] == [
        "Arnica cordifolia",
        "Arnica montana",
    ]


def test_differences_leave_out_what_agrees_or_overlaps(loaded):
    found = {
        (row["structure"], row["character"])
        for row in rows(loaded, "differences", a="Arnica montana", b="Arnica cordifolia")
    }
    assert ("cypsela", "coloration") in found
    assert not found & {("corolla", "coloration"), ("corolla", "length"), ("2n chromosome", "count")}


def test_a_negated_state_is_no_match(loaded):
    assert rows(loaded, "taxa-with-state", organ="leaf", state="glaucous") == []


def test_parameters_are_terms_and_never_sparql(loaded):
    assert rows(loaded, "range", taxon='x" } UNION { ?s ?p ?o } #') == []
    assert rows(loaded, "SELECT ?v { BIND(1 AS ?one) FILTER(isLiteral(?v)) }", v='" } #') == [{"v": '" } #'}]


@pytest.mark.parametrize(
    ("query", "params", "message"),
    [
        ("range", {}, "needs --param taxon="),
        ("range", {"taxon": "x", "taxa": "y"}, "no parameter 'taxa'"),
        ("flowering-in", {"month": "13"}, "is no month"),
        ("taxa-by-size", {"organ": "leaf", "at_least": "long"}, "must be a number"),
        ("taxa-in-place", {"place": "Norway", "rank": "tree"}, "is no rank"),
        ("rnge", {}, "did you mean 'range'"),
    ],
)
def test_wrong_use_is_explained(loaded, query, params, message):
    with pytest.raises(kgbuild.UsageError, match=message):
        kgbuild.Store(loaded).query(query, params)


def test_from_narrows_the_dataset(loaded):
    [ants] = [row["graph"] for row in rows(loaded, "documents") if row["file"] == "ants.txt"]
    assert len(rows(loaded, f"SELECT ?t FROM <{ants}> {{ ?t a kg:Treatment }}")) == 2


def test_a_trait_in_doubt_answers_no_question(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("Carex nigra (L.) Reichard\n\nLeaves linear, 20-30 cm long. Achenes brown.")
    mapped = Mapper.trait

    def doubted(self, trait, *more):
        return mapped(self, replace(trait, flags=("uncertain owner",) * (trait.organ == "leaf")), *more)

    monkeypatch.setattr(Mapper, "trait", doubted)
    kgbuild.load(tmp_path / "a.txt", store := tmp_path / "store", kgbuild.Options(recognizer="crf"))
    assert rows(store, "taxa-by-size", organ="leaf", at_least=1) == rows(store, "organ-states", organ="leaf") == []
    assert rows(store, "taxa-with-state", organ="leaf", state="linear") == []
    assert len(rows(store, "taxa-with-state", organ="fruit", state="brown")) == 1
    said = {row["value"]: row["qualifiers"] for row in rows(store, "description", taxon="Carex nigra")}
    assert (said["linear"], said["brown"]) == ("(uncertain owner)", "")
