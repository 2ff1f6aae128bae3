"""Place names to country and state. A name that could be in several countries needs support, or gets none.

A context is a sequence of counts of countries, as `countries_in` gives them, the nearest first: those of the sentence
or of the citations before, of the treatment, and of the document.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise

from kgbuild.extract.values.place_names import candidates, find_places
from kgbuild.knowledge.places import Place, Standing, countries, country_names, is_near, lookup
from kgbuild.languages.language import Language

__all__ = [
    "Context",
    "Evidence",
    "Location",
    "candidates",
    "countries_in",
    "find_places",
    "locate",
    "place_terms",
    "resolve",
    "towns_in",
    "undoubted",
]

Context = Sequence[Counter[str]]
_SUPPORT = (2.0, 1.5, 1.0)
"""What each level of a context adds to a place's standing."""
_LEADING_COUNTRY, _TOWN_IN_STATE, _POINT = 3, 6, 2
_PHRASE = re.compile(r"[^,;:()\[\]]+")
_HERBARIUM = re.compile(r"\b[A-Z]{1,6}!")
_TERMS = {
    "continent": "continent",
    "water": "waterBody",
    "region": "higherGeography",
    "state": "stateProvince",
    "county": "county",
}


class Evidence(IntEnum):
    """Why a citation has its country, from the weakest reason to the strongest."""

    NONE = 0
    ASSUMED = 1
    """It names no place that tells, and all the context is in one country."""
    INHERITED = 2
    """It names no place that tells, and follows a citation from that country."""
    SUPPORTED = 3
    """It names a place that the context or the coordinates put there."""
    IMPLIED = 4
    """It names a state, an island or the like, which needs no context."""
    NAMED = 5


@dataclass(frozen=True)
class Location:
    """`terms` has what is known of country, countryCode, stateProvince and county, or else the region or sea."""

    terms: Mapping[str, str]
    evidence: Evidence = Evidence.NONE


@dataclass(frozen=True)
class _Mention:
    places: tuple[Place, ...]
    whole: bool
    """Whether the name is a phrase by itself, and not a word or two of "5 km N of Victoria"."""


def countries_in(names: Iterable[str], language: Language) -> Counter[str]:
    """The countries to which these names point beyond doubt: the context for those that are in doubt."""
    sure = [place for name in names if (place := _sure(name, language))]
    known = [place for place in sure if place.standing >= Standing.FAMOUS]
    return Counter([place.country_code for place in known or sure if place.kind != "city"])


@lru_cache(maxsize=16384)
def _sure(name: str, language: Language) -> Place | None:
    found = _leading(candidates(name, language))
    return found[0] if found and found[0].country_code and _is_sure(found) else None


def _is_sure(leading: Sequence[Place]) -> bool:
    if len(leading) > 1 and leading[0].standing == leading[1].standing:
        return False
    return leading[0].standing >= (Standing.PLAIN if len(leading) == 1 else Standing.FAMOUS)


def _leading(found: Sequence[Place]) -> list[Place]:
    """The best known first, without those that no context short of an address could prefer to it."""
    ranked = sorted(found, key=lambda place: -place.standing)
    return [place for place in ranked if place.standing >= ranked[0].standing - 1]


def _support(codes: Collection[str], context: Context) -> dict[str, float]:
    """What the context adds to each country. If it has none of them, it still favours a neighbour."""
    found = dict.fromkeys(codes, 0.0)
    for level, (weight, counts) in enumerate(zip(_SUPPORT, context, strict=False)):
        for code in filter(counts.get, found):
            found[code] += weight * (max(counts[code] / max(counts.values()), 0.5) if level else 1)
    if not any(found.values()):
        for code in found.keys() & countries().keys():
            found[code] += any(counts[each] for counts in context[:2] for each in countries()[code].countries)
    return found


