import pytest

import kgbuild
from kgbuild.core.model import Entity, Span
from kgbuild.extract.mentions.corrections import corrected
from kgbuild.extract.mentions.recognizers import tagging
from kgbuild.languages.language import language_for


def test_tags_express_a_name_with_and_without_its_author():
    tokens = tagging.tokenize("Carex nigra (L.) in Norway")
    entities = [Entity("Taxon", 0, 11), Entity("Taxon", 0, 16), Entity("GeographicalLocation", 20, 26)]
    assert tagging.decode(tokens, tagging.encode(tokens, entities)) == entities


@pytest.mark.parametrize("recognizer", ["crf", "transformer"])
def test_the_shipped_recognisers_find_all_five_types(annotate, recognizer):
    text = "Shorea robusta Gaertn. was collected by Dr. Merrill in primary forest on Luzon in March 1905."
    found = {(entity["type"], entity["text"]) for entity in annotate(text, recognizer=recognizer)["entities"]}
    assert found >= {
        ("Taxon", "Shorea robusta"),
        ("Person", "Merrill"),
        ("Habitat", "primary forest"),
        ("GeographicalLocation", "Luzon"),
        ("TemporalExpression", "March 1905"),
    }


@pytest.mark.parametrize(
    ("text", "found", "expected"),
    [
        ("Genus LEPUS Linnaeus.", ["Genus LEPUS Linnaeus"], ["LEPUS Linnaeus"]),
        ("Lepus niger Gray, Proc. Zool. Soc.", ["Lepus niger Gray, Proc"], ["Lepus niger Gray"]),
        ("Carex nigra, Reich. Fl. Austr.", ["Carex nigra, Reich"], ["Carex nigra, Reich"]),
        ("(Carex nigra), a sedge", ["Carex nigra),"], ["Carex nigra"]),
        (
            "Carex nigra Reich. var. recta Hyl",
            ["Carex nigra Reich.", "recta Hyl"],
            ["Carex nigra Reich. var. recta Hyl"],
        ),
        ("Spiculum ventrale long", ["Spiculum ventrale"], []),
        ("see 2. C. lowii and C. nitida", [], ["C. lowii", "C. nitida"]),
    ],
)
def test_taxon_spans_are_mended(text, found, expected):
    entities = [Entity("Taxon", text.index(words), text.index(words) + len(words)) for words in found]
    assert [
        text[each.start : each.end] for each in corrected(text, entities, [Span(0, len(text))], language_for())
    ] == expected


def test_coordinated_places_are_two(annotate):
    found = annotate("Aloe ferox grows in North or South Africa.")
    assert [link["target_text"] for link in found["relations"]] == ["North Africa", "South Africa"]


@pytest.fixture
def brat(tmp_path):
    """A corpus in which "blorp" is a habitat."""
    (folder := tmp_path / "brat").mkdir()
    for i in range(12):
        (folder / f"{i}.txt").write_text(f"{'It ' * i}lives in blorp all year.")
        (folder / f"{i}.ann").write_text(f"T1\tHabitat {3 * i + 9} {3 * i + 14}\tblorp\n")
    return folder


def test_a_crf_trained_on_any_brat_corpus_is_used(cli, brat, annotate, tmp_path):
    cli("train", brat, "--out", "my.model")
    entities = annotate("One lives in blorp all year.", recognizer=str(tmp_path / "my.model"))["entities"]
    assert [(entity["type"], entity["text"]) for entity in entities] == [("Habitat", "blorp")]


def test_prose_under_no_heading_is_read_whatever_the_outline_takes_it_for(brat, annotate, tmp_path):
    kgbuild.train(brat, tmp_path / "my.model", "crf")
    text, model = "One lives in blorp all year.", str(tmp_path / "my.model")
    assert [entity["text"] for entity in annotate(text, recognizer=model, all_description=True)["entities"]] == [
        "blorp"
    ]


def test_training_needs_labels(tmp_path):
    (tmp_path / "a.txt").write_text("No labels.")
    with pytest.raises(kgbuild.KgbuildError, match=r"a\.ann"):
        kgbuild.train(tmp_path, tmp_path / "m")


def test_a_file_that_is_no_model_is_refused(annotate, tmp_path):
    (tmp_path / "m").write_text("junk")
    with pytest.raises(kgbuild.UsageError, match="not a model"):
        annotate("Some text.", recognizer=str(tmp_path / "m"))


@pytest.fixture
def tiny_bert(tmp_path):
    """A BERT of one small layer with random weights, so that training needs no download."""
    transformers = pytest.importorskip("transformers", reason="needs the train extra")
    words = "[PAD] [UNK] [CLS] [SEP] [MASK] it one lives in blorp all year .".split()
    shape = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    transformers.set_seed(0)
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **shape)).save_pretrained(tmp_path / "bert")
    transformers.BertTokenizer(vocab={word: i for i, word in enumerate(words)}).save_pretrained(tmp_path / "bert")
    return str(tmp_path / "bert")


@pytest.mark.parametrize("model", ["bilstm", "transformer"])
def test_a_network_learns_and_runs_as_onnx(brat, tiny_bert, annotate, tmp_path, monkeypatch, model):
    for rate in ("RATE", "BILSTM_RATE"):  # these weights start from nothing
        monkeypatch.setattr(f"kgbuild.extract.mentions.recognizers.fitting.{rate}", 5e-3)
    assert kgbuild.train(brat, tmp_path / "my.model", model, base=tiny_bert, epochs=60) == []
    entities = annotate("It It lives in blorp all year. " * 9, recognizer=str(tmp_path / "my.model"))["entities"]
    assert [(entity["type"], entity["text"]) for entity in entities] == [("Habitat", "blorp")] * 9
