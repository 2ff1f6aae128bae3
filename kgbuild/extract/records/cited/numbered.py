"""Collectors' numbers that the punctuation shows more surely than the tagger, which takes some places for people.

In "Klaine 186, Sibang; 719, Akok. Fleury in Chevalier 26199, Adouma" the collector leads. In "NGF 41111 (L)" a series
stands for the collector."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.model import Span
from kgbuild.extract.records.cited.tagger import Field
from kgbuild.languages.language import Language

_CAPITAL = "[A-ZÀ-Þ]"
_INITIALS = rf"(?:{_CAPITAL}\.[ -]?){{0,3}} {_CAPITAL}\."
_PARTICLE = r"(?: (?: de[nrs]? | du | la | van | von | d[ao]s? | te[nr] ) [ ] | d' )"
_SURNAME = rf"{_PARTICLE}{{0,2}} (?:{_CAPITAL}')? {_CAPITAL} [a-zß-ÿ] [^\W\d_]* (?: - [^\W\d_]+ ){{0,2}}"
_IN_CAPITALS = rf"(?: (?:LE|DE|DU|VAN) [ ] {_CAPITAL}{{3,20}} | {_CAPITAL}{{7,20}} )"
_PERSON = rf"(?: {_INITIALS} [ ]? )? (?: {_SURNAME} (?: [ ] {_SURNAME} )? | {_IN_CAPITALS} ) (?: [ ] {_INITIALS} )?"
_JOINT = r"(?: ,?[ ] (?: & | et | and | (?:in|ex) (?:[ ]herb\.)? ) [ ] )"
_TEAM = rf"(?: (?:{_PERSON},[ ]){{0,3}} {_PERSON} {_JOINT} )? {_PERSON} (?: {_JOINT} (?:{_PERSON}|al) | [ ]c\.s )?"
_NUMBER = r"(?P<number> \d{1,6} (?: [ ](?:bis|ter) | [ ]?[A-Da-d] )? | s\.[ ]?n (?=\.) )"
_AFTER_STOP = rf"(?<=[\w).»!][.:][ ]) (?<![ .]{_CAPITAL}\.[ ])"
_OPENING = rf"(?: ^ | (?<=\n) | {_AFTER_STOP} | (?<=[ ]:[ ]) | (?<={_CAPITAL}{{4}}[ ]) )"
_BEFORE_NUMBER = r"(?: [ ] | \.[ ] (?: (?=\d{5}) | (?<=al\.[ ]) | (?<=c\.s\.[ ]) ) | ,[ ] (?=\d{5}) )"
_AFTER_NUMBER = r"(?= \.? (?: ,[ ] | [ ]\( | ; | \s*$ ) | \.[ ] | [ ]?« )"
_ENTRY = re.compile(rf"{_OPENING} (?P<team>{_TEAM}) {_BEFORE_NUMBER} {_NUMBER} {_AFTER_NUMBER}", re.VERBOSE)
_NEXT_NUMBER = re.compile(rf"(?<=;[ ]) {_NUMBER} (?= \.?,[ ] | \.?[ ]\( )", re.VERBOSE)
_SERIAL = re.compile(rf"\b ([A-Z]{{2,4}}) [ ] \d{{2,6}} (?= [ ]\( | [,;][ ] {_SURNAME} [ ] \d )", re.VERBOSE)
_ALIAS = re.compile(r"(?<=\(=)[^()]{1,80}(?=\))")
_BRACKETS = re.compile(r"\([^()\n]{0,200}\)")
_WORDS = re.compile(r"\w.*\w")
_FIGURE = re.compile(r"\d")
_NO_PEOPLE = ("way", "station", "distance", "landform", "state", "county", "height")
_SURE, _LIKELY = 0.95, 0.75
_NEXT_TO = 6


def with_numbering(text: str, span: Span, fields: Sequence[Field], language: Language) -> Sequence[Field]:
    bracketed = {at for match in _BRACKETS.finditer(text, *span) for at in range(*match.span())}
    serials = [
        Field("number", *match.span(), _SURE)
        for match in _SERIAL.finditer(text, *span)
        if match[1] in language.specimens.series and match.start() not in bracketed
    ]
    fields = _overruled(text, fields, serials)
    entries = [each for each in _entries(text, span, fields, language) if each[0].start not in bracketed]
    if not entries or not _collector_leads(fields, entries):
        return fields
    later = _NEXT_NUMBER.finditer(text, entries[0][1].end, span.end)
    sure = [field for entry in entries for field in entry]
    sure += [Field("number", *match.span(), _SURE) for match in later if match.start() not in bracketed]
    sure += [Field("other", *match.span()) for match in _ALIAS.finditer(text, *span)]
    fields = _overruled(text, fields, sorted(sure, key=lambda field: field.start))
    return [_as_place(text, fields, i) for i in range(len(fields))]


def _entries(text: str, span: Span, fields: Sequence[Field], language: Language) -> Iterator[tuple[Field, Field]]:
    """Each collector who opens a sentence, with the number. The tagger may know a longer name: "Mgr. Le Roy"."""
    tagged = {
        field.end: field.start
        for field in fields
        if field.kind == "collector"
        and field.probability > _LIKELY
        and not _FIGURE.search(text, field.start, field.end)
    }
    for match in _ENTRY.finditer(text, *span):
        if not _is_common(match["team"].split()[0].lower(), language):
            end = match.end("team") - match["team"].endswith(".")
            start = min(match.start("team"), tagged.get(end, end))
            yield Field("collector", start, end, _SURE), Field("number", *match.span("number"), _SURE)


def _is_common(word: str, language: Language) -> bool:
    """ "Km 40", "May 1917" and "Paratype 2" name no collector."""
    words = language.specimens
    classed = any(word in words.classes[name] for name in _NO_PEOPLE)
    return classed or word in language.dates.months or bool(words.type_word.fullmatch(word))


def _collector_leads(fields: Sequence[Field], entries: Sequence[tuple[Field, Field]]) -> bool:
    """Only headings come before the first entry, and the tagger too finds the collector or the number of one."""
    lead = {field.kind for field in fields if field.end <= entries[0][0].start}
    ends = {(field.kind, field.end) for entry in entries for field in entry}
    return lead <= {"type", "country", "state", "other"} and any((field.kind, field.end) in ends for field in fields)


def _overruled(text: str, fields: Sequence[Field], sure: Sequence[Field]) -> list[Field]:
    kept = [part for field in fields for part in _outside(text, field, sure)]
    return sorted([*sure, *kept], key=lambda field: field.start)


def _outside(text: str, field: Field, sure: Sequence[Field]) -> Iterator[Field]:
    """Of the fields that overlap sure ones, only a locality keeps its words around them."""
    first = bisect_right(sure, field.start, key=lambda each: each.end)
    last = bisect_left(sure, field.end, key=lambda each: each.start)
    if first >= last:
        yield field
    elif field.kind == "locality":
        for part in (Span(field.start, sure[first].start), Span(sure[last - 1].end, field.end)):
            if words := _WORDS.search(text, *part):
                yield replace(field, start=words.start(), end=words.end())


def _as_place(text: str, fields: Sequence[Field], i: int) -> Field:
    """A name right after a number or a place, with no number of its own, is where the plant was collected."""
    field = fields[i]
    numbered = any(each.kind == "number" and each.start - field.end < _NEXT_TO for each in fields[i + 1 : i + 2])
    if field.kind != "collector" or numbered or not i or fields[i - 1].kind not in ("number", "locality"):
        return field
    return replace(field, kind="locality") if text[fields[i - 1].end : field.start] in (", ", " ") else field
