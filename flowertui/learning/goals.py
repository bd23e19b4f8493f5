"""What a lesson or a puzzle asks for.

A goal's `work` counts the cards that must yet move, whatever the line. It is 0 just when the goal
is met, and no move lowers it by more than one.
"""

from dataclasses import dataclass

from flowertui.learning.states import SearchState
from flowertui.model import Card
from flowertui.model.position import Pile


@dataclass(frozen=True, slots=True)
class Free:
    card: Card

    @property
    def words(self) -> str:
        return f"free the {self.card.label}"

    def lower_bound(self, state: SearchState) -> int:
        return sum(len(bed) - 1 - bed.index(self.card) for bed in state.beds if self.card in bed)


@dataclass(frozen=True, slots=True)
class SendHome:
    card: Card

    @property
    def words(self) -> str:
        return f"send the {self.card.label} home"

    def lower_bound(self, state: SearchState) -> int:
        """The card, the lower ones of its suit, and whatever lies on any of them."""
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
    card = None
    words = "empty a bed"

    def lower_bound(self, state: SearchState) -> int:
        return min(map(len, state.beds))


@dataclass(frozen=True, slots=True)
class CarryRun:
    run: Pile  # deepest card first
    onto: Card | None  # or else into a bed of its own

    @property
    def card(self) -> Card:
        return self.run[0]

    @property
    def words(self) -> str:
        where = f"onto the {self.onto.label}" if self.onto else "to an empty bed"
        return f"move {' '.join(card.label for card in self.run)} {where}"

    def lower_bound(self, state: SearchState) -> int:
        if onto := self.onto:
            piles = [bed[bed.index(onto) + 1 :] for bed in state.beds if onto in bed]
        else:
            piles = list(state.beds)
        size = len(self.run)
        laid = (n for pile in piles for n in range(size + 1) if pile[:n] == self.run[:n])
        return size - max(laid, default=0)


Goal = Free | SendHome | EmptyBed | CarryRun
