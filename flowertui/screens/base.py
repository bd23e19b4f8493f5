"""What the table and the review share: a game on the felt, with lines above and below it."""

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Offset, Size
from textual.screen import Screen

from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.model import Card
from flowertui.model.game import Game
from flowertui.model.moves import Place
from flowertui.model.wording import minutes, plural, stopwatch
from flowertui.results.streaks import heading
from flowertui.screens.context import UiContext
from flowertui.screens.too_small import PANE, PHONE
from flowertui.widgets.art.card_art import label_indent
from flowertui.widgets.art.marks import Marks
from flowertui.widgets.card_table import CardTable
from flowertui.widgets.key_bar import KeyBar, KeyHint
from flowertui.widgets.message_line import MessageLine
from flowertui.widgets.status_line import Status, StatusLine


class TableScreen(Screen[str]):
    AUTO_FOCUS = None
    rows_above = 0  # between the status line and the felt

    def __init__(self, ui: UiContext, game: Game) -> None:
        super().__init__()
        self.ui, self.session, self.game = ui, ui.session, game
        self.card_table = CardTable(game, ui.appearance, ui.session.now)
        self._status, self._message, self._key_bar = StatusLine(), MessageLine(), KeyBar()
        self._is_stale = False
        game.listen(self.update_soon)

    def compose(self) -> ComposeResult:
        self.update_parts()
        yield self._status
        yield self.card_table
        yield self._message
        yield self._key_bar

    def on_mount(self) -> None:
        # Textual can lose track of where a widget was that has moved or hidden itself.
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.refresh())

    def marks(self) -> Marks:
        raise NotImplementedError

    def message(self) -> Content:
        raise NotImplementedError

    def key_hints(self) -> tuple[KeyHint, ...]:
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
        thing, card_table = self.focus_of_play(), self.card_table
        if isinstance(thing, Card):
            rect = card_table.geometry.rect_of(self.game.position, thing)
        elif thing:
            rect = card_table.geometry.spots[thing].top
        else:
            return self._message.content_region.offset
        return (
            card_table.region.offset
            + Offset(label_indent(rect.width), -card_table.hidden_rows[0])
            + rect[:2]
        )

    def update_soon(self, _: object = None) -> None:
        """However much is broadcast at once, the widgets are brought up to date once."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self.update_parts)

    def update_parts(self) -> None:
        self._is_stale = False
        card_table, session = self.card_table, self.session
        card_table.appearance, card_table.animation.animation_level = (
            self.ui.appearance,
            self.ui.animation_level,
        )
        card_table.arrangement = ARRANGEMENTS[session.settings.layout]
        card_table.room = self.room()
        card_table.keys, card_table.marks = self.ui.pile_keys, self.marks()
        record, state = session.autosave.record, self.game.state
        helped = ", with help" if record.helped else ""
        card_table.bloom.result = (
            f"{plural(state.moves, 'move')} in {stopwatch(record.seconds)}{helped}"
        )
        card_table.bloom.par = (self.game is session.game and session.grader.against_par) or ""
        card_table.show()
        label, (above, below) = self.ui.keymap.label, card_table.hidden_rows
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
        self._message.say(self.message(), is_crowded=card_table.is_crowded)
        self._key_bar.key_hints = self.key_hints()

    def action_scroll_table(self, rows: int) -> None:
        self.card_table.scroll_by(rows)
        self.update_soon()

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll_table(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll_table(1)
