"""The solver queue shares a few solvers fairly among many players."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from flowertui.solver import Result
from flowertui.solver.client import Request, SolverClient
from flowertui.solver.result import unknown
from flowertui.solver.verify import or_known_line

# How long a search may keep others waiting at its first turn, and at its second. Most need less.
# One that needs more starts again at the back of the queue. Its last turn has no such limit.
TIME_SLICES_SECONDS = (0.5, 4.0)
# How long a first turn waits before it interrupts a later one. First turns are mostly so short that
# one solver can serve them all, which leaves the other solvers' long searches in peace.
_PATIENCE_SECONDS = 0.2
# A search that has lost this much work to interruptions gives up, or it might never be answered.
_MAX_LOST_SECONDS = 20.0


class _Waiter(NamedTuple):
    player: str
    tries: int  # how many turns this search has already had


class SolverQueue:
    """A solver queue runs one search at a time on each solver, and makes the rest wait.

    A search's first turn goes before any later turn of another, so an easy one never waits long.
    """

    def __init__(
        self,
        solvers: Sequence[SolverClient],
        slices: Sequence[float] = TIME_SLICES_SECONDS,
        patience_seconds: float = _PATIENCE_SECONDS,
        max_lost_seconds: float = _MAX_LOST_SECONDS,
    ) -> None:
        self._solvers, self._slices = solvers, (*slices, None)
        self._patience_seconds, self._max_lost_seconds = patience_seconds, max_lost_seconds
        self._later_turns: list[asyncio.Task[Result]] = []  # those now running, oldest first
        self._free = list(solvers)
        self._queue: dict[asyncio.Future[SolverClient], _Waiter] = {}
        self._last_turn: dict[str, int] = {}
        self._turn_numbers = count(1)
        self._has_waiters = asyncio.Event()

    async def solve(self, player: str, request: Request) -> Result:
        """Search when the player's turn comes, and begin again if the search has to give way."""
        tries, lost_seconds = 0, 0.0
        while lost_seconds <= self._max_lost_seconds:
            solver = await self._acquire(_Waiter(player, tries))
            began = time.monotonic()
            search = asyncio.create_task(solver.solve(request))
            search.add_done_callback(partial(self._release, solver))
            if tries:
                self._later_turns.append(search)
            try:
                await self._run_slice(search, self._slices[tries])
                if search.cancelled():  # it was interrupted, so it gets this turn again
                    lost_seconds += time.monotonic() - began
                elif search.done():
                    return search.result()
                else:
                    tries += 1
            finally:
                search.cancel()
        return or_known_line(request, unknown("the host's solvers are too busy"))

    async def close(self) -> None:
        for solver in self._solvers:
            await solver.close()

    async def _run_slice(self, search: asyncio.Task[Result], seconds: float | None) -> None:
        """Wait until the search ends, or has run for `seconds` while another is waiting."""
        await asyncio.wait([search], timeout=seconds)
        contended = asyncio.create_task(self._has_waiters.wait())
        try:
            await asyncio.wait([search, contended], return_when=asyncio.FIRST_COMPLETED)
        finally:
            contended.cancel()

    async def _acquire(self, waiter: _Waiter) -> SolverClient:
        turn = asyncio.Future[SolverClient]()
        self._queue[turn] = waiter
        self._dispatch()
        if not waiter.tries:
            timer = asyncio.get_running_loop().call_later(self._patience_seconds, self._interrupt)
            turn.add_done_callback(lambda _: timer.cancel())
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # it was given a solver just as it was cancelled
                self._free.append(turn.result())
            self._dispatch()
            raise

    def _interrupt(self) -> None:
        """Stop the later turn that has the least work to lose, if any is running."""
        if self._later_turns:
            self._later_turns.pop().cancel()

    def _release(self, solver: SolverClient, search: asyncio.Task[Result]) -> None:
        if search in self._later_turns:
            self._later_turns.remove(search)
        self._free.append(solver)
        self._dispatch()

    def _priority(self, waiter: _Waiter) -> tuple[bool, int, int]:
        """Return a sort key: first turns, and then the player whose last turn is longest ago."""
        return waiter.tries > 0, self._last_turn.get(waiter.player, 0), waiter.tries

    def _dispatch(self) -> None:
        """Give each free solver to the first in the queue."""
        self._queue = {turn: waiter for turn, waiter in self._queue.items() if not turn.done()}
        while self._free and self._queue:
            turn = min(self._queue, key=lambda each: self._priority(self._queue[each]))
            self._last_turn[self._queue.pop(turn).player] = next(self._turn_numbers)
            turn.set_result(self._free.pop())
        if self._queue:
            self._has_waiters.set()
        else:
            self._has_waiters.clear()
            if len(self._free) == len(self._solvers):
                self._last_turn.clear()
