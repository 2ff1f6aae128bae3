"""What a sentence says of a taxon: a sighting, or its range, habitat and season."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.model import Name, Record, Relation, Span
from kgbuild.extract.mentions.indexed_text import IndexedText, remembered
from kgbuild.extract.records.fields import Fields
from kgbuild.extract.records.ranges.areas import areas, context_at, flag_of
from kgbuild.extract.values import places
from kgbuild.extract.values.ages import age_terms
from kgbuild.extract.values.dates import Date, Order, find_dates
from kgbuild.extract.values.seasons import find_seasons
from kgbuild.languages.language import Language

_LONGEST_LEAD = 1000


def is_sighting(page: IndexedText, links: Sequence[Relation]) -> bool:
    """A sighting is witnessed, at a place, by a person or on a date. "Reported in 1924 by Deane" tells of a paper."""
    kinds = {link.target.type for link in links}
    if "GeographicalLocation" not in kinds or kinds.isdisjoint(("TemporalExpression", "Person")):
        return False
    if not (verbs := _witnessing(page, links[0].sentence)):
        return False
    times = (link.target for link in links if link.target.type == "TemporalExpression")
    precision = max(
        (date.precision for time in times for date in find_dates(page.text, page.language, time.start, time.end)),
        default=0,
    )
    in_print = all(verb.startswith(("report", "record", "noted")) for verb in verbs) and precision < 2
    return not in_print and (precision > 0 or "Person" in kinds)


@remembered
def _witnessing(page: IndexedText, sentence: Span) -> list[str]:
    return [verb[0].lower() for verb in page.language.links.witness.find_all(page.text, *sentence)]


@remembered
def _dates(page: IndexedText, span: Span, order: Order) -> list[Date]:
    return find_dates(page.text, page.language, *span, order)


def sightings(
    page: IndexedText, taxon: Name, links: Sequence[Relation], order: Order, countries: Counter[str]
) -> Iterator[Record]:
    """One for each run of links with one date: "on Luzon in May 1905 and on Samar in 1907" gives two."""
    runs: list[list[Relation]] = [[]]
    for link in links:
        kinds = {each.target.type for each in runs[-1]}
        if (
            {"TemporalExpression", "GeographicalLocation"} <= kinds
            and link.target.type != "Person"
            and _another_follows(link, links, runs[-1])
        ):
            runs.append([])
        runs[-1].append(link)
    sentence, people = links[0].sentence, _words(page, links, "Person")
    for run in runs:
        span = sentence if len(runs) == 1 else Span(run[0].target.start, run[-1].target.end)
        fields, names = Fields(), _words(page, run, "GeographicalLocation")
        fields.set("basis", basisOfRecord="HumanObservation", occurrenceStatus="present")
        fields.set("locality", flag_of(page, run), locality=", ".join(names), verbatimLocality=", ".join(names))
        where = places.locate(names, page.language, context=context_at(page, span.start, countries))
        fields.set("country", None, **where.terms if where.evidence != places.Evidence.ASSUMED else {})
        fields.set("collector", recordedBy=" | ".join(_words(page, run, "Person") or people))
        fields.set_habitat(_words(page, run, "Habitat"), page.language)
        fields.read_coordinates(page, *span)
        fields.read_elevation(page, *span)
        for time in [link.target for link in run if link.target.type == "TemporalExpression"][:1]:
            fields.set("date", verbatimEventDate=page.verbatim(time.start, time.end))
            for date in _dates(page, span, order):
                if date.start < time.end and time.start < date.end:
                    fields.set_date(page, date)
        yield fields.record(span, sentence, taxon, min(link.confidence for link in run))


def _another_follows(link: Relation, links: Sequence[Relation], run: Sequence[Relation]) -> bool:
    """Whether this link starts a second place and date, in the order of the first."""
    rest = {each.target.type for each in links if each.target.start >= link.target.start}
    first = next(each.target.type for each in run if each.target.type in ("TemporalExpression", "GeographicalLocation"))
    return link.target.type == first and {"TemporalExpression", "GeographicalLocation"} <= rest


def _words(page: IndexedText, links: Sequence[Relation], kind: str) -> list[str]:
    return list(dict.fromkeys(page.words(link.target) for link in links if link.target.type == kind))


def distributions(
    page: IndexedText, taxon: Name, links: Sequence[Relation], countries: Counter[str]
) -> Iterator[Record]:
    """One for each place, habitat and season. An elevation goes with the habitats, or else the one place."""
    names = _words(page, links, "GeographicalLocation")
    stated = areas(page, links, countries)
    habitats = any(link.target.type == "Habitat" for link in links)
    for link, season in _each_season(page, links):
        target, fields = link.target, Fields()
        words = page.words(target)
        if target.type == "GeographicalLocation":
            if (area := stated.get(Span(target.start, target.end))) is None:
                continue
            fields.set("locality", area.flag, locality=words, **area.terms)
        elif target.type == "Habitat":
            fields.set_habitat([words], page.language)
        elif target.type == "TemporalExpression" and (
            terms := age_terms(page.text, page.language, target.start, target.end) or season
        ):
            phases = _last_phases(_lead(page, link), page.language)
            fields.set("date", None, verbatimEventDate=words, reproductiveCondition=" and ".join(phases), **terms)
        else:
            continue
        if target.type == "Habitat" or (len(names) == 1 and not habitats and target.type == "GeographicalLocation"):
            fields.read_elevation(page, *link.sentence)
        doubt = None if target.type == "GeographicalLocation" else flag_of(page, [link])
        fields.set("status", doubt, occurrenceStatus="absent" if link.negated else "present")
        yield fields.record(Span(target.start, target.end), link.sentence, taxon, link.confidence)


def _each_season(page: IndexedText, links: Sequence[Relation]) -> Iterator[tuple[Relation, dict[str, str | int]]]:
    """The links, with one for each season: "May" and "September" may be one season, and one time may hold two."""
    done = set()
    for link in links:
        target, own = link.target, []
        if target.type == "TemporalExpression" and not find_dates(page.words(target), page.language):
            seasons = page.parsed(find_seasons, *link.sentence)
            own = [each for each in seasons if each.start < target.end and target.start < each.end]
        if not own:
            yield link, {}
        for season in own:
            if season.start not in done:
                done.add(season.start)
                start = season.start if len(own) > 1 else min(season.start, target.start)
                end = season.end if len(own) > 1 else max(season.end, target.end)
                yield replace(link, target=replace(target, start=start, end=end)), season.terms


def _lead(page: IndexedText, link: Relation) -> str:
    """The words before a target, back to a semicolon."""
    start = max(link.sentence.start, link.target.start - _LONGEST_LEAD)
    return page.text[start : link.target.start].rpartition(";")[2]


def _last_phases(lead: str, language: Language) -> list[str]:
    """In "fl. May, fr. June", June is only for the fruit."""
    cues = language.range_lines.phases.items()
    found = sorted((*match.span(), phase) for phase, cue in cues for match in cue.finditer(lead))
    phases: list[str] = []
    done = 0
    for start, end, phase in found:
        parted = lead.endswith(", ", 0, start) and lead[start].islower()
        phases = [phase] if parted or find_seasons(lead, language, done, start) else [*phases, phase]
        done = end
    return list(dict.fromkeys(phases))
