import random
import re

import pytest

from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import implied_parent, match_name, parse_name


@pytest.mark.parametrize(
    ("text", "canonical", "parent"),
    [
        ("Zea (Link) Kunze", "Zea", None),
        ("Osmia (Linnaeus)", "Osmia", None),
        ("Osmia (Hymenoptera)", "Osmia", None),
        ("Osmia (Megachilidae)", "Osmia", None),
        ("Osmia (Melanosmia) inermis", "Osmia inermis", "Osmia"),
        ("Rosa alba Ser.", "Rosa alba", "Rosa"),
        ("Rosa alba X. Y. Li", "Rosa alba", "Rosa"),
        ("Rosa alba × 2", "Rosa alba", "Rosa"),
        ("Rosa alba × canina × gallica", "Rosa alba × Rosa canina × Rosa gallica", "Rosa"),
        ("Sorbus aria × Pyrus communis", "Sorbus aria × Pyrus communis", None),
        ("Sorbus × Pyrus", "Sorbus × Pyrus", None),
        ("×Sorbopyrus auricularis", "Sorbopyrus auricularis", "×Sorbopyrus"),
    ],
)
def test_a_name_and_its_parent(text, canonical, parent):
    name = parse_name(text)
    above = implied_parent(name)
    assert (name.canonical, above and above.scientific) == (canonical, parent)


PIECES = """
Rosa Rosa Rosa ROSA R. canina alba alba x × X var. f. subg. sect. (Dineria) (R.) ( ) L. de Lund & , 1902 7-punctata cf.
sp. ca'nina ' é ß Œ ٣ ˈ ? nothovar. hort. ex : Fr.
""".split()


def test_a_match_lies_within_its_text_and_has_a_canonical_form():
    rng, matched = random.Random(7), 0
    for _ in range(5000):
        text = " ".join(["Rosa", *rng.choices(PIECES, k=rng.randrange(8))][rng.randrange(2) :])
        if match := match_name(f"see {text}alba", language_for(), 4, 4 + len(text), trusting=rng.random() < 0.5):
            matched += 1
            assert 4 < match.bare_end <= match.end <= 4 + len(text), text
            assert re.fullmatch(r"[^ a-z0-9.][^ ]+( [^ ]+)*", match.name.canonical), text
            assert re.fullmatch("[a-z]+", match.name.rank), text
            implied_parent(match.name)
    assert matched > 2000


@pytest.mark.parametrize(
    ("written", "scientific"),
    [
        ("Rosa L. sect. Caninae Caninae DC.", "Rosa sect. Caninae DC."),
        ("Rosaceae Juss. tribe Roseae Roseae DC.", "Roseae DC."),
    ],
)
def test_a_name_that_is_printed_twice_is_not_its_own_author(written, scientific):
    assert parse_name(written).scientific == scientific
