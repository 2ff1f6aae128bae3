"""The project's alignment of words to PATO, PO, BSPO and UO (SSSOM: https://w3id.org/sssom)."""

import csv
from functools import cache
from typing import NamedTuple

from kgbuild.core.resources import ONTOLOGIES

EXACT, BROAD, CLOSE = "skos:exactMatch", "skos:broadMatch", "skos:closeMatch"
RELEASES = {"PATO": "2025-05-14", "PO": "2026-01-09", "BSPO": "2023-05-27", "UO": "2026-01-16"}
"""Those that the alignment was checked against."""


class Match(NamedTuple):
    """`denied` marks a term with the word's label but another meaning. `sense` limits a match to plants or animals."""

    predicate: str
    identifier: str
    label: str
    categories: tuple[str, ...] = ()
    sense: str | None = None
    denied: bool = False


@cache
def table() -> dict[tuple[str, str], list[Match]]:
    """The matches by role and word."""
    lines = [line for line in (ONTOLOGIES / "alignment.sssom.tsv").read_text("utf-8").splitlines() if line[0] != "#"]
    found: dict[tuple[str, str], list[Match]] = {}
    for row in csv.DictReader(lines, delimiter="\t"):
        role = row["subject_id"].removeprefix("word:").partition("/")[0]
        categories, denied = tuple(row["subject_category"].split("|")), row["predicate_modifier"] == "Not"
        match = Match(
            row["predicate_id"], row["object_id"], row["object_label"], categories, row["sense"] or None, denied
        )
        found.setdefault((role, row["subject_label"]), []).append(match)
    return found


def matches(role: str, word: str, sense: str | None = None) -> list[Match]:
    """A word's matches. A compound state also falls under whatever its last word does."""
    found = [match for match in table().get((role, word), ()) if not match.denied and match.sense in (None, sense)]
    if role == "state" and (head := head_of(word)) != word:
        inherited = (
            match for match in matches(role, head, sense) if all(match.identifier != own.identifier for own in found)
        )
        found += [match._replace(predicate=CLOSE if match.predicate == CLOSE else BROAD) for match in inherited]
    return found


def head_of(state: str) -> str:
    """ "Gray-tomentose" is a kind of "tomentose". "Non-septate" is no kind of "septate"."""
    first, _, last = state.replace(" ", "-").rpartition("-")
    return state if first in ("non", "quasi", "pseudo", "sub", "semi", "half", "ill", "un") else last


@cache
def exact(role: str, word: str, sense: str | None = None, category: str | None = None) -> str | None:
    """The identifier of the term that means what the word does."""
    fitting = (match for match in matches(role, word, sense) if category is None or category in match.categories)
    return next((match.identifier for match in fitting if match.predicate == EXACT), None)


@cache
def broad(state: str, sense: str | None) -> str | None:
    """The identifier of the nearest broader term."""
    return next(
        (match.identifier for match in reversed(matches("state", state, sense)) if match.predicate == BROAD), None
    )


@cache
def attribute(character: str) -> str | None:
    """The nearest PATO attribute that covers a character."""
    return next((match.identifier for match in matches("character", character)), None)
