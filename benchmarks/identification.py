"""The multi-access key, played by a simulated user once for each species. docs/benchmarks.md gives the rules.

python benchmarks/identification.py descriptions|keys STORE [EVERY]    plays a store that is loaded already
"""

import gc
import random
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from common import DATA, show

import kgbuild
from kgbuild.identification.answers import SKIP, UNSURE, Answer
from kgbuild.identification.characters import Character, wider
from kgbuild.identification.key import Key
from kgbuild.identification.ranking import Question, Ranking, Specimen
from kgbuild.identification.reasons import differences, likeliest, nearest
from kgbuild.identification.species import Species
from kgbuild.identification.statements import Statement, read_statements
from kgbuild.knowledge.states import nearness
from kgbuild.store.generations import Snapshot

ANSWERS, FIRST, MOST_QUESTIONS = 12, 5, 40
WRONG, SKIPPED = 0.1, 0.2


@dataclass
class Game:
    """The true species' rank when each count reached 12, or at the end."""

    ranks: dict[str, int] = field(default_factory=dict)
    ruled_out: bool = False
    given: int = 0
    asked: int = 0


def true_value(said: list[Statement], question: Question, rng: random.Random) -> str | float | None:
    """A number within a stated range, or the offered state that is nearest to a stated one."""
    for each in rng.sample(said, len(said)):
        if question.character.is_number:
            number = rng.uniform(*each.usual)
            return float(round(number)) if not question.character.is_size else float(f"{number:.2g}")
        best = max(question.options, key=lambda option: nearness(each.state, option), default="")
        if not each.negated and best and nearness(each.state, best) >= 0.8:
            return best
    return None


def wrong_value(said: list[Statement], question: Question, truth: str | float, rng: random.Random) -> str | float:
    """A number 1.5 to 3 times outside all that is stated, or an offered state that is not near any stated one."""
    if isinstance(truth, str):
        others = [each for each in question.options if all(nearness(one.state, each) < 0.8 for one in said)]
        return rng.choice(others or question.options)
    low, high, factor = min(s.extremes[0] for s in said), max(s.extremes[1] for s in said), rng.uniform(1.5, 3)
    number = low / factor if low > 0 and rng.random() < 0.5 else max(high, 1) * factor
    return number if question.character.is_size else float(round(number))


def rank_of(ranking: Ranking, row: int) -> int:
    """The last place among equals."""
    return int((ranking.chances >= ranking.chances[row]).sum())


def play(key: Key, row: int, source: Key, wrong: float, *, volunteers: bool) -> Game:
    """The user knows what `source` states. One who `volunteers` takes only the questions that this answers."""
    species, game, answers, responses = key.species[row], Game(), (), 0
    rng = random.Random(species.name)
    among = known_of(source, species) if volunteers else None
    ranking = Ranking(key, Specimen())
    while game.given < ANSWERS and game.asked < MOST_QUESTIONS and (questions := ranking.questions(1, among)):
        character = (question := questions[0]).character
        if any(each.character == character for each in answers):
            break  # only skipped questions are left
        said = nearest(source.stated(character), species)
        if (value := true_value(said, question, rng)) is None:
            value = UNSURE
        elif rng.random() < SKIPPED:
            value = SKIP
        elif rng.random() < wrong:
            value = wrong_value(said, question, value, rng)
        answers = (*answers, Answer(character, value))
        ranking = Ranking(key, Specimen(answers))
        game.asked, game.given, responses = (
            len(answers),
            game.given + answers[-1].is_given,
            responses + (value != UNSURE),
        )
        game.ruled_out |= bool(ranking.against[row])
        for name, count in (("answers", game.given), ("with skips", responses), ("questions", game.asked)):
            if count == ANSWERS:
                game.ranks.setdefault(name, rank_of(ranking, row))
    game.ranks = defaultdict(lambda: rank_of(ranking, row), game.ranks)
    return game


