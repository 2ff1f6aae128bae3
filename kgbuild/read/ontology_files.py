"""Ontologies and glossaries, from a file or from the OBO Foundry. Imports are not followed."""

import io
import os
import re
import tempfile
import urllib.error
import urllib.request
from collections import Counter
from dataclasses import dataclass, field
from http.client import HTTPException
from pathlib import Path

from pyoxigraph import RdfFormat, parse, serialize

from kgbuild.core.errors import ReadError
from kgbuild.read.plain import MAX_BYTES, read_text
from kgbuild.read.tables import check_quotes, read_table

OBO = "http://purl.obolibrary.org/obo/"
_EXACT_SYNONYM = "http://www.geneontology.org/formats/oboInOwl#hasExactSynonym"
_OBO_SYNONYM = re.compile(r'"(.+?)(?: \(exact[^)]*\))?" (EXACT|RELATED)')
_FNA_HEADER = "id,term,category\n"


@dataclass
class OntologyClass:
    label: str
    synonyms: list[str] = field(default_factory=list)
    related: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    wholes: list[str] = field(default_factory=list)


@dataclass
class Ontology:
    """An ontology has `classes`, by IRI. A glossary has `categories`, by word."""

    name: str
    version: str | None = None
    classes: dict[str, OntologyClass] = field(default_factory=dict)
    categories: dict[str, list[str]] = field(default_factory=dict)


def prefix_of(iri: str) -> str | None:
    """ "PATO", for a term of that OBO ontology."""
    return match[1] if (match := re.fullmatch(rf"{OBO}([A-Za-z]+)_\w+", iri)) else None


def fetch(source: str | Path) -> Ontology:
    """The ontology in a file, or the one that the OBO Foundry has under a bare name such as "hao"."""
    try:
        if isinstance(source, str) and re.fullmatch(r"[A-Za-z]{2,20}", source) and not Path(source).is_file():
            with tempfile.TemporaryDirectory() as folder:
                return _read(_download(source.lower(), Path(folder)))
        return _read(Path(source))
    except ReadError as error:
        raise ReadError(f"{source}: {error}") from error


def _download(name: str, folder: Path) -> Path:
    base = os.environ.get("KGBUILD_OBO_URL", OBO.replace("http:", "https:")).rstrip("/")
    for file in (f"{name}.obo", f"{name}.owl"):
        try:
            with urllib.request.urlopen(f"{base}/{file}", timeout=60) as response:
                content = response.read(MAX_BYTES + 1)
                if response.length and len(content) <= MAX_BYTES:
                    raise HTTPException("the download was cut short")
        except (OSError, HTTPException, ValueError) as error:
            if not isinstance(error, urllib.error.HTTPError) or error.code != 404:
                raise ReadError(
                    f"cannot download {base}/{file}: {error}; fetch it yourself and name the file"
                ) from error
        else:
            (folder / file).write_bytes(content)
            return folder / file
    raise ReadError(f"there is no such file, and {base} has no ontology of that name")


def _read(path: Path) -> Ontology:
    ending, text = path.suffix.lower(), read_text(path)
    if ending in (".csv", ".tsv"):
        ontology = _glossary(text)
    elif ending in (".obo", ".owl", ".rdf", ".xml", ".ttl", ".nt"):
        try:
            ontology = _obo(text) if ending == ".obo" else _owl(path, text)
        except Exception as error:  # neither library has a type for all its parsing errors
            raise ReadError(f"cannot be parsed: {str(error.__cause__ or error)[:300]}") from error
    else:
        raise ReadError("the name must end in .obo, .owl, .rdf or .ttl, or for a glossary in .csv or .tsv")
    if not ontology.classes and not ontology.categories:
        raise ReadError("it has no labelled class and no term")
    prefixes = Counter(map(prefix_of, ontology.classes))
    named = next((prefix for prefix in prefixes if prefix and re.match(rf"{prefix}\b", path.stem, re.I)), None)
    own = named or (prefixes.most_common(1)[0][0] if prefixes else None)
    ontology.classes = {iri: each for iri, each in ontology.classes.items() if prefix_of(iri) in (own, None)}
    ontology.name = (own or path.stem).lower()
    return ontology


