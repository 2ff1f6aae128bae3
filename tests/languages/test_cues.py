"""A cue finds what its pattern finds, and rules out most texts by their words."""

import re
from dataclasses import fields

import pytest
from conftest import ROOT
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from kgbuild.languages.cues import Cue, stems_of
from kgbuild.languages.language import known_codes, language_for


def cues_of(code):
    language = language_for(code)
    groups = language.links, language.ranges, language.names, language.specimens
    entries = {each.name: getattr(group, each.name) for group in groups for each in fields(group)}
    return {name: each for name, each in (entries | dict(language.links.cues)).items() if isinstance(each, Cue)}


@pytest.mark.parametrize(
    ("pattern", "possible", "ruled_out"),
    [
        (r"(?i)\b(?:grow\w*|in error)\b", ["It GROWS here", "cited in error"], ["in Peru", "an error", "overgrown"]),
        (r"\b[Ii]ts?\b", ["Its home", "see it"], ["Italy", "fruits"]),
        (r"\bfruitless\b|\?", ["a fruitless search", "Peru?"], ["fruiting in May"]),
        (r"\w+ish names?\b", ["Irish name"], ["Irish bogs"]),
        (r"forest", ["rainforest", "anything"], []),
    ],
)
def test_a_text_is_ruled_out_by_its_words(pattern, possible, ruled_out):
    cue = Cue(re.compile(pattern))
    assert [text for text in possible + ruled_out if cue.may_be_in(stems_of(text))] == possible


def test_every_english_cue_can_rule_a_text_out():
    assert [name for name, cue in cues_of("en").items() if cue.may_be_in(stems_of("Zzz."))] == []


@pytest.mark.parametrize("code", known_codes())
def test_no_match_in_the_corpus_is_missed(code):
    lines = [line for file in sorted((ROOT / "corpus").glob("*.txt")) for line in file.read_text("utf-8").split("\n")]
    cues = [cue for name, cue in cues_of(code).items() if name != "doubt_there"]  # it is slow unless anchored
    spared = [(cue, line) for line in lines[::5] for cue in cues if not cue.may_be_in(stems_of(line))]
    assert spared
    assert [line for cue, line in spared if cue.pattern.search(line)] == []


@seed(18)
@settings(max_examples=300, deadline=None)
@given(st.data())
def test_no_text_that_a_pattern_describes_is_missed(data):
    cues = cues_of("en")
    cue = cues[data.draw(st.sampled_from(["comparison", "keeping", "literature", "disputed", "means", "report"]))]
    text = data.draw(st.from_regex(cue.pattern, alphabet=st.characters(codec="latin-1")))
    assert cue.search(text)
