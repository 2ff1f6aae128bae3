"""The outline model: a conditional random field that gives each piece of a text its kind."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import pycrfsuite

from kgbuild.core.cache import unpacked
from kgbuild.extract.outline.features import features
from kgbuild.extract.outline.pieces import Piece
from kgbuild.languages.language import Language

MODEL = Path(__file__).parent / "models" / "outline.crf"
FACTS = frozenset({"description", "diagnosis", "material", "type", "range", "ecology"})
"""The kinds of piece that state facts of a taxon."""
_LONGEST_SEQUENCE = 20_000


class Tagged(NamedTuple):
    """`heading` is the probability that the piece starts a treatment."""

    piece: Piece
    kind: str
    heading: float


def tag(text: str, pieces: Sequence[Piece], language: Language) -> Iterator[Tagged]:
    for at in range(0, len(pieces), _LONGEST_SEQUENCE):
        sequence = pieces[at : at + _LONGEST_SEQUENCE]
        tagger = _tagger(threading.get_ident())
        kinds = tagger.tag(features(text, sequence, language))
        yield from map(Tagged, sequence, kinds, [tagger.marginal("heading", i) for i in range(len(kinds))])


@lru_cache(maxsize=8)
def _tagger(thread: int) -> pycrfsuite.Tagger:
    """It holds the sequence, so each thread has its own."""
    tagger = pycrfsuite.Tagger()
    tagger.open_inmemory(_model())
    return tagger


@cache
def _model() -> bytes:
    """Cached also because a tagger reads it in place."""
    return unpacked(MODEL)
