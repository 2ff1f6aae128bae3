"""Elevations and depths, in metres."""

import re
from functools import lru_cache

_NUMBER = r"\d{1,2}[, ]\d{3}(?!\d)|\d{1,5}(?:[.,]\d{1,2})?"
_UNITS = {"m": 1.0, "f": 0.3048, "fa": 1.8288, "fm": 1.8288}
_HEIGHT = re.compile(
    r"(?P<before>\b(?:alt|elev|depths?|altitudes?|elevations?|prof)\b\.?:?(?: of| range,?| from"
    r"| between)? ?(?:ca?\.? |about )?)?"
    r"(?P<limit>(?:up to|to|below|above|over) )?"
    rf"(?:[(\[]-?\d+-[)\]] ?)?(?<![\w.,°/-])(?P<low>-?(?:{_NUMBER})|sea[- ]level)(?: ?(?:m|ft\.?)(?= ?(?:-|to|and)))?"
    rf"(?: ?(?:-|to|and) ?(?P<high>{_NUMBER}))?\+?(?: ?[(\[]-\d+\+?[)\]])? ?"
    r"(?P<unit>(?-i:m)(?:et(?:re|er)s)?(?:\.? ?a\.?s\.?l\b\.?)?|ft|feet|fathoms|fms)(?![\w²/])"
    r"(?P<after>\.? (?:\w+ )?(?:depth|deep)\b)?",
    re.I,
)
_NO_HEIGHT = re.compile(
    r"\.? ?(?:[NSEW]{1,3}\b|north|south|east|west|from|tall|high|long|wide|away|off|up|down|inland|apart"
    r"|of\b|in (?:height|length|diam)|above (?:the )?ground|[x×])",
    re.I,
)
_NOT_AFTER = re.compile(r"(?:±|[x×]|within|radius|tree|shrub|height)\W{0,3}$", re.I)


@lru_cache(maxsize=1)  # each habitat of a sentence asks
def find_elevation(text: str, start: int, end: int) -> tuple[int, int, dict[str, str | float]] | None:
    """The first elevation or depth in a span, with its Darwin Core terms. A distance or a plant's height is none."""
    for match in _HEIGHT.finditer(text, start, end):
        labelled = match["before"] or match["after"]
        if not labelled and (
            _NO_HEIGHT.match(text, match.end(), end)
            or _NOT_AFTER.search(text, max(start, match.start() - 12), match.start())
        ):
            continue
        unit = match["unit"].lower()
        scale = _UNITS.get(unit[:2], _UNITS[unit[0]])
        deep = bool(match["after"]) or scale > 1 or (match["before"] or "").lower().startswith(("dep", "prof"))
        name = "Depth" if deep else "Elevation"
        low, high = (round(_number(n) * scale, 1) for n in (match["low"], match["high"] or match["low"]))
        terms: dict[str, str | float] = {f"verbatim{name}": match[0]}
        limit = "" if match["high"] else (match["limit"] or "").lower()
        if not limit.startswith(("up", "to", "below")):
            terms[f"minimum{name}InMeters"] = min(low, high)
        if not limit.startswith(("above", "over")):
            terms[f"maximum{name}InMeters"] = max(low, high)
        return match.start(), match.end(), terms
    return None


def _number(text: str) -> float:
    return 0 if text[0].isalpha() else float(re.sub(r"[, ](?=\d{3})", "", text).replace(",", "."))
