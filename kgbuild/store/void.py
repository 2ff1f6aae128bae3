"""An export's description of itself, in VoID (https://www.w3.org/TR/void/)."""

from pyoxigraph import NamedNode

import kgbuild
from kgbuild.graph.nodes import PREFIXES, Minter, Node
from kgbuild.knowledge import alignment
from kgbuild.store.manifest import Manifest

DESCRIBED = ("void:Dataset", "kg:Release")
"""The classes of the description's nodes, which no store holds."""
NOT_EVALUATED = "http://rightsstatements.org/vocab/CNE/1.0/"
_VOCABULARIES = ("kg", "dwc", "dwciri", "dcterms", "prov", "skos")


def describe(manifest: Manifest, triples: int, title: str | None, license: str | None) -> list[Node]:
    """With no licence given, none is made up: the rights are said not to have been evaluated."""
    mint = Minter(manifest.base)
    versions = {"kgbuild": kgbuild.__version__, **alignment.RELEASES}
    versions |= {each.name: each.version or "unknown" for each in manifest.vocabularies.values()}
    releases = [
        Node(mint("release", name), "kg:Release").add("rdfs:label", name).add("owl:versionInfo", version)
        for name, version in versions.items()
    ]
    dataset = Node(mint("dataset"), "void:Dataset").add("dcterms:title", title or "A kgbuild knowledge graph")
    dataset.add("dcterms:license", NamedNode(license or NOT_EVALUATED))
    dataset.add("owl:versionInfo", f"kgbuild {kgbuild.__version__}").add("void:triples", triples)
    dataset.add("dcterms:requires", *(each.iri for each in releases))
    dataset.add("void:vocabulary", *(NamedNode(PREFIXES[prefix]) for prefix in _VOCABULARIES))
    return [dataset, *releases]
