"""Tables of records and of traits, as files and inside articles."""

import io
import zipfile

import docx
import formats
import openpyxl
import pytest
from conftest import rows

import kgbuild
from kgbuild.extract import parts
from kgbuild.graph.document_keys import identity_of


@pytest.fixture
def read(tmp_path):
    def run(content, name="a.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        run.warnings = []
        [found] = kgbuild.annotate(tmp_path / name, kgbuild.Options(recognizer="crf"), warn=run.warnings.append)
        assert not isinstance(found, kgbuild.Problem), found
        return found

    return run


def traits(found):
    return [
        (clause.taxon.canonical, t.structure, t.character, t.value or (t.min, t.max, t.unit), *t.flags)
        for clause in found.clauses
        for t in clause.traits
    ]


def column(read, heading, *cells, term):
    """The term and the flags that each cell of a column gives."""
    table = [["Species", "Collector", heading], *(["Carex nigra", "Lid", cell] for cell in cells)]
    return [(each.terms.get(term), *each.flags) for each in read(formats.delimited(rows=table)).occurrences]


RECORDS = [
    "scientificName basisOfRecord country decimalLatitude decimalLongitude eventDate recordedBy sex Shelf".split(),
    ["Carex nigra (L.) Reichard", "PRESERVED_SPECIMEN", "Norway", "60.39", "5.32", "1950-06-02", "J. Lid", "F", "4"],
]
SAVED = {
    "a.csv": lambda table: formats.delimited(";", table),
    "commas.txt": lambda table: formats.delimited(",", table),
    "a.tsv": lambda table: formats.delimited("\t", table),
    "a.xlsx": formats.workbook,
    "a.txt": lambda table: formats.delimited("\t", table).decode().encode("utf-16"),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_row_is_a_record_and_its_sentence(read, name):
    found = read(SAVED[name](RECORDS), name)
    [record] = found.occurrences
    wanted = {"basisOfRecord": "PreservedSpecimen", "countryCode": "NO", "decimalLatitude": 60.39, "sex": "female"}
    assert (wanted | {"eventDate": "1950-06-02", "recordedBy": "J. Lid"}).items() <= record.terms.items()
    assert (record.taxon.authorship, record.flags, found.distributions) == ("(L.) Reichard", (), ())
    assert found.document.text[slice(*record.sentence)].startswith("scientificName: Carex nigra (L.) Reichard; basis")
    assert ['Columns that were not read: "Shelf".' in each.cause for each in read.warnings] == [True]


@pytest.mark.parametrize(
    ("heading", "cells", "term", "wanted"),
    [
        ("Date", ["03/04/1990", "23/04/1990"], "eventDate", [("1990-04-03",), ("1990-04-23",)]),
        ("Date", ["03/04/1990", "04/23/1990"], "eventDate", [("1990-03-04",), ("1990-04-23",)]),
        ("Date", ["03/04/1990"], "eventDate", [("1990", "day and month ambiguous")]),
        ("Date", ["1990-04", "19900403", "1990-04-03T10:00Z"], "eventDate", [("1990-04",), *[("1990-04-03",)] * 2]),
        ("Date", ["32966", "2O Mav 1905"], "eventDate", [(None, "RECORDED_DATE_INVALID")] * 2),
        ("Date", ["3.4.90"], "eventDate", [(None, "century not stated")]),
        ("Altitude (m)", ["1.250", "12,5"], "minimumElevationInMeters", [(1250,), (12.5,)]),
        ("Altitude (m)", ["1.250", "-5"], "minimumElevationInMeters", [(None, "elevation separator ambiguous"), (-5,)]),
        ("Elevation", ["100 ft", "100"], "maximumElevationInMeters", [(30.5,), (None, "elevation unit not stated")]),
        ("Coordinates", ["12°27'S, 45°03'E", "9.5, 4.2"], "decimalLatitude", [(-12.45,), (9.5,)]),
        ("Altitude（m）", ["1.25E+03", "１２"], "minimumElevationInMeters", [(1250,), (12,)]),
        ("Count", ["0", "3", "n/a"], "occurrenceStatus", [("absent",), ("present",), ("present",)]),
        ("occurrenceStatus", ["ABSENT"], "occurrenceStatus", [("absent",)]),
        ("occurrenceStatus", ["x?"], "occurrenceStatus", [("present", "OCCURRENCE_STATUS_UNPARSABLE")]),
        ("Status", ["Native", "naturalised"], "establishmentMeans", [("native",), ("introduced",)]),
        ("countryCode", ["NA", "no"], "country", [("Namibia",), ("Norway",)]),
        ("Country", ["Georgia", "Scotland", "Atlantis"], "countryCode", [("GE",), ("GB",), (None, "COUNTRY_INVALID")]),
        ("Voucher", ["O-V 1234"], "catalogNumber", [("O-V 1234",)]),
    ],
)  # fmt: skip
def test_a_value_is_settled_by_its_column_or_flagged(read, heading, cells, term, wanted):
    assert column(read, heading, *cells, term=term) == wanted


def test_coordinates_are_checked_against_the_country(read):
    found = read(
        "Species;Country;Lat;Longitude (W)\nCarex nigra;Peru;-9,5;77,1\nCarex nigra;Peru;19,5;77,1\nCarex alba;Peru;;77"
    )
    assert [(each.terms.get("decimalLongitude"), each.flags[:1]) for each in found.occurrences] == [
        (-77.1, ()),
        (-77.1, ("COUNTRY_COORDINATE_MISMATCH",)),
        (None, ("COORDINATE_INVALID",)),
    ]


def test_a_year_is_a_date_only_where_it_is_not_the_names(read):
    assert (
        read("Species,Year,Month,Day,Site\nCarex nigra,1950,June,2,Bergen").occurrences[0].terms["eventDate"]
        == "1950-06-02"
    )
    found = read("Species,Author,Year,Locality,Country\nCarex nigra,Reichard,1778,Bergen,Norway")
    assert (found.occurrences, [each.terms.get("eventDate") for each in found.distributions]) == ((), [None])


def test_a_checklist_gives_distributions(read):
    found = read(
        "Genus,Species,Country,Occurrence status,Origin\nCarex,nigra,Norway | Sweden,present,native\n"
        "Carex,alba,Chile,doubtful,alien\nCarex,flava,Peru,absent,\nBlack,sedge,Peru,present,"
    )
    terms = ("locality", "occurrenceStatus", "establishmentMeans")
    assert [(each.taxon.canonical, *map(each.terms.get, terms), *each.flags) for each in found.distributions] == [
        ("Carex nigra", "Norway", "present", "native"),
        ("Carex nigra", "Sweden", "present", "native"),
        ("Carex alba", "Chile", "present", "introduced", "stated with doubt"),
        ("Carex flava", "Peru", "absent", None),
    ]
    assert "Black sedge" in read.warnings[0].cause


def test_the_real_checklist_loads(data, tmp_path):
    report = kgbuild.load(data / "tables", tmp_path / "s", kgbuild.Options(recognizer="crf"))
    assert not report.problems
    assert all(word in report.warnings[0].cause for word in ("README", "threat_status"))
    query = "SELECT * { [] dwc:countryCode 'BE' ; dwc:establishmentMeans ?means ; kg:taxon/kg:canonicalName ?name }"
    found = rows(tmp_path / "s", query)
    assert len(found) == 5
    assert {"name": "Alytes obstetricans", "means": "native"} in found


@pytest.mark.parametrize(
    ("heading", "cell", "wanted"),
    [
        ("Leaf length (mm)", "3–5", [("leaf", "length", (3, 5, "mm"))]),
        ("leaf_width_cm", "1,2 ± 0,3", [("leaf", "width", (1.2, 1.2, "cm"))]),
        ("Length of petiole in mm", "4.1 (3.5-5)", [("petiole", "length", (3.5, 5, "mm"))]),
        ("Max. height (m)", "12", [("whole organism", "height", (None, 12, "m"))]),
        ("Seed size (mm)", "3 × 1", [("seed", "length", (3, 3, "mm")), ("seed", "width", (1, 1, "mm"))]),
        ("Body length (mm)", "1,250", [("body", "length", "1,250", "ambiguous decimal comma")]),
        ("Wing length", "65", [("wing", "length", (65, 65, None), "no unit")]),
        ("Flower colour", "White to pink", [("flower", "coloration", "white"), ("flower", "coloration", "pink")]),
        ("No. of stamens", "10", [("stamen", "count", (10, 10, None))]),
        ("Growth form", "Shrub", [("whole organism", "habit", "shrub")]),
    ],
)
def test_a_column_of_a_character_gives_traits(read, heading, cell, wanted):
    found = read(formats.delimited(rows=[["Taxon", heading], ["Carex nigra", cell]]))
    assert [each[1:] for each in traits(found)] == wanted
    assert found.document.text[found.clauses[0].start : found.clauses[0].end] == f"{heading}: {cell}"


def test_what_is_no_trait_is_named(read):
    found = read("Taxon,Leaf length (mm),Leaf length SD,Plot width (m)\nCarex nigra,2024-03-05,1,2\nCarex alba,4,1,2")
    assert traits(found) == [("Carex alba", "leaf", "length", (4, 4, "mm"))]
    assert all(words in read.warnings[0].cause for words in ("2024-03-05", "Leaf length SD", "Plot width"))


def test_a_row_may_name_its_own_trait(read):
    found = read("species,trait,value,unit\nCarex nigra,leaf length,3,cm\nCarex nigra,seed mass,3,g")
    assert traits(found) == [("Carex nigra", "leaf", "length", (3, 3, "cm"))]


def test_other_sheets_are_passed_over(read):
    book = openpyxl.load_workbook(io.BytesIO(formats.workbook(RECORDS)))
    for row in (["Name", "Country"], ["Johannes Lid", "Norway", "a note"]):
        (book["People"] if "People" in book else book.create_sheet("People")).append(row)
    book.save(out := io.BytesIO())
    found = read(out.getvalue(), "a.xlsx")
    assert (len(found.occurrences), found.distributions) == (1, ())
    assert '"People"' in read.warnings[0].cause


def test_a_table_of_treatments_keeps_its_key(read):
    found = read("ID,Taxon,Leaves,Locality,Source,Uses\n1,Carex nigra,linear,Norway,Lid,Thatch")
    assert identity_of(found.document).key == "93c25ba28c9ed8be2674fdf850e63ed01c3caa847c0f06e0869342d69a5c312a"


def test_a_column_is_settled_across_the_parts_of_a_long_table(read, monkeypatch):
    monkeypatch.setattr(parts, "PART_LETTERS", 150)
    dates = column(read, "Date", *["03/04/1990"] * 20, "23/04/1990", term="eventDate")
    assert dates == [("1990-04-03",)] * 20 + [("1990-04-23",)]


def test_records_reach_an_archive_that_is_not_read_again(tmp_path, metadata):
    (tmp_path / "a.csv").write_bytes(formats.delimited(rows=RECORDS))
    assert not kgbuild.load(tmp_path / "a.csv", tmp_path / "s", kgbuild.Options(recognizer="crf")).problems
    kgbuild.Store(tmp_path / "s").export_occurrences(tmp_path / "o.zip", metadata)
    text = zipfile.ZipFile(tmp_path / "o.zip").read("occurrence.txt")
    assert b"PreservedSpecimen" in text
    (tmp_path / "copy.txt").write_bytes(text)
    assert "own output" in next(kgbuild.annotate(tmp_path / "copy.txt")).cause


BEFORE = ["Carex nigra (L.) Reichard", "Description. Stems erect, glabrous. Akin to Carex alba."]
OWN = [("Carex nigra", "stem", "orientation", "erect"), ("Carex nigra", "stem", "pubescence", "glabrous")]


def _html(caption, table):
    cells = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in table)
    return "".join(f"<p>{each}</p>" for each in BEFORE) + f"<table><caption>{caption}</caption>{cells}</table>"


def _word(caption, table):
    document = docx.Document()
    for each in (*BEFORE, caption):
        document.add_paragraph(each)
    for row, own in zip(document.add_table(len(table), len(table[0])).rows, table, strict=True):
        for cell, words in zip(row.cells, own, strict=True):
            cell.text = words
    document.save(out := io.BytesIO())
    return out.getvalue()


def _text(line):
    return lambda caption, table: "\n\n".join([*BEFORE, caption, "\n".join(map(line, table))])


ARTICLES = {
    "a.html": _html,
    "a.xml": lambda *given: f"<article><body>{_html(*given)}</body></article>",
    "a.docx": _word,
    "tabs.txt": _text("\t".join),
    "spaces.txt": _text(lambda row: "".join(cell.ljust(22) for cell in row)),
    "old mac.txt": lambda *given: _text("\t".join)(*given).replace("\n", "\r"),
    "ruled.txt": _text(lambda row: "".join(cell.ljust(22) for cell in row) + "\n-----" * (row[0] == "Species")),
    "bars.txt": _text(lambda row: f"| {' | '.join(row)} |"),
}
MEASURES = [["Species", "Leaf length", "Flower colour"], ["C. nigra", "30–50", "brown"], ["C. alba", "n/a", "white"]]


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("name", ARTICLES)
def test_a_table_in_an_article_is_read_by_its_headings(read, name, turned):
    table = list(zip(*MEASURES, strict=True)) if turned else MEASURES
    found = read(ARTICLES[name]("Table 1. Two sedges (sizes in mm).", table), name)
    assert sorted(map(str, traits(found))) == sorted(
        map(
            str,
            [
                *OWN,
                ("Carex nigra", "leaf", "length", (30, 50, "mm")),
                ("Carex nigra", "flower", "coloration", "brown"),
                ("Carex alba", "flower", "coloration", "white"),
            ],
        )
    )
    assert "30–50" in {found.document.text[t.start : t.end] for clause in found.clauses for t in clause.traits}


@pytest.mark.parametrize("name", ARTICLES)
def test_any_other_table_is_kept_out_and_reported(read, name):
    table = [["Character", "Norway", "Sweden"], ["Leaves", "3 mm", "5 mm"], ["Fruits", "2 mm", "4 mm"]]
    found = read(ARTICLES[name]("", table), name)
    assert (traits(found), found.distributions) == (OWN, ())
    assert [gap.kind for gap in found.gaps] == ["unread table"]


def test_a_table_with_no_taxon_is_of_the_species_in_its_caption(read):
    table = [["Locality", "Date", "Collector"], ["Bergen, Norway", "2 June 1950", "Lid"]]
    [record] = read(_html("Table 2. Records of Carex alba.", table), "a.html").occurrences
    assert (record.taxon.canonical, record.terms["countryCode"], record.terms["eventDate"]) == (
        "Carex alba",
        "NO",
        "1950-06-02",
    )
    assert not read(_html("Table 2. Records of Carex alba and C. nigra.", table), "a.html").occurrences


def test_headings_and_names_may_span_cells(read):
    found = read(
        "<table><tr><th rowspan=2>Species<th colspan=2>Leaf<tr><th>length (cm)<th>width (mm)"
        "<tr><td rowspan=2>Carex nigra<td>3<td>4<tr><td>5<td>6</table>",
        "a.html",
    )
    assert [each[2:] for each in traits(found)] == [
        ("length", (3, 3, "cm")),
        ("width", (4, 4, "mm")),
        ("length", (5, 5, "cm")),
        ("width", (6, 6, "mm")),
    ]


def test_a_table_that_lays_out_a_treatment_is_text(read):
    page = "<h1>Carex nigra (L.) Reichard</h1><table><tr><td>Description:<td>Stems erect, glabrous."
    found = read(f"{page}<tr><td>Distribution:<td>Norway.</table>", "a.html")
    assert (traits(found), len(found.distributions)) == (OWN, 1)


def test_a_row_that_lacks_a_cell_is_not_read_under_the_wrong_headings(read):
    table = [["Species", "Country", "Locality"], ["Carex nigra", "Norway", "Bergen"], ["Carex alba", "Sweden"]]
    found = read(ARTICLES["tabs.txt"]("", table), "a.txt")
    assert [each.terms["locality"] for each in found.distributions] == ["Bergen"]
    assert "do not fit the header" in found.gaps[0].message


def test_a_number_under_an_organ_counts_it_only_if_nothing_else_can_be_meant(read):
    table = [["", "C. nigra", "C. alba"], ["Stamens", "3", "2 rows"], ["Style", "2", "3"]]
    assert traits(read(_html("", table), "a.html")) == [*OWN, ("Carex nigra", "stamen", "count", (3, 3, None))]
