"""Printed keys to trees, in each style and format."""

import io
import textwrap
from html import escape

import docx
import formats
import pytest
from conftest import annotated
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild.core.model import Document
from kgbuild.extract import parts
from kgbuild.extract.keys import couplets, find_keys
from kgbuild.languages.language import language_for

TITLE = "Key to the species of Carex"
WORDS = [
    "Leaves glabrous on both faces, 3-5 mm wide, with a keel that runs from the sheath to the tip",
    "Leaves hairy, at least below",
    "Stigmas 2",
    "Stigmas 3; utricles inflated, yellow when ripe, with a beak that is as long as the body",
]
NAMES = ["Carex hirta", "Carex nigra", "Carex flava"]
TREE = [
    (WORDS[0], None, None),
    (WORDS[1], None, NAMES[0]),
    (WORDS[2], WORDS[0], NAMES[1]),
    (WORDS[3], WORDS[0], NAMES[2]),
]
ENDS = ["2", "1. C. hirta", "2. C. nigra", "3. C. flava"]
DESCRIPTION = "Perennial herbs 20-50 cm tall. Leaves linear, green. Fruits brown, ovoid."
TREATMENTS = [words for i, name in enumerate(NAMES, 1) for words in (f"{i}. {name} L.", DESCRIPTION)]
LABELS = ["1a. 1b. 2a. 2b.", "1a. b. 2a. b.", "1. 1′. 2. 2′.", "1. – 2. –", "1 + 2 +", "1. 1. 2. 2.", "1 1’ 2(1) 2’"]


def bracketed(labels=LABELS[0], leader=" ........ ", ends=ENDS):
    return [f"{label} {words}{leader}{end}" for label, words, end in zip(labels.split(), WORDS, ends, strict=True)]


def keys_in(text, code="en"):
    return find_keys(Document("a.txt", text), (), language_for(code))


def tree(text, code="en"):
    """Each lead's words, its parent's words and its taxon."""
    [key] = keys_in(text, code)
    assert key.flags == ()
    words = {lead.start: " ".join(text[slice(*lead.statement)].split()) for lead in key.leads}
    return [(words[lead.start], words.get(lead.parent), lead.taxon and lead.taxon.canonical) for lead in key.leads]


def json_tree(found, text):
    [key] = found["keys"]
    words = {lead["start"]: " ".join(text[slice(*lead["statement"])].split()) for lead in key["leads"]}
    return [(words[lead["start"]], words.get(lead["parent"]), lead.get("taxon")) for lead in key["leads"]]


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("leader", [" ........ ", "\t", " . . . . ", "……", " "])
def test_bracketed_keys(labels, leader):
    assert tree("\n".join([TITLE, *bracketed(labels, leader)])) == TREE


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_wrapped_at_any_width(labels, line_end):
    for width in range(30, 60):
        assert tree(formats.wrapped("\n".join([TITLE, *bracketed(labels)]), width, line_end)) == TREE, width


@pytest.mark.parametrize("labels", LABELS[:4])
def test_run_into_one_paragraph(labels):
    assert tree(f"{TITLE}\n{' '.join(bracketed(labels))}") == TREE


@pytest.mark.parametrize(
    "labels",
    ["1. 2. 2. 1.", "1a. 2a. 2b. 1b.", "1. 2. 2'. 1'.", "1. 2. – –", "A. B. BB. AA.", "a. b. b. a.", "– – – –", ""],
)
def test_indented_keys(labels):
    lines = [WORDS[0], f"{WORDS[2]} ..... C. nigra", f"{WORDS[3]} ..... C. flava", f"{WORDS[1]} ..... C. hirta"]
    marked = zip(("", "  ", "  ", ""), labels.split() or [""] * 4, lines, strict=True)
    text = "\n".join([TITLE, *(indent + f"{label} {line}".strip() for indent, label, line in marked)])
    assert tree(text) == [TREE[0], TREE[2], TREE[3], TREE[1]]


def test_a_serial_key_gives_the_opposite_lead_in_brackets():
    text = f"""{TITLE}
1(4). {WORDS[0]}
2(3). {WORDS[2]} ..... C. nigra
3(2). {WORDS[3]} ..... C. flava
4(1). {WORDS[1]} ..... C. hirta"""
    assert tree(text) == [TREE[0], TREE[2], TREE[3], TREE[1]]


def test_a_couplet_that_was_put_in_later():
    assert tree("\n".join([TITLE, *bracketed("1. – 1A. –", ends=["1A", *ENDS[1:]])])) == TREE


def test_one_couplet_to_be_put_into_another_key():
    [key] = keys_in("4'\tLeaves hairy\tCarex hirta\n–\tLeaves glabrous\t5")
    assert [lead.flags for lead in key.leads] == [("couplet not reached",), ("couplet missing", "couplet not reached")]


