"""What the annotator learns with no lexicon: how clean its terms are, and how much text it needs."""

import csv
import random
from collections import Counter
from functools import partial
from statistics import mean

from common import DATA, ROOT, gold, score, show

from kgbuild import Options
from kgbuild.core.model import Document
from kgbuild.export.annotations import as_json
from kgbuild.extract import extractor
from kgbuild.extract.morphology import bootstrap
from kgbuild.extract.outline.paragraphs import opens_paragraph
from kgbuild.extract.parts import Part
from kgbuild.knowledge.lexicon import Lexicon
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import language_for
from kgbuild.read import read
from kgbuild.read.inputs import inputs

GLOSSARIES = {"fna": [("fna.csv", 1), ("Plant_glossary_term_category.csv", 0)], "treatise": [("treatise.csv", 1)]}
ORGANS = {"structure", "feature", "nominative", "substance", "plant"}
SIZES = (500, 1000, 1500, 2000, 3000, 4000, 6000, 8000, 10000, 12000)


def surveyed(corpus: str) -> tuple[list[tuple[Document, Counter]], Options]:
    options = Options(lexicon=False, all_description=corpus == "treatise")
    documents = [
        read(found, options, partial(opens_paragraph, language=language_for()))
        for found in inputs([DATA / corpus / "text"], options)
    ]
    parts = [Part(Document(document.file, document.text, entities=())) for document in documents]
    return [(part, extractor.survey(part, options, language_for())) for part in parts], options


def terms() -> None:
    """Precision among the learned words that a glossary lists, and among all, counting the unlisted as wrong."""
    for corpus, files in GLOSSARIES.items():
        roles: dict[str, set[str]] = {}
        for name, column in files:
            for row in csv.reader((DATA / "glossaries" / name).open(errors="replace")):
                if len(row) > column + 1:
                    word, role = row[column].lower().replace("_", "-"), row[column + 1].lower()
                    for form in (word, singular(word, language_for())) if role in ORGANS else (word,):
                        roles.setdefault(form, set()).add("organ" if role in ORGANS else "state")
        knowledge = bootstrap.learn(
            sum((found for _, found in surveyed(corpus)[0]), Counter()), Lexicon(), language_for()
        )
        learned = {"organ": set(knowledge.organs.values()), "state": knowledge.boundaries | knowledge.modifiers}
        for role, words in learned.items():
            listed = [role in roles[word] for word in words if word in roles]
            shares = {"precision of listed": 100 * mean(listed), "of all": 100 * sum(listed) / len(words)}
            show(
                f"{corpus} {role}s",
                {"learned": len(words), "listed": len(listed)} | {k: round(v, 1) for k, v in shares.items()},
            )


def curve() -> None:
    """Learn from random treatments, as the paper does, but score all the labelled clauses. Three draws a size."""
    import matplotlib.pyplot as plot

    documents, options = surveyed("fna")
    labels = gold("fna/gold.jsonl")
    names = {each["file"] for each in labels}
    labelled = [document for document, _ in documents if document.document.file.rpartition("/")[2] in names]
    points: dict[str, list[float]] = {"head": [], "whole": []}
    for size in SIZES:
        draws = []
        for seed in range(3):
            clauses: Counter = Counter()
            for _, found in random.Random(seed).sample(documents, len(documents)):
                if clauses.total() < size:
                    clauses.update(found)
            knowledge = bootstrap.learn(clauses, Lexicon(), language_for())
            draws.append(
                score(
                    "clauses",
                    [as_json(extractor.annotate(d, extractor.Extractor(options, knowledge, "crf"))) for d in labelled],
                    labels,
                )
            )
        for measure, values in points.items():
            values.append(round(mean(draw[measure] for draw in draws), 1))
        show(f"{size} clauses", {measure: values[-1] for measure, values in points.items()})
    plot.figure(figsize=(6, 3.4), layout="constrained")
    for label, values in zip(("head noun", "whole subject"), points.values(), strict=True):
        plot.plot(SIZES, values, marker="o", label=label)
    plot.xlabel("clauses learned from (FNA vol. 19, no lexicon)")
    plot.ylabel("accuracy, %")
    plot.grid(alpha=0.3)
    plot.legend(loc="lower right")
    plot.savefig(ROOT / "docs" / "learning-curve.png", dpi=110, metadata={"Software": None})
