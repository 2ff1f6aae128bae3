"""The labels that say what a paragraph is about: "Distribution", "Material examined.", "Male"."""

import re
from dataclasses import dataclass

from kgbuild.core.model import SectionKind

_ADJECTIVES = (
    r"(?:(?:additional|other|further|new|selected|representative|examined|studied|non-?\s?type|type|emended"
    r"|amended|revised|original|general|geographic(?:al)?|known|world|global|taxonomic|preliminary"
    r"|historical|short|brief|stratigraphic(?:al)?|comparative|differential|larval) ){0,3}"
)
_TOPICS: dict[SectionKind, str] = {
    "description": r"(?:re-?)?description|diagnosis|morphology|measurements?|colou?r(?:ation)?|dimensions|variation",
    "material": r"(?:materials?|specimens?|collections?)(?: (?:examined|studied|seen|cited))?|(?:holo|para|lecto"
    r"|paralecto|syn|neo|allo|iso|epi)types?|types?|type series|records?|vouchers?",
    "distribution": r"distribution|distrib|distr|range|occurrence|localit(?:y|ies)|hab|horizon",
    "habitat": r"habitats?|ecology|ecol|phenology|biology|natural history|life history|bionomics|host(?: plants?)?s?"
    r"|flight period|period of flight",
    "vernacular": r"(?:common|vernacular|local|english|native) names?|vern",
    "nomenclature": r"synonyms?|synonymy|syn|basionym",
    "references": r"references?(?: cited)?|literature(?: cited)?|bibliography",
    "key": r"key(?: to [^\n.:]{3,90})?|regional keys?|conspectus of [^\n.:]{3,40}",
    "text": r"field[- ]notes?|results|introduction|observations",
    "notes": r"remarks?|notes?|comments?|discussion|etymology|uses?|conservation(?: status)?|comparisons?|affinities"
    r"|acknowledge?ments?|type species|repository|derivation of name",
}
_ANY_TOPIC = "|".join(_TOPICS.values())
_LABEL = re.compile(
    _ADJECTIVES
    + "(?:"
    + "|".join(f"(?P<{kind}>{_TOPICS[kind]})" for kind in sorted(_TOPICS, key=lambda kind: kind != "notes"))
    + rf")(?:(?:,| and| &) (?:{_ANY_TOPIC}))*\b",
    re.I,
)
_SEXES = {"male": "male", "♂": "male", "female": "female", "♀": "female"}
_STAGES = r"worker|queen|gyne|soldier|larva|nymph|pupa|juvenile|imago|subimago|adult|egg|puparium"
_SCOPE_WORD = rf"(?:(?:fe)?males?|[♂♀]+|(?:{_STAGES})[se]?)"
_SCOPE = re.compile(
    r"(?:(?:(?:re-?)?description|diagnosis) of (?:the )?)?(?:(?:holo|para|allo|lecto|neo)type,? |major "
    r"|minor |mature )?"
    rf"{_SCOPE_WORD}(?:(?: | and |, ){_SCOPE_WORD})?(?:,? (?:(?:holo|para|allo|lecto|neo)types?|description"
    r"|variation))?"
    r"(?: ?\([^()]{0,160}\))?(?:\s*$|\s*[.:]\s+|\s+-\s+)",
    re.I,
)
_SCOPE_HEADING = re.compile(
    rf"(?:[a-z]+ (?:of )?)?{_SCOPE_WORD}\b(?! (?:flower|inflorescence|unknown|is|are"
    rf"|not))[^.,;:()]{{0,25}}(?:\(.{{0,200}}\))?$",
    re.I,
)
_AFTER_LABEL = re.compile(r"(?: ?\([^()]{0,80}\))?(?:\s*$|\s*(?:[.:][ -]*|-+ )\s*)")
_CAPITAL_FOLLOWS = re.compile(r"\s+(?=\(?[A-Z0-9♂♀])")
_KEPT = re.compile(r"\w*types?$", re.I)
_SHORT_HEADING = 70


@dataclass(frozen=True, slots=True)
class Label:
    """`end` is where the paragraph's own text starts."""

    kind: SectionKind
    text: str
    end: int


@dataclass(frozen=True, slots=True)
class Scope:
    sex: str | None = None
    life_stage: str | None = None


def match_label(text: str, start: int, end: int) -> Label | None:
    """The label with which a paragraph starts, or of which it consists."""
    if not text[start].isupper() or not (match := _LABEL.match(text, start, end)):
        return None
    words = match[0].lower()
    kind: SectionKind = next(kind for kind in _TOPICS if match[kind])
    if words.startswith("differential") or (words.startswith("comparative") and kind != "material"):
        kind = "notes"
    after = _AFTER_LABEL.match(text, match.end(), end)
    if not after and not match[0].isupper() and kind != "key":
        after = _CAPITAL_FOLLOWS.match(text, match.end(), end)
    if after:
        return Label(kind, words, start if _KEPT.match(words) and after.end() < end else after.end())
    if is_subheading(text, start, end) or kind == "key":
        return Label(kind, text[start:end].lower(), end)
    return Label(kind, words, start) if kind == "material" and _KEPT.match(words) and words[:4] != "type" else None


def kind_of_label(title: str) -> SectionKind | None:
    """What the title of a section or of a column says that it holds."""
    words = re.sub(r"[\s_]+|(?<=[a-z])(?=[A-Z])", " ", title).strip().capitalize()
    label = match_label(words, 0, len(words)) if words else None
    return label.kind if label else None


def match_scope(text: str, start: int, end: int, *, paragraph: bool = False) -> tuple[Scope, int] | None:
    """The sex and life stage that a paragraph or sentence announces, and where the words that do so end."""
    match = _SCOPE.match(text, start, end) or (_SCOPE_HEADING.match(text, start, end) if paragraph else None)
    if text[start].islower() or not match:
        return None
    words = match[0].split("(")[0].lower()
    sexes = {_SEXES[word] for word in re.findall(r"(?:fe)?male|[♂♀]", words)}
    stages = re.findall(_STAGES, words)
    return Scope(sexes.pop() if len(sexes) == 1 else None, stages[0] if len(stages) == 1 else None), match.end()


def is_subheading(text: str, start: int, end: int) -> bool:
    """Whether a paragraph is a few words with no full stop and no figures."""
    words = re.sub(r"\([^()]*\)", "", text[start:end]) if end - start <= _SHORT_HEADING else "."
    return text[start].isupper() and len(words.split()) <= 6 and not re.search(r"[.;,•\d]", words)
