"""Entities that take part in no link: those of citations and museums, and taxa named only for comparison."""

import re

from kgbuild.core.model import Entity
from kgbuild.languages.scientific_names import JOURNAL_WORD

_IN_TITLE = re.compile(rf"\b{JOURNAL_WORD}\.?(?:\s+(?:in|of|de|des|du))?[\s,(]*$")
_TITLE_FOLLOWS = re.compile(rf"[\s,.]*(?:in\s+)?{JOURNAL_WORD}\.?\s")
_YEAR_FOLLOWS = re.compile(
    r"(?:\s+(?:et al\.?|(?:and|&)\s+(?:[A-Z]\. ?)*[A-Z]\w+))?,?\s*\(?(?:1[789]|20)\d\d[a-z]?\s*[):;,]"
)
_MUSEUM_BEFORE = re.compile(
    r"(?:Museum|Herbarium|Herb\.|University|Institute|Academy|Gardens?|Press|deposited|preserved"
    r"|housed)(?:[^.;()•]{0,30}(?:,| in| at| of))?\s*(?:the )?$"
)
_MUSEUM_FOLLOWS = re.compile(
    r"(?:'s)?\s+(?:[A-Z]\w+ ){0,2}(?:Mus\b|Museum|Herbarium|University|Institute|Academy|Botanic)"
)
_NAMING = re.compile(
    r"(?:named|described|honou?r|dedicated|determined|det\.|identified|according|referred|figured|published"
    r"|cited|fide|teste|sensu)\b[^.;]{0,25}$"
)
_COMPARED = re.compile(
    r"\b(?:allied|related|similar|close|akin|near|nearest|resembl\w+|differ\w*|distinguish\w*|distinct"
    r"|separat\w+|confused|compar\w+"
    r"|mistaken|than|unlike|like|as in|as|cf\.|non|not|associat\w+|together|company|along|parasitic"
    r"|epiphytic|(?:bark|wood|trunks?|roots|leaves|flowers|nests?) of|feeds?|feeding|host|reared|growing)"
    r"(?:\s+\w+){0,3}?\s*(?:\b(?:to|from|with|for|on|of)\s+)?(?:the |that of |those of )?$"
)
_YEAR = re.compile(r"\(?(?:1[789]|20)\d\d[a-z]?\)?\.?")


def is_incidental(text: str, target: Entity) -> bool:
    """Whether a place, a person or a time belongs to a citation, an institution, or the naming of a taxon."""
    before = text[max(0, target.start - 60) : target.start]
    if target.type == "Habitat":
        return False
    if target.type == "TemporalExpression":
        cited = bool(
            re.search(r"(?:[A-Z][\w.]*|al\.|\d)[\s,]*\($|(?:^|\n)$|[A-Z][a-z]+,? $", before)
        ) and not re.search(r"\d[,)] $", before)
        cited |= bool(re.match(r"\. [A-Z][a-z]+ [a-z]{4}", text[target.end : target.end + 30])) and before.endswith(
            ". "
        )
        in_reference = bool(re.search(rf"\b{JOURNAL_WORD}[^a-z]*(?:[a-z]{{1,3}}\.[^a-z]*)*$", before))
        return (cited and bool(_YEAR.fullmatch(text, target.start, target.end))) or (
            in_reference and not re.search(r"\bF[lr]\.\s*$|\bF[lr]\. [A-Z][a-z.]+[,; -]+$", before)
        )
    if target.type == "Person":
        return bool(
            _YEAR_FOLLOWS.match(text, target.end) or _TITLE_FOLLOWS.match(text, target.end) or _NAMING.search(before)
        )
    return bool(_IN_TITLE.search(before) or _MUSEUM_BEFORE.search(before) or _MUSEUM_FOLLOWS.match(text, target.end))


def is_compared(text: str, taxon: Entity, sentence_start: int) -> bool:
    """Whether a taxon is named as a likeness, a neighbour or a host of the one that the text is about."""
    return bool(_COMPARED.search(text, max(sentence_start, taxon.start - 60), taxon.start))
