import gzip
import pickle
import random
import zipfile
from dataclasses import replace

import pytest

from kgbuild.core.errors import ReadError
from kgbuild.knowledge.checklist import Checklist, ChecklistEntry
from kgbuild.languages.scientific_names import parse_name
from kgbuild.read.checklists import index, read_checklist

COLDP = """\
col:ID|col:parentID|col:status|col:scientificName|col:authorship|col:rank|col:family|col:kingdom|col:remarks
S2|R9|synonym|Vatica robusta|(Gaertn.) Steud.|species|||"an open quote
P||accepted|Plantae||kingdom|||
N||accepted|Animalia||kingdom|||
F3|P|accepted|Dipterocarpaceae|Blume|family|||
G4|F3|accepted|Shorea|Roxb. ex C.F.Gaertn.|genus|||
R9|G4|accepted|Shorea robusta|Gaertn.|species|||
V5|G4|provisionally accepted|Shorea ovata|Dyer|species|||
M6|R9|misapplied|Shorea ovata|auct. non Dyer|species|||
M7|R9|misapplied|Shorea obtusa|auct.|species|||
B2|R9|ambiguous synonym|Shorea dubia|Smith|species|||
H2|P|accepted|Morus|L.|genus|Moraceae||
H3|N|accepted|Morus|Vieillot, 1816|genus|Sulidae||
H4|N|accepted|Prunella|Vieillot, 1816|genus|||
K2|R9|synonym|Hopea alba|Lam.|species|||
K3|V5|synonym|Hopea alba|(DC.) Hook.f.|species|||
T2|R9|accepted|Shorea robusta var. minor|Dyer|variety|||
T3|V5|synonym|Shorea robusta subsp. minor|Dyer|subspecies|||
C2|C3|synonym|Hopea prima|Dyer|species|||
C3|C2|synonym|Hopea altera|Dyer|species|||
X2|G4|accepted|Shorea sp. 3||species|||
X3|G4|accepted|BOLD:AAA0001||unranked|||
Z2|N|accepted|Osmia (Melanosmia) inermis|(Zetterstedt, 1838)|species|||
Z3|N|accepted|Osmia (Melanosmia)|Schmiedeknecht, 1885|subgenus|||
Z4|N|accepted|Coccinella septempunctata|Linnaeus, 1758|species|||
Z5|P|accepted|Arctostaphylos uva-ursi|(L.) Spreng.|species|||
Z6|P|accepted|Isoetes lacustris|L.|species|||
Z7|P|accepted|Mentha × piperita|L.|species|||
""".replace("|", "\t")
GBIF = """\
taxonID|parentNameUsageID|acceptedNameUsageID|scientificName|scientificNameAuthorship|canonicalName|taxonRank|taxonomicStatus|kingdom|family
11|||Shorea robusta Gaertn.|Gaertn.|Shorea robusta|species|accepted|Plantae|Dipterocarpaceae
12||11|Vatica robusta (Gaertn.) Steud.|(Gaertn.) Steud.|Vatica robusta|species|homotypic synonym|Plantae|
""".replace("|", "\t")
WFO = """\
taxonID|scientificName|taxonRank|parentNameUsageID|scientificNameAuthorship|family|taxonomicStatus|acceptedNameUsageID
wfo-0000000011|"Shorea robusta"|SPECIES||Gaertn.|Dipterocarpaceae|Accepted|
wfo-0000000012|"Vatica robusta"|SPECIES||"(Gaertn.) Steud."|Dipterocarpaceae|Synonym|wfo-0000000011
""".replace("|", "\t")
WCVP = """\
plant_name_id|taxon_rank|taxon_status|family|taxon_name|taxon_authors|accepted_plant_name_id|powo_id|remarks
1|Species|Accepted|Dipterocarpaceae|Shorea robusta|Gaertn.|1|11-1|"open
2|Species|Illegitimate|Dipterocarpaceae|Vatica robusta|(Gaertn.) Steud.|1|12-1|
"""
WCVP_ARCHIVE = """\
taxonid|family|scientfiicname|scientfiicnameauthorship|taxonrank|taxonomicstatus|acceptednameusageid|references
1|Dipterocarpaceae|Shorea robusta|Gaertn.|Species|Accepted|1|https://example.org/1
2|Dipterocarpaceae|Vatica robusta|(Gaertn.) Steud.|Species|Synonym|1|https://example.org/2
"""
META = """<archive xmlns="http://rs.tdwg.org/dwc/text/"><core fieldsTerminatedBy="," ignoreHeaderLines="1">
<files><location>classification.csv</location></files><id index="0"/>
<field index="1" term="http://rs.tdwg.org/dwc/terms/scientificName"/>
<field default="Fungi" term="http://rs.tdwg.org/dwc/terms/kingdom"/></core></archive>"""
DOWNLOADS = [
    ("NameUsage.tsv", COLDP, "https://www.catalogueoflife.org/data/taxon/R9"),
    ("Taxon.tsv", GBIF, "https://www.gbif.org/species/11"),
    ("classification.csv", WFO, "https://list.worldfloraonline.org/wfo-0000000011"),
    ("wcvp_names.csv", WCVP, "https://powo.science.kew.org/taxon/urn:lsid:ipni.org:names:11-1"),
    ("wcvp_taxon.csv", WCVP_ARCHIVE, "https://example.org/1"),
]


