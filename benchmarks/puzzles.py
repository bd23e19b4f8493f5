"""Measures how long it takes to make a puzzle, and to hint after any first move, at each level.

    python -m benchmarks.puzzles [--puzzles 1000] [--check 50]

It then checks the first puzzles against a breadth-first search, and exits with status 1 if that
finds another number of moves for any of them.
"""

import argparse
import statistics
import sys
import time

from flowertui.learning.puzzles import LEVELS, puzzle
from flowertui.learning.shortest import shortest
from flowertui.learning.states import SearchState
from flowertui.model import ORIGINAL
from tests.support.breadth_first import fewest_moves


def milliseconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - start)


def has_fewest_moves(number):
    made = puzzle(number)
    count = len(made.line)
    # From six moves up, the search is too large unless it drops states that cannot be in time.
    return fewest_moves(made.position, made.goal, None if count <= 5 else count) == count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=1000)
    parser.add_argument("--check", type=int, default=50)
    options = parser.parse_args()
    print("level  making: median  slowest   slowest hint   (ms of CPU)")
    for level in range(1, len(LEVELS) + 1):
        making, hints = [], []
        for number in range(level, options.puzzles + 1, len(LEVELS)):
            making.append(milliseconds(puzzle, number))
            made = puzzle(number)
            position = made.position
            left = len(made.line) - 1
            for move in ORIGINAL.moves(position):
                state = SearchState.of(position.after(move))
                hints.append(milliseconds(shortest, state, ORIGINAL, made.goal, left))
        print(f"{level:5} {statistics.median(making):15.1f} {max(making):8.1f} {max(hints):14.1f}")
    wrong = [number for number in range(1, options.check + 1) if not has_fewest_moves(number)]
    print(f"breadth-first search disagrees on {len(wrong)} of {options.check} puzzles", *wrong)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
