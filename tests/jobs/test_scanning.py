"""Loading scans. Only the first two tests run the engine; in the others a stand-in counts the pages that it gets."""

import csv
import json

import distributed
import formats
import numpy as np
import pytest
from conftest import rows
from PIL import Image
from printed import ASTER, PROSE, SEDGE, pdf, picture, saved, shifted
from starlette.testclient import TestClient

import kgbuild
from kgbuild.read.scans import engine
from kgbuild.read.scans.sheet import Sheet, Strip
from kgbuild.server.app import create_app

CRF = kgbuild.Options(recognizer="crf")
COMMAND = 'pip install ".[ocr]"'
needs_extra = pytest.mark.skipif(not engine.version(), reason="needs the extra `ocr`")


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KGBUILD_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, data in files.items():
            (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "in" / name).write_bytes(data)
        return tmp_path / "in"

    return write


@pytest.fixture
def load(tmp_path):
    return lambda paths, options=CRF, **how: kgbuild.load(paths, tmp_path / "store", options, **how)


@pytest.fixture
def without_extra(monkeypatch):
    monkeypatch.setattr(engine, "version", lambda: None)


@pytest.fixture
def stand_in(monkeypatch):
    """Installs an engine that sees another aster on every page, and returns the list of the pictures that it gets."""
    given = []

    def recognise(image):
        given.append(image)
        lines = [*ASTER, *(f"{'Very ' * len(given)}{line}" for line in PROSE)]
        strips = [
            Strip(line, 1.0, 50, 60 + 35 * at, 0, 12 * len(line), [12 * i + 6 for i, c in enumerate(line) if c != " "])
            for at, line in enumerate(lines)
            if line
        ]
        return Sheet(1000, 1400, strips)

    def install(version="stand-in"):
        monkeypatch.setattr(engine, "version", lambda: version)
        monkeypatch.setattr(engine, "recognise", recognise)
        return given

    return install


def traits(document):
    keys = ("taxon", "organ", "character", "value", "min", "max", "unit")
    return [tuple(map(trait.get, keys)) for trait in document["traits"]]


@needs_extra
def test_scans_give_the_facts_of_the_text_layer(folder, cli):
    page = picture(SEDGE)
    skewed = page.rotate(2, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    files = {
        "a.pdf": pdf({"text": SEDGE}),
        "b.pdf": pdf({"image": page, "hidden": shifted(PROSE)}),
        "c.jpg": saved(skewed, "JPEG"),
        "d.png": saved(page.rotate(90, expand=True)),
    }
    done = cli("annotate", folder(files), "--jobs", 2, "--recognizer", "crf")
    layer, *scans = (traits(json.loads(line)) for line in done.stdout.splitlines())
    assert "OCR: 3 of 3 pages" in done.stderr
    assert ("Carex nigra", "leaf", "width", None, 1.5, 3, "mm") in layer
    assert scans == [layer] * 3
    assert [json.loads(line).get("ocr_pages") for line in done.stdout.splitlines()] == [None, 1, 1, 1]


@needs_extra
def test_dask_workers_do_the_ocr(folder, load, tmp_path, monkeypatch):
    monkeypatch.setattr(engine, "_engine", lambda: pytest.fail("the loader ran the engine"))
    path = folder({"a.png": saved(picture(SEDGE))})
    settings = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path / "dask"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **settings) as cluster:
        assert load(path, scheduler=cluster.scheduler_address).problems == []
    query = "SELECT ?name { ?trait kg:min 1.5 ; kg:max ?max ; kg:taxon/kg:canonicalName ?name FILTER(?max = 3) }"
    assert rows(tmp_path / "store", query) == [{"name": "Carex nigra"}]
    assert len(list((tmp_path / "cache").rglob("*.json"))) == 1


def test_a_document_says_that_it_came_through_ocr(folder, load, stand_in, tmp_path, cli):
    stand_in()
    pages = saved(picture(ASTER), "TIFF", save_all=True, append_images=[picture([])])
    load(folder({"scan.tif": pages, "typed.pdf": pdf({"text": SEDGE})}))
    store = kgbuild.Store(tmp_path / "store")
    assert [(each.ocr_pages, each.found["flagged"]) for each in store.report()] == [(1, 0), (0, 0)]
    assert cli("report", "--store", store.folder).stdout.count("scan.tif\n  OCR read 1 of its pages.") == 1
    table = csv.DictReader(cli("report", "--store", store.folder, "--format", "csv").stdout.splitlines())
    assert [row["ocr_pages"] for row in table] == ["1", "0"]
    app = create_app(tmp_path / "store", 5, curate=False)
    with TestClient(app, "http://127.0.0.1", headers={"accept": "text/html"}) as client:
        for file, marked in (("scan.tif", True), ("typed.pdf", False)):
            query = f"SELECT ?t ?d {{ ?t kg:min [] ; prov:wasDerivedFrom/dcterms:isPartOf ?d . ?d kg:file '{file}' }}"
            pages = [client.get(f"/id/{node.value[-36:]}").text for node in next(iter(store.query(query)))]
            assert ["OCR read 1 of" in page for page in pages] == [marked, marked]


