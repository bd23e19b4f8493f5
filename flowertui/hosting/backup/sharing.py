"""A backup gives way to the games, and keeps the host's commands from moving what it reads."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager

from flowertui.hosting.folder import HostFolder

_LOWEST_PRIORITY = 19


def give_way_to_games() -> None:
    """Lower this process's priority for good. Linux lowers its claim on the disk with it."""
    os.nice(_LOWEST_PRIORITY)


@contextmanager
def changes_paused(folder: HostFolder) -> Iterator[None]:
    """Keep players from being moved or removed. This is the lock that logins share."""
    descriptor = os.open(folder.path, os.O_RDONLY | os.O_DIRECTORY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield
    finally:
        os.close(descriptor)
