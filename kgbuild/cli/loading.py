"""The commands that read documents."""

import atexit
import gc
import json
import os
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import kgbuild
from kgbuild.cli.common import DEFAULT_STORE, StoreOption, finish, progress_bar, say, say_ocr, store_flag
from kgbuild.cli.reporting import summary
from kgbuild.cli.review import say_unmatched
from kgbuild.core.errors import KgbuildError, UsageError
from kgbuild.core.options import Options
from kgbuild.core.report import Problem

if TYPE_CHECKING:
    from kgbuild.core.model import Annotation


class SectionChoice(StrEnum):
    description = "description"


class Format(StrEnum):
    jsonl = "jsonl"
    xml = "xml"
    brat = "brat"


_PATHS = typer.Argument(metavar="PATH...", readable=False, help="Documents, zip files, or folders of them.")
Paths = Annotated[list[Path], _PATHS]
Jobs = Annotated[int | None, typer.Option(min=1, help="Processes to use.  [default: one for each core]")]
Section = Annotated[SectionChoice | None, typer.Option(help="Take all the text for this kind of section.")]
Given = Annotated[
    bool, typer.Option("--given-entities", help="Use the brat .ann beside each .txt in place of the recogniser.")
]
NoLexicon = Annotated[bool, typer.Option("--no-lexicon", help="Learn every role from the corpus alone.")]
Recognizer = Annotated[
    str, typer.Option(metavar="NAME|FILE", help="transformer, crf, or a model from `kgbuild train`.")
]
Checklist = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="Names to resolve against: a ColDP, a Darwin Core Archive or a table."),
]
Disable = Annotated[
    list[str] | None, typer.Option(metavar="MODULE", help="Switch off a module of the clause annotator.")
]
Sources = Annotated[
    str | None, typer.Option(metavar="FILE", help="A table of each file's title, authors, year, DOI and page.")
]
Pages = Annotated[bool, typer.Option("--pages", help="Take each folder's texts or images for the pages of one work.")]
Enable = Annotated[list[str] | None, typer.Option(metavar="MODULE", help="Keep an optional module on, needed or not.")]
Language = Annotated[
    str | None, typer.Option(metavar="CODE", help="Read all the text as en, es, fr, la or pt.  [default: detect it]")
]


_UNMATCHED = "Decisions that find no record"
_OUTDATED = "Decisions on a value that has since been edited in the source"


def load(
    paths: Annotated[list[Path] | None, _PATHS] = None,
    store: StoreOption = DEFAULT_STORE,
    jobs: Jobs = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use the workers of a Dask cluster.")] = None,
    shards: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write gzipped N-Quads here, in place of a store.")
    ] = None,
    timings: Annotated[bool, typer.Option("--timings", help="Show the time of each stage.")] = False,
    base_iri: Annotated[str | None, typer.Option(metavar="IRI", help="The start of a new store's IRIs.")] = None,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Annotate unchanged files too; with no PATH, all in the store.")
    ] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="Unload the files that are gone from the folders named.")
    ] = False,
    section: Section = None,
    given_entities: Given = False,
    no_lexicon: NoLexicon = False,
    recognizer: Recognizer = str(Options.recognizer),
    checklist: Checklist = None,
    disable: Disable = None,
    enable: Enable = None,
    sources: Sources = None,
    pages: Pages = False,
    language: Language = None,
) -> None:
    """Load files or folders into a validated graph."""
    options = _options(
        section, given_entities, no_lexicon, recognizer, checklist, disable, enable, sources, pages, language
    )
    _collect_rarely()
    if not paths and not (refresh and options == Options() and not shards):
        raise UsageError("name the files or folders to load, or give --refresh alone")
    with progress_bar() as progress:
        if paths:
            report = kgbuild.load(
                paths,
                shards or store,
                options,
                jobs=jobs or _cores(),
                scheduler=scheduler,
                shards=bool(shards),
                base_iri=base_iri,
                refresh=refresh,
                prune=prune,
                progress=progress,
            )
        else:
            report = kgbuild.reload(store, jobs=jobs or _cores(), scheduler=scheduler, prune=prune, progress=progress)
    for problem in (*report.warnings, *report.problems):
        say(str(problem))
    _say_decisions(report.unmatched_decisions, _UNMATCHED, store)
    _say_decisions(report.outdated_decisions, _OUTDATED, store)
    if report.unmatched_taxon_decisions:
        say_unmatched(store)
    if report.clauses_without_taxon:
        say(f"{report.clauses_without_taxon:,} clauses stand under no taxon heading, so their traits were not stored.")
    print(
        f"Loaded {len(report.loaded):,} files; {len(report.unchanged):,} unchanged; {len(report.problems):,} problems."
    )
    if report.unloaded:
        print(f"Unloaded {len(report.unloaded):,} files that were gone, moved or replaced.")
    if report.resumed:
        print(f"An earlier run had finished {report.resumed:,} of the documents, so they were not redone.")
    if timings:
        say(f"Seconds, over all processes: {', '.join(f'{name} {s:.1f}' for name, s in report.seconds.items())}.")
    if report.loaded or report.unchanged:
        shown = ("taxa", "clauses", "traits", "occurrences", "distributions")
        held = ", ".join(f"{report.counts[name]:,} {name}" for name in shown)
        print(f"The shards in {shards} hold {held}." if shards else f"The store holds {held}.")
        if not shards:
            print(f"Next: kgbuild query taxa{store_flag(store)}")
            print(f"Or browse it: kgbuild serve{store_flag(store)}")
        details = (
            "They are the shards' kg:Gap nodes." * bool(report.gaps)
            if shards
            else f"See: kgbuild report{store_flag(store)}"
        )
        print(f"{summary(report.gaps, store)} {details}".strip())
    raise typer.Exit(1 if report.problems else 0)


