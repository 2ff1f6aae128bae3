import random
import sys

import pytest

from kgbuild.extract.outline.heading_names import read_heading
from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import parse_name

ENGLISH = language_for()


def read(line, *above):
    return read_heading(line, 0, len(line), [parse_name(each) for each in above], ENGLISH)


@pytest.mark.parametrize(
    ("line", "scientific"),
    [
        ("12a. Carex nigra (L.) Reichard", "Carex nigra (L.) Reichard"),
        ("3.1.2 Carex nigra L.", "Carex nigra L."),
        ("(14) CAREX NIGRA L.", "Carex nigra L."),
        ("7 bis. Carex nigra L.", "Carex nigra L."),
        ("## **Carex nigra** L.", "Carex nigra L."),
        ("IV. Genus CAREX L.", "Carex L."),
        ("Genre 4. Carex L.", "Carex L."),
        ("Famille des CYPERACEAE", "Cyperaceae"),
        ("Genus Masona van Achterberg, 1995", "Masona van Achterberg, 1995"),
        ("Masona van Achterberg, 1995", "Masona van Achterberg, 1995"),
        ("Blaps alta Morel des Vaux, 1870", "Blaps alta Morel des Vaux, 1870"),
        ("Blaps alta degli Orsi & dos Reis, 1970", "Blaps alta degli Orsi & dos Reis, 1970"),
        ("Blaps alta (Morel, [1819])", "Blaps alta (Morel, [1819])"),
        ("Blaps alta Morel, [1819-1821]", "Blaps alta Morel"),
        ("Blaps alta Morel, 1902: 14, pl. 3", "Blaps alta Morel, 1902"),
        ("Blaps alta Morel, 1902, nec Lund, 1880", "Blaps alta Morel, 1902"),
        ("Blaps alta Morel MS in Lund, 1880", "Blaps alta Morel MS in Lund, 1880"),
        ("Blaps altta (sic!) Morel, 1902", "Blaps altta Morel, 1902"),
        ("Blaps alta Morel, 1902 New Spanish Record", "Blaps alta Morel, 1902"),
        ("Blaps moreli Lund Figs 3-9", "Blaps moreli Lund"),
        ("Blaps moreli species nova", "Blaps moreli"),
        ("Blaps moreli nov. spec.", "Blaps moreli"),
        ("Blaps moreli, new species", "Blaps moreli"),
        ("Blaps moreli sp. n. urn:lsid:zoobank.org:act:12AB-34", "Blaps moreli"),
        ("Blaps ( Dineria) moreli LUND nov.sp.", "Blaps moreli LUND"),
        ("Blaps (Dineria) cf. alta Morel, 1902", "Blaps alta Morel, 1902"),
        ("Osmia Melanosmia inermis (Zetterstedt)", "Osmia inermis (Zetterstedt)"),
        ("'Blaps' alta Morel, 1902", "Blaps alta Morel, 1902"),
        ("† Blaps alta minor Morel, 1902", "Blaps alta minor Morel, 1902"),
        ("Russula alba Lund, sp. nov. MycoBank MB 812345", "Russula alba Lund"),
        ("Russula alba (Pers.:Fr.) Gray", "Russula alba (Pers.:Fr.) Gray"),
        ("Russula alba Bull. : Fr.", "Russula alba Bull. : Fr."),
        ("Rosa alba hort. ex Lund", "Rosa alba hort. ex Lund"),
        ("Rosa alba Lund, nom. illeg., non L.", "Rosa alba Lund"),
        ("Rosa alba auct. non L.", "Rosa alba"),
        ("Rosa alba sensu Lund", "Rosa alba"),
        ("Rosa alba Lund, Novon 4: 12 (1994)", "Rosa alba Lund"),
        ("Rosa alba Lund in Kew Bull. 12: 3. 1957", "Rosa alba Lund"),
        ("Rosa alba Lund & Morel, Nordic J. Bot. 7(2): 9. 1987.", "Rosa alba Lund & Morel"),
        ("Rosa alba L. Var. minor Lund", "Rosa alba var. minor Lund"),
        ("Rosa d'urvillei Lund", "Rosa durvillei Lund"),
        ("Rosa saint-johnii Lund", "Rosa saint-johnii Lund"),
        ("Adalia 10-punctata (Linnaeus, 1758)", "Adalia decempunctata (Linnaeus, 1758)"),
        ("Polygonia c-album (Linnaeus, 1758)", "Polygonia c-album (Linnaeus, 1758)"),
        ("Ia io Thomas, 1902", "Ia io Thomas, 1902"),
        ("Agra it Morel, 1902", "Agra it Morel, 1902"),
        ("Agra on sp. nov.", "Agra on"),
        ("Agra smile Morel, 1902", "Agra smile Morel, 1902"),
        ("4. Ro'sa cani'na L.", "Rosa canina L."),
        ("4. Rosa Barteri (Lund) Morel", "Rosa barteri (Lund) Morel"),
        ("4. cf. Rosa Gilbertii Lund", "Rosa gilbertii Lund"),
        ("Blaps Rossi & Lund, 1990", "Blaps Rossi & Lund, 1990"),
        ("Rosa x alba L.", "Rosa ×alba L."),
        ("X Sorbaronia fallax Lund", "×Sorbaronia fallax Lund"),
        ("2. ×Sorbaronia Lund", "×Sorbaronia Lund"),
        ("Rosa × alba L. nothosubsp. minor Lund", "Rosa ×alba nothosubsp. minor Lund"),
        ("Rosa canina L. x R. gallica L.", "Rosa canina × Rosa gallica"),
        ("Rosa canina × gallica", "Rosa canina × Rosa gallica"),
        ("Rosa canina L. X Rosa gallica L.", "Rosa canina × Rosa gallica"),
        ("Rosa L. sect. Caninae DC.", "Rosa sect. Caninae DC."),
        ("Rosa subg. Rosa sect. Caninae DC.", "Rosa sect. Caninae DC."),
        ("Subgenus Blaps (Dineria) Morel, 1860", "Blaps (Dineria) Morel, 1860"),
        ("187a. Asteraceae Martinov tribe Cynareae Lamarck", "Cynareae Lamarck"),
    ],
)
def test_a_heading_is_read_whole(line, scientific):
    found = read(line)
    assert (found.name.scientific, found.end, found.sure) == (scientific, len(line), True)


