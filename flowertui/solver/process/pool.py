"""This module sets up a game's worker processes from the player's solver options."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from flowertui.model import InputError
from flowertui.solver.config import SolverConfig
from flowertui.solver.kernel import is_compiled
from flowertui.solver.process.jobs import race
from flowertui.solver.process.manager import Worker
from flowertui.solver.request import Priority, Request
from flowertui.solver.result import Result, unknown
from flowertui.solver.tuning.options import read_config
from flowertui.solver.verify import or_known_line

# Beams of these widths take too little time for a player to notice.
_WIDTH = 100
_WIDTH_INTERPRETED = 10


class WorkerPool:
    """A worker pool races its low-priority workers on each of the game's requests.

    The player's limits of time and states apply only to what the player asked for. The limit of
    memory applies to every request.
    """

    def __init__(self, arguments: Sequence[str], presets: Path | None) -> None:
        self._config, self._bad_settings = SolverConfig(), None
        try:
            self._config = read_config(arguments, presets)
        except InputError as error:
            self._bad_settings = unknown(f"bad solver settings: {error}")
        if self._config.beam is None:
            self._config = replace(
                self._config, beam=_WIDTH if is_compiled() else _WIDTH_INTERPRETED
            )
        self._workers = [Worker(config, nice=True) for config in self._config.racers()]

    async def solve(self, request: Request) -> Result:
        if self._bad_settings:
            return or_known_line(request, self._bad_settings)
        limit = self._config.limit(request.limit)
        if request.priority is not Priority.ASKED:
            limit = replace(request.limit, megabytes=limit.megabytes)
        return await asyncio.wrap_future(race(self._workers, replace(request, limit=limit)))

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
