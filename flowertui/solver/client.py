"""This module is the game's asynchronous interface to the solver.

None of the search is loaded until the first request, so that the game starts quickly.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from flowertui.solver.request import Priority, Request
from flowertui.solver.result import Result

if TYPE_CHECKING:
    from flowertui.solver.process.pool import WorkerPool

__all__ = ["Priority", "ProcessClient", "Request", "SolverClient"]


class SolverClient(Protocol):
    """A solver client is anything that answers the game's requests without blocking it."""

    async def solve(self, request: Request) -> Result:
        """The answer to `request`. Cancelling the awaiting task stops the search."""

    async def close(self) -> None:
        """Stop at once, and leave nothing running."""


class ProcessClient:
    """A client that solves in worker processes, which it starts at the first request.

    `arguments` are solver options, and `presets` is the folder of the player's presets.
    """

    def __init__(self, arguments: Sequence[str] = (), presets: Path | None = None) -> None:
        self._arguments, self._presets = arguments, presets
        self._pool: WorkerPool | None = None

    async def solve(self, request: Request) -> Result:
        from flowertui.solver.process.pool import WorkerPool

        self._pool = self._pool or WorkerPool(self._arguments, self._presets)
        return await self._pool.solve(request)

    async def close(self) -> None:
        if self._pool:
            self._pool.close()
