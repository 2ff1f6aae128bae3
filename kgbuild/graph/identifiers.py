"""The identifier under which a record is reviewed and published.

It comes from the taxon and the words of the record's sentence. So it outlasts edits elsewhere in the document, other
options, another base IRI and a better recogniser, none of which a node's IRI does. In a store, a record
that takes the place of another inherits that one's identifier instead: see `store.succession`.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from kgbuild.core.model import Record
from kgbuild.graph.nodes import UUID_LENGTH, uuid_of

_LEANS_ON_ANOTHER = re.compile(r"same|ibid|idem|dataas")
_NO_LETTERS = re.compile(r"[^\w♂♀]+")
_SHORT = 30


def record_identifiers(kind: str, records: Sequence[Record], text: str) -> Iterator[str]:
    """A specimen that says little by itself is told apart by the one before it, and equal ones by their order."""
    seen: Counter[str] = Counter()
    last: dict[str, str] = {}
    for record in records:
        taxon = record.taxon.misspelt or record.taxon.canonical
        start, end = record.sentence
        sentence = _letters(text[max(start, record.start - 1000) : min(end, record.end + 1000)])
        leans = kind == "dwc:Occurrence" and (len(sentence) < _SHORT or _LEANS_ON_ANOTHER.search(sentence))
        own = _letters(text[record.start : record.end])
        content = "\t".join([kind, taxon, sentence, own, last.get(taxon, "") if leans else ""])
        seen[content] += 1
        last[taxon] = f"urn:uuid:{uuid_of(f'{content} {seen[content]}')}"
        yield last[taxon]


def another_identifier(taken: str, node: str) -> str:
    """For a record whose own identifier another has inherited."""
    return f"urn:uuid:{uuid_of(f'{taken} {node[-UUID_LENGTH:]}')}"


@lru_cache(maxsize=16)
def _letters(words: str) -> str:
    return _NO_LETTERS.sub("", unicodedata.normalize("NFKC", words.replace("º", "")).lower())
