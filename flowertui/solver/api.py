"""This module is the solver's blocking interface, for Python callers and the command line."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from flowertui.model import InputError, Position, Rules
from flowertui.solver.answer import answer
from flowertui.solver.config import SolverConfig
from flowertui.solver.process.jobs import Submit, answer_in_order, race
from flowertui.solver.process.manager import Worker
from flowertui.solver.request import Request
from flowertui.solver.result import Limit, Result
from flowertui.solver.tuning.options import read_config


class Solver(AbstractContextManager["Solver"]):
    """A configured solver, as `configure` returns it. It keeps nothing between positions."""

    def __init__(self, _config: SolverConfig, _racing: bool = True) -> None:
        self._config = _config
        configs = _config.racers() if _racing else [_config] * _config.jobs
        self._workers = [Worker(each) for each in configs]  # these start only when they are used
        self._jobs: list[Submit] = (
            [partial(race, self._workers)] if _racing else [each.submit for each in self._workers]
        )

    def solve(self, position: Position, rules: Rules, limit: Limit | None = None) -> Result:
        """Decide `position`. A `limit` replaces those that the arguments named."""
        limit = limit or self._config.limit(Limit())
        autoplay, shortest = self._config.autoplay, self._config.shortest
        request = Request(position, rules, limit, autoplay=autoplay, shortest=shortest)
        return next(self._answer_all([request]))

    def close(self) -> None:
        """End the processes that `--jobs` started. They start again if needed."""
        for worker in self._workers:
            worker.close()

    def __exit__(self, *_: object) -> None:
        self.close()

    def _answer_all(self, requests: Iterable[Request]) -> Iterator[Result]:
        if self._config.jobs == 1:
            return (answer(request, self._config) for request in requests)
        return answer_in_order(self._jobs, requests)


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
    """Yield the result for each request, in the order asked.

    With `racing`, all the jobs work on each request. Otherwise each job takes a request of its own.
    """
    with Solver(config, racing) as solver:
        yield from solver._answer_all(requests)
