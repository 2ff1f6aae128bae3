"""Why a species ranks where it does: the sentences for and against it, and what would tell it from the next."""

import calendar
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pyoxigraph import NamedNode

from kgbuild.identification.answers import Answer
from kgbuild.identification.characters import PRESENCE, Character
from kgbuild.identification.fitting import fits
from kgbuild.identification.key import Key
from kgbuild.identification.ranking import Ranking
from kgbuild.identification.species import Species
from kgbuild.identification.statements import Statement
from kgbuild.store.database import node_at
from kgbuild.store.facts import Fact, Facts

_MOST_VALUES = 6
_NEARLY = 0.5


@dataclass(frozen=True)
class Reason:
    answer: str
    agrees: bool
    nearly: bool
    """The sentence has a neighbouring state, or the number is at the edge of its range."""
    fact: Fact
    whose: str
    """Empty for the species' own description. Else the taxon that it is said of, and whether in a key."""

    @property
    def verdict(self) -> str:
        return "near" if self.nearly else "for" if self.agrees else "against"


@dataclass(frozen=True)
class Candidate:
    species: Species
    chance: float
    reasons: list[Reason]
    """Those against come first."""
    unstated: list[str]

    @property
    def agreeing(self) -> int:
        return sum(each.agrees for each in self.reasons)

    @property
    def opposing(self) -> int:
        return len(self.reasons) - self.agreeing


@dataclass(frozen=True)
class Difference:
    character: Character
    values: list[str]
    """What is stated of each species, in their order. Empty where nothing is."""


def percent(chance: float) -> str:
    """Never all or nothing, as no species is certain or struck out."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def likeliest(ranking: Ranking, count: int) -> list[Candidate]:
    facts, found = Facts(ranking.key.database), []
    for row in ranking.order[:count]:
        species, reasons, unstated = ranking.key.species[row], [], []
        for answer, fit, source in _verdicts(ranking, row):
            if fit and source:
                fact = facts.around(node_at(facts.database, NamedNode(source)))
                reasons.append(Reason(answer, fit > 0, 0 < fit <= _NEARLY, fact, _whose(fact, species)))
            else:
                unstated.append(answer)
        found.append(Candidate(species, float(ranking.chances[row]), sorted(reasons, key=lambda r: r.agrees), unstated))
    return found


def differences(ranking: Ranking, among: int, count: int) -> list[Difference]:
    """What would best tell the first few species apart."""
    key, rows = ranking.key, ranking.order[:among]
    found = [
        Difference(character, [_summary(key, key.species[row], character) for row in rows])
        for character in ranking.telling_apart(rows, count)
    ]
    return [each for each in found if len(set(each.values) - {""}) > 1]


def nearest(statements: Sequence[Statement], species: Species) -> list[Statement]:
    """The species' own and its varieties', or else those of the nearest taxon above it that has any."""
    levels = ([each for each in statements if each.taxon in taxa] for taxa in _levels(species))
    return next(filter(None, levels), [])


def _levels(species: Species) -> list[tuple[str, ...]]:
    return [(species.iri, *species.below), *((each,) for each in species.above)]


def _summary(key: Key, species: Species, character: Character) -> str:
    found = nearest(key.stated(character), species)
    whole = [each for each in found if each.character == character]
    ends = {each.range_to for each in whole or found}
    shown = [each for each in whole or found if each.range_to or not each.state or each.state not in ends]
    values = [_written(key, each) + ("" if whole else f" ({each.character.structure})") for each in shown]
    return ", ".join(sorted(set(values))[:_MOST_VALUES])


def _written(key: Key, statement: Statement) -> str:
    if statement.character.name == PRESENCE:
        return f"{'not ' * statement.negated}{statement.state}"
    get = node_at(key.database, NamedNode(statement.trait)).get
    value = get("kg:verbatimValue") or get("dwc:measurementValue")
    return " ".join(filter(None, (get("kg:frequency"), value, statement.range_to and f"to {statement.range_to}")))


def _verdicts(ranking: Ranking, row: int) -> Iterator[tuple[str, float, str]]:
    """Each thing that the user said, with its fit and the fact that decides it."""
    key, specimen = ranking.key, ranking.specimen
    if specimen.place:
        yield specimen.place, *key.whereabouts.deciding(row, key.whereabouts.in_place(specimen.place))
    if specimen.month:
        test = key.whereabouts.in_month(specimen.month)
        yield calendar.month_name[specimen.month], *key.whereabouts.deciding(row, test)
    for answer in specimen.answers:
        if answer.is_given:
            fit, species = float(key.clue(answer).fit[row]), key.species[row]
            present = Answer(Character(answer.character.structure, PRESENCE), "present")
            decided = _deciding(key, answer, species, fit) or _deciding(key, present, species, fit) or (0.0, "")
            yield str(answer), *decided


def _deciding(key: Key, answer: Answer, species: Species, fit: float) -> tuple[float, str] | None:
    statements = key.evidence(answer.character).statements if fit else []
    for taxa in _levels(species):
        if theirs := [each for each in statements if each.taxon in taxa]:
            found = fits(theirs, [answer.value])[:, 0]
            if found[best := int((found * fit).argmax())] * fit > 0:
                return found[best] / theirs[best].weight, theirs[best].trait
    return None


def _whose(fact: Fact, species: Species) -> str:
    taxon = fact.taxon.get("kg:canonicalName") or ""
    return ", ".join(
        filter(None, ("" if taxon == species.name else taxon, "in a key" * bool(fact.node.all("kg:fromKey"))))
    )
