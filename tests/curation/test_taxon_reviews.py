"""Rejecting a taxon, and giving a treatment to another name."""

import csv
import shutil
import tarfile
from dataclasses import replace

import lxml.html
import pytest
from archives import table
from conftest import ROOT, quads, rows
from servers import serving

import kgbuild
from kgbuild.jobs import building

CRF = kgbuild.Options(recognizer="crf")
FAMILY = "Cyperaceae Jussieu\n\nHerbs. Stems solid.\n\n1. CAREX Linnaeus\n\nPerennials. Leaves basal.\n\n"
NIGRA = """1. Carex nigra (L.) Reichard

Description. Leaves linear, 3–5 mm wide, glabrous. Stems erect, 10–50 cm. Fruits brown, ovoid.

Distribution. Norway and Sweden.

Material examined. NORWAY • 2 ♀♀; Bergen; 2 Jun. 1950; J. Lid leg.; ZMUB • 1 ♂; Molde; 3 Jul. 1951; A. Berg leg.; ZMUB.

"""
FLAVA = """2. Carex flava L.

Description. Leaves lanceolate, 6–9 mm wide, hairy. Bracts reflexed. Fruits yellow, beaked.

Material examined. FINLAND • 1 ♀; Turku; 9 Aug. 1960; P. Kallio leg.; TUR.

"""
OTHER_NIGRA = "Carex nigra L.\n\nDescription. Rhizomes creeping, stout. Spikes 2–4, cylindric. Scales black, obtuse.\n"


class Project:
    def __init__(self, folder):
        self.papers, self.folder = folder / "papers", folder / "store"

    @property
    def store(self):
        return kgbuild.Store(self.folder)

    @property
    def review(self):
        return self.store.review

    def load(self, prune=False, **texts):
        self.papers.mkdir(exist_ok=True)
        for name, text in texts.items():
            (self.papers / f"{name}.txt").write_text(text, "utf-8")
        return kgbuild.load(self.papers, self.folder, CRF, prune=prune)

    def taxa(self):
        return {row["name"] for row in rows(self.folder, "SELECT ?name { [] kg:usageOf/kg:canonicalName ?name }")}

    def facts(self, name):
        return {row["f"] for row in rows(self.folder, f"SELECT ?f {{ ?f kg:taxon/kg:canonicalName '{name}' }}")}

    def parents(self):
        query = "SELECT ?name ?parent { ?t kg:canonicalName ?name ; kg:parent ?p . ?p kg:canonicalName ?parent "
        query += "MINUS { ?p kg:implied true } }"
        return {row["name"]: row["parent"] for row in rows(self.folder, query)}

    def specimens(self):
        """The identifier and the name of each, by its locality."""
        query = "SELECT * { ?r a dwc:Occurrence ; dwc:locality ?at ; dcterms:identifier ?id ; "
        query += "kg:taxon/kg:canonicalName ?n }"
        return {row["at"]: (row["id"], row["n"]) for row in rows(self.folder, query)}

    def names(self):
        return {place: name for place, (_, name) in self.specimens().items()}

    def sheet(self):
        self.review.export(path := self.papers.with_name("review.csv"))
        with path.open(encoding="utf-8-sig") as file:
            return {row["locality"]: row for row in csv.DictReader(file) if row["kind"] == "occurrence"}

    def state(self):
        return quads(self.folder), self.store.info()

    def assert_sound(self):
        """Valid, with nothing that points to a node that is gone, and rightly counted."""
        found = quads(self.folder)
        subjects = {subject for _, subject, _, _ in found}
        assert self.store.validate() == []
        assert rows(self.folder, "SELECT * { ?r kg:taxon ?a ; dwciri:toTaxon ?b FILTER(?a != ?b) }") == []
        assert {o for _, _, p, o in found if o.startswith("urn:uuid:") and "identifier" not in p} <= subjects
        for name, kind in {"taxa": "dwc:Taxon", "traits": "dwc:MeasurementOrFact", "concepts": "skos:Concept"}.items():
            query = f"SELECT ?n {{ ?n a {kind} MINUS {{ ?n kg:implied true }} }}"
            assert self.store.info().counts[name] == len(rows(self.folder, query))


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    Project(folder := tmp_path_factory.mktemp("first")).load(a=FAMILY + NIGRA + FLAVA)
    return folder


@pytest.fixture
def project(first, tmp_path):
    return Project(shutil.copytree(first, tmp_path / "project"))


