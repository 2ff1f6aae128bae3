"""Each case is a description, and all its traits as "structure: character=value" with their qualifiers."""

import re

import pytest
from conftest import HEADING

from kgbuild.core.model import Structure

QUALIFIERS = ("frequency", "degree", "position", "time", "relative_to", "bracket", "sex", "life_stage")


@pytest.fixture
def traits(annotate):
    def show(trait):
        structure = " of ".join([str(Structure(trait["organ"], trait.get("modifier"))), *trait.get("part_of", [])])
        value = trait.get("value") or f"{trait.get('min', '')}..{trait.get('max', '')}{trait.get('unit', '')}"
        extras = "".join(f" [{trait[name]}]" for name in QUALIFIERS if name in trait)
        return f"{structure}: {trait.get('character')}={'not ' * trait['negated']}{value}{extras}"

    return lambda text: [
        show(trait) for trait in annotate(f"{HEADING}Description\n\n{text}", recognizer="crf")["traits"]
    ]


STATES = {
    "Basal leaves: blades ovate to elliptic, apices acute.": [
        "blade of basal leaf: shape=ovate",
        "blade of basal leaf: shape=elliptic",
        "apex of blade of basal leaf: shape=acute",
    ],
    "Leaves usually densely gray-tomentose abaxially.": [
        "leaf: pubescence=gray-tomentose [usually] [densely] [abaxially]"
    ],
    "Corollas pale yellow or reddish purple.": [
        "corolla: coloration=yellow [pale]",
        "corolla: coloration=reddish purple",
    ],
    "Phyllaries reflexed in fruit, not keeled.": [
        "phyllary: orientation=reflexed [in fruit]",
        "phyllary: shape=not keeled",
    ],
    "Stems not winged or ridged.": ["stem: architecture=not winged", "stem: shape=not ridged"],
    "Stems not densely hairy.": [],
    "Bark fissured or not.": ["bark: relief=fissured [sometimes]"],
    "Stems without spines; no stipules.": ["spine of stem: presence=absent", "stipule: presence=absent"],
    "Stems without long hairs.": ["long hair of stem: presence=absent"],
    "Corollas blue (rarely white) [pink].": [
        "corolla: coloration=blue",
        "corolla: coloration=white [rarely] [round]",
        "corolla: coloration=pink [square]",
    ],
    "Stems villous with long, septate hairs, erect.": [
        "stem: pubescence=villous",
        "hair of stem: size=long",
        "hair of stem: architecture=septate",
        "stem: orientation=erect",
    ],
    "Sepals and petals free.": ["sepal: fusion=free", "petal: fusion=free"],
    "Fruit ovoid, apex rounded, glabrous.": [
        "fruit: shape=ovoid",
        "apex of fruit: shape=rounded",
        "fruit: pubescence=glabrous",
    ],
    "Apices of inner bracts erect.": ["apex of inner bract: orientation=erect"],
    "Longer spines stout.": ["longer spine: fragility=stout"],
    "Gonostylus, dorsal crest low.": ["dorsal crest of gonostylus: height=low"],
    "Flowers brown hairy.": ["flower: pubescence=hairy [brown]"],
    "Fifth tergite smooth; tergites 2–3 black.": ["fifth tergite: relief=smooth", "tergite 2-3: coloration=black"],
    "Leaves glabrous (hairy in C. acuta), unlike the red leaves of C. acuta.": ["leaf: pubescence=glabrous"],
    "Differs from C. acuta, which has red leaves.": [],
    "Gaster smooth, interspersed with setae, typical.": ["gaster: relief=smooth"],
}
NUMBERS = {
    "Leaves 3–9 cm × 2–4 mm.": ["leaf: length=3..9cm", "leaf: width=2..4mm"],
    "Seeds 3 by 2 x 1,5 mm.": ["seed: length=3..3mm", "seed: width=2..2mm", "seed: height=1.5..1.5mm"],
    "Trees to 5 m tall.": ["whole organism: life_style=tree", "whole organism: height=..5m"],
    "Florets 20+; hairs 0.1 mm or less; spores ca. 30 μm diam.": [
        "floret: count=20..",
        "hair of floret: length=..0.1mm",
        "spore: diameter=30..30µm",
    ],
    "Stem 2 feet high; petals 1 1/2–2½ in. long; anthers 2 lines long.": [
        "stem: height=2..2ft",
        "petal: length=1.5..2.5in",
        "anther: length=2..2line",
    ],
    "Nerves 8–10 pairs; stamens five; seeds 2 or 3 per fruit.": [
        "nerve: count=8..10pair",
        "stamen: count=5..5",
        "seed: count=2..3 [per fruit]",
    ],
    "Head 1.3 times as long as wide, twice as wide as pronotum.": [
        "head: length_width_ratio=1.3..1.3",
        "head: width_ratio=2..2 [pronotum]",
    ],
    "2n = 18, ca. 36.": ["2n chromosome: count=18..18", "2n chromosome: count=36..36"],
    "Eyes: PME 0.1, PME– PME 0.12; HL/HW = 1.06.": ["posterior median eye: diameter=0.1..0.1"],
    "Legs red. AME diameter: 0.15; PME diameter: 0.37.": [
        "leg: coloration=red",
        "anterior median eye: diameter=0.15..0.15",
        "posterior median eye: diameter=0.37..0.37",
    ],
    "Panicles 2 (or 3) times branched.": ["panicle: architecture=branched"],
    "Tibia with a seta, lacking on one side.": [],
    "Paracymbium lacking in apophyses.": ["apophysis of paracymbium: presence=absent"],
    "Tarsal segments in decreasing order as 5, 1, 2.": [],
    "Femur with a seta and two shorter ones.": [],
    "Hypopygium short, ratio of hypopygium length to metasoma length is 0.44.": ["hypopygium: size=short"],
    "Sac with one long and one short spine.": ["spine of sac: size=short"],
    "Frons pale due to white hairs.": ["frons: coloration=pale"],
    "Total length: 17–19 mm.": ["whole organism: length=17..19mm"],
    "Scutum and disc each one pair of erect hairs, sometimes two pairs flanking the spine.": [
        "hair of disc: count=1..1pair",
        "hair of disc: orientation=erect",
    ],
    "Measurements (mm). HL 0.82, HW 0.70–0.75.": ["head: length=0.82..0.82mm", "head: width=0.7..0.75mm"],
    "Carapace length 2.9, width 2.2; clypeus 0.13 high with setae.": [
        "carapace: length=2.9..2.9",
        "carapace: width=2.2..2.2",
        "clypeus: height=0.13..0.13",
    ],
    "Corollas surpassing phyllaries by 5 mm, 3 mm from base.": [],
    "Tibia v2-2-2, p1-0-1; leg II: 2.9, 1.0, 2.8.": [],
    "Leaves 30–10 cm; stems 1,250 mm.": ["leaf: length=30-10 cm", "stem: length=1,250 mm"],
}
OWNERS = {
    "Leaves shiny, lower surface paler, elliptic, 4–9 by 2–3 cm.": [
        "leaf: elliptic",
        "leaf: 4..9cm",
        "leaf: 2..3cm",
    ],
    "Flowers red, in lax spikes 3–5 cm long.": ["flower: red", "spike: 3..5cm"],
    "Stems with 2–4 bracts, these ovate, 3 mm long.": ["bract of stem: ovate", "bract of stem: 3..3mm"],
    "Sepals green, the lateral ones 4 mm long.": ["lateral sepal: 4..4mm"],
    "Hairs of stem and leaf bases white.": ["hair of stem: white", "hair of base of leaf: white"],
    "Fruit an ovoid berry, 5 mm long.": ["fruit: ovoid", "fruit: berry", "fruit: 5..5mm"],
    "Fruit a berry or a drupe.": ["fruit: berry", "fruit: drupe"],
    "Stems not brown scaly.": ["stem: not scaly"],
    "Twigs without any sign of spines.": ["spine of twig: absent"],
    "Juvenile leaves ovate; adult leaves linear.": ["juvenile leaf: ovate", "adult leaf: linear"],
    "Blades elliptic, l/w = 2–3, abaxially scabrous.": ["blade: scabrous"],
    "Body slender, 90 segments, 40 mm long.": ["segment of body: 90..90", "body: 40..40mm"],
    "Length of body 2.8 mm.": ["body: 2.8..2.8mm"],
    "Head black, with a yellow zorbulum.": ["zorbulum of head: yellow"],
    "The petals are white and the anthers are 2 mm long.": ["petal: white", "anther: 2..2mm"],
}
SCOPES = {
    "Male. Head black. Female. Head red.": ["head: coloration=black [male]", "head: coloration=red [female]"],
    "Worker (holotype)\n\nEyes small.\n\nMale\n\nEyes large.": ["eye: size=small [worker]", "eye: size=large [male]"],
    "Spikes hairy; in male: lax, 10 cm; in female erect, red; bracts ovate.": [
        "spike: pubescence=hairy",
        "spike: architecture=lax [male]",
        "spike: length=10..10cm [male]",
        "spike: orientation=erect [female]",
        "spike: coloration=red [female]",
        "bract: shape=ovate",
    ],
    "Male and female flowers not seen.": [],
    "Similar to male. Legs red.": ["leg: coloration=red"],
    "Male flowers yellow.": ["male flower: coloration=yellow"],
    "Male. Legs red. Epigyne oval.": ["leg: coloration=red [male]", "epigyne: shape=oval"],
    "Wings black, brown in females.": ["wing: coloration=black", "wing: coloration=brown [female]"],
}


