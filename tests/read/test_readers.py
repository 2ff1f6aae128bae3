import gzip
import io
from pathlib import Path

import formats
import pytest
from conftest import HEADING, annotated, rows
from formats import facts
from reportlab.pdfgen.canvas import Canvas

import kgbuild
from kgbuild.read import inputs, packages, plain
from kgbuild.read.tables import read_table

FAST = {"recognizer": "crf"}


@pytest.fixture
def read(tmp_path):
    """The annotation of a file with these bytes, or the cause of its refusal."""

    def run(name, data, **options):
        (tmp_path / name).write_bytes(data)
        [result] = kgbuild.annotate(tmp_path / name, kgbuild.Options(**FAST | options))
        return result.cause if isinstance(result, kgbuild.Problem) else result

    return run


@pytest.mark.parametrize("name", formats.SAVED)
def test_every_reader_keeps_the_contract(read, name):
    found = read(name, formats.SAVED[name]())
    assert facts(found) == facts(read("clean.txt", formats.text()))
    assert facts(found).total() == 10
    assert [each.name.scientific for each in found.treatments if each.name.scientific != "Carex nigra"] in (
        [formats.NAME],
        [],
    )
    values = {found.document.text[t.start : t.end] for clause in found.clauses for t in clause.traits}
    assert {"linear", "glabrous", "ovoid"} <= values
    assert "empty" in read(name, b"")
    assert "fault" not in str(read(name, formats.SAVED[name]()[:150]))


SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.replace("2 ♀♀", "2 females").encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "soft hyphens": lambda text: text.replace("glabrous", "gla\u00adbrous").encode(),
    "hard spaces": lambda text: text.replace(" mm", "\u00a0mm").encode(),
    "dashes": lambda text: text.replace("–", "\u2012").encode(),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("name", ["a.txt", "a.html", "taxpub.xml", "plazi.xml", "semicolons.csv"])
def test_how_a_file_was_saved_changes_no_fact(read, name, saving):
    data = formats.SAVED[name]()
    assert facts(read(name, SAVINGS[saving](data.decode()))) == facts(read(name, data))


@pytest.mark.parametrize("name", ["a.html", "taxpub.xml", "plazi.xml"])
def test_a_file_gives_its_own_citation(read, name):
    source = read(name, formats.SAVED[name]()).document.source
    assert (source.title, source.doi) == ("Sedges", "10.1234/abc")
    assert name == "a.html" or source.citation() == "Lid, J. (1952). Sedges. https://doi.org/10.1234/abc"


@pytest.mark.parametrize(("name", "page"), [("ocr.txt", "213"), ("plazi.xml", "212"), ("a.pdf", "211")])
def test_a_fact_knows_its_page(read, name, page):
    found = read(name, formats.SAVED[name]())
    assert found.document.page_at(found.occurrences[0].start) == page


def test_page_files_are_one_work(tmp_path):
    for number, page in enumerate(formats.ocr_pages(lines=4).split(b"\f"), 9):
        (tmp_path / f"p{number}.txt").write_bytes(page)
    [book] = annotated(tmp_path, pages=True, **FAST)
    assert [each["taxon"] for each in book["traits"]] == ["Carex nigra"] * 7
    assert book["occurrences"][0]["eventDate"] == "1950-06-02"


def test_a_word_broken_at_the_end_of_a_line_is_whole_again(annotate):
    found = annotate(f"{HEADING}Leaves lan-\nceolate, red-\nbrown.\n\nDistribution: Philip-\npines.", **FAST)
    assert [each["value"] for each in found["traits"]] == ["lanceolate", "red-brown"]
    assert [each["locality"] for each in found["distributions"]] == ["Philippines"]


