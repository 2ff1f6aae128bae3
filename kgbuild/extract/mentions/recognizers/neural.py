"""A transformer or a BiLSTM, run by onnxruntime. The model file holds its own tokenizer."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from kgbuild.core.model import Entity, Span
from kgbuild.extract.mentions.recognizers.pieces import Pieces, Word, words_of
from kgbuild.extract.mentions.recognizers.tagging import TAGS, decode, follows, tokenize

Scores = NDArray[np.float32]
WINDOW = 160
_OVERLAP = 24
_SLOWER_FUSED = ["SkipLayerNormFusion"]
_PULL_OF_THE_DOCUMENT = 0.2
_SURELY_OUTSIDE = 0.98
_ILLEGAL = np.array([[0 if follows(tag, before) else -1e4 for tag in TAGS] for before in TAGS], dtype=np.float32)


class Neural:
    def __init__(self, model: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # a job is one core
        self._session = onnxruntime.InferenceSession(
            model, options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOWER_FUSED
        )
        self.pieces = Pieces(self._session.get_modelmeta().custom_metadata_map["tokenizer"])

    def recognize(self, text: str, spans: Sequence[Span]) -> list[Entity]:
        runs = [tokens for span in spans if (tokens := tokenize(text, *span))]
        if not runs:
            return []
        chances = self.chances(words_of(text, (token for tokens in runs for token in tokens)))
        parts = np.split(chances, np.cumsum([len(tokens) for tokens in runs[:-1]], dtype=int))
        return [entity for tokens, part in zip(runs, parts, strict=True) for entity in decode(tokens, _best_tags(part))]

    def run(self, ids: NDArray[np.int64], features: Scores) -> Scores:
        return np.asarray(self._session.run(None, {"ids": ids, "features": features})[0])

    def chances(self, words: Sequence[Word]) -> Scores:
        """Each word's probability for each tag. Where windows overlap, the one with more context counts for more."""
        rows, firsts = self.pieces.encode(words)
        count = max(1, -(-(len(rows) - _OVERLAP) // (WINDOW - _OVERLAP)))
        size = -(-(len(rows) + (count - 1) * _OVERLAP) // count)
        starts = np.linspace(0, len(rows) - size, count).astype(int)
        weight = np.minimum(np.arange(1, size + 1), np.arange(size, 0, -1))[:, None]
        total = np.zeros((len(rows), len(TAGS)), dtype=np.float32)
        for start in starts.tolist():  # one window stays in the processor's cache, so a batch would be slower
            logits = self.run(*self.pieces.inputs(rows[None, start : start + size]))[0, 1:-1]
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            total[start : start + size] += odds / odds.sum(axis=1, keepdims=True) * weight
        return _made_consistent(words, total[firsts] / total[firsts].sum(axis=1, keepdims=True))


def _made_consistent(words: Sequence[Word], chances: Scores) -> Scores:
    """A name leans toward the tags that it gets elsewhere in the document."""
    places: dict[str, list[int]] = defaultdict(list)
    for i, (word, _) in enumerate(words):
        if len(word) > 3 and word[0].isupper():
            places[word].append(i)
    for same in places.values():
        if len(same) > 1:
            chances[same] += _PULL_OF_THE_DOCUMENT * (chances[same].mean(axis=0) - chances[same])
    return chances


def _best_tags(chances: Scores) -> list[str]:
    """The likeliest tag of each word. A stretch that may hold entities and then has an illegal move needs Viterbi."""
    inside = np.concatenate([[False], chances[:, 0] < _SURELY_OUTSIDE, [False]])
    tags = np.concatenate([[0], chances.argmax(axis=1)])
    if (illegal := _ILLEGAL[tags[:-1], tags[1:]]).any():
        for start, end in np.flatnonzero(inside[:-1] != inside[1:]).reshape(-1, 2).tolist():
            if illegal[start:end].any():
                tags[start + 1 : end + 1] = _best_path(np.log(chances[start:end] + 1e-9))
    return [TAGS[tag] for tag in tags[1:].tolist()]


def _best_path(scores: Scores) -> list[int]:
    best, back = scores[0] + _ILLEGAL[0], []
    for score in scores[1:]:
        moves = best[:, None] + _ILLEGAL
        back.append(moves.argmax(axis=0))
        best = moves.max(axis=0) + score
    path = [int(best.argmax())]
    for choices in reversed(back):
        path.append(int(choices[path[-1]]))
    return path[::-1]
