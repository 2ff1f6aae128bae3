"""Reads a clause's items from left to right, giving each state and number to the organ that it describes.

A comma returns to the organ last introduced as a subject (the `owners`). An organ after "with" or "in" takes only the
words before it and, for "with", those up to the next comma. Where the owner is in doubt, nothing is recorded.
"""

import re
from dataclasses import dataclass, field, replace

from kgbuild.core.model import WHOLE_ORGANISM, Structure, Trait
from kgbuild.extract.morphology.bootstrap.knowledge import Knowledge
from kgbuild.extract.morphology.traits import anatomy, values
from kgbuild.extract.morphology.traits.anatomy import Path
from kgbuild.extract.morphology.traits.characters import categories_of
from kgbuild.extract.morphology.traits.items import Item, group
from kgbuild.extract.morphology.traits.phrases import Phrase, match_phrase

_ASIDES = (
    "except",
    "excepting",
    "excluding",
    "including",
    "like",
    "as",
    "if",
    "because",
    "where",
    "which",
    "that",
    "since",
    "so",
    "unless",
    "whose",
)
_ADJECTIVE_SUBJECT = re.compile(r"M(?:M|[&t]M)*+(?=B?[LT]*[SQK]|P)")
_TIMES = re.compile(r" ?\([^()]{1,12}\) times\b")
_COUNTS_ANOTHER = re.compile(r"M|S*O|S+\?")
"""After a number: "two shorter ones"."""
_SEXES = {"male": "male", "males": "male", "female": "female", "females": "female"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "last", "male", "female")
_NO_PLACE = ("by", "into", "through", "as", "for", "to", "about", "per")
_MOST_NESTING = 3


@dataclass
class Setting:
    """What a clause's traits depend on besides its words."""

    text: str
    knowledge: Knowledge
    recent: list[Path] = field(default_factory=list)
    """The subjects of the sentence's earlier clauses."""
    unit: str | None = None
    """The unit of bare measurements, from a label such as "Measurements (mm)"."""
    character: str | None = None
    """The dimension that the clause before announced, as in "Total length:"."""


