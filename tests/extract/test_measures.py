"""Sizes in shorthand, and what a paper states once for all its descriptions."""

import random

import pytest
from conftest import HEADING

from kgbuild.core.model import Document, Section
from kgbuild.extract import parts
from kgbuild.extract.morphology import annotator, bootstrap
from kgbuild.extract.morphology.conventions import conventions_of
from kgbuild.extract.morphology.tokens import tokenize
from kgbuild.extract.morphology.traits.measurements import read_quantities
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.language import language_for

ENGLISH = language_for()
MM, MICRONS = "All measurements are in mm.", "Measurements are given in micrometres."
CASES = [
    (
        MM,
        "Total length: 4.1. Sternum 0.9 long, 0.7 wide.",
        "whole organism length 4.1 mm; sternum length 0.9 mm; sternum width 0.7 mm",
    ),
    ("", "Sternum 0.9 long.", "sternum length 0.9 no unit"),
    ("", "Body length 4.2 mm. Sternum 0.9 long.", "body length 4.2 mm; sternum length 0.9 mm"),
    ("", "Body length 1.2 mm. Femur 450 long.", "body length 1.2 mm; femur length 450 no unit"),
    (MM, "Measurements (in µm). Femur 450 long.", "femur length 450 µm"),
    ("All measurements are in mm, except for the eyes.", "Eye diameter 12.", "eye diameter 12 no unit"),
    (f"{MM} TW = thorax width.", "TW 1.4, HL 0.8, HL/TW 0.57.", "thorax width 1.4 mm; head length 0.8 mm"),
    (
        "We took the length of the tail (TL).",
        "SVL 40 mm, TL 52 mm.",
        "snout to vent body length 40 mm; tail length 52 mm",
    ),
    (MM, "HW: ♂ 1.1, ♀ 1.3.", "head width 1.1 mm male; head width 1.3 mm female"),
    (MM, "Sizes (male/female). Head width 1.1/1.3.", "head width 1.1 mm male; head width 1.3 mm female"),
    ("", "Tail length 19 mm (16-22 mm, n = 4).", "tail length 19 mm; tail length 16-22 mm"),
    (MM, "Eye sizes: PME 0.09, PME-PLE 0.2.", "posterior median eye diameter 0.09 mm"),
    (MICRONS, "Idiosoma L/W 700/520.", "idiosoma length 700 µm; idiosoma width 520 µm"),
    (
        MICRONS,
        "Rostral (31-35) and lamellar (40) setae smooth.",
        "rostral seta length 31-35 µm; lamellar seta length 40 µm",
    ),
    (
        MM,
        "Leg II: femur 1.5, patella 0.4, total 1.9.",
        "femur of leg II length 1.5 mm; patella of leg II length 0.4 mm; leg II length 1.9 mm",
    ),
    (
        f"{MM} Legs are given as total (femur, patella + tibia, tarsus).",
        "Leg III 4.0 (1.2, 1.9, 0.9).",
        "leg III length 4 mm; femur of leg III length 1.2 mm; "
        "patella and tibia of leg III length 1.9 mm; tarsus of leg III length 0.9 mm",
    ),
    ("", "Anal fin III, 7-9.", "spine of anal fin count 3; ray of anal fin count 7-9"),
    ("", "Body depth 25-28% SL.", "body depth_ratio 0.25-0.28"),
    ("", "Seeds 3 m long.", "seed length 3 m impossible size"),
    ("", "Petals white. Scale bars = 2 mm.", ""),
]


def numbers(methods, description):
    sections = [Section(0, len(description), "description")]
    knowledge = bootstrap.learn(annotator.survey(description, sections, ENGLISH), glossary(), ENGLISH)
    clauses = annotator.annotate(description, sections, knowledge, conventions_of(methods, ENGLISH))
    return [trait for clause in clauses for trait in clause.traits if not trait.is_state]


def shown(trait):
    size = trait.value or "-".join(dict.fromkeys(map(str, (trait.min, trait.max))))
    return " ".join(filter(None, (trait.structure, trait.character, size, trait.unit, trait.sex, *trait.flags)))


def quantities(text, at=0):
    found, _ = read_quantities(text, tokenize(text, 0, len(text), ENGLISH), at, ENGLISH)
    return [(each.range.min, each.range.max, each.unit, each.character) for each in found]


