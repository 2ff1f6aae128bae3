"""The specimens that a file's markup shows, set against the citations found in its text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from kgbuild.core.model import Specimen
from kgbuild.extract.records.cited.splitter import Citation
from kgbuild.extract.records.cited.tagger import Field
from kgbuild.extract.records.fields import Fields
from kgbuild.extract.values.dates import Order, find_dates
from kgbuild.extract.values.places import locate
from kgbuild.extract.values.type_status import find_type_statuses
from kgbuild.languages.language import Language

_AS_TYPED = """
    locality verbatimLocality county municipality island waterBody habitat recordedBy recordNumber catalogNumber
    institutionCode collectionCode sex lifeStage samplingProtocol identifiedBy verbatimElevation verbatimDepth
    verbatimCoordinates geodeticDatum
""".split()
_DECIMAL = re.compile(r"[+-]?\d{1,3}(?:\.\d+)?")


def reconciled(
    text: str, found: Sequence[Citation], fields: Sequence[Field], marks: Sequence[Specimen]
) -> list[tuple[Citation, Specimen | None]]:
    """Each mark is one citation. A journal's bullets say better where it starts and ends, if it has just one."""
    journal = any("•" in text[max(0, each.start - 2) : each.end] for each in found)
    claims: dict[int, list[Specimen]] = {}
    touched: set[int] = set()
    for mark in marks:
        overlaps = dict(_overlaps(found, mark))
        claims.setdefault(max(overlaps, key=lambda i: overlaps[i], default=-1), []).append(mark)
        touched.update(overlaps if mark.exact or not journal else ())
    pairs: list[tuple[Citation, Specimen | None]] = [
        (citation, None) for i, citation in enumerate(found) if i not in claims and i not in touched
    ]
    for i, own in claims.items():
        if i >= 0 and journal and len(own) == 1 and not own[0].exact:
            pairs.append((found[i], own[0]))
        else:
            pairs += [(_citation(fields, mark), mark) for mark in own]
    return sorted(pairs, key=lambda pair: pair[0].start)


def _overlaps(found: Sequence[Citation], mark: Specimen) -> Iterator[tuple[int, int]]:
    i = bisect_right(found, mark.start, key=lambda citation: citation.end)
    while i < len(found) and found[i].start < mark.end:
        yield i, min(mark.end, found[i].end) - max(mark.start, found[i].start)
        i += 1


def _citation(fields: Sequence[Field], mark: Specimen) -> Citation:
    first = bisect_right(fields, mark.start, key=lambda field: field.end)
    last = bisect_left(fields, mark.end, key=lambda field: field.start)
    return Citation(mark.start, mark.end, tuple(fields[first:last]))


def typed_fields(mark: Specimen, order: Order, language: Language) -> Fields:
    """The fields of a record that its author typed in Darwin Core."""
    terms, fields = {name: str(value) for name, value in mark.terms.items()}, Fields()
    fields.set("typed", None, **{name: terms.get(name) for name in _AS_TYPED})
    country = dict(locate([terms.get("country")], language).terms)
    fields.set("country", None, **country | {name: terms[name] for name in ("stateProvince",) if name in terms})
    status, count = find_type_statuses(terms.get("typeStatus", ""), language), terms.get("individualCount", "")
    fields.set("type", typeStatus=status[0].status if status else None)
    fields.set("specimens", individualCount=int(count) if re.fullmatch(r"[1-9]\d{0,8}", count) else None)
    parted = "-".join(terms[name].zfill(2) for name in ("year", "month", "day") if name in terms) * ("year" in terms)
    if written := terms.get("eventDate") or terms.get("verbatimEventDate") or parted:
        dates = find_dates(written, language, order=order)
        flag, iso = (dates[0].flag, dates[0].iso) if len(dates) == 1 else (None, None)
        iso = written if re.fullmatch(r"[12]\d{3}-(?:0[1-9]|1[0-2])", written) else iso
        fields.set("date", flag, verbatimEventDate=written, eventDate=iso)
    return fields


def fill_gaps(fields: Fields, mark: Specimen, language: Language) -> None:
    """What the text did not give. A value that the text leaves in doubt stays out."""
    terms = {name: str(value) for name, value in mark.terms.items()}
    if not fields.get("countryCode") and "country" in terms and not fields.get("waterBody"):
        fields.set("country", None, **locate([terms["country"]], language).terms)
    point = [terms.get(name, "") for name in ("decimalLatitude", "decimalLongitude")]
    if "coordinates" not in fields.groups and all(map(_DECIMAL.fullmatch, point)):
        latitude, longitude = map(float, point)
        if abs(latitude) <= 90 and abs(longitude) <= 180:
            fields.set("coordinates", decimalLatitude=latitude, decimalLongitude=longitude)
