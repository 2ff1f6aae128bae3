"""A record's cells back from a spreadsheet: what the curator changed, told from what was only reformatted."""

import re
from collections.abc import Mapping

from kgbuild.core.errors import KgbuildError
from kgbuild.extract.values import places
from kgbuild.extract.values.dates import Order, find_dates
from kgbuild.knowledge.places import country_names
from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import parse_name
from kgbuild.store.reviews import NUMBERS

TERMS = """
    scientificName occurrenceStatus countryCode stateProvince locality decimalLatitude decimalLongitude eventDate
    recordedBy recordNumber habitat minimumElevationInMeters maximumElevationInMeters typeStatus institutionCode
    catalogNumber individualCount sex
""".split()
"""Those that can be corrected."""
_NUMBER = re.compile(r"[+-]?\d{1,15}(?:[.,]\d{1,20})?")
_ISO = re.compile(r"\d{4}(?:-\d\d){0,2}(?:/\d{4}(?:-\d\d){0,2})?")
_ORDERS: tuple[Order, ...] = ("day first", "month first")


def differing(row: Mapping[str, str], values: Mapping[str, str]) -> dict[str, str]:
    cells = {term: unescaped(row[term]) for term in TERMS if term in row}
    return {term: cell for term, cell in cells.items() if not is_same(term, cell, " ".join(values[term].split()))}


def unescaped(cell: str) -> str:
    """Without the apostrophe that kept a spreadsheet from taking it for a formula."""
    return re.sub(r"^'(?=[=+@-])", "", cell)


def is_same(term: str, cell: str, value: str) -> bool:
    if _NUMBER.fullmatch(cell) and _NUMBER.fullmatch(value):
        return _number(cell) == _number(value)
    if term == "eventDate" and cell != value:
        return any(
            date.iso in (value, f"{value}-01")
            for order in _ORDERS
            for date in find_dates(cell, language_for(), order=order)
        )
    return cell == value


def _number(cell: str) -> float:
    return float(cell.replace(",", "."))


def checked(values: Mapping[str, str], changed: Mapping[str, str]) -> dict[str, str]:
    """The values with the changes, each in its standard form."""
    whole = {**values, **{term: _standard(term, cell) for term, cell in changed.items()}}
    if bool(whole["decimalLatitude"]) != bool(whole["decimalLongitude"]):
        raise KgbuildError("decimalLatitude and decimalLongitude go together")
    return whole


def _standard(term: str, cell: str) -> str:
    if term == "scientificName" and (not (name := parse_name(cell)) or "." in name.canonical or cell[0].islower()):
        raise KgbuildError(f"'{cell}' is no scientific name with its genus spelled out")
    if not cell:
        return cell
    if term in NUMBERS:
        cell = re.sub("[−–]", "-", cell)
        if not _NUMBER.fullmatch(cell) or ("Meters" in term and re.search(r",\d{3}$", cell)):
            raise KgbuildError(f"{term} must be a number such as 1200 or -12.5, not '{cell}'")
        if NUMBERS[term] is int and not _number(cell).is_integer():
            raise KgbuildError(f"{term} must be a whole number, not '{cell}'")
        return str(NUMBERS[term](_number(cell)))
    if term == "eventDate":
        return _date(cell)
    if term == "countryCode":
        named = [place.country_code for place in places.candidates(cell, language_for()) if place.kind == "country"]
        if (code := cell.upper() if cell.upper() in country_names() else next(iter(named), None)) is None:
            raise KgbuildError(f"'{cell}' is no ISO 3166 country code")
        return code
    return cell.lower() if term in ("occurrenceStatus", "typeStatus", "sex") else cell


def _date(cell: str) -> str:
    ends = cell.split("/") if _ISO.fullmatch(cell) else [cell]
    found = [end if re.fullmatch(r"\d{4}(?:-\d\d)?", end) else _one_date(end) for end in ends]
    if not all(found) or found != sorted(found):
        raise KgbuildError(f"the eventDate '{cell}' is no date, or could be read two ways; write it as 1950-06-02")
    return "/".join(found)


def _one_date(words: str) -> str:
    dates = find_dates(words, language_for())
    whole = [(date.start, date.end, date.flag) for date in dates] == [(0, len(words), None)]
    return dates[0].iso or "" if whole else ""
