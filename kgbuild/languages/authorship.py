"""The authors and the year that follow a scientific name."""

import re

from kgbuild.core.years import YEAR

UPPER = "A-ZÀ-ÖØ-ÞŒŁŚŠŽČİŞ"
LETTER = r"[^\W\d_]"
PARTICLE = r"""(?:
    de|des|del|della|delle|degli|di|da|das|do|dos|du|van|von|vom|ver|der|den|ten|ter|zur|zu|le|la|los|af|el|y|i|e
    |'t|in't|v\.|d\.
)"""
JOURNAL_WORD = (
    r"(?:Soc|Proc|Trans|Journ|Jour|Bull|Ann|Mag|Acad|Mus|Nat|Hist|Zool|Bot|Gard|Bijdr|Fl|Mem|Rec|Res|Enum|Prodr"
    r"|Cat|Contr|Rev|Sci|Inst|Publ|Monogr?|Syst|Jard|Verh|Abh|Ber|Mitt|Misc|Icon|Pl|PI|Gen|Sp|Syn|Symb|Leafl|Repert)"
)
_NO_SURNAME = r"(?: X\s+[A-Z][a-z.]*\s[a-z]{3} | (?:Sect|Subsect|Subg|Subgen|Subsp|Var)\.\s )"
_SURNAME = rf"""(?:
    (?!{_NO_SURNAME})
    (?:{PARTICLE}\s*){{0,3}} (?:[dlLMOD]'|Mc')?
    [{UPPER}] (?: {LETTER} | ['-](?={LETTER}) )* \.? (?: -{LETTER}+ \.? )?
)"""
_SUFFIX = r"""(?:
    ,? \s* (?: f\. | fil\. | filius | (?:et|&)\s+al\b\.? )
    (?! \s* (?!ex[ ]|in[ ]|var|subsp|et[ ]|emend) [a-z]{3} )  # before an epithet, "f." is a form
)"""
_PERSON = rf"(?>{_SURNAME}) (?>\s?{_SURNAME}){{0,5}} {_SUFFIX}?"
_AND = r"(?: \s*,\s*(?:&\s*|and\s+)? | \s*&\s* | \s+(?:et|and|ex|(?:mss?\.?\s)?in|emend\.)\s+ | ,\s*ex\s+ )"
_UNPUBLISHED = r"(?: hort\.?\s+ex\s+ )?"
_SANCTIONED = r"(?: \s?:\s?(?:Fr|Pers)\b\.? | \s?:\s?(?:Fries|Persoon)\b )?"
_TEAM = rf"{_UNPUBLISHED} {_PERSON} (?: {_AND} {_PERSON} ){{0,12}} {_SANCTIONED}"
_YEAR = rf"(?: ,? \s* (?: \[ {YEAR} \] | {YEAR} [a-z]? \b ) )?"
_AUTHORSHIP = re.compile(
    rf"""
    ,? \s* (?=[(\w'])
    (?: \( \s* {_TEAM} {_YEAR} \s* \) \s* )?  # of the original name
    (?: {_TEAM} {_YEAR} )?
    """,
    re.VERBOSE,
)
_TITLE = re.compile(rf"(?<![)&])(?<! ex)(?: in(?: \S+)??)? (?:{JOURNAL_WORD}|Family|Order|See|SEE)\b(?![^(]*\))")


def authorship_end(text: str, at: int, end: int) -> int:
    """Where the authorship ends that starts at `at`, or `at` if there is none."""
    match = _AUTHORSHIP.match(text, at, end)
    return at + len(match[0].rstrip()) if match and match[0].strip(", \n") else at


def is_dated(authorship: str | None) -> bool:
    return (authorship or "").rstrip(")]abcdef")[-4:].isdigit()


def tidy(authorship: str) -> str | None:
    return " ".join(authorship.strip(", \n").split()) or None


def less_title(authorship: str, *, runs_on: bool) -> str | None:
    """The authors without the title of a work that follows them. None where nothing shows where they end."""
    title = _TITLE.search(authorship)
    if not title and not runs_on:
        return authorship
    authors = re.sub(r",[^,)]*$", "", authorship[: title.start()]) if title else authorship
    sure = len(re.sub(r"\([^)]*\)|\b[A-Z]\.|(?:&| ex| in| and) \S+", "", authors).split()) <= 1
    return authors if sure else None
