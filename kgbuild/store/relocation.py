"""A store that was moved or copied together with its files finds them again, by their place beside it."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from kgbuild.store.manifest import Manifest

_PATH_OPTIONS = ("recognizer", "checklist", "sources")
_MOST_LEVELS = 3
_FILES_TO_TRY = 20


def relocate(manifest: Manifest, folder: Path) -> None:
    """Point the manifest's paths to where the files are now that the store is in `folder`."""
    home = folder.resolve()
    move = (Path(manifest.home), home) if manifest.home else _guessed_move(manifest, home)
    manifest.home = str(home)
    if move is None or move[0] == move[1]:
        return
    moved, files = _mover(*move), {}
    for path, file in manifest.files.items():
        origin = moved(file.origin)
        origin = file.origin if origin in manifest.files else origin  # both copies were loaded, and both stay
        files[origin + path.removeprefix(file.origin)] = replace(file, origin=origin)
    manifest.files = files
    for options in manifest.options.values():
        options |= {name: moved(options[name]) for name in _PATH_OPTIONS if Path(options[name] or "").is_absolute()}


def _mover(old: Path, new: Path) -> Callable[[str], str]:
    def moved(path: str) -> str:
        """A file that was deleted goes with its folder. One that did not move with the store stays."""
        try:
            beside = Path(os.path.normpath(new / os.path.relpath(path, old)))
        except ValueError:  # on another drive
            return path
        return str(beside) if beside.exists() or (beside.parent.is_dir() and not Path(path).parent.is_dir()) else path

    return moved


def _guessed_move(manifest: Manifest, home: Path) -> tuple[Path, Path] | None:
    """For format 1, which did not record the store's place: a folder that is gone, and the one that has its files."""
    gone = [Path(file.origin) for file in manifest.files.values() if not Path(file.origin).parent.exists()]
    moves = (
        (old, new)
        for path in gone[:_FILES_TO_TRY]
        for new in home.parents[:_MOST_LEVELS]
        for old in reversed(path.parents)
        if (new / path.relative_to(old)).exists()
    )
    return next(moves, None)
