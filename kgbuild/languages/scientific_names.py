"""Scientific names: canonical form, authorship, rank and qualifier."""

import re
import unicodedata
from dataclasses import dataclass, replace

from kgbuild.core import tables
from kgbuild.core.model import Name
from kgbuild.knowledge import gazetteer
from kgbuild.knowledge.places import lookup
from kgbuild.languages.language import Language, language_for

RANK_MARKERS = {
    "subsp": "subspecies",
    "ssp": "subspecies",
    "subspecies": "subspecies",
    "st": "subspecies",
    "var": "variety",
    "variety": "variety",
    "convar": "convariety",
    "subvar": "subvariety",
    "f": "form",
    "fm": "form",
    "fo": "form",
    "form": "form",
    "forma": "form",
    "morph": "morph",
    "ab": "aberration",
    "pv": "pathovar",
    "pathovar": "pathovar",
    "agamossp": "subspecies",
    "nothosubsp": "subspecies",
}
_MARKER_OF = {"subspecies": "subsp.", "variety": "var.", "form": "f."}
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
_PARTICLE = r"(?:de|del|della|di|da|do|dos|du|van|von|ver|der|den|ten|ter|zur|zu|le|la|los|af|el|y|i|e|'t|in't|v\.|d\.)"
_NOT_EPITHETS = tables.words("""
    et ex in sp spp nov gen comb stat nom non nec sensu auct emend cf aff nr complex species genus n syn al fil filius
    sect subg subgen
""")
_UPPER = "A-ZÀ-ÖØ-ÞŁŚŠŽČİŞ"
_LETTER = r"[^\W\d_]"
_HYPHENATED = rf"{_LETTER}+(?:-{_LETTER}+)*"
_GENUS = re.compile(
    rf"""
    [†*?"']? \s* (?:×\s?)?                       # extinct, doubtful, quoted or hybrid
    ( [{_UPPER}] {_LETTER}{{0,2}} \.             # abbreviated
    | [{_UPPER}] {_HYPHENATED} (?![\w']) )
    [†"']?
    """,
    re.VERBOSE,
)
_SUBGENUS = re.compile(
    rf"""
    \s* \( \s* (?: [A-Z][A-Za-z]*\.? | incertae[ ]sedis | s\.[ ]?str\. ) \s* \)
    (?= \s+ (?:cf\.|aff\.|[a-z]{{3}}) ) (?! \s+ {_PARTICLE} [ ] )  # an epithet follows, and no author
    """,
    re.VERBOSE,
)
_QUALIFIER = re.compile(r"\s*(?:(cf|aff|nr|cfr)\b\.?|\(?(\?)\)?)", re.I)
_INDETERMINATE = re.compile(r"\s+(spp?)\b\.?(?!\s*n(?:ov)?\b)")
_EPITHET = re.compile(rf"\s*(?:×\s?|x\s)?({_HYPHENATED}(?:(?<=[a-z]{{5}})\d)?)(?![\w'])")
_MARKER = re.compile(rf",?\s*\b({'|'.join(RANK_MARKERS)})(?:\.\s*|\s+)(?:n\.\s*)?", re.I)
JOURNAL_WORD = (
    r"(?:Soc|Proc|Trans|Journ|Jour|Bull|Ann|Mag|Acad|Mus|Nat|Hist|Zool|Bot|Gard|Bijdr|Fl|Mem|Rec|Res|Enum|Prodr"
    r"|Cat|Contr|Rev|Sci|Inst|Publ|Monogr?|Syst|Jard|Verh|Abh|Ber|Mitt|Misc|Icon|Pl|PI|Gen|Sp|Syn|Symb|Leafl|Repert)"
)
_SURNAME = rf"""(?:
    (?:{_PARTICLE}\s*){{0,3}} (?:[dlLMOD]'|Mc')?
    [{_UPPER}] (?: {_LETTER} | ['-](?={_LETTER}) )* \.? (?: -{_LETTER}+ \.? )?
)"""
_SUFFIX = r"""(?:
    ,? \s* (?: f\. | fil\. | filius | (?:et|&)\s+al\b\.? )
    (?! \s* (?!ex[ ]|in[ ]|var|subsp|et[ ]|emend) [a-z]{3} )  # before an epithet, "f." is a form
)"""
_PERSON = rf"(?>{_SURNAME}) (?>\s?{_SURNAME}){{0,5}} {_SUFFIX}?"
_AND = r"(?: \s*,\s*(?:&\s*|and\s+)? | \s*&\s* | \s+(?:et|and|ex|in|emend\.)\s+ | ,\s*ex\s+ )"
_TEAM = rf"{_PERSON} (?: {_AND} {_PERSON} ){{0,12}}"
_YEAR = r"(?: ,? \s* \[? (?:1[789]|20)\d\d [a-z]? \]? \b )?"
_AUTHORSHIP = re.compile(
    rf"""
    ,? \s* (?=[(\w'])
    (?: \( \s* {_TEAM} {_YEAR} \s* \) \s* )?  # of the original name
    (?: {_TEAM} {_YEAR} )?
    """,
    re.VERBOSE,
)
_LATIN = re.compile(r"(a|ae|i|is|us|um|ans|ens|oides|odes|ops|or|ex|ix|er|e|es|on|os|as|ax|ox|o|ys)$")
_CAPITAL_EPITHET = re.compile(r"[A-Z][a-z]+(ii|iana|ianus|ianum|ensis|ense|iae|oides)$")
_AUTHOR_OF_A_SPECIES = re.compile(rf",? (?:L\.|Linn)|(?:(?<=[aei])|(?<=um|is)) (?!{JOURNAL_WORD}\b)[A-Z][a-z]")
_TITLE = re.compile(rf"(?<![)&])(?<! ex)(?: in(?: \S+)??)? (?:{JOURNAL_WORD}|Family|Order|See|SEE)\b(?![^(]*\))")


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
    end = min(len(text) if end is None else end, start + 400)
    if not (genus := _GENUS.match(text, start, end)):
        return None
    word, at = genus[1], genus.end()
    shouting = word.isupper() and len(word) > 2
    words, shown, rank, qualifier = [_plain(word).capitalize()], [], "species", None
    after = (_SUBGENUS.match(text, at, end) or genus).end()
    if doubt := _QUALIFIER.match(text, after, end):
        qualifier, after = (f"{doubt[1].lower()}." if doubt[1] else "?"), doubt.end()
    if not (epithet := _epithet(text, after, end, language, shouting=shouting, trusting=trusting or bool(doubt))):
        return _uninomial(text, words[0], at, end)
    while epithet:
        words.append(_plain(epithet[1]).lower())
        shown.append(words[-1])
        at = epithet.end()
        if not _MARKER.match(text, at, end) and (
            epithet := _epithet(text, at, end, language, trusting=trusting, third=True)
        ):
            rank = "subspecies"
            continue
        authors = _authorship(text, at, end)
        marker = _MARKER.match(text, at, end) or _MARKER.match(text, authors, end)
        epithet = _epithet(text, marker.end(), end, language, shouting=shouting, trusting=True) if marker else None
        if trusting and not marker and text[authors - 1] == ")" and len(words) == 2:
            epithet = _epithet(text, authors, end, language, trusting=False, third=True)
            rank = "subspecies" if epithet else rank
        if marker and epithet:
            rank = RANK_MARKERS[marker[1].lower()]
            shown.append(_MARKER_OF.get(rank, f"{marker[1].lower()}."))
    authorship = _tidy(text[at:authors])
    scientific = " ".join(filter(None, [words[0], *shown, authorship]))
    return NameMatch(Name(" ".join(words), scientific, rank, authorship, qualifier), at, authors)


