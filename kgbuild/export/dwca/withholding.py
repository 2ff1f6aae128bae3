"""Keeping out of an archive, in every column, what is left out of one.

GBIF falls back on the verbatim columns, and people read the sentence.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from kgbuild.core import flags
from kgbuild.store.facts import Fact

_BETWEEN_PARTS = re.compile(r"[,;:] |[()]")
_FALLBACKS = {
    ("decimalLatitude",): flags.COORDINATES,
    ("eventDate",): {"verbatimEventDate"},
    ("minimumElevationInMeters", "maximumElevationInMeters"): {"verbatimElevation"},
    ("minimumDepthInMeters", "maximumDepthInMeters"): {"verbatimDepth"},
}
"""The columns that are published only beside one of the values that were read from them."""
_POINT = flags.COORDINATES - {"decimalLatitude", "decimalLongitude", "geodeticDatum"} | {"verbatimLabel"}
_OUTDATED_BY = {
    "decimalLatitude": _POINT,
    "decimalLongitude": _POINT,
    "locality": flags.LOCALITY - {"locality"} | {"verbatimLabel"},
    "countryCode": {"continent", "higherGeography", "locationID"},
    "stateProvince": {"county", "higherGeography", "locationID"},
    "eventDate": flags.DATE - {"eventDate"},
    "minimumElevationInMeters": {"verbatimElevation"},
    "maximumElevationInMeters": {"verbatimElevation"},
}
"""The columns that would undo a curator's change to a term."""


def without_fallbacks(terms: dict[str, str], fact: Fact) -> dict[str, str]:
    """A record's terms, less those from which a missing or a corrected value could be read again."""
    gone = {term for changed, outdated in _OUTDATED_BY.items() if fact.overrules(changed) for term in outdated}
    gone |= {term for read, verbatim in _FALLBACKS.items() if not terms.keys() & read for term in verbatim}
    kept = {term: value for term, value in terms.items() if term not in gone}
    if fact.hides_place and "verbatimCoordinates" in gone and (point := fact.terms.get("verbatimCoordinates")):
        return {term: value.replace(point, "[…]") for term, value in kept.items()}
    return kept


class HiddenPlaces:
    """The text that would give away a place that a curator has changed or blanked, whichever record quotes it."""

    def __init__(self, records: Iterable[Fact]) -> None:
        self._sentences: set[str] = set()
        self._words: dict[object, set[str]] = defaultdict(set)
        for fact in records:
            if fact.hides_place:
                self._sentences.add(fact.text)
                self._words[fact.taxon.iri] |= {fact.text, *_hidden_words(fact)}

    def given_away_by(self, fact: Fact, text: str) -> bool:
        return text in self._sentences or any(words in text for words in self._words.get(fact.taxon.iri, ()))


def _hidden_words(fact: Fact) -> Iterator[str]:
    """Each axis of the point, and each part of the locality that the record no longer shows."""
    terms = fact.terms
    moved = fact.overrules("decimalLatitude") or fact.overrules("decimalLongitude")
    written = {"verbatimCoordinates": moved, "verbatimLocality": fact.overrules("locality")}
    shown = " ".join(terms.get(term, "") for term in ("locality", "stateProvince", "country")).casefold()
    for term in filter(written.get, written):
        parts = (part.strip(" .") for part in _BETWEEN_PARTS.split(terms.get(term, "")))
        yield from (part for part in parts if len(part) > 3 and part.casefold() not in shown)
