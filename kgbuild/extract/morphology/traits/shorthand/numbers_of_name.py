"""The numbers that belong to the name of a size: one, or one for each sex, specimen or member of a series."""

from dataclasses import dataclass

from kgbuild.core.copies import changed
from kgbuild.core.model import Structure
from kgbuild.extract.morphology.tokens import CODE, MARK, NUMBER, UNIT, WORD, closing_bracket, kind_at, word_at
from kgbuild.extract.morphology.traits.measurements import read_size
from kgbuild.extract.morphology.traits.quantity import Quantity
from kgbuild.extract.morphology.traits.shorthand.names import WHOLE, SizeName
from kgbuild.extract.morphology.traits.shorthand.paragraph import Found, Paragraph

ENDS = ("", ",", ";", ".", "(", "[", ")", "]", "/", "and", "or")
_LONGEST_GAP = 24


@dataclass(frozen=True)
class _Next:
    """The token at which a number starts, and the sex that is named on the way to it."""

    at: int
    sex: str | None = None


def sizes_after(paragraph: Paragraph, name: SizeName) -> tuple[list[Found], int]:
    """The sizes, and the token after them. A unit after the last holds for all."""
    if name.is_pair:
        found, after = _pair(paragraph, name)
    else:
        found, after = _series(paragraph, name)
        if not found:
            found, after = _by_specimen(paragraph, name)
    unit = next((each.quantity.unit for each in found if each.quantity.unit), paragraph.unit if name.is_pair else None)
    return [changed(each, quantity=changed(each.quantity, unit=each.quantity.unit or unit)) for each in found], after


def size_before(paragraph: Paragraph, name: SizeName) -> list[Found]:
    """ "41 mm SVL", "8 to 11 mm in SL"."""
    tokens = paragraph.tokens
    unit = name.first - 1 - (word_at(tokens, name.first - 1) == "in")
    if not name.path or (name.path == WHOLE and name.after > name.first + 1) or kind_at(tokens, unit) != UNIT:
        return []
    first = unit - 1
    if word_at(tokens, first - 1) in paragraph.language.measures.at_most:
        first -= 1 + (kind_at(tokens, first - 2) == NUMBER)
    read = read_size(tokens, first, paragraph.language)
    return _named(read[0][:1], name) if read else []


def _named(quantities: list[Quantity], name: SizeName, sex: str | None = None) -> list[Found]:
    return [Found(changed(each, character=each.character or name.character), name.path, sex) for each in quantities]


def _size_at(paragraph: Paragraph, name: SizeName, at: int) -> tuple[list[Quantity], int] | None:
    read = read_size(paragraph.tokens, at, paragraph.language)
    return read if read and _is_size(paragraph, name, read[0][0], read[1]) else None


def _pair(paragraph: Paragraph, name: SizeName) -> tuple[list[Found], int]:
    """ "L/W 800/680" gives a length and a width."""
    first = _first_number(paragraph, name.after)
    length = first and read_size(paragraph.tokens, first.at, paragraph.language)
    if length and word_at(paragraph.tokens, length[1]) == "/" and (width := _size_at(paragraph, name, length[1] + 1)):
        return _named(length[0], name) + _named(width[0], changed(name, character="width")), width[1]
    return [], name.after


def _series(paragraph: Paragraph, name: SizeName) -> tuple[list[Found], int]:
    """ "Lengths of palpomeres 36, 40, 118 µm": the members are numbered, unless each has a code."""
    tokens, found = paragraph.tokens, list[Found]()
    if not name.is_plural or not name.path or not (first := _first_number(paragraph, name.after, codes=True)):
        return [], name.after
    at, after, members = first.at, name.after, 0
    while read := _size_at(paragraph, name, at):
        members, after = members + 1, read[1]
        label = paragraph.written(at - 1) if kind_at(tokens, at - 1) == CODE else str(members)
        organ = Structure(name.path[0].organ, f"{name.path[0].modifier or ''} {label}".strip())
        found += _named(read[0], changed(name, path=(organ, *name.path[1:])))
        if word_at(tokens, after) not in (",", ";", "and"):
            break
        at = after + 1 + (word_at(tokens, after + 1) == "and")
        at += kind_at(tokens, at) == CODE
    absolute = paragraph.unit == "µm" or any(each.quantity.unit or (each.quantity.range.max or 0) < 1 for each in found)
    return (found, after) if members > 2 and absolute else ([], name.after)


def _by_specimen(paragraph: Paragraph, name: SizeName) -> tuple[list[Found], int]:
    found: list[Found] = []
    at, number = name.after, _first_number(paragraph, name.after)
    while number and (read := _size_at(paragraph, name, number.at)):
        if found and not _is_of_another(paragraph, at, read[1]):
            break
        if not found and (both := _of_both_sexes(paragraph, name, number.at)):
            return both
        found += _named(read[0], name, number.sex or _sex_after(paragraph, read[1]))
        at, number = read[1], _number_past_fillers(paragraph, read[1])
    return found, at


