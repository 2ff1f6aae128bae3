"""The organs that a phrase names or stands for, each placed in those that hold it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kgbuild.core.model import Structure
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.traits import anatomy
from kgbuild.extract.morphology.traits.anatomy import WHOLE, Path
from kgbuild.extract.morphology.traits.kinds import Item, Kind
from kgbuild.extract.morphology.traits.nouns import Noun
from kgbuild.extract.morphology.traits.phrases import Phrase, Role


@dataclass(slots=True)
class Setting:
    """What a clause's traits depend on besides its words."""

    text: str
    knowledge: Knowledge
    subjects: Sequence[Path] = (WHOLE,)
    """Those that the clause annotator gives the clause."""
    stated: bool = False
    """Whether it found them in the clause itself."""
    previous: Sequence[Path] = ()
    """The subjects of the clause before."""
    recent: Sequence[Path] = ()
    """The subjects of the sentence's earlier clauses."""
    character: str | None = None
    """The dimension that an earlier clause announced, as in "Total length:"."""


@dataclass(slots=True)
class Mention:
    """Organs that are spoken of together. `segment` counts the commas before them."""

    paths: tuple[Path, ...]
    role: Role
    segment: int
    governor: str = ""
    plural: bool = False
    known: bool = True
    """False if the word only looks like a noun."""


def mention_of(nouns: Sequence[Noun], paths: Sequence[Path], role: Role, segment: int, governor: str = "") -> Mention:
    head = nouns[0].head
    return Mention(
        tuple(dict.fromkeys(paths) if paths[1:] else paths),
        role,
        segment,
        governor,
        head.plural,
        head.kind is Kind.ORGAN,
    )


def holders_of(noun: Noun) -> Iterator[Noun]:
    for holder in noun.holders:
        yield from holders_of(holder)
        yield holder


def subject_paths(noun: Noun, named: Sequence[Path], setting: Setting) -> list[Path]:
    """`named` are the clause's earlier subjects."""
    paths = noun.paths()
    if noun.holder_modifier:
        base = (named or setting.recent or setting.subjects)[0]
        paths = [(*noun.path, Structure(base[0].organ, noun.holder_modifier), *base[1:])]
    return [_placed(path, named, setting) for path in paths]


def _placed(path: Path, named: Sequence[Path], setting: Setting) -> Path:
    language = setting.knowledge.language
    if (placed := anatomy.place(path, named, language, same_clause=True)) != path:
        return placed
    whole = setting.knowledge.lexicon.wholes.get(path[-1].organ)
    return anatomy.place(path, setting.recent, language, same_clause=False, whole=whole)


def part_paths(noun: Noun, holders: Sequence[Path], setting: Setting) -> list[Path]:
    """The hairs of "stems with hairs" are those of the stems."""
    collectives = setting.knowledge.language.anatomy.collectives
    if noun.holders or not holders or holders[0] == WHOLE or holders[0][0].organ in collectives:
        return noun.paths()
    return [noun.path + holders[0]]


def elided_paths(phrase: Phrase, named: Sequence[Path], subjects: Sequence[Path], setting: Setting) -> list[Path]:
    """The organ that "inner" or "those of the rays" leaves out."""
    if not (modifier := phrase.modifier):
        base = (named or subjects)[0]
        return [base[:1] + path for noun in phrase.nouns for path in noun.paths()] or [base]
    language, first = setting.knowledge.language, modifier.partition(" ")[0]
    numbered = language.phrasing.serial_code.fullmatch(first)
    usual = [
        path
        for path in (*subjects, *named)
        if setting.knowledge.modified[first, path[0].organ]
        or (numbered and path[0].organ in language.anatomy.serial)
        or any({path[0].modifier, modifier} == set(pair) for pair in language.phrasing.opposites)
    ]
    base = usual[-1] if usual else subjects[0]
    return [] if base == WHOLE else [(Structure(base[0].organ, modifier), *base[1:])]


def lacking_path(path: Path, attributes: Sequence[Item]) -> Path:
    """In "without long hairs" only the long ones are absent."""
    words = [item.text for item in attributes if item.kind is Kind.STATE]
    return (Structure(path[0].organ, " ".join([*words, path[0].modifier or ""]).strip() or None), *path[1:])
