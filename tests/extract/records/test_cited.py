"""The specimen reader, on lists whose outline is given."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.core.model import Name, Section
from kgbuild.core.text import Text
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited import listed_specimens
from kgbuild.extract.records.cited.plausibility import screened
from kgbuild.extract.records.cited.readings import Setting
from kgbuild.extract.records.cited.splitter import Citation
from kgbuild.extract.records.cited.tagger import Field
from kgbuild.languages.language import language_for

TAXON = Name("Carex nigra", "Carex nigra", "species")


def records(source, kind="material"):
    text = Text(source, language_for(), plain=False)
    page = IndexedText(text, (), [Section(0, len(text.clean), kind, taxon=TAXON)], (), language_for())
    return list(listed_specimens(page, (), Setting(page)))


def read(source, terms, kind="material"):
    return [tuple(record.terms.get(term) for term in terms.split()) for record in records(source, kind)]


@pytest.mark.parametrize(
    "kept",
    [
        "(holotype K [K000400123]; isotypes L, P)",
        "(holo K [K000400123], iso L, P)",
        "(K [K000400123], holo.; L, P, iso.)",
    ],
)
def test_duplicates_are_one_record_and_keep_their_herbaria(kept):
    text = f"Type: UGANDA. Kigezi: Kanaba Gap, 2400 m, 3 May 1947, Purseglove & Eggeling 2391 {kept}."
    assert read(text, "typeStatus recordedBy recordNumber institutionCode catalogNumber disposition") == [
        (
            "holotype",
            "Purseglove & Eggeling",
            "2391",
            "K",
            "K000400123",
            "holotype: K [K000400123] | isotype: L | isotype: P",
        )
    ]


def test_cultures_and_sequences_are_no_numbers_or_museums():
    text = (
        "Type: THAILAND. Chiang Rai Province, Mae Fah Luang, on dead stems of Chromolaena odorata, 12 March 2017,"
        " A. Mapook (MFLU 20-0311, holotype), ex-type culture MFLUCC 17-1452. GenBank MT214345 (ITS), MT214439 (LSU)."
    )
    assert read(text, "typeStatus recordedBy recordNumber institutionCode catalogNumber") == [
        ("holotype", "A. Mapook", None, "MFLU", "MFLU 20-0311")
    ]


def test_a_determiner_and_a_trail_are_no_collector():
    text = "PANAMA: Barro Colorado, Trail 4, 2 females, 6.iii.1983, det. R. Snell, 14.v.1990 (USNM)."
    assert read(text, "eventDate recordedBy recordNumber identifiedBy") == [("1983-03-06", None, None, "R. Snell")]


def test_a_number_alone_has_the_collector_before_it():
    text = "Dinklage 2841, Kribi (fl. mai); 2903, Edea (fr. juin). Zenker 114, Bipindi (fl. oct.)."
    assert read(text, "recordedBy recordNumber") == [("Dinklage", "2841"), ("Dinklage", "2903"), ("Zenker", "114")]


def test_catalogue_numbers_may_lead():
    text = (
        "Holotype. MZUSP 90112, 41.2 mm SL, Brazil, Goiás, rio das Almas, 15°51'S, 48°58'W, F. Lima, 9 Jul 2005."
        " Paratypes. MZUSP 90113, 12, 30.1-39.8 mm SL, same data as holotype."
    )
    assert read(text, "typeStatus catalogNumber countryCode eventDate") == [
        ("holotype", "MZUSP 90112", "BR", "2005-07-09"),
        ("paratype", "MZUSP 90113", "BR", "2005-07-09"),
    ]


def test_a_quoted_label():
    text = 'Holotype ♂ (NHMW): "LAOS: Hua Phan / Ban Saluei, 1400 m / 3.v.2011 / leg. C. Holzer" "det. M. Jäch 2015".'
    assert read(text, "countryCode eventDate recordedBy institutionCode") == [("LA", "2011-05-03", "C. Holzer", "NHMW")]


def test_a_bare_height_is_a_depth_only_at_sea():
    sea = "TONGA • 2 ♀♀; off Eua, stn CP 1510; 21°05′S, 175°23′W; 461 m; 31 May 2000; beam trawl; MNHN."
    land = "TONGA • 2 ♀♀; Eua; 21°23′S, 174°55′W; 261 m; 31 May 2000; J. Olsen leg.; MNHN."
    terms = "minimumDepthInMeters minimumElevationInMeters"
    assert read(sea, terms) + read(land, terms) == [(461, None), (None, 261)]


def test_a_heading_of_paratypes_ends_at_other_material():
    text = (
        "Paratypes: CHILE: 1 ♂, Osorno, 3.ii.1985, L. Peña leg. (MNNC); 2 ♀, Ancud, 9.ii.1985, L. Peña leg. (MNNC)."
        " Other material: ARGENTINA: 1 ♀, Bariloche, 4.i.1990, M. Gentili leg. (MLP)."
    )
    assert read(text, "typeStatus countryCode") == [("paratype", "CL"), ("paratype", "CL"), (None, "AR")]


@pytest.mark.parametrize("joint", [" ", "\n\n"])
def test_a_type_in_synonymy_keeps_the_name_that_it_typifies(annotate, joint):
    text = (
        "Psychotria alba (Hiern) Petit\n\nUragoga nivea Hiern, Fl. Trop. Afr. 3: 210. 1877."
        f"{joint}Type: Angola, Cuanza Norte, Golungo Alto, 2 Feb 1855, Welwitsch 3188 (holotype BM).\n\n"
        "Description. Shrubs 1-2 m. Leaves elliptic, glabrous."
    )
    [record] = annotate(text, recognizer="crf")["occurrences"]
    assert (record["typeStatus"], record["recordNumber"]) == ("holotype", "3188")
    assert record["scientificName"].startswith("Psychotria alba") and record["typifiedName"].startswith("Uragoga nivea")


def test_a_citation_may_name_what_it_typifies():
    text = "Holotype of Lasius niveus Forel, worker, ALGERIA: Biskra, 4.iv.1893, A. Forel leg. (MHNG)."
    assert read(text, "typeStatus typifiedName") == [("holotype", "Lasius niveus Forel")]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        (
            "nomenclature",
            "Carex vulgaris Fries, Novit. Fl. Suec. Mant. 3: 153. 1842; Kükenthal, Pflanzenr. 38: 313. 1909.",
        ),
        ("text", "Smith (1901) found it in Norway in May 1899, and it has not been seen there since."),
        ("material", "See Table 2 for the 114 specimens that were measured."),
    ],
)
def test_references_and_remarks_are_no_specimens(kind, text):
    assert records(text, kind) == []


def test_a_list_with_no_label_is_read():
    text = "KENYA. Kwale: Shimba Hills, 380 m, 4 May 1968, Magogo & Glover 998 (EA, K)."
    assert read(text, "countryCode recordNumber", "text") == [("KE", "998")]


def test_a_garbled_citation_is_less_sure_than_a_clean_one():
    [clean] = records("KENYA • 1 ♀; Kakamega Forest; 1600 m; 4 May 1968; R. Cope leg.; NMK.")
    garbled = records("Kakam. F0r. Cope 16OO 4.5 NM K 1968, Voi 12 ex coll. Berlin, Lee 1971 (77).")
    assert clean.confidence > 0.9 and all(record.confidence < clean.confidence for record in garbled)


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("1 ♂ (CW 36.9)", "institution", "CW"),
        ("1 ♂, XII 1989", "institution", "XII"),
        ("1 ♂; EtOH", "institution", "EtOH"),
        ("1 ♂, H. Lee, det. 2009", "collector", "H. Lee"),
        ("1 ♂, leg. Fea 1886", "number", "1886"),
        ("1 ♂, ex HWG", "institution", "HWG"),
        ("1 ♂, slide no. USNM 924", "institution", "USNM"),
        ("1 ♂, coll. MEI-LING WU", "institution", "WU"),
        ("1 ♂, AK 2976!", "number", "AK 2976"),
        ("1 ♂, emerged 3.v.1990", "date", "3.v.1990"),
        ("1 ♂, 500 m from the hut", "elevation", "500 m"),
    ],
)
def test_an_implausible_field_gives_no_value(text, kind, words):
    fields = (Field("count", 0, 3), Field(kind, start := text.index(words), start + len(words)))
    checked = screened(text, Citation(0, len(text), fields), language_for())
    assert [field.kind for field in checked.fields] == ["count", "other"]


GATHERINGS = st.tuples(
    st.sampled_from(["Kakamega Forest", "Mt Elgon", "12 km N of Voi", "Shimba Hills"]),
    st.dates().map(lambda day: day.replace(year=1900 + day.year % 120, day=min(day.day, 28))),
    st.sampled_from(["R. Cope", "A. van Harten", "J. Mugambi & P. Njoroge"]),
)
STYLES = [
    ("KENYA", " • 1 ♀; {place}; {day.day} {day:%b}. {day.year}; {team} leg.; NMK", ""),
    ("KENYA:", " 1 ♀, {place}, {day.day} {day:%B} {day.year}, leg. {team} (NMK)", ";"),
    ("KENYA.", " {place}, {day.day} {day:%b} {day.year}, {team} 4120 (NMK)", ";"),
]


@settings(max_examples=40)
@given(st.lists(GATHERINGS, min_size=1, max_size=5), st.sampled_from(STYLES))
def test_a_list_gives_its_gatherings_in_any_style(gatherings, style):
    heading, form, stop = style
    text = heading + stop.join(form.format(place=place, day=day, team=team) for place, day, team in gatherings) + "."
    expected = [("KE", day.isoformat(), team, "NMK") for _, day, team in gatherings]
    assert read(text, "countryCode eventDate recordedBy institutionCode") == expected


PIECES = '• ; , . ( ) [ ] " \n\n - & ♂ 1 412 1950 m Holotype iso ibid. leg. det. KENYA Voi Cope K 3.v.1968 12°N'


@given(st.lists(st.sampled_from(PIECES.split(" ")), max_size=40).map(" ".join) | st.text(max_size=60))
def test_any_text_gives_records_in_order_with_probabilities(text):
    found = records(text)
    assert all(record.start < record.end and 0 <= record.confidence < 1 for record in found)
    assert all(first.end <= second.start for first, second in pairwise(found))


def test_a_list_longer_than_one_sequence_loses_nothing():
    text = "KENYA" + "".join(f" • 1 ♀; Voi; 4 May 1968; R. Cope leg.; NMK {1000 + n}" for n in range(300))
    assert read(text, "countryCode catalogNumber") == [("KE", f"NMK {1000 + n}") for n in range(300)]


@pytest.mark.parametrize(
    ("text", "terms", "expected"),
    [
        ("Holotype ♂, PERU: Cusco, 4.v.1998, leg. R. Vega, IOZ 16386, deposited in MUSM.", "institutionCode", ["MUSM"]),
        (
            "Holotype ♂, PERU: Cusco, 4.v.1998, leg. R. Vega. Paratype ♀, same data, but emerged 9.vi.1998.",
            "eventDate",
            ["1998-05-04", "1998-05-04"],
        ),
        (
            "Paratypes: CHILE: 1 ♂, Osorno, 3.ii.1985, L. Peña leg. (MNNC)."
            " Larval specimens: 2 larvae, Ancud, 9.ii.1985, L. Peña leg. (MNNC).",
            "typeStatus",
            ["paratype", None],
        ),
        (
            "KENYA: 1 ♀, Voi, 4.v.1968, leg. R. Cope (NMK 101); 1 ♂, Lamu, 7.vi.1970, leg. A. Rees (NMK 102);"
            " 1 ♀, same data as NMK 101 (NMK 103).",
            "eventDate",
            ["1968-05-04", "1970-06-07", None],
        ),
        (
            "CANADA: New Brunswick, Queens Co., Jemseg, 2.VI.1960, G. Hale (1, AFC)."
            " York Co., Durham, 9.VII.1961, G. Hale (2, AFC).",
            "countryCode",
            ["CA", "CA"],
        ),
    ],
)
def test_a_value_of_something_else_is_not_taken(text, terms, expected):
    assert [value for (value,) in read(text, terms)] == expected


@pytest.mark.parametrize("name", ["Carabus auratus", "Carabus auratus Linnaeus, 1761 (Figs 3-5)"])
@pytest.mark.parametrize("label", ["", "Material examined. "])
def test_a_name_in_comparative_material_heads_only_its_specimens(annotate, name, label):
    document = annotate(
        "Carabus alticola sp. nov.\n\nHolotype. NEPAL: Mustang, 3900 m, 4.vi.1998, leg. J. Holm (NHMW).\n\n"
        f"Comparative material\n\n{name}\n\n{label}FRANCE • 2 ♂♂; Vosges; 3 May 1971; P. Roux leg.; MNHN.\n\n"
        "Description. Body length 21-24 mm. Head black, smooth. Pronotum cordate, punctate.",
        recognizer="crf",
    )
    cited = [(each["scientificName"].split()[1], each["countryCode"]) for each in document["occurrences"]]
    assert cited == [("alticola", "NP"), ("auratus", "FR")]
    assert [each["taxon"] for each in document["treatments"]] == ["Carabus alticola"]


def test_a_type_that_refers_back_needs_no_bullet():
    text = "Holotype: KENYA • 1 ♀; Voi; 4 May 1968; R. Cope leg.; NMK 12. Paratype: 1 ♂; same data as holotype; NMK 13."
    assert read(text, "typeStatus eventDate") == [("holotype", "1968-05-04"), ("paratype", "1968-05-04")]


def test_the_measurements_of_types_are_no_citation():
    text = (
        "Holotype worker, KENYA: Voi, 4.v.1968, leg. R. Cope (NMK)."
        " Paratype workers (n = 4): HL 0.61-0.66; HW 0.52-0.58; SL 0.40-0.43; TL 2.70-2.95."
    )
    assert read(text, "typeStatus") == [("holotype",)]


@pytest.mark.parametrize("date", ["31 June 1950", "30.II.1950", "31/13/1950", "3 June 2150", "3 June 19500"])
def test_an_impossible_date_costs_a_citation_nothing_else(annotate, date):
    found = annotate(f"Carex nigra L.\n\nMaterial examined. NORWAY: Bergen, {date}, Lid 77.\n", recognizer="crf")
    (record,) = found["occurrences"]
    assert (record["locality"], record["recordedBy"], record["verbatimEventDate"]) == ("Bergen", "Lid", date)
    assert "eventDate" not in record
    assert {each["countryCode"] for each in [record, *found["distributions"]]} == {"NO"}
