"""Lists in the styles of floras: French, Spanish, Portuguese and Latin ones, and those by collector and number."""

import pytest

from kgbuild.core.model import Name, Section
from kgbuild.core.text import Text
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited import listed_specimens
from kgbuild.extract.records.cited.readings import Setting
from kgbuild.languages.language import language_for

TAXON = Name("Carex nigra", "Carex nigra", "species")


def read(code, source, terms, kind="material"):
    text = Text(source, language_for(code), plain=False)
    page = IndexedText(text, (), [Section(0, len(text.clean), kind, taxon=TAXON)], (), language_for(code))
    records = listed_specimens(page, (), Setting(page))
    return [tuple(record.terms.get(term) for term in terms.split()) for record in records]


@pytest.mark.parametrize("label", ["Matériel étudié : ", "Matériel étudié: ", ""])
def test_a_french_flora_leads_with_the_collector(label):
    text = (
        f"{label}Le Testu 7712, Mouila (fl. mars); 8034, Lastoursville (fr. juin)."
        " N. Hallé & Villiers 4410, chutes de Kinguélé, arbuste de 3 m. Sita in Bouquet 615, Makokou."
    )
    assert read("fr", text, "recordedBy recordNumber locality minimumElevationInMeters") == [
        ("Le Testu", "7712", "Mouila", None),
        ("Le Testu", "8034", "Lastoursville", None),
        ("N. Hallé & Villiers", "4410", "chutes de Kinguélé", None),
        ("Sita in Bouquet", "615", "Makokou", None),
    ]


LISTS = {
    "fr": (
        "MADAGASCAR. Prov. de Toamasina : forêt d'Analamazaotra, 950 m, 14 février 1962, Capuron 20871 (P, TEF) ;"
        " Andasibe, 3 août 1987, Rakotozafy 2114 (TAN).",
        [
            ("MG", "Toamasina", "1962-02-14", "Capuron", "20871", "P"),
            ("MG", "Toamasina", "1987-08-03", "Rakotozafy", "2114", "TAN"),
        ],
    ),
    "es": (
        "Material examinado. COLOMBIA. Antioquia: Mun. Urrao, vereda Calles, 1450 m, 12 ago 1993, A. Cogollo 6120"
        " (JAUM, MO); Frontino, 3 ene 1987, R. Callejas et al. 3318 (HUA)."
        " ECUADOR. Napo: Baeza, 9 dic 1979, B. Øllgaard 1207 (AAU).",
        [
            ("CO", "Antioquia", "1993-08-12", "A. Cogollo", "6120", "JAUM"),
            ("CO", "Antioquia", "1987-01-03", "R. Callejas et al.", "3318", "HUA"),
            ("EC", "Napo", "1979-12-09", "B. Øllgaard", "1207", "AAU"),
        ],
    ),
    "pt": (
        "Material examinado: BRASIL. Minas Gerais: Diamantina, estrada para Biribiri, 14.II.1998, fl., J.R. Pirani 4021"
        " (SPF); Ouro Preto, 3 out. 2004, fr., M.C. Messias 912 (OUPR)."
        " Bahia: Mucugê, 21 fev. 1994, R.M. Harley 27410 (CEPEC, K).",
        [
            ("BR", "Minas Gerais", "1998-02-14", "J.R. Pirani", "4021", "SPF"),
            ("BR", "Minas Gerais", "2004-10-03", "M.C. Messias", "912", "OUPR"),
            ("BR", "Bahia", "1994-02-21", "R.M. Harley", "27410", "CEPEC"),
        ],
    ),
}


@pytest.mark.parametrize("code", LISTS)
def test_a_list_by_country_and_state(code):
    text, expected = LISTS[code]
    assert read(code, text, "countryCode stateProvince eventDate recordedBy recordNumber institutionCode") == expected