def packed(folder, form, files):
    (folder := folder / "download").mkdir()
    if form == "zip":
        with zipfile.ZipFile(folder / "a.zip", "w") as archive:
            for name, text in files.items():
                archive.writestr(f"release/{name}", text)
        return folder / "a.zip"
    ending = ".gz" * (form == "gz")
    for name, text in files.items():
        (folder / (name + ending)).write_bytes(gzip.compress(text.encode()) if ending else text.encode())
    return folder if form == "folder" else folder / (next(iter(files)) + ending)


def resolved(checklist, text, kingdom=None):
    excerpt = pickle.loads(pickle.dumps(checklist.excerpt(text)))
    return excerpt.resolve(replace(parse_name(text), kingdom=kingdom))


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    return read_checklist(packed(tmp_path_factory.mktemp("col"), "bare", {"NameUsage.tsv": COLDP}))


@pytest.mark.parametrize("form", ["zip", "folder", "bare", "gz"])
@pytest.mark.parametrize(("file", "table", "link"), DOWNLOADS, ids=[each[0] for each in DOWNLOADS])
def test_each_download_gives_a_synonym_its_accepted_taxon(tmp_path, form, file, table, link):
    checklist = read_checklist(packed(tmp_path, form, {file: table, "README.txt": "About"}))
    name = resolved(checklist, "Vatica robusta")
    assert (name.accepted, name.kingdom) == ("Shorea robusta Gaertn.", "Plantae")
    assert (name.listing.family, name.listing.accepted.listing.link) == ("Dipterocarpaceae", link)
    assert name.listing.link not in (link, None)
    assert resolved(checklist, "Shorea robusta").listing == name.listing.accepted.listing


@pytest.mark.parametrize(
    ("text", "kingdom", "identifier", "accepted"),
    [
        ("Shorea ovata", None, "V5", "Shorea ovata Dyer"),
        ("Shorea obtusa", None, None, None),
        ("Shorea dubia", None, "B2", None),
        ("Shorea", None, "G4", "Shorea Roxb. ex C.F.Gaertn."),
        ("Morus", None, None, None),
        ("Morus", "Animalia", "H3", "Morus Vieillot, 1816"),
        ("Morus Linnaeus", None, "H2", "Morus L."),
        ("Prunella", "Plantae", None, None),
        ("Hopea alba", "Plantae", None, None),
        ("Hopea alba Lamarck", None, "K2", "Shorea robusta Gaertn."),
        ("Hopea alba (de Candolle) Hooker f.", None, "K3", "Shorea ovata Dyer"),
        ("Hopea alba L.", None, None, None),
        ("Vatica robusta Miq.", None, None, None),
        ("Shorea robusta subsp. minor", None, "T3", "Shorea ovata Dyer"),
        ("Hopea prima", None, "C2", None),
        ("Osmia inermis", None, "Z2", "Osmia (Melanosmia) inermis (Zetterstedt, 1838)"),
        ("Osmia (Melanosmia)", None, "Z3", "Osmia (Melanosmia) Schmiedeknecht, 1885"),
        ("Coccinella 7-punctata", None, "Z4", "Coccinella septempunctata Linnaeus, 1758"),
        ("ARCTOSTAPHYLOS UVA-URSI", None, "Z5", "Arctostaphylos uva-ursi (L.) Spreng."),
        ("Isoëtes lacustris", None, "Z6", "Isoetes lacustris L."),
        ("Mentha ×piperita", None, "Z7", "Mentha × piperita L."),
    ],
)
def test_a_name_is_matched_only_where_it_is_clear_which_is_meant(catalogue, text, kingdom, identifier, accepted):
    name = resolved(catalogue, text, kingdom)
    assert (name.listing and name.listing.identifier, name.accepted) == (identifier, accepted)


