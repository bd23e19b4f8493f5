"""The saved games. Each has one owner, the copy of flowertui that opened it last."""

import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, fields, replace
from datetime import date
from math import isfinite
from pathlib import Path

from flowertui.model.rules import RULE_SETS
from flowertui.storage.database import RECORD_COLUMNS, open_database
from flowertui.storage.paths import data_folder
from flowertui.storage.record import Record

_COLUMNS = [field.name for field in fields(Record) if field.name not in ("id", "start_verdict")]
_NEXT_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games)"
_INSERT = (
    f"INSERT INTO games (owner, touched, {', '.join(_COLUMNS)})"
    f" VALUES (:owner, {_NEXT_TOUCH}, :{', :'.join(_COLUMNS)})"
)
_UPDATE = (
    f"UPDATE games SET {', '.join(f'{column} = :{column}' for column in _COLUMNS)},"
    f" touched = CASE WHEN :touch THEN {_NEXT_TOUCH} ELSE touched END"
    " WHERE id = :id AND owner = :owner"
)


class NotSavedError(Exception):
    """The message says why, in words for the player."""


class TakenOverError(NotSavedError):
    pass


class GameStore:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path or data_folder() / "games.sqlite3"
        database = open_database(self._path)
        self._connection = database.connection
        self._owner = os.urandom(8).hex()
        self.notice, self.is_lasting = database.notice, database.is_lasting

    def close(self) -> None:
        self._connection.close()

    def save(self, record: Record, *, touch: bool = True) -> Record:
        """`touch` makes it the latest game. Returns the record, with an ID if it had none."""
        values = {**asdict(record), "owner": self._owner, "touch": touch}
        if record.id is not None:
            if self._write(_UPDATE, values).rowcount:
                return record
            if any(self._read("WHERE id = ?", record.id)):
                raise TakenOverError("another flowertui has taken this game over")
            if not touch:  # another copy discarded it untouched, and it still is
                return record
        return replace(record, id=self._write(_INSERT, values).lastrowid)

    def take_over(self, record: Record) -> Record:
        """Returns the game as it stands now that nobody else can write to it."""
        values = {"id": record.id, "owner": self._owner}
        self._write(
            f"UPDATE games SET owner = :owner, touched = {_NEXT_TOUCH} WHERE id = :id", values
        )
        return next(self._read("WHERE id = ?", record.id), replace(record, id=None))

    def discard(self, record: Record) -> None:
        values = {"id": record.id, "owner": self._owner}
        with suppress(NotSavedError):
            self._write("DELETE FROM games WHERE id = :id AND owner = :owner", values)

    def set_start_verdict(self, record: Record, verdict: str) -> None:
        values = {"id": record.id, "verdict": verdict}
        with suppress(NotSavedError):
            self._write("UPDATE games SET start_verdict = :verdict WHERE id = :id", values)

    def unfinished(self, board: str | None, rules: str | None) -> list[Record]:
        """Latest first. A game matches the rules it began with as well as those it has now."""
        clause = (
            "WHERE NOT finished AND board = coalesce(?, board)"
            " AND coalesce(?, rules) IN (rules, first_rules) ORDER BY touched DESC LIMIT 5"
        )
        return list(self._read(clause, board, rules))

    def recent(self) -> Iterator[Record]:
        """Every game in progress and the last few that were won, latest first."""
        clause = (
            "WHERE steps != '' AND (NOT finished OR id IN"
            " (SELECT id FROM games WHERE finished ORDER BY touched DESC LIMIT 20))"
            " ORDER BY touched DESC"
        )
        return self._read(clause)

    def played(self) -> list[Record]:
        """Every game in which a card has moved, in the order they began."""
        return list(self._read("WHERE played_rules IS NOT NULL ORDER BY id"))

    def has_played(self) -> bool:
        return any(self._read("WHERE played_rules IS NOT NULL LIMIT 1"))

    def _write(self, statement: str, values: Mapping[str, object]) -> sqlite3.Cursor:
        try:
            return self._connection.execute(statement, values)
        except sqlite3.Error as error:
            raise NotSavedError(f"cannot write to {self._path} ({error})") from None

    def _read(self, clause: str, *values: object) -> Iterator[Record]:
        rows = []
        with suppress(sqlite3.Error):  # the next write meets the same fault, and reports it
            query = f"SELECT {RECORD_COLUMNS} FROM games {clause}"
            rows = self._connection.execute(query, values).fetchall()
        return filter(_is_sound, (Record(*row) for row in rows))


def _is_sound(record: Record) -> bool:
    """SQLite lets any column hold anything. A row that is not ours is kept, and passed over."""
    if not all(isinstance(getattr(record, f.name), f.type) for f in fields(Record)):  # type: ignore[arg-type]
        return False
    try:
        date.fromisoformat(record.day)
    except ValueError:
        return False
    return {record.rules, record.played_rules or record.rules} <= RULE_SETS.keys() and isfinite(
        record.seconds + (record.won_seconds or 0)
    )
