import json

import pytest
import rdflib
from conftest import quads, rows

import kgbuild
from kgbuild.export import rdf
from kgbuild.graph.nodes import iri


def statements(folder):
    return {quad[1:] for quad in quads(folder)}


@pytest.mark.parametrize("ending", [".nq", ".trig", ".nt", ".ttl", ".jsonld", ".rdf", ".jsonld.gz"])
def test_an_export_loads_back_unchanged(loaded, tmp_path, ending):
    kgbuild.Store(loaded).export_rdf(path := tmp_path / f"graph{ending}")
    report = kgbuild.load(path, tmp_path / "copy")
    same = quads if rdf.format_of(path).supports_datasets else statements
    assert same(tmp_path / "copy") == same(loaded)
    assert report.counts == kgbuild.load([], loaded).counts
    with pytest.raises(kgbuild.StoreError, match="read-only"):
        kgbuild.load(path, tmp_path / "copy")


@pytest.mark.parametrize("ending", [".rdf", ".jsonld"])
def test_rdflib_reads_text_with_control_characters(tmp_path, ending):
    (tmp_path / "a.txt").write_text('Carex nigra L.\r\n\r\nLeaves <"ovate">,\r\n\fhairy.', newline="")
    kgbuild.load(tmp_path / "a.txt", tmp_path / "s")
    kgbuild.Store(tmp_path / "s").export_rdf(tmp_path / f"g{ending}")
    dataset = rdflib.Dataset(default_union=True)
    dataset.parse(tmp_path / f"g{ending}")
    texts = {" ".join(text.split()) for text in dataset.objects(None, rdflib.PROV.value)}
    assert 'Leaves <"ovate">, hairy.' in texts


def test_json_ld_is_compact(loaded, tmp_path):
    kgbuild.Store(loaded).export_rdf(tmp_path / "g.jsonld")
    content = json.loads((tmp_path / "g.jsonld").read_text("utf-8"))
    assert "dwc" in content["@context"] and "rs.tdwg.org/dwc/terms/scientificName" not in json.dumps(content)


def test_the_publishers_iris_licence_and_versions(loaded, tmp_path):
    path = tmp_path / "g.nq"
    kgbuild.Store(loaded).export_rdf(path, base_iri="https://example.org/id/", license="cc0")
    found = list(rdf.read(path))
    assert not any(str(term).startswith("<urn:uuid") for quad in found for term in quad)
    assert any("publicdomain/zero" in quad.object.value for quad in found if quad.predicate == iri("dcterms:license"))
    assert kgbuild.__version__ in {quad.object.value for quad in found if quad.predicate == iri("owl:versionInfo")}
    assert kgbuild.validate_file(path) == []
    kgbuild.load(path, tmp_path / "copy")
    assert rows(tmp_path / "copy", "taxa") == rows(loaded, "taxa")
    assert kgbuild.Store(tmp_path / "copy").info().base_iri == "https://example.org/id/"


def test_an_export_goes_only_into_an_empty_store(store, tmp_path):
    kgbuild.Store(store).export_rdf(tmp_path / "g.nq")
    with pytest.raises(kgbuild.StoreError, match="empty store"):
        kgbuild.load(tmp_path / "g.nq", store)
