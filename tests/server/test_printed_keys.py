"""Printed keys in the graph, under curation, and walked in Chromium."""

import csv
import shutil

import lxml.html
import pytest
from archives import table
from conftest import quads, rows
from playwright.sync_api import expect
from servers import serving

import kgbuild

FLORA = """1. CAREX Linnaeus

Perennials. Stems solid.

Key to the species

1a. Leaves over 5 cm long; stems winged .......... 2

1b. Leaves under 4 cm long; <b>stems</b> terete .......... 1. C. alba

2a. Petals yellow or orange .......... 2. C. flava

2b. Petals black; bracts hairy .......... 3. C. nigra

1. Carex alba L.

Description. Leaves 1–3 cm long. Petals white.

2. Carex flava L.

Description. Leaves 6–9 cm long. Petals yellow.

3. Carex nigra L.

Description. Leaves 7–8 cm long. Petals black.
"""
BROKEN = """Key to Poa

1a. Culms erect .......... 4

1b. Culms creeping .......... Poa annua

2a. Ligules acute .......... Poa alpina

2b. Ligules truncate .......... Poa trivialis
"""
OTHER = "Carex nigra L.\n\nDescription. Bracts glabrous. Leaves 7–8 cm long.\n"


@pytest.fixture(scope="module")
def keyed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keyed")
    for name, text in {"flora": FLORA, "broken": BROKEN, "other": OTHER}.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    assert kgbuild.load(folder, folder / ".store", kgbuild.Options(recognizer="crf")).problems == []
    return folder / ".store"


@pytest.fixture(scope="module")
def site(keyed):
    with serving(keyed) as client:
        yield client


def said(store, taxon):
    return sorted(f"{row['structure']} {row['value']}" for row in rows(store, "keyed", taxon=taxon))


def address(store, pattern):
    return "/id/" + rows(store, f"SELECT ?node {{ {pattern} }}")[0]["node"][-36:]


def test_a_leads_traits_are_stated_of_the_taxa_under_it(keyed):
    assert said(keyed, "Carex nigra") == ["bract hairy", "leaf over 5 cm", "petal black", "stem winged"]
    assert said(keyed, "Carex flava") == ["leaf over 5 cm", "petal orange", "petal yellow", "stem winged"]
    assert said(keyed, "Poa alpina") == []
    assert kgbuild.Store(keyed).validate() == []


def test_queries_take_only_a_keys_certain_states(keyed):
    def having(organ, state):
        return {row["taxon"] for row in rows(keyed, "taxa-with-state", organ=organ, state=state)}

    assert (having("stem", "winged"), having("petal", "orange")) == ({"Carex flava", "Carex nigra"}, set())
    assert [row["min"] for row in rows(keyed, "taxa-by-size", organ="leaf", at_least=1)] == ["60", "70", "10"]
    assert "winged" not in str(rows(keyed, "description", taxon="Carex flava"))
    assert rows(keyed, "disagreements") == []


def test_exports_of_descriptions_have_nothing_of_a_key(keyed, tmp_path, metadata):
    store = kgbuild.Store(keyed)
    store.export_checklist(tmp_path / "c.zip", metadata)
    store.export_matrix(tmp_path / "m.csv")
    store.export_traits(tmp_path / "t.csv")
    written = [table(tmp_path / "c.zip", name) for name in ("measurementorfact", "description")]
    written += [list(csv.reader((tmp_path / name).read_text("utf-8").splitlines())) for name in ("m.csv", "t.csv")]
    for each in map(str, written):
        assert ("yellow" in each, "orange" in each, "over 5" in each) == (True, False, False)


@pytest.mark.parametrize(
    ("name", "traits"),
    [
        ("Carex atra", ["bract hairy", "leaf over 5 cm", "petal black", "stem winged"]),
        ("Carex flava", ["leaf over 5 cm", "stem winged"]),
    ],
)
def test_a_key_follows_a_treatment_to_its_new_name(keyed, tmp_path, name, traits):
    before = quads(folder := shutil.copytree(keyed, tmp_path / "store"))
    query = "SELECT ?t { ?t kg:treats/kg:canonicalName 'Carex nigra' ; dcterms:isPartOf/kg:file 'flora.txt' }"
    decision = kgbuild.Store(folder).review.assign(rows(folder, query)[0]["t"], name)
    assert (said(folder, name), said(folder, "Carex nigra")) == (traits, [])
    query = "SELECT ?name { ?lead kg:leadLabel '2b' ; kg:leadsTo/kg:canonicalName ?name } ORDER BY ?name"
    assert [row["name"] for row in rows(folder, query)] == [name, "Poa trivialis"]
    assert kgbuild.Store(folder).validate() == []
    kgbuild.Store(folder).review.undo(decision.id)
    assert quads(folder) == before


def test_a_rejected_taxon_leaves_its_lead_with_no_name(keyed, tmp_path):
    kgbuild.Store(folder := shutil.copytree(keyed, tmp_path / "store")).review.reject_taxon("Carex flava")
    assert len(rows(folder, "SELECT ?lead { ?lead a kg:Lead }")) == 8
    assert rows(folder, "SELECT ?trait { ?trait dwc:measurementValue 'orange' }") == []
    assert kgbuild.Store(folder).validate() == []


def test_a_broken_key_says_so_and_keeps_every_lead(keyed, site):
    html = lxml.html.fromstring(site.get(address(keyed, "?node dcterms:title 'Key to Poa'")).text)
    assert "couplet missing" in html.find_class("problem")[0].text
    [broken, _], unreached = (html.xpath(f"//*[@id='{name}']//li/a/@href") for name in ("step", "unreached"))
    assert "goes no further" in site.get(broken).text
    assert "alpina" in site.get(unreached[0]).text


def test_the_pages_of_a_document_and_a_species_lead_to_the_key(keyed, site):
    assert (
        address(keyed, "?node dcterms:title 'Key to Poa'")
        in site.get(address(keyed, "?node kg:file 'broken.txt'")).text
    )
    html = lxml.html.fromstring(site.get(address(keyed, "?node kg:canonicalName 'Carex flava'")).text)
    assert "yellow, orange from a key" in html.get_element_by_id("keyed").text_content()
    assert "lead 2a of Key to the species" in html.get_element_by_id("keys").text_content()


def test_walking_a_key_by_keyboard_on_a_phone(keyed, site, page):
    def press(*keys):
        with page.expect_navigation():
            for key in keys:
                page.keyboard.press(key)
        expect(page.locator("#step")).to_be_focused()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(site.address + address(keyed, "?node kg:canonicalName 'Carex'"))
    page.locator("#keys").get_by_role("link", name="Key to the species").click()
    expect(page.locator("#remaining h2")).to_have_text("3 taxa remain")
    expect(page.locator(".couplet li").last).to_contain_text("<b>stems</b> terete")
    page.locator(".couplet a").first.focus()
    press("Enter")
    expect(page.locator("#remaining li")).to_have_text(["Carex flava L.", "Carex nigra L."])
    press("Tab", "Tab", "Enter")
    expect(page.locator("#step h2")).to_have_text("This leads to Carex nigra L.")
    expect(page.locator("#chosen li")).to_contain_text(["Leaves over 5 cm long", "Petals black"])
    press("Tab", "Tab", "Enter")
    expect(page.locator(".couplet li")).to_contain_text(["Petals yellow or orange", "Petals black"])
    page.get_by_role("link", name="See it in the document").click()
    expect(page.locator("mark#here")).to_contain_text("2a. Petals yellow")
