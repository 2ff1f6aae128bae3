import pytest

import kgbuild
from kgbuild.extract.values.places import locate
from kgbuild.languages.language import language_for

HEADING = "Carex exempli Ostrand, 1931\n\n"
PARTS = "North Africa and southern Texas; absent from northern Utah."
CASES = {
    "Near Victoria, British Columbia.": "CA",
    "Victoria and Tasmania.": "AU",
    "California (North Coast, Central Valley).": "US",
    "Known only from Lebanon, Oregon.": "US",
    "Mexico, Texas and Ontario.": "CA MX US",
    "Venezuela (Amazonas, Bolívar).": "VE",
    "Amazonas state in Venezuela.": "VE",
    "Georgia, Armenia and Iran.": "AM GE IR",
    "Georgia, Alabama and Florida.": "US",
    "ON, QC, NB.": "CA",
    "France (Réunion); Madagascar.": "MG RE",
    "France (Corsica, Réunion).": "FR RE",
    "The Peruvian Amazon, Sumatra and the Western Ghats.": "ID IN PE",
    "Gulf of Guinea, Lake Chad and the Congo Basin; Gabon.": "GA",
    "Guinea, New Guinea and Equatorial Guinea.": "GN GQ",
    "Chile, fide Holland; Peru (Jordan, 1931).": "CL PE",
    "Jordan (Ostrand 1931), Syria.": "JO SY",
    "Kerala (CALI, MH).": "IN",
    "Ecuador, near the border with Peru.": "EC",
    "Ecuador, on the Peru border.": "EC",
    "Known only from Peru, but northern Chile is little explored, and it may well grow there.": "PE",
    "Found in Peru, and probably flowers all year there.": "PE",
    "Peru, and probably endemic there.": "PE",
    "Texas, north of Mexico.": "US",
    "In the south of Iran.": "IR",
    "Far East of Russia.": "RU",
    "Yunnan, in the Ailao Shan.": "CN",
    "Kenya; it may also occur in Uganda and Somalia.": "KE",
    "Kenya and probably Uganda, but certainly Somalia.": "KE SO",
    "Probably endemic to Kenya.": "KE",
    "Kenya, ?Uganda, Somalia (doubtful), Ethiopia.": "ET KE",
    "Spain. Old records from Italy and Malta are misidentifications.": "ES",
    "Spain. The record from Italy refers to another plant.": "ES",
    "Spain. It was reported from Italy, but this needs confirmation.": "ES",
    "Spain. Reported from Italy. That record is probably erroneous.": "ES",
    "Spain. Surveys in Portugal did not reveal it.": "ES -PT",
    "Spain, but not yet found in Portugal or Morocco.": "ES -MA -PT",
    "Absent from Chile, and recorded in Peru.": "PE -CL",
    "Not known outside Cuba.": "CU",
    "An unknown locality in Brazil.": "BR",
    "Laos; the related Carex altera is confined to Vietnam and China.": "LA",
    "Laos. The genus also occurs in Vietnam.": "LA",
    "Laos. In Vietnam it is replaced by Carex altera.": "LA",
    "Laos; Quercus is known from Vietnam.": "LA",
    "Found with Carex altera in Laos.": "LA",
    "Laos (as Carex altera), Vietnam.": "LA VN",
    "Japan; cultivated in Korea and China.": "JP",
    "Guyana, Suriname (Ostrand 1944, not confirmed).": "GY",
    "Queensland, on the New England Plateau.": "AU",
    "Colombia, in the Sierra Nevada del Cocuy.": "CO",
    "Laos, Phou-Nui Reserve.": "LA",
    "Thailand, Java.": "ID TH",
    "Laos. It resembles Xyzia ignota from Vietnam.": "LA",
    "Laos; it has disappeared from Vietnam.": "LA -VN",
    "Not often seen in Laos.": "LA",
    "Peru Peru (Cusco) Bolivia": "",
    "China Yunnan": "CN",
    "Spain (San Martín and Ostrand 2006).": "ES",
    "Italy, where it is known only from the Sila uplands.": "IT",
    "Laos. Other species are temperate. They occur in Chile.": "LA",
    "Ecuador. We expect it in Colombia.": "EC",
    "Laos. This is part of the region between China and India.": "LA",
    "Italy; so far it is known only from Calabria, high on the Sila plateau.": "IT",
    "Greece, Central Macedonia.": "GR",
    "Iran, East Azerbaijan.": "IR",
    "Macedonia and Azerbaijan.": "AZ MK",
    "Cuba. One old sheet is labelled Honduras.": "CU",
    "Laos. Deposited in the National Collection of Insects, Arachnids and Nematodes, Ottawa, Ontario, Canada.": "LA",
}
MEANS = {
    "Chile, where it was introduced from Europe.": {"Chile": "introduced", "Europe": "native"},
    "Introduced into Chile and Peru from southern Europe and Asia.": {
        **{"Chile": "introduced", "Peru": "introduced", "Europe": "native", "Asia": "native"}
    },
    "Native to Europe, naturalised in Chile.": {"Europe": "native", "Chile": "introduced"},
    "Europe, Chile (introduced), Asia.": {"Europe": None, "Chile": "introduced", "Asia": None},
    "Chile (introduced from Europe).": {"Chile": "introduced", "Europe": "native"},
}
LINES = {
    "Flowering May. Slopes (often found after fires); 10-900 m; Nev., Oreg; Mexico (Sonora).": {
        **{"Nev.": None, "Oreg": None, "Mexico": None, "Sonora": None}
    },
    "Flowering May. Fields; 0-90 m; introduced; Ont.; Ala.; Europe; introduced also in Chile.": {
        **{"Ont.": "introduced", "Ala.": "introduced", "Europe": None, "Chile": "introduced"}
    },
    "Flowering May. Meadows, seeps; 0-900+ m; Wyo.; w Asia (sparingly adventive).": {
        "Wyo.": None,
        "Asia": "introduced",
    },
}


