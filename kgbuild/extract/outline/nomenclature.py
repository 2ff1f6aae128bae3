"""Synonyms, from the paragraphs that list them."""

import re
from dataclasses import replace

from kgbuild.core.model import Name
from kgbuild.extract.outline.sentences import brackets, sentences
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import (
    CROSS,
    is_plausible,
    is_species_or_below,
    match_name,
    with_genus,
    without_authorship,
)

_CAPITAL = re.compile(r"\b[A-ZÆŒ](?:[a-zæœëï]{2,}|\.) (?=[a-zæœ(])")


def citation_end(text: str, start: int, end: int, language: Language) -> int:
    """Where the references end that follow a heading in its own paragraph: at the first sentence of ordinary words."""
    for sentence in sentences(text, start, end, language):
        words = re.findall(r"[^\W\d_]{2,}|\d+", text[slice(*sentence)])
        if 2 * sum(word.islower() for word in words[1:]) > len(words) - 1 > 0:
            break
        start = sentence.end
    return start


def synonyms(text: str, start: int, end: int, taxon: Name, language: Language) -> list[Name]:
    """The other species-level names that are cited with an author, except misapplied names and those in brackets."""
    if not is_species_or_below(taxon):
        return []
    aside, found, done, genus = list(brackets(text, start, end)), [], start, taxon.canonical.split()[0]
    for capital in _CAPITAL.finditer(text, start, end):
        at = capital.start()
        if (
            at < done
            or any(a < at < b for a, b in aside)
            or language.names.disowned.search(text, max(start, at - 12), at)
        ):
            continue
        if not (match := match_name(text, language, at, end)) or not is_species_or_below(match.name):
            continue
        name, done = match.name, match.bare_end
        name = with_genus(name, genus) if name.canonical.startswith(f"{genus[0]}. ") else name
        if (
            is_plausible(name, language)
            and name.authorship
            and not language.names.misapplied.match(text, match.bare_end, end)
        ):
            genus = name.canonical.split()[0]
            sure = _author_is_delimited(text, name, match.end)
            found.append(name if sure else replace(without_authorship(name), qualifier=None))
    own = [f"{each} " for each in taxon.canonical.split(CROSS)]
    return [name for name in found if not any(each.startswith(f"{name.canonical} ") for each in own)]


def _author_is_delimited(text: str, name: Name, end: int) -> bool:
    """False when the title of a journal may have been read as part of the authorship."""
    dated = (name.authorship or "").rstrip(")")[-4:].isdigit()
    return (dated and "," in name.scientific) or text[end : end + 1] in ("", ";", "\n")
