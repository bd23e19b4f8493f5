"""Writing the saved games. Each has one owner, the copy of flowertui that opened it last.

A game that cannot be written waits here, and is listed and reopened like any other meanwhile.
"""

import os
import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from flowertui.model.broadcast import Broadcaster
from flowertui.model.grades import Rating
from flowertui.storage.daily_verdicts import DailyVerdicts
from flowertui.storage.database import CLOSING_TIMEOUTS, Database, NotSavedError, Timeouts
from flowertui.storage.paths import data_folder
from flowertui.storage.record import FIELDS, FINDINGS, MAX_HISTORY_LENGTH, Record, parse_record

_WRITTEN = [name for name in FIELDS if name not in ("id", *FINDINGS)]
# Undoing every move and choosing other rules makes it another start.
_STILL_TRUE = [f"{n} = CASE WHEN played_rules IS :played_rules THEN {n} END" for n in FINDINGS]
_NEXT_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games)"
_SAVE = (
    f"INSERT INTO games (id, owner, touched, {', '.join(_WRITTEN)})"
    f" VALUES (:id, :owner, {_NEXT_TOUCH}, :{', :'.join(_WRITTEN)}) ON CONFLICT (id) DO UPDATE"
    f" SET {', '.join(f'{name} = :{name}' for name in ('owner', *_WRITTEN))},"
    f" {', '.join(_STILL_TRUE)},"
    " touched = CASE WHEN :touch THEN excluded.touched ELSE touched END"
)
# One character more than a game may hold is enough to refuse it by.
_STEPS = f"substr(steps, 1, {MAX_HISTORY_LENGTH + 1})"
ALL_COLUMNS = ", ".join(_STEPS if name == "steps" else name for name in FIELDS)
MAX_ID = 2**62


class TakenOverError(NotSavedError):
    pass


class Unsaved(NamedTuple):
    record: Record
    cause: NotSavedError


