"""The goals that a lesson or a puzzle can set.

Every goal has `words` that describe it, a `card` to mark on the table or None, and a `lower_bound`
on the moves that it still needs. The bound counts cards that must move, whatever the line. It is 0
exactly when the goal is met, and no move lowers it by more than one, so A* can use it as its
heuristic.
"""

from dataclasses import dataclass

from flowertui.learning.states import SearchState
from flowertui.model import Card
from flowertui.model.position import Pile


@dataclass(frozen=True, slots=True)
class Free:
    """The goal of uncovering a card."""

    card: Card

    @property
    def words(self) -> str:
        return f"free the {self.card.label}"

    def lower_bound(self, state: SearchState) -> int:
        """Count the cards that lie on the card."""
        return sum(len(bed) - 1 - bed.index(self.card) for bed in state.beds if self.card in bed)


@dataclass(frozen=True, slots=True)
class SendHome:
    """The goal of putting a card on its foundation."""

    card: Card

    @property
    def words(self) -> str:
        return f"send the {self.card.label} home"

    def lower_bound(self, state: SearchState) -> int:
        """Count the card, the lower ones of its suit not yet home, and the cards on any of them."""
        rank, suit = self.card
        cards = max(0, rank - state.home[suit])
        for bed in state.beds:
            is_covering = False
            for card in bed:
                if card.suit is suit and card.rank <= rank:
                    is_covering = True
                elif is_covering:
                    cards += 1
        return cards


@dataclass(frozen=True, slots=True)
class EmptyBed:
    """The goal of emptying any one bed."""

    card = None
    words = "empty a bed"

    def lower_bound(self, state: SearchState) -> int:
        """Count the cards in the shortest bed."""
        return min(map(len, state.beds))


@dataclass(frozen=True, slots=True)
class CarryRun:
    """The goal of moving a run onto a given card, or into an empty bed."""

    run: Pile  # deepest card first
    onto: Card | None  # None for an empty bed

    @property
    def card(self) -> Card:
        return self.run[0]

    @property
    def words(self) -> str:
        where = f"onto the {self.onto.label}" if self.onto else "to an empty bed"
        return f"move {' '.join(card.label for card in self.run)} {where}"

    def lower_bound(self, state: SearchState) -> int:
        """Count the cards of the run that are not yet in place."""
        if onto := self.onto:
            piles = [bed[bed.index(onto) + 1 :] for bed in state.beds if onto in bed]
        else:
            piles = list(state.beds)
        size = len(self.run)
        laid = (n for pile in piles for n in range(size + 1) if pile[:n] == self.run[:n])
        return size - max(laid, default=0)


Goal = Free | SendHome | EmptyBed | CarryRun
