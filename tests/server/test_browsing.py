"""The tree, facts that roll up, the map, and long lists and tables, over HTTP and in headless Chromium."""

import re

import lxml.html
import pytest
from conftest import rows
from playwright.sync_api import expect
from servers import serving

import kgbuild
from kgbuild.core.model import Span, Table, TableRow
from kgbuild.server import maps
from kgbuild.server.classification import Classification
from kgbuild.server.sheets import blocks
from kgbuild.server.site import Site
from kgbuild.store.generations import Snapshot
from kgbuild.store.texts import View

FLORA = """Cyperaceae Jussieu

Carex Linnaeus

Carex nigra Reichard

Leaves usually ovate, 2–4 cm long. Petals white.

Carex nigra var. recta Fleischer

Leaves linear. Stems sparsely hairy at base.

Distribution. U.S.A. (California, Oregon).

Carex nigra var. juncea Fries

Leaves linear.

Distribution. U.S.A. (California, Nevada).

Carex flava Linnaeus

Leaves ovate, 5–9 cm long.

Distribution. U.S.A. (California).

Carex oederi Retzius

Petals yellow.

Material examined. NORWAY: Bergen, 60.39°N, 5.32°E, 2 June 1950, Lid 12 (O).
"""
HEADINGS = ["Plot", *(f"Measurement{i}" for i in range(8))]
SURVEY = f"""<html><body><h1>Bellis perennis L.</h1><p>{"Leaves ovate. " * 60}</p><table>
<tr>{"".join(f"<th>{each}</th>" for each in HEADINGS)}</tr>
<tr><td>Upper fen</td><td></td><td colspan="7">flooded</td></tr></table></body></html>"""
SOURCES = """file,title,authors,year,doi
flora.txt,Sedges,Zed,1990,10.1000/a<1::b>#1
survey.html,A survey,Abel,2001,10.1000/two
"""
CHECKLIST = """taxonID,scientificName,taxonomicStatus,acceptedNameUsageID,kingdom,family
https://example.org/taxon/1,Carex flava,accepted,,Plantae,Cyperaceae
https://example.org/taxon/2,Carex oederi,synonym,https://example.org/taxon/1,Plantae,Cyperaceae
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, other = tmp_path_factory.mktemp("flora"), tmp_path_factory.mktemp("other")
    for name, text in (("flora.txt", FLORA), ("survey.html", SURVEY), ("sources.csv", SOURCES)):
        (folder / name).write_text(text, "utf-8")
    (other / "list.csv").write_text(CHECKLIST)
    store = other / "store"
    assert kgbuild.load(folder, store, options=kgbuild.Options(checklist=other / "list.csv")).problems == []
    with serving(store) as client:
        client.path_of = lambda pattern: "/id/" + rows(store, f"SELECT ?x {{ {pattern} }}")[0]["x"][-36:]
        client.taxon = lambda name: client.path_of(f'?x kg:canonicalName "{name}"')
        client.read = lambda path: lxml.html.fromstring(client.get(path, headers={"accept": "text/html"}).text)
        yield client


def texts(found, path):
    return [" ".join(each.text_content().split()) for each in found.xpath(path)]


def test_a_species_has_the_facts_of_its_varieties(site):
    found = site.read(site.taxon("Carex nigra"))
    assert sorted(texts(found, "//path[@class='in']/title")) == ["California", "Nevada", "Oregon"]
    assert texts(found, "//details[@class='lower']//a[@class='fact']").count("linear") == 2


@pytest.mark.parametrize("name", ["Carex", "Cyperaceae"])
def test_a_group_lists_its_members_first_and_counts_each_species_once(site, name):
    found = site.read(site.taxon(name))
    assert texts(found, "//h2")[0] == "Includes 2 species"
    assert texts(found, "//*[@id='places']//li") == [
        "California 2",
        "United States 2",
        "Nevada 1",
        "Norway 1",
        "Oregon 1",
    ]
    assert {"ovate 2, linear 1", "20–90 mm 2 species"} <= set(texts(found, "//*[@id='across']//dd"))
    assert len(found.xpath("//*[@id='specimens']//td/a")) == 1


def test_an_accepted_taxon_has_its_synonyms_facts_and_its_sources(site):
    found = site.read(site.taxon("Carex flava"))
    assert "Carex oederi" in texts(found, "//*[@id='specimens']//td")[0]
    links = texts(found, "//*[@id='classification']//tr/td[1]")
    assert (links[0], links[-3:]) == ("Plantae", ["Cyperaceae", "Carex", "Carex flava"])
    sources = texts(found, "//*[@id='classification']//tr/td[2]")
    assert sources[-1] == "placed by Sedges"
    assert all(each.startswith("placed by ") for each in sources[1:])
    assert "https://example.org/taxon/1" in found.xpath("//*[@id='classification']//a/@href")


def test_parents_that_make_a_circle_still_make_a_tree():
    tree = Classification({"a": "genus", "b": "genus", "c": "species"}, [["a", "b"], ["b", "a"], ["c", "a"]], [])
    assert (tree.children(None), tree.members("b"), tree.species_count("b")) == (["b"], ["b", "a", "c"], 1)


@pytest.mark.parametrize(
    ("groups", "kinds"),
    [
        ([[("MX",), ("MX", "Sonora")]], {"MXN-SO": "in", "MXN-SI": None}),
        ([[("MX",)]], {"MXN-SO": "in", "MXN-SI": "in"}),
        ([[("MX",)], [("MX", "Sonora")]], {"MXN-SO": "in", "MXN-SI": "around"}),
        ([[("PE", "Cusco")]], {"PER-OO": "around"}),
        ([[("ID", "", "TDWG:JAW")]], {"JAW-OO": "in", "SUM-OO": None}),
        ([[("ZA", "Limpopo")]], {"TVL-NP": "in", "CPP-WC": None}),
    ],
)
def test_the_map_shades_what_is_named(groups, kinds):
    found = maps.shading([[maps.Area(*area) for area in group] for group in groups])
    assert {code: found.get(code) for code in kinds} == kinds


@pytest.mark.parametrize("view", ["nan,0,10", "1,2", "a,b,c", "0,0,-5", "1e308,1e308,1e308", "999,999,1"])
def test_a_map_stays_in_the_world(view):
    left, top, width, height = maps.draw({"CAL-OO": "in"}, asked=view).view.box
    assert -3600 <= left < left + width <= 3600
    assert -1800 <= top < top + height <= 1800


def test_a_traits_heading_keeps_its_qualifiers(site):
    assert texts(site.read(site.path_of('?x kg:frequency "usually"')), "//h1") == ["Leaf: usually ovate"]
    assert texts(site.read(site.path_of('?x kg:degree "sparsely"')), "//h1") == ["Stem: sparsely hairy at base"]


def test_a_term_is_paged_and_no_page_lies_past_the_last(site):
    path = site.path_of('?x skos:prefLabel "leaf"')
    first, last = site.read(path), site.read(f"{path}?from=99999")
    assert texts(last, "//*[@class='pager']/span") == ["Page 2 of 2"]
    uses = [link for found in (first, last) for link in found.xpath("//*[@id='uses']//a[@class='fact']/@href")]
    assert texts(first, "//*[@id='uses']/h2") == [f"Uses {len(set(uses))}"]
    assert "Sedges" in site.read("/documents?from=99999&sort=nonsense").text_content()
    assert "Cyperaceae" in site.read(site.path_of('?x dcterms:title "Sedges"') + "?from=9999999").text_content()


def test_the_form_of_doi_and_obo_links(site):
    dois = [link for link in site.read("/documents").xpath("//a/@href") if "doi" in link]
    assert dois == ["https://doi.org/10.1000/two", "https://doi.org/10.1000/a%3C1%3A%3Ab%3E%231"]
    outside = site.read(site.path_of('?x kg:frequency "usually"')).xpath("//a[starts-with(@href, 'http')]/@href")
    assert outside
    assert all(re.fullmatch(r"http://purl\.obolibrary\.org/obo/[A-Z]+_\d{7}", link) for link in outside)


def test_a_table_in_plain_text_keeps_its_columns_and_the_words_around_it():
    before, table, after = blocks(View("Counts.\n\nPlot\tStems\nFen\t12\n\nThe end.", []), 0, 100, [])
    assert [[cell.pieces[0][0] for cell in row] for row in table.rows] == [["Plot", "Stems"], ["Fen", "12"]]
    assert (before.pieces, after.pieces) == ([("Counts.", [])], [("The end.", [])])


def test_a_row_across_two_pages_is_shown_once():
    view = View("aa bb cc", [], (Table((TableRow(0, 5, (Span(0, 2), Span(3, 5))),)),))
    assert [len(block.rows) for block in blocks(view, 0, 4, [])] == [1]
    assert [block.pieces for block in blocks(view, 4, 8, [])] == [[("cc", [])]]


def test_browsing_on_a_phone(site, page):
    def click(name, role="link"):
        with page.expect_navigation():
            page.get_by_role(role, name=name, exact=True).first.click()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    def view():
        return [float(each) for each in page.locator("svg.map").get_attribute("viewBox").split()]

    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(site.address + site.taxon("Cyperaceae"))
    click("See it in the tree")
    click("Open Carex nigra")
    expect(page.locator(".tree").get_by_role("link", name="var. juncea")).to_be_in_viewport()
    click("Close Carex nigra")
    expect(page.get_by_role("link", name="var. juncea")).to_have_count(0)
    click("Carex nigra Reichard")
    fitted = view()
    click("Zoom in")
    expect(page.locator("svg.map")).to_be_in_viewport()
    assert view()[2] == pytest.approx(fitted[2] / 2, abs=1)
    click("Fit")
    assert view() == fitted
    click("Documents")
    expect(page.locator("tbody tr").first).to_contain_text("A survey")
    click("Treatments")
    expect(page.locator("tbody tr").first).to_contain_text("Sedges")
    click("Year")
    expect(page.locator("tbody tr").first).to_contain_text("2001")
    click("A survey")
    expect(page.locator(".grid tr").first.locator("td")).to_have_text(HEADINGS)
    expect(page.locator(".grid tr").last.locator("td")).to_have_text(["Upper fen", "", "flooded"])
    for path in (
        site.taxon("Carex flava"),
        site.path_of("?x a dwc:Occurrence"),
        site.path_of('?x skos:prefLabel "leaf"'),
    ):
        page.goto(site.address + path)
        assert page.evaluate("[...document.querySelectorAll('table, html')].every(e => e.scrollWidth <= 360)")


def test_a_table_late_in_a_long_document_keeps_its_cells(tmp_path, monkeypatch):
    monkeypatch.setattr("kgbuild.extract.parts.PART_LETTERS", 200)
    (tmp_path / "survey.html").write_text(SURVEY, "utf-8")
    assert kgbuild.load(tmp_path / "survey.html", tmp_path / "store").problems == []
    site = Site(Snapshot(tmp_path / "store"))
    view = site.view(site.documents[0][1].iri)
    found = [row for block in blocks(view, 0, len(view.text), []) for row in block.rows]
    assert [cell.pieces[0][0] for cell in found[0]] == HEADINGS
    assert [(cell.pieces, cell.columns) for cell in found[1][1:]] == [([], 1), ([("flooded", [])], 7)]
