"""The game in play. Keys and clicks go to the interactor, or give a command."""

from collections import defaultdict
from collections.abc import Iterable
from typing import ClassVar

from textual import events, on
from textual.binding import BindingType
from textual.content import Content
from textual.timer import Timer

from flowertui.bindings import PILES, TABLE_BINDINGS
from flowertui.layouts.navigation import Direction, neighbour
from flowertui.model import Card, Target
from flowertui.model.events import Dealt, Event
from flowertui.model.interactor import Dragging, Interactor, Pointer
from flowertui.model.moves import Place
from flowertui.screens.captions import Captions
from flowertui.screens.felt_screen import FeltScreen
from flowertui.screens.orders import Orders
from flowertui.screens.seat import Seat
from flowertui.session.dealer.dealer import Errand
from flowertui.session.finding import needed_next
from flowertui.session.voice import News
from flowertui.terminal.events import RIGHT_BUTTON
from flowertui.widgets.art.marks import Mark, Marks
from flowertui.widgets.key_bar import Button
from flowertui.widgets.part import Part


class TableScreen(FeltScreen):
    BINDINGS: ClassVar[list[BindingType]] = [*TABLE_BINDINGS]

    def __init__(self, seat: Seat) -> None:
        self.interactor = Interactor(seat.session.game)
        self._captions = Captions(seat, self.interactor)
        self._orders = Orders(self.app, seat, self._show_found)
        self._found: list[Card] = []
        self._minute: Timer | None = None
        super().__init__(seat, seat.session.game)
        self.interactor.listen(self.update_soon)
        self.game.listen(self._hear)
        self.session.voice.listen(self._hear_news)
        if not self.game.history.steps:
            self.felt.deal()
            self.felt.show()

    # What is shown

    def marks(self) -> Marks:
        hand, hint = self.interactor, self.session.dealer.hint
        marked: dict[Mark, Iterable[Card | Place]] = {
            Mark.HELD: [hand.held] if hand.held else [],
            Mark.CURSOR: [hand.cursor] if hand.cursor_visible else [],
            Mark.TARGET: hand.targets,
            Mark.HINT: [hint.move.card] if hint else [],
            Mark.HINT_TARGET: [self.game.position.landing(hint.move)] if hint else [],
            Mark.FOUND: self._found,
            Mark.NEEDED: needed_next(self.game) if self.session.settings.mark_needed else [],
        }
        marks: dict[Card | Place, Mark] = defaultdict(lambda: Mark.NONE)
        for mark, things in marked.items():
            for thing in things:
                marks[thing] |= mark
        return marks

    def message(self) -> Content:
        return self._captions.message(self.app.size.width - 2, has_dialog=self._orders.has_dialog)

    def buttons(self) -> tuple[Button, ...]:
        return self._captions.buttons()

    def flag(self) -> str | None:
        return self.session.dealer.verdict

    def _show_found(self, cards: list[Card]) -> None:
        self._found = cards
        self.update_soon()

    def _hear(self, event: Event) -> None:
        if isinstance(event, Dealt):
            self.call_later(self._wind_clock)

    def _hear_news(self, news: News) -> None:
        if news is News.HINT and (hint := self.session.dealer.hint):
            self.felt.reveal(self.game.position.find(hint.move.card))
            self.felt.motion.wiggle(hint.move.card)
        elif news is News.HOPELESS_DEAL:
            self.app.call_later(self._orders.offer_gentler_rules)
        self.update_soon()

    @on(events.ScreenResume)
    @on(events.ScreenSuspend)
    def _wind_clock(self) -> None:
        """One timer a minute, and none while the player is away."""
        if self._minute:
            self._minute.stop()
        clock, self._minute = self.session.clock, None
        if clock.is_ticking:
            self.session.autosave.save_minutes()
            self._minute = self.set_timer(60 - clock.seconds % 60, self._wind_clock)
        self.update_soon()

    # Keys

    def hold_still(self) -> None:
        self.felt.motion.stop()
        self.interactor.end_drag()
        self.update_soon()

    def _interrupt(self, action: str | None) -> bool:
        """Whatever the player does ends what was going on. Says whether it may also act."""
        dealer = self.session.dealer
        is_demo = dealer.errand is Errand.DEMO
        self.hold_still()
        self.session.voice.hush()
        self._found = []
        if is_demo or action != "hint":
            dealer.cancel()
        if not self._minute:
            self._wind_clock()
        return action == "quit" or not is_demo

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter" and self.session.dealer.has_answered:
            event.stop()
            self.action_play_hint()
        elif not self._interrupt(self.seat.keymap.action(event.key)):
            event.stop()

    def action_play_hint(self) -> None:
        self.hold_still()
        if self.session.dealer.hint:  # else there was no move to offer, and the reason stays
            self.session.voice.hush()
        self.session.dealer.play_hint()

    async def action_button(self, name: str) -> None:
        """A click on a word does what its key would."""
        if self._interrupt(name):
            await self.run_action(next(b.action for b in TABLE_BINDINGS if b.id == name))

    def action_command(self, name: str) -> None:
        self.interactor.cancel()
        self._orders.give(name)

    def action_pile(self, name: str) -> None:
        self.interactor.choose(PILES[name])
        self.felt.reveal(self.interactor.cursor)

    def action_cursor(self, direction: str) -> None:
        hand = self.interactor
        beside = neighbour(self.felt.geometry, hand.cursor, Direction(direction))
        hand.point(beside if hand.cursor_visible else hand.cursor)
        self.felt.reveal(hand.cursor)

    def action_send(self, target: str) -> None:
        self.interactor.send(Target[target.upper()])

    def action_select(self) -> None:
        self.interactor.activate()

    def action_cancel(self) -> None:
        self.interactor.cancel()

    # The mouse

    @on(Part.Pointed)
    def point(self, pointed: Part.Pointed) -> None:
        event, hand = pointed.event, self.interactor
        pointer = Pointer(pointed.cell, event.time, pointed.place, pointed.card)
        if isinstance(event, events.MouseUp):
            hand.release(pointer)
            self.felt.motion.let_go()
        elif isinstance(event, events.MouseMove):
            hand.drag(pointer)
            if isinstance(hand.hand, Dragging):
                self.felt.carry(hand.hand.card, *pointer.cell)
        elif self._interrupt(None):
            if event.button == RIGHT_BUTTON:
                hand.send_home(pointer.card)
            else:
                hand.press(pointer)
                self.felt.grip(pointer.place, *pointer.cell)

    @on(events.MouseDown)
    @on(events.MouseMove)
    @on(events.MouseUp)
    def point_at_nothing(self, event: events.MouseEvent) -> None:
        if not (isinstance(event, events.MouseDown) and "@click" in event.style.meta):
            cell = event.screen_x, event.screen_y - 1 + self.felt.hidden_rows[0]
            self.point(Part.Pointed(event, cell, None, None))
