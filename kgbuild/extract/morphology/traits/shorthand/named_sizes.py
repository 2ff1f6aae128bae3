"""Sizes that follow their name: "Total length 5.45", "HL: ♂ 0.82, ♀ 0.90", "AME 0.06", "femur 1.61, patella 0.88"."""

import re
from collections.abc import Iterator

from kgbuild.core.copies import changed
from kgbuild.core.model import Structure
from kgbuild.core.years import YEAR
from kgbuild.extract.morphology.tokens import (
    CODE,
    MARK,
    NUMBER,
    UNIT,
    WORD,
    closing_bracket,
    kind_at,
    outside_brackets,
    word_at,
)
from kgbuild.extract.morphology.traits.shorthand import names
from kgbuild.extract.morphology.traits.shorthand.legs import LEGS
from kgbuild.extract.morphology.traits.shorthand.names import WHOLE, SizeName
from kgbuild.extract.morphology.traits.shorthand.numbers_of_name import ENDS, size_before, sizes_after
from kgbuild.extract.morphology.traits.shorthand.paragraph import Found, Paragraph, Path

_STARTS = ("", ",", ";", ":", ".", "(", "[", "/", ")", "and")
_LONGEST_LIST = 30
_SMALLEST_BARE_SIZE = 20
"""In µm. A smaller whole number may be a count."""


def named_sizes(paragraph: Paragraph) -> Iterator[Found]:
    codes = names.abbreviations(paragraph)
    last, done = None, 0
    for at in _places(paragraph, codes):
        if at < done or not (name := _name(paragraph, at, codes)):
            continue
        name = _on_its_leg(paragraph, _in_its_list(paragraph, name, last if name.first <= done + 1 else None))
        found, after = sizes_after(paragraph, name)
        if found:
            last, done = name, after
        yield from found or size_before(paragraph, name)


def _places(paragraph: Paragraph, codes: dict[str, SizeName]) -> list[int]:
    """The tokens at which `_name` may find one: its own words, and a word before a number or a bracket."""
    tokens, measures = paragraph.tokens, paragraph.language.measures
    own = {*measures.dimension_nouns, *measures.dimension_letters, *measures.eye_codes, *measures.spans}
    places = {at for at, token in enumerate(tokens) if token.text in own or (codes and paragraph.written(at) in codes)}
    before = [at - 1 for at, token in enumerate(tokens) if token.kind == NUMBER or token.text == "("]
    return sorted(places.union(before) - {-1})


def _name(paragraph: Paragraph, at: int, codes: dict[str, SizeName]) -> SizeName | None:
    tokens, measures = paragraph.tokens, paragraph.language.measures
    word = tokens[at].text
    if codes and (name := codes.get(paragraph.written(at))):
        name = changed(name, first=at, after=at + 1)
    elif word in measures.dimension_nouns or (word in measures.dimension_letters and paragraph.written(at).isupper()):
        name = names.name_at(tokens, at, paragraph.knowledge)
        if name and not _is_label(paragraph, name):
            return None
    elif word in measures.eye_codes:
        name = SizeName(names.organ_coded(word, paragraph.language), "diameter", at, at + 1)
    elif word in measures.spans:
        name = SizeName((Structure(measures.spans[word]),), "width", at, at + 1)
    elif tokens[at].kind in (WORD, CODE) and at + 1 < len(tokens) and tokens[at + 1].kind != WORD:
        return _listed_organ(paragraph, at + 1)
    else:
        return None
    return None if name and _follows_operator(paragraph, name.first) else name


def _follows_operator(paragraph: Paragraph, at: int) -> bool:
    """The second term of "HL / HW" or "PME - PLE"."""
    tokens, operator = paragraph.tokens, word_at(paragraph.tokens, at - 1)
    if operator == "-":
        return kind_at(tokens, at - 2) == kind_at(tokens, at) == CODE
    return operator in ("/", "+", "×") and kind_at(tokens, at - 2) in (CODE, WORD)


def _is_label(paragraph: Paragraph, name: SizeName) -> bool:
    """Tells "width 3 mm" from "3 mm in width" and "half the width"."""
    tokens, measures = paragraph.tokens, paragraph.language.measures
    before = word_at(tokens, name.first - 1)
    if kind_at(tokens, name.first - 1) == UNIT or (kind_at(tokens, name.first - 1) == MARK and before in "'\"°′″"):
        return False
    if name.path == WHOLE:
        return before not in ("of", "the", "its")
    if before in _STARTS or before in measures.sexes or paragraph.written(name.first)[:1].isupper():
        return True
    return bool(name.path) and (before in measures.before_dimension or before in measures.before_name)


