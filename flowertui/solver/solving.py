"""The solver as Python callers see it."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Self

from flowertui.model import InputError, Position, Rules
from flowertui.solver.answer import answer
from flowertui.solver.process.pool import Pool
from flowertui.solver.request import Request
from flowertui.solver.result import Limit, Result
from flowertui.solver.search.plan import Plan
from flowertui.solver.tuning.options import read_plan


class Solver:
    """What `configure` returns. It solves position after position, and keeps nothing of them."""

    def __init__(self, _plan: Plan) -> None:
        self._plan, jobs = _plan, _plan.jobs
        racers = (replace(_plan, jobs=1, racer=(job, jobs)) for job in range(jobs))
        self._racers = Pool(racers) if jobs > 1 else None

    def solve(self, position: Position, rules: Rules, limit: Limit | None = None) -> Result:
        """Decide `position`. A `limit` replaces those that the arguments named."""
        limit = limit or self._plan.limit(Limit())
        return self._answer(Request(position, rules, limit, autoplay=self._plan.autoplay))

    def close(self) -> None:
        """End the processes that `--jobs` started. They start again if needed."""
        if self._racers:
            self._racers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _answer(self, request: Request, interrupted: Callable[[], bool] = lambda: False) -> Result:
        request = replace(request, position=request.rules.adopt(request.position))
        if self._racers:
            return self._racers.race(request, interrupted)
        return answer(request, self._plan, interrupted)


def configure(arguments: Sequence[str], *, presets: Path | None = None) -> Solver:
    """A solver set up by the options of `flowertui solve`. Raises InputError if they are wrong.

    `presets` is a folder of the user's own presets, searched before the shipped ones.
    """
    if isinstance(arguments, str):
        raise InputError("the solver's arguments must be a list of words, not one string")
    return Solver(read_plan(arguments, presets))


def solve(position: Position, rules: Rules, limit: Limit | None = None) -> Result:
    """Decide `position` with the shipped preset for `rules`."""
    return Solver(Plan()).solve(position, rules, limit)


def answer_all(
    plan: Plan, requests: Iterable[Request], *, race: bool
) -> Generator[Result, None, None]:
    """The results in the order asked. The jobs race on each request, or else take one each."""
    if race or plan.jobs == 1:
        with Solver(plan) as solver:
            yield from map(solver._answer, requests)
    else:
        with closing(Pool([replace(plan, jobs=1)] * plan.jobs)) as pool:
            yield from pool.spread(requests)
