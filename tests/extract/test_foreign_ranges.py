"""Ranges, habitats and seasons in French, Latin, Spanish and Portuguese."""

import pytest

import kgbuild
from kgbuild.core.model import Entity, Section
from kgbuild.extract.mentions.listed_words import with_listed_words
from kgbuild.extract.values.dates import find_dates
from kgbuild.extract.values.habitats import envo_term
from kgbuild.languages.language import language_for

HEADING = "Carex exempli Ostrand, 1931\n\n"
COUNTRIES = {
    ("fr", "Répartition : Dahomey, Haute-Volta, Oubangui-Chari et Congo belge."): "BF BJ CD CF",
    ("fr", "Répartition : de la Côte d'Ivoire jusqu'à l'Angola et en Rhodésie du Nord."): "AO CI ZM",
    ("fr", "Espèce connue seulement du Cameroun et du Gabon."): "CM GA",
    ("fr", "Répartition : Gabon, mais absente du Cameroun."): "GA",
    ("fr", "Répartition : Gabon ; à rechercher en Guinée équatoriale."): "GA",
    ("fr", "Répartition : Gabon, autour du golfe de Guinée et du lac Tchad."): "GA",
    ("fr", "Répartition : Kenya, près de la frontière de la Somalie."): "KE",
    ("fr", "Son aire n'est pas connue avec précision : Togo, Ghana."): "GH TG",
    ("fr", "Son aire n'est pas bien connue : Togo, Ghana."): "GH TG",
    ("fr", "Plante connue du Kenya et du Togo."): "KE TG",
    ("fr", "Espèce répandue au Mali, en Centrafrique et au Togo."): "CF ML TG",
    ("fr", "Espèce connue du Togo, où croît aussi la forme minor (DC.) Ostrand."): "TG",
    ("la", "Patria: in Gallia, Helvetia et Nova Hollandia."): "AU CH FR",
    ("la", "Habitat in silvis Brasiliae et Peruviae."): "BR PE",
    ("es", "Distribución: Méjico, Honduras Británica y Nueva Granada."): "BZ CO MX",
    ("es", "Distribución: Perú y probablemente Bolivia."): "PE",
    ("pt", "Distribuição: Moçambique, Niassalândia e Guiné Portuguesa."): "GW MW MZ",
    ("pt", "Distribuição: ocorre no Brasil, mas não ocorre no Paraguai."): "BR",
}
HABITATS = {
    ("fr", "Écologie : forêts denses humides, jusqu'à 900 m d'altitude."): ("forêts denses humides", "rainforest"),
    ("la", "Habitat in pratis humidis, ad 900 m alt."): ("pratis humidis", "meadow"),
    ("es", "Hábitat: crece en matorrales secos, hasta 900 m de altitud."): ("matorrales secos", "scrub"),
    ("pt", "Habitat: ocorre em brejos, até 900 m de altitude."): ("brejos", "marsh"),
}
SEASONS = [
    ("fr", "Phénologie : floraison de mai à juillet, fructification en août."),
    ("la", "Statio: floret Maio-Julio, fructificat Augusto."),
    ("es", "Fenología: florece de mayo a julio y fructifica en agosto."),
    ("pt", "Fenologia: floresce de maio a julho e frutifica em agosto."),
]
MEANS = ("fr", "Répartition : originaire du Brésil, naturalisée au Gabon et cultivée en France.")


@pytest.fixture(scope="module")
def statements(tmp_path_factory):
    found = {}
    for code in ("fr", "la", "es", "pt"):
        folder = tmp_path_factory.mktemp(code)
        for number, (own, paragraph) in enumerate([*COUNTRIES, *HABITATS, *SEASONS, MEANS]):
            if own == code:
                (folder / f"{number}.txt").write_text(f"{HEADING}{paragraph}\n", "utf-8")
        for each in kgbuild.annotate(folder, kgbuild.Options(recognizer="crf", language=code)):
            found[code, each.document.text.removeprefix(HEADING).strip()] = each.distributions
    return found


@pytest.mark.parametrize(("case", "countries"), COUNTRIES.items())
def test_a_range_gives_the_countries_of_today_where_the_taxon_is_present(statements, case, countries):
    present = [
        each.terms for each in statements[case] if not each.flags and each.terms["occurrenceStatus"] == "present"
    ]
    assert sorted({each["countryCode"] for each in present if "countryCode" in each}) == countries.split()


def test_a_range_says_how_the_taxon_got_there(statements):
    found = {each.terms["countryCode"]: each for each in statements[MEANS]}
    assert [found[code].terms["establishmentMeans"] for code in ("BR", "GA")] == ["native", "introduced"]
    assert "in cultivation" in str(found["FR"].flags)


@pytest.mark.parametrize(("case", "habitat"), HABITATS.items())
def test_a_habitat_keeps_its_words_and_has_the_term_of_its_english_name(statements, case, habitat):
    [terms] = [each.terms for each in statements[case] if "habitat" in each.terms]
    words, english = habitat
    assert (terms["habitat"], terms["maximumElevationInMeters"]) == (words, 900)
    assert envo_term(words, language_for(case[0])) == envo_term(english, language_for()) is not None


@pytest.mark.parametrize("code", ["fr", "la", "es", "pt"])
def test_each_listed_habitat_has_a_term(code):
    language = language_for(code)
    assert [words for words in language.places.habitats if not envo_term(words, language)] == []


@pytest.mark.parametrize("case", SEASONS)
def test_a_season_has_its_months_and_its_phase(statements, case):
    seasons = [each.terms for each in statements[case]]
    found = [(each["reproductiveCondition"], each["startMonth"], each["endMonth"]) for each in seasons]
    assert found == [("flowering", 5, 7), ("fruiting", 8, 8)]


@pytest.mark.parametrize(
    ("code", "text"),
    [("fr", "3 août 1912"), ("la", "3 Augusti 1912"), ("es", "3 de agosto de 1912"), ("pt", "3 de agosto de 1912")],
)
def test_a_date_is_read(code, text):
    [date] = find_dates(text, language_for(code))
    assert (date.start, date.end, date.precision) == (0, len(text), 3)


@pytest.mark.parametrize(
    ("words", "is_name"),
    [
        ("Espèce répandue", False),
        ("Arbre spontané", False),
        ("Chine méridionale", False),
        ("Cette", False),
        ("Carex dont", False),
        ("Carex nigra", True),
        ("C. ostrandii", True),
        ("Ch. ostrandii", True),
        ("Carex sp.", True),
        ("Cyperaceae", True),
    ],
)
def test_a_recogniser_of_english_is_believed_only_where_the_words_are_latin(words, is_name):
    found = [Entity("Taxon", 0, len(words))]
    section = Section(kind="notes", start=0, end=len(words), language="fr")
    assert (found[0] in with_listed_words(words, [section], found, language_for("fr"))) == is_name
