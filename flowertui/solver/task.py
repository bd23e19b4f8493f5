"""Work that waits on the solver while the game goes on."""

import asyncio
from collections.abc import Callable, Coroutine

Work = Callable[[], Coroutine[None, None, None]]


class TaskTracker:
    """A tracker holds every running task of one session, to wait for them or stop them all."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    @property
    def is_idle(self) -> bool:
        return not self._running

    def spawn(self, work: Work) -> asyncio.Task[None]:
        task = asyncio.create_task(work())
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def wait_idle(self) -> None:
        """Wait for every task, and for any that those start."""
        while self._running:
            await asyncio.wait(self._running)

    def stop_all(self) -> None:
        for task in self._running:
            task.cancel()


class SolverTask:
    """A solver task runs one piece of work at a time. Starting another cancels the first."""

    def __init__(self, tracker: TaskTracker) -> None:
        self._tracker = tracker
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def is_current(self) -> bool:
        """Whether the caller is this task's own work."""
        return self._task is not None and self._task is asyncio.current_task()

    def start(self, work: Work) -> None:
        self.stop()
        self._task = self._tracker.spawn(work)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None

    async def wait(self) -> None:
        if self._task:
            await asyncio.wait([self._task])
