"""What one citation says itself: its tagged fields, put through the value parsers."""

import re

from kgbuild.core.model import Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited.depositories import depository_terms
from kgbuild.extract.records.cited.splitter import Citation
from kgbuild.extract.records.cited.tagger import Field, Kind
from kgbuild.extract.records.fields import Fields
from kgbuild.extract.values.ages import age_terms
from kgbuild.extract.values.dates import Date, Order, find_dates
from kgbuild.extract.values.elevations import Height, parse_height
from kgbuild.extract.values.elevations import Kind as HeightKind
from kgbuild.extract.values.individuals import find_individuals, individual_terms

_LEAST_PROBABILITY = 0.5
_MARGIN, _CUE = 30, 14
_ABBREVIATED = re.compile(r"(?:\b(?:[A-Z]|al|n|Co|Mts?|Is|Prov|Distr?|env|Jr|spec|exx?|juv)|\.[A-Za-z])$")
_MONTH_BEFORE = re.compile(r"(?i)\b(?:[iv]|i[vx]|v?i{2,3}|vi|xi{0,2})[-./]\d[\d-]*,? ?$")
_TWO_LETTERS = re.compile(r"[^\W\d_]\.? ?[^\W\d_]")
_TEAM_GOES_ON = re.compile(r"[^;:()]{0,15}(?:&|,) ?")


def stated_fields(page: IndexedText, citation: Citation, order: Order, signs_of_sea: int) -> Fields:
    """All but the country, the coordinates and the type status, which depend on the citations before."""
    fields = Fields()
    _read_date(page, citation, order, fields)
    _read_height(page, citation, fields, signs_of_sea)
    _read_collection(page, citation, fields)
    _read_individuals(page, citation, fields)
    fields.set_habitat(_texts(page, citation, "habitat"), page.language)
    fields.set("method", samplingProtocol="; ".join(_texts(page, citation, "method")))
    fields.set("determiner", identifiedBy=" | ".join(dict.fromkeys(_texts(page, citation, "determiner"))))
    fields.set("typified", typifiedName=next(iter(_texts(page, citation, "name")), None))
    fields.set("depository", None, **depository_terms(page, citation))
    fields.set("age", None, **age_terms(page.text, page.language, citation.start, citation.end))
    return fields


def written(page: IndexedText, field: Field | Span) -> str:
    """A field's words, with the full stop of an abbreviation and the bracket that closes one of its own."""
    words, following = page.text[field.start : field.end], page.text[field.end : field.end + 1]
    closes = any(following == b and words.count(a) > words.count(b) for a, b in ("()", "[]"))
    return page.verbatim(field.start, field.end + (closes or (following == "." and bool(_ABBREVIATED.search(words)))))


def surroundings(citation: Citation, field: Field) -> Span:
    """A field with the untagged text next to it, in which a parser may find its label or the rest of it."""
    others = [each for each in citation.fields if each.kind != field.kind]
    start = max(
        [field.start - _MARGIN, citation.start - 2, 0] + [each.end for each in others if each.end <= field.start]
    )
    return Span(
        start, min([field.end + _MARGIN, citation.end + 12] + [e.start for e in others if e.start >= field.end])
    )


def _texts(page: IndexedText, citation: Citation, kind: Kind) -> list[str]:
    return [written(page, field) for field in citation.all(kind) if field.probability >= _LEAST_PROBABILITY]


def _read_date(page: IndexedText, citation: Citation, order: Order, fields: Fields) -> None:
    """The first date that is read whole. Of "2O Mav 1905" the year alone would be less than the label says."""
    own = citation.all("date")
    for field in own:
        dates = find_dates(page.text, page.language, *surroundings(citation, field), order)
        date = next((date for date in dates if date.start < field.end and field.start < date.end), None)
        if date and field.probability >= _LEAST_PROBABILITY and _is_whole(page.text, date, field):
            fields.set_date(page, date)
            return
    if own:
        fields.set("date", verbatimEventDate=written(page, own[0]))


