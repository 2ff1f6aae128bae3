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


@pytest.mark.parametrize(
    ("code", "before", "description", "after"),
    [
        (
            "fr",
            "Bull. Soc. Bot. France 12: 40 (1901).",
            "Arbuste de 2 m à rameaux glabres. Feuilles ovales, longues de 4-6 cm. Fleurs blanches, à 5 pétales.",
            "Cette espèce est connue du Gabon et du Congo.",
        ),
        (
            "es",
            "Tipo: Perú, Cusco, Vargas 120 (CUZ).",
            "Arbusto de 2 m, con ramas glabras. Hojas ovadas, de 4-6 cm de largo. Flores blancas, con 5 pétalos.",
            "Distribución y hábitat: Perú y Bolivia, en bosques húmedos.",
        ),
        (
            "pt",
            "Tipo: Brasil, Bahia, Mori 120 (CEPEC).",
            "Arbusto com 2 m, ramos glabros. Folhas ovadas, 4-6 cm compr. Flores alvas, com 5 pétalas.",
            "Comentários: Esta espécie é rara na Bahia, onde foi coletada duas vezes.",
        ),
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", " "])
def test_a_description_is_told_from_what_stands_around_it(code, before, description, after, gap):
    text = gap.join(["3. Psychotria albida Standl.", before, description, after])
    assert sections(text, code, "description") == [("Psychotria albida", description)]


@pytest.mark.parametrize(
    "diagnosis",
    [
        "A Psychotria nigra foliis ovatis subtus pilosis, corolla 5 mm longa et fructu globoso differt.",
        "Species Psychotriae nigrae affinis, sed ramulis glabris, stipulis bifidis, floribus albis differt.",
        "Frutex 2 m altus. Folia ovata, 4-6 cm longa. Flores albi.",
    ],
)
def test_a_latin_diagnosis_describes_its_taxon(diagnosis):
    text = f"Psychotria albida Standl., sp. nov.\n\n{diagnosis}\n\nType: Peru, Cusco, Vargas 120 (holotype F)."
    assert sections(text, "la", "description") == [("Psychotria albida", diagnosis)]


def test_a_diagnosis_may_run_on_from_the_name():
    diagnosis = "fruticosa, ramosa, glaberrima; foliis sessilibus, ovatis, acutis; floribus solitariis."
    assert sections(f"2. MICROLICIA ALBIDA Naud. {diagnosis}", "la", "description") == [
        ("Microlicia albida", diagnosis)
    ]


def test_a_capital_epithet_after_an_initial_is_no_genus():
    text = "4. PEPEROMIA Ruiz & Pav.\n\nHerbae.\n\n12. P. Sodiroana C. DC.\n\nHerba erecta. Folia ovata, 2 cm longa."
    assert sections(text, "la", "description")[-1][0] == "Peperomia sodiroana"


@pytest.mark.parametrize(("code", "label"), [("en", "Type species."), ("en", "Type species:"), ("fr", "Espèce type :")])
def test_a_type_species_on_its_own_line_takes_no_description_from_its_genus(code, label):
    text = (
        f"Velutotermes gen. n.\n\n{label}\n\nVelutotermes pallidus sp. n.\n\nDescription.\n\n"
        "Head rounded, with sparse bristles. Pronotum narrow, saddle-shaped. Legs slender.\n\n"
        "Velutotermes pallidus sp. n.\n\nDescription.\n\nHead pale yellow, 1.2 mm long. Antennae with 13 articles.\n"
    )
    assert [taxon for taxon, _ in sections(text, code, "description")] == ["Velutotermes", "Velutotermes pallidus"]


@pytest.mark.parametrize("remark", ["Asa Gray wrote the earliest account.", "Asa Gray produced a list of them."])
def test_a_forename_that_is_also_a_genus_opens_no_treatment(remark):
    text = f"12. Rosaceae Jussieu\n\nShrubs or trees. Stems erect.\n\n{remark}\n\nLeaves alternate, ovate, 3–5 cm.\n"
    assert [each.name.canonical for each in outline(text, language_for()).treatments] == ["Rosaceae"]
