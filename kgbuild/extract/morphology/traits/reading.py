"""A clause's traits, by the steps in turn: items, phrases, focus, candidates, ranker."""

from collections.abc import Sequence
from typing import NamedTuple

from kgbuild.core.model import Span, Trait
from kgbuild.extract.morphology.tokens import Token
from kgbuild.extract.morphology.traits.anatomy import Path
from kgbuild.extract.morphology.traits.candidates import Said, candidates_of
from kgbuild.extract.morphology.traits.focus import Value, values_of
from kgbuild.extract.morphology.traits.items import group
from kgbuild.extract.morphology.traits.kinds import Kind
from kgbuild.extract.morphology.traits.mentions import Setting
from kgbuild.extract.morphology.traits.ranker import Ranker
from kgbuild.extract.morphology.traits.values import is_doubtful, said_by, traits_of

UNCERTAIN_OWNER = "uncertain owner"
SURE = 0.5
"""A trait of less confidence is flagged."""
LEAST = 0.2
"""A value of less is given no owner."""


class Reading(NamedTuple):
    traits: list[Trait]
    subjects: Sequence[Path]
    unread: list[Span]
    """The values that have no owner."""


def read(tokens: Sequence[Token], setting: Setting, ranker: Ranker, *, listed: bool = False) -> Reading:
    """With `listed`, the states before the subject may be a list, as in "small, convex valves"."""
    values, subject = values_of(group(setting.text, tokens, setting.knowledge), setting, listed=listed)
    traits: list[Trait] = []
    unread: list[Span] = []
    earlier: list[Said] = []
    for value in values:
        said = said_by(value, setting)
        if said and not is_doubtful(said) and not (unread and _continues_unread(value, unread)):
            traits += (own := _owned(said, earlier, setting, ranker))
            earlier.append(said)
            if own:
                continue
        if said or value.item.quantities:
            unread.append(Span(value.item.start, value.item.end))
    return Reading(traits, subject.paths, unread)


def _continues_unread(value: Value, unread: Sequence[Span]) -> bool:
    """A bare number is no count when the one before it in its list was none."""
    items, at = value.items, value.at
    listed = value.item.kind is Kind.COUNT and items.kind(at - 1) is Kind.COMMA and items.kind(at - 2) is Kind.COUNT
    return listed and unread[-1].start == items[at - 2].start


def _owned(said: Said, earlier: Sequence[Said], setting: Setting, ranker: Ranker) -> list[Trait]:
    owner, confidence = ranker.choose(said, candidates_of(said, earlier, setting))
    flags = (UNCERTAIN_OWNER,) if confidence < SURE else ()
    traits = []
    for path in owner.paths if confidence >= LEAST else ():
        if _names_an_organ(path, setting):
            traits += traits_of(said, path, setting, confidence, flags)
    return traits


def _names_an_organ(path: Path, setting: Setting) -> bool:
    """ "Part" and "side" mean nothing without a modifier or the organ that holds them."""
    language, (organ, modifier) = setting.knowledge.language, path[0]
    return organ not in language.phrasing.pairs and bool(path[1:] or modifier or organ not in language.anatomy.vague)
