"""Decides which slot of the bouquet shows which card, when the player has it sorted.

Sorting is not a step of the game. The history keeps the slots as if nobody ever sorted, so saves,
hints and move lists are the same whatever the order.
"""

from collections.abc import Sequence
from enum import Enum

from flowertui.model.cards import Card
from flowertui.model.history import History
from flowertui.model.position import Position

Slots = Sequence[Card | None]


class Order(Enum):
    """An order in which the bouquet can be shown."""

    DEALT = "dealt"
    SUIT = "suit"
    RANK = "rank"


class BouquetSlots:
    """A view of a history's position in which the bouquet has been sorted once.

    After that, a card keeps its slot, and so its key, until it leaves the bouquet.
    """

    def __init__(self, history: History, order: Order) -> None:
        self.order = order
        self.position = history.state.position
        self._history = history
        self._slots_by_step: dict[int, Slots] = {}  # for each step that has been shown
        if order is not Order.DEALT:
            cards = sorted(self.position.bouquet)
            if order is Order.SUIT:
                cards.sort(key=lambda card: card.suit)
            self._set_slots(cards)

    def follow_step(self, after: Position) -> None:
        """Update the view after a new step. `after` is that step applied to the view's position."""
        cursor = self._history.cursor
        # A new step discards those that could have been redone.
        self._slots_by_step = {
            step: slots for step, slots in self._slots_by_step.items() if step < cursor
        }
        self._follow(after.slots)

    def follow_cursor(self) -> None:
        """Update the view after an undo or a redo. A card that returns takes its old slot."""
        self._follow(self._slots_by_step.get(self._history.cursor, ()))

    def _follow(self, wanted: Slots) -> None:
        """Put each card that is new to the bouquet in its `wanted` slot, or else the first free."""
        if self.order is Order.DEALT:
            self.position = self._history.state.position
            return
        bouquet = self._history.state.position.bouquet
        slots = [card if card in bouquet else None for card in self.position.slots]
        slots += [None] * (max(len(wanted), len(bouquet)) - len(slots))
        for number, card in enumerate(wanted):
            if card in bouquet and card not in slots and slots[number] is None:
                slots[number] = card
        for card in bouquet:
            if card not in slots:
                slots[slots.index(None)] = card
        self._set_slots(slots)

    def _set_slots(self, slots: Slots) -> None:
        self.position = self._history.state.position.with_slots(slots)
        self._slots_by_step[self._history.cursor] = self.position.slots
