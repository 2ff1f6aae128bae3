"""The words that a PDF's page holds as text, through PDFium."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from kgbuild.read.pdf.glyphs import Font, Glyph, mended
from kgbuild.read.pdf.page import Page, Word
from kgbuild.read.pdf.words import words_of

_BOLD = re.compile(r"(?i:bold|black|heavy|demi|medi(?!um)|cmbx)|[-.,+](?:Bd?|BI|BdIt)(?:\+\w+)?$")
_ITALIC = re.compile(r"(?i:ital|obli|kursiv|cmti)|It$|[-.,+]B?I(?:\+\w+)?$")
_SUBSET = re.compile(r"^[A-Z]{6}\+")
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
_BOLD_WEIGHT = 650
_LETTERS_IN_AN_EM = 2.25


class _Run(NamedTuple):
    """What the glyphs of one text object share. `turns` are quarter turns, and None for a slanting watermark."""

    font: Font
    size: float
    turns: int | None
    hidden: bool


def page_of(page: pypdfium2.PdfPage) -> Page:
    """It is turned so that most of its words are upright. The others, such as a stamp up the margin, are left out."""
    letters = page.get_textpage()
    found = list(_characters(letters))
    turns = Counter(run.turns for _, _, run in found if run and run.turns is not None)
    turn = max(turns, key=turns.__getitem__, default=page.get_rotation() // 90)
    left, bottom, right, top = page.get_bbox()
    (x0, y0), (x1, y1) = _turned(left, top, turn), _turned(right, bottom, turn)
    width, height = abs(x1 - x0), abs(y1 - y0)
    glyphs = list(_glyphs(letters, found, turn, min(x0, x1), min(y0, y1)))
    letters.close()
    words = [word for word in words_of(mended(glyphs)) if -1 < word.left < width and 0 < word.bottom < height + 9]
    scanned = 2 * sum(run.hidden for _, _, run in found if run) > turns.total()
    sideways = turn != page.get_rotation() // 90 or width > height
    return Page(width, height, tuple(_in_one_size(words) if scanned else words), scanned, sideways)


def _characters(letters: pypdfium2.PdfTextPage) -> Iterator[tuple[int, str, _Run | None]]:
    """White space has no run."""
    runs: dict[bytes, _Run] = {}
    for i in range(letters.count_chars()):
        letter = chr(min(raw.FPDFText_GetUnicode(letters.raw, i), 0x10FFFF))
        coded = letter < " " and letter not in "\t\r\n" and not raw.FPDFText_IsGenerated(letters.raw, i)
        if coded and raw.FPDFText_IsHyphen(letters.raw, i) == 1:
            letter = "-"
        if letter.isspace() and not coded:
            yield i, " ", None
        elif drawn := raw.FPDFText_GetTextObject(letters.raw, i):
            key = bytes(drawn)
            if key not in runs:
                runs[key] = _run(letters, i, raw.FPDFTextObj_GetTextRenderMode(drawn))
            yield i, letter, runs[key]


def _run(letters: pypdfium2.PdfTextPage, i: int, mode: int) -> _Run:
    buffer, flags, matrix = ctypes.create_string_buffer(256), ctypes.c_int(), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(letters.raw, i, buffer, len(buffer), flags)
    raw.FPDFText_GetMatrix(letters.raw, i, matrix)
    name, across = _SUBSET.sub("", buffer.value.decode("latin-1")), math.hypot(matrix.a, matrix.b) or 1
    up = abs(matrix.a * matrix.d - matrix.b * matrix.c) / across
    slanted = abs(matrix.a * matrix.c + matrix.b * matrix.d) / across > 0.1 * up
    bold = _BOLD.search(name) or flags.value & _FORCE_BOLD_FLAG or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    bold = bold or raw.FPDFText_GetFontWeight(letters.raw, i) >= _BOLD_WEIGHT
    font = Font(name, bool(bold), bool(slanted or flags.value & _ITALIC_FLAG or _ITALIC.search(name)))
    size = raw.FPDFText_GetFontSize(letters.raw, i)
    quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2) + 2 * (size < 0)
    turns = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else None
    return _Run(font, abs(size) * up, turns, mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _turned(x: float, y: float, turns: int) -> tuple[float, float]:
    """From PDF's axes to those of the reader, who measures down the page."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[turns]


def _glyphs(
    letters: pypdfium2.PdfTextPage, found: list[tuple[int, str, _Run | None]], turns: int, left: float, top: float
) -> Iterator[Glyph | None]:
    """None stands for white space."""
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    hidden = median([run.size for _, _, run in found if run and run.hidden] or [0])  # OCR's sizes raise no sign
    for i, letter, run in found:
        if not run or run.turns != turns:
            yield None
            continue
        raw.FPDFText_GetLooseCharBox(letters.raw, i, box)
        raw.FPDFText_GetCharOrigin(letters.raw, i, x, y)
        (x0, y0), (x1, y1) = _turned(box.left, box.top, turns), _turned(box.right, box.bottom, turns)
        size = hidden if run.hidden else run.size
        size = size if 3 <= size <= 100 else max(abs(y1 - y0), 1)  # a font of type 3 has a scale of its own
        start, baseline = _turned(x.value, y.value, turns)
        yield Glyph(letter, max(start, min(x0, x1)) - left, max(x0, x1, start) - left, baseline - top, size, run.font)


def _in_one_size(words: list[Word]) -> list[Word]:
    """The hidden text over a scan is stretched to fit each word, so only its widths tell the size of the type."""
    size = max(1, _LETTERS_IN_AN_EM * median([(word.right - word.left) / len(word.text) for word in words] or [1]))
    return [word._replace(top=word.bottom - size, size=size) for word in words]
