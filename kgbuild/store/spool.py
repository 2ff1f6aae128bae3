"""The finished graphs of a load, kept on disk until it is published, so that a broken load can go on."""

import json
import shutil
import zlib
from pathlib import Path

from kgbuild.extract.gaps.clues import Clues
from kgbuild.graph.blocks import Block
from kgbuild.graph.documents import DocumentGraph
from kgbuild.graph.footprints import Footprint


class Spool:
    def __init__(self, folder: Path, load: str) -> None:
        """`load` stands for all that the graphs depend on. What another load left is deleted."""
        self._folder = folder / "spool" / load
        if not self._folder.is_dir():
            clear_spool(folder)
            self._folder.mkdir(parents=True)
        self._latest: dict[str, tuple[DocumentGraph, Clues]] = {}
        """The part that was put last, which is seldom worth reading again."""

    def put(self, name: str, graph: DocumentGraph, clues: Clues) -> None:
        sizes = [(block.quads, len(block.packed), block.of_names) for block in graph.blocks]
        head = [graph.footprint.as_json(), graph.held_back, graph.clauses_without_taxon, sizes]
        lines = f"{json.dumps(clues.as_json())}\n{json.dumps(head)}\n".encode()
        content = b"".join([lines, *(block.packed for block in graph.blocks), graph.view])
        self._latest = {name: (graph, clues)}
        (self._folder / name).write_bytes(zlib.crc32(content).to_bytes(4) + content)

    def has(self, name: str) -> bool:
        """False for a file that a kill or a power cut left unfinished."""
        content = path.read_bytes() if (path := self._folder / name).is_file() else b""
        return len(content) > 4 and content[:4] == zlib.crc32(content[4:]).to_bytes(4)

    def get(self, name: str) -> DocumentGraph:
        if name in self._latest:
            return self._latest[name][0]
        with (self._folder / name).open("rb") as file:
            file.seek(4)
            file.readline()
            footprint, held_back, unplaced, sizes = json.loads(file.readline())
            blocks = [Block(quads, file.read(size), of_names) for quads, size, of_names in sizes]
            return DocumentGraph(blocks, file.read(), Footprint.from_json(footprint), held_back, unplaced)

    def clues(self, name: str) -> Clues:
        if name in self._latest:
            return self._latest[name][1]
        with (self._folder / name).open("rb") as file:
            file.seek(4)
            return Clues.from_json(json.loads(file.readline()))


def clear_spool(folder: Path) -> None:
    shutil.rmtree(folder / "spool", ignore_errors=True)
