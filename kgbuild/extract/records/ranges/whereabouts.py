"""Where each place of a sentence lies, by the places that hold it, those beside it, and the treatment's others."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from kgbuild.core.model import Span
from kgbuild.extract.records.ranges.claims import Sentence
from kgbuild.extract.values.places import Context, candidates, countries_in, find_places, resolve, towns_in, undoubted
from kgbuild.knowledge.places import Place, Standing, countries, states

_HOLDS = re.compile(r"[ ]?[(:]")
_CODES = re.compile(r"\b[A-Z]{2,3}\b(?:(?:, | and |, and )[A-Z]{2,3}\b)+")
_CODED_COUNTRIES = (("US", "CA"), ("BR",), ("AU",))
"""Those whose states are commonly written as codes."""


def coded_states(text: str, span: Span) -> Iterator[tuple[Span, list[Place]]]:
    """In "ON, QC, NB", each code with its readings. All the codes of a list must be of one part of the world."""
    for run in _CODES.finditer(text, *span):
        codes = list(re.finditer(r"[A-Z]+", run[0]))
        fitting = [
            group
            for group in _CODED_COUNTRIES
            if all(any(f"ISO:{country}-{code[0]}" in states() for country in group) for code in codes)
        ]
        for code in codes if fitting else ():
            found = (states().get(f"ISO:{country}-{code[0]}") for group in fitting for country in group)
            standing = Standing.PLAIN if len(codes) > 2 else Standing.MINOR
            places = [place._replace(standing=standing) for place in found if place]
            yield Span(run.start() + code.start(), run.start() + code.end()), places


def whereabouts(
    sentence: Sentence, names: Mapping[Span, str], context: Callable[[], Context]
) -> dict[Span, Place | None]:
    """`names` has the words of each of the sentence's places. The `context` is slow, so asked for only if needed."""
    language, coded = sentence.language, dict(coded_states(sentence.text, sentence.span))
    names = {span: _listed_name(name, sentence) for span, name in names.items()}
    alone = {span: undoubted(name, language) for span, name in names.items()}
    around = [countries_in(names.values(), language), *context()] if coded or not all(alone.values()) else []
    alone = {span: place or resolve(names[span], language, around) for span, place in alone.items()}
    found: dict[Span, Place | None] = {}
    holders: list[tuple[int, Place]] = []
    for i, span in enumerate(sentence.places):
        while holders and holders[-1][0] <= span.start:
            holders.pop()
        readings = coded.get(span) or candidates(names[span], language)
        holder = holders[-1][1] if holders else None
        following = sentence.places[i + 1] if i + 1 < len(sentence.places) else None
        qualifier = alone[following] if following and _qualifies(sentence, span, following) else None
        found[span] = (
            _within(readings, holder, sole=True)
            or _within(readings, qualifier, sole=len(sentence.places) == 2)
            or (_by_code(readings, around) if span in coded else _under(holder, alone[span], readings, around))
        )
        if (place := found[span]) and (end := _end_of_held(sentence, span)):
            holders.append((end, place))
    return found


def _listed_name(name: str, sentence: Sentence) -> str:
    """The well-known name in a phrase such as "lowland Ecuador"."""
    if candidates(name, sentence.language):
        return name
    inner = [name[start:end] for start, end in find_places(name, 0, len(name), sentence.language)]
    known = [each for each in inner if any(p.standing >= Standing.FAMOUS for p in candidates(each, sentence.language))]
    return known[0] if len(known) == 1 else name


def _end_of_held(sentence: Sentence, head: Span) -> int | None:
    """How far a place holds those in the bracket or after the colon that follows: "Mexico (Sonora)", "Peru: Cusco"."""
    if not (mark := _HOLDS.match(sentence.text, head.end)):
        return None
    ends = (aside.end for aside in sentence.asides if aside.start <= mark.end() <= aside.end)
    return min(ends, default=len(sentence.text))


def _qualifies(sentence: Sentence, span: Span, following: Span) -> bool:
    return bool(sentence.words.qualifying_gap.fullmatch(sentence.text, span.end, following.start))


def _within(readings: Sequence[Place], outer: Place | None, *, sole: bool) -> Place | None:
    """The reading that lies in the outer place. A country is read as a town only if the two are `sole`."""
    if not outer or not outer.country_code or not readings:
        return None
    best = max(readings, key=lambda place: place.standing)
    own = next((place for place in readings if place.country_code == outer.country_code), None)
    if best.standing < Standing.FAMOUS or (own and own.kind == "state" and outer.kind == "country" and sole):
        return own if best.kind != "country" or (own and own.standing == best.standing) else None
    return next(iter(towns_in(readings, [outer])), None) if sole and best.kind == "country" else None


def _under(holder: Place | None, alone: Place | None, readings: Sequence[Place], around: Context) -> Place | None:
    """A little-known name under a country is some place of that country, whatever the gazetteer has elsewhere."""
    if not holder or not holder.country_code or not alone or alone.standing >= Standing.FAMOUS:
        return alone
    return alone if around[0].total() > 1 and len(readings) == 1 and alone.country_code in _borders(holder) else None


def _borders(place: Place) -> tuple[str, ...]:
    return countries()[place.country_code].countries if place.country_code in countries() else ()


def _by_code(readings: Sequence[Place], around: Sequence[Counter[str]]) -> Place | None:
    attested = [place for place in readings if any(counts[place.country_code] for counts in around[:2])]
    likely = attested or [place for place in readings if place.standing >= Standing.PLAIN]
    return likely[0] if len(likely) == 1 else None


def only_holds_territories(sentence: Sentence, span: Span, found: Mapping[Span, Place | None]) -> bool:
    """Whether a country is named only as the owner of places with codes of their own: "France (Réunion)"."""
    place, mark = found[span], _HOLDS.match(sentence.text, span.end)
    if not place or not mark or place.kind != "country":
        return False
    end = min((aside.end for aside in sentence.asides if span.end <= aside.start <= mark.end()), default=0)
    held = [found[each] for each in sentence.places if span.end < each.start < (end or sentence.clause(span).end)]
    owners = [countries()[each.country_code].holder for each in held if each and each.country_code in countries()]
    return set(owners) == {place.country_code}
