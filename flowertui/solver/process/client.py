"""The game's end of the pipe to a solver process. Importing this does not load the engine."""

import asyncio
import os
import signal
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from subprocess import DEVNULL, PIPE
from typing import Protocol

from flowertui.solver.lines import or_known_line
from flowertui.solver.process import wire
from flowertui.solver.request import Priority, Request
from flowertui.solver.result import Result, Verdict

__all__ = ["Priority", "ProcessClient", "Request", "SolverClient"]

_NICENESS = 10
_CLOSED = Result(verdict=Verdict.UNKNOWN, reason="the solver was closed")


class SolverClient(Protocol):
    async def solve(self, request: Request) -> Result:
        """The answer to `request`. Cancelling the awaiting task stops the search."""

    async def close(self) -> None:
        """Stop at once, and leave nothing running."""


class ProcessClient:
    """Solves in a child process, which starts on the first request and again after a crash."""

    def __init__(self, arguments: Sequence[str] = (), presets: Path | None = None) -> None:
        self._setup = (tuple(arguments), presets)
        self._child: _Child | None = None

    async def solve(self, request: Request) -> Result:
        if self._child is None or self._child.has_ended:
            self._child = _Child(self._setup)
        return or_known_line(request, await self._child.solve(request))

    async def close(self) -> None:
        child, self._child = self._child, None
        if child:
            await child.close()


class _Child:
    """The life of one worker. It owes an answer to every request, even if it dies."""

    def __init__(self, setup: object) -> None:
        self._tickets = count()
        self._answers: dict[int, asyncio.Future[Result]] = {}
        self._unsent = [wire.encode(setup)]
        self._process: asyncio.subprocess.Process | None = None
        self._closing = False
        self._life = asyncio.create_task(self._live())

    @property
    def has_ended(self) -> bool:
        return self._life.done() or bool(self._process and self._process.returncode is not None)

    async def solve(self, request: Request) -> Result:
        ticket = next(self._tickets)
        self._answers[ticket] = asyncio.get_running_loop().create_future()
        self._send((ticket, request))
        try:
            return await self._answers[ticket]
        except asyncio.CancelledError:
            self._send((ticket, None))
            raise
        finally:
            del self._answers[ticket]

    async def close(self) -> None:
        self._closing = True
        self._kill()
        await asyncio.wait([self._life])

    def _send(self, message: object) -> None:
        self._unsent.append(wire.encode(message))
        self._flush()

    def _flush(self) -> None:
        pipe = self._process.stdin if self._process else None
        if pipe and not pipe.is_closing():
            pipe.write(b"".join(self._unsent))
            self._unsent.clear()

    def _kill(self) -> None:
        if self._process and self._process.returncode is None:
            # Not Process.kill(), which may reap the child behind asyncio's back.
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, signal.SIGKILL)

    async def _live(self) -> None:
        last_word = _CLOSED
        try:
            status = await self._serve()
            last_word = _CLOSED if self._closing else wire.died(status)
        except OSError as error:
            last_word = wire.not_started(error)
        finally:
            for answer in self._answers.values():
                if not answer.done():
                    answer.set_result(last_word)

    async def _serve(self) -> int:
        # In a session of its own, the child has no terminal and gets none of its signals.
        process = self._process = await asyncio.create_subprocess_exec(
            *wire.worker_command(), stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
        )
        assert process.stdin and process.stdout
        try:
            with suppress(OSError):
                niceness = os.getpriority(os.PRIO_PROCESS, 0) + _NICENESS
                os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
            self._flush()
            with suppress(asyncio.IncompleteReadError):
                while not self._closing:
                    await self._hear(process.stdout)
        finally:
            self._kill()
            process.stdin.close()
            status = await process.wait()
        return status

    async def _hear(self, pipe: asyncio.StreamReader) -> None:
        (size,) = wire.HEADER.unpack(await pipe.readexactly(wire.HEADER.size))
        ticket, result = wire.decode(await pipe.readexactly(size))
        if (answer := self._answers.get(ticket)) and not answer.done():
            answer.set_result(result)
