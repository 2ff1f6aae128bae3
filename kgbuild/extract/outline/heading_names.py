"""The name in a line that is already known to be a heading. What can't be parsed around it does not cost the name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from kgbuild.core.model import Name
from kgbuild.extract.outline.common_names import common_names
from kgbuild.extract.outline.heading_doubts import is_locality, is_sure
from kgbuild.extract.outline.heading_notes import notes_end
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.lexicon import glossary
from kgbuild.knowledge.places import lookup
from kgbuild.languages import scientific_names as names
from kgbuild.languages.authorship import JOURNAL_WORD, authorship_end, is_dated, tidy
from kgbuild.languages.epithets import LATIN, plain
from kgbuild.languages.language import Language
from kgbuild.languages.ranks import RANK_MARKERS, RANK_WORDS, RANKS, SUBDIVISION_MARKERS, WITHIN_GENUS
from kgbuild.languages.scientific_names import NameMatch, genus_of, is_species_or_below, match_name

_LONGEST = 400
_NUMBER = r"""(?:
    (?:No\.\s?)? [(\[]? \d{1,4} (?:[\s-]?(?:bis|ter|quater|quinquies)[¹²³]?\b|[a-zA-Z]{1,2}\b)?
    (?:[.-]\d{1,3}[a-z]?){0,4} (?: [.)\]:]{1,2} | (?=\s) )
    | \(? (?: [a-wyzα-ω] | [ivx]{2,5} | [IVXL]{2,7} ) [.)]
    | [A-Z][.)] (?=\s+(?:[A-Z]\.|subsp|var\b)) | [α-ω](?=\s)
    | (?<!\d\.\s) [A-Z][.)] (?=\s+[A-Z]\w\w)  # after a number, it is the genus of "2. P. Barteri"
)"""
_LEAD = re.compile(rf"(?: [\s#†‡+•·§>?!-] | {_NUMBER} | \([A-Za-z ♂♀]{{1,12}}\)(?=\s[A-Z]) ){{0,24}}", re.VERBOSE)
_FIRST_WORD = re.compile(r"([^\W\d_]+(?:-[^\W\d_]+)?)(?:[.:-]\s*|\s+)(?:(?:des|de)\s+(?=[A-Z]))?")
_ASIDE = re.compile(r"""[(\[]\s?(?:sic\s?!?|!)\s?[)\]] | \bsic! | [*_†"] | (?<![\w.])'(?!t\b) | '(?!\w)""", re.VERBOSE)
_LATIN_NOTE = re.compile(
    r"""
    \b (?i: (?:gen|subgen|sp|spec|species|subsp|ssp|var|comb|stat|nom|fam|sect|subsect) \.? \s? (?:nov(?:a|um)?|n) \b
          | n(?:ov)? \. \s? (?:sp|spec|gen|comb|ssp|subsp) \b | gen\.\s?(?:et|&|and)\s )
    | \b (?:urn:|https?:|LSID|MycoBank|MB\s?\d|Index[ ]Fungorum|IF\s?\d) | \s[-•·]\s
    """,
    re.VERBOSE,
)
_NEW_PART = re.compile(r",?\s*(?:n(?:ov)?\.\s?(?=sub|sect))?(subgen|subg|subsect|sect|ser)\b(?!\.\s*[A-Z])")
_LOWER_RANK = re.compile(rf"(?i:{'|'.join(RANK_MARKERS)})\b\.?\s+(?:×\s?)?[a-z]")
_UNBRACKETED = re.compile(r"^([A-Z][a-z]+ +)[A-Z][a-z]{3,}(?= +([a-z]{4,})\b(?!\.))")
_CAPITAL_EPITHET = re.compile(
    rf"(?P<genus>[A-Z][a-z]*\.?) +(?P<word>(?:[A-Z][a-z]*-)?[A-Z][a-z]{{3,}})(?= +(?!{JOURNAL_WORD}\. )[(A-Z])"
)
_HONOURING = re.compile(r"(?:i|ae|orum|an(?:us|a|um)|ens(?:is|e)|oides)$")
_DOUBTED = re.compile(r"(cf\.|aff\.)\s*(?=[A-Z])")
_ODD_EPITHET = re.compile(r" +([a-z]{2,12})(?= +[(A-Z]| *,? *$)")
_SURELY_AUTHOR = frozenset("de van von der in ex et non nec sensu auct sp spp hort".split())
_COMMON_NAME = re.compile(r"\s[-•·]\s*(?!Figs?\b)([^\W\d_][^\d.:;]{2,80})\.?\s*$")
_VOLUME_FOLLOWS = re.compile(r"\.?,?\s*(?:\d{1,3}\b|\((?!Fig)[a-z]|ed\.|ser\.|n\.\s?s)")
_SOURCE = re.compile(r"(?:,(?![^&]*(?:&| et | and ))| in )[^()]*$")


@dataclass(frozen=True, slots=True)
class HeadingName:
    name: Name
    end: int
    """Where the name ends, with its authors and notes. A description may run on from there."""
    common_names: tuple[str, ...] = ()
    sure: bool = True
    """False when the canonical name itself is in doubt."""


