import pytest
from conftest import rows

import kgbuild

# What two floras say, and the character on which they disagree.
CASES = [
    ("Leaves 2–4 cm long.", "Leaves 50–70 mm long.", "length"),
    ("Leaves alternate.", "Leaves opposite or whorled.", "arrangement"),
    ("Stems glabrous.", "Stems densely tomentose.", "pubescence"),
    ("Petals white.", "Petals yellow.", "coloration"),
    ("Leaves linear, entire.", "Leaves ovate, entire.", "outline"),
    ("Stipules absent.", "Stipules present.", "presence"),
    ("Stipules lanceolate.", "Stipules absent.", "presence"),
    ("Stems glaucous.", "Stems not glaucous.", "coating"),
    ("Stamens 5.", "Stamens 10.", "count"),
    ("Leaves linear to orbiculate.", "Leaves ovate.", None),
    ("Leaves ovate.", "Leaves lobed.", None),
    ("Leaves ovate.", "Leaves elliptic.", None),
    ("Leaves linear to orbiculate.", "Leaves elliptic.", None),
    ("Leaves 2–4 cm long.", "Leaves 40–70 mm long.", None),
    ("Leaves 2–4(–6) cm long.", "Leaves 5–7 cm long.", None),
    ("Leaves 2–4+ cm long.", "Leaves 5–7 cm long.", None),
    ("Leaves to 9 cm long.", "Leaves 5–7 cm long.", None),
    ("Leaves 2–4 cm long.", "Leaves 5–7 cm wide.", None),
    ("Basal leaves 2–4 cm long.", "Cauline leaves 5–7 cm long.", None),
    ("Leaves usually alternate.", "Leaves opposite.", None),
    ("Leaves alternate or opposite.", "Leaves opposite.", None),
    ("Leaves glabrous adaxially.", "Leaves tomentose abaxially.", None),
    ("Stems hairy.", "Stems tomentose.", None),
    ("Petals white or yellowish.", "Petals yellow.", None),
    ("Stipules absent or minute.", "Stipules absent.", None),
    ("Stems erect. Stems prostrate.", "Petals 5.", None),
    ("Male. Head 2 mm long.", "Female. Head 3 mm long.", None),
]
NAMES = [f"Carex nigra{chr(97 + at % 26)}{'a' * (1 + at // 26)}" for at in range(len(CASES))]


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    folder = tmp_path_factory.mktemp("floras")
    for side, file in enumerate(("north.txt", "south.txt")):
        text = "".join(f"{name} L.\n\nDescription. {case[side]}\n\n" for name, case in zip(NAMES, CASES, strict=True))
        (folder / file).write_text(text, "utf-8")
    kgbuild.load(folder, folder / ".store", kgbuild.Options(recognizer="crf"))
    return rows(folder / ".store", "disagreements")


@pytest.mark.parametrize(
    ("name", "case"), list(zip(NAMES, CASES, strict=True)), ids=[" ".join(case[:2]) for case in CASES]
)
def test_only_statements_that_exclude_each_other_disagree(found, name, case):
    assert [row["character"] for row in found if row["taxon"] == name] == [case[2]] * bool(case[2])


def test_each_side_has_its_value_sentence_and_citation(found):
    assert {tuple(found[0][f"{part}_{side}"] for part in ("value", "sentence", "citation")) for side in "ab"} == {
        ("2–4 cm", "Leaves 2–4 cm long.", "north.txt"),
        ("50–70 mm", "Leaves 50–70 mm long.", "south.txt"),
    }
