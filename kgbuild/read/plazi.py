"""Plazi's GoldenGATE XML. Its tags were set by software and checked by people, so its attributes only fill gaps."""

import re
from collections.abc import Iterator

from kgbuild.core.model import Document, Entity, Markup, Name, Section, SectionKind, Source, Span, Specimen, Treatment
from kgbuild.read.builder import SOFT, Builder, Element, Kind, spanned, words_in
from kgbuild.read.marks import flattened, name_from, subdivision_from
from kgbuild.read.sources import source_of

_KINDS = {
    **dict.fromkeys(("mods", "pageTitle", "footnote"), Kind.SKIP),
    **dict.fromkeys(("paragraph", "subSubSection", "treatment", "caption", "tr", "keyLead"), Kind.BLOCK),
    **dict.fromkeys(("td", "th"), Kind.WORD),
}
_SECTIONS: dict[str, SectionKind] = {
    "description": "description",
    "diagnosis": "description",
    "materials_examined": "material",
    "distribution": "distribution",
    "biology_ecology": "habitat",
    "reference_group": "nomenclature",
    "vernacular_names": "vernacular",
    "key": "key",
    **dict.fromkeys(("discussion", "etymology", "conservation"), "notes"),
}
_ASIDES: dict[str, SectionKind] = {"caption": "caption", "table": "caption", "key": "key", "bibRef": "references"}
_TERMS = {"country": "country", "latitude": "decimalLatitude", "longitude": "decimalLongitude"}


def read_plazi(file: str, root: Element) -> Document:
    out = Builder()

    def kind(element: Element) -> Kind:
        if page := element.get("pageNumber"):
            out.turn_page(page)
        return _KINDS.get(element.tag, Kind.INLINE)

    # GoldenGATE breaks the line at each tag, whether or not the print had a space there.
    spans = out.walk(root, kind, lambda text: re.sub(r"\A\n|\n\Z", SOFT, text))
    names = {element: _name(element) for element in root.iter("taxonomicName")}
    sections = [
        Section(*span, _SECTIONS.get(element.get("type", ""), "text"))
        for element, span in spanned(root.iter("subSubSection"), spans)
    ]
    sections += [
        Section(*span, _ASIDES[element.tag], element.tag) for element, span in spanned(root.iter(*_ASIDES), spans)
    ]
    markup = Markup(
        flattened(_treatments(root, spans, names)),
        tuple(sorted(sections, key=lambda section: (section.start, -section.end))),
        tuple(Entity("Taxon", *span, names[element]) for element, span in spanned(names, spans)),
        tuple(
            Specimen(*span, {term: element.attrib[key] for key, term in _TERMS.items() if element.get(key)})  # type: ignore[misc]
            for element, span in spanned(root.iter("materialsCitation"), spans)
        ),
        flattened(_treatments(root, spans, {each: subdivision_from(_parts(each)) for each in names})),
    )
    return Document(file, out.text, source=_source(root), pages=out.pages, markup=markup, plain=False)


def _name(element: Element) -> Name | None:
    """A printed epithet outweighs the marked rank, which is "genus" where a bracket or a "?" stands before it."""
    rank = None if element.get("species") in (words_in(element) or "").split() else element.get("rank")
    return name_from(_parts(element), rank)


def _parts(element: Element) -> dict[str, str]:
    return {str(key): str(value) for key, value in element.items()}


def _treatments(root: Element, spans: dict[Element, Span], names: dict[Element, Name | None]) -> Iterator[Treatment]:
    for treatment, span in spanned(root.iter("treatment"), spans):
        first = treatment.find(".//subSubSection[@type='nomenclature']//taxonomicName")
        first = treatment.find(".//taxonomicName") if first is None else first
        if first is not None and first in spans and (name := names[first]):
            heading = spans[next(first.iterancestors("paragraph"), first)]
            yield Treatment(heading.start, span.end, heading, name)


def _source(root: Element) -> Source:
    """The article's DOI, which is not the one that Zenodo gave the treatment."""
    authors = filter(None, map(words_in, root.iterfind("mods/name/namePart")))
    licence = root.get("zenodo-license-document")
    return source_of(
        root.get("masterDocTitle") or words_in(root.find("mods/titleInfo/title")) or root.get("docTitle"),
        "; ".join(authors) or root.get("docAuthor"),
        root.get("docDate") or words_in(root.find("mods//date")),
        words_in(root.find("mods/identifier[@type='DOI']")) or root.get("docSource") or root.get("ID-DOI"),
        root.get("docOrigin") or words_in(root.find("mods/relatedItem/titleInfo/title")),
        None if licence in ("UNSPECIFIED", "CLOSED") else licence,
    )
