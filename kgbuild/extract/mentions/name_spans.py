"""Where a scientific name starts and ends. A recogniser often takes a word too many, or parts a name at its rank."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kgbuild.core.model import Entity, Span
from kgbuild.knowledge import gazetteer
from kgbuild.languages.authorship import LETTER
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import is_species_or_below, match_name

_LEAD = re.compile(r"(?:Genus|GENUS)\s+(?=[A-Z])|[^\w(]+(?=\w)")
_JOURNAL = re.compile(r"(?<=[A-Za-z.)]),\s+[A-Z][a-z]{1,7}\.?$")
_MORE_OF_A_TITLE = re.compile(r"\.?\s+(?:[A-Z]|and [A-Z])")
_AUTHOR = re.compile(r"\S\s+\(?[A-Z]")
_BETWEEN_RANKS = re.compile(r"(?:var|subsp|ssp|subvar|forma)[.,]?\s+(?=[a-z])")
_SIGN = re.compile(r"[×xX](?:(?<=×)|(?<![\w.].) (?=[A-Za-z]{3}|[A-Z]\.))")
_PARENT_REACH = 80
_STRESS = re.compile(r"[A-Za-z]'[a-z](?<!'s\b)|[áéíóúýàèìòùˈ]")
_TWO_WORDS = re.compile(rf"[A-Z](?<![\w'].)(?:\.|(?:{LETTER}|'){{2,30}}+) (?=([a-z](?:{LETTER}|'){{2,30}}))")


def hybrids(text: str, entities: Sequence[Entity], language: Language) -> Iterator[Entity]:
    """The whole of each hybrid's name or formula, where the recogniser took a genus or a parent for the taxon."""
    done = 0
    for start in sorted({entity.start for entity in entities if entity.type == "Taxon"}):
        if start < done or not _SIGN.search(text, start + 1, start + _PARENT_REACH):
            continue
        if (match := match_name(text, language, start)) and "×" in match.name.scientific:
            done = match.bare_end
            yield Entity("Taxon", start, done)


def stressed(text: str, span: Span, language: Language) -> Iterator[Entity]:
    """Names with marks of stress, as "Mac'tra sol'ida", if the gazetteer has them without the marks."""
    for words in _TWO_WORDS.finditer(text, *span):
        start, end = words.start(), words.end(1)
        match = _STRESS.search(text, start, end) and match_name(text, language, start, end, trusting=True)
        if match and is_species_or_below(match.name):
            genus, epithet = match.name.canonical.split()[:2]
            everyday = language.dictionary.is_common(epithet) or epithet in language.names.look_latin
            marked = "'" in words[1] or not language.dictionary.is_common(genus.lower())
            known = gazetteer.is_genus(genus) or (genus.endswith(".") and "'" in text[start:end])
            if known and marked and gazetteer.is_epithet(epithet) and not everyday and len(epithet) > 3:
                yield Entity("Taxon", start, match.bare_end)


def tidied(text: str, entities: Sequence[Entity]) -> list[Entity]:
    taxa = sorted(
        (_trimmed(text, entity) for entity in entities if entity.type == "Taxon"),
        key=lambda entity: (entity.start, entity.end),
    )
    return [entity for entity in entities if entity.type != "Taxon"] + _joined(text, taxa)


def _trimmed(text: str, entity: Entity) -> Entity:
    start, end = entity.start, entity.end
    if lead := _LEAD.match(text, start, end):
        start = lead.end()
    journal = _JOURNAL.search(text, start, end)
    if journal and _AUTHOR.search(text, start, journal.start()) and _MORE_OF_A_TITLE.match(text, end):
        end = journal.start()
    while end - start > 1 and (text[end - 1] in ",;:? \n" or (text[end - 1] == ")" and "(" not in text[start:end])):
        end -= 1
    return entity if (start, end) == (entity.start, entity.end) else replace(entity, start=start, end=end)


def _joined(text: str, taxa: Sequence[Entity]) -> list[Entity]:
    """ "Carex nigra Reichard" and "recta Hyl." are one name if "var." stands between them."""
    found: list[Entity] = []
    for taxon in taxa:
        last = found[-1] if found else None
        if last and last.start != taxon.start and _follows_rank(text, last, taxon):
            found.append(replace(taxon, start=last.start))
            del found[-2]
        elif last and last.start < taxon.start < last.end:  # the same lower name again, with its author
            found.append(replace(taxon, start=last.start))
        else:
            found.append(taxon)
    return found


def _follows_rank(text: str, first: Entity, second: Entity) -> bool:
    marker = _BETWEEN_RANKS.search(text, max(first.start, first.end - 7), second.start + 8)
    return bool(marker and marker.start() <= first.end + 2 and marker.start() <= second.start <= marker.end())