def _of_both_sexes(paragraph: Paragraph, name: SizeName, at: int) -> tuple[list[Found], int] | None:
    """ "2.1/2.3" under "male/female", and "2.1 (2.3)" under "male (female)"."""
    if not paragraph.paired_sexes:
        return None
    first, mark, second = paragraph.paired_sexes
    tokens, language = paragraph.tokens, paragraph.language
    between = at + 1 + (kind_at(tokens, at + 1) == UNIT)
    one, other = read_size(tokens[at:between], 0, language), read_size(tokens, between + 1, language)
    if word_at(tokens, between) != mark or not one or not other:
        return None
    return _named(one[0], name, first) + _named(other[0], name, second), other[1] + (mark == "(")


def _first_number(paragraph: Paragraph, at: int, *, codes: bool = False) -> _Next | None:
    """It may stand in brackets, or after a remark on how the size was taken."""
    tokens, measures = paragraph.tokens, paragraph.language.measures
    if (close := closing_bracket(tokens, at)) and kind_at(tokens, at + 1) == NUMBER:
        return _number_past_fillers(paragraph, close + 1) if _leads_on(paragraph, close) else _Next(at + 1)
    if number := _number_past_fillers(paragraph, at, codes=codes):
        return number
    at = (close or at - 1) + 1
    if word_at(tokens, at) not in measures.asides:
        return None
    for end in range(at + 1, min(len(tokens), at + _LONGEST_GAP)):
        if tokens[end].kind in (NUMBER, MARK) or tokens[end].text in measures.sexes or _starts_size(paragraph, end):
            return _number_past_fillers(paragraph, end)
    return None


def _leads_on(paragraph: Paragraph, close: int) -> bool:
    return NUMBER in (kind_at(paragraph.tokens, close + 1), kind_at(paragraph.tokens, close + 2))


def _starts_size(paragraph: Paragraph, at: int) -> bool:
    return read_size(paragraph.tokens, at, paragraph.language) is not None


def _number_past_fillers(paragraph: Paragraph, at: int, *, codes: bool = False) -> _Next | None:
    tokens, measures = paragraph.tokens, paragraph.language.measures
    sex, limit = None, min(len(tokens), at + _LONGEST_GAP)
    while at < limit:
        word = tokens[at].text
        if _starts_size(paragraph, at):
            return _Next(at, sex)
        if close := closing_bracket(tokens, at):
            at = close
        elif not (word in measures.before_size or word in measures.sexes or (codes and tokens[at].kind == CODE)):
            return None
        sex, at = measures.sexes.get(word, sex), at + 1
    return None


def _is_of_another(paragraph: Paragraph, start: int, after: int) -> bool:
    """Whether a further number is said to be that of another sex or specimen."""
    measures = paragraph.language.measures
    between = {token.text for token in paragraph.tokens[start:after]}
    near = between | {
        token.text for token in paragraph.tokens[after : after + 2] if word_at(paragraph.tokens, after) not in ",;."
    }
    return "." not in between and not (near.isdisjoint(measures.sexes) and near.isdisjoint(measures.specimens))


def _sex_after(paragraph: Paragraph, at: int) -> str | None:
    """ "14 mm ♂," and "14 mm (males)"."""
    at += word_at(paragraph.tokens, at) in ("(", "in")
    closes = word_at(paragraph.tokens, at + 1) in (",", ")", ";", ".", "and")
    return paragraph.language.measures.sexes.get(word_at(paragraph.tokens, at)) if closes else None


def _is_size(paragraph: Paragraph, name: SizeName, quantity: Quantity, after: int) -> bool:
    """It is not another taxon's, nor a distance, a ratio or a count."""
    tokens, measures = paragraph.tokens, paragraph.language.measures
    following, earlier = word_at(tokens, after), paragraph.sentence_before(name.first)
    if quantity.character not in (None, name.character) or measures.versus.intersection(earlier[:6]):
        return False
    written = paragraph.text[quantity.start : quantity.end]
    if "/" in written or (following in measures.elsewhere and following not in measures.asides):
        return False
    if quantity.unit:
        return True
    next_name = "." in written and kind_at(tokens, after) == CODE and kind_at(tokens, after + 1) == NUMBER
    if written.isalpha() or not (following in ENDS or following in measures.sexes or next_name):
        return False
    coded = name.after == name.first + 1 and kind_at(tokens, name.first) != WORD
    return coded or not measures.relative.intersection(earlier)
