"""An A* search for the shortest line to a goal, which the solver does not promise to find."""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count

from flowertui.learning.goals import Goal
from flowertui.learning.states import Line, SearchState, compound_moves
from flowertui.model import ORIGINAL, Move, Rules, Target
from flowertui.model.position import Pile


@lru_cache(maxsize=256)  # a hint asks again about each step that it might go back to
def shortest(start: SearchState, rules: Rules, goal: Goal, max_moves: int) -> Line | None:
    """Return a shortest line to `goal`. None is a proof that `max_moves` are too few."""

    def successors(state: SearchState, left: int) -> Iterator[tuple[Pile, Target, SearchState]]:
        """Yield each step from `state` as the cards moved, their target and the new state."""
        # A compound move takes a bouquet card only for the sake of a bed's card, so it would miss
        # a goal that is about a bouquet card.
        if rules == ORIGINAL and goal.card not in start.bouquet:
            for compound in compound_moves(state, left - 1):
                yield compound.cards, compound.to, compound.apply_to(state)
        else:
            for move in rules.moves(position := state.position):
                yield (move.card,), move.to, SearchState.of(position.after(move))

    # The queue is ordered by a line's least possible length, then by the moves that it has yet to
    # make, and then by arrival.
    arrival = count()
    bound = goal.lower_bound(start)
    queue: list[tuple[int, int, int, SearchState, Line]] = [
        (bound, bound, next(arrival), start, ())
    ]
    fewest = {start: 0}
    while queue and queue[0][0] <= max_moves:
        _, bound, _, state, line = heappop(queue)
        if not bound:
            return line
        if len(line) > fewest[state]:
            continue
        for cards, to, after in successors(state, max_moves - len(line)):
            made = len(line) + len(cards)
            bound = goal.lower_bound(after)
            if made + bound <= max_moves and made < fewest.get(after, max_moves + 1):
                fewest[after] = made
                longer = (*line, *(Move(card, to) for card in cards))
                heappush(queue, (made + bound, bound, next(arrival), after, longer))
    return None
