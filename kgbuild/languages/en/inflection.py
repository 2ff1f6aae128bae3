"""Singular and plural, English and Latin."""

from collections.abc import Callable

from kgbuild.core import tables
from kgbuild.languages.en import english

_IRREGULAR = {
    "axes": "axis",
    "bases": "base",
    "calyces": "calyx",
    "chelicerae": "chelicera",
    "femora": "femur",
    "foramina": "foramen",
    "halteres": "halter",
    "laminae": "lamina",
    "leaves": "leaf",
    "palpi": "palp",
    "rachides": "rachis",
    "rachises": "rachis",
    "stomata": "stoma",
    "tegmina": "tegmen",
    "umbones": "umbo",
    "valves": "valve",
}
_UNCHANGING = tables.words("""
    series species genitalia terminalia cardinalia media lateralia vascula lens biceps glans frons pons
""")
_SURE = (
    ("ae", "a"),
    ("ices", "ex"),
    ("ies", "y"),
    ("sses", "ss"),
    ("uses", "us"),
    ("yses", "ysis"),
    ("xes", "x"),
    ("ches", "ch"),
    ("shes", "sh"),
    ("i", "us"),
    ("s", ""),
)
_IF_ATTESTED = (
    ("s", ""),
    ("ices", "ix"),
    ("es", "is"),
    ("es", ""),
    ("a", "um"),
    ("a", "on"),
    ("ata", "a"),
    ("i", "um"),
)


def singular(word: str, attested: Callable[[str], bool] = lambda _: False) -> str:
    """The singular of a noun. `attested` says which words exist, which tells "septa" (plural) from "lamina"."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if "-" in word:
        start, _, last = word.rpartition("-")
        return f"{start}-{singular(last, attested)}"
    if word in _UNCHANGING or len(word) < 4 or word.endswith(("ss", "us", "is")):
        return word
    if word in english.irregular_plurals() and not attested(word + "e"):
        return english.irregular_plurals()[word]
    for ending, restored in _IF_ATTESTED:
        stem = word.removesuffix(ending) + restored
        if word.endswith(ending) and (attested(stem) or (ending == "s" and "n" in english.parts_of_speech(stem))):
            return word if ending == "a" and attested(word + "e") else stem
    return next((word.removesuffix(ending) + new for ending, new in _SURE if word.endswith(ending)), word)
