import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.core.model import Span
from kgbuild.core.text import Text
from kgbuild.extract.morphology.clauses import split_clauses
from kgbuild.extract.morphology.tokens import tokenize
from kgbuild.extract.morphology.traits.measurements import read_quantities
from kgbuild.extract.values import places
from kgbuild.extract.values.ages import age_terms
from kgbuild.extract.values.coordinates import country_flags, find_coordinates
from kgbuild.extract.values.dates import date_order, find_dates
from kgbuild.extract.values.elevations import find_height
from kgbuild.extract.values.habitats import envo_term
from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import match_name, parse_name


@pytest.mark.parametrize(
    ("text", "canonical", "authorship", "rank", "qualifier"),
    [
        ("Carex nigra (L.) Reichard", "Carex nigra", "(L.) Reichard", "species", None),
        ("Poa annua L. var. reptans Hausskn.", "Poa annua reptans", "Hausskn.", "variety", None),
        ("Lasius (Cautolasius) flavus (Fabricius, 1782)", "Lasius flavus", "(Fabricius, 1782)", "species", None),
        ("Sus barbatus ahoenobarbus Huet, 1888", "Sus barbatus ahoenobarbus", "Huet, 1888", "subspecies", None),
        ("Shorea cf. robusta Gaertn. f.", "Shorea robusta", "Gaertn. f.", "species", "cf."),
        ("QUERCUS ROBUR L.", "Quercus robur", "L.", "species", None),
        ("Hopea Griffithii Kurz", "Hopea griffithii", "Kurz", "species", None),
        ("Isoëtes lacustris", "Isoetes lacustris", None, "species", None),
        ("Mentha × piperita L.", "Mentha piperita", "L.", "species", None),
        ("Knema sp.", "Knema", None, "genus", "sp."),
        ("Formicidae Latreille, 1809", "Formicidae", "Latreille, 1809", "family", None),
    ],
)
def test_names(text, canonical, authorship, rank, qualifier):
    name = parse_name(text)
    assert (name.canonical, name.authorship, name.rank, name.qualifier) == (canonical, authorship, rank, qualifier)


def test_the_reference_names(data):
    names = [each for each in map(json.loads, (data / "names/gnparser.jsonl").open()) if each["quality"] == 1]
    assert sum(parse_name(each["name"]).canonical == each["canonical"] for each in names) >= 0.95 * len(names)


@pytest.mark.parametrize(
    ("text", "iso", "flag"),
    [
        ("2 June 1950", "1950-06-02", None),
        ("June 2nd, 1950", "1950-06-02", None),
        ("2.vi.1950", "1950-06-02", None),
        ("13. VI. 1962", "1962-06-13", None),
        ("1950-06-02", "1950-06-02", None),
        ("Sept. 1905", "1905-09", None),
        ("in 1887", "1887", None),
        ("1820-25", "1820/1825", None),
        ("19-23 Feb. 2016", "2016-02-19/2016-02-23", None),
        ("28 Feb.-3 Mar. 1999", "1999-02-28/1999-03-03", None),
        ("20 Dec.-5 Jan. 1990", "1989-12-20/1990-01-05", None),
        ("v-vi.2000", "2000-05/2000-06", None),
        ("25/12/1990", "1990-12-25", None),
        ("03/04/1990", "1990", "day and month ambiguous"),
        ("18.v.71", None, "century not stated"),
        ("31 Sep. 2011", None, "RECORDED_DATE_INVALID"),
        ("29 Feb. 1900", None, "RECORDED_DATE_INVALID"),
        ("3 May 2099", None, "RECORDED_DATE_UNLIKELY"),
    ],
)
def test_dates(text, iso, flag):
    assert [(date.iso, date.flag) for date in find_dates(text, language_for())] == [(iso, flag)]


def test_other_dates_in_the_document_settle_day_against_month():
    assert (
        find_dates("03/04/1990", language_for(), order=date_order("on 25/12/1989", language_for()))[0].iso
        == "1990-04-03"
    )
    assert date_order("on 25/12/1989 and 12/25/1989", language_for()) is None
    assert find_dates("at 1850 m", language_for()) == []


