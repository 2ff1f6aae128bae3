"""Whether two authorships, each abbreviated in its own way, are the same."""

import re
import unicodedata

_NO_NAMES = {"et", "and", "al", "ex", "in", "de", "van", "von", "der", "du", "la", "le", "fil", "filius", "f"}
_INITIALS = re.compile(r"\b[A-Z]\.[ -]?(?=[A-Z])")


def likeness(first: str | None, second: str | None) -> float | None:
    """0 if they share no author, 1 if they have the same, and more if the year is the same too. None if one is missing.

    An abbreviation, as "Lam." for "Lamarck" or "Lambert", counts for less than the same word. "L." is Linnaeus alone.
    """
    ours, theirs = _surnames(first or ""), _surnames(second or "")
    if not ours or not theirs:
        return None
    shared = sum(max(_fit(one, other) for other in theirs) for one in ours) / max(len(ours), len(theirs))
    years = [set(re.findall(r"\d{4}", each or "")) for each in (first, second)]
    if not all(years):
        return shared
    return shared * (2 if years[0] & years[1] else 0.5)


def _surnames(authorship: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", authorship).encode("ascii", "ignore").decode()
    words = re.findall(r"[a-z]+\.?", _INITIALS.sub("", plain).lower())
    return ["candolle" if word in ("dc", "dc.") else word for word in words if word.rstrip(".") not in _NO_NAMES]


def _fit(one: str, other: str) -> float:
    short, long = sorted((one, other), key=lambda word: len(word.rstrip(".")))
    stem = short.rstrip(".")
    if stem == long.rstrip(".") or (stem == "l" and long in ("linnaeus", "linne", "linn.")):
        return 1
    return 0.75 if short.endswith(".") and stem != "l" and long.startswith(stem) else 0
