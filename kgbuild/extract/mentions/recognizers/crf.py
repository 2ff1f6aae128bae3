"""The conditional random field: each token's word, shape, affixes and gazetteer flags, in a window of three."""

import lzma
import re
import tempfile
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import pycrfsuite

from kgbuild.core.model import Entity, Span
from kgbuild.extract.mentions.recognizers.tagging import FLAGS, Token, decode, encode, flags, tokenize

_WINDOW = 3
_LONGEST_SEQUENCE = 2000


class Crf:
    def __init__(self, model: bytes) -> None:
        self._model = lzma.decompress(model)  # the tagger reads it in place
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)

    def recognize(self, text: str, spans: Sequence[Span]) -> list[Entity]:
        sequences = (tokens for span in spans for tokens in _sequences(text, span))
        return [entity for tokens in sequences for entity in decode(tokens, self._tagger.tag(_features(text, tokens)))]


def train(pages: Sequence[tuple[str, Sequence[Entity]]], iterations: int = 150) -> bytes:
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params({"c1": 0.05, "c2": 0.3, "max_iterations": iterations, "feature.possible_transitions": True})
    for text, entities in pages:
        for tokens in _sequences(text, Span(0, len(text))):
            trainer.append(_features(text, tokens), encode(tokens, entities))
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(path := Path(folder) / "model"))
        return lzma.compress(path.read_bytes())


def _sequences(text: str, span: Span) -> Iterator[list[Token]]:
    tokens = tokenize(text, *span)
    return (tokens[i : i + _LONGEST_SEQUENCE] for i in range(0, len(tokens), _LONGEST_SEQUENCE))


@lru_cache(maxsize=50_000)
def _word_features(word: str) -> tuple[tuple[str, ...], ...]:
    """A word's features as seen from each position of the window."""
    lower = word.lower()
    shape = re.sub(
        r"(.)\1{2,}",
        r"\1\1",
        "".join("X" if c.isupper() else "x" if c.isalpha() else "9" if c.isdigit() else c for c in word),
    )
    listed = shape[0] + "".join(name[:2] for name, flag in zip(FLAGS, flags(word), strict=True) if flag)
    near = [f"w={lower}", f"s={shape}", f"g={listed}"]
    own = [
        *near,
        f"p={lower[:3]}",
        f"e2={lower[-2:]}",
        f"e3={lower[-3:]}",
        f"e4={lower[-4:]}",
        f"n={min(len(word), 8)}{shape[0]}",
    ]
    own += [name for name, flag in zip(FLAGS, flags(word), strict=True) if flag]
    by_distance = (own, [*near, f"e3={lower[-3:]}"], near, near[1:] if word.isalpha() else near)
    return tuple(tuple(f"{step}{name}" for name in by_distance[abs(step)]) for step in range(-_WINDOW, _WINDOW + 1))


def _features(text: str, tokens: Sequence[Token]) -> list[list[str]]:
    words = [_word_features(text[start:end]) for start, end in tokens]
    gaps = [
        "line" if start == 0 or text[start - 1] == "\n" else "space" if text[start - 1] == " " else "none"
        for start, _ in tokens
    ]
    gaps.append("line")
    rows, bracketed = [], 0
    for i, (start, _) in enumerate(tokens):
        bracketed = 12 if text[start] == "(" else 0 if text[start] == ")" else max(0, bracketed - 1)
        kind = words[i][_WINDOW][2]
        row = [f"gap={gaps[i]}", f"next={gaps[i + 1]}", gaps[i] + kind, f"({bool(bracketed)}{kind}"]
        for j in range(max(0, i - _WINDOW), min(len(tokens), i + _WINDOW + 1)):
            row += words[j][j - i + _WINDOW]
        if i:
            row += [words[i - 1][_WINDOW - 1][k] + kind for k in (0, 2)]
        if i + 1 < len(tokens):
            row += [words[i + 1][_WINDOW + 1][k] + kind for k in (0, 2)]
        rows.append(row)
    return rows
