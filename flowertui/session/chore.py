"""Work that goes on beside the game, and that no key calls off."""

import asyncio
from collections.abc import Callable, Coroutine


class Chore:
    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None

    @property
    def is_under_way(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self, work: Callable[[], Coroutine[None, None, None]]) -> None:
        """In place of any work before it."""
        self.stop()
        self._task = asyncio.create_task(work())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    async def finish(self) -> None:
        if self._task:
            await asyncio.wait([self._task])
