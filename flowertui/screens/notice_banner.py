"""The banner that shows a host's notice over whichever screen is on top."""

import re
from typing import Any

from rich.cells import cell_len
from textual import events
from textual.app import App
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from flowertui.session.session import Session

_READING_CHARACTERS_PER_SECOND = 15
_NOTICING_SECONDS = 2


class NoticeStrip(Static):
    """This is the banner's widget on one screen. It never takes the focus."""

    def __init__(self, line: str) -> None:
        super().__init__(Content(line))
        self._line = self._shown = line

    def on_mount(self) -> None:
        if any(cell_len(character) > 1 for character in self._line):
            self.screen.screen_layout_refresh_signal.subscribe(self, lambda _: self._avoid_edges())

    def _avoid_edges(self) -> None:
        """Keep wide characters off the edges of the widgets beneath, where Textual blanks them."""
        own = self.content_region
        beneath = [each.region for each in self.screen.query(Widget) if each.region.overlaps(own)]
        edges = {x - own.x for region in beneath for x in region.column_span}
        if (text := _wrapped(self._line, own.width, edges)) != self._shown:
            self._shown = text
            self.update(Content(text))


def _wrapped(line: str, width: int, edges: set[int]) -> str:
    """Break a line into rows, with a space before any wide character that would span an edge."""
    rows = [""]
    for word in re.findall(r"\S+|\s", line):
        for piece in [word] if cell_len(word) <= min(len(word), width) else word:
            is_wide = len(piece) == 1 and cell_len(piece) > 1
            while is_wide and cell_len(rows[-1]) + 1 in edges:
                rows[-1] += " "
            if cell_len(rows[-1] + piece) > width:
                rows.append("")
            rows[-1] += piece
    return "\n".join(row.rstrip() for row in rows)


class NoticeBanner:
    """The banner goes at the first key or click after the player has had time to read it.

    Esc, or a click on it, takes it down sooner. It has no timer, so a player who is away finds it
    on their return, and costs no bytes meanwhile.
    """

    def __init__(self, app: App[Any], session: Session) -> None:
        self._app, self._now, self._notice = app, session.now, session.host_notice
        self._strip: NoticeStrip | None = None
        self._line, self._read_by = "", 0.0

    def start(self) -> None:
        """Show the notice that is up, and each later one. The app must be running."""
        app = self._app
        app.screen_change_signal.subscribe(app, lambda _: self._place())
        self._notice.listen(lambda line: app.call_later(self._show, line))
        self._show(self._notice.line)
        # A player who has just come reads before they play, and may have seen it last time.
        self._read_by = self._now() + _NOTICING_SECONDS

    def on_input(self, event: events.Event) -> None:
        """Take the banner down if it is time. The key or click does its usual work as well."""
        if not self._strip:
            return
        if isinstance(event, events.Key):
            is_dismissal = event.key == "escape"
        elif isinstance(event, events.MouseUp):
            is_dismissal = self._strip.region.contains_point(event.screen_offset)
        else:
            return
        if is_dismissal or event.time >= self._read_by:
            self._show("")

    def _show(self, line: str) -> None:
        self._line = line
        reading_seconds = len(line) / _READING_CHARACTERS_PER_SECOND
        self._read_by = self._now() + _NOTICING_SECONDS + reading_seconds
        self._place()

    def _place(self) -> None:
        if self._strip:
            self._strip.remove()
            self._strip = None
        if self._line and self._app.screen_stack and self._app.screen.is_attached:
            self._strip = NoticeStrip(self._line)
            self._app.screen.mount(self._strip)
