"""Which organ is part of which, where the text leaves it to the reader."""

from collections.abc import Sequence

from kgbuild.core.model import WHOLE_ORGANISM, Structure
from kgbuild.languages.language import Language

Path = tuple[Structure, ...]
"""An organ, then those that hold it, nearest first."""
WHOLE: Path = (Structure(WHOLE_ORGANISM),)


def is_part(organ: str, whole: str, language: Language) -> bool:
    return (
        organ in language.anatomy.regions
        or organ in language.anatomy.coverings
        or organ in language.anatomy.parts.get(whole, ())
    )


def place(
    path: Path, recent: Sequence[Path], language: Language, *, same_clause: bool, whole: str | None = None
) -> Path:
    """Extend an organ's path by the latest of the `recent` organs that can hold it, or by its known `whole`."""
    outer = path[-1].organ
    generic = outer in language.anatomy.regions or (
        outer in language.anatomy.coverings and (same_clause or outer not in language.anatomy.also_organs)
    )
    for earlier in reversed(recent):
        for depth, holder in enumerate(earlier):
            if holder.organ in (outer, WHOLE_ORGANISM):
                continue
            if (
                holder.organ == whole
                or outer in language.anatomy.parts.get(holder.organ, ())
                or (generic and _can_hold(holder.organ, outer, language))
            ):
                return path + earlier[depth:]
    return (*path, Structure(whole)) if whole else path


def _can_hold(holder: str, part: str, language: Language) -> bool:
    """A lobe has an apex, but in "lobes ovate, faces glabrous" the faces are those of the whole leaf."""
    if holder in language.anatomy.regions:
        return part in (
            ("tooth", "lobe")
            if holder == "margin"
            else language.anatomy.clothing
            if holder in ("surface", "face")
            else ()
        )
    if holder in language.anatomy.coverings:
        return part in ("apex", "tip") and holder in ("lobe", "segment", "tooth", "appendage", "process")
    return holder not in language.anatomy.collectives and holder not in ("line", "mark")
