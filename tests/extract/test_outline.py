import textwrap

import pytest
from conftest import CORPUS, HEADING

from kgbuild.core.text import Text
from kgbuild.extract.outline.treatments import outline
from kgbuild.languages.language import language_for


def taxa(text):
    return [
        treatment.name.canonical for treatment in outline(Text(text, language_for()).clean, language_for()).treatments
    ]


@pytest.mark.parametrize(
    ("heading", "name", "rank"),
    [
        ("12a. Carex nigra (L.) Reichard var. recta (Fleisch.) Hyl.", "Carex nigra recta", "variety"),
        ("3. CAREX Linnaeus", "Carex", "genus"),
        ("CAREX NIGRA Reichard", "Carex nigra", "species"),
        ("Genus LEPTAENA Dalman, 1828", "Leptaena", "genus"),
        ("Family Formicidae Latreille, 1809", "Formicidae", "family"),
        ("2b. Asteraceae Martinov tribe Cynareae Lamarck", "Cynareae", "tribe"),
        ("Zorbia (Zorbella) exempli gen. et sp. nov.", "Zorbia exempli", "species"),
        ("Lasius cf. flavus (Fabricius, 1782)", "Lasius flavus", "species"),
        ("7. Knema exempli (Wall, ex Hook, f. & Thomson) Warb.", "Knema exempli", "species"),
        ("## Carex nigra L.", "Carex nigra", "species"),
    ],
)
def test_headings(heading, name, rank):
    [treatment] = outline(f"An introduction comes first.\n\n{heading}\n\nLeaves ovate.", language_for()).treatments
    assert (treatment.name.canonical, treatment.name.rank) == (name, rank)


@pytest.mark.parametrize(
    "line",
    [
        "Leaves ovate",
        "DNA barcode",
        "DNA barcoding",
        "SEM micrographs",
        "India, UAE.",
        "Material examined",
        "Carex nigra grows in bogs.",
        "1. Stems erect.",
        "THE SEDGES OF NORWAY.",
        "54 THE USEFUL PLANTS OF JAVA",
        "12 SMITHSONIAN NOTES ON BOTANY",
        "(c) Sulu Sea",
        "3. North America",
        "7. Panama Spotted Owl",
        "EUROPE",
    ],
)
def test_lines_that_are_no_heading(line):
    assert taxa(f"{HEADING}Stems erect.\n\n{line}\n\nLeaves flat.") == ["Carex nigra"]


@pytest.mark.parametrize(
    ("heading", "name", "authorship"),
    [
        ("4. Carex nigra Reichard, Bull. Soc. Bot. Exempl. 4", "Carex nigra", "Reichard"),
        ("4. Carex nigra Dyer in Journ. Bot.", "Carex nigra", "Dyer"),
        ("4. Carex nigra Prain Bengal Pl.", "Carex nigra", None),
        ("4. Carex nigra Merr. in Philip. Journ. Sci.", "Carex nigra", "Merr."),
        ("4. Boletus edulis Bull.", "Boletus edulis", "Bull."),
        ("4. Amanita rubescens (Bull.) Pers.", "Amanita rubescens", "(Bull.) Pers."),
        ("Theobroma Cacao, L.", "Theobroma cacao", "L."),
        ("2. Symplocos Elmeri Brand", "Symplocos elmeri", "Brand"),
        ("2. Arundinella Raddi Gen. Pl.", "Arundinella", "Raddi"),
        ("2. Victoria Lindley", "Victoria", "Lindley"),
        ("2. Iris Miller", "Iris", "Miller"),
        ("Genus PANAMA Marsh", "Panama", "Marsh"),
    ],
)
def test_where_the_authorship_of_a_heading_starts_and_ends(heading, name, authorship):
    [treatment] = outline(f"An introduction comes first.\n\n{heading}\n\nLeaves ovate.", language_for()).treatments
    assert (treatment.name.canonical, treatment.name.authorship) == (name, authorship)


