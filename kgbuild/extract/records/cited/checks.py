"""Which of the citations found in a stretch of text are of specimens. That depends on what the stretch is."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from kgbuild.core.model import Span
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited.readings import PLACE_KINDS
from kgbuild.extract.records.cited.splitter import Citation
from kgbuild.extract.records.cited.tagger import Kind
from kgbuild.extract.values.type_status import find_type_statuses

Check = Callable[[IndexedText, Span, Sequence[Citation]], list[Citation]]
_SIGNS = frozenset({"coordinates", "date", "collector", "number", "type", "institution", "catalog", "count", "same"})
_MARK = re.compile(r"[,;:.(/]")
_LABEL, _NEXT = 60, 5
_TABLE_ROWS, _MEASUREMENTS = 5, 3
_SIZE_RANGE = re.compile(r"(?<=[A-Za-z] )\d{1,2}\.\d\d?- ?\d{1,2}\.\d\d?\b(?![.-]\d| ?[cm]m)")
_UNPUNCTUATED = re.compile(r"[^,;:()]{50,}")


def in_material(page: IndexedText, span: Span, found: Sequence[Citation]) -> list[Citation]:
    """Remarks and tables stand in these lists too. Among bulleted citations, one with no bullet must be full,
    or a type that refers back."""
    text, kept = page.text, list[Citation]()
    has_bullets = text.find("•", *span) >= 0
    rows = [citation.start for citation in found if _is_table_row(text, citation)]
    for citation in found:
        signs, placed = _signs(citation), bool(citation.first(*PLACE_KINDS))
        telling = placed or signs - {"type"}
        if "•" in text[max(0, citation.start - _NEXT) : citation.end]:
            enough = True
        elif (
            _is_measured(text, citation)
            or (signs <= {"collector", "date"} and _is_second_hand(page, citation))
            or (len(rows) >= max(_TABLE_ROWS, len(found) // 4) and rows[0] <= citation.start <= rows[-1])
        ):
            enough = False
        elif has_bullets or _UNPUNCTUATED.fullmatch(text, citation.start, citation.end):
            enough = _is_full(citation) or _is_collection(citation) or {"type", "same"} <= signs
        elif kept and citation.start - kept[-1].end < _NEXT:
            enough = bool(telling)
        else:
            enough = len(signs) + placed >= 2 and (placed or not signs <= {"type", "count", "date"})
            enough = enough or _is_of_series(page, citation)
        kept += [citation] * enough
    return kept


def in_synonymy(page: IndexedText, span: Span, found: Sequence[Citation]) -> list[Citation]:
    """A type, with who collected it or where it is kept. A bare type locality is no specimen."""
    kept: list[Citation] = []
    for citation in in_material(page, span, found):
        lead = max(span.start, citation.start - _LABEL)
        typed = citation.first("type") or find_type_statuses(page.text, page.language, lead, citation.start)
        follows = kept and citation.start - kept[-1].end < _NEXT
        if ((typed or follows) and citation.first("collector", "institution", "catalog")) or _is_collection(citation):
            kept.append(citation)
    return kept


def in_unlabelled(page: IndexedText, span: Span, found: Sequence[Citation]) -> list[Citation]:
    """A paragraph of another kind is a list after all if full citations make up half of it."""
    kept = in_material(page, span, found)
    full = [each for each in kept if _is_collection(each) or _is_full(each)]
    return kept if 2 * sum(each.end - each.start for each in full) > span.end - span.start else []


def in_prose(page: IndexedText, span: Span, found: Sequence[Citation]) -> list[Citation]:
    return [citation for citation in found if _is_collection(citation)]


def in_markup(page: IndexedText, span: Span, found: Sequence[Citation]) -> list[Citation]:
    """Only what the file itself marks."""
    return []


def _is_second_hand(page: IndexedText, citation: Citation) -> bool:
    """ "Colima: reported by Espejo (2000)" cites a book."""
    return bool(page.language.specimens.second_hand.search(page.text, citation.start, citation.end))


def _is_measured(text: str, citation: Citation) -> bool:
    """ "Paratypes (n = 5): HL 0.47-0.55; HW 0.44-0.52; ML 0.54-0.70" describes specimens, and cites none."""
    size, event = (
        _SIZE_RANGE.search(text, citation.start, citation.end),
        citation.first("locality", "date", "collector"),
    )
    if not size or size.start() - citation.start > _LABEL or (event and event.end < size.start()):
        return False
    return len(_SIZE_RANGE.findall(text, max(0, citation.start - _LABEL), citation.end + _LABEL)) >= _MEASUREMENTS


def _is_of_series(page: IndexedText, citation: Citation) -> bool:
    """ "SAN 2345" says as much as a collector and a number."""
    numbers = (page.text[field.start : field.end].partition(" ") for field in citation.all("number"))
    return any(code in page.language.specimens.series and number for code, _, number in numbers)


def _is_table_row(text: str, citation: Citation) -> bool:
    """Its fields mostly have no mark between them. Nothing then shows where one row ends."""
    gaps = [text[first.end : second.start] for first, second in pairwise(citation.fields)]
    return len(gaps) >= 3 and 2 * sum(bool(_MARK.search(gap)) for gap in gaps) <= len(gaps)


def _signs(citation: Citation) -> set[Kind]:
    return {field.kind for field in citation.fields} & _SIGNS


def _is_collection(citation: Citation) -> bool:
    """A collector with a number, and a place or a herbarium: an author with a page has neither."""
    sure = {field.kind for field in citation.fields if field.probability > 0.7}
    return {"collector", "number"} <= sure and bool(citation.first(*PLACE_KINDS, "institution"))


def _is_full(citation: Citation) -> bool:
    signs = _signs(citation)
    return (
        len(signs) >= 3 and bool(signs & {"collector", "institution", "catalog"}) and bool(citation.first(*PLACE_KINDS))
    )
