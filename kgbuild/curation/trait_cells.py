"""A trait's cells back from a spreadsheet or a form, checked and in their standard form."""

import re
from collections.abc import Mapping
from difflib import get_close_matches

from kgbuild.core.errors import KgbuildError
from kgbuild.curation.cells import is_same, unescaped
from kgbuild.extract.values.units import MILLIMETRES, parse_unit
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import language_for
from kgbuild.store.trait_reviews.values import CELLS, NUMBERS, as_text

_NUMBER = r"\d{1,9}(?:\.\d{1,9}|,(?!\d{3}\b)\d{1,9})?"
_RANGE = re.compile(rf"(?P<min>{_NUMBER}) (?:\s*(?:[-–]|to)\s* (?P<max>{_NUMBER}))? \s* (?P<unit>[^\W\d]+\.?|%)?", re.X)
_WORDS = re.compile(r"[^\W_][\w ./'-]*")
_RISING = ("atypical_min", "min", "max", "atypical_max")
_LENGTHS = ("length", "width", "height", "diameter", "thickness")


def differing(row: Mapping[str, str], values: Mapping[str, str]) -> dict[str, str]:
    cells = {name: " ".join(unescaped(row[name]).split()) for name in CELLS if name in row}
    return {name: cell for name, cell in cells.items() if not is_same(name, cell, values[name])}


def checked(values: Mapping[str, str], changed: Mapping[str, str]) -> dict[str, str]:
    """The values with the changes. A new state takes the place of numbers, and new numbers that of a state."""
    cells = {**values, **{name: _standard(name, cell) for name, cell in changed.items()}}
    if any(changed.get(name) for name in NUMBERS):
        if changed.get("value"):
            raise KgbuildError("a trait has a value or numbers, but both were changed")
        cells["value"] = ""
    elif changed.keys() & {"value", "unit"} and (numbers := _RANGE.fullmatch(cells["value"])):
        unit = _unit(numbers["unit"]) if numbers["unit"] else cells["unit"]
        cells |= dict.fromkeys(("value", *NUMBERS), "") | {"unit": unit}
        cells |= {name: _standard(name, numbers[name] or numbers["min"]) for name in ("min", "max")}
    elif changed.get("value"):
        cells |= dict.fromkeys((*NUMBERS, "unit"), "")
    if changed.keys() - {"organ"}:
        _check_value(cells)
    return cells


def _check_value(cells: Mapping[str, str]) -> None:
    if cells["value"]:
        if cells["unit"]:
            raise KgbuildError(f"'{cells['value']}' takes no unit; give its numbers as min and max")
        return
    numbers = [float(cells[name]) for name in _RISING if cells[name]]
    if not cells["min"] and not cells["max"]:
        raise KgbuildError("a trait needs a value, a min or a max; to take it away, decide 'reject'")
    if numbers != sorted(numbers):
        raise KgbuildError(f"the numbers must rise in the order {', '.join(_RISING)}")
    if cells["character"] in _LENGTHS and cells["unit"] not in (*MILLIMETRES, "%"):
        raise KgbuildError(f"a {cells['character']} needs a unit, such as mm")


def _standard(name: str, cell: str) -> str:
    if name in ("organ", "character") and not _WORDS.fullmatch(cell):
        raise KgbuildError(f"the {name} must be given in words, not as '{cell}'")
    if not cell:
        return cell
    if name in NUMBERS:
        if not re.fullmatch(_NUMBER, cell):
            raise KgbuildError(f"{name} must be a number such as 1200 or 12.5, not '{cell}'")
        return as_text(float(cell.replace(",", ".")))
    return {"organ": _structure, "character": _character, "unit": _unit, "value": str.lower}[name](cell)


def _structure(cell: str) -> str:
    """ "Apices of Basal leaves" is "apex of basal leaf"."""
    words = [word if re.fullmatch("[IVX]+", word) else word.lower() for word in cell.split()]
    singulars = [singular(word, language_for()) for word in words]
    organs = glossary().organs
    return " ".join(one if one in organs else word for word, one in zip(words, singulars, strict=True))


def _character(cell: str) -> str:
    """A near miss of a known character would start a column of its own."""
    character = re.sub("^colou?r$", "coloration", cell.lower().replace(" ", "_"))
    known = {"count", *_LENGTHS, *(each for found in glossary().states.values() for each in found)}
    if character not in known and (close := get_close_matches(character, known, 1, 0.8)):
        raise KgbuildError(f"'{cell}' is no known character; did you mean '{close[0]}'?")
    return character


def _unit(cell: str) -> str:
    word = cell.lower().rstrip(".")
    if not (unit := word if word in (*MILLIMETRES, "%") else parse_unit(word, language_for())):
        raise KgbuildError(f"'{cell}' is no unit; the units are {', '.join(MILLIMETRES)} and %")
    return unit
