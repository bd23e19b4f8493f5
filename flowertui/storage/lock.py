"""A lock on a file, shared between running copies of flowertui."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path


@contextmanager
def file_lock(path: Path, timeout: float) -> Iterator[None]:
    """Hold the lock for `path`. Raises TimeoutError if it is not free within `timeout` seconds.

    The lock is SQLite's, on an empty file beside `path`: it works on every system, and ends with
    the process that holds it.
    """
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            lock = sqlite3.connect(path.with_name(f".{path.name}.lock"), timeout=timeout)
            stack.enter_context(closing(lock))
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            # A lock that cannot be made at all must not be what stops a save.
            if error_code(error) == sqlite3.SQLITE_BUSY:
                raise TimeoutError(errno.ETIMEDOUT, "another flowertui is using it") from None
        yield


def error_code(error: Exception) -> int:
    """Return SQLite's primary result code, or 0 for an error that is not SQLite's."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
