"""What the model sees of a piece: its words, its label, and the paragraphs around it.

A piece that starts like a name is also compared with the other names nearby, which is what tells a heading from a
line of synonymy or of a checklist.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, islice, repeat

from kgbuild.extract.outline.leads import Lead
from kgbuild.extract.outline.pieces import Piece
from kgbuild.extract.outline.words import TOKEN, Word, vocabulary
from kgbuild.languages.language import Language

_LENGTHS = (12, 25, 45, 70, 110, 180, 320, 700, 1600)
_DISTANCES = (60, 200, 500, 1500, 5000)
_SHARES = (0.04, 0.12, 0.25, 0.45)
_PROPER = ("capital", "initial", "place", "code", "common", "genus")
_MOST_LETTERS = 260
_NAMES_AROUND = 6
_PARAGRAPHS_AHEAD = 6
_ELEVATION = re.compile(r"\d\d\d\)? ?(?:m|ft)\b")
_PROSE_FOLLOWS = re.compile(r" [a-z]{2,} [a-z]{2,} [a-z]")
_SIGNS = re.compile(
    r"""
    (?= [\d.…] | \b[aFcfgnsv] ) (?:  # for speed
      (?P<page> \d\d [a-z]? \)? [ ]? [:,] [ ]? (?:pp?\.[ ]?)? \d )
    | (?P<volume> \d \)? [ ]? : [ ]? \d )
    | (?P<new> \b (?: nov(?:a|um|us)? | n\.[ ]?(?:sp|gen|comb|ssp) | (?:sp|gen|comb|stat)\.?[ ]?n | new ) \b )
    | (?P<misapplied> \b (?: auct | sensu | non | nec | syn ) \b )
    | (?P<below> \b (?: var | subsp | ssp | forma | sect | subg ) \b )
    | (?P<leader> \.[ ]?\.[ ]?\. | … )
    | (?P<figure> \b [Ff]ig )
    )
    """,
    re.VERBOSE,
)


@dataclass(slots=True)
class _Paragraph:
    """`look` is a word for what it mostly holds, or for its label."""

    head: Piece
    size: int
    look: str
    opening: str
    closing: str


_EDGE = _Paragraph(Piece(0, 0, True, True, None, None), 0, "edge", "", "")


def features(text: str, pieces: Sequence[Piece], language: Language) -> list[list[str]]:
    known = vocabulary(language).__getitem__
    words = [list(map(known, TOKEN.findall(_ends_of(text, piece)))) or [known("_")] for piece in pieces]
    sorts = [Counter([word.sort for word in each]) for each in words]
    looks = [_look(piece, each) for piece, each in zip(pieces, sorts, strict=True)]
    firsts = [i for i, piece in enumerate(pieces) if piece.first or not i]
    spans = list(zip(firsts, [*firsts[1:], len(pieces)], strict=False))
    found = [_paragraph(pieces[a:b], looks[a:b], words[a][0], words[b - 1][-1]) for a, b in spans]
    padded, edged = [_EDGE, _EDGE, *found, _EDGE, _EDGE], ["edge", *looks, "edge"]
    names, rulings = _Names(text, pieces, looks, language), list(_rulings(pieces))
    rows = []
    for n, (first, last) in enumerate(spans):
        around = _around(*padded[n : n + 5])
        for i in range(first, last):
            piece = pieces[i]
            row = _own(piece, words[i], sorts[i], looks[i])
            row += (f"before={edged[i]}", f"after={edged[i + 2]}", f"in={found[n].look} {looks[i]}")
            row += around if piece.first else around[:2]
            row += ["height above the sea"] if _ELEVATION.search(text, piece.start, piece.end) else []
            row += (f"under={rulings[i]}", f"under={rulings[i]} {looks[i]}")
            if piece.lead:
                row += names.features(i, piece.lead, around, found[n + 1 : n + 1 + _PARAGRAPHS_AHEAD])
            rows.append(row)
    return rows


def _ends_of(text: str, piece: Piece) -> str:
    if piece.end - piece.start <= _MOST_LETTERS:
        return text[piece.start : piece.end].replace("\n", " ")
    head, tail = text[piece.start : piece.start + _MOST_LETTERS - 40], text[piece.end - 40 : piece.end]
    return f"{head.rpartition(' ')[0]} {tail.partition(' ')[2]}".replace("\n", " ")


def _look(piece: Piece, sorts: Counter[str]) -> str:
    if piece.lead and piece.lead.likely:
        return "numbered name" if piece.lead.numbered else "cited name" if "year" in sorts else "name"
    count, prose = sorts.total() - sorts.get("mark", 0), sorts.get("prose", 0)
    terms = sorts.get("organ", 0) + sorts.get("state", 0) + 2 * sorts.get("measure", 0)
    proper = sum(map(sorts.get, _PROPER, repeat(0)))
    if count < 3:
        return "few terms" if terms else "few places" if "place" in sorts else "few words"
    if 3 * terms > count and 5 * proper <= count + 2:
        return "prose terms" if 8 * prose > count else "terms"
    if 8 * prose > count:
        return "prose"
    if 2 * (proper + sorts.get("number", 0)) > count:
        return "dated list" if "year" in sorts else "places" if "place" in sorts else "list"
    return "sizes" if "measure" in sorts else "foreign" if 3 * sorts.get("unknown", 0) > count else "other"


def _paragraph(pieces: Sequence[Piece], looks: Sequence[str], first: Word, last: Word) -> _Paragraph:
    head = pieces[0]
    if head.label:
        look = f"label {head.label.kind}"
    elif len(looks) == 1 or looks[0].endswith("name"):
        look = looks[0]
    else:
        look = Counter(looks).most_common(1)[0][0]
    return _Paragraph(head, bisect_right(_LENGTHS, pieces[-1].end - head.start), look, first.form, last.shape)


def _own(piece: Piece, words: Sequence[Word], sorts: Counter[str], look: str) -> list[str]:
    place = "whole" if piece.first and piece.last else "first" if piece.first else "last" if piece.last else "inner"
    size, count = bisect_right(_LENGTHS, piece.end - piece.start), len(words)
    shapes = [word.shape for word in words[:4]]
    first, second = words[0], words[min(1, count - 1)]
    row = [
        f"{place} {size}",
        f"{place} {look}",
        f"first={first.form}",
        f"first two={first.form} {second.form}",
        f"sorts={first.sort} {second.sort}",
        f"{piece.first} shapes={' '.join(shapes[:2])}",
        f"shapes={' '.join(shapes)}",
        f"{piece.last} end={' '.join([word.shape for word in words[-2:]])}",
        f"last={words[-2:][0].form} {words[-1].shape}",
    ]
    if piece.first:
        row.append(f"opens={first.form}")
    if piece.label:
        row += (f"label={piece.label.kind} {piece.first}", f"label={piece.label.text[:12]}")
    row += map(_share, sorts, sorts.values(), repeat(count))
    row += sorted({word.feature for word in words})
    return row


@lru_cache(maxsize=16384)
def _share(sort: str, times: int, count: int) -> str:
    return f"{sort} {bisect_right(_SHARES, times / count)}"


def _around(
    second_before: _Paragraph, before: _Paragraph, own: _Paragraph, after: _Paragraph, second_after: _Paragraph
) -> list[str]:
    """The first two are for every piece of the paragraph."""
    return [
        f"paragraph={own.look} {own.size}",
        f"paragraph opens={own.opening}",
        f"above={before.look} {before.size // 3}",
        f"above={second_before.look}, {before.look}",
        f"above ends={before.closing}",
        f"above opens={before.opening} {before.size < 3}",
        f"below={after.look} {after.size // 3}",
        f"below={after.look}, {second_after.look}",
        f"below opens={after.opening}",
    ]


def _rulings(pieces: Sequence[Piece]) -> Iterator[str]:
    """For each piece, the last label, and whether it is in the same paragraph, stands alone, or lies behind a name."""
    kind, how = "none", ""
    for piece in pieces:
        if piece.label:
            kind, how = piece.label.kind, "alone" if piece.last and piece.label.end >= piece.end else "here"
        elif piece.first and how in ("alone", "here"):
            how = "over" if how == "alone" else "earlier"
        elif piece.first and how == "over":
            how = "far over"
        yield f"{kind} {how}"
        if piece.lead and piece.lead.likely and (piece.first or piece.lead.numbered) and piece.end - piece.start < 110:
            kind, how = ("none", "") if kind != "references" or piece.lead.word != piece.lead.genus else (kind, how)


class _Names:
    """The pieces that start like a name."""

    def __init__(self, text: str, pieces: Sequence[Piece], looks: Sequence[str], language: Language) -> None:
        self.text, self.pieces, self.looks, self.language = text, pieces, looks, language
        self.leads = [
            (i, piece.lead) for i, piece in enumerate(pieces) if piece.lead and _stands_out(piece, piece.lead)
        ]

    def features(self, i: int, lead: Lead, around: Sequence[str], ahead: Sequence[_Paragraph]) -> list[str]:
        piece = self.pieces[i]
        place = f"{piece.first} {piece.last}"
        size = bisect_right(_LENGTHS, piece.end - lead.end)
        tail = TOKEN.findall(self.text, lead.end, stop := min(piece.end, lead.end + 80))
        shapes = [shape for shape, _ in islice(groupby(map(_tail_shape, tail)), 4)]
        signs = sorted(
            {str(sign.lastgroup) for sign in _SIGNS.finditer(self.text, lead.end, min(piece.end, lead.end + 200))}
        )
        row = [f"name={lead.pattern}", f"name={lead.pattern} {lead.numbered} {place}", f"name={lead.style} {place}"]
        row += (
            f"name={lead.likely} {place} {size}",
            f"name then={shapes[:1]} {piece.first}",
            f"name then={shapes[:2]}",
        )
        row += [f"name then prose {piece.first}"] if self.language.names.prose.search(self.text, lead.end, stop) else []
        row += [f"name then word {size > 3}"] if _PROSE_FOLLOWS.search(self.text, lead.end, stop) else []
        row += (f"name then={shapes}", f"name ends={self.text[piece.end - 1] == '.'} {place} {lead.numbered}")
        row += [f"name has={sign}{where}" for sign in signs for where in ("", f" {place} {size < 4}")]
        if not lead.likely and not (piece.first and size < 5):
            return row
        label = next((each.head.label.kind for each in ahead if each.head.label), None)
        context = [*around[2:], *self._neighbours(i, lead), f"label ahead={label}", f"signs={signs} {lead.numbered}"]
        context += (
            f"next={self.looks[i + 1 : i + 3]} {piece.last}",
            f"last={self.looks[max(0, i - 1) : i]} {piece.first}",
        )
        row += [f"name {piece.first} {feature}" for feature in context if feature.startswith("earlier")]
        return row + [f"name {feature}" for feature in context]

    def _neighbours(self, i: int, lead: Lead) -> Iterator[str]:
        piece = self.pieces[i]
        earlier = self.leads[max(0, (at := bisect_right(self.leads, i - 1, key=_index)) - _NAMES_AROUND) : at][::-1]
        later = self.leads[(at := bisect_right(self.leads, i, key=_index)) : at + _NAMES_AROUND]
        for side, others in (("earlier", earlier), ("later", later)):
            if not others:
                yield f"{side} none"
                continue
            j, other = others[0]
            far = bisect_right(_DISTANCES, abs(self.pieces[j].start - piece.start))
            between = self.looks[min(i, j) + 1 : max(i, j)][:40]
            yield f"{side} {far} word={other.word == lead.word} genus={other.genus == lead.genus}"
            yield f"{side} {far > 1} {other.style} to {lead.style}"
            yield f"{side} {far > 1} genus alone={other.word == other.genus} {lead.word == lead.genus}"
            yield f"{side} {far > 1} of its genus={other.word == lead.genus != lead.word}"
            yield f"{side} described={'terms' in between} {piece.first}"
            yield f"{side} same={any(each.word == lead.word for _, each in others)}"
        yield f"among numbered={any(each.numbered for _, each in (*earlier, *later))} {lead.numbered}"
        yield f"recurs={lead.word[:-2] in self.text[lead.end : lead.end + 2500].lower()}"


def _stands_out(piece: Piece, lead: Lead) -> bool:
    return lead.likely and (piece.first or lead.numbered)


def _index(pair: tuple[int, Lead]) -> int:
    return pair[0]


@lru_cache(maxsize=16384)
def _tail_shape(token: str) -> str:
    """Authors and their initials all look alike."""
    if token[0].isupper() or token in ".&'-":
        return "author"
    return ("year" if len(token) == 4 else "number") if token.isdigit() else "word" if token.isalpha() else token
