"""JATS articles, with the treatments of the TaxPub extension if they have any."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from kgbuild.core.model import Document, Entity, Markup, Name, Section, SectionKind, Source, Span, Specimen, Treatment
from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import parse_name
from kgbuild.languages.section_labels import kind_of_label
from kgbuild.read.builder import Builder, Element, Kind, spanned, words_in
from kgbuild.read.grids import cell_gaps_in, tables_in
from kgbuild.read.marks import flattened, name_from, subdivision_from
from kgbuild.read.sources import source_of

_KINDS = {
    **dict.fromkeys(
        "front treatment-meta object-id ref-list ack supplementary-material fn math alt-text graphic".split(), Kind.SKIP
    ),
    **dict.fromkeys("p title sec treatment-sec nomenclature nomenclature-citation list-item tr".split(), Kind.BLOCK),
    **dict.fromkeys("fig table-wrap taxon-treatment nomenclature-citation-list caption".split(), Kind.BLOCK),
    **dict.fromkeys("td th label break taxon-authority taxon-status comment".split(), Kind.WORD),
}
_ASIDES = ("fig", "table-wrap")
_LINK = "{http://www.w3.org/1999/xlink}href"


def read_taxpub(file: str, root: Element) -> Document:
    for part in root.iter("taxon-name-part"):
        if part.getprevious() is not None and not part.getprevious().tail:  # type: ignore[union-attr]
            part.text = f" {part.text or ''}"
    out = Builder()
    spans = out.walk(root, lambda element: _KINDS.get(element.tag, Kind.INLINE))
    sections = [
        Section(*span, kind, kind)
        for element, span in spanned(root.iter("treatment-sec", "nomenclature-citation-list", *_ASIDES), spans)
        if (kind := _section_kind(element))
    ]
    treatments = list(_treatments(root, spans, out.text))
    markup = Markup(
        flattened(own for own, _ in treatments),
        tuple(sections),
        tuple(
            Entity("Taxon", *span, name_from(_parts(name))) for name, span in spanned(root.iter("taxon-name"), spans)
        ),
        tuple(_specimens(root, spans)),
        flattened(replace(own, name=part) for own, part in treatments if part),
    )
    return Document(
        file,
        out.text,
        source=_source(root),
        markup=markup,
        plain=False,
        tables=tables_in(root, spans),
        cell_gaps=cell_gaps_in(root, spans),
    )


def _section_kind(element: Element) -> SectionKind | None:
    if element.tag != "treatment-sec":
        return "caption" if element.tag in _ASIDES else "nomenclature"
    titles = (words_in(element.find("title")), element.get("sec-type"))
    return next(filter(None, (kind_of_label(title, language_for()) for title in titles if title)), None)


def _parts(name: Element) -> dict[str, str]:
    return {
        part.get("taxon-name-part-type", ""): part.get("reg") or words_in(part) or ""
        for part in name.iter("taxon-name-part")
    }


def _treatments(root: Element, spans: dict[Element, Span], text: str) -> Iterator[tuple[Treatment, Name | None]]:
    """Each with the part of a genus that its tags name, if any."""
    for treatment, span in spanned(root.iter("taxon-treatment"), spans):
        head, tagged = treatment.find("nomenclature"), treatment.find("nomenclature//taxon-name")
        if head is None or tagged is None or tagged not in spans:
            continue
        parts = _parts(tagged)
        rank = None if "species" in parts else next(reversed(parts), None)
        above = {
            each.get("content-type", ""): words_in(each) or ""
            for each in treatment.iterfind("treatment-meta//named-content")
        }
        authority = words_in(head.find("taxon-authority")) or ""
        name: Name | None = name_from(above | parts | {"authority": authority}, rank) if parts else None
        if name := name or parse_name(f"{text[slice(*spans[tagged])]} {authority}"):
            stop = text.find("\n\n", spans[tagged].end, spans[head].end)
            heading = Span(spans[head].start, spans[head].end if stop < 0 else stop)
            yield Treatment(heading.start, span.end, heading, name), subdivision_from(parts | {"authority": authority})


def _specimens(root: Element, spans: dict[Element, Span]) -> Iterator[Specimen]:
    """Citations, and the list items in which a data journal has its records as Darwin Core fields."""
    for element, span in spanned(root.iter("material-citation", "list-item"), spans):
        fields = [(each.get("content-type", ""), words_in(each)) for each in element.iter("named-content")]
        terms = {kind[4:]: words for kind, words in fields if kind.startswith("dwc:") and words}
        if element.tag == "material-citation":
            yield Specimen(*span, terms)
        elif len(terms) > 1 and element.find(".//list-item") is None and element.find(".//material-citation") is None:
            yield Specimen(*span, terms, exact=True)


def _source(root: Element) -> Source:
    about = root.find("front/article-meta")
    if about is None:
        cited = root.find(".//treatment-meta/mixed-citation")
        return Source() if cited is None else _cited_source(cited)
    licences = (each.get(_LINK) or words_in(each.find("license_ref")) for each in about.iterfind("permissions/license"))
    return source_of(
        words_in(about.find("title-group/article-title")),
        _authors(about.iterfind("contrib-group/contrib[@contrib-type='author']//name")),
        words_in(about.find("pub-date/year")),
        words_in(about.find("article-id[@pub-id-type='doi']")),
        words_in(root.find("front/journal-meta//journal-title")),
        next(filter(None, licences), None),
    )


def _cited_source(cited: Element) -> Source:
    """The article that Plazi took a treatment from. The treatment's own title and DOI stand in where it has none."""

    def first(*paths: str) -> str | None:
        return next(filter(None, (words_in(cited.find(path)) for path in paths)), None)

    untagged = words_in(cited) if len(cited) == 0 else None
    dois = ("uri[@content-type='publication-doi']", "*[@pub-id-type='doi']", "*[@ext-link-type='doi']")
    return source_of(
        first(".//article-title", "chapter-title", "named-content[@content-type='treatment-title']") or untagged,
        _authors(cited.iter("name", "string-name")),
        first("year"),
        first(*dois, "uri[@content-type='zenodo-doi']"),
        first("source"),
    )


def _authors(names: Iterable[Element]) -> str:
    parts = ((name.find("surname"), name.find("given-names")) if len(name) else (name,) for name in names)
    return "; ".join(", ".join(filter(None, map(words_in, each))) for each in parts)
