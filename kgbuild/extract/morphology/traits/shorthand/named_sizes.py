"""Sizes that follow their name: "Total length 5.45", "HL: ♂ 0.82, ♀ 0.90", "AME 0.06", "femur 1.61, patella 0.88"."""

from collections.abc import Iterator
from dataclasses import replace

from kgbuild.core.model import Structure
from kgbuild.extract.morphology.tokens import CODE, MARK, NUMBER, UNIT, WORD, closing_bracket, kind_at, word_at
from kgbuild.extract.morphology.traits.measurements import read_size
from kgbuild.extract.morphology.traits.quantity import Quantity
from kgbuild.extract.morphology.traits.shorthand import names
from kgbuild.extract.morphology.traits.shorthand.names import WHOLE, SizeName
from kgbuild.extract.morphology.traits.shorthand.paragraph import Found, Paragraph

_STARTS = ("", ",", ";", ":", ".", "(", "[", "/", ")", "and")
_ENDS = ("", ",", ";", ".", "(", "[", ")", "]", "/", "and")
_LONGEST_GAP = 24


def named_sizes(paragraph: Paragraph) -> Iterator[Found]:
    codes = names.abbreviations(paragraph)
    last, done = None, 0
    for at in range(len(paragraph.tokens)):
        if at < done or not (name := _name(paragraph, at, codes)):
            continue
        name = _in_its_list(paragraph, name, last if last and name.first <= done + 1 else None)
        found, after = _sizes_after(paragraph, name)
        if found:
            last, done = name, after
        yield from found or _size_before(paragraph, name)


def _name(paragraph: Paragraph, at: int, codes: dict[str, SizeName]) -> SizeName | None:
    tokens, measures = paragraph.tokens, paragraph.language.measures
    word = tokens[at].text
    if codes and (name := codes.get(paragraph.written(at))):
        name = replace(name, first=at, after=at + 1)
    elif word in measures.dimension_nouns:
        name = names.name_at(tokens, at, paragraph.knowledge)
        if name and not _is_label(paragraph, name):
            return None
    elif word in measures.organ_codes and word.endswith("E"):
        name = SizeName(names.organ_coded(word, paragraph.language), "diameter", at, at + 1)
    elif kind_at(tokens, at + 1) == NUMBER and "." in tokens[at + 1].text:
        return _listed_organ(paragraph, at + 1)
    else:
        return None
    compared = name and (word_at(tokens, name.after) == "/" or _follows_operator(paragraph, name.first))
    return None if compared else name


def _follows_operator(paragraph: Paragraph, at: int) -> bool:
    """The second term of "HL / HW" or "PME - PLE"."""
    operator = word_at(paragraph.tokens, at - 1) in ("/", "-", "+", "×")
    return operator and kind_at(paragraph.tokens, at - 2) in (CODE, WORD) and paragraph.written(at)[:2].isupper()


def _is_label(paragraph: Paragraph, name: SizeName) -> bool:
    """Tells "width 3 mm" from "3 mm in width" and "half the width"."""
    tokens, measures = paragraph.tokens, paragraph.language.measures
    before = word_at(tokens, name.first - 1)
    if before == "/":
        return kind_at(tokens, name.first - 2) in (NUMBER, UNIT)
    if name.path == WHOLE:
        return before not in ("of", "the", "its")
    if before in _STARTS or before in measures.sexes or paragraph.written(name.first)[:1].isupper():
        return True
    return bool(name.path) and (before in measures.before_dimension or before in ("with", "-", "holotype"))


def _listed_organ(paragraph: Paragraph, number: int) -> SizeName | None:
    """An organ and a bare decimal number are its length."""
    tokens = paragraph.tokens
    if word_at(tokens, number + 1) not in _ENDS:
        return None
    if word_at(tokens, number - 1) in paragraph.language.measures.whole:
        return SizeName(WHOLE, "length", number - 1, number) if word_at(tokens, number - 2) in _STARTS else None
    organ = names.organ_before(tokens, number, paragraph.knowledge)
    if not organ or word_at(tokens, organ[1] - 1) not in (*_STARTS, "-") or not _lists_lengths(paragraph, organ):
        return None
    return SizeName(organ[0], "length", organ[1], number)


def _lists_lengths(paragraph: Paragraph, organ: tuple[tuple[Structure, ...], int]) -> bool:
    measures = paragraph.language.measures
    words = _sentence_before(paragraph, organ[1])
    dimension = next((measures.dimensions[word] for word in words if word in measures.dimension_nouns), "length")
    return dimension == "length" and not measures.no_size.intersection(words)


def _sentence_before(paragraph: Paragraph, at: int) -> list[str]:
    """Its words, the nearest first."""
    words = [token.text for token in reversed(paragraph.tokens[max(0, at - 80) : at])]
    return words[: words.index(".")] if "." in words else words


def _in_its_list(paragraph: Paragraph, name: SizeName, last: SizeName | None) -> SizeName:
    """`last` is the size just before. "Head length 2, width 1" measures the head, and "tarsus 1, total 5" a leg."""
    before = word_at(paragraph.tokens, name.first - 1)
    if last and before != "." and last.path:
        if name.path == WHOLE and last.path[0].organ in paragraph.language.measures.spider_leg:
            return replace(name, path=(Structure("leg"),))
        return replace(name, path=name.path or last.path)
    if name.path == WHOLE and before in (",", "(") and paragraph.written(name.first).islower():
        return replace(name, path=())
    return name