def test_ages_have_the_terms_of_their_rank():
    assert age_terms("Late Jurassic", language_for()) == {
        "earliestEpochOrLowestSeries": "Upper Jurassic",
        "latestEpochOrHighestSeries": "Upper Jurassic",
    }
    assert age_terms("Ordovician to Devonian", language_for()) == {
        "earliestPeriodOrLowestSystem": "Ordovician",
        "latestPeriodOrHighestSystem": "Devonian",
    }


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("12°30′36″ N, 75°45′00″ E", (12.51, 75.75, 0.000278)),
        ("12º30’36”S 75º45’W", (-12.51, -75.75, 0.0167)),
        ("12°30.6' N; 75°45.0' E", (12.51, 75.75, 0.00167)),
        ("12,51° S, 75,75° E", (-12.51, 75.75, 0.01)),
        ("N 12°30'36'' E 75°45'00''", (12.51, 75.75, 0.000278)),
        ("lat. 12° 30' S., long. 75° 45' E.", (-12.5, 75.75, 0.0167)),
        ("75°45'E, 12°30'N", (12.5, 75.75, 0.0167)),
        ("12 30 36 N 75 45 00 E", (12.51, 75.75, 0.000278)),
        ("-12.510, 75.750", (-12.51, 75.75, 0.001)),
        ("12°30'-12°36' N, 75°45' E", (12.55, 75.75, 0.1)),
        ("24°74′ N, 97°56′ E", "COORDINATE_INVALID"),
        ("95°10′ N, 20°00′ E", "COORDINATE_OUT_OF_RANGE"),
        ("0°00′ N, 0°00′ E", "ZERO_COORDINATE"),
    ],
)
def test_coordinates(text, wanted):
    found = find_coordinates(Text(text, language_for()).clean, language_for())
    assert (found.flag or (found.latitude, found.longitude, found.precision)) == wanted


def test_coordinates_far_from_their_country():
    assert country_flags("PE", -13.5, -72) == country_flags("RU", 66, 179.5) == country_flags("DZ", 25, 3) == ()
    assert country_flags("PE", -13.5, 72) == ("COUNTRY_COORDINATE_MISMATCH", "PRESUMED_NEGATED_LONGITUDE")


@pytest.mark.parametrize(
    ("name", "around", "code", "state"),
    [
        ("N.Mex.", [], "US", "New Mexico"),
        ("N. Mex.", [], "US", "New Mexico"),
        ("Ceylon", [], "LK", None),
        ("southern Luzon", [], "PH", None),
        ("Yunnan Province", [], "CN", "Yunnan"),
        ("Georgia", ["Alabama", "Texas"], "US", "Georgia"),
        ("Georgia", ["Armenia", "Turkey"], "GE", None),
        ("Georgia", [], None, None),
        ("Amazonas", ["Peru"], "PE", "Amazonas"),
        ("Amazonas", [], None, None),
        ("Borneo", [], None, None),
    ],
)
def test_places(name, around, code, state):
    terms = places.place_terms(places.resolve(name, language_for(), [places.countries_in(around, language_for())]))
    assert (terms.get("countryCode"), terms.get("stateProvince")) == (code, state)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("alt. 1,250 m", {"minimumElevationInMeters": 1250, "maximumElevationInMeters": 1250}),
        ("800 to 2000 ft.", {"minimumElevationInMeters": 243.8, "maximumElevationInMeters": 609.6}),
        ("below 1000 m", {"maximumElevationInMeters": 1000}),
        ("10-20 fathoms", {"minimumDepthInMeters": 18.3, "maximumDepthInMeters": 36.6}),
        ("418 m depth", {"minimumDepthInMeters": 418, "maximumDepthInMeters": 418}),
        ("500 m N of the bridge, tree 20 m tall, 393.7 mm SL, 1962 M. Sato", None),
    ],
)
def test_elevations(text, wanted):
    found = find_height(text, language_for())
    assert (found and dict(list(found.terms("").items())[1:])) == wanted


def test_a_habitat_maps_by_its_head():
    assert (
        envo_term("wet alpine meadows near streams", language_for())
        == envo_term("meadow", language_for())
        != envo_term("stream", language_for())
    )
    assert envo_term("salt marshes", language_for()) != envo_term("marshes", language_for())
    assert envo_term("forest margins", language_for()) is None


BITS = (
    "Carex nigra L. var. ( ) [ ] 1 12 31 1950 2.5 , . ; : - – / ° ′ ″ N E May xi mm × to or l ½ 0 & \n \r\n"
    " \u00ad ﬂ é +"
).split(" ")
MESS = st.lists(st.sampled_from([*BITS, " ", " ", " "]), max_size=25).map("".join) | st.text(max_size=40)


@given(MESS)
def test_parsers_never_raise_and_stay_inside_the_text(source):
    text = Text(source, language_for()).clean
    spans = [(date.start, date.end) for date in find_dates(text, language_for())] + split_clauses(
        text, 0, len(text), language_for()
    )
    spans += [(found.start, found.end) for found in [find_coordinates(text, language_for())] if found]
    spans += [(0, found.end) for found in [match_name(text, language_for())] if found]
    tokens = tokenize(text, 0, len(text), language_for())
    spans += [
        (q.start, q.end)
        for i in range(len(tokens))
        for q in (read_quantities(text, tokens, i, language_for()) or [[]])[0]
    ]
    assert all(0 <= start < end <= len(text) for start, end in spans)


@given(MESS)
def test_clean_offsets_lead_back_to_the_same_words(source):
    text = Text(source, language_for())
    for token in tokenize(text.clean, 0, len(text.clean), language_for()):
        start, end = text.to_source(Span(token.start, token.end))
        assert text.clean[token.start : token.end] in Text(source[start:end], language_for()).clean