@pytest.mark.parametrize(("methods", "description", "expected"), CASES)
def test_sizes(methods, description, expected):
    assert "; ".join(map(shown, numbers(methods, description))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from 2 by 1 cm to 7 by 3 cm", [(2, 7, "cm", "length"), (1, 3, "cm", "width")]),
        ("to 20 by 8 cm", [(None, 20, "cm", "length"), (None, 8, "cm", "width")]),
        ("60 cm-1.5 m tall", [(0.6, 1.5, "m", "height")]),
        ("4(?) mm wide", [(4, 4, "mm", "width")]),
        ("1-3(-6 in shade) cm long", [(1, 3, "cm", "length")]),
        ("9.5 ± 0.8 × 4.1 ± 0.3 µm", [(9.5, 9.5, "µm", "length"), (4.1, 4.1, "µm", "width")]),
        ("l/w = 1.5-2", [(1.5, 2, None, "length_width_ratio")]),
        ("Q = 1.1-1.3", [(1.1, 1.3, None, "length_width_ratio")]),
        ("900 m a.s.l.", []),
    ],
)
def test_quantities(text, expected):
    assert quantities(text) == expected


def test_a_figure_number_is_no_quantity():
    assert quantities("Figs 2, 7", 3) == []


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("Measurements follow Ames (1970) and are given in millimeters.", "mm"),
        ("All body measurements in μm.", "µm"),
        ("Measurements were taken to the nearest 0.01 mm.", "mm"),
        ("Measurements were made with a microscope. Bars are in mm.", None),
        ("Measurements of scale bars are in mm.", None),
        (f"{MM} {MICRONS}", None),
    ],
)
def test_the_unit_of_a_paper(text, unit):
    assert conventions_of(text, ENGLISH).unit == unit


@pytest.mark.parametrize(
    "text", ["RW = rostrum width;", "RW – rostrum width.", "RW\trostrum width", "rostrum width (RW)"]
)
def test_definitions(text):
    assert conventions_of(f"We use: {text}", ENGLISH).abbreviations == (("RW", "rostrum width"),)


def test_the_methods_reach_a_description(annotate):
    found = annotate(f"Methods\n\n{MM}\n\n{HEADING}Description\n\nSternum 0.9 long.", recognizer="crf")
    assert [(trait["max"], trait["unit"]) for trait in found["traits"]] == [(0.9, "mm")]


def test_every_part_has_the_conventions(monkeypatch):
    monkeypatch.setattr(parts, "PART_LETTERS", 100)
    cut = parts.split(Document("a.txt", MM + "\n\nSternum 0.9 long." * 40), ENGLISH)
    assert len(cut) > 1
    assert {part.conventions.unit for part in cut} == {"mm"}


def test_any_leg_that_adds_up_is_read():
    rng = random.Random(1)
    for _ in range(25):
        segments = [round(rng.uniform(*limits), 2) for limits in ((2, 5), (0.3, 1.5), (2, 5), (1, 5), (0.5, 2))]
        total, listed = round(sum(segments), 2), rng.choice([", ", " + ", "/"]).join(f"{n:.2f}" for n in segments)
        series = rng.choice([f"{total:.2f} ({listed})", f"{listed} = {total:.2f}"])
        found = {trait.organ: trait.max for trait in numbers(MM, f"Leg measurements: IV {series}.")}
        assert found == dict(zip((*ENGLISH.measures.spider_leg, "leg"), (*segments, total), strict=True)), series


def test_any_spore_size_gives_its_usual_range():
    rng = random.Random(2)
    for _ in range(200):
        least, low, mean, high, most = (n / 10 for n in sorted(rng.sample(range(10, 400), 5)))
        below, middle, above = (rng.choice(["", each]) for each in (f"({least}-)", f"-{mean}", f"(-{most})"))
        size = f"{below}{low}{middle}-{high}{above}"
        assert quantities(f"{size} × {size} µm") == [(low, high, "µm", "length"), (low, high, "µm", "width")], size


def test_any_jumble_gives_spans_within_the_text():
    rng = random.Random(3)
    words = "leg I femur length L / W of total HL AME fin dorsal VI ( ) , ; : . - = ± % × mm to from ♀ 1.2 3-4 0 Q seta"
    for _ in range(20):
        text = " ".join(rng.choices(words.split(), k=400))
        assert all(0 <= trait.start < trait.end <= len(text) for trait in numbers(MICRONS, text)), text
