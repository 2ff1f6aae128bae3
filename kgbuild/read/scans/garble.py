"""Whether a text layer is garbled, as by a font with no table of its characters. No language's words are used."""

import math
import re
import unicodedata

_LETTERS = dict(
    zip(
        "eainrostlucdmphgbfvkywzjxq",
        (115, 95, 80, 70, 65, 65, 65, 62, 52, 40, 36, 35, 30, 28, 20, 17, 15, 12, 12, 12, 12, 10, 8, 6, 4, 4),
        strict=True,
    )
)
"""Roughly how often each is met in the languages that use the Latin alphabet."""
_ODDS = {letter: math.log2(len(_LETTERS) * share / sum(_LETTERS.values())) for letter, share in _LETTERS.items()}
_LOWEST_ODDS = -0.1
"""In bits for a letter, against letters drawn by lot. Text has about 0.4, and text in a shifted alphabet -0.6."""
_FEWEST_WORDS = 12
_FEWEST_CHARACTERS = 40
_MOST_MALFORMED = 0.4

_ADDRESS = re.compile(r"\S*(?:://|www\.|doi|@\w+\.)\S*")
_RULE = re.compile(r"([^\w\s\x00-\x1f\ue000-\ufffd]|_)(?: ?\1){2,}")
_WORD = re.compile(r"[a-z]{4,}")
_MALFORMED = re.compile(
    r"""  [\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd■□] | \(cid:\d    # no character at all
        | [!#$%&*@\\^`{|}~<>?] [^\W_]* [!#$%&@\\^`{|}~<>"]                  # signs where letters should be
        | [A-Za-z] [!#$%*@\\^`{|}~<>;] [A-Za-z]
        | [#$] (?! \d+ \W? $ ) . | [\d!"&'()*+/] [#$] | [!"&'(*] [!"&'*+/] \d | \d [*+] [\d$'(]
        | [a-z] [A-Z] [a-z]* [A-Z] | [a-z] \d [a-z]
        | [\xa1-\xaf\xb6-\xbb\xbf-\xd6\xd8-\u024f]{3}                       # nothing but accents
    """,
    re.X,
)
_LONGEST_WORD = 200


def is_garbled(text: str) -> bool:
    tokens = [token[:_LONGEST_WORD] for token in _RULE.sub(" ", text).split()]
    tokens = [token for token in tokens if not _ADDRESS.match(token)]
    length = sum(map(len, tokens))
    malformed = sum(len(token) for token in tokens if _MALFORMED.search(token))
    return length >= _FEWEST_CHARACTERS and (malformed > _MOST_MALFORMED * length or _is_cipher(tokens, length))


def _is_cipher(tokens: list[str], length: int) -> bool:
    """A page of numbers or of another script has too few Latin words to be judged by them."""
    words = _WORD.findall(unicodedata.normalize("NFD", " ".join(tokens)).encode("ascii", "ignore").decode().lower())
    if len(set(words)) < _FEWEST_WORDS or 4 * sum(map(len, words)) < length:
        return False
    letters = "".join(set(words))
    return sum(map(_ODDS.__getitem__, letters)) < _LOWEST_ODDS * len(letters)
