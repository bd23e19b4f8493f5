"""The shortest way to a goal. The solver's lines win, but are not the shortest."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from flowertui.learning.goals import Goal
from flowertui.learning.states import (
    Line,
    SingleMove,
    Stride,
    Table,
    single_moves,
    strides,
)
from flowertui.model import ORIGINAL, Rules

_Path = tuple[Stride | SingleMove, ...]


@lru_cache(maxsize=256)  # a hint asks again about each step that it might go back to
def shortest(start: Table, rules: Rules, goal: Goal, most: int) -> Line | None:
    """A line with the fewest moves, by A*. None proves that `most` moves are too few."""
    # Strides move a bouquet card only for the sake of a bed's card.
    by_strides = rules == ORIGINAL and goal.card not in start.bouquet

    def steps(table: Table, left: int) -> Iterator[Stride | SingleMove]:
        return strides(table, left - 1) if by_strides else single_moves(table, rules)

    order, work = count(), goal.work(start)
    queue: list[tuple[int, int, int, Table, _Path]] = [(work, work, next(order), start, ())]
    fewest = {start: 0}
    while queue and queue[0][0] <= most:
        total, work, _, table, path = heappop(queue)
        if not work:
            return tuple(move for step in path for move in step.moves)
        made = total - work
        if made > fewest[table]:
            continue
        for step in steps(table, most - made):
            after, cost = step.taken(table), made + len(step.cards)
            if cost + (work := goal.work(after)) <= most and cost < fewest.get(after, most + 1):
                fewest[after] = cost
                heappush(queue, (cost + work, work, next(order), after, (*path, step)))
    return None
