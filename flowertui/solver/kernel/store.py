"""The store holds every state that the scans have reached, in columns rather than objects."""

from flowertui.solver.kernel.arrays import BYTE, INT, WORD, column, grown
from flowertui.solver.kernel.beds import Beds, State
from flowertui.solver.kernel.packing import NOTHING, TOKEN

ROOT = 0
# The most states that may be added after one call of `make_room`.
HEADROOM_STATES = 1024
_FIRST_CAPACITY = 1 << 13
_SLOTS_AT_A_TIME = 1 << 14
_STATE_BYTES = 49
_WIDEST_BYTES = 24  # for each state in the widest column, which is copied when the store grows
_LOW_HALF = (1 << 31) - 1


class Store:
    """A store is a hash table of states. A state's index is its place in the order of arrival.

    A slot has a state's hash in its high bits and its index plus one in its low bits; 0 is a free
    slot. The order of the beds makes no difference to the game, so the hash and the comparison
    ignore it.
    """

    def __init__(self, beds: Beds, root: State) -> None:
        self.beds = beds
        self.count = self.open = 0  # the states stored, and those of them not yet closed
        self.is_improved = False
        self.capacity = _FIRST_CAPACITY
        self.homes = column(WORD, self.capacity)
        self.bouquets = column(WORD, self.capacity)
        self.bed_numbers = column(INT, 6 * self.capacity)
        self.parents = column(INT, self.capacity)
        self.costs = column(INT, self.capacity)
        self.closed = column(BYTE, self.capacity)  # expanded, or dominated
        self.slots, self.last_slot = column(WORD, self.capacity), self.capacity - 1
        self.old_slots, self.unmoved = column(WORD, 1), 0
        self.add(root, ROOT)

    def bytes_needed(self) -> int:
        """The memory in use, plus what the store is about to allocate."""
        needed = _STATE_BYTES * (self.count + HEADROOM_STATES) + 8 * (
            self.last_slot + len(self.old_slots)
        )
        if self.is_crowded():
            return needed + 16 * self.last_slot
        if self.count + HEADROOM_STATES > self.capacity and not self.unmoved:
            return needed + _WIDEST_BYTES * self.count
        return needed

    def make_room(self) -> bool:
        """Grow for a few milliseconds if that is due, and return whether there is room now."""
        if self.unmoved:
            self.move_slots()
        elif self.is_crowded():
            self.old_slots, self.unmoved = self.slots, self.last_slot + 1
            self.slots, self.last_slot = column(WORD, 2 * self.unmoved), 2 * self.unmoved - 1
        elif self.count + HEADROOM_STATES > self.capacity:
            self.grow()
        else:
            return True
        return False

    def add(self, state: State, parent: int) -> int:
        """Store `state` unless it is known, and return its index.

        This sets `is_improved` if the state is new, or if this way to it is cheaper than the known
        one.
        """
        code = self.hash(state) & _LOW_HALF
        slot = self.find(state, code)
        index = (self.slots[slot] & _LOW_HALF) - 1
        if index < 0:
            index = self.count
            self.count, self.open, self.is_improved = index + 1, self.open + 1, True
            self.slots[slot] = code << 31 | index + 1
            self.homes[index], self.bouquets[index] = state.home, state.bouquet
            cell = 6 * index
            for bed in state.beds:
                self.bed_numbers[cell] = bed
                cell += 1
        else:
            self.is_improved = state.cost < self.costs[index]
        if self.is_improved:
            self.parents[index], self.costs[index] = parent, state.cost
        return index

    def index_of(self, state: State) -> int:
        """The index of `state`, or -1 if it is not stored."""
        return (self.slots[self.find(state, self.hash(state) & _LOW_HALF)] & _LOW_HALF) - 1

    def load(self, index: int, state: State) -> None:
        state.home, state.bouquet = self.homes[index], self.bouquets[index]
        state.cost = self.costs[index]
        for place in range(6):
            state.beds[place] = self.bed_numbers[6 * index + place]

    def close(self, index: int) -> None:
        if not self.closed[index]:
            self.closed[index] = 1
            self.open -= 1

    def reopen(self, index: int) -> None:
        if self.closed[index]:
            self.closed[index] = 0
            self.open += 1

    def path(self, index: int) -> list[int]:
        """The states after the root that lead to `index`, by the cheapest parents known."""
        path = []
        while index != ROOT:
            path.append(index)
            index = self.parents[index]
        return path[::-1]

    def is_dominated(self, state: State, counts_cost: bool) -> bool:
        """Whether `state` is stored with the top tokens of one bed back in the bouquet.

        With `counts_cost`, that state must also be cheaper by a move for each of those tokens.
        """
        beds, found = self.beds, False
        for place in range(6):
            bed = top = state.beds[place]
            while TOKEN <= beds.top[bed] < NOTHING and not found:
                state.beds[place] = bed = beds.under[bed]
                index = self.index_of(state)
                state.beds[place] = top
                found = index >= 0
                if found and counts_cost:
                    found = self.costs[index] + beds.height[top] - beds.height[bed] <= state.cost
        return found

    def matches(self, index: int, state: State) -> bool:
        """Whether `state` is the one at `index`. The beds and foundations determine the bouquet."""
        if self.homes[index] != state.home:
            return False
        row = 6 * index
        for place in range(6):
            bed = state.beds[place]
            if self.bed_numbers[row + place] != bed:
                surplus = 0
                for other in range(6):
                    if state.beds[other] == bed:
                        surplus += 1
                    if self.bed_numbers[row + other] == bed:
                        surplus -= 1
                if surplus:
                    return False
        return True

    def hash(self, state: State) -> int:
        beds = self.beds
        return (
            state.home % 999983 * 40507
            + beds.code[state.beds[0]]
            + beds.code[state.beds[1]]
            + beds.code[state.beds[2]]
            + beds.code[state.beds[3]]
            + beds.code[state.beds[4]]
            + beds.code[state.beds[5]]
        )

    def find(self, state: State, code: int) -> int:
        """The slot that holds `state`, or else the free one where it belongs."""
        slot = code & self.last_slot
        while entry := self.slots[slot]:
            if entry >> 31 == code and self.matches((entry & _LOW_HALF) - 1, state):
                break
            slot = slot + 1 & self.last_slot
        return slot

    def is_crowded(self) -> bool:
        return self.count + HEADROOM_STATES > self.last_slot // 2

    def move_slots(self) -> None:
        """Move one batch of entries from the old hash table into the new, larger one."""
        first = max(0, self.unmoved - _SLOTS_AT_A_TIME)
        for old in range(first, self.unmoved):
            if entry := self.old_slots[old]:
                slot = entry >> 31 & self.last_slot
                while self.slots[slot]:
                    slot = slot + 1 & self.last_slot
                self.slots[slot] = entry
        self.unmoved = first
        if not first:
            self.old_slots = column(WORD, 1)

    def grow(self) -> None:
        self.capacity *= 8
        self.bed_numbers = grown(self.bed_numbers, 6 * self.capacity)
        self.homes = grown(self.homes, self.capacity)
        self.bouquets = grown(self.bouquets, self.capacity)
        self.parents = grown(self.parents, self.capacity)
        self.costs = grown(self.costs, self.capacity)
        self.closed = grown(self.closed, self.capacity)
