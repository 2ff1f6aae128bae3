"""The new files of a load that are earlier files under another name, edited or not."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from kgbuild.graph.mapping import document_iri
from kgbuild.store import texts
from kgbuild.store.database import select
from kgbuild.store.manifest import File
from kgbuild.store.versions import Versions
from kgbuild.store.writer import Writer

_ALL_BUT_THE_SAME = 0.95


def successors(writer: Writer, earlier: Mapping[str, File], new: Mapping[str, File]) -> Iterator[tuple[str, str]]:
    """Pairs of an earlier path and a new one. The new files' graphs must have been written."""
    by_key = {file.key: path for path, file in new.items()}
    yield from ((path, by_key[file.key]) for path, file in earlier.items() if file.key in by_key)
    unmatched = {path: file for path, file in earlier.items() if file.key not in by_key}
    if not unmatched:
        return
    versions, taken = Versions((path, _text(writer, file)) for path, file in unmatched.items()), set[str]()
    moved = {file.key for file in earlier.values()}
    edited = {path: file for path, file in new.items() if file.key not in moved}
    likes = [(*like, path) for path, file in edited.items() for like in versions.like(_text(writer, file))]
    for likeness, old, path in sorted(likes, reverse=True):
        namesake = Path(old).name == Path(path).name and likeness >= _ALL_BUT_THE_SAME
        if not {old, path} & taken and (namesake or _treat_the_same(writer, earlier[old], new[path])):
            taken |= {old, path}
            yield old, path


def _text(writer: Writer, file: File) -> str:
    view = texts.read(writer.draft.folder, writer.manifest.documents[file.key])
    return view.text if view else ""


def _treat_the_same(writer: Writer, old: File, new: File) -> bool:
    """Two species may be described in almost the same words, and are two documents all the same."""
    before, after = _treated(writer, old), _treated(writer, new)
    return not before or not after or 2 * len(before & after) > min(len(before), len(after))


def _treated(writer: Writer, file: File) -> set[str]:
    """As they were read, whatever a curator has made of them."""
    writer.overlays.lift(file.key)
    graph = document_iri(writer.mint, file.key)
    return {row["t"].value for row in select(writer.draft.database, "SELECT ?t { ?s kg:treats ?t }", graph=graph)}
