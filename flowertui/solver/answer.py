"""This module answers one request in the current process, by choosing and running a search."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from flowertui.model import Rules
from flowertui.solver.config import Method, ScanConfig, Schedule, SolverConfig
from flowertui.solver.grading import grade
from flowertui.solver.kernel.packing import PackedPosition, unpack_move
from flowertui.solver.most_home import most_home
from flowertui.solver.request import Question, Request
from flowertui.solver.result import Result, Verdict
from flowertui.solver.search.budget import Budget
from flowertui.solver.search.scheduler import Search
from flowertui.solver.search.shorten import short_line
from flowertui.solver.tuning.argument_files import find_presets
from flowertui.solver.tuning.options import read_config
from flowertui.solver.verify import checked, or_known_line, win_without_search

_ONE_SCAN = Schedule((ScanConfig("1", Method.BEST_FIRST),))


def answer(
    request: Request, config: SolverConfig, interrupted: Callable[[], bool] = lambda: False
) -> Result:
    """The result for `request`, with any winning line checked against the model's rules.

    The search calls `interrupted` often, and raises Interrupted once that returns True.
    """
    started = time.monotonic()
    rules = request.rules
    position = rules.adopt(request.position)
    request = replace(request, position=position)
    if rules.is_always_winnable:
        result = Result(verdict=Verdict.WINNABLE, moves=win_without_search(position, rules))
    elif request.question is Question.GRADE and rules.has_grades:
        result = grade(position, rules, request.limit, interrupted)
    elif request.question is Question.MOST_HOME:
        line = most_home(position, rules, Budget(request.limit, interrupted))
        result = Result(verdict=Verdict.UNKNOWN, moves=line)
    else:
        result = _search(request, config, Budget(request.limit, interrupted))
    result = or_known_line(request, checked(request, result))
    return replace(result, seconds=time.monotonic() - started)


def schedule_for(config: SolverConfig, rules: Rules) -> Schedule:
    """The scans to run under `rules`.

    They are the config's own, if any of them applies. Otherwise they come from the shipped preset
    for the rules. A rule set with no preset gets one best-first scan with the default weights.
    """
    schedules = (config.schedule, _shipped_schedule(rules.id), _ONE_SCAN)
    is_exact = config.single_cards or not rules.allows_bridges
    usable = (each.exact() if is_exact else each for each in schedules)
    return next(each for each in usable if each.scans)


@cache
def _shipped_schedule(name: str) -> Schedule:
    return read_config(["-l", name]).schedule if name in find_presets(None) else Schedule()


def _search(request: Request, config: SolverConfig, budget: Budget) -> Result:
    start = PackedPosition.of(request.position, request.rules)
    start = replace(start, bridges=start.bridges and not config.single_cards)
    schedule = schedule_for(config, request.rules)
    if config.race_index is not None and config.jobs > 1:
        schedule = schedule.share(config.race_index, config.jobs)
    search = Search(start, schedule, budget)
    try:
        verdict = search.run()
        guess = search.guess() if verdict is Verdict.UNKNOWN else None
    except MemoryError:
        return Result(verdict=Verdict.UNKNOWN, states=budget.states, reason="ran out of memory")
    line = short_line(start, search.win, config.beam, budget) if search.win else ()
    return Result(
        verdict=verdict,
        moves=tuple(map(unpack_move, line)),
        states=budget.states,
        reason=search.reason,
        guess=guess and unpack_move(guess),
    )
