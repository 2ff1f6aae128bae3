"""Which new record is which old one. Each has one partner at most, and none in case of doubt."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz import fuzz

from kgbuild.core.model import Span
from kgbuild.store.succession.alignment import Alignment, Words, likeness, related, words_of
from kgbuild.store.succession.editions import Edition, Reading

_PLACE = ("locality", "stateProvince", "countryCode")
_TELLING = ("eventDate", "recordNumber", "catalogNumber", "recordedBy", "decimalLatitude", "sex", "locality")
"""An edit that changes two of these has made another specimen."""
_SMALL_EDIT, _RESPELT = 70, 75
_SAME_WORK = 0.8
_SAME_TEXT, _VERBATIM, _IN_PLACE, _EDITED, _BY_IDENTIFIER = range(5, 0, -1)
"""The grounds for a match, the best first."""
_OWN_FILE = _SAME_TEXT
"""Added within one file, so that two files that cite one specimen do not trade identifiers."""


class Entry(NamedTuple):
    edition: Edition
    number: int

    @property
    def record(self) -> Reading:
        return self.edition.records[self.number]


class Candidate(NamedTuple):
    ground: int
    score: float
    old: Entry
    new: Entry


def match(
    olds: Sequence[Edition], news: Sequence[Edition], successors: set[tuple[Edition, Edition]]
) -> dict[Entry, Entry]:
    """The old record of each new one that has any. `successors` are known to be editions of one file."""
    unedited = {old.digest for old in olds} & {new.digest for new in news}
    before, after = ([each for each in side if each.digest not in unedited] for side in (olds, news))
    edited = [
        each._replace(ground=each.ground + _OWN_FILE * ((each.old.edition, each.new.edition) in successors))
        for each in _in_edited_texts(before, after, successors)
    ]
    return _best([*_in_same_texts(olds, news), *edited, *_by_identifier(olds, news)])


def find_again(
    excerpts: dict[Edition, str], news: Sequence[Edition], matched: dict[Entry, Entry]
) -> dict[Entry, Entry]:
    """The same for the records that excerpts were kept for, by identifier, among the new records not yet `matched`.

    An excerpt's other records compete, so that none of them is taken for the one that is looked for.
    """
    unsettled = [new for new in news if any(entry not in matched for entry in entries(new))]
    given = {old.record.identifier for old in matched.values()}
    by_excerpt = defaultdict(list)
    for each in _in_edited_texts(list(excerpts), unsettled, set()):
        by_excerpt[each.old.edition].append(each)
    found = []
    for excerpt, candidates in by_excerpt.items():
        best = _best(candidates)
        wanted = [each for each in candidates if each.old.record.identifier == excerpts[excerpt]]
        found += [each for each in wanted if best.get(each.new) == each.old and each.new not in matched]
    return _best([each for each in found if each.old.record.identifier not in given])


def _best(candidates: list[Candidate]) -> dict[Entry, Entry]:
    matched: dict[Entry, Entry] = {}
    used: set[Entry] = set()
    given: set[tuple[Edition, str]] = set()
    for _, _, old, new in sorted(candidates, key=lambda each: (-each.ground, -each.score)):
        if new not in matched and old not in used and (new.edition, old.record.identifier) not in given:
            matched[new] = old
            used.add(old)
            given.add((new.edition, old.record.identifier))
    return matched


def entries(edition: Edition) -> Iterator[Entry]:
    return (Entry(edition, number) for number in range(len(edition.records)))


class _Spans:
    """An edition's records, by where they stand."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._starts = [each.start for each in edition.records]
        self._reached = list(accumulate((each.end for each in edition.records), max))

    def within(self, span: Span) -> Iterator[Entry]:
        numbers = range(bisect_left(self._reached, span.start + 1), bisect_left(self._starts, span.end))
        return (Entry(self._edition, number) for number in numbers)

    def at(self, span: Span, kind: str) -> list[Entry]:
        """Those that have half of their own span, or of this one, in common with it."""
        return [
            entry
            for entry in self.within(span)
            if (record := entry.record).kind == kind
            and 2 * _overlap(span, record) >= min(span.end - span.start, record.end - record.start)
        ]


def _overlap(span: Span, record: Reading) -> int:
    return min(span.end, record.end) - max(span.start, record.start)


def _in_same_texts(olds: Sequence[Edition], news: Sequence[Edition]) -> Iterator[Candidate]:
    by_text = defaultdict(list)
    for new in news:
        by_text[new.digest].append(_Spans(new))
    for old in olds:
        own = _Spans(old)
        for spans in by_text.get(old.digest, ()):
            for entry in entries(old):
                yield from _at(Span(entry.record.start, entry.record.end), entry, own, spans, _SAME_TEXT)


