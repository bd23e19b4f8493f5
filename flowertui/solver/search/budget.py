"""What one search may spend, over all its stages."""

import time
from collections.abc import Callable

from flowertui.model.wording import plural
from flowertui.solver.result import Limit

# States between looks at the clock and the inbox: a few milliseconds' worth, even interpreted.
SLICE_STATES = 256
_MEGABYTE = 1 << 20
# Memory is reckoned rather than asked of the system, so that the same search always stops at the
# same state. This is a generous size for Python with the solver loaded.
_INTERPRETER_BYTES = 24 * _MEGABYTE
# As many as the kernel's indices and hashes have room for.
_MOST_STATES = 10**9


class Interrupted(Exception):
    """The answer is no longer wanted, or not first."""


class Budget:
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
        """Why the search must stop here, if it must. Raises Interrupted if it is not wanted."""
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
