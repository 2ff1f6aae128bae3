"""A query with its parameters read, and its marked lines widened to all that those take in.

Each marked line is plain SPARQL for the exact value, so a query file also runs as it is. What takes its place is a
table of the store's own terms, which Oxigraph joins far faster than it follows a property path.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from pyoxigraph import Literal, NamedNode

from kgbuild.core.errors import UsageError
from kgbuild.graph.nodes import iri
from kgbuild.languages.months import read_month
from kgbuild.languages.ranks import RANKS
from kgbuild.store.asking.classification import ANY_RANK
from kgbuild.store.asking.place_names import Area, Statement
from kgbuild.store.asking.spelling import Reading, fold, slip_for, taken
from kgbuild.store.asking.vocabulary import SHARED_TAXA, Vocabulary
from kgbuild.store.asking.words import singular_of

KINDS = ("taxon", "place", "organ", "state", "word", "habitat", "collector", "month", "rank", "dimension")
"""Those of parameters that are read forgivingly."""
_DIMENSIONS = ("length", "width", "height", "diameter", "thickness", "depth", "count")
_NAMED = r"(\?\w+) (?:kg:parent\*/)?kg:canonicalName \?(\w+) \. +# "
_MEMBERS = re.compile(_NAMED + r"(or a taxon within it|or a variety of it|and all within it)\b")
_LISTED = re.compile(_NAMED + r"(rolled up|as its species)\b")
_LOOKED_UP = re.compile(r"(skos:prefLabel|kg:countsAs|kg:canonicalName) \?(\w+)\b")
_PLACE = re.compile(r"(\?\w+) \S+ \?(\w+) \. +# or a place within it\b")
_SHARED = re.compile(re.escape(f"{{ {SHARED_TAXA} }}") + r" +# in several documents\b")
_TEXT = re.compile(r"FILTER\(CONTAINS\(LCASE\((\?\w+)\), LCASE\(\?(\w+)\)\)\) +# however it is written\b")


class Question:
    def __init__(self, vocabulary: Vocabulary, sparql: str, kinds: Mapping[str, str], typed: Mapping[str, str]) -> None:
        """Raises `UsageError` for a month or a rank that is none."""
        self._vocabulary, self._sparql, self.areas = vocabulary, sparql, dict[str, Area]()
        self._widened = {found[2] for found in _MEMBERS.finditer(sparql)}
        self._has_long_strings = '"""' in sparql or "'''" in sparql
        self._about_names = "kg:synonym" in sparql
        self.readings = {
            name: self._read(name, kind, " ".join(typed[name].split())) for name, kind in kinds.items() if kind in KINDS
        }
        self.values = {**typed, **{name: reading.value for name, reading in self.readings.items()}}
        self.rank = next((self.values[name] for name, kind in kinds.items() if kind == "rank"), ANY_RANK)
        self.written = {name for name, kind in kinds.items() if kind == "rank"}
        """The parameters that are written into the query, and so must not be bound."""

    def widened(self) -> str:
        """The query's text to run. Making it adds to `written`."""
        return "\n".join(map(self._widen, self._sparql.split("\n")))

    def _widen(self, line: str) -> str:
        """A line is rewritten once, so that no name written into it is taken for a mark."""
        if "?" not in line:
            return line
        marks = ((_MEMBERS, self._members), (_LISTED, self._listed), (_PLACE, self._place), (_TEXT, self._text))
        for marked, widen in (*marks, (_SHARED, self._shared)):
            if marked.search(line):
                return marked.sub(widen, line)
        widened = self._vocabulary.organs.widen(line, self.values)
        return _LOOKED_UP.sub(self._constant, line) if widened == line and self._is_plain(line) else widened

    def _is_plain(self, line: str) -> bool:
        """Whether no string can hold a pattern of the line."""
        return not self._has_long_strings and '"' not in line and "'" not in line

    def _constant(self, pattern: re.Match[str]) -> str:
        """Oxigraph plans a query before it binds the parameters, and so starts from a value only if it is written."""
        reading = self.readings.get(pattern[2])
        return f"{pattern[1]} {Literal(reading.value)}" if reading else pattern[0]

    def _read(self, name: str, kind: str, typed: str) -> Reading:
        known = self._vocabulary
        match kind:
            case "taxon" if self._about_names:
                return known.taxa.read(typed)
            case "taxon":
                return known.taxa.accepted(known.taxa.read(typed), keep_own=name not in self._widened)
            case "place":
                self.areas[name] = known.places.read(typed)
                return self.areas[name].reading
            case "habitat" | "collector":
                return (known.habitats if kind == "habitat" else known.collectors).read(typed)
            case "month":
                return Reading(str(read_month(typed)))
            case "rank":
                return _rank(typed)
            case "dimension":
                return _one_of(typed, _DIMENSIONS) or Reading(typed.lower())
        return known.terms.read(typed, kind)

    def _members(self, line: re.Match[str]) -> str:
        """Each row has the name that its fact stands under. `?x_member` is true unless that is the one asked for."""
        if not (reading := self.readings.get(line[2])):
            return line[0]
        tree = self._vocabulary.classification
        self.written.add(line[2])
        rows = [
            (
                NamedNode(each),
                Literal(reading.value if line[3] == "and all within it" else tree.names[each]),
                Literal(each not in reading.found),
            )
            for each in tree.within(reading.found, species=line[3] != "or a variety of it")
        ]
        return _table((line[1], f"?{line[2]}", f"{line[1]}_member"), rows)

    def _listed(self, line: re.Match[str]) -> str:
        taxon, name = line[1], f"?{line[2]}"
        rolled = self._vocabulary.classification.rolled_up(self.rank, once=line[3] == "as its species")
        table = _table((taxon, f"{name}_above"), ((NamedNode(each), Literal(above)) for each, above in rolled))
        table = f"SELECT {taxon} {name}_above {{ {table} }}"  # or Oxigraph goes through it for each row
        if self.rank != ANY_RANK:
            return f"OPTIONAL {{ {table} }} FILTER(BOUND({name}_above)) BIND({name}_above AS {name})"
        own = f"OPTIONAL {{ {taxon} kg:canonicalName {name}_own }}"
        return f"{own} OPTIONAL {{ {table} }} BIND(COALESCE({name}_above, {name}_own) AS {name})"

    def _place(self, line: re.Match[str]) -> str:
        if not (area := self.areas.get(line[2])):
            return line[0]
        self.written.add(line[2])
        record = line[1]

        def having(marks: Sequence[Statement]) -> str:
            terms = ((iri(f"dwc:{term}"), Literal(value)) for term, value in marks)
            return f"{_table((f'{record}_term', f'{record}_value'), terms)} {record} {record}_term {record}_value ."

        outside = "".join(f" MINUS {{ {record} dwc:{term} {Literal(value)} }}" for term, value in area.outside)
        return f"VALUES ?{line[2]} {{ {Literal(area.reading.value)} }} {having(area.marks)}{outside}"

    def _shared(self, line: re.Match[str]) -> str:
        """Never empty, or Oxigraph would take the variable for unbound, and read whole properties."""
        return _table(["?t"], ([taxon] for taxon in self._vocabulary.shared_taxa or [iri("rdf:nil")]))

    def _text(self, line: re.Match[str]) -> str:
        if not (reading := self.readings.get(line[2])):
            return line[0]
        self.written.add(line[2])
        return _table((line[1], f"?{line[2]}"), ((Literal(text), Literal(reading.value)) for text in reading.found))


def _table(variables: Sequence[str], rows: Iterable[Sequence[NamedNode | Literal]]) -> str:
    """pyoxigraph writes each term, so no text is read as SPARQL. One line, so that errors keep their line numbers."""
    written = " ".join(f"({' '.join(map(str, row))})" for row in rows)
    return f"VALUES ({' '.join(variables)}) {{ {written} }}"


def _one_of(typed: str, known: Sequence[str]) -> Reading | None:
    key = fold(typed)
    if (word := key if key in known else singular_of(key)) in known:
        return Reading(word)
    return Reading(meant, taken(typed, meant)) if (meant := slip_for(key, known)) else None


def _rank(typed: str) -> Reading:
    if found := _one_of(typed, (ANY_RANK, *RANKS)):
        return found
    raise UsageError(f"“{typed}” is no rank to roll up to; give species, genus, family or another above them")
