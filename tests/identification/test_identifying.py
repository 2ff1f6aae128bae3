"""The multi-access key, on a small flora written for it."""

import json
import subprocess
import sys

import pytest

import kgbuild
from kgbuild.core.errors import UsageError
from kgbuild.identification.answers import read_answer
from kgbuild.identification.characters import Character, character_of
from kgbuild.identification.key import Key
from kgbuild.identification.ranking import Ranking, Specimen
from kgbuild.identification.reasons import differences, likeliest
from kgbuild.languages.months import read_month
from kgbuild.store.generations import Snapshot

FLORA = """\
Crepis L.

Annuals or perennials. Stems erect. Leaves alternate. Corollas yellow. Cypselae 3–9 mm.

Key to the species

1. Phyllaries glabrous ........ Crepis biennis
1. Phyllaries tomentose ........ 2
2. Anthers white ........ Crepis alpina
2. Anthers black ........ Crepis rubra

Crepis alpina L.

Annuals, 10–30 cm. Stems hispid. Leaf blades oblong-elliptic to oblanceolate, 2–4 cm. Florets 10–20; corollas yellow
tinged with red. Cypselae 3–4 mm; pappi 5–6 mm. 2n = 10.

Flowering Apr–May. Meadows; 0–200 m; Calif., Oreg.

Crepis biennis L.

Perennials, 60–120 cm. Stems glabrous. Leaves ovate to linear, 10–20 cm. Florets 50–80. Cypselae 7–9 mm; pappi 0.
2n = 40.

Flowering Aug–Sep. Fields; 0–200 m; Maine, Vt.

Crepis rubra L.

Perennials, 20–40 cm. Stems tomentose when young. Basal leaves orbiculate. Florets 30–40; corollas purple.

Crepis rubra var. minor Smith

Cypselae 1–2 mm.

Crepis rubra var. major Smith

Cypselae 12–14 mm.

Carex L.

Perennials. Leaves linear.

Carex nigra L.

Plants 20–50 cm. Spikes 2–5 cm. Glumes black.

Carex flava L.

Plants 20–50 cm. Spikes 8–12 mm. Glumes yellow.
"""


@pytest.fixture(scope="module")
def flora(tmp_path_factory):
    folder = tmp_path_factory.mktemp("identifying")
    (folder / "flora.txt").write_text(FLORA, "utf-8")
    assert kgbuild.load(folder / "flora.txt", folder / "store", kgbuild.Options(recognizer="crf")).problems == []
    return folder / "store"


@pytest.fixture(scope="module")
def key(flora):
    snapshot = Snapshot(flora)
    yield Key(snapshot.database)


def ranked(key, *answers, **start):
    specimen = Specimen(**start)
    for each in answers:
        specimen = specimen.answering(key.read(each))
    return Ranking(key, specimen)


def first(ranking):
    return ranking.key.species[ranking.order[0]].name


def asked(ranking):
    return [str(each.character) for each in ranking.questions(50)]


def test_the_candidates_are_species(key):
    assert [each.name for each in key.species] == [
        *("Carex flava", "Carex nigra", "Crepis alpina", "Crepis biennis", "Crepis rubra")
    ]


@pytest.mark.parametrize(
    ("epithet", "answer", "verdict", "words"),
    [
        ("alpina", "corolla colour=yellow", "for", "tinged"),
        ("alpina", "leaf shape=oblong", "for", "oblong-elliptic"),
        ("alpina", "stem pubescence=hirsute", "for", "hispid"),
        ("alpina", "stem pubescence=glabrous", "against", "hispid"),
        ("alpina", "fruit length=8", "against", "3–4 mm"),
        ("alpina", "plant height=32 cm", "near", "10–30 cm"),
        ("biennis", "leaf shape=lanceolate", "for", "ovate to linear"),
        ("biennis", "flower colour=yellow", "for", "Corollas yellow."),
        ("biennis", "flower colour=blue", "against", "Corollas yellow."),
        ("biennis", "pappus length=5", "against", "pappi 0"),
        ("rubra", "flower colour=yellow", "against", "purple"),
        ("rubra", "cypsela length=13", "for", "12–14"),
        ("rubra", "cypsela length=6", "against", "Cypselae 1"),
        ("rubra", "leaf shape=orbiculate", "for", "Basal leaves"),
        ("rubra", "phyllary pubescence=tomentose", "for", "Phyllaries tomentose"),
        ("rubra", "anther colour=white", "against", "Anthers black"),
        ("rubra", "leaf shape=linear", None, ""),
        ("rubra", "stem pubescence=glabrous", None, ""),
    ],
)
def test_what_speaks_for_and_against(key, epithet, answer, verdict, words):
    [found] = [each for each in likeliest(ranked(key, answer), 5) if each.species.name == f"Crepis {epithet}"]
    assert [(each.verdict, words in each.fact.text) for each in found.reasons] == ([(verdict, True)] if verdict else [])


