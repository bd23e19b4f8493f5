"""A budget counts what one search has spent, over all its stages, against its limit."""

import time
from collections.abc import Callable

from flowertui.model.wording import plural
from flowertui.solver.result import Limit

# The limits and cancellation are checked this often: every few milliseconds, even if interpreted.
SLICE_STATES = 256
_MEGABYTE = 1 << 20
# Memory is calculated, not asked of the system, so that the same search always stops at the
# same state. This is a generous size for Python with the solver loaded.
_INTERPRETER_BYTES = 24 * _MEGABYTE
# As many as the kernel's indices and hashes have room for.
_MOST_STATES = 10**9


class Interrupted(Exception):
    """This is raised when a request is withdrawn, or has to give way to a more urgent one."""


class Budget:
    """A budget holds a search's count of states and its clock, and says when it must stop."""

    def __init__(self, limit: Limit, interrupted: Callable[[], bool]) -> None:
        self.states = 1  # the root counts once, though each stage has it
        self._limit, self._interrupted = limit, interrupted
        self._most_states = int(min(limit.states or _MOST_STATES, _MOST_STATES))
        self._started = time.monotonic()

    @property
    def states_left(self) -> int:
        """How many more states may be stored."""
        return self._most_states - self.states

    def stop_reason(self, bytes_needed: int) -> str | None:
        """The limit that has been reached, in words, or None. Raises Interrupted if told to."""
        limit = self._limit
        if self._interrupted():
            raise Interrupted
        if self.states >= self._most_states:
            return f"reached the limit of {plural(self._most_states, 'state', grouped=True)}"
        if limit.seconds and time.monotonic() - self._started >= limit.seconds:
            return f"reached the time limit of {limit.seconds:g} s"
        if limit.megabytes and _INTERPRETER_BYTES + bytes_needed >= limit.megabytes * _MEGABYTE:
            return f"reached the memory limit of {limit.megabytes:,} MB"
        return None
