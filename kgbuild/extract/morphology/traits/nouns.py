"""The names of organs among a clause's items: "3 long, slender basal leaf blades", "apices of the inner bracts"."""

from collections.abc import Sequence
from dataclasses import dataclass

from kgbuild.core.copies import changed
from kgbuild.core.model import WHOLE_ORGANISM, Structure
from kgbuild.extract.morphology.traits import anatomy
from kgbuild.extract.morphology.traits.anatomy import Path
from kgbuild.extract.morphology.traits.kinds import Item, Items, Kind, pattern
from kgbuild.languages.language import Language

_MODIFIERS = "MODIFIER (?: [AND TO] MODIFIER | COMMA MODIFIER (?=[COMMA AND]) | COMMA AND MODIFIER )* BRACKET?"
_NARROWING = f"(?: {_MODIFIERS} | CODE (?=[MODIFIER ORGAN]) | [NOUN UNKNOWN] (?=MODIFIER* [ORGAN NOUN]) )*+"
_NAME = f"(?P<name> {_NARROWING} (?: (?:COUNT (?=ORGAN))? ORGAN (?: MODIFIER* ORGAN )* | NOUN ) )"
_ATTRIBUTE = "[STATE NUMBER POSITION MODIFIER]"
_RANGE = "TO (?=[STATE NUMBER POSITION])"
_TIGHT = pattern(f"(?: {_ATTRIBUTE} (?: BRACKET | AND (?={_ATTRIBUTE}) | {_RANGE} )* )*? {_NAME}")
_LISTED = "[STATE NUMBER POSITION TIME MODIFIER]"
_LOOSE = pattern(f"(?: {_LISTED} (?: BRACKET | [AND COMMA]{{1,2}} (?={_LISTED}) | {_RANGE} )* )*? {_NAME}")
_ELIDED = pattern(".* MODIFIER BRACKET? COMMA? AND")
_CODES = pattern("CODE (?: [COMMA AND TO]{1,2} CODE )* (?!ORGAN)")
_SERIAL_NUMBERS = pattern(
    "COUNT (?: [COMMA AND TO] COUNT )* (?= BRACKET? [STATE NUMBER CHARACTER VERB POSITION GOVERNOR MODIFIER] )"
)
_ONE_NUMBER = pattern("COUNT (?= BRACKET? [MEASURE CHARACTER] )")
_OF = pattern("BRACKET? OF")
_LONE_MODIFIERS = pattern("MODIFIER (?: AND? MODIFIER )*")
_ATTRIBUTES = frozenset({Kind.STATE, Kind.COUNT, Kind.MEASURE, Kind.POSITION})
_NOT_IN_A_NAME = frozenset({Kind.COUNT, Kind.BRACKET, Kind.COMMA})
_LONGEST = 40
_DEEPEST = 6


@dataclass(slots=True)
class Noun:
    """An organ, the items before it that describe it, and the item after it and its holders."""

    path: Path
    head: Item
    end: int
    attributes: Sequence[int] = ()
    holders: Sequence["Noun"] = ()
    """What it is "of". There are several in "scales of rhizome and stipe"."""
    holder_modifier: str | None = None
    """The "outer" of "apices of outer", whose organ is left out."""

    @property
    def organ(self) -> str:
        return self.path[0].organ

    def paths(self) -> list[Path]:
        """One for each holder."""
        if not self.holders:
            return [self.path]
        outer = [path for holder in self.holders for path in holder.paths() if path[0].organ != WHOLE_ORGANISM]
        return [self.path + path for path in outer] if outer and self.path != anatomy.WHOLE else [self.path]


def noun_at(items: Items, at: int, language: Language, *, listed: bool = False, subject: bool = False) -> Noun | None:
    """With `listed`, commas may part the attributes."""
    if not (match := (_LOOSE if listed else _TIGHT).match(items.kinds, at, at + _LONGEST)):
        return None
    first, end = match.span("name")
    if end == at + 1 and items[at].kind is Kind.ORGAN and items[at].text[0].isalnum():  # the commonest case
        label, end = _label(items, end, language)
        return Noun(_path([items[at]], label, language), items[at], end)
    end = next((i + 1 for i in range(first, end - 1) if _ends_name(items, i)), end)
    head = items[end - 1]
    if head.kind is Kind.NOUN and not _may_be_organ(head.text, language):
        return None
    if first > at and (elided := _ELIDED.match(items.kinds, at, first)):  # "5 anterior and 4 posterior teeth"
        at = elided.end()
    narrowing = [i for i in range(at, first) if _narrows(items, i, first, language, subject=subject)]
    attributes = [i for i in range(at, end) if items[i].kind in _ATTRIBUTES and i not in narrowing]
    named = (items[i] for i in (*narrowing, *range(first, end)))
    name = [item for item in named if item.kind not in _NOT_IN_A_NAME and item.text[0].isalnum()]
    label, end = _label(items, end, language)
    return Noun(_path(name, label, language), head, end, attributes) if name else None


