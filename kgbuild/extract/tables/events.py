"""When and where a row was recorded: its cells put through the parsers of dates, coordinates and heights."""

import re
from collections.abc import Mapping
from dataclasses import replace

from kgbuild.extract.records.fields import Fields
from kgbuild.extract.tables.entries import Cell, cleaned
from kgbuild.extract.tables.numbers import is_ambiguous, plain_numbers
from kgbuild.extract.values.coordinates import Coordinates, find_coordinates
from kgbuild.extract.values.dates import Order, find_dates
from kgbuild.extract.values.elevations import Kind, parse_height
from kgbuild.languages.language import Language

Cells = Mapping[str, Cell]
"""By term."""
_TIME = re.compile(r"(?:T|,? )\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AP]M)?(?: ?(?:Z|UTC|[+-]\d\d:?\d\d))?")
_MONTH = r"(?:1[6-9]|20)\d\d-(?:0[1-9]|1[0-2])"
_REWRITTEN = (
    (re.compile(r"^((?:1[6-9]|20)\d\d)(\d\d)(\d\d)$"), r"\1-\2-\3"),  # 19900403
    (re.compile(r"^(\d{4}(?:-\d\d)?)(?:-00)+$|^(\d{4})\.0$"), r"\1\2"),  # 1990-00-00
    (re.compile(r"^(\d{4}-\d\d-)(\d\d)/(\d\d)$"), r"\1\2/\1\3"),  # 1990-04-03/05
    (re.compile(r"^(\d{4})/(\d{4})$"), r"\1-\2"),
    (re.compile(r"^(\d{4})-(0[1-9]|1[0-2])$"), r"\2/\1"),
    (re.compile(r"^(\d\d?)[.-](\d\d?)[.-](\d\d)$"), r"\1/\2/\3"),  # with no century
)
_DECIMAL = re.compile(r"[+-]?\d{0,3}[.,]?\d+°?")
_SIDES = re.compile("[NSEWO]")
_SHOWN_DECIMALS = 7
_BARE = re.compile(r"[^a-z']*", re.IGNORECASE)


def read_date(cells: Cells, fields: Fields, language: Language) -> None:
    """The date is the whole cell, or it is not read: the year of "2O Mav 1905" would be less than the cell says."""
    cell, verbatim = cells.get("eventDate") or cells.get("verbatimEventDate"), cells.get("verbatimEventDate")
    parted = _parted_date(cells, language)
    if not (written := cell.words if cell else parted):
        return
    iso, flag = _date(cleaned(written, language), cell.style.order if cell else None, language)
    if flag and cell and parted and "month" in cells:
        iso, flag = _date(parted, None, language)
    fields.set("date", flag, verbatimEventDate=verbatim.words if verbatim else written, eventDate=iso)


def _parted_date(cells: Cells, language: Language) -> str:
    parts = []
    for term in ("year", "month", "day"):
        if term not in cells:
            break
        words = cleaned(cells[term].words, language).removesuffix(".0")
        parts.append(str(language.dates.months.get(words.lower().rstrip("."), words)).zfill(2 * words.isalnum()))
    return "-".join(part.lstrip("0") if part.lstrip("0").isalpha() else part for part in parts)


def _date(words: str, order: Order, language: Language) -> tuple[str | None, str | None]:
    words = _TIME.sub("", words)
    if re.fullmatch(f"{_MONTH}/{_MONTH}", words) and words[:7] <= words[8:]:
        return words, None
    for pattern, plain in _REWRITTEN:
        words = pattern.sub(plain, words)
    dates = find_dates(words, language, order=order)
    if len(dates) == 1:
        left = words[: dates[0].start] + words[dates[0].end :]
        if not re.search(r"\w" if dates[0].precision < 3 else r"\d", left):
            return dates[0].iso, dates[0].flag
    return None, "RECORDED_DATE_INVALID"


