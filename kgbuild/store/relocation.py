"""A store that was moved or copied together with its files finds them again, by their place beside it."""

import os
from dataclasses import replace
from pathlib import Path

from kgbuild.store.manifest import Manifest

_PATH_OPTIONS = ("recognizer", "checklist", "sources")
_MOST_LEVELS = 3
_FILES_TO_TRY = 20


def relocate(manifest: Manifest, folder: Path) -> bool:
    """Point the manifest's paths to where the files are now that the store is in `folder`. True if any moved."""
    home = folder.resolve()
    move = (Path(manifest.home), home) if manifest.home else _guessed_move(manifest, home)
    manifest.home = str(home)
    if move is None or move[0] == move[1]:
        return False
    named = [options[name] for options in manifest.options.values() for name in _PATH_OPTIONS if options[name]]
    moved = _moved(
        {file.origin for file in manifest.files.values()}.union(filter(os.path.isabs, named), manifest.refused), *move
    )
    files = {}
    for path, file in manifest.files.items():
        origin = moved.get(file.origin, file.origin)
        files[origin + path.removeprefix(file.origin)] = replace(file, origin=origin)
    manifest.files = files
    manifest.refused = {moved.get(path, path): cause for path, cause in manifest.refused.items()}
    for options in manifest.options.values():
        options |= {name: moved[options[name]] for name in _PATH_OPTIONS if options[name] in moved}
    return bool(moved)


def _moved(paths: set[str], old: Path, new: Path) -> dict[str, str]:
    """Files go by the folder: it moved if it is gone from its old place, or if one of its files is in the new one."""
    beside = {path: there for path in paths if (there := _beside(path, old, new)) and str(there) not in paths}
    folders = {there.parent for there in beside.values() if there.exists()}
    return {
        path: str(there)
        for path, there in beside.items()
        if there.parent in folders or (there.parent.is_dir() and not Path(path).parent.is_dir())
    }


def _beside(path: str, old: Path, new: Path) -> Path | None:
    try:
        return Path(os.path.normpath(new / os.path.relpath(path, old)))
    except ValueError:  # on another drive
        return None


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
