"""Unlabelled paragraphs that are not tagged as lists of specimens."""

import pytest

from kgbuild.core.model import Span
from kgbuild.core.text import Text
from kgbuild.extract.mentions.indexed_text import IndexedText
from kgbuild.extract.records.cited.checks import is_running_prose
from kgbuild.languages.language import language_for


@pytest.mark.parametrize(
    ("words", "prose"),
    [
        ("The species was revised by Lind (1987), and its limits are still unclear.", True),
        ("One plant was taken at 8°40'N, 6°30'E, where it is common.", False),
        ("The holotype was taken by Lind in 1987, and it is in Oslo.", False),
        ("These were seen: Norway, Bergen, 3 May 1987, Lind 12 (O).", False),
    ],
)
def test_only_full_sentences_with_no_sign_of_a_specimen_are_passed_over(words, prose):
    page = IndexedText(Text(words, language_for()), (), (), (), language_for())
    assert is_running_prose(page, Span(0, len(words))) == prose
