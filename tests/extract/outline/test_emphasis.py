from kgbuild.core.model import Emphasis, Markup, Section
from kgbuild.extract.outline.treatments import outline
from kgbuild.languages.language import language_for

DESCRIPTION = "Description. Stems erect, 10-50 cm tall. Leaves linear, 3-5 mm wide, glabrous. Fruits brown, ovoid."


def treated(*paragraphs):
    """A paragraph is in bold as far as a "*", and is a caption if it starts with ">"."""
    text, emphasis, sections = "", [], []
    for paragraph in paragraphs:
        words = paragraph.lstrip(">").replace("*", "")
        emphasis += [Emphasis(len(text), len(text) + paragraph.index("*"), True, True)] if "*" in paragraph else []
        sections += [Section(len(text), len(text) + len(words), "caption", "table")] * paragraph.startswith(">")
        text += f"{words}\n\n"
    found = outline(text, language_for(), Markup(sections=tuple(sections), emphasis=tuple(emphasis)))
    return [each.name.canonical for each in found.treatments]


def test_a_name_in_bold_heads_a_treatment_even_with_its_page_cited():
    cited = ["Carex flava* L., Sp. Pl. 2: 975. 1753.", "Carex oederi* Retz., Fl. Scand. Prodr.: 179. 1779."]
    assert treated("Carex nigra* (L.) Reichard", DESCRIPTION, *cited) == ["Carex nigra", "Carex flava", "Carex oederi"]


def test_where_headings_are_bold_a_plain_name_needs_facts_of_its_own():
    first = ["Carex nigra* (L.) Reichard", "Carex goodenowii J. Gay", DESCRIPTION]
    assert treated(*first, "Carex flava L.") == ["Carex nigra"]
    assert treated(*first, "Carex flava L.", DESCRIPTION) == ["Carex nigra", "Carex flava"]


def test_a_name_in_a_table_heads_nothing():
    assert treated("Carex nigra (L.) Reichard", DESCRIPTION, ">Carex flava L.", DESCRIPTION) == ["Carex nigra"]


def test_excluded_names_and_titles_of_works_head_nothing():
    after = ["Carex uncinata L.f. = Uncinia uncinata (L.f.) Kük.", "Lid J. 1952. Carex flava L."]
    assert treated("49-bis. Carex nigra (L.) Reichard", DESCRIPTION, *after) == ["Carex nigra"]
