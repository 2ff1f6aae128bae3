import shutil
import uuid

import pytest
from conftest import CORPUS, HEADING, quads, rows
from hypothesis import given
from hypothesis import strategies as st
from pyoxigraph import NamedNode, Quad, RdfFormat, parse

import kgbuild
from kgbuild.extract import extractor
from kgbuild.graph import mapping
from kgbuild.graph.nodes import UUID_NAMESPACE, Minter
from kgbuild.graph.rows import Row, nquads
from kgbuild.store import generations


def states(store):
    return {row["value"] for row in rows(store, "description", taxon="Carex nigra")}


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "carex.txt").write_text(HEADING + "Leaves ovate, hairy.")
    return path


def test_every_fact_leads_to_its_text(loaded):
    found = rows(
        loaded,
        """SELECT * { VALUES ?kind { dwc:MeasurementOrFact dwc:Occurrence kg:Distribution } ?fact a ?kind .
           OPTIONAL { ?fact prov:wasDerivedFrom ?p . ?p prov:value ?text ; kg:start ?start ; kg:end ?end ;
                      dcterms:isPartOf/kg:file ?file } }""",
    )
    assert len({row["kind"] for row in found}) == 3
    for row in found:
        assert (CORPUS / row["file"]).read_text("utf-8")[int(row["start"]) : int(row["end"])] == row["text"]


def test_a_taxon_named_in_two_documents_is_one_node_and_one_row(tmp_path, file):
    (tmp_path / "other.txt").write_text("Carex nigra\n\nStems erect, smooth.")
    kgbuild.load([file, tmp_path / "other.txt"], tmp_path / "s")
    found = rows(
        tmp_path / "s", 'SELECT ?name { ?t a dwc:Taxon ; kg:canonicalName "Carex nigra" ; dwc:scientificName ?name }'
    )
    assert found == [{"name": "Carex nigra (L.) Reichard"}]


def test_the_graph_depends_on_neither_path_nor_order(loaded, tmp_path):
    moved = shutil.copytree(CORPUS, tmp_path / "elsewhere")
    kgbuild.load(sorted(moved.glob("*.txt"), reverse=True), tmp_path / "s")
    assert quads(tmp_path / "s") == quads(loaded)


def test_many_jobs_give_the_graph_of_one(tmp_path):
    text = (CORPUS / "flora.txt").read_text("utf-8")
    (tmp_path / "in").mkdir()
    for i in range(4):
        (tmp_path / "in" / f"{i}.txt").write_text(text + "\n" * (60_000 + i), "utf-8")
    for jobs in (1, 2):
        assert len(kgbuild.load(tmp_path / "in", tmp_path / str(jobs), jobs=jobs).loaded) == 4
    assert quads(tmp_path / "1") == quads(tmp_path / "2")


def test_loading_again_changes_nothing(store):
    before = generations.published(store)
    report = kgbuild.load(CORPUS, store)
    assert (report.loaded, len(report.unchanged), generations.published(store)) == ([], 4, before)


def test_other_options_annotate_again(tmp_path, file):
    kgbuild.load(file, tmp_path / "s")
    assert kgbuild.load(file, tmp_path / "s", kgbuild.Options(lexicon=False)).loaded == [str(file)]
    assert {row["character"] for row in rows(tmp_path / "s", "description", taxon="Carex nigra")} == {"unclassified"}


def test_a_changed_file_replaces_its_graph_and_remove_undoes_it(store, loaded, file):
    kgbuild.load(file, store)
    file.write_text(HEADING + "Leaves linear, glabrous.")
    kgbuild.load(file, store)
    assert states(store) == {"linear", "glabrous"}
    file.unlink()
    assert kgbuild.Store(store).remove(file) == [str(file)]
    assert quads(store) == quads(loaded)
    assert len(list(store.glob("g*"))) <= 2


def test_a_file_that_turns_unreadable_keeps_its_graph(store, file):
    kgbuild.load(file, store)
    file.write_text("")
    assert "empty" in str(kgbuild.load(file, store).problems[0])
    assert states(store) == {"ovate", "hairy"}


def test_copies_share_a_graph_until_the_last_is_removed(store, file):
    copy = shutil.copy(file, file.with_name("copy.txt"))
    kgbuild.load([file, copy], store)
    assert len(rows(store, "description", taxon="Carex nigra")) == 2
    kgbuild.Store(store).remove(file)
    assert states(store) == {"ovate", "hairy"}