def with_holders(items: Items, noun: Noun, language: Language, depth: int = 0) -> Noun:
    """Adds the holder in "apices of the inner bracts". In "pappi of 20 bristles" the second organ is the part."""
    if depth > _DEEPEST or not (at := items.end_of(_OF, noun.end)):
        return noun
    if not (holder := noun_at(items, at, language)):
        end = items.end_of(_LONE_MODIFIERS, at)
        if not end or noun_at(items, at, language, listed=True):
            return noun
        return changed(noun, end=end, holder_modifier=" ".join(item.text for item in items[at:end]))
    if _is_made_of(items, noun, holder, language):
        return noun
    holders = [with_holders(items, holder, language, depth + 1)]
    while len(holders) < _DEEPEST and (more := _further_holder(items, noun, holders[-1].end, language)):
        holders.append(with_holders(items, more, language, depth + 1))
    return changed(noun, end=holders[-1].end, holders=holders)


def _further_holder(items: Items, noun: Noun, at: int, language: Language) -> Noun | None:
    """The stipe holds the scales in "scales of rhizome and stipe", but no base in "base of mandible and labrum"."""
    if items.kind(at) is not Kind.AND or not (more := noun_at(items, at + 1, language)) or more.attributes:
        return None
    covers = noun.path[-1].organ in language.anatomy.coverings and more.organ not in language.anatomy.coverings
    return more if covers or (noun.head.plural and not items.end_of(_OF, more.end)) else None


def _is_made_of(items: Items, noun: Noun, other: Noun, language: Language) -> bool:
    organ, known = noun.path[-1].organ, language.anatomy
    if organ in known.collectives:
        return True
    parts = other.attributes or (other.organ in known.coverings and other.head.plural)
    return bool(parts) and not anatomy.is_part(organ, other.organ, language) and items.kind(other.end) is not Kind.STATE


def _ends_name(items: Items, at: int) -> bool:
    """A plural does, and so does the "fruit" of "fruit a drupe"."""
    return items[at].kind is Kind.ORGAN and (items[at].plural or items[at + 1].determiner is not None)


def _may_be_organ(word: str, language: Language) -> bool:
    return word not in language.descriptions.about_the_text and not language.affixes.noun.search(word)


def _narrows(items: Items, at: int, name: int, language: Language, *, subject: bool) -> bool:
    """Whether a word before an organ's name picks out some of them: "longer spines", "second radial vein"."""
    item = items[at]
    if item.kind is not Kind.STATE or not subject or item.degree:
        return item.kind is Kind.MODIFIER
    selects = item.text in language.descriptions.selecting or items.kind(at - 1) is Kind.MODIFIER
    return (selects or _is_compared(item.text, language)) and set(items.kinds[at:name]) == {Kind.STATE}


def _is_compared(word: str, language: Language) -> bool:
    stems = (word.removesuffix(ending) for ending in language.affixes.compared if word.endswith(ending))
    return word not in language.phrasing.not_compared and any(map(language.dictionary.is_word, stems))


def _label(items: Items, at: int, language: Language) -> tuple[str, int]:
    """The number that says which of a series is meant: "legs I-II", "tergite 2 black"."""
    if end := items.end_of(_CODES, at):
        return " ".join(item.text for item in items[at:end]).replace(" ,", ","), end
    organ = items[at - 1]
    serial = organ.text in language.anatomy.serial
    if (organ.plural and not serial) or not (end := items.end_of(_SERIAL_NUMBERS if serial else _ONE_NUMBER, at)):
        return "", at
    ranges = [item.quantities[0].range for item in items[at:end] if item.kind is Kind.COUNT]
    if not (items[at].text[0].isdecimal() and isinstance(ranges[0].min, int) and ranges[0].min and ranges[0].max):
        return "", at
    return ", ".join(f"{r.min}" if r.min == r.max else f"{r.min}-{r.max}" for r in ranges), end


def _path(name: Sequence[Item], label: str, language: Language) -> Path:
    """In "leaf blade" the first noun holds the second; in "ray floret" it only narrows it."""
    *lead, head = name
    if head.text in language.grammar.life_forms or head.text in language.phrasing.whole:
        return anatomy.WHOLE
    if head.text in language.phrasing.pairs and lead and lead[-1].kind is Kind.ORGAN:  # "bract pair"
        return _path(lead, label, language)
    if " " in head.text:  # "anterior median eye", from its abbreviation
        modifier, _, organ = head.text.rpartition(" ")
        return (Structure(organ, modifier),)
    if not lead:
        return (Structure(head.text, label or None),)
    holder = max((i for i, item in enumerate(lead) if item.kind is Kind.ORGAN), default=None)
    if holder is not None and anatomy.is_part(head.text, lead[holder].text, language):
        outer = _path(lead[: holder + 1], "", language)
        return (Structure(head.text, _joined(lead[holder + 1 :], label)), *outer)
    return (Structure(head.text, _joined(lead, label)),)


def _joined(items: Sequence[Item], label: str) -> str | None:
    return " ".join([*(item.text for item in items), label]).strip() or None
