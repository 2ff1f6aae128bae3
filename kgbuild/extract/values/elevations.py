"""Elevations and depths, in metres."""

import re
from functools import lru_cache

from kgbuild.languages.language import Language


@lru_cache(maxsize=1)  # each habitat of a sentence asks
def find_elevation(
    text: str, start: int, end: int, language: Language
) -> tuple[int, int, dict[str, str | float]] | None:
    """The first elevation or depth in a span, with its Darwin Core terms. A distance or a plant's height is none."""
    for match in language.elevations.height.finditer(text, start, end):
        labelled = match["before"] or match["after"]
        if not labelled and (
            language.elevations.not_before.match(text, match.end(), end)
            or language.elevations.not_after.search(text, max(start, match.start() - 12), match.start())
        ):
            continue
        unit = match["unit"].lower()
        scale = language.elevations.metres.get(unit[:2], language.elevations.metres[unit[0]])
        deep = (
            bool(match["after"])
            or scale > 1
            or (match["before"] or "").lower().startswith(language.elevations.depth_labels)
        )
        name = "Depth" if deep else "Elevation"
        low, high = (round(_number(n) * scale, 1) for n in (match["low"], match["high"] or match["low"]))
        terms: dict[str, str | float] = {f"verbatim{name}": match[0]}
        limit = "" if match["high"] else (match["limit"] or "").lower()
        if not limit.startswith(language.elevations.at_most):
            terms[f"minimum{name}InMeters"] = min(low, high)
        if not limit.startswith(language.elevations.at_least):
            terms[f"maximum{name}InMeters"] = max(low, high)
        return match.start(), match.end(), terms
    return None


def _number(text: str) -> float:
    return 0 if text[0].isalpha() else float(re.sub(r"[, ](?=\d{3})", "", text).replace(",", "."))
