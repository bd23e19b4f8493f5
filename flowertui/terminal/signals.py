"""The signals that end a game politely."""

import asyncio
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")


def run_stoppable(main: Awaitable[T]) -> T:
    """`asyncio.run` for work that calls `on_stop`.

    A loop closes its wake-up pipe before it gives up its signals, and one that came in between
    would print a traceback. A dropped link often brings two.
    """

    async def run() -> T:
        try:
            return await main
        finally:
            signal.set_wakeup_fd(-1)

    return asyncio.run(run())


def on_stop(callback: Callable[[], object]) -> None:
    """Where there are no such signals, Ctrl+C still raises KeyboardInterrupt."""
    for name in ("SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT"):
        with suppress(AttributeError, NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), callback)
