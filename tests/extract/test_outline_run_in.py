"""A treatment in one paragraph: all of its description is one, and nothing else is."""

import pytest

from kgbuild.extract.outline.treatments import outline
from kgbuild.languages.language import language_for

HEADING = "3. Stellaria vagans Mizush. "
DESCRIPTION = "Shrub 1-3 m tall. Leaves in whorls of 3 or 4, obovate, 1-3 by 0.5-2 cm. Flowers bisexual, 4-merous."


def described(text):
    sections = outline(text, language_for()).sections
    return [(each.taxon.canonical, text[each.start : each.end]) for each in sections if each.kind == "description"]


@pytest.mark.parametrize(
    "before",
    [
        "Type: Clemens 33 (holo L), Papua New Guinea, Torricelli Mts.",
        "Stellaria vagans Mizush., J. Jap. Bot. 32 (1957) 245, p.p.",
        "Lectotype: Kloss s.n. (BM), Mt Carstensz. Note: the Kew sheet is sterile.",
        "Etymology. Named after its wandering stems.",
        "Stellaria vagans Mizush., Notes Roy. Bot. Gard. Edinburgh 12 (1957) 245.",
        "Alsine vagans Blume. Alsine laxa Merr.",
    ],
)
def test_what_comes_before_a_description_takes_none_of_it(before):
    assert described(f"{HEADING}{before} {DESCRIPTION} Distribution: Java.") == [("Stellaria vagans", DESCRIPTION)]


def test_a_genus_is_described_after_its_type_species():
    text = f"2. ACSMITHIA Hoogland. Type species: Acsmithia pulleana (Schltr.) Hoogland. {DESCRIPTION}"
    assert described(text) == [("Acsmithia", DESCRIPTION)]


@pytest.mark.parametrize(
    "after",
    [
        "Distribution Moluccas. Note Leaves of juvenile plants up to 10 cm long, serrate.",
        "Notes 1 Leaflets smaller and thicker at high altitude. Racemes up to 12 cm, glabrous.",
        "Notes 1 Two forms can be told apart. 2 Stellaria media is similar. Leaves thicker, up to 20 cm long.",
        "Habitat & Ecology Open scrub on ridges. Usually a small tree, but a dwarf shrub on poor soil.",
        "Java and Sumatra. Leaves narrow in exposed places, broader in pools. Stands dense, up to 20 cm high.",
        "Easily confused with S. media, which is hairy. Petals longer.",
    ],
)
def test_range_and_notes_are_no_description(after):
    assert described(f"{HEADING}{DESCRIPTION} {after}") == [("Stellaria vagans", DESCRIPTION)]


def test_a_description_goes_on_under_a_label_of_its_own():
    text = f"{HEADING}{DESCRIPTION} Distribution: Java. Description of larva: Body white, 3 mm long; head brown."
    assert described(text)[-1][1].endswith("head brown.")


def test_a_comparison_in_brackets_costs_no_sentence():
    text = f"{HEADING}Diagnosis. {DESCRIPTION} Veins lax (never as dense as in Knema), raised."
    assert described(text)[-1][1].endswith("raised.")


def test_the_number_of_a_figure_starts_no_treatment():
    text = f"{HEADING}{DESCRIPTION} Fig. 4. Stellaria media (L.) Vill. Seeds flat, 2 mm long."
    assert [each.name.canonical for each in outline(text, language_for()).treatments] == ["Stellaria vagans"]


def test_a_key_that_is_run_in_describes_no_taxon():
    key = (
        "KEY TO THE SPECIES 1a. Leaves 2-3 cm long, hairy ........ 1. Stellaria alba b. Leaves 5 cm long, glabrous. "
        "Petals red ........ 2 2a. Fruits 3 mm long ........ 2. S. nigra b. Fruits 8 mm long ........ 3. S. rubra"
    )
    assert described(f"2. STELLARIA L. {DESCRIPTION} Distribution: Java. {key}") == [("Stellaria", DESCRIPTION)]


@pytest.mark.parametrize("heading", ["a. subsp. fugax", "var. fugax"])
def test_an_autonym_is_parted_from_its_citation(heading):
    text = f"3. Stellaria fugax Mizush.\n\n{heading} Stellaria fugax Mizush., J. Jap. Bot. 32 (1957) 245. {DESCRIPTION}"
    assert described(text) == [("Stellaria fugax fugax", DESCRIPTION)]
