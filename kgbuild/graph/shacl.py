"""SHACL validation (https://www.w3.org/TR/shacl/).

pySHACL is the reference, but slower than the store loads. So a load is checked by the shapes of shapes/, compiled to
plain functions. The compiler refuses any constraint that it does not implement, and a test holds it to pySHACL.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache
from itertools import repeat
from math import isfinite
from typing import Any

from pyoxigraph import Literal, NamedNode, RdfFormat, Store

from kgbuild.core.resources import SHAPES
from kgbuild.graph.nodes import TYPE, Node, Value, iri, nodes_of, shorten, term
from kgbuild.graph.rows import Cell, Cells, Row, values_in

_LEXICAL = {
    iri("xsd:integer"): re.compile(r"[+-]?\d+"),
    iri("xsd:decimal"): re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)"),
    iri("xsd:boolean"): re.compile(r"true|false|0|1"),
}
_DATATYPES = {int: iri("xsd:integer"), float: iri("xsd:decimal"), bool: iri("xsd:boolean"), str: iri("xsd:string")}
_EQUAL_TYPES = frozenset([int, float, bool])
"""A set takes 1, 1.0 and True for one value."""
_NUMERIC = (iri("xsd:integer"), iri("xsd:decimal"))
_SHAPE_LEVEL = ("rdf:type", "sh:targetClass", "sh:property", "rdfs:comment")


@dataclass(frozen=True, slots=True)
class Violation:
    """A node that breaks a rule, such as "kg:min sh:lessThanOrEquals"."""

    node: str
    rule: str
    value: str | None = None


@dataclass(frozen=True, slots=True)
class _Property:
    path: NamedNode
    min_count: int
    max_count: float
    node_class: Value | None
    at_most: NamedNode | None
    tests: dict[str, Callable[[Any], object]]
    """The constraints on single values."""
    name: str
    """That of `path`, with its prefix."""
    admits: Callable[[Cell], bool]
    """Whether a cell keeps the counts and passes the tests."""


def shapes_turtle() -> str:
    return "\n".join(path.read_text("utf-8") for path in sorted(SHAPES.glob("*.ttl")))


def check(nodes: Iterable[Node], types: Mapping[NamedNode, list[Value]]) -> Iterator[Violation]:
    """The violations of the nodes. `types` has the classes of each node that they may point to."""
    for node in nodes:
        for kind in node.values.get(TYPE, ()):
            for shape in _applying(kind, tuple(node.values)):
                values = node.values.get(shape.path, [])
                for constraint, value in _check_property(shape, values, node, types):
                    yield Violation(
                        node.iri.value, f"{shorten(shape.path.value)} sh:{constraint}", value and value.value
                    )


@lru_cache(maxsize=4096)
def _applying(kind: Value, stated: tuple[NamedNode, ...]) -> list[_Property]:
    """The property shapes that a node of a class can break, if it states these properties."""
    return [shape for shape in _shapes().get(kind, ()) if shape.min_count or shape.path in stated]


def check_rows(rows: Sequence[Row], kinds: Mapping[NamedNode, str | None]) -> list[Violation]:
    """As `check`, but a column at a time. Only where that finds a fault are the rows made nodes, to name it."""
    tables = defaultdict(list)
    for row in rows:
        tables[row.kind].append(row.cells)
    if all(_conforms(table, iri(kind), kinds) for kind, table in tables.items() if kind):
        return []
    return list(check((row.node() for row in rows), {node: [iri(kind)] for node, kind in kinds.items() if kind}))


def _conforms(table: list[Cells], kind: NamedNode, kinds: Mapping[Any, str | None]) -> bool:
    stated = set[str]().union(*table)
    for shape in _shapes().get(kind, ()):
        if shape.min_count or shape.name in stated:
            column = list(map(dict.get, table, repeat(shape.name)))
            mixed = len(_EQUAL_TYPES.intersection(map(type, column))) > 1
            if not all(map(shape.admits, cells := column if mixed else set(column))):
                return False
            if shape.node_class:
                found = {kinds.get(value) for cell in cells for value in values_in(cell)}
                if not found <= {shorten(shape.node_class.value)}:
                    return False
            if shape.at_most:
                limits = map(dict.get, table, repeat(shorten(shape.at_most.value)))
                if not all(map(_in_order, column, limits)):
                    return False
    return True


def _in_order(low: Cell, high: Cell) -> bool:
    if low is None or high is None or (type(low) is type(high) is int and low <= high):
        return True
    return all(_at_most(first, second) for first in values_in(low) for second in values_in(high))


def check_database(database: Store) -> Iterator[tuple[str, dict[NamedNode, Node], Iterator[Violation]]]:
    """The name, the nodes and the violations of each graph in turn."""
    types = {node.iri: node.values[TYPE] for node in nodes_of(database.quads_for_pattern(None, TYPE, None)).values()}
    for graph in database.named_graphs():
        nodes = nodes_of(database.quads_for_pattern(None, None, None, graph))
        yield graph.value, nodes, check(nodes.values(), types)


def check_with_pyshacl(ntriples: bytes) -> list[Violation]:
    import pyshacl
    from rdflib import SH, Graph

    data, shapes = Graph().parse(data=ntriples, format="nt"), Graph().parse(data=shapes_turtle(), format="turtle")
    _, report, _ = pyshacl.validate(data, shacl_graph=shapes)
    violations = []
    for result in report.objects(None, SH.result):
        constraint = (
            str(report.value(result, SH.sourceConstraintComponent))
            .removeprefix(str(SH))
            .removesuffix("ConstraintComponent")
        )
        rule = f"{shorten(str(report.value(result, SH.resultPath)))} sh:{constraint[0].lower()}{constraint[1:]}"
        value = report.value(result, SH.value)
        violations.append(
            Violation(str(report.value(result, SH.focusNode)), rule, None if value is None else str(value))
        )
    return violations


def _check_property(
    shape: _Property, values: list[Value], node: Node, types: Mapping[NamedNode, list[Value]]
) -> list[tuple[str, Value | None]]:
    broken: list[tuple[str, Value | None]] = []
    if not shape.min_count <= len(values) <= shape.max_count:
        broken.append(("minCount" if len(values) < shape.min_count else "maxCount", None))
    for value in values:
        broken += [(constraint, value) for constraint, test in shape.tests.items() if not test(value)]
        if shape.node_class and not (isinstance(value, NamedNode) and shape.node_class in types.get(value, ())):
            broken.append(("class", value))
        if shape.at_most:
            broken += [
                ("lessThanOrEquals", value)
                for other in node.values.get(shape.at_most, ())
                if not _at_most(value, other)
            ]
    return broken


def _datatype(value: object) -> NamedNode | None:
    """That of a plain value, or of a literal that is well formed."""
    if isinstance(value, Literal):
        form = _LEXICAL.get(datatype := value.datatype)
        return datatype if form is None or form.fullmatch(value.value) else None
    return None if isinstance(value, float) and not isfinite(value) else _DATATYPES.get(type(value))


def _text(value: Any) -> str:
    return value.value if isinstance(value, Value) else term(value).value


def _at_most(low: object, high: object) -> bool:
    first, second = _number(low), _number(high)
    return first is not None and second is not None and first <= second


def _number(value: object) -> Decimal | float | None:
    if type(value) is int or (type(value) is float and isfinite(value)):
        return value
    return Decimal(value.value) if isinstance(value, Literal) and _datatype(value) in _NUMERIC else None


@cache
def _shapes() -> dict[Value, list[_Property]]:
    store = Store()
    store.load(shapes_turtle(), RdfFormat.TURTLE)
    shapes: dict[Value, list[_Property]] = {}
    for target in store.quads_for_pattern(None, iri("sh:targetClass"), None):
        assert isinstance(target.object, NamedNode)
        for quad in store.quads_for_pattern(target.subject, None, None):
            if (name := shorten(quad.predicate.value)) not in _SHAPE_LEVEL:
                raise NotImplementedError(f"{name} on a node shape")
            if name == "sh:property":
                shapes.setdefault(target.object, []).append(_compile(store, quad.object))
    return shapes


def _statements(store: Store, subject: object) -> dict[str, Value]:
    quads = store.quads_for_pattern(subject, None, None)  # type: ignore[arg-type]
    return {shorten(quad.predicate.value): quad.object for quad in quads if isinstance(quad.object, Value)}


def _compile(store: Store, subject: object) -> _Property:
    given = _statements(store, subject)
    path, at_most, node_class = (
        given.pop("sh:path"),
        given.pop("sh:lessThanOrEquals", None),
        given.pop("sh:class", None),
    )
    assert isinstance(path, NamedNode) and isinstance(at_most, NamedNode | None)
    least, most = given.pop("sh:minCount", Literal("0")), given.pop("sh:maxCount", Literal("inf"))
    tests = {name[3:]: _value_test(store, name, parameter) for name, parameter in given.items()}

    min_count, max_count = int(least.value), float(most.value)

    @lru_cache(maxsize=4096, typed=True)
    def admits(cell: Cell) -> bool:
        values = values_in(cell)
        return min_count <= len(values) <= max_count and all(test(each) for test in tests.values() for each in values)

    return _Property(path, min_count, max_count, node_class, at_most, tests, shorten(path.value), admits)


def _value_test(store: Store, name: str, parameter: Value) -> Callable[[Any], object]:
    """A test of a term, or of the plain value of a cell."""
    if name == "sh:in":
        members = set()
        while rest := _statements(store, parameter):
            members.add(rest["rdf:first"])
            parameter = rest["rdf:rest"]
        return lambda value: (value if isinstance(value, Value) else term(value)) in members
    if name == "sh:nodeKind" and parameter == iri("sh:IRI"):
        return lambda value: isinstance(value, NamedNode)
    bound = int(parameter.value) if _datatype(parameter) == _DATATYPES[int] else parameter
    tests: dict[str, Callable[[Any], object]] = {
        "sh:datatype": lambda value: _datatype(value) == parameter,
        "sh:pattern": lambda value: re.search(parameter.value, _text(value)),
        "sh:minLength": lambda value: len(_text(value)) >= int(parameter.value),
        "sh:minInclusive": lambda value: _at_most(bound, value),
        "sh:maxInclusive": lambda value: _at_most(value, bound),
    }
    if name not in tests:
        raise NotImplementedError(f"{name} {parameter} in a property shape")
    return tests[name]
