"""PDF with a text layer, through PDFium."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import pypdfium2
from pypdfium2 import raw

from kgbuild.core import pagination
from kgbuild.core.errors import ReadError
from kgbuild.core.model import Document, Source
from kgbuild.languages.language import language_for
from kgbuild.read import typeset
from kgbuild.read.columns import Box, columns, line_of, rows_of
from kgbuild.read.sources import DOI, source_of
from kgbuild.read.typeset import Line

MAX_PAGES = 10_000
_FEWEST_LETTERS_A_PAGE = 15
_NO_TITLE = re.compile(r"(?i)\(?(?:untitled|unspecified|anonymous|unknown|microsoft word)|.*\.\w{3,4}$|\S*$")


def read_pdf(name: str, data: bytes, opens: Callable[[str], bool]) -> Document:
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            if len(pdf) > MAX_PAGES:
                raise ReadError(f"the PDF has more than the limit of {MAX_PAGES:,} pages; split it")
            pages = [rows_of(list(_words(page))) for page in pdf]
            about = pdf.get_metadata_dict()
    except pypdfium2.PdfiumError as error:
        cause = "locked by a password" if "password" in str(error) else "damaged, or no PDF"
        raise ReadError(f"the file is {cause}") from error
    texts = [[line_of(row).text for row in rows] for rows in pages]
    found = pagination.furniture(texts, language_for())
    out = typeset.joined(list(_lines(pages, found)), opens)
    if sum(map(str.isalpha, out.text)) < _FEWEST_LETTERS_A_PAGE * len(pages):
        raise ReadError("the PDF is a scan with no text layer, and needs OCR; run it through a tool such as OCRmyPDF")
    return Document(name, out.text, source=_source(about, texts[0]), pages=out.pages, plain=False)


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
    page.close()


def _upright(angle: float, turns: int) -> bool:
    """Italics made by slanting lean a little."""
    return round(angle / 1.5708 + turns) % 4 == 0


def _lines(pages: Sequence[Sequence[list[Box]]], furniture: Sequence[pagination.Furniture]) -> Iterator[Line]:
    for rows, own, label in zip(pages, furniture, pagination.labels(furniture), strict=True):
        for column in columns([word for i, row in enumerate(rows) if i not in own.lines for word in row]):
            left, right = min(line.left for line in column), max(line.right for line in column)
            for before, line in pairwise([None, *column]):
                assert line
                drop = before and (line.bottom - before.bottom) / max(line.height, 1)
                yield Line(line, label, line.left - left, right - line.right, right - left, drop)


def _source(about: dict[str, str], first_page: Sequence[str]) -> Source:
    """A first page with several DOIs may be citing them."""
    title, author = about.get("Title", ""), about.get("Author", "")
    titled = not _NO_TITLE.match(title)
    dois = set(DOI.findall(" ".join(about.values())) or DOI.findall(" ".join(first_page)))
    return source_of(
        title * titled, author * (titled and not _NO_TITLE.match(author)), doi=dois.pop() if len(dois) == 1 else None
    )