@pytest.mark.parametrize(
    ("line", "above", "canonical", "rank"),
    [
        ("3. R. canina L.", ["Rosaceae", "Rosa L."], "Rosa canina", "species"),
        ("3. canina L.", ["Rosa L."], "Rosa canina", "species"),
        ("b. var. minor Lund", ["Rosa canina var. canina"], "Rosa canina minor", "variety"),
        ("subsp. minor", ["Rosa canina L."], "Rosa canina minor", "subspecies"),
        ("Sect. 2. Caninae DC.", ["Rosa L."], "Rosa Caninae", "section"),
        ("Series Caninae", ["Rosa sect. Rosa"], "Rosa Caninae", "series"),
        ("1a. R. subg. Hulthemia Focke", ["Rosa L."], "Rosa Hulthemia", "subgenus"),
        ("Subgenus Dineria Morel, 1860", ["Blaps Fabricius, 1775"], "Dineria", "subgenus"),
        ("Subgenus Blaps Fabricius, 1775", ["Blaps Fabricius, 1775"], "Blaps (Blaps)", "subgenus"),
        ("B. (D.) alta Morel, 1902", ["Blaps (Dineria) Morel, 1860"], "Blaps alta", "species"),
        ("Blaps la Morel, 2001", ["Blaps alta Morel, 1902"], "Blaps la", "species"),
        ("5. Rosa Le-Testui Lund", ["Rosa L."], "Rosa le-testui", "species"),
        ("Dineria Morel, subgen. nov.", ["Blaps Fabricius, 1775"], "Dineria", "subgenus"),
        ("Dineria Morel, 1860", ["Blaps (Dineria) Morel, 1860"], "Dineria", "subgenus"),
        ("Sous-famille Rosoideae", [], "Rosoideae", "subfamily"),
    ],
)
def test_the_open_treatments_complete_a_heading(line, above, canonical, rank):
    found = read(line, *above)
    assert (found.name.canonical, found.name.rank, found.sure) == (canonical, rank, True)