def annotate(
    paths: Paths,
    output_format: Annotated[Format, typer.Option("--format")] = Format.jsonl,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where --format brat writes.")] = None,
    jobs: Jobs = None,
    section: Section = None,
    given_entities: Given = False,
    no_lexicon: NoLexicon = False,
    recognizer: Recognizer = str(Options.recognizer),
    checklist: Checklist = None,
    disable: Disable = None,
    enable: Enable = None,
    sources: Sources = None,
    pages: Pages = False,
    language: Language = None,
) -> None:
    """Extract to standard output, with no store."""
    from kgbuild.export import annotations

    if (output_format is Format.brat) != (out is not None):
        raise UsageError("--format brat and --out DIR go together")
    options = _options(
        section, given_entities, no_lexicon, recognizer, checklist, disable, enable, sources, pages, language
    )
    _collect_rarely()
    problems: list[Problem] = []
    found = kgbuild.annotate(
        paths, options, jobs=jobs or _cores(), warn=lambda warning: say(str(warning)), progress=say_ocr
    )
    results = _without_problems(found, problems)
    if out:
        _write_brat(list(results), out)
    elif output_format is Format.xml:
        documents = [annotations.as_xml(result).decode() for result in results]
        print('<?xml version="1.0" encoding="UTF-8"?>', "<documents>", *documents, "</documents>", sep="\n")
    else:
        for result in results:
            print(json.dumps(annotations.as_json(result)))
    finish(problems)


def remove(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)], store: StoreOption = DEFAULT_STORE
) -> None:
    """Unload files, or all files under folders."""
    print(f"Removed {len(kgbuild.Store(store).remove(*paths)):,} files.")
    _say_decisions(kgbuild.Store(store).review.unmatched(), _UNMATCHED, store)
    say_unmatched(store)


def _say_decisions(identifiers: list[str], what: str, store: Path) -> None:
    if identifiers:
        from kgbuild.curation.traits import PREFIX

        named = ", ".join(identifiers[:3]) + (", ..." if identifiers[3:] else "")
        where = f"See the column `note` of `kgbuild review export review.csv{store_flag(store)}`."
        where += " Add --traits for those on traits." * any(each.startswith(PREFIX) for each in identifiers)
        say(f"{what}: {len(identifiers):,} ({named}). {where}")


def _options(
    section: SectionChoice | None,
    given: bool,
    no_lexicon: bool,
    recognizer: str,
    checklist: str | None,
    disable: list[str] | None,
    enable: list[str] | None,
    sources: str | None,
    pages: bool,
    language: str | None,
) -> Options:
    return Options(
        all_description=section is not None,
        given_entities=given,
        lexicon=not no_lexicon,
        recognizer=recognizer,
        checklist=checklist,
        disable=disable or (),
        enable=enable or (),
        sources=sources,
        pages=pages,
        language=language,
    )


def _collect_rarely() -> None:
    from kgbuild.jobs.workers.pool import collect_rarely

    collect_rarely()
    atexit.register(gc.freeze)  # or Python ends by sweeping all that was loaded


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _without_problems(results: Iterable["Annotation | Problem"], problems: list[Problem]) -> Iterator["Annotation"]:
    for result in results:
        if isinstance(result, Problem):
            problems.append(result)
        else:
            yield result


def _write_brat(results: list["Annotation"], out: Path) -> None:
    """The files keep their places below their common folder, so that two of one name do not collide."""
    from kgbuild.export.annotations import as_brat

    sources = [Path(result.document.file).resolve() for result in results]
    common = os.path.commonpath([source.parent for source in sources] or [out])
    targets = [(out.resolve() / source.relative_to(common)) for source in sources]
    targets = [path if path.suffix == ".txt" else path.with_name(f"{path.name}.txt") for path in targets]
    if set(targets) & set(sources):
        raise UsageError("--out would overwrite the input and its .ann files; name another folder")
    try:
        for result, target in zip(results, targets, strict=True):
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(result.document.text, "utf-8", newline="")
            target.with_suffix(".ann").write_text(as_brat(result), "utf-8", newline="")
    except OSError as error:
        raise KgbuildError(f"cannot write to {out}: {error.strerror}") from error
    say(f"Wrote {len(targets):,} documents to {out}.")
