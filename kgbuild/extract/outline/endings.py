"""Where a treatment ends before the next heading: at the back matter, or where one starts whose heading was missed."""

import re
from collections.abc import Sequence

from kgbuild.core.model import Section
from kgbuild.core.years import YEAR
from kgbuild.extract.outline.sections import Passage
from kgbuild.languages.language import Language

_LONGEST_ASIDE = 1500
"""More front matter or references in a row than this are no running head or footnote."""
_AFTER_DESCRIPTION = ("distribution", "habitat", "material")
_SUBJECT = re.compile(r"\.\s([A-Z][a-z]{3})")
_YEAR = re.compile(rf"\b{YEAR}\b")
_SHARED_SUBJECTS = 3


def own_count(text: str, passages: Sequence[Passage], language: Language) -> int:
    """How many of the passages under a heading belong to its treatment."""
    return min(_back_matter(passages), _second_description(text, passages), _second_holotype(text, passages, language))


def _back_matter(passages: Sequence[Passage]) -> int:
    first = 0
    for i, (section, tag) in enumerate((each.section, each.tag) for each in passages):
        if section.kind != "references" and (tag != "front" or section.kind != "text"):
            first = i + 1
        elif section.end - passages[first].section.start > _LONGEST_ASIDE:
            return first
        elif section.kind == "references" and section.label and not passages[i].labelled:
            return i
    return len(passages)


def _second_description(text: str, passages: Sequence[Passage]) -> int:
    """A description that goes over the same organs as the first, after the range or the specimens."""
    seen: dict[tuple[str | None, ...], set[str]] = {}
    closed: set[tuple[str | None, ...]] = set()
    for i, section in enumerate(each.section for each in passages):
        if section.kind in _AFTER_DESCRIPTION and section.kind != "material":
            closed.update(seen)
        elif section.kind == "description":
            key = section.label, section.sex, section.life_stage
            subjects = set(_SUBJECT.findall(f". {text[section.start : section.end]}"))
            least = min(_SHARED_SUBJECTS, max(2, len(subjects)))
            if key in closed and len(subjects & seen[key]) >= max(least, len(subjects) / 2):
                return _with_its_preamble(passages, i)
            seen.setdefault(key, set()).update(subjects)
    return len(passages)


def _second_holotype(text: str, passages: Sequence[Passage], language: Language) -> int:
    """One of another year, with a description between the two."""
    years: set[str] = set()
    described = False
    for i, section in enumerate(each.section for each in passages):
        described |= bool(years) and section.kind == "description"
        if own := _years_of_holotype(text, section, language):
            if described and not own & years:
                return i
            years |= own
    return len(passages)


def _years_of_holotype(text: str, section: Section, language: Language) -> set[str]:
    named = section.kind == "material" and language.labels.holotype.match(text, section.start, section.end)
    return set(_YEAR.findall(text, section.start, section.end)) if named else set()


def _with_its_preamble(passages: Sequence[Passage], at: int) -> int:
    """The synonyms and the types that lead up to a description are not the last taxon's either."""
    while at and passages[at - 1].tag in ("heading", "synonymy", "type", "diagnosis", "caption"):
        at -= 1
    return at