@pytest.fixture(scope="module")
def places_of(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ranges")
    paragraphs = [f"Distribution. {text}" for text in [*CASES, *MEANS, PARTS, "Borneo (Sabah)."]] + list(LINES)
    for number, paragraph in enumerate(paragraphs):
        (folder / f"{number}.txt").write_text(f"{HEADING}{paragraph}\n", encoding="utf-8")
    found = kgbuild.annotate(folder, kgbuild.Options(recognizer="crf"))
    return {
        each.document.text.removeprefix(HEADING).removeprefix("Distribution. ").strip(): [
            record
            for record in each.distributions
            if "locality" in record.terms and "exempli" in record.taxon.canonical
        ]
        for each in found
    }


@pytest.mark.parametrize("text", CASES)
def test_the_countries_of_a_range(places_of, text):
    sure = [record.terms for record in places_of[text] if not record.flags and "countryCode" in record.terms]
    said = {"-" * (terms["occurrenceStatus"] == "absent") + terms["countryCode"] for terms in sure}
    assert said == set(CASES[text].split())


@pytest.mark.parametrize("text", [*MEANS, *LINES])
def test_where_a_taxon_is_native(places_of, text):
    said = {record.terms["locality"].split()[-1]: record.terms.get("establishmentMeans") for record in places_of[text]}
    assert said == (MEANS | LINES)[text]


def test_a_direction_stays_with_its_place(places_of):
    said = [(record.terms["locality"], record.terms.get("locationID")) for record in places_of[PARTS]]
    assert said == [("North Africa", None), ("southern Texas", "ISO:US-TX"), ("northern Utah", None)]


def test_states_and_botanical_areas_have_identifiers(places_of):
    assert [record.terms["locationID"] for record in places_of["Borneo (Sabah)."]] == ["TDWG:BOR", "ISO:MY-12"]


def test_a_list_of_countries_among_specimens_adds_to_the_range(tmp_path):
    material = "Material examined. Many sheets, from Kenya, Malawi and Zambia. They are deposited in Bonn, Germany."
    (tmp_path / "a.txt").write_text(f"{HEADING}{material}\n", encoding="utf-8")
    [found] = kgbuild.annotate(tmp_path, kgbuild.Options(recognizer="crf"))
    records = [*found.distributions, *(each for each in found.occurrences if not each.flags)]
    assert {"KE", "MW", "ZM"} <= {record.terms.get("countryCode") for record in records}
    assert "DE" not in {record.terms.get("countryCode") for record in found.distributions}


def test_a_country_that_only_the_remarks_add_is_flagged(tmp_path):
    remarks = "Remarks. Carex exempli occurs in Laos. Carex exempli is also found in Japan."
    (tmp_path / "a.txt").write_text(f"{HEADING}Distribution. Laos.\n\n{remarks}\n", encoding="utf-8")
    [found] = kgbuild.annotate(tmp_path, kgbuild.Options(recognizer="crf"))
    said = {(each.terms.get("countryCode"), "outside the stated range" in each.flags) for each in found.distributions}
    assert said == {("LA", False), ("JP", True)}


@pytest.fixture
def records_of(tmp_path):
    def read(text):
        (tmp_path / "a.txt").write_text(f"{HEADING}{text}\n", encoding="utf-8")
        [found] = kgbuild.annotate(tmp_path, kgbuild.Options(recognizer="crf"))
        return [each for each in (*found.occurrences, *found.distributions) if "countryCode" in each.terms]

    return read


BRAZIL = "Distribution. Brazil.\n\nSpecimens examined. BRAZIL. Paraná: Curitiba, 3 May 1950, Ostrand 12 (K)"
SITES = {
    "Type locality. Sri Lanka: Kan.: Hantana.": "LK",
    "Type locality. Norway, Java Ridge; 60°51′N, 6°28′E.": "NO",
    f"{BRAZIL}; Montenegro, 4 June 1951, Ostrand 77 (K).": "BR",
    f"{BRAZIL}. PERU. Cusco: Urubamba, 4 June 1951, Ostrand 77 (K).": "BR PE",
    f"{BRAZIL}. Paratypes are deposited in the Biwa Museum, Shiga, Japan.": "BR",
    "Specimens examined. Haiti: Jacmel, vic. Filipinas, 3 May 1950, Ostrand 12 (K).": "HT",
    "Material examined. Carex exempli: PERU. Cusco, 4 June 1951, Ostrand 77 (K). Carex nigra (n=1): CHILE. Talca, "
    "3 May 1950, Ostrand 12 (K); Carex flava (n=1): BRAZIL. Curitiba, 5 May 1950, Ostrand 13 (K).": "PE",
    "Type locality. Laos.\n\nRemarks. Twelve were known before. Records come from India and Somalia.": "LA",
    "Material examined. CANADA. New Brunswick: Tracy, 3 May 1950, Ostrand 12 (K). "
    "York Co., Douglas, 45.9943°N, 66.8337°W, 4 June 1951, Ostrand 77 (K).": "CA",
}


@pytest.mark.parametrize("text", SITES)
def test_a_site_is_in_no_country_that_it_only_sounds_like(records_of, text):
    assert {each.terms["countryCode"] for each in records_of(text) if not each.flags} == set(SITES[text].split())


def test_confidence_follows_the_support_of_each_country(records_of):
    found = records_of("Type locality. Laos.\n\nDistribution. Laos, Thailand, Java, New England Plateau.")
    sure = {each.terms["countryCode"]: each.confidence for each in found}
    assert sure["LA"] >= sure["TH"] > sure["ID"] > 0.5 > sure["US"]


def test_a_point_at_a_border_leaves_its_country_only_for_one_that_is_spelt_out():
    def country(name):
        return locate([name], language_for(), (41.3, 23.2), "GR").terms.get("countryCode")

    assert country("Central Macedonia") != "MK"
    assert country("Bulgaria") == "BG"
