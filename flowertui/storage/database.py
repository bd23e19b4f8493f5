"""The connection to the file of saved games, which recovers from locks, full disks and damage.

Running copies of flowertui hold a file lock while they open, write or replace the file. So none
writes to a file that another has set aside, and none sets aside a file that another has just
repaired.
"""

import errno
import os
import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from flowertui.storage import schema
from flowertui.storage.lock import error_code, file_lock
from flowertui.storage.recovery.salvage import create, memory_copy, salvage, with_ending
from flowertui.storage.schema import DamagedError, TooNewError

T = TypeVar("T")
_LARGEST_WRITE_BYTES = 1 << 20  # the longest game, with room to spare


class NotSavedError(Exception):
    """A write failed. The message says why, in words for the player."""


class Timeouts(NamedTuple):
    """How long to wait for each of the two locks that can hold up a write."""

    file_lock_seconds: float  # another flowertui holds this briefly, unless it is salvaging
    busy_seconds: float  # another program may hold SQLite's own lock for hours


CLOSING_TIMEOUTS = Timeouts(0.25, 0.4)
OPENING_TIMEOUTS = Timeouts(5, 0.05)
_USUAL_TIMEOUTS = Timeouts(0.25, 0.05)
_NO_TIMEOUTS = Timeouts(0, 0)
MAX_BYTES_CHECKED_ON_OPEN = 2_000_000  # a larger file is checked on closing instead
# A missing table or column gives SQLITE_ERROR, and a B-tree out of order gives SQLITE_CONSTRAINT.
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)
_TRANSIENT_CODES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL)
# UnicodeDecodeError is raised when SQLite's error message quotes the damaged bytes.
_STORE_ERRORS = (OSError, sqlite3.Error, DamagedError, TooNewError, UnicodeDecodeError)


