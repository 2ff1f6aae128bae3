"""The specimens that a file's markup shows, set against the citations found in its text."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from kgbuild.core.model import Span, Specimen
from kgbuild.extract.outline.sentences import trim
from kgbuild.extract.records.citations import TYPE, Citation
from kgbuild.extract.records.fields import Fields, settle_country
from kgbuild.extract.values.dates import Order, find_dates
from kgbuild.languages.language import Language

_AS_TYPED = """
    locality verbatimLocality county municipality island waterBody habitat recordedBy recordNumber catalogNumber
    institutionCode collectionCode sex lifeStage samplingProtocol identifiedBy verbatimElevation verbatimDepth
    verbatimCoordinates geodeticDatum
""".split()
_DECIMAL = re.compile(r"[+-]?\d{1,3}(?:\.\d+)?")


def reconciled(
    text: str, found: Sequence[Citation], marks: Sequence[Specimen], *, journal: bool
) -> list[tuple[Citation, Specimen | None]]:
    """Each mark is one citation. A journal's bullets say better where it starts and ends, if it has just one."""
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
            pairs += [(_citation(text, mark), mark) for mark in own]
    return sorted(pairs, key=lambda pair: pair[0].span)


def _overlaps(found: Sequence[Citation], mark: Specimen) -> Iterator[tuple[int, int]]:
    i = bisect_right(found, mark.start, key=lambda citation: citation.span.end)
    while i < len(found) and found[i].span.start < mark.end:
        yield i, min(mark.end, found[i].span.end) - max(mark.start, found[i].span.start)
        i += 1


def _citation(text: str, mark: Specimen) -> Citation:
    span = Span(mark.start, mark.end)
    bullet = text.find("•", mark.start, min(mark.end, mark.start + 80))
    header, body = trim(text, mark.start, max(bullet, mark.start)), trim(text, max(bullet + 1, mark.start), mark.end)
    return Citation(span, header if header.start < header.end else None, body if body.start < body.end else span)


def typed_fields(mark: Specimen, order: Order, language: Language) -> Fields:
    """The fields of a record that its author typed in Darwin Core."""
    terms, fields = {name: str(value) for name, value in mark.terms.items()}, Fields()
    fields.set("basis", basisOfRecord="MaterialCitation", occurrenceStatus="present")
    fields.set("typed", None, **{name: terms.get(name) for name in _AS_TYPED})
    country = settle_country([terms["country"]], [], language) if "country" in terms else {}
    fields.set("country", None, **country | {name: terms[name] for name in ("stateProvince",) if name in terms})
    status, count = re.search(TYPE, terms.get("typeStatus", "")), terms.get("individualCount", "")
    fields.set("type", typeStatus=status[0].lower() if status else None)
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
        fields.set("country", None, **settle_country([terms["country"]], [], language))
    point = [terms.get(name, "") for name in ("decimalLatitude", "decimalLongitude")]
    if "coordinates" not in fields.groups and all(map(_DECIMAL.fullmatch, point)):
        latitude, longitude = map(float, point)
        if abs(latitude) <= 90 and abs(longitude) <= 180:
            fields.set("coordinates", decimalLatitude=latitude, decimalLongitude=longitude)
