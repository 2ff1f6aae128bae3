"""What programs may rely on, as a list of facts. A release's facts stay true in every later one.

Run as a script, it prints those of the kgbuild that Python finds.
"""

import dataclasses
import inspect
import re
import sys
import tempfile
import typing
from importlib import import_module
from pathlib import Path

from typer.testing import CliRunner

import kgbuild
from kgbuild.cli import app
from kgbuild.server.app import create_app

ROOT = Path(kgbuild.__file__).parent.parent


def facts():
    return sorted({*python_names(), *commands(), *routes(), *queries(), *terms()})


def python_names():
    """The names in `__all__`, and the classes that can be reached from them, each named by the way to it."""
    seen, waiting = {}, [(name, getattr(kgbuild, name)) for name in sorted(kgbuild.__all__)]
    while waiting:
        path, thing = waiting.pop(0)
        yield f"python {path}"
        if inspect.isfunction(thing):
            yield from parameters(path, thing)
            waiting += reached(thing.__module__, inspect.signature(thing).return_annotation, seen)
        elif inspect.isclass(thing):
            yield from (
                f"python {path} is a {base.__name__}" for base in thing.__mro__[1:] if issubclass(base, Exception)
            )
            yield from () if issubclass(thing, Exception) else parameters(path, thing)
            for name, member in members(thing):
                yield f"python {path}.{name}"
                if inspect.isfunction(member):
                    waiting.append((f"{path}.{name}", member))
                else:
                    waiting += reached(thing.__module__, member, seen)


def members(kind):
    """Public methods, and the types of public fields and properties."""
    if dataclasses.is_dataclass(kind) or issubclass(kind, tuple):
        yield from typing.get_type_hints(kind).items()
    for name, member in vars(kind).items():
        if not name.startswith("_") and isinstance(member, property):
            yield name, inspect.signature(member.fget).return_annotation
        elif not name.startswith("_") and inspect.isfunction(member):
            yield name, member


def reached(module, hint, seen):
    hint = getattr(import_module(module), hint, None) if isinstance(hint, str) else hint
    if inspect.isclass(hint) and hint.__module__.startswith("kgbuild") and hint not in seen:
        seen[hint] = True
        return [(hint.__name__, hint)]
    return [found for part in typing.get_args(hint) for found in reached(module, part, seen)]


def parameters(path, function):
    required = []
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        position = f" at {place}" if each.kind is each.POSITIONAL_OR_KEYWORD else ""
        plain = isinstance(each.default, str | int | float | tuple | None)
        yield f"python {path}({each.name}{position}{f' = {each.default!r}' if plain else ''})"
        required += [each.name] if each.default is each.empty else []
    yield f"python {path} needs only ({', '.join(required)})"


def commands(*words):
    """As `--help` shows them."""
    path, shown = " ".join(["kgbuild", *words]), CliRunner().invoke(app, [*words, "--help"]).output
    yield f"command {path}"
    for flag, choices in re.findall(r"^  (--[\w-]+)(?: [<\[]([a-z]+(?:\|[a-z]+)+)[>\]])?", shown, re.M):
        yield from (f"command {path} {flag} {choice}".strip() for choice in ["", *choices.split("|")])
    yield f"command {path} needs only {len(re.findall(r'required]', shown))} arguments"
    for name in re.findall(r"^  ([a-z]+) ", shown.partition("Commands:")[2], re.M):
        yield from commands(*words, name)


def routes():
    with tempfile.TemporaryDirectory() as folder:
        kgbuild.Store(folder, create=True)
        for route in create_app(Path(folder), 1, curate=True).routes:
            yield from (f"route {method} {route.path}" for method in getattr(route, "methods", None) or ["GET"])


def queries():
    with tempfile.TemporaryDirectory() as folder:
        store = kgbuild.Store(folder, create=True)
        for file in (ROOT / "queries").glob("*.rq"):
            declared = re.findall(r"^# param (\w+): (\w+)( =)?", file.read_text("utf-8"), re.M)
            needed = {name: "1" for name, _, default in declared if not default}
            yield f"query {file.stem} needs only ({', '.join(needed)})"
            yield from (f"query {file.stem} takes {name}" for name, _, _ in declared)
            yield from (f"query {file.stem} gives {each.value}" for each in store.query(file.stem, needed).variables)


def terms():
    return (
        f"term {term}" for term in re.findall(r"^(kg:\w+) ", (ROOT / "ontologies/kgbuild.ttl").read_text("utf-8"), re.M)
    )


if __name__ == "__main__":
    sys.stdout.write("".join(f"{fact}\n" for fact in facts()))