def test_abbreviated_and_infraspecific_headings_are_completed():
    text = "1. CAREX L.\n\nHerbs.\n\n1. C. nigra Reichard\n\nStems erect.\n\nb. subsp. alpina Lemke\n\nStems short."
    assert taxa(text) == ["Carex", "Carex nigra", "Carex nigra alpina"]


def test_a_heading_may_run_into_its_text(annotate):
    text = (
        "1. Carex nigra L. Sp. Pl. 978. Stems erect, 2 dm, smooth; leaves flat, linear, glaucous; spikes"
        " ovoid, dense. Hab. Bogs."
    )
    assert {clause["taxon"] for clause in annotate(text)["clauses"]} == {"Carex nigra"}


def test_parents_synonyms_and_common_names(annotate):
    treatments = {each["taxon"]: each for each in annotate((CORPUS / "flora.txt").read_text("utf-8"))["treatments"]}
    assert treatments["Arnica"]["parent"] == "Asteraceae"
    assert treatments["Arnica montana"]["parent"] == "Arnica"
    assert treatments["Arnica montana"]["synonyms"] == ["Doronicum montanum"]
    assert treatments["Arnica montana"]["common_names"] == ["mountain arnica", "wolf's bane"]


def test_a_misapplied_name_is_no_synonym():
    text = HEADING + "Carex vulgaris Fr., 1842: 153.\n\nCarex acuta auct. non L., 1753: 978."
    assert [name.canonical for name in outline(text, language_for()).treatments[0].synonyms] == ["Carex vulgaris"]


@pytest.mark.parametrize(
    "paragraph",
    [
        "Key to the species\n\n1a. Leaves ovate, hairy\n\nb. Leaves linear, glabrous",
        "1. Leaves ovate, hairy; stems erect .......... 2",
        "2b. Leaves linear, glabrous; stems erect 4. C. acuta",
        "Fig. 3. Leaves ovate, hairy; stems erect, 3 cm.",
        "References\n\nLeaves ovate, hairy; stems erect.",
        "Remarks. Leaves ovate, hairy; stems erect.",
    ],
)
def test_keys_captions_references_and_remarks_yield_no_traits(annotate, paragraph):
    assert [trait["value"] for trait in annotate(f"{HEADING}Spikes brown, ovoid.\n\n{paragraph}")["traits"]] == [
        "brown",
        "ovoid",
    ]


def facts(document):
    traits = [(t["taxon"], t["organ"], t.get("value"), t.get("min"), t.get("max")) for t in document["traits"]]
    return traits, [(each["scientificName"], each.get("countryCode")) for each in document["distributions"]]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("fl", "ﬂ").replace("Leaves", "Lea\u00adves"),
        lambda text: text.replace(" mm", "\u00a0mm").replace("–", "—").replace(". ", ".  "),
        lambda text: "\n\n".join(textwrap.fill(part, 72) for part in text.split("\n\n")),
    ],
    ids=["crlf", "cr", "no blank lines", "ligatures", "spaces and dashes", "wrapped"],
)
def test_the_way_a_text_was_saved_changes_no_fact(annotate, resave):
    text = (CORPUS / "flora.txt").read_text("utf-8")
    clean, other = annotate(text), annotate(resave(text))
    assert facts(other) == facts(clean)
    assert [resave(text)[t["start"] : t["end"]] for t in other["traits"] if t.get("value") == "cordate"] == [
        "cordate"
    ] * 2


def test_running_headers_do_not_cut_a_treatment(annotate):
    filler = "Stems erect, glabrous. " * 15
    pages = "".join(f"{filler}Leaves ovate,\n\n{page} FLORA OF NOWHERE\n\nhairy, 3 cm. " for page in (11, 12, 13))
    document = annotate(HEADING + pages)
    assert [(t["taxon"], t["organ"]) for t in document["traits"] if t.get("value") == "hairy"] == [
        ("Carex nigra", "leaf")
    ] * 3
