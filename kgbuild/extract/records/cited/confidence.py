"""The evidence on whether a record is free of wrong values. A logistic regression makes a probability of it."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise

from kgbuild.extract.records.cited.readings import Reading
from kgbuild.extract.records.cited.tagger import Field, Kind
from kgbuild.languages.language import Language

_VALUES: dict[Kind, str] = {
    "country": "countryCode",
    "coordinates": "decimalLatitude",
    "elevation": "minimumElevationInMeters",
    "date": "eventDate",
    "collector": "recordedBy",
    "number": "recordNumber",
    "type": "typeStatus",
    "institution": "institutionCode",
}
_LIST_GAP = 30
_SINGLE: tuple[Kind, ...] = ("country", "coordinates", "date", "collector", "number")


def evidence(text: str, reading: Reading, language: Language) -> dict[str, float]:
    citation, fields = reading.citation, reading.fields
    given = [
        field for kind, term in _VALUES.items() if fields.get(term) is not None and (field := citation.first(kind))
    ]
    words = text[citation.start : citation.end]
    tagged = sum(field.end - field.start for field in citation.fields)
    amounts = {
        "bias": 1.0,
        "least sure value": _surety(min((field.probability for field in given), default=1)),
        "least sure field": _surety(min((field.probability for field in citation.fields), default=0)),
        "doubt of values": sum(1 - field.probability for field in given),
        "bounds": _surety(citation.probability),
        "untagged": math.log1p(max(0, len(words) - tagged - 3 * len(citation.fields))) / 4,
        "values": len(given) / 4,
        "prose": math.log1p(sum(word in language.specimens.classes["verb"] for word in words.split())),
    }
    facts = {
        f"country {reading.evidence.name.lower()}": True,
        "flagged": bool(fields.flags),
        "bulleted": "•" in text[max(0, citation.start - 3) : citation.end],
        "quoted": bool(re.search(r'(?<![\d.])"', words)),
        "back reference": bool(citation.first("same")),
        "few fields": len({field.kind for field in citation.fields}) < 3,
        "a field twice": any(len(citation.all(kind)) > 1 for kind in _SINGLE),
        "depositories apart": _apart(citation.all("institution")),
        "unread field": any(citation.first(kind) and fields.get(term) is None for kind, term in _VALUES.items()),
        "number, no collector": "number" in fields.groups and "collector" not in fields.groups,
        "year only": len(str(fields.get("eventDate"))) == 4 and bool(fields.get("eventDate")),
    }
    borrowed = {
        f"borrowed {group}": True for group in ("type", "date", "collector", "locality") if group in reading.borrowed
    }
    return amounts | {name: 1.0 for name, holds in (facts | borrowed).items() if holds}


def _apart(fields: Sequence[Field]) -> bool:
    return any(second.start - first.end > _LIST_GAP for first, second in pairwise(fields))


def _surety(probability: float) -> float:
    """From 0 at no chance to 1 at 999 in 1,000."""
    return -math.log10(max(1 - probability, 0.001)) / 3
