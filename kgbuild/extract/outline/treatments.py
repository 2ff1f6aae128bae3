"""A text split into treatments, and each paragraph given its kind and its taxon."""

import re
from bisect import bisect_right
from dataclasses import dataclass, replace

from kgbuild.core.model import Markup, Name, Section, SectionKind, Span, Treatment
from kgbuild.extract.outline import nomenclature
from kgbuild.extract.outline.headings import RANKS, Heading, match_heading
from kgbuild.extract.outline.paragraphs import paragraphs
from kgbuild.extract.outline.sentences import trim
from kgbuild.knowledge import gazetteer
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import implied_parent, is_plausible, match_name
from kgbuild.languages.section_labels import Label, Scope, is_subheading, match_label, match_scope

_CAPTION = re.compile(r"(?:Fig(?:ure)?s?|Plates?|Pl|Maps?|Tables?|Text-fig)\.? ?[\dIVX]+\b|urn:|https?:", re.I)
_KEY_LEAD = re.compile(r"(?:\d{1,3} ?[a-c']?[.)]?|[a-c][.)]|[-+]) +(?:\(\d+\)\.? )?[A-Z](?![a-z]?\. )")
_UNKNOWN_GENUS = re.compile(r"\(?\d{1,3}[.)] +[A-Z][a-z]?\. (?:\(\?\) )?[A-Za-z]{3}")
_KEY_END = re.compile(
    r"(?:\. ?){3}|…|[ .]\d{1,3}\.?$|[ .]\d+[a-z]?\. [A-Z][a-z]*\.? [a-z]+"
    r"|[ .][A-Z][a-z]*\.? [a-z]{4,}(?: [(A-Z][^a-z]?.{0,30})?\.?$"
)
_CITATION = re.compile(r"[A-Z][\w'-]+,? (?:[A-Z]\.[ -]?){1,3}[^()\d]{0,120}\(?(?:1[789]|20)\d\d[a-z]?[).:] ")
_SEASON_LINE = re.compile(r"(?:Flowering|Fruiting|Sporulating|Fl\.|Fr\.)[ :]")
_ELEVATION_LINE = re.compile(r"[^.]{3,400}; [\d(][\d()+-]{0,25} m; [A-Za-z]")
_SPECIMEN_LINE = re.compile(r"[^•]{0,80}•")
_COUNTRY_BULLET = re.compile(r"(?:\w+types? )?[A-Z]{3}[^•.;]{0,60}•")
_YEAR_LINE = re.compile(r"\n(?:1[789]|20)\d\d\.\s+$")
_RUNS_ON: tuple[SectionKind, ...] = ("description", "material", "references")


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
    """The outline of a clean text. Unlabelled prose is of kind `text`, or `description` if `all_description`."""
    reader = _Reader(text, "description" if all_description else "text", markup, opening, language)
    for paragraph in paragraphs(text, language, _cuts(markup)):
        reader.read(*paragraph)
    return Outline(tuple(reader.treatments), tuple(reader.sections))


def _cuts(markup: Markup) -> set[int]:
    """Where the markup is sure that a paragraph starts or ends."""
    sure = [Span(each.start, each.end) for each in markup.sections if each.label]
    return {at for span in (*sure, *(each.heading for each in markup.treatments)) for at in span}


def close_above(above: list[Name], name: Name) -> None:
    """Drop the open headings that are no higher than a new one."""
    while above and _depth(above[-1]) >= _depth(name):
        above.pop()


