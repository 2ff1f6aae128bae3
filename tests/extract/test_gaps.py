import pytest

import kgbuild
from kgbuild.languages.detection import language_of

DESCRIPTION = "Description. Shrubs 1-2 m tall. Leaves ovate, 3-5 cm long, glabrous. Petals white.\n\n"
TYPE = "Holotype: PERU. Cusco: Urubamba, 2900 m, 12 May 1998, Vargas 1234 (USM).\n\n"
KNOWN = f"1. Salvia glutinosa L.\n\n{DESCRIPTION}"
GERMAN = "Aufrechter Strauch mit behaarten Zweigen; Blätter gegenständig, gezähnt, unterseits kahl und weiß.\n\n"


@pytest.fixture
def gaps(annotate):
    return lambda text: annotate(text, recognizer="crf")["gaps"]


def kinds(found):
    return [(gap["kind"], gap.get("taxon")) for gap in found]


def test_a_whole_treatment_has_no_gap(gaps):
    assert gaps(f"Salvia andicola Vargas, sp. nov.\n\n{TYPE}{DESCRIPTION}Notes. S. andicola sp. nov. is rare.") == []


def test_a_file_with_no_facts(gaps):
    assert kinds(gaps("The committee met and approved the accounts.")) == [("no facts", None)]


def test_every_spelling_of_a_new_name(gaps):
    marks = ["sp. nov.", "sp.nov.", "sp. n.", "n. sp.", "nov. spec.", "spec. nov.", "SP. NOV.", "species nova"]
    marks += ["gen. et sp. nov.", "n. gen., n. sp.", "new species", "(Lamiaceae), a new species", "sp.\nnov."]
    names = {
        f"Salvia {letter}andicola": f"Salvia {letter}andicola Ruiz & Soto, {mark}"
        for letter, mark in zip("bcdfghjklmnpr", marks, strict=True)
    }
    names |= {
        "Andisalvia": "Andisalvia gen. nov.",
        "Salvia rufa minor": "Salvia rufa subsp. minor Ruiz, subsp. nov.",
        "Salvia rufa alba": "Salvia rufa var. alba var. n.",
    }
    text = "".join(f"Here we describe {words} from the mountains.\n\n" for words in names.values())
    assert kinds(gaps(text + KNOWN)) == [("no treatment", name) for name in names]


def test_a_new_name_is_reported_once_with_its_place(gaps):
    text = f"{KNOWN}Notes. It is near S. andicola sp. nov.\r\nWe will publish Salvia andicola sp. nov. with care."
    [gap] = gaps(text)
    assert (gap["taxon"], gap["line"]) == ("Salvia andicola", 6)
    assert text[gap["start"] : gap["end"]] == gap["excerpt"] == "Salvia andicola sp. nov"


@pytest.mark.parametrize(
    "words",
    [
        "References\n\nRuiz, A. (1999) Salvia andicola sp. nov. from Peru. Brittonia 51: 1-9.",
        "Notes. None.\n\n4. A. Ruiz, Salvia andicola n. sp. from Peru. Brittonia 51, 1-9 (1999).",
        "Notes. Two new species are known. We found a new genus, and Salvia rufa, a new species record for Peru.",
    ],
)
def test_other_works_novelties_are_not_missed(gaps, words):
    assert gaps(KNOWN + words) == []


def test_a_treatment_with_no_traits_but_not_a_heading_over_others(gaps):
    text = f"Genus Salvia L.\n\n{KNOWN}2. Salvia verticillata L.\n\nDistribution. Norway and Sweden.\n"
    assert kinds(gaps(text)) == [("no traits", "Salvia verticillata")]


def test_a_new_species_with_no_holotype(gaps):
    assert kinds(gaps(f"Salvia andicola Vargas, sp. nov.\n\n{DESCRIPTION}")) == [("no holotype", "Salvia andicola")]


def test_text_under_no_taxon_but_not_a_papers_methods(gaps):
    methods = "Material examined. Specimens were collected in 2019 and 2020, and are kept in alcohol.\n\n"
    found = gaps(methods + TYPE + DESCRIPTION + DESCRIPTION + KNOWN)
    assert kinds(found) == [("no taxon", None)] * 2
    assert [gap["line"] for gap in found] == [3, 5]


def test_paragraphs_in_another_language_are_one_stretch(gaps):
    text = KNOWN + GERMAN * 3
    [gap] = gaps(text)
    assert (gap["kind"], gap["language"], gap["end"]) == ("unread language", "de", len(text.rstrip()))
    assert "German" in gap["message"]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("A Salvia rufa foliis latioribus et calycibus glabris differt.", "la"),
        ("Frutex 2 m altus. Folia opposita, elliptica, apice acuminata.", "la"),
        ("Hojas alternas, ovadas, de 3-5 cm de largo, glabras en el haz.", "es"),
        ("Stängel aufrecht, oben verzweigt; Blätter eiförmig, kahl, am Rande gesägt.", "de"),
        ("叶互生，卵形，长3-5厘米，两面无毛。", "zh"),
        ("Culms caespitose, trigonous, scabrid; utricles ellipsoid, papillose, stipitate.", "en"),
        ("Salvia rufa Epling; S. glutinosa L.; Stachys sylvatica L.; Lamium purpureum L.; L. maculatum L.", None),
        ("Java (subsp. angustifolia), Bali (subsp. longipedunculata).", None),
        ("BRASIL. Minas Gerais: Serra do Cipó, Santana do Riacho, Pirani 1234 (SPF).", None),
    ],
)
def test_the_language_of_a_paragraph(words, code):
    assert language_of(words) == code


def test_a_document_in_parts_has_the_gaps_of_the_whole(tmp_path, monkeypatch):
    others = "".join(f"{n}. Salvia {c}ufescens L.\n\n{DESCRIPTION}" for n, c in enumerate("bcdfghj", 2))
    new = f"9. Salvia andicola Vargas, sp. nov.\n\n{DESCRIPTION}{GERMAN * 12}"
    text = f"We describe Salvia andicola sp. nov. and Salvia punensis sp. nov. from there.\n\n{KNOWN}{others}{new}"
    (file := tmp_path / "long.txt").write_text(text, "utf-8")
    options = kgbuild.Options(recognizer="crf")
    [whole] = kgbuild.annotate(file, options)
    assert [gap.kind for gap in whole.gaps] == ["no treatment", "no holotype", "unread language"]
    monkeypatch.setattr("kgbuild.extract.parts.PART_LETTERS", 250)
    assert next(kgbuild.annotate(file, options)).gaps == whole.gaps
    kgbuild.load(file, tmp_path / "store", options)
    assert kgbuild.Store(tmp_path / "store").report()[0].gaps == whole.gaps
