"""What needs no engine: telling scans from text, opening images, and setting what OCR saw."""

import codecs
import io
import math
import struct
import zlib

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw
from printed import PROSE, SEDGE, pdf, picture, saved, shifted
from reportlab.pdfgen.canvas import Canvas

from kgbuild.core.errors import ReadError
from kgbuild.read.scans import images, pdfs
from kgbuild.read.scans.garble import is_garbled
from kgbuild.read.scans.lookalike import shows_text
from kgbuild.read.scans.sheet import Sheet, Strip
from kgbuild.read.scans.slips import mended
from kgbuild.read.scans.strokes import with_strokes
from kgbuild.read.scans.typesetting import page_of
from kgbuild.read.scans.unread import why_unread

TEXT = " ".join(PROSE)


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.upper(),
        "Arbuste à rameaux glabres; pétiole épais, limbe obové, cunéé à la base, acuminé; fleurs jaunes, en cymes",
        "Blätter wechselständig, eiförmig bis lanzettlich, schwach gezähnt; Blüten zwittrig, Kelch fünfzählig",
        "Liście są jajowate, brzegiem ząbkowane; kwiaty żółte, zebrane w szczytowe grona, owocem jest torebka",
        "Листья яйцевидные, по краю зубчатые; цветки жёлтые, собраны в верхушечные кисти",
        "叶片卵形，边缘有锯齿，两面无毛；花黄色，排成顶生的总状花序；蒴果长圆形。" * 2,
        "Lvs 3–5(–7) × 1–2 cm, ± glabr.; fls 5-merous; 2n = 24. 3♂♂, 2♀♀, 12°30′N 4°W, 12.vi.1950 (K!, BM!, P!)",
        "KX123456 KX123457 MN000111 0.12±0.03* 45% <0.001** + + – ? ? 0&1 " * 3,
        "1. Leaves entire " + "." * 80 + " 2\n1. Leaves toothed " + ". " * 40 + "3",
        "https://example.org/a?b=1&c=%20d#e2f a.b@example.org doi:10.1000/x1y2z3 " * 2,
    ],
)
def test_sound_text_is_not_garbled(text):
    assert not is_garbled(text)


@pytest.mark.parametrize(
    "text",
    [
        " ".join(shifted(PROSE)),
        codecs.encode(TEXT, "rot13"),
        *("".join(chr(ord(letter) + by) for letter in TEXT) for by in (-29, 128, 0xF000)),
        "".join(letter if letter == " " else chr(33 + TEXT.index(letter) % 30) for letter in TEXT),
        "".join(chr(1 + TEXT.index(letter) % 8) for letter in TEXT),
        "\ufffd\ufffd\ufffd\ufffd " * 30,
        "(cid:12)(cid:7) (cid:33) " * 9,
    ],
)
def test_garbled_text_is_known(text):
    assert is_garbled(text)


def photograph():
    noise = np.random.default_rng(0).integers(0, 256, (60, 90), np.uint8)
    return Image.fromarray(noise).resize((900, 600), Image.Resampling.BICUBIC)


def captioned_drawing():
    image = Image.new("L", (750, 900), 255)
    for radius in range(20, 320, 25):
        ImageDraw.Draw(image).ellipse((375 - radius, 330 - radius, 375 + radius, 330 + radius), outline=0, width=3)
    image.paste(picture(PROSE[:2]), (0, 660))
    return image


def test_print_is_told_from_figures():
    page = picture(PROSE)
    prints = [page, page.rotate(2, Image.Resampling.BILINEAR, fillcolor=255), page.rotate(90, expand=True)]
    assert [shows_text(np.asarray(each)) for each in prints] == [True] * 3
    figures = [photograph(), captioned_drawing(), Image.new("L", (1, 1)), Image.new("L", (99, 99), 255)]
    assert [shows_text(np.asarray(each)) for each in figures] == [False] * 4


def test_each_page_of_a_pdf_is_judged_by_itself():
    scan = picture(PROSE)
    pages = {
        "text": {"text": PROSE},
        "blank": {},
        "plate": {"image": photograph(), "text": ["Fig. 1. The habit."]},
        "good layer": {"image": scan, "hidden": PROSE},
        "nonsense over a plate": {"image": photograph(), "hidden": shifted(PROSE)},
        "scan": {"image": scan},
        "stamped scan": {"image": scan, "text": [""] * 5 + ["Downloaded from the library on a Monday"]},
        "garbled": {"text": shifted(PROSE)},
        "garbled layer": {"image": scan, "hidden": shifted(PROSE)},
    }
    wanted = pdfs.wanted(pypdfium2.PdfDocument(pdf(*pages.values())))
    assert [list(pages)[at] for at in wanted] == ["scan", "stamped scan", "garbled", "garbled layer"]


def turned(image, kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.rotate(90, expand=True), kind, exif=exif)


