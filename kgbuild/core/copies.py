"""`dataclasses.replace` for the model's slotted classes, where thousands are copied. It skips `__init__`."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

T = TypeVar("T")


@cache
def _slots(kind: type) -> list[tuple[str, Callable[[Any, Any], None]]]:
    return [(each.name, getattr(kind, each.name).__set__) for each in fields(kind)]


def changed(item: T, **changes: Any) -> T:
    kind: Any = type(item)
    copy: T = object.__new__(kind)
    for name, put in _slots(kind):
        put(copy, changes.pop(name) if name in changes else getattr(item, name))
    if changes:
        raise TypeError(f"{kind.__name__} has no field {', '.join(changes)}")
    return copy
