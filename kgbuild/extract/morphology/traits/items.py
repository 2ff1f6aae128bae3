"""A clause's tokens grouped into the items that the trait reader works on. Each has a one-letter kind:

N  organ          M  modifier        S  state       K  count          Q  measurement or ratio     C  character
P  preposition    V  verb            L  position    T  time           &  conjunction              t  "to"
x  code           B  bracketed text  ,  comma       !  "not" alone    O  pronoun                  ?  anything else
"""

from dataclasses import dataclass, field

from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.clauses import word_of
from kgbuild.extract.morphology.tokens import CODE, Token, closing_bracket
from kgbuild.extract.morphology.traits.characters import categories_of
from kgbuild.extract.morphology.traits.measurements import Quantity, read_quantities
from kgbuild.languages.language import Language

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


def _is_everyday(word: str, language: Language) -> bool:
    return language.dictionary.is_common(word) or (word.endswith("ing") and language.dictionary.is_word(word))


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
        if (
            self.words[at] in self.knowledge.language.descriptions.fractions and self.tags[at - 1] == "m" and at
        ):  # "the apical half"
            self._add("N", at, at + 1, "half" if self.words[at] == "halves" else self.words[at])
            return at + 1
        if self.tags[at] in "spx," or not (
            found := read_quantities(self.text, self.tokens, at, self.knowledge.language)
        ):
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
        for kind, pattern in (
            ("T", self.knowledge.language.descriptions.time),
            ("L", self.knowledge.language.descriptions.view),
        ):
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
        if (tag == "a" and self.knowledge.language.descriptions.position.search(word)) or (
            word in self.knowledge.language.descriptions.places and self.tags[at + 1] not in "dsp#mo"
        ):
            self._add("L", at, at + 1)
        elif word in self.knowledge.language.grammar.frequencies:
            self.frequency = word
        elif word == "no" and self.tags[at + 1] in "spmb?":
            self._add("P", at, at + 1, "without")
        elif tag == "n":
            self.negated = True
        elif (
            tag == "a"
            or (word in self.knowledge.language.descriptions.shades and self._colour_follows(at))
            or (word == "little" and self.tags[at + 1] in "bt")
        ):
            if word not in self.knowledge.language.descriptions.fillers:
                self.degree.append(word)
            if (
                self.words[at + 1] in ("to", "or", "and")
                and self.tags[at + 2] == "a"
                and self.degree
                and not self.knowledge.language.descriptions.position.search(self.words[at + 2])
            ):
                self.degree.append(self.words[at + 1])
                return at + 2
            if word in self.knowledge.language.descriptions.shades and self.words[at + 1] in ("to", "or"):
                self.degree.append(self.words[at + 1])
                return at + 2
        else:
            return 0
        return at + 1

    def _is_colour(self, at: int) -> bool:
        return self._category(at) == "coloration"

    def _category(self, at: int) -> str | None:
        return (
            next(iter(categories_of(self.words[at], self.knowledge.lexicon, self.knowledge.language)), None)
            if self.tags[at] in "b?"
            else None
        )

    def _colour_follows(self, at: int) -> bool:
        return self._is_colour(at + 1) or (
            self.words[at + 1] in ("to", "or")
            and self.words[at + 2] in self.knowledge.language.descriptions.shades
            and self._is_colour(at + 3)
        )

    def _word(self, at: int) -> int:
        word, tag = self.words[at], self.tags[at]
        if word in self.knowledge.language.descriptions.having or (
            word in ("characterized", "characterised") and self.words[at + 1] == "by"
        ):
            self._add("P", at, at + 1, "without" if self.negated else "with")
            return at + 1 + (word not in self.knowledge.language.descriptions.having)
        if (
            word in self.knowledge.language.descriptions.lacking
            and self.tags[at + 1] in "spmbda?"
            and not self.knowledge.language.descriptions.position.search(self.words[at + 1])
        ):
            self._add("P", at, at + 1, "without")
        elif tag in "dv" or word in self.knowledge.language.descriptions.linking or word == "=":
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
        known = bool(categories_of(word, self.knowledge.lexicon, self.knowledge.language))
        attributive = bool(self.items) and self.items[-1].kind in "PSK" and self.tags[after] in "sp"
        participle = word.endswith(("ed", "ing", "s")) and self.knowledge.language.dictionary.is_verb_form(word)
        governs = self.tags[after] in ("rt" if word.endswith("ed") else "rtdspm#")
        passive = word.endswith("ed") and self.words[after] in ("by", "as", "to") and self.tags[after + 1] not in "ba#"
        passive |= word.endswith("ed") and self.words[after] == "by"
        everyday = (
            not known
            and bool(self.knowledge.lexicon.states)
            and _is_everyday(word.rpartition("-")[2], self.knowledge.language)
        )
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
            word in self.knowledge.language.descriptions.transitive
            or (passive and word not in self.knowledge.language.descriptions.joined)
            or self.words[after] == "of"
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
            or (self.knowledge.language.affixes.adjective.search(word) and not self.knowledge.looks_like_noun(word))
        ):
            kind = "S"
        else:
            kind = "?"
        self._add(kind, at, after).vague = everyday
        return after

    def _end_of_segment(self, at: int) -> None:
        if self.negated and at >= 0:
            self._add("!", at, at + 1)