def test_without_the_extra_scans_are_reported_and_a_later_load_reads_them(folder, load, without_extra, stand_in):
    scan = {"image": picture(ASTER)}
    files = {
        "cover.pdf": pdf({"text": PROSE}, scan, scan),
        "garbled.pdf": pdf({"text": shifted(PROSE)}),
        "good.txt": formats.text(),
        "mixed.pdf": pdf({"text": SEDGE}, scan, {"text": PROSE}),
        "page.png": saved(picture(PROSE)),
        "scan.pdf": pdf(scan),
    }
    report = load(path := folder(files))
    assert report.loaded == [str(path / name) for name in ("cover.pdf", "good.txt", "mixed.pdf")]
    assert [each.file for each in report.problems] == [
        str(path / name) for name in ("cover.pdf", "garbled.pdf", "page.png", "scan.pdf")
    ]
    assert all(COMMAND in each.cause for each in (*report.problems, *report.warnings))
    assert [each.cause.partition(":")[0] for each in report.warnings] == ["page 2 of the file is not read"]
    assert report.gaps["unread pages"] == 2
    assert load(path).loaded == []
    stand_in()
    report = load(path)
    assert (report.problems, report.unchanged) == ([], [str(path / "good.txt")])
    assert load(path).loaded == []


def test_no_page_is_read_twice(folder, load, stand_in, tmp_path):
    given, pages = stand_in(), [picture(lines) for lines in (SEDGE, ASTER, PROSE)]
    path = folder({"a.tif": saved(pages[0], "TIFF", save_all=True, append_images=pages[1:]), "b.png": saved(pages[2])})

    def interrupt(stage, done, _):
        if (stage, done) == ("OCR", 2):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        load(path, progress=interrupt)
    assert len(load(path).loaded) == len(load(path, refresh=True).loaded) == 2
    assert len(given) == 3
    next((tmp_path / "cache").rglob("*.json")).write_text("[750, 2")
    load(path, refresh=True)
    assert len(given) == 4
    stand_in("a later version")
    load(path, refresh=True)
    assert len(given) == 7


def test_a_cache_that_cannot_be_written_is_a_warning(folder, load, stand_in, tmp_path):
    stand_in()
    (tmp_path / "cache").write_text("a file")
    report = load(folder({"a.png": saved(picture(ASTER))}))
    assert len(report.loaded) == 1
    assert "set KGBUILD_CACHE" in report.warnings[0].cause


@pytest.mark.parametrize("packed", [False, True])
def test_figures_beside_articles_fail_no_load(folder, load, without_extra, packed):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (200, 300), np.uint8))
    files = {
        "a.txt": formats.text(),
        "a.png": saved(picture(PROSE)),
        "figures/1.jpg": saved(noise, "JPEG"),
        "figures/2.png": saved(noise),
        "figures/3.png": b"not an image",
    }
    report = load(folder({"all.zip": formats.zipped(**files)} if packed else files))
    assert (len(report.loaded), report.problems) == (1, [])
    assert [each.cause for each in report.warnings] == [
        "passed over: the file is damaged, or no PNG, JPEG or TIFF image",
        "passed over: it looks like no page of text; 2 such images in all",
    ]


def test_a_damaged_image_that_is_named_is_a_problem(folder, load):
    path = folder({"a.txt": formats.text(), "b.png": b"not an image"})
    assert "damaged" in load([path / "a.txt", path / "b.png"]).problems[0].cause


def test_a_folder_of_images_may_be_one_work(folder, load, stand_in, tmp_path):
    given, pages = stand_in(), {"p2.png": picture(SEDGE), "p3.png": picture([]), "p10.png": picture(PROSE)}
    path = folder({name: saved(page) for name, page in pages.items()})
    load(path)
    report = load(path, kgbuild.Options(recognizer="crf", pages=True))
    assert (report.loaded, report.problems, report.warnings) == ([str(path)], [], [])
    assert [row["file"] for row in rows(tmp_path / "store", "documents")] == ["in"]
    assert len(given) == 2
