"""Lists of specimens in many house styles, drawn from styles.toml, with the damage that PDFs and OCR cause."""

import random
import re
import string
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from babel import Locale

from kgbuild.core import tables
from kgbuild.extract.records.cited.splitter import Citation
from kgbuild.extract.records.cited.tagger import Field
from kgbuild.knowledge.places import country_names
from specimens.passages import GENERATED, Passage

GRAMMAR = tomllib.loads(Path(__file__).with_name("styles.toml").read_text("utf-8"))
_USE = re.compile(r"<(?P<lead>[,;./_~]?)(?P<rule>\w+)(?P<times>\?\?|\?|\*|)>|(?P<figures>#+)|(?P<letters>@+)")
_MARKUP = re.compile(r"\{(?P<kind>\w+) |[}⟦⟧]")
_LEADS = {"": "", "_": " ", ",": ", ", ";": "; ", ".": ". ", "/": " / ", "~": "<separator>"}
_TIMES = {"": [1], "?": [0, 1], "??": [0, 0, 0, 0, 1], "*": [0, 1, 1, 2, 3]}
_DAMAGE = [
    ("(", "( "), (", ", ","), (". ", "."), ("°", "o"), ("°", "8"), ("♂", "♁"), ("♂", "?"), ("♀", "$"), (",", " ,"),
    ("rn", "m"), ("li", "h"), ("é", "e"), (";", ":"), ("1", "l"), ("-", " - "), ("er", "er- "), ("'", "9"),
]  # fmt: skip
_HERBARIA = "K P L BM MO NY US G B W E S M F A GH BR WAG PE KUN SING BO BKF RB MEXU COL PRE NSW LE C U Z".split()
_SYLLABLES = (
    "ba ren to mi sha ku lor vi an del go zu wen pa tri ok ham ni sé berg ton ya ling qui ar dor mé ski".split()
)
_ROMAN = "i ii iii iv v vi vii viii ix x xi xii".split()


def generate(count: int, seed: int, labelled: Sequence[Passage]) -> Iterator[Passage]:
    """The fields of the `labelled` passages are set again in the other styles."""
    chance = random.Random(seed)
    rules = GRAMMAR["rules"] | _vocabulary(labelled, chance)
    for _ in range(count):
        habits = {name: [chance.choice(choices)] for name, choices in GRAMMAR["habits"].items()}
        yield from_markup(_damaged(_expanded("<list>", rules | habits, chance), chance))


def _expanded(template: str, rules: Mapping[str, Sequence[str]], chance: random.Random) -> str:
    def one(use: re.Match[str]) -> str:
        if use["figures"]:
            return "".join(chance.choices(string.digits if len(use[0]) > 1 else "123456789", k=len(use[0])))
        if use["letters"]:
            return "".join(chance.choices(string.ascii_uppercase, k=len(use[0])))
        picks = (chance.choice(rules[use["rule"]]) for _ in range(chance.choice(_TIMES[use["times"]])))
        return "".join(_expanded(_LEADS[use["lead"]] + pick, rules, chance) for pick in picks)

    return _USE.sub(one, template)


def _damaged(marked: str, chance: random.Random) -> str:
    """A fifth of the lists have two kinds of damage, each in about a third of the places where it could be."""
    marked = re.sub(r"\.([}⟧]*)\.", r".\1", marked)
    for old, new in chance.sample(_DAMAGE, 2) if chance.random() < 0.2 else ():
        pattern = rf"\{{\w+ |({re.escape(old)})"
        marked = re.sub(
            pattern, lambda found, new=new: new if found[1] and chance.random() < 0.35 else found[0], marked
        )
    return marked


def from_markup(marked: str) -> Passage:
    text, done, citations, fields, kind, start = "", 0, [], [], "", 0
    for mark in _MARKUP.finditer(marked):
        text, done = text + marked[done : mark.start()], mark.end()
        if mark["kind"]:
            kind, start = mark["kind"], len(text)
        elif mark[0] == "}":
            fields.append(Field(kind, start, len(text)))
        elif mark[0] == "⟦":
            fields = []
        else:
            citations.append(Citation(fields[0].start, len(text), tuple(fields)))
    return Passage(GENERATED, text + marked[done:], tuple(citations))


def _vocabulary(labelled: Sequence[Passage], chance: random.Random) -> dict[str, list[str]]:
    seen = defaultdict(set)
    for passage in labelled:
        for field in passage.fields:
            if not re.search(r"[<>{}#@\n]", written := passage.text[field.start : field.end]) and len(written) < 60:
                seen[field.kind.upper()].add(written)
    pools = {kind: sorted(values) for kind, values in seen.items()}
    names = ["".join(chance.choices(_SYLLABLES, k=chance.randint(2, 3))).title() for _ in range(3000)]
    surnames = sorted({name for team in pools["COLLECTOR"] for name in re.findall(r"\b[A-Z][a-zé]{2,}\b", team)})
    genera, epithets = (chance.sample(_table(name), 2000) for name in ("genera", "epithets"))
    codes = [code for code in pools["INSTITUTION"] if code.isupper() and len(code) > 2]
    made = {
        "NAME": names,
        "SURNAME": surnames + names[: len(surnames) // 2],
        "BINOMIAL": [f"{genus.title()} {epithet}" for genus, epithet in zip(genera, epithets, strict=True)],
        "CODE": codes + ["@@@", "@@@@", "@@@@", "@@@@@"] * (len(codes) // 4),
    }
    return pools | made | _fixed()


@cache
def _table(name: str) -> list[str]:
    return tables.lines(f"{name}.txt.xz")


@cache
def _fixed() -> dict[str, list[str]]:
    places = tables.rows("places.tsv.xz")
    large = {"US", "BR", "CN", "MX", "AU", "IN", "ID", "CA", "ZA", "CO", "PE", "AR", "MY", "JP", "EC", "TH"}
    states = [
        name for _, kind, code, name, *_ in places if kind == "state" and name for _ in range(1 + 4 * (code in large))
    ]
    countries = sorted(country_names().values()) + [country_names()[code] for code in sorted(large)] * 5 + ["USA"] * 9
    months = {code: Locale(code).months["format"] for code in ("en", "fr", "de", "es", "pt", "it")}
    return {
        "COUNTRY": countries,
        "CAPITALS": [name.upper() for name in countries],
        "STATE": states,
        "STATE_CAPITALS": [name.upper() for name in states],
        "TOWN": [key.title() for key, kind, *_ in places if kind in ("town", "city") and 3 < len(key) < 11],
        "HERBARIUM": _HERBARIA,
        "DAY": [str(day) for day in range(1, 29)],
        "ROMAN": _ROMAN + [month.upper() for month in _ROMAN],
        "MONTH": list(months["en"]["wide"].values()),
        "SHORT_MONTH": list(months["en"]["abbreviated"].values()),
        "FOREIGN_MONTH": [
            name for each in months.values() for width in ("wide", "abbreviated") for name in each[width].values()
        ],
    }
