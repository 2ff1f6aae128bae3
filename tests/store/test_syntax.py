import random

import pytest

import kgbuild
from kgbuild.store.queries import named_queries
from kgbuild.store.syntax import explain, service_in


@pytest.mark.parametrize(
    ("query", "place", "cause"),
    [
        ("SELECT ?a {\n ?a ?b ?c\n ?d ?e ?f }", (3, 2), "'.' or ';' missing"),
        ("SELECT ?a {\n ?a dcw:b ?c .\n ?d ?e ?f }", (2, 5), "prefix 'dcw:' is not declared"),
        ('SELECT ?a {\n ?a ?b "x .\n ?d ?e ?f }', (2, 8), "string is not closed"),
        ("SELECT ?a {\n ?a ?b ?c .\n", (1, 11), "'{' is not closed"),
        ("SELECT ?a { ?a ?b ?c }\n}", (2, 1), "closes nothing"),
        ("SELCT ?a {\n ?a ?b ?c }", (1, 1), "did you mean SELECT?"),
        ("SELECT ?a (COUNT(*) AS ?n) {\n ?a ?b ?c }\nLIMIT 3", (1, 8), "?a must be in GROUP BY"),
        ("SELECT ?a {\n ?a ?b ?c FILTR(?a)\n}\nLIMIT 3", (2, 11), "did you mean FILTER?"),
        ("SELECT ?a, ?b {\n ?a ?b ?c }", (1, 10), "',' is not expected"),
        ("SELECT ?a {\n ?a ?b Carex .\n ?a ?b ?c }", (2, 8), "text needs quotes"),
        ("SELECT ?a {\n ?a ?b ?c BIND(1 AS ?a)\n ?a ?b ?d }", (2, 21), "already has a value"),
        ("SELECT ?a {\n ?a ?b ?c FILTER(CONTAINS(?a))\n ?a ?b ?d }", (2, 29), "argument is missing"),
        ("SELECT ?a {\n ?a ?b ?c FILTER(?a > 1 .\n ?a ?b ?d }", (2, 17), "'(' is not closed"),
        ("SELECT ?a { ?a ?b <xy> .\n?a ?b ?c }", (1, 19), "valid IRI"),
        ("SELECT ?a { ?a ?b ?c FILTER(?a == 3)\n}\nLIMIT 4", (1, 32), "write = for =="),
        ("SELECT ?a { ?a kg:taxon }", (1, 25), "pattern is not whole"),
        ("SELECT * { ?a ?b ?c } GROUP BY ?a", (1, 8), "name the variables"),
        ("SELECT ?a { ?a ?b ?c } LIMIT", (1, 29), "ends too soon"),
        ("SELECT (CONCAT (1) AS ?a) {}", (1, 9), "no space"),
        ("INSERT DATA {}", (1, 1), "is an update"),
        ('SELECT ?a { # it\'s {\n ?a ?b """é\né"""@fr ?c }', (3, 9), "missing before it"),
    ],
)
def test_a_fault_has_its_place_and_a_short_cause(loaded, query, place, cause):
    with pytest.raises(kgbuild.QueryError) as raised:
        kgbuild.Store(loaded).query(query)
    first, shown, caret = str(raised.value).splitlines()
    assert first.startswith("SPARQL error at line {}, column {}: ".format(*place))
    assert cause in first
    assert (shown, caret.index("^")) == ("  " + query.split("\n")[place[0] - 1], place[1] + 1)


def test_sound_queries_have_no_fault():
    assert [name for name, query in named_queries().items() if explain(query.sparql)] == []


def test_any_damage_gives_a_short_message():
    chance, sparql = random.Random(1), named_queries()["compare"].sparql.replace("\n  ", " ")
    for _ in range(100):
        at = chance.randrange(len(sparql))
        damaged = sparql[:at] + chance.choice("{}()\"'<?.;\\ ") + sparql[at + chance.randrange(9) :]
        assert len(explain(damaged) or "") < 320


def test_service_is_a_keyword_only_outside_strings_names_and_comments():
    assert not service_in('SELECT ?service { ?service kg:service "Forest Service" } # SERVICE')
    assert service_in("ASK { service ?x {} }").start == 6
