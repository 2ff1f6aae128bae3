"""A text split into treatments, and each section given its taxon."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kgbuild.core.copies import changed
from kgbuild.core.model import Markup, Name, Section, Span, Treatment
from kgbuild.extract.outline import nomenclature
from kgbuild.extract.outline.afterthoughts import without_afterthoughts
from kgbuild.extract.outline.common_names import common_names
from kgbuild.extract.outline.edges import with_mended_edges
from kgbuild.extract.outline.emphasis import with_emphasis
from kgbuild.extract.outline.endings import own_count
from kgbuild.extract.outline.headings import Heading, close_above, found_headings, marked_headings
from kgbuild.extract.outline.listed_names import entries, without_idle_names
from kgbuild.extract.outline.pieces import Piece, pieces
from kgbuild.extract.outline.sections import Passage, passages
from kgbuild.extract.outline.sentences import trim
from kgbuild.extract.outline.tagger import Tagged, tag
from kgbuild.extract.outline.wording import is_telegraphic
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.places import lookup
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import implied_parent, is_plausible, is_species_or_below, match_name

_FEWEST_COMMAS = 2


@dataclass(frozen=True, slots=True)
class Outline:
    treatments: tuple[Treatment, ...]
    sections: tuple[Section, ...]


@dataclass(frozen=True, slots=True)
class Opening:
    """The headings that are open where a part of a longer text starts, and whether it starts `inside` the last."""

    above: tuple[Name, ...] = ()
    inside: bool = False


def outline(
    text: str,
    language: Language,
    markup: Markup = Markup(),
    opening: Opening = Opening(),
    *,
    all_description: bool = False,
) -> Outline:
    """The outline of a clean text. It depends on no other document. Unlabelled prose is of kind `text`."""
    tagged = _tagged(text, markup, language)
    if markup.treatments:
        headings = list(marked_headings(text, tagged, markup.treatments, language))
    else:
        headings = list(found_headings(text, tagged, opening.above, language))
    above = list(opening.above)
    marked_ends = {each.start: each.end for each in markup.treatments}
    treatments: list[Treatment] = []
    sections: list[Section] = []
    resumed = Heading(0, 0, above[-1] if opening.inside else None)
    for heading, end in zip([resumed, *headings], [*(each.start for each in headings), len(text)], strict=True):
        body = _between(text, tagged, heading.end, end, language)
        found = passages(text, body, markup.sections, language, all_description=all_description)
        found = found if all_description else list(without_afterthoughts(text, found, language))
        if markup.treatments:
            count = bisect_left(found, marked_ends.get(heading.start, end), key=lambda each: each.section.start)
        else:
            count = len(found) if all_description else own_count(text, found, language)
        own = list(_given_to(heading.name, text, found[:count], language))
        if heading is not resumed:
            sections.append(Section(heading.start, heading.end, "heading", taxon=heading.name))
            treatments += [_treatment(text, heading, heading.name, own, above, language)] if heading.name else []
        sections += [*own, *(each.section for each in found[count:])]
    return Outline(tuple(treatments), tuple(sections))


def _tagged(text: str, markup: Markup, language: Language) -> list[Tagged]:
    """Where a file does not mark its treatments, the model reads the running text without captions and indexes."""
    asides = [] if markup.treatments else [each for each in markup.sections if each.kind == "caption" and each.label]
    running, aside = list[Piece](), list[Tagged]()
    found = list(pieces(text, language, _cuts(markup)))
    listed = set() if markup.treatments else entries(text, found)
    for piece in found:
        at = bisect_right(asides, piece.start, key=lambda each: each.start)
        if (listed and piece in listed) or (at and piece.end <= asides[at - 1].end):
            aside.append(Tagged(piece, "caption", 0))
        else:
            running.append(piece)
    tagged = with_emphasis(list(tag(text, running, language)), markup.emphasis)
    tagged = tagged if markup.treatments else without_idle_names(text, tagged)
    return sorted([*with_mended_edges(text, tagged, language), *aside], key=lambda each: each.piece.start)


def _cuts(markup: Markup) -> set[int]:
    """Where the markup is sure that a paragraph starts or ends."""
    sure = [Span(each.start, each.end) for each in markup.sections if each.label]
    return {at for span in (*sure, *(each.heading for each in markup.treatments)) for at in span}


def _between(text: str, tagged: Sequence[Tagged], start: int, end: int, language: Language) -> list[Tagged]:
    """The pieces from one heading to the next. The first may be what the heading left of its own."""
    first = bisect_right(tagged, start, key=lambda each: each.piece.end)
    found = list(tagged[first : bisect_left(tagged, end, key=lambda each: each.piece.start)])
    if not found or found[0].piece.start >= start:
        return found
    piece = found[0].piece
    start = piece.end - len(text[start : piece.end].lstrip(" \n.,:;-"))
    cited = nomenclature.citation_end(text, start, piece.end, language)
    kind = found[1].kind if found[1:] and not piece.last and found[1].kind != "heading" else "front"
    kind = "description" if _describes(text[cited : piece.end], language) else kind
    rest = ((Span(start, cited), "synonymy"), (trim(text, cited, piece.end), kind))
    left = (Tagged(piece._replace(start=a, end=b, label=None, lead=None), kind, 0) for (a, b), kind in rest if a < b)
    return [*left, *found[1:]]


def _describes(words: str, language: Language) -> bool:
    """Whether what runs on from a name is a string of terms, as an old Latin diagnosis is."""
    return words.count(",") >= _FEWEST_COMMAS and is_telegraphic(words.strip(), language)


def _given_to(taxon: Name | None, text: str, found: Sequence[Passage], language: Language) -> Iterator[Section]:
    """In a list of material, another species' name heads its own specimens, until the next label."""
    cited, label, named_last = None, None, False
    for passage in found:
        section = passage.section
        if section.label != label and not language.labels.kept.match(section.label or ""):
            cited, label = cited if named_last else None, section.label
        named_last = False
        if taxon and section.kind == "material":
            if not is_species_or_below(taxon) and (passage.tag == "type" or section.label == "type"):
                section = changed(section, kind="text")  # the type of a genus is a species
            elif name := _name_over_specimens(text, section, taxon, language, among_others=bool(cited)):
                cited = None if name.canonical == taxon.canonical else name
                named_last = _is_only(name, text[section.start : section.end])
        yield changed(section, taxon=(cited or taxon) if section.kind == "material" else taxon)