def ink_on_nothing(image):
    return Image.merge("LA", [Image.new("L", image.size), image.point(lambda grey: 255 - grey)])


@pytest.mark.parametrize(
    "save",
    [
        lambda image: turned(image, "JPEG"),
        lambda image: turned(image, "TIFF"),
        lambda image: saved(image.convert("CMYK"), "JPEG"),
        lambda image: saved(image.convert("1", dither=Image.Dither.NONE), "TIFF", compression="group4"),
        lambda image: saved(image.convert("P")),
        lambda image: saved(ink_on_nothing(image)),
        lambda image: saved(Image.fromarray(np.asarray(image).astype(np.uint16) * 257)),
        lambda image: saved(image.convert("RGB"), "MPO", save_all=True, append_images=[photograph().convert("RGB")]),
    ],
)
def test_an_image_is_the_same_however_it_is_saved(save):
    page = picture(SEDGE)
    [found] = images.pictures(save(page))
    assert np.abs(found.astype(int) - np.asarray(page)).mean() < 3


def claiming(side):
    """A PNG whose header states another size."""
    data = saved(Image.new("1", (8, 8)))
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b"Leaves ovate.", "no PNG, JPEG or TIFF"),
        (lambda: saved(picture(SEDGE))[:900], "damaged"),
        (lambda: saved(picture(SEDGE), "JPEG")[:2000], "damaged"),
        (lambda: saved(picture(SEDGE), "TIFF", save_all=True, append_images=[picture(PROSE)])[:150_000], "damaged"),
        (lambda: saved(picture(SEDGE), "TIFF", save_all=True, append_images=[picture(PROSE)])[:-9000], "damaged"),
        (lambda: claiming(13_000), "limit of 150,000,000 pixels"),
        (lambda: claiming(90_000), "limit of 150,000,000 pixels"),
    ],
)
def test_a_bad_image_is_refused_with_the_cause(data, cause):
    with pytest.raises(ReadError, match=cause):
        list(images.pictures(data()))


@pytest.mark.parametrize(
    ("seen", "meant"),
    [
        ("l.5–2.O mm long", "1.5–2.0 mm long"),
        ("1O × l2 crn, 3 rnm", "10 × 12 cm, 3 mm"),
        ("（3−）4一5 cm，ovate", "(3–)4–5 cm,ovate"),
        ("12o30'S", "12°30'S"),
        *[(same, same) for same in ("tarsomere I 2 mm", "femur II–2 mm", "to 5 mm", "Io 12 males", "l mm", "I-3 m")],
    ],
)
def test_slips_are_mended_only_where_the_context_proves_them(seen, meant):
    assert mended(seen) == meant


def strip(text, x, y, angle=0.0, confidence=0.99):
    middles = [10 * at + 5 for at, letter in enumerate(text) if letter != " "]
    across, down = x * math.cos(angle) - y * math.sin(angle), x * math.sin(angle) + y * math.cos(angle)
    return Strip(text, confidence, across, down, angle, 10 * len(text), middles)


def test_a_skewed_page_is_set_straight():
    places = [("leaves ovate,acute", 100, 100), ("stems erect and red", 600, 100), ("seeds 1,5 mm long", 100, 900)]
    words = {word.text: word for word in page_of(Sheet(1000, 1000, [strip(*each, 0.04) for each in places])).words}
    assert list(words)[:3] == ["leaves", "ovate,", "acute"] and "1,5" in words
    assert words["leaves"].bottom == pytest.approx(words["red"].bottom)
    assert words["leaves"].left == pytest.approx(words["seeds"].left)


def test_bold_and_italic_are_told_by_their_strokes():
    fonts = ["Times-Roman"] * 3 + ["Times-Bold", "Times-BoldItalic", "Times-Italic"]
    canvas, text, strips = Canvas(out := io.BytesIO(), pagesize=(100, 100)), "alpinus", []
    for at, font in enumerate(fonts, 1):
        canvas.setFont(font, 10)
        canvas.drawString(10, 100 - 15 * at, text)
        length = 4 * canvas.stringWidth(text)
        strips.append(Strip(text, 1, 40, 60 * at, 0, length, [length * (i + 0.5) / 7 for i in range(7)]))
    canvas.save()
    image = pypdfium2.PdfDocument(out.getvalue())[0].render(4, grayscale=True).to_pil()
    words = page_of(Sheet(400, 400, [with_strokes(image, each) for each in strips])).words
    assert [(word.bold, word.italic) for word in words] == [("Bold" in font, "Italic" in font) for font in fonts]


def test_what_the_engine_doubts_is_left_out_and_its_page_named():
    sheet = Sheet(1000, 1000, [strip(line, 0, 30 * at, confidence=0.4) for at, line in enumerate(PROSE)])
    assert page_of(sheet).words == ()
    assert why_unread({0: sheet, 1: sheet, 4: sheet}).startswith("pages 1-2, 5 of the file are illegible")
