"""The solver queue shares a few solvers fairly among many players."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import NamedTuple

from flowertui.solver import Result
from flowertui.solver.client import Request, SolverClient

# How long a search may keep others waiting at its first turn, and at its second. Most need less.
# One that needs more starts again at the back of the queue. Its last turn is not cut short.
TIME_SLICES_SECONDS = (1.0, 4.0)


class _Waiter(NamedTuple):
    player: str
    tries: int  # how many turns this search has already had


class SolverQueue:
    """A solver queue runs one search at a time on each solver, and makes the rest wait."""

    def __init__(
        self, solvers: Sequence[SolverClient], slices: Sequence[float] = TIME_SLICES_SECONDS
    ) -> None:
        self._solvers, self._slices = solvers, slices
        self._free = list(solvers)
        self._queue: dict[asyncio.Future[SolverClient], _Waiter] = {}
        self._last_turn: dict[str, int] = {}
        self._turn_numbers = count(1)
        self._has_waiters = asyncio.Event()

    async def solve(self, player: str, request: Request) -> Result:
        """Search when the player's turn comes, and begin again if the search has to give way."""
        for tries, seconds in enumerate((*self._slices, None)):
            solver = await self._acquire(_Waiter(player, tries))
            search = asyncio.create_task(solver.solve(request))
            search.add_done_callback(partial(self._release, solver))
            try:
                await self._run_slice(search, seconds)
                if search.done():
                    break
            finally:
                search.cancel()
        return search.result()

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
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # it was given a solver just as it was cancelled
                self._free.append(turn.result())
            self._dispatch()
            raise

    def _release(self, solver: SolverClient, _search: object) -> None:
        self._free.append(solver)
        self._dispatch()

    def _priority(self, waiter: _Waiter) -> tuple[int, int]:
        """Return a sort key that puts first the player whose last turn is longest ago."""
        return self._last_turn.get(waiter.player, 0), waiter.tries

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
