import csv
import re
import shutil
import subprocess

import dendropy
import pytest

import kgbuild


def table(folder, path, **options):
    kgbuild.Store(folder).export_matrix(path, **options)
    return {row["taxon"]: row for row in csv.DictReader(path.open(encoding="utf-8"))}


def test_csv(loaded, tmp_path):
    taxa = table(loaded, tmp_path / "m.csv")
    assert taxa["Arnica montana"]["corolla: length (mm)"] == "18 to 30"
    assert taxa["Bellis perennis"]["corolla: coloration"] == "pink; white"
    assert taxa["Arnica cordifolia"]["face of blade of leaf: coating"] == "not glaucous"
    assert taxa["Aphaenogaster senilis"]["male: eye: size"] == "large"
    assert taxa["Arnica montana"]["leaf: arrangement"] == ""


def test_inheriting_fills_gaps_only(loaded, tmp_path):
    taxa = table(loaded, tmp_path / "m.csv", inherit=True, within="Arnica")
    assert list(taxa) == ["Arnica", "Arnica cordifolia", "Arnica montana"]
    assert taxa["Arnica montana"]["leaf: arrangement"] == "opposite (inherited)"
    assert taxa["Arnica montana"]["corolla: coloration"] == "yellow"


def test_nexus_is_read_back_by_dendropy(cli, loaded, tmp_path):
    cli("export", "matrix", "m.nex", "--store", loaded)
    matrix = dendropy.StandardCharacterMatrix.get(path=tmp_path / "m.nex", schema="nexus")
    taxa = table(loaded, tmp_path / "m.csv")
    assert [taxon.label for taxon in matrix] == list(taxa)
    colour = list(taxa["Bellis"])[1:].index("corolla: coloration")
    assert matrix["Arnica montana"][colour] is matrix["Tussilago farfara"][colour]
    assert len(matrix["Bellis perennis"][colour].fundamental_states) == 2
    assert matrix["Leptaena"][colour].symbol == "?"


def test_a_character_with_more_states_than_symbols_is_split(tmp_path):
    text = "".join(
        f"Carex nigra{chr(97 + i // 9)}{chr(97 + i % 9)}a L.\n\nLeaves {i + 4}-lobed, green.\n\n" for i in range(40)
    )
    (tmp_path / "a.txt").write_text(text)
    kgbuild.load(tmp_path / "a.txt", tmp_path / "s")
    kgbuild.Store(tmp_path / "s").export_matrix(tmp_path / "m.nex")
    matrix = dendropy.StandardCharacterMatrix.get(path=tmp_path / "m.nex", schema="nexus")
    assert len({row.symbols_as_string() for row in matrix.values()}) == 40


def test_a_failed_export_keeps_the_earlier_file(loaded, tmp_path):
    (tmp_path / "m.csv").write_text("earlier")
    with pytest.raises(kgbuild.KgbuildError, match="no traits for Quercus"):
        kgbuild.Store(loaded).export_matrix(tmp_path / "m.csv", within="Quercus")
    assert (tmp_path / "m.csv").read_text() == "earlier"


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    """Sizes over many powers of ten, many states, words among numbers, and names that are not plain."""
    folder = tmp_path_factory.mktemp("awkward")
    names = ["Mentha × piperita", "Carex nigra var. alba", "Capsella bursa-pastoris"]
    names += [f"Carex nigra{letter}a" for letter in "bcdefghijk"]
    text = "".join(
        f"{name} L.\n\nLeaves {at + 3}-lobed, {min(3**at, 15000)}–{min(2 * 3**at, 18000)} mm long. "
        f"Stamens {at or 'numerous'}.\n\n"
        for at, name in enumerate(names)
    )
    (folder / "a.txt").write_text(text, "utf-8")
    kgbuild.load(folder / "a.txt", folder / "s", kgbuild.Options(recognizer="crf"))
    return folder / "s"


def test_size_classes_rise_and_are_declared_ordered(awkward, tmp_path):
    kgbuild.Store(awkward).export_matrix(tmp_path / "m.nex")
    text = (tmp_path / "m.nex").read_text("utf-8")
    number, labels = re.search(r"(\d+) 'leaf: length \(mm\)' / (.*)", text).groups()
    limits = [float(each) for pair in re.findall(r"'(\S+) to under (\S+)'", labels) for each in pair]
    assert len(limits) == 12
    assert limits == sorted(limits)
    for declared in ("ord", "ordered"):
        assert number in re.search(rf"{declared}: (.*);", text)[1].split()
    matrix = dendropy.StandardCharacterMatrix.get(data=text, schema="nexus")
    assert {"Mentha piperita", "Capsella bursa pastoris"} <= {taxon.label for taxon in matrix}
    assert matrix["Mentha piperita"][int(number) - 1].symbol == "0"
    assert matrix["Carex nigraka"][int(number) - 1].symbol == "5"


@pytest.mark.skipif(not shutil.which("mb"), reason="needs MrBayes")
@pytest.mark.parametrize("source", ["loaded", "awkward"])
def test_mrbayes_analyses_the_nexus(source, request, tmp_path):
    kgbuild.Store(request.getfixturevalue(source)).export_matrix(tmp_path / "m.nex")
    commands = "set autoclose=yes\nexecute m.nex\nmcmc ngen=10 nruns=1 nchains=1\nquit\n"
    said = subprocess.run(["mb"], input=commands, cwd=tmp_path, capture_output=True, text=True, timeout=120).stdout
    assert "Error" not in said
    assert "Setting characters to ordered" in said
    assert "Analysis completed" in said
