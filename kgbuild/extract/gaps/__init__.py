"""What looks missed in a document. Each part gives its clues, and only all of them together show a gap."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from kgbuild.core.model import Annotation, Document, Gap
from kgbuild.extract.gaps.clues import Clues, Heading, Paragraph, clues_of
from kgbuild.extract.gaps.novelties import Novelty, may_be
from kgbuild.languages.detection import NAMES
from kgbuild.languages.language import Language, known_codes

_LINE_END = re.compile(r"\r\n?|\n")
_EXCERPT = 100
_BARE_HEADING = 600
"""The most characters under a higher taxon that is only named, with its synonyms and its type."""
_ONE_STRETCH = 1500
"""The most characters between two paragraphs under no taxon that are reported as one."""
_UNPLACED = {
    "description": "This description stands under no taxon, so its traits were not kept. Was its heading missed?",
    "material": "These specimens stand under no taxon, so they were not kept. Was their heading missed?",
}


def with_gaps(annotation: Annotation, language: Language) -> Annotation:
    """For the annotation of a whole document."""
    return replace(annotation, gaps=find_gaps(annotation.document, [clues_of(annotation, language)]))


def find_gaps(document: Document, parts: Sequence[Clues]) -> tuple[Gap, ...]:
    """The gaps of a whole document in the order of its text, from the clues of its parts."""
    whole = Clues.of_all(parts)
    treated = {each.name: each for each in reversed(whole.headings)}
    gaps = [
        *_no_facts(document, whole),
        *_novelties(whole, treated),
        *_no_traits(whole, treated),
        *_unplaced(whole),
        *_unread(whole),
        *whole.broken_keys,
        *document.unread,
    ]
    gaps.sort(key=lambda gap: (gap.start, gap.kind, gap.taxon or ""))
    return tuple(_placed(gaps, replace(document, pages=whole.pages)))


def _no_facts(document: Document, whole: Clues) -> Iterator[Gap]:
    if not whole.with_traits and not whole.has_records:
        yield Gap(0, len(document.text), "no facts", "No trait, specimen or range was found in this file.")


def _novelties(whole: Clues, treated: dict[str, Heading]) -> Iterator[Gap]:
    by_last_word = defaultdict(list)
    for name, heading in treated.items():
        for spelling in filter(None, (name, heading.misspelt)):
            by_last_word[spelling.split()[-1]].append((spelling, name))
    untyped = set()
    for written, mentions in _by_name(whole.novelties).items():
        names = {name for spelling, name in by_last_word[written.split()[-1]] if "." in written or written == spelling}
        if not names:
            likeliest = max(mentions, key=lambda each: each.like_a_heading)
            message = "This name is called new, but no treatment of it was found."
            yield Gap(likeliest.start, likeliest.end, "no treatment", message, written)
        elif len(names) == 1 and " " in written:
            untyped |= names - whole.with_holotype
    for name in untyped:
        yield Gap(
            treated[name].start,
            treated[name].end,
            "no holotype",
            "This taxon is new, but no holotype was read for it.",
            name,
        )


def _by_name(novelties: Iterable[Novelty]) -> dict[str, list[Novelty]]:
    """An abbreviated name joins the name in full."""
    groups: dict[str, list[Novelty]] = {}
    by_last_word: dict[str, list[str]] = defaultdict(list)
    for each in sorted(novelties, key=lambda each: (each.name.count("."), each.start)):
        known = by_last_word[each.name.split()[-1]]
        if not (name := next((name for name in known if may_be(each.name, name)), None)):
            known.append(name := each.name)
        groups.setdefault(name, []).append(each)
    return groups


def _no_traits(whole: Clues, treated: dict[str, Heading]) -> Iterator[Gap]:
    """A heading that only stands over lower taxa needs no description of its own."""
    parents = {each.parent for each in whole.headings}
    for name, heading in treated.items():
        if name in whole.with_traits:
            continue
        if name in whole.described:
            yield Gap(
                heading.start,
                heading.end,
                "no traits",
                "This treatment has a description, but no trait was read.",
                name,
            )
        elif name not in parents and (" " in name or heading.letters_below > _BARE_HEADING):
            yield Gap(heading.start, heading.end, "no traits", "No description was found in this treatment.", name)


def _unplaced(whole: Clues) -> Iterator[Gap]:
    headings = [each.start for each in whole.headings]
    for _, under_one in groupby(whole.unplaced, lambda each: (each.what, bisect_right(headings, each.start))):
        for run in _close_together(under_one):
            yield Gap(run[0].start, run[-1].end, "no taxon", _UNPLACED[run[0].what])


def _close_together(paragraphs: Iterable[Paragraph]) -> list[list[Paragraph]]:
    runs: list[list[Paragraph]] = []
    for each in paragraphs:
        if not runs or each.start - runs[-1][-1].end > _ONE_STRETCH:
            runs.append([])
        runs[-1].append(each)
    return runs


def _unread(whole: Clues) -> Iterator[Gap]:
    """A stretch lasts until a paragraph is plainly in another language."""
    for code, paragraphs in groupby(whole.languages, lambda each: each.what):
        if code not in known_codes():
            run = list(paragraphs)
            taxon = run[0].taxon if len({each.taxon for each in run}) == 1 else None
            message = f"This text is in {NAMES[code]}, a language that kgbuild does not read."
            yield Gap(run[0].start, run[-1].end, "unread language", message, taxon, code)


def _placed(gaps: Iterable[Gap], document: Document) -> Iterator[Gap]:
    """The gaps, which are in order, with their excerpts, pages and lines. Only a text file has lines to go by."""
    text, line, counted = document.text, 1, 0
    for gap in gaps:
        line, counted = line + len(_LINE_END.findall(text, counted, gap.start)), gap.start
        words = " ".join(text[gap.start : min(gap.end, gap.start + 10 * _EXCERPT)].split())
        excerpt = words if len(words) <= _EXCERPT else words[:_EXCERPT].rsplit(" ", 1)[0] + " …"
        yield replace(gap, excerpt=excerpt, page=document.page_at(gap.start), line=line if document.plain else None)
