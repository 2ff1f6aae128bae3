import csv
import io

import formats
import pytest
from hypothesis import given
from hypothesis import strategies as st

import kgbuild
from kgbuild.core.errors import ReadError
from kgbuild.read.checklists import read_checklist
from kgbuild.read.ontology_files import fetch
from kgbuild.read.tables import find_tables
from kgbuild.read.taxon_tables import read_taxon_table

TOP = "taxon,description\nCarex alba,Leaves red\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t", "|", ", "])
@pytest.mark.parametrize(
    "table",
    [
        TOP + 'Carex nigra,"Leaves ovate\nCarex flava,Leaves linear\n',
        TOP + 'Carex nigra,"Leaves ovate\nCarex flava,"Leaves linear"\n',
        TOP + 'Carex nigra,"Leaves ovate\nCarex flava,Leaves linear"\nCarex rosea,Leaves red',
        TOP + 'Carex nigra,"Leaves ovate\nCarex flava,Stems 12"\n',
        TOP + 'Carex nigra,"Leaves ovate\nCarex flava,Stems 12" tall\n',
        TOP + 'Carex nigra,"Leaves ovate\nCarex flava,""\n',
        TOP + '"Carex nigra,Leaves ovate\n"Carex flava",Leaves linear\n',
        TOP + '"Carex nigra,Leaves ovate\nCarex flava,Stems 12"\n',
        TOP + 'Carex nigra,"Leaves ov',
        'taxon,description,range\n\nCarex nigra,"Leaves ovate,Norway\nCarex flava,Stems 12",Sweden\n',
        'taxon,description,range\nCarex nigra,"Leaves ovate.\nStems red.","Norway\nCarex flava,Stems red,Sweden\n',
        'Sedges\n\n"taxon,description\nCarex flava,Leaves linear\n',
    ],
)
def test_an_unclosed_quote_is_refused_at_the_line_where_it_opens(table, delimiter, end):
    with pytest.raises(ReadError, match="line 3: a quote"):
        read_taxon_table("a.csv", table.replace(",", delimiter).replace("\n", end).encode())


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('"Leaves ovate.\nFlowers red, small."', "Leaves ovate.\nFlowers red, small."),
        ('"Leaves ovate.\nFlowers red,small." ', "Leaves ovate.\nFlowers red,small."),
        ('"Leaves ovate.\nCarex alba, by contrast, is red."', "Leaves ovate.\nCarex alba, by contrast, is red."),
        ('"Leaves ovate.\nStems 12"""', 'Leaves ovate.\nStems 12"'),
        ('Stems 12" tall', 'Stems 12" tall'),
        ('Stems 12"', 'Stems 12"'),
        ('"Winged" stems', "Winged stems"),
    ],
)
def test_long_cells_and_inch_marks_load(written, text):
    found = read_taxon_table("a.csv", f"taxon,description\nCarex nigra,{written}\nCarex flava,{written}".encode())
    assert [each.name.canonical for each in found.markup.treatments] == ["Carex nigra", "Carex flava"]
    assert [found.text[each.start : each.end].strip() for each in found.markup.sections] == [text, text]


@given(st.lists(st.lists(st.sampled_from(["a", '"', ", ", "; ", "\n", "12"])).map("".join), min_size=1))
def test_prose_that_a_csv_writer_quoted_is_read_back(cells):
    csv.writer(out := io.StringIO()).writerows([["id", "text"], *(["x", f"a{cell}"] for cell in cells)])
    [table] = find_tables("a.csv", out.getvalue().encode(), {"id": ["id"]}, {"text": ["text"]})
    assert [row[1] for _, row in table.rows] == [f"a{cell}" for cell in cells]


@pytest.mark.parametrize(
    ("table", "use"),
    [
        ('scientificName,kingdom\nCarex nigra,"Plantae\nBombus muscorum,Animalia\n', lambda _, t: read_checklist(t)),
        ('term,category\novoid,"shape\nred,coloration\n', lambda _, table: fetch(table)),
        ('1,ovate,shape\n2,ovoid,"shape\n3,red,coloration\n', lambda _, table: fetch(table)),
        ('id,decision\na,"accept\nb,reject\n', lambda store, table: store.review.import_decisions(table)),
        ('word,decision,value\na,accept,"shape\nb,accept,size\n', lambda s, table: s.lexicon.import_decisions(table)),
        (
            'file,title\na.txt,"Sedges\nb.txt,Rushes"\n',
            lambda s, t: kgbuild.load([], s.folder, kgbuild.Options(sources=t)),
        ),
    ],
)
def test_every_kind_of_table_refuses_it(tmp_path, table, use):
    (tmp_path / "a.csv").write_text(table)
    with pytest.raises(ReadError, match="line 2: a quote"):
        use(kgbuild.Store(tmp_path / "store", create=True), tmp_path / "a.csv")


def test_a_checklist_archive_refuses_it(tmp_path):
    meta = b"""<archive xmlns="http://rs.tdwg.org/dwc/text/">
        <core encoding="UTF-8" fieldsTerminatedBy="," fieldsEnclosedBy="&quot;" rowType="http://rs.tdwg.org/dwc/terms/Taxon">
        <files><location>t.csv</location></files><id index="0"/>
        <field index="1" term="http://rs.tdwg.org/dwc/terms/scientificName"/></core></archive>"""
    table = b'1,"Carex alba"\n2,"Carex nigra\n3,Carex flava\n'
    (tmp_path / "a.zip").write_bytes(formats.zipped(**{"meta.xml": meta, "t.csv": table}))
    with pytest.raises(ReadError, match="line 2: a quote"):
        read_checklist(tmp_path / "a.zip")