def test_french():
    text = """CLÉ DES ESPÈCES DE RUELLIA
1. Feuilles égales ....... aller à 2
1'. Feuilles inégales ....... 1 bis. R. Le-Testui
2. Corolle blanche ....... 2. R. Barteri
2'. Corolle bleue ....... voir aussi R. alba"""
    [key] = keys_in(text, "fr")
    assert [lead.taxon and lead.taxon.canonical for lead in key.leads] == [
        None,
        "Ruellia le-testui",
        "Ruellia barteri",
        None,
    ]
    assert (key.leads[2].parent, key.taxon.canonical) == (key.leads[0].start, "Ruellia")


def test_a_caption_and_a_page_break_inside_a_key():
    leads = bracketed()
    caption = "Fig. 2. Carex nigra. a. Habit. b. Utricle."
    assert tree("\n\n".join([TITLE, *leads[:2], caption, *leads[2:]])) == TREE
    paged = tree(formats.ocr_pages([TITLE, *leads, *TREATMENTS], lines=4).decode())
    assert [(bool(parent), taxon) for _, parent, taxon in paged] == [(bool(parent), taxon) for _, parent, taxon in TREE]
    assert paged[0][0].endswith("to the tip")


def _word_table(rows):
    document, out = docx.Document(), io.BytesIO()
    document.add_paragraph(TITLE)
    table = document.add_table(len(rows), 3)
    for row, cells in zip(table.rows, rows, strict=True):
        for cell, words in zip(row.cells, cells, strict=True):
            cell.text = words
    document.save(out)
    return out.getvalue()


