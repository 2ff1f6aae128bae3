import pytest
from conftest import HEADING

from kgbuild.core.model import Entity, Name, Record, Section, Span, Treatment
from kgbuild.core.text import Text
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.mentions.relations import find_relations, flagged_if_unsure
from kgbuild.languages.language import language_for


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
        "None occur Chile",
    }


def test_text_before_the_first_heading_belongs_to_no_taxon(links):
    assert links("[Luzon|G], in [thickets|H].\n\n2. [Poa annua L.|T]\n\nStems erect.") == set()


@pytest.mark.parametrize(
    "text",
    [
        "Carex vulgaris Fries, Proc. Linn. Soc. [London|G] ([1842|D]) 153.",
        "It was described by [Fries|P], as [Smith|P] ([1905|D]) noted.",
        "The type is in the Natural History Museum, [Paris|G].",
    ],
)
def test_citations_and_museums_give_no_link(links, text):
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


def presences(document):
    """What would be published as present."""
    records = document.get("distributions", []) + document.get("occurrences", [])
    sure = (each for each in records if not each.get("flags") and each["occurrenceStatus"] == "present")
    return {(each["scientificName"], each.get("countryCode")) for each in sure}


@pytest.mark.parametrize("label", ["Remarks. ", "Distribution. "])
@pytest.mark.parametrize(
    "remark",
    [
        "It comes nearest to [Carex acuta|T], but the latter is taller and grows only in [Chile|G].",
        "Two allied species are found in [Chile|G].",
        "Isotypes are lodged in [Chile|G].",
        "The one collection attributed to [Chile|G] was misidentified.",
        "Three surveys in [Chile|G] yielded no plants.",
        "We looked for it in [Chile|G] without success.",
        "It has never been found in [Chile|G].",
    ],
)
def test_a_place_that_is_only_mentioned_is_no_presence(annotate, label, remark):
    found = presences(annotate(f"{HEADING}Distribution. [Norway|G].\n\n{label}{remark}"))
    assert ("Carex nigra", "NO") in found
    assert ("Carex nigra", "CL") not in found


@pytest.mark.parametrize(
    "remark",
    [
        "We thank the staff of the university in [Chile|G] for their help.",
        "It is keyed out in the Flora of [Chile|G].",
        "Professor Lind, who taught in [Chile|G], first noticed these differences.",
    ],
)
def test_an_address_or_a_title_in_remarks_gives_no_record(annotate, remark):
    assert annotate(f"{HEADING}Stems erect.\n\nRemarks. {remark}")["distributions"] == []


def test_remarks_may_state_a_range(annotate):
    text = HEADING + "Stems erect.\n\nRemarks. This species is so far known only from [Norway|G]."
    assert presences(annotate(text)) == {("Carex nigra", "NO")}


def test_another_species_keeps_its_own_places(links):
    text = HEADING + "Remarks. It is similar to [Carex acuta|T], which occurs in [Sweden|G]."
    assert links(text) == {"Carex acuta occur Sweden"}


def test_a_failed_search_is_an_absence(links):
    assert links(HEADING + "Distribution. Recent surveys in [Samar|G] were unsuccessful.") == {
        "Carex nigra not occur Samar"
    }


def test_a_negation_of_something_else_is_no_absence(links):
    assert links("[Sus barbatus|T] is not large and is common on [Palawan|G].") == {"Sus barbatus occur Palawan"}


def test_a_range_section_is_near_certain_and_prose_is_less_so(annotate):
    text = HEADING + "Distribution. [Norway|G].\n\nRemarks. Specimens from [Chile|G] are hairier."
    document = annotate(text)
    section, prose = document["relations"]
    assert (section["rule"], prose["rule"]) == ("section", "heading")
    assert 0.5 < prose["confidence"] < section["confidence"] > 0.9
    stated, remarked = (each["confidence"] for each in document["distributions"])
    assert stated > 0.9
    assert remarked == prose["confidence"]


@pytest.mark.parametrize(("confidence", "flags"), [(0.6, ("uncertain link",)), (0.9, ())])
def test_an_unsure_link_flags_its_record(confidence, flags):
    record = Record(0, 1, Span(0, 1), Name("Poa annua", "Poa annua", "species"), {}, confidence)
    assert flagged_if_unsure(record).flags == flags


def test_text_after_the_treatments_is_not_handed_back_to_the_last_species():
    text = "Carex nigra\n\nCarex nigra is a sedge.\n\nIt is common in Chile."
    name, last, place = Name("Carex nigra", "Carex nigra", "species"), text.index("It is"), text.index("Chile")
    entities = [
        Entity("Taxon", 0, 11, name),
        Entity("Taxon", 13, 24, name),
        Entity("GeographicalLocation", place, place + 5),
    ]

    def linked(owner):
        sections = [Section(0, 11, "heading", taxon=name), Section(13, last - 2, "text", taxon=name)]
        sections.append(Section(last, len(text), "text", taxon=owner))
        treatment = Treatment(0, len(text) if owner else last - 2, Span(0, 11), name)
        indexed = IndexedText(Text(text, language_for()), [treatment], sections, entities, language_for())
        return [relation.taxon.name for relation in find_relations(indexed)]

    assert linked(name) == [name]
    assert linked(None) == []


def test_references_give_no_link(links):
    text = (
        HEADING + "Stems erect.\n\nReferences\n\nSmith J (1990) [Carex nigra|T] is common in [Chile|G]. Flora 3: 1-9."
    )
    assert links(text) == set()


def test_the_links_of_a_target_are_bounded_however_many_taxa_its_sentence_names(annotate):
    taxa = ", ".join(f"[Carex {first}{second}ensis|T]" for first in "bcdfghlm" for second in "aeiouy")
    relations = annotate(f"{taxa} occur in [Chile|G].")["relations"]
    assert 0 < len(relations) < 48
