"""The dialog that pauses the game."""

from textual import events, on
from textual.app import ComposeResult
from textual.widgets import Label

from flowertui.screens.dialogs.base import Dialog
from flowertui.session.session import Session
from flowertui.widgets.key_bar import KeyHint


class PauseScreen(Dialog[None]):
    """This dialog hides the table and stops the clock, until any key or click."""

    KEY_HINTS = (KeyHint("Any key", "plays on"),)

    def __init__(self, session: Session) -> None:
        super().__init__("Paused")
        self._session = session
        session.activity.cancel()  # or the Dealer would play on out of sight
        session.autosave.pause_clock()

    def contents(self) -> ComposeResult:
        yield Label("The clock is stopped.")

    @on(events.Key)
    @on(events.Click)
    def play_on(self, event: events.Event) -> None:
        event.stop().prevent_default()
        self._session.clock.unpause()
        self.dismiss()
