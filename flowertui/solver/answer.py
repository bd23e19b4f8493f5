"""From a request to its result, in this process."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from flowertui.model import Move, Rules, Target
from flowertui.solver.lines import checked, or_known_line, straight_home
from flowertui.solver.plan import Method, Plan, ScanPlan, Schedule
from flowertui.solver.request import Request
from flowertui.solver.result import Result, Verdict
from flowertui.solver.search.bridges import allows_bridges
from flowertui.solver.search.game import Play
from flowertui.solver.search.packing import CARDS
from flowertui.solver.search.shorten import shorten
from flowertui.solver.search.turns import Search
from flowertui.solver.tuning.argument_files import find_presets
from flowertui.solver.tuning.options import read_plan

_ONE_SCAN = Schedule((ScanPlan("1", Method.BEST_FIRST),))


def answer(request: Request, plan: Plan, interrupted: Callable[[], bool] = lambda: False) -> Result:
    started = time.monotonic()
    request = replace(request, position=request.rules.adopt(request.position))
    if request.rules.ordered_foundations:
        result = _search(request, plan, interrupted)
    else:
        result = Result(verdict=Verdict.WINNABLE, moves=straight_home(request.position))
    result = or_known_line(request, checked(request, result))
    return replace(result, seconds=time.monotonic() - started)


def schedule_for(plan: Plan, rules: Rules) -> Schedule:
    """The plan's scans that apply under `rules`; failing that, those of the shipped preset."""
    schedules = (plan.schedule, _shipped(rules.id), _ONE_SCAN)
    if plan.single_cards or not allows_bridges(rules):
        return next(exact for each in schedules if (exact := each.exact()).scans)
    return next(each for each in schedules if each.scans)


@cache
def _shipped(name: str) -> Schedule:
    return read_plan(["-l", name]).schedule if name in find_presets(None) else Schedule()


def _search(request: Request, plan: Plan, interrupted: Callable[[], bool]) -> Result:
    position, rules = request.position, request.rules
    schedule = schedule_for(plan, rules)
    if plan.racer is not None and plan.jobs > 1:
        schedule = schedule.share(plan.racer, plan.jobs)
    search = Search(position, rules, schedule, single_cards=plan.single_cards)
    try:
        verdict = search.run(request.limit, interrupted)
    except MemoryError:
        return Result(verdict=Verdict.UNKNOWN, states=search.states, reason="ran out of memory")
    result = Result(verdict=verdict, states=search.states, reason=search.reason)
    if verdict is Verdict.WINNABLE:
        return replace(result, moves=_moves(shorten(position, rules, search.line)))
    if verdict is Verdict.UNKNOWN:
        return replace(result, guess=next(iter(_moves(search.best_try())), None))
    return result


def _moves(plays: list[Play]) -> tuple[Move, ...]:
    return tuple(Move(CARDS[card], Target(target)) for card, target in plays)
