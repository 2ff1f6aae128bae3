"""The pages, over HTTP and in headless Chromium."""

import re
from html import unescape

import lxml.html
import pytest
import rdflib
from conftest import rows
from playwright.sync_api import expect
from servers import serving

import kgbuild
from kgbuild.server import maps

MARKUP = "<script>alert(1)</script>"
KEY = {
    "Carex alba": "Leaves ovate to linear, 2–4 cm long. Petals white.",
    "Carex flava": "Leaves ovate, 5–9 cm long. Petals yellow.",
    "Carex nigra": "Leaves lobed. Stems erect.",
    "Carex rubra": "Leaves ovate. Cauline leaves lanceolate. Petals red.",
}


@pytest.fixture(scope="module")
def server(loaded):
    with serving(loaded) as client:
        yield client


@pytest.fixture(scope="module")
def sedges(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sedges")
    text = "".join(f"{name} L.\n\n{description}\n\n" for name, description in KEY.items())
    (folder / "a.txt").write_text(f"{text}Material examined. NORWAY: Bergen {MARKUP}, 2 June 1950, Lid 12.", "utf-8")
    (folder / "sources.csv").write_text(f"file,title\na.txt,{MARKUP}")
    assert kgbuild.load(folder, folder / ".store").problems == []
    with serving(folder / ".store") as client:
        yield client


def crawl(server, most):
    found, due = {}, ["/"]
    while due and len(found) < most:
        if (path := due.pop(0)) not in found:
            found[path] = response = server.get(path, follow_redirects=True)
            assert response.status_code == 200, path
            links = re.findall(r'(?:href|src)="(/[^"#]*)', response.text) if "html" in response.text[:20] else []
            due += [unescape(link) for link in links if link.count("c=") < 2]
    return found


def test_every_link_leads_to_a_page(server):
    assert {"/identify", "/query", "/documents", "/static/style.css"} <= crawl(server, 500).keys()


def test_text_stays_text(sedges):
    pages = [each.text for each in crawl(sedges, 300).values() if "html" in each.headers["content-type"]]
    for path in ("/search?q=", "/place?name=", "/compare?a=", "/identify?c=a|b|", "/query?query="):
        pages.append(sedges.get(path + MARKUP).text)
    assert not any("<script" in page for page in pages)
    assert sum("&lt;script" in page for page in pages) > 10


def test_a_node_comes_as_html_turtle_or_json_ld(server, loaded):
    [row] = rows(loaded, 'SELECT ?t { ?t kg:canonicalName "Arnica montana" }')
    path = f"/id/{row['t'][-36:]}"
    assert "<h1><i>Arnica montana</i>" in server.get(path, headers={"accept": "text/html"}).text
    for accept in ("text/turtle", "application/ld+json"):
        graph = rdflib.Graph().parse(data=server.get(path, headers={"accept": accept}).text, format=accept)
        assert rdflib.Literal("Arnica montana") in set(graph.objects(rdflib.URIRef(row["t"])))
    assert server.get("/id/nothing").status_code == 404


@pytest.mark.parametrize(
    ("address", "first", "uncontradicted"),
    [
        ("c=petal|coloration|red", "rubra", 2),
        ("c=leaf|length|30", "alba", 3),
        ("c=leaf|shape|linear&within=carex&organ=leaf", "alba", None),
        ("measure=blade of leaf|length&value=7 cm", "flava", 3),
    ],
)
def test_addresses_of_the_key(sedges, address, first, uncontradicted):
    found = lxml.html.fromstring(sedges.get(f"/identify?{address}").text)
    names = [each.text for each in found.xpath("//*[@id='remaining']//h3//i")]
    assert (names[0], len(names)) == (f"Carex {first}", 4)
    assert not uncontradicted or f"against {uncontradicted} of 4" in found.get_element_by_id("standing").text


@pytest.mark.parametrize("address", ["within=Poa", "place=Zzyzzq", "month=13", "c=leaf|length|nan", "c=leaf|shape|"])
def test_the_key_names_what_it_cannot_read(sedges, address):
    found = lxml.html.fromstring(sedges.get(f"/identify?c=petal|coloration|red&{address}").text)
    assert len(found.find_class("problem")) == 1
    assert found.xpath("//*[@id='remaining']//i")[0].text == "Carex rubra"


def test_a_comparison_puts_the_differences_first(sedges):
    table = lxml.html.fromstring(sedges.get("/compare?a=Carex alba&b=carex flava").text)
    assert [row.text_content() for row in table.xpath("//tr[@class='differs']/th")] == [
        "leaf length",
        "petal coloration",
    ]


def test_no_outline_runs_across_the_map():
    for outline in maps.outlines():
        steps = [int(step) for ring in re.findall(r"l([^z]+)", outline.path) for step in re.findall(r"-?\d+", ring)]
        assert max(map(abs, steps)) < 1800 or outline.country == "AQ", outline.name


def test_from_a_search_to_the_sentence_of_a_fact(server, page):
    page.goto(server.address)
    page.get_by_label("Search the store").fill("arnica mont")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Arnica montana").first.click()
    expect(page.locator("svg.map .in").first).to_be_visible()
    expect(page.locator(".calendar .on").first).to_be_visible()
    page.locator("a.fact", has_text="yellow").first.click()
    expect(page.locator("mark")).to_contain_text("yellow")
    page.get_by_text("See it in the document").click()
    expect(page.locator("mark#here")).to_be_in_viewport()


def test_identifying_on_a_phone_by_keyboard(sedges, page):
    def press(control):
        for _ in range(60):
            page.keyboard.press("Tab")
            if control.evaluate("each => each === document.activeElement"):
                return
        raise AssertionError("the keyboard does not reach it")

    def enter(control, typed=""):
        press(control)
        page.keyboard.type(typed)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        expect(page.locator("#standing")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{sedges.address}/identify")
    colour, first = page.get_by_role("group", name="flower coloration"), page.locator(".candidate").first
    enter(page.get_by_label("Group", exact=True), "Carex")
    enter(colour.get_by_role("link", name="Unsure"))
    expect(colour).to_have_count(0)
    enter(page.get_by_role("link", name="Take back the last answer"))
    enter(colour.get_by_role("link", name="red"))
    expect(first).to_contain_text("Carex rubra")
    expect(first.locator(".for")).to_contain_text("Petals red.")
    expect(page.locator("#apart")).to_contain_text("2–4 cm")
    enter(page.get_by_role("link", name="Take back flower coloration: red"))
    enter(page.get_by_role("textbox", name="leaf length"), "7 cm")
    expect(first).to_contain_text("Carex flava")
    expect(page.locator(".candidate", has_text="Carex alba").locator(".against")).to_contain_text("2–4 cm long")


def test_querying(sedges, page):
    page.goto(f"{sedges.address}/query?name=description")
    page.get_by_label("taxon", exact=True).fill("Carex flava")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#result")).to_contain_text("yellow")
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "yellow" in download.value.path().read_text("utf-8")


def test_only_the_servers_own_pages_can_decide(server, store, cli):
    assert server.post("/curate").status_code == 404
    assert "--host 127.0.0.1" in cli("serve", "--store", store, "--curate", "--host", "0.0.0.0", expect=2).stderr
    with serving(store, "--curate") as curating:
        form = dict(lxml.html.fromstring(curating.get("/curate").text).xpath("//form[@method='post']")[0].fields) | {
            "decision": "accept"
        }
        assert curating.post("/curate", data=form | {"token": ""}).status_code == 403
        assert curating.post("/curate", data=form, headers={"origin": "http://example.org"}).status_code == 403
        assert curating.get("/curate", headers={"host": "example.org"}).status_code == 403
        assert rows(store, "SELECT ?r { ?r kg:review ?decision }") == []
        assert curating.post("/curate", data=form).status_code == 303
        assert len(rows(store, "SELECT ?r { ?r kg:review ?decision }")) == 1
