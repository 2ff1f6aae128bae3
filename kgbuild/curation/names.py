"""The names that a curator types: those of the store's taxa, and new ones."""

import re
from collections.abc import Iterable
from dataclasses import replace

from pyoxigraph import Literal, Store
from rapidfuzz import fuzz, process, utils

from kgbuild.core.errors import KgbuildError
from kgbuild.core.model import Name
from kgbuild.graph import shacl
from kgbuild.graph.mapping import document_iri, usage_row
from kgbuild.graph.nodes import Minter, Node, iri
from kgbuild.languages.language import language_for
from kgbuild.languages.scientific_names import implied_parent, match_name, parse_name
from kgbuild.store.database import node_at, select, subjects
from kgbuild.store.facts import Facts
from kgbuild.store.manifest import Manifest

_MOST_LISTED, _MOST_SUGGESTED, _LIKE = 20, 8, 75


class Names:
    def __init__(self, database: Store, manifest: Manifest) -> None:
        self._database, self._manifest = database, manifest
        named = "?t kg:canonicalName ?bare ; dwc:scientificName ?full MINUS { ?t kg:implied true }"
        rows = list(select(database, f"SELECT ?t ?bare ?full {{ {named} }}"))
        self._taxa = {fold(row[form].value): row["t"] for form in ("full", "bare") for row in rows}
        self._canonical = sorted(row["bare"].value for row in rows)

    def find(self, typed: str) -> Node | None:
        """In any case, with or without an author. "Arnica Montanna" is not taken for the genus with an author."""
        parsed = parse_name(typed)
        forms = [typed, parsed.canonical] if parsed and " " in parsed.canonical else [typed]
        taxon = next(filter(None, (self._taxa.get(fold(form)) for form in forms)), None)
        return node_at(self._database, taxon) if taxon else None

    def require(self, typed: str) -> Node:
        if taxon := self.find(typed):
            return taxon
        self._refuse_rejected(typed)
        like = process.extract(
            typed, self._canonical, scorer=fuzz.WRatio, processor=utils.default_process, limit=_MOST_SUGGESTED
        )
        near = [name for name, score, _ in like if score >= _LIKE]
        hint = f"did you mean one of these?{listed(near)}" if near else "`kgbuild review treatments` lists the treated"
        raise KgbuildError(f"the store has no taxon '{typed}'; {hint}")

    def for_treatment(self, typed: str, old: Node, rank: str | None, parent: str | None) -> tuple[Name, Name | None]:
        """The name, and its parent, for a treatment that is now of the taxon `old`."""
        name, former = self._name(typed, rank), name_of(old)
        known = self.find(name.canonical)
        if name.authorship and " " not in name.canonical and " " in former.canonical and not (rank or self.find(typed)):
            raise KgbuildError(
                f"'{typed}' reads as the {name.rank} {name.canonical} by {name.authorship}; "
                "write an epithet in lower case, or give the rank"
            )
        implied = implied_parent(name)
        above = self._name(parent, None) if parent else implied and self._known(implied)
        name, above = self._within(name, former.kingdom), above and self._within(above, former.kingdom)
        if above and above.canonical == name.canonical:
            raise KgbuildError(f"{name.canonical} cannot be its own parent")
        if not above and not (known and _is_headed(known)) and _is_headed(old) and name.rank == former.rank:
            kept = Facts(self._database).follow(old, "kg:parent")
            above = name_of(kept) if kept.values and kept.get("kg:canonicalName") != name.canonical else None
        same_genus = name.canonical.split()[0] == former.canonical.split()[0]
        family = name.family or (above and above.family) or (former.family if same_genus else None)
        kingdom = name.kingdom or (above and above.kingdom) or former.kingdom
        return replace(name, kingdom=kingdom, family=family), above and replace(above, kingdom=above.kingdom or kingdom)

    def _within(self, name: Name, kingdom: str | None) -> Name:
        """Of homonyms, the one in this kingdom."""
        namesakes = subjects(self._database, iri("kg:canonicalName"), Literal(name.canonical))
        found = (name_of(node_at(self._database, each)) for each in namesakes if name.kingdom not in (None, kingdom))
        return next((each for each in found if each.kingdom == kingdom), name)

    def _name(self, typed: str, rank: str | None) -> Name:
        taxon = self._taxa.get(fold(typed))
        name = name_of(node_at(self._database, taxon)) if taxon else self._known(_parsed(typed))
        self._refuse_rejected(name.canonical)
        if rank and rank.lower() != name.rank:
            if self.find(name.canonical):
                raise KgbuildError(f"the store has {name.canonical} as a {name.rank}, not as a {rank}")
            name = replace(name, rank=rank.lower())
        usage = usage_row(Minter(), document_iri(Minter(), ""), name).node()
        if violation := next(shacl.check([usage], {usage.all("kg:usageOf")[0]: [iri("dwc:Taxon")]}), None):  # type: ignore[dict-item]
            raise KgbuildError(f"'{violation.value}' breaks the rule {violation.rule}")
        return name

    def _known(self, name: Name) -> Name:
        """As the store has it, unless this one brings the author that it lacks."""
        if not (taxon := self.find(name.canonical)):
            return name
        stored = name_of(taxon)
        if name.authorship and not stored.authorship:
            return replace(stored, scientific=name.scientific, authorship=name.authorship)
        return stored

    def _refuse_rejected(self, typed: str) -> None:
        for name, rejection in self._manifest.rejections.items():
            if fold(name) == fold(typed):
                raise KgbuildError(f"{name} is rejected; `kgbuild review undo {rejection.identifier}` takes that back")


def _is_headed(taxon: Node) -> bool:
    """Whether a treatment, and not the backbone, gives it a parent. Earlier releases stated no source."""
    sources = {each.value for each in taxon.all("kg:parentSource")} or {"heading"}
    return bool(taxon.all("kg:parent")) and bool(sources & {"heading", "name"})


def name_of(taxon: Node) -> Name:
    return Name(
        taxon.get("kg:canonicalName") or "",
        taxon.get("dwc:scientificName") or "",
        taxon.get("dwc:taxonRank") or "",
        taxon.get("dwc:scientificNameAuthorship"),
        kingdom=taxon.get("dwc:kingdom"),
        family=taxon.get("dwc:family"),
    )


def _parsed(typed: str) -> Name:
    words = " ".join(typed.split())
    match = match_name(words, language_for(), trusting=True)
    if not match or re.match(r"\w{1,3}\.", words) or match.name.qualifier:
        raise KgbuildError(f"'{typed}' is no scientific name with its genus spelled out, such as 'Carex nigra L.'")
    if rest := words[match.end :].strip(" .,"):
        raise KgbuildError(f"'{rest}' cannot be read as part of the name {match.name.scientific}; leave it out")
    return match.name


def fold(words: str) -> str:
    return " ".join(words.casefold().split())


def listed(candidates: Iterable[str]) -> str:
    """For the end of a message, one to a line."""
    lines = list(candidates)
    more = [f"and {len(lines) - _MOST_LISTED:,} more"] if lines[_MOST_LISTED:] else []
    return "".join(f"\n  {line}" for line in (*lines[:_MOST_LISTED], *more))
