"""Named queries and their parameters.

A file of queries/ starts with comments: a title, and a line for each parameter, with its default if it has one.

    # Where does a taxon grow?
    # param taxon: taxon
    # param longer_than: number = 0

A `text` or a `number` is taken as it is. The other kinds are read forgivingly, in asking/.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any

from pyoxigraph import Literal, NamedNode, QueryBoolean, QuerySolutions, QueryTriples, Store, Variable

from kgbuild.core.errors import QueryError, ReadError, UsageError
from kgbuild.core.resources import QUERIES
from kgbuild.graph.nodes import PREFIXES, iri
from kgbuild.read.plain import read_text
from kgbuild.store.asking.question import KINDS, Question
from kgbuild.store.asking.spelling import Reading
from kgbuild.store.asking.vocabulary import Vocabulary
from kgbuild.store.keywords import names_its_dataset
from kgbuild.store.syntax import explain

_PARAMETER = re.compile(rf"^# param (\w+): (text|number|{'|'.join(KINDS)})(?: = ?(.*?))?\s*$", re.M)
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    default: str | None


@dataclass(frozen=True)
class Query:
    sparql: str

    @property
    def title(self) -> str:
        return self.sparql.partition("\n")[0].removeprefix("#").strip()

    @property
    def parameters(self) -> list[Parameter]:
        return [Parameter(*match.groups()) for match in _PARAMETER.finditer(self.sparql)]

    def read(self, vocabulary: Vocabulary, values: Mapping[str, str | float]) -> Question:
        """Raises `UsageError` for a parameter that is missing, unknown or not valid."""
        question = Question(vocabulary, self.sparql, {p.name: p.kind for p in self.parameters}, self._given(values))
        self.bindings(question.values)
        return question

    def ask(self, vocabulary: Vocabulary, values: Mapping[str, str | float]) -> "Asked":
        question = self.read(vocabulary, values)
        return replace(self.asked(question.widened(), question.values, question.written), readings=question.readings)

    def asked(self, widened: str, values: Mapping[str, str], written: Collection[str]) -> "Asked":
        """For values that have been read already."""
        bound = {name: term for name, term in self.bindings(values).items() if name.value not in written}
        return Asked(self, widened, bound, {})

    def _given(self, values: Mapping[str, str | float]) -> dict[str, str]:
        declared = {parameter.name: parameter for parameter in self.parameters}
        given = {name: p.default for name, p in declared.items() if p.default is not None} | {
            k: str(v) for k, v in values.items()
        }
        if declared and (unknown := sorted(given.keys() - declared.keys())):
            raise UsageError(f"the query has no parameter '{unknown[0]}'; it takes {', '.join(declared)}")
        if missing := [name for name in declared if name not in given]:
            raise UsageError(f"the query needs {' '.join(f'--param {name}=...' for name in missing)}")
        return given

    def bindings(self, values: Mapping[str, str | float]) -> dict[Variable, NamedNode | Literal]:
        """The values as RDF terms. If the query declares no parameters, `<iri>` and numbers are taken for such."""
        declared, given = {parameter.name: parameter for parameter in self.parameters}, self._given(values)
        try:
            return {Variable(name): _term(name, value, declared.get(name)) for name, value in given.items()}
        except ValueError as error:
            raise UsageError(f"a parameter is not valid: {error}") from error


@dataclass(frozen=True)
class Asked:
    """A query that is ready to run, and what was taken for its parameters."""

    query: Query
    sparql: str
    bindings: Mapping[Variable, NamedNode | Literal]
    readings: Mapping[str, Reading]

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(each.message for each in self.readings.values() if each.note))


@cache
def named_queries() -> dict[str, Query]:
    return {path.stem: Query(path.read_text("utf-8")) for path in sorted(QUERIES.glob("*.rq"))}


def find_query(query: str | Path) -> Query:
    """The query with this name, in this file, or of this text. A `Path` is always a file."""
    if not isinstance(query, str):
        return _in_file(Path(query))
    if named := named_queries().get(query.removesuffix(".rq")):
        return named
    if "{" not in query and len(query) < 250 and Path(query).is_file():
        return _in_file(Path(query))
    if not re.search(r"[\s{]", query):
        close = get_close_matches(query, named_queries(), n=1)
        hint = f"did you mean '{close[0]}'?" if close else "`kgbuild query --list` shows the names"
        raise UsageError(f"'{query}' is no named query and no file; {hint}")
    return Query(query)


def _in_file(path: Path) -> Query:
    try:
        return Query(read_text(path))
    except ReadError as error:
        raise ReadError(f"the query {path}: {error}") from error


def run_query(database: Store, asked: Asked, **dataset: Any) -> QuerySolutions | QueryBoolean | QueryTriples:
    """Over the union of the graphs, unless the query or pyoxigraph's arguments in `dataset` name others."""
    union = "default_graph" not in dataset and not names_its_dataset(asked.query.sparql)
    values: dict[Variable, Any] = dict(asked.bindings)
    try:
        return database.query(
            asked.sparql,
            prefixes=PREFIXES,
            use_default_graph_as_union=union,
            substitutions=values,
            **dataset,
        )
    except SyntaxError as error:
        found = explain(asked.query.sparql, dataset.get("base_iri"))
        raise QueryError(found or f"SPARQL {str(error).partition(': ')[0]}") from error
    except RuntimeError as error:
        raise QueryError(str(error)) from error


def _term(name: str, value: str, parameter: Parameter | None) -> NamedNode | Literal:
    if parameter and parameter.kind not in ("number", "month"):
        return Literal(value)
    if number := _NUMBER.fullmatch(value):
        return Literal(value, datatype=iri("xsd:decimal" if number[1] else "xsd:integer"))
    if parameter:
        raise UsageError(f"the parameter '{name}' must be a number such as 12.5, not '{value}'")
    return NamedNode(value[1:-1]) if value.startswith("<") and value.endswith(">") else Literal(value)
