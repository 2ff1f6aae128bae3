"""What only all the cells of a column show: the term of a vague heading, and how dates and numbers are written."""

import re
from collections.abc import Callable, Sequence

from kgbuild.core.years import YEAR
from kgbuild.extract.tables.entries import Style, cleaned
from kgbuild.extract.tables.numbers import decimal_sign, measurement_in
from kgbuild.extract.values.dates import date_order
from kgbuild.extract.values.places import Evidence, locate
from kgbuild.extract.values.type_status import find_type_statuses
from kgbuild.languages.columns import Column, key_of, meaning_of
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import Language

_SAMPLE = 200
_REFERENCE = re.compile(rf"https?://|\b10\.\d{{4,}}/|[a-z.],? \(?{YEAR}\b")
_NUMERIC = re.compile("decimal|Elevation|Depth|Uncertainty|measurementValue")
_HEIGHT = re.compile("Elevation|Depth")
_DATES = ("eventDate", "verbatimEventDate")


def settled(
    columns: Sequence[Column], cells: Sequence[Sequence[str]], language: Language
) -> list[tuple[Column, Style]]:
    """`cells` has those of each column. A column that shows no decimal sign has that of the others."""
    values = [[cleaned(words, language) for words in dict.fromkeys(own) if words] for own in cells]
    taken = {column.term for column in columns}
    columns = [_by_values(each, own[:_SAMPLE], taken, language) for each, own in zip(columns, values, strict=True)]
    signs = [decimal_sign(own) if _is_numeric(each) else None for each, own in zip(columns, values, strict=True)]
    shared = set(filter(None, signs))
    usual = shared.pop() if len(shared) == 1 else None
    return [
        (each, Style(date_order("; ".join(own), language) if each.term in _DATES else None, sign or _lent(usual, each)))
        for each, own, sign in zip(columns, values, signs, strict=True)
    ]


def _lent(sign: str | None, column: Column) -> str | None:
    """Beside coordinates with a decimal point, an elevation of "1.250" may still be more than a thousand."""
    return None if sign == "." and _HEIGHT.search(column.term or "") else sign


def _is_numeric(column: Column) -> bool:
    return bool(_NUMERIC.search(column.term)) if column.term else bool(column.subject and column.character)


def _by_values(column: Column, values: Sequence[str], taken: set[str | None], language: Language) -> Column:
    if column.subject and not column.character and not column.subject.endswith("="):
        return _organ_column(column, values, language)
    tests: dict[str, Callable[[str], object]] = {
        "occurrenceStatus": lambda words: meaning_of(words, language.columns.statuses),
        "establishmentMeans": lambda words: meaning_of(words, language.columns.means),
        "typeStatus": lambda words: find_type_statuses(words, language),
        "associatedReferences": _REFERENCE.search,
        "locality": lambda words: "," in words and locate([words], language).evidence == Evidence.NAMED,
    }
    for term in language.columns.by_values.get(key_of(column.heading), "").split():
        if term not in taken and 2 * sum(bool(tests[term](words)) for words in values) > len(values):
            return column._replace(term=term)
    return column


def _organ_column(column: Column, values: Sequence[str], language: Language) -> Column:
    """Bare numbers count "Petals", but under "Wing" they are sizes in a unit that is not known."""
    if not any(measurement_in(words, language) and not re.search(r"[^\W\d]", words) for words in values):
        return column
    last = (column.subject or "").split()[-1]
    counts = (
        singular(last, language) != last
        and not decimal_sign(values)
        and language.columns.joining.isdisjoint((column.subject or "").split())
    )
    return column if counts else column._replace(character="size")
