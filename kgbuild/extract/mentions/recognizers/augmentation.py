"""Varied copies of a training page, so that a network learns the contexts of names and not the names."""

import random
from collections.abc import Sequence

from kgbuild.core import tables
from kgbuild.extract.mentions.recognizers.pieces import Word
from kgbuild.extract.mentions.recognizers.tagging import AUTHOR, flags

TaggedPage = tuple[Sequence[Word], Sequence[str]]
_MISREADINGS = (
    ("rn", "m"),
    ("m", "rn"),
    ("h", "li"),
    ("e", "c"),
    ("c", "e"),
    ("i", "l"),
    ("l", "i"),
    ("n", "u"),
    ("u", "n"),
    ("a", "o"),
    ("h", "b"),
    ("t", "f"),
    (",", "."),
    (".", ","),
)
SWAPPED, MISREAD = 0.25, 0.02


class Augmenter:
    def __init__(self, pages: Sequence[TaggedPage], seed: int) -> None:
        self.random = random.Random(seed)
        people = {
            word
            for words, tags in pages
            for (word, _), tag in zip(words, tags, strict=True)
            if tag in (AUTHOR, "B-Person", "I-Person")
        }
        self.names = {
            "genus": tables.lines("genera.txt.xz"),
            "epithet": tables.lines("epithets.txt.xz"),
            "place": [key for key, *_ in tables.rows("places.tsv.xz") if key.isalpha() and 3 < len(key) < 11],
            "person": sorted(word for word in people if len(word) > 3 and word.istitle()),
        }

    def __call__(self, page: TaggedPage) -> list[Word]:
        """The page with some names swapped, the same way throughout, and some letters misread as by OCR."""
        swaps: dict[tuple[str, str], str] = {}
        varied = []
        for (word, gap), tag in zip(*page, strict=True):
            if (kind := _kind_of_name(word, tag)) and self.names[kind]:
                if (word, kind) not in swaps:
                    new = self.random.choice(self.names[kind]) if self.random.random() < SWAPPED else word
                    swaps[word, kind] = (
                        new.upper() if word.isupper() else new.lower() if word.islower() else new.title()
                    )
                word = swaps[word, kind]
            if self.random.random() < MISREAD and (fitting := [pair for pair in _MISREADINGS if pair[0] in word]):
                word = word.replace(*self.random.choice(fitting), 1)
            varied.append((word, gap))
        return varied


def _kind_of_name(word: str, tag: str) -> str | None:
    if len(word) < 4 or tag == "O":
        return None
    genus, epithet, _, english, *_ = flags(word)
    if english or not word.isalpha():
        return None
    if tag.endswith("Taxon"):
        return (
            "genus"
            if tag[0] == "B" and genus and word[0].isupper()
            else "epithet"
            if tag[0] == "I" and epithet
            else None
        )
    if not word[0].isupper():
        return None
    return "place" if tag.endswith("Location") else "person" if tag == AUTHOR or tag.endswith("Person") else None
