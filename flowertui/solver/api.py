"""The solver as Python callers see it."""

from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import Self

from flowertui.model import InputError, Position, Rules
from flowertui.solver.answer import answer
from flowertui.solver.config import SolverConfig
from flowertui.solver.process.jobs import await_race, spread
from flowertui.solver.process.manager import Worker
from flowertui.solver.request import Request
from flowertui.solver.result import Limit, Result
from flowertui.solver.tuning.options import read_config


class Solver:
    """What `configure` returns. It solves position after position, and keeps nothing of them."""

    def __init__(self, _config: SolverConfig) -> None:
        self._config = _config
        self._racers = [Worker(config) for config in _config.racers()] if _config.jobs > 1 else []

    def solve(self, position: Position, rules: Rules, limit: Limit | None = None) -> Result:
        """Decide `position`. A `limit` replaces those that the arguments named."""
        limit = limit or self._config.limit(Limit())
        return self._answer(Request(position, rules, limit, autoplay=self._config.autoplay))

    def close(self) -> None:
        """End the processes that `--jobs` started. They start again if needed."""
        for worker in self._racers:
            worker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _answer(self, request: Request) -> Result:
        if self._racers:
            return await_race(self._racers, request)
        return answer(request, self._config)


def configure(arguments: Sequence[str], *, presets: Path | None = None) -> Solver:
    """A solver set up by the options of `flowertui solve`. Raises InputError if they are wrong.

    `presets` is a folder of the user's own presets, searched before the shipped ones.
    """
    if isinstance(arguments, str):
        raise InputError("the solver's arguments must be a list of words, not one string")
    return Solver(read_config(arguments, presets))


def solve(position: Position, rules: Rules, limit: Limit | None = None) -> Result:
    """Decide `position` with the shipped preset for `rules`."""
    return Solver(SolverConfig()).solve(position, rules, limit)


def answer_all(
    config: SolverConfig, requests: Iterable[Request], *, racing: bool
) -> Generator[Result, None, None]:
    """The results in the order asked. The jobs race on each request, or else take one each."""
    if racing or config.jobs == 1:
        with Solver(config) as solver:
            yield from map(solver._answer, requests)
    else:
        workers = [Worker(config) for _ in range(config.jobs)]
        try:
            yield from spread(workers, requests)
        finally:
            for worker in workers:
                worker.close()