def test_a_rejected_taxon_is_in_no_query_or_export_until_it_is_taken_back(project, metadata, tmp_path):
    before = project.state()
    shutil.rmtree(project.papers)
    decision = project.review.reject_taxon("carex FLAVA", reviewer="Curator")
    assert (decision.taxon, decision.by, decision.matched) == ("Carex flava", "Curator", True)
    assert [
        quad for quad in quads(project.folder) if any(word in quad[3] for word in ("flava", "Turku", "Bracts"))
    ] == []
    project.assert_sound()
    project.store.export_checklist(tmp_path / "c.zip", metadata)
    project.store.export_matrix(tmp_path / "m.csv")
    assert "flava" not in str(table(tmp_path / "c.zip", "taxon")) + (tmp_path / "m.csv").read_text("utf-8")
    assert project.sheet().keys() == {"Bergen", "Molde"}
    project.review.undo(decision.id)
    assert project.state() == before


def test_an_occurrences_standard_link_follows_each_renaming_and_its_undo(project):
    def linked():
        query = "SELECT * { [] dwc:locality ?at ; dwciri:toTaxon/kg:canonicalName ?name }"
        return {row["at"]: row["name"] for row in rows(project.folder, query)}

    read = {"Bergen": "Carex nigra", "Molde": "Carex nigra", "Turku": "Carex flava"}
    assert linked() == read
    assigned = project.review.assign("Carex flava", "Carex viridula")
    project.review.decide(bergen := project.specimens()["Bergen"][0], "correct", scientificName="Carex acuta")
    assert linked() == read | {"Bergen": "Carex acuta", "Turku": "Carex viridula"}
    project.review.undo(assigned.id)
    project.review.decide(bergen, "open")
    assert linked() == read


def test_a_rejection_holds_for_later_loads(project):
    project.review.reject_taxon("Carex nigra")
    project.load(a="A preface.\n\n" + FAMILY + NIGRA + FLAVA, b=OTHER_NIGRA)
    assert "Carex nigra" not in project.taxa()
    project.assert_sound()
    project.review.undo("Carex nigra")
    fresh = Project(project.papers.parent)
    fresh.folder = project.folder.with_name("fresh")
    fresh.load()
    assert project.facts("Carex nigra") == fresh.facts("Carex nigra") != set()
    assert project.store.info().counts == fresh.store.info().counts
    project.assert_sound()


def test_what_looks_missed_follows_the_name(project):
    def missed():
        return {gap.taxon for file in project.store.report() for gap in file.gaps}

    project.load(b=NIGRA.replace("nigra", "atra") + "2. Carex rubra L.\n\nDescription. As in the figure.\n")
    before = project.state()
    project.review.assign("Carex rubra", "Carex alba")
    assert missed() & {"Carex rubra", "Carex alba"} == {"Carex alba"}
    project.review.reject_taxon("Carex alba")
    assert not missed() & {"Carex rubra", "Carex alba"}
    project.assert_sound()
    for decision in project.review.taxon_decisions():
        project.review.undo(decision.id)
    assert project.state() == before


@pytest.mark.parametrize(
    ("decide", "described"),
    [
        (lambda review: review.assign("Carex atra atra", "Carex alba"), {"Carex alba"}),
        (lambda review: review.reject_taxon("Carex atra"), {"Carex atra atra"}),
        (lambda review: review.reject_taxon("Carex atra atra"), set()),
    ],
    ids=["assigned", "species rejected", "rejected"],
)
def test_a_species_keeps_nothing_of_an_autonym_that_is_parted_from_it(project, decide, described):
    project.load(b="1. Carex atra L.\n\n1a. Carex atra subsp. atra\n\nDescription. Rhizomes creeping. Scales black.\n")
    before = project.state()
    decision = decide(project.review)
    query = (
        """SELECT ?name { ?fact prov:wasDerivedFrom?/prov:value "Scales black." ; kg:taxon/kg:canonicalName ?name }"""
    )
    assert {row["name"] for row in rows(project.folder, query)} == described
    project.assert_sound()
    project.review.undo(decision.id)
    assert project.state() == before


def test_lower_taxa_outlast_their_parent_and_follow_its_heading(project):
    project.review.assign("Cyperaceae", "Juncaceae")
    assert project.parents()["Carex"] == "Juncaceae"
    project.review.reject_taxon("Carex")
    assert project.parents() == {"Carex nigra": "Juncaceae", "Carex flava": "Juncaceae"}
    project.assert_sound()


