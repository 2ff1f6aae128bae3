"""Widening a query's pattern for an organ to its kinds, in plain SPARQL, so that it needs nothing new in a store.

    ?trait kg:organ/skos:prefLabel ?organ .  # or a kind of it

The branches that take the place of such a line match different words, so no trait is found twice.
"""

import re
from collections.abc import Iterable, Iterator

from kgbuild.knowledge.standard_traits import Organ, definitions

_MARKED = re.compile(
    r"(?P<trait>\?\w+) (?P<link>kg:organ|kg:partOf)/skos:prefLabel (?P<organ>\?\w+) \. +# or a kind of it\b"
)


def with_kinds(sparql: str) -> str:
    return _MARKED.sub(_widened, sparql)


def _widened(line: re.Match[str]) -> str:
    branches = "\n    UNION ".join(f"{{ {each} }}" for each in _branches(*line.groups()))
    return f"{{ SELECT {line['trait']} {line['organ']} {{\n    {branches} }} }}"


def _branches(trait: str, link: str, asked: str) -> Iterator[str]:
    yield f"?_organ skos:prefLabel {asked} . {trait} {link} ?_organ"
    for organ in definitions().organs.values():
        of_plant = 'FILTER NOT EXISTS { ?_organ kg:sense "animal" }' * ("plant" in organ.senses)  # as a head capsule
        named = f"?_organ skos:prefLabel ?_word . {trait} {link} ?_organ {of_plant}"
        if organ.kinds:
            yield f"{_values(asked, organ, organ.kinds)} {named}"
        if organ.parts and link == "kg:organ":
            characters = ", ".join(f'"{each}"' for each in sorted(organ.parts_for))
            only = f"{trait} dwc:measurementType ?_type FILTER(?_type IN ({characters}))" * bool(characters)
            held = f"{trait} kg:structure ?_structure FILTER({_is_its_part(organ, trait)})"
            yield f"{_values(asked, organ, organ.parts)} {named} {only} {held}"


def _values(asked: str, organ: Organ, words: Iterable[str]) -> str:
    pairs = " ".join(f'("{organ.name}" "{word}")' for word in sorted(words))
    return f"VALUES ({asked} ?_word) {{ {pairs} }}"


def _is_its_part(organ: Organ, trait: str) -> str:
    """As `Organ.is_meant_by`. A modifier is any word but "of"."""

    def link(organs: Iterable[str]) -> str:
        return f"(([^ o][^ ]*|o[^ f][^ ]*) )*({'|'.join(sorted(organs))})"

    ends = [f"{link(organ.names)}( of |$)"] + [f"{link(organ.parts_alone)}$"] * bool(organ.parts_alone)
    tests = [f'REGEX(?_structure, "^({link(organ.parts)} of )*({"|".join(ends)})")']
    for part in sorted(organ.parts_opening):
        opens = f'{trait} prov:wasDerivedFrom/prov:value ?_text FILTER(STRSTARTS(?_text, "{part.capitalize()}"))'
        tests.append(f'(?_structure = "{part}" && EXISTS {{ {opens} }})')
    return " || ".join(tests)
