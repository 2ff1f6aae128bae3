"""Paragraphs, in text with one to a line, with blank lines between them, or wrapped to a width."""

import re
from collections.abc import Container, Iterator

from kgbuild.core.model import Span
from kgbuild.extract.outline.headings import match_heading
from kgbuild.extract.outline.sentences import trim
from kgbuild.languages.language import Language
from kgbuild.languages.section_labels import is_subheading, match_label

_LINE = re.compile(r"[^\n]+")
_RUN_IN = re.compile(
    r"(?<=[.)\]]) (?=\d{1,3}\. [A-Z][a-z]*\.? [A-Za-z]{3})"
    r"|(?<=[.)]) (?=(?:Hab|HAB|Distrib|DISTRIB|Distr|Ecol|Vern)\.|(?:Distribution|Habitat|Ecology|Notes?"
    r"|Remarks|Material examined|Specimens examined|Type locality|(?:Local|Common|Vernacular) names?) ?[:.])"
)
_WIDEST_WRAP = 135


def paragraphs(text: str, language: Language, cuts: Container[int] = ()) -> list[Span]:
    """No paragraph runs on from a line that ends at one of `cuts`, or into one that starts there."""
    lines = [line for match in _LINE.finditer(text) if (line := trim(text, *match.span())).start < line.end]
    width = _wrap_width(text, lines)
    found: list[Span] = []
    for before, line in zip([None, *lines], lines, strict=False):
        if (
            before
            and before.end not in cuts
            and line.start not in cuts
            and _continues(text, found[-1], before, line, width, language)
        ):
            found[-1] = Span(found[-1].start, line.end)
        else:
            found.append(line)
    return [part for paragraph in found for part in _cut_at_run_ins(text, paragraph, language)]


def opens_paragraph(line: str, language: Language) -> bool:
    """Whether a printed line starts with a label, a marked heading or a word in capitals."""
    heading = match_heading(line, 0, len(line), language)
    return bool(
        match_label(line, 0, len(line), language) or (heading and heading.marked) or re.match(r"[A-Z]{4,}[. ]", line)
    )


def _wrap_width(text: str, lines: list[Span]) -> int | None:
    """The width that the text is wrapped to, if most of its long lines stop inside a sentence."""
    lengths = sorted(line.end - line.start for line in lines)
    width = lengths[len(lengths) * 19 // 20] if lengths else 0
    ends = [text[line.end - 1] for line in lines if line.end - line.start > 0.7 * width]
    return width if width <= _WIDEST_WRAP and 2 * ends.count(".") < len(ends) else None


def _continues(text: str, paragraph: Span, before: Span, line: Span, width: int | None, language: Language) -> bool:
    stopped = text[before.end - 1] in ".?!"
    if text.count("\n", before.end, line.start) > 1:
        return (
            not stopped
            and text[line.start : line.start + 3].isalpha()
            and text[line.start : line.start + 4].islower()
            and before.end - paragraph.start > 200
        )
    first_word = text[line.start : line.start + 40].split()[0]
    full = width is not None and before.end - before.start + len(first_word) >= 0.85 * width
    if full and not stopped and not _is_heading(text, paragraph, language, then=line):
        return True
    if match_label(text, *line, language) or match_heading(text, *line, language):
        return False
    if text[line.start].islower() and not re.match(r"[a-z][.)]", first_word):
        return True
    if _is_heading(text, paragraph, language) or is_subheading(text, *paragraph):
        return False
    return full or not stopped


def _is_heading(text: str, paragraph: Span, language: Language, then: Span | None = None) -> bool:
    """Whether the paragraph so far is a whole heading, and the next line, if given, is not the rest of it."""
    heading = match_heading(text, *paragraph, language) if paragraph.end - paragraph.start < 300 else None
    if not heading or heading.end < paragraph.end:
        return False
    return then is None or (heading.marked and not _is_heading(text, Span(paragraph.start, then.end), language))


def _cut_at_run_ins(text: str, paragraph: Span, language: Language) -> Iterator[Span]:
    start = paragraph.start
    for gap in _RUN_IN.finditer(text, *paragraph):
        if (
            text[gap.end()].isalpha()
            or re.match(r"\d+\. [A-Z][a-z]?\. [a-z]", text[gap.end() : gap.end() + 12])
            or match_heading(text, gap.end(), paragraph.end, language)
        ):
            yield Span(start, gap.start())
            start = gap.end()
    yield Span(start, paragraph.end)
