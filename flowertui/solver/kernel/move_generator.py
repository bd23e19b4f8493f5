"""This module holds the base class of the move generators, which define a search's game."""

from flowertui.solver.kernel.beds import Beds, State
from flowertui.solver.kernel.packing import EVERY_CARD, ONE_SUIT, PackedPosition

_EVERY_OTHER_RANK = 0xF0F0F0F0F0F0F


class MoveGenerator:
    """A move generator gives the root state of one position, and the steps from any state.

    In every state that it gives, the safe cards have already gone home.
    """

    def __init__(self, start: PackedPosition) -> None:
        self.beds = Beds(start)
        self.has_tokens = False
        self.steps: list[State] = []
        self.count = 0
        # While this is a list, it gets each batch of cards that goes home unasked: the number of
        # the step, counting from 1, a mask of the cards, and a mask of the beds that they leave.
        self.trace: list[tuple[int, int, int]] | None = None
        self.initial = State()
        self.initial.home, self.initial.bouquet = start.home, start.bouquet
        self.initial.beds = self.beds.dealt
        self.black_partners, self.red_partners = start.partners[:2]
        self.last_home, self.last_safe = -1, 0

    def root(self) -> State:
        self.count = 0
        root = self.initial.copy()
        self.send_safe_home(root)
        return root

    def expand(self, state: State) -> int:
        """Write the successors of `state` at the start of `steps`, and return how many there are.

        Some legal moves may be left out, but if `state` can be won then one of the successors can.
        """
        raise NotImplementedError

    def send_safe_home(self, state: State) -> None:
        """Send the safe cards of `state` home, in place."""
        raise NotImplementedError

    def step(self, state: State, cost: int, card: int, source: int, target: int) -> State:
        """Add a copy of `state` to `steps`, and return it for the caller to make the move on."""
        if self.count == len(self.steps):
            self.steps.append(State())
        step = self.steps[self.count]
        self.count += 1
        step.home, step.bouquet, step.cost = state.home, state.bouquet, state.cost + cost
        step.beds[:] = state.beds
        step.card, step.source, step.target = card, source, target
        return step

    def pool(self, state: State) -> int:
        """The cards that are neither home nor in a bed under their own name."""
        named = state.home
        for bed in state.beds:
            named |= self.beds.mask[bed]
        return EVERY_CARD ^ named

    def safe_cards(self, home: int) -> int:
        """The cards that the foundations would take now, and that are safe to send."""
        if home != self.last_home:
            # A bit for each card whose suit is not yet home as far as two ranks below it.
            behind = ~(home << 8 | 255) & EVERY_CARD
            needed = _with_partners(behind, self.black_partners)
            needed |= _with_partners(behind, self.red_partners)
            self.last_home, self.last_safe = home, (home << 4 | 15) & ~(home | needed) & EVERY_CARD
        return self.last_safe

    def higher(self, cards: int) -> int:
        """Every card that ranks above one of `cards` in its own suit."""
        above = cards << 4 & EVERY_CARD
        above |= above << 4 & EVERY_CARD
        above |= above << 8 & EVERY_CARD
        above |= (above & EVERY_CARD >> 16) << 16
        return above | (above & EVERY_CARD >> 32) << 32

    def tally(self, cards: int) -> int:
        """The tally of a mask of cards: each rank's four bits count its cards."""
        cards -= cards >> 1 & 5 * ONE_SUIT
        return (cards & 3 * ONE_SUIT) + (cards >> 2 & 3 * ONE_SUIT)

    def size(self, tally: int) -> int:
        """The number of cards in a tally.

        Ranks are added in pairs, into bytes, and the remainder by 255 is the sum of those bytes.
        """
        return (tally + (tally >> 4) & _EVERY_OTHER_RANK) % 255


def _with_partners(cards: int, suits: int) -> int:
    """Every card of `suits`, at each rank where `cards` has one of them."""
    cards &= ONE_SUIT * suits
    cards |= cards >> 2
    return ((cards | cards >> 1) & ONE_SUIT) * suits
