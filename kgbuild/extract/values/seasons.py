"""Times of year, in which a taxon flowers, fruits or flies."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from kgbuild.languages.language import Language

_EXCEPTION = re.compile(r"\([^()]{0,60}\)")


@dataclass(frozen=True, slots=True)
class Season:
    """`terms` has `startMonth` and `endMonth`, which include the months between, or else `season`, a name."""

    start: int
    end: int
    terms: dict[str, str | int]


def find_seasons(text: str, language: Language, start: int = 0, end: int | None = None) -> list[Season]:
    """Each season in a span. Give it a whole sentence, and make one record of each season that a link points into.

    "From May to September" is one season, though a recogniser may see two times in it. "Mar-Apr and Sep-Oct" is two,
    and so is "May and July". Months in brackets are exceptions, unless there are no others.
    """
    end = len(text) if end is None else end
    if match := language.dates.all_year.search(text, start, end):
        return [Season(*match.span(), {"startMonth": 1, "endMonth": 12})]
    months = list(_months(text, language, start, end))
    exceptions = {at for match in _EXCEPTION.finditer(text, start, end) for at in range(*match.span())}
    usual = [season for season in months if season.start not in exceptions]
    named = list(_named(text, language, start, end))
    return usual or [season for season in named if season.start not in exceptions] or months or named


def _months(text: str, language: Language, start: int, end: int) -> Iterator[Season]:
    for match in language.dates.month_range.finditer(text, start, end):
        first, last = (language.dates.months.get(name.lower()) for name in (match["first"], match["last"] or ""))
        if first:
            yield Season(match.start("first"), match.end(), {"startMonth": first, "endMonth": last or first})


def _named(text: str, language: Language, start: int, end: int) -> Iterator[Season]:
    runs: list[list[re.Match[str]]] = []
    for match in language.dates.season.finditer(text, start, end):
        if runs and language.dates.season_range.fullmatch(text, runs[-1][-1].end(), match.start()):
            runs[-1].append(match)
        else:
            runs.append([match])
    for run in runs:
        names = dict.fromkeys(_name(match[0], language) for match in (run[0], run[-1]))
        yield Season(run[0].start(), run[-1].end(), {"season": " to ".join(names)})


def _name(words: str, language: Language) -> str:
    names = language.dates.season_names
    return names.get(words.lower()) or re.sub(r"\w+", lambda word: names.get(word[0], word[0]), words.lower())