@lru_cache(maxsize=16384)
def undoubted(name: str, language: Language) -> Place | None:
    """The place that a name means in any context."""
    leading = _leading(candidates(name, language))
    return leading[0] if len(leading) == 1 and leading[0].standing >= Standing.FAMOUS else None


def resolve(name: str, language: Language, context: Context = ()) -> Place | None:
    """The place meant by one name of a list or a sentence."""
    leading = _leading(candidates(name, language))
    if not leading:
        return None
    support = _support([place.country_code for place in leading], context)
    scored = sorted(((place.standing + support[place.country_code], place) for place in leading), reverse=True)
    score, place = scored[0]
    if len(scored) > 1 and score - scored[1][0] < 1:
        return None
    if place.standing >= Standing.FAMOUS or (place.standing == Standing.PLAIN and not any(context)):
        return place
    attested = any(counts[place.country_code] for counts in context)
    listed = place.standing == Standing.PLAIN and place.kind != "city" and len(context[0]) > 1 if context else False
    return place if listed or (attested and score > Standing.PLAIN) else None


def locate(
    phrases: Sequence[str | None],
    language: Language,
    point: tuple[float, float] | None = None,
    before: str | None = None,
    context: Context = (),
) -> Location:
    """Where one citation is from, by all its place phrases in the order written.

    `point` is its latitude and longitude, and `before` the country code of the citation before it or of the heading
    above it. Coordinates choose between readings, but never overrule a country that is named.
    """
    mentions = [mention for phrase in phrases if phrase for mention in _mentions(phrase, language)]
    if before and _by_point(before, point) >= 0 and _only_a_county_tells(mentions):
        mentions = [mention for mention in mentions if any(each.country_code == before for each in mention.places)]
    own = _votes(mentions)
    around = [Counter([before] if before else []), *context]
    support = _support(own, around)
    scores = {code: votes + support[code] + _by_point(code, point) for code, votes in own.items()}
    (code, best), (_, second) = [*sorted(scores.items(), key=lambda item: -item[1]), ("", 0.0), ("", 0.0)][:2]
    attested = any(counts[code] for counts in around) or _by_point(code, point) > 0
    enough = best >= Standing.PLAIN if attested or not any(around) else own.get(code, 0) >= Standing.FAMOUS
    usual = before or next((counts.most_common(1)[0][0] for counts in context if counts), code)
    if code != usual and _by_point(usual, point) > 0 and not _is_spelt_out(code, phrases):
        enough = False  # "Central Macedonia", on the Greek side of the border
    if enough and best - second >= 1 and best - second > best / 5:
        return Location(_terms(code, mentions), _evidence(code, own, mentions))
    fallback = before or _sole_country(context)
    rivals = [votes for code, votes in own.items() if code != fallback and votes >= own.get(fallback or "", 0)]
    if fallback and max(rivals, default=0) < Standing.MINOR and _by_point(fallback, point) >= 0:
        return Location(_terms(fallback, mentions), Evidence.INHERITED if before else Evidence.ASSUMED)
    wide = (place for mention in mentions for place in mention.places if not place.country_code)
    return Location(place_terms(next(wide, None)))


def _only_a_county_tells(mentions: Sequence[_Mention]) -> bool:
    """The gazetteer has the counties of few countries: there is a York County in New Brunswick too."""
    places = [place for mention in mentions for place in mention.places]
    return {place.kind for place in places if place.standing >= Standing.PLAIN or place.kind == "county"} == {"county"}


def _is_spelt_out(code: str, phrases: Sequence[str | None]) -> bool:
    """Whether a phrase is just the name of the country, or of a well-known place in it."""
    names = (name.strip(" .") for phrase in phrases for name in _PHRASE.findall(phrase or ""))
    found = (place for name in names for place in lookup(name))
    return any(place.country_code == code and place.standing >= Standing.PLAIN for place in found)


