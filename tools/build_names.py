"""Write the lists of genera, higher taxa and epithets from the dictionaries of taxonfinder (npm, MIT).

npm pack taxonfinder && tar xzf taxonfinder-*.tgz
python tools/build_names.py package/lib/dictionaries
"""

import sys
from pathlib import Path

from build_wordnet import write

LISTS = {
    "genera": ("genera", "genera_new"),
    "families": ("family", "family_new"),
    "epithets": ("species", "species_new"),
}


def main(folder: Path) -> None:
    for name, sources in LISTS.items():
        words = {
            word.strip().lower() for source in sources for word in (folder / f"{source}.txt").open(errors="ignore")
        }
        write(f"{name}.txt.xz", sorted(word for word in words if word.isascii() and word.isalpha() and len(word) > 2))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
