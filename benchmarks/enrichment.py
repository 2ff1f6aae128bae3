"""Hide a fifth of the glossary's states, load FNA, and see how often the top proposal has the right category."""

import random
import tempfile
from collections import Counter
from dataclasses import replace
from unittest import mock

from common import DATA, ROOT, show

import kgbuild
from kgbuild.knowledge.lexicon import glossary

SEEDS = (11, 12, 13)


def trial(seed: int) -> Counter:
    rows = [line.split("\t") for line in (ROOT / "ontologies/glossary.tsv").read_text().splitlines()]
    states = sorted(word for word, role, _, source in rows if role == "state" and source == "fna")
    whole, hidden = glossary(), set(random.Random(seed).sample(states, len(states) // 5))
    lexicon = replace(whole, states={word: found for word, found in whole.states.items() if word not in hidden})
    with tempfile.TemporaryDirectory() as folder, mock.patch("kgbuild.store.manifest.glossary", lambda: lexicon):
        kgbuild.load(DATA / "fna/text", folder, kgbuild.Options(recognizer="crf"), jobs=2)
        store = kgbuild.Store(folder).lexicon
        unknown = {entry.word for entry in store.entries() if entry.role == "state" and not entry.characters} & hidden
        top = {each.word: each for each in reversed(store.enrich()) if each.role == "state" and each.word in unknown}
    right = {word for word, each in top.items() if each.value in whole.states[word]}
    sure = {word for word, each in top.items() if each.score >= 0.5}
    return Counter(
        unknown=len(unknown), proposed=len(top), right=len(right), sure=len(sure), sure_right=len(sure & right)
    )


def main() -> None:
    total = sum(map(trial, SEEDS), Counter())
    shares = {
        "of proposed": ("right", "proposed"),
        "of unknown": ("right", "unknown"),
        "of those scoring 0.5": ("sure_right", "sure"),
    }
    show("hidden states", total)
    show("right, %", {name: round(100 * total[part] / total[whole], 1) for name, (part, whole) in shares.items()})
