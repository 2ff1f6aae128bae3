"""What a neural recogniser sees: word pieces, each with its word's letter case, preceding gap and gazetteer flags."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from kgbuild.core.model import Span
from kgbuild.extract.mentions.recognizers.tagging import FLAGS, flags

Word = tuple[str, int]
"""A token, and what stands before it: nothing (0), a space (1) or a line break (2)."""
FEATURES = 4 + 3 + len(FLAGS)
_MOST_PIECES = 4


def words_of(text: str, tokens: Iterable[Span]) -> list[Word]:
    return [
        (text[start:end], 2 if not start or text[start - 1] == "\n" else int(text[start - 1] == " "))
        for start, end in tokens
    ]


class Pieces:
    def __init__(self, definition: str) -> None:
        """From the JSON of a tokenizer that neither pads nor truncates."""
        self.definition = definition
        tokenizer = Tokenizer.from_str(definition)
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # since tokenizers 1.0
        frame: list[int] = self._tokenizer.encode("").ids
        self.opening, self.closing = frame
        self._word = lru_cache(maxsize=100_000)(self._encode_word)

    def _encode_word(self, word: str, gap: int) -> tuple[tuple[int, int], ...]:
        """Each piece, with its features as bits. A long word keeps its first pieces and its last."""
        ids = self._tokenizer.encode(word, add_special_tokens=False).ids or [self.closing]
        ids = ids if len(ids) <= _MOST_PIECES else [*ids[: _MOST_PIECES - 1], ids[-1]]
        case = 0 if word.islower() else 1 if word.isupper() and len(word) > 1 else 2 if word[0].isupper() else 3
        bits = 1 << case | sum(flag << (7 + i) for i, flag in enumerate(flags(word)))
        return ((ids[0], bits | 1 << (4 + gap)), *((piece, bits) for piece in ids[1:]))

    def encode(self, words: Sequence[Word]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """A row of piece and feature bits for each piece, and the row at which each word starts."""
        encoded = [self._word(*word) for word in words]
        rows = np.array([piece for word in encoded for piece in word], dtype=np.int64).reshape(-1, 2)
        return rows, np.cumsum([0, *map(len, encoded[:-1])])

    def inputs(self, windows: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """The network's inputs for windows of rows. Each gains an opening and a closing piece."""
        framed = np.zeros((len(windows), windows.shape[1] + 2, windows.shape[2]), dtype=np.int64)
        framed[:, 1:-1] = windows
        framed[:, 0, 0], framed[:, -1, 0] = self.opening, self.closing
        return framed[:, :, 0].copy(), (framed[:, :, 1:] >> np.arange(FEATURES) & 1).astype(np.float32)
