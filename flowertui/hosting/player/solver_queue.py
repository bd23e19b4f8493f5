"""A few solvers for many players, who take turns."""

import asyncio
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from flowertui.solver import Result
from flowertui.solver.client import Request, SolverClient

# How long a search may keep others waiting at its first turn, and at its second. Most need less.
# One that needs more begins again at the back of the queue, and its last turn is not cut short.
SLICES = (1.0, 4.0)


class _Asker(NamedTuple):
    player: str
    tries: int  # that this search has had


class Turns:
    """Each solver does one search at a time, so no more run than there are solvers."""

    def __init__(self, solvers: Sequence[SolverClient], slices: Sequence[float] = SLICES) -> None:
        self._solvers, self._free, self._slices = solvers, list(solvers), slices
        self._queue: dict[asyncio.Future[SolverClient], _Asker] = {}
        self._last_turn: dict[str, int] = {}
        self._numbers = count(1)
        self._is_wanted = asyncio.Event()

    async def solve(self, player: str, request: Request) -> Result:
        slices, tries = iter(self._slices), count()
        while True:
            solver = await self._turn(_Asker(player, next(tries)))
            search = asyncio.create_task(solver.solve(request))
            search.add_done_callback(self._handing_back(solver))
            try:
                await self._let_run(search, next(slices, None))
                if search.done():
                    return search.result()
            finally:
                search.cancel()

    async def close(self) -> None:
        for solver in self._solvers:
            await solver.close()

    async def _let_run(self, search: asyncio.Task[Result], seconds: float | None) -> None:
        """Until it ends, or has had its `seconds` and somebody else wants a turn."""
        await asyncio.wait([search], timeout=seconds)
        wanted = asyncio.create_task(self._is_wanted.wait())
        try:
            await asyncio.wait([search, wanted], return_when=asyncio.FIRST_COMPLETED)
        finally:
            wanted.cancel()

    async def _turn(self, asker: _Asker) -> SolverClient:
        turn = asyncio.Future[SolverClient]()
        self._queue[turn] = asker
        self._deal_out()
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # it came in the same instant
                self._free.append(turn.result())
            self._deal_out()
            raise

    def _handing_back(self, solver: SolverClient) -> Callable[[object], None]:
        def hand_back(_: object) -> None:
            self._free.append(solver)
            self._deal_out()

        return hand_back

    def _place(self, asker: _Asker) -> tuple[int, int]:
        """The player whose last turn is longest ago goes first, however much the others ask."""
        return self._last_turn.get(asker.player, 0), asker.tries

    def _deal_out(self) -> None:
        self._queue = {turn: asker for turn, asker in self._queue.items() if not turn.done()}
        while self._free and self._queue:
            turn = min(self._queue, key=lambda each: self._place(self._queue[each]))
            self._last_turn[self._queue.pop(turn).player] = next(self._numbers)
            turn.set_result(self._free.pop())
        if self._queue:
            self._is_wanted.set()
        else:
            self._is_wanted.clear()
            if len(self._free) == len(self._solvers):
                self._last_turn.clear()
