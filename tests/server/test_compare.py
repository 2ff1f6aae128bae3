"""The page of two taxa and the `differences` query."""

import random
import runpy
import shutil

import lxml.html
import pytest
from conftest import ROOT, rows
from playwright.sync_api import expect, sync_playwright
from pyoxigraph import RdfFormat, Store
from servers import serving

import kgbuild
from kgbuild.graph.nodes import PREFIXES
from kgbuild.knowledge.states import exclude, scales
from kgbuild.store.queries import named_queries

CASES = [
    ("Cypselae 4–5-angled.", "Cypselae columnar.", ""),
    ("Cypselae 10–12-ribbed.", "Cypselae 8–12-ribbed.", ""),
    ("Cypselae 10–12-ribbed.", "Cypselae 4–5-ribbed.", "cypsela"),
    ("Leaves orbiculate to linear.", "Leaves elliptic.", ""),
    ("Leaves orbiculate or linear.", "Leaves elliptic.", "leaf"),
    ("Leaf blades linear.", "Leaves ovate.", "leaf"),
    ("Leaf blades 2–3 cm long.", "Leaves 5–6 cm long.", ""),
    ("Leaves oblong-elliptic.", "Leaves oblong.", ""),
    ("Leaves ovate. Cauline leaves linear.", "Leaves linear.", ""),
    ("Leaves entire.", "Leaves serrate.", "leaf"),
    ("Leaves entire or lobed.", "Leaves serrate.", ""),
    ("Leaves lobed or entire.", "Leaves serrate.", ""),
    ("Leaves ovate, glabrous.", "Leaves ovate, gray-tomentose.", "leaf"),
    ("Leaves hispid.", "Leaves hirsute.", ""),
    ("Leaves nearly glabrous.", "Leaves hairy.", ""),
    ("Leaves sometimes hairy.", "Leaves glabrous.", ""),
    ("Petals usually yellow.", "Petals blue.", ""),
    ("Petals usually yellow, rarely white.", "Petals blue.", "petal"),
    ("Petals yellowish.", "Petals pale yellow.", ""),
    ("Petals white to purple.", "Petals pink.", ""),
    ("Stems hairy distally.", "Stems glabrous proximally.", ""),
    ("Leaves hairy abaxially, glabrous adaxially.", "Leaves glabrous abaxially, glabrous adaxially.", "leaf"),
    ("Sepals 5–6 mm long in fruit.", "Sepals 2–3 mm long.", ""),
    ("Male. Body 3 mm long.", "Female. Body 9 mm long.", ""),
    ("Leaves glaucous.", "Leaves not glaucous.", "leaf"),
    ("Leaves tomentose.", "Leaves not hairy.", "leaf"),
    ("Leaves not hairy.", "Leaves glabrous.", ""),
    ("Leaves 2–4 cm long.", "Leaves 50–70 mm long.", "leaf"),
    ("Leaves 2–4(–6) cm long.", "Leaves 5–7 cm long.", ""),
    ("Leaves 2–4+ cm long.", "Leaves 5–7 cm long.", ""),
    ("Leaves 30–10 cm long.", "Leaves 1–2 cm long.", ""),
    ("Stamens 5.", "Stamens 6.", "stamen"),
    ("Stipules absent.", "Stipules 2 mm long.", "stipule"),
    ("Stipules absent.", "Stipules 0–2.", ""),
]


