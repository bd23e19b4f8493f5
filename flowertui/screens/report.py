"""Text to read, which scrolls if it must."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.widgets import Static

from flowertui.screens.dialog import CLOSE, Dialog
from flowertui.screens.seat import Seat
from flowertui.session.reports import statistics_lines
from flowertui.session.statistics import check_starts
from flowertui.widgets.key_bar import Button


class Page(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,backspace,q,question_mark", "dismiss"),
        Binding("space", "app.simulate_key('pagedown')"),
    ]
    BUTTONS = (Button("↑↓", "scroll", "app.simulate_key('pagedown')"), CLOSE)


class TextScreen(Page):
    """For text that cannot be sent to the clipboard."""

    def __init__(self, text: str) -> None:
        super().__init__("Select this to copy it")
        self._text = text

    def contents(self) -> ComposeResult:
        yield ScrollableContainer(Static(Content(self._text)))


class StatisticsScreen(Page):
    def __init__(self, seat: Seat) -> None:
        super().__init__("Statistics")
        self._session = seat.session
        self._report = Static(self._words())

    def contents(self) -> ComposeResult:
        yield ScrollableContainer(self._report)

    def on_mount(self) -> None:
        store, client = self._session.store, self._session.client
        # Not the deal on the table: its verdict is the player's to ask for.
        current = self._session.autosave.record.board
        self.run_worker(check_starts(store, client, skip=current, progress=self._update))

    def _update(self) -> None:
        self._report.update(self._words())

    def _words(self) -> Content:
        lines = statistics_lines(self._session.store.played(), self._session.today())
        return Content("\n".join(lines)).highlight_regex(r"(?m)^\S.*|[█▒]+", style="$flower")
