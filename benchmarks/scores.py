"""The reference scorer's figures for `kgbuild annotate`."""

from common import annotate, gold, score, show

ISOLATED = ("--section", "description")
RUNS = [
    ("clauses", "fna/gold.jsonl", "fna/text", "--no-lexicon"),
    ("clauses", "treatise/gold.jsonl", "treatise/text", "--no-lexicon", *ISOLATED),
    ("entities", "copious/dev.entities.jsonl", "copious/dev", "--recognizer", "crf"),
]


def main() -> None:
    for task, labels, *arguments in RUNS:
        show(f"{task} of {' '.join(arguments)}", score(task, annotate(*arguments), gold(labels)))
