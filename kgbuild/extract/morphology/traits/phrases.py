"""Noun phrases among a clause's items: "3 long, slender basal leaf blades"."""

import re
from dataclasses import dataclass, field

from kgbuild.core.model import WHOLE_ORGANISM, Structure
from kgbuild.extract.morphology.traits import anatomy
from kgbuild.extract.morphology.traits.anatomy import Path
from kgbuild.extract.morphology.traits.items import Item
from kgbuild.languages.language import Language

_NAME = r"(?P<name>(?:M(?:[&t]M|,M(?=[,&])|,&M)*B?|x(?=[MN])|\?(?=M*N))*+(?:K(?=N))?N(?:N|M+N)*)"
_TIGHT = re.compile(rf"(?P<before>(?:[SKQLM](?:B|&(?=[SKQLM])|t(?=[SKQL]))*)*?){_NAME}")
_LOOSE = re.compile(rf"(?P<before>(?:[SKQLTM](?:B|[&,]{{1,2}}(?=[SKQLTM])|t(?=[SKQL]))*)*?){_NAME}")
_ELIDED = re.compile(r".*MB?,?&")
_LABEL = re.compile(r"x(?:[,&t]{1,2}x)*(?!N)")
_LONGEST = 40


@dataclass(slots=True)
class Phrase:
    """An organ, the items before it that describe it, and the item after it."""

    path: Path
    end: int
    before: list[int] = field(default_factory=list)
    head: Item | None = None


def match_phrase(
    items: list[Item], kinds: str, at: int, language: Language, *, across_commas: bool = False, subject: bool = False
) -> Phrase | None:
    match = (_LOOSE if across_commas else _TIGHT).match(kinds, at, at + _LONGEST)
    if not match:
        return None
    first, end = match.span("name")
    end = next((i + 1 for i in range(first, end) if items[i].plural), end)
    if elided := _ELIDED.match(kinds, at, first):  # "5 anterior and 4 posterior teeth"
        at = elided.end()
    narrowing = [i for i in range(at, first) if _narrows(items, kinds, i, first, language, subject=subject)]
    before = [i for i in range(at, end) if kinds[i] in "SKQL" and i not in narrowing]
    name = [items[i] for i in (*narrowing, *range(first, end)) if kinds[i] not in "KB," and items[i].text[0].isalnum()]
    head = name[-1]
    label, end = _label(items, kinds, end, language)
    return Phrase(_path(name, label, language), end, before, head)


def _narrows(items: list[Item], kinds: str, at: int, name: int, language: Language, *, subject: bool) -> bool:
    """Whether a word before an organ's name picks out some of them: "longer spines", "second radial vein"."""
    if kinds[at] != "S" or not subject or items[at].degree:
        return kinds[at] == "M"
    word = items[at].text
    compared = word.endswith(language.affixes.compared) and language.dictionary.is_word(
        word.removesuffix("st").removesuffix("r").removesuffix("e")
    )
    selects = (
        (compared and word not in ("slender", "amber"))
        or word in language.descriptions.selecting
        or (at > 0 and kinds[at - 1] == "M")
    )
    return selects and set(kinds[at:name]) == {"S"}


def _label(items: list[Item], kinds: str, at: int, language: Language) -> tuple[str, int]:
    """The number that says which of a series is meant: "legs I-II", "tergite 2 black"."""
    if match := _LABEL.match(kinds, at):
        return " ".join(item.text for item in items[at : match.end()]).replace(" ,", ","), match.end()
    organ = items[at - 1]
    if (
        kinds[at : at + 1] == "K"
        and items[at].text == "#"
        and (organ.text in language.anatomy.serial or not organ.plural)
    ):
        numbers = items[at].quantities[0].range
        described = re.match(
            r"K(?:[,&t]K)*B?[SQCKVLPM]" if organ.text in language.anatomy.serial else "KB?[QC]", kinds[at:]
        )
        if described and isinstance(numbers.min, int) and numbers.min and numbers.max:
            end = at + len(described[0].rstrip("B")) - 1
            ranges = [item.quantities[0].range for item in items[at:end] if item.kind == "K"]
            return ", ".join(f"{r.min}" if r.min == r.max else f"{r.min}-{r.max}" for r in ranges), end
    return "", at


def _path(name: list[Item], label: str, language: Language) -> Path:
    """In "leaf blade" the first noun holds the second; in "ray floret" it only narrows it."""
    *lead, head = name
    if head.text in language.grammar.life_forms:
        return (Structure(WHOLE_ORGANISM),)
    holder = max((i for i, item in enumerate(lead) if item.kind == "N"), default=None)
    if holder is not None and anatomy.is_part(head.text, lead[holder].text, language):
        return (Structure(head.text, _joined(lead[holder + 1 :], label)), *_path(lead[: holder + 1], "", language))
    return (Structure(head.text, _joined(lead, label)),)


def _joined(items: list[Item], label: str) -> str | None:
    return " ".join([*(item.text for item in items), label]).strip() or None
