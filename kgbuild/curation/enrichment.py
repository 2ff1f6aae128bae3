"""Proposals for unknown words, from the CONSTRUCT rules of queries/rules/.

Each rule constructs votes: `[] kg:about ?concept ; kg:proposes ?value ; kg:weight ?weight`. Besides the store, the
rules see the graph of word forms that `_word_forms` describes.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from pyoxigraph import BlankNode, NamedNode, QueryTriples, Store

from kgbuild.core.model import Term
from kgbuild.core.resources import QUERIES
from kgbuild.graph.nodes import PREFIXES, Minter, Node, shorten
from kgbuild.store.concepts import stored_concepts, term_of
from kgbuild.store.database import graph_iri
from kgbuild.store.manifest import Manifest, Proposal

_PREFIX = re.compile(r"^(?:sub|semi|hemi|pseudo|un|non-?|bi|tri|multi|ob|in|e|a)(?=.{5})")
_SUFFIX = re.compile(
    r"(?<=...)(?:(?:[eiu]l{1,2})?(?:ate|ated|ose|ous)|escent|iform|oid|oidal|ish|ical|ic|al|ar|ed|ing|er"
    r"|est|ent|less|y|e|let|ule|ole)$"
)
_ENDING_LENGTHS = (3, 4, 5, 6, 8)
_PRIOR = 1.0
"""Added to the total of a word's evidence, so that a lone weak hint scores low."""
_LEAST_SCORE = 0.1
_MOST_PROPOSALS = 3


def is_unknown(term: Term) -> bool:
    return term.source == "learned" and (term.role == "organ" or (term.role == "state" and not term.characters))


def propose(database: Store, manifest: Manifest) -> list[Proposal]:
    """The best proposals for each unknown word, the surest first."""
    unknown = {node.iri: term for node in stored_concepts(database, manifest) if is_unknown(term := term_of(node))}
    forms = graph_iri(Minter(manifest.base), "word forms")
    nodes = [
        _with_forms(Node(concept), term.label, "unknown").add("kg:unknown", term.role)
        for concept, term in unknown.items()
    ]
    database.bulk_extend(quad for node in (*nodes, *_word_forms(manifest, nodes)) for quad in node.quads(forms))
    evidence: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    rules: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    for rule in sorted((QUERIES / "rules").glob("*.rq")):
        for concept, shares in _run(database, rule.read_text("utf-8")).items():
            term = unknown[NamedNode(concept)]
            evidence[term.label, term.role].update(shares)
            for value in shares:
                rules[term.label, term.role, value].add(rule.stem)
    database.remove_graph(forms)
    proposals = [
        Proposal(word, role, value, score, sorted(rules[word, role, value]))
        for (word, role), weights in evidence.items()
        for value in sorted(weights, key=lambda value: (-weights[value], value))[:_MOST_PROPOSALS]
        if (score := round(weights[value] / (sum(weights.values()) + _PRIOR), 2)) >= _LEAST_SCORE
    ]
    return sorted(proposals, key=lambda each: (-each.score, each.word, each.value))


def _run(database: Store, rule: str) -> dict[str, dict[str, float]]:
    """For each concept, a rule's weight shared out among the values. More votes count for more, up to twice one."""
    triples = database.query(rule, prefixes=PREFIXES, use_default_graph_as_union=True)
    assert isinstance(triples, QueryTriples)
    votes: dict[object, dict[str, str]] = defaultdict(dict)
    for triple in triples:
        assert isinstance(triple.subject, BlankNode)
        votes[triple.subject][shorten(triple.predicate.value)] = getattr(triple.object, "value", "")
    cast: dict[str, list[tuple[str, float]]] = defaultdict(list)
    for vote in votes.values():
        cast[vote["kg:about"]].append((vote["kg:proposes"], float(vote["kg:weight"])))
    shares: dict[str, dict[str, float]] = {}
    for concept, ballots in cast.items():
        scale = max(weight for _, weight in ballots) * (2 - 1 / len(ballots)) / sum(weight for _, weight in ballots)
        shares[concept] = {
            value: scale * sum(w for v, w in ballots if v == value) for value in {value for value, _ in ballots}
        }
    return shares


def _with_forms(node: Node, word: str, prefix: str) -> Node:
    last = word.rpartition("-")[2]
    node.add(f"kg:{prefix}Stem", _SUFFIX.sub("", last), _SUFFIX.sub("", _PREFIX.sub("", last)))
    return node.add(f"kg:{prefix}Ending", *(word[-size:] for size in _ENDING_LENGTHS if len(word) > size))


def _word_forms(manifest: Manifest, unknown: list[Node]) -> Iterator[Node]:
    """The known words that share a form with an unknown one.

    An unknown concept has `kg:unknown` (its role), `kg:unknownStem` and `kg:unknownEnding`. A known word has
    `kg:knownStem`, `kg:knownEnding`, and either `kg:knownCharacter` or, being an organ, `kg:knownOrgan` (its name).
    """
    lexicon, mint = manifest.lexicon(), Minter(manifest.base)
    wanted = {value for node in unknown for form in ("Stem", "Ending") for value in node.all(f"kg:unknown{form}")}
    for word in (*lexicon.states, *lexicon.organs):
        node = _with_forms(Node(mint("word", word)), word, "known")
        if wanted.intersection(node.all("kg:knownStem") + node.all("kg:knownEnding")):
            yield node.add("kg:knownCharacter", *lexicon.states.get(word, ())[:1]).add(
                "kg:knownOrgan", word if word in lexicon.organs else None
            )
