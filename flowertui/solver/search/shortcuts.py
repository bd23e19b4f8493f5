"""A brief second search around a winning path, for a cheaper way to the end."""

from heapq import heappop, heappush
from math import inf

from flowertui.solver.plan import Method, ScanPlan
from flowertui.solver.search.game import Game
from flowertui.solver.search.score import Scorer
from flowertui.solver.search.store import ROOT, Store

_FEWEST_STATES, _MOST_STATES = 1000, 6000
# Now that a win is in hand, a move can be made to count for several times as much.
_THRIFTY = ScanPlan("thrifty", Method.BEST_FIRST, weights=(("move", 2.5),))


def with_shortcuts(game: Game, path: list[bytes], effort: int) -> list[bytes]:
    """A path between the same two states that costs no more.

    `effort` is the states that the win took. Hard wins ramble the most, so they get more time here.
    """
    budget = min(max(effort, _FEWEST_STATES), _MOST_STATES)
    store, score = Store(path[0]), Scorer(game, _THRIFTY).score
    heap, queued = [(-inf, ROOT)], {ROOT: 0}

    def reach(state: bytes, parent: int, cost: int) -> int:
        index = store.add(state, parent, cost)
        if cost < queued.get(index, inf):
            queued[index] = cost
            heappush(heap, (score(state, cost), index))
        return index

    end = ROOT
    for state, cost, _, _, _ in game.steps_along(path):
        end = reach(state, end, store.cost[end] + cost)
    while heap and len(store) < budget:
        _, parent = heappop(heap)
        spent = store.cost[parent]
        for state, cost, _, _, _ in game.steps(store[parent]):
            if spent + cost < store.cost[end]:
                reach(state, parent, spent + cost)
    return store.path(end)
