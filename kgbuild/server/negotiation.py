"""The formats on offer, and the choice among them by an Accept header (RFC 9110, section 12.5.1)."""

import re
from collections.abc import Iterable

from pyoxigraph import QueryResultsFormat, RdfFormat

RESULTS = {
    "application/sparql-results+json": QueryResultsFormat.JSON,
    "application/sparql-results+xml": QueryResultsFormat.XML,
    "text/csv": QueryResultsFormat.CSV,
    "text/tab-separated-values": QueryResultsFormat.TSV,
    "application/json": QueryResultsFormat.JSON,
    "application/xml": QueryResultsFormat.XML,
}
GRAPHS = {
    "text/turtle": RdfFormat.TURTLE,
    "application/n-triples": RdfFormat.N_TRIPLES,
    "application/rdf+xml": RdfFormat.RDF_XML,
    "application/ld+json": RdfFormat.JSON_LD,
    "application/n-quads": RdfFormat.N_QUADS,
    "application/trig": RdfFormat.TRIG,
    "application/json": RdfFormat.JSON_LD,
    "application/xml": RdfFormat.RDF_XML,
}
_WEIGHT = re.compile(r";\s*q\s*=\s*([01](?:\.\d*)?|\.\d+)")


def choose(accept: str, offers: Iterable[str]) -> str | None:
    """The most specific range gives an offer its weight. Of equals, the one named wins, and then the first offered."""
    ranges: dict[str, tuple[float, int]] = {}
    for place, part in enumerate((accept.strip() or "*/*").lower().split(",")):
        weight = _WEIGHT.search(part)
        ranges.setdefault(part.partition(";")[0].strip(), (float(weight[1]) if weight else 1, -place))

    def merit(offer: str) -> tuple[float, bool, int]:
        fitting = (ranges[each] for each in (offer, f"{offer.partition('/')[0]}/*", "*/*") if each in ranges)
        weight, place = next(fitting, (0, 0))
        return weight, offer in ranges, place

    best = max(offers, key=merit)
    return best if merit(best)[0] > 0 else None
