"""Checklists of any size. The loader streams one into an index, and each text gets an excerpt with its own names."""

import csv
import sqlite3
import zipfile
import zlib
from pathlib import Path

from kgbuild.core.errors import ReadError
from kgbuild.core.report import Progress, silent
from kgbuild.read.checklists.downloads import Download
from kgbuild.read.checklists.excerpts import IndexedChecklist
from kgbuild.read.checklists.index import index_of


def files_of(path: str | Path | None) -> list[Path]:
    """Those that hold a checklist which can be read."""
    return Download(Path(path)).files() if path else []


def read_checklist(path: str | Path, progress: Progress = silent) -> IndexedChecklist:
    try:
        return IndexedChecklist(index_of(Path(path), progress))
    except (OSError, EOFError, ReadError, csv.Error, sqlite3.Error, zipfile.BadZipFile, zlib.error) as error:
        raise ReadError(f"the checklist {path}: {getattr(error, 'strerror', None) or error}") from error
