"""Adds best-move puzzles to the shipped table, or fits its levels. It needs the compiled kernel.

python -m scripts.make_puzzles borders venus    # for BORDERS below
python -m scripts.make_puzzles add venus --per-level 50
"""

import argparse
from bisect import bisect
from collections import deque
from collections.abc import Iterator
from itertools import count, islice
from random import Random
from statistics import quantiles
from typing import NamedTuple

from flowertui.learning.best_move_puzzles import PUZZLE_RULES, TABLE_FILE, last_number
from flowertui.learning.puzzles import LEVELS, MAX_BED_CARDS
from flowertui.learning.states import Line
from flowertui.model import Move, Position, Rules, parse_deal, parse_rules
from flowertui.model.cards import DECK
from flowertui.solver import Limit, Result, Verdict
from flowertui.solver.answer import answer
from flowertui.solver.config import SolverConfig
from flowertui.solver.request import Request
from scripts.puzzle_difficulty import Features, choices, distinct_moves, features, hasty_move

# The scores at which levels 2 to 10 begin. Venus's were fitted on 200 deals, and Moon's on 1,500.
BORDERS = {
    "venus": (8.1, 9.2, 10.2, 11.2, 12.2, 13.2, 14.2, 15.3, 16.3),
    "moon": (9.7, 10.4, 11.1, 11.8, 12.5, 13.2, 13.9, 14.6, 15.3),
}
FIRST_DEAL = 600_001
# The game prices the player's move afresh, so each proof must be quick even when interpreted.
LIMIT = Limit(states=5_000)
MAX_BEST_MOVES = 2
MIN_CHOICES_PER_BEST_MOVE = 4
MIN_CARDS_LEFT = 10
MIN_MOVES_BETWEEN_PUZZLES = 8  # so that two from one deal do not look alike
HASTY_SHARE = 0.5


class Candidate(NamedTuple):
    """A position that would make a puzzle."""

    deal: int
    opening: Line
    obvious: Move
    best: Line
    moves_to_win: int
    features: Features

    def row(self, puzzle_id: str) -> str:
        opening, best = (" ".join(map(str, line)) for line in (self.opening, self.best))
        return f"{puzzle_id}\t{self.deal}\t{opening}\t{self.obvious}\t{best}\t{self.moves_to_win}\n"


def shortest_win(position: Position, rules: Rules) -> Result:
    return answer(Request(position, rules, LIMIT, shortest=True), SolverConfig())


def is_proven(result: Result) -> bool:
    return result.verdict is Verdict.WINNABLE and result.length == result.at_least


def best_lines(position: Position, rules: Rules, win: Line) -> list[Line] | None:
    """Return a shortest win for each best move, given one of them.

    Return None as soon as too many moves are best, or one cannot be priced exactly.
    """
    most = min(MAX_BEST_MOVES, len(choices(position, rules)) // MIN_CHOICES_PER_BEST_MOVE)
    if not most:
        return None
    lines: list[Line] = []
    for move in distinct_moves(position, rules):
        after = position.after(move)
        if move == win[0]:
            lines.append(win)
        elif rules.play(after, rules.safe_moves(after)) != position:  # else it only comes back
            result = shortest_win(after, rules)
            if not is_proven(result) and result.verdict is not Verdict.LOST:
                return None
            if result.length == len(win) - 1:
                lines.append((move, *result.moves))
        if len(lines) > most:
            return None
    return lines


def candidates(deal: int, rules: Rules) -> Iterator[Candidate]:
    """Play a deal with a mix of hasty moves and best ones, and yield the puzzles on the way."""
    rng = Random(f"{rules.id} {deal}")
    position = parse_deal(str(deal)).position
    result = shortest_win(position, rules)
    if not is_proven(result):
        return
    win = result.moves
    opening: Line = ()
    next_puzzle_at = 1
    seen = set()
    while len(DECK) - sum(map(len, position.foundations)) >= MIN_CARDS_LEFT:
        seen.add(position.beds)
        if safe := rules.safe_moves(position):
            position = rules.play(position, safe)
            opening += safe
            if win[: len(safe)] == safe:
                win = win[len(safe) :]
            elif is_proven(result := shortest_win(position, rules)):
                win = result.moves
            else:
                return
            continue
        hasty = hasty_move(position, rules)
        if hasty and hasty != win[0]:
            result = shortest_win(position.after(hasty), rules)
            is_worse = result.verdict is Verdict.LOST or (result.at_least or 0) >= len(win)
            fits = max(map(len, position.beds)) <= MAX_BED_CARDS
            is_due = len(opening) >= next_puzzle_at
            if is_worse and fits and is_due and (lines := best_lines(position, rules, win)):
                best = tuple(line[0] for line in lines)
                measured = features(position, rules, lines)
                yield Candidate(deal, opening, hasty, best, len(win), measured)
                next_puzzle_at = len(opening) + MIN_MOVES_BETWEEN_PUZZLES
            is_new = position.after(hasty).beds not in seen
            if is_proven(result) and is_new and rng.random() < HASTY_SHARE:
                win = (hasty, *result.moves)
        position = position.after(win[0])
        opening += win[:1]
        win = win[1:]


def borders(rules: Rules, deal_count: int) -> tuple[float, ...]:
    """Return evenly spaced borders that leave a twentieth of the candidates in each end level."""
    deals = range(FIRST_DEAL, FIRST_DEAL + deal_count)
    scores = [each.features.score for deal in deals for each in candidates(deal, rules)]
    low, *_, high = quantiles(scores, n=20)
    step = (high - low) / (len(LEVELS) - 2)
    return tuple(round(low + step * number, 1) for number in range(len(LEVELS) - 1))


def new_rounds(rules: Rules) -> Iterator[str]:
    """Yield the table's next rows in rounds of one for each level, from deals not yet used."""
    rows = (line.split("\t") for line in TABLE_FILE.read_text("ascii").splitlines())
    used = [int(row[1]) for row in rows if row[0].startswith(f"{rules.id}-")]
    numbers = count(last_number(rules) + 1)
    waiting: list[deque[Candidate]] = [deque() for _ in LEVELS]
    for deal in count(max(used, default=FIRST_DEAL - 1) + 1):
        for candidate in candidates(deal, rules):
            level = waiting[bisect(BORDERS[rules.id], candidate.features.score)]
            if not level or level[-1].deal != deal:
                level.append(candidate)
        while all(waiting):
            yield "".join(level.popleft().row(f"{rules.id}-{next(numbers)}") for level in waiting)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=("borders", "add"))
    parser.add_argument("rules", choices=[rules.id for rules in PUZZLE_RULES])
    parser.add_argument("--per-level", type=int, default=50)
    parser.add_argument("--deals", type=int, default=1500, help="how many to fit the borders on")
    options = parser.parse_args()
    rules = parse_rules(options.rules)
    if options.what == "borders":
        print(borders(rules, options.deals))
    else:
        wanted = max(0, options.per_level - last_number(rules) // len(LEVELS))
        for rows in islice(new_rounds(rules), wanted):
            # Each round is written at once, so a run that is cut short keeps what it has found.
            with TABLE_FILE.open("a", encoding="ascii") as table:
                table.write(rows)


if __name__ == "__main__":
    main()
