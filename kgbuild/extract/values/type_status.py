"""The kind of a nomenclatural type, from its name or an abbreviation: "Holotypus", "iso-", "isosintipo"."""

import re
import unicodedata
from dataclasses import dataclass

from kgbuild.languages.language import Language

_LEAD = 50
"""How many characters before a status may deny it or doubt it."""


@dataclass(frozen=True, slots=True)
class TypeStatus:
    """`status` is one English word in the singular. It is None where the text denies it: "not a paratype"."""

    start: int
    end: int
    status: str | None
    flag: str | None = None


def find_type_statuses(text: str, language: Language, start: int = 0, end: int | None = None) -> list[TypeStatus]:
    """Each kind of type named in a span of a citation. A bare "Type" gives "type"; a "type locality" is none."""
    matches = language.type_status.status.finditer(text, start, len(text) if end is None else end)
    return [_read(match, language) for match in matches]


def _read(match: re.Match[str], language: Language) -> TypeStatus:
    forms, text = language.type_status, match.string
    lead = max(0, match.start() - _LEAD), match.start()
    if forms.denial.search(text, *lead):
        return TypeStatus(*match.span(), None)
    prefix = (match["prefix"] or match["short"] or forms.initials.get(match["initials"], "")).lower()
    prefix = re.sub("[^a-z]", "", unicodedata.normalize("NFD", prefix))
    doubted = forms.doubt.search(text, *lead) or text.startswith(("?", " ?", " (?)"), match.end())
    return TypeStatus(
        *match.span(), f"{forms.spellings.get(prefix, prefix)}type", "type status doubted" if doubted else None
    )
