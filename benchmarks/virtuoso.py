"""Shards in Virtuoso against a store of the same texts: the quads, and the answers to every named query.

Starts its own server on loopback. Needs virtuoso-t and isql-vt, from Debian's virtuoso-opensource-7-bin.
"""

import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import pyoxigraph
from common import DATA, show
from loading import megabytes, run
from questions import parameters

import kgbuild
from kgbuild.graph.nodes import PREFIXES
from kgbuild.store.asking.vocabulary import Vocabulary
from kgbuild.store.generations import Snapshot
from kgbuild.store.queries import Asked, named_queries

TEXTS = [DATA / "fna/text", DATA / "plazi/text"]
OF_PLAZI = {"collector": {"name": "er"}, "occurrences": {"taxon": "Paratranes zimmermani"}}
"""Parameters for the queries on specimens, of which the flora has none."""
SETTINGS = """
[Parameters]
ServerPort = 127.0.0.1:{sql}
DisableUnixSocket = 1
DirsAllowed = {shards}
NumberOfBuffers = 100000
MaxDirtyBuffers = 75000
[HTTPServer]
ServerPort = 127.0.0.1:{http}
"""
BULK_LOAD = "ld_dir('{shards}', '*.nq.gz', 'urn:kgbuild'); rdf_loader_run(); checkpoint;"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def virtuoso(shards: Path, work: Path) -> Iterator[httpx.Client]:
    sql, http = free_port(), free_port()
    (work / "virtuoso.ini").write_text(SETTINGS.format(sql=sql, http=http, shards=shards))
    with subprocess.Popen(["virtuoso-t", "+foreground"], cwd=work, stderr=subprocess.PIPE, text=True) as server:
        try:
            if not any("Server online" in line and "HTTP" not in line for line in server.stderr):
                raise SystemExit("Virtuoso did not start")
            started = time.perf_counter()
            command = ["isql-vt", f"127.0.0.1:{sql}", "dba", "dba", f"exec={BULK_LOAD.format(shards=shards)}"]
            subprocess.run(command, check=True, stdout=subprocess.PIPE)
            show("bulk load", {"seconds": round(time.perf_counter() - started, 1), "disk MB": megabytes(work)})
            with httpx.Client(base_url=f"http://127.0.0.1:{http}", timeout=300, trust_env=False) as client:
                yield client
        finally:
            server.kill()


def ask(client: httpx.Client, sparql: str) -> pyoxigraph.QuerySolutions:
    declared = "".join(f"PREFIX {prefix}: <{iri}>\n" for prefix, iri in PREFIXES.items())
    answer = client.post("/sparql", data={"query": declared + sparql, "format": "application/sparql-results+json"})
    if answer.is_error:
        raise SystemExit(answer.text)
    return pyoxigraph.parse_query_results(answer.content, pyoxigraph.QueryResultsFormat.JSON)


def with_values(asked: Asked) -> str:
    """The protocol has no parameters, so each is taken out of the lists of variables and written into the patterns."""
    sparql = asked.sparql
    for variable, term in asked.bindings.items():
        used = re.compile(rf"\?{variable.value}\b")
        sparql = re.sub(r"SELECT[^{]*|GROUP BY.*", lambda names, used=used: used.sub("", names[0]), sparql)
        sparql = used.sub(str(term), sparql)
    return sparql


def rows(solutions: pyoxigraph.QuerySolutions, columns: list[pyoxigraph.Variable]) -> Counter:
    """Numbers by their value, and the items of a GROUP_CONCAT in any order."""

    def cell(term: pyoxigraph.Literal | pyoxigraph.NamedNode | None) -> object:
        if isinstance(term, pyoxigraph.Literal) and term.datatype.value.endswith(("#decimal", "#integer")):
            return float(term.value)
        return term and (type(term), *sorted(term.value.split("; ")))

    return Counter(tuple(cell(row[column]) for column in columns) for row in solutions)


def compare(store: kgbuild.Store, client: httpx.Client) -> None:
    counted = ask(client, 'SELECT (COUNT(*) AS ?n) { GRAPH ?g { ?s ?p ?o } FILTER(STRSTARTS(STR(?g), "urn:uuid:")) }')
    show("quads", {"store": store.info().counts["quads"], "Virtuoso": next(counted)["n"].value})
    snapshot = Snapshot(store.folder)
    vocabulary = Vocabulary(snapshot.database)
    for name, query in named_queries().items():
        values = OF_PLAZI.get(name) or parameters(query)
        try:
            answer = ask(client, with_values(query.ask(vocabulary, values)))
        except SystemExit as refusal:
            show(name, {"refused": str(refusal).partition("\n")[0]})
            continue
        theirs, ours = rows(answer, answer.variables), rows(store.query(name, values), answer.variables)
        show(name, {"rows": ours.total(), "missing": (ours - theirs).total(), "extra": (theirs - ours).total()})


def main() -> None:
    if not shutil.which("virtuoso-t"):
        raise SystemExit("this part needs Virtuoso: apt-get install virtuoso-opensource-7-bin")
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as database:
        work = Path(folder)
        for kind in ("shards", "store"):
            done = run("load", *TEXTS, f"--{kind}", work / kind)
            show(kind, {"seconds": done.seconds, "disk MB": megabytes(work / kind)})
        with virtuoso(work / "shards", Path(database)) as client:
            compare(kgbuild.Store(work / "store"), client)
