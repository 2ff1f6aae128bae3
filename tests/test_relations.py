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
