"""The closed word classes of descriptions. These hold no organ and no state, so `--no-lexicon` keeps them."""

from kgbuild.core.tables import words

PREPOSITIONS = words("""
    about above across after against along alongside among amongst around as at before behind below beneath beside
    between beyond by despite during except excepting excluding for from in including inside into near of off on onto
    outside over past per than through throughout toward towards under underneath until unto upon versus via vs when
    where which whereas while with within without that if because though although unless whose since so like plus
""")
CONJUNCTIONS = words("and or but nor then yet &")
DETERMINERS = words("""
    a an the each both all any some its their this these every either neither other others such another
""")
PRONOUNS = words("it they those them ones there we i he")
NEGATIONS = words("not no never non")
AUXILIARIES = words("is are was were be being been has have had having may can might does do becoming become becomes")
FREQUENCIES = words("""
    always usually often sometimes rarely seldom occasionally frequently commonly mostly generally normally typically
    infrequently mainly predominantly exceptionally chiefly probably possibly apparently perhaps
""")
ADVERBS = words("""
    very more less most least much somewhat rather quite almost well also only too still just even ± otherwise already
    soon later late ca c approx circa up etc hence thus however therefore together again far once twice thrice ever
    apart away half else elsewhere forward forwards backward backwards upward upwards downward downwards inward
    inwards outward outwards anterad posterad dorsad ventrad laterad mesad distad basad caudad cephalad overall
""")
NOT_ADVERBS = words("""
    woolly wooly scaly bristly prickly curly mealy belly family subfamily friendly singly crinkly wrinkly spindly oily
    gristly pimply frilly knobbly cobbly pearly steely shelly jelly
""")
CHARACTERS = words("""
    length width height breadth depth diameter diam thickness size outline profile shape color colour coloration
    colouration texture number ratio view aspect appearance habit form distance measurement dimension weight index
    circumference dbh proportion stature pattern
""")
LIFE_FORMS = words("""
    plant herb shrub subshrub undershrub shrublet tree treelet vine liana liane climber epiphyte bush annual biennial
    perennial animal species organism habitus
""")
"""Subjects that stand for the whole organism."""


def is_adverb(word: str) -> bool:
    derived = word.endswith("ly") and len(word) > 4 and word.rpartition("-")[2] not in NOT_ADVERBS
    return derived or word in ADVERBS or word in FREQUENCIES


def is_character(word: str) -> bool:
    return word in CHARACTERS or word.removesuffix("s") in CHARACTERS