def _sizes_after(paragraph: Paragraph, name: SizeName) -> tuple[list[Found], int]:
    """The sizes of one name: more than one where they are given by sex or by specimen."""
    found: list[Found] = []
    at = name.after
    while (gap := _gap(paragraph, at, first=not found)) and (
        read := read_size(paragraph.tokens, gap[0], paragraph.language)
    ):
        quantities, after = read
        if not _is_size(paragraph, name, quantities[0], after) or (
            found and not _continues(paragraph, at, gap[0], after)
        ):
            break
        sex = gap[1] or _sex_after(paragraph, after)
        found += [
            Found(replace(each, character=each.character or name.character), name.path, sex) for each in quantities
        ]
        at = after
    unit = next((each.quantity.unit for each in found if each.quantity.unit), None)
    return [replace(each, quantity=replace(each.quantity, unit=each.quantity.unit or unit)) for each in found], at


def _gap(paragraph: Paragraph, at: int, *, first: bool) -> tuple[int, str | None] | None:
    """Where the next number starts, if only fillers, brackets and asides lead to it, and the sex that they name."""
    tokens, measures = paragraph.tokens, paragraph.language.measures
    sex, aside, limit = None, False, min(len(tokens), at + _LONGEST_GAP)
    while at < limit:
        word = tokens[at].text
        if tokens[at].kind == NUMBER or (
            word not in measures.before_size and read_size(tokens, at, paragraph.language) and word != "to"
        ):
            return at, sex
        if word == "to" and kind_at(tokens, at + 1) == NUMBER:
            return at, sex
        if close := closing_bracket(tokens, at):
            if first and kind_at(tokens, at + 1) == NUMBER and not _number_follows(paragraph, close):
                return at + 1, sex
            at = close
        elif word in measures.asides and first:
            aside = True
        elif (
            word not in measures.before_size and word not in measures.sexes and not (aside and tokens[at].kind == WORD)
        ):
            return None
        sex = measures.sexes.get(word, sex)
        aside, at = aside and tokens[at].kind != MARK, at + 1
    return None


def _number_follows(paragraph: Paragraph, at: int) -> bool:
    return NUMBER in (kind_at(paragraph.tokens, at + 1), kind_at(paragraph.tokens, at + 2))


def _continues(paragraph: Paragraph, start: int, number: int, after: int) -> bool:
    """Whether a further number is said to be that of another sex or specimen."""
    measures = paragraph.language.measures
    between = {token.text for token in paragraph.tokens[start:number]}
    near = between | {token.text for token in paragraph.tokens[after : after + 3]}
    return "." not in between and bool(near & {*measures.sexes, *measures.specimens})


def _sex_after(paragraph: Paragraph, at: int) -> str | None:
    """ "14 mm ♂," and "14 mm (males)"."""
    at += word_at(paragraph.tokens, at) in ("(", "in")
    closes = word_at(paragraph.tokens, at + 1) in (",", ")", ";", ".", "and")
    return paragraph.language.measures.sexes.get(word_at(paragraph.tokens, at)) if closes else None


def _is_size(paragraph: Paragraph, name: SizeName, quantity: Quantity, after: int) -> bool:
    tokens, measures = paragraph.tokens, paragraph.language.measures
    following, earlier = word_at(tokens, after), _sentence_before(paragraph, name.first)
    if quantity.character not in (None, name.character) or not paragraph.text[quantity.end - 1 : quantity.end].strip():
        return False
    if {"vs", "versus"}.intersection(earlier[:6]) or following in measures.elsewhere[1:]:
        return False
    if quantity.unit:
        return True
    written = paragraph.text[quantity.start : quantity.end]
    if (
        "/" in written
        or written.isalpha()
        or not (
            following in _ENDS
            or (paragraph.written(after)[:1].isupper() and "." in written and kind_at(tokens, after + 1) == NUMBER)
        )
    ):
        return False
    coded = name.after == name.first + 1 and paragraph.written(name.first).isupper()
    nearby = earlier[:2] if coded else earlier
    return not measures.relative.intersection(nearby) or nearby[:3] == [":", "ratios", "and"][: len(nearby)]


def _size_before(paragraph: Paragraph, name: SizeName) -> list[Found]:
    """ "41 mm SVL", "8-11 mm in SL"."""
    tokens = paragraph.tokens
    unit = name.first - 1 - (word_at(tokens, name.first - 1) == "in")
    if not name.path or (name.path == WHOLE and name.after > name.first + 1) or kind_at(tokens, unit) != UNIT:
        return []
    first = unit - 1 - (word_at(tokens, unit - 2) == "to" and kind_at(tokens, unit - 3) != NUMBER)
    first -= 2 * (word_at(tokens, first - 1) == "to" and kind_at(tokens, first - 2) == NUMBER)
    read = read_size(tokens, max(first, 0), paragraph.language)
    return [Found(replace(read[0][0], character=name.character), name.path)] if read else []
