"""The connection to the store's file, which finds its own way back from any trouble.

Copies of flowertui take turns to open the file, to write to it and to replace it. So none writes
to a file that another has set aside, and none sets aside a file that another has just mended.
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
from flowertui.storage.recovery.salvage import beside, create, salvage, stand_in
from flowertui.storage.schema import DamagedError, TooNewError

T = TypeVar("T")


class NotSavedError(Exception):
    """The message says why, in words for the player."""


class Patience(NamedTuple):
    """Seconds to wait."""

    for_a_copy: float  # whose turn is over in a moment, unless it is salvaging
    for_a_lock: float  # of another program, which may keep it for hours


LAST_TRY = Patience(0.25, 0.4)
_AT_THE_START = Patience(5, 0.05)
_IN_PLAY = Patience(0.25, 0.05)
_IN_TROUBLE = Patience(0, 0)
_QUICK_TO_CHECK = 2_000_000  # bytes; a larger file is checked on the way out instead
# SQLITE_ERROR is what a missing table or column gives, and SQLITE_CONSTRAINT a tree out of order.
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)
_PASSING = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL)
# The last comes when SQLite's complaint quotes the damaged bytes.
_TROUBLE = (OSError, sqlite3.Error, NotSavedError, DamagedError, TooNewError, UnicodeDecodeError)


class Database:
    def __init__(self, path: Path, tell: Callable[[str], object], most_bytes: int | None = None):
        self._most_bytes = most_bytes  # what a host allows
        self._path, self._tell = Path(os.path.realpath(path)), tell
        self._connection: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None  # the one that the connection has open
        self._stand_in: sqlite3.Connection | None = None
        self._is_checked = self._is_too_new = self._is_closed = False
        self._next_salvage = 0.0
        self.error: NotSavedError | None = None  # until a write works again
        with suppress(NotSavedError):
            self._in_turn(lambda _: None, _AT_THE_START)

    def read(self, query: str, *values: object) -> list[Any]:
        def fetch(connection: sqlite3.Connection) -> list[Any]:
            return connection.execute(query, values).fetchall()

        if self._is_closed:
            return []
        with suppress(*_TROUBLE):
            if connection := self._live():
                return fetch(connection)
        with suppress(NotSavedError):
            return self._in_turn(fetch, self._patience())
        self._disconnect()
        self._stand_in = self._stand_in or stand_in(None if self._is_too_new else self._path)
        return fetch(self._stand_in)

    def write(self, work: Callable[[sqlite3.Connection], T], patience: Patience | None = None) -> T:
        """Does `work` as one transaction, or raises NotSavedError."""

        def transaction(connection: sqlite3.Connection) -> T:
            connection.execute("BEGIN IMMEDIATE")
            with connection:
                return work(connection)

        result = self._in_turn(transaction, patience or self._patience())
        self.error = None
        return result

    def close(self) -> None:
        with suppress(*_TROUBLE):
            if not self._is_checked and (connection := self._live()):
                try:
                    schema.check_pages(connection)  # out of turn, since it takes a while
                except _TROUBLE:
                    with file_lock(self._path, _IN_PLAY.for_a_copy):
                        self._open(_IN_PLAY.for_a_lock, is_suspect=True)
        if self._connection:  # closing may move the log into the file
            with suppress(TimeoutError), file_lock(self._path, self._patience().for_a_copy):
                self._disconnect()
        self._disconnect()
        self._drop_stand_in()
        self._is_closed = True

    def _patience(self) -> Patience:
        return _IN_TROUBLE if self.error else _IN_PLAY

    def _in_turn(self, work: Callable[[sqlite3.Connection], T], patience: Patience) -> T:
        if self._is_closed:
            raise NotSavedError("the saved games are closed")
        wait = patience.for_a_lock
        try:
            self._refuse_newer()
            with file_lock(self._path, patience.for_a_copy):
                try:
                    connection = self._live() or self._open(wait, is_suspect=False)
                    connection.execute(f"PRAGMA busy_timeout = {round(1000 * wait)}")
                    return work(connection)
                except _TROUBLE as error:
                    if not _is_damage(error):
                        raise
                return work(self._open(wait, is_suspect=True))
        except _TROUBLE as error:
            if not isinstance(error, TimeoutError) and error_code(error) not in _PASSING:
                self._disconnect()  # one that was opened read-only would stay so
            self._is_too_new = isinstance(error, TooNewError)
            self.error = NotSavedError(self._in_words(error))
            raise self.error from None

    def _refuse_newer(self) -> None:
        """Before the turn is taken, so that not even its lock is left beside such a file."""
        if not self._connection and self._path.is_file():
            with suppress(DamagedError):
                schema.check_header(self._path)

    def _live(self) -> sqlite3.Connection | None:
        """The connection, unless its file has been moved, replaced or emptied."""
        with suppress(OSError):
            now = self._path.stat()
            if self._file and os.path.samestat(self._file, now) and now.st_size:
                return self._connection
        return None

    def _open(self, patience: float, *, is_suspect: bool) -> sqlite3.Connection:
        self._disconnect()
        if not self._path.exists():
            create(self._path)
        elif not self._path.is_file():
            raise OSError(errno.EINVAL, "it is not a file")
        is_small = self._path.stat().st_size <= _QUICK_TO_CHECK
        began = time.monotonic()
        if is_suspect and self.error and began < self._next_salvage:
            raise self.error
        try:
            return self._connect(patience, check=is_suspect or (is_small and not self._is_checked))
        except _TROUBLE as error:
            if not (is_suspect and _is_damage(error)):
                raise
        try:
            notice = salvage(self._path)
        except _TROUBLE:
            # On a disk with too little room, trying again and again would stall the table.
            self._next_salvage = time.monotonic() + 10 * (time.monotonic() - began)
            raise
        self._is_checked = True
        self._tell(notice)
        return self._connect(patience, check=False)

    def _connect(self, patience: float, *, check: bool) -> sqlite3.Connection:
        schema.check_header(self._path)
        _unblock_side_files(self._path)
        file, connection = self._path.stat(), schema.connect(self._path, patience)
        try:
            if check:
                schema.check_pages(connection)
            schema.prepare(connection)
            if self._most_bytes:
                (page,) = connection.execute("PRAGMA page_size").fetchone()
                connection.execute(f"PRAGMA max_page_count = {max(1, self._most_bytes // page)}")
        except BaseException:
            connection.close()
            raise
        self._file, self._connection = file, connection
        self._is_checked |= check
        self._drop_stand_in()
        return connection

    def _disconnect(self) -> None:
        # SQLite notices if its file has moved, and then leaves the new file's log alone.
        if self._connection:
            self._connection.close()
        self._connection = None

    def _drop_stand_in(self) -> None:
        if self._stand_in:
            self._stand_in.close()
        self._stand_in = None

    def _in_words(self, error: Exception) -> str:
        if isinstance(error, NotSavedError):
            return str(error)
        if isinstance(error, TooNewError):
            return f"{self._path} is from a newer flowertui, and is left untouched"
        if self._most_bytes and error_code(error) == sqlite3.SQLITE_FULL:
            return "sorry, your games fill the room that this host has for them"
        cause = "it is damaged" if _is_damage(error) else getattr(error, "strerror", None) or error
        return f"cannot write to {self._path} ({cause})"


def _is_damage(error: Exception) -> bool:
    return isinstance(error, DamagedError | UnicodeDecodeError) or error_code(error) in _DAMAGE


def _unblock_side_files(path: Path) -> None:
    """Reading a read-only store leaves read-only side files, which would block it for ever."""
    for side in (beside(path, "-wal"), beside(path, "-shm")):
        if side.exists() and not os.access(side, os.W_OK) and os.access(path, os.W_OK):
            try:
                shutil.copymode(path, side)
            except PermissionError:
                _take_from_another_user(path, side)


def _take_from_another_user(path: Path, side: Path) -> None:
    """Safe only while nobody else has the store open, which the exclusive lock proves."""
    draft = beside(side, ".new")
    with closing(schema.connect(path)) as connection:
        connection.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA user_version")
        shutil.copyfile(side, draft)
        draft.replace(side)
