"""What the bootstrapping annotator starts from, for descriptions that were glossed."""

from collections import Counter
from itertools import pairwise

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Words
from kgbuild.knowledge.lexicon import Lexicon
from kgbuild.languages.bilingual import entries


def lexicon_for(code: str, lexicon: Lexicon, clauses: Counter[Words]) -> Lexicon:
    """With the organs and modifiers that only the language's glossary has, and the unknown adjectives."""
    last_words = [(sense.english.rpartition(" ")[2], sense.role) for sense, _ in entries(code)]
    organs, modifiers = (
        frozenset(word for word, role in last_words if role == wanted and word not in lexicon)
        for wanted in ("organ", "modifier")
    )
    known = Lexicon(organs, modifiers - organs) | lexicon
    adjectives = _adjectives(clauses, known) - {word for word, _ in last_words}
    return Lexicon(states=dict.fromkeys(sorted(adjectives), ())) | known


def _adjectives(clauses: Counter[Words], lexicon: Lexicon) -> set[str]:
    """Unknown words that mostly follow an organ or an adverb. English would take "leaves zorbes" for one noun."""
    knowledge = Knowledge(lexicon=lexicon)
    votes: Counter[str] = Counter()
    for words, times in clauses.items():
        for before, word in pairwise(("", *words)):
            if knowledge.tag(word) == "?" and not _is_english(word, knowledge):
                follows = before and (knowledge.tag(before) == "a" or knowledge.singular(before) in lexicon.organs)
                votes[word] += times if follows else -times * (not before or knowledge.tag(before) in "rd#")
    return {word for word, count in votes.items() if count > 0}


def _is_english(word: str, knowledge: Knowledge) -> bool:
    forms = (word, knowledge.singular(word))
    listed = any(form in knowledge.lexicon or knowledge.language.dictionary.is_word(form) for form in forms)
    return listed or bool(knowledge.categories(word))
