"""Write ontologies/glossary.tsv: each word's role and categories, merged from the glossaries and own_terms.toml.

    python tools/build_glossary.py ../shared/data/glossaries

Only those facts are taken. The first source to give a word a role decides its categories for that role.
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

# File, the column of the word (the category is in the next), and the name in our table.
SOURCES = (
    ("fna.csv", 1, "fna"),
    ("Plant_glossary_term_category.csv", 0, "oto"),
    ("treatise.csv", 1, "treatise"),
    ("Hymenoptera_glossary_term_category.csv", 0, "oto"),
    ("Spider_glossary_term_category.csv", 0, "oto"),
)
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


def entries(path: Path, column: int) -> Iterator[tuple[str, str]]:
    for row in csv.reader(path.open(errors="replace")):
        if len(row) > column + 1:
            word = re.sub(r"(?<=.)[_ ](?=.)", "-", row[column].strip().lower())
            category = row[column + 1].strip().lower().replace(" ", "_")
            if re.fullmatch(r"_?[a-z]+(-[a-z]+)?", word) and len(word) > 2:
                yield word, RENAMED.get(category, category)


def is_organ(word: str, source: str) -> bool:
    """The later glossaries list adjectives, abstract nouns and groups of animals among their structures."""
    if not word.isalpha():
        return False
    if source == "fna":
        return True
    parts = language_for().dictionary.parts_of_speech(word)
    if parts:
        return (
            "n" in parts
            and parts[0] != "a"
            and (language_for().dictionary.is_concrete(word) or not language_for().dictionary.is_common(word))
        )
    return not re.search(r"(al|ar|ic|ous|ed|ing|ate|oid|ine|form|ian|ary|iid|ly)$", word)


def is_no_state(word: str, nouns: set[str]) -> bool:
    """The later glossaries list plurals of organs, verbs and abstract nouns among their states."""
    plural = (
        word.endswith("s")
        and not word.endswith(("ss", "us"))
        and (word[:-1] in nouns or language_for().dictionary.is_word(word))
    )
    return plural or (
        language_for().dictionary.parts_of_speech(word) in ("n", "nv")
        and word.endswith(("tion", "ment", "ness", "ity", "ence"))
    )


def main(folder: Path) -> None:
    own = tomllib.loads(Path(__file__).with_name("own_terms.toml").read_text())
    found = [(*entry, source) for file, column, source in SOURCES for entry in entries(folder / file, column)]
    nouns = {word for word, category, _ in found if category in ORGANS} | set(own["organ"].split())
    table: dict[tuple[str, str], tuple[list[str], str]] = {}
    for word, category, source in found:
        if category in ORGANS and is_organ(word := singular(word, language_for(), nouns.__contains__), source):
            table.setdefault((word, "organ"), ([], source))
        elif category in MODIFIERS:
            table.setdefault((word, "modifier"), ([], source))
        elif category == "pubescence" or (category in CATEGORIES and not word.endswith("ly")):
            categories, first = table.setdefault((word, "state"), ([], source))
            if first == source and category not in categories:
                categories.append(category)
    for (word, role), (_, source) in list(table.items()):
        if role == "state" and source != "fna" and is_no_state(word, nouns):
            del table[word, role]
        elif role == "state":
            table.pop((word, "organ"), None)
    write(with_own_terms(table, own))


def with_own_terms(table: dict[tuple[str, str], tuple[list[str], str]], own: dict) -> dict:
    states = {word: category for category, text in own["state"].items() for word in text.split()}
    organs, overruled = set(own["organ"].split()), {*own["none"].split(), *own["modifier"].split(), *states}
    for word, role in list(table):
        if (
            word in own["none"].split()
            or (role == "organ" and word in overruled)
            or (role != "organ" and word in organs)
        ):
            del table[word, role]
    for role in ("organ", "modifier"):
        for word in own[role].split():
            table.setdefault((word, role), ([], "kgbuild"))
    for word, category in states.items():
        categories, source = table.get((word, "state"), ([], "kgbuild"))
        others = [other for other in categories if other != category and source == "fna"]
        table[word, "state"] = ([category, *others], source if category in categories else "kgbuild")
    return table


def write(table: dict[tuple[str, str], tuple[list[str], str]]) -> None:
    rows = [f"{word}\t{role}\t{'|'.join(categories)}\t{source}" for (word, role), (categories, source) in table.items()]
    (ONTOLOGIES / "glossary.tsv").write_text("\n".join(["word\trole\tcategories\tsource", *sorted(rows), ""]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
