"""A month as a user types it."""

import re

from kgbuild.core.errors import UsageError
from kgbuild.languages.language import language_for


def read_month(typed: str) -> int:
    typed = typed.strip().rstrip(".")
    number = re.fullmatch(r"([0-9]{1,2})(\.0)?", typed)
    month = int(number[1]) if number else language_for().dates.months.get(typed.lower(), 0)
    if not 1 <= month <= 12:
        raise UsageError(f"“{typed}” is no month; give its name, or a number from 1 to 12")
    return month
