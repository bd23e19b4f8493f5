"""This search checks the solver's verdicts. It shares no code with it, and tries every move."""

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


def _key(position: Position) -> object:
    return tuple(sorted(position.beds)), frozenset(position.bouquet)


def _disorder(position: Position) -> int:
    """Decides only which position is tried next."""
    pairs = (pair for bed in position.beds for pair in combinations(bed, 2))
    in_play = 52 - sum(map(len, position.foundations))
    return 2 * in_play + sum(under.rank < over.rank for under, over in pairs)
