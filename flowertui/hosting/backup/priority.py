"""A backup gives way to the games."""

import os
from contextlib import suppress

_LOWEST_PRIORITY = 19


class Priority:
    """This is the priority of a process that only makes a backup. It gets a session of its own.

    Linux may share the processor out among sessions first, and each game is one. Then a nice value
    counts only within a session, so the session's own must be lowered too. Its file is opened at
    once, since a process that has become the folder's owner cannot open it.
    """

    def __init__(self) -> None:
        self._session_file: int | None = None
        with suppress(OSError):
            if os.getsid(0) != os.getpid():
                os.setsid()
            self._session_file = os.open("/proc/self/autogroup", os.O_WRONLY)

    def lower(self) -> None:
        """Lower the priority for good."""
        os.nice(_LOWEST_PRIORITY)
        if self._session_file is not None:
            with suppress(OSError):
                os.write(self._session_file, b"%d" % _LOWEST_PRIORITY)
