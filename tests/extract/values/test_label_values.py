"""The values of a specimen's label, in the forms in which they are printed."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from mgrs import MGRS

from kgbuild.core import tables
from kgbuild.extract.values.ages import age_terms
from kgbuild.extract.values.coordinates import find_coordinates
from kgbuild.extract.values.dates import find_dates
from kgbuild.extract.values.elevations import find_height, parse_height
from kgbuild.extract.values.individuals import find_individuals, individual_terms
from kgbuild.extract.values.seasons import find_seasons
from kgbuild.extract.values.type_status import find_type_statuses
from kgbuild.languages.language import language_for

EN = language_for()
ROMAN = "I II III IV V VI VII VIII IX X XI XII".split()
MONTHS = tables.rows("months.tsv.xz")


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("1er août 1972", "1972-08-01"),
        ("14. Dezember 1931", "1931-12-14"),
        ("9 de ene. de 1987", "1987-01-09"),
        ("2 de março de 2001", "2001-03-02"),
        ("21 giugno 1899", "1899-06-21"),
        ("set. 1977", "1977-09"),
        ("des. 1977", "1977"),
        ("he set out 1977", "1977"),
        ("Bogor, XI 1922", "1922-11"),
        ("2003.IX.14", "2003-09-14"),
        ("2003-IX", "2003-09"),
        ("IX-14-2003", "2003-09-14"),
        ("14 ix 2003", "2003-09-14"),
        ("2003.IX.14-16", "2003-09-14/2003-09-16"),
        ("2003.XII.20-I.5", "2003-12-20/2004-01-05"),
        ("28.III.-5.IV.1990", "1990-03-28/1990-04-05"),
        ("28.03.-05.04.1990", "1990-03-28/1990-04-05"),
        ("28.12.1989-5.01.1990", "1989-12-28/1990-01-05"),
        ("Dec. 28, 1989 to Jan. 5, 1990", "1989-12-28/1990-01-05"),
        ("du 3 au 9 mai 1960", "1960-05-03/1960-05-09"),
        ("Nov. 1931-Feb. 1932", "1931-11/1932-02"),
        ("31 May-June 1990", "1990-05/1990-06"),
        ("Bot. Mag. 12. 1890", "1890"),
    ],
)
def test_dates(text, iso):
    assert [(date.iso, date.flag) for date in find_dates(text, EN)] == [(iso, None)]


def test_a_range_in_figures_may_be_ambiguous():
    assert [date.flag for date in find_dates("3.04.-5.06.1990", EN)] == ["day and month ambiguous"]


@given(st.sampled_from(MONTHS), st.integers(1, 28), st.sampled_from(["{} {} 1964", "{}. {}. 1964", "{} de {} de 1964"]))
def test_every_name_of_a_month_is_read(month, day, form):
    assert find_dates(form.format(day, month[0].title()), EN)[0].iso == f"1964-{int(month[1]):02}-{day:02}"


@given(
    st.dates(datetime.date(1750, 1, 1), datetime.date(2020, 1, 1)),
    st.sampled_from(["{d}.{m}.{y}", "{d} {m} {y}", "{d}/{m}/{y}", "{y}.{m}.{d}", "{y}-{m}-{d}", "{m}-{d}-{y}"]),
)
def test_roman_months_in_any_setting(date, form):
    text = "Lake Ard, " + form.format(d=date.day, m=ROMAN[date.month - 1], y=date.year) + ", at light"
    assert [found.iso for found in find_dates(text, EN)] == [date.isoformat()]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Adults fly from late April until the end of July.", [(4, 7)]),
        ("between November and February", [(11, 2)]),
        ("Feb.-Mar., Aug.-Oct.", [(2, 3), (8, 10)]),
        ("in June and October", [(6, 6), (10, 10)]),
        ("(Apr-)May-Jul(-Sep)", [(5, 7)]),
        ("de juin à octobre", [(6, 10)]),
        ("It may flower all year", [(1, 12)]),
        ("It may set seed", []),
        ("late summer-fall", [("late summer to autumn",)]),
        ("spring and autumn", [("spring",), ("autumn",)]),
    ],
)
def test_seasons(text, wanted):
    assert [tuple(season.terms.values()) for season in find_seasons(text, EN)] == wanted


@pytest.mark.parametrize(
    ("text", "country", "wanted"),
    [
        ("-12°30'36\", -75°45'00\"", None, (-12.51, -75.75)),
        ("Ayna; - 12.510, - 75.750;", None, (-12.51, -75.75)),
        ("Ayna - 12.510, -75.750", None, "hemisphere ambiguous"),
        ("Ayna - 12.510, -75.750", "PE", (-12.51, -75.75)),
        ("12°30', 75°45'", "PE", (-12.5, -75.75)),
        ("-12.51°N, -75.75°E", None, (-12.51, -75.75)),
        ("12°30'N-75°45'E", None, (12.5, 75.75)),
        ("12.51 N - 75.75 E", None, (12.51, 75.75)),
        ("12 deg. 30 min. 36 sec. S, 75 deg. 45 min. W", None, (-12.51, -75.75)),
        ("-12,5100; -75,7500", None, (-12.51, -75.75)),
        ("S12°30.6' W75°45'", None, (-12.51, -75.75)),
        ("12°30'.6S, 75°45'.0W", None, (-12.51, -75.75)),
        ("WGS 84: 12°30'N, 75°45'E", None, (12.5, 75.75)),
        ("E 75°45', N 12°30'", None, (12.5, 75.75)),
        ("12⁰30ˈ36˝S 75⁰45ˈW", None, (-12.51, -75.75)),
        ("12°30' Sud, 75°45' Ouest", None, (-12.5, -75.75)),
        ("48°30'N, 9°15'O", None, "east or west ambiguous"),
        ("48°30'N, 9°15'O", "DE", (48.5, 9.25)),
        ("40°30'N, 0°15'O", "ES", (40.5, -0.25)),
        ("19°30'N, 99°15'O", "MX", (19.5, -99.25)),
        ("UTM 31N 500000 E, 0000000 N", None, (0, 3)),
        ("UTM 30S 500000 4095340", None, "hemisphere ambiguous"),
        ("UTM 30S 500000 4095340", "ES", (37.004, -3)),
        ("UTM 18S 500000 8673446", None, (-12, -75)),
        ("UTM 18T 500000 8673446", None, "COORDINATE_INVALID"),
        ("UTM 75T 500000 4673446", None, "COORDINATE_INVALID"),
        ("UTM 500000/8673446", "PE", "grid zone not stated"),
        ("UTM: FB27", None, "grid zone not stated"),
    ],
)
def test_coordinates(text, country, wanted):
    found = find_coordinates(text, EN, country_code=country)
    assert (found.flag or (round(found.latitude, 3), round(found.longitude, 3))) == wanted


def test_a_grid_reference_is_as_exact_as_its_datum_allows():
    found = [find_coordinates(f"UTM 18L 500000 8673446{datum}", EN) for datum in (" (WGS 84)", " (PSAD56)", "")]
    assert [(each.datum, each.precision) for each in found] == [("WGS84", 0.00001), (None, 0.01), (None, 0.01)]


@given(st.floats(-79, 83), st.floats(-179, 179))
def test_a_military_grid_reference_leads_back_to_its_point(latitude, longitude):
    found = find_coordinates(f"MGRS {MGRS().toMGRS(latitude, longitude)}", EN)
    assert (found.latitude, found.longitude) == pytest.approx((latitude, longitude), abs=0.001)


@given(
    *[st.integers(1, limit) for limit in (89, 179, 59, 59)],
    st.sampled_from(
        [
            "{0}°{2}'{3}\"S, {1}°{3}'{2}\"W",
            "S {0}° {2}' {3}'' W {1}° {3}' {2}''",
            "-{0}°{2}'{3}\"; -{1}°{3}'{2}\"",
            "{0} deg {2} min {3} sec South, {1} deg {3} min {2} sec West",
        ]
    ),
)
def test_degrees_minutes_and_seconds_in_any_setting(y, x, a, b, form):
    found = find_coordinates(f"Ard, {form.format(y, x, a, b)}, 40 m", EN)
    assert (found.latitude, found.longitude) == pytest.approx((-y - a / 60 - b / 3600, -x - b / 60 - a / 3600))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("2.450 m", ("Elevation", 2450, 2450)),
        ("1.200-1.850 msnm", ("Elevation", 1200, 1850)),
        ("Alt.1'200 m ü. M.", ("Elevation", 1200, 1200)),
        ("340 m a.s.l. N slope", ("Elevation", 340, 340)),
        ("Ard, 5000', 3 May", ("Elevation", 1524, 1524)),
        ("5,000 ft (1520 m)", ("Elevation", 1520, 1520)),
        ("1520 m/5000 ft", ("Elevation", 1520, 1520)),
        ("5000 ft [2520 m]", "elevation units disagree"),
        ("'Ard, alt. 700 m'", ("Elevation", 700, 700)),
        ("Ard / 4.VI.2007,700 m/ Li", ("Elevation", 700, 700)),
        ("2-3000 ft", ("Elevation", 609.6, 914.4)),
        ("1250-80 m", ("Elevation", 1250, 1280)),
        ("30 m below sea level", ("Elevation", -30, -30)),
        ("50 fath.", ("Depth", 91.4, 91.4)),
        ("prof. 12,5 m", ("Depth", 12.5, 12.5)),
        ("alt. 1200, 3 May", "elevation unit not stated"),
        ("19000 m", "ELEVATION_UNLIKELY"),
        ("'Ard, 1950' and 12°30' N", None),
        ("200 m upstream", None),
    ],
)
def test_heights(text, wanted):
    found = find_height(text, EN)
    assert (found and (found.flag or (found.kind, found.minimum, found.maximum))) == wanted


def test_a_caller_may_know_the_kind_of_a_height():
    assert parse_height("-40 m", EN, "Depth").terms("-40 m") == {
        "verbatimDepth": "-40 m",
        "minimumDepthInMeters": 40,
        "maximumDepthInMeters": 40,
    }
    assert parse_height("40 m a.s.l.", EN, "Depth").kind == "Elevation"


@given(st.integers(1000, 8000), st.sampled_from(["", ",", ".", " ", "'"]), st.sampled_from([" m", "m", " masl"]))
def test_any_mark_of_thousands(metres, mark, unit):
    assert (
        find_height(f"Ard, {metres:,}{unit}".replace(f"{metres:,}", f"{metres:,}".replace(",", mark)), EN).minimum
        == metres
    )


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("one male and four females", (5, "female | male", None)),
        ("2♂♂3♀♀", (5, "female | male", None)),
        ("twenty-one workers", (21, None, None)),
        ("3 ovigerous females, 2 juv.", (5, "female", None)),
        ("adult male", (1, "male", "adult")),
        ("4 larvae, 1 pupa", (5, None, "larva | pupa")),
        ("5 specimens (2 ♂, 3 ♀)", (5, "female | male", None)),
        ("5 specimens: 2 ♂, 3 ♀", (5, "female | male", None)),
        ("6 ♂♂ (1 ♂ dissected)", (6, "male", None)),
        ("2 males, several females", (None, "female | male", None)),
        ("♀♀", (None, "female", None)),
        ("4 workers, 2 males, 2 queens", (8, "female | male", None)),
        ("1 queen and workers", (None, "female", None)),
        ("3 paratypes: 3 males", (3, "male", None)),
        ("Hance ex Oliv., specimen lost", (None, None, None)),
        ("12 exs.", (12, None, None)),
        ("3 May 1990", (None, None, None)),
    ],
)
def test_individuals(text, wanted):
    terms = individual_terms(find_individuals(text, EN))
    assert tuple(map(terms.get, ("individualCount", "sex", "lifeStage"))) == wanted


@given(
    st.lists(st.tuples(st.integers(1, 999), st.sampled_from([" ♂♂", "♀", " males", " juv."])), min_size=1, max_size=5)
)
def test_counts_add_up(groups):
    text = ", ".join(f"{count}{kind}" for count, kind in groups)
    assert individual_terms(find_individuals(text, EN))["individualCount"] == sum(count for count, _ in groups)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("(holo-, P!; iso-, BR, K)", ["holotype", "isotype"]),
        ("(L, lecto.; BO, isolecto.)", ["lectotype", "isolectotype"]),
        ("holo K, iso L", ["holotype", "isotype"]),
        ("PARALECTOTYPI, Allotypus, epitype, isoparatypes", ["paralectotype", "allotype", "epitype", "isoparatype"]),
        ("holótipo, isosintipos, néotype", ["holotype", "isosyntype", "neotype"]),
        ("ex-type culture", ["extype"]),
        ("Type: Peru", ["type"]),
        ("type locality, syn. nov., Pará, Tipula, co. Cork", []),
        ("not included in the type series; non-type", [None, None]),
    ],
)
def test_type_statuses(text, wanted):
    assert [found.status for found in find_type_statuses(text, EN)] == wanted


def test_a_doubted_type_is_flagged():
    assert [found.flag for found in find_type_statuses("probable syntype", EN)] == ["type status doubted"]


@pytest.mark.parametrize(
    "text", ["Salop, Ludlow, by the river", "Much Wenlock", "Jurassic Coast, fossil shop", "on Cretaceous limestone"]
)
def test_an_age_needs_fossils(text):
    assert age_terms(text, EN) == {}


def test_ages_run_from_oldest_to_youngest():
    assert age_terms("Pliocene and Eocene", EN) == {
        "earliestEpochOrLowestSeries": "Eocene",
        "latestEpochOrHighestSeries": "Pliocene",
    }
    assert age_terms("Cretaceous to Eocene", EN) == {
        "earliestPeriodOrLowestSystem": "Cretaceous",
        "latestEpochOrHighestSeries": "Eocene",
    }
    assert set(age_terms("Silurian (Ludlow)", EN).values()) == {"Silurian", "Ludlow"}
    assert set(age_terms("in Cretaceous amber", EN).values()) == {"Cretaceous"}


BITS = "1 12 31 1950 500000 4095340 2.5 , . ; - / ° ' \" ( ) N S O E UTM 30S WN".split()
BITS += "May xi ı m ft alt ♂ males iso type to".split()


@given(st.lists(st.sampled_from([*BITS, *" " * 8]), max_size=20).map("".join))
def test_no_parser_raises_or_leaves_the_text(text):
    found = [find_coordinates(text, EN, country_code="ES"), find_height(text, EN), parse_height(text, EN, "Depth")]
    for find in (find_dates, find_seasons, find_individuals, find_type_statuses):
        found += find(text, EN)
    assert all(0 <= each.start < each.end <= len(text) for each in found if each)
