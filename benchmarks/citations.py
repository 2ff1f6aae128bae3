"""Cited specimens: whole records, lists under their taxon, and how well confidence foretells a sound record."""

from itertools import pairwise

from common import SCORER, annotate, gold, score, show

FAST = ("--recognizer", "crf")
HELD_OUT_VOLUMES = ("vol32.txt", "vol43.txt", "vol44.txt")
BANDS = (0, 0.7, 0.8, 0.9, 0.95, 1)


def main() -> None:
    articles, labels = annotate("journals/text", *FAST), gold("journals/records.jsonl")
    show("records of journals", score("records", articles, labels))
    show("lists of journals", score("treatments", articles, gold("journals/gold.jsonl")))
    reliability(articles, labels)
    show("specimens of plazi", score("specimens", annotate("plazi/text", *FAST), gold("plazi/gold.jsonl")))
    volumes = [document for name in HELD_OUT_VOLUMES for document in annotate(f"gabon/text/{name}", *FAST)]
    held_out = [each for each in gold("gabon/gold.jsonl") if each["file"] in HELD_OUT_VOLUMES]
    show("specimens of gabon", score("specimens", volumes, held_out))


def reliability(documents: list[dict], labels: list[dict]) -> None:
    """The scorer's `sound` for the records of each band of confidence, flagged or not."""
    for low, high in pairwise(BANDS):
        band = [
            each | {"occurrences": [o | {"flags": []} for o in SCORER["cited"](each) if low <= o["confidence"] < high]}
            for each in documents
        ]
        by_name = {each["file"].rpartition("/")[2]: each["occurrences"] for each in band}
        judged = [
            record["confidence"]
            for each in labels
            for passage in each["passages"]
            for record in SCORER["within"](by_name[each["file"]], passage)
        ]
        if judged:
            figures = {"n": len(judged), "mean": round(sum(judged) / len(judged), 2)}
            show(f"confidence from {low}", figures | {"sound": score("records", band, labels)["sound"]})
