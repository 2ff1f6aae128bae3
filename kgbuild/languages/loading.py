"""TOML files to the dataclass of one group. The type of a field says how its value is read, and how it is added to."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import fields
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

from kgbuild.core import tables
from kgbuild.languages.cues import Cue

Pattern = re.Pattern[str]
"""Written as a verbose regular expression, in which `{name}` stands for a piece or for another entry of the file."""
Words = frozenset[str]
"""Written as one string, with white space between the words."""
Choices = Annotated[str, "choices"]
"""The text of a pattern, which the code builds into its own: alternatives with `|` between them."""

Entries = dict[str, Any]
_PIECE = re.compile(r"\{([a-z_]+)\}")
_FLAGS = re.compile(r"\s*\(\?([a-z]+)\)")


def read_group(group: Any, file: Path, *additions: Path) -> Any:
    """`file` has every entry, and the `additions` have any. A field of type `Path` names a file in its folder.

    A pattern is compiled when it is first used, as that takes most of the time.
    """
    types = {field.name: field.type for field in fields(group)}
    entries, pieces = _read(file)
    if odd := sorted(types.keys() ^ entries.keys()):
        raise ValueError(f"{file} lacks, or should not have: {', '.join(odd)}")
    for addition in additions:
        entries, pieces = _with(addition, types, entries, pieces)

    def value(name: str, _: object = None) -> Any:
        try:
            return _value(types[name], entries[name], pieces | entries, file.parent)
        except (re.error, KeyError) as error:
            cause = f"there is no piece {error}" if isinstance(error, KeyError) else error.msg
            raise ValueError(f"{', '.join(map(str, additions or [file]))}: in {name}, {cause}") from error

    patterns = {name: cached_property(partial(value, name)) for name, kind in types.items() if _has_patterns(kind)}
    found: Any = object.__new__(type(group.__name__, (group,), patterns))
    for name in (name for name in types if name not in patterns):
        object.__setattr__(found, name, value(name))
    return found


def _has_patterns(kind: Any) -> bool:
    return kind in (Pattern, Cue) or any(map(_has_patterns, get_args(kind)))


def _read(file: Path) -> tuple[Entries, Entries]:
    """The entries and the pieces."""
    try:
        entries = tomllib.loads(file.read_text("utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise ValueError(f"{file}: {error}") from error
    for name, table in entries.pop("tables", {}).items():
        entries[name] = {word: int(number) for word, number in tables.rows(table)} | entries.get(name, {})
    pieces = entries.pop("pieces", {})
    if twice := sorted(pieces.keys() & entries.keys()):
        raise ValueError(f"{file} has both a piece and an entry named {', '.join(twice)}")
    return entries, pieces


def _with(addition: Path, types: Entries, entries: Entries, pieces: Entries) -> tuple[Entries, Entries]:
    more_entries, more_pieces = _read(addition)
    used = _PIECE.findall(repr([more_entries, more_pieces]))
    unknown = (more_entries.keys() - types.keys()) | (more_pieces.keys() - pieces.keys() - set(used))
    if odd := sorted(unknown | (more_pieces.keys() & types.keys())):
        raise ValueError(f"{addition} should not have: {', '.join(odd)}. English has no such entry or piece.")
    entries, pieces = dict(entries), dict(pieces)
    for name, entry in more_entries.items():
        entries[name] = _joined(types[name], entries[name], entry, f"{addition}: {name}")
    for name, piece in more_pieces.items():
        kind = Pattern if isinstance(piece, str) else Mapping[str, Any]
        pieces[name] = _joined(kind, pieces[name], piece, f"{addition}: {name}") if name in pieces else piece
    return entries, pieces


def _joined(kind: Any, first: Any, second: Any, where: str) -> Any:
    """Where two tables give one key a plain value, the first holds."""
    if type(first) is not type(second):
        raise ValueError(f"{where} must be written as it is in English, as a {type(first).__name__}")
    if kind in (Pattern, Cue):
        if "(?P<" in first:
            raise ValueError(f"{where} has named groups, so it takes no alternative. Add to its pieces.")
        return f"{_scoped(first)}|{_scoped(second)}"
    if kind in (Words, Choices):
        return f"{first}{' ' if kind == Words else '|'}{second}"
    if get_origin(kind) is tuple:
        return first + [each for each in second if each not in first]
    if get_origin(kind) is not Mapping:
        raise ValueError(f"{where} is a single value, which cannot be added to")
    inner = get_args(kind)[1]
    both = first.keys() & second.keys() if inner in (Pattern, Cue, Words) or get_origin(inner) else ()
    new = {key: value for key, value in second.items() if key not in first}
    return first | new | {key: _joined(inner, first[key], second[key], f"{where}.{key}") for key in both}


def _scoped(pattern: str) -> str:
    """As a group, which holds its own flags. The line break ends any comment."""
    flags = _FLAGS.match(pattern)
    return f"(?{flags[1]}:{pattern[flags.end() :]}\n)" if flags else f"(?:{pattern}\n)"


def _value(kind: Any, entry: Any, pieces: Entries, folder: Path) -> Any:
    if kind == Pattern:
        return re.compile(_filled(entry, pieces), re.VERBOSE)
    if kind is Cue:
        return Cue(_value(Pattern, entry, pieces, folder))
    if kind == Words:
        return frozenset(entry.split())
    if get_origin(kind) is tuple:
        return tuple(_value(get_args(kind)[0], each, pieces, folder) for each in entry)
    if get_origin(kind) is Mapping:
        return {key: _value(get_args(kind)[1], each, pieces, folder) for key, each in entry.items()}
    return folder / entry if kind is Path else entry


def _filled(pattern: str, pieces: Entries) -> str:
    return _PIECE.sub(lambda name: _scoped(_piece(pieces[name[1]], pieces)), pattern)


def _piece(entry: str | Mapping[str, Any], pieces: Entries) -> str:
    """A table stands for any of its keys, the longest first. They are grouped by their first letter, for speed."""
    if isinstance(entry, str):
        return _filled(entry, pieces)
    endings = defaultdict(list)
    for word in sorted(entry, key=len, reverse=True):
        endings[re.escape(word[:1])].append(re.escape(word[1:]))
    return "|".join(f"{letter}(?:{'|'.join(own)})" for letter, own in endings.items())
