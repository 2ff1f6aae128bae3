"""The keys that are no tree, or whose names were not all read."""

from collections.abc import Iterator, Sequence

from kgbuild.core.model import Gap, Key
from kgbuild.extract.keys.naming import UNREAD
from kgbuild.extract.keys.trees import FAULTS

_MOST_NAMED = 5


def broken_keys(keys: Sequence[Key]) -> Iterator[Gap]:
    """One gap for a key, from its first faulty lead on."""
    for key in keys:
        labels = _labels(key)
        at = {fault: [lead for lead in key.leads if fault in lead.flags] for fault in (*FAULTS, UNREAD)}
        faults = [f"{fault} at {_listed([labels[lead.start] for lead in own])}" for fault, own in at.items() if own]
        if faults:
            start = min(own[0].start for own in at.values() if own)
            message = f"This key was kept as far as it goes: {'; '.join(faults)}."
            yield Gap(start, key.end, "broken key", message, key.taxon.canonical if key.taxon else None)


def _labels(key: Key) -> dict[int, str]:
    """A dash, or the "b" of "2b", is given with the number before it."""
    labels, number = {}, ""
    for lead in key.leads:
        digits = lead.label[: len(lead.label) - len(lead.label.lstrip("0123456789"))]
        labels[lead.start], number = lead.label if digits else number + lead.label, digits or number
    return labels


def _listed(labels: Sequence[str]) -> str:
    labels = list(dict.fromkeys(labels))
    more = len(labels) - _MOST_NAMED
    return ", ".join(labels[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
