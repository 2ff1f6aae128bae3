"""What a lead makes certain, and of which taxa."""

from dataclasses import replace

import pytest

import kgbuild
from kgbuild.core.model import Clause, Key, Lead, Name, Span, Trait
from kgbuild.extract.keys.paths import NEAREST, keyed_traits

SAID = {
    "Leaves over 5 cm long; petals yellow": ["leaf 5..", "petal yellow"],
    "Petals yellow or white": ["petal yellow?", "petal white?"],
    "Petals 4 or 5": ["petal 4..5"],
    "Leaves ovate to linear": ["leaf ovate?", "leaf linear?"],
    "Leaves usually hairy": ["leaf hairy?"],
    "Leaves ovate, elliptic, or oblong, 2-4 cm long": ["leaf ovate?", "leaf elliptic?", "leaf oblong?", "leaf 2..4"],
    "Leaves lobed or hairy; petals red": ["petal red"],
    "Petals yellow, or white and 2 cm long": [],
    "Leaves ovate, hairy, or glabrous, sessile": [],
    "Leaves opposite or petals yellow": [],
    "Stems erect; petals red, or leaves lobed": [],
    "Stems erect. Bracts hairy; petals red, or leaves lobed": ["stem erect"],
    "Stems erect. Bracts hairy; or leaves lobed": [],
    "Stems erect; flowers with or without bracts": ["stem erect", "bract absent?"],
    "Stems erect; or leaves lobed": [],
    "Leaves opposite, or if alternate then hairy": [],
    "Leaves not both hairy and lobed": [],
    "Leaves hairy except at the base; petals red": ["petal red"],
    "Leaves smaller; sepals exceeding 4 mm; petals red": ["petal red"],
}
FRENCH = {
    "Feuilles opposées, ovales; pétales jaunes": ["leaf opposite", "leaf ovate", "petal yellow"],
    "Feuilles alternes ou pétales blancs": [],
    "Feuilles glabres, ou si pubescentes alors les pétales sont rouges": [],
    "Plante dressée, dépassant une hauteur de 15 cm": ["whole organism erect"],
    "Pétales jaunes ou blancs": ["petal yellow?", "petal white?"],
}


def key_of(folder, statements, title="Key to the species of Carex", end="\n"):
    """Each statement is the first lead of a couplet."""
    lines = [title, ""]
    for number, statement in enumerate(statements, 1):
        goal = number + 1 if number < len(statements) else "Carex nigra"
        lines += [f"{number}. {statement} ..... Carex flava", f"{number}. Not so ..... {goal}"]
    (folder / "key.txt").write_text(end.join(lines), "utf-8", newline="")
    [annotation] = kgbuild.annotate(folder / "key.txt", kgbuild.Options())
    assert annotation.clauses == ()
    return annotation.document.text, annotation.keys[0]


def shown(lead):
    return [
        f"{each.organ} {each.value or '..'.join(f'{n:g}' if n else '' for n in (each.min, each.max))}"
        + "?" * each.alternative
        for clause in lead.clauses
        for each in clause.traits
    ]


@pytest.mark.parametrize("said", [SAID, FRENCH], ids=["English", "French"])
def test_only_what_is_certain_is_kept(tmp_path, said):
    _, key = key_of(tmp_path, said)
    assert dict(zip(said, map(shown, key.leads[::2]), strict=True)) == said


def test_a_title_gives_the_sex_and_spans_point_into_the_file(tmp_path):
    text, key = key_of(tmp_path, ["Stems  erect", "Petals  red"], "Key to the males of Carex", "\r\n")
    traits = [trait for lead in key.leads for clause in lead.clauses for trait in clause.traits]
    assert [(text[each.start : each.end], each.sex) for each in traits] == [("erect", "male"), ("red", "male")]


def lead(start, parent, states, taxon=None, **more):
    traits = tuple(Trait(start, start + 1, state[0], "colour", value=state) for state in states.split())
    clause = Clause(start, start + 1, "leaf", None, "core", traits=traits)
    name = taxon and Name(taxon, taxon, "genus")
    return Lead(start, start + 1, Span(start, start + 1), parent, taxon=name, clauses=(clause,), **more)


def stated(*leads):
    found = {}
    for taxon, _, trait in keyed_traits(Key(0, 100, leads)):
        found.setdefault(taxon.canonical, []).append(trait.value)
    return {name: sorted(values) for name, values in found.items()}


def test_a_taxon_that_keys_out_twice_gets_what_both_paths_say():
    """States with one initial are alternatives."""
    assert stated(
        lead(1, None, "ash"),
        lead(2, 1, "blue cream cyan dun", "Aus"),
        lead(3, 1, "black"),
        lead(4, 3, "cream dun", "Aus"),
        lead(5, 3, "ash green", "Bus"),
    ) == {"Aus": ["ash", "dun"], "Bus": ["ash", "black", "green"]}


def test_nothing_passes_a_doubted_lead_or_goes_to_a_part_of_a_taxon():
    leads = [lead(1, None, "ash"), lead(2, 1, "blue", flags=("couplet doubled",)), lead(3, 2, "cream", "Aus")]
    assert stated(*leads, lead(4, 1, "dun", "Bus", partly=True)) == {"Aus": ["cream"]}
    assert stated(*leads, replace(lead(4, 1, "cream", "Aus"), flags=("couplet doubled",))) == {}


def test_a_deep_key_gives_the_nearest_leads():
    leads = [lead(at, at - 1 if at else None, f"s{at:03}") for at in range(99)]
    assert stated(*leads, lead(99, 98, "s099", "Aus"))["Aus"] == [f"s{at:03}" for at in range(100 - NEAREST, 100)]


def test_each_sex_keeps_the_traits_of_its_own_path(tmp_path):
    leads = ["1. Males ..... 2", "1. Females ..... 3"]
    leads += ["2. Legs red ..... Formica rufa", "2. Legs black ..... Formica fusca"]
    leads += ["3. Head yellow ..... Formica rufa", "3. Head brown ..... Formica fusca"]
    (tmp_path / "key.txt").write_text("\n".join(["Key to Formica", "", *leads]))
    [annotation] = kgbuild.annotate(tmp_path / "key.txt", kgbuild.Options())
    found = {(each.sex, each.value) for name, _, each in keyed_traits(annotation.keys[0]) if "rufa" in name.canonical}
    assert found == {("male", "red"), ("female", "yellow")}
