"""The kingdom and family of treated species, read from plain text, against the publishers' markup of the same text."""

import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from common import DATA, SCORER, show
from lxml import etree

import kgbuild

Places = dict[str, tuple[str | None, str | None]]
"""The kingdom and family of each species."""
TREATED = """SELECT DISTINCT ?name ?kingdom ?family {
  [] kg:treats ?taxon . ?taxon dwc:taxonRank "species" ; kg:canonicalName ?name
  OPTIONAL { ?taxon dwc:kingdom ?kingdom } OPTIONAL { ?taxon dwc:family ?family } }"""


def main() -> None:
    marked = list(plazi())
    for label, titled in (("treatments alone", False), ("under their article's title", True)):
        found = placed([f"{title}\n\n{text}" if titled else text for title, text, _ in marked])
        for half, name in enumerate(("development", "held out")):
            own = (places for title, _, places in marked if zlib.crc32(title.encode()) % 2 == half)
            show(f"Plazi, {label}, {name}", scored(found, {name: each[name] for each in own for name in each}))
    found = placed([file.read_text("utf-8") for file in sorted((DATA / "journals/text").glob("*.txt"))])
    given = (SCORER["percent"](sum(bool(each[at]) for each in found.values()), len(found)) for at in (0, 1))
    show("whole articles, held out", dict(zip(("kingdom", "family"), given, strict=True)) | {"n": len(found)})


def plazi() -> Iterator[tuple[str, str, Places]]:
    """The article's title, the treatment's text, and the place of its species."""
    for file in sorted((DATA / "plazi/xml").glob("*.xml")):
        root = etree.parse(file).getroot()
        name = root.find(".//treatment//taxonomicName")
        if name is not None and name.get("rank") == "species" and name.get("kingdom"):
            places = {f"{name.get('genus')} {name.get('species')}": (name.get("kingdom"), name.get("family"))}
            yield root.get("masterDocTitle"), (DATA / "plazi/text" / f"{file.stem}.txt").read_text("utf-8"), places


def placed(texts: list[str]) -> Places:
    with tempfile.TemporaryDirectory() as folder:
        (files := Path(folder) / "texts").mkdir()
        for number, text in enumerate(texts):
            (files / f"{number}.txt").write_text(text, "utf-8")
        kgbuild.load(files, Path(folder) / "store", kgbuild.Options(recognizer="crf"))
        rows = kgbuild.Store(Path(folder) / "store").query(TREATED)
        return {name.value: (kingdom and kingdom.value, family and family.value) for name, kingdom, family in rows}


def scored(found: Places, marked: Places) -> dict[str, object]:
    """Of the species whose treatment was found. A family counts as wrong even if it is another opinion's."""
    counts, names = Counter[str](), marked.keys() & found.keys()
    for name in names:
        for rank, given, true in zip(("kingdom", "family"), found[name], marked[name], strict=True):
            counts[rank] += bool(given)
            counts[f"wrong {rank}"] += bool(given and true and given != true)
    shares = {rank: SCORER["percent"](counts[rank], len(names)) for rank in ("kingdom", "family")}
    return shares | {kind: counts[kind] for kind in ("wrong kingdom", "wrong family")} | {"n": len(names)}
