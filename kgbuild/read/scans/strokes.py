"""How thick and how slanted the strokes of each word are, which the engine does not tell. Headings are known by it."""

import math
from itertools import accumulate, pairwise

import numpy as np
from PIL import Image

from kgbuild.read.scans.sheet import Picture, Strip

_ITALIC_SLOPE = 0.25


def with_strokes(image: Image.Image, strip: Strip) -> Strip:
    pitch = strip.length / len(strip.text)
    upright, unslanted = (_cut(image, strip, max(2, round(1.4 * pitch)), slope) for slope in (0, _ITALIC_SLOPE))
    middle = (int(upright.min()) + int(upright.max())) / 2
    stems, slanted = [], []
    for first, end in pairwise(accumulate(map(len, strip.text.split()), initial=0)):
        span = slice(max(0, round(strip.middles[first] - pitch / 2)), max(1, round(strip.middles[end - 1] + pitch / 2)))
        dark, righted = upright[:, span] < middle, unslanted[:, span] < middle
        edges = np.diff(dark, axis=0).sum() + np.diff(dark, axis=1).sum()
        stems.append(round(float(2 * dark.sum() / max(1, edges)), 2))
        slanted.append(bool((np.diff(righted.sum(axis=0)) ** 2).sum() > (np.diff(dark.sum(axis=0)) ** 2).sum()))
    return strip._replace(stems=stems, slanted=slanted)


def _cut(image: Image.Image, strip: Strip, height: int, slope: float) -> Picture:
    """What stands on the baseline, sheared so that strokes of that slope are upright."""
    cos, sin = math.cos(strip.angle), math.sin(strip.angle)
    across, down = -sin - slope * cos, cos - slope * sin
    matrix = cos, across, strip.x - height * across, sin, down, strip.y - height * down
    size = max(1, round(strip.length)), height
    return np.asarray(image.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor=255))
