"""Clauses tied to the vocabulary: the sense of their words, their PATO terms, and the terms that they use."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from kgbuild.core.copies import changed
from kgbuild.core.model import Clause, Name, Term, Trait
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.traits.characters import categories_of
from kgbuild.knowledge import alignment
from kgbuild.languages.language import Language


def aligned(clauses: Sequence[Clause], language: Language) -> list[Clause]:
    """Give each clause the sense of its taxon's description, or failing that of the document's, and map its traits."""
    votes: dict[Name | None, Counter[str]] = defaultdict(Counter)
    for clause in clauses:
        named = {clause.organ, *(trait.organ for trait in clause.traits)}
        forms = any(trait.value in language.anatomy.only_plant_forms for trait in clause.traits)
        votes[clause.taxon].update(
            plant=len(named & language.anatomy.only_plants) + forms, animal=len(named & language.anatomy.only_animals)
        )
    overall = _winner(sum(votes.values(), Counter()))
    senses = {taxon: _winner(counts) or overall for taxon, counts in votes.items()}
    return [
        changed(
            clause, sense=senses[clause.taxon], traits=tuple(_mapped(t, senses[clause.taxon]) for t in clause.traits)
        )
        for clause in clauses
    ]


def _winner(votes: Counter[str]) -> str | None:
    return (
        "plant" if votes["plant"] > 3 * votes["animal"] else "animal" if votes["animal"] > 3 * votes["plant"] else None
    )


def _mapped(trait: Trait, sense: str | None) -> Trait:
    state = alignment.exact("state", trait.value, sense, trait.character) if trait.is_state else None
    broad = alignment.broad(trait.value, sense) if trait.is_state and not state else None
    return changed(
        trait, pato=state, pato_broad=broad, pato_character=trait.character and alignment.attribute(trait.character)
    )


def terms_of(clauses: Sequence[Clause], knowledge: Knowledge) -> list[Term]:
    """The organs, modifiers and states that the clauses use."""
    used: dict[tuple[str, str, str | None], None] = {}
    for clause in clauses:
        organs = [*clause.organ.split(" and "), *(trait.organ for trait in clause.traits)]
        organs += [holder.organ for trait in clause.traits for holder in trait.part_of]
        used |= {(organ, "organ", clause.sense): None for organ in organs}
        used |= {
            (word, "modifier", None): None for word in (clause.modifier, *(t.modifier for t in clause.traits)) if word
        }
        used |= {(str(trait.value), "state", None): None for trait in clause.traits if trait.is_state}
    stated = {trait.value: (trait.character,) for clause in clauses for trait in clause.traits if trait.character}
    terms = []
    for label, role, sense in used:
        characters = (
            categories_of(label, knowledge.lexicon, knowledge.language) or stated.get(label, ())
            if role == "state"
            else ()
        )
        listed = label in knowledge.lexicon or (role == "organ" and (" " in label or label == "chromosome"))
        listed = listed or any(label in each.lexicon.organs for each in knowledge.glossed.values())
        origins = (each.origin.get(label) for each in (knowledge, *knowledge.glossed.values()))
        module = None if listed else next(filter(None, origins), None)
        terms.append(Term(label, role, "glossary" if listed else "learned", module, sense, characters))
    return terms
