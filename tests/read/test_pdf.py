"""PDFs that are set here line by line, as publishers set theirs."""

import io
from functools import partial

import pypdfium2
import pytest
from formats import facts
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from starlette.testclient import TestClient

import kgbuild
from kgbuild.core.model import Source
from kgbuild.extract.outline.paragraphs import opens_paragraph
from kgbuild.languages.language import language_for
from kgbuild.read.pdf.glyphs import Font, Glyph, mended
from kgbuild.read.pdf.layout import document_of
from kgbuild.read.pdf.text_layer import page_of
from kgbuild.server.app import create_app

ROMAN, BOLD, ITALIC, NAME = "Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"
LEFT, RIGHT, WIDTH = 50, 310, 240
PROSE = (
    "The sedges of the western fjords were last revised a century ago, and many bogs have been drained since then. "
    "We walked those that remain in three summers, and compared what we found with the sheets of the older "
    "collectors, who seldom left the roads. Much of it proved to be new to the district, and one kind had no name."
)
BEGUN = (
    "Description. Stems erect, 10–50 cm tall, smooth below and rough above, in dense tufts. Leaves thin, flat, lanceo-"
)
ENDED = "late, 3–5 mm wide, glabrous. Fruits brown, ovoid, with a short beak that is split at its very tip."
WHOLE = BEGUN[:-1] + ENDED


def text(words, x=LEFT, y=80, font=ROMAN, size=10, width=WIDTH, indent=0, cut=False):
    """Justified lines from `y` down. The last is full too if the paragraph is `cut`."""

    def draw(canvas):
        lines = simpleSplit(words, font, size, width - indent)
        for at, line in enumerate(lines):
            inset = indent * (at == 0)
            spare = width - inset - stringWidth(line, font, size) if cut or at < len(lines) - 1 else 0
            canvas.setFont(font, size)
            canvas.drawString(x + inset, 842 - y - 1.2 * size * at, line, wordSpace=spare / max(1, line.count(" ")))

    return draw


def runs(*pieces, y=80):
    """One line of (words, font, size, rise)."""

    def draw(canvas):
        x = LEFT
        for words, font, size, rise in pieces:
            canvas.setFont(font, size)
            canvas.drawString(x, 842 - y + rise, words)
            x += stringWidth(words, font, size)

    return draw


def turned(words, degrees):
    def draw(canvas):
        canvas.saveState()
        canvas.translate(30, 300)
        canvas.rotate(degrees)
        canvas.drawString(0, 0, words)
        canvas.restoreState()

    return draw


def pdf(*pages, **settings):
    out = io.BytesIO()
    canvas = Canvas(out, **settings)
    for page in pages:
        for draw in page:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def read(*pages):
    with pypdfium2.PdfDocument(pdf(*pages)) as file:
        return document_of("a.pdf", list(map(page_of, file)), partial(opens_paragraph, language=language_for()), {})


def running(document):
    aside = [document.text[each.start : each.end] for each in document.markup.sections]
    return [paragraph for paragraph in document.text.split("\n\n") if paragraph not in aside]


def annotated(folder, *pages):
    (folder / "a.pdf").write_bytes(pdf(*pages))
    [found] = kgbuild.annotate(folder / "a.pdf", kgbuild.Options(recognizer="crf"))
    return found


HEADING = "Carex nigra (L.) Reichard"
OPENING = [text(PROSE), text(HEADING, y=180, font=NAME), text(BEGUN, y=205, cut=True)]
CLOSING = [text(ENDED, x=RIGHT), text(PROSE, x=RIGHT, y=115)]
CAPTION = "Fig. 2. Carex flava L. A. Habit, with stems 70 cm tall. B. Leaves ovate, hairy. From Sweden."
ROWS = [("Character", "C. flava", "C. nigra"), ("Leaves", "9 mm wide", "hairy"), ("Fruits", "yellow", "8 mm long")]
CELLS = [
    text(cell, x=LEFT + 80 * j, y=275 + 11 * i, size=8) for i, row in enumerate(ROWS) for j, cell in enumerate(row)
]
ASIDES = {
    "caption": [text("A", x=90, y=300), text("5 mm", x=200, y=340), text(CAPTION, y=400, size=8)],
    "caption in the type of the text": [text(CAPTION, y=400)],
    "table": [text("Table 1. Two sedges compared.", y=260, size=8), *CELLS],
    "table with no caption": CELLS,
    "footnote": [text("* Leaves 9 mm wide in Sweden, according to an old flora.", y=700, size=8)],
    "address": [text("1 Department of Botany, University of Uppsala, Sweden.", y=700, size=8)],
    "unmarked small print": [text("Plants with hairy leaves were once seen in Sweden.", y=700, size=8)],
    "stamp": [text("Downloaded from a library in Sweden on 3 May 2020", y=830), turned("Licensed copy", 90)],
    "watermark": [turned("Uncorrected proof", 45)],
}


