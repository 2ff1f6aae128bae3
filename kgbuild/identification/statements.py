"""What the stored traits state, as the key uses it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from pyoxigraph import Store

from kgbuild.identification.characters import COUNT, PRESENCE, Character, character_of, words
from kgbuild.store.columns import Columns
from kgbuild.store.database import select

_QUALIFIERS = ("kg:position", "kg:time", "kg:frequency", "kg:alternative", "dwc:sex", "dwc:lifeStage")
_DETAILS = "state min max atypicalMin atypicalMax openEnded approximate negated rangeTo bracket fromKey flag relativeTo"
_LEEWAY = 0.15
"""Around a lone or approximate figure, which is no range."""
_BEYOND_PLUS = 1.5
_SELDOM = 0.4


@dataclass(frozen=True, slots=True)
class Statement:
    """A state, or else a range of numbers."""

    trait: str
    taxon: str
    character: Character
    state: str = ""
    range_to: str = ""
    negated: bool = False
    usual: tuple[float, float] = (0, 0)
    extremes: tuple[float, float] = (0, 0)
    open_ended: bool = False
    weight: float = 1
    """Less for what is seldom so."""
    firm: bool = True
    """Said of the whole organ, at all times. Only such a statement can speak against an answer."""
    from_key: bool = False
    written: tuple[float, ...] = ()
    """The usual figures as the text has them, with no leeway."""


def column(database: Store, predicate: str) -> dict[str, str]:
    return {row[0].value: row[1].value for row in select(database, f"SELECT ?s ?o {{ ?s {predicate} ?o }}")}


def read_statements(database: Store, columns: Columns | None = None) -> list[Statement]:
    """Flagged traits are left out, and so are those stated against another organ."""
    values = (columns or Columns(database)).values
    details: dict[str, dict[str, str]] = defaultdict(dict)
    named = ("kg:taxon", "dwc:measurementType", "kg:review", *_QUALIFIERS)
    for predicate in (*named, *(f"kg:{name}" for name in _DETAILS.split())):
        name = predicate.partition(":")[2]
        for trait, value in values(predicate).items():
            details[trait][name] = value
    labels = {concept: _untinted(label) for concept, label in values("skos:prefLabel").items()}
    animal = {row[0].value for row in select(database, 'SELECT ?t { ?organ kg:sense "animal" . ?t kg:organ ?organ }')}
    found: list[Statement] = []
    for trait, structure in sorted(values("kg:structure").items()):
        own = details[trait]
        if "relativeTo" not in own and ("flag" not in own or "review" in own):
            character = character_of(structure, own["measurementType"], plant=trait not in animal)
            found += _stated(trait, character, own, labels.get(own.get("state", ""), ""))
    return found


def _untinted(state: str) -> str:
    """Of "yellow tinged with red", the trait reader gives "yellow tinged" and "red"."""
    rest, _, last = state.rpartition(" ")
    return rest if rest and last in words("tints") else state


def _stated(trait: str, character: Character, own: dict[str, str], state: str) -> Iterator[Statement]:
    seldom = own.get("frequency") in words("seldom") or own.get("bracket") == "square"
    statement = Statement(
        trait,
        own["taxon"],
        character,
        state,
        own.get("rangeTo", ""),
        "negated" in own,
        weight=_SELDOM if seldom else 1,
        firm=not seldom and not any(name.partition(":")[2] in own for name in _QUALIFIERS),
        from_key="fromKey" in own,
    )
    if state:
        yield statement
    elif own.keys() & {"min", "max"} and not statement.negated:
        yield (statement := _with_numbers(statement, own))
        if character.name == COUNT and statement.usual == (0, 0):
            yield replace(statement, character=Character(character.structure, PRESENCE), state="absent")


def _with_numbers(statement: Statement, own: dict[str, str]) -> Statement:
    low = float(own.get("min", 0))
    high = float(own["max"]) if "max" in own else 3 * max(low, 1)
    if "approximate" in own or (low == high and statement.character.name != COUNT):
        low, high = low * (1 - _LEEWAY), high * (1 + _LEEWAY)
    least, most = min(low, float(own.get("atypicalMin", math.inf))), max(high, float(own.get("atypicalMax", 0)))
    open_ended = "openEnded" in own or "max" not in own
    extremes = (least, most * _BEYOND_PLUS if open_ended else most)
    written = tuple(float(own[end]) for end in ("min", "max") if end in own)
    return replace(statement, usual=(low, high), extremes=extremes, open_ended=open_ended, written=written)


def with_presence(statements: list[Statement]) -> Iterable[Statement]:
    """Where some taxa lack an organ, those that describe it are said to have it."""
    yield from statements
    lacked = {each.character.structure for each in statements if each.state == "absent" and not each.negated}
    seen = set()
    for each in statements:
        structure, name = each.character
        shows = name != PRESENCE and (each.state not in ("", "absent") or each.usual[1] > 0)
        if structure in lacked and shows and (each.taxon, structure) not in seen:
            seen.add((each.taxon, structure))
            present = Character(structure, PRESENCE)
            yield Statement(each.trait, each.taxon, present, "present", firm=each.firm)
