"""An entry as a Darwin Core record, with the flags that a cited specimen would get. Its row is its sentence."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from kgbuild.core.model import Record, Span
from kgbuild.extract.records.fields import Fields
from kgbuild.extract.records.ranges.claims import CULTIVATED, DOUBTED
from kgbuild.extract.tables.entries import Entry, cleaned
from kgbuild.extract.tables.events import Cells, point_of, read_date, read_height
from kgbuild.extract.tables.numbers import plain_numbers
from kgbuild.extract.values.habitats import envo_term
from kgbuild.extract.values.individuals import find_individuals, individual_terms
from kgbuild.extract.values.places import Evidence, candidates, locate, place_terms
from kgbuild.extract.values.type_status import find_type_statuses
from kgbuild.knowledge.places import Place, country_names
from kgbuild.languages.columns import SPECIMEN_TERMS, key_of, meaning_of
from kgbuild.languages.language import Language

_CONFIDENCE = 0.99
_GATHERING = re.compile(r"(?P<who>\D*[a-z]{2}\D*?),? (?P<number>\d[\w./-]*|s\.n\.)(?: \((?P<kept>[A-Z]+)\))?")
_CATALOGUED = re.compile(r"[A-Z]{1,10}(?![a-z])[^,;]*\d[^,;]*")
_PLACES = ("stateProvince", "county", "municipality", "island", "locality", "verbatimLocality")
_LIST = re.compile(r"\s*(?:[,;|/]|\band\b)\s*")


def records_of(entries: Sequence[Entry], language: Language) -> tuple[list[Record], list[Record]]:
    """Occurrences, and distributions."""
    found: dict[str, list[Record]] = {"occurrence": [], "distribution": []}
    for entry in entries:
        if entry.kind:
            found[entry.kind] += _records(entry, language)
    return found["occurrence"], found["distribution"]


def _records(entry: Entry, language: Language) -> Iterator[Record]:
    cells, row = {cell.column.term: cell for cell in entry.cells if cell.column.term}, Span(entry.start, entry.end)
    for own in _each_country(cells, language) if entry.kind == "distribution" else [cells]:
        fields = _fields(own, language)
        if entry.doubted_name:
            fields.set("name", "name read in part", verbatimIdentification=entry.doubted_name)
        if entry.kind == "occurrence":
            _read_basis(own, fields, language, in_article=entry.in_article)
        elif not fields.get("locality"):
            named = (fields.get(term) for term in (*reversed(_PLACES), "waterBody", "country", "locationID"))
            fields.set("locality", locality=next(filter(None, named), None))
        if _says_something(fields, entry):
            yield fields.record(row, row, entry.taxon, _CONFIDENCE)


def _says_something(fields: Fields, entry: Entry) -> bool:
    """A row with only a name is no record."""
    if entry.kind == "distribution":
        return bool(fields.get("locality"))
    return bool(fields.groups.keys() - {"basis", "status", "name"}) or any(
        cell.column.term == "basisOfRecord" for cell in entry.cells
    )


def _each_country(cells: Cells, language: Language) -> Iterator[Cells]:
    """A checklist may have several in one cell."""
    for term in ("country", "countryCode"):
        if term in cells and not _country(cells[term].words, language) and cells.keys().isdisjoint(_PLACES):
            names = list(dict.fromkeys(filter(None, _LIST.split(cells[term].words))))
            yield from ({**cells, term: cells[term]._replace(words=name)} for name in names)
            return
    yield cells


def _fields(cells: Cells, language: Language) -> Fields:
    fields = Fields()
    typed = {term: " ".join(cell.words.split()) for term, cell in cells.items() if term in language.columns.as_typed}
    _read_place(cells, fields, language)
    fields.set("typed", None, **typed, envo=envo_term(typed["habitat"], language) if "habitat" in typed else None)
    read_date(cells, fields, language)
    read_height(cells, "Elevation", fields, language)
    read_height(cells, "Depth", fields, language)
    _read_individuals(cells, fields, language)
    _read_status(cells, fields, language)
    _read_specimen(cells, fields, language)
    return fields


@lru_cache(maxsize=4096)
def _country(words: str, language: Language) -> str | None:
    """Under this heading "Georgia" is a country, and "Scotland" lies in one."""
    if words.upper() in country_names():
        return words.upper()
    found = candidates(cleaned(words.title() if words.islower() else words, language), language)
    codes = {each.country_code for each in found if each.kind == "country"} or {
        each.country_code
        for each in found
        if each.standing == max(other.standing for other in found) and each.kind != "town"
    }
    return (codes.pop() or None) if len(codes) == 1 else None


def _read_place(cells: Cells, fields: Fields, language: Language) -> None:
    stated = [cells[term].words for term in ("countryCode", "country") if term in cells]
    codes = list(dict.fromkeys(filter(None, (_country(words, language) for words in stated))))
    names = tuple(cleaned(cells[term].words, language) for term in _PLACES if term in cells)
    terms = dict(_located(names, codes[0] if codes else None, language) if codes or not stated else {})
    if "stateProvince" in cells:
        terms["stateProvince"] = cells["stateProvince"].words
    if stated and not codes:
        fields.set("country", "COUNTRY_INVALID", **terms, country=stated[-1])
    else:
        fields.set("country", "COUNTRY_MISMATCH" if len(codes) > 1 else None, **terms)
    if not (found := point_of(cells, terms.get("countryCode"), language)):
        return
    point, written = found
    uncertainty = cells.get("coordinateUncertaintyInMeters")
    metres = plain_numbers(uncertainty.words, uncertainty.style.decimal) if uncertainty else ""
    fields.set(
        "coordinates",
        point.flag,
        verbatimCoordinates=written,
        decimalLatitude=point.latitude,
        decimalLongitude=point.longitude,
        coordinatePrecision=point.precision,
        geodeticDatum=point.datum,
        coordinateUncertaintyInMeters=float(metres) or None if re.fullmatch(r"\d{1,8}(?:\.\d\d?)?", metres) else None,
    )


@lru_cache(maxsize=4096)
def _located(names: tuple[str, ...], code: str | None, language: Language) -> tuple[tuple[str, str], ...]:
    """The country's terms. With no column for it, a place must show its country beyond doubt."""
    found = locate([country_names()[code] if code else None, *names], language)
    if code and found.terms.get("countryCode") != code:
        return tuple(place_terms(Place("country", code, "")).items())
    return tuple(found.terms.items()) if code or found.evidence >= Evidence.IMPLIED else ()


