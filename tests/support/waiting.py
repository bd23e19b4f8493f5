"""Waiting for a condition, which is the only way that a test waits."""

import asyncio
import time

# Only a test that is going to fail ever waits this long.
TIMEOUT_SECONDS = 90
_POLL_SECONDS = 0.01


def wait_until(condition):
    """Block until `condition()` is true, and return its value."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(_POLL_SECONDS)
    return value


async def until(condition):
    """The same as `wait_until`, while the event loop runs on."""
    async with asyncio.timeout(TIMEOUT_SECONDS):
        while not (value := condition()):
            await asyncio.sleep(_POLL_SECONDS)
    return value
