"""The lexicon as SKOS: a concept for each organ, modifier and state in use, with its matches and proposals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from pyoxigraph import NamedNode, Store

from kgbuild.graph.database import graph_iri, select
from kgbuild.graph.manifest import Manifest
from kgbuild.graph.mapping import concept_iri
from kgbuild.graph.nodes import Minter, Node, iri, nodes_of
from kgbuild.graph.ontologies import OntologyIndex
from kgbuild.model import Term
from kgbuild.readers.ontology_files import prefix_of
from kgbuild.vocabulary import alignment
from kgbuild.vocabulary.alignment import BROAD, CLOSE, EXACT

_USES = """SELECT ?concept (COUNT(*) AS ?uses) (MIN(?node) AS ?first)
    { ?node kg:organ|kg:modifier|kg:state|kg:partOf ?concept } GROUP BY ?concept"""


def stored_concepts(database: Store, manifest: Manifest) -> list[Node]:
    quads = database.quads_for_pattern(None, None, None, graph_iri(Minter(manifest.base), "lexicon"))
    return list(nodes_of(quads).values())


def term_of(concept: Node) -> Term:
    label, role, source = (concept.get(predicate) or "" for predicate in ("skos:prefLabel", "kg:role", "kg:source"))
    characters = tuple(sorted(value.value for value in concept.all("kg:character")))
    return Term(label, role, source, concept.get("kg:module"), concept.get("kg:sense"), characters)


def concept_nodes(
    database: Store, manifest: Manifest, index: OntologyIndex, new_terms: Iterable[Term]
) -> Iterator[Node]:
    mint, curated, lexicon = Minter(manifest.base), manifest.curated(), manifest.lexicon()
    terms = {node.iri: term_of(node) for node in stored_concepts(database, manifest)}
    terms |= {concept_iri(mint, term.role, term.label, term.sense): term for term in new_terms}
    added = {word for each in manifest.vocabularies.values() for word in (*each.organs, *each.states)}
    for row in select(database, _USES):
        term = terms[row["concept"]]
        if term.label in curated or term.label in added:
            source = "curated" if term.label in curated else "glossary"
            term = replace(term, source=source, characters=lexicon.states.get(term.label, ()) * (term.role == "state"))
        elif term.source == "curated":  # the decision was taken back
            term = replace(term, source="learned", characters=())
        node = Node(row["concept"], "skos:Concept").add("skos:prefLabel", term.label).add("kg:role", term.role)
        node.add("kg:source", term.source).add("kg:module", term.module).add("kg:sense", term.sense)
        node.add("kg:character", *term.characters)
        _add_matches(node, term, index)
        yield node.add("kg:count", int(row["uses"].value)).add("kg:evidence", row["first"])


def _add_matches(node: Node, term: Term, index: OntologyIndex) -> None:
    own = alignment.matches(term.role, term.label, term.sense)
    found = [(match.predicate, iri(match.identifier)) for match in own] + list(
        index.matches(term.role, term.label, term.sense)
    )
    for predicate, name in found:
        node.add(predicate, name)
    if term.role == "state":
        words = {term.label, alignment.head_of(term.label)} | {
            word for match in own for word in _words_for()[match.identifier]
        }
        node.add("kg:countsAs", *sorted(words | index.labels_above(name for _, name in found)))


@cache
def _words_for() -> dict[str, set[str]]:
    """For each aligned term, its label and the words that mean the same."""
    words: dict[str, set[str]] = {}
    for (role, word), matches in alignment.table().items():
        for match in matches:
            same = role == "state" and match.predicate == EXACT and not match.denied
            words.setdefault(match.identifier, {match.label}).update([word] * same)
    return words


def mapping_nodes(database: Store, concepts: Sequence[Node], index: OntologyIndex) -> Iterator[Node]:
    """The labels of the aligned terms, and what added ontologies say of the stored traits."""
    labels = {iri(match.identifier): match.label for matches in alignment.table().values() for match in matches}
    for name in {name for node in concepts for predicate in (EXACT, BROAD, CLOSE) for name in node.all(predicate)}:
        if isinstance(name, NamedNode) and name not in index.classes:
            yield Node(name).add("rdfs:label", labels[name])
    if not index.classes:
        return
    terms = {node.iri: term_of(node) for node in concepts}
    for concept, term in terms.items():
        for predicate, name in index.matches(term.role, term.label, term.sense):
            if predicate == EXACT and prefix_of(name.value) == "PATO":
                query = f"SELECT ?trait {{ ?trait kg:state {concept} FILTER NOT EXISTS {{ ?trait kg:negated true }} }}"
                yield from (Node(row["trait"]).add("dwciri:measurementValue", name) for row in select(database, query))
    for row in select(
        database, "SELECT * { ?trait kg:modifier ?modifier ; kg:organ ?organ ; kg:structure ?structure }"
    ):
        organ = terms[row["organ"]]
        for _, name in index.matches("organ", f"{terms[row['modifier']].label} {organ.label}", organ.sense):
            yield Node(row["trait"]).add("kg:anatomy", name)


def proposal_nodes(manifest: Manifest, concepts: Sequence[Node], mint: Minter) -> Iterator[Node]:
    about: dict[tuple[str | None, str | None], list[NamedNode]] = {}
    for node in concepts:
        about.setdefault((node.get("skos:prefLabel"), node.get("kg:role")), []).append(node.iri)
    for each in manifest.proposals:
        if each.value and (each.word, each.role) in about:
            node = Node(mint("proposal", each.word, each.role, each.value), "kg:Proposal").add(
                "kg:proposes", each.value
            )
            node.add("kg:about", *about[each.word, each.role]).add("kg:score", float(each.score))
            yield node.add("kg:rule", *each.rules).add("kg:decision", each.decision)
