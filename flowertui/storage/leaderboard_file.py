"""The leaderboard's SQLite file: its formats, and how the players who share it open it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from flowertui.model import InputError

_LOCK_TIMEOUT_SECONDS = 1.0  # another player holds the file for only a few milliseconds
# Each entry takes the file from one format to the next. docs/hosting.md explains the tables.
_MIGRATIONS = (
    (
        """CREATE TABLE IF NOT EXISTS names (
            player TEXT PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE
        )""",
        """CREATE TABLE IF NOT EXISTS wins (
            day TEXT, rules TEXT, player TEXT, moves INTEGER NOT NULL, seconds REAL NOT NULL,
            PRIMARY KEY (day, rules, player)
        )""",
    ),
    (
        "ALTER TABLE wins ADD COLUMN code TEXT",
        # A month is ranked from this index alone, without reading the codes.
        "CREATE INDEX wins_by_rank ON wins (day, rules, moves, seconds, player)",
        "CREATE TABLE consents (player TEXT PRIMARY KEY, shares_wins INTEGER NOT NULL)",
        "CREATE TABLE bans (player TEXT PRIMARY KEY)",
        """CREATE TABLE shortest_wins (
            day TEXT, rules TEXT, known INTEGER NOT NULL, at_least INTEGER NOT NULL,
            PRIMARY KEY (day, rules)
        )""",
    ),
)
FORMAT = len(_MIGRATIONS)


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the file in the current format, and commit on leaving. Any failure is an InputError."""
    try:
        with closing(sqlite3.connect(path, timeout=_LOCK_TIMEOUT_SECONDS)) as board, board:
            if _format_of(board) < FORMAT:
                _migrate(board)
            yield board
    except sqlite3.Error as error:
        raise InputError(f"The day's board cannot be reached: {error}") from None


def _format_of(board: sqlite3.Connection) -> int:
    (version,) = board.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise InputError("The day's board is from a newer flowertui")
    return int(version)


def _migrate(board: sqlite3.Connection) -> None:
    board.execute("BEGIN IMMEDIATE")
    # The format is read again under the lock, since another player may have just migrated it.
    for statements in _MIGRATIONS[_format_of(board) :]:
        for statement in statements:
            board.execute(statement)
    board.execute(f"PRAGMA user_version = {FORMAT}")
    board.commit()
