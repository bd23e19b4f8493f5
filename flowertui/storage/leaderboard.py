"""A host's leaderboard: the players' names and daily wins, in one SQLite file that they share."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from flowertui.model import InputError

MAX_NAME_LENGTH = 16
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
# Unicode calls these printable, but they show nothing.
_INVISIBLE = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800]")
# These only change the shape of their neighbours, so names that differ by them count as one.
_JOINERS_AND_SELECTORS = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")


class Standing(NamedTuple):
    """One win on the leaderboard. `is_own` marks that of the player who is looking."""

    rules: str
    name: str
    moves: int
    seconds: float
    is_own: bool


def checked_name(text: str) -> str:
    """Return a player's name in normal form, or raise InputError if it cannot be shown."""
    name = " ".join(unicodedata.normalize("NFKC", text).split())
    visible = _without_joiners(name)
    categories = "".join(map(unicodedata.category, visible))
    if len(name) > MAX_NAME_LENGTH:
        raise InputError(f"A name has at most {MAX_NAME_LENGTH} characters")
    # A pile of accents would spill over the rows above it.
    if (
        not visible.isprintable()
        or _INVISIBLE.search(visible)
        or re.search("^M|(M[ne]){4}", categories)
    ):
        raise InputError("A name has only printable characters")
    if not re.search("[LN]", categories):
        raise InputError("A name needs a letter or a digit")
    return name


def _without_joiners(name: str) -> str:
    return " ".join(_JOINERS_AND_SELECTORS.sub("", name).split())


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
        """Set the player's name and return it. Raises InputError if it is invalid or taken."""
        name = checked_name(text)
        with self._transaction() as board:
            try:
                board.execute(
                    "INSERT INTO names VALUES (:player, :name, :folded)"
                    " ON CONFLICT (player) DO UPDATE SET name = :name, folded = :folded",
                    {
                        "player": self.player,
                        "name": name,
                        "folded": _without_joiners(name).casefold(),
                    },
                )
            except sqlite3.IntegrityError:
                raise InputError(f"Another player is called {name}") from None
        return name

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