def point_of(cells: Cells, country_code: str | None, language: Language) -> tuple[Coordinates, str] | None:
    """The coordinates, and the words that they are read from."""
    axes = [cells[term] for term in ("decimalLatitude", "decimalLongitude") if term in cells]
    whole = cells.get("verbatimCoordinates")
    if not axes and not whole:
        return None
    if whole and len(axes) < 2:
        written, words = whole.words, cleaned(whole.words, language)
        if pair := re.fullmatch(r"(-?\d+\.\d+)[,; ]+(-?\d+\.\d+)", words):
            words = f"lat. {pair[1]}, long. {pair[2]}"
    else:
        written, words = whole.words if whole else ", ".join(axis.words for axis in axes), _pair(axes, language)
    found = find_coordinates(words, language, country_code=country_code)
    if not found or (len(axes) == 2 and re.search(r"\d", words[: found.start] + words[found.end :])):
        found = Coordinates(0, 0, flag="COORDINATE_INVALID")
    return found, written


def _pair(axes: list[Cell], language: Language) -> str:
    """A decimal number is signed. Degrees and minutes with no letter or sign leave the hemisphere open."""
    angles = [_angle(cleaned(axis.words, language), axis.column.unit) for axis in axes]
    if len(angles) == 2 and all(map(_DECIMAL.fullmatch, angles)):
        return f"lat. {angles[0]}, long. {angles[1]}"
    return ", ".join(angles)


def _angle(words: str, side: str | None) -> str:
    """`side` is the hemisphere that the heading names."""
    if not _DECIMAL.fullmatch(words):
        return f"{words} {side}" if side and not _SIDES.search(words) and words[0] != "-" else words
    figures = words.rstrip("°").replace(",", ".")
    decimals = min(_SHOWN_DECIMALS, len(figures.partition(".")[2]))
    number = -abs(float(figures)) if side in ("S", "W") else float(figures)
    return f"{number:.{decimals}f}"


def read_height(cells: Cells, kind: Kind, fields: Fields, language: Language) -> None:
    ends = [cells.get(f"{end}{kind}InMeters") for end in ("minimum", "maximum")]
    verbatim = cells.get(f"verbatim{kind}")
    if not (given := [cell for cell in ends if cell] or ([verbatim] if verbatim else [])):
        return
    written = verbatim.words if verbatim else "-".join(dict.fromkeys(cell.words for cell in given))
    numbers = [plain_numbers(cleaned(cell.words, language), cell.style.decimal) for cell in given]
    if not re.search(r"\d", written):  # "intertidal"
        fields.set(kind.lower(), None, **{f"verbatim{kind}": written})
        return
    if any(
        not cell.style.decimal and _may_be_either(number, kind) for cell, number in zip(given, numbers, strict=True)
    ):
        fields.set(kind.lower(), f"{kind.lower()} separator ambiguous", **{f"verbatim{kind}": written})
        return
    if given[0].column.unit and _BARE.fullmatch(written):
        written += f" {given[0].column.unit}"
    read = [_metres(cell, number, kind, language) for cell, number in zip(given, numbers, strict=True)]
    low, high, flag = read[0][0], read[-1][1], read[0][2] or read[-1][2]
    if low is not None and high is not None and low > high:
        flag = f"{kind.upper()}_UNLIKELY"
    low, high = None if ends[1] and not ends[0] else low, None if ends[0] and not ends[1] else high
    terms = {} if flag else {f"minimum{kind}InMeters": low, f"maximum{kind}InMeters": high}
    fields.set(kind.lower(), flag, **{f"verbatim{kind}": written, **terms})


def _may_be_either(number: str, kind: Kind) -> bool:
    """Nobody gives an elevation to the millimetre, so its comma parts thousands; a point may be a spreadsheet's."""
    return is_ambiguous(number) and (kind == "Depth" or "." in number)


def _metres(cell: Cell, number: str, kind: Kind, language: Language) -> tuple[float | None, float | None, str | None]:
    if cell.style.decimal:  # three decimals would pass for thousands
        number = re.sub(r"\d+\.\d{3,}", lambda long: f"{float(long[0]):.2f}", number)
    sunken = kind == "Elevation" and bool(re.fullmatch(r"-[\d.]+(?: ?[a-z]+)?", number))
    words = f"{number} {cell.column.unit}" if cell.column.unit and _BARE.fullmatch(number) else number
    height = parse_height(words := words.removeprefix("-"), language, kind)
    if not height or re.search(r"\d", words[: height.start] + words[height.end :]):
        return None, None, f"{kind.upper()}_UNLIKELY"
    if sunken and height.minimum is not None:
        height = replace(height, minimum=-height.minimum, maximum=-height.minimum)
    return height.minimum, height.maximum, height.flag
