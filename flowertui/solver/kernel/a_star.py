"""These searches use the deadlock bound: A* to prove a line shortest, and a beam to find one."""

from flowertui.solver.kernel.arrays import BYTE, column, grown
from flowertui.solver.kernel.beds import State
from flowertui.solver.kernel.deadlocks import DeadlockBound
from flowertui.solver.kernel.move_generator import MoveGenerator
from flowertui.solver.kernel.packing import EVERY_CARD
from flowertui.solver.kernel.scans import Beam, Queue
from flowertui.solver.kernel.score import Scorer
from flowertui.solver.kernel.store import ROOT, Store

# An estimate is kept in a byte. A priority has it in its low bits, below the sum with the cost.
_LARGEST_ESTIMATE = 255
# So many steps of the bound take about as long as a scan takes to visit one state.
_WORK_PER_STATE = 2
_ESTIMATE_WEIGHT = 300  # in the beam's score, in hundredths; chosen on deals above 10,000


class AStar:
    """An A* search looks for the cheapest win that costs less than `bound`, in a store of its own.

    It expands the state whose cost and estimate have the lowest sum. No win costs less than
    `floor`, wherever the search is stopped, so it is done when that reaches `bound`. The caller may
    lower `bound` between runs.
    """

    def __init__(self, generator: MoveGenerator, store: Store, bound: int) -> None:
        self.generator, self.store, self.bound = generator, store, bound
        self.deadlocks, self.queue, self.state = DeadlockBound(generator), Queue(), State()
        self.estimates = column(BYTE, store.capacity)  # what each state must still cost, at least
        self.win = -1  # the index of the won state, once it is reached for less than `bound`
        self.store.load(ROOT, self.state)
        self.floor = self.deadlocks.estimate(self.state, 0, bound)
        self.enqueue(ROOT, self.floor)

    def bytes_needed(self) -> int:
        return 2 * self.store.count + self.queue.bytes_needed()

    def is_done(self) -> bool:
        return self.floor >= self.bound

    def run(self, quota: int, states_left: int) -> None:
        """Do as much work as visiting `quota` states, and store at most `states_left` new ones."""
        store, generator, state = self.store, self.generator, self.state
        if len(self.estimates) < store.capacity:
            self.estimates = grown(self.estimates, store.capacity)
        goal, full = self.deadlocks.work + _WORK_PER_STATE * quota, store.count + states_left
        most = store.count + quota
        for _ in range(quota):
            if self.deadlocks.work >= goal or store.count >= most or self.is_done():
                return
            if not self.queue.count:
                self.floor = self.bound
                return
            parent = self.queue.pop()
            if store.closed[parent]:  # it was queued again, more cheaply
                continue
            store.load(parent, state)
            total = state.cost + self.estimates[parent]
            self.floor = max(self.floor, min(total, self.bound))
            if total < self.bound and not self.is_outdone(state):
                for number in range(generator.expand(state)):
                    if store.count >= full:
                        self.enqueue(parent, self.estimates[parent])  # it is only half expanded
                        return
                    self.reach(generator.steps[number], parent, total)
            store.close(parent)

    def reach(self, step: State, parent: int, total: int) -> None:
        """Store and queue `step`, if it may lie on a cheaper win. `total` is its parent's sum."""
        store, room = self.store, self.bound - step.cost
        least = total - step.cost  # or else its parent would have a cheaper win than was proven
        index = store.index_of(step)
        if index >= 0:
            estimate = max(self.estimates[index], least) if step.cost < store.costs[index] else room
        elif room <= 0 or self.is_outdone(step):
            estimate = room
        else:
            estimate = self.deadlocks.estimate(step, least, room)
        if estimate < room:
            index = store.add(step, parent)
            if step.home == EVERY_CARD:
                self.win, self.bound = index, step.cost
            else:
                self.enqueue(index, estimate)

    def is_outdone(self, state: State) -> bool:
        return self.generator.has_tokens and self.store.is_dominated(state, True)

    def enqueue(self, index: int, estimate: int) -> None:
        """Queue a state. Among equal sums, the one with least left to do comes first."""
        self.estimates[index] = estimate = min(estimate, _LARGEST_ESTIMATE)
        self.store.reopen(index)
        total = self.store.costs[index] + estimate
        self.queue.push(total * (_LARGEST_ESTIMATE + 1) + estimate, index)


class BoundedBeam(Beam):
    """This beam drops each state that the deadlock bound rules out, and prefers a low bound."""

    def __init__(
        self, generator: MoveGenerator, store: Store, scorer: Scorer, width: int, bound: int
    ) -> None:
        super().__init__(generator, store, scorer, width, bound)
        self.deadlocks = DeadlockBound(generator)
        self.estimates = column(BYTE, store.capacity)

    def bytes_needed(self) -> int:
        return super().bytes_needed() + 2 * self.store.count

    def offer(self, index: int, state: State, penalty: int) -> None:
        if len(self.estimates) < self.store.capacity:
            self.estimates = grown(self.estimates, self.store.capacity)
        least = self.estimates[self.store.parents[index]] + self.state.cost - state.cost
        room = self.bound - state.cost
        self.estimates[index] = estimate = self.deadlocks.estimate(state, least, room)
        if estimate < room:
            Beam.offer(self, index, state, penalty + _ESTIMATE_WEIGHT * estimate)
