"""Plain text."""

import logging
import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

from kgbuild.errors import ReadError

MAX_BYTES = 200_000_000
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # we name the cause ourselves
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_text(path: Path) -> str:
    """A file's text, with its line ends untouched: UTF-8, Windows-1252, or what its byte order mark says."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ReadError(f"the file is larger than the limit of {MAX_BYTES // 1_000_000} MB; split it")
        data = path.read_bytes()
    except OSError as error:
        raise ReadError(f"cannot be read: {error.strerror}") from error
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if text.startswith("%PDF-") or 100 * len(_CONTROL.findall(text)) > len(text):
        raise ReadError("the file is binary, not text; save it as UTF-8 text")
    return text
