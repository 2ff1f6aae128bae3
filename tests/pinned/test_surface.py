from pathlib import Path

import pytest
import surface


@pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("released/*.surface")), ids=lambda path: path.stem
)
def test_a_program_written_against_a_release_keeps_working(release):
    promised = release.read_text("utf-8").splitlines()
    assert {fact.split()[0] for fact in promised} == {"python", "command", "route", "query", "term"}
    assert sorted(set(promised) - set(surface.facts())) == []
