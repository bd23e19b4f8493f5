"""Soft threads: searches that can stop after any state, and carry on later."""

from abc import ABC, abstractmethod
from array import array
from heapq import heappop, heappush
from random import Random

from flowertui.solver.plan import Method, ScanPlan
from flowertui.solver.search.game import Game
from flowertui.solver.search.packing import WON
from flowertui.solver.search.score import Scorer
from flowertui.solver.search.store import ROOT, Store

# More than any one state has steps.
_MARKS_AHEAD = 4096
_INDEX_BITS = 32
_LAST_INDEX = (1 << _INDEX_BITS) - 1

# A state new to a scan: its index, the state and its cost.
_Find = tuple[int, bytes, int]


class Scan(ABC):
    """Walks the states of a shared store. Subclasses choose which to expand next."""

    def __init__(self, plan: ScanPlan, game: Game, store: Store) -> None:
        self.plan, self.game, self.store = plan, game, store
        self.visited = 1
        self.win: int | None = None
        # The marks are this scan's own. Sharing them would let it run dry with states unexplored.
        self._seen = bytearray([True])

    @property
    def bytes_needed(self) -> int:
        return len(self._seen)

    def run(self, quota: int, room: int) -> None:
        """Go on until `quota` more states are visited, or the answer is known.

        Stores at most `room` new states, even if that leaves one half expanded.
        """
        store, seen, steps = self.store, self._seen, self.game.steps
        add, costs, expanded = store.add, store.cost, store.expanded
        goal, full = self.visited + quota, len(store) + room
        # Expansions count too, so that a turn ends even when nothing new turns up.
        for _ in range(quota):
            if self.visited >= goal or not store.unexpanded:
                return
            parent = self._take()
            if len(seen) < len(costs) + _MARKS_AHEAD:
                seen += bytes(len(costs) + 2 * _MARKS_AHEAD - len(seen))
            spent, finds = costs[parent], []
            for state, cost, _, _, _ in steps(store[parent]):
                if len(costs) >= full:
                    return
                index = add(state, parent, spent + cost)
                if not seen[index]:
                    if state == WON:
                        self.win = index
                        return
                    seen[index] = True
                    finds.append((index, state, spent + cost))
            if not expanded[parent]:
                expanded[parent] = True
                store.unexpanded -= 1
            self.visited += len(finds)
            self._keep(finds)

    @abstractmethod
    def _take(self) -> int:
        """The next state to expand. There is one for as long as the store has any unexpanded."""

    @abstractmethod
    def _keep(self, finds: list[_Find]) -> None: ...


class BestFirst(Scan):
    """Always expands the most promising state that it has seen; the newest, among equals."""

    def __init__(self, plan: ScanPlan, game: Game, store: Store) -> None:
        super().__init__(plan, game, store)
        self._scorer = Scorer(game, plan)
        # One integer holds both score and index, in a third of the room that a tuple would take.
        self._heap = [_LAST_INDEX - ROOT]

    @property
    def bytes_needed(self) -> int:
        return super().bytes_needed + self._scorer.bytes_needed + 44 * len(self._heap)

    def _take(self) -> int:
        return _LAST_INDEX - (heappop(self._heap) & _LAST_INDEX)

    def _keep(self, finds: list[_Find]) -> None:
        heap, score = self._heap, self._scorer.score
        for index, state, cost in finds:
            heappush(heap, int(64 * score(state, cost)) << _INDEX_BITS | _LAST_INDEX - index)


class DepthFirst(Scan):
    """Follows the most promising step from the latest state, and backs up only at a dead end."""

    def __init__(self, plan: ScanPlan, game: Game, store: Store) -> None:
        super().__init__(plan, game, store)
        self._scorer = Scorer(game, plan)
        self._stack = array("i", [ROOT])

    @property
    def bytes_needed(self) -> int:
        return super().bytes_needed + self._scorer.bytes_needed + 4 * len(self._stack)

    def _take(self) -> int:
        return self._stack.pop()

    def _keep(self, finds: list[_Find]) -> None:
        self._arrange(finds)
        self._stack.extend([index for index, _, _ in finds])

    def _arrange(self, finds: list[_Find]) -> None:
        finds.sort(key=lambda find: -self._scorer.score(find[1], find[2]))


class RandomDepthFirst(DepthFirst):
    """Depth-first, taking the steps in an order that its seed decides."""

    def __init__(self, plan: ScanPlan, game: Game, store: Store) -> None:
        super().__init__(plan, game, store)
        self._random = Random(plan.seed).random

    def _arrange(self, finds: list[_Find]) -> None:
        # Not shuffle(): only random() is promised to give the same numbers in every Python.
        finds.sort(key=lambda _: self._random())


class Sweep(Scan):
    """Expands, oldest first, what no scan has expanded yet: the quickest way to finish a proof."""

    _next = ROOT

    def _take(self) -> int:
        self._next = self.store.expanded.index(False, self._next)
        return self._next

    def _keep(self, finds: list[_Find]) -> None:
        """The store itself is the queue."""


SCANS: dict[Method, type[Scan]] = {
    Method.BEST_FIRST: BestFirst,
    Method.DEPTH_FIRST: DepthFirst,
    Method.RANDOM_DEPTH_FIRST: RandomDepthFirst,
    Method.SWEEP: Sweep,
}
