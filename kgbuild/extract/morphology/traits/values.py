"""What a value says, whoever owns it, and the traits that it gives once it has an owner."""

import re

from kgbuild.core.copies import Draft, draft, finished
from kgbuild.core.model import WHOLE_ORGANISM, Trait
from kgbuild.extract.morphology.traits.anatomy import WHOLE, Path
from kgbuild.extract.morphology.traits.candidates import Said
from kgbuild.extract.morphology.traits.characters import choose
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
_LINKS = (Kind.AND, Kind.TO)
_SUBJECTS = (Role.SUBJECT, Role.ELLIPSIS)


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
    following = items.word(at + 1)
    if following in language.measures.dimensions and items.kind(at + 1) is Kind.CHARACTER:
        return False
    if following in language.phrasing.one:  # "two shorter ones"
        return False
    if item.kind is Kind.MODIFIER:
        ends = _ENDS_A_POSITION.match(items.kinds, at + 1) and items.kind(at - 1) is not Kind.COUNT
        narrows = item.text in language.phrasing.ordinals or item.text in language.phrasing.sexes
        return bool(ends) and not narrows and not value.focus.doubt
    superlative = item.determiner in language.phrasing.definite and item.text.endswith(language.affixes.superlative)
    return not (superlative and value.use is Use.ATTRIBUTE)


def _categories(item: Item, setting: Setting) -> tuple[str, ...]:
    listed = setting.knowledge.categories(item.text)
    return listed or (("position",) if item.kind is Kind.MODIFIER and setting.knowledge.lexicon.states else ())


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


def traits_of(said: Said, path: Path, setting: Setting, confidence: float, flags: tuple[str, ...]) -> list[Trait]:
    value, item = said.value, said.value.item
    traits = []
    for quantity in item.quantities or (None,):
        trait = draft(Trait)(item.start, item.end, path[0].organ, None, path[0].modifier, path[1:])
        for name, words in value.qualifiers.items():
            setattr(trait, name, words)
        trait.frequency, trait.bracket = item.frequency or trait.frequency, value.focus.bracket
        if quantity:
            _put_number(trait, quantity, value, path, setting)
        else:
            _put_state(trait, said, setting)
        trait.confidence, trait.flags = confidence, trait.flags + flags
        traits.append(finished(trait, Trait))
    return traits


def _put_state(trait: Draft, said: Said, setting: Setting) -> None:
    value, item = said.value, said.value.item
    if said.word == ABSENT:
        trait.character, trait.value, trait.negated = "presence", ABSENT, item.negated and item.kind in _STATES
        return
    trait.value, trait.negated = item.text, item.negated
    if value.use is Use.TYPE:
        trait.character = "life_style" if trait.organ == WHOLE_ORGANISM else "architecture"
        return
    after, categories = _joined(value, 1), _categories(item, setting)
    joined = filter(None, (_joined(value, -1), after)) if categories[1:] else ()
    trait.character = choose(categories, trait.organ, [_categories(each, setting) for each in joined])
    trait.degree, trait.flags = item.degree, () if trait.character else ("unknown state",)
    if after and value.items.kind(value.at + 1) is Kind.TO:
        trait.range_to = after.text
    elif after and value.items.word(value.at + 1) in setting.knowledge.language.phrasing.joining:
        trait.coordinated_with = after.text


def _joined(value: Value, step: int) -> Item | None:
    """The state that a conjunction joins to this one."""
    items, at = value.items, value.at
    linked = items.kind(at + step) in _LINKS and items.kind(at + 2 * step) in _STATES
    return items[at + 2 * step] if linked else None


def _put_number(trait: Draft, quantity: Quantity, value: Value, path: Path, setting: Setting) -> None:
    language = setting.knowledge.language
    name = _character(quantity, value, setting)
    if name == "size":
        name = "height" if path == WHOLE and _stands(value, quantity, language) else "length"
    trait.start, trait.end, trait.character = quantity.start, quantity.end, name
    trait.relative_to = quantity.relative_to or trait.relative_to
    quantity.put_in(trait, setting.text, needs_unit=name in language.measures.dimensions)


def _stands(value: Value, quantity: Quantity, language: Language) -> bool:
    """A plant's size is its height, but that of "male 5 mm" is a length."""
    named = {item.text for item in value.items[: value.at]}
    if named & language.phrasing.plants or named & language.anatomy.only_plant_forms:
        return True
    small = not quantity.unit or quantity.unit in language.phrasing.small_units
    return not (small or "sex" in value.qualifiers or named & language.phrasing.whole)
