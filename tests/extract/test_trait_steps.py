"""Each step of the trait reader by itself."""

import random
from collections import Counter
from dataclasses import fields

import pytest

from kgbuild.extract.morphology import bootstrap
from kgbuild.extract.morphology.clauses import words_of
from kgbuild.extract.morphology.tokens import tokenize
from kgbuild.extract.morphology.traits import items as grouping
from kgbuild.extract.morphology.traits.candidates import candidates_of
from kgbuild.extract.morphology.traits.focus import values_of
from kgbuild.extract.morphology.traits.items import group
from kgbuild.extract.morphology.traits.mentions import Setting
from kgbuild.extract.morphology.traits.phrases import phrases_of
from kgbuild.extract.morphology.traits.ranker import OFFSET, SLOPE, Ranker, features_of, log_odds, shipped
from kgbuild.extract.morphology.traits.reading import read
from kgbuild.extract.morphology.traits.values import said_by
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.language import language_for

CLAUSE = "Stems hairy, with 2 bracts, these ovate"


@pytest.fixture(scope="module")
def knowledge():
    return bootstrap.learn(Counter([words_of(tokens_of(CLAUSE))]), glossary(), language_for())


def tokens_of(text):
    return tokenize(text, 0, len(text), language_for())


def test_items_are_typed(knowledge):
    items = group(CLAUSE, tokens_of(CLAUSE), knowledge)
    assert " ".join(item.kind.name for item in items) == "ORGAN STATE COMMA WITH COUNT ORGAN COMMA STATE"
    assert (items[0].text, items[0].plural, items[-1].determiner) == ("stem", True, "these")


def test_phrases_are_named(knowledge):
    phrases = phrases_of(group(CLAUSE, tokens_of(CLAUSE), knowledge), knowledge.language)
    assert " ".join(phrase.role for phrase in phrases) == "subject value break part break reference value"


def test_the_grammar_proposes_owners(knowledge):
    values, _ = values_of(group(CLAUSE, tokens_of(CLAUSE), knowledge), Setting(CLAUSE, knowledge))
    assert [value.focus.target.paths[0][0].organ for value in values] == ["stem", "bract", "bract"]


def test_candidates_start_with_the_grammars_and_name_each_organ_once(knowledge):
    setting = Setting(CLAUSE, knowledge)
    values, _ = values_of(group(CLAUSE, tokens_of(CLAUSE), knowledge), setting)
    candidates = candidates_of(said_by(values[-1], setting), [], setting)
    assert [each.paths[0][0].organ for each in candidates] == ["bract", "stem", "whole organism"]


@pytest.mark.parametrize(
    ("weights", "wanted"),
    [
        ({"rank=target": 5}, [("bract", ())]),
        ({"rank=subject": 5}, [("stem", ())]),
        ({"rank=target": 0.5}, [("bract", ("uncertain owner",))]),
        ({"rank=target": -3, "rank=subject": -3, "rank=annotated": -3}, []),
    ],
)
def test_the_ranker_confirms_overrules_doubts_or_abstains(knowledge, weights, wanted):
    reading = read(tokens_of(CLAUSE), Setting(CLAUSE, knowledge), Ranker({SLOPE: 1, OFFSET: 0} | weights))
    assert [(trait.organ, trait.flags) for trait in reading.traits if trait.value == "ovate"] == wanted
    assert ("ovate" in [CLAUSE[start:end] for start, end in reading.unread]) == (not wanted)


def test_any_run_of_words_gives_traits_within_the_text(knowledge):
    words = """leaves leaf apex of with without and or to in on by than not no a the these those ones one inner male red
    ovate hairy absent 3 2-4 0.5 mm × long length total pairs ( ) [ ] , , ; / - II AME except which
    covering zorb""".split()
    chance = random.Random(1)
    for _ in range(1500):
        text = " ".join(chance.choices(words, k=chance.randint(1, 12)))
        reading = read(tokens_of(text), Setting(text, knowledge), shipped())
        assert all(0 <= each.start < each.end <= len(text) for each in (*reading.traits, *reading.unread)), text


def test_no_listed_word_is_taken_for_a_plain_state_if_a_rule_has_it(knowledge, monkeypatch):
    language = knowledge.language
    groups = (language.descriptions, language.phrasing, language.grammar, language.measures)
    lists = [getattr(own, each.name) for own in groups for each in fields(own)]
    listed = {
        word for each in lists if isinstance(each, frozenset | dict | tuple) for word in each if isinstance(word, str)
    }
    texts = [f"inner {word} {rest}" for word in sorted(listed) for rest in ("3 mm", "red hairs", "length", "males", "")]
    quick = [group(text, tokens_of(text), knowledge) for text in texts]
    everything = {token.text for text in texts for token in tokens_of(text)}
    monkeypatch.setattr(grouping, "_with_own_rules", lambda _: everything)
    assert [group(text, tokens_of(text), knowledge) for text in texts] == quick


def test_the_ranker_weighs_the_features_that_training_sees(knowledge):
    setting = Setting(CLAUSE, knowledge)
    values, _ = values_of(group(CLAUSE, tokens_of(CLAUSE), knowledge), setting)
    [candidate, *_] = candidates_of(said_by(values[-1], setting), [], setting)
    features = features_of(candidate)
    [share] = Ranker(dict.fromkeys(features, 0.01)).shares([candidate])
    assert log_odds(share) == pytest.approx(0.01 * len(features))