@pytest.mark.parametrize("aside", ASIDES)
def test_what_cuts_a_sentence_is_set_aside_and_gives_no_facts(tmp_path, aside):
    found = annotated(tmp_path, [*OPENING, *ASIDES[aside], *CLOSING])
    assert running(found.document) == [PROSE, HEADING, WHOLE, PROSE]
    assert facts(found) == facts(annotated(tmp_path, [*OPENING, *CLOSING]))
    assert ("Carex nigra", "leaf", "width", None, 3, 5) in facts(found)


def test_a_caption_follows_its_paragraph_and_keeps_its_printed_page():
    def head(number):
        return [text("Sedges of the fjords", y=40, size=8), text(str(number), x=530, y=40, size=8)]

    pages = [[*head(71), *OPENING], [*head(72), text(CAPTION, y=600, size=8)], [*head(73), *CLOSING]]
    document = read(*pages)
    assert document.text.split("\n\n") == [PROSE, HEADING, WHOLE, CAPTION, PROSE]
    assert [(each.kind, document.text[each.start : each.end]) for each in document.markup.sections] == [
        ("caption", CAPTION)
    ]
    at = [document.text.index(words) for words in ("Stems erect", "Fig. 2", "Fruits brown")]
    assert list(map(document.page_at, at)) == ["71", "72", "73"]


def test_a_sidecar_overrules_the_citation_and_the_pages(tmp_path):
    (tmp_path / "a.pdf").write_bytes(
        pdf([*FRONT, text(BEGUN, y=700, cut=True)], [text(CAPTION, y=600, size=8)], CLOSING)
    )
    (tmp_path / "sources.csv").write_text("file,authors,page\na.pdf,Ada Lid,40")
    [found] = kgbuild.annotate(tmp_path, kgbuild.Options(recognizer="crf"))
    assert found.document.source == Source(TITLE, "Ada Lid")
    assert [page.label for page in found.document.pages] == ["40", "42", "41", "42"]


def test_the_page_of_a_fact_shows_its_printed_page_and_the_text_around_it(tmp_path):
    pages = [[text("71", y=40), *OPENING], [text("72", y=40), *CLOSING]]
    (tmp_path / "a.pdf").write_bytes(pdf(*pages))
    kgbuild.load(tmp_path / "a.pdf", tmp_path / "store", kgbuild.Options(recognizer="crf"), jobs=1)
    [[trait]] = kgbuild.Store(tmp_path / "store").query("SELECT ?t { ?t dwc:measurementValue 'ovoid' }")
    with TestClient(create_app(tmp_path / "store", 5, curate=False), "http://127.0.0.1") as client:
        page = client.get(f"/id/{trait.value[-36:]}", headers={"accept": "text/html"}).text
    assert "a.pdf (p. 72)" in page
    assert "lanceolate, 3–5 mm wide" in page


def test_a_font_that_sets_most_of_the_text_is_not_bold():
    page = [text(PROSE, font=BOLD), text(HEADING, y=180, font=BOLD), text(PROSE, y=205, font=BOLD)]
    assert not read(page).markup.emphasis


def test_columns_are_read_in_turn_under_what_spans_them():
    other = PROSE.replace("sedges", "rushes")
    page = [text(other, x=RIGHT, y=156), text(PROSE, y=150), text(f"Abstract. {PROSE}", width=500)]
    assert running(read(page)) == [f"Abstract. {PROSE}", PROSE, other]


