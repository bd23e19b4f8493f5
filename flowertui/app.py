"""The Textual application, which shows the game screen and routes all input to it."""

import asyncio
import gc
from typing import ClassVar

from rich.console import Console
from textual import events
from textual._styles_cache import StylesCache
from textual.app import App
from textual.binding import Binding, BindingType

from flowertui.dealer.activity import Activity
from flowertui.model.errors import printable
from flowertui.model.messages import InterfaceStyle
from flowertui.screens.base import TableScreen
from flowertui.screens.context import UiContext
from flowertui.screens.game import GameScreen
from flowertui.screens.keymap import Keymap
from flowertui.screens.notice_banner import NoticeBanner
from flowertui.screens.too_small import TooSmallScreen, is_too_small
from flowertui.session.session import Session
from flowertui.storage.settings import SettingChanged, Settings
from flowertui.terminal.capabilities import Capabilities
from flowertui.terminal.charset import Charset
from flowertui.terminal.colour import Depth
from flowertui.terminal.filter import TerminalFilter
from flowertui.terminal.screen_diff import CLEAR, HIDE_CURSOR, cursor_at
from flowertui.terminal.typeahead import LONGEST_QUEUE, TypeAhead

try:
    from flowertui.terminal.driver import TerminalDriver as _Driver
except ImportError:  # not Unix, so Textual chooses one of its own
    _Driver = None  # type: ignore[assignment, misc]

_LONGEST_PASTE = 1000
_KEYS_DROPPED = f"Over {LONGEST_QUEUE:,} keys came at once; some were dropped"


def interface_style(settings: Settings) -> InterfaceStyle:
    return InterfaceStyle(
        Keymap(settings.keys, settings.keyboard).how, demo_pause=0.6, verdict_pause=0.2
    )


async def play(session: Session, capabilities: Capabilities) -> int:
    """Run the full screen until the player quits, and return the exit status."""
    gc.disable()  # until the first screen is up, which makes next to no garbage
    app = FlowerApp(session, capabilities)
    await app.run_async(mouse=capabilities.mouse)
    return app.return_code or 0


class FlowerApp(App[None], inherit_bindings=False):
    """The app queues all input, suits its output to the terminal, and holds the screens."""

    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", priority=True),
        Binding("ctrl+z", "suspend_process", priority=True),
    ]
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False

    def __init__(self, session: Session, capabilities: Capabilities) -> None:
        self.session, self.ui = session, UiContext(session, capabilities)
        self._filter = TerminalFilter(Depth(capabilities.colours), Charset(capabilities.charset))
        super().__init__(driver_class=_Driver, ansi_color=True)
        # The filter has suited the colours to the terminal, so they must pass on as they are.
        self.console = Console(color_system="truecolor", force_terminal=True, quiet=True)
        # Neither is used, and mounting them delays the first screen.
        self._disable_tooltips = self._disable_notifications = True
        self.animation_level, self.scroll_sensitivity_y = "none", 1
        self._was_paused = False
        self._notice_banner = NoticeBanner(self, session)
        self.type_ahead = TypeAhead(
            self,
            self._release,
            self._must_wait,
            self._is_quit,
            lambda: session.messages.say(_KEYS_DROPPED),
        )
        self.ui.listen(lambda _: self.refresh_css(animate=False))
        session.messages.listen(lambda _: self.type_ahead.wake())
        session.preferences.listen(self._on_setting_changed)

    def get_default_screen(self) -> GameScreen:
        self.game_screen = GameScreen(self.ui)
        return self.game_screen

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | self.ui.appearance.variables

    def get_line_filters(self) -> tuple[TerminalFilter]:
        return (self._filter,)

    def on_load(self) -> None:
        """Turn off eager tasks, with which a task could end before Textual has noted it."""
        asyncio.get_running_loop().set_task_factory(None)

    def on_mount(self) -> None:
        self.set_keymap(self.ui.keymap.changes)
        self.run_worker(self.type_ahead.run())
        self._notice_banner.start()
        # Textual caches this method by its instance, and so would keep the painted lines of the
        # last 1,024 widgets, long after they have closed.
        forget_widgets = StylesCache.get_inner_outer.cache_clear
        self.screen_change_signal.subscribe(self, lambda _: forget_widgets(), immediate=True)

    def on_ready(self) -> None:
        gc.enable()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            if isinstance(event, events.Paste):
                event.text = printable(event.text[:_LONGEST_PASTE])
            self._queue_input(event)
        else:
            await super().on_event(event)

    def simulate_key(self, key: str) -> None:
        """Queue a key that stands for the event in hand, ahead of those typed since."""
        self._queue_input(events.Key(key, None), first=True)

    def _queue_input(self, event: events.Event, *, first: bool = False) -> None:
        self.session.clock.wake()
        event.time = self.session.now()
        self.type_ahead.put(event, first=first)

    async def _release(self, event: events.Event) -> None:
        self.session.switcher.pressed_at = event.time
        await super().on_event(self._translated(event))
        self._notice_banner.on_input(event)

    def _translated(self, event: events.Event) -> events.Event:
        """The key that the player meant. Text in a prompt is never translated."""
        if not isinstance(event, events.Key):
            return event
        is_text = self.focused and self.focused.check_consume_key(event.key, event.character)
        return event if is_text else self.ui.keymap.translate(event)

    def _must_wait(self, key: str) -> bool:
        """Whether the key is meant for what the Dealer has not finished yet."""
        activity = self.session.activity.current
        if activity is Activity.HINT:
            return key == "enter"
        return activity in (Activity.RESCUE, Activity.DEALING, Activity.EXERCISE)

    def _is_quit(self, event: events.Event) -> bool:
        meant = self._translated(event)
        return isinstance(meant, events.Key) and self.ui.keymap.action(meant.key) == "quit"

    def on_resize(self) -> None:
        self.call_next(self._fit)

    def _fit(self) -> None:
        """Lay out and paint everything: after a resize the driver has blanked the terminal."""
        self.game_screen.hold_still()
        for screen in self.screen_stack:
            if isinstance(screen, TableScreen):
                screen.update_view()
        if is_too_small(self.size) and not isinstance(self.screen, TooSmallScreen):
            self.session.activity.cancel()
            self.push_screen(TooSmallScreen())
        elif isinstance(self.screen, TooSmallScreen) and not is_too_small(self.size):
            self.pop_screen()
        self.screen.refresh()

    def _on_setting_changed(self, _: SettingChanged) -> None:
        self.set_keymap(self.ui.keymap.changes)
        self._write(HIDE_CURSOR)

    def post_display_hook(self) -> None:
        """Put the terminal's own cursor on the focus, for braille displays and magnifiers."""
        if self.session.settings.terminal_cursor and self.screen_stack:
            self._write(cursor_at(*getattr(self.screen, "point_of_focus", (0, 0))))

    def _write(self, codes: str) -> None:
        if self._driver:
            self._driver.write(codes)

    def action_redraw(self) -> None:
        self._write(CLEAR)
        self.screen.refresh()

    def action_suspend_process(self) -> None:
        """Suspend with the clock stopped, since time in the shell is not time spent playing."""
        if self._driver and self._driver.can_suspend and not self.session.is_hosted:
            self._was_paused = self.session.clock.is_paused
            self.session.autosave.pause_clock()
            super().action_suspend_process()

    def on_driver_signal_resume(self) -> None:
        if not self._was_paused:
            self.session.clock.unpause()
