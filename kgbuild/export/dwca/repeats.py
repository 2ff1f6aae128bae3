"""The records that stand for one specimen in several documents, and the occurrenceID of their one row."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from kgbuild.store.facts import Fact

Repeats = list[Fact]
_TELLING = """
    basisOfRecord occurrenceStatus institutionCode collectionCode catalogNumber recordNumber eventDate countryCode
    typeStatus sex lifeStage individualCount
""".split()
"""Two records that differ in one of these are of two specimens, as the holotype and an isotype are."""
_NEXT_COLLECTOR = re.compile(r"[|&,;]| (?:and|et|with) ")


def by_identifier(records: Iterable[Fact]) -> list[Repeats]:
    """Documents that have the same sentence give the same identifier."""
    groups = defaultdict(list)
    for fact in records:
        groups[fact.identifier].append(fact)
    return list(groups.values())


def by_specimen(records: Iterable[Fact]) -> list[Repeats]:
    """Those too that cite one specimen in other words. A record that could be either of two is joined to neither."""
    groups = by_identifier(records)
    by_document = defaultdict(list)
    for group in groups:
        by_document[min(_documents(group))].append(group)
    known: dict[tuple[str, ...], list[Repeats]] = defaultdict(list)
    for _, own in sorted(by_document.items()):
        matches = [_matches(group, known) for group in own]
        claims = Counter(id(match) for found in matches for match in found)
        for group, found in zip(own, matches, strict=True):
            whole = found[0] if len(found) == 1 and claims[id(found[0])] == 1 else group
            for key in _keys(group[0]):
                known[key].append(whole)
            if whole is not group:
                whole += group
                group.clear()
    return [group for group in groups if group]


def occurrence_ids(groups: Sequence[Repeats], exported: Mapping[str, str]) -> list[str]:
    """For each group, the first that any of its records was exported under, or else the least of their identifiers.

    An occurrenceID outlasts the record that it came from, but goes back to that one if the two are told apart.
    """
    owners = {fact.identifier: i for i, group in enumerate(groups) for fact in group}
    age = {identifier: i for i, identifier in enumerate(exported)}
    chosen = []
    for i, group in enumerate(groups):
        own = {fact.identifier for fact in group}
        earlier = {exported[each] for each in own if each in exported}
        free = [each for each in earlier if owners.get(each, i) == i]
        chosen.append(min(free or own, key=lambda each: (age.get(each, len(age)), each)))
        owners[chosen[-1]] = i
    return chosen


def _matches(group: Repeats, known: Mapping[tuple[str, ...], list[Repeats]]) -> list[Repeats]:
    others = {id(other): other for key in _keys(group[0]) for other in known.get(key, ())}
    return [
        other
        for other in others.values()
        if _documents(other).isdisjoint(_documents(group)) and all(_agree(group[0], fact) for fact in other)
    ]


def _documents(group: Repeats) -> set[str]:
    return {fact.document.iri.value for fact in group}


def _keys(fact: Fact) -> Iterator[tuple[str, ...]]:
    """The taxon with the museum's number, and with the gathering. "s.n." is no number."""
    taxon = fact.taxon.iri.value
    museum, catalogued = _plain(fact, "institutionCode"), _plain(fact, "catalogNumber")
    if museum and re.search(r"\d", catalogued):
        yield taxon, museum, catalogued
    first_collector = _NEXT_COLLECTOR.split(fact.node.get("dwc:recordedBy") or "")[0]
    names = re.findall(r"[^\W\d_]{2,}", _folded(first_collector))
    number, date = _plain(fact, "recordNumber"), _plain(fact, "eventDate")
    if names and date and re.search(r"\d", number):
        yield taxon, names[-1], number, date


def _agree(one: Fact, other: Fact) -> bool:
    corrected = one.corrected_terms | other.corrected_terms
    pairs = ((_plain(one, term), _plain(other, term)) for term in _TELLING if term not in corrected)
    return all(a == b or not a or not b for a, b in pairs)


def _plain(fact: Fact, term: str) -> str:
    """ "ZMUB 0412" and "ZMUB-412" are one number, but "1.23" and "12.3" are two."""
    value = _folded(fact.node.get(f"dwc:{term}") or "")
    if term == "catalogNumber":
        value = value.removeprefix(_folded(fact.node.get("dwc:institutionCode") or ""))
    return " ".join(part.lstrip("0") or "0" for part in re.findall(r"\d+|[^\W\d_]+", value))


def _folded(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(each))