def _is_whole(text: str, date: Date, field: Field) -> bool:
    if date.precision == 1 and _MONTH_BEFORE.search(text, max(0, date.start - _CUE), date.start):
        return False
    left = text[field.start : date.start] + (text[date.end : field.end] if date.precision < 2 else "")
    return not re.search(r"\w" if date.precision < 3 else r"\d", left)


def _read_height(page: IndexedText, citation: Citation, fields: Fields, signs_of_sea: int) -> None:
    """A bare "18 m" is a depth on two signs of the sea, and an elevation on none. On one it stays verbatim."""
    for field in citation.all("elevation", "depth"):
        signs = signs_of_sea + _signs_of_sea(page, citation)
        signs += field.kind == "depth" and (signs > 0 or bool(citation.first("other")))
        height = _height(page, citation, field, "Depth" if signs > 1 else "Elevation")
        if not height or height.kind.lower() in fields.groups:
            continue
        terms = height.terms(page.verbatim(height.start, height.end))
        if signs == 1 and not height.stated:
            terms = {"verbatimDepth" if field.kind == "depth" else "verbatimElevation": terms["verbatimElevation"]}
        fields.set(height.kind.lower(), height.flag, **terms)


def _height(page: IndexedText, citation: Citation, field: Field, kind: HeightKind) -> Height | None:
    """A number with no unit and no label may be anything."""
    start, end = surroundings(citation, field)
    for height in (parse_height(page.text, page.language, kind, first, end) for first in (start, field.start)):
        if height and height.start < field.end and field.start < height.end:
            return (
                height
                if height.stated
                or height.minimum is not None
                or height.maximum is not None
                or (height.flag or "").isupper()
                else None
            )
    return None


def _signs_of_sea(page: IndexedText, citation: Citation) -> int:
    """Gear and habitats count twice. "Reef" or "Sea" may be only the name of a place on land."""
    signs = page.language.specimens.marine.find_all(page.text, citation.start, citation.end)
    names = citation.all("locality", "county", "state")
    in_name = [sign[0].istitle() and any(name.start <= sign.start() < name.end for name in names) for sign in signs]
    return sum(1 if each else 2 for each in in_name)


def _read_collection(page: IndexedText, citation: Citation, fields: Fields) -> None:
    """Of several people, the collector is the first with a "leg." or a number, then one after a date, then
    the likeliest."""
    text, words, people = page.text, page.language.specimens, citation.all("collector")
    numbers = citation.all("number")

    def is_cued(field: Field) -> bool:
        around = text[max(0, field.start - _CUE) : field.start] + " " + text[field.end : field.end + _CUE // 2]
        return bool(words.collecting.search(around)) or any(0 <= each.start - field.end < _CUE // 2 for each in numbers)

    def likelihood(field: Field) -> tuple[bool, float]:
        return any(0 <= field.start - each.end < 4 for each in citation.all("date")), round(field.probability, 1)

    first = next(filter(is_cued, people), max(people, key=likelihood, default=None))
    if first and not words.unknown_person.search(text, first.start, first.end):
        others = [each for each in people if _TEAM_GOES_ON.fullmatch(text, first.end, each.start) and each != first]
        team = " & ".join(written(page, each) for each in (first, *others[:1]))
        fields.set("collector", recordedBy=team if _TWO_LETTERS.search(team) else None)
    fields.set("number", recordNumber=written(page, numbers[0]) if numbers else None)


def _read_individuals(page: IndexedText, citation: Citation, fields: Fields) -> None:
    """The count is left out where the citation also tells of other types: "Holotype ♂ and 3 paratypes"."""
    counts = citation.all("count")
    groups = [each for field in counts for each in find_individuals(page.text, page.language, field.start, field.end)]
    terms = individual_terms(groups[:1] if len(citation.all("type")) > 1 and len(counts) > 1 else groups)
    bare = [page.text[field.start : field.end] for field in counts]
    if not groups and len(bare) == 1 and (number := re.fullmatch(r"([1-9]\d{0,3})(?: [a-z ]+)?", bare[0])):
        terms = {"individualCount": int(number[1])}
    fields.set("specimens", None, **terms)