def test_every_format(tmp_path):
    rows = list(zip(LABELS[3].split(), WORDS, ENDS, strict=True))
    table = (
        "<table>"
        + "".join(f"<tr>{''.join(f'<td>{escape(cell)}</td>' for cell in row)}</tr>" for row in rows)
        + "</table>"
    )
    section = f'<sec><title>{TITLE}</title><table-wrap content-type="key">{table}</table-wrap></sec></body>'
    files = {
        "table.html": f"<meta charset=utf-8><h2>{TITLE}</h2>{table}".encode(),
        "table.docx": _word_table(rows),
        "prose.docx": formats.word([TITLE, *bracketed(leader="\t"), *TREATMENTS]),
        "columns.pdf": formats.pdf([TITLE, *bracketed(), *TREATMENTS], columns=2),
        "close.pdf": formats.pdf([TITLE, *bracketed(), *TREATMENTS], columns=2, spaceAfter=0),
        "article.xml": formats.taxpub().replace(b"</body>", section.encode()),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    found = annotated(tmp_path, recognizer="crf")
    assert {each["file"].rpartition("/")[2]: json_tree(each, each["text"]) for each in found} == dict.fromkeys(
        files, TREE
    )


def test_names_resolve_to_the_treated_taxa(annotate):
    ends = ["2", "hirta", "2. C. nigra (in part)", "3. C. flavo"]
    varieties = "1a. Stems tufted ..... a. var. flava\n1b. Stems single ..... b. var. alpina"
    text = "\n\n".join(["CAREX L.", DESCRIPTION, "Key to the species", *bracketed(ends=ends), *TREATMENTS, varieties])
    species, lower = annotate(text, recognizer="crf")["keys"]
    assert [(lead.get("taxon"), lead.get("flags")) for lead in species["leads"][1:]] == [
        ("Carex hirta", None),
        ("Carex nigra", None),
        ("Carex flava", ["name spelt otherwise"]),
    ]
    assert [lead["taxon"] for lead in lower["leads"]] == ["Carex flava flava", "Carex flava alpina"]
    assert (species["taxon"], lower["taxon"]) == ("Carex", "Carex flava")


@pytest.mark.parametrize(
    ("end", "taxon", "flags"),
    [
        ("Carex hirta L., 1753 (Europe)", "Carex hirta", ()),
        ("12. KOBRESIA", "Kobresia", ()),
        ("sect. Vignea", "Carex Vignea", ()),
        ("C. hirta subsp. minor", "Carex hirta minor", ()),
        ("C. cf. hirta", "Carex hirta", ("name uncertain",)),
        ("C. hirta group", None, ("several taxa",)),
        ("C. hirta and C. pilosa", None, ("several taxa",)),
        ("Carex sp. A", None, ("unnamed species",)),
        ("Z. hirta", None, ("name not read",)),
        ("Group B", None, ("name not read",)),
    ],
)
def test_endings(end, taxon, flags):
    [key] = keys_in("\n".join([TITLE, *bracketed(ends=["2", end, *ENDS[2:]])]))
    lead = key.leads[1]
    assert (lead.taxon and lead.taxon.canonical, lead.flags) == (taxon, flags)


def test_an_initial_that_fits_two_genera_is_flagged():
    [key] = keys_in("\n".join(["Key to Carex and Cyperus", *bracketed()]))
    assert key.leads[1].flags == ("name uncertain",)


def test_a_missing_couplet_is_kept_and_reported(annotate):
    found = annotate("\n".join([TITLE, *bracketed("1a. 1b. 3a. 3b.")]), recognizer="crf")
    [key] = found["keys"]
    assert [lead.get("flags") for lead in key["leads"]] == [["couplet missing"], None, *[["couplet not reached"]] * 2]
    [gap] = [each for each in found["gaps"] if each["kind"] == "broken key"]
    assert gap["message"].endswith("couplet missing at 1a; couplet not reached at 3a, 3b.")
    assert (gap["taxon"], gap["line"]) == ("Carex", 2)


def test_a_doubled_couplet_and_a_lost_lead():
    leads = bracketed()
    [doubled] = keys_in("\n".join([TITLE, *leads, *leads[2:]]))
    assert (len(doubled.leads), doubled.flags) == (6, ("couplet doubled", "couplet not reached"))
    [short] = keys_in("\n".join([TITLE, *leads[:3]]))
    assert [lead.flags for lead in short.leads] == [(), (), ("no opposite lead",)]


def test_the_report_of_a_store_has_a_broken_key(cli, tmp_path):
    (tmp_path / "key.txt").write_text("\n\n".join([TITLE, *bracketed("1a. 1b. 3a. 3b."), *TREATMENTS]), "utf-8")
    cli("load", "key.txt", "--recognizer", "crf", "--jobs", "1")
    assert "couplet missing at 1a" in " ".join(cli("report").stdout.split())


def test_headings_and_a_second_key_are_no_part_of_a_key():
    first = "\n".join([TITLE, *bracketed("1. 1. 2. 2.")])
    keys = keys_in("\n".join(["1. Carex L.", first, first, *TREATMENTS, "4. KOBRESIA Willd. 1"]))
    assert [(len(key.leads), key.flags) for key in keys] == [(4, ())] * 2


@pytest.mark.parametrize(
    "text",
    [
        "1. Lid, J. 1950. Carex nigra in Norway. Blyttia 8: 2\n2. Lid, J. 1952. Carex flava. Blyttia 10: 3",
        "Contents\n1. Introduction ...... 2\n2. Key to Carex ...... 3\n3. Carex nigra ...... 4",
        "1a. Preface ...... 2\n1b. Methods ...... 3\n2a. Results ...... 9\n2b. Index ...... 12",
        "1. Carex nigra L.\n– Carex fusca All.\n2. Carex flava L.\n– Carex lutea Gilib.",
        "1\tBergen\t12\n1\tOslo\t2\n2\tBergen\t3\n2\tOslo\t5",
        "1 (1906) Suppl. Carex nigra L.\n1 (1907) Suppl. Carex flava L.",
        "Key findings\n1. Sedges are common.\n2. Rushes are rare.",
    ],
)
def test_lists_are_no_keys(text):
    assert keys_in(text) == ()


def test_a_key_with_no_title_is_no_description(annotate):
    key = "\n\n".join(bracketed("1. 1. 2. 2.", " "))
    text = "\n\n".join(["CAREX L.", DESCRIPTION, key, *TREATMENTS])
    found, start = annotate(text, recognizer="crf"), text.index(key)
    assert json_tree(found, text) == TREE
    assert not [each for each in found["clauses"] if start <= each["start"] < start + len(key)]


def test_a_long_document_gives_the_same_keys_in_parts(annotate, monkeypatch):
    text = "\n\n".join(["CAREX L.", DESCRIPTION * 2, "Key", *bracketed(), *TREATMENTS, "Key", *bracketed()])
    whole = annotate(text, recognizer="crf")["keys"]
    monkeypatch.setattr(parts, "PART_LETTERS", 120)
    assert len(parts.split(Document("a.txt", text), language_for())) > 3
    assert len(whole) == 2
    assert annotate(text, recognizer="crf")["keys"] == whole


@pytest.mark.parametrize(
    "block", ["1. Leaves ovate\n", "1a. Leaves ..... 2\n", "1. A ..... 2 ", "\n".join(bracketed()) + "\n"]
)
def test_the_work_grows_as_the_text_does(block, monkeypatch):
    calls, ending_of = [], couplets.ending_of
    monkeypatch.setattr(couplets, "ending_of", lambda *given: calls.append(1) or ending_of(*given))
    keys_in(block * 100)
    once = len(calls)
    keys_in(block * 200)
    assert len(calls) - once <= 2.3 * once


PIECES = [
    TITLE,
    *WORDS,
    *ENDS,
    *" ".join(LABELS).split(),
    *bracketed(),
    *textwrap.wrap("A. AA. a. 1(4) 0 C. h. var. ( …", 5),
]
GAPS = ["", " ", "\n", "\n  ", "\n\n", "\r\n", "\t", " ...... ", "\f", "\u00ad"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.sampled_from(PIECES) | st.text(max_size=4), st.sampled_from(GAPS))))
def test_any_damage_gives_ordered_leads_whose_offsets_match_the_text(damage):
    lines = [TITLE, *bracketed()]
    for at, piece, gap in damage:
        lines[at] += gap + piece
    text = "\n".join(lines)
    done = 0
    for key in keys_in(text):
        starts = set()
        for lead in key.leads:
            assert done <= lead.start <= lead.statement.start < lead.statement.end <= lead.end <= key.end <= len(text)
            assert text.startswith(lead.label, lead.start)
            assert lead.parent is None or lead.parent in starts
            starts.add(lead.start)
            done = lead.end
