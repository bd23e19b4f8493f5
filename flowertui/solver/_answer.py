"""From a request to its result, in this process."""

import time
from collections.abc import Callable
from dataclasses import replace

from flowertui.model import Move, Target
from flowertui.solver._game import Play
from flowertui.solver._lines import checked, or_known_line, straight_home
from flowertui.solver._options import default_schedule
from flowertui.solver._packing import CARDS
from flowertui.solver._plan import Plan
from flowertui.solver._request import Request
from flowertui.solver._result import Result, Verdict
from flowertui.solver._search import Search
from flowertui.solver._shorten import shorten


def answer(request: Request, plan: Plan, interrupted: Callable[[], bool]) -> Result:
    started = time.monotonic()
    if request.rules.ordered_foundations:
        result = _search(request, plan, interrupted)
    else:
        result = Result(verdict=Verdict.WINNABLE, moves=straight_home(request.position))
    result = or_known_line(request, checked(request, result))
    return replace(result, seconds=time.monotonic() - started)


def _search(request: Request, plan: Plan, interrupted: Callable[[], bool]) -> Result:
    position, rules = request.position, request.rules
    schedule = plan.schedule if plan.schedule.scans else default_schedule(rules)
    if plan.racer and schedule.scans:
        schedule = schedule.share(*plan.racer)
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
