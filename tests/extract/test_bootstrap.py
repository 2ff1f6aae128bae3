"""Each module of the clause annotator, on the behaviour that Cui et al. describe for it."""

import random
from collections import Counter

import pytest
from conftest import CORPUS, HEADING, annotated

from kgbuild import UsageError
from kgbuild.extract.morphology import bootstrap
from kgbuild.extract.morphology.clauses import split_clauses, words_of
from kgbuild.extract.morphology.tokens import tokenize
from kgbuild.knowledge.lexicon import Lexicon
from kgbuild.languages.language import language_for


def clauses_of(text):
    return [
        words_of(tokenize(text, *span, language_for())) for span in split_clauses(text, 0, len(text), language_for())
    ]


def learn(text, *modules, known=None):
    """What the modules named learn, with all others off."""
    off = set(bootstrap.MODULES) - {*modules, "knowledge-base"}
    return bootstrap.learn(Counter(clauses_of(text)), known or Lexicon(), language_for(), disable=off)


def known(organs="", states="", modifiers=""):
    return Lexicon(frozenset(organs.split()), frozenset(modifiers.split()), dict.fromkeys(states.split(), ("shape",)))


@pytest.fixture
def subjects(annotate):
    def run(text, **options):
        clauses = annotate(HEADING + text, all_description=True, **options)["clauses"]
        return [f"{clause.get('modifier', '')} {clause['organ']}".strip() for clause in clauses]

    return run


def test_clauses_end_at_stops_but_not_in_numbers_abbreviations_initials_or_brackets():
    text = "Leaves: ca. 7.8 cm, after J. Smith (rarely less; see var. alba); stems 2 mm diam. Heads few. x = 9."
    assert [text[a:b] for a, b in split_clauses(text, 0, len(text), language_for())] == [
        "Leaves:",
        "ca. 7.8 cm, after J. Smith (rarely less; see var. alba);",
        "stems 2 mm diam.",
        "Heads few.",
        "x = 9.",
    ]


def test_dehyphenation_joins_what_the_corpus_spells_whole():
    text = "Petioles red; peti-oles red-brown; arrays paniculi-form-scorpioid, paniculiform, scorpioid, brown."
    spellings = learn(text, "dehyphenation").spellings
    assert spellings == {"peti-oles": "petioles", "paniculi-form-scorpioid": "paniculiform-scorpioid"}
    assert learn(text).spellings == {}


def test_knowledge_base_gives_roles_before_learning():
    assert learn("Zorbs glinty.", known=known("zorb", "glinty")).tags(["zorbs", "glinty"]) == "pb"


def test_seed_nouns_have_both_numbers_and_no_verb_form():
    knowledge = learn("Stem one; stems two; ribs extend; rib extends, extending; pulvini absent.", "seed-nouns")
    assert knowledge.tags(["stem", "stems", "extends", "pulvini"]) == "sp?p"


def test_patterns_annotate_chromosomes_seasons_and_abbreviations(subjects):
    text = "Stems erect. 2n = 18. x = 9. Fl. May. HL 0.82."
    assert subjects(text) == ["stem", "chromosome", "chromosome", "flowering time", "head"]
    assert "chromosome" not in subjects(text, disable=["patterns"])


def test_core_infers_boundaries_from_organs_and_organs_from_boundaries():
    text = "Stems few. Heads few. Heads crowded."
    assert learn(text, "core", known=known("stem")).tags(["few", "heads", "crowded"]) == "bpb"
    assert learn(text, known=known("stem")).tags(["few", "heads", "crowded"]) == "???"


def test_core_corrects_a_singular_that_follows_a_plural():
    text = "Laterals short. Stylopodia lateral. Stylopodium short."
    assert learn(text, "seed-nouns").tag("lateral") == "s"
    assert learn(text, "seed-nouns", "core").tag("lateral") == "b"


def test_lead_words_find_where_shared_leads_end():
    knowledge = learn("Stigmatic scar basal. Stigmatic scar apical.", "lead-words", known=known("scar"))
    assert knowledge.tags(["basal", "apical"]) == "bb"


def test_unknown_words_finds_plurals_anywhere_and_their_neighbours():
    text = "Shell thin, with radial capillae dense, and capillae beaded."
    knowledge = learn(text, "unknown-words", "affixes", known=known("shell", "thin dense"))
    assert knowledge.tags(["capillae", "radial", "beaded"]) == "pbb"


def test_affixes_carry_roles_to_derived_words():
    text = "Shrubs acute; subshrubs subacute, bractlike."
    assert learn(text, "affixes", known=known("shrub", "acute")).tags(["subshrubs", "subacute", "bractlike"]) == "pbb"


def test_wordnet_knows_adjectives():
    assert learn("Zorbs smooth.", "wordnet").tag("smooth") == "b"
    assert learn("Zorbs smooth.").tag("smooth") == "?"


def test_common_english_nouns_are_kept_out_of_the_organs():
    text = "Leaves red, in various combinations, as in other families; leaf of one combination, or family."
    assert learn(text, "seed-nouns").tags(["combinations", "families", "leaves"]) == "ppp"
    assert learn(text, "seed-nouns", "common-nouns").tags(["combinations", "families", "leaves"]) == "??p"


