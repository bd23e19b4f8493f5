"""This module finds a deal's grade and par, by a search that no option or machine can change.

Several *trials*, each a search with crude weights and much noise, look for a win. The states that
they need are the deal's *effort*, and the grade says how that compares with other deals' efforts. A
beam then shortens the trials' best line, and its length is par.

Every number here affects every grade, so none is shared with the solver's fitted weights. After
changing one, or the kernel's order of steps, run scripts/grade_deals.py.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from math import prod

from flowertui.model import Move, Position, Rules, Target
from flowertui.model.grades import Grade, Rating
from flowertui.solver.config import Method, Relaxation, ScanConfig, Schedule
from flowertui.solver.kernel.packing import CARDS, PackedPosition
from flowertui.solver.result import Graded, Limit, Result, Verdict, unknown
from flowertui.solver.search.budget import Budget
from flowertui.solver.search.polish import tidied
from flowertui.solver.search.replay import Replay
from flowertui.solver.search.scheduler import Search
from flowertui.solver.search.shorten import shorten
from flowertui.solver.search.stage import Stage
from flowertui.solver.weights import Weights


@dataclass(frozen=True, slots=True)
class GradingConfig:
    """A grading config holds the fixed numbers of the searches that grade a deal."""

    trials: int
    states_per_trial: int  # a trial that gives up counts double
    trial_weights: Weights
    fallback_weights: Weights  # for a deal on which every trial gave up
    relaxation: Relaxation  # of the fallback search
    beam_width: int
    beam_weights: Weights


# fmt: off
_WITH_BRIDGES = GradingConfig(
    trials=6,
    states_per_trial=5000,
    trial_weights=Weights(
        card=5, over_suit=2, inversion=0.4, gap=0.3, covering=0.5, burying=0.5, home=-2, ranks=-1,
        bouquet=-1, novelty=2, echo=20, noise=20,
    ),
    fallback_weights=Weights(
        card=8.39, token=0.51, over_suit=0.71, inversion=0.89, gap=0.52, rise=-0.67, king=0.14,
        tall=-0.26, empty=-0.27, covering=-0.28, burying=1.6, lowest=0.49, home=-2.4, ranks=-2.21,
        bouquet=-1.37, move=0.35, novelty=2.18, echo=21.75,
    ),
    relaxation=Relaxation.REFINED,
    beam_width=100,
    beam_weights=Weights(
        card=5.42, token=0.49, over_suit=4.19, inversion=0.46, gap=0.53, rise=-2.46, king=0.67,
        tall=-0.2, empty=-0.79, covering=0.35, burying=0.81, lowest=-0.34, home=-1.45, ranks=-1.79,
        bouquet=-0.73, novelty=2.22, echo=16.26,
    ),
)
_WITH_SINGLE_CARDS = GradingConfig(
    trials=16,
    states_per_trial=1500,
    trial_weights=Weights(card=1, covering=1, burying=1, home=-3, bouquet=1, novelty=1, noise=4),
    fallback_weights=Weights(
        card=2, over_suit=3, covering=1.5, burying=0.6, home=-5, bouquet=3, novelty=1,
    ),
    relaxation=Relaxation.EXACT,
    beam_width=30,
    beam_weights=Weights(
        card=2.73, over_suit=3.37, inversion=0.06, gap=0.19, rise=-0.52, king=-0.06, tall=-0.1,
        empty=2.27, covering=1.11, burying=0.61, lowest=-0.99, home=-2.41, bouquet=2.31,
        novelty=1.51,
    ),
)
# fmt: on
# The efforts at which fair, hard and fierce begin: the quartiles that the script prints.
BORDERS = {"original": (578, 1139, 3078), "venus": (155, 196, 254), "moon": (312, 390, 505)}


@dataclass(frozen=True, slots=True)
class Trials:
    """This is the outcome of all the trials on one deal."""

    costs: tuple[int, ...]  # the states that each trial counts for
    win: Replay | None  # the shortest found
    states: int
    is_lost: bool

    def grade(self, rules: Rules) -> Grade:
        """The grade for the effort, which is the geometric mean of the costs.

        The product is compared with each border's power, so that no rounding can change a grade.
        """
        product = prod(self.costs)
        passed = [border for border in BORDERS[rules.id] if product >= border ** len(self.costs)]
        return list(Grade)[len(passed)]


def grade(
    position: Position, rules: Rules, limit: Limit, interrupted: Callable[[], bool] = lambda: False
) -> Result:
    """The verdict, which for a win is a `Graded` result. The rules must have grades.

    `limit` bounds only the fallback search, so it can withhold a grade but never change one.
    """
    config = _config_for(rules)
    budget = Budget(limit, interrupted)
    start, places = _with_sorted_beds(position, rules)
    trials = run_trials(position, rules, interrupted)
    if trials.is_lost:
        return Result(verdict=Verdict.LOST, states=trials.states)
    if not (win := trials.win):
        search = Search(start, _schedule(config.fallback_weights, 0, config.relaxation), budget)
        try:
            verdict = search.run()
        except MemoryError:
            return unknown("ran out of memory")
        if not (win := search.win):
            return Result(
                verdict=verdict, states=trials.states + budget.states, reason=search.reason
            )
    unlimited = Budget(Limit(), interrupted)
    if win.cost:
        with suppress(MemoryError):
            stage = Stage.exact(start, unlimited)
            win = shorten(stage, win, config.beam_width, config.beam_weights)
    line = tidied(start, win.moves)
    return Graded(
        verdict=Verdict.WINNABLE,
        moves=tuple(Move(CARDS[card], places[target]) for card, target in line),
        states=trials.states + budget.states + unlimited.states,
        rating=Rating(trials.grade(rules), len(line)),
    )


def run_trials(
    position: Position,
    rules: Rules,
    interrupted: Callable[[], bool] = lambda: False,
    batch: int = 0,
) -> Trials:
    """Run every trial. Grades come from batch 0; other batches measure how much seeds matter."""
    config = _config_for(rules)
    start, _ = _with_sorted_beds(position, rules)
    costs, wins = list[int](), list[Replay | None]()
    states = 0
    for seed in range(batch * config.trials, (batch + 1) * config.trials):
        budget = Budget(Limit(states=config.states_per_trial), interrupted)
        schedule = _schedule(config.trial_weights, seed, Relaxation.EXACT)
        search = Search(start, schedule, budget)
        verdict = search.run()
        states += budget.states
        if verdict is Verdict.LOST:
            return Trials((), None, states, is_lost=True)
        costs.append(budget.states if search.win else 2 * config.states_per_trial)
        wins.append(search.win)
    best = min(filter(None, wins), key=lambda win: win.cost, default=None)
    return Trials(tuple(costs), best, states, is_lost=False)


def _config_for(rules: Rules) -> GradingConfig:
    return _WITH_BRIDGES if rules.allows_bridges else _WITH_SINGLE_CARDS


def _schedule(weights: Weights, seed: int, relaxation: Relaxation) -> Schedule:
    every_weight = tuple(weights._asdict().items())
    scan = ScanConfig("grading", Method.BEST_FIRST, 1000, seed, every_weight, relaxation)
    return Schedule((scan,))


def _with_sorted_beds(position: Position, rules: Rules) -> tuple[PackedPosition, list[Target]]:
    """The packed position with its beds sorted, and the real target for each sorted one.

    The order of the beds breaks ties in a search, and must not affect a grade.
    """
    start = PackedPosition.of(position, rules)
    order = sorted(range(len(start.beds)), key=start.beds.__getitem__)
    places = [Target(order[to] if to.is_bed else to) for to in Target]
    return replace(start, beds=tuple(sorted(start.beds))), places
