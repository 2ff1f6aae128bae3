"""Abbreviations that stand for an organ: "AME black" says "anterior median eye black"."""

from kgbuild.extract.morphology.tokens import CODE, NUMBER, WORD, Token, kind_at, word_at
from kgbuild.languages.language import Language


def spelled_out(tokens: list[Token], language: Language) -> list[Token]:
    """Each word has the span of its code. A code before a size, or in a distance such as "AME - ALE", is kept."""
    codes, spelled = language.measures.organ_codes, []
    if codes.keys().isdisjoint([token.text for token in tokens]):
        return tokens
    for at, token in enumerate(tokens):
        if token.kind == CODE and token.text in codes and kind_at(tokens, at + 1) == WORD and _leads(tokens, at):
            spelled += [Token(word, token.start, token.end, WORD) for word in codes[token.text].split()]
        else:
            spelled.append(token)
    return spelled


def _leads(tokens: list[Token], at: int) -> bool:
    return word_at(tokens, at - 1) in ("", ",", "and") and kind_at(tokens, at + 2) != NUMBER
