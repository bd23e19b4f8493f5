"""Asynchronous work that ends when the test says so."""

import asyncio


class HeldWork:
    """A coroutine function that waits for `release`, and notes in `outcome` how it ended."""

    def __init__(self):
        self.started = asyncio.Event()
        self.outcome = None
        self._released = asyncio.Event()

    def release(self):
        self._released.set()

    async def __call__(self):
        self.started.set()
        try:
            await self._released.wait()
        except asyncio.CancelledError:
            self.outcome = "cancelled"
            raise
        self.outcome = "finished"
