import zipfile

import formats
import pytest
from archives import table
from conftest import HEADING
from dwca.read import DwCAReader
from lxml import etree

import kgbuild
from kgbuild.export.dwca import archive
from kgbuild.export.dwca.metadata import TEMPLATE
from kgbuild.export.dwca.readiness import gbif_flags

DEFINITIONS = {
    "Occurrence": "dwc_occurrence*",
    "Taxon": "dwc_taxon*",
    "Distribution": "distribution*",
    "VernacularName": "vernacularname.xml",
    "Description": "description.xml",
    "MeasurementOrFact": "measurements_or_facts*",
}


class Offline(etree.Resolver):
    def __init__(self, folder):
        self.folder = folder

    def resolve(self, url, _, context):
        return self.resolve_filename(str(self.folder / url.rpartition("/")[2]), context)


def schema(path):
    parser = etree.XMLParser()
    parser.resolvers.add(Offline(path.parent))
    return etree.XMLSchema(etree.parse(str(path), parser))


def assert_valid(path, standards):
    package = zipfile.ZipFile(path)
    meta = etree.fromstring(package.read("meta.xml"))
    schema(standards / "dwc-text/tdwg_dwc_text.xsd").assertValid(meta)
    schema(standards / "eml-gbif-1.3/eml.xsd").assertValid(etree.fromstring(package.read("eml.xml")))
    for part in meta:
        definition = etree.parse(str(next((standards / "gbif").glob(DEFINITIONS[part.get("rowType").split("/")[-1]]))))
        terms = [field.get("term") for field in part.iter("{*}field")]
        assert definition.getroot().get("rowType") == part.get("rowType") and part.get("fieldsEnclosedBy") == ""
        assert set(terms) <= set(definition.xpath("//@qualName")) and len(set(terms)) == len(terms)
        lines = package.read(part.findtext("{*}files/{*}location")).decode().splitlines()
        assert len({line.count("\t") for line in lines}) == 1
    with DwCAReader(str(path)) as reader:
        core = list(reader)
        ids = {row.id for row in core}
        assert len({each.lower() for each in ids}) == len(core) > 0
        links = {cell for row in core for term, cell in row.data.items() if term.endswith("NameUsageID") and cell}
        assert links | {line.split("\t")[0] for part in reader.extension_files for line in part} <= ids


@pytest.fixture
def export(tmp_path, metadata):
    def run(store, kind="occurrences", **filters):
        report = getattr(kgbuild.Store(store), f"export_{kind}")(tmp_path / "out.zip", metadata, **filters)
        return tmp_path / "out.zip", report

    return run


@pytest.mark.parametrize("kind", ["occurrences", "checklist"])
def test_the_example_corpus_gives_valid_archives(data, loaded, export, kind):
    assert_valid(export(loaded, kind)[0], data / "standards")


def test_marked_up_papers_give_valid_archives_with_every_specimen(data, export, tmp_path):
    folders = [data / "plazi/xml", data / "taxpub"]
    assert kgbuild.load(folders, tmp_path / "s", kgbuild.Options(recognizer="crf"), jobs=2).problems == []
    assert_valid(export(tmp_path / "s", "checklist")[0], data / "standards")
    assert_valid(export(tmp_path / "s")[0], data / "standards")
    assert_valid(path := export(tmp_path / "s", keep_flagged=True)[0], data / "standards")
    published = table(path, "occurrence")
    assert all("doi.org/10." in row["bibliographicCitation"] for row in published)
    quoted = "|".join("".join(row["occurrenceRemarks"].split()) for row in published)
    marks = [mark for file in folders[0].iterdir() for mark in etree.parse(str(file)).iter("materialsCitation")]
    bodies = ["".join("".join(mark.itertext()).split()).rpartition("•")[2] for mark in marks]
    assert len(published) >= len(marks)
    assert [body for body in bodies if body[:9] not in quoted and body[-9:] not in quoted] == []


