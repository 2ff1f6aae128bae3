"""What the scorer sees of a target, and of each taxon that it may belong to. The text's own words stand «thus»."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import repeat

from kgbuild.core.model import Entity, Section, Span
from kgbuild.core.years import YEAR
from kgbuild.extract.mentions.links.candidates import MARKS, Candidate, Mention, Mentions, is_species
from kgbuild.extract.mentions.links.denial import is_denied, may_deny
from kgbuild.extract.mentions.links.exclusions import is_compared, is_incidental
from kgbuild.extract.mentions.links.scorer import Group
from kgbuild.extract.mentions.links.wording import ENTITIES, TYPES, Wording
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
_BEFORE = re.compile(r"([a-z]{1,7})[a-z]* $|(\W) ?$")
Names = tuple[str, ...]


class Sentence:
    """The features of the targets in one sentence. What they share is worked out once."""

    def __init__(self, mentions: Mentions, section: Section, span: Span) -> None:
        self.mentions, self.section, self.span = mentions, section, span
        self.indexed, self.text, self.language = mentions.indexed, mentions.indexed.text, mentions.indexed.language
        self.heading = mentions.heading(section)
        self._treated = mentions.identity(self.heading.taxa[0]) if self.heading else None
        self.in_range_line, self.stems = self.indexed.is_range_line(section), self.indexed.stems(span)
        self._described = mentions.described[self._treated]
        self._may_deny = may_deny(self.stems, self.language)
        self._denied: dict[tuple[int, int], bool] = {}
        self._cues_near: dict[tuple[int, int], Names] = {}

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.indexed, self.span)

    @cached_property
    def cues(self) -> dict[str, re.Match[str]]:
        """The kinds of telling words that the sentence has, with the first of each."""
        possible = [(name, cue) for name, cue in self.language.links.cues.items() if cue.may_be_in(self.stems)]
        return {name: first for name, cue in possible if (first := cue.pattern.search(self.text, *self.span))}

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
        return "prose" if self.indexed.has(self.language.links.finite_verb, self.span) else "list"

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
        words = [token for token in self.wording.tokens if token[0].isalpha() or token in ENTITIES]
        return 5 * sum(map(ENTITIES.__contains__, words)) // max(1, len(words))

    @cached_property
    def _setting(self) -> Names:
        """What holds for all its targets."""
        treated = "treated" if self.heading else "untreated"
        kinds = f"section {self.section.kind} {treated}", f"{self.form} {treated}", f"density {self._density}"
        return treated, *kinds, *self._verdicts, *[f"cue {name}" for name in self.cues]

    @cached_property
    def _scene(self) -> Names:
        """What holds for all the candidates of its targets."""
        names = f"section {self.section.kind}", f"{self.form} names {self.named}", f"overtaken {self.overtaken}"
        return *names, *self._verdicts

    def denies(self, target: Entity) -> bool:
        if not self._may_deny:
            return False
        if (at := (target.start, target.end)) not in self._denied:
            self._denied[at] = is_denied(self.text, target, self.span, self.language)
        return self._denied[at]

    def of_target(self, target: Entity) -> list[Group]:
        """Whether it belongs to any taxon at all."""
        kind, tokens, (first, last) = TYPES[target.type], self.wording.tokens, self.wording.run(target.start)
        typed = self._setting, self._surroundings(target), self._shape(target), self._neighbours(first, last)
        return [
            *[(form, names) for names in (*typed, self.cues_near(target)) for form in ("{}", kind + " {}")],
            ("{}", (kind, f"label «{(self.section.label or '')[:5]}»", f"opens «{self.wording.token(0)}»")),
            ("word before «{}»", tuple(dict.fromkeys(tokens[max(0, first - _NEAR) : first]))),
            ("word after «{}»", tuple(dict.fromkeys(tokens[last : last + _NEAR // 2]))),
        ]

    def cues_near(self, target: Entity) -> Names:
        if self.cues and (at := (target.start, target.end)) not in self._cues_near:
            self._cues_near[at] = tuple(self._find_cues(target))
        return self._cues_near.get((target.start, target.end), ())

    def _find_cues(self, target: Entity) -> Iterator[str]:
        before = max(self.span.start, target.start - _CUE_REACH), target.start
        after = target.end, min(self.span.end, target.end + _CUE_REACH // 2)
        for name, first in self.cues.items():
            for side, (start, end) in (("before", before), ("after", after)):
                holds_first = start <= first.start() and first.end() <= end
                if holds_first or first.re.search(self.text, start, end):
                    yield f"cue {name} {side}"

    def _surroundings(self, target: Entity) -> Names:
        """An index and a table have few words. A text too short to tell gives no such feature."""
        found = () if self.heading or self.mentions.count_before(target.start) else ("no taxon yet",)
        if len(self.text) <= 2 * _AROUND:
            return found
        start = min(max(0, target.start - _AROUND), len(self.text) - 2 * _AROUND)
        words, verbs, *_, targets = _steps(self.mentions.count_between(start, start + 2 * _AROUND))
        return f"words around {words}", f"verbs around {verbs}", f"targets around {targets}", *found

    def _shape(self, target: Entity) -> Names:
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
        return tuple([name for name, holds in shapes.items() if holds])

    def _neighbours(self, first: int, last: int) -> Names:
        """Of the run of tokens that holds a target."""
        far_left, left, right, far_right = map(self.wording.token, (first - 2, first - 1, last, last + 1))
        run = f"run {bisect_right(_FEW, (last - first) // 2)}"
        return f"left «{left}»", f"left «{far_left} {left}»", f"right «{right}»", f"right «{right} {far_right}»", run

    def of_candidates(self, target: Entity, candidates: Sequence[Candidate]) -> list[list[Group]]:
        nearest = next((each.mention for each in candidates if "before 1" in each.roles), None)
        rival = "none" if nearest is None else " ".join(self._mention(nearest)[:2])
        scene = TYPES[target.type], f"names {self.named}", f"rival {rival}", *self.cues_near(target)
        here = self.mentions.count_before(target.start)
        return [self._candidate(target, each, here, scene) for each in candidates]

    def _candidate(self, target: Entity, candidate: Candidate, here: int, scene: Names) -> list[Group]:
        mention, roles = candidate
        own, sided = self._mention(mention), roles[0] + ": {}"
        start, end = (mention.end, target.start) if mention.start < target.start else (target.end, mention.start)
        if end < start:
            start, end = end, start
        parted, over = _parting(_steps(self.mentions.count_between(start, end)))
        distance = _distance(bisect_right(_LETTERS, end - start), bisect_right(_FEW, abs(here - mention.number)))
        groups = [
            ("role {}", _roles(roles, self.form, self.heading is not None, own[0])),
            ("taxon {}", own),
            ("{}", parted),
            ("words between over {}", over),
            (sided, own),
            (sided, scene),
            (sided, self._scene),
            (sided, parted),
            (sided, distance),
        ]
        if "nearest" in roles:
            groups += [("nearest: {}", own), ("nearest: {}", (*parted[:2], *scene[:2], f"density {self._density}"))]
        if roles[0] in ("before", "after"):
            return groups + self._between(start, end, target, roles[0])
        same = f"same paragraph {self.section.start <= mention.start < self.section.end}"
        return [*groups, (sided, (same, f"opens «{self.wording.token(0)}»"))]

    def _between(self, start: int, end: int, target: Entity, side: str) -> list[Group]:
        tokens = self.wording.tokens[self.wording.index(start) : self.wording.index(end)]
        found = [f"then «{' '.join(tokens[:1])}»", f"brackets {max(-1, min(1, tokens.count('(') - tokens.count(')')))}"]
        if len(tokens) < 4:
            found.append(f"joined by «{' '.join(tokens)}» {TYPES[target.type]}")
        if self.language.links.turn.search(self.text, start, end):
            found.append("turn between")
        words = tuple(dict.fromkeys([*tokens[: _NEAR // 2], *tokens[-_NEAR:]]))
        return [(side + ": between «{}»", words), (side + ": {}", tuple(found))]

    def _mention(self, mention: Mention) -> Names:
        if mention not in self._described:
            self._described[mention] = _described(self.mentions, mention, self._treated)
        return self._described[mention]

    def _is_bracketed(self, at: int) -> bool:
        return self.text.rfind("(", self.span.start, at) > self.text.rfind(")", self.span.start, at)


def _steps(counts: Iterable[int]) -> tuple[int, ...]:
    """How many of `_COUNTS` each count reaches."""
    return tuple(map(bisect_right, repeat(_COUNTS), counts))


@lru_cache(maxsize=4096)
def _parting(steps: tuple[int, ...]) -> tuple[Names, Names]:
    """The features of the marks in a gap, and the counts that its words reach."""
    parted = tuple(f"{name} between {step}" for name, step in zip(MARKS, steps, strict=True))
    return parted, tuple(map(str, _COUNTS[: steps[0]]))


@lru_cache(maxsize=64)
def _distance(letters: int, taxa: int) -> Names:
    return f"letters {letters}", f"taxa between {taxa}"


@lru_cache(maxsize=4096)
def _roles(roles: Names, form: str, treated: bool, sort: str) -> Names:
    return tuple(each for role in roles for each in (role, f"{role} {form} {treated}", f"{role} {sort}"))


def _described(mentions: Mentions, mention: Mention, treated: str | None) -> Names:
    """The first two say what sort of name it is, and whether it is the subject or a foil."""
    indexed, taxon = mentions.indexed, mention.taxa[0]
    text, language = indexed.text, indexed.language
    identity, words, section = mentions.identity(taxon), text[taxon.start : taxon.end], indexed.section_at(taxon.start)
    unparsed = "common name" if words.islower() else "unknown binomial" if " " in words else "unknown word"
    compared = identity != treated and is_compared(text, taxon, mention.sentence.start, language)
    found = [
        "species" if is_species(taxon) else "higher taxon" if taxon.name else unparsed,
        "treated" if identity == treated else "compared" if compared else "plain",
        f"in {section.kind if section else 'label'}",
        f"listed {bisect_right(_FEW, len(mention.taxa))}",
        f"mentions {bisect_right(_FEW, max(1, mentions.counts[identity]))}",
    ]
    shapes = {
        "authored": bool(taxon.name and taxon.name.authorship),
        "numbered": mentions.is_numbered(mention),
        "capitals": words[:4].isupper(),
        "new": bool(language.links.new.match(text, mention.end)),
        "starts sentence": mention.start == mention.sentence.start,
        "starts paragraph": bool(section and mention.start - section.start < 6),
        "ends sentence": mention.sentence.end - mention.end < 3,
        "in prose": indexed.has(language.links.finite_verb, mention.sentence),
        "page head": mention.start < _PAGE_HEAD,
    }
    found += [name for name, holds in shapes.items() if holds]
    if before := _BEFORE.search(text[max(0, mention.start - 16) : mention.start]):
        found.append(f"follows «{(before[1] or before[2]).strip()}»")
    if after := _NEXT.match(text, mention.end):
        found.append(f"precedes «{after.lastgroup or after[0].strip(', ')}»")
    return tuple(found)
