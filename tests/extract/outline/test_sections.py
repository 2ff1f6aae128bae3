"""Sections inside paragraphs, treatments that fail closed, and autonyms."""

import pytest
from conftest import HEADING

import kgbuild
from kgbuild.core.text import Text
from kgbuild.extract.outline.pieces import pieces
from kgbuild.extract.outline.treatments import outline
from kgbuild.languages.language import language_for

FIRST = "Stems erect, 2-5 dm, smooth. Leaves linear, glaucous, 3 mm wide. Spikes brown, ovoid."
SECOND = "Stems creeping, 1-2 dm, hairy. Leaves ovate, green, 9 mm wide. Spikes white, cylindric."
TREATMENT = f"{HEADING}{FIRST}\n\nDistribution. Norway.\n\n"


def sections(text):
    clean = Text(text, language_for()).clean
    found = outline(clean, language_for()).sections
    return [(each.kind, each.taxon and each.taxon.canonical, clean[each.start : each.end]) for each in found]


def taxon_of(words, text):
    return next(taxon for _, taxon, own in sections(text) if words in own)


def test_pieces_hold_every_word_once():
    text = f"3. Carex nigra Reichard {FIRST} Type: Norway, Berg 12 (O).\nHab. Bogs.\n\n\n- Notes. None (see p. 3. Also)"
    found = [text[piece.start : piece.end] for piece in pieces(text, language_for())]
    assert " ".join(found).split() == text.split()
    assert found[:2] == ["3. Carex nigra Reichard", "Stems erect, 2-5 dm, smooth."]


@pytest.mark.parametrize("text", ["", " \n\n ", ".", "1.", "_", "A", "Description.", "²", "Male", "(" * 50])
def test_next_to_nothing_has_no_treatment(text):
    assert outline(text, language_for()).treatments == ()


@pytest.mark.parametrize(
    "heading",
    [
        "Carex alba Scop., Fl. Carniol. 2: 216 (1772)",
        "Carex alba Scop., nom. cons.",
        "Carex alba Berg & Lund spec. nov. (Figs 2, 3)",
        "14. CAREX ALBA Scop. - White Sedge",
        "Carex alba hort. ex Scop. non Lund, 1801",
    ],
)
def test_notes_on_a_heading_do_not_cost_it(heading):
    assert taxon_of("creeping", f"{TREATMENT}{heading}\n\n{SECOND}") == "Carex alba"


@pytest.mark.parametrize(
    "lines",
    [
        "Carex vulgaris Fr., Novit. Fl. Suec. 3: 153 (1842).\n\n= Vignea nigra (L.) Rchb.",
        "Host plant:\n\nSalix repens L.",
        "Herba perennis, culmis erectis, foliis angustis.",
        "Type: SOUTH AUSTRALIA: near Clare, 3 May 1950, Berg 12 (holotype AD).",
        "Included species\n\nCarex alba Scop.\n\nCarex flava L.\n\nCarex digitata L.\n\nRemarks. All are alpine.",
    ],
)
def test_what_starts_no_treatment(lines):
    found = sections(f"{HEADING}{lines}\n\nDescription. {FIRST}")
    assert {taxon for _, taxon, _ in found} == {"Carex nigra"}


def test_one_paragraph_is_parted_by_kind():
    text = f"7. Carex nigra Reichard {FIRST} Frequent in wet heath, 200-900 m, in the west. Native of Norway and Chile."
    heading, description, *rest = sections(text)
    assert (heading[2], description) == ("7. Carex nigra Reichard", ("description", "Carex nigra", FIRST))
    assert {kind for kind, _, _ in rest} <= {"habitat", "distribution"}


def test_an_elevation_after_a_labelled_description_is_no_size(annotate):
    traits = annotate(f"{HEADING}Description. {FIRST} Rare on damp ledges, 600-1400 m, above the lake.")["traits"]
    assert [trait["max"] for trait in traits if "max" in trait] == [5, 3]


