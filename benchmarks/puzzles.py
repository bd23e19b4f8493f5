"""How long a puzzle takes to make, and a hint after a first move, at each level."""

import argparse
import statistics
import time

from flowertui.learning.puzzles import LEVELS, puzzle
from flowertui.learning.shortest import shortest
from flowertui.learning.states import SearchState
from flowertui.model import ORIGINAL


def milliseconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--puzzles", type=int, default=1000)
    last = parser.parse_args().puzzles
    print("level  making: median  slowest   slowest hint   (ms of CPU)")
    for level in range(1, len(LEVELS) + 1):
        making, hints = [], []
        for number in range(level, last + 1, len(LEVELS)):
            making.append(milliseconds(puzzle, number))
            made = puzzle(number)
            position, left = made.position, len(made.line) - 1
            for move in ORIGINAL.moves(position):
                state = SearchState.of(position.after(move))
                hints.append(milliseconds(shortest, state, ORIGINAL, made.goal, left))
        print(f"{level:5} {statistics.median(making):15.1f} {max(making):8.1f} {max(hints):14.1f}")


if __name__ == "__main__":
    main()
