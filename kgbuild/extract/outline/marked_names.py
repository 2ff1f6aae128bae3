"""The hybrids and the parts of genera among a file's own treatments.

A reader names a treatment by its genus and epithets alone, and the document's key depends on those names.
"""

from collections.abc import Sequence
from dataclasses import replace

from kgbuild.core.model import Markup, Name, Treatment
from kgbuild.extract.outline.heading_names import open_genus, read_heading
from kgbuild.languages.language import Language
from kgbuild.languages.ranks import WITHIN_GENUS
from kgbuild.languages.scientific_names import CROSS, genus_of, implied_parent, is_species_or_below, subdivision


def with_own_names(text: str, markup: Markup, language: Language) -> Markup:
    """The markup, with no hybrid or part of a genus under the name of a parent."""
    treatments: list[Treatment] = []
    above: list[Name] = []
    tagged = {each.start: each.name for each in markup.subdivisions}
    for _, treatment in sorted({each.start: each for each in (*markup.subdivisions, *markup.treatments)}.items()):
        marked = treatment.name
        name = _own_name(text, treatment, tagged.get(treatment.start), above, language)
        treatments.append(replace(treatment, name=replace(name, kingdom=marked.kingdom, family=marked.family)))
        above = [name] if open_genus([name]) or name.rank not in WITHIN_GENUS else above
    return replace(markup, treatments=tuple(treatments))


def _own_name(text: str, treatment: Treatment, tagged: Name | None, above: Sequence[Name], language: Language) -> Name:
    marked = treatment.name
    if is_species_or_below(marked):
        heading = read_heading(text, *treatment.heading, [marked], language)
        return heading.name if heading and _is_hybrid_of(heading.name, marked) else marked
    if tagged and (genus := implied_parent(tagged)):
        above = [genus]
    elif marked.rank == "genus" and marked.canonical.lower() not in text[slice(*treatment.heading)].lower():
        above = [marked]
    heading = read_heading(text, *treatment.heading, above, language)
    if heading and heading.sure and (heading.name.rank in WITHIN_GENUS or _is_hybrid_of(heading.name, marked)):
        return heading.name if not tagged or tagged.rank == heading.name.rank else tagged
    if tagged and not implied_parent(tagged) and (within := open_genus(above)):
        return subdivision(within, tagged.canonical, tagged.rank, tagged.authorship)
    return tagged or marked


def _is_hybrid_of(printed: Name, marked: Name) -> bool:
    """Whether the print shows a hybrid where the tags have it without its sign, or have one of its parents."""
    if "." in printed.canonical or not ("×" in printed.scientific or " notho" in printed.scientific):
        return False
    if CROSS in printed.canonical:
        return genus_of(marked) in printed.canonical.split()
    return f"{printed.canonical} ".startswith(f"{marked.canonical} ")