class Reader:
    def __init__(self, items: list[Item], owners: list[Path], setting: Setting, depth: int = 0) -> None:
        self.items, self.setting, self.depth = items, setting, depth
        self.kinds = "".join(item.kind for item in items)
        self.traits: list[Trait] = []
        self.subjects = self.owners = self.targets = owners
        self.named: list[Path] = list(owners) if depth else []
        self.unqualified: list[int] = []
        """The traits to which a position or a time that follows would apply."""
        self.qualifiers: dict[str, str] = {}
        self.character: str | None = None
        self.at_one_end = False
        self.after_part = False
        """Whether the text before the comma ended on a part of the owner."""

    def read(self, *, phrase: bool = False) -> list[Trait]:
        """With `phrase`, the states before the subject may be a list, as in "small, convex valves"."""
        at = self._segment(0, across_commas=phrase)
        self.subjects = self.owners or self.subjects
        if not at:
            self.character = self.setting.character
        while at < len(self.items):
            at = self._item(at)
        placed = (
            trait
            for trait in self.traits
            if trait.part_of or trait.modifier or trait.organ not in self.setting.knowledge.language.anatomy.vague
        )
        return [trait for trait in placed if trait.organ != "pair"]

    def _kind(self, at: int) -> str:
        return self.kinds[at] if 0 <= at < len(self.kinds) else ","

    def _phrase(self, at: int, *, across_commas: bool = False, subject: bool = False) -> Phrase | None:
        return match_phrase(
            self.items, self.kinds, at, self.setting.knowledge.language, across_commas=across_commas, subject=subject
        )

    def _segment_end(self, at: int) -> int:
        return end if (end := self.kinds.find(",", at)) >= 0 else len(self.kinds)

    def _segment(self, at: int, *, across_commas: bool = False) -> int:
        """Start the text after a comma, which may name a new owner."""
        self.after_part = self.targets != self.owners
        self.targets, self.unqualified, self.qualifiers, self.character = self.owners, [], {}, None
        at += self._kind(at) == "&"
        if self._is_ownerless(at):
            self.targets = []
            return self._segment_end(at)
        if match := re.compile(r"[SM?]{0,2}(C)P").match(self.kinds, at):
            if self.items[match.end() - 1].text == "of" and (found := self._phrase(match.end())):
                end = self._subjects(found)
                self.character = self.items[match.start(1)].text
                return end
        elif self.kinds.startswith("OP", at) and self.named:  # "those of sterile florets 35 mm"
            return self._subjects(Phrase(self.named[0][:1], at + 1))
        if found := self._phrase(at, across_commas=across_commas, subject=True):
            return self._subjects(found)
        if self._leaves_the_end(at):
            self.owners = self.targets = [self.owners[0][1:]]
            self.at_one_end = False
        if (match := _ADJECTIVE_SUBJECT.match(self.kinds, at)) and self._stands_for_organ(at, match.end()):
            return self._adjective_subject(at, match.end())
        if re.compile(r"[SMK]*[?x]").match(self.kinds, at):
            return self._unknown_lead(at)
        return at

    def _is_ownerless(self, at: int) -> bool:
        """In "with a seta, lacking on one side" the owner is not absent. "Ratio of A to B 0.4" measures neither.

        Nor is a number a count when the one before it in its list was none.
        """
        words = [item.text for item in self.items[at : self._segment_end(at)]]
        lacking = (
            self.after_part
            and bool(words)
            and words[0] in (values.ABSENT, *self.setting.knowledge.language.descriptions.same_as_absent)
        )
        listed = self.kinds[max(0, at - 2) : at + 1] == "K,K" and len(words) == 1
        listed = listed and not (self.traits and self.traits[-1].end > self.items[at - 2].start)
        return lacking or listed or words[:2] == ["ratio", "of"]

    def _leaves_the_end(self, at: int) -> bool:
        """In "fruit ovoid, apex rounded, glabrous, 3 by 2 cm" only a shape is said of the apex."""
        if not self.at_one_end or not self.owners or len(self.owners[0]) < 2 or not self.traits:
            return False
        item = next((item for item in self.items[at:] if item.kind not in "LT"), None)
        if item is None or self.traits[-1].character != "shape":
            return False
        categories = (
            categories_of(item.text, self.setting.knowledge.lexicon, self.setting.knowledge.language)
            if item.kind == "S"
            else ()
        )
        return len(item.quantities) > 1 or bool({"pubescence", "coloration"} & set(categories))

    def _stands_for_organ(self, at: int, end: int) -> bool:
        """ "Inner oblong", and "distal with 2 lobes", but not "terminal on branches"."""
        return (
            self._kind(end) != "P" or self.items[end].text in ("with", "without", "of") or (at == 0 and not self.depth)
        )

    def _adjective_subject(self, at: int, end: int) -> int:
        modifier = " ".join(item.text for item in self.items[at:end])
        pairs = self.setting.knowledge.modified
        usual = [
            path
            for path in self.named
            if pairs[self.items[at].text, path[0].organ] or _opposed(path[0].modifier, modifier)
        ]
        base = usual[-1:] or self.subjects[:1]
        if (
            base
            and base[0][0].organ != WHOLE_ORGANISM
            and not (modifier in _SEXES and self.setting.text[self.items[at].start].isupper())
        ):
            self._own([(Structure(base[0][0].organ, modifier), *base[0][1:])])
        else:
            self.owners = self.targets = []
        return end

    def _unknown_lead(self, at: int) -> int:
        """An unknown word or a code leads: it may be an organ, so what follows has no sure owner."""
        item = self.items[at]
        if self.setting.text.startswith("l/w", item.start):
            return self._segment_end(at)
        if item.text == "total" and self._kind(at + 1) == "C":
            self.owners = self.targets = self.subjects if at else [(Structure(WHOLE_ORGANISM),)]
            return at + 1
        if item.text in ("maximum", "max", "greatest", "general", "ground") and self._kind(at + 1) == "C":
            return at + 1
        if re.compile(r"[SMK]*[?x]+B?[LT]*[SQKCPM]").match(self.kinds, at) or not at:
            self.owners = []
        self.targets = []
        return at

    def _subjects(self, first: Phrase) -> int:
        """A subject, those coordinated with it, and what it is said to be "of"."""
        phrases = [first]
        while (link := re.compile(r"B?(?:,&|,|&)").match(self.kinds, phrases[-1].end)) and (
            more := self._phrase(link.end())
        ):
            if link[0][-1] == "," and (first.before or more.before) and first.path[0].organ != WHOLE_ORGANISM:
                break
            if self.items[link.end() - 1].text in (";", ":", "."):
                break
            if (
                link[0][-1] == ","
                and self._kind(more.end) not in ",&"
                and anatomy.is_part(more.path[-1].organ, first.path[0].organ, self.setting.knowledge.language)
                and first.head
                and not first.head.plural
            ):
                break  # "gonostylus, dorsal crest long" describes the crest
            phrases.append(more)
        holder, end = self._of(phrases[-1])
        paths = [self._placed(phrase.path + holder) for phrase in phrases]
        for phrase, path in zip(phrases, paths, strict=True):
            self._describe(phrase, path)
        self._own(list(dict.fromkeys(paths)))
        self.at_one_end = bool(
            first.head
            and first.head.text in ("apex", "base")
            and not first.head.plural
            and self.depth + len(self.named) > len(paths)
        )
        self.unqualified = []
        return end

    def _own(self, paths: list[Path]) -> None:
        self.owners = self.targets = paths
        self.named += paths

    def _placed(self, path: Path) -> Path:
        whole = self.setting.knowledge.lexicon.wholes.get(path[-1].organ)
        placed = anatomy.place(path, self.named, self.setting.knowledge.language, same_clause=True)
        return (
            placed
            if placed != path
            else anatomy.place(
                path, self.setting.recent, self.setting.knowledge.language, same_clause=False, whole=whole
            )
        )

    def _of(self, phrase: Phrase) -> tuple[Path, int]:
        """The holder in "apices of the inner bracts". In "pappi of 20 bristles" the second organ is the part."""
        at, organ = phrase.end, phrase.path[-1].organ
        at += self.kinds.startswith("BP", at)
        if self._kind(at) != "P" or self.items[at].text != "of":
            return (), phrase.end
        if not (other := self._phrase(at + 1)):
            lone = re.compile(r"M(?:M|&M)*").match(self.kinds, at + 1)
            base = (self.named or self.setting.recent or self.subjects)[:1]
            if not lone or not base or self._phrase(at + 1, across_commas=True):
                return (), phrase.end
            modifier = " ".join(item.text for item in self.items[at + 1 : lone.end()])
            return (Structure(base[0][0].organ, modifier), *base[0][1:]), lone.end()
        made_of = organ in self.setting.knowledge.language.anatomy.collectives or (
            organ not in self.setting.knowledge.language.anatomy.regions
            and (
                other.before
                or (
                    other.path[0].organ in self.setting.knowledge.language.anatomy.coverings
                    and other.head
                    and other.head.plural
                )
            )
            and not anatomy.is_part(organ, other.path[0].organ, self.setting.knowledge.language)
        )
        if made_of and not (
            self._kind(other.end) == "S" and organ not in self.setting.knowledge.language.anatomy.collectives
        ):
            return (), phrase.end
        outer, end = self._of(other)
        self._describe(other, other.path + outer)
        holder = other.path + outer
        return (
            ()
            if organ in self.setting.knowledge.language.anatomy.collectives or holder[0].organ == WHOLE_ORGANISM
            else holder
        ), end

    def _describe(self, phrase: Phrase, path: Path) -> None:
        """Record what stands before an organ's name, and a life form such as "Shrubs"."""
        saved = self.targets, self.unqualified, self.qualifiers, self.character
        self.targets, self.unqualified, self.qualifiers, self.character = [path], [], {}, None
        for at in phrase.before:
            self._item(at, attributive=True)
        if (
            phrase.head
            and path[0].organ == WHOLE_ORGANISM
            and phrase.head.text not in ("plant", "species", "animal", "organism", "habitus")
        ):
            form = values.state(phrase.head, path, [], self.setting.knowledge.lexicon, self.setting.knowledge.language)
            self._record([replace(trait, character="life_style", flags=()) for trait in form])
        self.targets, self.unqualified, self.qualifiers, self.character = saved

    def _item(self, at: int, *, attributive: bool = False) -> int:
        item = self.items[at]
        if item.kind in "SMKQ" and not attributive and self._kind(at - 1) in "&t" and (found := self._conjoined(at)):
            return found
        if item.kind == "&" and item.text in ("and", "but"):
            self.unqualified = []
        if item.kind == "M" and (
            self._kind(at - 1) == "K" or self._kind(at + 1) not in ",&tPBLT" or item.text in _ORDINALS
        ):
            return at + 2 if self._kind(at + 1) == "C" and self.items[at + 1].text == "view" else self._lost(at)
        if item.kind in "SM":
            return self._state(at, attributive=attributive)
        if item.kind == "K" and not attributive and item.quantities[0].unit == "pair" and (end := self._pairs(at)):
            return end
        if item.kind == "K" and not attributive and _COUNTS_ANOTHER.match(self.kinds, at + 1):
            return self._lost(at)
        if item.kind == "K" and not attributive and self._is_no_count(at):
            return at + 1
        if item.kind in "KQ":
            for path in self.targets:
                self._record(
                    values.quantities(
                        item,
                        path,
                        self.character,
                        self.setting.unit,
                        self.setting.text,
                        self.setting.knowledge.language,
                    )
                )
        elif item.kind == ",":
            if item.text == ";":
                self.owners = self.subjects
            return self._segment(at + 1)
        elif item.kind in "PV" or (item.kind == "t" and not re.compile(r"[LT]*[SMKQ]").match(self.kinds, at + 1)):
            return self._governed(at)
        elif item.kind in "LT":
            self._qualify("position" if item.kind == "L" else "time", item.text, leads=self._leads(at))
        elif item.kind == "B":
            self._bracket(item)
        elif item.kind == "C":
            self.character = item.text.removesuffix("s") if item.text != "thickness" else item.text
        elif item.kind == "!" and self.unqualified:  # "fissured or not"
            self._amend(self.unqualified[-1:], frequency="sometimes")
        elif item.kind == "N" and (phrase := self._phrase(at)):
            return self._subjects(phrase) if self._kind(at - 1) == "&" else self._lost(at)
        elif item.kind in "?xO":
            return self._lost(at)
        return at + 1

    def _pairs(self, at: int) -> int:
        """ "Two pairs of hairs" counts the hairs, and "two pairs flanking the spine" something unnamed."""
        if self.setting.text.startswith(" of ", self.items[at].quantities[0].end) and (phrase := self._phrase(at)):
            self._describe(phrase, self._placed(phrase.path))
            return phrase.end
        return self._lost(at) if self._kind(at - 1) == "," and self._kind(at + 1) == "V" else 0

    def _is_no_count(self, at: int) -> bool:
        """ "The inner one", "2 (or 3) times branched", and a number that qualifies a state, as in "divided 3"."""
        item = self.items[at]
        if _TIMES.match(self.setting.text, item.end) or self.setting.text[item.start - 1] == "/":
            return True
        return self.setting.text[item.start : item.end] == "one" or (self._kind(at - 1) == "S" and not self.character)

    def _conjoined(self, at: int) -> int:
        """In "glabrous and inner bracts ciliate" the conjunction brings a new subject."""
        phrase = self._phrase(at)
        if not phrase:
            return 0
        if self._kind(at - 1) == "t" or self._kind(phrase.end) in ",P&":
            self._describe(phrase, self._placed(phrase.path))
            return phrase.end
        return self._subjects(phrase)

    def _lost(self, at: int) -> int:
        """Skip the rest of a segment that is not understood."""
        self.unqualified = []
        end = self._segment_end(at)
        return next((i for i in range(at + 1, end) if self.items[i].text == "with"), end)

    def _leads(self, at: int) -> bool:
        return (
            self._kind(at - 1) in ",&tN"
            or not self.unqualified
            or self.items[at].text in ("becoming", "drying", "aging", "turning")
        )

    def _state(self, at: int, *, attributive: bool) -> int:
        item = self.items[at]
        if (
            not attributive
            and self._kind(at - 1) in "SQKL"
            and re.compile(r"[SM]*N").match(self.kinds, at)
            and (phrase := self._phrase(at))
        ):
            self._describe(phrase, self._placed(phrase.path))
            return phrase.end
        if attributive and item.text in _SEXES and self._kind(at + 1) == "&":  # "male and female flowers"
            return at + 1
        if attributive and item.text.endswith("est") and self.setting.text.endswith("the ", 0, item.start):
            return at + 1
        if self._kind(at + 1) == "C" and self.items[at + 1].text in self.setting.knowledge.language.measures.dimensions:
            return self._lost(at)
        if not attributive and re.compile(r"\?|M*N").match(self.kinds, at + 1):
            return self._lost(at)
        joined = [at + step for step in (-2, 2) if self._kind(at + step // 2) in "&t" and self._kind(at + step) in "SM"]
        if at - 2 in joined:
            self._share(self.items[at - 2], item, self.items[at - 1].text)
        for path in self.targets:
            traits = values.state(
                item,
                path,
                [self.items[i] for i in joined],
                self.setting.knowledge.lexicon,
                self.setting.knowledge.language,
            )
            if at + 2 in joined and self.kinds[at + 1] == "t":
                traits = [replace(trait, range_to=self.items[at + 2].text) for trait in traits]
            elif at + 2 in joined and self.items[at + 1].text in ("or", "and"):
                traits = [replace(trait, coordinated_with=self.items[at + 2].text) for trait in traits]
            self._record(traits)
        return at + 1

    @staticmethod
    def _share(first: Item, second: Item, conjunction: str) -> None:
        """In "usually not ovate or elliptic" the adverbs hold for both states."""
        if conjunction in ("or", "to", "nor") and not second.frequency:
            second.frequency = first.frequency
            second.negated |= conjunction == "nor" or (first.negated and conjunction == "or" and not second.degree)

    def _record(self, traits: list[Trait]) -> None:
        for trait in traits:
            self.unqualified.append(len(self.traits))
            self.traits.append(replace(trait, **self.qualifiers) if self.qualifiers else trait)  # type: ignore[arg-type]

    def _amend(self, indices: list[int], **changes: str) -> None:
        for i in indices:
            self.traits[i] = replace(self.traits[i], **changes)  # type: ignore[arg-type]

    def _qualify(self, name: str, value: str, *, leads: bool) -> None:
        """A qualifier that leads holds up to the comma; one that follows holds for what was said since the last."""
        if leads:
            self.qualifiers[name] = value
        else:
            self._amend([i for i in self.unqualified if getattr(self.traits[i], name) is None], **{name: value})
        self.unqualified = []

    def _bracket(self, item: Item) -> None:
        setting = self.setting
        inside = setting.text[item.start + 1 : item.end - 1]
        if self.depth >= _MOST_NESTING or is_remark(inside):
            return
        items = group(setting.text, item.tokens, setting.knowledge)
        kinds = "".join(each.kind for each in items)
        if re.fullmatch(r"[LT](?:&?[LT])*", kinds):
            self._qualify(
                "position" if kinds[0] == "L" else "time", " ".join(inside.split()), leads=not self.unqualified
            )
        elif re.fullmatch(r"M(?:&M)*", kinds) and self.unqualified and not items[0].frequency:  # "ovate (outer)"
            self._amend(self.unqualified[-len(self.targets or [0]) :], modifier=" ".join(inside.split()))
        elif kinds != "K" and not _TIMES.match(setting.text, item.start):
            traits = Reader(items, self.targets, setting, self.depth + 1).read()
            bracket = "round" if item.text == "(" else "square"
            self.traits += [replace(trait, bracket=trait.bracket or bracket) for trait in traits]

    def _governed(self, at: int) -> int:
        """A preposition or a verb, and its object."""
        item = self.items[at]
        if item.kind == "V" and self._kind(at + 1) in "PLt":
            self.unqualified = []
            return (
                self._governed(at + 1)
                if self._kind(at + 1) == "P" and self.items[at + 1].text in ("with", "of")
                else self._object(at + 1, verb=True)
            )
        if item.text in _ASIDES:
            end = self._segment_end(at)
            if item.text.startswith("except"):
                self._qualify("position", self._words(at, end), leads=False)
            return end
        if item.text == "than":
            end = self._segment_end(at)
            self._amend(self.unqualified[-max(1, len(self.targets)) :], relative_to=self._words(at + 1, end))
            return end
        if item.text in ("with", "of", "without", "plus"):
            return self._parts(at)
        if item.text == "from" and self.kinds.startswith("St", at + 1):
            return at + 1
        return self._object(at, verb=item.kind == "V")

    def _words(self, at: int, end: int) -> str:
        end = next((i for i in range(at, end) if self.kinds[i] == "B"), end)
        return " ".join(self.setting.text[self.items[at].start : self.items[end - 1].end].split()) if at < end else ""

    def _parts(self, at: int) -> int:
        """ "With 3 long spines and short hairs", "without stipules"."""
        item, holders = self.items[at], self.targets
        if self._kind(at + 1) == "B":
            at += 1
        if not (phrase := self._phrase(at + 1, across_commas=True)):
            if (
                re.compile(r"S+(?:[&t]S+)*C").match(self.kinds, at + 1)
                and item.text in ("with", "of")
                and not item.negated
            ):
                return at + 1
            if re.compile(r"[SM]+,").match(self.kinds, at + 1):  # the list goes on, and its organ was not found
                self.owners = []
            return self._lost(at)
        holder = next((path for path in holders[:1] if path[0].organ != WHOLE_ORGANISM), ())
        if not at and self.setting.text[item.start : item.end].lower() == "no":  # "no stipules" has its own subject
            holder = self._placed(phrase.path)[len(phrase.path) :]
        while True:
            own, end = (
                self._of(phrase)
                if phrase.path[0].organ in self.setting.knowledge.language.anatomy.regions
                else ((), phrase.end)
            )
            path = phrase.path + (
                own
                or (
                    holder
                    if holder and holder[0].organ not in self.setting.knowledge.language.anatomy.collectives
                    else ()
                )
            )
            if not holders:
                pass
            elif item.text == "without" or item.negated:
                self._absent(item, phrase, path)
            else:
                first = len(self.traits)
                self._describe(phrase, path)
                if item.frequency:
                    self._amend(
                        [i for i in range(first, len(self.traits)) if not self.traits[i].frequency],
                        frequency=item.frequency,
                    )
                self.unqualified = list(range(first, len(self.traits)))
            link = re.compile(r"B?,?&").match(self.kinds, end)
            if not link or not (more := self._phrase(link.end(), across_commas=self._kind(link.end() - 2) != ",")):
                break
            phrase = more
        if item.text == "without" or self._kind(end) == "&":
            return end
        self.targets = [path] if holders else []
        self.character = None
        return end

    def _absent(self, item: Item, phrase: Phrase, path: Path) -> None:
        """In "without long hairs" only the long ones are absent."""
        words = [self.items[i].text for i in phrase.before if self.kinds[i] in "SM"]
        modifier = " ".join([*words, path[0].modifier or ""]).strip() or None
        self.unqualified = []
        self._record([values.absence(item, (Structure(path[0].organ, modifier), *path[1:]))])

    def _object(self, at: int, *, verb: bool) -> int:
        """ "On the dorsal valve" is a position. "In open arrays" also describes the arrays."""
        item, leads = self.items[at], self._leads(at)
        if (
            item.text == "in"
            and (sex := _SEXES.get(self.items[min(at + 1, len(self.items) - 1)].text))
            and self._kind(at + 2) != "N"
        ):
            self._qualify("sex", sex, leads=leads)
            return at + 2
        if item.text == "in" and self._kind(at + 1) == "C":
            return at + 2
        if not (phrase := self._phrase(at + 1, across_commas=item.text in ("in", "on", "by", "as") or verb)):
            end = (
                self._lost(at)
                if verb
                else next(
                    (
                        i
                        for i in range(at + 1, len(self.kinds))
                        if self.kinds[i] in ",B" or self.items[i].text == "with" or self.kinds.startswith("&S", i)
                    ),
                    len(self.kinds),
                )
            )
            if not verb and not leads and item.text not in _NO_PLACE:
                self._qualify("position", self._words(at, end), leads=False)
            return max(end, at + 1)
        holder, end = self._of(phrase)
        path = phrase.path + holder
        while (
            self._kind(end) == "&"
            and (more := self._phrase(end + 1))
            and (self._kind(more.end) not in "SQ" or item.text == "between")
        ):
            self._describe(more, more.path)
            end = more.end
        if item.text == "per":
            self._amend(self.unqualified[-1:], relative_to=f"per {path[0]}")
        elif (
            not verb
            and item.text not in _NO_PLACE
            and not (item.text == "in" and path[0].organ in self.setting.knowledge.language.anatomy.collectives)
        ):
            self._qualify("position", self._words(at, end), leads=leads)
        if self.targets and not item.negated:
            arranged = item.text == "in" and path[0].organ in self.setting.knowledge.language.anatomy.collectives
            self._describe(phrase, path + self.targets[0] if arranged and len(path) == 1 else path)
            if arranged and path[0].organ != "series" and self._kind(end) == "Q":
                self.targets = [path + self.targets[0]]
        if verb:
            self.unqualified = []
            return end if self._kind(end) in ",&B" else self._lost(end - 1)
        return end


def _opposed(first: str | None, second: str) -> bool:
    return {first, second} in (
        {"abaxial", "adaxial"},
        {"inner", "outer"},
        {"upper", "lower"},
        {"anterior", "posterior"},
        {"dorsal", "ventral"},
    )


def is_remark(text: str) -> bool:
    """Whether bracketed text points to a figure, a specimen or another taxon."""
    return bool(
        re.search(r"\b(?:[Ff]igs?|pl|see|cf|vs|as in|e\.g|i\.e|n ?=|\w*types?|1[789]\d\d|20\d\d)\b|[A-Z]", text)
    )
