"""Bytes from files, and plain text from bytes."""

import codecs
import html
import logging
import re
from contextlib import suppress
from pathlib import Path

import webencodings

from kgbuild.core.errors import ReadError

MAX_BYTES = 500_000_000
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # we name the cause ourselves
_WINDOWS = "cp1252"
_LINE_END = re.compile(r"\r\n?|\n")
_PASTED_BREAK = re.compile(r"(?i)<br ?/?>|</p>")
_PASTED_TYPE = re.compile(r"(?i)</?(?:[biup]|em|strong|span)>|\*\*|\x1b\[[\d;]*m")
_ENTITY = re.compile(r"&#?\w{2,8};")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ReadError(f"the file is larger than the limit of {MAX_BYTES // 1_000_000} MB; split it")
        return path.read_bytes()
    except OSError as error:
        raise ReadError(f"cannot be read: {error.strerror}") from error


def decode(data: bytes, *, declared: bool = False) -> str:
    """The text, with its line ends untouched: UTF-8, Windows-1252, or what its byte order mark says.

    With `declared`, the encoding that XML or HTML names counts too, as browsers take it: iso-8859-1 is Windows-1252.
    """
    if not declared and not data.startswith(codecs.BOM_UTF8):
        with suppress(UnicodeDecodeError):
            return _unless_binary(data.decode())
    return _detected(data, declared=declared) if data else ""


def _unless_binary(text: str) -> str:
    if text.startswith("%PDF-") or 100 * len(_CONTROL.findall(text, 0, 1_000_000)) > min(len(text), 1_000_000):
        raise ReadError("the file is binary, not text; give it the ending of its format, or save it as UTF-8 text")
    return text


def _detected(data: bytes, *, declared: bool) -> str:
    from bs4.dammit import EncodingDetector, UnicodeDammit

    label = EncodingDetector.find_declared_encoding(data, is_html=True) if declared else None
    named = known.codec_info.name if label and (known := webencodings.lookup(label)) else label
    marked = EncodingDetector.strip_byte_order_mark(data)[1]
    allowed = [marked] if marked else ["utf-8", named or _WINDOWS, _WINDOWS]
    decoded = UnicodeDammit(data, known_definite_encodings=allowed)
    text = _unless_binary(decoded.unicode_markup or "")
    if decoded.original_encoding not in allowed or decoded.contains_replacement_characters:
        raise ReadError(f"{_first_fault(data, marked or 'utf-8')}; retype that character, or save the file as UTF-8")
    if decoded.original_encoding == _WINDOWS and (line := _line_of_utf8(text)):
        raise ReadError(
            f"{_first_fault(data, 'utf-8')}, but line {line} is in UTF-8; the file mixes two encodings, so retype the"
            " odd characters and save it as UTF-8"
        )
    return text


def skim(data: bytes) -> str:
    """Enough of the text to tell what a file is, whatever is wrong with its bytes."""
    return str(webencodings.decode(data, "utf-8")[0])


def unmarked(cell: str) -> str:
    """A cell without the markup for type that came with it from a web page or a database."""
    words = _PASTED_TYPE.sub("", _PASTED_BREAK.sub("\n", cell))
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), words)


def _first_fault(data: bytes, encoding: str) -> str:
    try:
        codecs.decode(data, encoding)
    except UnicodeDecodeError as error:
        line = len(_LINE_END.split(data[: error.start].decode(encoding)))
        return f"line {line} has a byte (0x{data[error.start]:02X}) that is not {encoding.upper()}"
    return f"the file is not {encoding.upper()}"


def _line_of_utf8(text: str) -> int | None:
    """The first line in which UTF-8 was taken for Windows-1252, as "â€“" for a dash."""
    from ftfy import fix_encoding

    lines = enumerate(_LINE_END.split(text), 1)
    return next(
        (n for n, line in lines if fix_encoding(line, restore_byte_a0=False, replace_lossy_sequences=False) != line),
        None,
    )


def read_text(path: Path) -> str:
    return decode(read_bytes(path))
