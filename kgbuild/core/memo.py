"""A pure function's results, for inner loops. Unlike `lru_cache`, a look-up keeps no order of use."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Result = TypeVar("Result")


class Memo(dict[Key, Result]):
    """`memo[key]` is `function(key)`. It starts afresh once it holds `most` results."""

    def __init__(self, function: Callable[[Key], Result], most: int = 1 << 16) -> None:
        self._function, self._most = function, most

    def __missing__(self, key: Key) -> Result:
        if len(self) >= self._most:
            self.clear()
        result = self[key] = self._function(key)
        return result
