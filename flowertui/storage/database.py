"""Opening the SQLite file, whatever state it is in. The game goes on in every case."""

import sqlite3
from contextlib import closing, suppress
from dataclasses import fields
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from flowertui.storage.record import Record

# One script for each format version, to reach it from the version before. Only ever append.
_MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        owner TEXT NOT NULL,
        touched INTEGER NOT NULL,
        deal TEXT,
        board TEXT NOT NULL,
        first_rules TEXT NOT NULL,
        rules TEXT NOT NULL,
        day TEXT NOT NULL,
        steps TEXT NOT NULL,
        cursor INTEGER NOT NULL,
        leap INTEGER,
        moves INTEGER NOT NULL,
        finished INTEGER NOT NULL,
        seconds REAL NOT NULL,
        played_rules TEXT,
        rules_changed INTEGER NOT NULL,
        helped INTEGER NOT NULL,
        won_moves INTEGER,
        won_seconds REAL,
        start_verdict TEXT
    );
    CREATE INDEX games_by_touched ON games (touched)
    """,
)
RECORD_COLUMNS = ", ".join(field.name for field in fields(Record))
FORMAT_VERSION = len(_MIGRATIONS)
_BUSY_SECONDS = 1.0
# SQLITE_ERROR is what a missing table or column gives.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Database(NamedTuple):
    connection: sqlite3.Connection
    notice: str | None = None  # something the player should be told once
    is_lasting: bool = True  # false if it lives in memory only


class _TooNewError(Exception):
    pass


class _DamagedError(Exception):
    pass


def open_database(path: Path) -> Database:
    notice = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return Database(_connect(path))
        except _DamagedError:
            notice = f"The saved games were damaged, and are set aside as {_set_aside(path)}"
            return Database(_connect(path), notice)
    except _TooNewError:
        return _in_memory(f"Not saving: {path} is from a newer flowertui, and is left untouched")
    except (OSError, sqlite3.Error, _DamagedError) as error:
        cause = getattr(error, "strerror", None) or error
        trouble = f"Not saving: cannot write to {path} ({cause})"
        return _in_memory(f"{notice}\n{trouble}" if notice else trouble, copy_of=path)


def _connect(path: Path) -> sqlite3.Connection:
    # Merely opening and closing a database can rewrite it, so look at its header first.
    with suppress(FileNotFoundError), path.open("rb") as file:
        header = file.read(64)
        if header.startswith(b"SQLite format 3\0") and int.from_bytes(header[60:]) > FORMAT_VERSION:
            raise _TooNewError
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
    try:
        _prepare(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _prepare(connection: sqlite3.Connection) -> None:
    connection.text_factory = lambda data: data.decode(errors="replace")
    try:
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise _DamagedError("it is damaged")
        if _version(connection) < FORMAT_VERSION:
            _migrate(connection)
        connection.execute(f"SELECT owner, touched, {RECORD_COLUMNS} FROM games LIMIT 1")
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes
        raise _DamagedError("it is damaged") from None
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in _DAMAGE:
            raise _DamagedError(error) from None
        raise
    # With a write-ahead log, a commit survives `kill -9` without waiting for the disk. The
    # switch needs the file to itself; if another copy has it, that one makes the switch.
    with suppress(sqlite3.OperationalError):
        connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise _TooNewError
    return version


def _migrate(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        for script in _MIGRATIONS[_version(connection) :]:  # another copy may have got here first
            for statement in script.split(";"):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _set_aside(path: Path) -> Path:
    stem = f"{path.name}.damaged-{datetime.now():%Y%m%d}"
    aside = next(new for n in count(1) if not (new := path.with_name(f"{stem}-{n}")).exists())
    path.rename(aside)
    for suffix in ("-wal", "-shm", "-journal"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    return aside


def _in_memory(notice: str, copy_of: Path | None = None) -> Database:
    """Games that can be read but not written can still be resumed, from a copy."""
    # Without the right to create its side files, SQLite reads only what it is told is immutable.
    ways = ("mode=ro", "mode=ro&immutable=1")
    for uri in (f"{copy_of.absolute().as_uri()}?{way}" for way in ways) if copy_of else ():
        with suppress(sqlite3.Error, _DamagedError, _TooNewError):
            return Database(_memory(uri), notice, is_lasting=False)
    return Database(_memory(), notice, is_lasting=False)


def _memory(source_uri: str | None = None) -> sqlite3.Connection:
    memory = sqlite3.connect(":memory:", isolation_level=None)
    if source_uri:
        with closing(sqlite3.connect(source_uri, timeout=0, uri=True)) as source:
            # This fails on a locked file, where backup() would wait for ever.
            source.executescript("BEGIN; SELECT count(*) FROM games")
            source.backup(memory)
    _prepare(memory)
    return memory
