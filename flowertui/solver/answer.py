"""This module answers one request in the current process, by choosing and running a search."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from flowertui.model import Rules
from flowertui.solver.config import Method, ScanConfig, Schedule, SolverConfig
from flowertui.solver.grading import grade
from flowertui.solver.kernel import is_compiled
from flowertui.solver.kernel.packing import PackedPosition, pack_move, unpack_move
from flowertui.solver.most_home import most_home
from flowertui.solver.request import Question, Request
from flowertui.solver.result import Result, Verdict, rating_in
from flowertui.solver.search.budget import Budget
from flowertui.solver.search.prove import FIRST_WIDTH, Prover
from flowertui.solver.search.replay import Replay
from flowertui.solver.search.scheduler import Search
from flowertui.solver.tuning.argument_files import find_presets
from flowertui.solver.tuning.options import read_config
from flowertui.solver.verify import checked, win_without_search, wins, with_known_line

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
    budget = Budget(request.limit, interrupted)
    if rules.is_always_winnable:
        result = Result(verdict=Verdict.WINNABLE, moves=win_without_search(position, rules))
    elif request.question is Question.GRADE and rules.has_grades:
        result = grade(position, rules, request.limit, interrupted)
    elif request.question is Question.MOST_HOME:
        result = Result(verdict=Verdict.UNKNOWN, moves=most_home(position, rules, budget))
    elif request.shortest and request.known_line and wins(position, rules, request.known_line):
        result = Result(verdict=Verdict.WINNABLE, moves=tuple(request.known_line))
    else:
        result = _search(request, config, budget)
    result = with_known_line(request, result)
    if result.verdict is Verdict.WINNABLE and result.at_least is None:
        result = _with_bound(request, config, result, budget)
    result = checked(request, result)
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
    start = _packed(request, config)
    schedule = schedule_for(config, request.rules)
    if config.race_index is not None and config.jobs > 1:
        schedule = schedule.share(config.race_index, config.jobs)
    search = Search(start, schedule, budget)
    try:
        verdict = search.run()
        guess = search.guess() if verdict is Verdict.UNKNOWN else None
    except MemoryError:
        return Result(verdict=Verdict.UNKNOWN, states=budget.states, reason="ran out of memory")
    if not (win := search.win):
        move = guess and unpack_move(guess)
        return Result(verdict=verdict, states=budget.states, reason=search.reason, guess=move)
    prover = Prover(start, win, budget)
    prover.improve(_width(request, config, start), until_proven=request.shortest)
    moves = tuple(map(unpack_move, prover.line))
    return Result(verdict=verdict, moves=moves, states=budget.states, at_least=prover.at_least)


def _with_bound(request: Request, config: SolverConfig, win: Result, budget: Budget) -> Result:
    """`win`, whose line came from elsewhere, with a lower bound.

    This searches only if the request is for the shortest line. Par's line is never replaced.
    """
    if not request.rules.ordered_foundations:  # every move of the line sends a card home
        return win
    start = _packed(request, config)
    prover = Prover(start, Replay((), tuple(map(pack_move, win.moves)), 0), budget)
    if request.shortest:
        budget.states = max(budget.states, win.states)
        prover.improve(_width(request, config, start), until_proven=True)
        moves = win.moves if rating_in(win) else tuple(map(unpack_move, prover.line))
        win = replace(win, moves=moves, states=budget.states)
    return replace(win, at_least=prover.at_least)


def _packed(request: Request, config: SolverConfig) -> PackedPosition:
    start = PackedPosition.of(request.position, request.rules)
    return replace(start, bridges=start.bridges and not config.single_cards)


def _width(request: Request, config: SolverConfig, start: PackedPosition) -> int | None:
    """The beam's width, or None for the default.

    With bridges the default would take the interpreter many seconds, so it gets a narrow beam. A
    limit of states promises the same result everywhere, and then there is no such difference.
    """
    if config.beam is None and start.bridges and not (is_compiled() or request.limit.states):
        return FIRST_WIDTH
    return config.beam
