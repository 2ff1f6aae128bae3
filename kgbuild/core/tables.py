"""Reading the shipped tables, which the scripts in tools/ write."""

from bisect import bisect_left, bisect_right
from functools import cache
from pathlib import Path

from kgbuild.core.cache import unpacked
from kgbuild.core.resources import TABLES

_BLOCK = 2048


def lines(name: str, folder: Path = TABLES) -> list[str]:
    return unpacked(folder / name).decode().split("\n")


def rows(name: str, folder: Path = TABLES) -> list[list[str]]:
    return [line.split("\t") for line in lines(name, folder)]


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


class SortedTable:
    """Lines in the order of their first column. They are searched as they lie, so a large table opens at once."""

    def __init__(self, data: bytes) -> None:
        self._data = data = b"\n%b\n" % data
        self._starts = [data.rfind(b"\n", 0, at) for at in range(1, len(data), _BLOCK)]
        self._keys = [data[at + 1 : data.find(b"\n", at + 1)].partition(b"\t")[0] for at in self._starts]
        self._starts.append(len(data))

    def has_line(self, line: str) -> bool:
        """For a table of one column."""
        return self._first(line, b"\n") >= 0

    def rows(self, key: str) -> list[list[str]]:
        """The other columns of the lines that have this key."""
        found: list[list[str]] = []
        if (at := self._first(key, b"\t")) >= 0:
            opening = b"\n%b\t" % key.encode()
            while self._data.startswith(opening, at):
                start, at = at + len(opening), self._data.find(b"\n", at + 1)
                found.append(self._data[start:at].decode().split("\t"))
        return found

    def rows_with(self, cell: str) -> list[list[str]]:
        """The whole rows that have this in an inner column."""
        data, wanted, end = self._data, f"\t{cell}\t".encode(), 0
        found = []
        while (at := data.find(wanted, end)) >= 0:
            end = data.find(b"\n", at)
            found.append(data[data.rfind(b"\n", 0, at) + 1 : end].decode().split("\t"))
        return found

    def _first(self, key: str, then: bytes) -> int:
        if "\n" in key or "\t" in key:
            return -1
        wanted = key.encode(errors="surrogatepass")
        first, last = max(0, bisect_left(self._keys, wanted) - 1), bisect_right(self._keys, wanted)
        return self._data.find(b"\n" + wanted + then, self._starts[first], self._starts[last] + 1)


@cache
def sorted_table(name: str) -> SortedTable:
    return SortedTable(unpacked(TABLES / name))
