"""A PDF, an image or a folder of images: the pages that need OCR, and their pictures.

PDFium is imported when a file first needs it.
"""

import io
import zipfile
from collections.abc import Iterator, Sequence

from kgbuild.core.errors import NoPageError, ReadError
from kgbuild.read.inputs import IMAGE_BOOK, IMAGES, Input
from kgbuild.read.scans import images
from kgbuild.read.scans.lookalike import is_blank, shows_text
from kgbuild.read.scans.sheet import Picture

NO_PAGE = "it looks like no page of text"


def wanted(found: Input) -> list[int]:
    """Counted from 0. Every page of an image is, so that the pages after a blank one keep their numbers."""
    if not found.data:
        return []
    if found.ending == ".pdf":
        from kgbuild.read.pdf import opened
        from kgbuild.read.scans import pdfs

        with opened(found.data) as pdf:
            return pdfs.wanted(pdf)
    if found.ending not in (*IMAGES, IMAGE_BOOK):
        return []
    worth = [shows_text(each) if found.incidental else not is_blank(each) for each in _frames(found)]
    if not any(worth):
        raise NoPageError(NO_PAGE)
    return list(range(len(worth)))


def pictures(found: Input, numbers: Sequence[int]) -> Iterator[Picture]:
    """Of the pages that are `wanted`."""
    if found.ending == ".pdf":
        from kgbuild.read.pdf import opened
        from kgbuild.read.scans import pdfs

        with opened(found.data) as pdf:
            yield from pdfs.pictures(pdf, numbers)
    else:
        yield from _frames(found)


def _frames(found: Input) -> Iterator[Picture]:
    if found.ending != IMAGE_BOOK:
        yield from images.pictures(found.data)
        return
    book = zipfile.ZipFile(io.BytesIO(found.data))
    for name in book.namelist():
        try:
            yield from images.pictures(book.read(name))
        except ReadError as error:
            raise ReadError(f"{name}: {error}") from error
