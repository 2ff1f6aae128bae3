"""A further language is a folder of data, and needs no code."""

import shutil

import pytest

from kgbuild.languages import language

ITALIAN = {
    "labels": "[pieces]\ndistribution = 'distribuzione'\nhabitat = 'ecologia'",
    "places": """
        habitat_adjective = 'umid[aeio]'
        [names]
        Svizzera = "Switzerland"
        Francia = "France"
        Spagna = "Spain"
        [habitats]
        boschi = "forest"
        """,
    "links": r"denial = '(?i) \b assente \b'",
}
TEXT = """Carex exempli Ostrand, 1931

Distribuzione: questa specie cresce soltanto nelle vallate della Svizzera e della Francia; assente dalla Spagna.

Ecologia: cresce soprattutto nei boschi umidi, dove fiorisce prima che gli alberi mettano le foglie.
"""


@pytest.fixture
def add(tmp_path, monkeypatch):
    def write(files):
        folder = tmp_path / "languages"
        shutil.copytree(language.FOLDER / "en", folder / "en")
        (folder / "it").mkdir()
        for name, entries in files.items():
            (folder / "it" / f"{name}.toml").write_text(entries, "utf-8")
        monkeypatch.setattr(language, "FOLDER", folder)
        language.known_codes.cache_clear()

    yield write
    language.known_codes.cache_clear()


def test_a_new_folder_is_detected_and_read(add, annotate):
    add(ITALIAN)
    found = annotate(TEXT, recognizer="crf")["distributions"]
    assert [(each.get("countryCode") or each["habitat"], each["occurrenceStatus"]) for each in found] == [
        ("CH", "present"),
        ("FR", "present"),
        ("ES", "absent"),
        ("boschi umidi", "present"),
    ]
