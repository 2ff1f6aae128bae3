"""The SPARQL endpoint, through real clients and a real server."""

import asyncio
import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlencode

import psutil
import pytest
import rdflib
from conftest import HEADING, quads
from rdflib.collection import Collection
from rdflib.plugins.stores.sparqlstore import SPARQLStore
from servers import serving, until
from SPARQLWrapper import JSON, POST, XML, SPARQLWrapper

import kgbuild
from kgbuild.server import pool, runner
from kgbuild.store.generations import Snapshot

NAMES = "SELECT ?name { ?t <https://w3id.org/kgbuild/terms/canonicalName> ?name }"
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }"
MF, HT, UT, CNT = map(
    rdflib.Namespace,
    (
        "http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#",
        "http://www.w3.org/2011/http#",
        "http://www.w3.org/2009/sparql/tests/test-update#",
        "http://www.w3.org/2011/content#",
    ),
)


@pytest.fixture(scope="module")
def server(loaded):
    with serving(loaded) as client:
        yield client


def ask(server, query, accept="*/*", **more):
    return server.post("/sparql", data={"query": query, **more}, headers={"accept": accept})


def test_the_query_tests_of_the_protocol(data, loaded, tmp_path):
    manifest = rdflib.Graph().parse(data / "standards/sparql-protocol-manifest.ttl")
    kgbuild.Store(loaded).export_rdf(export := tmp_path / "all.nq")
    with export.open("a") as file:
        for name in {manifest.value(each, rdflib.RDFS.label) for each in manifest.objects(None, UT.graphData)}:
            print(f"<{name}> <{rdflib.RDF.type}> <{rdflib.FOAF.Document}> <{name}> .", file=file)
    kgbuild.load(export, tmp_path / "s")
    tests = [each for each in manifest.subjects(rdflib.RDF.type, MF.ProtocolTest) if "#update" not in each]
    assert len(tests) == 27
    with serving(tmp_path / "s") as client:
        for test in tests:
            for request in Collection(manifest, manifest.value(manifest.value(test, MF.action), HT.requests)):
                check_request(client, manifest, request, test)


def check_request(client, manifest, request, test):
    value, body = manifest.value, manifest.value(request, HT.body)
    listed = Collection(manifest, value(request, HT.headers)) if value(request, HT.headers) else []
    response = client.request(
        str(value(request, HT.methodName)),
        str(value(request, HT.absolutePath)),
        headers={str(value(each, HT.fieldName)): str(value(each, HT.fieldValue)) for each in listed},
        content=body and str(value(body, CNT.chars)).encode(str(value(body, CNT.characterEncoding))),
    )
    wanted = value(request, HT.resp)
    assert str(response.status_code)[0] in {each[-3] for each in manifest.objects(wanted, MF.expectedStatus)}, test
    if (answer := value(wanted, MF.expectedBoolean)) is not None:
        assert response.json()["boolean"] == answer.toPython(), test
    if kind := value(wanted, MF.expectedFormat):
        assert ("turtle" if str(kind) == "RDF" else "sparql-results") in response.headers["content-type"], test


@pytest.mark.parametrize("wanted", [JSON, XML])
@pytest.mark.parametrize("method", ["GET", POST])
def test_sparqlwrapper(server, wanted, method):
    client = SPARQLWrapper(f"{server.address}/sparql", returnFormat=wanted)
    client.setQuery(NAMES)
    client.setMethod(method)
    found = client.queryAndConvert()
    assert "Arnica montana" in (str(found) if wanted == JSON else found.toxml())


def test_rdflib(server):
    graph = rdflib.Graph(SPARQLStore(f"{server.address}/sparql"))
    assert rdflib.Literal("Arnica montana") in {row.name for row in graph.query(NAMES)}


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_curl(server):
    command = ["curl", "-sf", "-H", "Accept: text/csv", "--data-urlencode", f"query={NAMES}"]
    assert "Arnica montana" in subprocess.check_output([*command, f"{server.address}/sparql"], text=True)


@pytest.mark.parametrize(
    ("query", "accept", "wanted"),
    [
        (NAMES, "text/csv;q=0.5, text/tab-separated-values", "text/tab-separated-values"),
        (NAMES, "text/html, */*;q=0.1", "application/sparql-results+json"),
        (NAMES, "text/*, text/csv;q=0", "text/tab-separated-values"),
        ("DESCRIBE ?t { ?t a dwc:Taxon }", "application/ld+json", "application/ld+json"),
        ("DESCRIBE ?t { ?t a dwc:Taxon }", "application/rdf+xml", "application/rdf+xml"),
    ],
)
def test_formats(server, query, accept, wanted):
    response = ask(server, query, accept)
    assert (response.headers["content-type"].split(";")[0], "Arnica montana" in response.text) == (wanted, True)


def test_cors_and_the_service_description(server):
    response = server.get("/sparql", headers={"origin": "http://example.org", "accept": "text/turtle"})
    assert response.headers["access-control-allow-origin"] == "*"
    assert "UnionDefaultGraph" in rdflib.Graph().parse(data=response.text).serialize(format="nt")
    assert "access-control-allow-origin" not in server.get("/", headers={"origin": "http://example.org"}).headers


