"""A clause's tokens grouped into the items that the trait reader works on. Each has a one-letter kind:

N  organ          M  modifier        S  state       K  count          Q  measurement or ratio     C  character
P  preposition    V  verb            L  position    T  time           &  conjunction              t  "to"
x  code           B  bracketed text  ,  comma       !  "not" alone    O  pronoun                  ?  anything else
"""

import re
from dataclasses import dataclass, field

from kgbuild.core.tables import words
from kgbuild.extract.morphology.bootstrap.knowledge import ADJECTIVE_ENDING, Knowledge
from kgbuild.extract.morphology.clauses import word_of
from kgbuild.extract.morphology.tokens import CODE, Token, closing_bracket
from kgbuild.extract.morphology.traits.characters import categories_of
from kgbuild.extract.morphology.traits.measurements import Quantity, read_quantities
from kgbuild.languages.en import english, grammar

_TIME = re.compile(
    r"(?:(?:at|in|by|before|after|during|with|until) (?:early |late |full )?"
    r"(?:flowering|fruiting|anthesis|maturity|first|age|bud|fruit|flower|life|alcohol|ethanol|youth|drying"
    r"|winter|summer|spring|autumn)"
    r"|(?:when|while) (?:\w+ly )?\w+(?: or \w+)?|initially|finally|eventually|ultimately|later|soon|early"
    r"|late|tardily|drying"
    r"|aging|turning|becoming)(?= |$)"
)
_VIEW = re.compile(r"(?:in|on) (?:[\w-]+ ){0,2}?(?:view|views|profile|outline|section|cross-section|aspect)(?= |$)")
_POSITION = re.compile(
    r"(?:axial|bas|apic|dist|proxim|dors|ventr|later|medi|mes|centr|margin|intern|extern|termin|peripher"
    r"|caud|front)(?:al|an)?ly$|[ae]riorly$|[tsl]\w{0,4}ad$|wards?$"
)
_PLACES = words("above below beneath inside outside throughout within underneath elsewhere behind")
_SHADES = words("pale dark light deep bright dull medium dirty rich dusky paler darker pure intense")
_LINKING = words("""
    borne appearing remaining arranged situated located placed positioned disposed directed oriented orientated set
    colored coloured shaped measuring measures measure occurring found sized tending
""")
_TRANSITIVE = words("""
    covering enclosing surrounding subtending supporting exceeding surpassing equaling equalling subequaling
    overtopping reaching extending bounding bisecting flanking separating forming producing resembling occupying
    overlapping touching connecting joining crossing leaving including containing concealing filling
""")
_HAVING = words("has have having had bearing bears bear possessing possesses showing carrying comprising")
_FILLERS = words("also only still just even otherwise hence thus however overall together too again up etc ever ca c")
_FRACTIONS = words("half halves third quarter")
_JOINED = words("fused attached united adnate connate mottled spotted tinged")
_MOST_LETTERS = 40


@dataclass(slots=True)
class Item:
    kind: str
    text: str
    start: int
    end: int
    degree: str | None = None
    frequency: str | None = None
    negated: bool = False
    plural: bool = False
    vague: bool = False
    """An everyday adjective that no glossary has, such as "typical". It holds a state's place, but is none."""
    quantities: list[Quantity] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)


def _is_everyday(word: str) -> bool:
    return english.is_common(word) or (word.endswith("ing") and english.is_word(word))


def group(text: str, tokens: list[Token], knowledge: Knowledge) -> list[Item]:
    return _Grouper(text, tokens, knowledge).run()


