"""Measures the puzzles and checks their answers. It exits with status 1 if any check fails.

    python -m benchmarks.puzzles making [--puzzles 1000] [--check 50]
    python -m benchmarks.puzzles keeping [--puzzles 100]
    python -m benchmarks.puzzles best-move [--check 100] [--brute-force 4]

`making` times the making of Original's puzzles, and a hint after any first move. It checks the
first puzzles against a breadth-first search.

`keeping` decides which of Original's puzzles have an answer that keeps the win, and replays each
answer and its win.

`best-move` prices every move of the first puzzles for Venus and Moon afresh, and describes each
level. It checks the smallest puzzles against a search that shares no code with the solver.

With no part named, all three run.
"""

import argparse
import asyncio
import statistics
import sys
import time
from collections import defaultdict

from flowertui.dealer.analysis import Analyser, Effort
from flowertui.dealer.prices import Pricer
from flowertui.learning.best_move_puzzles import PUZZLE_RULES, best_move_puzzle, last_number
from flowertui.learning.keeping import keeping_line
from flowertui.learning.puzzles import LEVELS, puzzle
from flowertui.learning.shortest import shortest
from flowertui.learning.states import SearchState
from flowertui.model import ORIGINAL, Deal
from flowertui.model.game import Game
from flowertui.model.history import History, State
from flowertui.solver import Limit, Verdict
from flowertui.solver.answer import answer
from flowertui.solver.client import Priority
from flowertui.solver.config import SolverConfig
from flowertui.solver.verify import cards_out
from scripts.puzzle_difficulty import Features, distinct_moves, features
from tests.support import brute_force
from tests.support.breadth_first import cards_in_the_way, fewest_moves, state_of

PROOF = Effort(Limit(states=1_000_000), Priority.ASKED)


class LocalSolver:
    """A solver client that searches in this process, so that its processor time is counted."""

    async def solve(self, request):
        return answer(request, SolverConfig())


def milliseconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - start)


def has_fewest_moves(number):
    made = puzzle(number)
    count = len(made.line)
    # From six moves up, the search is too large unless it drops states that cannot be in time.
    return fewest_moves(made.position, made.goal, None if count <= 5 else count) == count


def measure_making(puzzles, check):
    print("level  making: median  slowest   slowest hint   (ms of CPU)")
    for level in range(1, len(LEVELS) + 1):
        making, hints = [], []
        for number in range(level, puzzles + 1, len(LEVELS)):
            making.append(milliseconds(puzzle, number))
            made = puzzle(number)
            position = made.position
            left = len(made.line) - 1
            for move in ORIGINAL.moves(position):
                state = SearchState.of(position.after(move))
                hints.append(milliseconds(shortest, state, ORIGINAL, made.goal, left))
        print(f"{level:5} {statistics.median(making):15.1f} {max(making):8.1f} {max(hints):14.1f}")
    wrong = [number for number in range(1, check + 1) if not has_fewest_moves(number)]
    print(f"breadth-first search disagrees on {len(wrong)} of {check} puzzles", *wrong)
    return wrong


async def measure_keeping(puzzles):
    outcomes, seconds, wrong = {}, [], []
    for number in range(1, puzzles + 1):
        made = puzzle(number)
        analyser = Analyser(made.exercise.game(), LocalSolver())
        start = time.process_time()
        found = await keeping_line(made, made.position, len(made.line), analyser)
        seconds.append(time.process_time() - start)
        if found.verdict is Verdict.WINNABLE:
            end = ORIGINAL.play(made.position, found.line)
            win = analyser.cached(State(end, ORIGINAL, frozenset())).line
            is_answer = not cards_in_the_way(state_of(end), made.goal)
            is_in_time = len(found.line) <= len(made.line)
            if not (is_answer and is_in_time and ORIGINAL.play(end, win).is_won):
                wrong.append(number)
            outcome = "an answer keeps the win"
        elif found.verdict is Verdict.LOST:
            before = await analyser.analyse(State(made.position, ORIGINAL, frozenset()), PROOF)
            outcome = f"no answer keeps the win, and the start is {before.verdict.value}"
        else:
            outcome = "undecided"
        outcomes.setdefault(outcome, []).append(number)
    for outcome, numbers in outcomes.items():
        print(f"{outcome}: {len(numbers)} of {puzzles}:", *numbers)
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=10)[-1]
    print(f"s of CPU: median {median:.2f}, 90th percentile {slow:.2f}, slowest {max(seconds):.2f}")
    print(f"the replay fails for {len(wrong)} answers", *wrong)
    return wrong


