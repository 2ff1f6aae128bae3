"""Parameters for the named queries, chosen to give many answers in Flora of North America vol. 19."""

GENUS, TAXON, OTHER = "Cirsium", "Cirsium arizonicum", "Cirsium eatonii"
PARAMETERS = {
    "a": TAXON,
    "b": OTHER,
    "taxon": TAXON,
    "genus": GENUS,
    "name": "Gray",
    "month": "7",
    "organ": "leaf",
    "state": "hairy",
    "over": "50",
    "second_organ": "corolla",
    "second_state": "yellow",
    "at_least": "100",
    "words": "forest",
    "place": "United States",
    "word": "ovate",
}
HARDER = [
    ("range", {"taxon": "Cirsium"}),
    ("range", {"taxon": "Asteraceae"}),
    ("occurrences", {"taxon": "Asteraceae"}),
    ("chromosome-numbers", {"genus": "Asteraceae"}),
    ("taxa-with-state", {"state": "glabrous"}),
    ("taxa-by-size", {"at_least": "1"}),
    ("organ-states", {"organ": "phyllary"}),
    ("taxa-in-place", {"place": "North America"}),
    ("term-evidence", {"word": "leaf"}),
    ("differences", {"a": "Cirsium vulgare", "b": "Cirsium arvense"}),
]
"""A large genus, the family, and the commonest words."""


def parameters(query) -> dict[str, str]:
    return {each.name: PARAMETERS[each.name] for each in query.parameters if each.default is None}
