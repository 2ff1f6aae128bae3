"""What the scorer sees of a target, and of each taxon that it may belong to. The text's own words stand «thus»."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from kgbuild.core.model import Entity, Section, Span
from kgbuild.core.years import YEAR
from kgbuild.extract.mentions.links.candidates import Candidate, Mention, Mentions, is_species
from kgbuild.extract.mentions.links.denial import is_denied
from kgbuild.extract.mentions.links.exclusions import is_compared, is_incidental
from kgbuild.extract.mentions.links.wording import TYPES, Wording
from kgbuild.knowledge.places import lookup

_NEAR = 8
"""The tokens on each side of a target that are read one by one."""
_CUE_REACH = 160
_LETTERS = (3, 15, 40, 100, 250, 600, 1500)
_COUNTS = (1, 2, 4, 8, 16, 32, 64)
_AROUND = 200
_FEW = (1, 2, 3, 5, 9)
_YEAR = re.compile(rf"\W*{YEAR}[a-z]?\W*")
_NEXT = re.compile(r"[ ,]{0,3}(?:(?P<number>\d)|(?P<capital>[A-Z])|[a-z]{1,7}|\S)")
_PAGE_HEAD = 70


class Sentence:
    """The features of the targets in one sentence. What they share is worked out once."""

    def __init__(self, mentions: Mentions, section: Section, span: Span, *, in_range_line: bool) -> None:
        self.in_range_line = in_range_line
        self.mentions, self.section, self.span = mentions, section, span
        self.indexed, self.text, self.language = mentions.indexed, mentions.indexed.text, mentions.indexed.language
        self.heading = mentions.heading(section)
        self._treated = mentions.identity(self.heading.taxa[0]) if self.heading else None
        self._denied: dict[tuple[int, int], bool] = {}
        self._cues_near: dict[tuple[int, int], list[str]] = {}
        self._of_mention: dict[Mention, list[str]] = {}

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.indexed, self.span)

    @cached_property
    def cues(self) -> list[str]:
        """The kinds of telling words that the sentence has."""
        return [name for name, cue in self.language.links.cues.items() if cue.search(self.text, *self.span)]

    @cached_property
    def named(self) -> str:
        """Whom the sentence names: nobody, the taxon treated, other species, or only other names."""
        taxa = [taxon for mention in self.mentions.within(self.span) for taxon in mention.taxa]
        others = [taxon for taxon in taxa if self.mentions.identity(taxon) != self._treated]
        return "species" if any(map(is_species, others)) else "names" if others else "own" if taxa else "nobody"

    @cached_property
    def overtaken(self) -> bool:
        return bool(self.heading and self.mentions.is_overtaken(self.heading, self.span.start))

    @cached_property
    def form(self) -> str:
        return "prose" if self.language.links.finite_verb.search(self.text, *self.span) else "list"

    @cached_property
    def is_plain(self) -> bool:
        """Whether nothing suggests that it speaks of anything but the heading's taxon."""
        alone = self.heading is not None and not self.overtaken and self.named in ("nobody", "own")
        return alone and self.language.links.warnings.isdisjoint(self.cues)

    @cached_property
    def asserts(self) -> bool:
        return self.form == "list" or not self.language.links.assertions.isdisjoint(self.cues)

    @cached_property
    def _verdicts(self) -> list[str]:
        """What the rules for range sections would say of it."""
        warned = not self.language.links.warnings.isdisjoint(self.cues)
        found = [f"warned {warned}", f"warned {warned} asserts {self.asserts} names {self.named}"]
        if self.heading and self.is_plain:
            plain = f"plain under species {is_species(self.heading.taxa[0])}"
            details = (
                f"{self.form} asserts {self.asserts}",
                self.section.kind,
                f"same taxon {'same_taxon' in self.cues}",
            )
            found += [plain, *(f"{plain} {each}" for each in details)]
        return found

    @cached_property
    def _density(self) -> int:
        """In fifths, how much of the sentence is entities."""
        words = [token for token in self.wording.tokens if token[0].isalpha() or token in TYPES.values()]
        return 5 * sum(word in TYPES.values() for word in words) // max(1, len(words))

    def denies(self, target: Entity) -> bool:
        if (at := (target.start, target.end)) not in self._denied:
            self._denied[at] = is_denied(self.text, target, self.span, self.language)
        return self._denied[at]

    def of_target(self, target: Entity) -> list[str]:
        """Whether it belongs to any taxon at all."""
        kind, setting = TYPES[target.type], "treated" if self.heading else "untreated"
        typed = [
            setting,
            f"section {self.section.kind} {setting}",
            f"{self.form} {setting}",
            f"density {self._density}",
            *self._verdicts,
            *self._surroundings(target),
            *self._shape(target),
            *self._neighbours(target),
            *(f"cue {name}" for name in self.cues),
            *self.cues_near(target),
        ]
        label = (self.section.label or "")[:5]
        words = [f"label «{label}»", f"opens «{self.wording.token(0)}»", *self._words_near(target)]
        return [kind, *typed, *[f"{kind} {each}" for each in typed], *words]

    def cues_near(self, target: Entity) -> list[str]:
        if (at := (target.start, target.end)) not in self._cues_near:
            self._cues_near[at] = list(self._find_cues(target))
        return self._cues_near[at]

    def _find_cues(self, target: Entity) -> Iterator[str]:
        cues, (start, end) = self.language.links.cues, self.span
        for name in self.cues:
            if cues[name].search(self.text, max(start, target.start - _CUE_REACH), target.start):
                yield f"cue {name} before"
            if cues[name].search(self.text, target.end, min(end, target.end + _CUE_REACH // 2)):
                yield f"cue {name} after"

    def _surroundings(self, target: Entity) -> Iterator[str]:
        """An index and a table have few words. A text too short to tell gives no such feature."""
        if len(self.text) > 2 * _AROUND:
            start = min(max(0, target.start - _AROUND), len(self.text) - 2 * _AROUND)
            counts = self.mentions.count_between(Span(start, start + 2 * _AROUND))
            yield from (
                f"{name} around {bisect_right(_COUNTS, counts[name])}" for name in ("words", "verbs", "targets")
            )
        if not self.heading and not self.mentions.count_before(target.start):
            yield "no taxon yet"

    def _shape(self, target: Entity) -> Iterator[str]:
        words = self.text[target.start : target.end]
        shapes = {
            "incidental": is_incidental(self.text, target, self.language),
            "capitals": words.isupper(),
            "lower case": words.islower(),
            "year": bool(_YEAR.fullmatch(words)),
            "page head": target.start < _PAGE_HEAD and not self.heading,
            "denied": self.denies(target),
            "bracketed": self._is_bracketed(target.start),
            "in gazetteer": target.type == "GeographicalLocation" and bool(lookup(words)),
        }
        return (name for name, holds in shapes.items() if holds)

    def _neighbours(self, target: Entity) -> Iterator[str]:
        token, (first, last) = self.wording.token, self.wording.run(target.start)
        yield from (f"left «{token(first - 1)}»", f"left «{token(first - 2)} {token(first - 1)}»")
        yield from (f"right «{token(last)}»", f"right «{token(last)} {token(last + 1)}»")
        yield f"run {bisect_right(_FEW, (last - first) // 2)}"

    def _words_near(self, target: Entity) -> list[str]:
        tokens, (first, last) = self.wording.tokens, self.wording.run(target.start)
        before = (f"word before «{token}»" for token in tokens[max(0, first - _NEAR) : first])
        return list(dict.fromkeys([*before, *(f"word after «{token}»" for token in tokens[last : last + _NEAR // 2])]))

    def of_candidates(self, target: Entity, candidates: Sequence[Candidate]) -> list[list[str]]:
        here = self.mentions.count_before(target.start)
        nearest = next((each.mention for each in candidates if "before 1" in each.roles), None)
        rival = "none" if nearest is None else " ".join(self._mention(nearest)[:2])
        scene = [TYPES[target.type], f"names {self.named}", f"rival {rival}", f"section {self.section.kind}"]
        scene += [
            f"{self.form} names {self.named}",
            f"overtaken {self.overtaken}",
            *self._verdicts,
            *self.cues_near(target),
        ]
        return [list(self._candidate(target, each, here, scene)) for each in candidates]

    def _candidate(self, target: Entity, candidate: Candidate, here: int, scene: Sequence[str]) -> Iterator[str]:
        mention, side = candidate.mention, candidate.roles[0]
        own = self._mention(mention)
        gap = Span(
            *sorted((mention.end, target.start) if mention.start < target.start else (target.end, mention.start))
        )
        yield from (f"role {role}" for role in dict.fromkeys(candidate.roles))
        yield from (f"role {role} {self.form} {bool(self.heading)}" for role in dict.fromkeys(candidate.roles))
        yield from [f"taxon {each}" for each in own]
        yield from [f"{side}: {each}" for each in (*own, *scene)]
        yield f"{side}: letters {bisect_right(_LETTERS, gap.end - gap.start)}"
        yield f"{side}: taxa between {bisect_right(_FEW, abs(here - mention.number))}"
        counts = self.mentions.count_between(gap)
        parted = [f"{name} between {bisect_right(_COUNTS, count)}" for name, count in counts.items()]
        yield from parted
        yield from [f"{side}: {each}" for each in parted]
        yield from (f"words between over {count}" for count in _COUNTS if counts["words"] >= count)
        yield from (f"role {role} {own[0]}" for role in dict.fromkeys(candidate.roles))
        if "nearest" in candidate.roles:
            yield from (f"nearest: {each}" for each in (*own, *parted[:2], *scene[:2], f"density {self._density}"))
        if side in ("before", "after"):
            yield from (f"{side}: {each}" for each in self._between(gap, target))
        else:
            yield f"{side}: same paragraph {self.section.start <= mention.start < self.section.end}"
            yield f"{side}: opens «{self.wording.token(0)}»"

    def _between(self, gap: Span, target: Entity) -> Iterator[str]:
        tokens = self.wording.tokens[self.wording.index(gap.start) : self.wording.index(gap.end)]
        yield from (f"between «{token}»" for token in dict.fromkeys([*tokens[: _NEAR // 2], *tokens[-_NEAR:]]))
        yield f"then «{' '.join(tokens[:1])}»"
        if len(tokens) < 4:
            yield f"joined by «{' '.join(tokens)}» {TYPES[target.type]}"
        yield f"brackets {max(-1, min(1, tokens.count('(') - tokens.count(')')))}"
        if self.language.links.turn.search(self.text, *gap):
            yield "turn between"

    def _mention(self, mention: Mention) -> list[str]:
        if mention not in self._of_mention:
            self._of_mention[mention] = list(self._describe(mention))
        return self._of_mention[mention]

    def _describe(self, mention: Mention) -> Iterator[str]:
        """The first two say what sort of name it is, and whether it is the subject or a foil."""
        taxon, identity = mention.taxa[0], self.mentions.identity(mention.taxa[0])
        words = self.text[taxon.start : taxon.end]
        unparsed = "common name" if words.islower() else "unknown binomial" if " " in words else "unknown word"
        yield "species" if is_species(taxon) else "higher taxon" if taxon.name else unparsed
        compared = is_compared(self.text, taxon, mention.sentence.start, self.language)
        yield "treated" if identity == self._treated else "compared" if compared else "plain"
        section = self.indexed.section_at(taxon.start)
        yield f"in {section.kind if section else 'label'}"
        yield f"listed {bisect_right(_FEW, len(mention.taxa))}"
        yield f"mentions {bisect_right(_FEW, max(1, self.mentions.counts[identity]))}"
        shapes = {
            "authored": bool(taxon.name and taxon.name.authorship),
            "numbered": self.mentions.is_numbered(mention),
            "capitals": words[:4].isupper(),
            "new": bool(self.language.links.new.match(self.text, mention.end)),
            "starts sentence": mention.start == mention.sentence.start,
            "starts paragraph": bool(section and mention.start - section.start < 6),
            "ends sentence": mention.sentence.end - mention.end < 3,
            "in prose": self.indexed.has(self.language.links.finite_verb, mention.sentence),
            "page head": mention.start < _PAGE_HEAD,
        }
        yield from (name for name, holds in shapes.items() if holds)
        if before := re.search(r"([a-z]{1,7})[a-z]* $|(\W) ?$", self.text[max(0, mention.start - 16) : mention.start]):
            yield f"follows «{(before[1] or before[2]).strip()}»"
        if after := _NEXT.match(self.text, mention.end):
            yield f"precedes «{after.lastgroup or after[0].strip(', ')}»"

    def _is_bracketed(self, at: int) -> bool:
        return self.text.rfind("(", self.span.start, at) > self.text.rfind(")", self.span.start, at)
