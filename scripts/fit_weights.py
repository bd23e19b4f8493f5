"""Fits a set of weights, and prints it as it goes. It needs the compiled kernel.

    python -m scripts.fit_weights search original --rounds 200
    python -m scripts.fit_weights beam venus moon

`search` fits the first scan of the shipped preset, for few states. `beam` fits the beam, for short
lines. The method is an evolution strategy: each trial plays one deal with the weights nudged one
way and then the opposite way, and each round moves them toward the nudges that did better.
"""

import argparse
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from math import log
from random import Random
from statistics import fmean, pstdev

from flowertui.model import Rules, parse_deal, parse_rules
from flowertui.solver import Limit, Verdict
from flowertui.solver.answer import schedule_for
from flowertui.solver.config import Schedule, SolverConfig
from flowertui.solver.kernel.packing import PackedPosition
from flowertui.solver.search.budget import Budget
from flowertui.solver.search.replay import Replay
from flowertui.solver.search.scheduler import Search
from flowertui.solver.search.shorten import shorten
from flowertui.solver.search.stage import Stage
from flowertui.solver.tuning.options import read_config
from flowertui.solver.weights import BEAM_WITH_BRIDGES, BEAM_WITH_SINGLE_CARDS, Weights, weights_of

# The benchmarks measure deals 1 to 10,000, so those take no part.
DEALS = range(10_001, 20_001)
TRIALS = 100
MOST_STATES = 60_000
# A search this small takes no time worth saving, so what counts is the hard deals.
FEW_STATES = 5_000
# Narrower than the default, so that the choice of states matters more.
WIDTH = 20

# What the weights cost on a deal; None where they make no difference.
Cost = Callable[[int, Rules, Weights], float | None]


def budget() -> Budget:
    return Budget(Limit(states=MOST_STATES), lambda: False)


@cache
def start(deal: int, rules: Rules) -> PackedPosition:
    return PackedPosition.of(parse_deal(str(deal)).position, rules)


def search_cost(deal: int, rules: Rules, weights: Weights) -> float | None:
    scan = replace(
        schedule_for(SolverConfig(), rules).scans[0], weights=tuple(weights._asdict().items())
    )
    spent = budget()
    search = Search(start(deal, rules), Schedule((scan,)), spent)
    verdict = search.run()
    if verdict is Verdict.LOST:  # a proof takes every state, in whatever order
        return None
    return log(FEW_STATES + (spent.states if verdict is Verdict.WINNABLE else 2 * MOST_STATES))


@cache
def first_win(deal: int, rules: Rules) -> Replay | None:
    schedule = schedule_for(SolverConfig(), rules)
    search = Search(start(deal, rules), schedule, budget())
    search.run()
    return search.win


def beam_cost(deal: int, rules: Rules, weights: Weights) -> float | None:
    if not (win := first_win(deal, rules)):
        return None
    stage = Stage.exact(start(deal, rules), budget())
    return len(shorten(stage, win, WIDTH, weights).moves)


def improve(
    weights: Weights, cost: Cost, rule_sets: list[Rules], random: Random, pace: float
) -> tuple[Weights, float]:
    """One round: the new weights, and the mean cost of those tried."""
    scales = Weights(*(0.05 + 0.2 * abs(weight) for weight in weights))._replace(noise=0)
    nudges, gains, costs = [], [], []
    while len(nudges) < TRIALS:
        deal, rules = random.choice(DEALS), random.choice(rule_sets)
        nudge = [random.gauss(0, scale) for scale in scales]
        if (ahead := cost(deal, rules, moved(weights, nudge, 1))) is None:
            continue
        if (behind := cost(deal, rules, moved(weights, nudge, -1))) is not None:
            nudges.append(nudge)
            gains.append(behind - ahead)
            costs += (ahead, behind)
    step = [
        fmean(gain * each for gain, each in zip(gains, column, strict=True))
        for column in zip(*nudges, strict=True)
    ]
    return moved(weights, step, pace / (pstdev(gains) or 1)), fmean(costs)


def moved(weights: Weights, step: list[float], times: float) -> Weights:
    return Weights(*(weight + times * each for weight, each in zip(weights, step, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=("search", "beam"))
    parser.add_argument("rules", nargs="+", type=parse_rules)
    parser.add_argument("--rounds", type=int, default=100)
    parser.add_argument("--weights", default="", help="start from these, as an earlier run printed")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    bridges, random = options.rules[0].allows_bridges, Random(options.seed)
    if options.what == "search":
        scan = schedule_for(SolverConfig(), options.rules[0]).scans[0]
        cost, weights = search_cost, weights_of(scan, bridges=bridges)
    else:
        cost, weights = beam_cost, BEAM_WITH_BRIDGES if bridges else BEAM_WITH_SINGLE_CARDS
    (changes,) = read_config(["--scan", "best-first", "--weights", options.weights]).schedule.scans
    weights = weights._replace(**dict(changes.weights))
    for done in range(options.rounds):
        pace = 0.2 + 1.8 * (1 - done / options.rounds)
        weights, mean = improve(weights, cost, options.rules, random, pace)
        pairs = (f"{name.replace('_', '-')}={x:.2f}" for name, x in weights._asdict().items())
        print(f"{done + 1} {mean:.3f} --weights {','.join(pairs)}", flush=True)


if __name__ == "__main__":
    main()
