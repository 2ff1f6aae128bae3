"""Real treatments set again in other house styles, with the damage that print and OCR do. All chance is seeded."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from random import Random

import pycountry

from kgbuild.extract.outline.sentences import sentences
from kgbuild.languages.section_labels import match_label
from outline.corpora import ANY_LANGUAGE, ENGLISH, Block, Sample, cleaned, kind_of_title

PHRASES = tomllib.loads((Path(__file__).parent / "phrases.toml").read_text("utf-8"))
PLACES = sorted(country.name for country in pycountry.countries if "," not in country.name)
TOWNS = sorted({each.name for each in pycountry.subdivisions if each.name.isascii() and each.name.isalpha()})
ORDERS = (
    "type diagnosis description range ecology vernacular discussion material",
    "type material diagnosis description discussion range ecology vernacular",
    "diagnosis description type material ecology range vernacular discussion",
    "vernacular type description ecology range material diagnosis discussion",
    "description range ecology discussion",
    "type description material range discussion",
    "description range",
    "material range discussion",
)
ASIDES = ("caption", "key")
LABEL_FORMS = ("{}. ", "{}. ", "{}: ", "{}\n\n", "{}\n\n", "{}.\n\n", "{}:- ", "{}. - ", "{} - ", "{} ")
MISREAD = {
    "l": "1",
    "e": "c",
    "i": "l",
    ".": ",",
    "n": "u",
    "o": "0",
    " ": "",
    ",": ".",
    "h": "b",
    "s": "s ",
    "(": "( ",
}


@dataclass(frozen=True)
class Entry:
    """A real species' treatment: the paragraphs of each kind, with no labels."""

    genus: str
    epithet: str
    authority: str
    parts: dict[str, list[str]]


@dataclass(frozen=True)
class Style:
    number: str
    case: str
    order: Sequence[str]
    labelled: Sequence[str]
    label_form: str
    run_together: Sequence[str]
    """The kinds that go on in the paragraph before."""
    length: int
    cited: float
    prose: bool


def entries(sample: Sample) -> list[Entry]:
    starts = [i for i, block in enumerate(sample.blocks) if block.kind == "heading"]
    found = []
    for start, end in zip(starts, [*starts[1:], len(sample.blocks)], strict=False):
        heading, *blocks = sample.blocks[start : min(end, start + 40)]
        if heading.taxon and heading.taxon.count(" ") == 1:
            genus, epithet = heading.taxon.split()
            parts: dict[str, list[str]] = {}
            for block in blocks:
                if len(parts.get(block.kind, ())) < 3 and len(text := _unlabelled(block)) > 12:
                    parts.setdefault(block.kind, []).append(text)
            if "description" in parts:
                found.append(Entry(genus, epithet, cleaned(heading).text.partition(epithet)[2].strip(), parts))
    return found


def _unlabelled(block: Block) -> str:
    text = " ".join(cleaned(replace(block, text=block.text[:1800])).text.split())
    if label := text and match_label(text, 0, len(text), ANY_LANGUAGE):
        return text[label.end :].removeprefix("1 ")
    return "" if kind_of_title(text) and len(text) < 40 else text


