"""What a neural recogniser sees: word pieces, each with its word's letter case, preceding gap and gazetteer flags."""

import struct
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from kgbuild.extract.mentions.recognizers.tagging import FLAGS, Token, flags

Word = tuple[str, int]
"""A token, and what stands before it: nothing (0), a space (1) or a line break (2)."""
FEATURES = 4 + 3 + len(FLAGS)
_MOST_PIECES = 4
_ROW = struct.Struct("qq")
_GAPS = {" ": 1, "\n": 2}


def words_of(text: str, tokens: Iterable[Token]) -> list[Word]:
    return [(text[start:end], _GAPS.get(text[start - 1], 0) if start else 2) for start, end in tokens]


class Pieces:
    def __init__(self, definition: str) -> None:
        """From the JSON of a tokenizer that neither pads nor truncates."""
        self.definition = definition
        tokenizer = Tokenizer.from_str(definition)
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer  # since tokenizers 1.0
        frame: list[int] = self._tokenizer.encode("").ids
        self.opening, self.closing = frame
        self._word = lru_cache(maxsize=100_000)(self._encode_word)

    def _encode_word(self, word: str) -> bytes:
        """Each piece and its features as bits, as two int64. A long word keeps its first pieces and its last."""
        ids = self._tokenizer.encode(word, add_special_tokens=False).ids or [self.closing]
        ids = ids if len(ids) <= _MOST_PIECES else [*ids[: _MOST_PIECES - 1], ids[-1]]
        case = 0 if word.islower() else 1 if word.isupper() and len(word) > 1 else 2 if word[0].isupper() else 3
        bits = 1 << case | sum(flag << (7 + i) for i, flag in enumerate(flags(word)) if flag)
        return b"".join([_ROW.pack(piece, bits) for piece in ids])

    def encode(self, words: Sequence[Word]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """A row of piece and feature bits for each piece, and the row at which each word starts."""
        encoded = [self._word(word) for word, _ in words]
        rows = np.frombuffer(bytearray().join(encoded), np.int64).reshape(-1, 2)
        firsts = np.cumsum([0, *map(len, encoded)])[:-1] // _ROW.size
        rows[firsts, 1] |= 16 << np.array([gap for _, gap in words], np.int64)
        return rows, firsts

    def inputs(self, windows: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """The network's inputs for windows of rows. Each gains an opening and a closing piece."""
        framed = np.zeros((len(windows), windows.shape[1] + 2, windows.shape[2]), dtype=np.int64)
        framed[:, 1:-1] = windows
        framed[:, 0, 0], framed[:, -1, 0] = self.opening, self.closing
        return framed[:, :, 0].copy(), (framed[:, :, 1:] >> np.arange(FEATURES) & 1).astype(np.float32)