def _is_only(name: Name, line: str) -> bool:
    """Whether the line has no more than the name, and perhaps its figures in brackets."""
    return len(line.rsplit(" (", 1)[0] if line.endswith(")") else line) <= len(name.scientific) + 1


def _name_over_specimens(
    text: str, section: Section, taxon: Name, language: Language, *, among_others: bool
) -> Name | None:
    match = match_name(text, language, section.start, section.end)
    if not match or not is_species_or_below(match.name) or not is_plausible(match.name, language):
        return None
    genus, epithet, *_ = match.name.canonical.split()
    alone = text[match.end : min(section.end, match.end + 2)] in ("", ".", ": ", ":")
    compared = among_others or (section.label or "").startswith(language.labels.comparative)
    if genus == taxon.canonical.split()[0] and compared:
        return match.name
    place = text[section.start : match.bare_end].isupper() or lookup(f"{genus} {epithet}")
    return match.name if alone and not place and gazetteer.is_epithet(epithet) else None


def _treatment(
    text: str, heading: Heading, name: Name, sections: Sequence[Section], above: list[Name], language: Language
) -> Treatment:
    """It also takes its place among the headings `above`."""
    close_above(above, name)
    parent = implied_parent(name) or (above[-1] if above else None)
    above.append(name)
    synonyms: dict[str, Name] = {}
    common = list(heading.common_names)
    for section in sections:
        if section.kind == "nomenclature":
            cited = nomenclature.synonyms(text, section.start, section.end, name, language)
            synonyms = {each.canonical: each for each in cited} | synonyms
        elif section.kind == "vernacular":
            common += common_names(text[section.start : section.end], language)
    end, span = sections[-1].end if sections else heading.end, Span(heading.start, heading.end)
    listed = tuple(synonyms[key] for key in sorted(synonyms))
    return Treatment(heading.start, end, span, name, parent, listed, tuple(dict.fromkeys(common)))
