"""A full sentence read as a telegraphic one: "It has leaves that are ovate" says "leaves ovate"."""

from bisect import bisect_left
from itertools import accumulate

from kgbuild.extract.morphology.tokens import MARK, Token
from kgbuild.languages.language import Language


def telegraphic(tokens: list[Token], language: Language) -> list[Token]:
    """The tokens without the words that only carry the sentence. Those that turn to another organ become a comma."""
    words, own = [token.text for token in tokens], language.descriptions
    if own.carriers.isdisjoint(words) or not (matches := list(own.carrying.finditer(" ".join(words)))):
        return tokens
    starts, kept = [0, *accumulate(len(token.text) + 1 for token in tokens)], list(tokens)
    for match in reversed(matches):
        first, last = (bisect_left(starts, at) for at in match.span())
        comma = Token(",", tokens[first].start, tokens[last - 1].end, MARK)
        kept[first:last] = [comma] if match["turn"] else []
    return kept
