"""This module sets up a game's worker processes from the player's solver options."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from flowertui.model import InputError
from flowertui.solver.config import QUICK_WIDTH, SolverConfig
from flowertui.solver.kernel import is_compiled
from flowertui.solver.process.jobs import race
from flowertui.solver.process.manager import Worker
from flowertui.solver.request import Priority, Question, Request
from flowertui.solver.result import Result, unknown
from flowertui.solver.tuning.options import read_config
from flowertui.solver.verify import or_known_line


class WorkerPool:
    """A worker pool races its low-priority workers on each of the game's requests.

    The player's limits of time and states, and `--shortest`, apply only to what the player asked
    for. The limit of memory applies to every request.
    """

    def __init__(self, arguments: Sequence[str], presets: Path | None) -> None:
        self._config, self._bad_settings = SolverConfig(), None
        try:
            self._config = read_config(arguments, presets)
        except InputError as error:
            self._bad_settings = unknown(f"bad solver settings: {error}")
        if self._config.beam is None and not is_compiled():
            self._config = replace(self._config, beam=QUICK_WIDTH)
        self._workers = [Worker(config, nice=True) for config in self._config.racers()]

    async def solve(self, request: Request) -> Result:
        if self._bad_settings:
            return or_known_line(request, self._bad_settings)
        limit = self._config.limit(request.limit)
        if request.priority is not Priority.ASKED:
            limit = replace(request.limit, megabytes=limit.megabytes)
        elif self._config.shortest and request.question is Question.VERDICT:
            request = replace(request, shortest=True)
        return await asyncio.wrap_future(race(self._workers, replace(request, limit=limit)))

    def close(self) -> None:
        for worker in self._workers:
            worker.close()
