"""What the query, search and place pages say of the words typed."""

from html import unescape


def test_the_query_page_says_what_it_took(server):
    page = server.get("/query", params={"name": "range", "p.taxon": "arnica cordifola"}).text
    assert "Took “arnica cordifola” for “Arnica cordifolia”." in page
    assert "N.Mex." in page


def test_an_empty_result_links_to_what_was_meant(server):
    page = unescape(server.get("/query", params={"name": "range", "p.taxon": "Arnica montanum"}).text)
    assert 'p.taxon=Arnica+montana">Arnica montana</a>?' in page.replace("%20", "+")
    assert ">Arnica montana</a>?" in server.get("/search", params={"q": "Arnica montanum"}).text


def test_a_wrong_month_is_refused(server):
    answer = server.get("/query", params={"name": "flowering-in", "p.month": "13"})
    assert (answer.status_code, "is no month" in answer.text) == (400, True)


def test_a_continent_lists_the_taxa_of_its_countries(server):
    page = server.get("/place", params={"name": "north america"}).text
    assert "Taxa recorded from North America" in page
    assert "Arnica cordifolia" in page
