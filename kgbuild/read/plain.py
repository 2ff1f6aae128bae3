"""Bytes from files, and plain text from bytes."""

import logging
import re
from pathlib import Path

from bs4.dammit import UnicodeDammit

from kgbuild.core.errors import ReadError

MAX_BYTES = 500_000_000
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # we name the cause ourselves
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ReadError(f"the file is larger than the limit of {MAX_BYTES // 1_000_000} MB; split it")
        return path.read_bytes()
    except OSError as error:
        raise ReadError(f"cannot be read: {error.strerror}") from error


def decode(data: bytes, *, declared: bool = False) -> str:
    """The text, with its line ends untouched: UTF-8, Windows-1252, or what its byte order mark says."""
    tried = ["utf-8"] if declared else ["utf-8", "windows-1252"]  # XML and HTML may declare another
    text = UnicodeDammit(data, user_encodings=tried, is_html=declared).unicode_markup or "" if data else ""
    if text.startswith("%PDF-") or 100 * len(_CONTROL.findall(text, 0, 1_000_000)) > min(len(text), 1_000_000):
        raise ReadError("the file is binary, not text; give it the ending of its format, or save it as UTF-8 text")
    return text


def read_text(path: Path) -> str:
    return decode(read_bytes(path))
