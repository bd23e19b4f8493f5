"""The deadlock bound is a cost that no win from a state can go below.

It is the exact cost of an easier game, in which any top card may be lifted out of the beds for one
move, and goes for nothing once no lower card of its suit is in a bed. Such a card is *ready*.
`docs/solver-internals.md` says why the real game costs at least as much.

Sets of cards are in lanes here (see `packing`), with a guard bit above each king. Subtracting 1
from every lane then finds the lowest card of all four suits at once.
"""

from flowertui.solver.kernel import packing
from flowertui.solver.kernel.beds import State
from flowertui.solver.kernel.move_generator import MoveGenerator
from flowertui.solver.kernel.packing import EMPTY, TOKEN

ACES_IN_LANES = packing.ACES_IN_LANES
IN_LANES = packing.IN_LANES
LOWER_IN_SUIT = packing.LOWER_IN_SUIT

_ACES = ACES_IN_LANES[15]
_GUARDS = _ACES << 13
_CELLS = 64  # enough for every card, and for a gap after each bed


class DeadlockBound:
    """This object works out the deadlock bound for the states of one move generator.

    It lays the six beds out in one row of cells, each bed from the top down and ending with a 0.
    """

    def __init__(self, generator: MoveGenerator) -> None:
        self.generator, self.beds = generator, generator.beds
        self.work = 0  # the steps that it has taken so far, as a measure of time
        self.could_be = [0] * 64  # the cards that a cell may hold: several, for a token
        self.known = [0] * 64  # the cell's card, or 0 if there are several
        self.in_beds = 0  # every known card, and the guards
        # Six numbers for each depth of the search, one for each bed.
        self.tops = [0] * 384  # the cell of its top card
        self.failed = [0] * 384  # a dig that has been tried in vain, as a pair of cells

    def estimate(self, state: State, least: int, most: int) -> int:
        """The bound for `state`, but no less than `least` and no more than `most`.

        A caller that knows the one, or has no use for more than the other, saves time here.
        """
        forced = self.lay_out(state)
        cost = max(forced, least)
        while cost < most and not self.can_clear(0, self.in_beds, cost - forced):
            cost += 1
        return min(cost, most)

    def lay_out(self, state: State) -> int:
        """Fill the cells, and return the number of *forced* cards, which are left out of them.

        A forced card lies above a lower one of its suit, so it can only be lifted.
        """
        beds, pool = self.beds, self.generator.pool(state)
        forced, cell, in_beds = 0, 0, _GUARDS
        for place in range(6):
            self.tops[place], self.failed[place] = cell, 0
            bed = state.beds[place]
            while bed != EMPTY:
                card, bed = beds.top[bed], beds.under[bed]
                if card < TOKEN:
                    known = 0 if LOWER_IN_SUIT[card] & beds.mask[bed] else IN_LANES[card]
                    could_be = known
                else:
                    rank = card - TOKEN
                    suits = pool >> 4 * rank & 15
                    blocked = self.generator.higher(beds.mask[bed]) >> 4 * rank & 15
                    could_be = ACES_IN_LANES[suits & ~blocked] << rank
                    known = 0 if suits & suits - 1 else could_be
                if could_be:
                    self.could_be[cell], self.known[cell] = could_be, known
                    in_beds |= known
                    cell += 1
                else:
                    forced += 1
            self.could_be[cell] = 0
            cell += 1
        self.in_beds = in_beds
        self.work += 1
        return forced

    def can_clear(self, row: int, in_beds: int, lifts: int) -> bool:
        """Whether so many `lifts` can empty the beds, whose tops are at `row` of `tops`."""
        self.work += 1
        ready = in_beds ^ in_beds - _ACES
        place = idle = 0
        while idle < 6:
            cell = self.tops[row + place]
            while self.could_be[cell] & ready:
                in_beds ^= self.known[cell]
                ready = in_beds ^ in_beds - _ACES
                cell, idle = cell + 1, 0
            self.tops[row + place] = cell
            place, idle = 0 if place == 5 else place + 1, idle + 1
        if not row:
            self.in_beds = in_beds  # for the next try, with more lifts
        if in_beds == _GUARDS:
            return True
        if not lifts:
            return False

        # A lift makes no other card ready, so the only choice is which ready card to dig for.
        for place in range(6):
            top = cell = self.tops[row + place]
            left = in_beds
            while cell - top < lifts and self.could_be[cell] and not self.could_be[cell] & ready:
                left ^= self.known[cell]
                cell += 1
            # A dig that has failed would also fail if it were put off until after another.
            dig = _CELLS * top + cell
            if self.could_be[cell] & ready and self.failed[row + place] != dig:
                for other in range(row, row + 6):
                    self.tops[other + 6] = self.tops[other]
                    self.failed[other + 6] = self.failed[other]
                self.tops[row + 6 + place] = cell
                if self.can_clear(row + 6, left, lifts - (cell - top)):
                    return True
                self.failed[row + place] = dig
        if not row:
            for place in range(6):
                self.failed[place] = 0  # with more lifts, they may succeed
        return False