def read_heading(text: str, start: int, end: int, above: Sequence[Name], language: Language) -> HeadingName | None:
    """The name with which a heading starts. `above` holds the open treatments, from the highest to the last one."""
    window = _ASIDE.sub(lambda aside: " " * len(aside[0]), text[start : min(end, start + _LONGEST)].replace("\n", " "))
    at, word = _lead(window, language)
    doubt = _DOUBTED.match(window, at)
    at = doubt.end() if doubt else at
    supplied = _left_out(window[at:], above, numbered=at > 0)
    found = _read_line(supplied + window[at:], word, above, language, whole=end <= start + _LONGEST)
    if not found:
        return None
    name = replace(found.name, qualifier=doubt[1]) if doubt else found.name
    return replace(found, name=name, end=start + len(text[start : start + at + found.end - len(supplied)].rstrip()))


def _read_line(line: str, word: str, above: Sequence[Name], language: Language, *, whole: bool) -> HeadingName | None:
    """`line` starts with the name, `word` is the rank before it, and `whole` says that no text was cut off."""
    rank = language.names.ranks.get(word) or RANK_WORDS.get(word)
    if rank in (None, "species"):
        line = _with_small_epithet(_without_subgenus(line), above)
    if not (first := _match(line, len(line), rank, above, language)):
        return None
    stop, common = _heading_end(line, first.bare_end, language)
    match = first if first.end <= stop else _match(line, stop, rank, above, language) or first
    if not rank and (new := _NEW_PART.match(line, match.end)):
        word, rank = new[1], RANK_WORDS[new[1]]
    name = _placed(_with_own_authors(line, match), rank, word, above)
    stop = match.end if stop == len(line) and not whole else stop
    noted = bool(rank or _LATIN_NOTE.search(line, match.bare_end, match.end + 12))
    if not noted and is_locality(name, line[match.bare_end : stop], language):
        return None
    sure = is_sure(name, line[match.bare_end : stop], open_genus(above), language, noted=noted)
    return HeadingName(name, stop, common, sure)


def _heading_end(line: str, bare_end: int, language: Language) -> tuple[int, tuple[str, ...]]:
    """Where the notes end, and the common names that close the line."""
    common = _COMMON_NAME.search(line, bare_end)
    stop = notes_end(line, bare_end, common.start() if common else len(line), language)
    if common and stop == common.start():
        return len(line), tuple(common_names(common[1], language))
    return stop, ()


def _lead(line: str, language: Language) -> tuple[int, str]:
    """Where the name starts after its numbers, and the word for its rank if there is one."""
    at = _skip_numbers(line, 0)
    if first := _FIRST_WORD.match(line, at):
        word, after = plain(first[1]).lower(), _skip_numbers(line, first.end())
        if (word in language.names.ranks or word in RANK_WORDS) and re.match(r"[×x]? ?[A-ZÉ]", line[after : after + 3]):
            return after, word
    return at, ""


def _skip_numbers(line: str, at: int) -> int:
    lead = _LEAD.match(line, at)
    return lead.end() if lead else at


def _left_out(line: str, above: Sequence[Name], *, numbered: bool) -> str:
    """The species before "var. alba", or the genus before "3. nigra L."."""
    if not above:
        return ""
    last = above[-1]
    if _LOWER_RANK.match(line):
        whole = is_species_or_below(last) and names.CROSS not in last.canonical
        return " ".join(last.scientific.split()[:2]) + " " if whole else ""
    epithet = re.match(r"(?:×\s?)?([a-z]{3,})\b(?: +[(A-Z]| +sp\.| *$)", line)
    if epithet and (numbered or gazetteer.is_epithet(epithet[1])) and (genus := open_genus(above)):
        return f"{genus} "
    return ""


def open_genus(above: Sequence[Name]) -> str | None:
    """The genus in which the last of the open treatments lies."""
    for name in reversed(above):
        lone_subgenus = name.rank in WITHIN_GENUS and not names.implied_parent(name)
        if is_species_or_below(name) or name.rank == "genus" or (name.rank in WITHIN_GENUS and not lone_subgenus):
            return genus_of(name)
    return None


def _without_subgenus(line: str) -> str:
    """A subgenus may have lost its brackets, as in "Osmia Melanosmia inermis". Blanks keep the offsets."""
    found = _UNBRACKETED.match(line)
    if not found or found[2] in RANK_MARKERS or found[2] in SUBDIVISION_MARKERS or found[2] in ("sensu", "emend"):
        return line
    authored = re.match(r" +(?:\(?[A-Z]|sp\.|n\.|[a-z]+ \(?[A-Z])", line[found.end(2) :])
    listed = gazetteer.is_genus(line[found.end(1) : found.end()]) or gazetteer.is_genus(found[1].strip())
    latin = gazetteer.is_epithet(found[2]) or LATIN.search(found[2])
    if authored and listed and latin and (found[2] not in glossary() or re.search(r"\d{4}", line)):
        return found[1].ljust(found.end()) + line[found.end() :]
    return line


