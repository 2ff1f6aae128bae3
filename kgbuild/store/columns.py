"""Whole properties of a store in memory, where a look-up takes a fiftieth of the database's time."""

import sys

from pyoxigraph import Store

from kgbuild.store.database import select

_BY_VALUE = 'SELECT ?value (GROUP_CONCAT(COALESCE(STR(?node), "")) AS ?nodes) {{ ?node {} ?value }} GROUP BY ?value'
"""So that each value is fetched once. Blank nodes are left out."""


class Columns:
    """Each property is read when it is first needed. Nodes and values are plain text, and must not be changed."""

    def __init__(self, database: Store) -> None:
        self._database = database
        self._nodes: dict[str, dict[str, list[str]]] = {}
        self._values: dict[str, dict[str, str]] = {}

    def nodes(self, predicate: str) -> dict[str, list[str]]:
        """For each value, the nodes that have it."""
        if predicate not in self._nodes:
            found: dict[str, list[str]] = {}
            for value, nodes in select(self._database, _BY_VALUE.format(predicate)):
                found.setdefault(sys.intern(value.value), []).extend(map(sys.intern, nodes.value.split()))
            self._nodes[predicate] = dict(sorted(found.items()))
        return self._nodes[predicate]

    def having(self, predicate: str, value: str) -> list[str]:
        return self.nodes(predicate).get(value, [])

    def values(self, predicate: str) -> dict[str, str]:
        """For each node its value, or the greatest of several."""
        if predicate not in self._values:
            self._values[predicate] = {node: value for value, nodes in self.nodes(predicate).items() for node in nodes}
        return self._values[predicate]
