"""The rows of the long table and of the wide one. Numbers stay numbers."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from kgbuild.export.traits.statements import Statement
from kgbuild.graph.nodes import shorten
from kgbuild.knowledge.standard_traits import StandardTrait
from kgbuild.store.facts import citation, urn_of

Row = list[object]
_RARE = frozenset({"rarely", "seldom", "exceptionally"})
_SEXES = {"male": "male", "staminate": "male", "female": "female", "pistillate": "female"}


def _plain(number: float | None) -> float | None:
    """20, and not 20.0."""
    return int(number) if number is not None and number.is_integer() else number


def _sex(each: Statement) -> str | None:
    return each.fact.node.get("dwc:sex") or next(filter(None, map(_SEXES.get, each.structure.split())), None)


def _qualifiers(each: Statement) -> str:
    signs = {"kg:approximate": "about", "kg:openEnded": "or more"}
    words = [word for predicate, word in signs.items() if each.detail(predicate)]
    return "; ".join(filter(None, [*words, *map(each.detail, ("kg:degree", "kg:position", "kg:time"))]))


def _value_term(each: Statement) -> str:
    return shorten(each.detail("dwciri:measurementValue") or "").removeprefix("obo:").replace("_", ":")


_COLUMNS: dict[str, Callable[[Statement], object]] = {
    "taxon": lambda each: each.taxon,
    "trait": lambda each: each.trait.name,
    "value": lambda each: each.state,
    "min": lambda each: _plain(each.number("kg:min")),
    "max": lambda each: _plain(each.number("kg:max")),
    "unit": lambda each: each.trait.unit,
    "extreme_min": lambda each: _plain(each.number("kg:atypicalMin")),
    "extreme_max": lambda each: _plain(each.number("kg:atypicalMax")),
    "frequency": lambda each: each.frequency,
    "qualifiers": _qualifiers,
    "sex": _sex,
    "life_stage": lambda each: each.fact.node.get("dwc:lifeStage"),
    "structure": lambda each: each.structure,
    "basis": lambda each: each.basis,
    "stated_of": lambda each: each.fact.taxon.get("kg:canonicalName"),
    "confidence": lambda each: _plain(each.number("kg:confidence")),
    "review": lambda each: each.detail("kg:review"),
    "sentence": lambda each: each.fact.text,
    "citation": lambda each: each.fact.citation,
    "trait_term": lambda each: each.trait.term,
    "organ_term": lambda each: each.organ.term,
    "value_term": _value_term,
    "fact": lambda each: urn_of(each.fact.node),
}


def long(statements: Sequence[Statement], traits: Sequence[StandardTrait]) -> list[Row]:
    order = {trait.name: at for at, trait in enumerate(traits)}
    ordered = sorted(statements, key=lambda each: (each.taxon, order[each.trait.name]))
    return [list(_COLUMNS), *([value(each) for value in _COLUMNS.values()] for each in ordered)]


def wide(species: Mapping[str, Sequence[Statement]], traits: Sequence[StandardTrait]) -> list[Row]:
    rows: list[Row] = [["taxon", *(heading for trait in traits for heading in _headings(trait)), "citations"]]
    for name, statements in species.items():
        adult = [each for each in statements if each.fact.node.get("dwc:lifeStage") in (None, "adult", "worker")]
        cells = (cell for trait in traits for cell in _cells(trait, [each for each in adult if each.trait is trait]))
        rows.append([name, *cells, " | ".join(sorted({citation(each.fact.document) for each in adult}))])
    return rows


def _headings(trait: StandardTrait) -> list[str]:
    endings = [""] if trait.unit is None else ["_min", "_max"]
    return [f"{trait.name}{ending}" for ending in (*endings, "_basis")]


def _cells(trait: StandardTrait, statements: list[Statement]) -> Iterator[object]:
    usual = [each for each in statements if _RARE.isdisjoint((each.frequency or "").split())] or statements
    if trait.unit is None:
        yield "; ".join(dict.fromkeys(each.state or "" for each in usual))
    else:
        yield from _limits(usual)
    yield statements[0].basis if statements else None


def _limits(statements: list[Statement]) -> tuple[float | None, float | None]:
    """The least minimum and the greatest maximum. A leaf whose blade is measured too counts by its blade."""
    holders = {(each.fact.document.iri, each.structure.partition(" of ")[2]) for each in statements}
    counted = [each for each in statements if (each.fact.document.iri, each.structure) not in holders]
    lows, highs = ([n for each in counted if (n := each.number(end)) is not None] for end in ("kg:min", "kg:max"))
    low, high = min(lows, default=None), max(highs, default=None)
    if low is not None and high is not None:  # "to 2 m" in one place and "3 m or more" in another
        low, high = (low if low <= min(highs) else None), (high if high >= max(lows) else None)
    return _plain(low), _plain(high)
