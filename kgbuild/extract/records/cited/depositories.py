"""Where a gathering is kept: each duplicate with its own herbarium or museum, number and type status."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited.splitter import Citation
from kgbuild.extract.records.cited.tagger import Field
from kgbuild.extract.values.type_status import TypeStatus, find_type_statuses

UNIQUE_TYPES = ("holotype", "lectotype", "neotype", "epitype", "allotype")
_CODE = re.compile(r"(?![A-Z][a-z]{3})[A-Za-zÀ-Þ]?[A-ZÀ-Þ][\w&./()-]*(?: \(?[A-Z]+\)?)?")
_PREFIX = re.compile(r"[A-Z]{3,}(?=[ _-]\d[\d./ ]*$)")
_APART = re.compile(r"\( ?$|[^\d]; $")
_CUE = 20
_JOINT = re.compile(r" ?[-:_./#]? ?")


@dataclass(frozen=True)
class Sheet:
    """One depository's share. `place` is a code or a name, and None if only numbers are given."""

    place: str | None
    numbers: tuple[str, ...]
    status: str | None


_NO_SHEET = Sheet(None, (), None)


def status_of(page: IndexedText, field: Field) -> TypeStatus | None:
    """Some journals space out the letters of a label."""
    found = find_type_statuses(page.text, page.language, field.start, field.end)
    found = found or find_type_statuses(page.text[field.start : field.end].replace(" ", "").lower(), page.language)
    return found[0] if found else None


def depository_terms(page: IndexedText, citation: Citation) -> dict[str, str]:
    """The record is of the name-bearing sheet, or else the first. `disposition` lists them all, if there is more."""
    sheets = list(_sheets(page, citation))
    coded = [sheet for sheet in sheets if sheet.place is None or _CODE.fullmatch(sheet.place)]
    main = _main(coded, _said_to_keep(page, citation))
    named = {found.status for field in citation.all("type") if (found := status_of(page, field))}
    if main.status not in (None, *UNIQUE_TYPES) and named.intersection(UNIQUE_TYPES):
        main = _NO_SHEET  # an isotype's herbarium is not the holotype's
    prefix = _PREFIX.match(main.numbers[0]) if main.numbers else None
    others = [number for sheet in sheets for number in sheet.numbers]
    terms = {
        "institutionCode": main.place or (prefix[0] if prefix else ""),
        "catalogNumber": main.numbers[0] if main.numbers else "",
        "otherCatalogNumbers": " | ".join(number for number in others if number not in main.numbers[:1]),
        "disposition": " | ".join(map(_described, sheets)) if sheets not in ([], [main]) else "",
    }
    return {term: value for term, value in terms.items() if value}


def _main(sheets: Sequence[Sheet], keepers: Sequence[str]) -> Sheet:
    """A code that only starts a number yields to the depository in which the specimen is said to be."""
    main = next((sheet for sheet in sheets if sheet.status in UNIQUE_TYPES), sheets[0] if sheets else _NO_SHEET)
    kept = next((sheet for sheet in sheets if sheet.place in keepers and sheet.status == main.status), None)
    return replace(kept, numbers=kept.numbers or main.numbers) if kept and main.numbers else main


def _said_to_keep(page: IndexedText, citation: Citation) -> list[str]:
    cue, fields = page.language.specimens.kept_in, citation.all("institution")
    return [
        page.verbatim(each.start, each.end)
        for each in fields
        if cue.search(page.text, max(0, each.start - _CUE), each.start)
    ]


def _described(sheet: Sheet) -> str:
    where = " ".join(filter(None, [sheet.place, f"[{', '.join(sheet.numbers)}]" if sheet.numbers else None]))
    return f"{sheet.status}: {where}" if sheet.status else where


def _sheets(page: IndexedText, citation: Citation) -> Iterator[Sheet]:
    """A number belongs to the depository before it, or to the first if it comes before them all."""
    fields = citation.all("type", "institution", "catalog")
    fields = [
        replace(field, kind="other") if _is_series(page.text, fields, i) else field for i, field in enumerate(fields)
    ]
    sheets: list[Sheet] = []
    for i, (field, status) in enumerate(zip(fields, _statuses(page, fields), strict=True)):
        words = page.verbatim(field.start, field.end)
        if field.kind == "catalog":
            code = fields[i - 1] if i and fields[i - 1].kind in ("institution", "other") else None
            if code and _JOINT.fullmatch(page.text, code.end, field.start):
                words = page.verbatim(code.start, field.end)
            last = sheets.pop() if sheets else Sheet(None, (), status)
            sheets.append(replace(last, numbers=(*last.numbers, words)))
        elif (
            field.kind == "institution"
            and i
            and fields[i - 1].kind == "institution"
            and page.text[fields[i - 1].end : field.start] == "-"
        ):
            sheets[-1] = replace(sheets[-1], place=f"{sheets[-1].place}-{words}")
        elif field.kind == "institution":
            after = fields[i - 1].end if i else 0
            unnamed = sheets and sheets[-1].place is None and page.text[after : field.start] != ", "
            if sheets and (unnamed or sheets[-1].place == words) and sheets[-1].status == status:
                sheets[-1] = replace(sheets[-1], place=words)
            else:
                sheets.append(Sheet(words, (), status))
    return iter(sheets)


def _is_series(text: str, fields: Sequence[Field], i: int) -> bool:
    """Whether a code only prefixes a number, as another stands alone at the end: "(UMSP000131) (MZUSP)"."""
    if [field.kind for field in fields[i : i + 2]] != ["institution", "catalog"] or fields[-1].kind != "institution":
        return False
    alone = _APART.search(text, fields[-2].end, fields[-1].start) and not any(
        each.kind == "type" for each in fields[i:]
    )
    return bool(alone and _JOINT.fullmatch(text, fields[i].end, fields[i + 1].start))


def _statuses(page: IndexedText, fields: Sequence[Field]) -> list[str | None]:
    """For each field, the status before it ("holo K, iso L") or, in the other style, after it ("K, holo.; L, iso.")."""
    trailing = bool(fields) and fields[-1].kind == "type"
    statuses: list[str | None] = []
    for field in reversed(fields) if trailing else fields:
        own = status_of(page, field) if field.kind == "type" else None
        statuses.append(own.status if own else statuses[-1] if statuses else None)
    return statuses[::-1] if trailing else statuses
