"""Scientific names: canonical form, authorship, rank and qualifier.

The canonical form tells taxa apart. A named hybrid has it without its sign, and a hybrid formula is
"Salix aurita × Salix repens". A part of a genus is "Carex Vignea" where the name has a rank marker, as in botany, and
"Melanosmia" where it stands in brackets, as in zoology. A subgenus that repeats its genus is "Osmia (Osmia)".
"""

import re
from dataclasses import dataclass

from kgbuild.core.copies import changed
from kgbuild.core.model import Name
from kgbuild.knowledge import gazetteer
from kgbuild.languages.authorship import LETTER, PARTICLE, UPPER, authorship_end, is_dated, less_title, tidy
from kgbuild.languages.epithets import LATIN, STRESSED, match_epithet, plain
from kgbuild.languages.language import Language, language_for
from kgbuild.languages.ranks import RANK_MARKERS, SUBDIVISION_MARKERS, WITHIN_GENUS, marker_for, rank_by_ending

CROSS = " × "
_LONGEST = 400
_GENUS = re.compile(
    rf"""
    [†*?"']? \s* (?: Candidatus\s(?=[A-Z]) )?                                     # extinct, doubtful or quoted
    (?P<hybrid> ×\s? | [xX]\s(?=[A-Z]{LETTER}{{3}}) | [xX](?=[A-Z][a-z]{{3}}) )?
    (?P<word> [{UPPER}] {LETTER}{{0,2}} \.                                        # abbreviated
    | [{UPPER}] (?: {LETTER}+ {STRESSED}* (?: -{LETTER}+ )* | (?<=[AEIOU]) {STRESSED}+ ) (?! \w | '\w ) )
    [†"']?
    """,
    re.VERBOSE,
)
_IN_BRACKETS = r"""
    \s* [(\[] \s* (?: (?P<word>[A-Z][A-Za-z]*\.?) (?:\s?\?|\s+subg\w*\.[ ]?n\w*\.)? | incertae[ ]sedis | s\.[ ]?str\. )
    \s* [)\]]
"""
_SUBGENUS = re.compile(_IN_BRACKETS, re.VERBOSE)
_SUBGENUS_OF_SPECIES = re.compile(
    rf"{_IN_BRACKETS} (?= \s+ (?:cf\.|aff\.|sp\.|[a-z]-?[a-z]|\d+-[a-z]|[A-Z]{{5}}) ) (?! \s+ {PARTICLE} [ ] )",
    re.VERBOSE,
)
_SUBDIVISION = re.compile(
    rf"""
    ,? \s* \b (?P<marker>(?i:{"|".join(SUBDIVISION_MARKERS)})) (?:\.\s*|\s+) (?:(?:\d+|[IVX]+)\.\s+)? (?:×\s?)?
    (?P<word> [{UPPER}]{LETTER}{{2,}} (?:-{LETTER}+)* ) (?!\w)
    """,
    re.VERBOSE,
)
_QUALIFIER = re.compile(r"\s*(?:(?:sp\.\s*)?(cf|aff|nr|cfr)\b\.?|\(?(\?)\)?)", re.I)
_INDETERMINATE = re.compile(r"\s+(spp?)\b\.?(?!\s*n(?:ov)?\b)")
_MARKER = re.compile(rf",?\s*\b({'|'.join(RANK_MARKERS)})(?:\.\s*|\s+)(?:n\.\s*|[α-ω]\.?\s+)?", re.I)
_CROSSED = re.compile(r"\s*[♀♂]?\s*(?:×\s*|(?<=\s)[xX]\s+)")
_NEXT_WORD = re.compile(r"\s+(\w+(?:-[a-z]+)*)")
_LATIN_AUTHORS = ("Linnaeus", "Fabricius", "Retzius", "Gunnerus", "Bergius", "Martius", "Medicus")


@dataclass(frozen=True, slots=True)
class NameMatch:
    """A name in a text. It ends at `bare_end` without its last authorship, and at `end` with it."""

    name: Name
    bare_end: int
    end: int


def parse_name(text: str) -> Name | None:
    """The name with which a string starts, taking the string's word that it is one, in whatever language."""
    match = match_name(" ".join(text.split()), language_for(), trusting=True)
    return match.name if match else None


def match_name(
    text: str, language: Language, start: int = 0, end: int | None = None, *, trusting: bool = False
) -> NameMatch | None:
    """Read a name at `start`. Unless `trusting`, an everyday word after a genus is not taken for an epithet."""
    end = min(len(text) if end is None else end, start + _LONGEST)
    match = _one_name(text, start, end, language, trusting=trusting)
    while match and (longer := _crossed(text, match, end, language, trusting=trusting)):
        match = longer
    return match


def subdivision(genus: str, word: str, rank: str, authorship: str | None = None, marker: str | None = None) -> Name:
    """A part of a genus. A subgenus with no `marker` is written as in zoology."""
    if rank == "subgenus" and not marker:
        bare = f"{genus} ({word})"
        canonical = bare if word == genus else word
    else:
        bare, canonical = f"{genus} {marker_for(rank, marker or rank)} {word}", f"{genus} {word}"
    return Name(canonical, f"{bare} {authorship}" if authorship else bare, rank, authorship)


