"""These functions let a signal end a game cleanly."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


def run_stoppable(main: Awaitable[T]) -> T:
    """Run `main` as `asyncio.run` does. Use this for any work that calls `on_stop`.

    A loop closes its wake-up pipe before it removes its signal handlers, and a signal that came in
    between would print a traceback. A dropped link often brings two signals.
    """

    async def run() -> T:
        try:
            return await main
        finally:
            signal.set_wakeup_fd(-1)

    return asyncio.run(run())


def on_stop(callback: Callable[[], object]) -> None:
    """Call `callback` on any signal that asks the process to end.

    On a system with no such signals, Ctrl+C still raises KeyboardInterrupt.
    """
    for name in ("SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT"):
        with suppress(AttributeError, NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), callback)
