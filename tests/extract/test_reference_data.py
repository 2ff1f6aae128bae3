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


def test_fna_traits(data, score):
    documents = annotated(data / "fna/text", recognizer="crf")
    figures = score("traits", documents, "fna/gold.jsonl")
    assert figures["f1"] >= 95
    assert figures["character"] >= 90
    assert score("clauses", documents, "fna/gold.jsonl")["head"] >= 98


def test_treatise_traits(data, score):
    documents = annotated(data / "treatise/text", all_description=True, recognizer="crf")
    assert score("traits", documents, "treatise/gold.jsonl")["f1"] >= 86
    assert score("clauses", documents, "treatise/gold.jsonl")["head"] >= 92


def test_a_whole_volume(data, score):
    """The labels give the descriptions of autonyms to the species, which costs 8 points: see docs/benchmarks.md."""
    documents = annotated(data / "malesiana/text", recognizer="crf")
    assert score("treatments", documents, "malesiana/gold.jsonl")["right_taxon"] >= 89


def test_transformer_entities_and_links(data, score):
    documents = annotated(data / "copious/dev")
    figures = score("entities", documents, "copious/dev.entities.jsonl")
    assert figures["f1"] >= 80
    assert figures["Taxon outermost"] >= 76.5
    assert score("relations", documents, "copious/dev.relations.jsonl")["f1"] >= 65


def test_links_between_given_entities(data, score):
    documents = annotated(data / "copious/dev", given_entities=True)
    assert score("relations", documents, "copious/dev.relations.jsonl")["f1"] >= 74


def test_specimens(data, score):
    figures = score("specimens", annotated(data / "plazi/text", recognizer="crf"), "plazi/gold.jsonl")
    assert figures["f1"] >= 88
    assert figures["countryCode"] >= 88
    assert figures["coordinates"] >= 92
    assert figures["eventDate"] >= 85


def test_every_case(data, score):
    assert score("cases", annotated(data / "cases/text"), "cases/gold.jsonl")["passed"] == 100
