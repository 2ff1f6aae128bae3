"""Slotted dataclasses made and copied quickly, where there are thousands. No `__post_init__` is run.

A frozen one takes a call to set each field. So they are set on a draft that is not frozen, which then changes class.
"""

from collections.abc import Callable
from dataclasses import field, fields, make_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
Draft: TypeAlias = Any


@cache
def draft(kind: type) -> Callable[..., Draft]:
    """A class with the fields and defaults of `kind`, which is not frozen."""
    own: list[Any] = [
        (each.name, each.type, field(default=each.default, default_factory=each.default_factory))
        for each in fields(kind)
    ]
    return make_dataclass(kind.__name__, own, slots=True, repr=False, eq=False)


def finished(item: Draft, kind: type[T]) -> T:
    """The draft itself, which is from now on of the class `kind`."""
    item.__class__ = kind
    done: T = item
    return done


def changed(item: T, **changes: Any) -> T:
    """As `dataclasses.replace`, for a class of two fields or more."""
    kind: Any = type(item)
    make, values_of = _copier(kind)
    copy: T = make(*values_of(item))
    for name in changes:
        try:
            setattr(copy, name, changes[name])
        except AttributeError:
            raise TypeError(f"{kind.__name__} has no field {name}") from None
    copy.__class__ = kind
    return copy


@cache
def _copier(kind: type) -> tuple[Callable[..., Draft], Callable[[Any], tuple[Any, ...]]]:
    return draft(kind), attrgetter(*(each.name for each in fields(kind)))
