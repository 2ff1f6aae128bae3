"""The answers on ranges, habitats, seasons and specimens."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kgbuild.server.answers.index import Index, Row
from kgbuild.store.asking.question import Question


def taxa_in_place(index: Index, question: Question) -> Iterator[Row]:
    yield "place", "taxon", "records"
    records = index.present(index.vocabulary.places.within(question.areas["place"]))
    for name, own in index.by_name(records, question.rank):
        yield question.values["place"], name, str(len(own))


def taxa_in_habitat(index: Index, question: Question) -> Iterator[Row]:
    words, habitats = question.readings["words"], index.values("dwc:habitat")
    yield "words", "taxon", "habitat"
    records = index.present(index.linked("dwc:habitat", words.found))
    yield from index.distinct(records, question.rank, lambda name, record: (words.value, name, habitats[record]))


def flowering_in(index: Index, question: Question) -> Iterator[Row]:
    month = question.values["month"]
    firsts, lasts, seasons = map(index.values, ("kg:startMonth", "kg:endMonth", "dwc:verbatimEventDate"))

    def has_the_month(record: str) -> bool:
        if not (record in firsts and record in lasts and record in seasons):
            return False
        return (int(month) - int(firsts[record])) % 12 <= (int(lasts[record]) - int(firsts[record])) % 12

    yield "month", "taxon", "season"
    conditions = (each for each in index.nodes("dwc:reproductiveCondition") if "flowering" in each)
    records = filter(has_the_month, index.present(index.linked("dwc:reproductiveCondition", conditions)))
    yield from index.distinct(records, question.rank, lambda name, record: (month, name, seasons[record]))


def range_of(index: Index, question: Question) -> Iterator[Row]:
    places, countries = index.values("dwc:locality"), index.values("dwc:country")
    yield "taxon", "status", "place", "country", "confidence", "text"
    by_place = defaultdict(list)
    for record in _of_members(index, question, places):
        if record not in index.specimens:
            by_place[countries.get(record, ""), places[record]].append(record)
    for (country, place), records in sorted(by_place.items()):
        for name, own in index.by_name(records):
            for record in sorted(own):
                status, confidence = index.value(record, "dwc:occurrenceStatus"), index.value(record, "kg:confidence")
                yield name, status, place, country, confidence, index.text(record)


def occurrences(index: Index, question: Question) -> Iterator[Row]:
    terms = ("dwc:basisOfRecord", "dwc:country", "dwc:locality", "dwc:eventDate", "dwc:recordedBy")
    dates, countries = index.values("dwc:eventDate"), index.values("dwc:country")
    yield "taxon", "basis", "country", "locality", "date", "recordedBy", "text"
    records = _of_members(index, question, index.values("dwc:basisOfRecord"))
    for record in sorted(records, key=lambda each: (dates.get(each, ""), countries.get(each, ""), each)):
        name = index.value(record, "kg:taxon", "kg:canonicalName")
        yield name, *(index.value(record, term) for term in terms), index.text(record)


def _of_members(index: Index, question: Question, records: Iterable[str]) -> list[str]:
    """Those of the taxon and of all within it. An absence counts only if it is the taxon's own."""
    own, taxa = question.readings["taxon"].found, index.values("kg:taxon")
    members = set(index.vocabulary.classification.within(own))
    absent = {each for each in index.having("dwc:occurrenceStatus", "absent") if taxa.get(each) not in own}
    return [each for each in records if taxa.get(each) in members and each not in absent]
