"""A host's leaderboard: the players' names and daily wins, in one SQLite file that they share."""

import sqlite3
from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import NamedTuple

from flowertui.model import InputError
from flowertui.model.waste import ShortestWin
from flowertui.storage.leaderboard_file import transaction
from flowertui.storage.names import checked_name, folded, skeletons

_FORGOTTEN_TABLES = ("names", "consents", "wins")
_PLAYER_TABLES = (*_FORGOTTEN_TABLES, "bans")
_NOT_BANNED = "player NOT IN (SELECT player FROM bans)"
# Each day and rule set is one run of the index, so its best win is found by a single look-up.
# The unary plus keeps SQLite from choosing the other index for that.
_MONTH_STANDINGS = f"""
WITH ranked AS (SELECT player FROM names WHERE {_NOT_BANNED}),
best AS (
    SELECT day, rules, (
        SELECT moves FROM wins WHERE day = won.day AND rules = won.rules AND +player IN ranked
        ORDER BY moves LIMIT 1
    ) AS fewest
    FROM wins AS won WHERE day BETWEEN :first AND :last GROUP BY day, rules
),
totals AS (
    SELECT rules, player, count(*) AS days, sum(moves - fewest) AS moves_over,
        sum(seconds) AS seconds
    FROM best CROSS JOIN wins USING (day, rules) GROUP BY player, rules
)
SELECT rules, name, days, moves_over, player FROM totals JOIN names USING (player)
WHERE player IN ranked ORDER BY days DESC, moves_over, seconds, name
"""


class Standing(NamedTuple):
    """One win on the leaderboard. `is_own` marks that of the player who is looking."""

    rules: str
    name: str
    moves: int
    seconds: float
    is_own: bool


class MonthStanding(NamedTuple):
    """One player's month under one rule set. `moves_over` is summed over each day's best win."""

    rules: str
    name: str
    days: int
    moves_over: int
    is_own: bool


class Entry(NamedTuple):
    """An entry is a win to be recorded. `code` is the game code of its moves, if they are known."""

    day: date
    rules: str
    moves: int
    seconds: float
    code: str | None = None


