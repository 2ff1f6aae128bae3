"""Widening a query's pattern for an organ to its kinds, in plain SPARQL, so that it needs nothing new in a store.

    ?trait kg:organ/skos:prefLabel ?organ .  # or a kind of it

One pattern with a filter takes the line's place. Oxigraph plans a union of patterns a hundred times slower. To tell
whose a blade is takes a look-up for each trait, so that is done once for each organ. Each EXISTS stands in an IF, as
Oxigraph takes the sides of && in any order.
"""

import re
import sys
from collections.abc import Iterable, Mapping

from pyoxigraph import Literal, Store

from kgbuild.knowledge.standard_traits import Organ, definitions
from kgbuild.store.database import select

_MARKED = re.compile(
    r"(?P<trait>\?\w+) (?P<link>kg:organ|kg:partOf)/skos:prefLabel \?(?P<asked>\w+) \. +# or a kind of it\b"
)


class OrganKinds:
    def __init__(self, database: Store) -> None:
        self._database = database
        self._of_parts: dict[str, tuple[set[str], set[str]]] = {}
        self._linked: dict[tuple[str, str], set[str]] = {}

    def linked(self, name: str, link: str) -> set[str] | None:
        """The nodes that a marked line finds, or None if the organ has no kinds."""
        if not (organ := definitions().organs.get(name)):
            return None
        if (name, link) not in self._linked:
            found = select(self._database, f"SELECT ?trait {{ {self._pattern(organ, '?trait', link)} }}")
            self._linked[name, link] = {sys.intern(trait.value) for (trait,) in found}
        return self._linked[name, link]

    def widen(self, sparql: str, params: Mapping[str, str | float]) -> str:
        """A line stays as it is unless its parameter names an organ that has kinds."""

        def widened(line: re.Match[str]) -> str:
            organ = definitions().organs.get(str(params.get(line["asked"])))
            return self._pattern(organ, line["trait"], line["link"]) if organ else line[0]

        return _MARKED.sub(widened, sparql)

    def _pattern(self, organ: Organ, trait: str, link: str) -> str:
        """Lists the traits of parts that count, or those that do not, whichever are fewer."""
        if link != "kg:organ" or not organ.parts:
            return _named(organ, organ.kinds, trait, link)
        own, others = self._traits_of_parts(organ)
        if len(own) < len(others):
            whole = _named(organ, organ.kinds - organ.parts, trait, link)
            return f"{{ {whole} }} UNION {{ VALUES {trait} {{ {' '.join(sorted(own))} }} }}"
        every = _named(organ, organ.kinds | organ.parts, trait, link)
        return every + f" MINUS {{ VALUES {trait} {{ {' '.join(sorted(others))} }} }}" * bool(others)

    def _traits_of_parts(self, organ: Organ) -> tuple[set[str], set[str]]:
        """Those that are said of this organ, as of a leaf's blade, and the rest, as of a petal's."""
        if organ.name not in self._of_parts:
            held = _is_its_part(organ, "?x", "?structure")
            if organ.parts_for:
                typed = f"?x dwc:measurementType ?type FILTER(?type IN ({_listed(organ.parts_for)}))"
                held = f"IF({held}, EXISTS {{ {typed} }}, false)"
            parts = _named(organ, organ.parts, "?x", "kg:organ")
            query = f"SELECT ?x ?x_word ?held {{ {parts} ?x kg:structure ?structure BIND({held} AS ?held) }}"
            own, others = set[str](), set[str]()
            for trait, word, is_held in select(self._database, query):
                if word.value in organ.parts:
                    (own if is_held == Literal(True) else others).add(str(trait))
            self._of_parts[organ.name] = own, others
        return self._of_parts[organ.name]


def _named(organ: Organ, kinds: Iterable[str], trait: str, link: str) -> str:
    concept, word = f"{trait}_concept", f"{trait}_word"
    animal = f'EXISTS {{ {concept} kg:sense "animal" }}' if "plant" in organ.senses else "false"  # as a head capsule
    named = f'{word} = "{organ.name}" || IF({word} IN ({_listed(kinds)}), !{animal}, false)'
    return f'{concept} skos:prefLabel {word} ; kg:role "organ" . FILTER({named}) {trait} {link} {concept} .'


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
        tests.append(f'IF({structure} = "{part}", EXISTS {{ {opens} }}, false)')
    return " || ".join(tests)
