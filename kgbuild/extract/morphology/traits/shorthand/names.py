"""The name of a size, as its organ and dimension: "maximum head width", "length of hind tibia", "SVL"."""

import re
from dataclasses import dataclass

from kgbuild.core.copies import changed
from kgbuild.core.model import WHOLE_ORGANISM, Structure
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.tokens import CODE, NUMBER, WORD, Token, kind_at, outside_brackets, tokenize, word_at
from kgbuild.extract.morphology.traits.shorthand.paragraph import Paragraph, Path
from kgbuild.languages.language import Language

ROMAN = re.compile(r"I{1,3}|I?V|VI{1,3}|I?X")
WHOLE = (Structure(WHOLE_ORGANISM),)


@dataclass(frozen=True, slots=True)
class SizeName:
    """`path` is empty where only a dimension is named. `first` and `after` are tokens."""

    path: Path
    character: str
    first: int = 0
    after: int = 0
    is_pair: bool = False
    """As in "length/width 800/680"."""
    is_plural: bool = False


def name_at(tokens: list[Token], at: int, knowledge: Knowledge, *, defined: bool = False) -> SizeName | None:
    """The name around the dimension at a token. In a definition, a word need not be known as an organ."""
    measures, word = knowledge.language.measures, tokens[at].text
    first, after = at, at + 1
    while word_at(tokens, first - 1) in measures.before_dimension:
        first -= 1
    character = measures.dimension_nouns.get(word) or measures.dimension_letters[word]
    second = word_at(tokens, at + 2)
    pair = word_at(tokens, after) == "/" and "width" in (
        measures.dimension_nouns.get(second),
        measures.dimension_letters.get(second),
    )
    after += 2 * pair
    name = SizeName((), character, first, after, is_pair=pair)
    if (lead := word_at(tokens, first - 1)) in measures.body_lengths:
        return changed(name, path=(Structure("body", measures.body_lengths[lead]),), first=first - 1)
    start = after + 1 + (word_at(tokens, after + 1) == "the")
    if word_at(tokens, after) == "of" and (end := _name_end(tokens, start, knowledge)) > start:
        organ = organ_before(tokens, end, knowledge, defined=defined)
        return (
            changed(name, path=organ[0], after=end, is_plural=knowledge.tag(tokens[end - 1].text) == "p")
            if organ
            else None
        )
    if organ := organ_before(tokens, first, knowledge, defined=defined):
        return changed(name, path=organ[0], first=organ[1], is_plural=knowledge.singular(word) != word)
    return changed(name, path=WHOLE) if any(token.text in measures.whole for token in tokens[first:at]) else name


def _name_end(tokens: list[Token], at: int, knowledge: Knowledge) -> int:
    end, measures = at, knowledge.language.measures
    if any(word_at(tokens, at) in words for words in (measures.before_size, measures.sexes, measures.about)):
        return at
    if word_at(tokens, at) in measures.organ_codes:
        return at + 1
    while end < at + 4 and kind_at(tokens, end) == WORD and knowledge.tags((tokens[end].text,)) in "spmb?":
        end += 1
        if _is_organ(tokens[end - 1].text, knowledge) and not _is_organ(word_at(tokens, end), knowledge):
            break
    return end + (end > at and bool(ROMAN.fullmatch(word_at(tokens, end))))


def _is_organ(word: str, knowledge: Knowledge) -> bool:
    measures = knowledge.language.measures
    return (
        bool(word) and word not in measures.before_size and word not in measures.sexes and knowledge.tag(word) in "sp"
    )


def is_part(word: str, knowledge: Knowledge) -> bool:
    """Whether the glossary has the word as an organ, other than the body."""
    return _is_organ(word, knowledge) and word != "body" and knowledge.singular(word) in knowledge.lexicon.organs


def organ_before(
    tokens: list[Token], end: int, knowledge: Knowledge, *, defined: bool = False
) -> tuple[Path, int] | None:
    """The organ whose name ends before a token, with its modifiers and numeral, and its first token."""
    measures = knowledge.language.measures
    numeral = [tokens[end - 1].text] if kind_at(tokens, end - 1) == CODE else []
    at = end - 1 - len(numeral)
    word = word_at(tokens, at)
    if numeral and numeral[0] in measures.organ_codes:
        return organ_coded(numeral[0], knowledge.language), end - 1
    if kind_at(tokens, at) != WORD or (numeral and not ROMAN.fullmatch(numeral[0])):
        return None
    unknown = defined and knowledge.tags((word,)) in "b?" and not knowledge.language.affixes.adjective.search(word)
    if not (word in measures.nouns or unknown or _is_organ(word, knowledge)):
        return None
    first = at
    while first > at - 2 and kind_at(tokens, first - 1) == WORD and _narrows(tokens[first - 1].text, knowledge):
        first -= 1
    modifier = " ".join([*(token.text for token in tokens[first:at]), *numeral])
    return (Structure(measures.nouns.get(word) or knowledge.singular(word), modifier or None),), first


def _narrows(word: str, knowledge: Knowledge) -> bool:
    measures = knowledge.language.measures
    other = word in measures.whole or word in measures.sexes or word in measures.before_size
    return not other and knowledge.tag(word) in "ms"


def organ_coded(code: str, language: Language) -> Path:
    modifier, _, organ = language.measures.organ_codes[code].rpartition(" ")
    return (Structure(organ, modifier),)


def abbreviations(paragraph: Paragraph) -> dict[str, SizeName]:
    """Those of the paragraph that stand for a size. The paper's own definition goes before a well-known one."""
    tokens, text = paragraph.tokens, paragraph.text
    used = {text[token.start : token.end] for token in tokens if token.kind != NUMBER and text[token.start].isupper()}
    definitions = dict(paragraph.conventions.abbreviations)
    for sign, codes in paragraph.language.measures.size_codes.items():
        if used & codes.keys() and re.search(sign, text[tokens[0].start : tokens[-1].end]):
            definitions = {**codes, **definitions}
    if "SVL" in used and "TL" not in dict(paragraph.conventions.abbreviations):  # of the tail, the tibia or the whole
        used.discard("TL")
    names = {code: _defined(definitions[code], paragraph.knowledge) for code in used & definitions.keys()}
    return {code: name for code, name in names.items() if name and name.path}


def _defined(definition: str, knowledge: Knowledge) -> SizeName | None:
    measures = knowledge.language.measures
    tokens = outside_brackets(tokenize(definition, 0, len(definition), knowledge.language))
    if any(token.text in measures.relative or token.text in measures.no_size for token in tokens):
        return None
    at = next((i for i, token in enumerate(tokens) if token.text in measures.dimension_nouns), None)
    return None if at is None else name_at(tokens, at, knowledge, defined=True)