def test_an_excerpt_mends_what_the_whole_checklist_would(catalogue):
    names = ["Shorea robusta", "Shorea ovata", "Vatica robusta", "Isoetes lacustris", "Shorea robusta minor"]
    whole, chance, mended = Checklist(ChecklistEntry(name, None, None) for name in names), random.Random(0), 0
    for _ in range(300):
        name = chance.choice(names)
        at = chance.choice([at for at, letter in enumerate(name) if letter.islower()])
        text = name[:at] + chance.choice(["", "e", "li", "rn", "q"]) + name[at + chance.randrange(2) :]
        expected = whole.resolve(parse_name(text))
        assert resolved(catalogue, text).canonical == expected.canonical
        mended += bool(expected.misspelt)
    assert mended > 100


def test_an_excerpt_holds_no_other_names(catalogue):
    assert b"Osmia" not in pickle.dumps(catalogue.excerpt("Vatica robusta"))


def test_another_work_in_coldp_gets_no_link_to_the_catalogue(tmp_path):
    path = packed(tmp_path, "zip", {"NameUsage.tsv": COLDP, "metadata.yaml": "title: Trees of our valley"})
    listing = resolved(read_checklist(path), "Vatica robusta").listing
    assert (listing.identifier, listing.link, listing.accepted.canonical) == ("S2", None, "Shorea robusta")


def test_a_coldp_may_keep_names_taxa_and_synonyms_apart(tmp_path):
    files = {
        "Name.csv": "ID,scientificName,rank\na,Plantae,kingdom\nb,Shorea robusta,species\nc,Vatica robusta,species\n",
        "Taxon.csv": "ID,parentID,nameID\n1,,a\n2,1,b\n",
        "Synonym.csv": "taxonID,nameID\n2,c\n",
    }
    name = resolved(read_checklist(packed(tmp_path, "folder", files)), "Vatica robusta")
    assert (name.accepted, name.kingdom) == ("Shorea robusta", "Plantae")


@pytest.mark.parametrize("form", ["zip", "bare"])
def test_meta_xml_gives_defaults_and_the_header_the_delimiter(tmp_path, form):
    path = packed(tmp_path, form, {"classification.csv": WFO, "meta.xml": META})
    name = resolved(read_checklist(path), "Vatica robusta")
    assert (name.accepted, name.kingdom) == ("Shorea robusta Gaertn.", "Fungi")


def test_a_large_one_is_indexed_again_only_when_it_changes(tmp_path, monkeypatch):
    monkeypatch.setenv("KGBUILD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(index, "_KEPT_FROM_BYTES", 0)
    folder = packed(tmp_path, "folder", {"Taxon.tsv": GBIF})
    read_checklist(folder)
    [kept] = (tmp_path / "cache/checklists").iterdir()
    before = kept.stat().st_ino
    assert resolved(read_checklist(folder), "Vatica robusta").accepted and kept.stat().st_ino == before
    (folder / "Taxon.tsv").write_text(GBIF.replace("Shorea", "Hopea"))
    assert resolved(read_checklist(folder), "Vatica robusta").accepted == "Hopea robusta Gaertn."
    kept.write_bytes(b"spoilt")
    assert resolved(read_checklist(folder), "Vatica robusta").accepted == "Hopea robusta Gaertn."


@pytest.mark.parametrize(
    ("form", "files", "cause"),
    [
        ("folder", {"notes.txt": "Nothing"}, "has none of the tables NameUsage"),
        ("zip", {"meta.xml": META}, "lacks classification.csv"),
        ("zip", {"meta.xml": "<a"}, "meta.xml"),
        ("gz", {"a.tsv": "a\tb\n1\t2\n"}, "no header row with the columns scientificName"),
        ("gz", {"a.tsv": "scientificName\n"}, "it has no scientificName"),
        ("bare", {"a.tsv.gz": "not gzipped"}, "Not a gzipped file"),
    ],
)
def test_a_bad_download_is_refused_with_its_cause(tmp_path, form, files, cause):
    with pytest.raises(ReadError, match=cause):
        read_checklist(packed(tmp_path, form, files))


def test_a_download_that_was_cut_short_is_refused(tmp_path):
    path = packed(tmp_path, "gz", {"NameUsage.tsv": COLDP})
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(ReadError, match="ended before"):
        read_checklist(path)
