"""A page or two cut from a journal, where no running head recurs."""

import pytest
from printed import PROSE, SEDGE, pdf

import kgbuild
from kgbuild.core.pagination import furniture
from kgbuild.languages.language import language_for

HEADS = [
    "212 Nuytsia – Volume 14 / 3, 2002",
    "38 ADANSONIA — VOL. 7, No. 1, 1967",
    "Telopea 9(2): 301–310, 2001",
    "Willdenowia 31 (2001) 55-60",
    "Sida (June 3, 2004) 21(1) 77",
    "Kew Bulletin 58: 733–740 (2003)",
    "56 Rhodora [Vol. 98",
    "Adansonia, sér. 3, 2011, 33 (1)",
    "124 Nuytsia",
    "CYPERACEAE 123",
]


def test_a_page_that_starts_in_a_treatment_gives_no_traits_to_the_journal(tmp_path):
    for at, head in enumerate(HEADS):
        (tmp_path / f"{at}.pdf").write_bytes(pdf({"text": [head, *SEDGE[1:], "Utricles 2–3 mm long, ovate, smooth."]}))
    found = list(kgbuild.annotate(tmp_path, kgbuild.Options(recognizer="crf"), jobs=1))
    assert [each.treatments for each in found] == [()] * len(HEADS)
    assert all(each.document.text.startswith("Stems 10–50 cm") for each in found)


@pytest.mark.parametrize(
    "line",
    [
        "12 Carex",
        "Petals 5(6).",
        "Stamens 4 (3–5)",
        "Larsen 412 (1987)",
        "March 12, 1987",
        "Carex Linnaeus, 1753",
        "Carex L., Sp. Pl. 2: 972. 1753",
        "7. Carex nigra Reichard, Nuytsia 3(1): 96. 1978",
    ],
)
def test_a_line_of_the_text_is_no_journal_head(line):
    assert furniture([PROSE, [line, *SEDGE[2:]]], language_for())[1].lines == set()


@pytest.mark.parametrize(
    "line", ["Carex", "3 Carex", "12. Carex", "12 Carex L.", "Carex Marsh, 1871", "41 Carex nigra"]
)
def test_a_heading_may_open_a_lone_page(line):
    assert furniture([[line, *SEDGE[2:]]], language_for())[0].lines == set()
