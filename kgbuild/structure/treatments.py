"""A text split into treatments, and each paragraph given its kind and its taxon."""

import re
from dataclasses import dataclass, replace

from kgbuild.model import Name, Section, SectionKind, Span, Treatment
from kgbuild.normalize.names import implied_parent
from kgbuild.structure import nomenclature
from kgbuild.structure.headings import RANKS, Heading, match_heading
from kgbuild.structure.labels import Label, Scope, is_subheading, match_label, match_scope
from kgbuild.structure.paragraphs import paragraphs
from kgbuild.structure.sentences import trim

_CAPTION = re.compile(r"(?:Fig(?:ure)?s?|Plates?|Pl|Maps?|Tables?|Text-fig)\.? ?[\dIVX]+\b|urn:|https?:", re.I)
_KEY_LEAD = re.compile(r"(?:\d{1,3} ?[a-c']?[.)]?|[a-c][.)]|[-+]) +(?:\(\d+\)\.? )?[A-Z](?![a-z]?\. )")
_UNKNOWN_GENUS = re.compile(r"\(?\d{1,3}[.)] +[A-Z][a-z]?\. (?:\(\?\) )?[A-Za-z]{3}")
_KEY_END = re.compile(
    r"(?:\. ?){3}|…|[ .]\d{1,3}\.?$|[ .]\d+[a-z]?\. [A-Z][a-z]*\.? [a-z]+"
    r"|[ .][A-Z][a-z]*\.? [a-z]{4,}(?: [(A-Z][^a-z]?.{0,30})?\.?$"
)
_CITATION = re.compile(r"[A-Z][\w'-]+,? (?:[A-Z]\.[ -]?){1,3}[^()\d]{0,120}\(?(?:1[789]|20)\d\d[a-z]?[).:] ")
_SEASON_LINE = re.compile(r"(?:Flowering|Fruiting|Sporulating|Fl\.|Fr\.)[ :]")
_SPECIMEN_LINE = re.compile(r"[^•]{0,80}•")
_COUNTRY_BULLET = re.compile(r"(?:\w+types? )?[A-Z]{3}[^•.;]{0,60}•")
_YEAR_LINE = re.compile(r"\n(?:1[789]|20)\d\d\.\s+$")
_RUNS_ON: tuple[SectionKind, ...] = ("description", "material", "references")


@dataclass(frozen=True, slots=True)
class Outline:
    treatments: tuple[Treatment, ...]
    sections: tuple[Section, ...]


def outline(text: str, *, all_description: bool = False) -> Outline:
    """The outline of a clean text. Unlabelled prose is of kind `text`, or `description` if `all_description`."""
    reader = _Reader(text, "description" if all_description else "text")
    for paragraph in paragraphs(text):
        reader.read(*paragraph)
    return Outline(tuple(reader.treatments), tuple(reader.sections))


class _Reader:
    """Reads paragraphs in order, keeping the heading, label and scope that govern the next one."""

    def __init__(self, text: str, default: SectionKind) -> None:
        self.text, self.default = text, default
        self.treatments: list[Treatment] = []
        self.sections: list[Section] = []
        self.above: list[Name] = []
        self.taxon: Name | None = None
        self.label: Label | None = None
        self.scope = Scope()
        self.under_heading = False

    def read(self, start: int, end: int) -> None:
        heading = match_heading(self.text, start, end, self.taxon)
        if heading and self._opens_treatment(heading, start, end):
            self._open(heading, start)
            start = trim(self.text, heading.end, end, ".,").start
            if start < end and (cited := nomenclature.citation_end(self.text, start, end)) > start:
                self.sections.append(Section(start, cited, "nomenclature", taxon=self.taxon))
                self._record_names("nomenclature", start, cited)
                start = trim(self.text, cited, end).start
        elif _UNKNOWN_GENUS.match(self.text, start, end):  # a heading all the same, so the last treatment is over
            self.taxon, self.label = None, None
        if start < end:
            self._paragraph(start, end)
        if self.taxon:
            self.treatments[-1] = replace(self.treatments[-1], end=end)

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
        while self.above and _depth(self.above[-1]) >= _depth(name):
            self.above.pop()
        parent = implied_parent(name) or (self.above[-1] if self.above else None)
        self.above.append(name)
        span = Span(start, heading.end)
        self.treatments.append(Treatment(*span, span, name, parent, common_names=heading.common_names))
        self.taxon, self.label, self.scope, self.under_heading = name, None, Scope(), True
        self.sections.append(Section(*span, "heading", taxon=name))

    def _paragraph(self, start: int, end: int) -> None:
        label = self._read_labels(start, end)
        self.under_heading &= not label or label.kind == "nomenclature"
        if label and (start := label.end) >= end:
            return
        kind = self._kind(start, end, label)
        self.under_heading &= kind in ("nomenclature", "caption")
        label = label or self.label
        scope = self.scope if kind in ("description", "text") else Scope()
        self.sections.append(
            Section(start, end, kind, label.text if label else None, self.taxon, scope.sex, scope.life_stage)
        )
        if self.taxon:
            self._record_names(kind, start, end)

    def _read_labels(self, start: int, end: int) -> Label | None:
        """Take in the label and the scope with which a paragraph starts."""
        text = self.text
        in_material = bool(self.label and self.label.kind == "material")
        label = (
            None
            if match_scope(text, start, end) and not text.startswith(("Holo", "Para", "Allo"), start)
            else match_label(text, start, end)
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
            and (scoped := match_scope(text, at, end, paragraph=not in_material))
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
        if _KEY_LEAD.match(text, start, end) and (self._in("key") or _KEY_END.search(text, max(start, end - 90), end)):
            return "key"
        if self.under_heading and nomenclature.is_synonymy(text, start, end):
            return "nomenclature"
        if _CITATION.match(text, start, end) and not self._in("material") and not self.under_heading:
            return "references"
        if _SEASON_LINE.match(text, start, end) and self.taxon and not self._in("description"):
            return "habitat"
        if _SPECIMEN_LINE.match(text, start, end) and (
            (not self._in("notes") and not self._in("description")) or _COUNTRY_BULLET.match(text, start, end)
        ):
            return "material"
        return self.label.kind if self.label else "text"

    def _record_names(self, kind: SectionKind, start: int, end: int) -> None:
        own = self.treatments[-1]
        if kind == "nomenclature":
            names = {
                name.canonical: name
                for name in (*nomenclature.synonyms(self.text, start, end, own.name), *own.synonyms)
            }
            self.treatments[-1] = replace(own, synonyms=tuple(names[key] for key in sorted(names)))
        elif kind == "vernacular":
            common = dict.fromkeys([*own.common_names, *nomenclature.common_names(self.text[start:end])])
            self.treatments[-1] = replace(own, common_names=tuple(common))


def _depth(name: Name) -> int:
    return RANKS.index(name.rank) if name.rank in RANKS else 0 if name.rank == "unranked" else len(RANKS)