def test_occurrences_are_cited_and_hold_no_range_statement(export, tmp_path):
    (tmp_path / "a.xml").write_bytes(formats.plazi())
    kgbuild.load(tmp_path / "a.xml", tmp_path / "s")
    [row] = table(export(tmp_path / "s")[0], "occurrence")
    assert row["bibliographicCitation"] == "Lid, J. (1952). Sedges. https://doi.org/10.1234/abc (p. 212)"
    assert (row["basisOfRecord"], row["verbatimEventDate"], row["kingdom"]) == (
        "MaterialCitation",
        "2 Jun. 1950",
        "Plantae",
    )
    assert row["occurrenceRemarks"] == formats.SECTIONS["Material examined"]
    path, report = export(tmp_path / "s", "checklist")
    assert [(row["locality"], row["countryCode"]) for row in table(path, "distribution")] == [
        ("Norway", "NO"),
        ("Sweden", "SE"),
    ]
    assert table(path, "description")[0]["description"] == formats.SECTIONS["Description"]
    facts = {
        (r["measurementType"], r["measurementValue"], r["measurementUnit"]) for r in table(path, "measurementorfact")
    }
    assert {("stem length", "100-500", "mm"), ("leaf shape", "linear", "")} <= facts
    assert report.rows["taxon.txt"] == 7  # the species and each rank above it


def test_an_occurrence_id_outlasts_edits_formats_and_base_iris(export, tmp_path):
    ids = set()
    for name, content in (("a.txt", b"A preface.\n\n" + formats.text()), ("a.docx", formats.word())):
        (tmp_path / name).write_bytes(content)
        kgbuild.load(tmp_path / name, tmp_path / name[2:], base_iri=f"https://example.org/{name}/")
        ids |= {row["occurrenceID"] for row in table(export(tmp_path / name[2:])[0], "occurrence")}
    assert len(ids) == 1


def test_synonyms_point_to_their_taxon_and_species_to_their_genus(export, tmp_path):
    (tmp_path / "a.txt").write_text(f"{HEADING}Carex vulgaris Fries, 1842: 153.\n\nLeaves ovate.")
    kgbuild.load(tmp_path / "a.txt", tmp_path / "s")
    taxa = table(export(tmp_path / "s", "checklist")[0], "taxon")
    genus, species, synonym = (row for row in taxa if row["scientificName"].startswith("Carex"))
    assert (species["parentNameUsageID"], species["taxonomicStatus"]) == (genus["taxonID"], "accepted")
    assert (synonym["acceptedNameUsageID"], synonym["taxonomicStatus"]) == (species["taxonID"], "synonym")


def test_the_report_comes_before_the_file_and_names_gbifs_flags(cli, tmp_path, metadata):
    (tmp_path / "a.txt").write_bytes(formats.text().replace(b"60.39\xc2\xb0 N", b"60.39\xc2\xb0 S"))
    cli("load", "a.txt")
    out = cli("export", "occurrences", "o.zip", "--metadata", metadata).stdout
    assert (
        out.index("1  occurrence.txt")
        < out.index("1  geodeticDatum")
        < out.index("PRESUMED_NEGATED_LAT")
        < out.index("Wrote")
    )
    assert (
        "with a confidence below 1"
        in cli("export", "occurrences", "o.zip", "--metadata", metadata, "--min-confidence", 1).stdout
    )


@pytest.mark.parametrize(
    ("row", "flags"),
    [
        ({"countryCode": "NO"}, ["CONTINENT_DERIVED_FROM_COUNTRY"]),
        ({"countryCode": "NO", "continent": "Europe"}, []),
        (
            {"countryCode": "NO", "decimalLatitude": "60.39", "decimalLongitude": "5.32", "geodeticDatum": "WGS84"},
            ["CONTINENT_DERIVED_FROM_COORDINATES"],
        ),
        ({"eventDate": "1500-06-02"}, []),
        ({"eventDate": "1499-06-02"}, ["RECORDED_DATE_UNLIKELY"]),
    ],
)
def test_gbifs_flags_are_foreseen(row, flags):
    assert list(gbif_flags(row)) == flags


def test_missing_metadata_gets_a_template(cli, loaded, tmp_path):
    command = ("export", "checklist", "c.zip", "--store", loaded)
    assert TEMPLATE in cli(*command, expect=2).stderr
    for content, cause in (
        ('title = "T"', "no text for description"),
        (TEMPLATE.replace('"CC-BY-4.0"', '"MIT"'), "not 'MIT'"),
        ("title = T", "line 1"),
    ):
        (tmp_path / "bad.toml").write_text(content)
        message = cli(*command, "--metadata", "bad.toml", expect=1).stderr
        assert cause in message and TEMPLATE in message
    assert not (tmp_path / "c.zip").exists()


def test_a_failed_export_leaves_the_earlier_one_alone(loaded, export, monkeypatch):
    path, _ = export(loaded)
    before = {file: file.read_bytes() for file in path.parent.iterdir()}

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(archive, "_line", full)
    with pytest.raises(kgbuild.KgbuildError, match="No space left"):
        export(loaded)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before
