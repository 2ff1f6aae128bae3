import zipfile

import pytest
from conftest import HEADING, rows

import kgbuild


@pytest.fixture
def specimens(annotate):
    def run(text, *terms):
        found = annotate(f"{HEADING}Material examined. {text}", recognizer="crf")["occurrences"]
        assert {record["basisOfRecord"] for record in found} <= {"MaterialCitation"}
        return [tuple(record.get(term) for term in terms) for record in found] if terms else found

    return run


def test_a_journal_citation_is_one_record_with_all_its_fields(specimens):
    [record] = specimens(
        "Paratypes BRAZIL – Bahia • 2 ♂♂, 1 ♀; Una, river bank; 15°10′42″ S, 39°06′13″ W; 80 m a.s.l.;"
        " 15–28 Nov. 2000; "
        "A. Prado and B. Lemos leg.; in swamp forest; IBSP 46738."
    )
    assert (
        record.items()
        >= {
            "scientificName": "Carex nigra",
            "typeStatus": "paratype",
            "countryCode": "BR",
            "stateProvince": "Bahia",
            "individualCount": 3,
            "sex": "female | male",
            "locality": "Una, river bank",
            "verbatimCoordinates": "15°10′42″ S, 39°06′13″ W",
            "decimalLatitude": -15.178333,
            "minimumElevationInMeters": 80,
            "verbatimEventDate": "15–28 Nov. 2000",
            "eventDate": "2000-11-15/2000-11-28",
            "recordedBy": "A. Prado and B. Lemos",
            "habitat": "in swamp forest",
            "institutionCode": "IBSP",
            "catalogNumber": "IBSP 46738",
        }.items()
    )


def test_country_and_state_carry_over_and_nothing_else_does(specimens):
    text = (
        "BRAZIL – Bahia • 1 ♀; Una; 2 May 1990; CAU • 1 ♂; Ilhéus; CAU. – Pará • 1 ♂; Belém; CAU. PERU • 1 ♀;"
        " Iquitos; CAU."
    )
    assert specimens(text, "countryCode", "stateProvince", "eventDate") == [
        ("BR", "Bahia", "1990-05-02"),
        ("BR", "Bahia", None),
        ("BR", "Pará", None),
        ("PE", None, None),
    ]


def test_same_data_as(specimens):
    text = (
        "Holotype PERU • ♀; Cusco; 13.52° S, 71.97° W; 2 May 1990; A. Prado leg.; MUSM. Paratypes PERU"
        " • 1 ♂; Lima; 3 Jun. 1991; "
        "MUSM • 1 ♂; same collection data as for holotype; 9 Jun. 1990; MUSM • 1 ♀; same locality as for"
        " preceding; MUSM."
    )
    assert specimens(text, "typeStatus", "decimalLatitude", "eventDate", "recordedBy") == [
        ("holotype", -13.52, "1990-05-02", "A. Prado"),
        ("paratype", None, "1991-06-03", None),
        ("paratype", -13.52, "1990-06-09", "A. Prado"),
        ("paratype", -13.52, None, None),
    ]


def test_herbarium_style(specimens):
    text = (
        "Luzon, Benguet, Merrill 4521, May 1905; Bontoc, Ramos 1907 (K), Elmer s.n. (BM). CEYLON: Galle, 200"
        " ft., Thwaites 3707."
    )
    assert specimens(text, "countryCode", "locality", "recordedBy", "recordNumber", "eventDate", "institutionCode") == [
        ("PH", "Luzon, Benguet", "Merrill", "4521", "1905-05", None),
        ("PH", "Bontoc", "Ramos", "1907", None, "K"),
        ("PH", "Bontoc", "Elmer", "s.n.", None, "BM"),
        ("LK", "Galle", "Thwaites", "3707", None, None),
    ]


def test_the_sheet_before_the_isotypes_is_no_isotype(specimens):
    assert specimens("Type: Lund 1204 (O; iso BG).", "institutionCode", "typeStatus") == [("O", "type")]


def test_what_stands_before_a_colon_is_no_collector(specimens):
    text = "BORNEO. Sabah: Lund 9278. - E. Kalimantan (W. Kutai): Berg 7414."
    assert specimens(text, "recordedBy", "recordNumber") == [("Lund", "9278"), ("Berg", "7414")]


def test_older_zoological_style(specimens):
    text = "Georgia: Clarke Co., 2 workers, 4 May 1962, A. Prado leg. (MCZ); Jordan Creek, 1 male, 9.vi.1963 (USNM)."
    assert specimens(text, "countryCode", "individualCount", "eventDate", "institutionCode") == [
        ("US", 2, "1962-05-04", "MCZ"),
        ("US", 1, "1963-06-09", "USNM"),
    ]


