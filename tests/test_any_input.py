"""Whatever the readers are given, none raises, and every offset lies in the text and means what it says."""

from dataclasses import fields, is_dataclass
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kgbuild
from kgbuild.read.pdf.glyphs import Font, Glyph, mended
from kgbuild.read.pdf.layout import document_of
from kgbuild.read.pdf.page import Page, Word
from kgbuild.read.pdf.words import words_of


def pieces(text):
    return st.sampled_from(text.replace("\n", "|").split("|"))


MARKS = st.sampled_from([" ", " ", ", ", "; ", ". ", ": ", " (", ") ", "\n", "\r\n\r\n", "-\n", "\t", "\f", " – ", ""])
ODD = pieces('ﬁ|İ|ß|²|½|٣|\u00ad|\u200b|e\u0301|𝔞|×|±|?|0|1e999|99999999999999999999|"|[|]|…|•|♂')
CITATIONS = pieces(
    """NORWAY|Peru|Bergen|31 June 1950|2.VI.1950|3 June 2150|Lid 77|leg. A. Berg|s.n.|Holotype|paratypes|2 ♀|ibid.
same data as holotype|60°23'N, 5°19'E|99°99'S|120 m|(O, BG)|on rocks|Material examined|Distribution|not in"""
)
KEYS = pieces("1.|1a.|1b.|2|2'|–|3(1).|Leaves ovate|Petals 5|.....|C. alba|Carex nigra|2. C. flava|Key to species")
DESCRIPTIONS = {
    "en": "Leaves|blade|ovate|to|not|3-5|(1-)2|mm|long|as long as|petals|white|TL|2n = 18|D XII, 9|Male|Leg I",
    "fr": "Feuilles|limbe|ovales|de|à|non|3-5|2,5|cm|de long|pétales|blancs|et|l'apex|5-flores|Arbuste",
    "la": "Folia|lamina|ovata|vel|ad|haud|3-5|cm|longa|petalis|albis|apice|pilisque|5-flora|Frutex",
    "es": "Hojas|lámina|ovadas|de|a|sin|3-5|2,5|cm|de largo|pétalos|blancos|y|el ápice|Arbusto",
    "pt": "Folhas|lâmina|ovadas|de|a|sem|3-5|2,5|cm|compr.|pétalas|brancas|e|ápice|Arbusto",
}
HEADINGS = pieces(
    "Species|Character|Leaf length (mm)|Leaf shape|Country|Date|Latitude|Longitude|C. alba|Carex nigra|n|"
)
CELLS = pieces("Carex alba|C. nigra|Leaf length|ovate|3-5|5-3|2.1 ± 0.3|4 (2-6)|Norway|2 June 1950|60.4|-|+|〃|") | ODD


def prose(words):
    return st.lists(st.tuples(words | words | ODD, MARKS).map("".join), min_size=4, max_size=30).map("".join)


def spans_in(value):
    if hasattr(value, "start") and hasattr(value, "end"):
        yield value
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, tuple | list):
        for each in value:
            yield from spans_in(each)


def letters(text):
    return "".join(each for each in text if each.isascii() and each.isalnum())


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder = tmp_path_factory.mktemp("any")

    def run(content, ending="txt", **options):
        (path := folder / f"input.{ending}").write_text(content, "utf-8", newline="")
        (found,) = kgbuild.annotate(path, kgbuild.Options(recognizer="crf", **options))
        text = found.document.text
        assert ending != "txt" or text == content
        assert [each for each in spans_in(found) if not 0 <= each.start <= each.end <= len(text)] == []
        for each in (*found.entities, *found.occurrences, *(lead for key in found.keys for lead in key.leads)):
            assert text[each.start : each.end].strip()
        for record in found.occurrences if ending == "txt" else ():
            written = iter(letters(text))
            assert all(each in written for each in letters(str(record.terms.get("recordNumber", ""))))

    return run


