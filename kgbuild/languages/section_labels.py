"""The labels that say what a paragraph is about: "Distribution", "Material examined.", "Male"."""

import re
from dataclasses import dataclass
from typing import cast

from kgbuild.core.model import SectionKind
from kgbuild.languages.language import Language

_AFTER_LABEL = re.compile(r"(?: ?\([^()]{0,80}\))?(?:\s*$|\s*(?:[.:][ -]*|-+ )\s*)")
_CAPITAL_FOLLOWS = re.compile(r"\s+(?=\(?[A-ZÀ-Þ0-9♂♀])")
_NAME_FOLLOWS = re.compile(r"\s+(?=[A-ZÀ-Þ](?:[a-zà-ÿ]|\.))")
_SHORT_HEADING = 70


@dataclass(frozen=True, slots=True)
class Label:
    """`end` is where the paragraph's own text starts."""

    kind: SectionKind
    text: str
    end: int


@dataclass(frozen=True, slots=True)
class Scope:
    sex: str | None = None
    life_stage: str | None = None


def match_label(text: str, start: int, end: int, language: Language) -> Label | None:
    """The label with which a paragraph starts, or of which it consists."""
    if not text[start].isupper() or not (match := language.labels.label.match(text, start, end)):
        return None
    words = match[0].lower()
    kind: SectionKind = cast(SectionKind, match.lastgroup)
    if words.startswith(language.labels.differential) or (
        words.startswith(language.labels.comparative) and kind != "material"
    ):
        kind = "notes"
    after = _AFTER_LABEL.match(text, match.end(), end)
    if not after and not match[0].isupper() and kind != "key":
        after = _CAPITAL_FOLLOWS.match(text, match.end(), end)
    elif not after and kind == "material" and " " in words:
        after = _NAME_FOLLOWS.match(text, match.end(), end)
    if after:
        return Label(kind, words, start if language.labels.kept.match(words) and after.end() < end else after.end())
    if is_subheading(text, start, end) or kind == "key":
        return Label(kind, text[start:end].lower(), end)
    return (
        Label(kind, words, start)
        if kind == "material" and language.labels.kept.match(words) and words[:4] != "type"
        else None
    )


def kind_of_label(title: str, language: Language) -> SectionKind | None:
    """What the title of a section or of a column says that it holds."""
    words = re.sub(r"[\s_]+|(?<=[a-z])(?=[A-Z])", " ", title).strip().capitalize()
    label = match_label(words, 0, len(words), language) if words else None
    return label.kind if label else None


def match_scope(
    text: str, start: int, end: int, language: Language, *, paragraph: bool = False
) -> tuple[Scope, int] | None:
    """The sex and life stage that a paragraph or sentence announces, and where the words that do so end."""
    if text[start : start + 1].islower():
        return None
    match = language.labels.scope.match(text, start, end) or (
        language.labels.scope_heading.match(text, start, end) if paragraph else None
    )
    if not match:
        return None
    words = match[0].split("(")[0].lower()
    sexes = {language.labels.sexes[word] for word in language.labels.sex.findall(words)}
    stages = [language.labels.stages.get(word, word) for word in language.labels.stage.findall(words)]
    return Scope(sexes.pop() if len(sexes) == 1 else None, stages[0] if len(stages) == 1 else None), match.end()


def is_subheading(text: str, start: int, end: int) -> bool:
    """Whether a paragraph is a few words with no full stop and no figures."""
    words = re.sub(r"\([^()]*\)", "", text[start:end]) if end - start <= _SHORT_HEADING else "."
    return text[start].isupper() and len(words.split()) <= 6 and not re.search(r"[.;,•\d]", words)