class Setter:
    """Makes documents from the entries of several works."""

    def __init__(self, works: Sequence[Sequence[Entry]], random: Random) -> None:
        self.works, self.random = works, random
        self.all = [entry for work in works for entry in work]
        names = (re.findall(r"(?:[A-Z]\. ?)*[A-Z][a-zé]{2,}\.?(?=[,) ]|$)", entry.authority)[:2] for entry in self.all)
        self.authors = sorted({name for each in names for name in each})
        self.paragraphs = {
            kind: [text for entry in self.all for text in entry.parts.get(kind, ())] for kind in PHRASES["labels"]
        }

    def document(self) -> list[Block]:
        work, style = self.random.choice(self.works), self._style()
        at = self.random.randrange(len(work))
        chosen = work[at : at + self.random.choice((1, 1, 2, 2, 3, 4, 5))]
        chosen = [self._renamed(entry) for entry in chosen] if self._chance(0.3) else chosen
        blocks = list(self._front(chosen[0]))
        first = self.random.choice((1, 1, self.random.randint(2, 90)))
        for number, entry in enumerate(chosen, first):
            blocks += self._higher(entry) if self._chance(0.25 if number == first else 0.12) else []
            blocks += self._treatment(entry, number, style)
        if style.run_together and self._chance(0.12):
            blocks = [
                replace(block, gap=" ") for block in blocks if block.text.endswith(".") or block.kind == "heading"
            ]
        return self._damaged(blocks) if self._chance(0.15) else blocks

    def snippet(self) -> list[Block]:
        """A few sentences with no heading."""
        entry = self.random.choice(self.all)
        if self._chance(0.2):
            return [Block("description", self._terse(self.random.choice(entry.parts["description"])))]
        made = (self._phrase("sightings", entry) for _ in range(self.random.choice((1, 1, 2, 3))))
        return [Block("front", text, self.random.choice((" ", " ", "\n\n"))) for text in made]

    def with_asides(self, blocks: Sequence[Block]) -> Iterator[Block]:
        """With the keys and captions that the text of a flora has lost."""
        entry = self.random.choice(self.all)
        for block, after in zip(blocks, [*blocks[1:], None], strict=True):
            yield block
            if block.kind == "heading" or not after or after.gap == " ":
                continue
            if after.kind == "heading" and self._chance(0.2):
                yield from self._key(entry)
            elif self._chance(0.04):
                yield Block("caption", self._phrase("legends", entry))

    def _key(self, entry: Entry) -> list[Block]:
        title = [Block("key", self._phrase("key_titles", entry))] * self._chance(0.6)
        marks, leader = self.random.choice(PHRASES["couplets"]), self.random.choice(PHRASES["leaders"])
        leads = (
            f"{mark.format(n=number)} {{sentence}}{leader} {self.random.choice(PHRASES['targets'])}"
            for number in range(1, self.random.randint(2, 5))
            for mark in marks
        )
        return title + [Block("key", self._fill(lead, entry)) for lead in leads]

    def _chance(self, share: float) -> bool:
        return self.random.random() < share

    def _style(self) -> Style:
        choose, kinds = self.random.choice, list(PHRASES["labels"])
        later = ["range", "ecology", "discussion", "vernacular", "material"]
        return Style(
            number=choose(PHRASES["numbers"]),
            case=choose(["plain"] * 12 + ["capitals", "capitals", "short", "authors", "epithet"]),
            order=choose(ORDERS).split(),
            labelled=choose([kinds, kinds, kinds, later, later, ["material"], ["description"], [], []]),
            label_form=choose(LABEL_FORMS),
            run_together=choose(
                [[]] * 7
                + [later, later, ["range", "ecology"], [*kinds, "synonymy"], [*kinds, "synonymy"], ["synonymy", "type"]]
            ),
            length=choose((40, 90, 200, 400, 700)),
            cited=choose((0, 0, 0.5, 1)),
            prose=self._chance(0.08),
        )

    def _renamed(self, entry: Entry) -> Entry:
        """With a name that no list has."""
        other = self.random.choice(self.all)
        ending = ("ia", "", "us", "g")[len(entry.genus) % 4]
        genus = entry.genus[:3] + entry.genus[:2:-1] + ending if ord(entry.genus[-3:][0]) % 2 else entry.genus
        epithet = (
            entry.epithet[:3] + other.genus[1:5] + self.random.choice(["i", "ensis", "ata", "ae", "us", "u", "an"])
        )
        parts = {
            kind: [text.replace(entry.genus, genus).replace(entry.epithet, epithet) for text in texts]
            for kind, texts in entry.parts.items()
        }
        return Entry(genus, epithet, entry.authority, parts)

    def _phrase(self, key: str, entry: Entry) -> str:
        return self._fill(self.random.choice(PHRASES[key]), entry)

    def _fill(self, template: str, entry: Entry) -> str:
        other = self.random.choice(self.all)
        return re.sub(r"\{(\w+)\}", lambda field: self._value(field[1], entry, other), template)

    def _value(self, field: str, entry: Entry, other: Entry) -> str:
        if not field.islower():
            value = self._value(field.lower(), entry, other)
            return value.upper() if field.isupper() else value.capitalize()
        numbers = {"n": (1, 12), "m": (13, 60), "big": (100, 2400), "year": (1758, 2024)}
        if field in numbers:
            return str(self.random.randint(*numbers[field]))
        if field == "sentence":
            return self._shortened(self.random.choice(self.paragraphs["description"]), 30).rstrip(".")[:140]
        choices = {
            "name": [f"{entry.genus} {entry.epithet}"],
            "name2": [f"{genus} {other.epithet}" for genus in (entry.genus, other.genus)],
            "genus": [entry.genus],
            "genus2": [other.genus],
            "epithet": [entry.epithet],
            "epithet2": [other.epithet],
            "initial": [entry.genus[0]],
            "family": [other.genus[:-1] + "idae", other.genus[:-1] + "aceae"],
            "author": self.authors,
            "other": self.authors,
            "place": PLACES,
            "town": TOWNS,
            "letter": "abcd",
            "habitat": PHRASES["grounds"],
            "habit": PHRASES["forms"],
        }
        return self.random.choice(choices.get(field) or PHRASES[f"{field}s"])

    def _front(self, entry: Entry) -> Iterator[Block]:
        if self._chance(0.1):
            yield Block("front", self._fill("A new species of {genus} ({family}) from {place}", entry))
            yield from (Block("address", self._phrase("addresses", entry)) for _ in range(self.random.randint(1, 4)))
            yield from [Block("front", self.random.choice(["Keywords", "Abstract", "INTRODUCTION"]))] * self._chance(
                0.6
            )
            yield Block("front", self._phrase("keywords", entry))
        if self._chance(0.25):
            yield Block("front", self._phrase("titles", entry))
        if self._chance(0.1):
            yield from (Block("heading", self._phrase("families", entry)) for _ in range(self.random.randint(1, 2)))
        if self._chance(0.04):
            yield from (Block("heading", self._phrase("clades", entry)) for _ in range(self.random.randint(2, 4)))

    def _higher(self, entry: Entry) -> Iterator[Block]:
        yield Block("heading", self._phrase("higher", entry))
        if self._chance(0.3):
            yield Block("synonymy", self._phrase("genus_citations", entry))
        if self._chance(0.4):
            yield Block("type", self._fill("Type species: {name2} {author}, {year}, by monotypy.", entry))
        if self._chance(0.6):
            yield Block("description", self._shortened(self.random.choice(self.paragraphs["description"]), 150))
        if self._chance(0.2):
            yield from self._names_listed("lists", "discussion", entry, self.random.randint(2, 7))
        elif self._chance(0.2):
            yield from (Block("key", self._phrase("leads", entry)) for _ in range(self.random.randint(2, 4)))

    def _names_listed(self, titles: str, kind: str, entry: Entry, count: int) -> Iterator[Block]:
        yield Block(kind, self._phrase(titles, entry))
        form = self.random.choice(["", "", "", "{n}. "] if count > 2 else [""]) + self.random.choice(PHRASES["listed"])
        yield from (Block(kind, self._fill(form, entry)) for _ in range(count))

    def _heading(self, entry: Entry, number: int, style: Style) -> str:
        genus, epithet = entry.genus, entry.epithet
        name = {
            "capitals": f"{genus} {epithet}".upper(),
            "short": f"{genus[0]}. {epithet}" if "{n}" in style.number else f"{genus} {epithet}",
            "epithet": f"{genus} {epithet.title() if epithet.endswith(('i', 'ana')) else epithet}",
        }.get(style.case, f"{genus} {epithet}")
        authority = entry.authority if self._chance(0.45) else self._phrase("authorities", entry)
        line = f"{name} {authority.upper() if style.case == 'authors' else authority}".strip()
        if self._chance(0.1):
            line = self._phrase("formulas", entry)
        elif self._chance(0.06):
            line = f"{line} {self._phrase('lower', entry)}"
        if self._chance(0.18) and "sp." not in line:
            line += self._phrase("statuses", entry)
        if self._chance(0.28):
            line += self._phrase("remarks", entry)
        return self._fill(style.number.replace("{n}", str(number)), entry) + line

    def _treatment(self, entry: Entry, number: int, style: Style) -> list[Block]:
        blocks = [Block("heading", self._heading(entry, number, style)), *self._under_heading(entry, style)]
        for kind in style.order:
            blocks += self._section(kind, entry, style)
            blocks += self._compared(entry) if kind in ("type", "material") and self._chance(0.05) else []
            blocks += self._aside(entry) if self._chance(0.07) else []
        if self._chance(0.06):
            blocks.append(
                Block("heading", self.random.choice(["a. ", "b. ", f"{number}b. ", ""]) + self._phrase("lower", entry))
            )
            blocks += self._section("description", self.random.choice(self.all), style)
        for i, block in enumerate(blocks[1:], 1):
            before = blocks[i - 1]
            aside = block.kind in ASIDES and "description" in style.run_together
            if (aside or block.kind in style.run_together) and block.gap == "\n\n":
                stop = "" if before.text.endswith(".") or (before.kind == "heading" and self._chance(0.6)) else "."
                blocks[i - 1 : i + 1] = replace(before, text=before.text + stop), replace(block, gap=" ")
        return blocks

    def _under_heading(self, entry: Entry, style: Style) -> Iterator[Block]:
        if self._chance(0.15):
            yield Block("caption", self._phrase("figures", entry))
        if self._chance(0.04):
            yield Block("vernacular", self._fill("{common}", entry))
        if self._chance(style.cited):
            own = [self._shortened(text, 200) for text in entry.parts.get("synonymy", ())]
            made = [self._phrase("first_citations", entry)] * self._chance(0.6)
            made += [self._phrase("synonyms", entry) for _ in range(self.random.choice((0, 1, 1, 2, 4)))]
            for line in own if own and self._chance(0.4) else made:
                yield Block("synonymy", line)
                if self._chance(0.15):
                    yield Block("type", self._phrase("types", entry), " ")
        if self._chance(0.06):
            yield Block("vernacular", self._fill("Common names: {common}, {common}.", entry))
        if self._chance(0.05):
            yield Block("diagnosis", self._phrase("latin_diagnoses", entry))
            yield from [Block("type", self._phrase("types", entry), self.random.choice((" ", "\n\n")))] * self._chance(
                0.6
            )

    def _section(self, kind: str, entry: Entry, style: Style) -> list[Block]:
        labelled = kind in style.labelled
        texts = self._texts(kind, entry, style)
        if not texts or (kind in ("diagnosis", "vernacular") and not labelled):
            return []
        if labelled and not re.match(r"\W*(?:Typ|TYP|\w+type)", texts[0]):
            label = self.random.choice(PHRASES["labels"][kind])
            form = style.label_form.replace("\n\n", " ") if style.run_together else style.label_form
            form = "{}: " if form == "{} " and style.run_together else form
            texts[0] = form.format(label.upper() if style.case == "capitals" else label) + texts[0]
        latin = [self._phrase("latin", entry)] * (kind == "description" and not labelled and self._chance(0.07))
        return [Block(kind, text) for text in latin + texts]

    def _texts(self, kind: str, entry: Entry, style: Style) -> list[str]:
        made = {"range": "ranges", "ecology": "habitats", "type": "types", "material": "regions"}
        if kind in made and self._chance(0.3):
            return [" ".join(self._phrase(made[kind], entry) for _ in range(self.random.randint(1, 2)))]
        texts = entry.parts.get(kind) or [self.random.choice(self.paragraphs[kind])] * self._chance(
            0.4 - 0.35 * (kind == "vernacular")
        )
        texts = [
            self._shortened(text, style.length) for text in texts[: 1 + (style.length > 100 and self._chance(0.4))]
        ]
        if kind == "description" and style.prose:
            return [self._in_sentences(texts[0], entry)]
        if kind == "description" and style.length < 100:
            return [self._terse(self.random.choice(entry.parts[kind]))]
        return texts

    def _shortened(self, text: str, length: int) -> str:
        """Its first sentences, and its last, after which another kind may start."""
        spans = sentences(text, 0, len(text), ENGLISH)
        end = next((span.end for span in spans if span.end > length), len(text))
        last = text[slice(*spans[-1])] if spans and end < len(text) and length > 100 and text.endswith(".") else ""
        return f"{text[:end]} {last}".strip()

    def _terse(self, text: str) -> str:
        """A few sentences, each cut at an early comma."""
        found = [text[slice(*span)] for span in sentences(text, 0, len(text), ENGLISH)]
        at = self.random.choice((0, self.random.randrange(len(found))))
        cut = (
            re.split(r"[;:]| \(", each)[0].split(", ")[: self.random.randint(1, 3)]
            for each in found[at : at + self.random.randint(1, 4)]
        )
        return " ".join(", ".join(each).rstrip(".") + "." for each in cut)

    def _in_sentences(self, text: str, entry: Entry) -> str:
        made = [self._phrase("habits", entry)] * self._chance(0.6)
        for organ, rest in re.findall(r"(?:^|[.;] )([A-Za-z][a-z]+) ([^.;,(]+(?:, [^.;,(]+)?)(?=[.;,] )", text)[:5]:
            form = self.random.choice(PHRASES["subjects"])
            made.append(form.format(organ=organ.lower(), rest=rest.replace(", ", " and ")) + ".")
        return " ".join(made) or text

    def _compared(self, entry: Entry) -> Iterator[Block]:
        """Specimens of other species, each under its name."""
        yield from [Block("material", self._phrase("comparisons", entry))] * self._chance(0.8)
        gap = self.random.choice((" ", " ", "\n\n"))
        for _ in range(self.random.randint(1, 3)):
            name = self._fill(self.random.choice(PHRASES["listed"][:4]), entry)
            yield Block("material", name + self.random.choice(":." if gap == " " else ["", ":", "."]))
            yield Block("material", self._shortened(self.random.choice(self.paragraphs["material"]), 90), gap)

    def _aside(self, entry: Entry) -> list[Block]:
        match self.random.randrange(6):
            case 0:
                return list(self._names_listed("hosts", "ecology", entry, self.random.choice((1, 1, 1, 2))))
            case 1 | 2:
                return [Block("caption", self._phrase("legends", entry))]
            case 3:
                if self._chance(0.5):
                    return self._key(entry)
                title = [Block("key", self._phrase("key_titles", entry))] * self._chance(0.5)
                return title + [Block("key", self._phrase("leads", entry)) for _ in range(self.random.randint(1, 4))]
            case 4 if self._chance(0.4):
                return [Block("discussion", self._phrase("broken_lines", entry))]
            case 4:
                return list(self._names_listed("lists", "discussion", entry, self.random.randint(2, 5)))
        return [Block("front", self._phrase("noise", entry))]

    def _damaged(self, blocks: list[Block]) -> list[Block]:
        rate = self.random.choice((0.01, 0.03))
        return [
            replace(block, text="".join(MISREAD.get(each, each) if self._chance(rate) else each for each in block.text))
            for block in blocks
        ]


