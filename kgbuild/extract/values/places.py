"""Place names to country and state. A name that could be in several countries needs context, or gets none."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from kgbuild.core.model import Span
from kgbuild.knowledge.places import Place, country_names, is_abbreviation, lookup
from kgbuild.languages.language import Language

_WORD = re.compile(r"[^\W\d_][\w'-]*\.?|&")
_RANK = {
    "continent": 0,
    "region": 0,
    "water": 0,
    "country": 1,
    "state": 2,
    "area": 2,
    "city": 3,
    "county": 4,
    "town": 5,
}
_MOST_WORDS = 7


def candidates(name: str, language: Language) -> list[Place]:
    """What a name can mean, looking past "southern", "Province" and the like if need be."""
    name = " ".join(name.split())
    if language.places.county.search(name):
        return [place for place in lookup(language.places.county.sub(" County", name)) if place.kind == "county"]
    for _ in range(3):
        found = lookup(name) or lookup(re.sub(r" Is?\.$", " Islands", name))
        shorter = (
            language.places.after.sub("", name)
            if language.places.after.search(name)
            else language.places.before.sub("", name)
        )
        if found or shorter == name:
            return found
        name = shorter
    return []


def find_places(text: str, start: int, end: int, language: Language) -> Iterator[Span]:
    """The longest gazetteer names in a span, except those of rivers, counties and such that are named after them."""
    words, i = list(_WORD.finditer(text, start, end)), 0
    while i < len(words):
        size = next(
            (
                size
                for size in _sizes(text, words, i, language)
                if _listed(text, words[i].start(), words[i + size - 1].end())
            ),
            0,
        )
        if size:
            first, last = words[i].start(), words[i + size - 1].end()
            last -= text[last - 1] == "." and not is_abbreviation(text[first:last])
            if not language.places.feature.match(text, last, end) and not language.places.feature_before.search(
                text, max(start, first - 8), first
            ):
                yield Span(first, last)
        i += size or 1


def _sizes(text: str, words: list[re.Match[str]], i: int, language: Language) -> range:
    size = 0
    while size < _MOST_WORDS and i + size < len(words):
        word = words[i + size]
        joined = not size or text[words[i + size - 1].end() : word.start()] in ("", " ", "\n")
        if not joined or not (word[0][0].isupper() or (size and word[0].lower() in language.places.links)):
            break
        size += 1
    return range(size, 0, -1)


def _listed(text: str, start: int, end: int) -> bool:
    name = text[start:end]
    return bool(lookup(name)) and (len(name) > 3 or name in ("USA", "UK", "UAE") or is_abbreviation(name))


def countries_in(names: Iterable[str], language: Language) -> Counter[str]:
    """The countries to which these names point beyond doubt: the context for those that are in doubt."""
    return Counter(place.country_code for name in names if (place := resolve(name, language)) and place.country_code)


def resolve(name: str, language: Language, context: Sequence[Counter[str]] = ()) -> Place | None:
    """The place meant. `context` holds the countries named around it, the nearest context first."""
    found = candidates(name, language)
    if not found:
        return None
    best = min(_RANK[place.kind] for place in found)
    leading = [place for place in found if _RANK[place.kind] <= (2 if best == 1 else best)]
    if len(leading) == 1 and best <= 1:
        return leading[0]
    for distance, countries in enumerate(context):
        pool = found if distance == 0 and best > 2 else leading
        agreeing = sorted(
            (place for place in pool if countries[place.country_code]), key=lambda p: -countries[p.country_code]
        )
        if len(agreeing) == 1 or (
            agreeing and countries[agreeing[0].country_code] > 2 * countries[agreeing[1].country_code]
        ):
            return agreeing[0]
    american = [place for place in leading if place.country_code in ("US", "CA") and place.kind == "state"]
    if len(leading) > 1 and american and best == 2:  # "Florida" is also a department of Uruguay
        return american[0]
    ordinary = language.dictionary.is_word(name.lower()) and not american and leading[0].kind != "area"
    return leading[0] if len(leading) == 1 and best <= 3 and not ordinary else None


def place_terms(place: Place | None) -> dict[str, str]:
    """A place in Darwin Core terms."""
    if place is None:
        return {}
    term = {
        "continent": "continent",
        "water": "waterBody",
        "region": "higherGeography",
        "state": "stateProvince",
        "county": "county",
    }.get(place.kind)
    terms = {term: place.name} if term else {}
    if place.country_code in country_names():
        terms |= {"country": country_names()[place.country_code], "countryCode": place.country_code}
    return terms
