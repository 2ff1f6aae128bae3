"""Units of length."""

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
_SPELLINGS = {
    "µm": "um µ mu micron microns micrometre micrometres micrometer micrometers",
    "mm": "millim millimetre millimetres millimeter millimeters",
    "cm": "centim centimetre centimetres centimeter centimeters",
    "m": "metre metres meter meters",
    "in": "inch inches ins",
    "ft": "foot feet",
    "line": "lin lines",
}
_UNITS = {unit: unit for unit in MILLIMETRES} | {
    word: unit for unit, words in _SPELLINGS.items() for word in words.split()
}


def parse_unit(word: str) -> str | None:
    return _UNITS.get(word)


def to_millimetres(number: float, unit: str) -> float:
    return round(number * MILLIMETRES[unit], 6)
