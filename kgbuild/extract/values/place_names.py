"""The gazetteer's names in a text, and the places that a name can mean."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from kgbuild.core.model import Span
from kgbuild.knowledge.places import Place, Standing, is_abbreviation, key_of, lookup
from kgbuild.languages.language import Language

_WORD = r"([^\W\d_][\w'’]*\.?|&)"
_FIRST_WORD = re.compile(rf"(?:[\W\d_]++|[a-z]\w*+(?!['’]))*+(?:{_WORD}|$)")
"""It passes over the words that have neither a capital first nor an apostrophe."""
_NEXT_WORD = re.compile(rf"[ \n-]?{_WORD}")
_MOST_WORDS = 8
_LONGEST_NAME = 100
_LONGEST_CODE = 5
_LOOK_BACK = 20


@lru_cache(maxsize=16384)
def candidates(name: str, language: Language) -> tuple[Place, ...]:
    """What a name can mean, looking past "southern", "Province" and the like if need be."""
    name, words = " ".join(name.split()), language.places
    if len(name) > _LONGEST_NAME or words.part_elsewhere.search(name):
        return ()
    if words.county.search(name):
        return tuple(place for place in lookup(words.county.sub(" County", name)) if place.kind == "county")
    if name[:1].islower() and any(place.kind == "country" for place in lookup(words.before.sub("", name))):
        name = words.before.sub("", name)  # "central Finland" is not the region of Central Finland
    whole = name
    while not (found := _listed_or_national(name, language)):
        shorter = next((each.sub("", name) for each in (words.before, words.after) if each.search(name)), name)
        if shorter != name and words.after.search(name) and lookup(inner := words.after.sub("", name)):
            shorter = inner
        if shorter == name or not shorter:
            return ()
        name = shorter
    if name != whole and words.division.search(whole) and (parts := _divisions(found)):
        return parts
    return found


def _listed_or_national(name: str, language: Language) -> tuple[Place, ...]:
    """ "Brazilian Amazon" is in no list, but its adjective tells the country."""
    if found := _lookup(name, language):  # CALI is a herbarium
        is_code = name.isupper() and len(name) <= _LONGEST_CODE
        return tuple(place for place in found if not is_code or place.kind not in ("city", "town"))
    national = language.places.national.fullmatch(name)
    code = national and language.places.adjectives.get(national["adjective"])
    return (Place("area", code, "", Standing.FAMOUS),) if code else ()


def _divisions(found: tuple[Place, ...]) -> tuple[Place, ...]:
    """ "Niger State" is not the country, and "Coast Province" is more than a word."""
    parts = [place for place in found if place.kind in ("state", "county")]
    if not parts or any(place.kind == "area" and place.standing >= Standing.FAMOUS for place in found):
        return ()
    if any(place.kind == "country" for place in found):
        return tuple(place._replace(standing=max(place.standing, Standing.PLAIN)) for place in parts)
    return tuple(place._replace(standing=max(place.standing, Standing.MINOR)) for place in found)


def find_places(text: str, start: int, end: int, language: Language) -> Iterator[Span]:
    """The longest gazetteer names in a span, except those of rivers, counties and such that are named after them."""
    words, done = language.places, start
    for word in _FIRST_WORD.finditer(text, start, end):
        if not word[1]:
            return
        first = word.start(1)
        if not word[1].isalpha() and (elided := words.elided.match(text, first)):
            first = elided.end()
        if first < done or not text[first].isupper():
            continue
        ends = _ends(text, word.end(), end, language)
        while ends and not _listed(text[first : ends[-1]], language):
            ends.pop()
        last = ends[-1] if ends else 0
        if (national := words.national.match(text, first, end)) and national.end() > last + 1:
            last = national.end()
        if last:
            done = last
            span = Span(first, last - (text[last - 1] == "." and not is_abbreviation(text[first:last])))
            if candidates(text[first : span.end], language) and not is_namesake(text, span, language):
                yield span


def is_namesake(text: str, name: Span, language: Language) -> bool:
    """Whether the name is part of another: "China Township", "Gulf of Panama", "Central Macedonia"."""
    words, start = language.places, max(0, name.start - _LOOK_BACK)
    before = words.feature_before.search(text, start, name.start) or words.part_elsewhere.search(text, start, name.end)
    return bool(before or words.feature.match(text, name.end))


def _ends(text: str, at: int, end: int, language: Language) -> list[int]:
    """Where a name may end whose first word ends `at`: after each word, as far as they may be one name."""
    ends = [at]
    while len(ends) < _MOST_WORDS and (word := _NEXT_WORD.match(text, at, end)):
        if not (word[1][0].isupper() or text[at] == "-" or language.places.inside.fullmatch(word[1])):
            break
        ends.append(at := word.end())
    return ends


def _lookup(name: str, language: Language) -> list[Place]:
    """An abbreviation may have lost its last stop, as in "Calif; Mexico"."""
    if name.rstrip(".") in language.places.not_places:
        return []
    if translated := _translated(name.rstrip("."), language):
        return translated
    is_clipped = "." in name or (len(name) > 3 and not language.dictionary.is_word(name.lower()))
    return lookup(name) or (lookup(f"{name}.") if is_clipped else [])


def _translated(name: str, language: Language) -> list[Place]:
    if not (names := _names_by_key(language)):
        return []
    forms = [re.sub(rf"{ending}\b", plain, name) for ending, plain in language.places.name_endings if ending in name]
    if english := next(filter(None, (names.get(key_of(form)) for form in (name, *forms))), None):
        return lookup(english)
    declined = (place for form in forms if not lookup(name) for place in lookup(form))
    return [place for place in declined if place.standing >= Standing.FAMOUS]


@cache
def _names_by_key(language: Language) -> dict[str, str]:
    return {key_of(name).rstrip("."): english for name, english in language.places.names.items()}


@lru_cache(maxsize=65536)
def _listed(name: str, language: Language) -> bool:
    """Short names are mostly something else, unless they are well known."""
    found = _lookup(name, language)
    if len(name.rstrip(".")) > 3 or is_abbreviation(name):
        return bool(found)
    return any(place.standing >= Standing.FAMOUS for place in found) and (name.isupper() or len(name.rstrip(".")) == 3)
