"""Sending large bodies piece by piece, so that clients who stop reading hold little memory, and not for long."""

import asyncio
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kgbuild.server import http
from kgbuild.server.runner import refusal

MAX_HELD_BYTES = 300_000_000
_NEVER_REFUSED_BYTES = 1_000_000
_PIECE_BYTES = 2**16
_BUSY = refusal(503, "Too many large results are being sent; try again soon.")


class Sending:
    """A client that takes nothing for `patience` seconds is cut off, short of the length that it was told."""

    def __init__(self, app: ASGIApp, *, patience: float, most_held: int = MAX_HELD_BYTES) -> None:
        self._app, self._patience, self._room = app, patience, most_held

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        head: list[Message] = []

        async def send_bounded(message: Message) -> None:
            size = len(message.get("body", b""))
            if message["type"] == "http.response.start":
                head.append(message)
            elif not head or size <= _PIECE_BYTES or message.get("more_body"):
                if head:
                    await send(head.pop())
                await send(message)
            elif size > max(self._room, _NEVER_REFUSED_BYTES):
                await http.respond(_BUSY)(scope, receive, send)
            else:
                await self._in_pieces(head.pop(), message["body"], send)

        await self._app(scope, receive, send_bounded)

    async def _in_pieces(self, head: Message, body: bytes, send: Send) -> None:
        self._room -= len(body)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._patience) as limit:
                    await send(head)
                    for start in range(0, len(body), _PIECE_BYTES):
                        end = start + _PIECE_BYTES
                        await send(
                            {"type": "http.response.body", "body": body[start:end], "more_body": end < len(body)}
                        )
                        limit.reschedule(asyncio.get_running_loop().time() + self._patience)
        finally:
            self._room += len(body)