def test_collections_cited_under_a_heading_with_no_label(annotate):
    text = (
        "2. [Shorea robusta Gaertn.|T]\n\n[Luzon|G], [Benguet|G], [Merrill|P] 4521, [May 1905|D]; [Mindoro|G],"
        " [Ramos|P] 17."
    )
    found = annotate(text)["occurrences"]
    assert [(each["basisOfRecord"], each["locality"], each["recordNumber"]) for each in found] == [
        ("MaterialCitation", "Luzon, Benguet", "4521"),
        ("MaterialCitation", "Mindoro", "17"),
    ]


@pytest.mark.parametrize(
    "text", ["Syntypes of Carex vulgaris Fries, 1842", "The type was not found, and is probably lost."]
)
def test_remarks_on_material_are_no_specimens(specimens, text):
    assert specimens(text) == []


def test_what_gbif_would_flag_stays_verbatim(specimens):
    text = "SPAIN • 1 ♀; 40°70′ N, 3°40′ W; 31 Sep. 2011; MNCN • 1 ♀; 40.4° S, 3.7° W; 25000 m a.s.l.; MNCN."
    assert specimens(text, "decimalLatitude", "verbatimCoordinates", "eventDate", "flags") == [
        (None, "40°70′ N, 3°40′ W", None, ["COORDINATE_INVALID", "RECORDED_DATE_INVALID"]),
        (
            -40.4,
            "40.4° S, 3.7° W",
            None,
            ["ELEVATION_UNLIKELY", "COUNTRY_COORDINATE_MISMATCH", "PRESUMED_NEGATED_LATITUDE"],
        ),
    ]


def test_narrated_sightings_keep_each_date_with_its_place(annotate):
    text = (
        "[Sus barbatus|T] was seen by [Steere|P] on [Palawan|G] in [May 1887|D] and in [Ceylon|G] on [3 June 1888|D]."
    )
    document = annotate(text)
    found = [
        tuple(each[term] for term in ("basisOfRecord", "countryCode", "eventDate", "recordedBy"))
        for each in document["occurrences"]
    ]
    assert found == [
        ("HumanObservation", "PH", "1887-05", "Steere"),
        ("HumanObservation", "LK", "1888-06-03", "Steere"),
    ]
    assert document["distributions"] == []


def test_range_habitat_and_season_are_distributions_and_no_occurrences(annotate):
    text = HEADING + "Flowering May–Jul. Wet meadows; 10–900 m; Ala., Ga.; Mexico (Durango); introduced in Australia."
    document = annotate(text)
    season, habitat, _, georgia, _, durango, australia = document["distributions"]
    assert (season["reproductiveCondition"], season["startMonth"], season["endMonth"]) == ("flowering", 5, 7)
    assert (habitat["envo"], habitat["maximumElevationInMeters"]) == ("ENVO:00000108", 900)
    assert (georgia["stateProvince"], durango["countryCode"]) == ("Georgia", "MX")
    assert (georgia.get("establishmentMeans"), australia["establishmentMeans"]) == (None, "introduced")
    assert document["occurrences"] == []


def test_an_absence_and_a_doubt(annotate):
    document = annotate(HEADING + "Distribution. Absent from [Palawan|G]; possibly on [Luzon|G].")
    assert [(each["occurrenceStatus"], each.get("flags")) for each in document["distributions"]] == [
        ("absent", None),
        ("present", ["stated with doubt"]),
    ]


def test_the_kingdom_is_from_the_text_or_else_the_backbone(loaded):
    query = "SELECT * { ?t kg:canonicalName ?name . OPTIONAL { ?t dwc:kingdom ?kingdom } }"
    kingdoms = {row["name"]: row.get("kingdom") for row in rows(loaded, query)}
    assert [kingdoms[name] for name in ("Bellis perennis", "Lasius flavus", "Pteropus vampyrus")] == [
        "Plantae",
        "Animalia",
        "Animalia",
    ]


NAMES = [
    ["taxonID", "scientificName", "acceptedNameUsageID", "kingdom"],
    ["1", "Shorea robusta Gaertn.", "", "Plantae"],
    ["2", "Vatica robusta (Gaertn.) Steud.", "1", ""],
    ["3", "Shorea ovata Dyer", "", "Plantae"],
]
META = """<archive xmlns="http://rs.tdwg.org/dwc/text/">
 <core encoding="UTF-8" fieldsTerminatedBy="\\t" linesTerminatedBy="\\n"
 fieldsEnclosedBy="" ignoreHeaderLines="1"
 rowType="http://rs.tdwg.org/dwc/terms/Taxon">
 <files><location>taxa.txt</location></files><id index="0"/>{}</core></archive>"""


