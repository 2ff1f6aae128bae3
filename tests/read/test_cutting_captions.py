import pytest

from kgbuild.core.text import Text
from kgbuild.languages.language import language_for

CAPTION = "Figure 4. Carex flava. A, stems 70 cm; B, fruit."


@pytest.mark.parametrize(
    "between",
    [
        f"\n\n{CAPTION}\n\n",
        f"\r\n\r\n{CAPTION}\r\n\r\n",
        f"\n{CAPTION}\n",
        "\n\nFIG. 4 Carex flava, drawn\nfrom life\n\nPlate II: Bogs in Sweden.\n\n",
        f"\n\n\f12 SEDGES OF THE NORTH\n\n{CAPTION}\n\n",
        "\n\nTable 2. Two sedges.\nLeaves 9 mm\n\n",
    ],
)
@pytest.mark.parametrize(
    ("head", "tail", "wanted"),
    [
        ("lanceo-", "late", "lanceolate"),
        ("red-", "brown", "red-brown"),
        ("flat and very", "thin", "flat and very thin"),
    ],
)
def test_a_caption_in_mid_sentence_is_passed_over(between, head, tail, wanted):
    clean = Text(f"Leaves {head}{between}{tail}, 3 mm wide.", language_for()).clean
    assert clean.replace("\n", " ") == f"Leaves {wanted}, 3 mm wide."


def test_offsets_stay_those_of_the_file(annotate):
    source = (
        f"Carex nigra (L.) Reichard\n\nDescription. Stems erect. Leaves linear,\n\n{CAPTION}\n\n3-5 mm wide, glabrous."
    )
    traits = annotate(source, recognizer="crf")["traits"]
    found = [(each["organ"], source[each["start"] : each["end"]][:6]) for each in traits]
    assert found == [("stem", "erect"), ("leaf", "linear"), ("leaf", "3-5 mm"), ("leaf", "glabro")]


@pytest.mark.parametrize(
    "source",
    [
        f"Leaves linear.\n\n{CAPTION}\n\nStems erect.",
        f"Carex nigra L\n\n{CAPTION}\n\nStems erect.",
        "The leaves are as in\nFig. 2. They are always\nlinear.",
        "Leaves linear\n\nFigure 2 shows them well.\n\nand so on",
        f"1. Leaves linear and glabrous on both of their sides\n\n{CAPTION}\n\n2. Leaves ovate",
    ],
)
def test_other_text_about_figures_stays(source):
    assert Text(source, language_for()).clean == source
