"""Write ontologies/glossary.tsv: each word's role and categories, from two glossaries and our own files in terms/.

    python tools/build_glossary.py ../shared/data/glossaries

Only those facts are taken. Our own files overrule the FNA glossary, which overrules the Treatise's.
"""

import csv
import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from kgbuild.core.resources import ONTOLOGIES
from kgbuild.core.tables import words
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import language_for

ENGLISH = language_for("en")

Table = dict[tuple[str, str], tuple[list[str], str]]
"""For a word and its role, its categories and its source."""

TERMS = Path(__file__).with_name("terms")
SOURCES = ("fna", "treatise")
OWN = "model-labelled"
ORGANS = {"structure", "feature", "nominative", "substance"}
MODIFIERS = {"structure_type", "structure_in_adjective_form", "structure_subtype", "organ_type"}
RENAMED = {
    "archiecture": "architecture",
    "insertion": "position",
    "growth_form": "habit",
    "life_cycle": "life_style",
    "quantity": "count",
    "surface_sculpture": "relief",
    "external_texture": "texture",
    "direction": "orientation",
    "color": "coloration",
    "mineralization": "texture",
    "intensity_level": "prominence",
    "differentiation": "development",
    "shell_type": "architecture",
    "tooth_type": "architecture",
    "lophophore_type": "architecture",
    "length": "size",
    "width": "size",
}
CATEGORIES = words("""
    aestivation age architecture arrangement coating coloration condition count course dehiscence density depth
    derivation development duration exudation fixation fragility fusion germination habit height life_style location
    manifestation maturation nutrition odor orientation placentation porosity position presence prominence pubescence
    reflectance relief reproduction shape size taste texture thickness variability venation vernation
""")
GROUP_OF_ANIMALS = re.compile(r"(?:id|ide|idine|inin)$")
"""The ending of an English name for a family or an order: "lingulid", "orthide"."""


def entries(folder: Path, source: str) -> Iterator[tuple[str, str]]:
    with (folder / f"{source}.csv").open(encoding="utf-8", errors="replace") as file:
        for row in csv.reader(file):
            if len(row) > 2:
                word = re.sub(r"(?<=.)[_ ](?=.)", "-", row[1].strip().lower())
                category = row[2].strip().lower().replace(" ", "_")
                if re.fullmatch(r"_?[a-z]+(-[a-z]+)?", word) and len(word) > 2:
                    yield word, RENAMED.get(category, category)


def is_organ(word: str, source: str) -> bool:
    """The Treatise lists adjectives, abstract nouns and groups of animals among its structures."""
    if not word.isalpha():
        return False
    if source == "fna":
        return True
    parts = ENGLISH.dictionary.parts_of_speech(word)
    if parts:
        return (
            "n" in parts
            and parts[0] != "a"
            and (ENGLISH.dictionary.is_concrete(word) or not ENGLISH.dictionary.is_common(word))
        )
    adjective = re.search(r"(al|ar|ic|ous|ed|ing|ate|ine|form|ian|ary|ly)$", word)
    return not adjective and not GROUP_OF_ANIMALS.search(word)


def is_state(word: str, category: str, source: str, nouns: set[str]) -> bool:
    """The Treatise lists taxa and periods as life styles, and plurals, verbs and abstract nouns as other states."""
    if category not in CATEGORIES or (word.endswith("ly") and category != "pubescence"):
        return False
    if source == "fna":
        return True
    parts = ENGLISH.dictionary.parts_of_speech(word)
    plural = (
        word.endswith("s")
        and not word.endswith(("ss", "us"))
        and (word[:-1] in nouns or ENGLISH.dictionary.is_word(word))
    )
    abstract = parts in ("n", "nv") and word.endswith(("tion", "ment", "ness", "ity", "ence"))
    return not (category == "life_style" or plural or abstract or word.endswith("-to"))


def own_terms() -> dict[str, dict[str, str]]:
    """Each word of our own files with its roles: `organ`, `modifier`, `none`, or `state` with a category."""
    terms: dict[str, dict[str, str]] = {}
    for path in sorted(TERMS.glob("*.toml")):
        lists = tomllib.loads(path.read_text("utf-8"))
        states = [("state", category, text) for category, text in lists.pop("state", {}).items()]
        for role, category, text in [*((role, "", text) for role, text in lists.items()), *states]:
            if role not in ("organ", "modifier", "none") and category not in CATEGORIES:
                sys.exit(f"{path.name}: “{category or role}” is no role and no category")
            for word in text.split():
                if role in terms.setdefault(word, {}):
                    sys.exit(f"{path.name}: “{word}” is already listed as {role}")
                terms[word][role] = category
    return terms


def merged(folder: Path, own_organs: set[str]) -> Table:
    """The two glossaries. The first to give a word a role decides its categories, and a state is no organ."""
    found = [(*entry, source) for source in SOURCES for entry in entries(folder, source)]
    nouns = {word for word, category, _ in found if category in ORGANS} | own_organs
    table: Table = {}
    for word, category, source in found:
        if category in ORGANS:
            if is_organ(organ := singular(word, ENGLISH, nouns.__contains__), source):
                table.setdefault((organ, "organ"), ([], source))
        elif category in MODIFIERS:
            table.setdefault((word, "modifier"), ([], source))
        elif is_state(word, category, source, nouns):
            categories, first = table.setdefault((word, "state"), ([], source))
            if first == source and category not in categories:
                categories.append(category)
    return {(word, role): row for (word, role), row in table.items() if role != "organ" or (word, "state") not in table}


def overrule(table: Table, word: str, roles: dict[str, str]) -> None:
    """Give a word our roles. A state keeps the FNA glossary's categories after ours, and a modifier may be a state."""
    listed = {role: table.pop((word, role)) for role in ("organ", "modifier", "state") if (word, role) in table}
    if "none" in roles:
        return
    if "organ" not in roles:
        table |= {(word, role): row for role, row in listed.items() if role != "organ"}
    for role, category in roles.items():
        categories, source = listed.get(role, ([], OWN))
        if role == "state":
            others = [other for other in categories if other != category and source == "fna"]
            categories, source = [category, *others], source if category in categories else OWN
        table[word, role] = (categories, source)


def glossary(folder: Path) -> str:
    own = own_terms()
    table = merged(folder, {word for word, roles in own.items() if "organ" in roles})
    for word, roles in own.items():
        overrule(table, word, roles)
    rows = [f"{word}\t{role}\t{'|'.join(categories)}\t{source}" for (word, role), (categories, source) in table.items()]
    return "\n".join(["word\trole\tcategories\tsource", *sorted(rows), ""])


if __name__ == "__main__":
    (ONTOLOGIES / "glossary.tsv").write_text(glossary(Path(sys.argv[1])), encoding="utf-8", newline="\n")