@pytest.fixture(params=["csv", "zip"])
def checklist(request, tmp_path):
    path = tmp_path / f"names.{request.param}"
    if request.param == "csv":
        path.write_text("\r\n".join(map(";".join, NAMES)), "utf-8-sig")
    else:
        fields = "".join(
            f'<field index="{i}" term="http://rs.tdwg.org/dwc/terms/{term}"/>' for i, term in enumerate(NAMES[0])
        )
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("meta.xml", META.format(fields))
            archive.writestr("taxa.txt", "\n".join(map("\t".join, NAMES)) + "\n")
    return str(path)


def test_a_checklist_gives_accepted_names_and_mends_only_misspellings(annotate, checklist):
    text = (
        "[Vatica robusta|T] grows in [Nepal|G]. [Sliorea robnsta|T] grows in [India|G]. [Shorea ovalis|T]"
        " grows in [Java|G]."
    )
    synonym, misread, other = annotate(text, checklist=checklist)["distributions"]
    assert (synonym["scientificName"], synonym["acceptedNameUsage"], synonym["kingdom"]) == (
        "Vatica robusta",
        NAMES[1][1],
        "Plantae",
    )
    assert (misread["scientificName"], misread["verbatimIdentification"], misread["flags"]) == (
        "Shorea robusta",
        "Sliorea robnsta",
        ["TAXON_MATCH_FUZZY"],
    )
    assert (other["scientificName"], other.get("acceptedNameUsage")) == ("Shorea ovalis", None)


@pytest.mark.parametrize(
    ("name", "cause"), [("a.csv", "no header row with the columns scientificName"), ("a.zip", "no Darwin Core Archive")]
)
def test_a_bad_checklist_is_named(annotate, tmp_path, name, cause):
    (tmp_path / name).write_text("a,b\n1,2\n")
    with pytest.raises(kgbuild.ReadError, match=cause):
        annotate("Some text.", checklist=str(tmp_path / name))


@pytest.mark.parametrize(
    ("citation", "expected"),
    [
        ("Kenya, Kwale County, 24–25 June 2007 (NMK).", {"recordedBy": None, "eventDate": "2007-06-24/2007-06-25"}),
        ("Kenya, Voi, 300–400 m, 2 May 1977, R.M. Polhill [with S. Paulo] 191 (K).", {"recordNumber": "191"}),
        ("Kenya, Voi, 2 May 1977, collected by Peter Greenway (K).", {"recordedBy": "Peter Greenway"}),
        (
            "Kenya, Voi, 2 May 1977, Peter Greenway & Samuel Kanuri 12 (K).",
            {"recordedBy": "Peter Greenway & Samuel Kanuri"},
        ),
        ("Kenya, Voi, 3°23'09\"S, 38°33'31\"E, Greenway 12 (holotype: K).", {"typeStatus": "holotype"}),
    ],
)
def test_the_collector_is_told_from_places_and_their_numbers(annotate, citation, expected):
    [record] = annotate(f"Carex nigra L.\n\nSpecimens examined. {citation}")["occurrences"]
    assert {term: record.get(term) for term in expected} == expected


def test_material_under_another_name_is_that_taxons(annotate):
    text = "Carex nigra L.\n\nMaterial examined\n\nNORWAY • 1 ♀; Oslo.\n\nCarex alba\n\nPOLAND • 1 ♀; Lublin."
    assert [each["scientificName"] for each in annotate(text)["occurrences"]] == ["Carex nigra", "Carex alba"]


def test_a_sentence_with_no_end_is_read_in_pieces(annotate):
    found = annotate("Carex nigra L.\n\nDistribution: " + "Norway, Sweden, " * 400 + "Finland.", recognizer="crf")
    assert {each["countryCode"] for each in found["distributions"]} == {"NO", "SE", "FI"}


def test_a_range_line_needs_no_season(annotate):
    found = annotate(f"{HEADING}Leaves ovate.\n\nShallow soils, bogs; 2500-2900 m; Mont., Wyo.", recognizer="crf")
    assert [each["organ"] for each in found["clauses"]] == ["leaf"]
    assert {"Montana", "Wyoming"} <= {each.get("stateProvince") for each in found["distributions"]}
    assert {each["text"] for each in found["entities"] if each["type"] == "Habitat"} == {"Shallow soils", "bogs"}


def test_the_authors_in_a_numbered_heading_belong_to_the_name(annotate):
    name = "Carex nigra (Linnaeus) de Candolle"
    found = annotate(f"12a. {name}\n\nLeaves ovate.")
    assert [(each["type"], each["text"]) for each in found["entities"]] == [("Taxon", "Carex nigra"), ("Taxon", name)]
