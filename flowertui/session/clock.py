"""The clock of a game."""

from collections.abc import Callable

# A link can hang for hours before it drops. That is not time spent playing.
IDLE_SECONDS = 300


class Clock:
    """The clock counts the time spent on a game. It stops by itself when the player is idle."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._earlier_seconds = 0.0
        self._running_since: float | None = None
        self._should_run = False  # whether it runs when it is not paused
        self.is_paused = False

    @property
    def seconds(self) -> float:
        running = (
            0
            if self._running_since is None
            else min(self._now() - self._running_since, IDLE_SECONDS)
        )
        return self._earlier_seconds + running

    @property
    def is_ticking(self) -> bool:
        return self._running_since is not None and self._now() - self._running_since < IDLE_SECONDS

    def set(self, seconds: float, *, running: bool) -> None:
        """Set the time, and say whether the clock should run from there."""
        self._earlier_seconds, self._should_run = seconds, running
        self._running_since = self._now() if running and not self.is_paused else None

    def pause(self) -> None:
        """Stop the clock until `unpause`, whatever else it is told meanwhile."""
        self.is_paused = True
        self.wake()

    def unpause(self) -> None:
        self.is_paused = False
        self.wake()

    def wake(self) -> None:
        """Note that the player is still there, which puts off the idle limit."""
        self.set(self.seconds, running=self._should_run)
