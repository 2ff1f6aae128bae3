"""Tables with a taxon in each row. A row is a treatment, and each of its text cells a section."""

import re
from dataclasses import replace

from kgbuild.core.errors import ReadError
from kgbuild.core.model import Document, Markup, Name, Section, Treatment
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import is_plausible, parse_name
from kgbuild.languages.section_labels import kind_of_label
from kgbuild.read.builder import Builder
from kgbuild.read.tables import Table, find_tables, key_of

_TAXON = {"taxon": ("taxon", "scientificName", "taxonName", "speciesName", "latinName", "species", "name", "taxa")}
_ABOUT = {
    "genus": ("genus",),
    "authorship": ("scientificNameAuthorship", "authorship", "authority"),
    "family": ("family",),
    "kingdom": ("kingdom",),
    "page": ("page",),
}
_NO_TEXT = {"id", "no", "taxonid", "rank", "taxonrank", "order", "class", "phylum", "author", "authors", "year", "doi"}
_NO_TEXT |= {"source", "title", "reference", "citation", "url", "license", "licence"}


def read_taxon_table(file: str, data: bytes) -> Document:
    out, treatments = Builder(), []
    sections: list[Section] = []
    for table in find_tables(file, data, _TAXON, _ABOUT, lambda about: _name(about)[1] is not None):
        for _, cells in table.records():
            about = table.wanted(cells)
            if "page" in about:
                out.turn_page(about["page"])
            written, name = _name(about)
            heading = out.paragraph(written)
            own = _write_cells(out, table, cells)
            sections += own
            if name:
                treatments.append(Treatment(heading.start, max([heading.end, *(s.end for s in own)]), heading, name))
    if not treatments or not sections:
        raise ReadError(f"the table has no {'text beside its names' if treatments else 'scientific name in any row'}")
    return Document(file, out.text, pages=out.pages, markup=Markup(tuple(treatments), tuple(sections)), plain=False)


def _name(about: dict[str, str]) -> tuple[str, Name | None]:
    genus = about.get("genus", "") if about["taxon"].lstrip("× ")[:1].islower() else ""
    author = about.get("authorship", "")
    taxon = re.sub(r"</?\w{1,6}>|&nbsp;|[*_]", " ", about["taxon"])  # italics, as HTML or Markdown
    written = " ".join(f"{genus} {taxon} {'' if author in taxon else author}".split())
    name = parse_name(written) if taxon else None
    if (
        not name
        or "." in name.canonical
        or (
            language_for().dictionary.is_word(name.canonical.split()[0].lower())
            and not is_plausible(name, language_for())
        )
    ):
        return written, None
    kingdom, family = (about.get(rank, "").title() or None for rank in ("kingdom", "family"))
    return written, replace(name, kingdom=kingdom, family=family)


def _write_cells(out: Builder, table: Table, cells: list[str]) -> list[Section]:
    """A column named after an organ lends its cells their subject."""
    sections = []
    for i, (heading, cell) in enumerate(zip(table.headings, cells, strict=False)):
        if cell.strip() and i not in table.places.values() and key_of(heading) not in _NO_TEXT:
            kind = kind_of_label(heading, language_for())
            if (
                not kind
                and key_of(heading) != "text"
                and singular(heading.lower(), language_for()) in glossary().organs
            ):
                named = cell.lower().startswith(heading.lower()[:3])
                kind, cell = "description", cell if named else f"{heading.capitalize()} {cell}"
            out.gap("\n\n")
            spans = []
            for line in cell.splitlines():
                spans += [out.add(line)] if line.strip() else []
                out.gap("\n" if line.strip() else "\n\n")
            sections.append(Section(spans[0].start, spans[-1].end, kind or "text", kind or "text"))
    return sections
