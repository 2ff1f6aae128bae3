"""Identification. The choices so far are in the address, each as "structure|character|value"."""

from collections import Counter
from typing import Any

from starlette.datastructures import QueryParams

from kgbuild.server.key import Character, Choice, Key, number_in
from kgbuild.server.rendering import PageContent
from kgbuild.server.site import Site

_SIZES = ("length", "width", "height", "diameter", "thickness", "size", "depth")
_MOST_CHOICES, _MOST_TAXA, _MOST_STATES = 40, 100, 24


def identify(site: Site, fields: QueryParams) -> PageContent:
    key, chosen, problem = site.key, fields.getlist("c"), None
    if "measure" in fields:
        typed = fields.get("value", "").strip().replace(",", ".")
        if number_in(typed) is None:
            problem = "Give the size or the count as a number, such as 12.5."
        else:
            chosen.append(f"{fields['measure']}|{typed}")
    chosen = [each for each in dict.fromkeys(chosen) if each.count("|") == 2][:_MOST_CHOICES]
    choices = [Choice(Character(structure, name), value) for structure, name, value in (c.split("|") for c in chosen)]
    within = " ".join(fields.get("within", "").split()).capitalize()
    among = [
        name
        for name, taxon in site.taxa.items()
        if name in key.taxa and f"{taxon.canonical} ".startswith(f"{within} ".lstrip())
    ]
    left = key.remaining(choices, among)
    organ = fields.get("organ", "")
    telling = key.most_telling(left, {choice.character for choice in choices}, 3)
    values = {
        "chosen": chosen,
        "choices": choices,
        "within": within,
        "organ": organ,
        "problem": problem,
        "sizes": _SIZES,
        "structures": key.structures(left)[:400],
        "asked": [_question(key, each, left) for each in key.characters(organ, left)],
        "telling": [_question(key, each, left) for each in telling],
        "count": len(left),
        "total": len(among),
        "taxa": [(site.taxa[name], left[name]) for name in sorted(left, key=lambda name: -left[name])[:_MOST_TAXA]],
    }
    return PageContent("identify.html", values)


def _question(key: Key, character: Character, taxa: dict[str, int]) -> dict[str, Any]:
    stated = key.stated(character, taxa)
    states = Counter(state for said in stated for state in sorted(said.states.union(*(k.states for k in said.kinds))))
    numeric = any(each.ranges for said in stated for each in (said, *said.kinds))
    return {
        "character": character,
        "stated": len(stated),
        "states": states.most_common(_MOST_STATES),
        "numeric": numeric,
    }
