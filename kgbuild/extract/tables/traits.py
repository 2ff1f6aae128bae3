"""The traits in an entry's cells. A cell is read as a clause whose subject is its heading."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from kgbuild.core.model import Clause, Section, Trait
from kgbuild.core.text import Text, shifted
from kgbuild.extract.morphology import annotator
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Words
from kgbuild.extract.morphology.terms import aligned
from kgbuild.extract.tables.entries import Cell, Entry, cleaned
from kgbuild.extract.tables.numbers import is_ambiguous, measurement_in, plain_numbers
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.columns import Column, meaning_of
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import Language

MODULE = "table heading"
_ANY_SIZE = "1 mm"
_ONE_STATE = re.compile(r"[a-z]{3,}(?:-[a-z]+)?")
_ENDS_IN_A_NUMBER = re.compile(r"[^a-zµ]$")


def is_measured(column: Column, language: Language) -> bool:
    return column.character in ("size", "count") or column.character in language.measures.dimensions


def survey(entries: Sequence[Entry], language: Language) -> Counter[Words]:
    """The clauses to learn from, each once. All the numbers of a column make the same clause."""
    cells = {(cell.column, cell.words) for entry in entries for cell in entry.cells if cell.column.subject is not None}
    said = {
        (column.subject or "", words)
        for column, words in cells
        if not measurement_in(cleaned(words, language), language)
    }
    said |= {
        (column.subject, words)
        for column, _ in cells
        if column.subject
        for words in (_ANY_SIZE, *language.columns.answers.values())
    }
    texts = (_as_clause(subject, words, language)[0] for subject, words in sorted(said))
    return Counter(clause for text in texts for clause in annotator.survey(text.clean, _whole(text), language))


def clauses_of(entries: Sequence[Entry], knowledge: Knowledge) -> list[Clause]:
    """One for each cell that gives a trait."""
    read = cache(lambda column, words, decimal: tuple(_traits(column, words, decimal, knowledge)))
    clauses = []
    for entry in entries:
        sex, stage = _whose(entry, knowledge.language)
        for cell in entry.cells:
            if cell.column.subject is not None and (traits := read(cell.column, cell.words, cell.style.decimal)):
                own = [replace(each, sex=each.sex or cell.column.sex or sex, life_stage=stage) for each in traits]
                clauses.append(_clause(entry, cell, own))
    return aligned(clauses, knowledge.language)


def _clause(entry: Entry, cell: Cell, traits: Sequence[Trait]) -> Clause:
    start, first = entry.start + cell.start, traits[0]
    flags = ("name read in part",) * bool(entry.doubted_name)
    own = shifted(tuple(replace(each, flags=each.flags + flags) for each in traits), start)
    return Clause(
        entry.start + cell.passage, start + len(cell.words), first.organ, first.modifier, MODULE, entry.taxon, own
    )


def _whose(entry: Entry, language: Language) -> tuple[str | None, str | None]:
    said = {cell.column.term: cell.words.lower() for cell in entry.cells}
    sex, stage = said.get("sex", ""), language.labels.stage.fullmatch(said.get("lifeStage", ""))
    english = language.labels.stages.get(stage[0], stage[0]) if stage else None
    return language.labels.sexes.get(sex) or meaning_of(sex, language.columns.sexes), english


def _traits(column: Column, words: str, decimal: str | None, knowledge: Knowledge) -> Iterator[Trait]:
    """Their offsets count from the start of the cell."""
    language = knowledge.language
    clean = cleaned(words, language)
    if is_measured(column, language) and (number := measurement_in(clean, language)):
        for trait in _measured(column, number, decimal, knowledge):
            yield replace(trait, start=0, end=len(words), value=words if trait.value else None)
    elif answer := language.columns.answers.get(clean.lower()):
        traits = [] if column.character else _said_of(column.subject or "", answer, knowledge)
        yield from (replace(trait, start=0, end=len(words)) for trait in traits)
    else:
        yield from _states(column, words, knowledge)


def _as_clause(subject: str, words: str, language: Language) -> tuple[Text, int]:
    """The clause that the two make, and where `words` start in it. "Leaves" only heads "petiole 3 cm long"."""
    if subject and (words[1:2].islower() or words.isupper()) and len(words.lower()) == len(words):
        words = words.lower() if words.isupper() else words[0].lower() + words[1:]
    first = singular(words.partition(" ")[0], language)
    own = " " in words and first in glossary().organs and first not in glossary().states
    lead = "" if not subject or first == singular(subject, language) else f"{subject.capitalize()}{':' * own} "
    return Text(f"{lead}{words.rstrip('.')}.", language, plain=False), len(lead)


def _whole(text: Text) -> list[Section]:
    return [Section(0, len(text.clean), "description")]


def _said_of(subject: str, words: str, knowledge: Knowledge) -> list[Trait]:
    """The traits that lie in `words`, from whose start they count."""
    text, lead = _as_clause(subject, words, knowledge.language)
    clauses = annotator.annotate(text.clean, _whole(text), knowledge)
    traits = shifted(text.to_source(tuple(trait for clause in clauses for trait in clause.traits)), -lead)
    return [replace(trait, end=min(trait.end, len(words))) for trait in traits if trait.start >= 0]


def _organ(column: Column, knowledge: Knowledge) -> Trait | None:
    """A trait of the column's organ, named as a description would name it."""
    return next(iter(_said_of(column.subject or "", _ANY_SIZE, knowledge)), None)


