"""Dialogs of text to read."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.geometry import clamp
from textual.widgets import Static

from flowertui.results.backfill import backfill_verdicts
from flowertui.results.report import statistics_lines
from flowertui.screens.dialogs.base import CLOSE, Dialog
from flowertui.screens.too_small import PHONE
from flowertui.session.session import Session
from flowertui.widgets.key_bar import KeyHint

_WIDEST_BOX = 78
_FRAME_WIDTH = 5  # the box's border, padding and scroll bar


class Page(Dialog[None]):
    """A page is a dialog of text, which scrolls if it must."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter,backspace,q,question_mark", "dismiss"),
        Binding("pagedown,space", "scroll_by(1)", priority=True),
        Binding("pageup", "scroll_by(-1)", priority=True),
    ]
    KEY_HINTS = (KeyHint("↑↓", "scroll", "app.simulate_key('pagedown')"), CLOSE)


class TextScreen(Page):
    """This page shows text to be copied by hand, where the clipboard cannot be reached."""

    def __init__(self, text: str) -> None:
        super().__init__("Select this to copy it")
        self._text = text

    def contents(self) -> ComposeResult:
        yield ScrollableContainer(Static(Content(self._text)))


class StatisticsScreen(Page):
    """This page shows the statistics, and updates them as the solver fills in verdicts."""

    def __init__(self, session: Session) -> None:
        super().__init__("Statistics")
        self._session = session
        self._report = Static()
        self.box.styles.width = _WIDEST_BOX

    def contents(self) -> ComposeResult:
        yield ScrollableContainer(self._report)

    def on_mount(self) -> None:
        store, client = self._session.store, self._session.client
        # Not the deal on the table: its verdict is the player's to ask for.
        current = self._session.autosave.record.board
        today = self._session.today()
        self.run_worker(
            backfill_verdicts(store, client, today=today, skip=current, progress=self._update)
        )
        if self._session.waste_meter.task.is_running:
            self.run_worker(self._update_with_latest_win())

    async def _update_with_latest_win(self) -> None:
        await self._session.waste_meter.task.wait()
        self._update()

    def on_resize(self) -> None:
        self._update()

    def _update(self) -> None:
        store = self._session.store
        width = clamp(self.app.size.width, PHONE.width, _WIDEST_BOX) - _FRAME_WIDTH
        lines = statistics_lines(store.played(), self._session.today(), store.days.lost(), width)
        words = Content("\n".join(lines))
        self._report.update(words.highlight_regex(r"(?m)^\S.*|[█▄▒✿]+", style="$flower"))
