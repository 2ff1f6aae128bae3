"""A store made from an RDF export. It answers queries, serves pages and exports, and cannot be changed."""

from collections.abc import Iterable
from pathlib import Path

from pyoxigraph import DefaultGraph, NamedNode, Quad

from kgbuild.core.errors import ReadError, StoreError
from kgbuild.core.report import LoadReport
from kgbuild.graph import shacl
from kgbuild.graph.nodes import TYPE, UUID_LENGTH, iri
from kgbuild.store import generations
from kgbuild.store.counting import stored_footprint
from kgbuild.store.database import batches, replace_quads, subjects
from kgbuild.store.manifest import IMPLIED
from kgbuild.store.void import DESCRIBED

_UNNAMED = NamedNode("urn:kgbuild:copy")
"""The graph for a format that names none."""


def restore(quads: Iterable[Quad], name: str, folder: Path) -> LoadReport:
    with generations.writing(folder) as draft:
        manifest = draft.manifest
        decided = manifest.reviews or manifest.trait_reviews or manifest.rejections or manifest.assignments
        if manifest.files or manifest.vocabularies or decided:
            raise StoreError(f"an RDF export loads only into an empty store, and {folder} is not; name another --store")
        for batch in batches(quads):
            draft.database.bulk_extend(
                Quad(quad.subject, quad.predicate, quad.object, _UNNAMED)
                if isinstance(quad.graph_name, DefaultGraph)
                else quad
                for quad in batch
            )
        if not (documents := set(subjects(draft.database, TYPE, iri("kg:Document")))):
            raise ReadError(f"{name} is no export of kgbuild; to add an ontology, use `kgbuild ontology add`")
        for described in [node for kind in DESCRIBED for node in subjects(draft.database, TYPE, iri(kind))]:
            replace_quads(draft.database, draft.database.quads_for_pattern(described, None, None), ())
        if violation := next((each for _, _, found in shacl.check_database(draft.database) for each in found), None):
            raise ReadError(f"{name} was not loaded, as {violation.node} breaks {violation.rule}")
        manifest.base, manifest.copied = min(each.value for each in documents)[:-UUID_LENGTH], True
        manifest.documents = {document.value: "" for document in documents}
        manifest.counts = dict(stored_footprint(draft.database, None).counts)
        manifest.counts[IMPLIED] = len(set(subjects(draft.database, iri(IMPLIED), None)))
        draft.compact()
        draft.publish()
    return LoadReport(loaded=[name], counts=manifest.totals())
