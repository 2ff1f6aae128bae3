"""What each flag of a record puts in doubt. Exports leave that out until a curator accepts the record.

A flag that `DOUBTS` lacks doubts the whole record, as those on its taxon or its presence do.
"""

from collections.abc import Iterable, Mapping

from kgbuild.core.tables import words

COORDINATES = words(
    """decimalLatitude decimalLongitude coordinatePrecision coordinateUncertaintyInMeters geodeticDatum footprintWKT
    verbatimCoordinates verbatimLatitude verbatimLongitude verbatimCoordinateSystem verbatimSRS"""
)
COUNTRY = words("countryCode country stateProvince county continent higherGeography locationID")
LOCALITY = words("locality verbatimLocality municipality locationRemarks")
DATE = words("eventDate verbatimEventDate year month day startDayOfYear endDayOfYear")
ELEVATION = words("minimumElevationInMeters maximumElevationInMeters verbatimElevation")
DEPTH = words("minimumDepthInMeters maximumDepthInMeters verbatimDepth")
TYPE_STATUS = words("typeStatus typifiedName")

DOUBTS: Mapping[str, frozenset[str]] = {
    "COORDINATE_INVALID": COORDINATES,
    "COORDINATE_OUT_OF_RANGE": COORDINATES,
    "ZERO_COORDINATE": COORDINATES,
    "PRESUMED_NEGATED_LATITUDE": COORDINATES,
    "PRESUMED_NEGATED_LONGITUDE": COORDINATES,
    "PRESUMED_SWAPPED_COORDINATE": COORDINATES,
    "hemisphere ambiguous": COORDINATES,
    "east or west ambiguous": COORDINATES,
    "grid zone not stated": COORDINATES,
    "COUNTRY_COORDINATE_MISMATCH": COORDINATES | COUNTRY,
    "RECORDED_DATE_INVALID": DATE,
    "RECORDED_DATE_UNLIKELY": DATE,
    "century not stated": DATE,
    "day and month ambiguous": DATE - {"eventDate", "year"},  # which hold only the year
    "ELEVATION_UNLIKELY": ELEVATION,
    "elevation unit not stated": ELEVATION,
    "elevation units disagree": ELEVATION,
    "DEPTH_UNLIKELY": DEPTH,
    "depth unit not stated": DEPTH,
    "depth units disagree": DEPTH,
    "elevation separator ambiguous": ELEVATION,
    "depth separator ambiguous": DEPTH,
    "INDIVIDUAL_COUNT_INVALID": words("individualCount"),
    "COUNTRY_MISMATCH": COUNTRY,
    "COUNTRY_INVALID": COUNTRY,
    "uncertain country": COUNTRY,
    "establishment means not understood": words("establishmentMeans"),
    "type status doubted": TYPE_STATUS,
}


def doubts_record(flags: Iterable[str]) -> list[str]:
    """Those of the flags that doubt the whole record."""
    return [flag for flag in flags if flag not in DOUBTS]


def doubted_terms(flags: Iterable[str]) -> dict[str, frozenset[str]]:
    """The terms that each of the other flags doubts. A slip that explains a point far from its country clears that."""
    doubted = {flag: DOUBTS[flag] for flag in flags if flag in DOUBTS}
    if any(flag.startswith("PRESUMED_") for flag in doubted):
        doubted.pop("COUNTRY_COORDINATE_MISMATCH", None)
    return doubted