def test_one_wrong_answer_is_not_fatal(key):
    ranking = ranked(key, "stem pubescence=glabrous", "plant height=15 cm", "floret count=12", "leaf length=3 cm")
    assert (first(ranking), likeliest(ranking, 1)[0].opposing) == ("Crepis alpina", 1)
    assert ranking.chances.min() > 0


def test_starting_from_a_group_a_place_or_a_month(key):
    assert ranked(key, within="carex").total == 2
    assert [first(ranked(key, place=place)) for place in ("oregon", "Vt.")] == ["Crepis alpina", "Crepis biennis"]
    assert [first(ranked(key, month=month)) for month in (4, 9)] == ["Crepis alpina", "Crepis biennis"]
    assert ranked(key, place="USA").fitting == 5
    with pytest.raises(UsageError, match="no species"):
        ranked(key, within="Poa")


def test_only_what_applies_is_asked(key):
    assert set(asked(ranked(key, within="Carex"))) == {"spike length", "glume coloration"}
    questions = asked(ranked(key, within="Crepis"))
    assert [each for each in questions if "corolla" in each or "flower" in each or "chromosome" in each] == [
        "flower coloration"
    ]
    assert not any("fruit" in each for each in asked(ranked(key, "fruit *=unsure")))


def test_a_skipped_question_comes_last_and_a_doubt_closes_it(key):
    one, other = asked(ranked(key, within="Carex"))
    assert asked(ranked(key, f"{one}=skip", within="Carex")) == [other, one]
    unsure = ranked(key, f"{one}=unsure", within="Carex")
    assert (asked(unsure), unsure.chances.max()) == ([other], 0.5)


def test_a_new_size_replaces_the_old(key):
    assert [each.value for each in ranked(key, "spike length=3", "spike length=3 cm").specimen.answers] == [30]


def test_what_would_tell_them_apart(key):
    found = differences(ranked(key, within="Carex"), 2, 3)
    assert {str(each.character): each.values for each in found} == {
        "spike length": ["8–12 mm", "2–5 cm"],
        "glume coloration": ["yellow", "black"],
    }


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("corolla", "corolla of floret", True),
        ("margin of leaf", "margin of blade of leaf", True),
        ("pappus", "pappus of cypsela", True),
        ("corolla of ray floret", "corolla of disc floret", False),
        ("margin of leaf", "margin of phyllary", False),
    ],
)
def test_one_organ_is_one_question(one, other, same):
    assert (character_of(one, "length") == character_of(other, "length")) == same


@pytest.mark.parametrize(
    ("typed", "millimetres"),
    [("30 cm", 300), (".5", 0.5), ("1,200", 1200), ("1,2", 1.2), ("0,125", 0.125), ("1.5M", 1500), ("2 in", 50.8)],
)
def test_typed_sizes(typed, millimetres):
    answer = read_answer(Character("leaf", "length"), typed)
    assert answer.value == millimetres
    assert read_answer(answer.character, answer.code.rpartition("|")[2]) == answer


@pytest.mark.parametrize("typed", ["", "long", "-3", "1e9", "3 kg", "2-4", "1,2,3", "inf", "9" * 400])
def test_what_is_no_size(typed):
    with pytest.raises(UsageError, match="one number"):
        read_answer(Character("leaf", "length"), typed)


def test_months():
    assert [read_month(each) for each in ("6", "June", "jun.")] == [6, 6, 6]


def test_the_command_with_options(cli, flora):
    options = ("identify", "--store", flora, "--within", "Crepis", "--format", "json")
    result = json.loads(cli(*options, "-a", "plant height=1 m", "-a", "stem pubescence=glabrous").stdout)
    assert result["likeliest"][0]["taxon"] == "Crepis biennis"
    assert result["likeliest"][0]["for"][1]["sentence"] == "Stems glabrous."
    assert "try leaf length" in cli(*options, "-a", "leaf lenght=3", expect=2).stderr


def test_the_command_asks(flora):
    typed = "\nback\nspike length=big\nspike length=1 cm\nback\nspike length=4 cm\n"
    command = [sys.executable, "-m", "kgbuild", "identify", "--store", flora, "--within", "Carex"]
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", check=True)
    assert "[1] black  [2] yellow" in done.stderr
    assert "as one number" in done.stderr
    assert "1. Carex nigra" in done.stdout
    assert "10 mm" not in done.stdout