class _Reader:
    """Reads paragraphs in order, keeping the heading, label and scope that govern the next one."""

    def __init__(self, text: str, default: SectionKind, markup: Markup, opening: Opening, language: Language) -> None:
        self.language = language
        self.text, self.default, self.markup = text, default, markup
        self.marked: Section | None = None
        self.cited: Name | None = None
        self.treatments: list[Treatment] = []
        self.sections: list[Section] = []
        self.above = list(opening.above)
        self.taxon = self.above[-1] if opening.inside else None
        self.label: Label | None = None
        self.scope = Scope()
        self.under_heading = False

    def read(self, start: int, end: int) -> None:
        self._enter_marked_section(start, end)
        if heading := self._marked_heading(start, end) if self.markup.treatments else self._heading(start, end):
            self._open(heading, start)
            start = trim(self.text, heading.end, end, ".,").start
            if start < end and (cited := nomenclature.citation_end(self.text, start, end, self.language)) > start:
                self.sections.append(Section(start, cited, "nomenclature", taxon=self.taxon))
                self._record_names("nomenclature", start, cited)
                start = trim(self.text, cited, end).start
        elif not self.markup.treatments and _UNKNOWN_GENUS.match(self.text, start, end):
            self.taxon, self.label = None, None  # a heading all the same, so the last treatment is over
        if start < end:
            self._paragraph(start, end)
        if self.taxon and self.treatments:
            self.treatments[-1] = replace(self.treatments[-1], end=end)

    def _enter_marked_section(self, start: int, end: int) -> None:
        """Find the innermost section that holds a paragraph. A sure one ends the label that ran before it."""
        at = bisect_right(self.markup.sections, start, key=lambda section: section.start)
        self.marked = next(
            (each for each in self.markup.sections[max(0, at - 200) : at][::-1] if each.end >= end), None
        )
        if self.marked and self.marked.label and self.marked.start == start and self.marked.kind != "caption":
            self.label, self.scope = None, Scope()

    def _marked_heading(self, start: int, end: int) -> Heading | None:
        """The name as printed, if it is the one marked. Past the end of a marked treatment there is no taxon."""
        at = bisect_right(self.markup.treatments, start, key=lambda treatment: treatment.start)
        own = self.markup.treatments[at - 1] if at else None
        if own and start >= own.end:
            self.taxon = None
        if own is None or start != own.start:
            return None
        printed = match_heading(self.text, start, end, self.language, own.name)
        if (
            printed
            and printed.name.canonical == own.name.canonical
            and (printed.name.authorship or not own.name.authorship)
        ):
            return replace(printed, name=replace(printed.name, rank=own.name.rank))
        return Heading(replace(own.name, kingdom=None, family=None), min(end, own.heading.end), marked=True)

    def _heading(self, start: int, end: int) -> Heading | None:
        heading = match_heading(
            self.text, start, end, self.language, self.taxon if self.treatments else next(reversed(self.above), None)
        )
        return heading if heading and self._opens_treatment(heading, start, end) else None

    def _opens_treatment(self, heading: Heading, start: int, end: int) -> bool:
        if heading.marked and heading.end == end:
            return True
        if self.label and self.label.kind in ("references", "nomenclature"):
            return False
        if heading.marked or not self.treatments:
            return True
        own = self.treatments[-1]
        lower = heading.name.canonical.startswith(own.name.canonical + " ") or " " not in own.name.canonical
        set_apart = (
            self.text[own.heading.start].isdigit() or self.text[own.heading.start : own.heading.start + 4].isupper()
        )
        if _YEAR_LINE.search(self.text, max(0, start - 8), start) or (set_apart and not lower):
            return False
        if not self.under_heading:
            return bool(heading.name.authorship) or not own.name.authorship
        stops = self.text[end - 1] == ".", self.text[own.heading.end - 1] == "."
        return lower or (stops[0] == stops[1] and heading.name != own.name)

    def _open(self, heading: Heading, start: int) -> None:
        name = heading.name
        close_above(self.above, name)
        parent = implied_parent(name) or (self.above[-1] if self.above else None)
        self.above.append(name)
        span = Span(start, heading.end)
        self.treatments.append(Treatment(*span, span, name, parent, common_names=heading.common_names))
        self.taxon, self.label, self.scope, self.under_heading = name, None, Scope(), True
        self.cited = None
        self.sections.append(Section(*span, "heading", taxon=name))

    def _paragraph(self, start: int, end: int) -> None:
        if self.marked and self.marked.label and self.marked.kind in ("caption", "key", "references"):
            self.sections.append(Section(start, end, self.marked.kind, taxon=self.taxon))
            return
        label = self._read_labels(start, end)
        if label and not re.search("types?$", label.text):
            self.cited = None
        self.under_heading &= not label or label.kind == "nomenclature"
        if label and (start := label.end) >= end:
            return
        kind = self._kind(start, end, label)
        self.under_heading &= kind in ("nomenclature", "caption")
        label = label or self.label
        scope = self.scope if kind in ("description", "text") else Scope()
        listed = kind == "material" or (kind == "text" and self.sections and self.sections[-1].kind == "material")
        taxon = self._cited_taxon(start, end) if listed else self.taxon
        self.sections.append(
            Section(start, end, kind, label.text if label else None, taxon, scope.sex, scope.life_stage)
        )
        if self.taxon and self.treatments:
            self._record_names(kind, start, end)

    def _cited_taxon(self, start: int, end: int) -> Name | None:
        """In a list of material, another species' name heads its own specimens, until the next label."""
        match = match_name(self.text, self.language, start, end)
        if match and " " in match.name.canonical and is_plausible(match.name, self.language):
            after = self.text[match.end : min(end, match.end + 2)]
            if after in ("", ".", ": ", ":") and gazetteer.is_epithet(match.name.canonical.split()[1]):
                self.cited = None if self.taxon and match.name.canonical == self.taxon.canonical else match.name
        return self.taxon and (self.cited or self.taxon)

    def _read_labels(self, start: int, end: int) -> Label | None:
        """Take in the label and the scope with which a paragraph starts."""
        text = self.text
        in_material = bool(self.label and self.label.kind == "material")
        label = (
            None
            if match_scope(text, start, end, self.language) and not text.startswith(("Holo", "Para", "Allo"), start)
            else match_label(text, start, end, self.language)
        )
        if (
            label
            and label.text.endswith(("otype", "otypes", "atype", "atypes"))
            and self._in("description")
            and "•" not in text[start:end]
        ):
            label = None  # it says which specimen is described
        if label and label.text == "type" and self.taxon and " " not in self.taxon.canonical:
            label = replace(label, kind="text")  # the type of a genus is a species
        if label and label.text.startswith(("colo", "measurement", "dimension")):
            self.label = label = replace(label, end=end if label.end == end else start)
        elif label:
            self.label = label if label.end == end or label.kind in _RUNS_ON else None
            self.scope = Scope()
            if label.kind == "references" and label.end == end:
                self.taxon = None
        at = label.end if label else start
        if (
            at < end
            and (not label or label.kind == "description")
            and (scoped := match_scope(text, at, end, self.language, paragraph=not in_material))
        ):
            if in_material and not label and scoped[1] < end and re.search(r"\b(?:1[89]|20)\d\d\b", text[at:end]):
                return None
            self.scope, at = scoped
            self.label = label = Label("description", label.text if label else "description", at)
        elif not label and is_subheading(text, start, end) and self.default == "text" and not self._in("description"):
            self.label = None
        return label

    def _in(self, kind: SectionKind) -> bool:
        return self.label is not None and self.label.kind == kind

    def _kind(self, start: int, end: int, label: Label | None) -> SectionKind:
        text = self.text
        if self.default == "description":
            return "description"
        if _CAPTION.match(text, start, end):
            return "caption"
        if label:
            return label.kind
        if self.marked and self.marked.label and self.marked.kind != "text":
            return self.marked.kind
        if _KEY_LEAD.match(text, start, end) and (self._in("key") or _KEY_END.search(text, max(start, end - 90), end)):
            return "key"
        if self.under_heading and nomenclature.is_synonymy(text, start, end, self.language):
            return "nomenclature"
        if _CITATION.match(text, start, end) and not self._in("material") and not self.under_heading:
            return "references"
        if _SEASON_LINE.match(text, start, end) and self.taxon and not self._in("description"):
            return "habitat"
        if _ELEVATION_LINE.match(text, start, end) and self.taxon and not self.label and not self.marked:
            return "habitat"
        if _SPECIMEN_LINE.match(text, start, end) and (
            (not self._in("notes") and not self._in("description")) or _COUNTRY_BULLET.match(text, start, end)
        ):
            return "material"
        return self.label.kind if self.label else self.marked.kind if self.marked else "text"

    def _record_names(self, kind: SectionKind, start: int, end: int) -> None:
        own = self.treatments[-1]
        if kind == "nomenclature":
            names = {
                name.canonical: name
                for name in (*nomenclature.synonyms(self.text, start, end, own.name, self.language), *own.synonyms)
            }
            self.treatments[-1] = replace(own, synonyms=tuple(names[key] for key in sorted(names)))
        elif kind == "vernacular":
            common = dict.fromkeys([*own.common_names, *nomenclature.common_names(self.text[start:end], self.language)])
            self.treatments[-1] = replace(own, common_names=tuple(common))


def _depth(name: Name) -> int:
    return RANKS.index(name.rank) if name.rank in RANKS else 0 if name.rank == "unranked" else len(RANKS)
