"""The reference scorer's figures for `kgbuild annotate`."""

import re
from statistics import mean

from common import annotate, gold, score, show

ISOLATED = ("--section", "description")
FAST = ("--recognizer", "crf")
"""The recogniser has no bearing on clauses and traits."""
RUNS = [
    ("clauses", "fna/gold.jsonl", "fna/text", "--no-lexicon", *FAST),
    ("clauses", "treatise/gold.jsonl", "treatise/text", "--no-lexicon", *ISOLATED),
    ("clauses", "fna/gold.jsonl", "fna/text", *FAST),
    ("traits", "fna/gold.jsonl", "fna/text", *FAST),
    ("clauses", "treatise/gold.jsonl", "treatise/text", *ISOLATED),
    ("traits", "treatise/gold.jsonl", "treatise/text", *ISOLATED),
    ("treatments", "malesiana/gold.jsonl", "malesiana/text", *FAST),
    ("cases", "cases/gold.jsonl", "cases/text"),
]


def main() -> None:
    for task, labels, *arguments in RUNS:
        show(f"{task} of {' '.join(arguments)}", score(task, annotate(*arguments), gold(labels)))
    autonyms()
    coverage()


def autonyms() -> None:
    """The labels give "var. glabra" of Horsfieldia glabra to the species. Count those as right, and no others."""
    [volume] = annotate("malesiana/text", *FAST)
    clauses = [
        clause | {"taxon": re.sub(r" (\w+) \1$", r" \1", clause.get("taxon", ""))} for clause in volume["clauses"]
    ]
    show(
        "the same, autonyms as species",
        score("treatments", [volume | {"clauses": clauses}], gold("malesiana/gold.jsonl")),
    )


def coverage() -> None:
    traits = [trait for document in annotate("fna/text", *FAST) for trait in document["traits"]]
    states = [trait for trait in traits if "value" in trait]
    shares = {
        "character": mean("pato_character" in trait for trait in traits),
        "state, same meaning": mean("pato" in trait for trait in states),
        "state, same or broader": mean("pato" in trait or "pato_broad" in trait for trait in states),
    }
    show("PATO on fna/text, %", {name: round(100 * share, 1) for name, share in shares.items()})
