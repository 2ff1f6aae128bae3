"""Write the table of English word facts from a WordNet 3.0 database, such as Debian's wordnet-base.

python tools/build_wordnet.py /usr/share/wordnet
"""

import lzma
import sys
from collections import Counter, defaultdict
from pathlib import Path

from kgbuild.languages.language import FOLDER

PARTS = {"adj": "a", "noun": "n", "adv": "r", "verb": "v"}
SENSE_KEY_PARTS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
BODY, PLANT, ANIMAL, ARTIFACT, OBJECT, SHAPE = 8, 20, 5, 6, 17, 25


def main(folder: Path) -> None:
    senses: dict[str, Counter[str]] = defaultdict(Counter)
    files: dict[str, set[int]] = defaultdict(set)
    for name, part in PARTS.items():
        for line in (folder / f"data.{name}").read_text().splitlines():
            if line[0] != " ":
                cells = line.split()
                for word in (cell.split("(")[0] for cell in cells[4 : 4 + 2 * int(cells[3], 16) : 2]):
                    if word.isalpha() and word.islower():
                        senses[word][part] += 1
                        files[word].add(int(cells[1]))
    uses: Counter[str] = Counter()
    for line in (folder / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        word, sense = key.split("%")
        if SENSE_KEY_PARTS[sense[0]] in senses.get(word, ()):
            senses[word][SENSE_KEY_PARTS[sense[0]]] += int(count)
            uses[word] += int(count)
    rows = []
    for word, parts in sorted(senses.items()):
        facts = "".join(part for part, _ in parts.most_common())
        facts += "B" * bool(files[word] & {BODY, PLANT, ANIMAL}) + "T" * bool(files[word] & {ARTIFACT, OBJECT, SHAPE})
        rows.append(f"{word}\t{facts}{'C' * bool(uses[word])}")
    write("english.tsv.xz", rows)
    plurals = [line.split()[:2] for line in (folder / "noun.exc").read_text().splitlines()]
    write("plurals.tsv.xz", ["\t".join(pair) for pair in plurals if "".join(pair).isalpha() and len(set(pair)) == 2])


def write(name: str, rows: list[str]) -> None:
    (FOLDER / "en" / name).write_bytes(lzma.compress("\n".join(rows).encode()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
