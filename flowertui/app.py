"""The Textual application: it carries events to the controller, and pictures to the stage."""

import asyncio
from collections.abc import Sequence

from rich.console import Console
from textual import events
from textual.app import App, ComposeResult
from textual.filter import LineFilter

from flowertui.bindings import Keymap
from flowertui.screens.controller import Controller
from flowertui.session.session import Session
from flowertui.session.voice import Manner
from flowertui.storage.settings import Settings
from flowertui.terminal.abilities import Abilities
from flowertui.terminal.driver import Cleared, Received, TerminalDriver
from flowertui.widgets.art.charset import Charset
from flowertui.widgets.stage import Stage

_FRAME_SECONDS = 1 / 30
# Long enough for most hints to arrive and be played, short enough to quit within a second.
_QUIT_PATIENCE = 0.6


def manner(settings: Settings) -> Manner:
    return Manner(Keymap(settings.keys).how, demo_pause=0.6, verdict_pause=0.2)


async def play(session: Session, abilities: Abilities) -> int:
    app = FlowerApp(session, abilities)
    await app.run_async(mouse=abilities.mouse)
    return app.return_code or 0


class FlowerApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    CSS = "Screen { background: ansi_default; color: ansi_default; overflow: hidden; }"

    def __init__(self, session: Session, abilities: Abilities) -> None:
        super().__init__(driver_class=TerminalDriver, ansi_color=True)
        # The look already suits the terminal, so Textual must pass its colours on as they are.
        self.console = Console(color_system="truecolor", force_terminal=True, quiet=True)
        # Neither is used, and mounting them delays the first screen.
        self._disable_tooltips = self._disable_notifications = True
        self.controller = Controller(session, abilities, self)
        self._session = session
        self._stage = Stage(Charset(abilities.charset))
        self._next_picture: asyncio.Handle | None = None
        self._impatience: asyncio.Handle | None = None
        self.has_left = False

    def get_line_filters(self) -> Sequence[LineFilter]:
        return ()

    def compose(self) -> ComposeResult:
        yield self._stage

    def on_mount(self) -> None:
        self._session.voice.listen(lambda _: self._paint_soon())
        self.controller.resize(*self.size)
        if not self._session.game.history.steps:
            self.controller.view.deal()
        self._paint()

    def on_unmount(self) -> None:
        self.has_left = True
        for handle in filter(None, (self._next_picture, self._impatience)):
            handle.cancel()

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self.controller.view.size:
            self.controller.resize(*event.size)
            self._paint_soon()

    def on_cleared(self, _: Cleared) -> None:
        self._stage.refresh()

    def on_received(self, message: Received) -> None:
        self.controller.feed(message.event)
        self._paint_soon()

    # The controller's host

    def leave(self) -> None:
        self.has_left = True
        self.exit()

    def pause(self) -> None:
        if isinstance(self._driver, TerminalDriver):
            self._driver.suspend()

    def clean_window(self) -> None:
        if isinstance(self._driver, TerminalDriver):
            self._driver.clear()

    def copy_to_clipboard(self, text: str) -> None:
        if isinstance(self._driver, TerminalDriver):
            self._driver.copy(text)

    # Painting

    def _paint_soon(self, delay: float = 0) -> None:
        """However many keys or events come at once, they make one picture."""
        if self._next_picture:
            self._next_picture.cancel()
        self._next_picture = asyncio.get_running_loop().call_later(
            delay, self.call_next, self._paint
        )

    def _paint(self) -> None:
        if self.has_left:
            return
        controller, clock = self.controller, self._session.clock
        controller.catch_up()
        if self._impatience:
            self._impatience.cancel()
        if controller.is_quit_waiting:
            self._impatience = asyncio.get_running_loop().call_later(_QUIT_PATIENCE, self.leave)
        is_moving = controller.view.motion.is_running(self._session.now())
        self._stage.show(controller.paint())
        if is_moving:
            self._paint_soon(_FRAME_SECONDS)
        elif clock.is_ticking:
            self._session.autosave.save_minutes()
            self._paint_soon(60 - clock.seconds % 60)
