"""Write the names of the months in the main European languages, from the Unicode CLDR through Babel.

python tools/build_months.py
"""

import lzma
import unicodedata
from collections import defaultdict
from collections.abc import Iterator

from babel.dates import get_month_names

from kgbuild.core.resources import TABLES

ABBREVIATED = ("en", "en_GB", "fr", "de", "de_AT", "es", "pt", "it", "nl", "sv", "da")
IN_FULL = ("ca", "cs", "hu", "nb", "pl", "ro", "ru")
"""Their abbreviations ("pro", "lip", "des") are too often other words."""


def names() -> Iterator[tuple[str, int]]:
    for locale in ABBREVIATED + IN_FULL:
        for width in ("wide", "abbreviated") if locale in ABBREVIATED else ("wide",):
            for context in ("format", "stand-alone"):
                for month, name in get_month_names(width, context, locale).items():
                    word = name.lower().rstrip(".")
                    yield word, month
                    if plain := unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode():
                        yield plain, month


def main() -> None:
    months = defaultdict(set)
    for name, month in names():
        months[name].add(month)
    rows = [f"{name}\t{min(each)}" for name, each in sorted(months.items()) if len(each) == 1 and name.isalpha()]
    (TABLES / "months.tsv.xz").write_bytes(lzma.compress("\n".join(rows).encode()))


if __name__ == "__main__":
    main()
