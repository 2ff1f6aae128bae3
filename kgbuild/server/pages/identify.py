"""Identification. The answers so far are in the address, each as "structure|character|value"."""

import calendar
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from starlette.datastructures import QueryParams

from kgbuild.core.errors import UsageError
from kgbuild.identification.answers import read_answer
from kgbuild.identification.key import Key
from kgbuild.identification.ranking import Ranking, Specimen
from kgbuild.identification.reasons import differences, likeliest, percent
from kgbuild.languages.months import read_month
from kgbuild.server.rendering import PageContent
from kgbuild.server.site import Site

_MOST_ANSWERS, _EXPLAINED, _LISTED, _QUESTIONS, _MOST_ORGANS = 100, 5, 100, 3, 400


def identify(site: Site, fields: QueryParams) -> PageContent:
    key = site.key
    specimen, problems = _specimen(key, fields)
    ranking = Ranking(key, specimen)
    organ = key.character(fields.get("organ", ""), "").structure
    explained = likeliest(ranking, _EXPLAINED if ranking.is_begun else 0)
    values = {
        "specimen": specimen,
        "chosen": [each.code for each in specimen.answers],
        "start": {"within": specimen.within, "place": specimen.place, "month": specimen.month},
        "problems": problems,
        "months": list(calendar.month_name)[1:],
        "groups": key.groups,
        "ranking": ranking,
        "organ": organ,
        "structures": ranking.structures()[:_MOST_ORGANS],
        "asked": ranking.questions_on(organ),
        "telling": ranking.questions(_QUESTIONS),
        "likeliest": explained,
        "differences": differences(ranking, len(explained), _QUESTIONS),
        "percent": percent,
        "others": [key.species[row] for row in ranking.order[len(explained) : _LISTED]],
    }
    return PageContent("identify.html", values)


def _specimen(key: Key, fields: QueryParams) -> tuple[Specimen, list[str]]:
    """What cannot be read is left out, and named."""
    specimen, problems = Specimen(), []

    @contextmanager
    def noting() -> Iterator[None]:
        try:
            yield
        except UsageError as error:
            problems.append(f"{str(error)[:1].upper()}{str(error)[1:]}.")

    within, place, month = (" ".join(fields.get(name, "").split()) for name in ("within", "place", "month"))
    with noting():
        key.group(within)
        specimen = replace(specimen, within=within)
    if place:
        with noting():
            key.place_clue(place)
            specimen = replace(specimen, place=place)
    if month:
        with noting():
            specimen = replace(specimen, month=read_month(month))
    typed = [f"{fields['measure']}|{fields.get('value', '')}"] if "measure" in fields else []
    codes = [each.split("|", 2) for each in (*fields.getlist("c"), *typed) if each.count("|") >= 2]
    if len(codes) > _MOST_ANSWERS:
        problems.append(f"Only the first {_MOST_ANSWERS} answers are used.")
    for structure, name, value in codes[:_MOST_ANSWERS]:
        with noting():
            specimen = specimen.answering(read_answer(key.character(structure, name), value))
    return specimen, problems
