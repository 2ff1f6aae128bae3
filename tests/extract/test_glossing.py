"""Descriptions in French, Latin, Spanish and Portuguese give the traits that English ones do."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kgbuild.core.model import Section
from kgbuild.extract.morphology import annotator
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.bilingual import bilingual, entries, has_glossary
from kgbuild.languages.language import known_codes, language_for

CODES = [code for code in known_codes() if has_glossary(code)]
ROLES = """organ state modifier dimension character unit verb adverb preposition conjunction determiner negation
pronoun auxiliary number other mark""".split()


def section_of(text, code):
    return Section(0, len(text), "description", language=code)


def learned(text, code):
    return annotator.learn(annotator.survey(text, [section_of(text, code)], language_for()), glossary(), language_for())


def traits_of(text, code):
    clauses = annotator.annotate(text, [section_of(text, code)], learned(text, code))
    return [trait for clause in clauses for trait in clause.traits]


def said(trait):
    size = f"{trait.character} {trait.min or 0:g}-{trait.max or 0:g} {trait.unit or ''}".strip()
    return f"{trait.structure}: {'not ' * trait.negated}{trait.value or size}{'?' * bool(trait.flags)}"


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("fr", "Arbre atteignant 20 m.", "whole organism: tree; whole organism: height 0-20 m"),
        ("fr", "Pétiole long de 2-4 mm, glabre.", "petiole: length 2-4 mm; petiole: glabrous"),
        ("fr", "Limbe de 5 à 8 cm de long sur 2,5 cm de large.", "blade: length 5-8 cm; blade: width 2.5-2.5 cm"),
        ("fr", "Feuilles inférieures non glauques.", "lower leaf: not glaucous"),
        ("fr", "Corolle à tube blanc, velue.", "tube of corolla: white; corolla: hairy"),
        ("fr", "Ovaire 3-loculaire ; cymes 5-flores.", "ovary: 3-locular; cyme: 5-flowered"),
        ("la", "Folia ovata, 3 cm longa, apice acuta.", "leaf: ovate; leaf: length 3-3 cm; apex of leaf: acute"),
        ("la", "A C. nigra foliis glabris et petalis albis differt.", "leaf: glabrous; petal: white"),
        ("la", "Petala 4 mm lat. Semina nigra.", "petal: width 4-4 mm; seed: black"),
        ("la", "Antherae ellipticae. stylus glaber.", "anther: elliptic; style: glabrous"),
        ("la", "C. nigrae affinis, sed ab ea foliis linearibus floribus albis differt.", "leaf: linear; flower: white"),
        ("la", "Flores 2 mm pedicellati.", "pedicel of flower: length 2-2 mm"),
        ("es", "Hojas de 5 cm de largo, ovadas.", "leaf: length 5-5 cm; leaf: ovate"),
        ("es", "Arbolito de hasta 6 m de alto.", "whole organism: treelet; whole organism: height 0-6 m"),
        ("es", "Láminas de 10-25 cm long. por 1-1,5 mm lat.", "blade: length 10-25 cm; blade: width 1-1.5 mm"),
        ("es", "Flores 5-meras; bayas de 4-5 mm de diám.", "flower: 5-merous; berry: diameter 4-5 mm"),
        ("es", "Lámina cartácea, la base cordada.", "blade: chartaceous; base of blade: cordate"),
        (
            "pt",
            "Árvore 4-9 m alt. Ramos glabros.",
            "whole organism: tree; whole organism: height 4-9 m; branch: glabrous",
        ),
        (
            "pt",
            "Folhas com pecíolo 2-4,5 mm compr., glabro.",
            "petiole of leaf: length 2-4.5 mm; petiole of leaf: glabrous",
        ),
        (
            "pt",
            "Lâmina 9-17 × 3-6 cm, ápice agudo.",
            "blade: length 9-17 cm; blade: width 3-6 cm; apex of blade: acute",
        ),
        ("pt", "Ovário 2-locular; estames 90-120.", "ovary: 2-locular; stamen: count 90-120"),
        ("pt", "Folhas até 45 cm compr.", "leaf: length 0-45 cm"),
    ],
)
def test_sizes_and_states(code, text, expected):
    assert "; ".join(map(said, traits_of(text, code))) == expected


@pytest.mark.parametrize(
    ("code", "text"),
    [("fr", "Feuilles ovales."), ("la", "Folia ovata."), ("es", "Hojas ovadas."), ("pt", "Folhas ovadas.")],
)
def test_the_words_as_written_are_kept(code, text):
    (trait,), (english,) = traits_of(text, code), traits_of("Leaves ovate.", "en")
    assert (trait.organ, trait.value, trait.pato) == (english.organ, english.value, "PATO:0001891")
    assert (trait.language, f"{trait.verbatim_organ} {trait.verbatim_value}.") == (code, text)
    assert text[trait.start : trait.end] == trait.verbatim_value
    assert (english.language, english.verbatim_organ, english.verbatim_value) == (None, None, None)


@pytest.mark.parametrize(
    ("code", "text", "organ", "state"),
    [
        ("fr", "Zorbules glabres. Zorbules rouges. Feuilles plimeuses. Tiges plimeuses.", "zorbule", "plimeuses"),
        ("la", "Zorbulus glaber. Zorbulus ruber. Folia plimosa. Petala plimosa.", "zorbulus", "plimosa"),
        ("es", "Zórbulos glabros. Zórbulos rojos. Hojas plimosas. Flores plimosas.", "zórbulo", "plimosas"),
        ("pt", "Zórbulos glabros. Zórbulos verdes. Folhas plimosas. Flores plimosas.", "zórbulo", "plimosas"),
    ],
)
def test_the_roles_of_unknown_words_are_learned_for_each_language(code, text, organ, state):
    knowledge = learned(text, code)
    assert (knowledge.glossed[code].tag(organ), knowledge.glossed[code].tag(state)) == ("s", "b")
    assert (knowledge.tag(organ), knowledge.tag(state)) == ("?", "?")
    first, *_, last = traits = traits_of(text, code)
    assert (first.organ, first.value, last.value) == (organ, "glabrous", state)
    assert all("untranslated" in trait.flags for trait in traits)


@pytest.mark.parametrize("code", CODES)
def test_a_glossary_is_well_formed(code):
    senses = [sense for sense, _ in entries(code)]
    assert [sense for sense in senses if sense.role not in ROLES or not sense.english] == []
    assert [sense for sense, times in Counter(senses).items() if times > 1] == []
    assert bilingual(code).rules


PIECES = """feuilles folia hojas folhas de à ab et long compr. alt. Ramos ovales pilis apice zorbe
2 3-4 5-flores cm × ( ) , ; . - '"""


@given(st.sampled_from(CODES), st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=14).map(" ".join))
def test_traits_point_into_the_text(code, text):
    assert all(0 <= trait.start <= trait.end <= len(text) for trait in traits_of(text, code))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("fr", "Feuilles ovales."),
        ("fr", "Arbuste de 2 m. Feuilles simples, alternes, ovales, pubescentes. Fruits rouges."),
        ("la", "Folia ovata, 3 cm longa. Flores albi."),
        ("es", "Hojas ovadas, de 5 cm de largo. Flores blancas."),
        ("pt", "Folhas ovadas, 5 cm compr. Flores brancas."),
        (None, "Leaves ovate. Lamina glabrous, 3 cm long."),
    ],
)
def test_a_short_description_shows_its_language(annotate, code, text):
    traits = annotate(f"Salix alba L.\n\n{text}\n", recognizer="crf")["traits"]
    assert {trait.get("language") for trait in traits} == {code}
    assert ("leaf", "ovate") in {(trait["organ"], trait.get("value")) for trait in traits}
