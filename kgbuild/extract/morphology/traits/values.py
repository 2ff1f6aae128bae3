"""What a value says, whoever owns it, and the traits that it gives once it has an owner."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from kgbuild.core.model import WHOLE_ORGANISM, Structure, Trait
from kgbuild.extract.morphology.traits.anatomy import WHOLE, Path
from kgbuild.extract.morphology.traits.candidates import Said
from kgbuild.extract.morphology.traits.characters import categories_of, choose
from kgbuild.extract.morphology.traits.focus import Use, Value
from kgbuild.extract.morphology.traits.kinds import Item, Kind, pattern
from kgbuild.extract.morphology.traits.mentions import Setting
from kgbuild.extract.morphology.traits.phrases import Role
from kgbuild.extract.morphology.traits.quantity import Quantity
from kgbuild.languages.language import Language

ABSENT = "absent"
_COUNTS_ANOTHER = pattern("MODIFIER | STATE* PRONOUN | STATE* [NOUN UNKNOWN CODE]")
"""After a number: "two shorter ones"."""
_ENDS_A_POSITION = pattern("[COMMA AND TO GOVERNOR BRACKET QUALIFIER] | $")
_FRACTION = re.compile(r"\d[.,/]\d")
_DECIMAL = re.compile(r"\d\.\d")
_STATES = (Kind.STATE, Kind.MODIFIER)
_SUBJECTS = (Role.SUBJECT, Role.ELLIPSIS)

Fields = dict[str, Any]


def said_by(value: Value, setting: Setting) -> Said | None:
    """None if the item asserts nothing that a trait can hold."""
    item, language = value.item, setting.knowledge.language
    if value.use is Use.UNASSERTED:
        return None
    if value.use is Use.ABSENCE or item.text in language.descriptions.same_as_absent or item.text == ABSENT:
        return Said(value, "presence", ABSENT)
    if value.use is Use.TYPE:
        return Said(value, "type", item.text)
    if item.kind not in _STATES:
        return _number(value, setting)
    if not _is_state(value, language):
        return None
    categories = _categories(item, setting)
    return Said(value, categories[0] if categories else "unknown", item.text.rpartition("-")[2].rpartition(" ")[2])


def is_doubtful(said: Said) -> bool:
    """A count or an absence has no other cue than the grammar. In "with a seta, lacking on one side" it has none."""
    focus = said.value.focus
    if said.sort == "presence" and said.value.use is Use.PREDICATE and focus.after_part and focus.last is Role.BREAK:
        return True
    return said.sort in ("count", "ratio", "presence", "unknown") and bool(focus.doubt or focus.unnamed)


def _is_state(value: Value, language: Language) -> bool:
    item, items, at = value.item, value.items, value.at
    if item.vague or (item.negated and item.degree):  # "not densely hairy" is not "not hairy"
        return False
    if items.kind(at + 1) is Kind.CHARACTER and items.word(at + 1) in language.measures.dimensions:
        return False
    if items.word(at + 1) in language.phrasing.one:  # "two shorter ones"
        return False
    if item.kind is Kind.MODIFIER:
        ends = _ENDS_A_POSITION.match(items.kinds, at + 1) and items.kind(at - 1) is not Kind.COUNT
        narrows = item.text in language.phrasing.ordinals or item.text in language.phrasing.sexes
        return bool(ends) and not narrows and not value.focus.doubt
    superlative = item.determiner in language.phrasing.definite and item.text.endswith(language.affixes.superlative)
    return not (superlative and value.use is Use.ATTRIBUTE)


def _categories(item: Item, setting: Setting) -> tuple[str, ...]:
    lexicon = setting.knowledge.lexicon
    listed = categories_of(item.text, lexicon, setting.knowledge.language)
    return listed or (("position",) if item.kind is Kind.MODIFIER and lexicon.states else ())


def _number(value: Value, setting: Setting) -> Said | None:
    item = value.item
    if item.negated or not item.quantities or not (name := _character(item.quantities[0], value, setting)):
        return None
    if name == "count":
        return Said(value, name, name) if _is_count(value, setting) else None
    if name.endswith("ratio"):
        return Said(value, "ratio", name)
    characters = {quantity.character for quantity in item.quantities}
    return Said(value, "outline size" if len(characters) > 1 else "one size", name)


def _character(quantity: Quantity, value: Value, setting: Setting) -> str | None:
    """ "size" where no dimension is named, and None for a number that measures something else, such as a weight."""
    language, named = setting.knowledge.language, value.focus.character or ""
    dimension = language.measures.dimensions.get(named) or language.measures.dimension_nouns.get(named)
    if quantity.character == "ratio" and dimension:
        return f"{dimension}_ratio"
    if named and not (dimension or named in language.phrasing.measured or named in language.phrasing.countable):
        return None
    if quantity.character or dimension:
        return quantity.character or dimension
    decimal = _DECIMAL.search(setting.text, quantity.start, quantity.end)
    sized = named in language.phrasing.measured or (decimal and value.focus.last in _SUBJECTS)  # "femur 1.8"
    return "size" if quantity.unit or sized else "count"


def _is_count(value: Value, setting: Setting) -> bool:
    """Not "2 (or 3) times branched", "two shorter ones", or a number that qualifies a state, as in "divided 3"."""
    item, items, at, text = value.item, value.items, value.at, setting.text
    phrasing = setting.knowledge.language.phrasing
    if _FRACTION.search(text, item.start, item.end):
        return False
    if value.use is Use.ATTRIBUTE:
        return True
    return not (
        items.end_of(_COUNTS_ANOTHER, at + 1)
        or (items.kind(at - 1) is Kind.COMMA and items.kind(at + 1) is Kind.VERB)
        or (items.kind(at - 1) is Kind.STATE and not value.focus.character)
        or phrasing.times.match(text, item.end)
        or items.word(at - 1) == "/"
        or item.text in phrasing.one
    )


def traits_of(said: Said, path: Path, setting: Setting, confidence: float, flags: tuple[str, ...]) -> Iterator[Trait]:
    value = said.value
    (organ, modifier), part_of = path[0], path[1:]
    shared: Fields = {"modifier": modifier, "bracket": value.focus.bracket, **value.qualifiers}
    shared["frequency"] = value.item.frequency or shared.get("frequency")
    for own in _numbers(value, path, setting) if value.item.quantities else [_state(said, path[0], setting)]:
        own["flags"] += flags
        yield Trait(organ=organ, part_of=part_of, confidence=confidence, **(shared | own))


def _state(said: Said, owner: Structure, setting: Setting) -> Fields:
    value, item = said.value, said.value.item
    fields: Fields = {"start": item.start, "end": item.end, "flags": ()}
    if said.word == ABSENT:
        return fields | {"character": "presence", "value": ABSENT, "negated": item.negated and item.kind in _STATES}
    fields |= {"value": item.text, "negated": item.negated}
    if value.use is Use.TYPE:
        return fields | {"character": "life_style" if owner.organ == WHOLE_ORGANISM else "architecture"}
    before, after = _joined(value, -1), _joined(value, 1)
    neighbours = [_categories(each, setting) for each in (before, after) if each]
    character = choose(_categories(item, setting), owner.organ, neighbours)
    if after and value.items.kind(value.at + 1) is Kind.TO:
        fields["range_to"] = after.text
    elif after and value.items.word(value.at + 1) in setting.knowledge.language.phrasing.joining:
        fields["coordinated_with"] = after.text
    return fields | {"character": character, "degree": item.degree, "flags": () if character else ("unknown state",)}


def _joined(value: Value, step: int) -> Item | None:
    """The state that a conjunction joins to this one."""
    items, at = value.items, value.at
    linked = items.kind(at + step) in (Kind.AND, Kind.TO) and items.kind(at + 2 * step) in _STATES
    return items[at + 2 * step] if linked else None


def _numbers(value: Value, path: Path, setting: Setting) -> Sequence[Fields]:
    found = []
    for quantity in value.item.quantities:
        name = _character(quantity, value, setting)
        if name == "size":
            name = "height" if path == WHOLE and _stands(value, quantity, setting.knowledge.language) else "length"
        own = {"start": quantity.start, "end": quantity.end, "character": name} | _range(quantity, name, setting)
        found.append(own | {"relative_to": quantity.relative_to} if quantity.relative_to else own)
    return found


def _stands(value: Value, quantity: Quantity, language: Language) -> bool:
    """A plant's size is its height, but that of "male 5 mm" is a length."""
    named = {item.text for item in value.items[: value.at]}
    if named & language.phrasing.plants or named & language.anatomy.only_plant_forms:
        return True
    small = not quantity.unit or quantity.unit in language.phrasing.small_units
    return not (small or "sex" in value.qualifiers or named & language.phrasing.whole)


def _range(quantity: Quantity, character: str | None, setting: Setting) -> Fields:
    """Numbers that cannot be trusted stay as text, with a flag."""
    numbers, flags = quantity.range, quantity.flags
    ordered = [n for n in (numbers.atypical_min, numbers.min, numbers.max, numbers.atypical_max) if n is not None]
    if ordered != sorted(ordered):
        flags += ("numbers out of order",)
    if flags:
        return {"value": setting.text[quantity.start : quantity.end], "flags": flags}
    unitless = not quantity.unit and character in setting.knowledge.language.measures.dimensions
    return {
        "min": numbers.min,
        "max": numbers.max,
        "atypical_min": numbers.atypical_min,
        "atypical_max": numbers.atypical_max,
        "open_ended": numbers.open_ended,
        "approximate": quantity.approximate,
        "unit": quantity.unit,
        "flags": ("no unit",) if unitless else (),
    }
