"""The shortest way to a goal. The solver's lines win, but are not the shortest."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from flowertui.learning.goals import Goal
from flowertui.learning.states import (
    CompoundMove,
    Line,
    SearchState,
    SingleMove,
    compound_moves,
    single_moves,
)
from flowertui.model import ORIGINAL, Rules

_Path = tuple[CompoundMove | SingleMove, ...]


@lru_cache(maxsize=256)  # a hint asks again about each step that it might go back to
def shortest(start: SearchState, rules: Rules, goal: Goal, max_moves: int) -> Line | None:
    """A line with the fewest moves, by A*. None proves that `most` moves are too few."""
    # Strides move a bouquet card only for the sake of a bed's card.
    by_compound_moves = rules == ORIGINAL and goal.card not in start.bouquet

    def steps(state: SearchState, left: int) -> Iterator[CompoundMove | SingleMove]:
        return compound_moves(state, left - 1) if by_compound_moves else single_moves(state, rules)

    order, lower_bound = count(), goal.lower_bound(start)
    queue: list[tuple[int, int, int, SearchState, _Path]] = [
        (lower_bound, lower_bound, next(order), start, ())
    ]
    fewest = {start: 0}
    while queue and queue[0][0] <= max_moves:
        total, lower_bound, _, state, path = heappop(queue)
        if not lower_bound:
            return tuple(move for step in path for move in step.moves)
        made = total - lower_bound
        if made > fewest[state]:
            continue
        for step in steps(state, max_moves - made):
            after, cost = step.apply_to(state), made + len(step.cards)
            if cost + (lower_bound := goal.lower_bound(after)) <= max_moves and cost < fewest.get(
                after, max_moves + 1
            ):
                fewest[after] = cost
                heappush(
                    queue, (cost + lower_bound, lower_bound, next(order), after, (*path, step))
                )
    return None
