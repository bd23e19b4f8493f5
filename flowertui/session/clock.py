"""The time spent on a game."""

from collections.abc import Callable

# A link can hang for hours before it drops. That is not time spent playing.
IDLE_SECONDS = 300


class Clock:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._banked = 0.0
        self._since: float | None = None
        self._is_wanted = False  # whether it runs when it is not paused
        self.is_paused = False

    @property
    def seconds(self) -> float:
        running = 0 if self._since is None else min(self._now() - self._since, IDLE_SECONDS)
        return self._banked + running

    @property
    def is_ticking(self) -> bool:
        return self._since is not None and self._now() - self._since < IDLE_SECONDS

    def set(self, seconds: float, *, running: bool) -> None:
        self._banked, self._is_wanted = seconds, running
        self._since = self._now() if running and not self.is_paused else None

    def pause(self) -> None:
        """Stops the clock until `unpause`, whatever else it is told meanwhile."""
        self.is_paused = True
        self.wake()

    def unpause(self) -> None:
        self.is_paused = False
        self.wake()

    def wake(self) -> None:
        """The player is still there."""
        self.set(self.seconds, running=self._is_wanted)
