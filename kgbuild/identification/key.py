"""The key of one store: its species, and the evidence on each character."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray
from pyoxigraph import Store

from kgbuild.core.errors import UsageError
from kgbuild.identification.answers import WHOLE_ORGAN, Answer, read_answer
from kgbuild.identification.characters import COUNT, PRESENCE, Character, character_of, wider
from kgbuild.identification.evidence import WRONG, Clue, Evidence, Lineages
from kgbuild.identification.fitting import AGAINST, Floats
from kgbuild.identification.species import read_species
from kgbuild.identification.statements import Statement, column, read_statements, with_presence
from kgbuild.identification.whereabouts import Whereabouts

Mask = NDArray[np.bool_]
_OF_A_KIND, _OF_THE_WHOLE = 0.7, 0.4
"""The weight of what is said of basal leaves for a question on leaves, and the other way round."""
_WARMED = 400


class Key:
    def __init__(self, database: Store, statements: list[Statement] | None = None) -> None:
        """Knows all that the store states, or only the `statements` given."""
        self.database = database
        statements = read_statements(database) if statements is None else statements
        self.species = read_species(database, {each.taxon for each in statements})
        self._lineages = Lineages(self.species)
        self._stated: dict[Character, list[Statement]] = defaultdict(list)
        for each in with_presence([each for each in statements if each.taxon in self._lineages.reached]):
            if bool(each.state) != each.character.is_number or each.character.name.endswith("ratio"):
                self._stated[each.character].append(each)
        self._kinds: dict[Character, list[Character]] = defaultdict(list)
        for character in self._stated:
            for whole in wider(character):
                self._kinds[whole].append(character)
        self.characters = sorted(self._stated.keys() | {each for each in self._kinds if each.structure == "flower"})
        rows = [self._lineages.rows(self.stated(each)) for each in self.characters]
        self._rows = np.concatenate([np.zeros(0, np.intp), *rows])
        self._columns = np.repeat(np.arange(len(rows)), [len(each) for each in rows])
        self.evidence = lru_cache(maxsize=4096)(self._evidence)
        self._weakened = lru_cache(maxsize=4096)(self._weaken)
        self.clue = lru_cache(maxsize=512)(self._clue)
        self.place_clue = lru_cache(maxsize=64)(self._place_clue)
        self.month_clue = lru_cache(maxsize=12)(self._month_clue)

    def warm(self) -> None:
        deque(self.fill(), maxlen=0)

    def fill(self) -> Iterator[object]:
        """Work out the tables of the most described characters, which are the slowest, one at a time."""
        everywhere = np.ones(len(self.species))
        for at in np.argsort(-self.coverage(everywhere))[:_WARMED]:
            yield self.evidence(self.characters[at]).information(everywhere)
        yield self.whereabouts.in_place("Norway")  # reads the gazetteer

    @cached_property
    def whereabouts(self) -> Whereabouts:
        return Whereabouts(self.database, self.species)

    @cached_property
    def names(self) -> dict[str, str]:
        return column(self.database, "kg:canonicalName")

    def character(self, structure: str, name: str) -> Character:
        """The question that a description's or an address's own words belong to."""
        of_animal = character_of(structure, name, plant=False)
        return of_animal if of_animal in self._stated else character_of(structure, name)

    def read(self, typed: str) -> Answer:
        """From "leaf length=3 cm", or an address's "leaf|length|30". Raises `UsageError` if nothing is stated on it."""
        asked, _, value = typed.rpartition("=" if "=" in typed else "|")
        parts = asked.lower().replace("|", " ").replace(":", " ").replace("_", " ").split()
        if len(parts) < 2:
            raise UsageError(f"write “{typed}” as an organ, a character and a value, such as “leaf shape=ovate”")
        for cut in range(1, len(parts)):
            character = self.character(" ".join(parts[:cut]), "_".join(parts[cut:]))
            if character in self._stated or character in self._kinds or character.name == WHOLE_ORGAN:
                return read_answer(character, value)
        close = get_close_matches(" ".join(parts), map(str, self.characters))
        raise UsageError(f"nothing is stated on “{' '.join(parts)}”" + f"; try {', '.join(close)}" * bool(close))

    @cached_property
    def groups(self) -> list[str]:
        """The names of the taxa that hold several species."""
        counts = Counter(taxon for each in self.species for taxon in each.above)
        return sorted(self.names[taxon] for taxon, count in counts.items() if count > 1)

    def group(self, name: str) -> Mask:
        """The species under a taxon, or all of them for no name."""
        wanted = " ".join(name.split()).casefold()
        taxa = {taxon for taxon, each in self.names.items() if each.casefold() == wanted} if wanted else set()
        found = np.array([not wanted or not taxa.isdisjoint((each.iri, *each.above)) for each in self.species], bool)
        if wanted and not found.any():
            raise UsageError(f"the store describes no species of “{name}”")
        return found

    def stated(self, character: Character) -> list[Statement]:
        """What is said of the organ, or of a part or kind of it."""
        kinds = self._kinds.get(character, [])
        return self._stated.get(character, []) + [each for kind in kinds for each in self._stated[kind]]

    def coverage(self, weights: Floats) -> Floats:
        """For each of `characters`, the summed weight of the species for which it is stated."""
        return np.bincount(self._columns, weights[self._rows], len(self.characters)).astype(float)

    def _evidence(self, character: Character) -> Evidence:
        found = list(self._stated.get(character, ()))
        for weight, others in ((_OF_A_KIND, self._kinds.get(character, [])), (_OF_THE_WHOLE, wider(character))):
            if character.name not in (COUNT, PRESENCE) or weight == _OF_A_KIND:
                found += [each for other in others for each in self._weakened(other, weight)]
        return Evidence(character, found, self._lineages)

    def _weaken(self, character: Character, weight: float) -> list[Statement]:
        return [replace(each, weight=each.weight * weight, firm=False) for each in self._stated.get(character, ())]

    def _clue(self, answer: Answer) -> Clue:
        """To describe an organ speaks against the species that lack it."""
        fit, likelihood = self.evidence(answer.character).clue(answer.value)
        presence = Character(answer.character.structure, PRESENCE)
        if answer.character != presence and answer.value != 0 and presence in self._stated:
            lacking = (self.clue(Answer(presence, "present")).fit < 0) & (fit <= 0)
            return Clue(np.where(lacking, AGAINST, fit), np.where(lacking, WRONG, likelihood))
        return Clue(fit, likelihood)

    def _place_clue(self, place: str) -> Clue:
        return self.whereabouts.clue(self.whereabouts.in_place(place), of_place=True)

    def _month_clue(self, month: int) -> Clue:
        return self.whereabouts.clue(self.whereabouts.in_month(month), of_place=False)
