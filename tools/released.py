"""The code of a commit, unpacked from git and run beside today's."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent
RELEASE = "70a6423"


@contextmanager
def checked_out(commit: str = RELEASE) -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def python(code: Path, *arguments: object, cwd: Path | None = None) -> bytes:
    """The standard output of Python, run with the kgbuild that is in `code`."""
    command, environment = [sys.executable, "-P", *map(str, arguments)], os.environ | {"PYTHONPATH": str(code)}
    return subprocess.run(command, cwd=cwd, env=environment, check=True, stdout=subprocess.PIPE).stdout


def kgbuild(code: Path, *arguments: object, cwd: Path | None = None) -> bytes:
    """A file that is skipped makes the command exit with 1, and the others still give output."""
    try:
        return python(code, "-m", "kgbuild", *arguments, cwd=cwd)
    except subprocess.CalledProcessError as error:
        if error.returncode != 1 or not error.stdout:
            raise
        return error.stdout
