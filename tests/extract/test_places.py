from collections import Counter

import pytest

from kgbuild.extract.values.places import Evidence, candidates, find_places, locate
from kgbuild.languages.language import language_for

ENGLISH = language_for()


@pytest.mark.parametrize(
    ("phrases", "code", "state"),
    [
        ("Victoria|British Columbia", "CA", "British Columbia"),
        ("AUSTRALIA|Victoria|Otway Ranges", "AU", "Victoria"),
        ("Maine|Norway", "US", "Maine"),
        ("Lebanon, Oregon", "US", "Oregon"),
        ("Western Australia|Denmark", "AU", "Western Australia"),
        ("PERU|Loreto|Indiana", "PE", "Loreto"),
        ("Ohio|Poland Township", "US", "Ohio"),
        ("California|South Coast", "US", "California"),
        ("U.S.A.|Georgia", "US", "Georgia"),
        ("Georgia|Clarke Co.|Athens", "US", "Georgia"),
        ("GEORGIA|Kakheti", "GE", "K'akheti"),
        ("Georgia", None, None),
        ("New Guinea|Morobe Province", "PG", "Morobe"),
        ("New Guinea", None, None),
        ("Guinée équatoriale", "GQ", None),
        ("Congo|Katanga", "CD", None),
        ("Congo", None, None),
        ("Congo (Kinshasa)", "CD", None),
        ("RÉPUBLIQUE DÉMOCRATIQUE DU CONGO", "CD", None),
        ("FRANCE|Guadeloupe|Basse-Terre", "GP", None),
        ("USA: Puerto Rico", "PR", None),
        ("Deutsch-Neuguinea", "PG", None),
        ("Österreich", "AT", None),
        ("PANAMÁ. Coclé: El Valle", "PA", "Coclé"),
        ("Estados Unidos|Texas", "US", "Texas"),
        ("VIETNAM|Lam Dong Prov.", "VN", "Lâm Đồng"),
        ("Brazil|Amazonas|Fazenda Colombia", "BR", "Amazonas"),
        ("Amazonas", None, None),
        ("Niger State", "NG", "Niger"),
        ("Peruvian Andes", "PE", None),
        ("Caprivi Strip", "NA", None),
        ("US!", None, None),
        ("Gulf of Guinea", None, None),
        ("Michigan|Thailand", None, None),
    ],
)
def test_a_citation_is_placed_by_all_its_names(phrases, code, state):
    terms = locate(phrases.split("|"), ENGLISH).terms
    assert (terms.get("countryCode"), terms.get("stateProvince")) == (code, state)


@pytest.mark.parametrize(
    ("phrase", "given", "code", "evidence"),
    [
        ("Kenya", {"before": "TZ"}, "KE", Evidence.NAMED),
        ("Sarawak", {"before": "ID"}, "MY", Evidence.IMPLIED),
        ("Amazonas", {"before": "VE"}, "VE", Evidence.SUPPORTED),
        ("Amazonas", {"point": (-5.8, -77.9)}, "PE", Evidence.SUPPORTED),
        ("New Guinea", {"point": (-4.0, 138.9)}, "ID", Evidence.SUPPORTED),
        ("Peru", {"point": (13.5, 72.0)}, "PE", Evidence.NAMED),
        ("ridge above the sawmill", {"before": "EC"}, "EC", Evidence.INHERITED),
        ("ridge above the sawmill", {"before": "EC", "point": (47.0, 11.0)}, None, Evidence.NONE),
        ("ridge above the sawmill", {"context": [Counter(EC=2), Counter(EC=9, PE=1)]}, "EC", Evidence.ASSUMED),
        ("ridge above the sawmill", {"context": [Counter(EC=2, PE=1)]}, None, Evidence.NONE),
    ],
)
def test_the_evidence_for_a_country(phrase, given, code, evidence):
    found = locate([None, phrase], ENGLISH, **given)
    assert (found.terms.get("countryCode"), found.evidence) == (code, evidence)


@pytest.mark.parametrize(
    ("name", "identifier"),
    [("Ariz.", "ISO:US-AZ"), ("Sabah", "ISO:MY-12"), ("Borneo", "TDWG:BOR"), ("Java", "TDWG:JAW"), ("Luzon", "")],
)
def test_location_identifiers(name, identifier):
    assert max(candidates(name, ENGLISH), key=lambda place: place.standing).location_id == identifier


def test_names_in_running_text():
    text = "Guinea-Bissau, Andaman Is., the Bolivian Andes, Sea of Japan, Congo River, Kenya-Uganda and Goa."
    assert [text[start:end] for start, end in find_places(text, 0, len(text), ENGLISH)] == [
        *("Guinea-Bissau", "Andaman Is.", "Bolivian Andes", "Sea of Japan", "Kenya", "Uganda", "Goa")
    ]


def test_a_direction_with_no_capital_is_no_part_of_a_name():
    assert locate(["central Finland"], ENGLISH).terms == {"country": "Finland", "countryCode": "FI"}


def test_a_name_before_an_organism_is_a_place_only_in_a_habitat():
    text = "Texas toad and Virginia creeper, in Madeira laurel forest"
    assert [text[start:end] for start, end in find_places(text, 0, len(text), ENGLISH)] == ["Madeira"]
