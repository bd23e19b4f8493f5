"""The dialog that shows the day's board."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import ScrollableContainer
from textual.content import Content
from textual.widgets import Static

from flowertui.results.leaderboard import Ranking
from flowertui.screens.dialogs.base import CLOSE, Dialog
from flowertui.screens.dialogs.report import Page
from flowertui.widgets.key_bar import KeyHint


class LeaderboardScreen(Dialog[str]):
    """This dialog shows the standings, and is dismissed with a command to run, if any."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *Page.BINDINGS,
        Binding("d", "dismiss('daily')"),
        Binding("n", "dismiss('name')"),
    ]
    KEY_HINTS = (
        KeyHint("d", "daily deal", "dismiss('daily')", priority=1),
        KeyHint("n", "name", "dismiss('name')", priority=1),
        Page.KEY_HINTS[0],
        CLOSE,
    )

    def __init__(self, ranking: Ranking) -> None:
        super().__init__("The day's board")
        self._lines, self._own_line = ranking.board_lines(), ranking.own_line()

    def contents(self) -> ComposeResult:
        # As Content, a name is never taken for markup.
        table = Content("\n".join(self._lines)).highlight_regex(r"(?m)^\S.*", style="$flower")
        yield ScrollableContainer(
            Static(table.highlight_regex(r"(?m)^ +>.*", style="bold")),
            Static(Content(self._own_line), id="own"),
        )
