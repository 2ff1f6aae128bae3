"""Write the names, ranks and limits of the geological ages, from the International Chronostratigraphic Chart.

python tools/build_ages.py ../shared/data/ontologies/ics-chart.ttl
"""

import lzma
import re
import sys

from rdflib import TIME, Graph
from rdflib.term import Node

from kgbuild.core.resources import TABLES

RANKS = ("Eon", "Era", "Period", "Epoch", "Age")


def million_years(chart: Graph, unit: Node, limit: Node) -> str:
    return next(str(value) for name, value in chart.predicate_objects(chart.value(unit, limit)) if "inMYA" in name)


def main(path: str) -> None:
    chart, rows = Graph().parse(path), set()
    for unit, predicate, rank in chart:
        if predicate.endswith("rank") and (kind := re.split("[/#]", rank)[-1].replace("Sub-", "")) in RANKS:
            name = re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", re.split("[/#]", unit)[-1])
            rows.add((name, kind, *(million_years(chart, unit, limit) for limit in (TIME.hasBeginning, TIME.hasEnd))))
    lines = ["\t".join(row) for row in sorted(rows, key=lambda row: (row[0], RANKS.index(row[1])))]
    (TABLES / "ages.tsv.xz").write_bytes(lzma.compress("\n".join(lines).encode()))


if __name__ == "__main__":
    main(sys.argv[1])