TYPES = {
    "fr": (
        "Type : Cameroun, près de Yokadouma, 12 juin 1963, Letouzey 5230 (holo-, P ; iso-, YA).",
        ("CM", "1963-06-12", "Letouzey", "5230", "P"),
    ),
    "es": (
        "TIPO: México. Oaxaca: 8 km al N de Ixtlán, 2300 m, 4 de abril de 1998, R. Torres 14210"
        " (holotipo: MEXU; isotipos: MO, XAL).",
        ("MX", "1998-04-04", "R. Torres", "14210", "MEXU"),
    ),
    "pt": (
        "Tipo: Brasil, Goiás, Alto Paraíso, 9 de março de 1994, T. Cavalcanti 1733 (holótipo CEN; isótipos K, SPF).",
        ("BR", "1994-03-09", "T. Cavalcanti", "1733", "CEN"),
    ),
    "la": (
        "Typus: Bolivia, prope Sorata, in silvis, alt. 2600 m, 12 Maio 1902, leg. Fiebrig 2210"
        " (holotypus B, isotypus K).",
        ("BO", "1902-05-12", "Fiebrig", "2210", "B"),
    ),
}


@pytest.mark.parametrize("code", TYPES)
def test_a_holotype_with_its_duplicates(code):
    text, expected = TYPES[code]
    terms = "typeStatus countryCode eventDate recordedBy recordNumber institutionCode"
    assert read(code, text, terms) == [("holotype", *expected)]


@pytest.mark.parametrize(
    ("code", "holotype", "paratypes"),
    [
        (
            "fr",
            "Holotype ♂ : Côte d'Ivoire, Lamto, 5 mai 1968, réc. J. Vidal (MNHN).",
            "Paratypes : 2 femelles, mêmes données que l'holotype.",
        ),
        (
            "es",
            "Holotipo ♂: Perú, Cusco, Quincemil, 5 de mayo de 1968, J. Vidal col. (MUSM).",
            "Paratipos: 2 hembras, mismos datos que el holotipo.",
        ),
        (
            "pt",
            "Holótipo ♂: Brasil, Amazonas, Manaus, 5 de maio de 1968, J. Vidal col. (INPA).",
            "Parátipos: 2 fêmeas, mesmos dados do holótipo.",
        ),
    ],
)
def test_paratypes_refer_to_the_holotype(code, holotype, paratypes):
    assert read(code, f"{holotype} {paratypes}", "typeStatus individualCount sex eventDate recordedBy") == [
        ("holotype", 1, "male", "1968-05-05", "J. Vidal"),
        ("paratype", 2, "female", "1968-05-05", "J. Vidal"),
    ]


def test_a_latin_heading_ends_the_one_before():
    text = (
        "Specimina visa: Peruvia: prope Tarapoto, Spruce 4310 (K); in monte Campana, Ule 6452 (B)."
        " Brasilia: ad flumen Purus, Krukoff 5120 (NY)."
    )
    found = read("la", text, "recordedBy recordNumber institutionCode countryCode locality")
    assert [each[:3] for each in found] == [("Spruce", "4310", "K"), ("Ule", "6452", "B"), ("Krukoff", "5120", "NY")]
    country, locality = found[-1][3:]
    assert country != "PE"
    assert "Peruvia" not in locality


@pytest.mark.parametrize("kind", ["material", "nomenclature"])
@pytest.mark.parametrize(
    ("text", "collector", "number"),
    [("Typus: NGF 41111 (L), male flowers", None, "NGF 41111"), ("Typus: Stone 10779 (L)", "Stone", "10779")],
)
def test_a_type_of_only_a_number_and_a_herbarium(kind, text, collector, number):
    terms = "typeStatus recordedBy recordNumber institutionCode catalogNumber individualCount"
    assert read("en", text, terms, kind) == [("type", collector, number, "L", None, None)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("SAN 2345, Clemens 456", [(None, "SAN 2345"), ("Clemens", "456")]),
        ("Sabah: Clemens 456, SAN 2345 (K).", [("Clemens", "456"), (None, "SAN 2345")]),
    ],
)
def test_a_series_is_a_gathering_of_its_own(text, expected):
    assert read("en", text, "recordedBy recordNumber") == expected


@pytest.mark.parametrize("stop", [". ", "; ", " - ", ". — "])
def test_a_state_ends_at_the_next_region(stop):
    text = f"BORNEO. Sabah: SAN 2345, Clemens 456{stop}E. Kalimantan: Kostermans 21014, Endert 3310."
    found = read("en", text, "recordNumber countryCode stateProvince")
    assert [(number, country, state == "Sabah") for number, country, state in found] == [
        ("SAN 2345", "MY", True),
        ("456", "MY", True),
        ("21014", "ID", False),
        ("3310", "ID", False),
    ]
