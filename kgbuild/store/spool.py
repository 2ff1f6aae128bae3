"""The finished graphs of a load, kept on disk until it is published, so that a broken load can go on."""

import json
import shutil
import zlib
from pathlib import Path

from kgbuild.extract.gaps.clues import Clues
from kgbuild.graph.documents import DocumentGraph
from kgbuild.graph.footprints import Footprint


class Spool:
    def __init__(self, folder: Path, load: str) -> None:
        """`load` stands for all that the graphs depend on. What another load left is deleted."""
        self._folder = folder / "spool" / load
        if not self._folder.is_dir():
            clear_spool(folder)
            self._folder.mkdir(parents=True)

    def put(self, name: str, graph: DocumentGraph, clues: Clues) -> None:
        head = [graph.footprint.as_json(), graph.held_back, graph.clauses_without_taxon, len(graph.view)]
        content = f"{json.dumps(clues.as_json())}\n{json.dumps(head)}\n".encode() + graph.view + graph.nquads
        (self._folder / name).write_bytes(zlib.crc32(content).to_bytes(4) + content)

    def has(self, name: str) -> bool:
        """False for a file that a kill or a power cut left unfinished."""
        content = path.read_bytes() if (path := self._folder / name).is_file() else b""
        return len(content) > 4 and content[:4] == zlib.crc32(content[4:]).to_bytes(4)

    def get(self, name: str) -> DocumentGraph:
        _, head, body = (self._folder / name).read_bytes()[4:].split(b"\n", 2)
        footprint, held_back, unplaced, cut = json.loads(head)
        return DocumentGraph(body[cut:], body[:cut], Footprint.from_json(footprint), held_back, unplaced)

    def clues(self, name: str) -> Clues:
        with (self._folder / name).open("rb") as file:
            file.seek(4)
            return Clues.from_json(json.loads(file.readline()))


def clear_spool(folder: Path) -> None:
    shutil.rmtree(folder / "spool", ignore_errors=True)
