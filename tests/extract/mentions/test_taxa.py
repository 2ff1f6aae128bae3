import pytest


@pytest.fixture
def names(annotate):
    def run(text):
        entities = annotate(text, recognizer="crf").get("entities", [])
        return {each["name"] for each in entities if each.get("name")}

    return run


@pytest.mark.parametrize(
    ("text", "false"),
    [
        ("It falls in the Peperomia subclade.", "Peperomia subclade"),
        ("It belongs to the Drosophila superclade.", "Drosophila superclade"),
        ("The Anopheles gambiae complex is common.", "Anopheles gambiae"),
        ("The Agaricus morphotype is rare.", "Agaricus morphotype"),
        ("Borborema microregion: on rocks.", "Borborema microregion"),
        ("In the Caatinga ecoregion it is rare.", "Caatinga ecoregion"),
        ("The Araucaria phytophysiognomy is open.", "Araucaria phytophysiognomy"),
        ("It grows in the Cerrado biome.", "Cerrado biome"),
        ("It grows in Campo rupestre and Terra firme.", "Campo rupestre"),
        ("It grows in Campo rupestre and Terra firme.", "Terra firme"),
        ("Vernacular names: Palo santo (Peru), Malva rosa (Chile).", "Malva rosa"),
        ("Local name. Yerba buena.", "Yerba buena"),
        ("Nombre común: Flor amarilla, Cola negra.", "Cola negra"),
        ('It is known locally as "Palo blanco" or "Yerba santa".', "Yerba santa"),
        ("Farmers use it, and it is called Oreja negra in Chile.", "Oreja negra"),
        ("It is sold as Erva cidreira (Portuguese).", "Erva cidreira"),
        ("Bursa copulatrix large; Ductus bursae short.", "Bursa copulatrix"),
        ("Bursa copulatrix large; Ductus bursae short.", "Ductus bursae"),
        ("Vesicula seminalis coiled. Pars prostatica short.", "Vesicula seminalis"),
        ("Vesicula seminalis coiled. Pars prostatica short.", "Pars prostatica"),
        ("Lamina dorsalis absent. Corpora allata paired.", "Lamina dorsalis"),
        ("Lamina dorsalis absent. Corpora allata paired.", "Corpora allata"),
        ("Arbor parva. Folia ovata.", "Arbor parva"),
    ],
)
def test_what_only_looks_like_a_name_is_none(names, text, false):
    found = names(f"We studied Quercus robur in the field. {text}")
    assert "Quercus robur" in found
    assert false not in found


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The snail Bursa granularis lives on reefs.", "Bursa granularis"),
        ("The limpet Patella vulgata lives on rocks.", "Patella vulgata"),
        ("It was formerly known as Carex vulgaris in Sweden.", "Carex vulgaris"),
        ("Common name: sedge. It grows with Carex nigra in bogs.", "Carex nigra"),
        ("The common name of Carex nigra is black sedge.", "Carex nigra"),
        ("Os'trea ed'ulis is dredged in Kent.", "Ostrea edulis"),
        ("The shell of My′a arena′ria gapes.", "Mya arenaria"),
        ("Ve´nus mercena´ria is eaten.", "Venus mercenaria"),
        ("Here Quércus álba is common.", "Quercus alba"),
        ("Pecten max'imus swims, and so does P. opercula'ris.", "Pecten opercularis"),
        ("The ladybird Coccinella 7-punctata is common.", "Coccinella septempunctata"),
        ("We found Mentha x piperita in Wales.", "Mentha piperita"),
    ],
)
def test_a_name_is_found(names, text, name):
    assert name in names(text)


@pytest.mark.parametrize(
    "remark",
    [
        "The cross Betula nana × Betula pendula occurs in Latvia.",
        "Betula nana L. x B. pendula Roth was collected in Latvia.",
        "B. nana × pendula grows in Latvia.",
        "Betula nana ×B. pendula is known from Latvia.",
        "In Latvia, Betula nana X Betula pendula has been found.",
        "Hybrids between Betula nana and Betula pendula have been found in Latvia.",
        "The hybrid with Betula nana is known from Latvia.",
    ],
)
def test_a_hybrids_place_goes_to_no_parent(annotate, remark):
    found = annotate(f"Betula pubescens Ehrh.\n\nDistribution. Norway.\n\nRemarks. {remark}\n", recognizer="crf")
    records = [*found.get("distributions", []), *found.get("occurrences", [])]
    places = {(each["scientificName"], each.get("countryCode")) for each in records}
    assert places - {("Betula nana × Betula pendula", "LV")} == {("Betula pubescens", "NO")}


def test_a_place_in_a_common_name_is_no_locality(annotate):
    found = annotate("Cirsium arvense grows in Norway, where Canada thistle is a weed.", recognizer="crf")
    assert "Canada thistle" in [each["text"] for each in found["entities"] if each["type"] == "Taxon"]
    assert [each["locality"] for each in found["distributions"] if "locality" in each] == ["Norway"]
