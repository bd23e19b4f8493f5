"""A scan is a search that can stop after any state and carry on later, so scans can take turns."""

from flowertui.solver.kernel.arrays import BYTE, WORD, column, grown
from flowertui.solver.kernel.beds import State
from flowertui.solver.kernel.move_generator import MoveGenerator
from flowertui.solver.kernel.packing import EVERY_CARD
from flowertui.solver.kernel.score import Scorer
from flowertui.solver.kernel.store import Store

# A queue's entry has a priority in its high bits and an index in its low bits. The index counts
# down from this number, so that among equal priorities the newest state comes first.
_LAST_INDEX = (1 << 31) - 1
_LARGEST_SCORE = (1 << 31) - 1
# In the beam, a priority has the layer in its high bits and the score in its low bits.
_LAYER = 1 << 22
_LAST_LAYER = 500
_ON_THE_LINE = 2  # in the beam's `seen`, this marks a state of the known win


class Queue:
    """A queue holds states' indices by priority, lowest first.

    A scan uses it either as a binary heap (`push`, `pop`) or as a stack (`push_sorted`,
    `pop_last`).
    """

    def __init__(self) -> None:
        self.entries = column(WORD, 1 << 13)
        self.count = self.peak_count = 0

    def bytes_needed(self) -> int:
        """The memory in use, plus enough to copy the queue if it is about to grow."""
        is_nearly_full = 16 * self.peak_count > 15 * len(self.entries)
        return self.peak_count * (16 if is_nearly_full else 8)

    def entry(self, priority: int, index: int) -> int:
        """Make room for one more entry, and return its packed value for the caller to place."""
        if self.count == len(self.entries):
            self.entries = grown(self.entries, 8 * self.count)
        self.count += 1
        if self.count > self.peak_count:
            self.peak_count = self.count
        if not -_LARGEST_SCORE < priority < _LARGEST_SCORE:
            priority = _LARGEST_SCORE if priority > 0 else -_LARGEST_SCORE
        return priority * (_LAST_INDEX + 1) + _LAST_INDEX - index

    def push(self, priority: int, index: int) -> None:
        entry = self.entry(priority, index)
        self.sift_up(self.count - 1, entry)

    def pop(self) -> int:
        first, hole, child = self.entries[0], 0, 1
        self.count -= 1
        while child < self.count:
            if self.entries[child + 1] < self.entries[child]:
                child += 1
            self.entries[hole] = self.entries[child]
            hole, child = child, 2 * child + 1
        if hole < self.count:
            self.sift_up(hole, self.entries[self.count])
        return _LAST_INDEX - (first & _LAST_INDEX)

    def sift_up(self, hole: int, entry: int) -> None:
        while hole and entry < self.entries[hole - 1 >> 1]:
            self.entries[hole] = self.entries[hole - 1 >> 1]
            hole = hole - 1 >> 1
        self.entries[hole] = entry

    def push_sorted(self, priority: int, index: int, floor: int) -> None:
        """Put `index` on the stack, in order among the entries from `floor` up."""
        entry = self.entry(priority, index)
        hole = self.count - 1
        while hole > floor and self.entries[hole - 1] < entry:
            self.entries[hole] = self.entries[hole - 1]
            hole -= 1
        self.entries[hole] = entry

    def pop_last(self) -> int:
        self.count -= 1
        return _LAST_INDEX - (self.entries[self.count] & _LAST_INDEX)


