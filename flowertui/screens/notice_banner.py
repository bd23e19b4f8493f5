"""The banner that shows a host's notice over whichever screen is on top."""

from typing import Any

from textual import events
from textual.app import App
from textual.content import Content
from textual.widgets import Static

from flowertui.session.session import Session

_READING_CHARACTERS_PER_SECOND = 15
_NOTICING_SECONDS = 2


class NoticeStrip(Static):
    """This is the banner's widget on one screen. It never takes the focus."""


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
            self._strip = NoticeStrip(Content(self._line))
            self._app.screen.mount(self._strip)