class _Grouper:
    def __init__(self, text: str, tokens: list[Token], knowledge: Knowledge) -> None:
        self.text, self.tokens, self.knowledge = text, tokens, knowledge
        self.words = [knowledge.spellings.get(token.text, word_of(token)) for token in tokens] + ["", "", ""]
        self.tags = knowledge.tags(self.words[: len(tokens)]) + "..."
        self.items: list[Item] = []
        self.degree: list[str] = []
        self.frequency: str | None = None
        self.negated = False

    def run(self) -> list[Item]:
        at = 0
        while at < len(self.tokens):
            at = self._bracket(at) or self._quantity(at) or self._phrase(at) or self._adverb(at) or self._word(at)
        self._end_of_segment(len(self.tokens) - 1)
        return self.items

    def _add(self, kind: str, first: int, after: int, text: str | None = None) -> Item:
        item = Item(
            kind, text or " ".join(self.words[first:after]), self.tokens[first].start, self.tokens[after - 1].end
        )
        if kind not in "BLT":
            item.degree, item.frequency, item.negated = " ".join(self.degree) or None, self.frequency, self.negated
            self.degree, self.frequency, self.negated = [], None, False
        self.items.append(item)
        return item

    def _bracket(self, at: int) -> int:
        if (close := closing_bracket(self.tokens, at)) is None:
            return 0
        self._add("B", at, close + 1, self.words[at]).tokens = self.tokens[at + 1 : close]
        return close + 1

    def _quantity(self, at: int) -> int:
        if self.words[at] in _FRACTIONS and self.tags[at - 1] == "m" and at:  # "the apical half"
            self._add("N", at, at + 1, "half" if self.words[at] == "halves" else self.words[at])
            return at + 1
        if self.tags[at] in "spx," or not (found := read_quantities(self.text, self.tokens, at)):
            return 0
        quantities, after = found
        if self.text[self.tokens[at].start].isalpha() and after == at + 2 and self.words[at + 1] in ("long", "wide"):
            self._add("?", at, after)  # "one long and one short spine"
            return after
        if quantities and self.words[after] in ("pair", "pairs") and not quantities[0].unit:
            quantities = [Quantity(quantities[0].start, self.tokens[after].end, quantities[0].range, "pair", "count")]
            after += 1 + (self.words[after + 1] == "of")
        counts = len(quantities) == 1 and (
            quantities[0].character == "count" or not (quantities[0].unit or quantities[0].character)
        )
        self._add("K" if counts else "Q", at, after).quantities = quantities
        return after

    def _phrase(self, at: int) -> int:
        """Set phrases of time, of position, and of degree."""
        if self.tags[at] in "spmx#,":
            return 0
        ahead = " ".join(self.words[at : at + 5])
        for kind, pattern in (("T", _TIME), ("L", _VIEW)):
            if match := pattern.match(ahead):
                after = at + match[0].count(" ") + 1
                if self.tags[after] not in "sp":
                    self._add(kind, at, after)
                    return after
        if ahead.startswith(("due to ", "owing to ")):
            self._add("P", at, at + 2, "because")
            return at + 2
        if ahead.startswith("lacking in ") and self.tags[at + 2] == "p":
            self._add("P", at, at + 2, "without")
            return at + 2
        if ahead.startswith("more or less"):
            self.degree.append("more or less")
            return at + 3
        if ahead.startswith("with or without"):
            self.frequency = "sometimes"
            return at + 2
        if ahead.startswith(("at least", "at most", "as well ", "in part", "in general")):
            return at + 2 + ahead.startswith("as well as")
        return 0

    def _adverb(self, at: int) -> int:
        word, tag = self.words[at], self.tags[at]
        if (tag == "a" and _POSITION.search(word)) or (word in _PLACES and self.tags[at + 1] not in "dsp#mo"):
            self._add("L", at, at + 1)
        elif word in grammar.FREQUENCIES:
            self.frequency = word
        elif word == "no" and self.tags[at + 1] in "spmb?":
            self._add("P", at, at + 1, "without")
        elif tag == "n":
            self.negated = True
        elif (
            tag == "a"
            or (word in _SHADES and self._colour_follows(at))
            or (word == "little" and self.tags[at + 1] in "bt")
        ):
            if word not in _FILLERS:
                self.degree.append(word)
            if (
                self.words[at + 1] in ("to", "or", "and")
                and self.tags[at + 2] == "a"
                and self.degree
                and not _POSITION.search(self.words[at + 2])
            ):
                self.degree.append(self.words[at + 1])
                return at + 2
            if word in _SHADES and self.words[at + 1] in ("to", "or"):
                self.degree.append(self.words[at + 1])
                return at + 2
        else:
            return 0
        return at + 1

    def _is_colour(self, at: int) -> bool:
        return self._category(at) == "coloration"

    def _category(self, at: int) -> str | None:
        return (
            next(iter(categories_of(self.words[at], self.knowledge.lexicon)), None) if self.tags[at] in "b?" else None
        )

    def _colour_follows(self, at: int) -> bool:
        return self._is_colour(at + 1) or (
            self.words[at + 1] in ("to", "or") and self.words[at + 2] in _SHADES and self._is_colour(at + 3)
        )

    def _word(self, at: int) -> int:
        word, tag = self.words[at], self.tags[at]
        if word in _HAVING or (word in ("characterized", "characterised") and self.words[at + 1] == "by"):
            self._add("P", at, at + 1, "without" if self.negated else "with")
            return at + 1 + (word not in _HAVING)
        if (
            word in ("lacking", "lacks", "lack")
            and self.tags[at + 1] in "spmbda?"
            and not _POSITION.search(self.words[at + 1])
        ):
            self._add("P", at, at + 1, "without")
        elif tag in "dv" or word in _LINKING or word == "=":
            pass
        elif tag in ",.":
            self._end_of_segment(at)
            self._add("," if word in ",;:./" else "?", at, at + 1)
        elif tag in "sp":
            self._add("N", at, at + 1, self.knowledge.singular(word)).plural = tag == "p"
        elif tag in "b?":
            return self._open_word(at)
        else:
            kind = {"m": "M", "r": "P", "c": "C", "o": "O", "&": "&", "t": "t"}.get(tag, "?")
            self._add(
                "x" if self.tokens[at].kind == CODE else kind, at, at + 1, self.tokens[at].text if tag == "x" else word
            )
        return at + 1

    def _open_word(self, at: int) -> int:
        """A word that is no organ: a state, a verb, or neither."""
        word, after = self.words[at], at + 1
        while self._is_colour(after - 1) and self._is_colour(after) and after - at < 3:
            after += 1
        known = bool(categories_of(word, self.knowledge.lexicon))
        attributive = bool(self.items) and self.items[-1].kind in "PSK" and self.tags[after] in "sp"
        participle = word.endswith(("ed", "ing", "s")) and english.is_verb_form(word)
        governs = self.tags[after] in ("rt" if word.endswith("ed") else "rtdspm#")
        passive = word.endswith("ed") and self.words[after] in ("by", "as", "to") and self.tags[after + 1] not in "ba#"
        passive |= word.endswith("ed") and self.words[after] == "by"
        everyday = not known and bool(self.knowledge.lexicon.states) and _is_everyday(word.rpartition("-")[2])
        colour_of_hairs = (
            self._is_colour(at) and self._category(after) == "pubescence" and self.tags[after + 1] not in "spb"
        )
        if colour_of_hairs:
            self.degree += self.words[at:after]
            return after
        if len(word) > _MOST_LETTERS or (
            word.endswith(("ature", "ation", "ness")) and word not in ("mature", "immature", "premature")
        ):
            kind = "?"
        elif not attributive and (
            word in _TRANSITIVE or (passive and word not in _JOINED) or self.words[after] == "of"
        ):
            kind = "V"
        elif not known and self.tags[after] in "spm" and word.endswith(("al", "ar", "most")):
            kind, everyday = "M", False
        elif everyday:
            kind = "V" if participle and not attributive else "?" if self.knowledge.looks_like_noun(word) else "S"
        elif participle and not known and not attributive and (governs or word.endswith("s")):
            kind = "V"
        elif (
            known
            or self.tags[at] == "b"
            or (ADJECTIVE_ENDING.search(word) and not self.knowledge.looks_like_noun(word))
        ):
            kind = "S"
        else:
            kind = "?"
        self._add(kind, at, after).vague = everyday
        return after

    def _end_of_segment(self, at: int) -> None:
        if self.negated and at >= 0:
            self._add("!", at, at + 1)
