"""A load written as gzipped N-Quads files, for graphs beyond one store.

Only the names and treatments go into a database, a temporary one, from which the shared graphs are derived.
"""

import gzip
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kgbuild.core.errors import UsageError
from kgbuild.graph.blocks import Block
from kgbuild.graph.documents import DocumentGraph
from kgbuild.store import generations
from kgbuild.store.database import graph_iri, nquads
from kgbuild.store.generations import Draft
from kgbuild.store.writer import Writer

SHARD_BYTES = 50_000_000
_WORK = ".work"
_SHARED = ("files", "taxa", "lexicon", "vocabulary")


@contextmanager
def writing_shards(folder: Path) -> Iterator[Draft]:
    if folder.is_dir() and any(path.name != _WORK for path in folder.iterdir()):
        raise UsageError(f"{folder} is not empty; name a new or empty folder for the shards")
    with generations.writing(folder / _WORK) as draft:
        shutil.rmtree(draft.folder / "shards", ignore_errors=True)
        (draft.folder / "shards").mkdir()
        yield draft
    shutil.rmtree(folder / _WORK, ignore_errors=True)


class ShardWriter(Writer):
    _number = 1

    def write_ahead(self, key: str, part: DocumentGraph) -> None:
        """Nothing can be withdrawn from a shard, and writing one takes little time."""

    def _write(self, blocks: list[Block]) -> None:
        shard = self.draft.folder / "shards" / f"documents-{self._number:05}.nq.gz"
        with shard.open("ab") as file:
            file.writelines(block.packed for block in blocks)
            self._number += file.tell() > SHARD_BYTES
        super()._write([block for block in blocks if block.of_names])

    def _keep_text(self, fingerprint: str, views: list[bytes]) -> None:
        """Shards have no pages to show it on."""

    def publish(self) -> None:
        if not self.manifest.files:
            return
        self.finish()
        with gzip.GzipFile(self.draft.folder / "shards" / "shared.nq.gz", "wb", mtime=0) as file:
            for name in _SHARED:
                file.write(nquads(self.draft.database.quads_for_pattern(None, None, None, graph_iri(self.mint, name))))
        for shard in sorted((self.draft.folder / "shards").iterdir()):
            shard.rename(self.draft.folder.parent / shard.name)