def test_a_treatment_goes_to_a_new_name_with_its_facts_and_identifiers(project, metadata, tmp_path):
    before, facts, specimens = project.state(), project.facts("Carex nigra"), project.specimens()
    shutil.rmtree(project.papers)
    project.review.assign("Carex nigra", "Vignea alba var. minor Smith")
    assert project.facts("Vignea alba minor") == facts
    assert "Carex nigra" not in project.taxa()
    assert project.parents()["Vignea alba minor"] == "Vignea alba"
    project.assert_sound()
    project.store.export_occurrences(tmp_path / "o.zip", metadata)
    [row] = [row for row in table(tmp_path / "o.zip", "occurrence") if row["locality"] == "Bergen"]
    assert (row["scientificName"], row["taxonRank"]) == ("Vignea alba var. minor Smith", "variety")
    assert row["occurrenceID"] == specimens["Bergen"][0]
    project.review.undo("Vignea alba minor")
    assert project.state() == before


def test_a_treatment_joins_a_taxon_that_keeps_its_spelling(project):
    both = project.facts("Carex nigra") | project.facts("Carex flava")
    project.review.assign("Carex flava", "carex nigra")
    assert project.facts("Carex nigra") == both
    assert {"n": "Carex nigra (L.) Reichard"} in rows(project.folder, "SELECT ?n { ?t dwc:scientificName ?n }")
    project.assert_sound()


def test_decisions_stack_and_are_taken_back_in_any_order(project):
    before, (nigra, flava) = project.state(), (each.id for each in project.review.treatments()[2:])
    project.review.assign(nigra, "Carex alba")
    project.review.assign(flava, "Carex nigra")
    project.review.assign(nigra, "Carex flava")
    assert project.names() == {"Bergen": "Carex flava", "Molde": "Carex flava", "Turku": "Carex nigra"}
    rejection = project.review.reject_taxon("Carex flava")
    project.review.undo(nigra)
    assert set(project.names().values()) == {"Carex nigra"}
    project.review.undo(flava)
    assert project.names().keys() == {"Bergen", "Molde"}
    project.assert_sound()
    project.review.undo(rejection.id)
    assert project.state() == before


@pytest.mark.parametrize("assigned_first", [True, False])
def test_decisions_on_records_hold_through_an_assignment(project, assigned_first):
    specimens = project.specimens()
    steps = [
        lambda: project.review.decide(specimens["Bergen"][0], "correct", recordedBy="Lid, J."),
        lambda: project.review.decide(specimens["Molde"][0], "reject"),
    ]
    steps.insert(0 if assigned_first else 2, lambda: project.review.assign("Carex nigra", "Carex alba"))
    for step in steps:
        step()
    project.load(a="A preface.\n\n" + FAMILY + NIGRA + FLAVA)
    sheet = project.sheet()
    assert [(sheet[at]["id"], sheet[at]["decision"], sheet[at]["scientificName"]) for at in ("Bergen", "Molde")] == [
        (specimens["Bergen"][0], "corrected", "Carex alba"),
        (specimens["Molde"][0], "rejected", "Carex alba"),
    ]
    assert project.review.import_decisions(project.papers.with_name("review.csv")).decisions == 0
    project.review.decide(specimens["Molde"][0], "accept")
    assert project.names()["Molde"] == "Carex alba"
    project.assert_sound()
    project.review.undo("Carex alba")
    assert project.specimens() == specimens
    assert "Carex alba" not in project.taxa()


