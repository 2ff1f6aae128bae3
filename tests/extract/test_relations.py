import pytest
from conftest import HEADING


@pytest.fixture
def links(annotate):
    def run(text):
        relations = annotate(text)["relations"]
        return {
            f"{each.get('name')} {'not ' * each['negated']}{each['type']} {each['target_text']}" for each in relations
        }

    return run


def test_a_verb_or_preposition_joins_two_entities(links):
    text = "[Sus barbatus|T] was found in [swamp forest|H] on [Palawan|G] by [Steere|P] in [1887|D]."
    assert links(text) == {
        "Sus barbatus occur swamp forest",
        "Sus barbatus occur Palawan",
        "Sus barbatus seen_by Steere",
        "Sus barbatus occur 1887",
    }


def test_the_target_may_come_first_and_taxa_may_be_listed(links):
    assert links("On [Luzon|G] we collected [Carex nigra|T] and [Poa annua|T].") == {
        "Carex nigra occur Luzon",
        "Poa annua occur Luzon",
    }


def test_an_absence_is_never_a_presence(links):
    text = "[Sus barbatus|T] is common on [Palawan|G] but is absent from [Luzon|G] and [Samar|G]."
    assert links(text) == {"Sus barbatus occur Palawan", "Sus barbatus not occur Luzon", "Sus barbatus not occur Samar"}


def test_a_treatment_governs_its_season_habitat_and_range_line(links):
    text = HEADING + "Stems erect.\n\nFlowering May–Jul. Wet, peaty meadows, fens; 0–900 m; N.S., Que.; Maine; Europe."
    assert links(text) == {
        f"Carex nigra occur {target}"
        for target in ("May–Jul", "Wet, peaty meadows", "fens", "N.S.", "Que.", "Maine", "Europe")
    }


def test_a_heading_governs_the_paragraphs_under_it_until_the_next(links):
    text = (
        "1. [Carex nigra L.|T]\n\n[Norway|G], in [fens|H].\n\n2. [Poa annua L.|T]\n\nIt was collected in"
        " [Chile|G] by [Darwin|P]."
    )
    assert links(text) == {
        "Carex nigra occur Norway",
        "Carex nigra occur fens",
        "Poa annua occur Chile",
        "Poa annua seen_by Darwin",
    }


def test_a_heading_whose_genus_is_unknown_still_ends_the_last_treatment(links):
    assert links(HEADING + "[Norway|G].\n\n2. [Z. alba, Wall.|T] Cat. 954.\n\n[Chile|G].") == {
        "Carex nigra occur Norway",
    }


def test_text_before_the_first_heading_belongs_to_no_taxon(links):
    assert links("[Luzon|G], in [thickets|H].\n\n2. [Poa annua L.|T]\n\nStems erect.") == set()


@pytest.mark.parametrize(
    "text",
    [
        "Carex vulgaris Fries, Proc. Linn. Soc. [London|G] ([1842|D]) 153.",
        "It was described by [Fries|P], as [Smith|P] ([1905|D]) noted.",
        "The type is in the Natural History Museum, [Paris|G].",
        "It resembles [Carex acuta|T] from [Sweden|G].",
    ],
)
def test_citations_museums_and_comparisons_give_no_link(links, text):
    assert links(HEADING + text) == set()


def test_abbreviations_synonyms_and_common_names_mean_one_taxon(annotate):
    text = (
        HEADING + "Carex vulgaris Fries, 1842: 153.\n\nCommon name: black sedge.\n\n[C. nigra|T] grows in [Norway|G]. "
        "[Carex vulgaris|T] is common in [Sweden|G]. The [black sedge|T] occurs in [Finland|G]."
    )
    found = [(each["scientificName"], each["countryCode"]) for each in annotate(text)["distributions"]]
    assert found == [("Carex nigra", "NO"), ("Carex nigra", "SE"), ("Carex nigra", "FI")]


def test_a_common_name_takes_the_name_in_brackets_after_it(links):
    assert links("The [bearded pig|T] ([Sus barbatus|T]) is large. [Bearded pigs|T] live on [Palawan|G].") == {
        "Sus barbatus occur Palawan"
    }


def test_an_abbreviation_that_fits_two_genera_is_not_guessed(links):
    assert links("[Shorea alba|T] and [Sus barbatus|T] differ. [S. minor|T] lives on [Palawan|G].") == {
        "None occur Palawan"
    }
