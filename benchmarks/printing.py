"""The share of a text's facts that survive in a PDF and in a DOCX made from it, by the tests' own typesetting."""

import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

from common import DATA, ROOT, show

import kgbuild

sys.path.append(str(ROOT / "tests"))
import formats

CRF = kgbuild.Options(recognizer="crf")
STYLES = {
    "text.txt": formats.text,
    "word.docx": formats.word,
    "one column.pdf": formats.pdf,
    "two columns.pdf": partial(formats.pdf, columns=2, alignment=4),
}


def main() -> None:
    texts = [formats.printable(path.read_text("utf-8")) for path in sorted((DATA / "plazi/text").glob("*.txt"))]
    facts = {}
    for name, saved in STYLES.items():
        with tempfile.TemporaryDirectory() as folder:
            for number, paragraphs in enumerate(texts):
                (Path(folder) / f"{number} {name}").write_bytes(saved(paragraphs))
            facts[name] = sum(map(formats.facts, kgbuild.annotate(folder, CRF, jobs=2)), Counter())
    wanted = facts.pop("text.txt")
    show(f"% of {wanted.total()}", {n: round(100 * (f & wanted).total() / wanted.total(), 1) for n, f in facts.items()})
