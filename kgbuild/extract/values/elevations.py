"""Elevations and depths, in metres."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from kgbuild.languages.language import Language

Kind = Literal["Elevation", "Depth"]
_GREATEST = {"Elevation": 8_850, "Depth": 11_000}
_THOUSANDS = re.compile(r"[,.' ](?=\d{3})")
_OPEN_QUOTE = re.compile(r"(?<!\w)'\w[^']*$")
_SET_APART = re.compile(r"(?:^|[,;:(\[]|\bat|\bca?\.?) ?$")
_IN_COORDINATES = re.compile(r"°[\d ]*$")


@dataclass(frozen=True, slots=True)
class Height:
    """An elevation or a depth. `minimum` is None in "below 500 m", and both ends are when `flag` says why.

    `stated` is false where neither a label nor the unit says which kind it is, as in a bare "18 m".
    """

    start: int
    end: int
    kind: Kind
    minimum: float | None = None
    maximum: float | None = None
    stated: bool = False
    flag: str | None = None

    def terms(self, verbatim: str) -> dict[str, str | float]:
        """Its Darwin Core terms, the verbatim one first."""
        ends = {f"minimum{self.kind}InMeters": self.minimum, f"maximum{self.kind}InMeters": self.maximum}
        return {f"verbatim{self.kind}": verbatim} | {term: end for term, end in ends.items() if end is not None}


def find_height(
    text: str, language: Language, start: int = 0, end: int | None = None, default: Kind = "Elevation"
) -> Height | None:
    """The first elevation or depth in running text. A distance or a plant's height is none.

    A bare "18 m" is of the `default` kind: pass "Depth" for a station at sea.
    """
    end = len(text) if end is None else end
    for match in language.elevations.height.finditer(text, start, end):
        if _is_height(match, start, end, language):
            return _with_second_unit(match, end, default, language)
    return None


def parse_height(text: str, language: Language, kind: Kind, start: int = 0, end: int | None = None) -> Height | None:
    """A span that the caller knows to be a depth or an elevation. Its own label or fathoms still overrule `kind`."""
    end = len(text) if end is None else end
    matches = list(language.elevations.height.finditer(text, start, end))
    match = next((match for match in matches if match["unit"]), matches[0] if matches else None)
    return _with_second_unit(match, end, kind, language) if match else None


def _is_height(match: re.Match[str], start: int, end: int, language: Language) -> bool:
    text, forms = match.string, language.elevations
    if not match["unit"]:
        return bool(match["before"] or match["elevated"]) and not re.match(
            r"[a-zµ°%]{1,2}\b|[°%]", text[match.end() : match.end() + 3]
        )
    if any(match[label] for label in ("before", "elevated", "sunken", "deep")):
        return True
    before = text[max(start, match.start() - 200) : match.start()]
    if match["unit"] == "'" and not _is_feet(match, before):
        return False
    return not (forms.not_before.match(text, match.end(), end) or forms.not_after.search(before[-14:]))


def _is_feet(match: re.Match[str], before: str) -> bool:
    """A prime also marks minutes and closes a quoted label."""
    figures = match["high"] or match["low"]
    return (
        bool(re.fullmatch(r"\d\d?,\d{3}|[1-9]\d{2,4}", figures) and _SET_APART.search(before[-6:]))
        and not _OPEN_QUOTE.search(before)
        and not _IN_COORDINATES.search(before[-8:].rstrip(","))
    )


def _with_second_unit(match: re.Match[str], end: int, default: Kind, language: Language) -> Height:
    """Of "10,000 ft/3048 m" the metres count, if the two agree."""
    first, forms = _read(match, default, language), language.elevations
    link = forms.again.match(match.string, match.end(), end)
    again = link and forms.height.match(match.string[link.end() : end][:60])
    if not (link and again and again["unit"] and match["unit"]) or _scale(again, language) == _scale(match, language):
        return first
    second, last = _read(again, first.kind, language), link.end() + again.end()
    last += match.string[last:end][:1] in (")", "]") and bool(set(link[0]) & set("(["))
    both = replace(
        first, end=last, kind=first.kind if first.stated else second.kind, stated=first.stated or second.stated
    )
    one, other = (height.maximum or height.minimum or 0 for height in (first, second))
    if abs(one - other) > max(5, abs(one) / 10):
        return replace(both, minimum=None, maximum=None, flag=f"{both.kind.lower()} units disagree")
    return replace(both, minimum=second.minimum, maximum=second.maximum) if _scale(again, language) == 1 else both


def _read(match: re.Match[str], default: Kind, language: Language) -> Height:
    forms, stated = language.elevations, _stated_kind(match, language)
    height = Height(match.start(), match.start() + len(match[0].rstrip()), stated or default, stated=bool(stated))
    if not match["unit"]:
        return replace(height, flag=f"{height.kind.lower()} unit not stated")
    low, high = _ends(match, language)
    if height.kind == "Depth":
        low, high = abs(low), abs(high)
    elif match["sunken"]:
        low, high = -abs(low), -abs(high)
    if max(low, high) > _GREATEST[height.kind]:
        return replace(height, flag=f"{height.kind.upper()}_UNLIKELY")
    limit = "" if match["high"] else (match["limit"] or "").lower()
    return replace(
        height,
        minimum=None if limit.startswith(forms.at_most) else min(low, high),
        maximum=None if limit.startswith(forms.at_least) else max(low, high),
    )


def _stated_kind(match: re.Match[str], language: Language) -> Kind | None:
    label = (match["before"] or "").lower()
    if match["deep"] or label.startswith(language.elevations.depth_labels) or _scale(match, language) > 1:
        return "Depth"
    return "Elevation" if label or match["elevated"] or match["sunken"] else None


def _ends(match: re.Match[str], language: Language) -> tuple[float, float]:
    low, high = _number(match["low"]), _number(match["high"] or match["low"])
    if not match["low_unit"]:
        if low >= 1000 and low % 100 < high < 100:  # "1250-80 m"
            high += low - low % 100
        elif 1 < low < high / 1000 and high % 500 == 0:  # "2-3000 ft"
            low *= 1000
    low_scale = _scale(match, language, "low_unit" if match["low_unit"] else "unit")
    return round(low * low_scale, 1), round(high * _scale(match, language), 1)


def _scale(match: re.Match[str], language: Language, group: str = "unit") -> float:
    unit, metres = (match[group] or "m").lower(), language.elevations.metres
    return metres.get(unit[:2]) or metres.get(unit[0], 1.0)


def _number(text: str) -> float:
    return 0 if text[0].isalpha() else float(_THOUSANDS.sub("", text).replace(",", "."))
