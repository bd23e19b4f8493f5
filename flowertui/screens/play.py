"""The base of the screens on which cards can be moved."""

from abc import abstractmethod
from typing import ClassVar

from textual import events, on
from textual.binding import BindingType

from flowertui.layouts.navigation import Direction, neighbour
from flowertui.model import Card, Move, Target
from flowertui.model.game import Game
from flowertui.model.interactor import Dragging, Interactor, Pointer
from flowertui.model.moves import FOUNDATIONS_LABEL, Area, Place
from flowertui.screens.base import Marked, TableScreen
from flowertui.screens.context import UiContext
from flowertui.screens.keymap import PILES, PLAY_BINDINGS
from flowertui.session.find import needed_next
from flowertui.terminal.textual_events import RIGHT_BUTTON
from flowertui.widgets.art.marks import Mark
from flowertui.widgets.base import TableWidget


class PlayScreen(TableScreen):
    """A play screen passes keys and clicks to an interactor, and marks what that holds."""

    BINDINGS: ClassVar[list[BindingType]] = [*PLAY_BINDINGS]

    def __init__(self, ui: UiContext, game: Game) -> None:
        self.interactor = Interactor(game)
        self.found: list[Card] = []  # what the player last looked for
        super().__init__(ui, game)
        self.while_mounted(self.interactor.listen(self.update_soon))

    def mark_found(self, cards: list[Card]) -> None:
        self.found = cards
        self.update_soon()

    def marked(self) -> Marked:
        hand, hint = self.interactor, self.hinted_move()
        return {
            Mark.HINT: [hint.card] if hint else [],
            Mark.HINT_TARGET: [self.game.position.landing(hint)] if hint else [],
            Mark.HELD: hand.lifted,
            Mark.CURSOR: [hand.cursor_card or hand.cursor] if hand.cursor_visible else [],
            Mark.TARGET: hand.targets,
            Mark.FOUND: self.found,
            Mark.NEEDED: needed_next(self.game) if self.session.settings.mark_needed else [],
        }

    def focus_of_play(self) -> Card | Place | None:
        hint = self.hinted_move()
        return hint.card if hint else self.interactor.cursor_card or self.interactor.cursor

    @abstractmethod
    def hinted_move(self) -> Move | None:
        """The move that a hint is pointing out, if any."""

    def hold_still(self) -> None:
        """End any animation, and any drag."""
        self.card_table.hold_still()
        self.interactor.end_drag()
        self.update_soon()

    def interrupt(self, action: str | None) -> bool:
        """End what was going on, as the player acts. Returns whether `action` may go ahead."""
        self.hold_still()
        self.session.messages.clear()
        self.found = []
        return True

    @abstractmethod
    def run_command(self, command: str) -> None:
        """Run the command whose key has been pressed."""

    # Keys

    def on_key(self, event: events.Key) -> None:
        if not self.interrupt(self.ui.keymap.action(event.key)):
            event.stop()

    async def action_button(self, name: str) -> None:
        """Do what the key of that action would, for a click on its word."""
        if self.interrupt(name):
            await self.run_action(next(b.action for b in PLAY_BINDINGS if b.id == name))

    def action_command(self, name: str) -> None:
        self.interactor.cancel()
        self.run_command(name)

    def action_pile(self, name: str) -> None:
        self.interactor.choose(PILES[name])

    def action_cursor(self, direction: str) -> None:
        hand = self.interactor
        if (direction == "up" and hand.deepen()) or (direction == "down" and hand.shorten()):
            return
        if direction == "up" and hand.cursor_visible and self.card_table.unfold(-1, hand.cursor):
            return
        beside = neighbour(self.card_table.geometry, hand.cursor, Direction(direction))
        hand.move_cursor(beside if hand.cursor_visible else hand.cursor)

    def action_send(self, target: str) -> None:
        self.interactor.send(Target[target.upper()])

    def action_select(self) -> None:
        self.interactor.activate()

    def action_cancel(self) -> None:
        self.card_table.refold()
        self.interactor.cancel()

    # The mouse

    @on(TableWidget.Pointed)
    def point(self, pointed: TableWidget.Pointed) -> None:
        """Pass a press, a drag or a release to the interactor."""
        event, hand = pointed.event, self.interactor
        place = pointed.place
        if place == FOUNDATIONS_LABEL:
            place = Place(Area.FOUNDATION, hand.held.suit) if hand.held else None
        pointer = Pointer(pointed.cell, event.time, place, pointed.card)
        if isinstance(event, events.MouseUp):
            hand.release(pointer)
            self.card_table.let_go()
        elif isinstance(event, events.MouseMove):
            hand.drag(pointer)
            if isinstance(hand.hand, Dragging):
                self.card_table.carry(hand.lifted, *pointer.cell)
        elif self.interrupt(None):
            if event.button == RIGHT_BUTTON:
                hand.send_home(pointer.card)
            else:
                hand.press(pointer)
                self.card_table.grip(pointer.card, *pointer.cell)

    @on(events.MouseDown)
    @on(events.MouseMove)
    @on(events.MouseUp)
    def point_at_nothing(self, event: events.MouseEvent) -> None:
        """Treat the mouse outside every pile as pointing at bare felt, unless it is on a button."""
        if not (isinstance(event, events.MouseDown) and "@click" in event.style.meta):
            y = event.screen_y - self.card_table.region.y
            self.point(TableWidget.Pointed(event, (event.screen_x, y), None, None))