@pytest.mark.parametrize(("aside", "beside"), [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("kind", ["figure", "table"])
def test_text_beside_a_figure_or_a_table_takes_in_none_of_it(kind, aside, beside):
    labels = [
        text(label, x=aside + 50 * at, y=86 + 12 * at, size=8) for at, label in enumerate(["A", "1 mm", "B", "C"])
    ]
    cells = [
        text(cell, x=aside + 80 * j, y=86 + 11 * i, size=8) for i, row in enumerate(ROWS) for j, cell in enumerate(row)
    ]
    page = [
        *(labels if kind == "figure" else cells),
        text(PROSE, x=beside),
        text(CAPTION * 2, y=200, size=8, width=500),
    ]
    assert running(read(page)) == [PROSE]


def test_three_columns_are_read_in_turn():
    texts = [PROSE.replace("sedges", plants) for plants in ("rushes", "ferns", "mosses")]
    page = [text(words, x=LEFT + 170 * at, width=155, size=9) for at, words in enumerate(texts)]
    assert running(read(page[::-1])) == texts


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_that_lies_on_its_side_is_turned(degrees):
    def turn(canvas):
        canvas.setPageSize((842, 842))
        canvas.translate(421, 421)
        canvas.rotate(degrees)
        canvas.translate(-421, -421)

    assert running(read([turn, *OPENING, *CLOSING])) == [PROSE, HEADING, WHOLE, PROSE]


def test_indents_and_a_subheading_part_paragraphs():
    page = [text("Taxonomy", font=BOLD), text(HEADING, y=92, font=NAME)]
    y = 104
    for _ in range(4):
        page.append(text(PROSE, y=y, indent=12, cut=True))
        y += 12 * len(simpleSplit(PROSE, ROMAN, 10, WIDTH - 12))
    document = read(page)
    assert running(document) == ["Taxonomy", HEADING, *[PROSE] * 4]
    shown = [(document.text[each.start : each.end], each.bold, each.italic) for each in document.markup.emphasis]
    assert shown == [("Taxonomy", True, False), (HEADING, True, True)]


def test_figures_cited_under_a_name_are_no_caption():
    page = [text(HEADING, font=NAME), text("Figs 3A–C, 4; Table 1", y=98), text(PROSE, y=116)]
    assert running(read(page)) == [HEADING, "Figs 3A–C, 4; Table 1", PROSE]


@pytest.mark.parametrize(
    ("pieces", "wanted"),
    [
        ([("at 12", 10, 0), ("o", 6, 4), ("30", 10, 0), ("'", 10, 4), ("N", 10, 0)], "at 12°30'N"),
        ([("9 hairs per mm", 10, 0), ("2", 6, 4), (" below", 10, 0)], "9 hairs per mm² below"),
        ([("Carex nigra", 10, 0), ("1", 6, 4), (" L.", 10, 0)], "Carex nigra ¹ L."),
        ([("D i s t r i b u t i o n. Norway", 10, 0)], "Distribution. Norway"),
        ([("T y p e   l o c a l i t y: Bergen", 10, 0)], "Type locality: Bergen"),
        ([("Leaves 3–5 ¥ 1–2 cm, for ¥ 500", 10, 0)], "Leaves 3–5 × 1–2 cm, for ¥ 500"),
    ],
)
def test_a_line_reads_as_it_looks(pieces, wanted):
    line = runs(*((words, ROMAN, size, rise) for words, size, rise in pieces))
    assert running(read([line, text(PROSE, y=110)])) == [wanted, PROSE]


@pytest.mark.parametrize(
    ("marked", "font", "wanted"),
    [
        ("3[e]5 [\ufffd] 1[e]2 mm", "Signs", "3–5 × 1–2 mm"),
        ("3–5 [3] 1–2 mm", "Signs", "3–5 × 1–2 mm"),
        ("12[8]30[9]15[0]N", "Signs", "12°30′15″N"),
        ("12∞30¢ S", "Signs", "12°30′ S"),
        ("[\uf0b1] 4 [m]m", "SymbolMT", "± 4 µm"),
        ("4 [\uf0b1] 2 mm, 2 [\ue001]", "Signs", "4 \ufffd 2 mm, 2 \ufffd"),
        ("2 [\x1a], 1 [\x19]", "wasy10", "2 ♂, 1 ♀"),
        ("2 [|], 1 [~] | ~3 mm", "MarVoSym", "2 ♂, 1 ♀ | ~3 mm"),
        ("2 [\x1a], 1 [~]", "Signs", "2 \ufffd, 1 ~"),
        ("stamens ∞, plate 3e5", "Signs", "stamens ∞, plate 3e5"),
    ],
)
def test_a_sign_is_mended_only_where_its_font_or_place_proves_it(marked, font, wanted):
    pieces = marked.replace("]", "[").split("[")
    fonts = [Font("Text", False, False), Font(font, False, False)]
    letters = [
        (letter, fonts[at % 2]) for at, piece in enumerate(["From " + pieces[0], *pieces[1:]]) for letter in piece
    ]
    glyphs = [None if letter == " " else Glyph(letter, 0, 5, 10, 10, own) for letter, own in letters]
    assert "".join(glyph.text if glyph else " " for glyph in mended(glyphs)) == f"From {wanted}"


@pytest.mark.parametrize(
    ("head", "tail", "wanted"),
    [
        ("gla-", "brous", "glabrous"),
        ("red-", "brown", "red-brown"),
        ("Kvitbe-", "kkdalen", "Kvitbekkdalen"),
        ("two-", "or three", "two- or three"),
        ("3–", "5 mm", "3–5 mm"),
        ("NOR-", "WAY", "NORWAY"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(head, tail, wanted):
    start = "These are some words that fill the line up to"
    assert running(read([text(f"{start} {head}", cut=True), text(f"{tail}.", y=92)])) == [f"{start} {wanted}."]


TITLE = "A new sedge (Cyperaceae) from the bogs of western Norway"
FRONT = [
    text("Journal of Northern Sedges", y=70, size=18, width=500),
    text(TITLE, y=110, font=BOLD, size=15, width=300),
    runs(
        ("Ada K. Lid", ROMAN, 11, 0), ("a,b", ROMAN, 7, 4), (" & Per van Dal", ROMAN, 11, 0), ("*", ROMAN, 11, 0), y=155
    ),
    text(PROSE, y=200),
]


@pytest.mark.parametrize(
    ("issue", "rights", "licence"),
    [
        ("Sedge Notes 12(3): 45–67 (2011)", "Creative Commons Attribution License (CC BY 4.0)", "CC-BY-4.0"),
        ("Sedge Notes 12 (2011) 45–67", "Creative Commons Attribution-NonCommercial licence", "CC-BY-NC"),
        ("Sedge Notes (2011) 12: 45–67", "All rights reserved", None),
        (
            "Sedge Notes, Vol. 12, No. 3, 2011",
            "http://creativecommons.org/licenses/by/3.0",
            "https://creativecommons.org/licenses/by/3.0/",
        ),
    ],
)
def test_the_first_page_gives_the_citation(issue, rights, licence):
    edges = [
        text(issue, y=30, size=8),
        text("doi:10.1234/sn.12.3", y=40, size=8),
        text(rights, y=780, size=7, width=500),
    ]
    wanted = Source(TITLE, "Ada K. Lid, Per van Dal", 2011, "10.1234/sn.12.3", "Sedge Notes", licence)
    assert read([*FRONT, *edges]).source == wanted


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("In-Su LEE1,2,* and Wen-Bin XU2", "In-Su LEE, Wen-Bin XU"),
        ("by J.C. Lid a,b, P. d'Arve c & Tom Dal, Jr.", "J.C. Lid, P. d'Arve, Tom Dal Jr."),
        ("Natural History Museum, Oslo", None),
    ],
)
def test_authors_are_a_whole_line_of_names(line, wanted):
    assert read([FRONT[1], text(line, y=155, size=11), FRONT[3]]).source == Source(TITLE, wanted)


def test_a_page_from_a_flora_gives_no_citation():
    page = [text(HEADING, font=NAME, size=12), text("Black Sedge", y=98), text(PROSE, y=116)]
    assert read(page).source == Source()


def test_damaged_and_encrypted_files_are_named_and_the_others_load(tmp_path):
    whole = pdf([*OPENING, *CLOSING])
    files = {
        "cut.pdf": whole[: len(whole) // 3],
        "locked.pdf": pdf(OPENING, encrypt="secret"),
        "no-printing.pdf": pdf(OPENING, encrypt=StandardEncryption("", "owner", canPrint=0)),
        "page.pdf": b"<!DOCTYPE html><title>Sign in</title>",
        "whole.pdf": whole,
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    found = list(kgbuild.annotate(tmp_path, kgbuild.Options(recognizer="crf")))
    causes = sorted(each.cause for each in found if isinstance(each, kgbuild.Problem))
    assert [cause.removeprefix("skipped: ").split(";")[0] for cause in causes] == [
        "the PDF is damaged: it is cut short",
        "the PDF is encrypted, and locked by a password",
        "the file is no PDF, but a web page",
    ]
    assert len(found) == len(files)
