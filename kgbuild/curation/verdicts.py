"""What decisions on records and on traits have in common."""

import getpass
from collections.abc import Mapping

from kgbuild.core.errors import KgbuildError
from kgbuild.store.manifest import ACCEPTED, CORRECTED, OPEN, REJECTED

_DECISIONS = {
    **dict.fromkeys(("accept", "accepted", "yes", "y", "ok"), ACCEPTED),
    **dict.fromkeys(("reject", "rejected", "no", "n"), REJECTED),
    **dict.fromkeys(("correct", "corrected"), CORRECTED),
    "open": OPEN,
}


def parse(cell: str) -> str:
    if (decision := _DECISIONS.get(cell.lower().strip(" .'"))) is None:
        raise KgbuildError(f"the decision '{cell}' is not accept, reject, correct or open")
    return decision


def check(
    decision: str, row: Mapping[str, str], values: Mapping[str, str], changed: Mapping[str, str], kind: str
) -> None:
    """A correction changes a cell, and an acceptance none."""
    if changed and decision == ACCEPTED:
        term = next(iter(changed))
        raise KgbuildError(f"{term} is '{row[term]}', not '{values[term]}'; to keep the change, decide 'correct'")
    if decision == CORRECTED and not changed:
        raise KgbuildError(
            f"the decision is 'correct', but no cell was changed; if the {kind} is right, decide 'accept'"
        )


def reviewer_of(row: Mapping[str, str], earlier: str | None, default: str | None) -> str:
    """The row's, unless that is only the one who made the earlier decision."""
    named = row.get("reviewer", "").removeprefix("'")
    return (named if named != earlier else "") or default or named or getpass.getuser()
