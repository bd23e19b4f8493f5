"""This module stores each distinct bed once, under a number, and builds states from those."""

from flowertui.solver.kernel import packing
from flowertui.solver.kernel.arrays import BYTE, INT, WORD, column, grown
from flowertui.solver.kernel.packing import EMPTY, NOTHING, TOKEN, PackedPosition

BIT = packing.BIT
LOWER_IN_SUIT = packing.LOWER_IN_SUIT
RANK = packing.RANK

_FIRST_CAPACITY = 1024
_BED_BYTES = 54
_OUT_OF_RANK_BYTES = 200


class State:
    """A state is a position as the search holds it, with the step that led to it.

    Only a few instances exist, and they are reused. The store keeps states in its own columns.
    """

    def __init__(self) -> None:
        self.home = self.bouquet = 0
        self.beds = [0, 0, 0, 0, 0, 0]
        self.cost = 0  # the moves spent since the start, beyond sending cards home
        self.card = self.source = self.target = 0

    def copy(self) -> "State":
        copy = State()
        copy.home, copy.bouquet, copy.cost = self.home, self.bouquet, self.cost
        copy.card, copy.source, copy.target = self.card, self.source, self.target
        copy.beds[:] = self.beds
        return copy


class Beds:
    """This is the table of every bed that a search has met, in columns indexed by bed number.

    A bed never changes: putting a card on it gives another bed.
    """

    def __init__(self, start: PackedPosition) -> None:
        self.count, self.capacity = 1, _FIRST_CAPACITY
        self.top = column(BYTE, self.capacity)
        self.height = column(BYTE, self.capacity)
        self.under = column(INT, self.capacity)  # the bed without its top card
        self.mask = column(WORD, self.capacity)  # a mask of its cards, without the tokens
        self.code = column(INT, self.capacity)  # a random number, for hashing states
        self.shape = column(INT, self.capacity)  # a hash of its ranks
        self.dig = column(INT, self.capacity)  # how much of its starting bed is left; see below
        # One byte for each suit, which counts the cards above that suit's lowest in this bed.
        self.covers = column(WORD, self.capacity)
        # Five cells for each bed: the bed that it becomes with a card of each suit, or a token.
        self.above = column(INT, 5 * self.capacity)
        self.out_of_rank: dict[tuple[int, int], int] = {}  # the same, for any other card
        self.top[EMPTY], self.code[EMPTY] = NOTHING, 1
        for card in range(NOTHING):
            self.add(EMPTY, card)

        # Each starting bed has its own digit in a mixed-radix number, so the sum of a state's six
        # `dig` values identifies how deep every bed has been dug.
        self.dealt, digit = [], 1
        for cards in start.beds:
            bed = EMPTY
            for card in cards:
                bed = self.put_any(bed, card)
                self.dig[bed] = digit * self.height[bed]
            self.dealt.append(bed)
            digit *= self.height[bed] + 1

    def bytes_needed(self) -> int:
        """The memory in use, plus enough to copy the widest column when it grows."""
        return (_BED_BYTES + 20) * self.count + _OUT_OF_RANK_BYTES * len(self.out_of_rank)

    def put(self, bed: int, card: int) -> int:
        """The bed that `bed` becomes with `card` on it, which must fit there by rank."""
        if bed == EMPTY:
            return card + 1
        cell = 5 * bed + (card & 3 if card < TOKEN else 4)
        found = self.above[cell]
        if not found:
            found = self.add(bed, card)
            self.above[cell] = found
        return found

    def put_any(self, bed: int, card: int) -> int:
        """The bed that `bed` becomes with `card` on it, whatever its rank."""
        if bed == EMPTY or RANK[self.top[bed]] == RANK[card] + 1:
            return self.put(bed, card)
        if (bed, card) not in self.out_of_rank:
            self.out_of_rank[bed, card] = self.add(bed, card)
        return self.out_of_rank[bed, card]

    def add(self, under: int, card: int) -> int:
        """Store a new bed, which is the bed `under` with `card` on it, and return its number."""
        if self.count == self.capacity:
            self.grow()
        bed = self.count
        self.count += 1
        self.top[bed], self.under[bed] = card, under
        self.height[bed] = self.height[under] + 1
        self.mask[bed] = self.mask[under] | BIT[card]
        self.dig[bed] = self.dig[under]
        code, shape = self.code[bed - 1], self.shape[under]
        self.code[bed] = code * 48271 % 2147483647
        shape += RANK[card] + 1
        self.shape[bed] = (shape * shape + shape * 40507) % 268435399
        covers = self.covers[under] + 0x01010101
        if card < TOKEN and not LOWER_IN_SUIT[card] & self.mask[under]:
            covers -= (covers >> 8 * (card & 3) & 255) << 8 * (card & 3)
        self.covers[bed] = covers
        return bed

    def grow(self) -> None:
        self.capacity *= 4
        self.top = grown(self.top, self.capacity)
        self.height = grown(self.height, self.capacity)
        self.under = grown(self.under, self.capacity)
        self.mask = grown(self.mask, self.capacity)
        self.code = grown(self.code, self.capacity)
        self.shape = grown(self.shape, self.capacity)
        self.dig = grown(self.dig, self.capacity)
        self.covers = grown(self.covers, self.capacity)
        self.above = grown(self.above, 5 * self.capacity)