def _obo(text: str) -> Ontology:
    import obonet

    def iri(identifier: str) -> str:
        return identifier if "://" in identifier else OBO + re.sub(r"\W", "_", identifier.strip())

    graph = obonet.read_obo(io.StringIO(text, newline=None))
    ontology = Ontology("", graph.graph.get("data-version"))
    for identifier, tags in graph.nodes(data=True):
        if "name" in tags:
            synonyms = [match.groups() for line in tags.get("synonym", ()) if (match := _OBO_SYNONYM.match(line))]
            ontology.classes[iri(identifier)] = OntologyClass(
                tags["name"],
                [word for word, scope in synonyms if scope == "EXACT"],
                [word for word, scope in synonyms if scope == "RELATED"],
                [iri(parent) for parent in tags.get("is_a", ())],
                [
                    iri(line.split()[1])
                    for line in tags.get("relationship", ())
                    if line.split()[0] in ("part_of", "BFO:0000050")
                ],
            )
    return ontology


def _owl(path: Path, text: str) -> Ontology:
    import owlready2
    from rdflib import OWL, RDF, RDFS, SKOS, Literal, URIRef

    content = path.read_bytes()
    if not re.match(r"\s*<(?:\?xml|!|rdf:|Ontology)", text):  # owlready2 reads N-Triples, but not Turtle
        content = (
            serialize(parse(text, RdfFormat.TURTLE, base_iri=path.resolve().as_uri()), format=RdfFormat.N_TRIPLES)
            or b""
        )
    world = owlready2.World()
    world.get_ontology("urn:kgbuild:added#").graph.parse(io.BytesIO(content))  # `load` would download the imports
    graph = world.as_rdflib_graph()

    def texts(subject: URIRef, *predicates: URIRef) -> list[str]:
        values = (value for predicate in predicates for value in graph.objects(subject, predicate))
        return [
            str(value) for value in values if isinstance(value, Literal) and (value.language or "en").startswith("en")
        ]

    versions = [str(value) for name in (OWL.versionInfo, OWL.versionIRI) for value in graph.objects(None, name)]
    ontology = Ontology("", next(iter(versions), None))
    for subject in graph.subjects(RDF.type, OWL.Class):
        if (
            isinstance(subject, URIRef)
            and (labels := texts(subject, RDFS.label, SKOS.prefLabel))
            and "true" not in texts(subject, OWL.deprecated)
        ):
            above = list(graph.objects(subject, RDFS.subClassOf))
            partial = [each for each in above if graph.value(each, OWL.onProperty) == URIRef(OBO + "BFO_0000050")]
            ontology.classes[str(subject)] = OntologyClass(
                labels[0],
                labels[1:] + texts(subject, URIRef(_EXACT_SYNONYM), SKOS.altLabel),
                texts(subject, URIRef(_EXACT_SYNONYM.replace("Exact", "Related"))),
                [str(each) for each in above if isinstance(each, URIRef)],
                [str(whole) for each in partial if isinstance(whole := graph.value(each, OWL.someValuesFrom), URIRef)],
            )
    return ontology


def _glossary(text: str) -> Ontology:
    """A table of terms and categories. CharaParser's have no header, and start each row with a number."""
    headless = re.match(r'"?\d+"?,', text)
    columns = {"term": ("term", "word", "label"), "category": ("category", "character")}
    if headless:
        check_quotes(text, ",")  # before the header shifts the line numbers
    ontology = Ontology("")
    for _, row in read_table("glossary.csv", (_FNA_HEADER + text if headless else text).encode(), columns):
        if row["term"] and row["category"]:
            categories = ontology.categories.setdefault(re.sub(r"(?<=.)_", "-", row["term"].lower()), [])
            if (category := row["category"].lower().replace(" ", "_")) not in categories:
                categories.append(category)
    return ontology
