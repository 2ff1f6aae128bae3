"""The processes that run queries. There is one for each query in progress, so a slow one holds up no other."""

import asyncio
import json
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from kgbuild.server.runner import MAX_MEMORY_BYTES, Answer, Job, refusal

MAX_RUNNING = 16
MAX_WAITING = 64
_SPARE = 2
_PATIENCE = 0.05
"""The seconds that a query waits for a busy process before another is started."""


class Pool:
    def __init__(self, folder: Path, timeout: float) -> None:
        self._folder, self.timeout = folder, timeout
        self._idle: asyncio.LifoQueue[Process] = asyncio.LifoQueue()
        self._all: set[Process] = set()
        self._starting: set[asyncio.Task[None]] = set()
        self._size = self._waiting = 0

    async def start(self) -> None:
        for _ in range(_SPARE):
            self._grow()
        await asyncio.gather(*self._starting)

    async def close(self) -> None:
        for task in self._starting:
            task.cancel()
        await asyncio.gather(*self._starting, return_exceptions=True)
        for process in list(self._all):
            await self._kill(process)

    async def run(self, job: Job, hung_up: Callable[[], Awaitable[object]]) -> Answer:
        """The query is stopped when its time is up, or when `hung_up` returns."""
        work, watch = asyncio.ensure_future(self._run(job)), asyncio.ensure_future(hung_up())
        try:
            await asyncio.wait([work, watch], return_when=asyncio.FIRST_COMPLETED)
            return work.result() if work.done() else refusal(499, "The client hung up.")
        finally:
            work.cancel()
            watch.cancel()

    async def _run(self, job: Job) -> Answer:
        if self._waiting >= MAX_WAITING or (process := await self._take()) is None:
            return refusal(503, "Too many queries are waiting; try again soon.")
        sound = False
        try:
            found = await asyncio.wait_for(_ask(process, job), self.timeout)
            sound = True
            return found
        except TimeoutError:
            return refusal(504, f"The query was stopped at the time limit of {self.timeout:g} seconds.")
        except (ValueError, EOFError, OSError):
            return refusal(
                422, f"The query nests too deeply, or needs more than {MAX_MEMORY_BYTES // 10**9} GB of memory."
            )
        finally:
            if sound:
                self._idle.put_nowait(process)
            else:
                await self._kill(process)
                if self._size < _SPARE:
                    self._grow()

    async def _take(self) -> Process | None:
        """None if no process is free within the time limit."""
        self._waiting += 1
        try:
            async with asyncio.timeout(max(self.timeout, 10)):
                while True:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(_PATIENCE):
                            process = await self._idle.get()
                        if process.returncode is None:
                            return process
                        await self._kill(process)
                    if self._size < MAX_RUNNING and len(self._starting) < min(self._waiting, _SPARE):
                        self._grow()
        except TimeoutError:
            return None
        finally:
            self._waiting -= 1

    def _grow(self) -> None:
        self._size += 1
        self._starting.add(task := asyncio.ensure_future(self._start_one()))
        task.add_done_callback(self._starting.discard)

    async def _start_one(self) -> None:
        """A first query opens the store. The process has its own session, so Ctrl-C reaches the server alone."""
        command = [sys.executable, "-P", "-m", "kgbuild.server.runner", str(self._folder), str(max(self.timeout, 10))]
        try:
            process = await asyncio.create_subprocess_exec(
                *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
            )
        except OSError:
            self._size -= 1
            return
        self._all.add(process)
        try:
            await _ask(process, Job("ASK {}", "*/*"))
            self._idle.put_nowait(process)
        except (ValueError, EOFError, OSError):
            await self._kill(process)

    async def _kill(self, process: Process) -> None:
        if process in self._all:
            self._all.remove(process)
            self._size -= 1
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()


async def _ask(process: Process, job: Job) -> Answer:
    assert process.stdin and process.stdout
    process.stdin.write(json.dumps(vars(job)).encode() + b"\n")
    status, media_type, length = (await process.stdout.readline()).decode().split()
    return Answer(int(status), media_type, await process.stdout.readexactly(int(length)))
