"""Widening a query's pattern for an organ to its kinds, in plain SPARQL, so that it needs nothing new in a store.

    ?trait kg:organ/skos:prefLabel ?organ .  # or a kind of it

One pattern with a filter takes the line's place. Oxigraph plans a union of patterns a hundred times slower.
"""

import re
from collections.abc import Iterable, Mapping

from kgbuild.knowledge.standard_traits import Organ, definitions

_MARKED = re.compile(
    r"(?P<trait>\?\w+) (?P<link>kg:organ|kg:partOf)/skos:prefLabel \?(?P<asked>\w+) \. +# or a kind of it\b"
)


def with_kinds(sparql: str, params: Mapping[str, str | float]) -> str:
    """A line stays as it is unless its parameter names an organ that has kinds."""

    def widened(line: re.Match[str]) -> str:
        organ = definitions().organs.get(str(params.get(line["asked"])))
        return _pattern(organ, line["trait"], line["link"]) if organ else line[0]

    return _MARKED.sub(widened, sparql)


def _pattern(organ: Organ, trait: str, link: str) -> str:
    concept, word, structure = (f"{trait}_{name}" for name in ("concept", "word", "structure"))
    parts = organ.parts if link == "kg:organ" else frozenset()
    animal = f'EXISTS {{ {concept} kg:sense "animal" }}' if "plant" in organ.senses else "false"  # as a head capsule
    named = f'{word} = "{organ.name}" || {word} IN ({_listed(organ.kinds | parts)}) && !{animal}'
    pattern = f'{concept} skos:prefLabel {word} ; kg:role "organ" . FILTER({named}) {trait} {link} {concept} .'
    if not parts:
        return pattern
    held = _is_its_part(organ, trait, structure)
    if organ.parts_for:
        typed = f"{trait} dwc:measurementType ?_type FILTER(?_type IN ({_listed(organ.parts_for)}))"
        held = f"({held}) && EXISTS {{ {typed} }}"
    return f"{pattern} {trait} kg:structure {structure} . FILTER({word} NOT IN ({_listed(parts)}) || {held})"


def _listed(words: Iterable[str]) -> str:
    return ", ".join(f'"{word}"' for word in sorted(words))


def _is_its_part(organ: Organ, trait: str, structure: str) -> str:
    """As `Organ.is_meant_by`. A modifier is any word but "of"."""

    def link(organs: Iterable[str]) -> str:
        return f"(([^ o][^ ]*|o[^ f][^ ]*) )*({'|'.join(sorted(organs))})"

    ends = [f"{link(organ.names)}( of |$)"] + [f"{link(organ.parts_alone)}$"] * bool(organ.parts_alone)
    tests = [f'REGEX({structure}, "^({link(organ.parts)} of )*({"|".join(ends)})")']
    for part in sorted(organ.parts_opening):
        opens = f'{trait} prov:wasDerivedFrom/prov:value ?_text FILTER(STRSTARTS(?_text, "{part.capitalize()}"))'
        tests.append(f'({structure} = "{part}" && EXISTS {{ {opens} }})')
    return " || ".join(tests)
