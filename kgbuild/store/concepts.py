"""The lexicon as SKOS: a concept for each organ, modifier and state in use, with its matches and proposals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from pyoxigraph import Literal, NamedNode, Store

from kgbuild.core.model import Term
from kgbuild.graph.footprints import USES, WRITTEN, Footprint, languages_of
from kgbuild.graph.nodes import Minter, Node, iri, nodes_of
from kgbuild.knowledge import alignment
from kgbuild.knowledge.alignment import EXACT
from kgbuild.languages.bilingual import lemmas_for
from kgbuild.languages.language import known_codes
from kgbuild.read.ontology_files import prefix_of
from kgbuild.store.database import graph_iri, node_at, select, subjects
from kgbuild.store.manifest import Manifest
from kgbuild.store.ontologies import OntologyIndex


def stored_concepts(database: Store, manifest: Manifest) -> list[Node]:
    quads = database.quads_for_pattern(None, None, None, graph_iri(Minter(manifest.base), "lexicon"))
    return list(nodes_of(quads).values())


def term_of(concept: Node) -> Term:
    label, role, source = (concept.get(predicate) or "" for predicate in ("skos:prefLabel", "kg:role", "kg:source"))
    characters = tuple(sorted(value.value for value in concept.all("kg:character")))
    return Term(label, role, source, concept.get("kg:module"), concept.get("kg:sense"), characters)


def changed_concepts(
    database: Store, manifest: Manifest, index: OntologyIndex, added: Footprint, removed: Footprint
) -> Iterator[Node]:
    """The concepts that either footprint uses, as they now stand. One that nothing uses any more is empty."""
    graph, curated, lexicon = graph_iri(Minter(manifest.base), "lexicon"), manifest.curated(), manifest.lexicon()
    taught = {word for each in manifest.vocabularies.values() for word in (*each.organs, *each.states)}
    for name in added.uses.keys() | removed.uses.keys():
        old = node_at(database, NamedNode(name), graph)
        if not (count := int(old.get("kg:count") or 0) + added.uses[name] - removed.uses[name]):
            yield Node(old.iri)
            continue
        term = added.terms.get(name) or term_of(old)
        if term.label in curated or term.label in taught:
            source = "curated" if term.label in curated else "glossary"
            term = replace(term, source=source, characters=lexicon.states.get(term.label, ()) * (term.role == "state"))
        elif term.source == "curated":  # the decision was taken back
            source = "glossary" if term.label in lexicon else "learned"
            term = replace(term, source=source, characters=lexicon.states.get(term.label, ()) * (term.role == "state"))
        node = Node(old.iri, "skos:Concept").add("skos:prefLabel", term.label).add("kg:role", term.role)
        node.add("kg:source", term.source).add("kg:module", term.module).add("kg:sense", term.sense)
        node.add("kg:character", *term.characters)
        for code in _languages(database, old, added, removed):
            node.add(
                "skos:altLabel", *(Literal(each, language=code) for each in lemmas_for(code, term.label, term.role))
            )
        _add_matches(node, term, index)
        yield node.add("kg:count", count).add("kg:evidence", _evidence(database, old, added, removed))


def _languages(database: Store, concept: Node, added: Footprint, removed: Footprint) -> Iterator[str]:
    """Those other than English in which a trait uses a concept."""
    name, labelled = concept.iri.value, languages_of(concept, "skos:altLabel")
    for code in known_codes():
        if (name, code) in removed.languages:
            users = (node for use in USES for node in subjects(database, iri(use), concept.iri))
            if any(code in languages_of(node_at(database, node), WRITTEN) for node in users):
                yield code
        elif code in labelled or (name, code) in added.languages:
            yield code


def _evidence(database: Store, concept: Node, added: Footprint, removed: Footprint) -> NamedNode:
    """The least of the nodes that use a concept, which is the same whatever the order of loading."""
    name, first = concept.iri.value, concept.get("kg:evidence")
    least = NamedNode(min(filter(None, [first, added.firsts.get(name)])))
    if name in removed.firsts and not any(concept.iri in node_at(database, least).all(use) for use in USES):
        return NamedNode(min(node.value for use in USES for node in subjects(database, iri(use), concept.iri)))
    return least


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


def aligned_labels(index: OntologyIndex) -> Iterator[Node]:
    """The labels of the terms that we align words to, unless an added ontology states them."""
    labels = {iri(match.identifier): match.label for matches in alignment.table().values() for match in matches}
    return (Node(name).add("rdfs:label", label) for name, label in labels.items() if name not in index.classes)


def trait_mappings(database: Store, document: NamedNode, index: OntologyIndex) -> Iterator[Node]:
    """What added ontologies say of a document's traits."""
    term = cache(lambda concept: term_of(node_at(database, concept)))
    query = "SELECT ?trait ?state { ?trait kg:state ?state FILTER NOT EXISTS { ?trait kg:negated true } }"
    for trait, state in select(database, query, graph=document):
        for predicate, name in index.matches("state", term(state).label, None):
            if predicate == EXACT and prefix_of(name.value) == "PATO":
                yield Node(trait).add("dwciri:measurementValue", name)
    query = (
        "SELECT ?trait ?modifier ?organ { ?trait kg:modifier ?modifier ; kg:organ ?organ ; kg:structure ?structure }"
    )
    for trait, modifier, organ in select(database, query, graph=document):
        for _, name in index.matches("organ", f"{term(modifier).label} {term(organ).label}", term(organ).sense):
            yield Node(trait).add("kg:anatomy", name)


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
