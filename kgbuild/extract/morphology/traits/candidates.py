"""The fourth step: the organs that may own a value, each with the cues that the ranker weighs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from kgbuild.core.model import WHOLE_ORGANISM
from kgbuild.extract.morphology.traits.anatomy import WHOLE, Path
from kgbuild.extract.morphology.traits.focus import REMEMBERED, Focus, Use, Value
from kgbuild.extract.morphology.traits.kinds import Kind
from kgbuild.extract.morphology.traits.mentions import Mention, Setting
from kgbuild.extract.morphology.traits.phrases import Role
from kgbuild.languages.language import Language

SIZES = frozenset({"one size", "outline size"})
LABELLED = SIZES | {"coloration", "shape", "pubescence"}
"""The sorts of value whose owners are labelled in the training data."""
Cues = tuple[str | int, ...]
_FAR = 4
_LOOK_BACK = 12
_RECENCY = ("last", "second last", *["earlier"] * REMEMBERED)
_OF_ONE_ORGAN = (Use.TYPE, Use.ABSENCE)
_NEIGHBOURS: dict[Kind, str] = {kind: kind.name for kind in Kind if kind not in (Kind.PREPOSITION, Kind.AND)}
"""The others are named by their words."""


@dataclass(slots=True)
class Said:
    """A value, its `sort` (a size, a count, or the character of a state), and its state or dimension."""

    value: Value
    sort: str
    word: str


class Place(NamedTuple):
    """How a candidate stands to a value in the grammar."""

    rank: str
    """ "target" for the one that the grammar would choose."""
    role: str
    governor: str
    sort: str
    use: str
    doubt: str
    commas: int
    known: bool
    stated: bool
    """Whether the clause annotator takes it for the subject."""


class Rivalry(NamedTuple):
    """How a candidate compares with the grammar's choice, and with what has been said since that was named."""

    rank: str
    sort: str
    organ_class: str
    target_class: str
    target_role: str
    commas: int
    since: str
    repeated: bool
    """Whether the grammar's choice already has a value of this sort."""
    outgrown: bool
    """Whether it has since been given the outline of a whole organ, which a small part seldom has."""


class Wording(NamedTuple):
    rank: str
    sort: str
    word: str
    organ: str
    organ_class: str


class Neighbours(NamedTuple):
    rank: str
    sort: str
    before: str
    after: str
    doubt: str


@dataclass(slots=True)
class Candidate:
    """The cues are plain tuples, which are quicker to make, each with the fields of the class of its name."""

    paths: tuple[Path, ...]
    place: Cues
    rivalry: Cues
    wording: Cues
    neighbours: Cues


def candidates_of(said: Said, earlier: Sequence[Said], setting: Setting) -> list[Candidate]:
    """The grammar's choice comes first, and no organ comes twice. `earlier` are the clause's values so far."""
    value, language, sort = said.value, setting.knowledge.language, said.sort
    focus, target = value.focus, value.focus.target
    doubt = focus.doubt or ("after unnamed" if focus.unnamed else "bracket" if focus.bracket else "")
    target_class = class_of(target.paths[0][0].organ, language)
    rivalry = (target_class, target.role, min(_FAR, focus.segment - target.segment), *_history(said, earlier))
    before, after = _neighbour(value, -1), _neighbour(value, 1)
    subject = setting.subjects[0][0].organ if setting.stated else None
    found = []
    for rank, mention in [("only", target)] if _is_plain(said, target_class) else _ranked(focus, setting):
        organ, commas = mention.paths[0][0].organ, min(_FAR, focus.segment - mention.segment)
        own_class = class_of(organ, language)
        place = (rank, mention.role, mention.governor, sort, value.use, doubt, commas, mention.known, organ == subject)
        wording, neighbours = (rank, sort, said.word, organ, own_class), (rank, sort, before, after, doubt)
        found.append(Candidate(mention.paths, place, (rank, sort, own_class, *rivalry), wording, neighbours))
    return found


def _is_plain(said: Said, target_class: str) -> bool:
    """Whether the value can belong to no other organ than the grammar's choice."""
    focus, use = said.value.focus, said.value.use
    if use in _OF_ONE_ORGAN or said.sort in ("count", "ratio"):
        return True
    if use is Use.ATTRIBUTE:
        return focus.target.known
    alone = len(focus.mentions) == 1 and focus.target.role is Role.SUBJECT and focus.target.known
    return alone and not (focus.doubt or focus.unnamed) and (target_class in ("organ", "whole") or not focus.segment)


def _ranked(focus: Focus, setting: Setting) -> Iterable[tuple[str, Mention]]:
    named = [("target", focus.target), ("owner", focus.owner), ("subject", focus.subject)]
    named += zip(_RECENCY, reversed(focus.mentions), strict=False)
    found: dict[object, tuple[str, Mention]] = {}
    for each in named:
        found.setdefault(_organs(each[1].paths), each)
    holder = focus.target.paths[0][1:]
    for rank, paths in (
        ("holder", [holder] if holder else ()),
        ("annotated", setting.subjects),
        ("previous", setting.previous),
        ("topic", setting.recent[:1]),
        ("whole", [WHOLE]),
    ):
        if paths and (organs := _organs(paths)) not in found:
            found[organs] = rank, Mention(tuple(paths), Role.EARLIER, 0)
    return found.values()


def _organs(paths: Sequence[Path]) -> str | tuple[str, ...]:
    return paths[0][0].organ if len(paths) == 1 else tuple(path[0].organ for path in paths)


def _history(said: Said, earlier: Sequence[Said]) -> tuple[str, bool, bool]:
    focus, since, repeated, outgrown = said.value.focus, "", False, False
    for each in earlier[-_LOOK_BACK:]:
        then = each.value.focus
        if then.target is focus.target and then.segment < focus.segment:
            since = each.sort
            repeated = repeated or (since == said.sort and (each.word == said.word or since not in SIZES))
            outgrown = outgrown or (since == "outline size" and then.segment > focus.target.segment)
    return since, repeated, outgrown


def _neighbour(value: Value, step: int) -> str:
    return _NEIGHBOURS.get(value.items.kind(value.at + step)) or value.items.word(value.at + step)


@lru_cache(maxsize=4096)
def class_of(organ: str, language: Language) -> str:
    known = language.anatomy
    classes = (
        ("surface", known.surfaces),
        ("end", known.ends),
        ("edge", known.edges),
        ("mark", known.marks),
        ("clothing", known.clothing),
        ("region", known.regions),
        ("covering", known.coverings),
        ("collective", known.collectives),
        ("whole", (WHOLE_ORGANISM,)),
    )
    return next((name for name, organs in classes if organ in organs), "organ")