def _mentions(phrases: str, language: Language) -> Iterator[_Mention]:
    phrases = _HERBARIUM.sub("", phrases)
    if found := candidates(phrases.strip(), language):
        yield _Mention(found, True)
        return
    for phrase in (each.strip(" \n\"'“”‘’•–-") for each in _PHRASE.findall(phrases)):
        if phrase != phrase.lower() and (found := candidates(phrase, language)):
            yield _Mention(found, True)
            continue
        for start, end in find_places(phrase, 0, len(phrase), language):
            stops = phrase[:start].rstrip()[-1:] in ("", ".") and phrase[end:][:1] in ("", ".")
            yield _Mention(candidates(phrase[start:end], language), stops or phrase[start:end].isupper())


def _votes(mentions: Sequence[_Mention]) -> dict[str, float]:
    """What the citation's own names say for each country."""
    votes: dict[str, float] = defaultdict(float)
    for mention in dict.fromkeys(mentions):
        for place in mention.places:
            share = 1 if mention.whole else 0.7 if place.standing >= Standing.FAMOUS else 0.5
            leads = place.kind == "country" and mention is mentions[0] and len(_leading(mention.places)) == 1
            for code in [place.country_code] if place.country_code else place.countries:
                weight = place.standing if place.country_code else Standing.MINOR
                votes[code] += share * (weight + _LEADING_COUNTRY * leads)
    for first, second in pairwise(mentions):
        if first.whole and second.whole:
            for town in (*towns_in(first.places, second.places), *towns_in(second.places, first.places)):
                votes[town.country_code] += _TOWN_IN_STATE
    for mention in mentions:  # "France, Guadeloupe" is in Guadeloupe
        for place in _leading(mention.places)[:1]:
            holder = countries()[place.country_code].holder if place.country_code in countries() else ""
            if holder and mention.whole and place.standing >= Standing.FAMOUS:
                votes[place.country_code] += votes.pop(holder, 0)
    return votes


def towns_in(towns: Sequence[Place], states: Sequence[Place]) -> list[Place]:
    """The towns that are known to lie in one of the states, as Norway does in Maine."""
    codes = {state.location_id.removeprefix("ISO:") for state in states if state.kind == "state"}
    return [town for town in towns if town.kind in ("town", "city") and codes.intersection(town.holder.split())]


def _by_point(code: str, point: tuple[float, float] | None) -> int:
    if not point or not code:
        return 0
    return _POINT if is_near(code, *point, 0) else 0 if is_near(code, *point, 2) else -_POINT


def _sole_country(context: Context) -> str | None:
    """The one country of the nearest context that has any, if the wider ones are mostly of it too."""
    levels = [counts for counts in context if counts]
    if not levels or len(levels[0]) > 1:
        return None
    code = next(iter(levels[0]))
    return code if all(2 * counts[code] > counts.total() for counts in levels) else None


def _evidence(code: str, votes: Mapping[str, float], mentions: Sequence[_Mention]) -> Evidence:
    rival = max((each for other, each in votes.items() if other != code), default=0)
    if votes[code] < Standing.PLAIN or votes[code] - rival < 1:
        return Evidence.SUPPORTED
    named = (place for mention in mentions if mention.whole for place in mention.places if place.kind == "country")
    return Evidence.NAMED if any(place.country_code == code for place in named) else Evidence.IMPLIED


def _terms(code: str, mentions: Sequence[_Mention]) -> dict[str, str]:
    """A country's terms, with the first of its states and of its counties to be named."""
    terms = place_terms(Place("country", code, ""))
    for mention in sorted(mentions, key=lambda mention: not mention.whole):
        for place in mention.places:
            if place.country_code == code and (mention.whole or place.standing >= Standing.FAMOUS):
                terms = place_terms(place) | terms
    return terms


def place_terms(place: Place | None) -> dict[str, str]:
    """A place in Darwin Core terms."""
    if place is None:
        return {}
    terms = {_TERMS[place.kind]: place.name} if place.kind in _TERMS else {}
    if place.country_code in country_names():
        terms |= {"country": country_names()[place.country_code], "countryCode": place.country_code}
    return terms
