"""A TOML file to the dataclass of one group. The type of a field says how its value is read."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args, get_origin

from kgbuild.core import tables

Pattern = re.Pattern[str]
"""Written as a verbose regular expression, in which `{name}` stands for a piece or for another entry of the file."""
Words = frozenset[str]
"""Written as one string, with white space between the words."""

_PIECE = re.compile(r"\{([a-z_]+)\}")


def read_group(group: Any, file: Path) -> Any:
    """A field of type `Path` names a file in the same folder."""
    entries = tomllib.loads(file.read_text("utf-8"))
    for name, table in entries.pop("tables", {}).items():
        entries[name] = {word: int(number) for word, number in tables.rows(table)} | entries.get(name, {})
    own = entries.pop("pieces", {})
    if twice := sorted(own.keys() & entries.keys()):
        raise ValueError(f"{file} has both a piece and an entry named {', '.join(twice)}")
    pieces = own | entries
    types = {field.name: field.type for field in fields(group)}
    if odd := sorted(types.keys() ^ entries.keys()):
        raise ValueError(f"{file} lacks, or should not have: {', '.join(odd)}")
    return group(**{name: _value(types[name], entry, pieces, file.parent) for name, entry in entries.items()})


def _value(kind: Any, entry: Any, pieces: Mapping[str, Any], folder: Path) -> Any:
    if kind == Pattern:
        whole = _PIECE.fullmatch(entry.strip())  # in no group, so that it may start with flags
        return re.compile(_filled(pieces[whole[1]] if whole else entry, pieces), re.VERBOSE)
    if kind == Words:
        return frozenset(entry.split())
    if get_origin(kind) is tuple:
        return tuple(_value(get_args(kind)[0], each, pieces, folder) for each in entry)
    if get_origin(kind) is Mapping:
        return {key: _value(get_args(kind)[1], each, pieces, folder) for key, each in entry.items()}
    return folder / entry if kind is Path else entry


def _filled(pattern: str, pieces: Mapping[str, Any]) -> str:
    return _PIECE.sub(lambda name: f"(?:{_piece(pieces[name[1]], pieces)})", pattern)


def _piece(entry: str | Mapping[str, Any], pieces: Mapping[str, Any]) -> str:
    """A table stands for any of its keys, the longest first."""
    if isinstance(entry, str):
        return _filled(entry, pieces)
    return "|".join(map(re.escape, sorted(entry, key=len, reverse=True)))
