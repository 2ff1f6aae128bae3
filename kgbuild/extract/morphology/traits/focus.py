"""The third step: each value of a clause, with the organs named before it and the owner that the grammar gives it.

A comma returns to the organ last introduced as a subject. An organ after "with" takes the words before it and those up
to the next comma, and one after another preposition only those before it. Each phrase turns one `Focus` into the next.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from kgbuild.core.copies import changed
from kgbuild.extract.morphology.traits import mentions
from kgbuild.extract.morphology.traits.anatomy import WHOLE, Path
from kgbuild.extract.morphology.traits.items import group
from kgbuild.extract.morphology.traits.kinds import Item, Items, Kind
from kgbuild.extract.morphology.traits.mentions import Mention, Setting, mention_of
from kgbuild.extract.morphology.traits.nouns import Noun
from kgbuild.extract.morphology.traits.phrases import Phrase, Role, phrases_of
from kgbuild.extract.morphology.traits.qualifiers import is_arrangement, is_qualifier, qualifiers_of

_MOST_NESTING = 3
_UNQUALIFIED: Mapping[str, str] = {}
REMEMBERED = 8
"""How many of the latest mentions can own a value."""


class Use(StrEnum):
    """How a value stands to its organ."""

    PREDICATE = auto()
    ATTRIBUTE = auto()
    TYPE = auto()
    """The "drupe" of "fruit a drupe", and the "shrubs" that says what the whole is."""
    ABSENCE = auto()
    UNASSERTED = auto()
    """A number in an aside, or in a place that names no organ."""


@dataclass(slots=True)
class Focus:
    subject: Mention
    """The clause's first."""
    owner: Mention
    """To which a comma returns."""
    target: Mention
    """Of which the next value would be said."""
    mentions: tuple[Mention, ...] = ()
    segment: int = 0
    doubt: str = ""
    """What, since the comma, has put the target in doubt."""
    unnamed: bool = False
    """Whether a subject that could not be read has come since the owner."""
    character: str | None = None
    """The one named for the numbers that follow."""
    last: Role = Role.BREAK
    """That of the last phrase but qualifiers, brackets and links."""
    after_part: bool = False
    """Whether the segment before ended on another organ than the owner."""
    bracket: str | None = None

    @property
    def named(self) -> list[Path]:
        return [path for each in self.mentions if each.role in _OWNING for path in each.paths]

    def seeing(self, *more: Mention) -> tuple[Mention, ...]:
        return (*self.mentions, *more)[-REMEMBERED:]


@dataclass(slots=True)
class Value:
    """An item that says something of an organ. The grammar gives it to `focus.target`."""

    item: Item
    items: Items
    at: int
    use: Use
    focus: Focus
    qualifiers: Mapping[str, str]


@dataclass(slots=True)
class _Stretch:
    """A clause, or the inside of a bracket."""

    items: Items
    brackets: Mapping[int, Items]
    qualifiers: Mapping[int, Mapping[str, str]]
    setting: Setting
    depth: int

    def value(self, at: int, use: Use, focus: Focus) -> Value:
        return Value(self.items[at], self.items, at, use, focus, self.qualifiers.get(at, _UNQUALIFIED))


_OWNING = frozenset({Role.SUBJECT, Role.ELLIPSIS, Role.REFERENCE, Role.TOTAL})
_Step = tuple[Focus, Sequence[Value]]


def values_of(items: Items, setting: Setting, *, listed: bool = False) -> tuple[list[Value], Mention]:
    """The values, and the clause's subject."""
    inherited = Mention(tuple(setting.subjects), Role.INHERITED, 0)
    focus, values = _walk(
        items, Focus(inherited, inherited, inherited, character=setting.character), setting, 0, listed=listed
    )
    return values, focus.subject


