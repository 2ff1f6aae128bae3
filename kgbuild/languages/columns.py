"""What the heading of a column says that it holds: a Darwin Core term, or a character of an organ."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from kgbuild.core.model import Name
from kgbuild.core.tables import words
from kgbuild.knowledge.lexicon import glossary
from kgbuild.languages.inflection import singular
from kgbuild.languages.language import Language
from kgbuild.languages.scientific_names import is_plausible, parse_name

RecordKind = Literal["occurrence", "distribution"]
NAME_TERMS = ("taxon", "genus", "authorship", "family", "kingdom", "page", "infraspecificEpithet", "taxonRank")
PLACE_TERMS = words(
    "country countryCode stateProvince county municipality island waterBody locality verbatimLocality locationID"
)
SPECIMEN_TERMS = words("catalogNumber recordNumber voucher institutionCode collectionCode typeStatus")
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
"""The letters, figures and brackets of full width, which East Asian keyboards type."""
_OF_AN_EVENT = words("basisOfRecord occurrenceID recordedBy decimalLatitude verbatimCoordinates") | SPECIMEN_TERMS
_DATES = words("eventDate verbatimEventDate year")
_MARKERS = {"subspecies": "subsp.", "variety": "var.", "form": "f.", "forma": "f."}
_ASIDE = re.compile(r"[(\[] ([^()\[\]]*) [)\]]", re.VERBOSE)
_WORD = re.compile(r"[A-Z]?[a-zµ]+ | [A-Z]+(?![a-z]) | [^\s_.,:*†-]", re.VERBOSE)
_NUMBERING = re.compile(r"^\d{1,3}[.)] ")
_HEMISPHERE = re.compile(r"[ _(\[°]+([NSEW])[)\]]?$")
_LONGEST_HEADING = 100


class Column(NamedTuple):
    """A column with neither a `term` nor a `subject` is not read."""

    heading: str
    term: str | None = None
    subject: str | None = None
    """The words that name the organ. They are empty if the cells name their own."""
    character: str | None = None
    unit: str | None = None
    """Of length, or the hemisphere of a coordinate."""
    bound: str | None = None
    """ "min" or "max", if the cells hold only one end of a range."""
    sex: str | None = None


def key_of(heading: str) -> str:
    return "".join(filter(str.isalnum, heading.strip().rstrip(":").rpartition(":")[2].lower()))


def meaning_of(cell: str, meanings: Mapping[str, Collection[str]]) -> str | None:
    key = key_of(cell.rpartition("/")[2] if cell.startswith("http") else cell.replace(":", ""))
    return next((meaning for meaning, forms in meanings.items() if key in forms), None)


def read_headings(headings: Sequence[str], language: Language) -> list[Column]:
    """Of several columns for one term, the one with the term's own name or else its likeliest heading is read."""
    columns, known = [read_heading(heading, language) for heading in headings], _terms(language)
    best: dict[str | None, int] = {}
    for i in sorted(range(len(columns)), key=lambda i: known.get(key_of(headings[i]), ("", len(known)))[1]):
        best.setdefault(columns[i].term, i)
    if "year" in best and not _is_year_of_event(best, headings):
        del best["year"]
    if kind_of_records(best):
        columns = [Column(each.heading) if _may_be_no_organ(each, language) else each for each in columns]
    return [
        each if not each.term or best.get(each.term) == i else Column(each.heading) for i, each in enumerate(columns)
    ]


def _may_be_no_organ(column: Column, language: Language) -> bool:
    """Beside records, "Shelf", "Zone" or "Ring" alone is seldom the organ of that name."""
    if not column.subject or column.character or column.subject.endswith("="):
        return False
    organ = singular(column.subject.split()[-1], language)
    return organ not in language.anatomy.only_plants and organ not in language.anatomy.only_animals


def _is_year_of_event(places: Mapping[str | None, int], headings: Sequence[str]) -> bool:
    """A year may as well be that of the name or of a source."""
    before = key_of(headings[places["year"] - 1]) if places["year"] else ""
    telling = {"month", "individualCount", "locality", *_OF_AN_EVENT}
    return not telling.isdisjoint(places) and "author" not in before


@lru_cache(maxsize=4096)
def read_heading(heading: str, language: Language) -> Column:
    if len(heading) > _LONGEST_HEADING:
        return Column(heading)
    plain = _NUMBERING.sub("", heading.translate(NARROW).replace("μ", "µ"))
    if key_of(plain) in language.columns.chromosomes:
        return Column(heading, subject="2n =")
    asides = [word for aside in _ASIDE.findall(plain) for word in _WORD.findall(aside)]
    own = [word.lower() for word in _WORD.findall(_ASIDE.sub(" ", plain))]
    if len(own) > 1 and _unit(own[-1:], language):
        asides, own = [*asides, own[-1]], own[: -2 if own[-2] == "in" else -1]
    unit = _unit(asides, language)
    for form in (plain, _ASIDE.sub("", plain), "".join(own), _HEMISPHERE.sub("", plain)):
        if known := _terms(language).get(key_of(form)):
            return Column(heading, known[0], unit=_unit_of_term(known[0], plain, unit))
    return _trait_column(
        heading, own + [word.lower() for word in asides if not _unit([word], language)], unit, language
    )


