"""An article's title and authors: display type on its first page, with people's names under it."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kgbuild.languages.groups.articles import ArticleWords
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import match_name
from kgbuild.read.pdf.blocks import Block, Style
from kgbuild.read.pdf.hyphens import unwrapped, written_words
from kgbuild.read.pdf.lines import Line

_MARK = r"[*∗⁎†‡§¶#✉☆\ufffd⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉᶠᵍʰ\d]"
_MARKS = re.compile(rf"{_MARK}+")
_LETTER_MARK = re.compile(r"(?<=[ ,])[a-df-h](?![\w’'])|,(?= (?:Jr|Sr|II+)\b)")
_BRACKETS = re.compile(r" ?\([^()]*\)")
_NAME_PART = re.compile(r"[^\W\d_a-z][^\W\d_]*(?:[-.’'][^\W\d_]*)*|d[’'][^\W\d_]+")
_HIGHER_TAXON = re.compile(r"(?i)(?:aceae|idae|inae|optera)\b")
_REFERENCE = re.compile(
    r"^\d{1,4}[a-z]?\. | \d[ ]?: [ ]?\d | \d\)[ ]?:? [ ]?\d | www\. | https?: | \b10\.\d{4,9}/", re.VERBOSE
)
_LONGEST = 400
_LINES_TO_AUTHORS = 4


class Title(NamedTuple):
    """`top` is that of the title, and `bottom` that of its authors if it has any."""

    text: str
    authors: str | None
    size: float
    top: float
    bottom: float


def title_of(page: Sequence[Block], style: Style, language: Language) -> Title | None:
    """Only type far larger than the text's makes up for a lack of authors."""
    return max(
        _titles(page, style, language),
        key=lambda title: (bool(title.authors) or title.size > 1.5 * style.size, round(title.size), -title.top),
        default=None,
    )


def title_blocks(page: Sequence[Block], title: Title) -> list[Block]:
    """The title, its authors, and the journal's lines above them. With no authors, it may stand anywhere in a text."""
    if not title.authors:
        return [block for block in page if block.top == title.top and block.bottom <= title.bottom]
    return [block for block in page if block.top < title.bottom and (len(block.lines) < 5 or block.top == title.top)]


def _titles(page: Sequence[Block], style: Style, language: Language) -> Iterator[Title]:
    lines = sorted((line for block in page for line in block.lines), key=lambda line: line.top)
    written, words = written_words(line.text for line in lines), language.articles
    first_prose = min((block.top for block in page if len(block.lines) > 5 and len(block.text) > 500), default=1e9)
    for run in _displayed([line for line in lines if line.top < first_prose], style, words):
        text = unwrapped([line.text for line in run], written, language).rstrip(" *∗†☆¹²")
        under = [line for line in lines if run[-1].bottom < line.bottom < run[-1].bottom + 12 * style.size]
        by = _author_lines(under, 1 if style.scanned else _LINES_TO_AUTHORS, words)
        large = run[0].size > 1.25 * style.size and len(text.split()) > 5
        if (by or large) and _may_be_title(text, language):
            authors = ", ".join(name for line in by for name in _names(line.text, words))
            yield Title(text, authors or None, run[0].size, run[0].top, (by or run)[-1].bottom)


def _may_be_title(text: str, language: Language) -> bool:
    """Not a journal's name, and not the heading of a taxon, with which pages from a flora start."""
    words, count = language.articles, len(text.split())
    if count < 3 or len(text) > _LONGEST or _REFERENCE.search(text) or (words.periodical.search(text) and count < 9):
        return False
    name = match_name(text, language)
    return (
        not name
        or name.end < len(text) / 2
        or bool(words.not_a_name.search(text) and not language.links.new.search(text))
    )


def _displayed(lines: Sequence[Line], style: Style, words: ArticleWords) -> Iterator[list[Line]]:
    """Runs of lines in one type that is larger than the text's, bold, or all capitals. A scan shows none of these."""
    run: list[Line] = []
    for line in lines:
        displayed = line.size > 1.12 * style.size or line.bold or line.text.isupper() or style.scanned
        shown = displayed and not style.is_small(line.size)
        goes_on = run and style.same_size(run[-1].size, line.size) and line.top - run[-1].bottom < 0.9 * line.size
        if run and not (shown and goes_on and not _is_list_of_names(line.text, words)):
            yield run
            run = []
        run += [line] * shown
    yield from [run] if run else []


def _is_list_of_names(text: str, words: ArticleWords) -> bool:
    """The last line of a title may be a place, such as "Sierra Leone", but that has no initials and no marks."""
    return bool(re.search(rf"\b[A-Z]\.|{_MARK}", text) and _names(text, words))


def _author_lines(under: Sequence[Line], reach: int, words: ArticleWords) -> list[Line]:
    """A link or a translation of the title may come first. Half a list is worse than none."""
    at = next((at for at, line in enumerate(under[:reach]) if _names(line.text, words)), None)
    if at is None:
        return []
    found = [first := under[at]]
    if at and abs(under[at - 1].size - first.size) < 0.3 and under[at - 1].text.count(",") > 1:
        return []
    for before, line in pairwise(each for each in under[at:] if each.left < first.right and each.right > first.left):
        if abs(line.size - first.size) > 0.5 or line.top - before.bottom > first.size:
            break
        unfinished = words.between_names.fullmatch(before.text.rpartition(" ")[2]) or before.text.endswith(",")
        if not _names(line.text, words):
            return [] if unfinished else found
        if not (unfinished or _MARKS.search(line.text) or words.between_names.search(line.text)):
            break
        found.append(line)
    return found


def _names(text: str, words: ArticleWords) -> list[str]:
    """None unless the whole line is people's names."""
    by = words.by.match(text)
    listed = _LETTER_MARK.sub("", _BRACKETS.sub("", text[by.end() if by else 0 :]))
    if any(each.search(listed) for each in (words.not_a_name, words.institution, _HIGHER_TAXON, re.compile(r"\d{3}"))):
        return []
    names = [name.strip() for name in words.between_names.split(_MARKS.sub(",", listed)) if name.strip(" .")]
    return names if all(_is_name(name, words) for name in names) else []


def _is_name(name: str, words: ArticleWords) -> bool:
    parts = re.sub(r"\.(?=\w{2})", ". ", name).split()
    return 1 < len(parts) < 7 and all(_NAME_PART.fullmatch(part) or part in words.particles for part in parts)
