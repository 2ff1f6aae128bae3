"""Running headers and page numbers: which lines they are, and which page they number."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kgbuild.core.conventions import Conventions
from kgbuild.core.model import PrintedPage, Span

_LINE = re.compile(r"[^\s][^\r\n\f]*")
_SHORT_LINE = re.compile(r"\n([^\r\n]{1,90}+)(?=\r?$)", re.M)
_EDGE_LINES = 2
_LONGEST_HEADER = 130
_PAGES_FOR_A_HEADER = 3
_SHORTEST_PAGE = 300


class Furniture(NamedTuple):
    """What a page has besides its text: the indices of such lines, and the number that they give it."""

    lines: set[int]
    number: int | None


def furniture(pages: Sequence[Sequence[str]], language: Conventions) -> list[Furniture]:
    """A line at the head or foot is furniture if its number keeps step with the pages, or if its words recur."""
    edges = [
        {i: lines[i].strip() for i in _edge_indices(len(lines)) if len(lines[i]) <= _LONGEST_HEADER} for lines in pages
    ]
    steps = [
        {i: number - at for i, line in edge.items() if (number := _number(line, language)) is not None}
        for at, edge in enumerate(edges)
    ]
    support = Counter(step for page in steps for step in set(page.values()))
    recurring = Counter(words for edge in edges for words in set(map(_words, edge.values())))
    found, few = [], len(pages) < _PAGES_FOR_A_HEADER
    for at, (edge, own) in enumerate(zip(edges, steps, strict=True)):
        nearby = {step for page in (*steps[max(0, at - 2) : at], *steps[at + 1 : at + 3]) for step in page.values()}
        fitting = [step for i, step in own.items() if step in nearby or _is_plainly_a_header(edge[i])]
        step = max(fitting, key=lambda step: support[step], default=None)
        lines = {i for i in own if own[i] == step}
        lines |= {i for i, line in edge.items() if _recurs(line, recurring[_words(line)], len(pages))}
        lines |= {i for i, line in edge.items() if _is_a_head(line, language, opens_excerpt=(at, i) == (0, 0) and few)}
        found.append(Furniture(lines, None if step is None else step + at))
    return _numbered_between(found)


def _edge_indices(count: int) -> set[int]:
    return {*range(count)[:_EDGE_LINES], *range(count)[-_EDGE_LINES:]}


def _number(line: str, language: Conventions) -> int | None:
    match = None if language.printing.caption.match(line) else language.printing.page_number.search(line)
    return int(match[1] or match[2]) if match else None


def _words(line: str) -> str:
    return "".join(filter(str.isalpha, line)).lower()


def _is_plainly_a_header(line: str) -> bool:
    """A number alone, or beside words in capitals that are no numbered heading."""
    return not _words(line) or (line.isupper() and len(line.split()) > 2 and not re.search(r"[;:•]", line))


def _is_a_head(line: str, language: Conventions, *, opens_excerpt: bool) -> bool:
    """By its words alone, since a page or two show no pattern. To lose a first heading gives no fact a wrong taxon."""
    forms = language.printing
    return bool(forms.journal_head.fullmatch(line) or (opens_excerpt and forms.short_head.fullmatch(line)))


def _recurs(line: str, times: int, pages: int) -> bool:
    """One-word labels such as "Description" head many a page by chance, and so do stock sentences."""
    titled = len(line.split()) > 2 and (line.isupper() or not line.endswith((".", ",", ";")))
    return times >= 2 and (titled or line.isupper()) and (3 * times >= pages or (line.isupper() and titled))


def _numbered_between(pages: list[Furniture]) -> list[Furniture]:
    """A page with no number gets one where the numbered pages around it agree."""
    known = [(at, page.number - at) for at, page in enumerate(pages) if page.number is not None]
    if known:
        for (first, step), (last, next_step) in pairwise([(-1, known[0][1]), *known, (len(pages), known[-1][1])]):
            for at in range(first + 1, last):
                if step == next_step and at + step > 0:
                    pages[at] = pages[at]._replace(number=at + step)
    return pages


def paginate(source: str, language: Conventions) -> tuple[list[Span], list[PrintedPage]]:
    """The stretches of a plain text that are page breaks or furniture, and its pages."""
    return _by_form_feeds(source, language) if "\f" in source else _by_headers(source, language)


def _by_form_feeds(source: str, language: Conventions) -> tuple[list[Span], list[PrintedPage]]:
    feeds = [match.start() for match in re.finditer("\f", source)]
    spans = [Span(start + 1, end) for start, end in pairwise([-1, *feeds, len(source)])]
    lines = [list(_LINE.finditer(source, *span)) for span in spans]
    found = furniture([[line[0] for line in page] for page in lines], language)
    dropped = [Span(*page[i].span()) for page, own in zip(lines, found, strict=True) for i in own.lines]
    pages = map(PrintedPage, *zip(*spans, strict=True), labels(found))
    return sorted(dropped + [Span(at, at + 1) for at in feeds]), list(pages)


def labels(pages: Sequence[Furniture]) -> list[str]:
    """The printed numbers. If no page has one, the pages are counted from 1."""
    if all(page.number is None for page in pages):
        return [str(at) for at, _ in enumerate(pages, 1)]
    return [str(page.number or "") for page in pages]


def _by_headers(source: str, language: Conventions) -> tuple[list[Span], list[PrintedPage]]:
    """With no form feeds, short lines a page apart whose number rises as page numbers do."""
    groups: dict[str, list[tuple[Span, int]]] = defaultdict(list)
    headers: dict[Span, int] = {}
    for short in _SHORT_LINE.finditer(f"\n{source}"):
        if (number := _number(line := short[1], language)) is not None:
            span, plainly = Span(short.start(), short.end() - 1), _is_plainly_a_header(line)
            groups[_words(line)].append((span, number))
            if plainly and _words(line):
                groups["CAPITALS"].append((span, number))
            if plainly and _cuts_a_sentence(source, span):
                headers[span] = number
    for words, found in groups.items():
        steps = Counter(
            1 <= page - before <= 2 and span.start - earlier.end >= _SHORTEST_PAGE
            for (earlier, before), (span, page) in pairwise(found)
        )
        if steps[True] + 1 >= max(2 if words == "CAPITALS" else _PAGES_FOR_A_HEADER, 2 * steps[False]):
            headers.update(found)
    return sorted(headers), list(_pages_under(source, dict(sorted(headers.items())), language))


def _cuts_a_sentence(source: str, line: Span) -> bool:
    before, after = source[max(0, line.start - 12) : line.start], source[line.end : line.end + 12]
    apart = before[len(before.rstrip()) :].count("\n") > 1 or any(map(str.isalpha, source[slice(*line)]))
    return apart and bool(re.search(r"[a-z,;-]\s+$", before) and re.match(r"\s+[a-z]{2}", after))


def _pages_under(source: str, headers: dict[Span, int], language: Conventions) -> Iterator[PrintedPage]:
    """A bare number may stand at the head or the foot of its page, so it counts only if the text shows which."""
    first = _LINE.search(source)
    if first and _is_plainly_a_header(first[0]) and (number := _number(first[0].strip(), language)):
        headers = {Span(first.start(), first.start()): number} | headers
    spans = list(headers)
    if not spans:
        return
    at_head = not source[: spans[0].start].strip()
    if not at_head and not source[spans[-1].end :].strip():
        for start, span in zip([0, *(span.end for span in spans)], spans, strict=False):
            yield PrintedPage(start, span.end, str(headers[span]))
    elif at_head or any(_words(source[slice(*span)]) for span in spans):
        for span, end in zip(spans, [*(span.start for span in spans[1:]), len(source)], strict=True):
            yield PrintedPage(span.start, end, str(headers[span]))