def test_a_type_inside_the_synonymy_is_material():
    text = (
        f"{HEADING}Carex vulgaris Fr., Novit. 3: 153 (1842). Type: Sweden, Uppsala, Fries 12 (holotype UPS).\n\n{FIRST}"
    )
    assert [kind for kind, _, _ in sections(text)] == ["heading", "nomenclature", "material", "description"]


def test_full_sentences_give_traits(annotate):
    text = "It has stems that are hairy. The flowers are red and are followed by berries which are 5-8 mm long."
    found = {(each["organ"], each.get("value") or each["max"]) for each in annotate(HEADING + text)["traits"]}
    assert found == {("stem", "hairy"), ("flower", "red"), ("berry", 8)}


@pytest.mark.parametrize("lost", ["", "12. Q. alba Scop.\n\n"], ids=["no heading", "unknown genus"])
def test_a_second_treatment_of_unsure_taxon_goes_to_none(annotate, lost):
    document = annotate(f"{TREATMENT}{lost}{SECOND}\n\nDistribution. Chile.")
    assert {trait.get("taxon") for trait in document["traits"] if trait.get("value") == "creeping"} == {None}
    assert [each["countryCode"] for each in document["distributions"]] == ["NO"]


def test_a_second_holotype_goes_to_no_taxon():
    holotype = "Holotype. NORWAY: Oslo, 3 May {}, Berg 12 (O).\n\n"
    text = f"{HEADING}{holotype.format(1950)}{FIRST}\n\n{holotype.format(1987)}"
    assert (taxon_of("1950", text), taxon_of("1987", text)) == ("Carex nigra", None)


def test_the_other_sex_is_no_second_treatment():
    assert taxon_of("creeping", f"{TREATMENT}Female. {SECOND}") == "Carex nigra"


@pytest.mark.parametrize(("own", "taxon"), [("", "Carex nigra"), (f"{SECOND}\n\n", "Carex nigra nigra")])
def test_an_autonym_describes_a_species_that_has_no_description(annotate, own, taxon):
    text = f"1. {HEADING}{own}a. subsp. nigra\n\n{FIRST}\n\nb. subsp. alpina Lemke\n\nStems short, red. Leaves flat."
    taxa = {trait.get("value"): trait["taxon"] for trait in annotate(text)["traits"]}
    assert (taxa["glaucous"], taxa["red"]) == (taxon, "Carex nigra alpina")


def test_the_graph_states_an_autonyms_traits_of_both(tmp_path):
    (path := tmp_path / "a.txt").write_text(f"1. {HEADING}a. subsp. nigra\n\n{FIRST}", "utf-8")
    kgbuild.load(path, tmp_path / "store", kgbuild.Options(recognizer="crf"))
    query = 'SELECT ?name { ?trait dwc:measurementValue "glaucous" ; kg:taxon/kg:canonicalName ?name }'
    found = kgbuild.Store(tmp_path / "store").query(query)
    assert {row["name"].value for row in found} == {"Carex nigra", "Carex nigra nigra"}


def test_a_heading_stops_before_a_locality_on_its_line():
    heading, *_ = sections(f"{TREATMENT}2. Carex alba Scop., sp. nov. Norway, Sweden.\n\n{SECOND}")[3:]
    assert heading[1] == "Carex alba" and "Norway" not in heading[2]


def test_a_citation_run_into_the_heading_does_not_cost_the_name():
    text = f"{TREATMENT}2. Carex alba (L.) Berg Carex alba (L.) Berg Blumea 3 1984 12 f. 2. {SECOND}"
    assert taxon_of("creeping", text) == "Carex alba"


def test_a_new_name_needs_no_author_and_no_latin_ending():
    assert taxon_of("creeping", f"{TREATMENT}Qum zorrado gen. et sp. nov.\n\nDescription. {SECOND}") == "Qum zorrado"


def test_a_formula_with_authors_is_neither_parent():
    text = f"{TREATMENT}Carex flava L. × Carex alba Scop.\n\nDescription. {SECOND}"
    assert taxon_of("creeping", text) == "Carex flava × Carex alba"