def known_of(source: Key, species: Species) -> set[Character]:
    taxa = {species.iri, *species.below, *species.above}
    known = {each for each in source.characters if any(one.taxon in taxa for one in source.stated(each))}
    return known.union(*map(wider, known))


def share(found: list[bool]) -> float:
    return round(100 * sum(found) / max(len(found), 1), 1)


def report(label: str, key: Key, source: Key, rows: list[int], *, volunteers: bool = False) -> None:
    for name, wrong in (("one in ten wrong", WRONG), ("none wrong", 0)):
        games = [play(key, row, source, wrong, volunteers=volunteers) for row in rows]
        figures = {"played": len(games), "of": len(key.species)}
        for count in ("answers", "with skips", "questions"):
            figures[f"first five at 12 {count}"] = share([game.ranks[count] <= FIRST for game in games])
        figures["first"] = share([game.ranks["answers"] == 1 for game in games])
        figures["median answers"] = statistics.median([game.given for game in games] or [0])
        figures["median questions"] = statistics.median([game.asked for game in games] or [0])
        show(f"{label}, {name}", figures | ({} if wrong else {"ruled out": sum(game.ruled_out for game in games)}))


def step_times(key: Key, rows: list[int]) -> None:
    """All that a page needs, on a key that has been warmed and frozen as the server does at its start."""
    times = []
    for row in rows:
        answers, rng = (), random.Random(row)
        for _ in range(ANSWERS):
            start = time.process_time()
            ranking = Ranking(key, Specimen(answers))
            questions, *_ = ranking.questions(3), likeliest(ranking, FIRST), differences(ranking, FIRST, 3)
            ranking.structures()
            times.append(1000 * (time.process_time() - start))
            for question in questions[:1]:
                value = true_value(nearest(key.stated(question.character), key.species[row]), question, rng)
                answers = (*answers, Answer(question.character, UNSURE if value is None else value))
    show(
        "a step, in ms of processor time",
        {"steps": len(times), "median": round(statistics.median(times)), "most": round(max(times))},
    )


def descriptions(store: Path, every: int = 1) -> None:
    database = (_snapshot := Snapshot(store)).database
    statements = read_statements(database)
    key, source = Key(database, statements), Key(database, [each for each in statements if not each.from_key])
    key.warm()
    gc.freeze()
    rows = list(range(0, len(key.species), every))
    step_times(key, rows[:: 1 + len(rows) // 20])
    gc.unfreeze()
    report("descriptions", key, source, rows)


def keys(store: Path, every: int = 1) -> None:
    """The user knows only what printed keys state for certain. The ranker knows the descriptions, and then both."""
    database = (_snapshot := Snapshot(store)).database
    statements = read_statements(database)
    source = Key(database, [each for each in statements if each.from_key and each.firm])
    keyed = {each.iri for each in source.species}
    for label, known in (("descriptions only", [s for s in statements if not s.from_key]), ("keys too", statements)):
        key = Key(database, known)
        rows = [row for row, each in enumerate(key.species) if each.iri in keyed][::every]
        report(f"printed keys, ranked by {label}", key, source, rows, volunteers=True)


def main() -> None:
    gabon = [DATA / f"gabon/text/vol{number}.txt" for number in (13, 16, 23, 31)]
    for label, paths, part in (
        ("FNA", DATA / "fna/text", descriptions),
        ("Flore du Gabon, development", gabon, keys),
        ("Flora Malesiana 16, held out", DATA / "keys/text", keys),
    ):
        print(label)
        with tempfile.TemporaryDirectory() as folder:
            kgbuild.load(paths, store := Path(folder) / "store", kgbuild.Options(recognizer="crf"))
            part(store)


if __name__ == "__main__":
    {"descriptions": descriptions, "keys": keys}[sys.argv[1]](Path(sys.argv[2]), *map(int, sys.argv[3:]))
