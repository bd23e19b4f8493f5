"""The goals that a lesson or a puzzle can set.

Every goal has `words` that describe it, a `card` to mark on the table or None, and a `lower_bound`
on the moves that it still needs. The bound counts cards that must move, whatever the line. It is 0
exactly when the goal is met, and no move lowers it by more than one, so A* can use it as its
heuristic.
"""

from dataclasses import dataclass
from functools import lru_cache

from flowertui.learning.states import SearchState
from flowertui.model import VENUS, Card
from flowertui.model.position import Pile
from flowertui.model.wording import plural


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


@dataclass(frozen=True, slots=True)
class FreeSlots:
    """The goal of having some slots of the bouquet free, under Venus rules."""

    count: int
    card = None

    @property
    def words(self) -> str:
        return f"have {plural(self.count, 'slot')} free"

    def lower_bound(self, state: SearchState) -> int:
        """Count the cards that have to leave the bouquet."""
        return max(0, len(state.bouquet) + self.count - VENUS.bouquet_room)


@dataclass(frozen=True, slots=True)
class Win:
    """The goal of sending every card home. Its bound is too slow for more than a small ending."""

    card = None
    words = "win"

    def lower_bound(self, state: SearchState) -> int:
        """Count the moves of the shortest win, if the bouquet had room for every card.

        That is exact under Venus rules while at most 16 cards are in play, so a search goes
        straight to the win, and sees at once that a move was wasted.
        """
        in_play = len(state.bouquet) + sum(map(len, state.beds))
        return in_play + _fewest_cards_to_lift(state.beds)


@lru_cache(maxsize=4096)
def _fewest_cards_to_lift(beds: tuple[Pile, ...]) -> int:
    """Return how few cards must be lifted off `beds`, so that the others can go home in order."""
    cards = [card for bed in beds for card in bed]
    choices = []
    for index, bed in enumerate(beds):
        if not bed:
            continue
        top = bed[-1]
        rest = (*beds[:index], bed[:-1], *beds[index + 1 :])
        if not any(card.suit is top.suit and card.rank < top.rank for card in cards):
            return _fewest_cards_to_lift(rest)  # it can go home, which never does harm
        choices.append(rest)
    return min((1 + _fewest_cards_to_lift(rest) for rest in choices), default=0)


Goal = Free | SendHome | EmptyBed | CarryRun | FreeSlots | Win
