"""What one citation says: the fields of a specimen's label."""

import re

from kgbuild.core.model import Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.outline.sentences import sentences, trim
from kgbuild.extract.records.citations import COUNTED, NAMES, NUMBERED, SAME, TYPE
from kgbuild.extract.records.fields import Fields, tidy
from kgbuild.extract.values.ages import age_terms
from kgbuild.extract.values.dates import Date, Order, find_dates
from kgbuild.extract.values.habitats import envo_term
from kgbuild.languages.language import Language

_FULL_NAME = r"[A-Z][a-z]+(?:-[A-Za-z]+)? (?:[A-Z]\. )?(?!County|Province|District|Island)[A-Z][a-z]+\b"
_IN_FULL = rf"{_FULL_NAME}(?:(?:, {_FULL_NAME}){{0,6}},? (?:&|and) {_FULL_NAME})?"
_COLLECTED_BY = re.compile(
    rf"\b(?:leg\.|legit|[Cc]oll?\.:?|[Cc]ollected by|[Cc]ollectors?:) ?(?P<name>{_IN_FULL}|{NAMES})"
)
_IN_FULL_BEFORE = re.compile(rf"(?<=[a-z\d], )(?=.* (?:&|and) ){_IN_FULL}$")
_LEG = re.compile(r" ?\(?\b(?:leg|legit|legt|coll?)\b\.?+\)?(?! ?[A-Z][a-z.])")
_NAMES_BEFORE = re.compile(rf"{NAMES}$")
_DEPOSIT = re.compile(
    r"(?P<code>[A-Z][A-Za-z]?[A-Z]{0,8})(?![a-z])(?P<number>"
    r"(?:[ .\[#:-]{0,2}[A-Za-z]{0,7}){0,2}[ .\[#_-]{0,2}\d[\w./,-]*(?<![.,]))?"
)
_DEPOSIT_LEAD = re.compile(rf"(?:{TYPE}[^:;]{{0,15}}:? |(?:deposited )?in )?")
_NOT_COLLECTING = re.compile(r"(?:\bdet\b|determ|desig|identif|emerg|reared)[^;,]{0,25}$", re.I)
_NOT_DEPOSITS = ("DNA", "SEM", "TEM", "ID", "GPS", "USA", "UK", "TL", "SL", "FIT", "UV", "COI")
_STAGES = {"juv": "juvenile", "lar": "larva", "nym": "nymph", "pup": "pupa", "adu": "adult"}
_METHOD = re.compile(r"\b(?:trap|sweep|net|beating|pitfall|light|sifted|Winkler|Berlese|voucher|label)", re.I)


def read_label(page: IndexedText, body: Span, order: Order, *, journal: bool) -> Fields:
    """A journal's citation has its fields between semicolons, the first being the specimens themselves."""
    text, fields = page.text, Fields()
    parts = [trim(text, *part, ";") for part in _parts(text, body, page.language)] if journal else []
    used = [span for span in (fields.read_coordinates(page, *body), fields.read_elevation(page, *body)) if span]
    used += _read_collector(page, fields, body, parts)
    used += _read_depository(page, fields, body, parts)
    if date := _collecting_date(text, body, parts, used, order, page.language):
        fields.set_date(page, date)
        used.append(Span(date.start, date.end))
    used += _read_specimens(text, fields, parts[0] if parts else body, journal=journal)
    used += [Span(*match.span()) for match in SAME.finditer(text, *body)]
    fields.set("age", None, **age_terms(text[body.start : body.end], page.language))
    _read_place(page, fields, body, parts, used)
    return fields


def _parts(text: str, body: Span, language: Language) -> list[Span]:
    """Between semicolons, except those in brackets."""
    found: list[Span] = []
    for span in sentences(text, *body, language, also=";"):
        joined = found and text[found[-1].end - 1] != ";"
        found.append(Span(found.pop().start, span.end) if joined else span)
    return found


def _read_collector(page: IndexedText, fields: Fields, body: Span, parts: list[Span]) -> list[Span]:
    text = page.text
    if leg := _LEG.search(text, *body):
        own = next(
            (part for part in parts if part.start < leg.start() < part.end and '"' not in text[slice(*part)]), None
        )
        names = _NAMES_BEFORE.search(text, max(body.start, leg.start() - 120), leg.start())
        start = (
            own.start
            if own and not re.search(r"\d", text[own.start : leg.start()])
            else names.start()
            if names
            else None
        )
        if start is not None:
            name = page.verbatim(start, leg.start())
            fields.set("collector", recordedBy=None if name.lower().startswith("unknown") else name)
            return [Span(start, leg.end())]
    whole = (
        re.compile(rf"(?P<name>{NAMES}) (?P<number>\d[\d,/-]*[a-z]?|s\. ?n\.)").fullmatch(text, *part)
        for part in parts[2:]
    )
    match = _COLLECTED_BY.search(text, *body) or (
        next((each for each in whole if each and re.search(r"\b[A-Z]\.|&", each["name"])), None)
        if parts
        else NUMBERED.search(text, *body)
    )
    if not match:
        return []
    first, last = match.span("name")
    if team := _IN_FULL_BEFORE.search(text, max(body.start, last - 160), last):
        first = min(first, team.start())
    fields.set("collector", recordedBy=tidy(page.verbatim(first, last)))
    fields.set("number", recordNumber=match.groupdict().get("number"))
    return [Span(min(first, match.start()), match.end())]


