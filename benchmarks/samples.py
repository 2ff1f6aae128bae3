"""Random traits to read and judge: `python benchmarks/samples.py SEED [SIZE]`. Each is marked « » in its clause."""

import random
import sys
from pathlib import Path

from common import DATA, annotate
from lxml import etree

CONTEXT = 90


def of_class(name: str) -> list[dict]:
    def class_of(document: dict) -> str:
        source = DATA / "plazi/xml" / Path(document["file"]).with_suffix(".xml").name
        return etree.parse(source).xpath("string((//taxonomicName/@class)[1])")

    return [document for document in annotate("plazi/text", "--recognizer", "crf") if class_of(document) == name]


def line(text: str, clause: dict, trait: dict) -> str:
    start, end = trait["start"], trait["end"]
    before = text[clause["start"] : start]
    before = f"{before[:30]}…{before[-CONTEXT:]}" if len(before) > 30 + CONTEXT else before
    value = trait.get("value") or f"{trait.get('min')}..{trait.get('max')} {trait.get('unit', '')}"
    notes = " ".join(f"{key}={trait[key]}" for key in ("negated", "relative_to", "sex", "flags") if trait.get(key))
    organ = " of ".join([f"{trait.get('modifier', '')} {trait['organ']}", *trait.get("part_of", [])])
    marked = f"{before}«{text[start:end]}»{text[end : min(clause['end'], end + 30)]}"
    return " ".join(f"{marked} ⇒ {organ} | {trait.get('character')} | {value} {notes}".split())


def main(seed: int, size: int = 100) -> None:
    groups = {name: of_class(name) for name in ("Insecta", "Arachnida")}
    for name, documents in (groups | {"Malesiana": annotate("malesiana/text", "--recognizer", "crf")}).items():
        traits = [(document, trait) for document in documents for trait in document["traits"]]
        print(f"\n## {name}: {size} of {len(traits)}\n")
        for number, (document, trait) in enumerate(random.Random(seed).sample(traits, size), 1):
            clause = next(each for each in document["clauses"] if each["start"] <= trait["start"] < each["end"])
            print(number, line(Path(document["file"]).read_bytes().decode(), clause, trait))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
