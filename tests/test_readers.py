import pytest

from kgbuild import ReadError, readers
from kgbuild.readers import plain
from kgbuild.readers.tables import read_table

TEXT = "Bruguière: 3–5 µm × 2.\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    assert readers.read(tmp_path / "a.txt").text == TEXT


@pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b" \n", "empty"), (bytes(range(256)), "binary")])
def test_files_with_no_text(tmp_path, content, cause):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(ReadError, match=cause):
        readers.read(tmp_path / "a.txt")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(plain.MAX_BYTES + 1)
    with pytest.raises(ReadError, match="limit of 200 MB"):
        readers.read(tmp_path / "a.txt")


def test_folders_give_their_visible_texts_once(tmp_path):
    for name in ("a.txt", "a.ann", "deep/B.TXT", ".git/c.txt", "._a.txt", "README.md"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("x")
    assert [path.name for path in readers.discover([tmp_path, tmp_path / "a.txt"])] == ["a.txt", "B.TXT"]


@pytest.mark.parametrize(
    ("line", "cause"), [("T1\tTaxon 0 99\tx", "line 1: the offsets"), ("T1\tTaxon", "line 1: expected")]
)
def test_a_broken_ann_names_its_line(tmp_path, line, cause):
    (tmp_path / "a.txt").write_text("Carex")
    (tmp_path / "a.ann").write_text(line)
    with pytest.raises(ReadError, match=cause):
        readers.read(tmp_path / "a.txt", given_entities=True)
    assert readers.read(tmp_path / "a.txt").entities is None


def test_decomposed_accents_in_a_table_are_composed():
    assert list(read_table("name\nCarex mu\u0308llerii\n", {"name": ["name"]})) == [(2, {"name": "Carex müllerii"})]