def test_removing_what_is_not_loaded_says_so(store):
    with pytest.raises(kgbuild.KgbuildError, match="not in the store"):
        kgbuild.Store(store).remove("nothing.txt")


def test_what_fails_shacl_is_held_back_and_the_rest_loads(store, file, monkeypatch):
    file.write_text(HEADING + "Leaves ovate, 3–5 cm.")
    cells = mapping.number_cells
    monkeypatch.setattr(mapping, "number_cells", lambda *given: cells(*given) | {"kg:min": 97.0})
    [problem] = kgbuild.load(file, store).problems
    assert (problem.file, problem.cause, problem.text) == (
        str(file),
        "held back by kg:min sh:lessThanOrEquals",
        "3–5 cm",
    )
    assert states(store) == {"ovate"}
    assert kgbuild.Store(store).validate() == []


def test_a_document_that_raises_is_reported_and_the_others_load(tmp_path, file, monkeypatch):
    real = extractor.annotate
    monkeypatch.setattr(extractor, "annotate", lambda d, *rest: real(d, *rest) if "carex" in d.document.file else 1 / 0)
    report = kgbuild.load([file, CORPUS / "ants.txt"], tmp_path / "s")
    assert report.loaded == [str(file)]
    assert "ZeroDivisionError" in report.problems[0].cause


def test_traits_with_no_taxon_are_counted_and_not_stored(tmp_path, file):
    file.write_text("Leaves ovate, hairy; stems erect.")
    assert kgbuild.load(file, tmp_path / "s").clauses_without_taxon == 2
    counts = kgbuild.Store(tmp_path / "s").info().counts
    assert (counts["clauses"], counts["traits"]) == (2, 0)


def test_during_a_load_queries_see_the_old_graph_and_a_second_writer_is_told(store, file):
    reader, seen = kgbuild.Store(store), []

    def progress(stage, done, total):
        if stage == "publishing" and not done:
            seen.append(states(store))
            with pytest.raises(kgbuild.StoreError, match="another kgbuild is writing"):
                kgbuild.load(file, store)

    running = reader.query("taxa")
    kgbuild.load(file, store, progress=progress)
    assert seen == [set()]
    assert len(list(reader.query("taxa"))) == len(list(running)) + 1


def test_base_iri(tmp_path, file):
    kgbuild.load(file, tmp_path / "s", base_iri="https://example.org/id/")
    assert all(
        row["t"].startswith("https://example.org/id/") for row in rows(tmp_path / "s", "SELECT ?t { ?t a dwc:Taxon }")
    )
    for base in ("https://example.org/other/", "no iri"):
        with pytest.raises(kgbuild.UsageError, match="base IRI"):
            kgbuild.load(file, tmp_path / "s", base_iri=base)


def test_a_newer_format_is_refused(store):
    (store / "store.json").write_text('{"format": 99, "generation": "g1"}')
    with pytest.raises(kgbuild.StoreError, match="upgrade kgbuild"):
        kgbuild.Store(store)


def test_a_folder_of_other_files_is_not_made_a_store(tmp_path, file):
    (tmp_path / "g1").mkdir()
    with pytest.raises(kgbuild.StoreError, match="holds other files"):
        kgbuild.load(file, tmp_path)
    assert (tmp_path / "g1").exists()


@given(st.text())
def test_any_text_is_written_as_oxigraph_writes_it(text):
    cells = {
        "prov:value": text,
        "kg:min": 1.0,
        "kg:max": 1,
        "kg:negated": True,
        "kg:flag": (text, text + "."),
        "kg:page": None,
    }
    row, graph = Row(NamedNode("urn:a"), "kg:Clause", cells), NamedNode("urn:g")
    built = [Quad(row.iri, each, value, graph) for each, values in row.node().values.items() for value in values]
    assert list(parse(nquads([row], graph), RdfFormat.N_QUADS)) == list(row.node().quads(graph)) == built


@pytest.mark.parametrize("content", ["", "taxon\tCarex nigra", "×Æ ♂ 三", *map(str, range(20))])
def test_a_minted_iri_is_a_uuid_of_version_5(content):
    assert Minter()(content).value == uuid.uuid5(UUID_NAMESPACE, content).urn
