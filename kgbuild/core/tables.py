"""Reading the shipped tables, which the scripts in tools/ write."""

import lzma
from pathlib import Path

from kgbuild.core.resources import TABLES


def lines(name: str, folder: Path = TABLES) -> list[str]:
    return lzma.decompress((folder / name).read_bytes()).decode().split("\n")


def rows(name: str, folder: Path = TABLES) -> list[list[str]]:
    return [line.split("\t") for line in lines(name, folder)]


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())