def test_a_record_keeps_the_name_that_a_curator_gave_it(project):
    specimens = project.specimens()
    project.review.assign("Carex nigra", "Carex alba")
    project.review.decide(specimens["Molde"][0], "correct", scientificName="Carex nigra")
    project.review.decide(specimens["Turku"][0], "correct", scientificName="Carex rubra")
    project.review.decide(specimens["Bergen"][0], "accept")
    project.review.reject_taxon("Carex flava")
    assert project.names() == {"Bergen": "Carex alba", "Molde": "Carex nigra", "Turku": "Carex rubra"}
    project.review.reject_taxon("Carex alba")
    assert project.review.unmatched() == []
    with pytest.raises(kgbuild.KgbuildError, match="rejected taxon"):
        project.review.decide(specimens["Molde"][0], "correct", scientificName="Carex alba")
    project.assert_sound()


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a", FAMILY + FLAVA + NIGRA.replace("brown", "dark brown")),
        ("a", FAMILY + NIGRA.replace("nigra", "nigrra") + FLAVA),
        ("a", FAMILY + NIGRA.replace("nigra", "alba") + FLAVA),
        ("a", FAMILY + NIGRA + FLAVA + "3. " + OTHER_NIGRA),
        ("renamed", FAMILY + NIGRA + FLAVA),
        ("renamed", FAMILY + NIGRA.replace("10–50", "10–60") + FLAVA),
    ],
    ids=["moved in its file", "respelt", "mended", "given a namesake", "renamed", "renamed and edited"],
)
def test_an_assignment_lasts(project, file, text):
    specimens = project.specimens()
    project.review.assign("Carex nigra", "Carex alba")
    (project.papers / "a.txt").unlink()
    assert project.load(**{file: text}).unmatched_taxon_decisions == []
    assert project.specimens()["Bergen"] == (specimens["Bergen"][0], "Carex alba")
    assert [each.file for each in project.review.treatments("Carex alba")] == [f"{file}.txt"]
    project.assert_sound()


def test_a_file_whose_only_treatment_is_assigned_is_known_under_a_new_name(project):
    project.load(b=OTHER_NIGRA)
    project.review.assign("Carex nigra", "Carex alba", document="b.txt")
    (project.papers / "b.txt").unlink()
    assert project.load(c=OTHER_NIGRA.replace("stout", "very stout")).counts["documents"] == 2
    assert [each.file for each in project.review.treatments("Carex alba")] == ["c.txt"]


@pytest.mark.parametrize(("copied_first", "name"), [(False, "Carex alba"), (True, "Carex nigra")])
def test_a_later_copy_inherits_an_assignment_and_one_that_was_passed_over_does_not(project, copied_first, name):
    steps = [
        lambda: project.review.assign("Carex nigra", "Carex alba", document="a.txt"),
        lambda: project.load(b=NIGRA),
    ]
    for step in reversed(steps) if copied_first else steps:
        step()
    project.store.remove(project.papers / "a.txt")
    assert project.names() == {"Bergen": name, "Molde": name}
    project.assert_sound()


def test_an_assignment_lasts_when_its_heading_is_read_otherwise(project, monkeypatch):
    def misread(annotation, *more):
        def renamed(name):
            return replace(name, canonical="Vignea atra") if name and name.canonical == "Carex nigra" else name

        facts = {
            kind: tuple(replace(each, taxon=renamed(each.taxon)) for each in getattr(annotation, kind))
            for kind in ("clauses", "occurrences", "distributions")
        }
        treatments = tuple(replace(each, name=renamed(each.name)) for each in annotation.treatments)
        return mapper(replace(annotation, treatments=treatments, **facts), *more)

    specimens, mapper = project.specimens(), building.Mapper
    project.review.decide(specimens["Bergen"][0], "accept")
    project.review.assign("Carex nigra", "Carex alba")
    monkeypatch.setattr(building, "Mapper", misread)
    assert kgbuild.reload(project.folder).unmatched_taxon_decisions == []
    assert [each.taxon for each in project.review.taxon_decisions()] == ["Vignea atra"]
    assert project.taxa() == {"Cyperaceae", "Carex", "Carex alba", "Carex flava"}
    assert project.specimens()["Bergen"] == (specimens["Bergen"][0], "Carex alba")


def test_a_decision_that_finds_nothing_is_reported_and_waits(project, cli):
    project.load(a=FAMILY + NIGRA + FLAVA + "3. " + OTHER_NIGRA)
    assigned = project.review.assign(project.review.treatments("Carex nigra")[0].id, "Carex alba")
    rejected = project.review.reject_taxon("Carex flava")
    assert project.load(a=FAMILY + "3. " + OTHER_NIGRA).unmatched_taxon_decisions == [rejected.id, assigned.id]
    assert "Carex alba" not in project.taxa()
    said = cli("remove", project.papers, "--store", project.folder).stderr
    assert "finds no treatment: the assignment of Carex nigra in a.txt to Carex alba" in said
    assert project.load(b=NIGRA + FLAVA).unmatched_taxon_decisions == []
    assert project.names() == {"Bergen": "Carex alba", "Molde": "Carex alba"}
    project.assert_sound()


