"""Which pages of a PDF need OCR, and their pictures."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice

import numpy as np
import pypdfium2
from pypdfium2 import raw

from kgbuild.read.scans.garble import is_garbled
from kgbuild.read.scans.lookalike import is_blank, shows_text
from kgbuild.read.scans.sheet import Picture

_MOST_IN_A_STAMP = 500
"""Letters. A scan's only text may be the notice that a library stamps on each page."""
_FEWEST_LETTERS = 15
_FEWEST_OUTLINES = 20
_SIDE_TO_READ, _SIDE_TO_LOOK = 3500, 1400
"""In pixels, whatever size the page claims to have."""
_LOOSE = 10
"""Pixels by which the text of an earlier OCR may miss the print under it."""


def wanted(pdf: pypdfium2.PdfDocument) -> list[int]:
    """If no page has sound text, all that are not blank. Otherwise those that show print which their text lacks."""
    texts = [_text(pdf, number) for number in range(len(pdf))]
    garbled = list(map(is_garbled, texts))
    letters = [0 if bad else sum(map(str.isalpha, text)) for text, bad in zip(texts, garbled, strict=True)]
    if max(letters, default=0) < _FEWEST_LETTERS:
        return [at for at in range(len(pdf)) if garbled[at] or _shows_anything(pdf, at)]
    sparse = (at for at, count in enumerate(letters) if count <= _MOST_IN_A_STAMP)
    return [at for at in sparse if _hides_text(pdf, at, garbled=garbled[at])]


def pictures(pdf: pypdfium2.PdfDocument, numbers: Iterable[int]) -> Iterator[Picture]:
    for number in numbers:
        with closing(pdf[number]) as page:
            picture = _rendered(page, _SIDE_TO_READ)
        yield picture


def _text(pdf: pypdfium2.PdfDocument, number: int) -> str:
    with closing(pdf[number]) as page, closing(page.get_textpage()) as letters:
        return str(letters.get_text_range())


def _shows_anything(pdf: pypdfium2.PdfDocument, number: int) -> bool:
    """An image is not looked at, since a book of them would take minutes."""
    with closing(pdf[number]) as page:
        return any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])) or not is_blank(_rendered(page, _SIDE_TO_LOOK))


def _rendered(page: pypdfium2.PdfPage, side: int) -> Picture:
    return np.array(page.render(side / max(page.get_size()), grayscale=True).to_numpy())


def _hides_text(pdf: pypdfium2.PdfDocument, number: int, *, garbled: bool) -> bool:
    """The nonsense that an earlier OCR made of a plate is no reason to read the plate."""
    with closing(pdf[number]) as page:
        has_image = any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        if garbled:
            return not has_image or shows_text(_rendered(page, _SIDE_TO_LOOK))
        if not has_image and not any(islice(page.get_objects([raw.FPDF_PAGEOBJ_PATH]), _FEWEST_OUTLINES, None)):
            return False
        return shows_text(_without_text_layer(page))


def _without_text_layer(page: pypdfium2.PdfPage) -> Picture:
    bitmap = page.render(_SIDE_TO_LOOK / max(page.get_size()), grayscale=True)
    picture, place = np.array(bitmap.to_numpy()), bitmap.get_posconv(page).to_bitmap
    with closing(page.get_textpage()) as letters:
        for left, bottom, right, top in map(letters.get_rect, range(letters.count_rects())):
            (x0, y0), (x1, y1) = np.sort([place(left, top), place(right, bottom)], axis=0)
            top, bottom, left, right = np.maximum(0, [y0 - _LOOSE, y1 + _LOOSE, x0 - _LOOSE, x1 + _LOOSE])
            picture[top:bottom, left:right] = 255
    return picture
