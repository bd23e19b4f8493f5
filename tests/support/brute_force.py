"""These searches check the solver. They share no code with it, and try every move."""

from heapq import heappop, heappush
from itertools import combinations, count

from flowertui.model import Position, Rules
from flowertui.solver import Verdict


def brute_force(start: Position, rules: Rules, most_positions: int) -> Verdict:
    order = count()
    seen, waiting = {_key(start)}, [(0, next(order), start)]
    while waiting:
        *_, position = heappop(waiting)
        if position.is_won:
            return Verdict.WINNABLE
        if len(seen) > most_positions:
            return Verdict.UNKNOWN
        for move in rules.moves(position):
            after = position.after(move)
            if _key(after) not in seen:
                seen.add(_key(after))
                heappush(waiting, (_disorder(after), next(order), after))
    return Verdict.LOST


def fewest_moves(start: Position, rules: Rules) -> int | None:
    """The length of the shortest win, or None if there is none.

    Positions are tried in order of their moves so far plus their cards not yet home.
    """
    order = count()
    done, waiting = set(), [(0, 0, next(order), start)]
    while waiting:
        _, minus_moves, _, position = heappop(waiting)
        if position.is_won:
            return -minus_moves
        if _key(position) not in done:
            done.add(_key(position))
            for move in rules.moves(position):
                after, moves = position.after(move), 1 - minus_moves
                in_play = 52 - sum(map(len, after.foundations))
                heappush(waiting, (moves + in_play, -moves, next(order), after))
    return None


def _key(position: Position) -> object:
    return tuple(sorted(position.beds)), frozenset(position.bouquet)


def _disorder(position: Position) -> int:
    """Decides only which position is tried next."""
    pairs = (pair for bed in position.beds for pair in combinations(bed, 2))
    in_play = 52 - sum(map(len, position.foundations))
    return 2 * in_play + sum(under.rank < over.rank for under, over in pairs)
