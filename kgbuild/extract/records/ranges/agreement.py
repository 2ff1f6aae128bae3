"""A stated range says where a taxon occurs. A country that only the prose around it adds is in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from kgbuild.core.model import Record
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.ranges.sections import is_range

OUTSIDE = "outside the stated range"


def range_checker(page: IndexedText, records: Sequence[Record]) -> Callable[[Record], Record]:
    """Flags a presence in a country that neither the taxon's range nor its specimens in `records` have."""
    placed = [record for record in records if _country(record)]
    stated = {record.taxon.canonical for record in placed if _in_range(page, record) and _is_whole(page, record)}
    stated -= {record.taxon.canonical for record in records if "continent" in record.terms and _in_range(page, record)}
    known = {_country(record) for record in placed if _in_range(page, record) or _in_list(page, record)}

    def checked(record: Record) -> Record:
        outside = record.taxon.canonical in stated and _country(record) and _country(record) not in known
        return replace(record, flags=(*record.flags, OUTSIDE)) if outside else record

    return checked


def _country(record: Record) -> tuple[str, str] | None:
    """The taxon and the country in which the record says that it is present."""
    code = record.terms.get("countryCode")
    return (record.taxon.canonical, str(code)) if code and record.terms.get("occurrenceStatus") != "absent" else None


def _in_range(page: IndexedText, record: Record) -> bool:
    section = page.section_at(record.start)
    return bool(section and is_range(page, section, record.sentence))


def _is_whole(page: IndexedText, record: Record) -> bool:
    section = page.section_at(record.start)
    return not (section and page.language.ranges.one_site.search(section.label or ""))


def _in_list(page: IndexedText, record: Record) -> bool:
    section = page.section_at(record.start)
    return record.terms.get("basisOfRecord") == "MaterialCitation" or bool(section and section.kind == "material")
