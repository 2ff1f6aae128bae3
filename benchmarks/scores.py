"""The reference scorer's figures for `kgbuild annotate`."""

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
    ("cases", "cases/gold.jsonl", "cases/text"),
    ("cases", "faults/traits/gold.jsonl", "faults/traits/text", *FAST),
    ("statements", "journals/statements.jsonl", "journals/text", *FAST),
]


def main() -> None:
    for task, labels, *arguments in RUNS:
        show(f"{task} of {' '.join(arguments)}", score(task, annotate(*arguments), gold(labels)))
    coverage()


def coverage() -> None:
    traits = [trait for document in annotate("fna/text", *FAST) for trait in document["traits"]]
    states = [trait for trait in traits if "value" in trait]
    shares = {
        "character": mean("pato_character" in trait for trait in traits),
        "state, same meaning": mean("pato" in trait for trait in states),
        "state, same or broader": mean("pato" in trait or "pato_broad" in trait for trait in states),
    }
    show("PATO on fna/text, %", {name: round(100 * share, 1) for name, share in shares.items()})
