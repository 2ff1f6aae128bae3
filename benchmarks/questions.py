"""Parameters for the named queries, chosen to give many answers in Flora of North America vol. 19."""

TAXON, OTHER = "Cirsium arizonicum", "Cirsium eatonii"
PARAMETERS = {
    "a": TAXON,
    "b": OTHER,
    "taxon": TAXON,
    "genus": "Cirsium",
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


def parameters(query) -> dict[str, str]:
    return {each.name: PARAMETERS[each.name] for each in query.parameters if each.default is None}