class Scan:
    """A scan expands the states of a shared store. Subclasses choose which to expand next.

    This base class is the *sweep*, which expands the oldest state that no scan has closed. The
    other scans do the same whenever their own queue is empty.
    """

    def __init__(self, generator: MoveGenerator, store: Store, scorer: Scorer) -> None:
        self.generator, self.store, self.scorer = generator, store, scorer
        self.queue, self.state = Queue(), State()
        # Each scan has its own marks, so that it can pass through states that others have stored.
        self.seen = column(BYTE, store.capacity)
        self.visited = self.oldest = 0
        self.win = -1  # the index of the won state, once it is found
        self.best = self.best_score = 0  # the most promising state that it has scored

    def bytes_needed(self) -> int:
        return 2 * self.store.count + self.queue.bytes_needed() + self.scorer.bytes_needed()

    def add_start(self, index: int) -> None:
        """Queue a stored state to start from."""
        self.grow_seen()
        self.store.load(index, self.state)
        if not self.seen[index]:
            self.visit(index, self.state)

    def run(self, quota: int, states_left: int) -> None:
        """Go on until `quota` more states are visited, or the answer is known.

        Stores at most `states_left` new states, even if that leaves one half expanded.
        """
        self.grow_seen()
        store, generator, state = self.store, self.generator, self.state
        goal, full = self.visited + quota, store.count + states_left
        # Expansions count too, so that a turn ends even when nothing new turns up.
        for _ in range(quota):
            if self.visited >= goal or not store.open:
                return
            parent = self.dequeue() if self.queue.count else self.oldest_open()
            store.load(parent, state)
            if not (generator.has_tokens and store.is_dominated(state, False)):
                for number in range(generator.expand(state)):
                    if store.count >= full:
                        return
                    step = generator.steps[number]
                    index = store.add(step, parent)
                    if not self.seen[index]:
                        self.visit(index, step)
                        if self.win >= 0:
                            return
            store.close(parent)

    def visit(self, index: int, state: State) -> None:
        self.seen[index] = 1
        self.visited += 1
        if state.home == EVERY_CARD:
            self.win = index
        else:
            self.enqueue(index, state)

    def score(self, index: int, state: State) -> int:
        """The score of `state`, which also becomes `best` if it is the most promising so far."""
        score = self.scorer.score(state)
        if self.scorer.base_score < self.best_score or not self.best:
            self.best, self.best_score = index, self.scorer.base_score
        return score

    def grow_seen(self) -> None:
        if len(self.seen) < self.store.capacity:
            self.seen = grown(self.seen, self.store.capacity)

    def oldest_open(self) -> int:
        while self.store.closed[self.oldest]:
            self.oldest += 1
        return self.oldest

    def dequeue(self) -> int:
        return self.queue.pop()

    def enqueue(self, index: int, state: State) -> None:
        """Queue a newly visited state. The sweep need not, since the store is its queue."""


class BestFirst(Scan):
    """This scan expands the most promising state that it has seen, and the newest among equals."""

    def enqueue(self, index: int, state: State) -> None:
        self.queue.push(self.score(index, state), index)


class DepthFirst(Scan):
    """This scan follows the best step from the latest state, and backs up only at a dead end."""

    def __init__(self, generator: MoveGenerator, store: Store, scorer: Scorer) -> None:
        super().__init__(generator, store, scorer)
        self.floor = 0

    def dequeue(self) -> int:
        self.floor = self.queue.count - 1
        return self.queue.pop_last()

    def enqueue(self, index: int, state: State) -> None:
        self.queue.push_sorted(self.score(index, state), index, self.floor)


class RandomDepthFirst(DepthFirst):
    """This scan is depth-first, and takes the steps in an order that its seed decides."""

    def enqueue(self, index: int, state: State) -> None:
        self.queue.push_sorted(self.scorer.next_random(), index, self.floor)


class Beam(Scan):
    """A beam search looks for a win that costs fewer moves than `bound`, in a store of its own.

    A layer is the states of equal cost, and the best `width` of each layer are expanded. So are the
    starting states, which are those of a known win, so that any shortcut to one of them counts.
    """

    def __init__(
        self, generator: MoveGenerator, store: Store, scorer: Scorer, width: int, bound: int
    ) -> None:
        super().__init__(generator, store, scorer)
        self.width, self.bound = width, bound
        self.layer = self.taken = 0

    def add_start(self, index: int) -> None:
        self.grow_seen()
        self.store.load(index, self.state)
        self.seen[index] = _ON_THE_LINE
        self.enqueue(index, self.state)

    def is_done(self) -> bool:
        return not self.queue.count or self.layer >= min(self.bound, _LAST_LAYER)

    def run(self, quota: int, states_left: int) -> None:
        self.grow_seen()
        store, generator, state = self.store, self.generator, self.state
        goal, full = store.count + quota, store.count + states_left
        for _ in range(quota):
            if store.count >= goal or self.is_done():
                return
            parent = self.queue.pop()
            if store.costs[parent] > self.layer:
                self.layer, self.taken = store.costs[parent], 0
            is_crowded_out = self.taken >= self.width and self.seen[parent] != _ON_THE_LINE
            if store.closed[parent] or is_crowded_out:
                continue
            store.close(parent)
            store.load(parent, state)
            self.taken += 1
            for number in range(generator.expand(state)):
                if store.count >= full:
                    return
                step = generator.steps[number]
                if step.cost < self.bound:
                    index = store.add(step, parent)
                    if store.is_improved:
                        self.enqueue(index, step)

    def enqueue(self, index: int, state: State) -> None:
        if state.home == EVERY_CARD:
            self.win, self.bound = index, min(self.bound, state.cost)
        elif self.seen[index] == _ON_THE_LINE:
            self.queue.push(state.cost * _LAYER, index)
        elif not (self.generator.has_tokens and self.store.is_dominated(state, False)):
            self.offer(index, state, 0)

    def offer(self, index: int, state: State, penalty: int) -> None:
        """Queue a state that competes for a place in its layer, by its score and `penalty`."""
        score = self.scorer.score(state) + penalty
        self.queue.push(state.cost * _LAYER + _LAYER // 2 + score, index)