def _measured(column: Column, number: str, decimal: str | None, knowledge: Knowledge) -> Iterator[Trait]:
    """A size of nought stands for one that is not known."""
    counted, plain = column.character == "count", plain_numbers(number, decimal)
    unit_in_cell = not _ENDS_IN_A_NUMBER.search(plain)
    if not (organ := _organ(column, knowledge)) or (counted and unit_in_cell):
        return
    if counted and not decimal and is_ambiguous(plain):
        plain = re.sub("[.,]", "", plain)
    unit = "" if counted or unit_in_cell else column.unit or "mm"
    traits = _said_of(column.subject or "", f"{plain} {unit} {'long' * (unit == 'in')}".strip(), knowledge)
    for trait in traits:
        if trait.max == 0 and not counted:
            continue
        named = column.character if len(traits) == 1 and column.character != "size" else trait.character
        trait = replace(trait, organ=organ.organ, modifier=organ.modifier, part_of=organ.part_of, character=named)
        if unit and not column.unit:
            trait = replace(trait, unit=None, flags=(*trait.flags, "no unit"))
        if column.bound and trait.min == trait.max and not trait.value:
            trait = replace(trait, min=None) if column.bound == "max" else replace(trait, max=None)
        yield trait


def _follows_its_organ(trait: Trait, words: str, language: Language) -> bool:
    """As in "tepals 4". Another number among words may count anything: "4 articles", "on 14-28"."""
    return singular(words[: trait.start].strip().rpartition(" ")[2].lower(), language) == trait.organ


def _states(column: Column, words: str, knowledge: Knowledge) -> Iterator[Trait]:
    """The heading chooses among a state's characters, and vouches for one word that the glossary lacks."""
    character = None if is_measured(column, knowledge.language) else column.character
    traits = _said_of(column.subject or "", words, knowledge)
    if (
        column.subject
        and not column.subject.endswith("=")
        and not measurement_in(cleaned(words, knowledge.language), knowledge.language)
    ):
        traits = [
            trait
            for trait in traits
            if trait.character != "count" or _follows_its_organ(trait, words, knowledge.language)
        ]
    lengths = [trait.structure for trait in traits if trait.character == "length" and trait.part_of]
    if len(set(lengths)) < len(lengths):  # "petiole 1 cm long, ovate, 6 × 2 cm" has gone back to the leaf
        traits = [trait for trait in traits if "," not in words[: trait.start]]
    for trait in traits:
        possible = knowledge.categories(trait.value or "")
        possible += ("habit",) * (trait.character == "life_style" and not possible)  # a noun, such as "shrub"
        if character and trait.is_state and (character in possible or not trait.character):
            yield replace(trait, character=character, flags=tuple(f for f in trait.flags if f != "unknown state"))
        elif not character or trait.is_state or trait.unit:  # a bare number under "Colour" is a code
            yield trait
    if character and not traits and _ONE_STATE.fullmatch(words.lower()) and (organ := _organ(column, knowledge)):
        yield Trait(0, len(words), organ.organ, character, organ.modifier, organ.part_of, words.lower())
