"""The server with Flora of North America loaded: each query and page, the cost of HTTP, and many clients at once."""

import random
import re
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import httpx
from common import DATA, KGBUILD, show
from questions import OTHER, TAXON, parameters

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


def pages(store: kgbuild.Store) -> dict[str, str]:
    def page(pattern: str) -> str:
        return f"/id/{next(iter(store.query(f'SELECT ?node {{ {pattern} }}')))['node'].value[-36:]}"

    taxon = f'?taxon kg:canonicalName "{TAXON}" .'
    return {
        **{path: path for path in ("/", "/taxa", "/tree", "/documents", "/identify", "/query", "/search?q=ca")},
        "documents, sorted": "/documents?sort=traits",
        "genus": page(f'?node kg:canonicalName "{TAXON.split()[0]}"'),
        "family": page('?node kg:canonicalName "Asteraceae"'),
        "identify, chosen": "/identify?c=leaf|shape|linear&c=corolla|coloration|yellow&organ=leaf",
        "place": "/place?name=United States",
        "compare": f"/compare?a={TAXON}&b={OTHER}",
        "taxon": page(f'?node kg:canonicalName "{TAXON}"'),
        "trait": page(f"{taxon} ?node kg:taxon ?taxon ; kg:state ?state"),
        "document": page(f"{taxon} ?treatment kg:treats ?taxon ; dcterms:isPartOf ?node"),
        "term": page('?node skos:prefLabel "leaf"'),
    }


def queries() -> dict[str, str]:
    """Each named query, and again by genus if it can be rolled up."""
    found = {}
    for name, query in named_queries().items():
        found[name] = "/query?" + urlencode({"name": name, **{f"p.{k}": v for k, v in parameters(query).items()}})
        if any(each.kind == "rank" for each in query.parameters):
            found[f"{name}, by genus"] = f"{found[name]}&p.rank=genus"
    return found


def crowd(address: str, paths: list[str], seed: int) -> Counter:
    chance, end, statuses = random.Random(seed), time.monotonic() + SECONDS, Counter()
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        while time.monotonic() < end:
            statuses[client.get(chance.choice(paths)).status_code] += 1
    return statuses


def measure(store: kgbuild.Store, address: str) -> None:
    small = "/sparql?" + urlencode({"query": SMALL})
    with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
        client.get(small)
        for kind, paths in (("named queries", queries()), ("pages", pages(store))):
            times = {name: milliseconds(lambda p=p: client.get(p).raise_for_status(), 5) for name, p in paths.items()}
            show(f"{kind}, median ms", {name: round(statistics.median(each)) for name, each in times.items()})
            show(f"{kind}, first ms", {name: round(each[0]) for name, each in times.items()})
            show(f"{kind}, slowest request", {"ms": round(max(map(max, times.values())))})
        ways = {"in-process": lambda: list(store.query(SMALL)), "HTTP": lambda: client.get(small).raise_for_status()}
        show("small query, ms", {way: round(statistics.median(milliseconds(job, 200)), 2) for way, job in ways.items()})
    paths = [small, *queries().values(), *pages(store).values()]
    with ThreadPoolExecutor(CLIENTS) as threads:
        show("statuses", sum(threads.map(lambda seed: crowd(address, paths, seed), range(CLIENTS)), Counter()))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*KGBUILD, "load", DATA / "fna/text", "--store", folder], check=True, stdout=subprocess.PIPE)
        command = [*KGBUILD, "serve", "--store", folder, "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                measure(kgbuild.Store(folder), re.search(r"http://[\d.:]+", server.stderr.readline())[0])
            finally:
                server.terminate()
