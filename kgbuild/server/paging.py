"""One page of a long list."""

from collections.abc import Sequence
from typing import Any

from starlette.datastructures import QueryParams

PER_PAGE = 200


def whole_number(fields: QueryParams, name: str) -> int:
    value = fields.get(name, "")
    return int(value) if value.isascii() and value.isdigit() and len(value) < 12 else 0


def page_start(wanted: int, size: int, total: int) -> int:
    """Where the page starts that holds the wanted item. Past the end, that is the last page."""
    return max(min(wanted, total - 1), 0) // size * size


def paged(items: Sequence[Any], fields: QueryParams, size: int = PER_PAGE, field: str = "from") -> dict[str, Any]:
    first = page_start(whole_number(fields, field), size, len(items))
    return {"items": items[first : first + size], "first": first, "size": size, "total": len(items)}
