"""A host's leaderboard: the players' names and daily wins, in one SQLite file that they share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from flowertui.model import InputError
from flowertui.storage.names import checked_name, folded, skeletons

_VERSION = 1
_LOCK_TIMEOUT_SECONDS = 1.0  # another player holds the file for only a few milliseconds
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS names (
    player TEXT PRIMARY KEY, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE
);
CREATE TABLE IF NOT EXISTS wins (
    day TEXT, rules TEXT, player TEXT, moves INTEGER NOT NULL, seconds REAL NOT NULL,
    PRIMARY KEY (day, rules, player)
);
PRAGMA user_version = {_VERSION};
COMMIT;
"""


class Standing(NamedTuple):
    """One win on the leaderboard. `is_own` marks that of the player who is looking."""

    rules: str
    name: str
    moves: int
    seconds: float
    is_own: bool


class Leaderboard:
    """The leaderboard as one player sees it. `player` is None for a guest, who can only look."""

    def __init__(self, path: Path, player: str | None) -> None:
        self._path, self.player = path, player

    def name(self) -> str | None:
        """Return the name that the player has chosen, if any."""
        with self._transaction() as board:
            rows = board.execute("SELECT name FROM names WHERE player = ?", (self.player,))
            return next((str(name) for (name,) in rows.fetchall()), None)

    def take_name(self, text: str) -> str:
        """Set the player's name and return it.

        Raises InputError if it is invalid, or looks like another player's. A board may hold such a
        pair already, and then each keeps their name.
        """
        name = checked_name(text)
        looks = skeletons(name)
        with self._transaction() as board:
            board.execute("BEGIN IMMEDIATE")  # or two players could take lookalikes at once
            others = dict(board.execute("SELECT player, name FROM names").fetchall())
            if others.pop(self.player, None) == name:
                return name
            for other in others.values():
                if folded(other) == folded(name):
                    raise InputError(f"Another player is called {name}")
                if looks & skeletons(other):
                    raise InputError(f"Another player is called {other}, which looks too like it")
            board.execute(
                "INSERT INTO names VALUES (:player, :name, :folded)"
                " ON CONFLICT (player) DO UPDATE SET name = :name, folded = :folded",
                {"player": self.player, "name": name, "folded": folded(name)},
            )
        return name

    def rekey(self, player: str) -> None:
        """Give this player's name and wins to `player`, who keeps any that they have already."""
        with self._transaction() as board:
            for table in ("names", "wins"):
                board.execute(
                    f"UPDATE OR IGNORE {table} SET player = ? WHERE player = ?",
                    (player, self.player),
                )

    def drop_name(self) -> None:
        with self._transaction() as board:
            board.execute("DELETE FROM names WHERE player = ?", (self.player,))

    def enter(self, day: date, rules: str, moves: int, seconds: float) -> None:
        """Record a win, unless the player has one for that day and those rules already.

        It is not shown until the player has a name. Wins from before the previous day are deleted.
        """
        win = day.isoformat(), rules, self.player, moves, seconds
        with self._transaction() as board:
            board.execute("DELETE FROM wins WHERE day < ?", ((day - timedelta(1)).isoformat(),))
            board.execute("INSERT OR IGNORE INTO wins VALUES (?, ?, ?, ?, ?)", win)

    def standings(self, day: date) -> list[Standing]:
        """Return the day's wins by named players, best first."""
        with self._transaction() as board:
            rows = board.execute(
                "SELECT rules, name, moves, seconds, player FROM wins JOIN names USING (player)"
                " WHERE day = ? ORDER BY moves, seconds, wins.rowid",
                (day.isoformat(),),
            ).fetchall()
        return [
            Standing(rules, name, moves, seconds, player == self.player)
            for rules, name, moves, seconds, player in rows
        ]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with (
                closing(sqlite3.connect(self._path, timeout=_LOCK_TIMEOUT_SECONDS)) as board,
                board,
            ):
                (version,) = board.execute("PRAGMA user_version").fetchone()
                if version > _VERSION:
                    raise InputError("The day's board is from a newer flowertui")
                if version < _VERSION:
                    board.executescript(_SCHEMA)
                yield board
        except sqlite3.Error as error:
            raise InputError(f"The day's board cannot be reached: {error}") from None
