import pytest

from kgbuild.core.errors import ReadError
from kgbuild.read.html import read_html
from kgbuild.read.plain import decode
from kgbuild.read.xml import read_xml

TEXT = "Carex nigra\r\n\r\nLeaves 3–5 × 1–2 mm, “glaucous”.\rLeg. Müller, 60°N.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_an_encoding_changes_no_character_and_no_line_end(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize("text", ["3\xa0×\xa05 mm", "«\xa0denté\xa0»", "“JOSÉ”", "Ø\xa0± 3 mm", "Gauß’ 2×½", "É–W"])
def test_windows_1252_that_happens_to_be_utf8_in_places_is_kept(text):
    assert decode(f"Müller\n{text}".encode("cp1252")) == f"Müller\n{text}"


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize(
    "line", ["3–5 mm", "3 × 5 mm", "5 µm", "5 μm", "60°N", "± hairy", "“red”", "2 ♀", "1½ in", "3\xa0mm"]
)
def test_a_stray_byte_in_utf8_is_refused_with_its_line(mark, line):
    with pytest.raises(ReadError, match=r"line 3 has a byte \(0xFC\) that is not UTF-8"):
        decode(mark + f"Carex nigra\r\nLeaves {line}.\r\n".encode() + b"Leg. M\xfcller.")


def test_no_other_encoding_is_guessed():
    with pytest.raises(ReadError, match=r"line 1 has a byte \(0x81\)"):
        decode("Leg. Müller".encode("cp850"))


@pytest.mark.parametrize("saved", ["cp1252", "utf-8"])
@pytest.mark.parametrize("label", ["iso-8859-1", "ISO-8859-1", "latin1", "us-ascii", "windows-1252", "utf-8"])
def test_markup_keeps_its_dashes_whatever_it_declares(label, saved):
    words = "Leaves 3–5 × 2 mm, “red”."
    html = f'<html><head><meta charset="{label}"></head><body><p>{words}</p></body></html>'
    xml = f'<?xml version="1.0" encoding="{label}"?><article><body><p>{words}</p></body></article>'
    assert read_html("a", html.encode(saved)).text.strip() == words
    assert read_xml("a", xml.encode(saved)).text.strip() == words


@pytest.mark.parametrize(
    ("label", "words"), [("windows-1251", "Осока 3–5"), ("iso-8859-2", "Łódź"), ("shift_jis", "スゲ")]
)
def test_markup_may_declare_another_encoding(label, words):
    assert read_html("a", f'<meta charset="{label}"><p>{words}</p>'.encode(label)).text.strip() == words
