"""What OCR gets wrong again and again, mended where the context leaves no doubt. No space is added or removed."""

import re

_WIDE_FORMS = {0xFF00 + i: 0x20 + i for i in range(1, 95)} | str.maketrans("。、−", ".,–")
"""The engine reads Chinese too, and now and then uses its signs."""
_AS_DIGITS = str.maketrans("lI|Oo", "11100")

_UNIT = r"(?: [mcdµμ]?m | rnm | mrn | rnrn | crn ) (?![^\W\d]) "
_NUMBER = r"(?! I+[-–—~×x ] ) [\dlI|Oo]{1,4} (?: [.,][\dlI|Oo]{1,3} )?"
"""A Roman numeral, such as that of a leg, is none."""
_BETWEEN = r"(?: [()]?[ ]?[-–—~×x][ ]?[()]? )"
_SIZE = re.compile(rf"(?<![\w.]) {_NUMBER} (?: {_BETWEEN} {_NUMBER} ){{0,7}} (?= \)?[ ]? {_UNIT} )", re.X)
_MISREAD_UNIT = re.compile(r"(?<=\d) (\)?[ ]?) (rnm|mrn|rnrn|crn) \b", re.X)
_DASH = re.compile(r"(?<=\d) (?: 一 | [-–—]{2} ) (?=\d)", re.X)
_DEGREE = re.compile(r"""(?<=\d) [oº˚] (?= [ ]?\d\d?(?:\.\d+)?['′’] [\d."″”'′’ ]{0,9} [NSEW]\b )""", re.X)


def mended(line: str) -> str:
    line = _DEGREE.sub("°", _DASH.sub("–", line.translate(_WIDE_FORMS)))
    line = _SIZE.sub(_in_digits, line)
    return _MISREAD_UNIT.sub(lambda unit: unit[1] + unit[2].replace("rn", "m"), line)


def _in_digits(size: re.Match[str]) -> str:
    """ "l.5 mm" has a digit to show that it is a number. "I mm" may be the head of a column."""
    return size[0].translate(_AS_DIGITS) if re.search(r"\d", size[0]) else size[0]