def genus_of(name: Name) -> str:
    """The first word of the name in full, which for a subgenus is its genus."""
    return name.scientific.split()[0].lstrip("×") if name.rank in WITHIN_GENUS else name.canonical.split()[0]


def is_species_or_below(name: Name) -> bool:
    initial = name.canonical.partition(" ")[2][:1]
    return initial.islower() or initial.isdigit()


def is_plausible(name: Name, language: Language) -> bool:
    """Whether a parsed name looks scientific, and not like a vernacular name or the first words of a sentence."""
    genus, *epithets = name.canonical.split()
    if genus.endswith("."):
        return False
    epithets = epithets if is_species_or_below(name) else []
    listed, ordinary = gazetteer.is_genus(genus), language.dictionary.is_word(genus.lower())
    if not epithets:
        higher = gazetteer.is_higher_taxon(genus) or genus.endswith(("aceae", "idae", "inae"))
        return higher or (listed and not language.dictionary.is_common(genus.lower()))
    if listed and not language.dictionary.is_common(genus.lower()):
        return True
    latin = gazetteer.is_epithet(epithets[0]) or (bool(LATIN.search(epithets[0])) and len(epithets[0]) > 4)
    return latin and not language.dictionary.is_word(epithets[0]) and (listed or not ordinary)


def with_genus(name: Name, genus: str) -> Name:
    """The name with its abbreviated genus spelled out."""
    short = name.canonical.split()[0]
    canonical, scientific = (
        re.sub(rf"(^×?|{CROSS}){re.escape(short)}", lambda old: old[1] + genus, each)
        for each in (name.canonical, name.scientific)
    )
    return changed(name, canonical=canonical, scientific=scientific)


def without_authorship(name: Name) -> Name:
    return changed(name, scientific=name.scientific.removesuffix(name.authorship or "").strip(), authorship=None)


def without_citation(name: Name, *, runs_on: bool = False) -> Name:
    """The name without the title of a work that follows its authors.

    In "Prain Bengal Pl.", or where the text `runs_on`, nothing may show where the author ends. Then none is claimed.
    """
    return with_authorship(name, less_title(name.authorship, runs_on=runs_on)) if name.authorship else name


def with_authorship(name: Name, authorship: str | None) -> Name:
    bare = without_authorship(name)
    return changed(bare, scientific=f"{bare.scientific} {authorship}", authorship=authorship) if authorship else bare


def implied_parent(name: Name) -> Name | None:
    """The genus of a species, of a part of a genus or of a cross within it, or the species of a lower taxon."""
    words = name.canonical.split()
    if CROSS in name.canonical:
        genera = {each.split()[0] for each in name.canonical.split(CROSS)}
        parent = words[:1] if len(genera) == 1 else []
    elif name.rank in WITHIN_GENUS:
        combined = len(words) > 1 or genus_of(name) != name.canonical
        parent = [genus_of(name)] if combined else []
    else:
        parent = words[: min(2, len(words) - 1)]
    if not parent:
        return None
    shown = " ".join(name.scientific.split()[: len(parent)])
    written = shown if shown.replace("×", "") == " ".join(parent) else " ".join(parent)
    return Name(" ".join(parent), written, "species" if len(parent) > 1 else "genus", kingdom=name.kingdom)


def _one_name(text: str, start: int, end: int, language: Language, *, trusting: bool) -> NameMatch | None:
    if not (genus := _GENUS.match(text, start, end)):
        return None
    word = plain(genus["word"]).capitalize()
    shouting = genus["word"].isupper() and len(word) > 2
    after, qualifier = (_SUBGENUS_OF_SPECIES.match(text, genus.end(), end) or genus).end(), None
    if doubt := _QUALIFIER.match(text, after, end):
        qualifier, after = (f"{doubt[1].lower()}." if doubt[1] else "?"), doubt.end()
    match = _species(text, word, after, end, language, trusting=trusting or bool(doubt), shouting=shouting)
    if match:
        match = changed(match, name=changed(match.name, qualifier=qualifier)) if qualifier else match
    elif match := _uninomial(text, word, genus.end(), end):
        match = _subgenus(text, match, end, trusting=trusting) or match
        while lower := _part(text, match, end):
            match = lower
    if match and genus["hybrid"]:
        return changed(match, name=changed(match.name, scientific=f"×{match.name.scientific}"))
    return match


