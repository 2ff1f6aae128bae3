"""The server with Flora of North America loaded: each query and page, the cost of HTTP, and many clients at once."""

import random
import re
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

import httpx
import psutil
from common import DATA, KGBUILD, show
from questions import GENUS, HARDER, OTHER, TAXON, parameters

import kgbuild
from kgbuild.store.queries import named_queries

SMALL = f'SELECT ?name {{ ?taxon kg:canonicalName "{TAXON}" ; dwc:scientificName ?name }}'
CLIENTS, SECONDS = 16, 60


def milliseconds(job: Callable[[], object], times: int) -> list[float]:
    found = []
    for _ in range(times):
        started = time.perf_counter()
        job()
        found.append(1000 * (time.perf_counter() - started))
    return found


def pages(store: kgbuild.Store, genus: str) -> dict[str, str]:
    def page(pattern: str) -> str:
        query = f"SELECT ?node {{ {pattern.replace(GENUS, genus)} }}"
        return f"/id/{next(iter(store.query(query)))['node'].value[-36:]}"

    taxon = f'?taxon kg:canonicalName "{TAXON}" .'
    return {
        **{path: path for path in ("/", "/taxa", "/tree", "/documents", "/identify", "/query", "/search?q=ca")},
        "documents, sorted": "/documents?sort=traits",
        "genus": page(f'?node kg:canonicalName "{GENUS}"'),
        "family": page('?node kg:canonicalName "Asteraceae"'),
        "identify, chosen": "/identify?c=leaf|shape|linear&c=corolla|coloration|yellow&organ=leaf",
        "place": "/place?name=United States",
        "compare": f"/compare?a={TAXON}&b={OTHER}".replace(GENUS, genus),
        "taxon": page(f'?node kg:canonicalName "{TAXON}"'),
        "trait": page(f"{taxon} ?node kg:taxon ?taxon ; kg:state ?state"),
        "document": page(f"{taxon} ?treatment kg:treats ?taxon ; dcterms:isPartOf ?node"),
        "term": page('?node skos:prefLabel "leaf"'),
    }


def queries(genus: str) -> dict[str, str]:
    """Each named query, again by genus if it can be rolled up, and some with harder parameters."""
    named = named_queries()
    by_genus = [(name, {"rank": "genus"}) for name in named if any(p.kind == "rank" for p in named[name].parameters)]
    found = {}
    for name, own in [*((name, {}) for name in named), *by_genus, *HARDER]:
        values = {f"p.{key}": value.replace(GENUS, genus) for key, value in (parameters(named[name]) | own).items()}
        found[", ".join([name, *own.values()])] = "/query?" + urlencode({"name": name, **values})
    return found


def crowd(address: str, paths: list[str], seed: int) -> Counter:
    chance, end, statuses = random.Random(seed), time.monotonic() + SECONDS, Counter()
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        while time.monotonic() < end:
            statuses[client.get(chance.choice(paths)).status_code] += 1
    return statuses


@contextmanager
def served(folder: Path) -> Iterator[httpx.Client]:
    """A client, once the server has built its indexes and come to rest."""
    started, command = time.perf_counter(), [*KGBUILD, "serve", "--store", folder, "--port", "0"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://[\d.:]+", server.stderr.readline())[0]
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
                client.get("/sparql", params={"query": SMALL})
                answering = time.perf_counter() - started
                while server.cpu_percent(1) > 5:
                    pass
                seconds = {
                    "answers after, s": round(answering),
                    "at rest after, s": round(time.perf_counter() - started),
                }
                show("server", {**seconds, "memory MB": server.memory_info().rss // 10**6})
                yield client
        finally:
            server.terminate()


def time_requests(store: kgbuild.Store, client: httpx.Client, genus: str = GENUS) -> None:
    """`genus` is what Cirsium is called in the store. A query's page shows 500 rows, and its download has all."""

    def timed(path: str) -> dict[str, int]:
        if (first := client.get(path)).status_code == httpx.codes.GATEWAY_TIMEOUT:
            return {"timed out, ms": round(1000 * first.elapsed.total_seconds())}
        times = milliseconds(lambda: client.get(path).raise_for_status(), 5)
        return {"median ms": round(statistics.median(times)), "first ms": round(1000 * first.elapsed.total_seconds())}

    for name, path in pages(store, genus).items():
        show(name, timed(path))
    times = {name: timed(path) for name, path in queries(genus).items()}
    for name, path in queries(genus).items():
        answer = client.get(f"{path}&format=json")
        rows = len(answer.json()["results"]["bindings"]) if answer.is_success else f"status {answer.status_code}"
        show(name, {**times[name], "rows": rows, "download ms": round(1000 * answer.elapsed.total_seconds())})


def measure(store: kgbuild.Store, client: httpx.Client) -> None:
    time_requests(store, client)
    small = "/sparql?" + urlencode({"query": SMALL})
    ways = {"in-process": lambda: list(store.query(SMALL)), "HTTP": lambda: client.get(small).raise_for_status()}
    show("small query, ms", {way: round(statistics.median(milliseconds(job, 200)), 2) for way, job in ways.items()})
    address, paths = str(client.base_url), [small, *queries(GENUS).values(), *pages(store, GENUS).values()]
    with ThreadPoolExecutor(CLIENTS) as threads:
        show("statuses", sum(threads.map(lambda seed: crowd(address, paths, seed), range(CLIENTS)), Counter()))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*KGBUILD, "load", DATA / "fna/text", "--store", folder], check=True, stdout=subprocess.PIPE)
        with served(Path(folder)) as client:
            measure(kgbuild.Store(folder), client)
