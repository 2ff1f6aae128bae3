"""py3langid's model, cut down to some languages and cached unpacked, since unpacking it takes a second."""

import io
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

from kgbuild.core.cache import prepared

_ALIGNED = 64


def ranker(codes: Sequence[str]) -> Callable[[str], list[tuple[str, float]]]:
    """Gives each of these languages with its probability."""
    name = f"languages-{zlib.crc32(' '.join(codes).encode()):08x}"
    kept = prepared(name, [MODEL_DIR / MODEL_FILE, Path(__file__)], lambda: _arrays(codes))
    weights, priors, classes, moves, outputs, rows = _in_place(kept)
    identifier = LanguageIdentifier(
        weights, priors, classes.tolist(), moves.data, outputs.data, norm_probs=True, tk_row=rows.data
    )
    rank: Callable[[str], list[tuple[str, float]]] = identifier.rank
    return rank


def _in_place(saved: bytes) -> Iterator[Any]:
    """The arrays, which `np.load` would copy."""
    file = io.BytesIO(saved)
    while file.tell() < len(saved):
        np.lib.format.read_magic(file)
        shape, by_column, kind = np.lib.format.read_array_header_1_0(file)
        yield (array := np.ndarray(shape, kind, saved, file.tell(), order="F" if by_column else "C"))
        file.seek(array.nbytes + -array.nbytes % _ALIGNED, io.SEEK_CUR)


def _arrays(codes: Sequence[str]) -> bytes:
    model, out = LanguageIdentifier.from_model_file(MODEL_FILE), io.BytesIO()
    model.set_languages([code for code in codes if code in model.nb_classes])
    for array in (model.nb_ptc, model.nb_pc, model.nb_classes, model.tk_nextmove, model.tk_output, model.tk_row):
        np.save(out, np.asarray(array))
        out.write(bytes(-out.tell() % _ALIGNED))
    return out.getvalue()