def _read_individuals(cells: Cells, fields: Fields, language: Language) -> None:
    if "sex" in cells:
        words = cells["sex"].words
        sex = meaning_of(words, language.columns.sexes) or individual_terms(find_individuals(words, language)).get(
            "sex"
        )
        fields.set("sex", sex=sex or words.lower())
    if "lifeStage" in cells:
        fields.set("stage", lifeStage=cells["lifeStage"].words.lower())
    if "individualCount" not in cells:
        return
    words = cleaned(cells["individualCount"].words, language).removesuffix(".0")
    if re.fullmatch(r"\d{1,9}|[1-9]\d{0,2}(?:[,. ]\d{3}){1,2}", words):
        fields.set("count", individualCount=int(re.sub(r"\D", "", words)) or None)
    else:
        terms = individual_terms(find_individuals(words, language))
        fields.set("count", None if "individualCount" in terms else "INDIVIDUAL_COUNT_INVALID", **terms)


def _read_status(cells: Cells, fields: Fields, language: Language) -> None:
    """A count of nought is an absence. A status that is not understood may be one too, so it doubts the record."""
    none_seen = "individualCount" in cells and cleaned(cells["individualCount"].words, language) in ("0", "0.0")
    stated = cells.get("occurrenceStatus")
    status = meaning_of(stated.words, language.columns.statuses) if stated else "absent" if none_seen else "present"
    if not status:
        flag: str | None = "OCCURRENCE_STATUS_UNPARSABLE"
    elif (none_seen and status == "present") or (status == "absent" and fields.get("individualCount")):
        flag = "INDIVIDUAL_COUNT_CONFLICTS_WITH_OCCURRENCE_STATUS"
    else:
        flag = DOUBTED if status == "doubtful" or (stated and "?" in stated.words) else None
    fields.set("status", flag, occurrenceStatus="absent" if status == "absent" else "present")
    if origin := cells.get("establishmentMeans"):
        means = meaning_of(origin.words, language.columns.means)
        if means == "cultivated":
            fields.set("means", CULTIVATED, degreeOfEstablishment=means)
        else:
            fields.set(
                "means",
                None if means else "establishment means not understood",
                establishmentMeans=means or origin.words,
            )


def _read_specimen(cells: Cells, fields: Fields, language: Language) -> None:
    if "typeStatus" in cells and (found := find_type_statuses(cleaned(cells["typeStatus"].words, language), language)):
        fields.set("type", found[0].flag, typeStatus=found[0].status)
    voucher = cleaned(cells["voucher"].words, language) if "voucher" in cells else ""
    if gathering := _GATHERING.fullmatch(voucher):
        terms = {
            "recordedBy": gathering["who"],
            "recordNumber": gathering["number"],
            "institutionCode": gathering["kept"],
        }
    else:
        terms = {"catalogNumber" if _CATALOGUED.fullmatch(voucher) else "otherCatalogNumbers": voucher}
    fields.set("voucher", None, **{term: value for term, value in terms.items() if not fields.get(term)})


def _read_basis(cells: Cells, fields: Fields, language: Language, *, in_article: bool) -> None:
    """Where the table does not say, a collector or a specimen's number shows cited material, as an article does."""
    forms, stated = language.columns, cells.get("basisOfRecord")
    basis = forms.bases.get(key_of(stated.words.rpartition("/")[2])) if stated else None
    headings = " | ".join(cell.column.heading for cell in cells.values())
    collected = forms.specimen_words.search(headings) or not SPECIMEN_TERMS.isdisjoint(cells)
    cited = collected or (in_article and not forms.observation_words.search(headings))
    implied = "MaterialCitation" if cited else "HumanObservation"
    fields.set("basis", "BASIS_OF_RECORD_INVALID" if stated and not basis else None, basisOfRecord=basis or implied)