def _read_depository(page: IndexedText, fields: Fields, body: Span, parts: list[Span]) -> list[Span]:
    text = page.text
    bracketed = [Span(*match.span(1)) for match in re.compile(r"\(([^()]{1,120})\)").finditer(text, *body)]
    typed = [part for part in parts if re.match(r"holotype\b[^:;]{0,15}:", text[slice(*part)])]
    last = [Span(*match.span(1)) for match in re.compile(r"[,;] ([A-Z]{3,}[^,;]{0,20})$").finditer(text, *body)]
    for part in typed + parts[:0:-1] if parts else bracketed[::-1] + last:
        lead = _DEPOSIT_LEAD.match(text, *part)
        match = _DEPOSIT.match(text, lead.end() if lead else part.start, part.end)
        lone = match and (len(match["code"]) > 2 or re.match(r"[!,\[]|$", text[match.end("code") : part.end]))
        if match and lone and match["code"] not in _NOT_DEPOSITS:
            number = page.verbatim(*match.span()).rpartition("[")[2] if match["number"] else None
            fields.set(
                "depository",
                institutionCode=match["code"],
                catalogNumber=number,
            )
            return [part if parts else Span(part.start - 1, part.end + 1)]
    return []


def _collecting_date(
    text: str, body: Span, parts: list[Span], used: list[Span], order: Order, language: Language
) -> Date | None:
    """The fullest date that is no part of another field. A year counts only if it stands alone."""
    dates = []
    for date in find_dates(text, language, *body, order):
        taken = any(start < date.end and date.start < end for start, end in used)
        before = text[max(body.start, date.start - 40) : date.start]
        alone = (
            Span(date.start, date.end) in parts
            if parts
            else bool(re.search(r"(?:^|[,;:] |\b(?:in|anno|a\.) )$", before))
        )
        if not taken and not _NOT_COLLECTING.search(before) and (date.precision > 1 or alone):
            dates.append(date)
    return max(
        dates,
        key=lambda date: (
            Span(date.start, date.end) in parts,
            date.iso is not None or date.flag != "century not stated",
            date.precision,
        ),
        default=None,
    )


def _read_specimens(text: str, fields: Fields, span: Span, *, journal: bool) -> list[Span]:
    plain = re.sub(r"\([^()]*\)", lambda match: " " * len(match[0]), text[span.start : span.end])
    counted = [
        match
        for match in COUNTED.finditer(plain)
        if journal or match[1] or match[2].lower().endswith(("male", "♂", "♀"))
    ]
    kinds = [match[2].lower() for match in counted]
    sexes = {"female" if kind[0] in "♀f" else "male" for kind in kinds if kind[0] in "♂♀♁ƌmf"}
    stages = {_STAGES.get(kind[:3]) for kind in kinds}
    known = all(match[1] or not re.search(r"(?:s|ae|..(?<=[♂♀]{2}))$", match[2]) for match in counted)
    count = sum(int(match[1] or 1) for match in counted) if known else 0
    if (
        journal
        and not counted
        and (number := re.match(r"(\d{1,4}) [a-z]", plain))
        and not re.search(r"\d", plain[number.end() :])
    ):
        count = int(number[1])
    fields.set(
        "specimens",
        individualCount=count or None,
        sex=" | ".join(sorted(sexes)),
        lifeStage=stages.pop() if len(stages) == 1 else None,
    )
    if journal:
        return [span] if counted or not text[span.start].isupper() else []
    return [Span(span.start + match.start(), span.start + match.end()) for match in counted]


def _read_place(page: IndexedText, fields: Fields, body: Span, parts: list[Span], used: list[Span]) -> None:
    """The locality is the first run of words that no other field has. A later one may be the habitat."""
    text = page.text
    used = used + [Span(*match.span()) for match in re.compile(rf"\({TYPE}\)|{TYPE}:?").finditer(text, *body)]
    cuts = sorted(used + [Span(part.end, part.end) for part in parts])
    free, at = [], body.start
    for start, end in [*cuts, Span(body.end, body.end)]:
        if start > at and re.search(r"[^\W\d_]{3}", words := tidy(page.verbatim(at, start))):
            free.append((at, words.strip("[( ")))
        at = max(at, end)
    later = min((span.start for span in used if parts and span.start > parts[0].end), default=body.end)
    localities = [words for at, words in free if re.search(r"[A-Z][a-z]", words) and (at <= later if parts else True)]
    if not parts:  # an abbreviation or a number left over from a series of collections is no locality
        named = [page.words(entity) for entity in page.within(*body) if entity.type == "GeographicalLocation"]
        localities = [
            words
            for words in localities
            if any(name in words for name in named) or not re.search(r"\d{3}|^\w{1,4}$", words)
        ]
    if localities and not (parts and SAME.search(text, *body) and not localities[0][0].isupper()):
        locality = "; ".join(localities) if parts else localities[0]
        fields.set("locality", locality=locality, verbatimLocality=locality)
    habitats = [
        words
        for _, words in free
        if words not in localities and envo_term(words, page.language) and not _METHOD.match(words)
    ]
    tagged = [page.verbatim(entity.start, entity.end) for entity in page.within(*body) if entity.type == "Habitat"]
    fields.set_habitat(habitats or tagged, page.language)
