"""The game as a search sees it: states, and the steps between them."""

from flowertui.solver.kernel.beds import Beds, State
from flowertui.solver.kernel.packing import EVERY_CARD, ONE_SUIT, PackedPosition

_EVERY_OTHER_RANK = 0xF0F0F0F0F0F0F


class MoveGenerator:
    """One position under one rule set. In every state, the safe cards have already gone home."""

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
        for place in range(6):
            self.initial.beds[place] = self.beds.dealt[place]
        self.black_partners, self.red_partners = start.partners[:2]
        self.last_home, self.last_safe = -1, 0

    def root(self) -> State:
        self.count = 0
        root = self.initial.copy()
        self.send_safe_home(root)
        return root

    def expand(self, state: State) -> int:
        """Fill `steps` with enough ways on that, if `state` can be won, one wins; count them."""
        raise NotImplementedError

    def send_safe_home(self, state: State) -> None:
        """Make the forced moves home."""
        raise NotImplementedError

    def step(self, state: State, cost: int, card: int, source: int, target: int) -> State:
        """The next of `steps`, as a copy of `state` on which the caller makes the move."""
        if self.count == len(self.steps):
            self.steps.append(State())
        step = self.steps[self.count]
        self.count += 1
        step.home, step.bouquet, step.cost = state.home, state.bouquet, state.cost + cost
        step.beds[:] = state.beds
        step.card, step.source, step.target = card, source, target
        return step

    def safe_cards(self, home: int) -> int:
        """The cards that the foundations would take now, and that are safe to send."""
        if home != self.last_home:
            # A bit for each card whose suit is not yet home as far as two ranks below it.
            behind = ~(home << 8 | 255) & EVERY_CARD
            needed = _with_partners(behind, self.black_partners)
            needed |= _with_partners(behind, self.red_partners)
            self.last_home, self.last_safe = home, (home << 4 | 15) & ~(home | needed) & EVERY_CARD
        return self.last_safe

    def tally(self, cards: int) -> int:
        cards -= cards >> 1 & 5 * ONE_SUIT
        return (cards & 3 * ONE_SUIT) + (cards >> 2 & 3 * ONE_SUIT)

    def size(self, tally: int) -> int:
        """Ranks are added in pairs, into bytes, and the remainder by 255 adds those up."""
        return (tally + (tally >> 4) & _EVERY_OTHER_RANK) % 255


def _with_partners(cards: int, suits: int) -> int:
    """Every card of `suits`, at each rank where `cards` has one of them."""
    cards &= ONE_SUIT * suits
    cards |= cards >> 2
    return ((cards | cards >> 1) & ONE_SUIT) * suits
