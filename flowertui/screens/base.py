"""The base of every screen that shows a game: the game in play, a lesson and a review."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Offset, Size
from textual.reactive import var
from textual.screen import Screen

from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.layouts.fit import most_rows_for_words
from flowertui.model import Card, Move
from flowertui.model.game import Game
from flowertui.model.moves import Place
from flowertui.model.wording import minutes, plural, stopwatch
from flowertui.results.streaks import daily_heading
from flowertui.screens.context import UiContext
from flowertui.screens.too_small import PANE, PHONE
from flowertui.widgets.art.card_art import label_indent
from flowertui.widgets.art.marks import Mark
from flowertui.widgets.base import Scene, Subscriber
from flowertui.widgets.card_table import CardTable
from flowertui.widgets.key_bar import KeyBar, KeyHint
from flowertui.widgets.message_line import MessageLine
from flowertui.widgets.status_line import Status, StatusLine

Marked = dict[Mark, Iterable[Card | Place]]


class TableScreen(Screen[str], Subscriber):
    """A table screen has a card table, with a status line above it and a message and footer below.

    The widgets on the table hear the game for themselves. The screen tells them only how to show
    it, through `scene`. A subclass supplies the marks and the words.
    """

    AUTO_FOCUS = None
    scene: var[Scene] = var(None, init=False)  # type: ignore[arg-type]  # set in __init__

    def __init__(self, ui: UiContext, game: Game) -> None:
        """A subclass calls this last, since the first scene needs its marks and its room."""
        super().__init__()
        self.ui, self.session, self.game = ui, ui.session, game
        self.scene = self._make_scene()
        self.card_table = CardTable(game, self.scene, ui.session.now)
        self._status, self._message, self._key_bar = StatusLine(), MessageLine(), KeyBar()
        self._is_stale = False
        self.while_mounted(game.listen(self.update_soon))
        self.while_mounted(ui.listen(self.update_soon))
        self.while_mounted(ui.session.preferences.listen(self.update_soon))

    def compose(self) -> ComposeResult:
        self.update_view()
        yield self._status
        yield self.card_table.data_bind(TableScreen.scene)
        yield self._message
        yield self._key_bar

    def on_mount(self) -> None:
        # Textual can lose track of where a widget was that has moved or hidden itself.
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.refresh())

    # What a subclass supplies

    @abstractmethod
    def marked(self) -> Marked:
        """The cards and piles that bear each mark."""

    @abstractmethod
    def message(self) -> Content:
        """The words under the table."""

    @abstractmethod
    def key_hints(self) -> tuple[KeyHint, ...]:
        """The footer's entries."""

    @abstractmethod
    def flag(self) -> KeyHint | str | None:
        """The words at the right end of the status line."""

    def planned(self) -> list[tuple[int, Move]]:
        """The moves of a plan that are still to make, each with its number."""
        return []

    def mentioned(self) -> tuple[Card, ...]:
        """The cards that the message is about, which are kept out of folds."""
        return ()

    def title_text(self) -> str:
        """Which game this is, for the status line."""
        deal = self.game.history.deal
        return daily_heading(deal, self.session.today()) or deal.title

    def count_text(self) -> str:
        """How far the game has come, for the status line."""
        return f"Moves {self.game.history.state.moves}"

    def clock_text(self) -> str:
        return minutes(self.session.clock.seconds) if self.session.settings.clock else ""

    def win_caption(self) -> tuple[str, ...]:
        record = self.session.autosave.record
        helped = ", with help" if record.helped else ""
        return (f"{plural(self.game.state.moves, 'move')} in {stopwatch(record.seconds)}{helped}",)

    def room(self) -> Size:
        """The size that the card table may take."""
        width, height = self.app.size
        return Size(max(width, PHONE.width), max(height, PANE.height) - 2)

    @property
    def rows_for_words(self) -> int:
        """The most rows that words around the table may take without hiding the bouquet."""
        arrangement = ARRANGEMENTS[self.session.settings.layout]
        width, height = TableScreen.room(self)
        return most_rows_for_words(arrangement, width, height, len(self.game.position.slots))

    def focus_of_play(self) -> Card | Place | None:
        """The card or pile that the player's attention is on."""
        return None

    # Keeping up to date

    @property
    def point_of_focus(self) -> Offset:
        """Where the terminal's own cursor belongs."""
        thing, table = self.focus_of_play(), self.card_table
        if isinstance(thing, Card):
            rect = table.geometry.rect_of(self.game.position, thing)
        elif thing:
            rect = table.geometry.spots[thing].top
        else:
            return self._message.content_region.offset
        x = rect.x + label_indent(rect.width)
        return table.region.offset + Offset(x, rect.y)

    @property
    def text_width(self) -> int:
        """The columns for a line of words. A window that is too small is covered anyway."""
        return max(self.app.size.width, PHONE.width) - 2

    def update_soon(self, _: object = None) -> None:
        """Call `update_view` once, however often this is called meanwhile."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self.update_view)

    def update_view(self) -> None:
        """Set the scene and the three lines of words. What has not changed is not drawn again."""
        self._is_stale = False
        message = self.message()
        rows = max(1, message.get_height({}, self.text_width))
        self.scene = self._make_scene()._replace(message_rows=rows)
        self.card_table.scene = self.scene  # the binding would bring it too late for what follows
        self._status.status = self._make_status()
        self._message.say(message, is_crowded=self.card_table.geometry.is_crowded)
        self._key_bar.key_hints = self.key_hints()

    def _make_scene(self) -> Scene:
        marks: dict[Card | Place, Mark] = defaultdict(lambda: Mark.NONE)
        for mark, things in self.marked().items():
            for thing in things:
                marks[thing] |= mark
        return Scene(
            self.ui.appearance,
            ARRANGEMENTS[self.session.settings.layout],
            self.room(),
            self.ui.pile_keys,
            marks,
            self.ui.animation_level,
            self.planned(),
            self.win_caption() if self.game.position.is_won else (),
            mentioned=self.mentioned(),
        )

    def _make_status(self) -> Status:
        unfold = KeyHint(self.ui.keymap.label("scroll-down"), "unfold", "unfold(1)")
        flag = self.flag()
        flags = (
            unfold if self.card_table.has_folds and unfold.key else None,
            None if self.session.autosave.is_saving else KeyHint("", "Not saving"),
            KeyHint("", flag) if isinstance(flag, str) else flag,
        )
        return Status(
            self.title_text(),
            self.game.rules.short_name,
            self.count_text(),
            self.clock_text(),
            tuple(filter(None, flags)),
        )

    # Folds

    def action_unfold(self, direction: int) -> None:
        self.card_table.unfold(direction)

    def on_mouse_scroll_up(self) -> None:
        self.action_unfold(-1)

    def on_mouse_scroll_down(self) -> None:
        self.action_unfold(1)