def test_adjective_subjects_take_the_parent_organ(subjects):
    text = "Phyllaries in 3 series; outer ovate; inner scarious. Leaves: blades oblong; basal often absent."
    assert subjects(text) == ["phyllary", "outer phyllary", "inner phyllary", "leaf", "blade", "basal leaf"]
    assert subjects(text, disable=["adjective-subjects"])[1] == "phyllary"


def test_adjective_subjects_discovers_modifiers_by_conjunction():
    knowledge = learn("Zorbine and basal ovate.", "adjective-subjects", known=known("", "ovate", "basal"))
    assert knowledge.tag("zorbine") == "m"


def test_compound_subjects(subjects):
    text = "Stems, branches, and phyllaries gland-dotted."
    assert subjects(text) == ["stem and branch and phyllary"]
    assert subjects(text, disable=["compound-subjects"]) == ["stem"]
    assert learn("Stems and zorb red.", "compound-subjects", known=known("stem", "red")).tag("zorb") == "s"


def test_wrap_up_annotates_what_is_left(subjects):
    off = ["core", "lead-words", "unknown-words"]
    assert subjects("Zorbellum smooth.", disable=off) == ["zorbellum"]
    assert subjects("Zorbellum smooth.", disable=[*off, "wrap-up"]) == ["whole organism"]


def test_phrases_have_their_subject_last(subjects):
    assert subjects("Biconvex, unisulcate valves;") == ["valve"]
    assert subjects("Biconvex, unisulcate valves;", disable=["phrases"]) == ["whole organism"]


def test_ditto(subjects):
    assert subjects("Leaves cauline; sessile;") == ["leaf", "leaf"]
    assert subjects("Leaves cauline; sessile;", disable=["ditto"]) == ["leaf"]


def test_pronouns_and_characters_are_about_the_last_organ(annotate):
    clauses = annotate(HEADING + "Shell small; maximum width at hinge line.", all_description=True)["clauses"]
    assert (clauses[1]["organ"], clauses[1]["module"]) == ("shell", "pronouns-characters")


def test_comma_as_and(subjects):
    text = "Adductor scars, brachial ridges weakly marked."
    assert subjects(text) == ["adductor scar and ridge"]
    assert subjects(text, disable=["comma-as-and"]) == ["adductor scar"]


def test_refine_modifiers_tells_states_from_modifiers(subjects):
    text = "Ventral valves convex; ventral valve deep; small cicatrix; flaring teeth; teeth small."
    assert subjects(text, lexicon=False)[1:4] == ["ventral valve", "cicatrix", "tooth"]
    assert subjects(text, lexicon=False, disable=["refine-modifiers"])[3] == "flaring tooth"


def test_normalisation_gives_singulars_and_the_whole_organism(subjects):
    text = "Shrubs, 2 m. Leaves ovate. Cypselae brown; pappi white; septa thin."
    assert subjects(text) == ["whole organism", "leaf", "cypsela", "pappus", "septum"]
    assert subjects(text, disable=["normalisation"])[:2] == ["shrubs", "leaves"]


def test_optional_modules_are_on_only_where_the_corpus_needs_them():
    def modules(text, **switches):
        lexicon = known("fold sulcus leaf", "absent ovate", "inner")
        return bootstrap.learn(Counter(clauses_of(text)), lexicon, language_for(), **switches).modules

    assert modules("Fold, sulcus absent.") & {"comma-as-and", "adjective-subjects"} == {"comma-as-and"}
    assert modules("Leaves absent; inner ovate.") & {"comma-as-and", "adjective-subjects"} == {"adjective-subjects"}
    assert "comma-as-and" in modules("Leaves ovate.", enable=["comma-as-and"])


def test_an_unknown_module_is_named():
    with pytest.raises(UsageError, match="no module 'dito'"):
        bootstrap.learn(Counter(), Lexicon(), language_for(), disable=["dito"])


@pytest.mark.parametrize("module", sorted(bootstrap.MODULES))
def test_every_module_can_be_switched_off(module):
    [document] = annotated(CORPUS / "brachiopods.txt", disable=[module])
    assert document["clauses"]
    assert module not in {clause["module"] for clause in document["clauses"]}


def test_learning_does_not_depend_on_order():
    clauses = [words for path in sorted(CORPUS.glob("*.txt")) for words in clauses_of(path.read_text("utf-8")) if words]
    first = bootstrap.learn(Counter(clauses), Lexicon(), language_for())
    for seed in range(3):
        random.Random(seed).shuffle(clauses)
        assert bootstrap.learn(Counter(clauses), Lexicon(), language_for()) == first


def test_descriptions_are_found_by_overlap_with_learned_terms(annotate):
    text = (
        HEADING + "Stems erect, glabrous. Leaves linear, 3–9 cm; margins entire. Spikes ovoid, brown.\n\n"
        "The stems are erect and glabrous, with leaves linear, margins entire, and spikes ovoid and brown.\n\n"
        "This sedge was first gathered by a surgeon, who sent its leaves to Uppsala in a letter."
    )
    starts = [clause["start"] for clause in annotate(text, lexicon=False)["clauses"]]
    assert text.index("The stems") in starts
    assert max(starts) < text.index("This sedge")