def _with_small_epithet(line: str, above: Sequence[Name]) -> str:
    """Older works give a capital to the epithet in "Phaulopsis Barteri (T. Anders.) Lindau"."""
    found = _CAPITAL_EPITHET.match(line)
    if not found or not re.search(r"\w\w", line[found.end() : authorship_end(line, found.end(), len(line))]):
        return line
    genus, word = found["genus"], found["word"].lower()
    within = (open_genus(above) or "").startswith(genus.rstrip(".")) and not word.endswith(("ski", "ini", "elli"))
    honours = _HONOURING.search(word) and (within or gazetteer.is_epithet(word.replace("-", "")))
    if honours or (within and gazetteer.is_epithet(word) and word.endswith(("a", "um", "is", "e"))):
        return line[: found.start("word")] + word + line[found.end("word") :]
    return line


def _match(line: str, end: int, rank: str | None, above: Sequence[Name], language: Language) -> NameMatch | None:
    """The name before the first note. Trust goes to the first epithet: a further word must earn it."""
    notes = (pattern.search(line, 1, end) for pattern in (_LATIN_NOTE, language.names.notes))
    end = min([end, *(note.start() for note in notes if note)])
    if not (match := match_name(line, language, 0, end, trusting=True)):
        return None
    words = match.name.canonical.split()
    if len(words) == 1 and rank in (None, "species"):
        return _odd_species(line, match, end, above, language) or match
    if not is_species_or_below(match.name) or names.CROSS in match.name.canonical:
        return match
    kept = 1 if rank not in (None, "species") and not gazetteer.is_epithet(words[1]) else 2
    for word in words[kept:]:
        written = re.search(rf"(?<![.\s]) +{re.escape(word)}\b", line[: match.bare_end])
        cited = word == words[-1] and (match.name.authorship or match.bare_end >= len(line[:end].rstrip(" ,")))
        stray = language.dictionary.is_word(word) and not (cited and gazetteer.is_epithet(word))
        stray = stray or kept == 1 or not (cited or gazetteer.is_epithet(word) or LATIN.search(word))
        marked = written and line[: written.start()].rpartition(" ")[2].lower() in RANK_MARKERS
        if written and stray and not marked and (kept == 1 or word != words[1]):
            return match_name(line, language, 0, written.start(), trusting=True)
    return match


def _odd_species(line: str, genus: NameMatch, end: int, above: Sequence[Name], language: Language) -> NameMatch | None:
    """An epithet that is also an everyday word or an author's particle: "Tethea or (Denis, 1775)"."""
    odd = _ODD_EPITHET.match(line, genus.bare_end, end)
    if not odd or odd[1] in _SURELY_AUTHOR or odd[1] in RANK_MARKERS or odd[1] in SUBDIVISION_MARKERS:
        return None
    stop = authorship_end(line, odd.end(), end)
    authorship, word = tidy(line[odd.end() : stop]), genus.name.canonical
    new = not authorship and bool(_LATIN_NOTE.match(line, end))
    cited = new or bool(re.search(r"\d{4}|^\(|\.$", authorship or ""))
    within = open_genus(above) == word and not any(each.authorship == genus.name.authorship for each in above)
    if genus.end > odd.end() and not (within and authorship):
        return None
    if genus.end <= odd.end() and (not cited or (len(odd[1]) > 4 and odd[1] in language.names.stop_words)):
        return None
    name = Name(f"{word} {odd[1]}", f"{word} {odd[1]}", "species")
    return NameMatch(names.with_authorship(name, authorship), odd.end(), stop)


def _with_own_authors(line: str, match: NameMatch) -> Name:
    """The name without the title or the locality that its authorship ran into."""
    authors = match.name.authorship
    if not authors:
        return match.name
    for stop in re.finditer(r"(?<=[a-z]{2}\.) (?=([A-Z][a-z]+))", authors):
        if any(place.kind in ("country", "area") for place in lookup(stop[1])):
            authors = authors[: stop.start()]
            break
    if not is_dated(authors) and _VOLUME_FOLLOWS.match(line, match.end):
        authors = _SOURCE.sub("", authors)
    return names.without_citation(names.with_authorship(match.name, authors.rstrip(",")))


def _placed(name: Name, rank: str | None, word: str, above: Sequence[Name]) -> Name:
    """The name with the rank that the heading gives it, and the genus that it abbreviates or leaves out."""
    short = genus_of(name)
    if short.endswith("."):
        genera = (genus_of(each) for each in reversed(above) if each.rank not in RANKS[: RANKS.index("genus")])
        fitting = sorted((each for each in genera if each.startswith(short[:-1])), key=open_genus(above).__ne__)
        return names.with_genus(name, fitting[0]) if fitting else name
    if not rank and above and (above[-1].canonical, above[-1].rank) == (name.canonical, "subgenus"):
        rank = "subgenus"
    if not rank or rank == "species" or " " in name.canonical or name.rank in WITHIN_GENUS:
        return name
    if rank in WITHIN_GENUS and (genus := open_genus(above)):
        botanical = word in ("subg", "nothosubg") or rank != "subgenus"
        return names.subdivision(genus, name.canonical, rank, name.authorship, word if botanical else None)
    return replace(name, rank=rank)
