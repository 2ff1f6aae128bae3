"""Changes to one graph that are remembered, so that they can be reversed."""

import base64
import zlib
from collections.abc import Iterable

from pyoxigraph import NamedNode, Quad, Store

from kgbuild.graph.nodes import Node, Plain, iri
from kgbuild.store.database import node_at, nquads, replace_quads
from kgbuild.store.reviews import quads_of


class Patch:
    def __init__(self, database: Store, graph: NamedNode) -> None:
        self.database, self.graph = database, graph
        self.taken: set[Quad] = set()
        self.put: set[Quad] = set()

    def node(self, subject: NamedNode) -> Node:
        return node_at(self.database, subject, self.graph)

    def having(self, predicate: str, value: Plain) -> list[Node]:
        [term] = Node(self.graph).add(predicate, value).all(predicate)
        quads = self.database.quads_for_pattern(None, iri(predicate), term, self.graph)
        return [self.node(quad.subject) for quad in quads if isinstance(quad.subject, NamedNode)]

    def pointing_to(self, target: NamedNode) -> list[Quad]:
        return list(self.database.quads_for_pattern(None, None, target, self.graph))

    def add(self, node: Node) -> None:
        self.swap((), node.quads(self.graph))

    def remove(self, node: Node) -> None:
        """With all that points to it."""
        self.swap([*self.node(node.iri).quads(self.graph), *self.pointing_to(node.iri)], ())

    def state(self, subject: NamedNode, predicate: str, *values: Plain) -> None:
        """In place of the values that it has."""
        old = self.database.quads_for_pattern(subject, iri(predicate), None, self.graph)
        self.swap(old, Node(subject).add(predicate, *values).quads(self.graph))

    def swap(self, old: Iterable[Quad], new: Iterable[Quad]) -> None:
        wanted = set(new)
        going, coming = set(old) - wanted, {quad for quad in wanted if quad not in self.database}
        replace_quads(self.database, going, coming)
        newly_taken, newly_put = going - self.put, coming - self.taken
        self.taken -= coming
        self.put -= going
        self.taken |= newly_taken
        self.put |= newly_put


def packed(quads: Iterable[Quad]) -> str:
    """Short enough for the manifest, which every command reads."""
    return base64.b64encode(zlib.compress(b"".join(sorted(nquads(quads).splitlines(True))))).decode()


def unpacked(text: str) -> list[Quad]:
    return quads_of(zlib.decompress(base64.b64decode(text)).decode())