@cache
def _terms(language: Language) -> dict[str, tuple[str, int]]:
    """For each heading, its term and its place among that term's headings."""
    known = {term.lower(): (term, 0) for term in (*language.columns.as_typed, *language.columns.terms)}
    for term, forms in language.columns.terms.items():
        known |= {form: (term, place) for place, form in enumerate(forms.split(), 1)}
    return known


def _unit(found: Sequence[str], language: Language) -> str | None:
    """In "(in mm)", "in" is no inch."""
    units = [language.measures.units.get(word.lower().replace("masl", "m")) for word in found]
    return next((unit for unit in units if unit and unit != "line" and (unit != "in" or len(found) == 1)), None)


def _unit_of_term(term: str, heading: str, unit: str | None) -> str | None:
    if term.startswith("decimal"):
        return side[1] if (side := _HEMISPHERE.search(heading)) else None
    return unit or ("m" if key_of(heading).endswith("inmeters") else None)


def _trait_column(heading: str, said: list[str], unit: str | None, language: Language) -> Column:
    """Every word must be understood, or "Leaf length SD" and "Plot width" would pass for traits."""
    forms = language.columns
    if character := forms.of_the_whole.get("".join(said)):
        return Column(heading, subject=language.columns.whole_name, character=character)
    characters = {**language.measures.dimensions, **forms.characters, **dict.fromkeys(forms.counting, "count")}
    named = {characters[word] for word in said if word in characters}
    bounds = {forms.bounds[word] for word in said if word in forms.bounds}
    sexes = {word: sex for word in said if len(word) > 1 and (sex := meaning_of(word, forms.sexes))}
    rest = [word for word in said if not any(word in each for each in (characters, forms.bounds, forms.filler, sexes))]
    rest = [word for i, word in enumerate(rest) if word not in forms.joining or 0 < i < len(rest) - 1]
    if named == {"length", "width"} and "×" in heading.replace(" x ", "×") and said.index("length") < len(said) - 2:
        named, rest = {"size"}, [word for word in rest if word not in ("x", "×")]
    character = next(iter(named), "size" if unit else None)
    if len(named) > 1 or len(sexes) > 1 or not (_is_organ(rest, language) or (not rest and named and unit)):
        return Column(heading)
    if sexes and rest and singular(rest[-1], language) in language.anatomy.only_plants:  # "Male flowers"
        rest, sexes = [*sexes, *rest], {}
    subject = forms.whole_name if forms.whole.issuperset(rest) else " ".join(rest)
    bound = bounds.pop() if len(bounds) == 1 else None
    return Column(heading, None, subject, character, unit, bound, next(iter(sexes.values()), None))


def _is_organ(said: Sequence[str], language: Language) -> bool:
    said = [word for word in said if word not in language.columns.joining]
    organs = [singular(word, language) in glossary().organs for word in said]
    narrowed = all(organ or word in glossary().modifiers for word, organ in zip(said, organs, strict=True))
    vague = len(said) == 1 and singular(said[0], language) in language.anatomy.vague | language.anatomy.collectives
    return bool(said) and organs[-1] and narrowed and not vague


def kind_of_records(terms: Collection[str | None]) -> RecordKind | None:
    """What a table with these columns lists. A checklist may have the date of a first record."""
    placed, dated = not PLACE_TERMS.isdisjoint(terms), not _DATES.isdisjoint(terms)
    checklist = "establishmentMeans" in terms or "pathway" in terms
    if not _OF_AN_EVENT.isdisjoint(terms) or placed + dated + ("individualCount" in terms) - checklist >= 2:
        return "occurrence"
    return "distribution" if placed else None


def name_in(about: Mapping[str, str], language: Language) -> tuple[str, Name | None]:
    """A row's name as written and as parsed, from its cells by `NAME_TERMS`. The genus may be abbreviated."""
    genus = about.get("genus", "") if about["taxon"].lstrip("× ")[:1].islower() else ""
    author, lower = about.get("authorship", ""), about.get("infraspecificEpithet", "")
    taxon = re.sub(r"</?\w{1,6}>|&nbsp;|[*_]", " ", about["taxon"])  # italics, as HTML or Markdown
    if lower and lower not in taxon:
        taxon += f" {_MARKERS.get(about.get('taxonRank', '').lower(), '')} {lower}"
    written = " ".join(f"{genus} {taxon} {'' if author in taxon else author}".split())
    name = parse_name(language.columns.cultivar.sub("", written)) if taxon else None
    if not name or (
        language.dictionary.is_word(name.canonical.split()[0].lower()) and not is_plausible(name, language)
    ):
        return written, None
    kingdom, family = (about.get(rank, "").title() or None for rank in ("kingdom", "family"))
    return written, replace(name, kingdom=kingdom, family=family)
