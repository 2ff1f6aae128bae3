"""Units of length."""

from kgbuild.languages.language import Language

# A line is a twelfth of an English inch; the Paris line, 2.26 mm, cannot be told from it.
MILLIMETRES = {
    "nm": 1e-6,
    "µm": 0.001,
    "mm": 1,
    "cm": 10,
    "dm": 100,
    "m": 1000,
    "in": 25.4,
    "ft": 304.8,
    "line": 25.4 / 12,
}


def parse_unit(word: str, language: Language) -> str | None:
    return language.measures.units.get(word)


def to_millimetres(number: float, unit: str) -> float:
    return round(number * MILLIMETRES[unit], 6)
