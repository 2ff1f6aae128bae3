"""Checklists, as a Darwin Core Archive with a Taxon core, or as a table with Darwin Core's column names."""

import zipfile
from functools import cache
from pathlib import Path

from kgbuild.core.errors import ReadError
from kgbuild.knowledge.checklist import Checklist, ChecklistEntry
from kgbuild.languages.scientific_names import parse_name
from kgbuild.read.tables import check_quotes, read_table_file

MAX_UNPACKED_BYTES = 1_000_000_000
_NAME = {"scientificName": ("scientificName", "canonicalName", "name")}
_OTHERS = {
    "taxonID": ("taxonID", "id"),
    "acceptedNameUsageID": ("acceptedNameUsageID",),
    "acceptedNameUsage": ("acceptedNameUsage", "acceptedName"),
    "taxonomicStatus": ("taxonomicStatus", "status"),
    "kingdom": ("kingdom",),
}


def read_checklist(path: str | Path) -> Checklist:
    try:
        return _read(Path(path), Path(path).stat().st_mtime_ns)
    except (OSError, ReadError) as error:
        raise ReadError(f"the checklist {path}: {getattr(error, 'strerror', None) or error}") from error


@cache
def _read(path: Path, _version: int) -> Checklist:
    rows = (
        _archive_rows(path)
        if path.suffix.lower() == ".zip"
        else [row for _, row in read_table_file(path, _NAME, _OTHERS)]
    )
    rows = [row for row in rows if not row.get("taxonomicStatus", "").lower().startswith("misappl")]
    by_id = {row["taxonID"]: row for row in rows if row.get("taxonID")}
    listed = []
    for row in rows:
        if name := parse_name(row.get("scientificName", "")):
            target = by_id.get(row.get("acceptedNameUsageID", ""), {})
            accepted = target.get("scientificName") or row.get("acceptedNameUsage")
            own = "" if "synonym" in row.get("taxonomicStatus", "").lower() else row["scientificName"]
            listed.append(
                ChecklistEntry(
                    name.canonical,
                    accepted or own or None,
                    (row.get("kingdom") or target.get("kingdom") or "").title() or None,
                    synonym_of=parse_name(accepted) if accepted and accepted != row["scientificName"] else None,
                )
            )
    if not listed:
        raise ReadError("it has no scientificName")
    return Checklist(listed)


def _archive_rows(path: Path) -> list[dict[str, str]]:
    from dwca.read import DwCAReader

    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise ReadError(
                    f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**9} GB; use a part of it"
                )
        with DwCAReader(str(path), skip_metadata=True) as reader:
            if (core := reader.descriptor and reader.descriptor.core) and core.fields_enclosed_by == '"':
                table = Path(reader.absolute_temporary_path(core.file_location))
                check_quotes(table.read_text(core.file_encoding, "replace"), core.fields_terminated_by)
            return [
                {"taxonID": row.id or ""} | {term.rpartition("/")[2]: cell for term, cell in row.data.items()}
                for row in reader
            ]
    except ReadError:
        raise
    except Exception as error:  # the library lets its parsers' errors through
        raise ReadError(f"it is no Darwin Core Archive: {error}") from error
