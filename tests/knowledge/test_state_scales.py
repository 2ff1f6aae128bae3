import pytest

from kgbuild.knowledge.states import between, exclude, nearness, scales

APART = [
    ("linear", "ovate"),
    ("ovate", "obovate"),
    ("glabrous", "gray-tomentose"),
    ("white", "pale yellow"),
    ("yellowish", "blue"),
    ("annual", "perennial"),
    ("erect", "prostrate"),
    ("acute", "rounded"),
    ("subglobose", "cylindric"),
    ("4–5-ribbed", "(8–)10–12-ribbed"),
]
NEAR = [
    ("hispid", "hirsute"),
    ("hairy", "tomentose"),
    ("yellow", "yellowish"),
    ("yellow", "yellow tinged with red"),
    ("oblong", "oblong–elliptic"),
    ("lanceolate", "ovate"),
    ("10–12-ribbed", "8–12-ribbed"),
    ("20-ribbed", "8–12+-ribbed"),
    ("3-lobed", "lobed"),
]
UNRELATED = [
    ("4–5-angled", "columnar"),
    ("4-angled", "10-ribbed"),
    ("ovate", "lobed"),
    ("red-spotted", "white"),
    ("", "5"),
]


@pytest.mark.parametrize(("a", "b"), APART)
def test_states_that_exclude_each_other(a, b):
    assert exclude(a, b) and exclude(b, a) and nearness(a, b) == 0


@pytest.mark.parametrize(("a", "b"), NEAR)
def test_near_states(a, b):
    assert not exclude(a, b) and 0.5 <= nearness(a, b) == nearness(b, a) < 1


@pytest.mark.parametrize(("a", "b"), UNRELATED)
def test_unrelated_states(a, b):
    assert not exclude(a, b) and nearness(a, b) == 0


def test_kinds_of_hair_are_nearer_or_further_but_never_exclusive():
    assert nearness("hispid", "hirsute") > nearness("hispid", "woolly") > 0


def test_a_range_takes_in_what_lies_between():
    assert {"ovate", "elliptic", "lanceolate", "linear"} <= between("ovate", "linear") == between("linear", "ovate")
    assert not {"orbiculate", "filiform", "obovate"} & between("ovate", "linear")
    assert "orange" in between("yellow", "red")
    assert "biennial" in between("annual", "perennial")
    assert between("ovate", "lobed") == {"ovate", "lobed"}


def test_no_word_excludes_itself():
    assert not [word for scale in scales() for word in scale.words if exclude(word, word)]