def _walk(
    items: Items, focus: Focus, setting: Setting, depth: int, *, listed: bool = False
) -> tuple[Focus, list[Value]]:
    language = setting.knowledge.language
    phrases = phrases_of(items, language, listed=listed)
    brackets = _brackets(items, setting) if depth < _MOST_NESTING and Kind.BRACKET in items.kinds else {}
    stretch = _Stretch(items, brackets, qualifiers_of(setting.text, items, phrases, brackets, language), setting, depth)
    values: list[Value] = []
    for phrase in phrases:
        if step := _STEPS.get(phrase.role):
            focus, found = step(stretch, phrase, focus)
            values += found
    return focus, values


def _brackets(items: Items, setting: Setting) -> dict[int, Items]:
    """The insides of those that are no remarks."""
    phrasing, text = setting.knowledge.language.phrasing, setting.text
    return {
        at: group(text, item.tokens, setting.knowledge)
        for at, item in enumerate(items)
        if item.kind is Kind.BRACKET
        and not phrasing.remark.search(text[item.start + 1 : item.end - 1])
        and not phrasing.times.match(text, item.start)
    }


def _value(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    after = focus if focus.last is phrase.role else changed(focus, last=phrase.role)
    return after, [stretch.value(phrase.start, Use.PREDICATE, focus)]


def _break(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    """A dimension holds past the comma in "length, 4 mm", and through a list: "lengths of legs: I 3.1, II 2.8"."""
    owner = focus.subject if stretch.items.word(phrase.start) == ";" else focus.owner
    if _leaves_the_part(stretch, phrase.end, owner):
        regions = stretch.setting.knowledge.language.anatomy.regions
        wholes = [each for each in focus.mentions if each.role in _OWNING and each.paths[0][0].organ not in regions]
        owner = wholes[-1] if wholes else owner
    character = focus.character if focus.last is Role.CHARACTER else stretch.setting.character
    if focus.character in stretch.setting.knowledge.language.phrasing.plural_dimensions:
        character = focus.character
    after = Focus(focus.subject, owner, owner, focus.mentions, focus.segment + 1, "", focus.unnamed, character)
    after.after_part, after.bracket = focus.target is not focus.owner, focus.bracket
    return after, ()


def _leaves_the_part(stretch: _Stretch, at: int, owner: Mention) -> bool:
    """A surface has no outline or size of its own, nor has a margin an outline: "lower surface pale, ovate, 6 cm"."""
    language, organ = stretch.setting.knowledge.language, owner.paths[0][0].organ
    if organ not in language.anatomy.regions or at >= len(stretch.items):
        return False
    item = stretch.items[at]
    outline = len(item.quantities) > 1 or item.text.rpartition("-")[2] in language.phrasing.outlines
    if organ in language.anatomy.surfaces:
        return outline or item.kind is Kind.MEASURE
    return outline and (organ in language.anatomy.edges or organ in language.anatomy.ends)


def _owned(stretch: _Stretch, phrase: Phrase, focus: Focus, owner: Mention, seen: Sequence[Mention] = ()) -> Focus:
    first = not stretch.depth and not focus.segment and focus.subject.role is Role.INHERITED and not focus.mentions
    return Focus(
        owner if first and focus.last is Role.BREAK else focus.subject,
        owner,
        owner,
        focus.seeing(*seen, owner),
        focus.segment,
        character=phrase.character or focus.character,
        last=phrase.role,
        bracket=focus.bracket,
    )


def _attributes(stretch: _Stretch, noun: Noun, mention: Mention, focus: Focus) -> list[Value]:
    """What stands before an organ's name and those of its holders, and a life form such as "Shrubs"."""
    phrasing = stretch.setting.knowledge.language.phrasing
    life_form = noun.path == WHOLE and noun.head.text not in phrasing.formless and noun.head.text not in phrasing.whole
    if not (noun.attributes or noun.holders or life_form):
        return []
    doubt = focus.doubt if mention.role is Role.APPOSITION else ""
    own = changed(focus, target=mention, doubt=doubt, unnamed=False, character=None)
    values = [stretch.value(at, Use.ATTRIBUTE, own) for at in noun.attributes]
    for holder in noun.holders:
        values += _attributes(stretch, holder, mention_of([holder], holder.paths(), Role.HOLDER, focus.segment), focus)
    return [*values, Value(noun.head, stretch.items, noun.end - 1, Use.TYPE, own, {})] if life_form else values


def _holders(phrase: Phrase, focus: Focus) -> list[Mention]:
    if not phrase.nouns or not phrase.nouns[-1].holders:
        return []
    holders = mentions.holders_of(phrase.nouns[-1])
    return [mention_of([holder], holder.paths(), Role.HOLDER, focus.segment) for holder in holders]


def _subject(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    named, values, paths = focus.named, [], []
    for noun in phrase.nouns:
        own = mentions.subject_paths(noun, named, stretch.setting)
        values += _attributes(stretch, noun, mention_of([noun], own, Role.SUBJECT, focus.segment), focus)
        paths += own
    owner = mention_of(phrase.nouns, paths, Role.SUBJECT, focus.segment)
    return _owned(stretch, phrase, focus, owner, _holders(phrase, focus)), values


def _ellipsis(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    subjects = focus.target.paths if stretch.depth else focus.subject.paths
    if not (paths := mentions.elided_paths(phrase, focus.named, subjects, stretch.setting)):
        return _unnamed(stretch, phrase, focus)
    return _owned(stretch, phrase, focus, Mention(tuple(paths), Role.ELLIPSIS, focus.segment)), ()


def _reference(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    """ "These" are the last organs that were named in the plural, and "which" is the last of all."""
    word = stretch.items[phrase.start].determiner or stretch.items[phrase.start].text
    plural = word in stretch.setting.knowledge.language.phrasing.referring
    fitting = [each for each in focus.mentions if each.plural or not plural] or [focus.owner]
    meant = changed(fitting[-1], role=Role.REFERENCE, segment=focus.segment, governor=word)
    if focus.last is not Role.BREAK:
        return changed(focus, target=meant, mentions=focus.seeing(meant), last=phrase.role), ()
    return _owned(stretch, phrase, focus, meant), ()


def _total(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    paths = focus.subject.paths if focus.mentions else (WHOLE,)
    return _owned(stretch, phrase, focus, Mention(paths, Role.TOTAL, focus.segment)), ()


def _unnamed(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    """An abbreviation before a number, as in "Q = 1.5", leaves the owner as it is for what follows the comma."""
    measured = stretch.items.kind(phrase.end) in (Kind.COUNT, Kind.MEASURE)
    return changed(focus, doubt=Role.UNNAMED, unnamed=focus.unnamed or not measured, last=phrase.role), ()


def _type(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    (noun,) = phrase.nouns
    values = [stretch.value(at, Use.ATTRIBUTE, focus) for at in noun.attributes]
    first = stretch.items[phrase.start]
    head = changed(noun.head, frequency=first.frequency, negated=first.negated)
    return changed(focus, last=phrase.role), [*values, Value(head, stretch.items, noun.end - 1, Use.TYPE, focus, {})]


def _paths_in(stretch: _Stretch, phrase: Phrase, noun: Noun, focus: Focus) -> list[Path]:
    setting = stretch.setting
    opens = not phrase.start and stretch.items.word(0) in setting.knowledge.language.phrasing.no
    if phrase.role is Role.APPOSITION or opens:  # "no stipules" has its own subject
        return mentions.subject_paths(noun, focus.named, setting)
    if phrase.role in (Role.PART, Role.LACK):
        return mentions.part_paths(noun, () if focus.doubt or focus.unnamed else focus.target.paths, setting)
    if is_arrangement(stretch.items, phrase, setting.knowledge.language) and len(noun.path) == 1:
        return [noun.path + focus.target.paths[0]]
    return noun.paths()


def _governed(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    """What follows a part is said of it, and so is a size that follows an organ: "in racemes 6 cm long"."""
    items, role = stretch.items, phrase.role
    if not phrase.nouns:
        doubted = role is Role.OBJECT and items.kind(phrase.end) not in (Kind.WITH, Kind.OF)
        return changed(focus, doubt=role if doubted else focus.doubt, last=role), _aside(stretch, phrase, focus)[1]
    governor = "" if role is Role.APPOSITION else items.word(phrase.start)
    seen = [mention_of([n], _paths_in(stretch, phrase, n, focus), role, focus.segment, governor) for n in phrase.nouns]
    values = [v for noun, own in zip(phrase.nouns, seen, strict=True) for v in _attributes(stretch, noun, own, focus)]
    focus = changed(focus, mentions=focus.seeing(*_holders(phrase, focus), *seen), last=role)
    follows = items.kind(phrase.end)
    if (role is Role.PART and follows is not Kind.AND) or (follows is Kind.MEASURE and _has_size(stretch, phrase)):
        return changed(focus, target=seen[-1], doubt="", character=None), values
    doubted = role in (Role.OBJECT, Role.APPOSITION) and follows not in (Kind.AND, Kind.BRACKET)
    return changed(focus, doubt=role) if doubted else focus, values


def _has_size(stretch: _Stretch, phrase: Phrase) -> bool:
    anatomy = stretch.setting.knowledge.language.anatomy
    sized = any(quantity.unit for quantity in stretch.items[phrase.end].quantities)
    return sized and phrase.nouns[-1].organ not in anatomy.regions and bool(phrase.start)


def _lack(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    values = []
    for noun in phrase.nouns:
        attributes = [stretch.items[at] for at in noun.attributes]
        paths = [mentions.lacking_path(path, attributes) for path in _paths_in(stretch, phrase, noun, focus)]
        own = changed(focus, target=mention_of([noun], paths, Role.LACK, focus.segment))
        values.append(stretch.value(phrase.start, Use.ABSENCE, own))
    return changed(focus, last=phrase.role), values


def _character(_: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    return changed(focus, character=phrase.character, last=phrase.role), ()


def _doubt(_: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    return changed(focus, doubt=phrase.role, last=phrase.role), ()


def _aside(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    numbers = (at for at in range(phrase.start, phrase.end) if stretch.items[at].quantities)
    return focus, [stretch.value(at, Use.UNASSERTED, focus) for at in numbers]


def _bracket(stretch: _Stretch, phrase: Phrase, focus: Focus) -> _Step:
    """A bare number in brackets counts nothing, but it may be another specimen's size."""
    inside = stretch.brackets.get(phrase.start)
    if not inside or is_qualifier(inside) or (inside.kinds == Kind.COUNT and not focus.character):
        return focus, ()
    bracket = "round" if stretch.items.word(phrase.start) == "(" else "square"
    character = focus.character if inside[0].kind in (Kind.COUNT, Kind.MEASURE) else None
    start = changed(focus, subject=focus.target, owner=focus.target, character=character, bracket=bracket)
    return focus, _walk(inside, start, stretch.setting, stretch.depth + 1)[1]


_STEPS: dict[Role, Callable[[_Stretch, Phrase, Focus], _Step]] = {
    Role.VALUE: _value,
    Role.BREAK: _break,
    Role.SUBJECT: _subject,
    Role.ELLIPSIS: _ellipsis,
    Role.REFERENCE: _reference,
    Role.TOTAL: _total,
    Role.UNNAMED: _unnamed,
    Role.TYPE: _type,
    Role.PART: _governed,
    Role.PLACE: _governed,
    Role.OBJECT: _governed,
    Role.APPOSITION: _governed,
    Role.LACK: _lack,
    Role.CHARACTER: _character,
    Role.EXCEPTION: _doubt,
    Role.GAP: _doubt,
    Role.ASIDE: _aside,
    Role.BRACKET: _bracket,
}
