"""What the readers of marked-up files share: names from their parts, and treatments that nest."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise

from kgbuild.core.model import Name, Treatment
from kgbuild.languages.ranks import WITHIN_GENUS
from kgbuild.languages.scientific_names import parse_name, subdivision, with_authorship

_HIGHER = ("genus", "subtribe", "tribe", "subfamily", "family", "superfamily", "suborder", "order", "class", "phylum")
_LOWER = (("subspecies", "subsp."), ("variety", "var."), ("form", "f."), ("forma", "f."), ("infraspecific", ""))


def name_from(parts: Mapping[str, str], rank: str | None = None) -> Name | None:
    """A name from its parts by rank, with its `authority`, `kingdom` and `family`. The lowest part sets the rank."""
    parts = {key.lower(): value.strip() for key, value in parts.items() if value.strip()}
    rank = rank.lower() if rank else None
    if "genus" in parts and "species" in parts and rank not in _HIGHER:
        lower = next((f"{marker} {parts[key]}" for key, marker in reversed(_LOWER) if key in parts), "")
        name = parse_name(f"{parts['genus']} {parts['species'].replace('undetermined', 'sp.')} {lower}")
    elif (rank := rank if rank in parts else next((key for key in _HIGHER if key in parts), None)) in _HIGHER:
        name = parse_name(parts[rank])
        name = name and replace(name, rank=rank)
    else:
        return None
    if name is None or "." in name.canonical:
        return None
    if not name.qualifier and (author := _authority(parts)):
        name = replace(name, scientific=f"{name.scientific} {author}", authorship=author)
    return _classified(name, parts)


def subdivision_from(parts: Mapping[str, str]) -> Name | None:
    """The subgenus, section or series that the parts name, if they name no species in it."""
    parts = {key.lower(): value.strip() for key, value in parts.items() if value.strip()}
    rank = next((key for key in reversed(WITHIN_GENUS) if key in parts), None)
    if not rank or "species" in parts or parts.get("rank", rank).lower() != rank:
        return None
    genus, own = (name_from({"genus": parts.get(key, "").strip("( )")}) for key in ("genus", rank))
    if not own:
        return None
    bare = subdivision(genus.canonical, own.canonical, rank) if genus else replace(own, rank=rank)
    return _classified(with_authorship(bare, _authority(parts)), parts)


def _classified(name: Name, parts: Mapping[str, str]) -> Name:
    kingdom, family = (parts.get(rank, "").title() or None for rank in ("kingdom", "family"))
    return replace(name, kingdom=kingdom, family=family)


def _authority(parts: Mapping[str, str]) -> str:
    """Less its pages."""
    return re.sub(r"\s*:[^()]*", "", parts.get("authority", ""))


def flattened(treatments: Iterable[Treatment]) -> tuple[Treatment, ...]:
    """In order, each ending where the next one starts at the latest."""
    ordered = sorted({each.heading: each for each in treatments}.values(), key=lambda each: each.heading)
    cut = [replace(each, end=min(each.end, following.start)) for each, following in pairwise(ordered)]
    return (*cut, *ordered[-1:])
