"""Hard wrapping changes no fact, and offsets still point into the file."""

import formats
import pytest

import kgbuild
from kgbuild.core.model import Span
from kgbuild.core.text import Text
from kgbuild.languages.language import language_for

TEXT = """\
1. Carex nigra (L.) Reichard
Description. Plants perennial, 10–50 cm tall, with long creeping rhizomes. Stems erect, slender, trigonous, \
scabrous above. Leaves linear, 15–30 cm long, 3–5 mm wide, glaucous (Fig. 2), margins involute; sheaths \
reddish-brown, not fibrillose. Fruits brown, ovoid, 2–3 mm long, minutely papillose, with a declivital callosity.
Material examined. NORWAY • 2 specimens; Hordaland, Bergen, by the old harbour road; 60.39° N, 5.32° E; \
2 Jun. 1950; J. Lid leg.; BG.
SWEDEN • 1 specimen; Uppland, Uppsala, in a wet meadow north of the town; 3 May 1960; N. Hylander leg.; UPS.
2. Carex alba Scop.
Description. Plants perennial, 10–30 cm tall, loosely tufted and forming patches. Leaves filiform, 1–2 mm wide, \
yellowish green, glabrous on both surfaces. Fruits ellipsoid, 3–4 mm long, lustrous, blackish when quite ripe.
"""
STYLES = {
    **{f"{width} columns": lambda text, width=width: formats.wrapped(text, width) for width in (40, 60, 72, 100)},
    "double-spaced": lambda text: formats.wrapped(text, line_end="\n\n"),
    "double-spaced CRLF": lambda text: formats.wrapped(text, line_end=" \r\n\r\n", gap="\r\n" * 4),
    "hyphenated": lambda text: formats.wrapped(text, 56, hyphenate=True),
    "hyphenated, double-spaced": lambda text: formats.wrapped(text, 64, "\n\n", hyphenate=True),
    "indented": lambda text: "   " + formats.wrapped(text, line_end="\n   "),
    "print, double-spaced": lambda text: formats.ragged(text).replace("\n", "\n\n"),
}


def read(folder, text):
    (folder / "a.txt").write_bytes(text.encode())
    return next(kgbuild.annotate(folder / "a.txt", kgbuild.Options(recognizer="crf")))


def values(found):
    spans = (found.document.text[t.start : t.end] for clause in found.clauses for t in clause.traits)
    return ["".join(words.replace("-", "").split()) for words in spans]


@pytest.mark.parametrize("style", STYLES)
def test_wrapped_text_gives_the_facts_of_its_paragraphs(tmp_path, style):
    clean, saved = read(tmp_path, TEXT), STYLES[style](TEXT)
    found = read(tmp_path, saved)
    assert (len(clean.treatments), len(clean.occurrences), len(values(clean)) > 25) == (2, 2, True)
    assert formats.facts(found) == formats.facts(clean)
    assert (found.document.text, values(found)) == (saved, values(clean))


def test_a_text_made_again_from_its_cleaning_is_the_same():
    source = "Leaves  ovate–elliptic,\r\nthe ﬂowers yel\u00adlow.\r\n"
    first = Text(source, language_for())
    again = Text.again(source, first.cleaning())
    assert again.clean == first.clean == "Leaves ovate-elliptic,\nthe flowers yellow.\n"
    assert source[slice(*again.to_source(Span(27, 41)))] == "ﬂowers yel\u00adlow"