@pytest.mark.parametrize(
    ("heading", "text", "authorship"),
    [
        ("2. Rosa alba Lund", "Trees 4-8 m tall. Leaves ovate.", "Lund"),
        ("2. Rosa alba Lund", "Erect shrub with arching stems and hooked prickles.", "Lund"),
        ("Rosa alba (L.) A. Gray", "Leaves ovate.", "(L.) A. Gray"),
        ("Rosa alba Hook. f., Fl. Ind. 2: 3. 1878.", "Shrub. Leaves ovate, toothed.", "Hook. f."),
        ("Rosa alba Lund, sp. nov.", "Type: Peru, Lund 12 (K).", "Lund"),
        ("Rosa alba L.", "= Rosa candida Lund", "L."),
        ("Blaps alta Morel, 1902.", "Head black, densely punctate.", "Morel, 1902"),
        ("Blaps alta Morel, 1902", "Description. Black.", "Morel, 1902"),
        ("Rosa alba", "shrubs with arching stems, 2 m tall.", None),
    ],
)
def test_text_that_runs_on_is_left_out(heading, text, authorship):
    line = f"Before.\n\n{heading} {text}"
    found = read_heading(line, 9, len(line), [], ENGLISH)
    assert (line[9 : found.end], found.name.authorship, found.name.rank) == (heading, authorship, "species")


@pytest.mark.parametrize(
    "line",
    [
        "3. Q. robur L.",
        "Rosa spp.",
        "Rosa sp. A",
        "12. Rosa sp.",
        "Rosa sp1",
        "Rosa species B",
        "Rosa spec. 2",
        "Rosa sp. nov. A",
        "Rosa n. sp.",
        "Rosa indet.",
        "Osmia (Melanosmia) sp. 1",
        "Apidae gen. sp.",
        "Rosa canina × ?unknown",
        "Blaps alta species-group",
        "Blaps du Morel, 2001",
        "WESTERN AUSTRALIA:",
        "Identification key to the species",
        "Material examined",
        "Arbor parva",
    ],
)
def test_a_doubtful_name_is_not_sure(line):
    found = read(line)
    assert not (found and found.sure)


def test_common_names_follow_a_dash():
    assert read("Rosa canina L. - dog rose, briar").common_names == ("dog rose", "briar")


PIECES = (
    "Rosa ROSA R. canina alba x × X var. f. subg. sect. Genus Subgenus (Dineria) ( ) [ ] L. de du van Lund "
    "& , : - • ' \" 1902 12a. 7-punctata sp. nov. cf. (sic) or Shrubs tall 3 m Type: = \n é İ ß ǅ ٣ * ? ♂ Fig."
).split(" ")


def test_any_line_gives_a_name_within_it_or_none():
    rng = random.Random(11)
    contexts = [[], *([parse_name(each)] for each in ("Rosa L.", "Rosa alba × canina", "Rosa (Rosa)", "Rosaceae"))]
    named = 0
    for _ in range(3000):
        line = "".join(rng.choice(PIECES) + rng.choice(("", " ", " ", " ")) for _ in range(rng.randrange(9)))
        above = rng.choice(contexts)
        alone = read_heading(line, 0, len(line), above, ENGLISH)
        inside = read_heading(f"Carex {line}nigra", 6, 6 + len(line), above, ENGLISH)
        assert (alone and (alone.name, alone.end + 6)) == (inside and (inside.name, inside.end)), line
        if alone:
            named += 1
            assert 0 < alone.end <= len(line), line
            assert alone.name.scientific.endswith(alone.name.authorship or ""), line
    assert named > 500


@pytest.mark.parametrize("filler", ["Lund, ", "( ", "× alba ", "var. alba ", "xyz ", "1. "])
def test_the_work_does_not_grow_with_the_paragraph(filler):
    def calls(repeats):
        events = []
        sys.setprofile(lambda *_: events.append(1))
        try:
            read("Rosa alba " + filler * repeats)
        finally:
            sys.setprofile(None)
        return len(events)

    calls(300)
    assert calls(30_000) <= 1.1 * calls(300)
