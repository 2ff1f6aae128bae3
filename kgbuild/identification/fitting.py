"""How well a statement fits a value. A fit is above 0 if it agrees, `AGAINST` if it cannot hold, and else 0."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from kgbuild.identification.statements import Statement
from kgbuild.knowledge import states

Floats = NDArray[np.float64]
Value = str | float
AGAINST = -1.0
_BETWEEN, _ATYPICAL = 0.8, 0.3
_SLIP, _FARTHEST_SLIP = 0.12, 0.25
"""The usual and the greatest error of a measurement, as logarithms of a ratio."""
_TINY = 1e-3


def fits(statements: Sequence[Statement], values: Sequence[Value]) -> Floats:
    """A row for each statement, and a column for each value. The values are all states or all numbers."""
    if isinstance(values[0], str):
        asked = tuple(map(str, values))
        kinds = [(each.state, each.range_to, each.negated) for each in statements]
        rows = {kind: number for number, kind in enumerate(dict.fromkeys(kinds))}
        distinct = np.array([[_state_fit(*kind, value) for value in asked] for kind in rows]).reshape(-1, len(asked))
        found = distinct[[rows[kind] for kind in kinds]]
    else:
        found = _number_fits(statements, np.array(values, dtype=float))
    weights, firm = (np.array([getattr(each, name) for each in statements])[:, None] for name in ("weight", "firm"))
    weighed: Floats = np.where(found > 0, found * weights, found * firm)
    return weighed


@lru_cache(maxsize=262144)
def _state_fit(state: str, range_to: str, negated: bool, value: str) -> float:
    if not state:
        return 0
    near = states.nearness(state, value)
    if negated:
        return AGAINST if state == value else 0
    if range_to and near < _BETWEEN and not states.between(state, range_to).isdisjoint({value, *value.split("-")}):
        return _BETWEEN
    opposed = states.exclude(state, value) or {state, value} == {"present", "absent"}
    return AGAINST if opposed else near**2


def _number_fits(statements: Sequence[Statement], numbers: Floats) -> Floats:
    bounds = np.array([(*each.usual, *each.extremes, each.open_ended, not each.state) for each in statements])
    low, high, least, most, open_ended, numeric = bounds.reshape(-1, 6).T[:, :, None]
    under, over = np.log((least + _TINY) / (numbers + _TINY)), np.log((numbers + _TINY) / (most + _TINY))
    off = np.maximum(np.maximum(under, over), 0)
    found = np.where((low <= numbers) & (numbers <= high), 1, _ATYPICAL * np.exp(-((off / _SLIP) ** 2)))
    too_far = np.where((over > 0) & (open_ended > 0), 0, AGAINST)
    result: Floats = np.where(off > _FARTHEST_SLIP, too_far, found) * numeric
    return result
