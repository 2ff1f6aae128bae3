"""Once a paragraph has gone from its description to the range or the notes, more words on organs are a note."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.extract.outline.sections import Passage
from kgbuild.extract.outline.sentences import sentences
from kgbuild.extract.outline.wording import count_sizes, is_remark, is_telegraphic
from kgbuild.languages.language import Language
from kgbuild.languages.section_labels import kind_of_label

_AFTER_DESCRIPTION = ("distribution", "habitat", "notes", "vernacular")
_LONGEST_NOTE = 300
_FEWEST_SIZES = 3


def without_afterthoughts(text: str, found: Sequence[Passage], language: Language) -> Iterator[Passage]:
    described = left = surely = False
    for before, passage in zip([None, *found], found, strict=False):
        section = passage.section
        if before and "\n" in text[before.section.end : section.start]:
            described = left = surely = False
        if section.kind != "description":
            left |= described and _leaves(text, passage, language)
            surely |= left and (passage.labelled or section.kind == "distribution")
        elif left and not _resumes(text, passage, language, surely_left=surely):
            passage = replace(passage, section=replace(section, kind="text"))
        else:
            described, left, surely = True, False, False
        yield passage


def _leaves(text: str, passage: Passage, language: Language) -> bool:
    section = passage.section
    return section.kind in _AFTER_DESCRIPTION or (
        section.kind == "text" and is_remark(text[section.start : section.end], language)
    )


def _resumes(text: str, passage: Passage, language: Language, *, surely_left: bool) -> bool:
    """It takes a label, or a long and telegraphic stretch. After a mere aside, sizes are enough."""
    section = passage.section
    if passage.labelled or (section.label and kind_of_label(section.label, language) == "text"):
        return True
    words = text[section.start : section.end]
    each = [text[slice(*span)] for span in sentences(text, section.start, section.end, language)]
    terse = 2 * sum(is_telegraphic(sentence, language) for sentence in each) >= len(each)
    if len(words) >= _LONGEST_NOTE:
        return terse or bool(section.label) or not surely_left or count_sizes(words) >= _FEWEST_SIZES
    return terse and not surely_left and count_sizes(words) > 0