def _species(
    text: str, genus: str, at: int, end: int, language: Language, *, trusting: bool, shouting: bool = False
) -> NameMatch | None:
    """The species, or lower taxon, whose first epithet is at `at`."""
    if not (epithet := match_epithet(text, at, end, language, shouting=shouting, trusting=trusting)):
        return None
    words, shown, rank = [genus], [genus], "species"
    while epithet:
        words.append(epithet.word)
        shown.append(str(epithet))
        at = epithet.end
        if not (_MARKER.match(text, at, end) or _CROSSED.match(text, at, end)) and (
            epithet := match_epithet(text, at, end, language, trusting=trusting, third=True)
        ):
            rank = "subspecies"
            continue
        authors, epithet = authorship_end(text, at, end), None
        if marker := _MARKER.match(text, at, end) or _MARKER.match(text, authors, end):
            if epithet := match_epithet(text, marker.end(), end, language, shouting=shouting, trusting=True):
                rank = RANK_MARKERS[marker[1].lower()]
                shown.append(marker_for(rank, marker[1]))
        elif trusting and text[authors - 1] == ")" and len(words) == 2 and not _CROSSED.match(text, authors, end):
            epithet = match_epithet(text, authors, end, language, trusting=False, third=True)
            rank = "subspecies" if epithet else rank
    name = with_authorship(Name(" ".join(words), " ".join(shown), rank), tidy(text[at:authors]))
    return NameMatch(name, at, authors)


def _uninomial(text: str, word: str, at: int, end: int) -> NameMatch | None:
    if word.endswith(".") and _SUBDIVISION.match(text, at, end):
        return NameMatch(Name(word, word, "genus"), at, at)
    if word.endswith("."):
        word, at = word[:-1], at - 1
    if len(word) < 2:
        return None
    higher = rank_by_ending(word) or ("unranked" if gazetteer.is_higher_taxon(word) else None)
    rank = higher if higher and not gazetteer.is_genus(word) else "genus"
    if unnamed := _INDETERMINATE.match(text, at, end):
        return NameMatch(Name(word, word, rank, qualifier=f"{unnamed[1]}."), unnamed.end(), unnamed.end())
    at = _past_repeat(text, word, at, end)
    authors = authorship_end(text, at, end)
    return NameMatch(with_authorship(Name(word, word, rank), tidy(text[at:authors])), at, authors)


def _past_repeat(text: str, word: str, at: int, end: int) -> int:
    """A name that is printed twice is not its own author."""
    again = _NEXT_WORD.match(text, at, end)
    return again.end() if again and again[1] == word else at


def _subgenus(text: str, genus: NameMatch, end: int, *, trusting: bool) -> NameMatch | None:
    """The brackets hold a subgenus in "Osmia (Melanosmia) Friese, 1885", and an author in "Zea (Link) Kunze"."""
    bracket = _SUBGENUS.match(text, genus.bare_end, end)
    if not bracket or not bracket["word"] or genus.name.rank != "genus":
        return None
    above, authors = genus.name.canonical, authorship_end(text, bracket.end(), end)
    word, authorship = bracket["word"].capitalize(), tidy(text[bracket.end() : authors])
    word = above if word == f"{above[0]}." and not authorship else word
    if word.endswith(".") or (rank_by_ending(word) and not gazetteer.is_genus(word)):
        return None
    dated = is_dated(authorship) and (gazetteer.is_genus(word) or LATIN.search(word))
    stated = word == above or dated or "subg" in text[bracket.start() : authors + 8]
    latin = gazetteer.is_genus(word) or (not authorship and word.endswith(("a", "us", "um", "is")))
    other = word in _LATIN_AUTHORS or gazetteer.is_higher_taxon(word)
    if not stated and not (trusting and latin and not other):
        return None
    return NameMatch(subdivision(above, word, "subgenus", authorship), bracket.end(), authors)


def _part(text: str, whole: NameMatch, end: int) -> NameMatch | None:
    """ "Carex L. sect. Acutae Fr.", "Asteraceae tribe Cardueae"."""
    part = _SUBDIVISION.match(text, whole.end, end) or _SUBDIVISION.match(text, whole.bare_end, end)
    if not part:
        return None
    rank, word = SUBDIVISION_MARKERS[part["marker"].lower()], plain(part["word"]).capitalize()
    at = _past_repeat(text, word, part.end(), end)
    authors = authorship_end(text, at, end)
    authorship = tidy(text[at:authors])
    if rank in WITHIN_GENUS:
        return NameMatch(subdivision(genus_of(whole.name), word, rank, authorship, part["marker"]), at, authors)
    return NameMatch(with_authorship(Name(word, word, rank), authorship), at, authors)


def _crossed(text: str, first: NameMatch, end: int, language: Language, *, trusting: bool) -> NameMatch | None:
    """The formula that a name makes with the one after its "×". The second may leave out or abbreviate the genus."""
    if not (sign := _CROSSED.match(text, first.end, end)):
        return None
    genus, species = first.name.canonical.split()[0], is_species_or_below(first.name)
    second = _one_name(text, sign.end(), end, language, trusting=trusting)
    second = second or (_species(text, genus, sign.end(), end, language, trusting=trusting) if species else None)
    if not second or is_species_or_below(second.name) != species:
        return None
    short = second.name.canonical.split()[0]
    other = with_genus(second.name, genus) if short.endswith(".") and genus.startswith(short[:-1]) else second.name
    if not species and not (gazetteer.is_genus(genus) and gazetteer.is_genus(short)):
        return None
    canonical = CROSS.join([first.name.canonical, other.canonical])
    scientific = CROSS.join(without_authorship(each).scientific for each in (first.name, other))
    return NameMatch(Name(canonical, scientific, "species" if species else "genus"), second.bare_end, second.end)