class Leaderboard:
    """The leaderboard as one player sees it. `player` is None for a guest, who can only look."""

    def __init__(self, path: Path, player: str | None) -> None:
        self._path, self.player = path, player

    def name(self) -> str | None:
        """Return the name that the player has chosen, if any."""
        with transaction(self._path) as board:
            rows = board.execute("SELECT name FROM names WHERE player = ?", (self.player,))
            return next((str(name) for (name,) in rows.fetchall()), None)

    def names(self) -> dict[str, str]:
        """Return every player's name by their fingerprint, banned or not."""
        with transaction(self._path) as board:
            return _names(board)

    def take_name(self, text: str) -> str:
        """Set the player's name and return it. That agrees to nothing, so a host may do it.

        Raises InputError if it is invalid, or looks like another player's. A board may hold such a
        pair already, and then each keeps their name.
        """
        name = checked_name(text)
        looks = skeletons(name)
        with transaction(self._path) as board:
            board.execute("BEGIN IMMEDIATE")  # or two players could take lookalikes at once
            others = _names(board)
            if others.pop(self.player or "", None) == name:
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

    def drop_name(self) -> None:
        with transaction(self._path) as board:
            board.execute("DELETE FROM names WHERE player = ?", (self.player,))

    def shares_wins(self) -> bool | None:
        """Return whether others may open the player's wins, or None if they have not been asked."""
        with transaction(self._path) as board:
            query = "SELECT shares_wins FROM consents WHERE player = ?"
            row = board.execute(query, (self.player,)).fetchone()
        return bool(row[0]) if row else None

    def set_shares_wins(self, shares_wins: bool) -> None:
        with transaction(self._path) as board:
            board.execute("REPLACE INTO consents VALUES (?, ?)", (self.player, shares_wins))

    def set_banned(self, is_banned: bool) -> None:
        """Take the player off every board, count and standing, or put them back.

        Their name stays reserved, and their wins are kept.
        """
        ban, unban = "INSERT OR IGNORE INTO bans VALUES (?)", "DELETE FROM bans WHERE player = ?"
        with transaction(self._path) as board:
            board.execute(ban if is_banned else unban, (self.player,))

    def is_banned(self) -> bool:
        return self.player in self.banned()

    def banned(self) -> set[str]:
        """Return the fingerprints of all banned players."""
        with transaction(self._path) as board:
            return {player for (player,) in board.execute("SELECT player FROM bans")}

    def forget(self) -> None:
        """Delete the player's name, consent and wins. A ban stays, or this would lift it."""
        with transaction(self._path) as board:
            for table in _FORGOTTEN_TABLES:
                board.execute(f"DELETE FROM {table} WHERE player = ?", (self.player,))

    def rekey(self, player: str) -> None:
        """Move this player's name, consent, wins and ban to `player`.

        Where both have a name, or a win of the same day and rules, `player` keeps their own. If
        either has refused to share their wins, that stands.
        """
        if player == self.player:
            return
        keys = {"old": self.player, "new": player}
        with transaction(self._path) as board:
            board.execute(
                "UPDATE consents SET shares_wins = 0 WHERE player = :new"
                " AND EXISTS (SELECT 1 FROM consents WHERE player = :old AND NOT shares_wins)",
                keys,
            )
            for table in _PLAYER_TABLES:
                board.execute(
                    f"UPDATE OR IGNORE {table} SET player = :new WHERE player = :old", keys
                )
                board.execute(f"DELETE FROM {table} WHERE player = :old", keys)

    def enter(
        self, day: date, rules: str, moves: int, seconds: float, code: str | None = None
    ) -> None:
        """Record a win, unless the player has one for that day and those rules already.

        It is not shown until the player has a name.
        """
        self.enter_all([Entry(day, rules, moves, seconds, code)])

    def enter_all(self, wins: Iterable[Entry]) -> None:
        """Record each win as `enter` does, in one transaction."""
        rows = [
            (win.day.isoformat(), win.rules, self.player, win.moves, win.seconds, win.code)
            for win in wins
        ]
        with transaction(self._path) as board:
            board.executemany("INSERT OR IGNORE INTO wins VALUES (?, ?, ?, ?, ?, ?)", rows)

    def standings(self, day: date) -> list[Standing]:
        """Return the day's wins by named players, best first."""
        with transaction(self._path) as board:
            rows = board.execute(
                "SELECT rules, name, moves, seconds, player FROM wins JOIN names USING (player)"
                f" WHERE day = ? AND {_NOT_BANNED} ORDER BY moves, seconds, wins.rowid",
                (day.isoformat(),),
            ).fetchall()
        return [
            Standing(rules, name, moves, seconds, player == self.player)
            for rules, name, moves, seconds, player in rows
        ]

    def month_standings(self, month: date) -> list[MonthStanding]:
        """Return the named players' totals in the month that holds that day, best first."""
        days = {"first": f"{month:%Y-%m}-01", "last": f"{month:%Y-%m}-31"}
        with transaction(self._path) as board:
            rows = board.execute(_MONTH_STANDINGS, days).fetchall()
        return [
            MonthStanding(rules, name, days_won, moves_over, player == self.player)
            for rules, name, days_won, moves_over, player in rows
        ]

    def winners(self, day: date) -> set[str]:
        """Return the players who have won that day under any rules, with a name or without."""
        query = f"SELECT player FROM wins WHERE day = ? AND {_NOT_BANNED}"
        with transaction(self._path) as board:
            return {player for (player,) in board.execute(query, (day.isoformat(),))}

    def moves_of(self, day: date, rules: str, name: str) -> tuple[str | None, bool]:
        """Return the code of a win, if it has one, and whether its player lets others open it."""
        with transaction(self._path) as board:
            row = board.execute(
                "SELECT code, shares_wins FROM wins JOIN names USING (player)"
                " LEFT JOIN consents USING (player)"
                f" WHERE day = ? AND rules = ? AND name = ? AND {_NOT_BANNED}",
                (day.isoformat(), rules, name),
            ).fetchone()
        if not row:
            raise InputError("That win is no longer on the board")
        return row[0], bool(row[1])

    def add_shortest_win(self, day: date, rules: str, shortest: ShortestWin) -> None:
        """Record what a search has found. The best of each bound is kept, whoever found it."""
        with transaction(self._path) as board:
            board.execute(
                "INSERT INTO shortest_wins VALUES (?, ?, ?, ?) ON CONFLICT (day, rules) DO UPDATE"
                " SET known = min(known, excluded.known),"
                " at_least = max(at_least, excluded.at_least)",
                (day.isoformat(), rules, shortest.known, shortest.at_least),
            )

    def is_measured(self, day: date, rules: str) -> bool:
        """Return whether anyone has searched for the shortest win of that day and those rules."""
        query = "SELECT 1 FROM shortest_wins WHERE day = ? AND rules = ?"
        with transaction(self._path) as board:
            return bool(board.execute(query, (day.isoformat(), rules)).fetchone())

    def shortest_wins(self, day: date) -> dict[str, ShortestWin]:
        """Return the day's bounds by rule set. A win is an upper bound, as a search's line is."""
        with transaction(self._path) as board:
            rows = board.execute(
                "SELECT rules, min(known), max(at_least) FROM ("
                " SELECT rules, known, at_least FROM shortest_wins WHERE day = :day UNION ALL"
                f" SELECT rules, moves, 0 FROM wins WHERE day = :day AND {_NOT_BANNED}"
                ") GROUP BY rules",
                {"day": day.isoformat()},
            ).fetchall()
        return {rules: ShortestWin(known, at_least) for rules, known, at_least in rows}


def _names(board: sqlite3.Connection) -> dict[str, str]:
    return dict(board.execute("SELECT player, name FROM names").fetchall())