def test_a_sidecar_gives_the_citation_and_a_change_to_it_is_loaded(tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    (tmp_path / "in/deep/a.txt").write_bytes(formats.text())
    query = "SELECT DISTINCT ?cited ?page { ?p kg:page ?page ; dcterms:isPartOf/dcterms:bibliographicCitation ?cited }"
    for year in (1952, 1953):
        (tmp_path / "in/sources.csv").write_text(f"File;Title;Authors;Year;Page\ndeep/a.txt;Sedges;Lid, J.;{year};7")
        assert kgbuild.load(tmp_path / "in", tmp_path / "s").problems == []
        assert rows(tmp_path / "s", query) == [{"cited": f"Lid, J. ({year}). Sedges.", "page": "7"}]


def test_marked_specimens_are_taken_as_marked(read):
    marks = (
        '<materialsCitation country="Norway">Hill 1</materialsCitation> and <materialsCitation>Dale</materialsCitation>'
    )
    found = read("a.xml", formats.plazi(marks))
    assert [(found.document.text[r.start : r.end], r.terms.get("countryCode"))[0] for r in found.occurrences] == [
        "Hill 1",
        "Dale",
    ]
    assert (found.occurrences[0].terms["countryCode"], found.occurrences[0].taxon.family) == ("NO", "Cyperaceae")


@pytest.mark.parametrize(
    ("printed", "wanted"),
    [(b"Carex (incertae sedis) nigra", ("Carex nigra", "species")), (b"Carex", ("Carex", "genus"))],
)
def test_a_printed_epithet_outweighs_the_marked_rank(read, printed, wanted):
    xml = formats.plazi().replace(b'rank="species"', b'rank="genus"').replace(b"C. nigra", printed)
    assert {(each.taxon.canonical, each.taxon.rank) for each in read("a.xml", xml).occurrences} == {wanted}


def test_a_record_typed_in_darwin_core_is_taken_as_typed(read):
    typed = {"country": "Norway", "locality": "Bergen", "year": "1950", "month": "6", "decimalLatitude": "60.39"}
    fields = "; ".join(
        f'{k}: <named-content content-type="dwc:{k}">{v}</named-content>'
        for k, v in (typed | {"decimalLongitude": "5.32"}).items()
    )
    [record] = read("a.xml", formats.taxpub(f"<list><list-item><p>{fields}</p></list-item></list>")).occurrences
    assert [record.terms[k] for k in ("countryCode", "locality", "eventDate", "decimalLatitude")] == [
        "NO",
        "Bergen",
        "1950-06",
        60.39,
    ]


def test_a_column_named_after_an_organ_is_its_description(read):
    found = read(
        "a.csv", formats.delimited(rows=[["Species", "Leaves"], ["*Carex nigra*", "ovate"], ["Black sedge", "linear"]])
    )
    assert facts(found) == {("Carex nigra", "leaf", "shape", "ovate", None, None): 1}


def blank():
    canvas = Canvas(out := io.BytesIO())
    canvas.showPage()
    canvas.save()
    return out.getvalue()


def nested(depth):
    return formats.zipped(**{"a.zip": nested(depth - 1)} if depth > 1 else {"a.txt": formats.text()})


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", b" \n", "empty"),
        ("a.txt", bytes(range(256)), "binary"),
        ("a.pdf", blank(), "holds no text"),
        ("a.pdf", b"Leaves ovate.", "no PDF"),
        ("a.doc", b"x", "save it as DOCX"),
        ("a.xml", b"<document>\n<paragraph>\n</document>", "broken XML at line 3"),
        ("a.xml", b"<book-list/>", "its root is <book-list>"),
        ("a.xml", b"<article>" + b"<p>" * 300 + b"</p>" * 300 + b"</article>", "limit of 256"),
        (
            "a.xml",
            b'<!DOCTYPE article [<!ENTITY own "Leaves">]><article><p>&own; ovate</p></article>',
            "never expanded",
        ),
        ("a.html", b"<div>" * 3000 + b"x", "limit of 2048"),
        ("a.csv", b"height,width\n1,2", "no header row with the columns taxon"),
        ("a.csv", b"taxon,description\nCarex nigra,Leaves ovate, hairy", "line 2 has more cells"),
        ("a.zip", nested(4), "limit of 3"),
        ("a.zip", formats.zipped(**{"a.mp3": b"x"}), "no document"),
        ("a.txt.gz", gzip.compress(b"Leaves ovate.")[:-9], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(read, name, data, cause):
    assert cause in read(name, data)


def test_xml_reads_no_other_file(read, tmp_path):
    (tmp_path / "own.dtd").write_text('<!ENTITY own "Leaves ovate.">')
    (tmp_path / "own.ent").write_text("Leaves ovate.")
    for doctype in (f'SYSTEM "{tmp_path}/own.dtd"', f'[<!ENTITY own SYSTEM "{tmp_path}/own.ent">]'):
        assert "never expanded" in read(
            "a.xml", f"<!DOCTYPE article {doctype}><article><p>&own;</p></article>".encode()
        )


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(plain.MAX_BYTES + 1)
    assert "limit of 500 MB" in next(kgbuild.annotate(tmp_path)).cause


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx.gz", "a.docx", "a.xlsx"])
def test_what_unpacks_past_the_limit_is_refused(read, monkeypatch, name):
    monkeypatch.setattr(packages, "MAX_UNPACKED_BYTES", 300)
    assert "unpacks to more than the limit" in read(name, formats.SAVED[name]())


def test_a_zip_loads_its_good_members_and_loses_those_taken_out(tmp_path):
    path, members = (
        tmp_path / "a.zip",
        {"a.txt": formats.text(), "b.xml": b"<", "c.txt": b"Carex alba Scop.\n\nLeaves red."},
    )
    path.write_bytes(formats.zipped(**members))
    report = kgbuild.load(path, tmp_path / "s")
    assert (report.loaded, report.problems[0].file) == ([f"{path}/a.txt", f"{path}/c.txt"], f"{path}/b.xml")
    path.write_bytes(formats.zipped(**{"a.txt": formats.text()}))
    assert kgbuild.load(path, tmp_path / "s").unchanged == [f"{path}/a.txt"]
    assert [row["file"] for row in rows(tmp_path / "s", "documents")] == ["a.txt"]


def test_folders_give_their_visible_documents_once(tmp_path):
    for name in ("a.txt", "a.ann", "deep/B.PDF", ".git/c.txt", "._a.txt", "~$a.docx", "README.md", "sources.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    assert [path.name for path in inputs.discover([tmp_path, tmp_path / "a.txt"])] == ["a.txt", "B.PDF"]


@pytest.mark.parametrize(
    ("line", "cause"), [("T1\tTaxon 0 99\tx", "line 1: the offsets"), ("T1\tTaxon", "line 1: expected")]
)
def test_a_broken_ann_names_its_line(read, tmp_path, line, cause):
    (tmp_path / "a.ann").write_text(line)
    assert cause in read("a.txt", b"Carex", given_entities=True)
    assert read("a.txt", b"Carex").document.entities is None


def test_decomposed_accents_in_a_table_are_composed():
    table = read_table("a.csv", "name\nCarex mu\u0308llerii\n".encode(), {"name": ["name"]})
    assert list(table) == [(2, {"name": "Carex müllerii"})]


@pytest.mark.parametrize(
    ("name", "style"),
    [
        ("a.docx", {}),
        ("a.pdf", {}),
        ("a.pdf", {"columns": 2, "alignment": 4}),
        ("a.pdf", {"columns": 2, "spaceAfter": 0, "firstLineIndent": 12}),
    ],
)
def test_print_gives_the_facts_of_its_text(data, read, name, style):
    texts = sorted(Path(data / "plazi/text").glob("*.txt"))[::24]
    paragraphs = formats.printable("\n\n".join(path.read_text("utf-8") for path in texts))
    wanted = facts(read("a.txt", formats.text(paragraphs)))
    found = facts(read(name, formats.pdf(paragraphs, **style) if name == "a.pdf" else formats.word(paragraphs)))
    assert (found & wanted).total() >= 0.95 * wanted.total() > 300
