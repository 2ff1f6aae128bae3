"""Floors under the accuracy on real corpora. benchmarks/run.py gives the figures themselves."""

from conftest import annotated


def test_fna_clauses_with_no_lexicon(data, score):
    figures = score("clauses", annotated(data / "fna/text", lexicon=False, recognizer="crf"), "fna/gold.jsonl")
    assert figures["head"] >= 95
    assert figures["whole"] >= 92


def test_treatise_clauses_with_no_lexicon(data, score):
    documents = annotated(data / "treatise/text", lexicon=False, all_description=True, recognizer="crf")
    assert score("clauses", documents, "treatise/gold.jsonl")["head"] >= 80


def test_crf_entities(data, score):
    assert (
        score("entities", annotated(data / "copious/dev", recognizer="crf"), "copious/dev.entities.jsonl")["f1"] >= 77
    )
