"""The ranks of taxa, and the Latin markers that stand for them in a name."""

import re

RANKS = tuple(
    """
    kingdom subkingdom phylum subphylum superclass class subclass infraclass superorder order suborder infraorder
    superfamily family subfamily supertribe tribe subtribe genus subgenus section subsection series subseries species
    """.split()
)
"""From the highest down. The ranks below the species are those of `RANK_MARKERS`."""
WITHIN_GENUS = RANKS[RANKS.index("subgenus") : RANKS.index("species")]

RANK_MARKERS = {
    **dict.fromkeys(("subsp", "ssp", "subspecies", "st", "agamossp", "nothosubsp", "nothossp"), "subspecies"),
    **dict.fromkeys(("var", "variety", "varietas", "nothovar", "nvar", "agamovar"), "variety"),
    **dict.fromkeys(("f", "fm", "fo", "form", "forma", "nothof", "nothoforma"), "form"),
    **dict.fromkeys(("subf", "subforma"), "subform"),
    **dict.fromkeys(("pv", "pathovar"), "pathovar"),
    "convar": "convariety",
    "subvar": "subvariety",
    "morph": "morph",
    "natio": "natio",
    "prol": "proles",
    "ab": "aberration",
}
"""Before the last epithet of a name below the species."""
SUBDIVISION_MARKERS = {
    **dict.fromkeys(("subfam", "subfamily", "subfamilia"), "subfamily"),
    **dict.fromkeys(("trib", "tribe", "tribus"), "tribe"),
    **dict.fromkeys(("subtrib", "subtribe", "subtribus"), "subtribe"),
    **dict.fromkeys(("subg", "subgen", "subgenus", "sg", "nothosubg", "nothosubgen"), "subgenus"),
    **dict.fromkeys(("sect", "section", "sectio", "nothosect"), "section"),
    **dict.fromkeys(("subsect", "subsection", "subsectio"), "subsection"),
    **dict.fromkeys(("ser", "series", "nothoser"), "series"),
    **dict.fromkeys(("subser", "subseries"), "subseries"),
}
"""Between a family or a genus and the name of a part of it."""
RANK_WORDS = {
    **SUBDIVISION_MARKERS,
    **dict.fromkeys(("classis", "classe"), "class"),
    **dict.fromkeys(("ordo", "ordre"), "order"),
    **dict.fromkeys(("subordo", "sous-ordre"), "suborder"),
    **dict.fromkeys(("superfam", "superfamilia", "superfamille"), "superfamily"),
    **dict.fromkeys(("fam", "familia", "famille"), "family"),
    **dict.fromkeys(("genus", "gen", "genre", "nothogenus", "ichnogenus"), "genus"),
    **dict.fromkeys(("species", "sp", "espece"), "species"),
    "tribu": "tribe",
    "serie": "series",
    "sous-famille": "subfamily",
    "sous-tribu": "subtribe",
    "sous-genre": "subgenus",
    "sous-section": "subsection",
}
"""Before the name in a heading, in Latin or French, and without accents. Works in other languages use them too."""

_ABBREVIATIONS = {
    "subgenus": "subg.",
    "section": "sect.",
    "subsection": "subsect.",
    "series": "ser.",
    "subseries": "subser.",
    "subspecies": "subsp.",
    "variety": "var.",
    "form": "f.",
}
_ENDINGS = (
    ("aceae", "family"),
    ("oideae", "subfamily"),
    ("idae", "family"),
    ("inae", "subfamily"),
    ("eae", "tribe"),
    ("ales", "order"),
    ("oidea", "superfamily"),
    ("ini", "tribe"),
)


def marker_for(rank: str, written: str) -> str:
    """The usual abbreviation of a rank. That of a hybrid keeps its "notho"."""
    hybrid = "notho" if re.match("notho|nvar", written, re.I) else ""
    return hybrid + _ABBREVIATIONS[rank] if rank in _ABBREVIATIONS else f"{written.lower()}."


def rank_by_ending(word: str) -> str | None:
    return next((rank for ending, rank in _ENDINGS if word.endswith(ending)), None)
