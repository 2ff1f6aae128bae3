"""Lists of specimens in many house styles, drawn from styles.toml, with the damage that PDFs and OCR cause."""

import random
import re
import string
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from babel import Locale, localedata

from kgbuild.core import tables
from kgbuild.knowledge.places import country_names
from kgbuild.languages.language import ENGLISH
from specimens.passages import GENERATED, Passage, from_markup

_FOLDER = Path(__file__).parent
_USE = re.compile(r"<(?P<lead>[,;./_~]?)(?P<rule>\w+)(?P<times>\?\?|\?|\*|)>|(?P<figures>#+)|(?P<letters>@+)")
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


def generate(seed: int, labelled: Sequence[Passage]) -> Iterator[Passage]:
    """The fields of the `labelled` passages are set again in the other styles."""
    chance = random.Random(seed)
    vocabulary, english = _vocabulary(labelled, chance), _styles(_FOLDER / "styles.toml")
    others = {file.stem.removeprefix("styles-"): _styles(file) for file in sorted(_FOLDER.glob("styles-*.toml"))}
    for code, styles in {ENGLISH: english, **others}.items():
        rules = english["rules"] | vocabulary | _translated(code)
        habits = {name: each for name, each in english["habits"].items() if name not in styles["rules"]}
        for _ in range(styles["lists"]):
            chosen = {name: [chance.choice(choices)] for name, choices in (habits | styles["habits"]).items()}
            marked = _expanded("<list>", rules | styles["rules"] | chosen, chance)
            yield from_markup(_damaged(marked, chance), GENERATED, code)


def _styles(file: Path) -> dict:
    return tomllib.loads(file.read_text("utf-8"))


def _translated(code: str) -> dict[str, list[str]]:
    """Months and countries, where CLDR has them in the language."""
    if code == ENGLISH or not localedata.exists(code):
        return {}
    locale = Locale(code)
    countries = [locale.territories[each] for each in sorted(country_names()) if each in locale.territories]
    months = locale.months["format"]
    names = {
        "COUNTRY": countries,
        "CAPITALS": [name.upper() for name in countries],
        "MONTH": list(months["wide"].values()),
        "SHORT_MONTH": list(months["abbreviated"].values()),
    }
    return {rule: choices for rule, choices in names.items() if choices}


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
        "SURNAME_CAPITALS": [name.upper() for name in surnames],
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
