"""The `identify` command."""

import json
import sys
from dataclasses import replace
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kgbuild.cli.common import DEFAULT_STORE, StoreOption, printable, say
from kgbuild.core.errors import KgbuildError, UsageError

if TYPE_CHECKING:
    from kgbuild.identification.answers import Answer
    from kgbuild.identification.key import Key
    from kgbuild.identification.ranking import Question, Ranking, Specimen

_HELP = (
    "Answer with a word, an option's number or a size (30 cm), or name another character (leaf shape=ovate).\n"
    "Enter skips. Also: unsure, unseen (no more on this organ), back, why, done."
)
_QUESTIONS = 3


class Format(StrEnum):
    text = "text"
    json = "json"


def identify(
    answer: Annotated[
        list[str] | None, typer.Option("--answer", "-a", metavar="CHARACTER=VALUE", help='As "leaf length=3 cm".')
    ] = None,
    within: Annotated[str, typer.Option("--within", "--group", metavar="TAXON", help="Only its species.")] = "",
    place: Annotated[str, typer.Option(help="The country or state where it was found.")] = "",
    month: Annotated[str, typer.Option(help="The month in which it was found, by name or number.")] = "",
    top: Annotated[int, typer.Option(min=1, help="How many species to show.")] = 5,
    form: Annotated[Format, typer.Option("--format")] = Format.text,
    ask: Annotated[
        bool | None, typer.Option("--ask/--no-ask", help="Ask questions. The default, but for --answer or JSON.")
    ] = None,
    store: StoreOption = DEFAULT_STORE,
) -> None:
    """Identify a specimen with the multi-access key."""
    from kgbuild.identification.key import Key
    from kgbuild.identification.ranking import Ranking, Specimen
    from kgbuild.languages.months import read_month
    from kgbuild.store.generations import Snapshot

    specimen = Specimen((), within, place, read_month(month) if month else 0)
    snapshot = Snapshot(store)
    key = Key(snapshot.database)
    if not key.species:
        raise KgbuildError("the store describes no species; load a flora or a revision first")
    for each in answer or ():
        specimen = specimen.answering(key.read(each))
    if ask or (ask is None and not answer and form == Format.text):
        specimen = _interview(key, specimen, top)
    result = _result(Ranking(key, specimen), top)
    print(json.dumps(result, ensure_ascii=False) if form == Format.json else printable(_as_text(result)))


def _interview(key: "Key", specimen: "Specimen", top: int) -> "Specimen":
    """Until no question is left, the user is done, or the input ends."""
    from kgbuild.identification.ranking import Ranking

    ranking = Ranking(key, specimen)
    say(_HELP)
    while questions := ranking.questions(1):
        _show(ranking, questions[0])
        line = sys.stdin.readline()
        if not line or (typed := line.strip().lower()) in ("done", "quit", "q"):
            break
        if typed == "why":
            say(_as_text(_result(ranking, top)))
        elif typed == "back":
            specimen = replace(specimen, answers=specimen.answers[:-1])
        else:
            try:
                specimen = specimen.answering(_answer(key, questions[0], typed))
            except UsageError as error:
                say(f"error: {error}")
        ranking = Ranking(key, specimen)
    return specimen


def _show(ranking: "Ranking", question: "Question") -> None:
    if ranking.is_begun:
        say(f"\nLikeliest: {', '.join(ranking.key.species[row].name for row in ranking.order[:3])}")
    say(f"\n{str(question.character).capitalize()}{' (mm, or give the unit)' * question.character.is_size}?")
    if question.options:
        say("  ".join(f"[{number}] {state}" for number, state in enumerate(question.options, 1)))
    print("> ", end="", file=sys.stderr, flush=True)


def _answer(key: "Key", question: "Question", typed: str) -> "Answer":
    from kgbuild.identification.answers import SKIP, UNSURE, WHOLE_ORGAN, read_answer

    character = question.character
    if "=" in typed:
        return key.read(typed)
    if typed == "unseen":
        return read_answer(character._replace(structure=character.holder, name=WHOLE_ORGAN), UNSURE)
    numbered = {str(number): state for number, state in enumerate(question.options, 1)}
    return read_answer(character, numbered.get(typed) or {"": SKIP, "?": UNSURE}.get(typed, typed))


def _result(ranking: "Ranking", top: int) -> dict[str, Any]:
    from kgbuild.identification.reasons import Reason, differences, likeliest

    def told(reason: Reason) -> dict[str, str]:
        fact = reason.fact
        quoted = {"sentence": fact.text, "said_of": reason.whose, "source": fact.citation}
        return {"answer": reason.answer, "verdict": reason.verdict, **quoted}

    found = likeliest(ranking, top)
    names = [each.species.name for each in found]
    return {
        "species": ranking.total,
        "uncontradicted": ranking.fitting,
        "answers": [str(each) for each in ranking.specimen.answers],
        "likeliest": [
            {
                "taxon": each.species.name,
                "chance": round(each.chance, 4),
                "against": [told(reason) for reason in each.reasons if not reason.agrees],
                "for": [told(reason) for reason in each.reasons if reason.agrees],
                "unstated": each.unstated,
            }
            for each in found
        ],
        "differences": [
            {"character": str(each.character), "values": dict(zip(names, each.values, strict=True))}
            for each in differences(ranking, top, _QUESTIONS)
        ],
        "questions": [
            {"character": str(each.character), "options": each.options} for each in ranking.questions(_QUESTIONS)
        ],
    }


def _as_text(result: dict[str, Any]) -> str:
    from kgbuild.identification.reasons import percent

    lines = [f"Nothing speaks against {result['uncontradicted']:,} of {result['species']:,} species."]
    for number, each in enumerate(result["likeliest"], 1):
        lines += ["", f"{number}. {each['taxon']}  {percent(each['chance'])}"]
        for reason in each["against"] + each["for"]:
            whose = f" ({reason['said_of']})" if reason["said_of"] else ""
            lines.append(f"   {reason['verdict']} {reason['answer']}: “{reason['sentence']}”{whose}")
    for each in result["differences"]:
        lines += ["", f"Told apart by {each['character']}:"]
        lines += [f"   {name}: {value or 'not stated'}" for name, value in each["values"].items()]
    if result["questions"]:
        lines += ["", f"Most telling next: {'; '.join(each['character'] for each in result['questions'])}"]
    return "\n".join(lines)
