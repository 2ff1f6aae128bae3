"""RapidOCR, which the extra `ocr` installs with its models: a picture to the lines printed in it."""

import math
from functools import cache
from importlib import metadata, util
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kgbuild.core.errors import NoOcrError
from kgbuild.read.scans.sheet import Picture, Sheet, Strip
from kgbuild.read.scans.strokes import with_strokes

INSTALL = 'run pip install ".[ocr]" in a clone of kgbuild'
_METHOD = 2
"""Raise it when a change to this file alters what is seen, so that cached pages are read again."""
_SIDE_FOR_FINDING = 1440
"""In pixels. Lines are found in a small copy, and read in the picture itself."""
_LINE_HEIGHT = 48
_LONGEST_LINE = 4000
_LINES_TO_ORIENT_BY = 3
_SURE = 0.9

Box = NDArray[np.float32]
"""Four corners, clockwise from the top left."""


@cache
def version() -> str | None:
    """None if the extra is not installed."""
    return f"rapidocr-{metadata.version('rapidocr')}-{_METHOD}" if util.find_spec("rapidocr") else None


def recognise(picture: Picture) -> Sheet:
    """A page that lies on its side or its head is turned first."""
    image = Image.fromarray(picture)
    boxes = _find(image)
    if sum(_width(box) - _height(box) for box in boxes) < 0:
        image = image.transpose(Image.Transpose.ROTATE_270)
        boxes = _find(image)
    if _is_upside_down(image, boxes):
        image = image.transpose(Image.Transpose.ROTATE_180)
        boxes = [np.roll(np.array(image.size, np.float32) - box, 2, axis=0) for box in boxes]
    strips = (_strip(image, box) for box in boxes if _height(box) < 2 * _width(box))
    return Sheet(*image.size, [with_strokes(image, strip) for strip in strips if strip])


@cache
def _engine() -> Any:
    try:
        from rapidocr import RapidOCR
    except ImportError as error:
        raise NoOcrError(f"OCR cannot start ({error}); {INSTALL}") from error
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Global.use_cls": False,
            "Global.use_rec": False,
            "Global.return_word_box": True,
            "Det.limit_type": "max",
            "Det.limit_side_len": _SIDE_FOR_FINDING,
            "Det.max_candidates": 3000,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
        }
    )


def _find(image: Image.Image) -> list[Box]:
    scale = min(1, _SIDE_FOR_FINDING / max(image.size))
    size = [max(32, 32 * round(side * scale / 32)) for side in image.size]
    small = image.resize((size[0], size[1]), Image.Resampling.BILINEAR)
    boxes = getattr(_engine()(np.asarray(small.convert("RGB"))), "boxes", None)
    return [] if boxes is None else list((boxes * np.divide(image.size, size)).astype(np.float32))


def _width(box: Box) -> float:
    return math.dist(box[0], box[1])


def _height(box: Box) -> float:
    return math.dist(box[0], box[3])


def _cut(image: Image.Image, box: Box) -> Image.Image:
    size = max(1, round(_width(box))), max(1, round(_height(box)))
    corners = box[[0, 3, 2, 1]].ravel().tolist()
    return image.transform(size, Image.Transform.QUAD, corners, Image.Resampling.BILINEAR, fillcolor=255)


def _read(line: Image.Image) -> Any:
    width = min(_LONGEST_LINE, math.ceil(line.width * _LINE_HEIGHT / line.height))
    return _engine().recognize_txt([np.asarray(line.resize((width, _LINE_HEIGHT)).convert("RGB"))])


def _is_upside_down(image: Image.Image, boxes: list[Box]) -> bool:
    lines = [_cut(image, box) for box in sorted(boxes, key=_width)[-_LINES_TO_ORIENT_BY:]]
    starts = [line.crop((0, 0, min(line.width, 12 * line.height), line.height)) for line in lines]
    upright = sum(_read(line).scores[0] for line in starts)
    return upright < _SURE * len(starts) and upright < sum(_read(line.rotate(180)).scores[0] for line in starts)


def _strip(image: Image.Image, box: Box) -> Strip | None:
    line = _cut(image, box)
    found = _read(line)
    if not found.txts[0].strip():
        return None
    words, (left, right, baseline) = found.word_results[0], _ink(np.asarray(line))
    step = line.width / words.line_txt_len
    middles = [round((column + 0.5) * step - left, 1) for word in words.word_cols for column in word]
    along, down = (box[1] - box[0]) / _width(box), (box[3] - box[0]) / _height(box)
    x, y = map(float, box[0] + left * along + baseline * down)
    return Strip(found.txts[0], float(found.scores[0]), x, y, math.atan2(along[1], along[0]), right - left, middles)


def _ink(line: Picture) -> tuple[int, int, int]:
    """Where the print starts and ends in a line's picture, and its baseline. The engine's own boxes are loose."""
    dark = line <= (int(line.min()) + int(line.max())) / 2
    strokes = np.diff(dark, axis=1, prepend=False).sum(axis=1)
    body = np.flatnonzero(strokes >= strokes.max() / 2)
    runs = np.split(body, np.flatnonzero(np.diff(body) > len(line) / 6) + 1)
    rows = max(runs, key=len)
    columns = np.flatnonzero(dark[rows].any(axis=0))
    return int(columns[0]), int(columns[-1]) + 1, int(rows[-1]) + 1
