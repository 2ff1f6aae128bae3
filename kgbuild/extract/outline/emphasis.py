"""What the type of a printed text says of its headings. The model knows no fonts, so this corrects its verdicts."""

from collections.abc import Iterator, Sequence

from kgbuild.core.model import Emphasis
from kgbuild.extract.outline.pieces import names_species
from kgbuild.extract.outline.tagger import FACTS, Tagged

_CANDIDATE = 0.05
_SURE = 0.9
_BOLD_ODDS = 30
_ITALIC_ODDS = 2
_LISTS = frozenset({"key", "references", "caption"})
_LONGEST_LINE = 120
_SHORTEST_NAME = 5


def with_emphasis(tagged: Sequence[Tagged], emphasis: Sequence[Emphasis]) -> list[Tagged]:
    """A name in bold is likely a heading. Where headings are bold, a name that is not needs facts of its own."""
    starts = {each.start: each for each in emphasis}
    found = [_raised(each, starts.get(each.piece.start)) for each in tagged]
    bold = {
        i for i, each in enumerate(found) if each.kind == "heading" and _is_bold(each, starts.get(each.piece.start))
    }
    if any(names_species(found[i].piece) for i in bold):
        for i in list(_idle(found, bold)):
            found[i] = Tagged(found[i].piece, "synonymy" if found[i].kind == "heading" else found[i].kind, 0)
    return found


def _is_bold(tagged: Tagged, emphasis: Emphasis | None) -> bool:
    """More than the number before a name."""
    lead = tagged.piece.lead
    return bool(
        emphasis and emphasis.bold and emphasis.end >= (lead.end - 1 if lead else emphasis.start + _SHORTEST_NAME)
    )


def _raised(tagged: Tagged, emphasis: Emphasis | None) -> Tagged:
    piece = tagged.piece
    if not (emphasis and piece.lead and piece.lead.likely) or tagged.kind in _LISTS:
        return tagged
    bold, alone = _is_bold(tagged, emphasis), piece.last and piece.end - piece.start < _LONGEST_LINE
    if bold and names_species(piece) and (alone or tagged.kind == "synonymy"):
        return Tagged(piece, "heading", max(tagged.heading, _SURE))
    odds = _BOLD_ODDS if bold else _ITALIC_ODDS if alone else 1
    heading = odds * tagged.heading / (1 + (odds - 1) * tagged.heading)
    return Tagged(piece, "heading" if bold and heading > 0.5 else tagged.kind, heading)


def _idle(tagged: Sequence[Tagged], bold: set[int]) -> Iterator[int]:
    """Of the candidates in a row with no facts between them, those in plain type that head nothing."""
    row: list[int] = []
    for i, each in enumerate(tagged):
        if i in bold:
            yield from _unneeded(tagged, row, bold, heads_facts=False)
            row = [i]
        elif each.kind == "heading" or each.heading >= _CANDIDATE:
            row.append(i)
        elif each.kind in FACTS:
            yield from _unneeded(tagged, row, bold, heads_facts=True)
            row = []
    yield from _unneeded(tagged, row, bold, heads_facts=False)


def _unneeded(tagged: Sequence[Tagged], row: Sequence[int], bold: set[int], *, heads_facts: bool) -> list[int]:
    """Names after a species in bold are its synonyms. Higher taxa may well be set in another type."""
    settled = bool(row and row[0] in bold and names_species(tagged[row[0]].piece))
    plain = [i for i in row if i not in bold]
    if settled:
        return [i for i in plain if heads_facts or not _names_higher_taxon(tagged[i])]
    return [] if heads_facts else [i for i in plain if not _names_higher_taxon(tagged[i])]


def _names_higher_taxon(tagged: Tagged) -> bool:
    lead = tagged.piece.lead
    return bool(lead and lead.likely and lead.word == lead.genus)
