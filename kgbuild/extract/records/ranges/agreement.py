"""A stated range says where a taxon occurs. A country that only the prose or a bare citation adds is in doubt."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from kgbuild.core.model import Record
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.ranges.sections import is_range

OUTSIDE = "outside the stated range"


def range_checker(page: IndexedText, records: Sequence[Record]) -> Callable[[Record], Record]:
    """Flags a presence in a country that neither the taxon's range nor a firm citation in `records` has."""
    placed = [record for record in records if presence(record)]
    ranged = [record for record in placed if in_range(page, record)]
    stated = {record.taxon.canonical for record in ranged if is_whole(page, record)}
    stated -= {record.taxon.canonical for record in records if _is_wide(record) and in_range(page, record)}
    known = {*map(presence, ranged), *(presence(record) for record in placed if _is_firm(page, record))}
    listed = [record for record in placed if in_list(page, record) and "basisOfRecord" not in record.terms]
    rows = Counter(record.sentence for record in listed)  # "Also seen from Kenya and Zambia"
    known |= {presence(record) for record in listed if rows[record.sentence] > 1}

    def checked(record: Record) -> Record:
        outside = record.taxon.canonical in stated and (key := presence(record)) and key not in known
        return replace(record, flags=(*record.flags, OUTSIDE)) if outside else record

    return checked


def presence(record: Record) -> tuple[str, str] | None:
    """The taxon and the country in which the record says that it is present."""
    code = record.terms.get("countryCode")
    return (record.taxon.canonical, str(code)) if code and record.terms.get("occurrenceStatus") != "absent" else None


def in_range(page: IndexedText, record: Record) -> bool:
    section = page.section_at(record.start)
    return bool(section and is_range(page, section.start, record.sentence))


def is_whole(page: IndexedText, record: Record) -> bool:
    """Whether its section gives the range, and not one site."""
    section = page.section_at(record.start)
    return not (section and page.language.ranges.one_site.search(section.label or ""))


def in_list(page: IndexedText, record: Record) -> bool:
    section = page.section_at(record.start)
    return record.terms.get("basisOfRecord") == "MaterialCitation" or bool(section and section.kind == "material")


def _is_wide(record: Record) -> bool:
    return not {"continent", "higherGeography", "waterBody"}.isdisjoint(record.terms)


def _is_firm(page: IndexedText, record: Record) -> bool:
    """Montenegro is a town in Brazil too, so a citation needs a type, coordinates or its country set as a heading."""
    if not in_list(page, record):
        return False
    if "typeStatus" in record.terms or "decimalLatitude" in record.terms:
        return True
    country, text = str(record.terms.get("country")), page.text[record.start : record.end + 2]
    return any(form in text for form in (country.upper(), f"{country}:", f"{country} •"))
