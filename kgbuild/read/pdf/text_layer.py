"""The words that a PDF's page holds as text, through PDFium."""

from collections.abc import Iterator

import pypdfium2
from pypdfium2 import raw

from kgbuild.read.pdf.columns import Box
from kgbuild.read.pdf.page import Page, Word


def page_of(page: pypdfium2.PdfPage) -> Page:
    width, height = page.get_size()
    return Page(width, height, tuple(Word(*box, box.height) for box in _words(page)))


def _words(page: pypdfium2.PdfPage) -> Iterator[Box]:
    """Words that run up the margin, such as a library's stamp, are left out."""
    letters, box, turns = page.get_textpage(), raw.FS_RECTF(), page.get_rotation() // 90
    word: Box | None = None
    for i in range(letters.count_chars()):
        letter = chr(min(raw.FPDFText_GetUnicode(letters.raw, i), 0x10FFFF))
        letter = "-" if letter in "\x02\ufffe" else letter  # PDFium's sign for a hyphen that ends a line
        if not letter.isprintable() or letter == " " or not _upright(raw.FPDFText_GetCharAngle(letters.raw, i), turns):
            yield from [word] if word and letter != "\xad" else []
            word = word and word._replace(text=word.text + "-") if letter == "\xad" else None
            continue
        raw.FPDFText_GetLooseCharBox(letters.raw, i, box)
        new = Box(letter, box.left, box.right, -box.top, -box.bottom)
        for _ in range(turns):
            new = Box(letter, -new.bottom, -new.top, new.left, new.right)
        if (
            word
            and abs(new.bottom - word.bottom) < 0.6 * word.height
            and -1 < (new.left - word.right) / word.height < 0.5
        ):
            word = Box(word.text + letter, word.left, max(word.right, new.right), word.top, word.bottom)
        else:
            yield from [word] if word else []
            word = new
    yield from [word] if word else []
    letters.close()


def _upright(angle: float, turns: int) -> bool:
    """Italics made by slanting lean a little."""
    return round(angle / 1.5708 + turns) % 4 == 0
