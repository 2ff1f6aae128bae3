"""The answers on traits."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from kgbuild.server.answers.index import Index, Row
from kgbuild.store.asking.question import Question

_STANDING_FOR_THE_WHOLE = ("blade", "lamina", "face", "surface")


def taxa_with_state(index: Index, question: Question) -> Iterator[Row]:
    organ, state = question.values["organ"], question.values["state"]

    def row(name: str, trait: str) -> Row:
        structure, value = index.value(trait, "kg:structure"), index.value(trait, "dwc:measurementValue")
        return name, organ, state, structure, value, index.text(trait)

    yield "taxon", "organ", "state", "structure", "value", "text"
    stated = index.in_state(state)
    found = stated & index.of_organ(organ) | stated & index.of_organ(organ, "kg:partOf")
    yield from index.distinct(found, question.rank, row)


def taxa_by_size(index: Index, question: Question) -> Iterator[Row]:
    organ, dimension, at_least = (question.values[name] for name in ("organ", "dimension", "at_least"))
    asked, most = (organ, dimension, _as_stored(at_least)), index.values("kg:max")

    def row(name: str, trait: str) -> Row:
        return name, *asked, index.value(trait, "kg:min"), most.get(trait, ""), index.text(trait)

    yield "taxon", "organ", "dimension", "at_least", "min", "max", "text"
    by_most = defaultdict(list)
    for trait, size in _sizes(index, organ, dimension):
        if size >= float(at_least):
            by_most[size if trait in most else -1].append(trait)
    for size in sorted(by_most, reverse=True):
        yield from index.distinct(by_most[size], question.rank, row)


def taxa_matching(index: Index, question: Question) -> Iterator[Row]:
    names = ("organ", "state", "over", "second_organ", "second_state")
    organ, state, over, second_organ, second_state = (question.values[name] for name in names)
    yield "taxon", *names
    first = index.in_state(state) & index.of_organ(organ)
    long = [trait for trait, size in _sizes(index, organ, "length") if size > float(over)]
    stated = index.in_state(second_state)
    second = stated & index.of_organ(second_organ) | {
        trait
        for trait in stated & index.of_organ(second_organ, "kg:partOf")
        if index.value(trait, "kg:organ", "skos:prefLabel") in _STANDING_FOR_THE_WHOLE
    }
    taxon_of = index.values("kg:taxon").get
    others = set(map(taxon_of, long)).intersection(map(taxon_of, second))
    for name, _ in index.by_name((trait for trait in first if taxon_of(trait) in others), question.rank):
        yield name, organ, state, _as_stored(over), second_organ, second_state


def organ_states(index: Index, question: Question) -> Iterator[Row]:
    organ, listed = question.values["organ"], index.vocabulary.classification.listed(question.rank, once=True)
    taxa, types, states, labels = map(index.values, ("kg:taxon", "dwc:measurementType", "kg:state", "skos:prefLabel"))
    yield "organ", "character", "state", "taxa"
    names: dict[tuple[str, str], set[str]] = defaultdict(set)
    for trait in index.of_organ(organ) - index.unsure:
        if state := labels.get(states.get(trait, "")):
            names[state, types[trait]].update(listed.get(taxa[trait], ()))
    for (state, character), own in sorted(names.items(), key=lambda each: (-len(each[1]), each[0])):
        if own:
            yield organ, character, state, str(len(own))


def chromosome_numbers(index: Index, question: Question) -> Iterator[Row]:
    genus, (taxa, least, keys) = question.readings["genus"], map(index.values, ("kg:taxon", "kg:min", "kg:fromKey"))
    members = set(index.vocabulary.classification.within(genus.found))
    yield "genus", "taxon", "structure", "number"
    counts = (each for each in index.of_organ("chromosome") if each in least and each not in keys)
    for name, own in index.by_name(each for each in counts if taxa[each] in members):
        for trait in sorted(own, key=lambda each: (float(least[each]), each)):
            yield genus.value, name, index.value(trait, "kg:structure"), index.value(trait, "dwc:measurementValue")


def term_evidence(index: Index, question: Question) -> Iterator[Row]:
    word, derived, roles = question.values["word"], index.values("prov:wasDerivedFrom"), defaultdict[str, set[str]](set)
    yield "word", "role", "taxon", "text"
    for role, concepts in index.nodes("kg:role").items():
        named = set(index.having("skos:prefLabel", word)).intersection(concepts)
        for link in ("kg:organ", "kg:modifier", "kg:state"):
            roles[role] |= index.linked(link, named)
    for name, traits in index.by_name(filter(derived.__contains__, set().union(*roles.values()))):
        for role, own in roles.items():
            yield from sorted({(word, role, name, index.text(trait)) for trait in own.intersection(traits)})


def flagged(index: Index, question: Question) -> Iterator[Row]:
    """Records too. A fact has a row for each file that holds its document."""
    files, derived = defaultdict(list), index.values("prov:wasDerivedFrom")
    for file, documents in index.nodes("kg:file").items():
        for document in documents:
            files[document].append(file)

    def rows(flag: str, name: str, fact: str) -> list[Row]:
        value = index.value(fact, "kg:verbatimValue") or index.value(fact, "dwc:measurementValue")
        document = index.value(fact, "prov:wasDerivedFrom", "dcterms:isPartOf")
        return [(flag, name, file, value, index.text(fact)) for file in files[document]]

    yield "flag", "taxon", "file", "value", "text"
    for flag, facts in index.nodes("kg:flag").items():
        for name, own in index.by_name(filter(derived.__contains__, facts)):
            yield from sorted(row for fact in own for row in rows(flag, name, fact))


def _sizes(index: Index, organ: str, dimension: str) -> Iterator[tuple[str, float]]:
    """The unflagged traits of descriptions, each with its greatest usual figure."""
    least, most, flags, keys = map(index.values, ("kg:min", "kg:max", "kg:flag", "kg:fromKey"))
    for trait in index.of_organ(organ).intersection(index.having("dwc:measurementType", dimension)):
        if (size := most.get(trait) or least.get(trait)) and trait not in flags and trait not in keys:
            yield trait, float(size)


def _as_stored(number: str) -> str:
    """Oxigraph gives 7.5 for 07.50."""
    return f"{Decimal(number).normalize() + 0:f}"
