"""Takes a consistent copy of a SQLite file that other processes may be writing to."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from flowertui.model import InputError
from flowertui.storage.files import file_errors
from flowertui.storage.lock import error_code

_BUSY_SECONDS = 5
_JOURNAL_MODE_BYTES = slice(18, 20)
_DAMAGED = "it is damaged"


def snapshot(path: Path) -> bytes:
    """Return the database at `path` as one file's bytes, as it stood after some commit.

    This changes nothing in the file's folder, and holds up no writer that uses a write-ahead log.
    Raises InputError if SQLite cannot read the file.
    """
    with file_errors(path):
        path = path.resolve()
        # Even a read-only connection would leave a log beside a file that nobody has open.
        if before := _state_if_idle(path):
            with suppress(InputError):
                image = _copy(path, "immutable=1")
                if _state_if_idle(path) == before:
                    return image
        return _copy(path, "mode=ro")


def _state_if_idle(path: Path) -> tuple[int, ...] | None:
    """Return values that any write to the file changes, or None if it has a log."""
    if any(path.with_name(path.name + ending).exists() for ending in ("-wal", "-journal")):
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _copy(path: Path, option: str) -> bytes:
    try:
        with (
            closing(
                sqlite3.connect(f"{path.as_uri()}?{option}", timeout=_BUSY_SECONDS, uri=True)
            ) as file,
            closing(sqlite3.connect(":memory:")) as memory,
        ):
            # The backup would wait for a lock for ever, so take it first.
            file.execute("BEGIN")
            if not file.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
                raise InputError(_DAMAGED)
            file.backup(memory)
            image = bytearray(memory.serialize())
    except (sqlite3.Error, UnicodeDecodeError) as error:
        is_damage = error_code(error) in (0, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        raise InputError(_DAMAGED if is_damage else str(error)) from None
    image[_JOURNAL_MODE_BYTES] = b"\1\1"  # the copy has no write-ahead log
    return bytes(image)
