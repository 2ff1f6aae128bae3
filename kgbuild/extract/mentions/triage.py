"""Which recogniser reads what. The transformer is slow, so in a long text it gets only what may yield a fact."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kgbuild.core.model import Entity, Section, Span
from kgbuild.extract.mentions import recognizers
from kgbuild.extract.mentions.links.exclusions import is_incidental
from kgbuild.extract.mentions.listed_words import is_beyond_models
from kgbuild.extract.mentions.range_lines import listed_places
from kgbuild.extract.mentions.relations import NO_LINKS
from kgbuild.extract.outline.sentences import sentences
from kgbuild.languages.language import Language

LONGEST_PAGE = 10_000
"""On a loose page the outline has little to go on, and there is little time to save, so it is read whole."""
_LEAST_CHANCE = 0.25
_ALWAYS = ("heading", "nomenclature", "distribution", "habitat", "vernacular")


@dataclass(frozen=True)
class Triage:
    """A recogniser for one text. It loads no model until there is something to read."""

    model: str | bytes
    sections: Sequence[Section]
    language: Language

    def recognize(self, text: str, spans: Sequence[Span]) -> list[Entity]:
        if self.model != "transformer" or len(text) <= LONGEST_PAGE:
            return self._read(text, spans)
        found: list[Entity] = []
        chosen: list[Span] = []
        for section, span in _within_sections(spans, self.sections):
            if section.kind == "references":
                continue
            if not _gives_records(section):
                found += recognizers.skimmer().recognize(text, [span])
            elif section.kind in _ALWAYS:
                chosen.append(span)
            else:
                names, telling = self._skimmed(text, span)
                found += names
                chosen += telling
        return found + self._read(text, chosen)

    def _read(self, text: str, spans: Sequence[Span]) -> list[Entity]:
        return recognizers.load(self.model).recognize(text, spans) if spans else []

    def _skimmed(self, text: str, span: Span) -> tuple[list[Entity], list[Span]]:
        """The runs of sentences that may hold something to link, and the taxa that the CRF finds in the others."""
        entities, possible = recognizers.skimmer().skim(text, span, _LEAST_CHANCE)
        possible += listed_places(text, *span, self.language)
        cues = sorted(each.start for each in possible if not is_incidental(text, each, self.language))
        runs: list[Span] = []
        previous = None
        for sentence in sentences(text, *span, self.language) if cues else ():
            if bisect_left(cues, sentence.start) < bisect_left(cues, sentence.end):
                start = runs.pop().start if runs and runs[-1].end == previous else sentence.start
                runs.append(Span(start, sentence.end))
            previous = sentence.end
        return [each for each in entities if each.type == "Taxon" and not _meets(each, runs)], runs


def _gives_records(section: Section) -> bool:
    """Whether the transformer's entities can. A taxon's specimens and other languages have readers of their own."""
    listed = section.kind == "material" and section.taxon
    return not (section.kind in NO_LINKS or listed or is_beyond_models(section))


def _within_sections(spans: Sequence[Span], sections: Sequence[Section]) -> Iterator[tuple[Section, Span]]:
    """The spans, cut where a section ends. A label goes with the section that it opens."""
    for start, end in spans:
        at = bisect_right(sections, start, key=lambda section: section.end)
        while start < end and at < len(sections):
            if start < (cut := min(end, sections[at].end)):
                yield sections[at], Span(start, cut)
            start, at = max(start, cut), at + 1


def _meets(entity: Entity, runs: Sequence[Span]) -> bool:
    after = bisect_right(runs, entity.start, key=lambda run: run.end)
    return after < len(runs) and runs[after].start < entity.end
