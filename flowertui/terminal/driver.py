"""The driver joins Textual to the terminal, over a connection that is slow and may vanish.

It differs from Textual's Linux driver in that it asks the terminal nothing, polls nothing, takes
the end of input as the end of the game, and restores every mode on every way out.
"""

import asyncio
import os
import select
import signal
import termios
import time
import tty
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from flowertui.terminal.decoder import Decoder, Input
from flowertui.terminal.screen_diff import CLEAR, ScreenDiff
from flowertui.terminal.signals import on_stop
from flowertui.terminal.textual_events import textual_event

_STDIN, _STDOUT = 0, 1
# The game uses the alternate screen and bracketed paste, with no cursor and no line wrap.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
_LEAVE = "\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l"
# Motion is reported only while a button is down, so a pointer that merely passes costs no bytes.
_MOUSE_ON = "\x1b[?1000h\x1b[?1002h\x1b[?1006h"
_MOUSE_OFF = "\x1b[?1006l\x1b[?1002l\x1b[?1000l"
_DRAIN_TIMEOUT_SECONDS = 8  # how long a stalled link has to drain, for its modes to be restored
_USUAL_SIZE = Size(80, 24)  # for a terminal that does not say
_MAX_SIZE = Size(600, 200)  # a larger window gets a table of this size in its corner
_MAX_QUEUED_FRAMES = 200


class TerminalDriver(Driver):
    """This Textual driver reads through a `Decoder`, and writes through a `ScreenDiff`."""

    can_suspend = True

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._size = _window_size()  # Textual lays the first screen out before any Resize comes
        self._diff = ScreenDiff()
        self._decoder = Decoder()
        self._timer: asyncio.TimerHandle | None = None
        self._saved_modes: list[Any] | None = None
        self._writer: _Writer | None = None

    def start_application_mode(self) -> None:
        on_stop(self._app.exit)
        self._loop.add_signal_handler(signal.SIGWINCH, self.clear)
        self._loop.add_signal_handler(signal.SIGTSTP, self.suspend)
        try:
            # After `bg`, this is where the game stops again until `fg`.
            termios.tcdrain(_STDIN)
            self._saved_modes = termios.tcgetattr(_STDIN)
            tty.setraw(_STDIN, termios.TCSANOW)
        except termios.error:
            self._app.exit()
            return
        self._writer = _Writer()
        self._loop.add_reader(_STDIN, self._read)
        self.clear()

    def clear(self) -> None:
        """Set every mode afresh, blank the screen and measure it."""
        size = _window_size()
        self._send(_ENTER + (_MOUSE_ON if self._mouse else "") + self._diff.forget(*size))
        self._app.post_message(events.Resize(size, size))

    def suspend(self) -> None:
        """Restore the terminal, stop as Ctrl+Z does, and take the terminal back after `fg`."""
        self.stop_application_mode()
        self._loop.remove_signal_handler(signal.SIGTSTP)
        # Where no shell could say `fg`, as under `ssh -t`, the kernel ignores this signal.
        os.killpg(0, signal.SIGTSTP)
        self.start_application_mode()
        self._app.post_message(self.SignalResume())

    def write(self, data: str) -> None:
        """Send what a frame changes. If the link is far behind, drop its backlog and redraw."""
        if self._writer and self._writer.queue.qsize() > _MAX_QUEUED_FRAMES:
            self._writer.discard_queued()
            self.clear()
        elif data == CLEAR:
            self.clear()
        else:
            self._send(self._diff.rewrite(data))

    def disable_input(self) -> None:
        self._loop.remove_reader(_STDIN)

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._send(CLEAR + "\x1b[H" + (_MOUSE_OFF if self._mouse else "") + _LEAVE)
        if self._writer:
            self._writer.finish()
        if self._saved_modes:
            with suppress(termios.error):
                termios.tcflush(_STDIN, termios.TCIFLUSH)  # keys typed ahead are not for the shell
                termios.tcsetattr(_STDIN, termios.TCSANOW, self._saved_modes)
        self._writer = self._saved_modes = None

    def _send(self, text: str) -> None:
        if text and self._writer:
            self._writer.queue.put(text.encode(errors="replace"))

    def _read(self) -> None:
        try:
            data = os.read(_STDIN, 4096)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            self._deliver(self._decoder.feed(data, time.monotonic()))
        else:
            self.disable_input()
            self._app.exit()

    def _deliver(self, inputs: list[Input]) -> None:
        for event in inputs:
            self._app.post_message(textual_event(event))
        if self._timer:
            self._timer.cancel()
        if (timeout := self._decoder.timeout) is not None:
            self._timer = self._loop.call_later(timeout, self._on_timeout)

    def _on_timeout(self) -> None:
        self._deliver(self._decoder.give_up(time.monotonic()))


def _window_size() -> Size:
    """Return the size of the window, up to the largest that the game fills."""
    columns = lines = 0
    with suppress(OSError):
        columns, lines = os.get_terminal_size(_STDOUT)
    return Size(
        min(columns or _USUAL_SIZE.width, _MAX_SIZE.width),
        min(lines or _USUAL_SIZE.height, _MAX_SIZE.height),
    )


class _Writer(Thread):
    """This thread does the writing, so that a stalled link delays neither a save nor the exit."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.queue: SimpleQueue[bytes] = SimpleQueue()
        self.start()

    def run(self) -> None:
        with suppress(OSError):
            while data := self.queue.get():
                while data:
                    select.select([], [_STDOUT], [])
                    data = data[os.write(_STDOUT, data) :]

    def discard_queued(self) -> None:
        """Drop the frames that the link has not begun to take."""
        with suppress(Empty):
            while True:
                self.queue.get_nowait()

    def finish(self) -> None:
        self.queue.put(b"")
        self.join(_DRAIN_TIMEOUT_SECONDS)