@pytest.mark.parametrize(("text", "wanted"), (STATES | NUMBERS | SCOPES).items(), ids=list(STATES | NUMBERS | SCOPES))
def test_traits(traits, text, wanted):
    assert traits(text) == wanted


@pytest.mark.parametrize(("text", "wanted"), OWNERS.items(), ids=list(OWNERS))
def test_each_value_finds_its_owner(traits, text, wanted):
    assert set(wanted) <= {re.sub(r": \w+=| \[.*", lambda m: ": " * (m[0][0] == ":"), each) for each in traits(text)}


def test_a_dimension_before_a_colon_holds_for_each_sex(traits):
    assert traits("Body length: male 3 mm, female 4 mm.") == [
        "body: length=3..3mm [male]",
        "body: length=4..4mm [female]",
    ]


def test_a_doubtful_owner_has_less_confidence(annotate):
    plain, *_, doubtful = annotate(HEADING + "Leaves ovate, apex acute, with a gland near the tip, glabrous.")["traits"]
    assert 0 < doubtful["confidence"] < 0.95 < plain["confidence"] < 1


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("Corollas white, surpassing the bracts by 5 mm.", "5 mm"),
        ("Leaves ovate, unlike the red leaves of C. acuta.", ", unlike the red leaves of C. acuta."),
        (LONG := "Leaves " + "ovate, " * 800 + "green.", LONG),
    ],
    ids=["no owner", "another taxon", "too long"],
)
def test_what_is_not_read_is_reported(annotate, text, unread):
    text = f"{HEADING}Description\n\nStems erect. {text}"
    first, last = annotate(text, recognizer="crf")["clauses"]
    assert [text[start:end] for start, end in last["unread"]] == [unread]
    assert (first.get("flags"), last["flags"]) == (None, ["not read in full"])


def test_extremes_open_ends_and_ranges_are_kept(annotate):
    text = HEADING + "Stems (10–)20–50+(–70) cm, erect to decumbent."
    size, erect, _ = annotate(text)["traits"]
    assert (size["atypical_min"], size["min"], size["max"], size["atypical_max"], size["open_ended"]) == (
        10,
        20,
        50,
        70,
        True,
    )
    assert text[size["start"] : size["end"]] == "(10–)20–50+(–70) cm"
    assert erect["range_to"] == "decumbent"


def test_a_word_of_several_categories_is_settled_by_its_organ_and_neighbours(traits):
    assert traits("Leaves ciliate or glabrous.")[0] == "leaf: pubescence=ciliate"
    assert traits("Margins ciliate.") == ["margin: shape=ciliate"]


def test_states_are_mapped_by_sense(annotate):
    def pato(text):
        return [trait.get("pato") for trait in annotate(f"{HEADING}Description\n\n{text}")["traits"]]

    assert pato("Leaves pubescent, sessile, acute, villous.") == ["PATO:0001320", "PATO:0001436", None, None]
    assert pato("Eyes sessile; legs pubescent.") == [None, "PATO:0001320"]
