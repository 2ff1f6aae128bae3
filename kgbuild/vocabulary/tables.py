"""Reading the shipped tables, which the scripts in tools/ write."""

import lzma

from kgbuild.resources import TABLES


def lines(name: str) -> list[str]:
    return lzma.decompress((TABLES / name).read_bytes()).decode().split("\n")


def rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in lines(name)]


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())
