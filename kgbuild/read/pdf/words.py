"""Glyphs, in the order in which they are drawn, joined into words with their raised signs and accents."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from kgbuild.read.pdf.glyphs import Glyph
from kgbuild.read.pdf.page import Word

_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_ACCENTS = dict(zip("´`¨ˆ˜ˇ¸˚", "\u0301\u0300\u0308\u0302\u0303\u030c\u0327\u030a", strict=True))
_ASCENT = 0.8
_WIDEST_KERN = 0.4
_NARROWEST_SPACE = 0.115
_SPACEABLE = re.compile(r"[\w.,;:)&](?:[^\W\d]|[(&])|[^\W\d]\d")
_RAISED_RING = re.compile(r"(?<=\d)[⁰ᵒ](?![⁰-⁹¹²³])")


def words_of(glyphs: Sequence[Glyph | None]) -> Iterator[Word]:
    """None stands for white space."""
    run: list[Glyph] = []
    spaced = False
    for glyph in glyphs:
        if glyph and glyph.text:
            if run and not _goes_on(run, glyph, spaced=spaced):
                yield from map(_word, _parted(run))
                run = []
            run.append(glyph)
        spaced = not glyph
    yield from map(_word, _parted(run)) if run else ()


def _goes_on(run: Sequence[Glyph], glyph: Glyph, *, spaced: bool) -> bool:
    """PDFium puts white space around a raised sign, so there the gap decides."""
    last, size = run[-1], max(run[-1].size, glyph.size)
    gap, step = (glyph.left - last.right) / size, abs(glyph.baseline - last.baseline) / size
    if step > 0.6 or not -1 < gap < _WIDEST_KERN or (spaced and (step < 0.1 or gap > 0.12)):
        return False
    least = 2 if glyph.text in "abcdfgh" else 3  # "mm" and "km" keep their powers
    noted = _is_raised(glyph, last) and len(run) >= least and all(each.text.isalpha() for each in run[-least:])
    return not (noted and glyph.text.isalnum())  # the mark of a footnote is no part of a name


def _is_raised(glyph: Glyph, base: Glyph) -> bool:
    return glyph.size < 0.85 * base.size and base.baseline - glyph.baseline > 0.15 * base.size


def _parted(run: Sequence[Glyph]) -> Iterator[Sequence[Glyph]]:
    """PDFium misses a narrow space. It shows as a gap wider than those between the other letters."""
    gaps = [(after.left - glyph.right) / glyph.size for glyph, after in pairwise(run)]
    if max(gaps, default=0) < _NARROWEST_SPACE / 2:
        yield run
        return
    least = sorted(gaps)[(len(gaps) - 1) // 3] + _NARROWEST_SPACE
    cuts = [at for at, gap in enumerate(gaps, 1) if gap > least and _SPACEABLE.match(run[at - 1].text + run[at].text)]
    yield from (run[start:end] for start, end in pairwise([0, *cuts, len(run)]))


def _word(run: Sequence[Glyph]) -> Word:
    base = max(run, key=lambda glyph: (round(glyph.size), glyph.text.isalnum()))
    text = "".join(_spelt(run, base))
    text = _RAISED_RING.sub("°", text).replace("ᵒ", "o")
    text = text[:-1].replace("\xad", "") + text[-1].replace("\xad", "-")
    font = next((glyph for glyph in run if glyph.text.isalpha()), base).font
    top, right = base.baseline - _ASCENT * base.size, max(glyph.right for glyph in run)
    return Word(text, run[0].left, max(right, run[0].left), top, top + base.size, base.size, font.bold, font.italic)


def _spelt(run: Sequence[Glyph], base: Glyph) -> Iterator[str]:
    """TeX draws an accent as a glyph of its own, over the letter before or after it."""
    accented = {at: under for at, glyph in enumerate(run) if glyph.text in _ACCENTS for under in _under(run, at)}
    accents = {under: _ACCENTS[run[at].text] for at, under in accented.items()}
    for at, glyph in enumerate(run):
        if at in accents:
            yield unicodedata.normalize("NFC", glyph.text.replace("ı", "i") + accents[at])
        elif at not in accented:
            yield glyph.text.translate(_SUPERSCRIPT).replace("o", "ᵒ") if _is_raised(glyph, base) else glyph.text


def _under(run: Sequence[Glyph], at: int) -> list[int]:
    middle = (run[at].left + run[at].right) / 2
    near = (i for i in (at - 1, at + 1) if 0 <= i < len(run))
    return [i for i in near if run[i].text.isalpha() and run[i].left < middle < run[i].right]
