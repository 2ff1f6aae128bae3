"""The files that a load could not read, remembered for the report."""

import os
from collections.abc import Iterable
from pathlib import Path

from kgbuild.core.report import Problem
from kgbuild.store.manifest import Manifest


def refused_after(manifest: Manifest, tried: Iterable[Path], problems: Iterable[Problem]) -> dict[str, str]:
    """The refusals that stand once the files and folders of a load have been `tried` again."""
    folders = set(tried)
    kept = {path: cause for path, cause in standing(manifest).items() if folders.isdisjoint(_and_above(path))}
    new = {os.path.realpath(each.file): each.cause.removeprefix("skipped: ") for each in problems if each.skipped}
    return kept | {path: cause for path, cause in new.items() if _is_there(path)}


def standing(manifest: Manifest) -> dict[str, str]:
    """A file that is gone, or a path that was mistyped, is not missed."""
    return {path: cause for path, cause in manifest.refused.items() if _is_there(path)}


def _is_there(path: str) -> bool:
    """It may be a member of a zip file."""
    return any(map(os.path.isfile, _and_above(path)))


def _and_above(path: str) -> tuple[Path, ...]:
    return Path(path), *Path(path).parents
