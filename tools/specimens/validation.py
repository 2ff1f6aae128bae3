"""Reading labelled passages with models that have not seen their source, and judging the records."""

import lzma
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from kgbuild.core.model import Name, Span
from kgbuild.core.text import Text
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited import checks
from kgbuild.extract.records.cited.confidence import evidence
from kgbuild.extract.records.cited.lists import Listing, as_record, read_listings
from kgbuild.extract.records.cited.models import Model, Models
from kgbuild.extract.records.cited.readings import Reading, Setting
from specimens.fitting import fit, fit_fields, fit_starts
from specimens.generated import generate
from specimens.passages import Passage, written

TAXON = Name("Aus bus", "Aus bus", "species")
FOLDS = 4
_SEED = 1
BANDS = (0, 0.7, 0.8, 0.9, 0.95, 1.01)
Scorer = Callable[[list[tuple[dict, dict]]], dict]
"""The reference scorer's `records`."""


@dataclass(frozen=True)
class Trial:
    passage: Passage
    reading: Reading
    evidence: Mapping[str, float]
    right: bool


def fit_reader(passages: Sequence[Passage]) -> tuple[bytes, bytes]:
    """The field tagger and the splitter."""
    both = [*passages, *written(held_out=False), *generate(_SEED, passages)]
    return fit_fields(both, _SEED), fit_starts(both, _SEED)


def _model(packed: bytes) -> Model:
    return Model(lzma.decompress(packed))


def cross_validate(passages: Sequence[Passage], scorer: Scorer) -> list[Trial]:
    tried: list[Trial] = []
    for fold in range(FOLDS):
        fields, starts = map(_model, fit_reader([each for each in passages if each.fold(FOLDS) != fold]))
        models = Models(fields, starts, confidence=starts)  # which goes unused
        judged = [each for each in passages if each.fold(FOLDS) == fold and each.values is not None]
        tried += [trial for passage in judged for trial in trials(passage, models, scorer)]
    return tried


def report(passages: Sequence[Passage], tried: Sequence[Trial], scorer: Scorer) -> Iterator[str]:
    judged, sure = [each for each in passages if each.values is not None], confidences(tried, FOLDS)
    for name, part in {"articles": False, "floras and old books": True}.items():
        yield f"{name}: {scores([each for each in judged if each.is_book == part], tried, sure, scorer)}"
    yield from reliability([(confidence, trial.right) for confidence, trial in zip(sure, tried, strict=True)])


def trials(passage: Passage, models: Models, scorer: Scorer) -> Iterator[Trial]:
    language = passage.language
    page = IndexedText(Text(passage.text, language, plain=False), (), (), (), language)
    listing = Listing(Span(0, len(passage.text)), checks.in_material)
    for _, reading, _ in read_listings(page, [listing], Setting(page), models):
        alone = {"occurrences": [_row(reading, 1) | {"flags": ()}]}
        right = scorer([(alone, _gold(passage))])["sound"] == 100
        yield Trial(passage, reading, evidence(page.text, reading, language), right)


def fit_confidence(tried: Sequence[Trial]) -> bytes:
    choices = (([dict(trial.evidence)], ["yes" if trial.right else "no"]) for trial in tried)
    return fit(choices, c1=0, c2=1.0, max_iterations=200)


def confidences(tried: Sequence[Trial], folds: int) -> list[float]:
    """Each from a model that was fitted to the other folds."""
    models = [_model(fit_confidence([each for each in tried if each.passage.fold(folds) != n])) for n in range(folds)]
    return [models[trial.passage.fold(folds)].probability(trial.evidence) for trial in tried]


def scores(passages: Sequence[Passage], tried: Sequence[Trial], sure: Sequence[float], scorer: Scorer) -> dict:
    rows: dict[int, list[dict]] = defaultdict(list)
    for trial, confidence in zip(tried, sure, strict=True):
        rows[id(trial.passage)].append(_row(trial.reading, confidence))
    return scorer([({"occurrences": rows[id(passage)]}, _gold(passage)) for passage in passages])


def reliability(outcomes: Sequence[tuple[float, bool]]) -> Iterator[str]:
    for low, high in pairwise(BANDS):
        if band := [(confidence, right) for confidence, right in outcomes if low <= confidence < high]:
            mean, right = (sum(column) / len(band) for column in zip(*band, strict=True))
            yield f"from {low}: {len(band)} records, mean confidence {mean:.2f}, right {right:.2f}"


def _row(reading: Reading, confidence: float) -> dict:
    record = as_record(reading, TAXON, confidence)
    return {
        "start": record.start,
        "end": record.end,
        "flags": record.flags,
        "scientificName": TAXON.canonical,
        **record.terms,
    }


def _gold(passage: Passage) -> dict:
    records = [
        {"start": citation.start, "end": citation.end, "scientificName": TAXON.canonical, **values}
        for citation, values in zip(passage.citations, passage.values, strict=True)
    ]
    return {"file": passage.source, "passages": [{"start": 0, "end": len(passage.text), "records": records}]}
