"""What to tell the user of the pages that OCR did not read."""

from collections.abc import Sequence
from itertools import groupby

from kgbuild.core.errors import NoOcrError, ReadError
from kgbuild.read.scans import engine
from kgbuild.read.scans.garble import is_garbled
from kgbuild.read.scans.sheet import Sheet, Sheets

_FEWEST_DOUBTFUL = 100
"""Characters. The engine takes bits of a drawing for a letter or two."""
_MOST_RANGES = 20


def why_unread(sheets: Sheets) -> str | None:
    missing = [number for number, sheet in sheets.items() if sheet is None]
    poor = [number for number, sheet in sheets.items() if sheet and _is_illegible(sheet)]
    cause = "OCR failed there" if engine.version() else f"a scan or a garbled text layer needs OCR; {engine.INSTALL}"
    notices = [
        missing and f"{_pages(missing)} not read: {cause}",
        poor and f"{_pages(poor)} illegible to OCR, wholly or in part",
    ]
    return "; ".join(notice for notice in notices if isinstance(notice, str)) or None


def no_text_error(sheets: Sheets) -> ReadError:
    """Why a PDF or an image gave no document."""
    if sheets and not engine.version():
        return NoOcrError(f"it is a scan or its text layer is garbled, so it needs OCR; {engine.INSTALL}")
    return ReadError(why_unread(sheets) or "it holds no text, and OCR finds none")


def _is_illegible(sheet: Sheet) -> bool:
    sure = " ".join(strip.text for strip in sheet.strips if strip.sure)
    doubtful = sum(len(strip.text) for strip in sheet.strips if not strip.sure)
    return doubtful > max(_FEWEST_DOUBTFUL, len(sure) / 10) or is_garbled(sure)


def _pages(numbers: Sequence[int]) -> str:
    """As in "pages 2, 5-7 of the file are", since the printed numbers may be others."""
    runs = [[number + 1 for _, number in run] for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])]
    shown = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_RANGES])
    more = " and others" * (len(runs) > _MOST_RANGES)
    return f"pages {shown}{more} of the file are" if numbers[1:] else f"page {shown} of the file is"