async def priced_afresh(made):
    """Return whether the Dealer's prices agree with the table, and the puzzle's features."""
    game, solver = Game(History(Deal(None, made.position), made.rules)), LocalSolver()
    prices = await Pricer(Analyser(game, solver), solver).prices(game.history.state)
    best = tuple(m for m in distinct_moves(made.position, made.rules) if prices[m].extra == 0)
    agrees = (
        all(price.is_exact for price in prices.values())
        and best == made.best
        and made.obvious not in best
        and prices[made.obvious].before.moves == made.moves_to_win
    )
    lines = [(move, *prices[move].after.line) for move in best]
    return agrees, features(made.position, made.rules, lines)


def brute_force_agrees(made):
    """Check the length of the shortest win, and that the best moves keep it but not the obvious."""

    def length_through(move):
        rest = brute_force.fewest_moves(made.position.after(move), made.rules)
        return None if rest is None else 1 + rest

    return (
        brute_force.fewest_moves(made.position, made.rules) == made.moves_to_win
        and all(length_through(move) == made.moves_to_win for move in made.best)
        and length_through(made.obvious) != made.moves_to_win
    )


async def measure_best_move(rules, check, brute_forced):
    numbers = range(1, last_number(rules) + 1)
    slowest = max(milliseconds(best_move_puzzle, rules, number) for number in numbers)
    print(f"{rules.id}: {len(numbers)} puzzles; the slowest opens in {slowest:.0f} ms of CPU")
    puzzles = [best_move_puzzle(rules, number) for number in numbers]
    wrong, levels = [], defaultdict(list)
    for made in puzzles[:check]:
        agrees, measured = await priced_afresh(made)
        levels[made.level].append((*measured, measured.score))
        if not agrees:
            wrong.append(made.id)
    print("level", *(f"{name:>10}" for name in (*Features._fields, "score")), "  (means)")
    for level, rows in levels.items():
        means = map(statistics.mean, zip(*rows, strict=True))
        print(f"{level:5}", *(f"{mean:10.2f}" for mean in means))
    print(f"the Dealer's prices disagree on {len(wrong)} of {len(puzzles[:check])}", *wrong)

    # Brute force grows fastest with the moves that send no card home.
    puzzles.sort(key=lambda made: 4 * made.moves_to_win - 3 * cards_out(made.position))
    refuted = [made.id for made in puzzles[:brute_forced] if not brute_force_agrees(made)]
    print(f"brute force disagrees on {len(refuted)} of {brute_forced}", *refuted)
    return wrong + refuted


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", nargs="?", choices=("making", "keeping", "best-move"))
    parser.add_argument("--puzzles", type=int)
    parser.add_argument("--check", type=int)
    parser.add_argument("--brute-force", type=int, default=4)
    options = parser.parse_args()
    wrong = []
    if options.part in (None, "making"):
        check = 50 if options.check is None else options.check
        wrong += measure_making(options.puzzles or 1000, check)
    if options.part in (None, "keeping"):
        wrong += asyncio.run(measure_keeping(options.puzzles or 100))
    if options.part in (None, "best-move"):
        check = 100 if options.check is None else options.check
        for rules in PUZZLE_RULES:
            wrong += asyncio.run(measure_best_move(rules, check, options.brute_force))
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