def _at(span: Span, old: Entry, olds: _Spans, news: _Spans, ground: int) -> Iterator[Candidate]:
    """Where one passage gives several statements, as a range does, only the taxon and the place tell them apart."""
    record = old.record
    found = news.at(span, record.kind)
    cited = record.values.get("basisOfRecord") == "MaterialCitation"
    alone = cited or len(found) == len(olds.at(Span(record.start, record.end), record.kind)) == 1
    for new in found:
        other = new.record
        if alone or _same_place(record, other):
            shared = _overlap(span, other) / max(1, max(span.end, other.end) - min(span.start, other.start))
            agreeing = len(record.values.items() & other.values.items()) / len(record.values | other.values)
            yield Candidate(ground, shared + 2 * agreeing + (record.taxon == other.taxon), old, new)


def _same_place(old: Reading, new: Reading) -> bool:
    shared = [term for term in _PLACE if term in old.values and term in new.values]
    if not shared:
        return not any(term in each.values for term in _PLACE for each in (old, new))
    return fuzz.ratio(old.values[shared[0]], new.values[shared[0]]) > _RESPELT


def _in_edited_texts(
    olds: Sequence[Edition], news: Sequence[Edition], successors: set[tuple[Edition, Edition]]
) -> Iterator[Candidate]:
    if not olds or not news:
        return
    words = {each: Words(each.read_text()) for each in (*olds, *news)}
    alike = related([words[each] for each in olds], [words[each] for each in news])
    pairs = {(olds[old], news[new]) for old, new in alike} | {pair for pair in successors if set(pair) <= words.keys()}
    order = {edition: number for number, edition in enumerate(words)}
    spans, verbatim = cache(_Spans), cache(_unmistakable)
    for old, new in sorted(pairs, key=lambda pair: (order[pair[0]], order[pair[1]])):
        shared = likeness(words[old], words[new])
        for content in verbatim(old).keys() & verbatim(new).keys():
            yield Candidate(_VERBATIM, shared, verbatim(old)[content], verbatim(new)[content])
        alignment = Alignment(words[old], words[new])
        same_work = bool(old.digest) and shared >= _SAME_WORK
        for entry in spans(old).within(alignment.reach()):
            for span in alignment.find(entry.record.start, entry.record.end):
                before, after = _words(old, entry.record), _words(new, span)
                for each in _at(span, entry, spans(old), spans(new), _IN_PLACE if before == after else _EDITED):
                    renamed = fuzz.ratio(entry.record.taxon, each.new.record.taxon) < 90
                    if (same_work or not renamed) and (before == after or _is_small_edit(entry, each.new, after)):
                        yield each._replace(score=each.score + shared)


def _words(edition: Edition, span: Span | Reading) -> list[str]:
    return words_of(edition.text[span.start : span.end])


def _unmistakable(edition: Edition) -> dict[Hashable, Entry]:
    """By their words and values, the records that have those to themselves."""
    contents = [(each.kind, *_words(edition, each), frozenset(each.values.items())) for each in edition.records]
    counts = Counter(contents)
    return {content: Entry(edition, number) for number, content in enumerate(contents) if counts[content] == 1}


def _is_small_edit(old: Entry, new: Entry, after: list[str]) -> bool:
    """Not if it took away all that told the record from a neighbour: the next number in a series is no correction."""
    before, own = _words(old.edition, old.record), _words(new.edition, new.record)
    if max(fuzz.ratio("".join(before), "".join(each)) for each in (after, own)) < _SMALL_EDIT:
        return False
    put_in = {*after, *own} - set(before)
    lost = {word for word in set(before) - {*after, *own} if not _respelt(word, put_in)}
    if not lost:
        return True
    values, others = old.record.values, new.record.values
    changed = [term for term in _TELLING if term in values and values[term] != others.get(term, values[term])]
    marks = (set(before) - set(_words(old.edition, each)) for each in old.edition.around(old.number))
    return len(changed) < 2 and not any(mark and mark <= lost for mark in marks)


def _respelt(word: str, others: set[str]) -> bool:
    return word.isalpha() and any(fuzz.ratio(word, other) >= _RESPELT for other in others)


def _by_identifier(olds: Sequence[Edition], news: Sequence[Edition]) -> Iterator[Candidate]:
    known = {entry.record.identifier: entry for old in olds for entry in entries(old)}
    for new in news:
        for entry in entries(new):
            if old := known.get(entry.record.identifier):
                yield Candidate(_BY_IDENTIFIER, 0, old, entry)
