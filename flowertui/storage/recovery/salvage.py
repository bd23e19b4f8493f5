"""Builds a sound store in the place of a missing or damaged one."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import date
from itertools import count
from pathlib import Path

from flowertui.model.wording import plural
from flowertui.storage.day_record import parse_day_record
from flowertui.storage.record import MAX_HISTORY_LENGTH, MAX_TEXT_LENGTH, parse_record
from flowertui.storage.recovery.pages import Row, rows_in
from flowertui.storage.schema import (
    ADDED_COLUMN_DEFAULTS,
    COLUMNS,
    GATHER_HELP,
    INSERT_HELP,
    ROW_LENGTHS,
    UPSERT_DAY,
    connect,
    prepare,
)

_MAX_ROW_BYTES = MAX_HISTORY_LENGTH + len(COLUMNS) * MAX_TEXT_LENGTH
_MAX_ROW_ID = 2**63 - 1
# A page that is no longer in use may hold an old state of a row. These values only ever rise.
_RECENCY = (
    "{0}.touched, {0}.seconds, {0}.helped, {0}.start_verdict NOT NULL, {0}.par NOT NULL,"
    " {0}.shortest_known NOT NULL"
)
_UPSERT_IF_NEWER = (
    f"INSERT INTO games ({', '.join(COLUMNS)}) VALUES ({', '.join('?' * len(COLUMNS))})"
    f" ON CONFLICT (id) DO UPDATE SET {', '.join(f'{c} = excluded.{c}' for c in COLUMNS[1:])}"
    f" WHERE ({_RECENCY.format('excluded')}) > ({_RECENCY.format('games')})"
)


def with_ending(path: Path, suffix: str) -> Path:
    """Return `path` with `suffix` appended to its name."""
    return path.with_name(path.name + suffix)


def create(path: Path) -> None:
    """Create a store atomically, so that an empty file always means damage."""
    _rebuild(path, is_damaged=False)


def salvage(path: Path) -> str:
    """Set a damaged file aside, copy its games to a new one, and return a line for the player."""
    state = "damaged" if path.stat().st_size else "empty"
    games, aside = _rebuild(path, is_damaged=True)
    carried = plural(games, "game", grouped=True)
    return f"The save file was {state}: {carried} carried over. It is set aside as {aside}"


def memory_copy(path: Path | None) -> sqlite3.Connection:
    """Return a store in memory, with the games of the file at `path` if one is given.

    This lets games be resumed from a file that SQLite cannot open just now.
    """
    memory = connect(":memory:")
    prepare(memory)
    with suppress(OSError):
        if path and path.is_file():
            _copy_rows(path, memory)
    return memory


def _rebuild(path: Path, *, is_damaged: bool) -> tuple[int, Path | None]:
    """Build a new store, and return its number of games and where the old file was set aside.

    The old file stays in its place until the last step, so a crash only means starting over.
    """
    temporary = path.with_name(f".{path.name}.new")
    games, aside = 0, None
    _remove(temporary, "", "-wal", "-shm", "-journal")
    try:
        with closing(connect(temporary)) as connection:
            prepare(connection)
            if is_damaged:
                games = _copy_rows(path, connection)
            # Closing would do this too, but would not say if the disk were full.
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if is_damaged:
            shutil.copymode(path, temporary)
            aside = _set_aside(path)
        _remove(path, "-wal", "-shm", "-journal")
        temporary.replace(path)
    finally:
        _remove(temporary, "", "-wal", "-shm", "-journal")
    return games, aside


def _copy_rows(path: Path, connection: sqlite3.Connection) -> int:
    """Copy each valid row of any table from the file's pages, and return the number of games."""
    connection.execute("BEGIN")
    with connection:
        for row_id, row in rows_in(path, with_ending(path, "-wal"), _MAX_ROW_BYTES):
            if game := _valid_game_row(row_id, row):
                connection.execute(_UPSERT_IF_NEWER, game)
            elif day := parse_day_record(row):
                connection.execute(UPSERT_DAY, day.row)
            elif len(row) == 1 and isinstance(row[0], str):
                connection.execute(INSERT_HELP, row)
        connection.execute(GATHER_HELP)
    return len(connection.execute("SELECT id FROM games").fetchall())


def _valid_game_row(row_id: int, row: Row) -> Row | None:
    if len(row) not in ROW_LENGTHS or row_id > _MAX_ROW_ID:
        return None
    missing = tuple(map(ADDED_COLUMN_DEFAULTS.get, COLUMNS[len(row) :]))
    _, owner, touched, *values, versions = row + missing
    record = parse_record((*values, row_id))
    is_valid = record and isinstance(touched, int) and "\0" not in record.steps
    return (row_id, str(owner), touched, *values, versions) if is_valid else None


def _set_aside(path: Path) -> Path:
    """Keep the file and its logs under a new name, leaving the originals in place."""
    names = (with_ending(path, f".damaged-{date.today():%Y%m%d}-{n}") for n in count(1))
    aside = next(name for name in names if not name.exists())
    suffixes = [suffix for suffix in ("", "-wal", "-journal") if with_ending(path, suffix).exists()]
    try:
        for suffix in suffixes:
            try:
                os.link(with_ending(path, suffix), with_ending(aside, suffix))
            except OSError:  # not every file system has links
                shutil.copy2(with_ending(path, suffix), with_ending(aside, suffix))
    except OSError:
        _remove(aside, *suffixes)
        raise
    return aside


def _remove(path: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        with_ending(path, suffix).unlink(missing_ok=True)
