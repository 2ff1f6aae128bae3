"""The fourth step: the organs that may own a value, each with the cues that the ranker weighs."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kgbuild.core.model import WHOLE_ORGANISM
from kgbuild.extract.morphology.traits.anatomy import WHOLE, Path
from kgbuild.extract.morphology.traits.focus import Use, Value
from kgbuild.extract.morphology.traits.kinds import Kind
from kgbuild.extract.morphology.traits.mentions import Mention, Setting
from kgbuild.extract.morphology.traits.phrases import Role
from kgbuild.languages.language import Language

SIZES = frozenset({"one size", "outline size"})
LABELLED = SIZES | {"coloration", "shape", "pubescence"}
"""The sorts of value whose owners are labelled in the training data."""
_FAR = 4
_LOOK_BACK = 12


class Said(NamedTuple):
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
    before: str
    after: str
    doubt: str


class Candidate(NamedTuple):
    paths: tuple[Path, ...]
    place: Place
    rivalry: Rivalry
    wording: Wording


def candidates_of(said: Said, earlier: Sequence[Said], setting: Setting) -> list[Candidate]:
    """The grammar's choice comes first, and no organ comes twice. `earlier` are the clause's values so far."""
    value, language = said.value, setting.knowledge.language
    focus, target = value.focus, value.focus.target
    doubt = focus.doubt or ("after unnamed" if focus.unnamed else "bracket" if focus.bracket else "")
    target_class = class_of(target.paths[0][0].organ, language)
    history = (_commas(value, target), *_history(said, earlier))
    before, after = _neighbour(value, -1), _neighbour(value, 1)
    found: dict[tuple[str, ...], Candidate] = {}
    for rank, mention in [("only", target)] if _is_plain(said, target_class) else _ranked(value, setting):
        if (organs := tuple(path[0].organ for path in mention.paths)) in found:
            continue
        own_class, commas = class_of(organs[0], language), _commas(value, mention)
        stated = setting.stated and organs[0] == setting.subjects[0][0].organ
        found[organs] = Candidate(
            mention.paths,
            Place(rank, mention.role, mention.governor, said.sort, value.use, doubt, commas, mention.known, stated),
            Rivalry(rank, said.sort, own_class, target_class, target.role, *history),
            Wording(rank, said.sort, said.word, organs[0], own_class, before, after, doubt),
        )
    return list(found.values())


def _is_plain(said: Said, target_class: str) -> bool:
    """Whether the value can belong to no other organ than the grammar's choice."""
    focus, use = said.value.focus, said.value.use
    if use in (Use.TYPE, Use.ABSENCE) or said.sort in ("count", "ratio"):
        return True
    if use is Use.ATTRIBUTE:
        return focus.target.known
    alone = len(focus.mentions) == 1 and focus.target.role is Role.SUBJECT and focus.target.known
    return alone and not (focus.doubt or focus.unnamed) and (target_class in ("organ", "whole") or not focus.segment)


def _ranked(value: Value, setting: Setting) -> Iterator[tuple[str, Mention]]:
    focus = value.focus
    yield "target", focus.target
    yield "owner", focus.owner
    yield "subject", focus.subject
    for back, mention in enumerate(reversed(focus.mentions)):
        yield ("last", "second last", "earlier")[min(back, 2)], mention
    holder = focus.target.paths[0][1:]
    outside = {
        "holder": [holder] if holder else [],
        "annotated": setting.subjects,
        "previous": setting.previous,
        "topic": setting.recent[:1],
        "whole": [WHOLE],
    }
    yield from ((rank, Mention(tuple(paths), Role.EARLIER, 0)) for rank, paths in outside.items() if paths)


def _commas(value: Value, mention: Mention) -> int:
    return min(_FAR, value.focus.segment - mention.segment)


def _history(said: Said, earlier: Sequence[Said]) -> tuple[str, bool, bool]:
    focus = said.value.focus
    own = [
        each
        for each in earlier[-_LOOK_BACK:]
        if each.value.focus.target is focus.target and each.value.focus.segment < focus.segment
    ]
    repeated = any(each.sort == said.sort and (each.word == said.word or said.sort not in SIZES) for each in own)
    outgrown = any(each.sort == "outline size" and each.value.focus.segment > focus.target.segment for each in own)
    return own[-1].sort if own else "", repeated, outgrown


def _neighbour(value: Value, step: int) -> str:
    kind = value.items.kind(value.at + step)
    return value.items.word(value.at + step) if kind in (Kind.PREPOSITION, Kind.AND) else kind.name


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
