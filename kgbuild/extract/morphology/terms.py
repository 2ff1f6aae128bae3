"""Clauses tied to the vocabulary: the sense of their words, their PATO terms, and the terms that they use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from operator import attrgetter

from kgbuild.core.copies import changed
from kgbuild.core.model import Clause, Name, Term, Trait
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.knowledge import alignment
from kgbuild.languages.language import Language

_term = lru_cache(maxsize=16384)(Term)


def aligned(clauses: Sequence[Clause], language: Language, others: Sequence[Clause] = ()) -> list[Clause]:
    """Give each clause the sense of its taxon's description, or failing that of the document's, and map its traits.

    The `others` only help to tell the sense.
    """
    votes: dict[Name | None, Counter[str]] = defaultdict(Counter)
    for taxon, own in groupby([*clauses, *others], attrgetter("taxon")):
        votes[taxon].update(_votes(own, language))
    overall = _winner(sum(votes.values(), Counter()))
    found = []
    for taxon, own in groupby(clauses, attrgetter("taxon")):
        sense = _winner(votes[taxon]) or overall
        found += [changed(each, sense=sense, traits=tuple([_mapped(t, sense) for t in each.traits])) for each in own]
    return found


def _votes(clauses: Iterable[Clause], language: Language) -> dict[str, int]:
    anatomy, plant, animal = language.anatomy, 0, 0
    for clause in clauses:
        named = {clause.organ, *[trait.organ for trait in clause.traits]}
        plant += len(named & anatomy.only_plants)
        plant += not anatomy.only_plant_forms.isdisjoint([trait.value for trait in clause.traits])
        animal += len(named & anatomy.only_animals)
    return {"plant": plant, "animal": animal}


def _winner(votes: Counter[str]) -> str | None:
    return (
        "plant" if votes["plant"] > 3 * votes["animal"] else "animal" if votes["animal"] > 3 * votes["plant"] else None
    )


def _mapped(trait: Trait, sense: str | None) -> Trait:
    attribute = trait.character and alignment.attribute(trait.character)
    if not trait.is_state:
        return changed(trait, pato_character=attribute)
    state = alignment.exact("state", trait.value, sense, trait.character)
    broad = None if state else alignment.broad(trait.value, sense)
    return changed(trait, pato=state, pato_broad=broad, pato_character=attribute)


def terms_of(clauses: Sequence[Clause], knowledge: Knowledge) -> list[Term]:
    """The organs, modifiers and states that the clauses use."""
    used: dict[tuple[str, str, str | None], None] = {}
    for clause in clauses:
        traits, sense = clause.traits, clause.sense
        holders = [holder.organ for trait in traits for holder in trait.part_of]
        for organ in (*clause.organ.split(" and "), *[trait.organ for trait in traits], *holders):
            used[organ, "organ", sense] = None
        for word in filter(None, (clause.modifier, *[trait.modifier for trait in traits])):
            used[word, "modifier", None] = None
        for trait in traits:
            if trait.is_state:
                used[str(trait.value), "state", None] = None
    stated = {trait.value: (trait.character,) for clause in clauses for trait in clause.traits if trait.character}
    terms = []
    for label, role, sense in used:
        characters = knowledge.categories(label) or stated.get(label, ()) if role == "state" else ()
        listed = label in knowledge.lexicon or (role == "organ" and (" " in label or label == "chromosome"))
        listed = listed or any(label in each.lexicon.organs for each in knowledge.glossed.values())
        module = None if listed else _origin(label, knowledge)
        terms.append(_term(label, role, "glossary" if listed else "learned", module, sense, characters))
    return terms


def _origin(word: str, knowledge: Knowledge) -> str | None:
    return next(filter(None, (each.origin.get(word) for each in (knowledge, *knowledge.glossed.values()))), None)
