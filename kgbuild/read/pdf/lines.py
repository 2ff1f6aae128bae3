"""The words that stand level with each other, as lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from statistics import median

from kgbuild.read.pdf.page import Word

LEADER = "......"
_MARK = re.compile(r"(?:[\d,*∗⁎†‡§]|\b[a-h]\b)+")
_SUPERSCRIPT = str.maketrans("0123456789abcdefgh", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉᶠᵍʰ")
_PRIMES = frozenset("′″'\"’”°º")
_ONE_LETTER = re.compile(r"[^\W\d_][.:,]?")
_FEWEST_SPACED = 4
_CELL_GAP = 1.1


@dataclass(frozen=True, slots=True)
class Line:
    """`size` is that of most of its words, and `top` and `bottom` are theirs."""

    words: tuple[Word, ...]
    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float

    @property
    def bold(self) -> bool:
        return all(word.bold for word in self.words if len(word.text) > 1) and any(word.bold for word in self.words)

    @property
    def cells(self) -> int:
        """The stretches between gaps that are too wide for spaces, less a number at either end, as in a key."""
        gaps = [after.left - word.right for word, after in pairwise(self.words)]
        least = min(2.5 * self.size, max(_CELL_GAP * self.size, 2.5 * min(gaps, default=0)))
        wide = [at for at, gap in enumerate(gaps) if gap > least and (at or len(self.words[0].text) > 4)]
        return len(wide) + 1


def lines_of(words: Iterable[Word]) -> list[Line]:
    """Top line first."""
    rows: list[list[Word]] = []
    anchor = None
    for word in sorted(words, key=lambda word: word.top + word.bottom):
        if anchor and _level(anchor, word):
            rows[-1].append(word)
            anchor = word if anchor.height <= 1.1 * word.height else anchor
        else:
            rows.append([anchor := word])
    return [_line(each) for row in rows for each in _unstacked(sorted(row, key=lambda word: word.left))]


def _unstacked(row: list[Word]) -> list[list[Word]]:
    """Larger type may stand level with two lines, which shows where one's words lie over the other's."""
    for word, after in pairwise(row):
        low = min(word.height, after.height)
        if word.right - after.left > low and abs(word.bottom - after.bottom) > 0.7 * low:
            cut = (word.bottom + after.bottom) / 2
            return [[each for each in row if each.bottom < cut], [each for each in row if each.bottom >= cut]]
    return [row]


def _level(one: Word, other: Word) -> bool:
    shared = min(one.bottom, other.bottom) - max(one.top, other.top)
    low, high = sorted((one.height, other.height))
    return shared > (0.35 if low < 0.8 * high else 0.55) * low and high < 2.5 * low


def _line(row: Sequence[Word]) -> Line:
    letters = sorted((word for word in row for _ in range(len(word.text) // 2 + 1)), key=lambda word: word.size)
    size = letters[len(letters) * 2 // 3].size
    usual = [word for word in row if abs(word.size - size) <= 0.1 * size]
    top, bottom = median(word.top for word in usual), median(word.bottom for word in usual)
    words = tuple(_with_leaders(list(_unspaced(_tidied(row, size, bottom)))))
    right = max(word.right for word in row)
    return Line(words, " ".join(word.text for word in words), row[0].left, right, top, bottom, size)


def _tidied(row: Sequence[Word], size: float, bottom: float) -> list[Word]:
    """With no word twice in one place, marks of notes raised, and each prime beside its number."""
    found: list[Word] = []
    for word in row:
        last = found[-1] if found else None
        if last and last.text == word.text and word.left - last.left < 0.4 * (last.right - last.left):
            continue
        if word.size < 0.85 * size and bottom - word.bottom > 0.2 * size and _MARK.fullmatch(word.text):
            found.append(word._replace(text=word.text.translate(_SUPERSCRIPT)))
        elif last and _is_one_word(last, word):
            found[-1] = last._replace(text=last.text + word.text, right=word.right)
        else:
            found.append(word)
    return found


def _is_one_word(word: Word, after: Word) -> bool:
    gap = (after.left - word.right) / max(word.size, 1)
    primed = (word.text[-1].isdigit() and after.text[0] in _PRIMES) or (
        word.text[-1] in "′″°" and after.text[0].isalnum()
    )
    return (primed and gap < 0.15) or (after.text in (".", ",", ";", ")") and -0.2 < gap < 0.08)


def _with_leaders(words: Sequence[Word]) -> Iterator[Word]:
    """A row of dots is one word. PDFium takes most of them for one dot drawn twice, and leaves a gap."""
    at = 0
    for dotted, group in groupby(words, key=lambda word: word.text == "."):
        run = list(group)
        left, right = words[max(at - 1, 0)].right, words[min(at + len(run), len(words) - 1)].left
        if dotted and (len(run) > 2 or right - left > 1.5 * run[0].size):
            yield run[0]._replace(text=LEADER, left=min(left, run[0].left), right=max(right, run[-1].right))
        else:
            yield from run
        at += len(run)


def _unspaced(words: Sequence[Word]) -> Iterator[Word]:
    """ "D i s t r i b u t i o n" is one word. A wider gap parts two such words."""
    for single, group in groupby(words, key=lambda word: bool(_ONE_LETTER.fullmatch(word.text))):
        run = list(group)
        gaps = [after.left - word.right for word, after in pairwise(run)]
        if not single or len(run) < _FEWEST_SPACED or median(gaps) > 0.6 * run[0].size:
            yield from run
            continue
        wide = median(gaps) + 0.15 * run[0].size
        cuts = [at for at, gap in enumerate(gaps, 1) if gap > wide or not run[at - 1].text.isalpha()]
        for start, end in pairwise([0, *cuts, len(run)]):
            yield run[start]._replace(text="".join(word.text for word in run[start:end]), right=run[end - 1].right)
