"""Write the names and ranks of the geological ages, from the chart of the International Commission on Stratigraphy.

python tools/build_ages.py ../shared/data/ontologies/ics-chart.ttl
"""

import re
import sys

from build_wordnet import write
from rdflib import Graph

RANKS = ("Eon", "Era", "Period", "Epoch", "Age")


def main(path: str) -> None:
    rows = set()
    for unit, predicate, rank in Graph().parse(path):
        if predicate.endswith("rank") and (kind := re.split("[/#]", rank)[-1].replace("Sub-", "")) in RANKS:
            rows.add((re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", re.split("[/#]", unit)[-1]), kind))
    write("ages.tsv.xz", ["\t".join(row) for row in sorted(rows, key=lambda row: (row[0], RANKS.index(row[1])))])


if __name__ == "__main__":
    main(sys.argv[1])
