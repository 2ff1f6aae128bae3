"""Lists of common names, and what only looks like one."""

import pytest

from kgbuild.extract.outline.common_names import common_names
from kgbuild.languages.language import language_for


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("black sedge (English); starr, svartstarr (Norwegian).", ["black sedge", "starr", "svartstarr"]),
        ("St. Olaf's wort or fen candle. It is sold in markets.", ["St. Olaf's wort", "fen candle"]),
        ("Norway: starr (Lid 12 (O)) myrstarr. Sweden: hundstarr.", ["starr", "myrstarr", "hundstarr"]),
        (
            "Lesser Spotted Salt Marsh Beetle\n\nEscarabajo salino",
            ["Lesser Spotted Salt Marsh Beetle", "Escarabajo salino"],
        ),
        ("Black and white sedge.", ["Black and white sedge"]),
        ("Mbolo, so called by fishers.", ["Mbolo"]),
        ("Mbolo, meaning “wet feet”.", ["Mbolo"]),
        ("Mbolo in Swahili.", ["Mbolo"]),
        ("Two names were noted: “pata roja” (Ruiz 4); “junco”.", ["pata roja", "junco"]),
        ("In Peru, it is called “junco”, and sold dry.", ["junco"]),
        ("Thai and Lao names, Pla Noi and Pa Noy, respectively, are proposed.", []),
        ("Not recorded.", []),
        ("None known, as yet.", []),
        ("Unknown.", []),
        ("Plate IV", []),
        ("fen sedge. Uses: thatch, fodder.", ["fen sedge"]),
    ],
)
def test_only_names_are_taken(text, names):
    assert common_names(text, language_for()) == names