def _listed_organ(paragraph: Paragraph, end: int) -> SizeName | None:
    """An organ and a bare number are its length, if the number is no count."""
    tokens = paragraph.tokens
    number = _number_after(paragraph, end)
    if number is None:
        return None
    if word_at(tokens, end - 1) in paragraph.language.measures.whole:
        leads = word_at(tokens, end - 2) in _STARTS and "." in tokens[number].text
        return SizeName(WHOLE, "length", end - 1, end) if leads else None
    if word_at(tokens, number + 1) not in ENDS:
        return None
    if paragraph.unit == "µm" and (shared := _shared_organ(paragraph, end)):
        return SizeName(shared[0], "length", shared[1], end)
    organ = names.organ_before(tokens, end, paragraph.knowledge)
    if not organ or _is_code(paragraph.written(end - 1)) or not _lists_lengths(paragraph, organ[1]):
        return None
    leads = word_at(tokens, organ[1] - 1) in (*_STARTS, "-", *LEGS)
    governed = paragraph.knowledge.tag(word_at(tokens, organ[1] - 1) or ",") == "r"
    microscopic = paragraph.unit == "µm" and not governed and _is_no_count(paragraph, end, number)
    sized = microscopic or (leads and "." in tokens[number].text)
    return SizeName(organ[0], "length", organ[1], end) if sized else None


def _is_code(written: str) -> bool:
    """ "TmI" is no organ, whatever was learned of it."""
    return not (written[1:].islower() or written.isupper())


def _number_after(paragraph: Paragraph, at: int) -> int | None:
    """In "femur 1.2", "seta (26-30)" and "seta (ep) 4"."""
    tokens = paragraph.tokens
    if word_at(tokens, at) == "(":
        close = closing_bracket(tokens, at) or at
        at = close + 1 if close <= at + 4 and kind_at(tokens, close - 1) != NUMBER else at + 1
    return at if kind_at(tokens, at) == NUMBER else None


def _is_no_count(paragraph: Paragraph, end: int, number: int) -> bool:
    """Acarologists put a length in brackets, or follow it with its range."""
    tokens = paragraph.tokens
    least, dash, _ = tokens[number].text.partition("-")
    if not least.isdigit() or re.fullmatch(YEAR, least):
        return False
    ranged = word_at(tokens, number + 1) == "(" and kind_at(tokens, number + 2) == NUMBER
    single = paragraph.knowledge.tag(tokens[end - 1].text) == "s"
    signs = ranged + single + (number > end) + bool(dash and number > end)
    uncounted = single or tokens[end - 1].text in paragraph.language.measures.seldom_counted
    return signs > 1 or (uncounted and int(least) >= _SMALLEST_BARE_SIZE)


def _shared_organ(paragraph: Paragraph, end: int) -> tuple[Path, int] | None:
    """The organ that "rostral" awaits in "rostral (26-30) and lamellar (43-47) setae"."""
    tokens, adjective = paragraph.tokens, paragraph.language.affixes.adjective
    if word_at(tokens, end) != "(" or not adjective.search(tokens[end - 1].text):
        return None
    for token in outside_brackets(tokens[end : end + _LONGEST_LIST]):
        if paragraph.knowledge.tag(token.text) == "p":
            return (Structure(paragraph.knowledge.singular(token.text), tokens[end - 1].text),), end - 1
        if token.text not in (",", "and") and not adjective.search(token.text):
            break
    return None


def _lists_lengths(paragraph: Paragraph, at: int) -> bool:
    """Whether the nearest word of the sentence that says what is listed, if any, says lengths."""
    measures = paragraph.language.measures
    for word in paragraph.sentence_before(at):
        if word in measures.no_size or word in measures.limbs:
            return word in measures.limbs
        if word in measures.dimension_nouns:
            return measures.dimension_nouns[word] == "length"
    return True


def _in_its_list(paragraph: Paragraph, name: SizeName, last: SizeName | None) -> SizeName:
    """`last` is the size just before. "Head length 2, width 1" measures the head, and "tarsus 1, total 5" a leg."""
    before = word_at(paragraph.tokens, name.first - 1)
    if last and before != "." and last.path:
        if name.path == WHOLE and last.path[0].organ in paragraph.language.measures.spider_leg:
            return changed(name, path=last.path[1:] or (Structure("leg"),))
        return changed(name, path=name.path or last.path)
    if name.path == WHOLE and any(
        names.is_part(word, paragraph.knowledge) for word in paragraph.sentence_before(name.first)
    ):
        return changed(name, path=())
    return name


def _on_its_leg(paragraph: Paragraph, name: SizeName) -> SizeName:
    """In "leg I: femur 1.6, patella 0.9" both are of the first leg."""
    measures = paragraph.language.measures
    if len(name.path) != 1 or name.path[0].modifier or name.path[0].organ not in measures.spider_leg:
        return name
    word = next(
        (each for each in paragraph.sentence_before(name.first) if each in LEGS or each in measures.limbs), None
    )
    if not word:
        return name
    limb = Structure("leg", word) if word in LEGS else Structure(paragraph.knowledge.singular(word))
    return changed(name, path=(*name.path, limb))
