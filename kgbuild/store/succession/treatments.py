"""The treatment that a curator gave to another name, found again in a new reading or an edited text."""

from collections.abc import Callable, Collection, Iterator
from functools import cache, cached_property
from typing import NamedTuple

from pyoxigraph import Literal
from rapidfuzz import fuzz

from kgbuild.graph.mapping import document_iri
from kgbuild.graph.nodes import Minter
from kgbuild.store import texts
from kgbuild.store.database import node_at, select
from kgbuild.store.generations import Draft
from kgbuild.store.manifest import Anchor, Assignment
from kgbuild.store.succession.alignment import words_of

_BODY, _BEFORE = 1500, 200
"""The characters that are compared, after a heading and before it."""
_RESPELT, _MUCH_THE_SAME, _ALL_BUT_THE_SAME = 85, 75, 92
_TELLING_WORDS = 12


class Headed(NamedTuple):
    """A treatment, as a load read it."""

    start: int
    end: int
    heading: str
    name: str
    node: str


class Outline:
    """A document's treatments. Its graph must have no decision on a taxon laid over it."""

    def __init__(self, draft: Draft, mint: Minter, key: str) -> None:
        self.key, self._draft, graph = key, draft, document_iri(mint, key)
        self.digest = node_at(draft.database, graph, graph).get("kg:sha256") or ""
        query = """SELECT DISTINCT ?start ?end ?heading ?name ?node { ?node kg:treats ?taxon ; kg:start ?start ;
            kg:end ?end ; prov:value ?heading . ?usage kg:usageOf ?taxon ; kg:bareName ?name }"""
        self.treatments = sorted(
            Headed(int(start.value), int(end.value), heading.value, name.value, node.value)
            for start, end, heading, name, node in select(draft.database, query, graph=graph)
        )

    @cached_property
    def _text(self) -> str:
        view = texts.read(self._draft.folder, self._draft.manifest.documents[self.key])
        return view.text if view else ""

    def anchor(self, treatment: Headed) -> Anchor:
        after = treatment.start + len(treatment.heading)
        body = self._text[after : min(treatment.end, after + _BODY)]
        before = self._text[max(0, treatment.start - _BEFORE) : treatment.start]
        return Anchor(self.digest, treatment.start, treatment.heading, body, before)


class Candidate(NamedTuple):
    own_file: bool
    likeness: float
    context: float
    treatment: Headed
    outline: Outline


def attach(assignment: Assignment, outline: Outline, treatment: Headed) -> None:
    """Tie a decision to a treatment, and note how like it the others of much the same name are."""
    assignment.document, assignment.treatment = outline.key, treatment.node
    assignment.read_as = [*(name for name in assignment.read_as if name != treatment.name), treatment.name]
    assignment.anchor = outline.anchor(treatment)
    rivals = (each for each in _namesakes(assignment, outline) if each != treatment)
    assignment.rivals = [_likeness(assignment.anchor, outline.anchor(each)) for each in rivals]


def documents_treating(draft: Draft, mint: Minter, name: str) -> list[str]:
    query = "SELECT ?name ?document { ?usage kg:bareName ?name ; kg:usageOf/^kg:treats/dcterms:isPartOf ?document }"
    found = {row["document"] for row in select(draft.database, query, {"name": Literal(name)})}
    return [key for key in draft.manifest.documents if document_iri(mint, key) in found] if found else []


def follow(
    draft: Draft, mint: Minter, lift: Callable[[str], None], written: Collection[str], successors: set[tuple[str, str]]
) -> None:
    """Look for the treatments that decisions have lost: in the documents just `written`, and in later copies.

    A treatment takes one decision at most, and the likest pair goes first.
    """

    @cache
    def outline(key: str) -> Outline:
        lift(key)
        return Outline(draft, mint, key)

    manifest = draft.manifest
    stored = [key for key in written if key in manifest.documents]
    found: list[tuple[Candidate, Assignment]] = []
    for assignment in manifest.assignments.values():
        assignment.beside += [new for old, new in sorted(successors) if old in assignment.beside and new != old]
    for assignment in (each for each in manifest.assignments.values() if not each.treatment):
        own = {assignment.document} | {after for before, after in successors if before == assignment.document}
        copies = [] if own & manifest.documents.keys() else documents_treating(draft, mint, assignment.read_as[-1])
        for key in (key for key in dict.fromkeys([*stored, *copies]) if key in own or key not in assignment.beside):
            found += [(each, assignment) for each in _candidates(assignment, outline(key), own_file=key in own)]
        if assignment.document not in manifest.documents:
            assignment.document = min(own & manifest.documents.keys(), default=assignment.document)
    taken = {each.treatment for each in manifest.assignments.values()}
    for candidate, assignment in sorted(found, key=lambda pair: pair[0][:3], reverse=True):
        if not assignment.treatment and candidate.treatment.node not in taken:
            attach(assignment, candidate.outline, candidate.treatment)
            taken.add(assignment.treatment)


def _candidates(assignment: Assignment, outline: Outline, *, own_file: bool) -> Iterator[Candidate]:
    """In the same text the place decides, whatever name is now read there. Elsewhere the words do."""
    old = assignment.anchor
    if outline.digest == old.digest:
        for each in outline.treatments:
            shared = min(each.start + len(each.heading), old.start + len(old.heading)) - max(each.start, old.start)
            if shared > 0:
                yield Candidate(True, 100, shared, each, outline)
        return
    namesakes = _namesakes(assignment, outline)
    none_has_left = own_file and len(namesakes) > len(assignment.rivals)
    for each in namesakes:
        new = outline.anchor(each)
        likeness = _likeness(old, new)
        if own_file:
            same_name = each.name == assignment.read_as[-1] or _ratio(old.heading, new.heading) == 100
            enough = likeness >= _MUCH_THE_SAME or (same_name and none_has_left)
        else:
            enough = likeness >= _ALL_BUT_THE_SAME and len(words_of(old.body)) >= _TELLING_WORDS
        if enough and (none_has_left or likeness > max(assignment.rivals, default=0)):
            yield Candidate(own_file, likeness, _ratio(old.before, new.before), each, outline)


def _namesakes(assignment: Assignment, outline: Outline) -> list[Headed]:
    """The treatments with the name that was read, respelt or not, or the one that was given, or the same heading."""
    heading = words_of(assignment.anchor.heading)
    return [
        each
        for each in outline.treatments
        if each.name == assignment.name.canonical
        or fuzz.ratio(each.name, assignment.read_as[-1]) >= _RESPELT
        or words_of(each.heading) == heading
    ]


def _likeness(old: Anchor, new: Anchor) -> float:
    """From 0 to 100. A treatment may have been cut short or carried on, so mostly the length that both have counts."""
    both = min(len(old.body), len(new.body))
    opening = _ratio(old.body[:both], new.body[:both]) if both else 0
    return (_ratio(old.heading, new.heading) + 2 * opening + _ratio(old.body, new.body)) / 4


def _ratio(one: str, other: str) -> float:
    return fuzz.ratio(" ".join(words_of(one)), " ".join(words_of(other)))
