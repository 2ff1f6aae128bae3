"""French, on Flore du Gabon: the volumes that the rules and models were developed on, and those that are held out."""

from common import DATA, annotate, gold, score, show

FAST = ("--recognizer", "crf")
VOLUMES = {
    "development": ("vol13.txt", "vol16.txt", "vol23.txt", "vol31.txt"),
    "held out": ("vol32.txt", "vol43.txt", "vol44.txt"),
}
TASKS = ("treatments", "clauses", "statements", "specimens", "ranges")


def main() -> None:
    """The two groups are read apart, so that the term learner carries nothing from one to the other."""
    for group, files in VOLUMES.items():
        volumes = annotate(*(str(DATA / "gabon/text" / file) for file in files), *FAST)
        for task in TASKS:
            labels = gold(f"gabon/{'statements' if task == 'statements' else 'gold'}.jsonl")
            show(f"{task}, {group}", score(task, volumes, [each for each in labels if each["file"] in files]))
