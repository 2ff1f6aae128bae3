"""PNG, JPEG and TIFF files to upright grey pictures."""

import io
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from kgbuild.core.errors import ReadError
from kgbuild.read.scans.sheet import Picture

MAX_PIXELS = 150_000_000
MAX_FRAMES = 10_000
_LONGEST_SIDE = 3600
"""In pixels: a little over A4 at 300 dpi."""
_TOO_LARGE = f"the image has more than the limit of {MAX_PIXELS:,} pixels; save it at 300 dpi"
_SUBFILE_TYPE, _THUMBNAIL = 254, 1


def pictures(data: bytes) -> Iterator[Picture]:
    """One for each page. Only a TIFF has more than one: the other frames of a phone's JPEG are previews."""
    with _explained():
        image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "TIFF"))
    for frame in count() if image.format == "TIFF" else [0]:
        with _explained():
            if not _turn_to(image, frame):
                return
            if frame and image.getexif().get(_SUBFILE_TYPE, 0) & _THUMBNAIL:
                continue
            picture = _picture(image)
        yield picture


@contextmanager
def _explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    except Image.DecompressionBombError as error:
        raise ReadError(_TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise ReadError("the file is damaged, or no PNG, JPEG or TIFF image") from error
    except (OSError, ValueError, SyntaxError, TypeError, KeyError, struct.error) as error:
        raise ReadError(f"the image is damaged ({error})") from error


def _turn_to(image: Image.Image, frame: int) -> bool:
    try:
        image.seek(frame)
    except EOFError:
        return False
    if frame == MAX_FRAMES:
        raise ReadError(f"the image has more than the limit of {MAX_FRAMES:,} pages; split it")
    if image.width * image.height > MAX_PIXELS:
        raise ReadError(_TOO_LARGE)
    return True


def _picture(image: Image.Image) -> Picture:
    across, down = (float(each) for each in image.info.get("dpi", (0, 0)))
    grey = _grey(ImageOps.exif_transpose(image))
    if down > 0 and 1.5 < across / down < 2.5:  # a fax has half as many rows to the inch
        grey = grey.resize((grey.width, round(grey.height * across / down)))
    grey.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    return np.asarray(grey)


def _grey(image: Image.Image) -> Image.Image:
    """What is transparent is paper. Pillow's own conversion would clip 16 bits to white."""
    if image.mode.startswith(("I", "F")):
        deep = np.asarray(image, np.float32)
        return Image.fromarray((deep.clip(0) * (255 / (deep.max() or 1))).astype(np.uint8))
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert("L")
    return image.getchannel("L") if image.mode == "LAB" else image.convert("L")
