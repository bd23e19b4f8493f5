"""Which slot of the bouquet shows which card.

Sorting is no step of the game. The history keeps the slots as if nobody ever sorted, so saves,
hints and move lists are the same whatever the order.
"""

from collections.abc import Sequence
from enum import Enum

from flowertui.model.cards import Card
from flowertui.model.history import History
from flowertui.model.position import Position

Slots = Sequence[Card | None]


class Order(Enum):
    DEALT = "dealt"
    SUIT = "suit"
    RANK = "rank"


class BouquetSlots:
    """The table of `history` as the player sees it, with the bouquet sorted at the start.

    From then on a card keeps its slot, and so its key, until it leaves.
    """

    def __init__(self, history: History, order: Order) -> None:
        self.order = order
        self.position = history.state.position
        self._history = history
        self._slots_by_step: dict[
            int, Slots
        ] = {}  # the slots at each step that the game has stood at
        if order is not Order.DEALT:
            cards = sorted(self.position.bouquet)
            if order is Order.SUIT:
                cards.sort(key=lambda card: card.suit)
            self._set_slots(cards)

    def follow_step(self, after: Position) -> None:
        """A new step, which ends the old future, has made `after` of the table on show."""
        cursor = self._history.cursor
        if self._slots_by_step:
            self._slots_by_step = {
                step: slots for step, slots in self._slots_by_step.items() if step < cursor
            }
        self._follow(after.slots)

    def follow_cursor(self) -> None:
        """After an undo or a redo, a card that comes back takes the slot that it had then."""
        self._follow(self._slots_by_step.get(self._history.cursor, ()))

    def _follow(self, wanted: Slots) -> None:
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