class GameWriter(Broadcaster[str]):
    """Broadcasts each of its `notices` as it arises: what the player should be told once."""

    def __init__(self, path: Path | None = None, most_bytes: int | None = None) -> None:
        super().__init__()
        self.notices: list[str] = []
        self._owner, self._last_id = os.urandom(8).hex(), 0
        # Each of these is keyed by a game's ID.
        self._waiting: dict[int | None, tuple[Record, bool]] = {}  # and whether it is touched
        self._refused: dict[int | None, Unsaved] = {}
        self._on_file: dict[int | None, int] = {}  # how far it had got when last read or written
        self._claimed: set[int | None] = set()  # reopened while the file could not be written
        self._abandoned: list[Unsaved] = []
        # Made while the file could not be written, by a game's ID and the rules played.
        self._findings: dict[tuple[int | None, str | None], dict[str, Any]] = {}
        self._database = Database(path or data_folder() / "games.sqlite3", self._notify, most_bytes)
        self.days = DailyVerdicts(self._database)

    def close(self) -> None:
        self.flush(CLOSING_TIMEOUTS)
        self._database.close()

    # The state of saving

    @property
    def error(self) -> NotSavedError | None:
        """Why the file could not be opened or written at the last try."""
        return self._database.error

    @property
    def has_pending(self) -> bool:
        return bool(self._waiting)

    def error_for(self, record: Record) -> NotSavedError | None:
        if record.id in self._refused:
            return self._refused[record.id].cause
        return self.error if self._waiting else None

    def unsaved(self) -> list[Unsaved]:
        """The games with moves that the file does not have."""
        cause = self.error or NotSavedError()
        waiting = {key: Unsaved(record, cause) for key, (record, _) in self._waiting.items()}
        games = (self._refused | waiting).values()
        return self._abandoned + [game for game in games if self._has_news(game.record)]

    # Writing

    def new_id(self) -> int:
        """IDs rise with the clock, so a game has its own whatever becomes of the file."""
        rows = self._database.read("SELECT max(id) FROM games WHERE id < ?", MAX_ID)
        highest = max(self._last_id, *(row[0] or 0 for row in rows), time.time_ns() // 1000)
        self._last_id = highest + random.randint(1, 1000)  # two copies may see the same highest
        return self._last_id

    def save(self, record: Record, *, touch: bool = True) -> Record:
        """`touch` makes it the latest game. Returns the record, with an ID if it had none."""
        if record.id is None:
            record = replace(record, id=self.new_id())
        _, was_touched = self._waiting.pop(record.id, (record, False))
        if len(record.steps) > MAX_HISTORY_LENGTH:
            cause = NotSavedError(f"this game's moves take over {MAX_HISTORY_LENGTH:,} characters")
            self._refused[record.id] = Unsaved(record, cause)
        else:
            self._waiting[record.id] = record, touch or was_touched
        self.flush()
        return record

    def flush(self, timeouts: Timeouts | None = None) -> None:
        """Writes the games that are waiting, in the order that they were played."""
        with suppress(NotSavedError):
            while self._waiting:
                record, touch = next(iter(self._waiting.values()))
                if self._database.write(partial(self._write, record, touch), timeouts):
                    self._on_file[record.id] = _progress(record.steps, record.cursor)
                    self._refused.pop(record.id, None)
                else:
                    cause = TakenOverError("another flowertui has taken this game over")
                    self._refused[record.id] = Unsaved(record, cause)
                self._claimed.discard(record.id)
                del self._waiting[record.id]

    def take_over(self, record: Record) -> Record:
        """Returns the game as it stands now that nobody else can write to it."""
        if refused := self._refused.pop(record.id, None):
            ours, _ = self._waiting.pop(record.id, refused)
            if self._has_news(ours):
                self._abandoned.append(Unsaved(ours, refused.cause))
        elif record.id in self._waiting:
            return self._waiting[record.id][0]
        if not self._try(f"UPDATE games SET owner = :owner, touched = {_NEXT_TOUCH}", record):
            self._claimed.add(record.id)
        record = next(self._read("WHERE id = ?", record.id), record)
        self._on_file[record.id] = _progress(record.steps, record.cursor)
        return record

    def discard(self, record: Record) -> None:
        self._waiting.pop(record.id, None)
        self._refused.pop(record.id, None)
        if self._on_file.pop(record.id, None) is not None:
            self._try("DELETE FROM games", record, "AND owner = :owner")

    def set_start_verdict(self, record: Record, verdict: str) -> None:
        self._note(record, start_verdict=verdict)

    def set_rating(self, record: Record, rating: Rating) -> None:
        self._note(record, grade=rating.grade.value, par=rating.par)

    def _note(self, record: Record, **findings: object) -> None:
        statement = f"UPDATE games SET {', '.join(f'{name} = :{name}' for name in findings)}"
        rules, same_rules = record.played_rules, "AND played_rules IS :rules"
        is_written = self._try(statement, record, same_rules, rules=rules, **findings)
        if not is_written or record.id in self._waiting:
            self._findings.setdefault((record.id, rules), {}).update(findings)

    def _write(self, record: Record, touch: bool, connection: sqlite3.Connection) -> bool:
        """False if the game is now another copy's."""
        query = "SELECT steps, cursor FROM games WHERE id = ? AND owner != ?"
        for theirs in connection.execute(query, (record.id, self._owner)).fetchall():
            if record.id not in self._claimed or _progress(*theirs) != self._on_file[record.id]:
                return False
        values = {name: getattr(record, name) for name in FIELDS}
        if touch or record.steps or _is_stored(connection, record):  # else another discarded it
            connection.execute(_SAVE, {**values, "owner": self._owner, "touch": touch})
        return True

    def _try(self, statement: str, record: Record, condition: str = "", **values: object) -> bool:
        statement = f"{statement} WHERE id = :id {condition}"
        parameters = {"id": record.id, "owner": self._owner, **values}
        try:
            self._database.write(lambda connection: connection.execute(statement, parameters))
        except NotSavedError:
            return False
        return True

    def _has_news(self, record: Record) -> bool:
        progress = _progress(record.steps, record.cursor)
        return bool(record.steps) and progress != self._on_file.get(record.id)

    def _notify(self, notice: str) -> None:
        self.notices.append(notice)
        self.broadcast(notice)

    def _read(self, clause: str, *values: object, columns: str = ALL_COLUMNS) -> Iterator[Record]:
        """A row that is not ours is kept, and passed over."""
        rows = self._database.read(f"SELECT {columns} FROM games {clause}", *values)
        return filter(None, map(parse_record, rows))


def _progress(steps: object, cursor: object) -> int:
    return hash((steps, cursor))


def _is_stored(connection: sqlite3.Connection, record: Record) -> bool:
    return bool(connection.execute("SELECT 1 FROM games WHERE id = ?", (record.id,)).fetchall())
