"""The report of what was found and what looks missed."""

import json
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import kgbuild
from kgbuild.cli.common import DEFAULT_STORE, StoreOption, print_table, printable, store_flag

if TYPE_CHECKING:
    from kgbuild.core.model import Gap
    from kgbuild.store.reports import FileReport

_COUNTED = {
    "refused": ("file", "files", "that could not be read"),
    "no facts": ("file", "files", "with no facts"),
    "no treatment": ("new name", "new names", "with no treatment"),
    "no traits": ("treatment", "treatments", "with no traits"),
    "no holotype": ("new taxon", "new taxa", "with no holotype"),
    "no taxon": ("passage", "passages", "under no taxon"),
    "broken key": ("key", "keys", "with faults"),
    "unread table": ("table", "tables", "not read, or read in part"),
    "unread pages": ("file", "files", "with pages that were not read"),
    "unread language": ("passage", "passages", "in a language that is not read"),
}
_MOST_IN_FULL = 5
_GAP_COLUMNS = ("kind", "taxon", "line", "page", "start", "end", "language", "message", "excerpt")


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def report(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH...]", readable=False, help="Loaded files, or their folders.")
    ] = None,
    output_format: Annotated[Format, typer.Option("--format")] = Format.table,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Show what each file gave, and what looks missed."""
    reports = kgbuild.Store(store).report(*paths or ())
    if output_format is Format.json:
        print(json.dumps(list(map(asdict, reports)), indent=1))
    elif output_format is Format.csv:
        _print_csv(reports)
    elif reports:
        _print_tables(reports)
        print(f"\n{summary(Counter(gap.kind for each in reports for gap in each.gaps), store)}")
    else:
        print(f"The store holds no files; `kgbuild load PATH{store_flag(store)}` adds some.")


def summary(gaps: Mapping[str, int], store: Path) -> str:
    """The counts of the gaps by kind, in words."""
    counts = [
        f"{n:,} {one if n == 1 else many} {how}" for kind, (one, many, how) in _COUNTED.items() if (n := gaps.get(kind))
    ]
    sentences = [f"Looks missed: {', '.join(counts)}."] if counts else []
    if old := gaps.get("not checked"):
        command = f"kgbuild load --refresh{store_flag(store)}"
        sentences.append(f"Files that an earlier kgbuild loaded are not checked for gaps ({old:,}); run `{command}`.")
    return " ".join(sentences) or "Nothing looks missed."


def _print_csv(reports: Sequence["FileReport"]) -> None:
    """A row for each gap, and one for each file that has none."""
    from kgbuild.export.files import write_csv
    from kgbuild.store.reports import FOUND

    rows = [
        [
            _shown(each.file),
            *each.found.values(),
            each.ocr_pages,
            *(getattr(gap, column, None) for column in _GAP_COLUMNS),
        ]
        for each in reports
        for gap in each.gaps or [None]
    ]
    write_csv(sys.stdout.buffer, [["file", *FOUND, "ocr_pages", *_GAP_COLUMNS], *rows])


def _print_tables(reports: Sequence["FileReport"]) -> None:
    print_table(
        ("file", *reports[0].found, "gaps"),
        [(_shown(each.file), *each.found.values(), _gap_count(each)) for each in reports],
    )
    for each in reports:
        gaps = [gap for gap in each.gaps if gap.kind != "not checked"]
        if gaps or each.ocr_pages:
            print(f"\n{printable(_shown(each.file))}")
        if each.ocr_pages:
            print(f"  OCR read {each.ocr_pages:,} of its pages. Check names and numbers against the print.")
        _print_gaps(gaps)


def _gap_count(report: "FileReport") -> str:
    return "not checked" if any(gap.kind == "not checked" for gap in report.gaps) else str(len(report.gaps))


def _print_gaps(gaps: Sequence["Gap"]) -> None:
    """The many bare names of a checklist would drown the other gaps, so they come last, a line for each."""
    bare = [gap for gap in gaps if gap.kind == "no traits"]
    listed = len(bare) > _MOST_IN_FULL
    for gap in gaps:
        if not (listed and gap.kind == "no traits"):
            _print_gap(gap)
    for message in dict.fromkeys(gap.message for gap in bare if listed):
        print(f"  For each of these: {message}")
        for gap in bare:
            if gap.message == message:
                print(printable(f"      {gap.taxon} ({gap.place})"))


def _print_gap(gap: "Gap") -> None:
    print(printable(f"  {': '.join(filter(None, [gap.place, gap.taxon, gap.message]))}"))
    if gap.excerpt:
        print(printable(f"      “{gap.excerpt}”"))


def _shown(file: str) -> str:
    """From the working folder, if the file is in it."""
    path, here = Path(file), Path.cwd().resolve()
    return str(path.relative_to(here)) if path.is_relative_to(here) and path != here else file
