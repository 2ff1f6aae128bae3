"""The first pass: files read, cut into parts and outlined on the workers, and their clauses summed for learning."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from kgbuild.core.model import Document, Markup
from kgbuild.core.options import Options
from kgbuild.core.report import Progress, Stopwatch, Warn
from kgbuild.extract import extractor
from kgbuild.extract.morphology.bootstrap.knowledge import Words
from kgbuild.extract.outline.paragraphs import opens_paragraph
from kgbuild.extract.parts import Part, split
from kgbuild.graph.document_keys import Identity, identity_of
from kgbuild.jobs.scanning import with_ocr
from kgbuild.jobs.shelf import Shelf, Shelved
from kgbuild.jobs.workers import Workers
from kgbuild.jobs.workers.backend import Failure
from kgbuild.languages.detection import languages_in
from kgbuild.languages.language import ENGLISH, language_for
from kgbuild.read import read
from kgbuild.read.inputs import Input

_ALL_CLAUSES = 100_000
"""Those of some 10 MB of a flora."""
_WELL_ATTESTED = 20

_Counted = tuple[Part, Counter[Words], Stopwatch]


@dataclass(frozen=True)
class Surveyed:
    """All of a document that stays in memory."""

    identity: Identity
    citation: str
    letters: int
    pages: int
    unread: tuple[str, ...]
    """What its reader says of the file as a whole."""
    whole: Shelved[Document]
    """Without its markup."""
    parts: dict[int, Shelved[Part]]
    """By their offsets."""
    clauses: list[Shelved[Counter[Words]]]


@dataclass(frozen=True)
class _Cut:
    identity: Identity
    parts: list[Part] | _Counted
    """The parts of a long document are left for all the workers to share."""
    watch: Stopwatch


def survey(found: Input, options: Options) -> _Cut:
    """On a worker: read a document, and cut it into parts."""
    watch = Stopwatch()
    with watch("reading"):
        given = language_for(options.language or ENGLISH)
        document = read(found, options, partial(opens_paragraph, language=given))
        parts = split(document, given if options.language else languages_in(document.text))
    return _Cut(identity_of(document), parts if len(parts) > 1 else _count(parts[0], options), watch)


def _count(part: Part, options: Options) -> _Counted:
    """On a worker: outline a part, and count the clauses of its descriptions."""
    watch = Stopwatch()
    with watch("reading"):
        part = extractor.outlined(part, options)
        return part, extractor.survey(part, options, language_for()), watch


@dataclass(frozen=True)
class Surveyor:
    options: Options
    shelf: Shelf
    watch: Stopwatch

    def survey(
        self, pool: Workers, due: Iterable[Input], progress: Progress, warn: Warn
    ) -> Iterator[tuple[Input, Surveyed | Failure]]:
        for found, cut in with_ocr(pool, partial(survey, options=self.options), due, progress, warn):
            yield found, cut if isinstance(cut, Failure) else self._shelved(cut, self._counted(pool, cut))

    def _counted(self, pool: Workers, cut: _Cut) -> Iterable[_Counted | Failure]:
        if isinstance(cut.parts, tuple):
            return [cut.parts]
        results = pool.map(partial(_count, options=self.options), cut.parts, lambda part: len(part.document.text))
        return (result for _, result in results)

    def _shelved(self, cut: _Cut, counted: Iterable[_Counted | Failure]) -> Surveyed | Failure:
        self.watch.add(cut.watch)
        parts, clauses, documents = {}, [], []
        for result in counted:
            if isinstance(result, Failure):
                return result
            part, own, watch = result
            self.watch.add(watch)
            parts[part.offset] = self.shelf.put(part)
            clauses.append(self.shelf.put(own))
            documents.append(part.document)
        text = "".join(each.text for each in documents)
        whole = replace(documents[0], text=text, entities=None, markup=Markup(), tables=())
        pages = len({page.label for each in documents for page in each.pages})
        unread = tuple(gap.message for gap in whole.unread if not gap.end)
        return Surveyed(
            cut.identity, whole.source.citation(), len(text), pages, unread, self.shelf.put(whole), parts, clauses
        )


def summed(counts: Iterable[Counter[Words]]) -> Counter[Words]:
    """Past `_ALL_CLAUSES`, a new clause is kept only for a rare word. So the sum grows with the vocabulary alone."""
    clauses: Counter[Words] = Counter()
    attested: Counter[str] = Counter()
    for own in counts:
        for words, times in own.items():
            if words in clauses:
                clauses[words] += times
            elif len(clauses) < _ALL_CLAUSES or any(attested[word] < _WELL_ATTESTED for word in words):
                clauses[tuple(map(sys.intern, words))] = times
                attested.update(words)
    return clauses
