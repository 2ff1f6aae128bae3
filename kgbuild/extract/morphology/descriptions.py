"""Which paragraphs are descriptions.

Before anything is learned, style decides: descriptions are telegraphic, with no verbs and few names. Afterwards,
overlap with the learned terms decides, as the paper proposes.
"""

from itertools import pairwise

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.tokens import UNIT, WORD, Token
from kgbuild.languages.language import Language


def reads_like_description(text: str, tokens: list[Token], language: Language) -> bool:
    words = [token for token in tokens if token.kind == WORD]
    descriptive = sum(token.kind == UNIT and token.text not in ("m", "ft") for token in tokens)
    descriptive += sum(
        bool(language.affixes.adjective.search(word.text)) or _is_adjective(word.text, language) for word in words
    )
    alien = sum(word.text in language.descriptions.prose for word in words) + _names(text, tokens)
    return len(words) > 1 and alien <= 0.08 * len(words) and descriptive >= 0.25 * len(words)


def overlaps_terms(text: str, tokens: list[Token], knowledge: Knowledge) -> bool:
    """Whether most of the content words are organs and states, with both among them, and there is little prose."""
    words = [knowledge.spellings.get(token.text, token.text) for token in tokens if token.kind == WORD]
    tags = knowledge.tags(words)
    organs, units = tags.count("s") + tags.count("p"), sum(token.kind == UNIT for token in tokens)
    states = tags.count("b") + tags.count("m") + tags.count("c") + units
    alien = sum(word in knowledge.language.descriptions.prose for word in words) + _names(text, tokens)
    share = (organs + states) / max(1, organs + states + tags.count("?"))
    return organs > 0 and states > 0 and share >= 0.7 and alien <= (0.2 if share >= 0.8 else 0.1) * len(words)


def _is_adjective(word: str, language: Language) -> bool:
    return language.dictionary.parts_of_speech(word).startswith("a") or word in language.grammar.life_forms


def _names(text: str, tokens: list[Token]) -> int:
    """How many words have a capital though they start no clause."""
    return sum(
        token.kind == WORD and text[token.start].isupper() and before.text not in ".:" and before.kind != UNIT
        for before, token in pairwise(tokens)
    )
