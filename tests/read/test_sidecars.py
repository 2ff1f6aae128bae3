import unicodedata
from pathlib import Path

import formats
import pytest

import kgbuild
from kgbuild.core.model import Source
from kgbuild.read.inputs import inputs

TEXT = b"Carex nigra L.\n\nLeaves ovate."


@pytest.fixture(params=["folder", "zip"])
def cited(tmp_path, request):
    """The source of each file by its name, and the warnings."""

    def run(table, *files, name="sources.csv"):
        members, warnings = {name: table.encode(), **dict.fromkeys(files, TEXT)}, []
        for file, data in ({"a.zip": formats.zipped(**members)} if request.param == "zip" else members).items():
            (tmp_path / file).parent.mkdir(exist_ok=True)
            (tmp_path / file).write_bytes(data)
        found = list(inputs([tmp_path], kgbuild.Options(), warnings.append))
        return {Path(each.name).name: each.listed.source for each in found}, [each.cause for each in warnings]

    return run


@pytest.mark.parametrize("row", ["Deep/MÜLLER.TXT", "müller", ".\\deep\\Mu\u0308ller.txt"])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_row_finds_its_file_in_any_case_and_form(cited, row, form):
    file = unicodedata.normalize(form, "Müller.txt")
    assert cited(f"file,title\n{row},Sedges", f"deep/{file}") == ({file: Source("Sedges")}, [])


def test_case_still_tells_two_files_apart(cited):
    sources, _ = cited("file,title\na.txt,Sedges", "a.txt", "A.txt")
    assert sources["a.txt"] == Source("Sedges")
    assert sources.get("A.txt", Source()) == Source()


def test_a_faulty_row_costs_only_what_is_wrong_in_it(cited):
    sources, warnings = cited(
        "file,title,year,doi\na.txt,A,n.d.,10.1234/a\nb.txt,B,1950,none\nc.txt,C,1950,\nc.txt,C,1951,\n"
        "d.txt,D, too,1950,,x\ngone.txt,G,,\n",
        *(f"{name}.txt" for name in "abcd"),
    )
    assert list(sources.values()) == [Source("A", doi="10.1234/a"), Source("B", year=1950), Source("C"), Source()]
    assert [warning.partition(":")[0] for warning in warnings] == [f"line {n}" for n in (2, 3, 5, 6, 7)]
    assert "'n.d.' is no year" in warnings[0]
    assert "there is no file gone.txt" in warnings[-1]


@pytest.mark.parametrize("table", ["plot,height\n1,2", "", "file,camera\n1.jpg,Nikon", 'plot,note\n1,"x', "\0\1\2"])
def test_an_unrelated_metadata_table_blocks_nothing(cited, table):
    sources, [warning] = cited(table, "a.txt", name="metadata.csv")
    assert sources == {"a.txt": Source()}
    assert "not used as a table of sources" in warning


def test_only_a_row_whose_file_is_nowhere_is_warned_of(tmp_path, cli):
    (tmp_path / "in/deep").mkdir(parents=True)
    for name in ("a.txt", "b.txt", "deep/c.txt"):
        (tmp_path / "in" / name).write_bytes(TEXT)
    (tmp_path / "in/sources.csv").write_text("file,title\na.txt,A\nB.TXT,B\nc,C\nd.txt,D\n")
    for command in ("load", "annotate"):
        said = cli(command, "in/a.txt", "--recognizer", "crf", "--jobs", "1").stderr
        assert said == f"{Path('in/sources.csv')}: line 5: there is no file d.txt, so the row was not used\n"
    found = kgbuild.annotate(tmp_path / "in/a.txt", kgbuild.Options(recognizer="crf"))
    assert [each.document.source.title for each in found] == ["A"]
