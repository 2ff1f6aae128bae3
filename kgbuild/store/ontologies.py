"""Added ontologies in the store, and the look-up of words in them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pyoxigraph import NamedNode, Store

from kgbuild.core.errors import ReadError
from kgbuild.graph.nodes import Minter, Node, nodes_of
from kgbuild.knowledge import alignment
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import language_for
from kgbuild.read.ontology_files import Ontology, prefix_of
from kgbuild.store.database import graph_iri, replace_graph
from kgbuild.store.manifest import Manifest, Vocabulary

_ANATOMIES = {"PO": "plant", "HAO": "animal", "UBERON": "animal", "SPD": "animal", "AISM": "animal", "BSPO": None}
_NEITHER = ("ENVO", "UO", "RO", "BFO", "IAO", "CHEBI", "NCBITaxon")
_ORGAN_CATEGORIES = {"structure", "organ", "feature", "nominative", "substance"}
_NO_STATES = {"character", "prefix", "taxon_name", "plant", "structure_type", "structure_in_adjective_form", "habitat"}


def add(database: Store, manifest: Manifest, ontology: Ontology) -> Vocabulary:
    """State an ontology in a graph of its own, in place of an earlier version."""
    graph = graph_iri(Minter(manifest.base), f"ontology {ontology.name}")
    try:
        replace_graph(database, graph, _nodes(ontology))
    except ValueError as error:
        raise ReadError(f"{ontology.name} has a class whose IRI is not valid: {error}") from error
    organs = {
        singular(word, language_for())
        for word, found in ontology.categories.items()
        if _ORGAN_CATEGORIES.intersection(found)
    }
    organs.update(_organ_words(ontology))
    states = {
        word: sorted(set(found) - _ORGAN_CATEGORIES - _NO_STATES, key=found.index)
        for word, found in ontology.categories.items()
    }
    added = Vocabulary(
        ontology.name,
        ontology.version,
        len(ontology.classes) + len(ontology.categories),
        sorted(word for word in organs if word.isalpha()),
        {word: found for word, found in states.items() if found and word not in organs},
    )
    manifest.vocabularies[ontology.name] = added
    return added


def _nodes(ontology: Ontology) -> Iterator[Node]:
    for name, each in ontology.classes.items():
        node = Node(NamedNode(name), "owl:Class").add("rdfs:label", each.label).add("skos:altLabel", *each.synonyms)
        node.add("skos:hiddenLabel", *each.related).add("rdfs:subClassOf", *map(NamedNode, each.parents))
        yield node.add("BFO:0000050", *map(NamedNode, each.wholes))


def _organ_words(ontology: Ontology) -> Iterator[str]:
    """An anatomy's one-word names that are neither known already nor everyday English."""
    for name, each in ontology.classes.items():
        if prefix_of(name) in _ANATOMIES:
            words = (
                singular(word, language_for()) for word in (each.label, *each.synonyms, *each.related) if word.islower()
            )
            yield from (
                word
                for word in words
                if len(word) > 3 and word not in glossary() and not language_for().dictionary.is_common(word)
            )


class OntologyIndex:
    """The classes of all added ontologies."""

    def __init__(self, database: Store, manifest: Manifest) -> None:
        graphs = (graph_iri(Minter(manifest.base), f"ontology {name}") for name in manifest.vocabularies)
        self.classes = nodes_of(
            quad for graph in graphs for quad in database.quads_for_pattern(None, None, None, graph)
        )
        self._named: dict[str, list[tuple[int, NamedNode]]] = defaultdict(list)
        for node in self.classes.values():
            for rank, predicate in enumerate(("rdfs:label", "skos:altLabel", "skos:hiddenLabel")):
                for word in node.all(predicate):
                    self._named[word.value.lower()].append((rank, node.iri))

    def matches(self, role: str, word: str, sense: str | None) -> Iterator[tuple[str, NamedNode]]:
        """In each ontology, the one class that the word best names. Our alignment, which is by sense, comes first."""
        settled = {match.identifier.partition(":")[0] for match in alignment.table().get((role, word), ())}
        ranked: dict[str | None, list[tuple[int, NamedNode]]] = defaultdict(list)
        for rank, name in self._named.get(word, ()):
            if (prefix := prefix_of(name.value)) not in settled and self._can_name(name, role, sense):
                ranked[prefix].append((rank, name))
        for found in ranked.values():
            best = min(rank for rank, _ in found)
            if len(names := {name for rank, name in found if rank == best}) == 1:
                yield alignment.CLOSE if best == 2 else alignment.EXACT, names.pop()

    def _can_name(self, name: NamedNode, role: str, sense: str | None) -> bool:
        prefix = prefix_of(name.value)
        if prefix in _ANATOMIES:
            return role == "organ" and (_ANATOMIES[prefix] is None or sense in (_ANATOMIES[prefix], None))
        if prefix == "PATO":
            return role == "state" and "process quality" not in self.labels_above([name])
        return prefix not in _NEITHER and role != "modifier"

    def labels_above(self, names: Iterable[NamedNode]) -> set[str]:
        """The labels of the classes and of all their superclasses."""
        seen, waiting = set(), list(names)
        while waiting:
            if (node := self.classes.get(waiting.pop())) and node.iri not in seen:
                seen.add(node.iri)
                waiting += [parent for parent in node.all("rdfs:subClassOf") if isinstance(parent, NamedNode)]
        return {label.value.lower() for name in seen for label in self.classes[name].all("rdfs:label")}