def is_plausible(name: Name, language: Language) -> bool:
    """Whether a parsed name looks scientific, and not like a vernacular name or the first words of a sentence."""
    genus, *epithets = name.canonical.split()
    if genus.endswith("."):
        return False
    listed, ordinary = gazetteer.is_genus(genus), language.dictionary.is_word(genus.lower())
    if not epithets:
        higher = gazetteer.is_higher_taxon(genus) or genus.endswith(("aceae", "idae", "inae"))
        return higher or (listed and not language.dictionary.is_common(genus.lower()))
    if listed and not language.dictionary.is_common(genus.lower()):
        return True
    latin = gazetteer.is_epithet(epithets[0]) or (bool(_LATIN.search(epithets[0])) and len(epithets[0]) > 4)
    return latin and not language.dictionary.is_word(epithets[0]) and (listed or not ordinary)


def with_genus(name: Name, genus: str) -> Name:
    """The name with its abbreviated genus spelled out."""
    short = name.canonical.split()[0]
    return replace(
        name, canonical=name.canonical.replace(short, genus, 1), scientific=name.scientific.replace(short, genus, 1)
    )


def without_authorship(name: Name) -> Name:
    return replace(name, scientific=name.scientific.removesuffix(name.authorship or "").strip(), authorship=None)


