"""What the table and the review share: a game on the felt, with lines above and below it."""

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Offset, Size
from textual.screen import Screen

from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.model import Card
from flowertui.model.game import Game
from flowertui.model.moves import Place
from flowertui.model.wording import counted, minutes, stopwatch
from flowertui.results.streaks import heading
from flowertui.screens.context import Seat
from flowertui.screens.too_small import PANE, PHONE
from flowertui.widgets.art.card_art import label_indent
from flowertui.widgets.art.marks import Marks
from flowertui.widgets.card_table import Felt
from flowertui.widgets.key_bar import Button, KeyBar
from flowertui.widgets.message_line import MessageLine
from flowertui.widgets.status_line import Status, StatusLine


class FeltScreen(Screen[str]):
    AUTO_FOCUS = None
    rows_above = 0  # between the status line and the felt

    def __init__(self, seat: Seat, game: Game) -> None:
        super().__init__()
        self.seat, self.session, self.game = seat, seat.session, game
        self.felt = Felt(game, seat.look, seat.session.now)
        self._status, self._message, self._key_bar = StatusLine(), MessageLine(), KeyBar()
        self._is_stale = False
        game.listen(self.update_soon)

    def compose(self) -> ComposeResult:
        self.update_parts()
        yield self._status
        yield self.felt
        yield self._message
        yield self._key_bar

    def on_mount(self) -> None:
        # Textual can lose track of where a widget was that has moved or hidden itself.
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.refresh())

    def marks(self) -> Marks:
        raise NotImplementedError

    def message(self) -> Content:
        raise NotImplementedError

    def buttons(self) -> tuple[Button, ...]:
        raise NotImplementedError

    def flag(self) -> str | None:
        raise NotImplementedError

    def room(self) -> Size:
        width, height = self.app.size
        return Size(max(width, PHONE.width), max(height, PANE.height) - 2 - self.rows_above)

    def focus_of_play(self) -> Card | Place | None:
        return None

    @property
    def point_of_focus(self) -> Offset:
        """Where the terminal's own cursor belongs."""
        thing, felt = self.focus_of_play(), self.felt
        if isinstance(thing, Card):
            rect = felt.geometry.rect_of(self.game.position, thing)
        elif thing:
            rect = felt.geometry.spots[thing].top
        else:
            return self._message.content_region.offset
        return (
            felt.region.offset + Offset(label_indent(rect.width), -felt.hidden_rows[0]) + rect[:2]
        )

    def update_soon(self, _: object = None) -> None:
        """However much is broadcast at once, the widgets are brought up to date once."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self.update_parts)

    def update_parts(self) -> None:
        self._is_stale = False
        felt, session = self.felt, self.session
        felt.look, felt.motion.liveliness = self.seat.look, self.seat.liveliness
        felt.arrangement = ARRANGEMENTS[session.settings.layout]
        felt.room = self.room()
        felt.keys, felt.marks = self.seat.pile_keys, self.marks()
        record, state = session.autosave.record, self.game.state
        helped = ", with help" if record.helped else ""
        felt.bloom.result = f"{counted(state.moves, 'move')} in {stopwatch(record.seconds)}{helped}"
        felt.bloom.par = (self.game is session.game and session.grades.against_par) or ""
        felt.show()
        label, (above, below) = self.seat.keymap.label, felt.hidden_rows
        flags = (
            f"↑ {label('scroll-up')}" if above else None,
            f"↓ {label('scroll-down')}" if below else None,
            None if session.autosave.is_saving else "Not saving",
            self.flag(),
        )
        self._status.status = Status(
            heading(self.game.history.deal, session.today()) or self.game.history.deal.title,
            state.rules.short_name,
            f"Moves {state.moves}",
            minutes(session.clock.seconds) if session.settings.clock else "",
            tuple(filter(None, flags)),
        )
        self._message.say(self.message(), is_crowded=felt.is_crowded)
        self._key_bar.buttons = self.buttons()

    def action_scroll_table(self, rows: int) -> None:
        self.felt.scroll_by(rows)
        self.update_soon()

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll_table(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll_table(1)
