import pytest

import kgbuild
from kgbuild.extract.outline.treatments import outline
from kgbuild.languages.language import language_for

DESCRIPTION = "Perennial herbs 20-40 cm tall. Leaves linear, 2-3 mm wide, glabrous. Utricles ovoid, 3 mm long, brown."
HEADING = "Carex borealis Lund, sp. nov."
TREATMENT = [HEADING, "Type: NORWAY. Troms, 3 July 1950, Lund 12 (holotype O).", DESCRIPTION, "Distribution. Norway."]
NAMES = ["Carex nigra (L.) Reichard", "Carex flava L.", "Carex rostrata Stokes", "Carex vesicaria L."]


def lines(form):
    return [form.format(name=name, number=i, page=7 * i + 5) for i, name in enumerate(NAMES, 1)]


def treated(*paragraphs):
    return [each.name.canonical for each in outline("\n\n".join(paragraphs), language_for()).treatments]


@pytest.mark.parametrize(
    "before",
    [
        ["Contents", *lines("{number}. {name} {page}")],
        ["Contents", *lines("{number}. {name}")],
        lines("{name} . . . . . . {page}"),
        ["The species studied were the following:", *lines("{number}. {name}")],
        ["Abstract", "The following are new:", *lines("{name}, sp. nov."), "Introduction", "We revise the genus here."],
        ["Key to the species", "1a. Leaves flat", f"1. {NAMES[0]}", "1b. Leaves rolled, 1 mm wide", f"2. {NAMES[1]}"],
    ],
)
def test_names_listed_before_a_treatment_head_nothing(before):
    assert treated(*before, *TREATMENT) == ["Carex borealis"]


@pytest.mark.parametrize(
    "after",
    [
        ["Index of names", "Numbers refer to the species.", *lines("{name}: {number}")],
        lines("{name}, {page}, 88"),
        ["Index", "Carex acuta Lund: 5 flava Lund: 3 nigra Berg: 2 rostrata Stokes: 9 vesicaria Berg: 11"],
        ["Plate 3", *lines("{number}. {name}, utricle, × 10.")],
        ["Similar species", *lines("{name}: leaves 5 mm wide, utricles green.")],
        [NAMES[1], "Acknowledgements", "We thank the curators."],
    ],
)
def test_names_listed_after_a_treatment_head_nothing(after):
    assert treated(*TREATMENT, *after) == ["Carex borealis"]


def test_the_entries_of_a_checklist_stay_if_they_state_something():
    entries = [each for line in lines("{number}. {name}") for each in (line, "Distribution: Norway.")]
    assert treated(*entries) == [" ".join(name.split()[:2]) for name in NAMES]


def test_the_leads_of_a_key_are_no_contents():
    text = "Key to the species\n\n1a. Petals free ...... 2\n\nb. Petals joined ...... 3\n\n2a. Leaves flat ...... 4"
    assert {each.kind for each in outline(text, language_for()).sections} == {"key"}


def test_a_type_that_ends_a_latin_diagnosis_is_a_specimen(tmp_path):
    latin = "Herba perennis, 20-40 cm alta. Folia linearia, 2-3 mm lata, glabra. - Typus: Lund 1204 (O)."
    (tmp_path / "a.txt").write_text("\n\n".join([HEADING, latin, DESCRIPTION]))
    [result] = kgbuild.annotate(tmp_path / "a.txt", kgbuild.Options(recognizer="crf"))
    [terms] = [each.terms for each in result.occurrences]
    assert (terms["recordNumber"], terms["institutionCode"], terms["typeStatus"]) == ("1204", "O", "type")