def laid_out(blocks: Sequence[Block], random: Random) -> list[Block]:
    """As they are, with no blank lines, or wrapped to a width."""
    layout = random.choice(["spaced"] * 6 + ["tight", "wrapped", "tight wrapped"])
    if "tight" in layout:
        blocks = [replace(b, text=b.text.replace("\n\n", "\n"), gap=b.gap[:1]) for b in blocks]
    if "wrapped" not in layout:
        return list(blocks)
    width, column, wrapped = random.randint(55, 110), 0, []
    for block in blocks:
        out = []
        for gap, word in re.findall(r"(\s+)(\S+)", block.gap + block.text):
            broken = "\n" in gap or column + len(word) >= width
            out += ["\n" if broken and "\n" not in gap else gap, word]
            column = len(word) if broken else column + 1 + len(word)
        wrapped += [replace(block, gap=out[0], text="".join(out[1:]))] if out else []
    return wrapped


def run_together(blocks: Sequence[Block], random: Random) -> list[Block]:
    """Each treatment as one paragraph, perhaps with no labels."""
    bare, joined = random.random() < 0.5, []
    for block in (each for each in blocks if not (bare and each.kind == "diagnosis")):
        text = _unlabelled(block) if bare and block.kind not in ("heading", "key") else " ".join(block.text.split())
        stop = "" if text.endswith(".") or block.kind == "heading" else "."
        joined += [Block(block.kind, text + stop, "\n\n" if block.kind == "heading" else " ")] if text else []
    return joined


def unlabelled(blocks: Sequence[Block]) -> list[Block]:
    bare = (each if each.kind in ("heading", "key") else replace(each, text=_unlabelled(each)) for each in blocks)
    return [each for each in bare if each.text]


def abridged(blocks: Sequence[Block], random: Random, treatments: int) -> list[Block]:
    """The start and the end of a document, and a few treatments in a row, with long runs of one kind cut short."""
    starts = [i for i, block in enumerate(blocks) if block.kind == "heading"] or [0]
    at = random.choice((0, random.randrange(len(starts))))
    end = starts[at + treatments] if at + treatments < len(starts) else len(blocks)
    kept = []
    for kind, run in groupby([*blocks[: starts[0]], *blocks[starts[at] : end]], key=lambda block: block.kind):
        own = list(run)
        kept += own if len(own) <= 8 or kind in ("synonymy", "heading") else own[:5] + own[-3:]
    return [replace(b, text=b.text[: b.text.find(". ", 450) + 1] or b.text[:1500]) for b in kept]
