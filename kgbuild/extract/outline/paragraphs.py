"""Paragraphs, in text with one to a line, with blank lines between them, or wrapped to a width."""

import re
from collections.abc import Container

from kgbuild.core.model import Span
from kgbuild.extract.outline.leads import NUMBER, lead_at
from kgbuild.extract.outline.sentences import trim
from kgbuild.languages.language import Language
from kgbuild.languages.section_labels import is_subheading, match_label

_LINE = re.compile(r"[^\n]+")
_NUMBERED = re.compile(rf"{NUMBER} +[A-Z]")
_CAPITALS = re.compile(r"[A-Z]{4,}[. ]")
_UNFINISHED = re.compile(r"(?:[,&(-]|\b(?:ex|et|in|and|de|van|var\.|subsp\.|sp\.|[A-Z]\.[A-Z]\.))$")
_WIDEST_WRAP = 135
_LONGEST_HEADING = 160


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
    return found


def opens_paragraph(line: str, language: Language) -> bool:
    """Whether a printed line starts with a label, a word in capitals, or a name after a number or a rank."""
    lead = lead_at(line, 0, len(line), language)
    marked = lead and lead.likely and (lead.style != "bare" or language.links.new.search(line))
    return bool(marked or match_label(line, 0, len(line), language) or _CAPITALS.match(line))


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
            and not _starts_with_name(text, line, language)
        )
    first_word = text[line.start : line.start + 40].split()[0]
    full = width is not None and before.end - before.start + len(first_word) >= 0.85 * width
    named = paragraph.end - paragraph.start < _LONGEST_HEADING and _starts_with_name(text, paragraph, language)
    if (full and not stopped and not named) or (named and _UNFINISHED.search(text, before.end - 8, before.end)):
        return True
    if match_label(text, *line, language) or _starts_with_name(text, line, language) or _NUMBERED.match(text, *line):
        return False
    if text[line.start].islower():
        return True
    return full if named else not is_subheading(text, *paragraph) and (full or not stopped)


def _starts_with_name(text: str, line: Span, language: Language) -> bool:
    lead = lead_at(text, *line, language)
    return bool(
        lead and lead.likely and (lead.style != "bare" or lead.word != lead.genus or line.end - line.start < 45)
    )
