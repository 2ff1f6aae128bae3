"""Dehyphenation: "paniculi-form-scorpioid" becomes "paniculiform-scorpioid", on the evidence of the corpus."""

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.bootstrap.module import Module

MODULE = Module("dehyphenation")
_MOST_PARTS = 6


def dehyphenate(word: str, knowledge: Knowledge) -> str:
    """Join the longest runs of parts that make a known word, and keep the other hyphens."""
    parts = word.split("-")
    if len(parts) > _MOST_PARTS:
        return word
    for size in range(len(parts), 1, -1):
        for i in range(len(parts) - size + 1):
            if _is_one_word(parts[i : i + size], knowledge):
                return dehyphenate("-".join([*parts[:i], "".join(parts[i : i + size]), *parts[i + size :]]), knowledge)
    return word


def _is_one_word(parts: list[str], knowledge: Knowledge) -> bool:
    """A run of whole words is joined only if the corpus prefers that: OCR makes "redbrown" now and then."""
    joined = "".join(parts)
    if all(_is_known(part, knowledge) for part in parts):
        return knowledge.counts[joined] >= max(1, knowledge.counts["-".join(parts)])
    return _is_known(joined, knowledge)


def _is_known(word: str, knowledge: Knowledge) -> bool:
    listed = knowledge.singular(word) in knowledge.lexicon or word in knowledge.lexicon
    return word in knowledge.counts or listed or (len(word) > 3 and bool(knowledge.parts_of_speech(word)))
