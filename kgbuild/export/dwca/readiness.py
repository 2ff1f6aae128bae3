"""What a publisher should know of an archive before it is written."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from kgbuild.export.dwca.archive import Archive, Row
from kgbuild.extract.values.coordinates import country_flags

_EARLIEST_YEAR = 1500
_MOST_NAMED = 10


@dataclass(frozen=True)
class Readiness:
    rows: dict[str, int]
    """By file, the core first."""
    left_out: dict[str, int]
    missing: dict[str, int]
    """For each term that GBIF recommends, the core's rows that lack it."""
    flags: dict[str, int]
    """GBIF's in capitals, and kgbuild's own."""
    licenses: list[str]
    """Those of the works quoted. "not stated" stands for the works that name none."""
    withheld: dict[str, int] = field(default_factory=dict)
    """For each reason, the rows that were written without a value."""
    untitled: list[str] = field(default_factory=list)
    """The files whose title is not known, so that rows cite them by the file's name."""
    portal: str = "GBIF"

    def __str__(self) -> str:
        parts = {
            "Rows": self.rows,
            "Left out": self.left_out,
            "Rows missing a recommended term": self.missing,
            "Rows with a value left out": self.withheld,
            "Flags that GBIF would raise": {flag: count for flag, count in self.flags.items() if flag.isupper()},
            "Rows flagged for review": {flag: count for flag, count in self.flags.items() if not flag.isupper()},
        }
        if self.portal != "GBIF":
            del parts["Flags that GBIF would raise"], parts["Rows flagged for review"]
        lines = [f"Readiness for {self.portal}"]
        for title, counts in parts.items():
            lines += [f"{title}:{'' if counts else ' none'}", *(f"{n:>9,}  {name}" for name, n in counts.items())]
        if any(reason.startswith("flagged") for reason in (*self.left_out, *self.withheld)):
            lines += ["To publish what is flagged, accept it with `kgbuild review`, or give --keep-flagged."]
        if self.untitled:
            more = len(self.untitled) - _MOST_NAMED
            named = ", ".join(self.untitled[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")
            lines += [
                f"Warning: rows cite only a file name for {named}.",
                "Give the title, authors and year of each in a sources.csv beside it, and load it again.",
            ]
        return "\n".join([*lines, f"Licences of the works quoted: {', '.join(self.licenses) or 'none'}"])


def readiness(archive: Archive, recommended: Sequence[str]) -> Readiness:
    core = archive.tables[0].rows
    return Readiness(
        {table.file: len(table.rows) for table in archive.tables},
        dict(+archive.left_out),
        {term: count for term in recommended if (count := sum(not row.get(term) for row in core))},
        dict(archive.flags.most_common()),
        sorted({licence or "not stated" for licence in archive.sources.values()}),
        dict(archive.withheld.most_common()),
        sorted(archive.untitled),
        archive.portal,
    )


def gbif_flags(row: Row) -> Iterator[str]:
    """Those of https://techdocs.gbif.org/en/data-use/occurrence-issues-and-flags that need no taxonomic backbone."""
    latitude, longitude, country = row.get("decimalLatitude"), row.get("decimalLongitude"), row.get("countryCode")
    if latitude and longitude:
        point = float(latitude), float(longitude)
        yield from ["ZERO_COORDINATE"] * (point == (0, 0))
        yield from ["GEODETIC_DATUM_ASSUMED_WGS84"] * (not row.get("geodeticDatum"))
        if country:
            yield from country_flags(country, *point, at_sea=bool(row.get("verbatimDepth")))
        else:
            yield "COUNTRY_DERIVED_FROM_COORDINATES"
    if not row.get("continent") and (country or (latitude and longitude)):
        yield "CONTINENT_DERIVED_FROM_COORDINATES" if latitude and longitude else "CONTINENT_DERIVED_FROM_COUNTRY"
    if (date := row.get("eventDate")) and not str(_EARLIEST_YEAR) <= date[:10] <= datetime.date.today().isoformat():
        yield "RECORDED_DATE_UNLIKELY"
