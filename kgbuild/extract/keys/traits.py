"""The leads of keys, read as descriptions are."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from kgbuild.core.copies import changed
from kgbuild.core.model import Clause, Key, Lead, Section, Span
from kgbuild.core.options import Options
from kgbuild.core.text import Text
from kgbuild.extract.keys.certainty import certain
from kgbuild.extract.keys.vocabulary import extended
from kgbuild.extract.morphology import annotator
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.conventions import Conventions
from kgbuild.extract.morphology.terms import aligned
from kgbuild.languages.detection import with_languages
from kgbuild.languages.language import Language, language_for
from kgbuild.languages.section_labels import Scope, match_scope


def with_traits(
    text: Text,
    keys: Sequence[Key],
    described: Sequence[Clause],
    knowledge: Knowledge,
    conventions: Conventions,
    language: Language,
    options: Options,
) -> tuple[Key, ...]:
    """Each lead with its certain clauses. Keys point into the source, and `language` is that of the document.

    `described` shows whether the organs are a plant's or an animal's.
    """
    sections = {
        lead.start: section
        for key in keys
        for lead, section in _sections(text, key, options.language or _code(text, key, language))
    }
    if not sections:
        return tuple(keys)
    knowledge = extended(knowledge, text.clean, list(sections.values()), options)
    read = {start: _read(text, section, knowledge, conventions) for start, section in sections.items()}
    mapped = iter(aligned(list(chain.from_iterable(read.values())), knowledge.language, described))
    clauses = {start: tuple(islice(mapped, len(found))) for start, found in read.items()}

    def completed(lead: Lead) -> Lead:
        partly = language.leads.partly.search(text.verbatim(*text.from_source(Span(lead.statement.end, lead.end))))
        lead = changed(lead, clauses=clauses.get(lead.start, ()), partly=bool(partly))
        section = sections.get(lead.start)
        return changed(lead, sex=section.sex, life_stage=section.life_stage) if section else lead

    return tuple(changed(key, leads=tuple(map(completed, key.leads))) for key in keys)


def _code(text: Text, key: Key, language: Language) -> str:
    """One lead is too short to tell its language by."""
    words = " ".join(text.clean[slice(*text.from_source(lead.statement))] for lead in key.leads)
    return with_languages(words, [Section(0, len(words), "description")], language)[0].language


def _sections(text: Text, key: Key, code: str) -> Iterator[tuple[Lead, Section]]:
    """The leads that are beyond doubt, each as a description in the clean text."""
    language = language_for(code)
    scopes: dict[int | None, Scope] = {}
    titled = _scope_in(key.title or "", language)
    for lead in key.leads:
        start, end = text.from_source(lead.statement)
        scope = scopes[lead.start] = _narrowed(scopes.get(lead.parent, titled), text.clean[start:end], language)
        if not lead.flags and text.clean[start:end].strip():
            yield lead, Section(start, end, "description", None, None, scope.sex, scope.life_stage, code)


def _read(text: Text, lead: Section, knowledge: Knowledge, conventions: Conventions) -> tuple[Clause, ...]:
    clauses = annotator.annotate(text.clean, [lead], knowledge, conventions)
    return text.to_source(certain(text.clean, Span(lead.start, lead.end), clauses, language_for(lead.language).leads))


def _scope_in(title: str, language: Language) -> Scope:
    """That of "Key to the males of Aus". A title that names both sexes has none."""
    labels, words = language.labels, title.lower()
    sexes = {labels.sexes[word] for word in labels.sex.findall(words)}
    stages = {labels.stages.get(word, word) for word in labels.stage.findall(words)}
    return Scope(sexes.pop() if len(sexes) == 1 else None, stages.pop() if len(stages) == 1 else None)


def _narrowed(scope: Scope, statement: str, language: Language) -> Scope:
    """A lead that says only "Males" governs all the leads under it."""
    words = statement.strip(" .:")
    found = match_scope(words, 0, len(words), language) if words else None
    if not found or found[1] < len(words):
        return scope
    return Scope(found[0].sex or scope.sex, found[0].life_stage or scope.life_stage)
