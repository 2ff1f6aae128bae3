"""Which paragraphs with no label of material are worth tagging."""

import pytest

from kgbuild.core.model import Span
from kgbuild.extract.records.cited.signs import may_be_list, may_cite
from kgbuild.languages.language import language_for


def cites(text, test=may_cite):
    return test(text, Span(0, len(text)), language_for())


@pytest.mark.parametrize(
    "text",
    [
        "Luzon, Rizal, Ortega 4312.",
        "Peru, Ortega 1998 (K).",
        "Peru, Ortega s.n.",
        "Oaxaca, oak litter, 17 June 1983, A. Ortega.",
        "Sabah, 5°02'N, 117°45'E.",
        "Lectotype in Leiden, 1901.",
        "Aus bus Lee, 1940: 206. [NHMW, syn. by Roe 1956]",
        "Kenya, Ortega leg. 1912.",
    ],
)
def test_what_tells_of_a_specimen(text):
    assert cites(text)


@pytest.mark.parametrize(
    "text",
    [
        "Iran, Kerman Province (Ortega 1971; Lee et al. 1979).",
        "Aus bus Lee, Bull. Soc. Ent. 12: 206 (1940).",
        "Figure 31, A-C.",
        "Species 12 (3 in the flora): North America.",
    ],
)
def test_an_author_with_a_year_and_a_numbered_figure_do_not(text):
    assert not cites(text)


def test_one_sign_in_long_prose_makes_no_list():
    prose = "The leaves vary much with the light and the soil, and no line can be drawn between the forms. " * 6
    assert cites(prose + "See Ortega 4312.")
    assert not cites(prose + "See Ortega 4312.", may_be_list)
    assert cites("Luzon, Rizal, Ortega 4312; " * 30, may_be_list)