def without_citation(name: Name, *, runs_on: bool = False) -> Name:
    """The name without the title of a work that follows its authors.

    In "Prain Bengal Pl.", or where the text `runs_on`, nothing may show where the author ends. Then none is claimed.
    """
    whole = name.authorship or ""
    title = _TITLE.search(whole)
    if not whole or not (title or runs_on):
        return name
    authors = re.sub(r",[^,)]*$", "", whole[: title.start()]) if title else whole
    sure = len(re.sub(r"\([^)]*\)|\b[A-Z]\.|(?:&| ex| in| and) \S+", "", authors).split()) <= 1
    bare = without_authorship(name)
    return replace(bare, scientific=f"{bare.scientific} {authors}", authorship=authors) if sure else bare


def implied_parent(name: Name) -> Name | None:
    """The genus of a species, or the species of a lower taxon."""
    words = name.canonical.split()
    if len(words) == 1:
        return None
    parent = " ".join(words[:2]) if len(words) > 2 else words[0]
    return Name(parent, parent, "species" if len(words) > 2 else "genus", kingdom=name.kingdom)


def _uninomial(text: str, word: str, at: int, end: int) -> NameMatch | None:
    if word.endswith("."):
        word, at = word[:-1], at - 1
    if len(word) < 2:
        return None
    rank = next((rank for ending, rank in _ENDINGS if word.endswith(ending) and not gazetteer.is_genus(word)), None)
    rank = rank or ("unranked" if gazetteer.is_higher_taxon(word) and not gazetteer.is_genus(word) else "genus")
    if unnamed := _INDETERMINATE.match(text, at, end):
        return NameMatch(Name(word, word, rank, qualifier=f"{unnamed[1]}."), unnamed.end(), unnamed.end())
    if (again := re.compile(rf"\s+{re.escape(word)}\b").match(text, at, end)) is not None:
        at = again.end()
    authors = _authorship(text, at, end)
    authorship = _tidy(text[at:authors])
    return NameMatch(Name(word, f"{word} {authorship}" if authorship else word, rank, authorship), at, authors)


def _epithet(
    text: str, at: int, end: int, language: Language, *, trusting: bool, shouting: bool = False, third: bool = False
) -> re.Match[str] | None:
    if not (match := _EPITHET.match(text, at, end)):
        return None
    word = _plain(match[1]).lower()
    if len(word) < 2 or word in _NOT_EPITHETS or word in language.names.stop_words or word in RANK_MARKERS:
        return None
    if re.fullmatch(_PARTICLE, word) and not text.startswith(" (", match.end()):
        return None
    if text[match.end() : match.end() + 1] == "." and len(word) < 5 and not gazetteer.is_epithet(word):
        return None
    if not match[1][0].islower():
        dated = re.compile(r",?\s*\d{4}").match(text, match.end(), end)
        latin = gazetteer.is_epithet(word) or bool(_LATIN.search(word))
        loud = shouting and match[1].isupper() and latin and word not in language.names.look_latin
        cited = not shouting and match[1].istitle() and _AUTHOR_OF_A_SPECIES.match(text, match.end(), end)
        old_style = _CAPITAL_EPITHET.match(match[1]) or (cited and gazetteer.is_epithet(word) and not lookup(match[1]))
        return match if not third and not dated and (loud or old_style) else None
    if not match[1].islower():
        return None
    if trusting:
        return match
    if not language.dictionary.is_word(word):
        return match if gazetteer.is_epithet(word) or _LATIN.search(word) or not third else None
    if word in language.names.look_latin or not gazetteer.is_epithet(word):
        return None
    cited = (
        re.compile(r" [(A-Z]|$").match(text, match.end(), end) and not third and not language.dictionary.is_common(word)
    )
    return match if cited or re.search(r"(a|[^o]us|um|is|ens|ans|i|ex|ix)$|^(major|minor|minus)$", word) else None


def _authorship(text: str, at: int, end: int) -> int:
    match = _AUTHORSHIP.match(text, at, end)
    return at + len(match[0].rstrip()) if match and match[0].strip(", \n") else at


def _tidy(authorship: str) -> str | None:
    return " ".join(authorship.strip(", \n").split()) or None


def _plain(word: str) -> str:
    word = word.replace("æ", "ae").replace("œ", "oe").replace("Æ", "Ae")
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))
