"""The signals that end a game politely."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress


def on_stop(then: Callable[[], object]) -> None:
    """Where there are no such signals, Ctrl+C still raises KeyboardInterrupt."""
    for name in ("SIGHUP", "SIGTERM", "SIGINT", "SIGQUIT"):
        with suppress(AttributeError, NotImplementedError):
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), then)
