"""Headings and sections in French, Latin, Spanish and Portuguese."""

import pytest

from kgbuild.extract.outline.treatments import outline
from kgbuild.languages.language import language_for
from kgbuild.languages.section_labels import Scope, match_label, match_scope


def sections(text, code, kind):
    found = outline(text, language_for(code)).sections
    return [(each.taxon and each.taxon.canonical, text[each.start : each.end]) for each in found if each.kind == kind]


@pytest.mark.parametrize(
    ("code", "label", "kind"),
    [
        ("fr", "MATÉRIEL CONGOLAIS ÉTUDIÉ : ", "material"),
        ("fr", "MATERIEL MALGACHE ETUDIE ", "material"),
        ("fr", "Autres spécimens examinés. — ", "material"),
        ("fr", "Distribution géographique et écologie : ", "distribution"),
        ("fr", "Écologie. ", "habitat"),
        ("fr", "NOMS VERNACULAIRES : ", "vernacular"),
        ("fr", "Diagnose différentielle. ", "notes"),
        ("es", "Material adicional examinado. ", "material"),
        ("es", "Distribución y hábitat: ", "distribution"),
        ("es", "Notas ecológicas. ", "habitat"),
        ("es", "Observaciones. ", "notes"),
        ("pt", "Material selecionado: ", "material"),
        ("pt", "Descrição. ", "description"),
        ("pt", "Nomes populares: ", "vernacular"),
        ("la", "Specimina examinata: ", "material"),
        ("la", "Patria: ", "distribution"),
        ("la", "OBS. ", "notes"),
    ],
)
def test_a_label_has_its_kind_and_ends_before_the_text(code, label, kind):
    text = f"{label.replace('—', '-')}Perrier 12."
    found = match_label(text, 0, len(text), language_for(code))
    assert (found.kind, text[found.end :]) == (kind, "Perrier 12.")


@pytest.mark.parametrize(
    ("code", "text", "scope"),
    [
        ("fr", "Femelle. Tête noire.", Scope("female")),
        ("fr", "Description du mâle. Tête noire.", Scope("male")),
        ("fr", "Ouvrière. Tête noire.", Scope(None, "worker")),
        ("es", "Holotipo macho. Cabeza negra.", Scope("male")),
        ("es", "Macho y hembra. Cabeza negra.", Scope()),
        ("pt", "FÊMEA: Cabeça preta.", Scope("female")),
        ("la", "Mas. Caput nigrum.", Scope("male")),
    ],
)
def test_sexes_and_stages_are_given_in_english(code, text, scope):
    assert match_scope(text, 0, len(text), language_for(code))[0] == scope


@pytest.mark.parametrize(
    ("code", "heading", "taxon"),
    [
        ("en", "Isoëtes lacustris L.", "Isoetes lacustris"),
        ("en", "CÆSALPINIA CÆRULEA L.", "Caesalpinia caerulea"),
        ("fr", "4 quater. Deinbollia alba Exell", "Deinbollia alba"),
        ("es", "Género Linaria Mill.", "Linaria"),
        ("es", "Miconia alba Triana, especie nueva", "Miconia alba"),
        ("pt", "Gênero Myrcia DC.", "Myrcia"),
    ],
)
def test_a_heading_opens_its_treatment(code, heading, taxon):
    found = outline(f"{heading}\n\nLeaves 8-20 cm, stiff, dark green.", language_for(code))
    assert [each.name.canonical for each in found.treatments] == [taxon]


@pytest.mark.parametrize(
    "line", ["2. Memv'ele Falls, Bongola, Cameroon.", "3. Ngovayang, Cameroon.", "4. Kongou Falls."]
)
def test_a_numbered_locality_opens_no_treatment(line):
    assert not outline(f"{line}\n\nPlants 3 cm tall, stems erect.", language_for()).treatments


def test_a_section_ends_where_its_citation_starts():
    text = "3. KNEMA Lour.\n\nTrees.\n\nSection Irya Knema Lour. sect. Irya Warb., Mon. (1897) 12. Twigs slender, 1 mm."
    assert [each.name.canonical for each in outline(text, language_for()).treatments] == ["Knema", "Knema Irya"]
