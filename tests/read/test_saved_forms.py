import io

import docx
import formats
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import kgbuild
from kgbuild.core.errors import ReadError
from kgbuild.export.annotations import as_json
from kgbuild.read.docx import read_docx
from kgbuild.read.sidecars import read_sidecar


@pytest.fixture
def traits(tmp_path):
    def run(table):
        (tmp_path / "a.csv").write_text(table, "utf-8")
        [result] = kgbuild.annotate(tmp_path / "a.csv", kgbuild.Options(recognizer="crf"))
        return [(each["taxon"], each.get("value") or each["max"]) for each in as_json(result)["traits"]]

    return run


@pytest.mark.parametrize("cell", ["<b>Leaves ovate</b>,&nbsp;3 cm long.", "**Leaves ovate, 3 cm long.**"])
def test_markup_pasted_into_a_cell_costs_no_trait(traits, cell):
    assert traits(f'taxon,description\nViola alba,"{cell}"') == [("Viola alba", "ovate"), ("Viola alba", 3)]


def test_a_space_may_part_thousands(traits):
    assert traits("Species,Leaf length (mm)\nMusa acuminata,1\xa0250") == [("Musa acuminata", 1250)]


def test_a_note_in_the_cell_of_a_name_is_no_part_of_it(traits):
    assert traits('Species,Leaf length (mm)\n"Viola alba\nsecond visit",12') == [("Viola alba", 12)]


@pytest.mark.parametrize(("cell", "page"), [("n/a", None), ("#DIV/0!", None), ("xiv", "xiv"), ("12-19", "12-19")])
def test_a_source_has_a_page_only_if_its_cell_is_one(tmp_path, cell, page):
    warnings = []
    sidecar = read_sidecar("sources.csv", f"file,title,page\na.txt,On <i>Viola</i>,{cell}".encode(), warnings.append)
    row = sidecar.row_for(tmp_path / "a.txt", [])
    assert (row.source.title, row.page, len(warnings)) == ("On Viola", page, int(not page))


@pytest.mark.parametrize(
    ("setting", "typed", "wanted"),
    [
        ('<w:rFonts w:ascii="Symbol"/>', "\uf0b4", "3×2"),
        ('<w:rFonts w:ascii="Symbol"/>', "´", "3×2"),
        ("<w:vanish/>", "check this", "32"),
        ('<w:vanish w:val="0"/>', "-", "3-2"),
    ],
)
def test_a_run_in_word_reads_as_it_looks(setting, typed, wanted):
    document, saved = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("3")
    paragraph._p.append(parse_xml(f"<w:r {nsdecls('w')}><w:rPr>{setting}</w:rPr><w:t>{typed}</w:t></w:r>"))
    paragraph.add_run("2")
    document.save(saved)
    assert read_docx("a.docx", saved.getvalue()).text == wanted


def test_strict_open_xml_is_refused_with_the_remedy():
    data = formats.zipped(**{"_rels/.rels": b'<Relationship Type="http://purl.oclc.org/ooxml/officeDocument"/>'})
    with pytest.raises(ReadError, match="Strict Open XML; save it as"):
        read_docx("a.docx", data)
