"""Where each citation of a list starts. A model judges each field, knowing what the citation so far holds."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from kgbuild.core.model import Span
from kgbuild.extract.outline.sentences import trim
from kgbuild.extract.records.cited.models import Model
from kgbuild.extract.records.cited.tagger import Field, Kind
from kgbuild.languages.language import Language

_ONCE = ("date", "collector", "number", "locality", "coordinates", "elevation", "country", "state", "same")
"""A citation seldom has two of these, far apart."""
_HEADINGS = frozenset({"type", "country", "state", "county"})
_AHEAD, _BEHIND = 8, 30
_LONGEST_GAP = 200
_BULLET, _LONGEST_HEADING, _LONGEST_CITATION = 4, 150, 3000
_MARKS = ("•", "\n", ";", ". ", ":", "/", ",", "(", " - ")
_HEADING = re.compile(r"[^;•]{1,100}•")
_HEADING_LEAD = re.compile(r"[.!] ")
_REST_OF_BULLET = re.compile(r"[^•\n]{0,1000}(?=[•\n]|$)")
_STOP = re.compile(r"[;•\n]|\. ")
_TAIL = re.compile(r"[^()\[\];•\n]{0,80}[)\]]")
_REMARK = re.compile(r"(?:[^;•\n()]|\([^()•\n]{0,80}\)){0,60}?(?:;|\.(?![\w,;)]|[ ]?[a-z(])|(?=[•\n]|$))")


@dataclass(frozen=True, slots=True)
class Citation:
    """One gathering. `probability` is that of the least sure of the choices that gave it these bounds."""

    start: int
    end: int
    fields: tuple[Field, ...]
    probability: float = 1.0

    def all(self, *kinds: Kind) -> list[Field]:
        return [field for field in self.fields if field.kind in kinds]

    def first(self, *kinds: Kind) -> Field | None:
        for field in self.fields:
            if field.kind in kinds:
                return field
        return None


def split(text: str, span: Span, fields: Sequence[Field], model: Model, language: Language) -> Iterator[Citation]:
    starts, chances = [0], [1.0]
    openings = [_opening(text, fields[i - 1].end if i else span.start, field) for i, field in enumerate(fields)]
    for i in range(1, len(fields)):
        settled = _by_wording(text, fields, starts[-1], i, language)
        settled = _by_bullets(text, fields, openings[starts[-1]], i) if settled is None else settled
        chances.append(model.probability(start_features(text, fields, starts, i)) if settled is None else settled)
        if chances[i] > 0.5:
            starts.append(i)
    for first, last in zip(starts, [*starts[1:], len(fields)] if fields else [], strict=False):
        limit = openings[last] if last < len(fields) else span.end
        sure = min(max(chance, 1 - chance) for chance in chances[first : last + 1])
        start = openings[first]
        yield Citation(start, _closed(text, start, fields[last - 1].end, limit), tuple(fields[first:last]), sure)


def _opening(text: str, since: int, field: Field) -> int:
    """Where a citation starts whose first field this is: there, or at the bullet before it."""
    bullet = text.rfind("•", max(since, field.start - _LONGEST_GAP), field.start)
    return trim(text, bullet + 1, field.end).start if bullet >= 0 else field.start


def _by_bullets(text: str, fields: Sequence[Field], opening: int, i: int) -> bool | None:
    """Where a list has bullets they say what starts a citation: a bullet, or the heading before one."""
    gap, start = _gap(text, fields, i), fields[i].start
    so_far = text[max(0, opening - _BULLET, start - _LONGEST_CITATION) : start - len(gap)]
    if "•" in gap:
        return "•" in so_far or ";" in so_far or len(so_far) > _LONGEST_HEADING
    if "•" not in so_far:
        return None
    heads = _HEADING.match(text, start) and (fields[i].kind in _HEADINGS or "- " in gap)
    return "\n" in gap or bool(heads and _HEADING_LEAD.search(gap))


def _by_wording(text: str, fields: Sequence[Field], first: int, i: int, language: Language) -> bool | None:
    """No citation starts between "leg." and a person, nor between a person and their number. One does start at a
    sentence such as "Paratype ♂, same data", after a gathering, and at the name in "SAN 2345, Clemens 456"."""
    gap, kind = _gap(text, fields, i), fields[i].kind
    held = {field.kind for field in fields[max(first, i - _BEHIND) : i]}
    if (fields[i - 1].kind, kind) == ("collector", "number") and gap in (" ", ". ") and "number" not in held:
        return False
    cued = language.specimens.collecting.fullmatch(gap.strip(",. "))
    if kind == "collector" and cued and gap.startswith(",") and "collector" not in held:
        return False
    around = [field.kind for field in fields[i - 1 : i + 2]]
    if around == ["number", "collector", "number"] and gap in (", ", "; ", ". ") and _gap(text, fields, i + 1) == " ":
        return True
    refers_back = kind == "type" and any(field.kind == "same" for field in fields[i + 1 : i + 3])
    return True if refers_back and gap.endswith(". ") and held & {"date", "collector"} else None


def _closed(text: str, start: int, end: int, limit: int) -> int:
    """The end of the brackets that are open at the last field, and of the remark that follows it, with its stop."""
    for _ in range(sum(text.count(a, start, end) - text.count(b, start, end) for a, b in ("()", "[]"))):
        end = tail.end() if (tail := _TAIL.match(text, end, limit)) else end
    bulleted = "•" in text[max(0, start - _BULLET) : end]
    rest = (bulleted and _REST_OF_BULLET.match(text, end, limit)) or _REMARK.match(text, end, limit)
    return trim(text, start, rest.end(), ",-").end if rest else end


def _gap(text: str, fields: Sequence[Field], i: int) -> str:
    if not 0 < i < len(fields):
        return "\n"
    return text[max(fields[i - 1].end, fields[i].start - _LONGEST_GAP) : fields[i].start]


@lru_cache(maxsize=4096)
def _strongest(gap: str) -> str:
    return next((mark for mark in _MARKS if mark in gap), "").replace("\n", "¶")


@lru_cache(maxsize=4096)
def _gap_features(gap: str) -> tuple[str, ...]:
    return (
        *(f"gap word={word}" for word in re.findall(r"[^\W\d_]+", gap.lower())[-4:]),
        f"mark={_strongest(gap)}",
        f"gap={re.sub(r'[^;:.,()•/-]', '', gap)[-4:]}",
        f"gap length={len(gap).bit_length()}",
    )


def start_features(text: str, fields: Sequence[Field], starts: Sequence[int], i: int) -> list[str]:
    """Whether field `i` starts a citation, given the `starts` of those before it."""
    held = fields[max(starts[-1], i - _BEHIND) : i]
    kind, last, kinds = fields[i].kind, fields[i - 1].kind, {field.kind: None for field in held}
    gap, so_far = _gap(text, fields, i), text[max(held[0].start, fields[i].start - 600) : fields[i].start]
    mark, after = _strongest(gap), _strongest(_gap(text, fields, i + 1))
    ahead = [field.kind for field in fields[i + 1 : i + 3]]
    near, far = _repeats(text, fields, i, set(kinds))
    earlier = (fields[starts[-2]].kind == kind, fields[starts[-1] - 1].kind == last) if len(starts) > 1 else None
    facts = [
        f"kind={kind}",
        f"last={last}",
        f"pair={last},{kind}",
        f"next={kind},{ahead[:1]}",
        f"again={kind},{kind in kinds}",
        f"repeats={min(len(near), 3)}",
        f"repeats later={min(len(far), 3)}",
        f"as first={fields[starts[-1]].kind == kind}",
        f"as earlier={earlier}",
        f"heading only={kinds.keys() <= _HEADINGS}",
        f"event={len(kinds.keys() & {'date', 'collector', 'number', 'same'})},{'institution' in kinds}",
        f"open={so_far.count('(') + so_far.count('[') > so_far.count(')') + so_far.count(']')}",
        f"quoted={so_far.count(chr(34)) % 2}",
        f"bullet={'•' in so_far[: len(so_far) - len(gap)]},{'•' in text[fields[i].end : fields[i].end + 50]}",
        f"after={kind},{after}",
        f"as opened={len(starts) > 1 and _strongest(_gap(text, fields, starts[-1])) == mark}",
        *[f"repeated={each}" for each in near],
        *[f"repeated later={each}" for each in far],
    ]
    written = text[fields[i].start : fields[i].end].lower()
    return [
        *facts,
        *[f"{mark}|{fact}" for fact in facts],
        *[f"held={each},{kind}" for each in kinds],
        *_gap_features(gap),
        f"size={min(len(held), 6)},{kind}",
        f"ahead={kind},{ahead}",
        f"first={fields[starts[-1]].kind},{kind},{kind in kinds}",
        f"status={written[:4]},{'type' in kinds},{mark}" if kind == "type" else "no status",
    ]


def _repeats(text: str, fields: Sequence[Field], i: int, kinds: set[Kind]) -> tuple[list[str], list[str]]:
    """What the citation would have twice: before the next stop, and in the longest run with no repeat."""
    run: list[Kind] = []
    stop = _AHEAD
    for j in range(i, min(i + _AHEAD, len(fields))):
        if fields[j].kind in _ONCE and fields[j].kind in run[:-1]:
            break
        if j > i and stop == _AHEAD and _STOP.search(_gap(text, fields, j)):
            stop = j - i
        run.append(fields[j].kind)
    twice = [kind for kind in (*_ONCE, "count", "institution", "catalog", "type") if kind in kinds]
    return [kind for kind in twice if kind in run[:stop]], [kind for kind in twice if kind in run]