@pytest.mark.parametrize(
    ("treatment", "name", "more", "message"),
    [
        ("Carex nigra", "Carex alba", {}, r"(?s)has 2 treatments.*a\.txt.*b\.txt"),
        ("Carex flava", "Carex alba", {"document": "b.txt"}, r"(?s)no treatments in b\.txt.*a\.txt"),
        ("Carex flava", "Carex alba", {"document": "z.txt"}, r"(?s)z\.txt is not in the store.*a\.txt"),
        ("Carex Flavva", "Carex alba", {}, r"(?s)no taxon 'Carex Flavva'.*\n  Carex flava"),
        ("0123abcd", "Carex alba", {}, "no treatment has the id"),
        ("Carex flava", "Carex flava L.", {}, "already"),
        ("Carex flava", "C. alba", {}, "genus spelled out"),
        ("Carex flava", "", {}, "no scientific name"),
        ("Carex flava", "Carex Alba", {}, "lower case"),
        ("Carex flava", "Carex alba <b>", {}, "'<b>' cannot be read"),
        ("Carex flava", "Carex alba", {"rank": "sp. 2"}, "breaks the rule"),
        ("Carex flava", "Carex alba", {"parent": "Carex alba"}, "its own parent"),
    ],
)
def test_what_is_unclear_is_refused(project, treatment, name, more, message):
    project.load(b=OTHER_NIGRA)
    with pytest.raises(kgbuild.KgbuildError, match=message):
        project.review.assign(treatment, name, **more)
    assert project.review.taxon_decisions() == []


def test_the_released_store_takes_decisions(tmp_path):
    with tarfile.open(ROOT / "tests/pinned/released/70a6423.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    project = Project(tmp_path / "project")
    project.folder = project.folder.with_name("kgstore")
    before, facts = quads(project.folder), project.facts("Arnica montana")
    [vocabulary] = {graph for graph, subject, _, _ in before if subject.endswith("/terms/review")}
    for treatment in project.review.treatments("Arnica montana", document="flora.txt"):
        project.review.assign(treatment.id, "Arnica alpina")
    assert project.facts("Arnica alpina") == facts
    for name in sorted(project.taxa() - {"Arnica alpina"})[::5]:
        if name in project.taxa():
            project.review.reject_taxon(name)
    project.assert_sound()
    refreshed = Project(shutil.copytree(tmp_path / "project", tmp_path / "copy"))
    refreshed.folder = refreshed.folder.with_name("kgstore")
    for decision in project.review.taxon_decisions():
        project.review.undo(decision.id)
    [taxa] = {graph for graph, _, predicate, _ in before if predicate.endswith("/canonicalName")}
    after = quads(project.folder)
    assert {quad for quad in before - after if quad[0] != vocabulary} == set()
    assert {graph for graph, *_ in after - before} <= {vocabulary, taxa}  # the taxa gain their classification
    kgbuild.reload(refreshed.folder)
    assert refreshed.review.treatments("Arnica alpina")[-1].traits > 20
    refreshed.assert_sound()


def test_the_forms_of_a_taxon_page(project):
    def forms(page):
        return [dict(form.fields) for form in lxml.html.fromstring(page.text).forms if form.action == "/curate"]

    before = project.state()
    [taxon] = rows(project.folder, "SELECT ?t { ?t kg:canonicalName 'Carex nigra' }")
    with serving(project.folder, "--curate") as server:
        assign, reject = forms(server.get(old := f"/id/{taxon['t'][-36:]}"))
        assign, reject = assign | {"name": "Carex alba"}, reject | {"decision": "reject"}
        for form in (assign, reject):
            assert server.post("/curate", data=form | {"token": ""}).status_code == 403
            assert server.post("/curate", data=form, headers={"origin": "http://example.org"}).status_code == 403
        assert server.post("/curate", data=assign | {"name": "alba"}).status_code == 400
        page = server.post("/curate", data=assign, follow_redirects=True)
        assert "<title>Carex alba" in page.text and "Bergen" in page.text
        assert server.get(old).status_code == 404
        assert server.post("/curate", data=forms(page)[1]).headers["location"] == old
        page = server.post("/curate", data=reject, follow_redirects=True)
        assert "nigra" not in server.get("/taxa").text
        server.post("/curate", data=next(form for form in forms(page) if "undo" in form))
    assert project.state() == before