class Database:
    """A SQLite file that is opened, checked and salvaged as needed.

    Reads never fail, and writes fail only with NotSavedError. `notify` is given a line for the
    player when a damaged file has been replaced. `max_bytes` is a host's limit on the file's size.
    """

    def __init__(self, path: Path, notify: Callable[[str], object], max_bytes: int | None = None):
        self._notify, self._max_bytes = notify, max_bytes
        self._path = Path(os.path.realpath(path))
        self._connection: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None  # the one that the connection has open
        self._memory_copy: sqlite3.Connection | None = None
        self._is_checked = self._is_too_new = self._is_closed = False
        self._next_salvage = 0.0
        self.error: NotSavedError | None = None  # until a write works again
        with suppress(NotSavedError):
            self._run_locked(lambda _: None, OPENING_TIMEOUTS)

    def read(self, query: str, *values: object) -> list[Any]:
        """Return the rows of a query. If SQLite cannot open the file, query a copy in memory."""

        def fetch(connection: sqlite3.Connection) -> list[Any]:
            return connection.execute(query, values).fetchall()

        if self._is_closed:
            return []
        with suppress(*_STORE_ERRORS):
            if connection := self._valid_connection():
                return fetch(connection)
        with suppress(NotSavedError):
            return self._run_locked(fetch, self._timeouts())
        self._disconnect()
        self._memory_copy = self._memory_copy or memory_copy(
            None if self._is_too_new else self._path
        )
        return fetch(self._memory_copy)

    def write(self, work: Callable[[sqlite3.Connection], T], timeouts: Timeouts | None = None) -> T:
        """Run `work` as one transaction, or raise NotSavedError."""

        def transaction(connection: sqlite3.Connection) -> T:
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                return work(connection)

        result = self._run_locked(transaction, timeouts or self._timeouts())
        self.error = None
        return result

    def close(self) -> None:
        """Close the file, first checking it if it was too large to check on opening."""
        with suppress(NotSavedError, *_STORE_ERRORS):
            if not self._is_checked and (connection := self._valid_connection()):
                try:
                    schema.check_pages(connection)  # without the file lock, since it is slow
                except _STORE_ERRORS:
                    with file_lock(self._path, _USUAL_TIMEOUTS.file_lock_seconds):
                        self._open(_USUAL_TIMEOUTS, is_suspect=True)
        if self._connection:  # closing may move the log into the file
            with suppress(TimeoutError), file_lock(self._path, self._timeouts().file_lock_seconds):
                self._disconnect()
        self._disconnect()
        self._close_memory_copy()
        self._is_closed = True

    def _timeouts(self) -> Timeouts:
        return _NO_TIMEOUTS if self.error else _USUAL_TIMEOUTS

    def _run_locked(self, work: Callable[[sqlite3.Connection], T], timeouts: Timeouts) -> T:
        """Run `work` under the file lock. If it meets damage, salvage the file and run it again."""
        if self._is_closed:
            raise NotSavedError("the saved games are closed")
        try:
            self._check_version()
            with file_lock(self._path, timeouts.file_lock_seconds):
                try:
                    connection = self._valid_connection() or self._open(timeouts, is_suspect=False)
                    connection.execute(f"PRAGMA busy_timeout = {1000 * timeouts.busy_seconds:.0f}")
                    return work(connection)
                except _STORE_ERRORS as error:
                    if not _is_damage(error):
                        raise
                return work(self._open(timeouts, is_suspect=True))
        except _STORE_ERRORS as error:
            if not isinstance(error, TimeoutError) and error_code(error) not in _TRANSIENT_CODES:
                self._disconnect()  # a connection that was opened read-only would stay so
            self._is_too_new = isinstance(error, TooNewError)
            self.error = NotSavedError(self._describe(error))
            raise self.error from None

    def _check_version(self) -> None:
        """Refuse a newer release's file before locking it, so no lock file is left beside it."""
        if not self._connection and self._path.is_file():
            with suppress(DamagedError):
                schema.check_header(self._path)

    def _valid_connection(self) -> sqlite3.Connection | None:
        """Return the connection, unless its file has been moved, replaced or emptied."""
        with suppress(OSError):
            current = self._path.stat()
            if self._file and os.path.samestat(self._file, current) and current.st_size:
                return self._connection
        return None

    def _open(self, timeouts: Timeouts, *, is_suspect: bool) -> sqlite3.Connection:
        """Connect to the file, or create it. A suspect file is checked, and salvaged if damaged."""
        self._disconnect()
        if not self._path.exists():
            create(self._path)
        elif not self._path.is_file():
            raise OSError(errno.EINVAL, "it is not a file")
        is_small = self._path.stat().st_size <= MAX_BYTES_CHECKED_ON_OPEN
        began = time.monotonic()
        if is_suspect and self.error and began < self._next_salvage:
            raise self.error
        try:
            return self._connect(timeouts, check=is_suspect or (is_small and not self._is_checked))
        except _STORE_ERRORS as error:
            if not (is_suspect and _is_damage(error)):
                raise
        try:
            notice = salvage(self._path)
        except _STORE_ERRORS:
            # On a disk with too little room, trying again and again would stall the game.
            self._next_salvage = time.monotonic() + 10 * (time.monotonic() - began)
            raise
        self._is_checked = True
        self._notify(notice)
        return self._connect(timeouts, check=False)

    def _connect(self, timeouts: Timeouts, *, check: bool) -> sqlite3.Connection:
        schema.check_header(self._path)
        _unblock_side_files(self._path)
        file = self._path.stat()
        connection = schema.connect(self._path, timeouts.busy_seconds)
        try:
            if check:
                schema.check_pages(connection)
            schema.prepare(connection)
            if self._max_bytes:
                (page,) = connection.execute("PRAGMA page_size").fetchone()
                connection.execute(f"PRAGMA max_page_count = {max(1, self._max_bytes // page)}")
        except BaseException:
            connection.close()
            raise
        self._file, self._connection = file, connection
        self._is_checked |= check
        self._close_memory_copy()
        return connection

    def _disconnect(self) -> None:
        # SQLite notices if its file has moved, and then leaves the new file's log alone.
        if self._connection:
            self._connection.close()
        self._connection = None

    def _close_memory_copy(self) -> None:
        if self._memory_copy:
            self._memory_copy.close()
        self._memory_copy = None

    def _describe(self, error: Exception) -> str:
        if isinstance(error, TooNewError):
            return f"{self._path} is from a newer flowertui, and is left untouched"
        if self._max_bytes and error_code(error) == sqlite3.SQLITE_FULL:
            if self._is_disk_full(self._max_bytes):
                return "sorry, the host's disk is full"
            return "sorry, your games fill the room that this host has for them"
        cause = "it is damaged" if _is_damage(error) else getattr(error, "strerror", None) or error
        return f"cannot write to {self._path} ({cause})"

    def _is_disk_full(self, max_bytes: int) -> bool:
        """Whether the disk is full, since SQLite gives one error for that and for the limit."""
        try:
            is_near_limit = self._path.stat().st_size + _LARGEST_WRITE_BYTES > max_bytes
            return not is_near_limit or shutil.disk_usage(self._path).free < _LARGEST_WRITE_BYTES
        except OSError:  # there was no room even to make the file
            return True


def query_in_memory(
    insert: str, rows: list[Any], query: str, values: tuple[object, ...]
) -> list[Any]:
    """Return the rows of a query on a store that holds only `rows`, each put in by `insert`."""
    if not rows:
        return []
    with closing(memory_copy(None)) as memory:
        memory.executemany(insert, rows)
        return memory.execute(query, values).fetchall()


def _is_damage(error: Exception) -> bool:
    return (
        isinstance(error, DamagedError | UnicodeDecodeError) or error_code(error) in _DAMAGE_CODES
    )


def _unblock_side_files(path: Path) -> None:
    """Make SQLite's `-wal` and `-shm` files writable if the store itself is.

    Reading a read-only store leaves read-only side files, which would block writes for ever.
    """
    for side in (with_ending(path, "-wal"), with_ending(path, "-shm")):
        if side.exists() and not os.access(side, os.W_OK) and os.access(path, os.W_OK):
            try:
                shutil.copymode(path, side)
            except PermissionError:
                _take_from_another_user(path, side)


def _take_from_another_user(path: Path, side: Path) -> None:
    """Replace another user's side file with a copy of our own.

    This is safe only while nobody else has the store open, which the exclusive lock proves.
    """
    temporary = with_ending(side, ".new")
    with closing(schema.connect(path)) as connection:
        connection.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version")
        shutil.copyfile(side, temporary)
        temporary.replace(side)