def test_refusals(server, loaded):
    before = quads(loaded)
    assert server.post("/sparql", data={"update": "DROP ALL"}).status_code == 403
    assert ask(server, "DROP ALL").status_code == 400
    assert ask(server, NAMES, "image/png").status_code == 406
    assert ask(server, NAMES + " " * 100_000).status_code == 413
    assert ask(server, "ASK " + "{" * 40_000 + "}" * 40_000).status_code in (400, 422)
    assert ask(server, NAMES).status_code == 200
    assert quads(loaded) == before


@pytest.mark.parametrize("keyword", ["SERVICE ", "service SILENT ", "SERVICESILENT", "SERVIC\\u0045 "])
def test_service_is_refused_and_calls_nobody(server, keyword):
    with socket.create_server(("127.0.0.1", 0)) as mock:
        mock.setblocking(False)
        query = f"SELECT * {{ {keyword}<http://127.0.0.1:{mock.getsockname()[1]}/> {{ ?s ?p ?o }} }}"
        assert ask(server, query).status_code == 400
        with pytest.raises(BlockingIOError):
            mock.accept()


def test_a_fault_beside_the_word_service_is_not_blamed_on_it(server):
    query = 'SELECT ?r {\n ?r dwc:recordedBy "Forest Service"\n ?r ?p ?o }'
    for answer in (ask(server, query), server.get("/query", params={"query": query})):
        assert answer.status_code == 400
        assert "line 3, column 2" in answer.text
        assert "SERVICE" not in answer.text


def test_the_word_service_is_allowed_where_it_is_no_keyword(server):
    assert ask(server, 'SELECT ?service { BIND("Forest SERVICE" AS ?service) } # service').status_code == 200


def running(server):
    count = 0
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.Error):
            count += child.cpu_percent(0.2) > 10
    return count


def test_a_runaway_query_is_stopped_and_holds_up_no_other(loaded):
    with serving(loaded, "--timeout", "3") as server, ThreadPoolExecutor() as threads:
        slow = [threads.submit(ask, server, RUNAWAY) for _ in range(2)]
        until(lambda: running(server))
        assert ask(server, NAMES).status_code == 200
        assert [each.result().status_code for each in slow] == [504, 504]
        until(lambda: not running(server))


def test_a_query_stops_when_its_client_hangs_up(loaded):
    with serving(loaded, "--timeout", "600") as server:
        with socket.create_connection(("127.0.0.1", server.base_url.port)) as client:
            assert ask(server, NAMES).status_code == 200
            client.sendall(f"GET /sparql?{urlencode({'query': RUNAWAY})} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            until(lambda: running(server))
        until(lambda: not running(server))


def test_a_result_past_the_limit_is_an_error_and_not_cut_off(loaded, monkeypatch):
    monkeypatch.setattr(runner, "MAX_RESULT_BYTES", 20_000)
    for query in ("SELECT * { ?s ?p ?o }", "CONSTRUCT WHERE { ?s ?p ?o }"):
        assert runner.answer(Snapshot(loaded), runner.Job(query, "*/*")).status == 422


def test_the_queue_has_a_limit(loaded, monkeypatch):
    monkeypatch.setattr(pool, "MAX_RUNNING", 2)
    monkeypatch.setattr(pool, "MAX_WAITING", 1)

    async def statuses():
        await (processes := pool.Pool(loaded, 0.5)).start()
        answers = []
        for _ in range(4):
            answers.append(asyncio.ensure_future(processes.run(runner.Job(RUNAWAY, "*/*"), asyncio.Event().wait)))
            await asyncio.sleep(0.01)
        found = await asyncio.gather(*answers)
        await processes.close()
        return [each.status for each in found]

    assert asyncio.run(statuses()) == [504, 504, 504, 503]


@pytest.mark.skipif(os.name != "posix", reason="stops the server by a signal")
def test_it_answers_during_a_load_and_has_the_new_data_after_it(store, tmp_path):
    (file := tmp_path / "new.txt").write_text(HEADING + "Leaves ovate.")
    with serving(store) as server:
        during = []
        kgbuild.load(file, store, progress=lambda *_: during.append(ask(server, NAMES)))
        assert {each.status_code for each in during} == {200}
        assert "Carex nigra" not in during[0].text
        assert "Carex nigra" in ask(server, NAMES).text
        assert "Carex nigra" in server.get("/search?q=carex").text


def test_a_port_in_use_is_named(server, loaded, cli):
    assert "cannot listen" in cli("serve", "--store", loaded, "--port", server.base_url.port, expect=1).stderr


def test_the_query_page_says_what_it_took(server):
    page = server.get("/query", params={"name": "range", "p.taxon": "arnica cordifola"}).text
    assert "Took “arnica cordifola” for “Arnica cordifolia”." in page
    assert "N.Mex." in page


def test_an_empty_result_links_to_what_was_meant(server):
    page = server.get("/query", params={"name": "range", "p.taxon": "Arnica montanum"}).text
    assert 'p.taxon=Arnica+montana">Arnica montana</a>?' in page.replace("%20", "+")
    assert ">Arnica montana</a>?" in server.get("/search", params={"q": "Arnica montanum"}).text


def test_a_wrong_month_is_refused(server):
    answer = server.get("/query", params={"name": "flowering-in", "p.month": "13"})
    assert (answer.status_code, "is no month" in answer.text) == (400, True)


def test_a_continent_lists_the_taxa_of_its_countries(server):
    page = server.get("/place", params={"name": "north america"}).text
    assert "Taxa recorded from North America" in page
    assert "Arnica cordifolia" in page
