"""/curate, over HTTP and in headless Chromium."""

import shutil

import lxml.html
import pytest
from conftest import quads, rows
from playwright.sync_api import expect
from servers import serving

import kgbuild

SEDGES = (
    "Carex nigra L.\n\nLeaves ovate to zorbulate. Petals 3–4 long.\n\nMaterial examined. "
    + " ".join(f"NORWAY: Bergen, {day} June 1950, Lid {day}." for day in range(1, 30))
    + "\n\nCarex alba Scop.\n\nLeaves linear.\n\nMaterial examined. NORWAY: Oslo, 31 June 1950, Lid 77."
)
WORDS = [f"qu{a}{b}ulate" for a in ("ab", "eb", "ib", "ob", "ub") for b in ("ad", "ek", "im", "on", "up", "az")]
GRASSES = (
    "Poa annua L.\n\n"
    + " ".join(f"Leaves ovate to {word}." for word in WORDS)
    + "\n\nMaterial examined. SWEDEN: Lund, 3 May 1960, Berg 5."
)


@pytest.fixture(scope="module")
def enriched(tmp_path_factory):
    folder = tmp_path_factory.mktemp("curating")
    (folder / "sedges.txt").write_text(SEDGES, "utf-8")
    (folder / "grasses.txt").write_text(GRASSES, "utf-8")
    kgbuild.load(folder, folder / ".store")
    kgbuild.Store(folder / ".store").lexicon.enrich()
    return folder / ".store"


@pytest.fixture
def store(enriched, tmp_path):
    return shutil.copytree(enriched, enriched.with_name(f".{tmp_path.name}"))


def read(server, query=""):
    response = server.get(f"/curate?{query}")
    assert response.status_code == 200
    return lxml.html.fromstring(response.text)


def headings(page):
    return [" ".join(each.text_content().split()) for each in page.xpath("//*[@class='card']/h3")]


def press(server, form, decision):
    response = server.post("/curate", data=dict(form.fields) | {"decision": decision}, follow_redirects=True)
    assert response.status_code == 200, response.text
    return lxml.html.fromstring(response.text)


def test_filters_and_pages(enriched):
    with serving(enriched, "--curate") as server:
        [grasses] = read(server).xpath("//option[starts-with(., 'grasses')]/@value")
        for query, count in {
            "": 25,
            "from=25": 7,
            "from=99999": 7,
            "from=-1&show=x&at=x&done=x": 25,
            f"document={grasses}": 1,
            f"document={grasses}&taxon=Carex": 0,
            "document=gone": 0,
            "taxon=carex&from=25": 6,
            "taxon=Carex alba Scop.": 2,
            "flag=RECORDED_DATE_INVALID": 1,
            "flag=any&taxon=Poa": 0,
            "show=traits&flag=no unit": 1,
            "show=lexicon&taxon=Carex": 1,
            "show=lexicon&word=ZORB": 1,
        }.items():
            assert len(headings(read(server, query))) == count, query
        assert "Page 2 of 2" in read(server, "from=99999").text_content()
        assert "Took “C. alba” for “Carex alba”." in read(server, "taxon=C. alba").text_content()
        assert "Did you mean Carex?" in read(server, "taxon=Carx").text_content()
        assert "<b>x" not in server.get("/curate?taxon=<b>x&flag=<b>x&document=<b>x&done=word:<b>x").text
        pages = [read(server, f"show=lexicon&from={first}") for first in (0, 25)]
    assert {each for page in pages for each in page.xpath("//mark/text()")} == {*WORDS, "zorbulate"}


def test_every_kind_of_decision_is_listed_and_taken_back(store):
    before, opened = quads(store), kgbuild.Store(store)
    proposals = opened.lexicon.proposals()
    [first] = rows(store, "SELECT ?id { ?r dcterms:identifier ?id ; dwc:verbatimEventDate '1 June 1950' }")
    opened.review.decide(first["id"], "reject")
    opened.review.reject_taxon("Carex alba")
    opened.lexicon.accept("zorbulate", "texture")
    with serving(store, "--curate") as server:
        press(server, read(server, "show=traits&flag=no unit").xpath("//form[input/@name='trait']")[0], "accept")
        press(server, read(server, "show=lexicon").xpath("//form[input/@name='no_term']")[0], "reject")
        for query, count in {"": 5, "kind=word": 2, "taxon=Carex alba": 1, "taxon=Carex nigra": 3}.items():
            assert len(headings(read(server, f"show=decisions&{query}"))) == count, query
        page = read(server, "show=decisions")
        for left in reversed(range(5)):
            page = press(server, page.xpath("//form[@method='post']")[0], "open")
            assert "Taken back" in page.get_element_by_id("done").text_content()
            assert len(page.xpath("//*[@id='decisions']//form")) == left
        assert "Records 32" in page.text_content() and "Traits 32" in page.text_content()
    assert quads(store) == before
    assert opened.lexicon.proposals() == proposals


def test_a_decision_keeps_the_filter_and_the_place_on_a_phone(store, page):
    page.set_viewport_size({"width": 320, "height": 640})
    with serving(store, "--curate") as server:
        page.goto(f"{server.address}/curate")
        page.get_by_label("Taxon").last.fill("Carex nigra")
        page.get_by_role("button", name="Filter").click()
        page.get_by_role("link", name="Next").click()
        cards, done = page.locator("#records .card h3"), page.locator("#done")
        expect(cards).to_have_count(4)
        before = cards.all_inner_texts()
        page.get_by_role("button", name="Reject").nth(2).click()
        expect(done).to_be_in_viewport()
        assert cards.all_inner_texts() == [*before[:2], f"Rejected {before[2]}", before[3]]
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        assert len(rows(store, "SELECT ?r { ?r a dwc:Occurrence }")) == 30
        done.get_by_role("button", name="Take back").click()
        expect(done).to_contain_text("Taken back")
        assert page.locator("#records .card:not(#done) h3").all_inner_texts() == before


def test_an_accepted_proposal_changes_the_trait_by_the_command_shown(store, page, cli):
    def character():
        return rows(store, 'SELECT ?c { ?t dwc:measurementValue "zorbulate" ; dwc:measurementType ?c }')[0]["c"]

    with serving(store, "--curate") as server:
        page.goto(f"{server.address}/curate?show=lexicon&word=zorb")
        expect(page.locator("#lexicon .card")).to_contain_text("Leaves ovate to zorbulate.")
        page.locator(".row", has_text="a state of shape").get_by_role("button", name="Accept").click()
        done = page.locator("#done")
        expect(done).to_contain_text("1 loaded trait lacks this character")
        assert character() == "unclassified"
        cli(*done.locator("code").inner_text().split()[1:])
        page.reload()
        expect(done).to_contain_text("In effect, in 1 trait.")
        assert character() == "shape"
        done.get_by_role("button", name="Take back").click()
        expect(done).to_contain_text("--refresh")
        expect(page.get_by_role("button", name="Accept").first).to_be_visible()
    kgbuild.reload(store)
    assert character() == "unclassified"
