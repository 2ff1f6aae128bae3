"""patternBasedAnnotation: clauses that an abbreviation gives away, such as "2n = 18", "Fl. May" and "HL 0.82"."""

from kgbuild.core.model import WHOLE_ORGANISM, Structure
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge, Tagged
from kgbuild.extract.morphology.bootstrap.module import Context, Module, Subject

CHROMOSOME = Structure("chromosome")
SEASONS = {"fl": Structure("flowering time"), "fr": Structure("fruiting time")}
ABBREVIATIONS = {
    "HL": (Structure("head"), "length"),
    "HW": (Structure("head"), "width"),
    "EL": (Structure("eye"), "length"),
    "EW": (Structure("eye"), "width"),
    "SL": (Structure("scape"), "length"),
    "WL": (Structure("mesosoma"), "length"),
    "PW": (Structure("pronotum"), "width"),
    "PL": (Structure("petiole"), "length"),
    "PH": (Structure("petiole"), "height"),
    "TL": (Structure(WHOLE_ORGANISM), "length"),
    "BL": (Structure("body"), "length"),
    "SVL": (Structure("body", "snout to vent"), "length"),
    "AME": (Structure("eye", "anterior median"), "diameter"),
    "ALE": (Structure("eye", "anterior lateral"), "diameter"),
    "PME": (Structure("eye", "posterior median"), "diameter"),
    "PLE": (Structure("eye", "posterior lateral"), "diameter"),
}
ANTS_ONLY = ("EL", "EW", "SL", "WL", "PW", "PL", "PH")
"""Elsewhere EL is the elytra, SL the standard length, and PL the pronotum."""


def annotate(clause: Tagged, _: Knowledge, __: Context) -> Subject | None:
    words = clause.words
    if is_chromosome_count(words):
        return Subject((CHROMOSOME,))
    if words[0] in SEASONS and words[1:2] == (".",):
        return Subject((SEASONS[words[0]],))
    if words[0] in ABBREVIATIONS and {"#", ":"} & set(words[1:3]) and words[0] not in ANTS_ONLY:
        return Subject((ABBREVIATIONS[words[0]][0],))
    return None


def is_chromosome_count(words: tuple[str, ...]) -> bool:
    return words[:2] in (("x", "="), ("n", "=")) or words[:3] == ("#", "n", "=")


MODULE = Module("patterns", annotate=annotate)
