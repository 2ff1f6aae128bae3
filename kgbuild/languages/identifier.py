"""py3langid's model, cut down to some languages and cached unpacked, since unpacking it takes a second."""

import io
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from py3langid.langid import MODEL_DIR, MODEL_FILE, LanguageIdentifier

from kgbuild.core.cache import prepared


def ranker(codes: Sequence[str]) -> Callable[[str], list[tuple[str, float]]]:
    """Gives each of these languages with its probability."""
    name = f"languages-{zlib.crc32(' '.join(codes).encode()):08x}"
    kept = io.BytesIO(prepared(name, [MODEL_DIR / MODEL_FILE, Path(__file__)], lambda: _arrays(codes)))
    weights, priors, classes, moves, outputs, rows = (np.load(kept) for _ in range(6))
    identifier = LanguageIdentifier(
        weights, priors, classes.tolist(), moves.data, outputs.data, norm_probs=True, tk_row=rows.data
    )
    rank: Callable[[str], list[tuple[str, float]]] = identifier.rank
    return rank


def _arrays(codes: Sequence[str]) -> bytes:
    model, out = LanguageIdentifier.from_model_file(MODEL_FILE), io.BytesIO()
    model.set_languages([code for code in codes if code in model.nb_classes])
    for array in (model.nb_ptc, model.nb_pc, model.nb_classes, model.tk_nextmove, model.tk_output, model.tk_row):
        np.save(out, np.asarray(array))
    return out.getvalue()
