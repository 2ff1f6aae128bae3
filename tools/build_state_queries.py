"""Writes the named queries that compare states, from tools/queries/ and ontologies/state-scales.toml.

    python tools/build_state_queries.py

They hold the scales themselves, so that they run on an exported graph and on a store of any format.
"""

import textwrap
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from string import ascii_lowercase

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kgbuild.core.resources import QUERIES
from kgbuild.knowledge.states import Scale, scales

TEMPLATES = Path(__file__).parent / "queries"
HEAD = "^(?:(?:0|non-).*|(?:.*[^a-z])?(?:sub)?([a-z]+))$"
"""The word by which a state stands on a scale, as in `steps_of`."""


def letters(steps: Iterable[int]) -> str:
    return "".join(ascii_lowercase[step] for step in steps)


def long_string(text: str) -> str:
    """With a space before each word, even at the start of a line."""
    return '""" ' + " \n           ".join(textwrap.wrap(text, 100)) + ' """'


def described(scale: Scale) -> dict[str, str]:
    steps = sorted(frozenset().union(*scale.words.values()))
    pairs = sorted(scale.touching | {(step, step) for step in steps})
    passing = combinations(steps, 3) if scale.ordered else scale.passing
    words: dict[str, frozenset[int]] = {}
    for word, own in scale.words.items():
        words[word] = own
        if (
            word.startswith("sub") and word[3:] not in scale.words
        ):  # the query takes this prefix off, as from "subulate"
            words[word[3:]] = own
    classes = dict.fromkeys(
        " ".join(word for word, own in scale.words.items() if own & {a, b})
        for a, b in pairs
        if a < b or scale.around(frozenset({a})) == {b}
    )
    return {
        "name": scale.name,
        "words": long_string(" ".join(f"{word}={letters(sorted(own))}" for word, own in words.items())),
        "touching": " ".join(map(letters, pairs)),
        "passing": "".join(f"{letters(each)} " for each in passing),
        "classes": long_string(" | ".join(classes)),
    }


def rendered() -> dict[Path, str]:
    templates = Environment(
        loader=FileSystemLoader(TEMPLATES), trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined
    )
    values = {
        "head": HEAD,
        "scales": [described(each) for each in scales() if each.excludes and each.name != "presence"],
    }
    files = TEMPLATES.glob("*.rq.jinja")
    return {QUERIES / file.stem: templates.get_template(file.name).render(values) for file in files}


if __name__ == "__main__":
    for path, text in rendered().items():
        path.write_text(text, "utf-8")
