"""The name parser on gnparser's tests, and the heading reader on the first lines of marked treatments."""

import json
import lzma
from collections import Counter
from collections.abc import Iterator

from common import DATA, SCORER, gold, show

from kgbuild.core.text import Text
from kgbuild.extract.outline.heading_names import read_heading
from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import parse_name

ENGLISH = language_for()


def main() -> None:
    parsed = [each for each in gold("names/gnparser.jsonl") if each["parsed"]]
    for label, names in (("well-formed names", [each for each in parsed if each["quality"] == 1]), ("all", parsed)):
        right = sum(getattr(parse_name(each["name"]), "canonical", None) == each["canonical"] for each in names)
        show(label, {"canonical": SCORER["percent"](right, len(names)), "n": len(names)})
    with lzma.open(DATA / "journals/train.jsonl.xz", "rt", encoding="utf-8") as lines:
        verdicts = Counter(verdict for line in lines for verdict in _verdicts(json.loads(line)))
    shares = {kind: SCORER["percent"](verdicts[kind], verdicts.total()) for kind in ("right", "wrong", "unsure")}
    show("headings", shares | {"n": verdicts.total()})


def _verdicts(article: dict) -> Iterator[str]:
    above = []
    for treatment in article["treatments"]:
        first = article["text"][treatment["start"] : treatment["end"]].partition("\n")[0]
        line = Text(first, ENGLISH, plain=False).clean
        heading = read_heading(line, 0, len(line), above, ENGLISH)
        sure = heading and heading.sure
        above = [heading.name] if sure else above
        if treatment["taxon"]:
            same = sure and SCORER["words"](heading.name.canonical) == SCORER["words"](treatment["taxon"])
            yield "right" if same else "wrong" if sure else "unsure"
