"""Printed identification keys, read into trees.

They are known by their own form, whatever the outline calls them. They are read from the source, as its tabs and line
ends tell much: `labels`, `couplets` with their `endings`, `trees`, and then `targets` and `naming`.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from kgbuild.core.model import Document, Key, Lead, Name, Section, Span, Treatment
from kgbuild.core.pagination import paginate
from kgbuild.core.text import same_length_clean
from kgbuild.extract.keys.couplets import Chain, chains_in
from kgbuild.extract.keys.endings import is_title
from kgbuild.extract.keys.indents import with_indents
from kgbuild.extract.keys.labels import labels_in
from kgbuild.extract.keys.naming import Named, Namer, Treated
from kgbuild.extract.keys.targets import is_likely, written_name
from kgbuild.extract.keys.trees import FAULTS, tree_of
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.language import Language

_TITLE_WITHIN = 1200
_LONGEST_TITLE = 300


def find_keys(document: Document, treatments: Sequence[Treatment], language: Language) -> tuple[Key, ...]:
    """All offsets, the treatments' too, are into the document's own text."""
    text = _readable(document, language)
    treated = Treated(text, treatments)
    keys: list[Key] = []
    for chain in chains_in(text, with_indents(text, labels_in(text), language), language):
        title = _title(text, keys[-1].end if keys else 0, chain.first.start, language)
        if key := _key(document.text, chain, title, treated, language):
            keys.append(key)
    return tuple(keys)


def _readable(document: Document, language: Language) -> str:
    """The text with plain dashes and primes, tabs between cells, and blanks for running heads and page numbers."""
    text = same_length_clean(document.text)
    pieces, done = [], 0
    for start, end in paginate(document.text, language)[0] if document.plain else document.cell_gaps:
        if start >= done and end > start:
            pieces += [text[done:start], "\n" * (end - start) if document.plain else "\t".ljust(end - start)]
            done = end
    return "".join([*pieces, text[done:]])


def _title(text: str, first: int, end: int, language: Language) -> Span | None:
    """The nearest of the lines just above a key that calls it one."""
    first, seen = max(first, end - _TITLE_WITHIN), 0
    stop = end
    while end > first and seen < 5:
        start = max(first, text.rfind("\n", first, end - 1) + 1)
        line = text[start:end]
        seen += bool(line.strip())
        if is_title(line, language) and len(line) <= _LONGEST_TITLE:
            wrapped = text[start:stop].partition("\n\n")[0]
            words = wrapped if len(wrapped) <= _LONGEST_TITLE and not line.rstrip().endswith(".") else line
            return Span(start + len(words) - len(words.lstrip()), start + len(words.rstrip()))
        end = start
    return None


def _describes(text: str, chain: Chain, language: Language, *, titled: bool) -> bool:
    """With neither a title nor dots, only words of description tell a key from a numbered list of synonyms."""
    if titled or any(each.ending.led for each in chain.entries):
        return True
    starts = (text[each.label.end : each.ending.statement.end].lower().split()[:4] for each in chain.entries)
    telling = sum(any(word.strip(".,;:") in glossary() for word in words) for words in starts)
    return telling >= 0.75 * len(chain.entries)


def _key(source: str, chain: Chain, title: Span | None, treated: Treated, language: Language) -> Key | None:
    """None for what names too few taxa to be a key, such as a table of contents."""
    text, entries, tree = treated.text, chain.entries, tree_of(chain)
    targets = {at: each.ending.target for at, each in enumerate(entries) if each.ending.target}
    written = {at: written_name(text[span.start : span.end], language) for at, span in targets.items()}
    names = [each for each in written.values() if each]
    likely = sum(is_likely(each, language) or each.name.canonical in treated.by_name for each in names)
    if not (title and targets) and likely < max(1, len(targets) / 2):
        return None
    if not _describes(text, chain, language, titled=bool(title)):
        return None
    span = Span(entries[0].label.start, entries[-1].ending.end)
    heading = " ".join(source[title.start : title.end].split()) if title else None
    namer = Namer(treated, span, heading or "", names, language)
    leads: list[Lead] = []
    last_named: list[Name | None] = []
    for at, (label, ending, couplet) in enumerate(entries):
        parent = tree.parents.get(couplet)
        above = None if parent is None else last_named[parent]
        named = namer(written[at], above) if at in written else Named()
        last_named.append(named.taxon or above)
        statement = Span(ending.statement.start, ending.end) if at in tree.counts else ending.statement
        start = None if parent is None else entries[parent].label.start
        printed = source[label.start : label.start + len(label.printed)]
        leads.append(
            Lead(label.start, ending.end, statement, start, printed, named.taxon, (*tree.flags[at], *named.flags))
        )
    faults = tuple(fault for fault in FAULTS if any(fault in lead.flags for lead in leads))
    group = namer.group([lead.taxon for lead in leads if lead.taxon])
    return Key(title.start if title else span.start, span.end, tuple(leads), heading, group, faults)


def with_key_sections(sections: Sequence[Section], keys: Sequence[Span]) -> tuple[Section, ...]:
    """What the outline took for a description or a range is none if it lies in a key."""

    def in_key(section: Section) -> bool:
        middle = (section.start + section.end) // 2
        i = bisect_right(keys, middle, key=lambda each: each.start)
        return bool(i) and middle < keys[i - 1].end and section.kind not in ("heading", "caption")

    return tuple(replace(each, kind="key") if in_key(each) else each for each in sections)