def names(case):
    stem = "alb" + "".join("aeiou"[digit] + "n" for digit in (case // 25, case // 5 % 5, case % 5))
    return {"a": f"Carex {stem}a", "b": f"Carex {stem}ica"}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pairs")
    text = "".join(
        f"{name} L.\n\nDescription. {description} Roots fibrous, slender.\n\n"
        for number, case in enumerate(CASES)
        for name, description in zip(names(number).values(), case, strict=False)
    )
    (folder / "a.txt").write_text(text, "utf-8")
    assert kgbuild.load(folder, folder / ".store").problems == []
    return folder / ".store"


@pytest.fixture(scope="module")
def server(store):
    with serving(store) as client:
        yield client


@pytest.mark.parametrize("case", range(len(CASES)), ids=[f"{a} {b}" for a, b, _ in CASES])
def test_only_statements_that_exclude_each_other_differ(store, server, case):
    found = rows(store, "differences", **names(case))
    assert [row["structure"] for row in found] == CASES[case][2].split()
    page = lxml.html.fromstring(server.get("/compare", params=names(case)).text)
    assert [each.text_content() for each in page.xpath("//tr[@class='differs']/th")] == [
        f"{row['structure']} {row['character']}".replace("_", " ") for row in found
    ]
    assert all(cell.xpath("a") for cell in page.xpath("//tr[@class='differs']/td"))
    assert all(page.xpath(f"//tr[th/b!='root']/td[{side}]/a") for side in (1, 2))


def test_a_key_counts_only_where_the_descriptions_are_silent(tmp_path):
    text = (
        "Carex L.\n\nKey to the species\n\n"
        "1. Petals white; leaves 2–9 cm long; sepals 2–3 mm long ..... Carex alba\n\n"
        "1. Petals yellow; leaves 2–9 cm long; sepals 5–6 mm long ..... Carex flava\n\n"
        "Carex alba L.\n\nLeaves ovate, 2–3 cm long. Sepals 2–5 mm long.\n\n"
        "Carex flava L.\n\nLeaves ovate, 6–9 cm long. Sepals 4–6 mm long.\n"
    )
    (tmp_path / "a.txt").write_text(text, "utf-8")
    kgbuild.load(tmp_path / "a.txt", tmp_path / "s")
    found = rows(tmp_path / "s", "differences", a="Carex alba", b="Carex flava")
    assert [(row["structure"], row["in_a"], row["in_b"]) for row in found] == [
        ("leaf", "2–3 cm", "6–9 cm"),
        ("petal", "white", "yellow"),
    ]


def test_the_plain_query_and_the_scales_agree_on_what_is_exclusive():
    pick = random.Random(1).choice
    forms = ["{}", "{}", "sub{}", "pale {}", "{}-{}", "non-{}", "3–5-{}", "{}-spotted"]
    pairs = [("(2–)4–5-ribbed", each) for each in ("1-ribbed", "2-ribbed", "6+-ribbed", "3+-ribbed", "9-angled")]
    for words in [list(scale.words) for scale in scales() if scale.name != "presence"] * 8:
        pairs.append(tuple(pick(forms).format(pick(words), pick(words)).replace("subsub", "sub") for _ in "ab"))
    turtle = "".join(f"@prefix {name}: <{PREFIXES[name]}> . " for name in ("kg", "dwc"))
    turtle += "kg:a kg:canonicalName 'a' . kg:b kg:canonicalName 'b' . " + "".join(
        f"[] kg:taxon kg:{side}; kg:structure '{number}'; kg:state []; dwc:measurementType 'shape';"
        f" dwc:measurementValue '{state}' ."
        for number, pair in enumerate(pairs)
        for side, state in zip("ab", pair, strict=True)
    )
    graph, query = Store(), named_queries()["differences"]
    graph.load(turtle, RdfFormat.TURTLE)
    found = graph.query(query.sparql, prefixes=PREFIXES, substitutions=query.bindings({"a": "a", "b": "b"}))
    assert {pairs[int(row["structure"].value)] for row in found} == {pair for pair in pairs if exclude(*pair)} != set()


def test_the_queries_hold_the_scales_as_they_now_are():
    rendered = runpy.run_path(str(ROOT / "tools/build_state_queries.py"))["rendered"]()
    assert rendered and all(path.read_text("utf-8") == text for path, text in rendered.items())


def test_comparing_by_keyboard_on_a_phone(server):
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 320, "height": 640})
        page.goto(str(server.base_url.join("/compare")))
        page.get_by_label("Taxon 1").focus()
        for name, key in zip(names(4).values(), ("Tab", "Enter"), strict=True):
            page.keyboard.type(name)
            page.keyboard.press(key)
        expect(page.locator(".differs td")).to_have_text(["orbiculate, linear", "elliptic"])
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        assert page.evaluate("[...document.querySelectorAll('table')].every(t => t.scrollWidth <= t.clientWidth)")
        page.locator("thead a").nth(1).focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("mark")).to_have_text("orbiculate")
