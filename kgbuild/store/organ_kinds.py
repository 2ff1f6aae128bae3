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
    return _MARKED.sub(lambda line: "\n  UNION ".join(f"{{ {each} }}" for each in _branches(line)), sparql)


def _branches(line: re.Match[str]) -> Iterator[str]:
    trait, link, asked = line["trait"], line["link"], line["organ"]
    concept, word, structure, text = (f"?{name}{line.start()}" for name in ("concept", "word", "structure", "text"))
    named = f"{concept} skos:prefLabel {word} . {trait} {link} {concept} ."
    plant = f'FILTER NOT EXISTS {{ {concept} kg:sense "animal" }}'  # a head capsule is no fruit
    yield f"{concept} skos:prefLabel {asked} . {trait} {link} {concept}"
    for organ in definitions().organs.values():
        guard = plant if "plant" in organ.senses else ""
        if organ.kinds:
            yield f"VALUES ({asked} {word}) {{ {_pairs(organ, organ.kinds)} }} {named} {guard}"
        if organ.parts and link == "kg:organ":
            characters = ", ".join(f'"{each}"' for each in sorted(organ.parts_for))
            only = f"{trait} dwc:measurementType {text}c FILTER({text}c IN ({characters}))" if characters else ""
            yield (
                f"VALUES ({asked} {word}) {{ {_pairs(organ, organ.parts)} }} {named} "
                f"{trait} kg:structure {structure} ; prov:wasDerivedFrom/prov:value {text} . {only} {guard} "
                f"FILTER({_is_its_part(organ, structure, text)})"
            )


def _pairs(organ: Organ, words: Iterable[str]) -> str:
    return " ".join(f'("{organ.name}" "{word}")' for word in sorted(words))


def _is_its_part(organ: Organ, structure: str, text: str) -> str:
    """As `Organ.is_meant_by`. A modifier is any word but "of"."""

    def link(organs: Iterable[str]) -> str:
        return f"(([^ o][^ ]*|o[^ f][^ ]*) )*({'|'.join(sorted(organs))})"

    ends = [f"{link(organ.names)}( of |$)"] + [f"{link(organ.parts_alone)}$"] * bool(organ.parts_alone)
    tests = [f'REGEX({structure}, "^({link(organ.parts)} of )*({"|".join(ends)})")']
    for part in sorted(organ.parts_opening):
        tests.append(f'({structure} = "{part}" && STRSTARTS({text}, "{part.capitalize()}"))')
    return " || ".join(tests)
