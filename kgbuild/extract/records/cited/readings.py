"""A citation in its list. It takes from those before it only what the list's style implies."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from kgbuild.core.model import Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited.depositories import UNIQUE_TYPES, status_of
from kgbuild.extract.records.cited.splitter import Citation
from kgbuild.extract.records.cited.stated import stated_fields, surroundings, written
from kgbuild.extract.records.cited.tagger import Field, Kind
from kgbuild.extract.records.fields import Fields
from kgbuild.extract.values.coordinates import Coordinates, find_coordinates, settle
from kgbuild.extract.values.dates import Order, date_order
from kgbuild.extract.values.places import Evidence, Location, countries_in, locate
from kgbuild.extract.values.type_status import find_type_statuses

PLACE_KINDS: tuple[Kind, ...] = ("country", "state", "county", "locality")
_SITE = ("locality", "coordinates", "elevation", "depth")
_GROUPS = {"place": _SITE, "date": ("date",), "collector": ("collector",), "habitat": ("habitat",)}
_EVENT = (*_SITE, "date", "collector", "habitat", "method", "age")
_HEADS = re.compile(r" ?(?:[:.•(]|- )|\)")
_NEXT_REGION = re.compile(r"(?<=[ .]- )[A-Z][^:;,\d]{2,60}:")
_UNREAD_NAME = re.compile(r"(?<=\. )([A-Z][a-zà-ÿ]{3,}) ?: (?:[a-z]+ ){0,2}$")
_UNREAD_COLLECTION = re.compile(r"[.;)] (?:[A-Z][\w.'-]* (?:[a-z]{1,3} |& ){0,2}){1,6}(?:\d|s\. ?n\b)|[\n•]")
_LABEL = re.compile(r"(?<!\w )\b(\w+) ?[:.][ -]*$")
_METRES = re.compile(r"\d ?(?:m|ft)\b")
_PLACE_IN_HABITAT = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+")
_LOOK_BACK, _LONGEST_LABEL = 300, 20
_FEW = 2


@dataclass(frozen=True)
class Heading:
    """What holds for the citations that follow: the country and the state as written, and a status such as paratype."""

    country: str | None = None
    state: str | None = None
    status: str | None = None


@dataclass(frozen=True)
class Reading:
    citation: Citation
    fields: Fields
    heading: Heading = Heading()
    evidence: Evidence = Evidence.NONE
    """For the country."""
    borrowed: frozenset[str] = frozenset()
    """The groups of terms that it has from another citation."""


class Setting:
    """What the whole document shows. Each is sought only if a record needs it."""

    def __init__(self, page: IndexedText) -> None:
        self._page = page

    @cached_property
    def order(self) -> Order:
        return date_order(self._page.text, self._page.language)

    @cached_property
    def countries(self) -> Counter[str]:
        places = (self._page.words(each) for each in self._page.entities if each.type == "GeographicalLocation")
        return countries_in(places, self._page.language)

    @cached_property
    def marine(self) -> bool:
        text, words = self._page.text, self._page.language.specimens
        spare = sum(len(words.marine.find_all(line)) for line in text.split("\n")) - _FEW
        return spare > 0 and len(list(islice(words.terrestrial.finditer(text), spare))) < spare


def read_citation(
    page: IndexedText, citation: Citation, last: Reading | None, types: Mapping[str, Reading], setting: Setting
) -> Reading:
    """`last` is the citation before it, and `types` the first citation of each type status."""
    marine = bool(citation.first("elevation", "depth")) and setting.marine
    fields = stated_fields(page, citation, setting.order, marine + bool(last and "depth" in last.fields.groups))
    source, groups = _referent(page, citation, last, types)
    origin = source if source and "locality" in groups else last
    if origin and origin is last and _after_unread_heading(page, citation, origin.citation):
        source = origin = None
    country, state = _region(page.text, citation, origin)
    evidence = _read_place(page, citation, fields, Heading(country, state), origin, setting)
    if not fields.get("countryCode") and origin and origin.fields.get("countryCode"):
        country = state = None  # the list may have left that country
    carried = _read_status(page, citation, fields, last)
    own = set(fields.groups)
    if source:
        unread = _restated(page, citation)
        _borrow(fields, source.fields, [group for group in groups if group not in unread])
    borrowed = set(fields.groups) - own
    borrowed |= {"type"} if "type" in own and not citation.first("type") else set()
    heading = Heading(*_region_after(page, citation, country, state), carried)
    return Reading(citation, fields, heading, evidence, frozenset(borrowed))


def _referent(
    page: IndexedText, citation: Citation, last: Reading | None, types: Mapping[str, Reading]
) -> tuple[Reading | None, Sequence[str]]:
    """The citation that this one leans on, and for which groups of terms."""
    if not (same := citation.first("same")):
        return last, _left_unsaid(page, citation, last.citation) if last else ()
    text, words = page.text, page.language.specimens
    named = [each.status for each in find_type_statuses(text, page.language, same.start, same.end) if each.status]
    source = types.get(named[0], types.get("holotype") if named[0] == "type" else None) if named else last
    meant = words.referred_to.search(text, same.start, citation.end)
    if meant and meant.start() <= same.end and not (last and _cites(text, last.citation, meant[1])):
        return None, ()
    phrase = text[same.start : same.end]
    said = [group for name, pattern in words.same.items() if pattern.search(phrase) for group in _GROUPS[name]]
    bare = " " not in phrase and not citation.first("date", "collector", "number")  # "ibid." and nothing of its own
    whole = words.whole_event.search(phrase) or not said or bare
    return source, _EVENT if whole else (*said, *_left_unsaid(page, citation, source.citation if source else citation))


def _cites(text: str, citation: Citation, number: str) -> bool:
    return text.find(number, citation.start, citation.end) >= 0


def _left_unsaid(page: IndexedText, citation: Citation, last: Citation) -> Sequence[str]:
    """ "Klaine 186, Sibang; 719, Akok" has one collector, and "Bontoc, Ramos 17, Elmer 8" one place."""
    collector = ("collector",) if _goes_on_numbering(page.text, citation, last) else ()
    if len(gap := page.text[last.end : min(citation.start, last.end + 9)]) > 8 or "\n" in gap or "•" in gap:
        return collector
    event, place = last.first("collector", "number", "date"), last.first(*PLACE_KINDS, "same")
    place_leads = event and (not place or place.start < event.start)
    has_event = citation.first("collector", "number", "date")
    named = any(_PLACE_IN_HABITAT.search(page.text, each.start, each.end) for each in citation.all("habitat"))
    placed = named or citation.first(*PLACE_KINDS, "coordinates", "same")
    return (*_SITE, *collector) if place_leads and has_event and not placed else collector


def _goes_on_numbering(text: str, citation: Citation, last: Citation) -> bool:
    """A bare number is of the last collector, unless a name and a number that were not read stand between."""
    if not citation.fields or citation.fields[0].kind != "number" or citation.first("collector"):
        return False
    since = max((field.end for field in last.all("collector", "number")), default=last.end)
    is_series = text[citation.fields[0].start].isupper() and text[last.end : citation.start].strip() == ","
    return (
        not is_series
        and citation.start - since < 2 * _LOOK_BACK
        and not _UNREAD_COLLECTION.search(text, since, citation.fields[0].end)
    )


def _restated(page: IndexedText, citation: Citation) -> list[str]:
    """After "same data but", a "leg." tells of someone else and metres of another height, even if neither was read."""
    cues = {"collector": page.language.specimens.collecting, "elevation": _METRES}
    same = citation.first("same")
    return [group for group, cue in cues.items() if same and cue.search(page.text, same.end, citation.end)]


def _borrow(fields: Fields, source: Fields, groups: Sequence[str]) -> None:
    """A place of its own has its own coordinates and elevation."""
    moved = fields.get("locality") not in (None, source.get("locality"))
    fields.inherit(source, [group for group in groups if not (moved and group in _SITE)])
    agrees = fields.get("countryCode") in (None, source.get("countryCode")) and not fields.get("stateProvince")
    if "locality" in groups and not moved and agrees and "country" in source.groups:
        fields.groups["country"] = source.groups["country"]


def _region(text: str, citation: Citation, origin: Reading | None) -> tuple[str | None, str | None]:
    """The country and the state of the heading above, as far as the citation names none."""
    if not origin or citation.first("country", "state"):
        return None, None
    ends_state = _NEXT_REGION.match(text, citation.start)
    return origin.heading.country, None if ends_state else origin.heading.state


def _after_unread_heading(page: IndexedText, citation: Citation, last: Citation) -> bool:
    """A heading ends the region above, even if it was not read as a place. It is set off by a dash, or is a name."""
    if citation.first("same"):
        return False
    since = max(last.fields[-1].end if last.fields else last.end, citation.start - _LOOK_BACK)
    dashed = _NEXT_REGION.search(page.text, since, citation.end)
    name = _UNREAD_NAME.search(page.text, since, citation.start)
    is_place = name and citation.first("locality") and not page.language.dictionary.is_word(name[1].lower())
    return bool(is_place or (dashed and dashed.start() < citation.start))


def _region_after(
    page: IndexedText, citation: Citation, country: str | None, state: str | None
) -> tuple[str | None, str | None]:
    """A country heads the list if it comes before the locality; a state only if it is also set off, as by a colon."""
    locality = citation.first("locality")
    heads = [field for field in citation.all("country", "state") if not locality or field.start < locality.start]
    for field in heads[::-1]:
        if field.kind == "country":
            country = written(page, field)
        elif _HEADS.match(page.text, field.end):
            state = written(page, field)
    return country, state


def _read_place(
    page: IndexedText, citation: Citation, fields: Fields, above: Heading, origin: Reading | None, setting: Setting
) -> Evidence:
    named = citation.all(*PLACE_KINDS)
    before = origin.fields.get("countryCode") if origin and not citation.first("country") else None
    point = _coordinates(page, citation)
    axes = (
        (point.latitude, point.longitude)
        if point and point.latitude is not None and point.longitude is not None
        else None
    )
    located = _located(page, named, above, axes, str(before) if before else None, setting)
    terms = {} if located.evidence == Evidence.ASSUMED else dict(located.terms)
    fields.set("country", None, **terms)
    if point:
        fields.set_coordinates(page, settle(point, terms.get("countryCode"), page.language))
    elif field := citation.first("coordinates"):
        fields.set("coordinates", verbatimCoordinates=written(page, field))
    _read_locality(page, named, fields, None if "stateProvince" in terms else above.state)
    return located.evidence


def _located(
    page: IndexedText,
    named: Sequence[Field],
    above: Heading,
    point: tuple[float, float] | None,
    before: str | None,
    setting: Setting,
) -> Location:
    """A list does not change country at a county. Nor does a heading overrule a place that is surely elsewhere."""
    own, context = [written(page, field) for field in named], [Counter[str](), setting.countries]
    located = locate([above.country, above.state, *own], page.language, point, before, context)
    code, kinds = located.terms.get("countryCode"), [field.kind for field in named]
    if not before or "state" in kinds:
        return located
    if kinds[:1] == ["county"] and code != before:
        return located if code and point else locate([], page.language, point, before if point else None)
    if code == before and above.country and not point:
        alone = locate(own, page.language, None, before, context)
        if alone.evidence >= Evidence.IMPLIED and alone.terms.get("countryCode") != code:
            return Location({})
    return located


def _coordinates(page: IndexedText, citation: Citation) -> Coordinates | None:
    field = citation.first("coordinates")
    span = surroundings(citation, field) if field else Span(citation.start, citation.end)
    return find_coordinates(page.text, page.language, *span)


def _read_locality(page: IndexedText, named: Sequence[Field], fields: Fields, district: str | None) -> None:
    """The locality is without the country, and without a state that leads it, unless the gazetteer lacks these."""
    known = {"country": fields.get("countryCode"), "state": fields.get("stateProvince")}
    first = next((i for i, field in enumerate(named) if not known.get(field.kind)), len(named))
    rest = [written(page, field) for field in named[first:] if field.kind != "country" or not known["country"]]
    if rest:
        fields.set("locality", locality=", ".join(filter(None, [district, *rest])), verbatimLocality=", ".join(rest))


def _read_status(page: IndexedText, citation: Citation, fields: Fields, last: Reading | None) -> str | None:
    """Sets the type status, and gives the one that holds for the next citation: "Paratypes" does, "Holotype" not."""
    text, ends = page.text, page.language.specimens.not_types
    since = max(last.citation.end if last else 0, citation.start - _LOOK_BACK)
    carried = last.heading.status if last and not ends.search(text, since, citation.start) else None
    own = [(field, found) for field in citation.all("type") if (found := status_of(page, field))]
    if own:
        field, found = min(own, key=lambda each: (each[1].status not in UNIQUE_TYPES, each[1].status == "type"))
        if own[0][1].status == "paratype" and own[0][0] == citation.fields[0]:
            field, found = own[0]  # "Paratypes: 1 ♀, found with the holotype"
        duplicates = found.status == "isotype" and _follows_main_sheet(text, citation, field)
        fields.set("type", found.flag, typeStatus="type" if duplicates else found.status)
        event = citation.first("locality", "date", "collector", "same", "count", "catalog")
        if found.status in UNIQUE_TYPES:
            return None
        return found.status if not event or field.start < event.start else carried
    if not ends.search(text, citation.start, citation.end):
        fields.set("type", typeStatus=carried or _labelled_status(page, citation))
    return carried


def _labelled_status(page: IndexedText, citation: Citation) -> str | None:
    """That of the label in "Typus: Stone 10779 (L)"."""
    label = _LABEL.search(page.text, max(0, citation.start - _LONGEST_LABEL), citation.start)
    if not label or not citation.first("collector", "number", "institution"):
        return None
    found = find_type_statuses(page.text, page.language, *label.span(1))
    return found[0].status if found and not found[0].flag else None


def _follows_main_sheet(text: str, citation: Citation, status: Field) -> bool:
    """In "(L; iso BO)" the status is that of the duplicates, and the record is of the sheet before them."""
    sheets = citation.all("institution")
    before = [each for each in sheets if each.end <= status.start]
    return 0 < len(before) < len(sheets) and text[before[-1].end : status.start].strip("! ") == ";"