@settings(max_examples=40)
@given(prose(CITATIONS))
def test_citations(check, text):
    check(f"Carex nigra L.\n\nMaterial examined. {text}")


@settings(max_examples=40)
@given(prose(KEYS))
def test_keys(check, text):
    check(f"Carex L.\n\nKey to species\n\n1. Leaves linear ..... 2\n1. Leaves {text}\n2. Petals 4 ..... C. alba")


@pytest.mark.parametrize("code", DESCRIPTIONS)
@settings(max_examples=20)
@given(st.data())
def test_descriptions(check, code, data):
    opening = DESCRIPTIONS[code].partition("|")[0]
    check(f"Carex nigra L.\n\n{opening} {data.draw(prose(pieces(DESCRIPTIONS[code])))}", language=code)


@settings(max_examples=60)
@given(
    st.lists(HEADINGS, min_size=2, max_size=5),
    st.lists(st.lists(CELLS, min_size=1, max_size=5), min_size=1, max_size=5),
    st.sampled_from(["\t", "   ", " | ", "<td>", '<td colspan="2">', '<td rowspan="3">']),
)
def test_tables(check, head, rows, mark):
    if mark.startswith("<"):
        body = "".join("<tr><td>" + mark.join(map(escape, row)) for row in (head, *rows))
        check(
            f"<html><body><h1>Carex nigra L.</h1><p>Table 1. Characters</p><table>{body}</table></body></html>", "html"
        )
    else:
        check("Carex nigra L.\n\nLeaves ovate.\n\nTable 1. Characters\n\n" + "\n".join(map(mark.join, (head, *rows))))


@st.composite
def lines(draw):
    left, top = draw(st.sampled_from([-20, 50, 62, 310])), 12 * draw(st.integers(0, 66))
    size, bold, italic = draw(st.sampled_from([0.5, 7, 10, 10, 18])), draw(st.booleans()), draw(st.booleans())
    printed = pieces("Carex|nigra|Leaves|ova-|te.|Fig.|1.|Table|12|References|doi:10.1/x|(2001)|-|*|and|ABSTRACT|•|İ|²")
    words = []
    for text in draw(st.lists(printed, min_size=1, max_size=9)):
        words.append(Word(text, left, left := left + len(text) * size / 2, top, top + size, size, bold, italic))
        left += draw(st.sampled_from([3, 3, 3, -2, 40]))
    return words


WORDS = st.lists(lines(), max_size=12).map(lambda found: tuple(word for line in found for word in line))


@settings(max_examples=60)
@given(
    st.lists(st.builds(Page, st.just(600), st.just(800), WORDS, st.booleans(), st.booleans()), min_size=1, max_size=3)
)
def test_page_layout(pages):
    document = document_of("a.pdf", pages, lambda line: line.startswith("Carex"), {})
    assert all(0 <= each.start <= each.end <= len(document.text) for each in spans_in(document))
    assert all(document.text[each.start : each.end].strip() for each in document.markup.emphasis)
    assert set(letters(document.text)) <= {each for page in pages for word in page.words for each in word.text}


FONTS = st.builds(Font, pieces("Times|Symbol|AdvP4C4E74|MathematicalPi-One|"), st.booleans(), st.booleans())
GLYPHS = st.builds(
    lambda text, left, width, baseline, size, font: Glyph(text, left, left + width, baseline, size, font),
    pieces("a|e|1|0|m|´|¨|\u0301|ﬁ|¥|8|\ufffd|\uf0b4|-|o"),
    st.integers(0, 40),
    st.integers(0, 6),
    st.sampled_from([100, 97, 112]),
    st.sampled_from([1, 6, 10]),
    FONTS,
)


@given(st.lists(GLYPHS | st.none(), max_size=12))
def test_glyphs(glyphs):
    assert all(word.text and word.top <= word.bottom for word in words_of(mended(glyphs)))
