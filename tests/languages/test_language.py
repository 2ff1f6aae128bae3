import pickle
import re
from dataclasses import dataclass, fields, replace

import pytest

from kgbuild.core.errors import UsageError
from kgbuild.core.text import Text
from kgbuild.extract.values.numbers import Range, parse_range
from kgbuild.languages.language import known_codes, language_for
from kgbuild.languages.loading import Pattern, Words, read_group


@dataclass(frozen=True)
class Group:
    colours: Words
    count: Pattern


def group(tmp_path, text):
    (tmp_path / "group.toml").write_text(text, "utf-8")
    return read_group(Group, tmp_path / "group.toml")


def test_a_language_travels_as_its_code():
    pickled = pickle.dumps(language_for("en"))
    assert len(pickled) < 100
    assert pickle.loads(pickled) is language_for("en") is language_for()


def test_an_unknown_language_is_refused_with_those_that_exist():
    with pytest.raises(UsageError, match=r"no language 'xx'.*\ben\b"):
        language_for("xx")


def test_extraction_uses_the_words_of_the_language_it_is_given():
    english = language_for("en")
    other = replace(
        english,
        measures=replace(english.measures, numbers={"trois": 3}),
        printing=replace(english.printing, suspending="et|ou"),
    )
    assert (parse_range("trois", other), parse_range("three", other)) == (Range(3, 3), None)
    assert Text("uni-\nou bilobé", other).clean == "uni-\nou bilobé"
    assert Text("uni-\nou bilobé", english).clean == "uni-ou bilobé"


def test_a_pattern_is_made_of_pieces_that_each_stand_as_a_group(tmp_path):
    found = group(
        tmp_path,
        """
        colours = "rouge vert"
        count = '(?i) {number} [ ] fois'
        [pieces]
        number = '{word} | [0-9]{1,2}'
        word = { deux = 2, trois = 3 }
        """,
    )
    assert found.colours == {"rouge", "vert"}
    texts = ("Deux fois", "12 fois", "deux", "123 fois")
    assert [text for text in texts if found.count.fullmatch(text)] == ["Deux fois", "12 fois"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("colours = 'a'", "should not have: count"),
        ("colours = 'a'\ncount = 'a'\ncolors = 'a'", "should not have: colors"),
        ("colours = 'a'\ncount = 'a'\n[pieces]\ncount = 'b'", "both a piece and an entry named count"),
    ],
)
def test_a_faulty_file_is_named_with_its_entry(tmp_path, text, cause):
    with pytest.raises(ValueError, match=rf"group\.toml.*{cause}"):
        group(tmp_path, text)


def test_a_faulty_pattern_is_named_when_it_is_first_used(tmp_path):
    found = group(tmp_path, "colours = 'a'\ncount = '{number}'")
    with pytest.raises(ValueError, match=r"group\.toml: in count, there is no piece 'number'"):
        found.count.match("3")


@pytest.mark.parametrize("code", known_codes())
def test_all_the_patterns_of_a_language_compile(code):
    language = language_for(code)
    groups = [getattr(language, each.name) for each in fields(language)[1:]]
    values = [getattr(own, each.name) for own in groups for each in fields(own)]
    assert sum(isinstance(each, re.Pattern) for each in values) > 50
