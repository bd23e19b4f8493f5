"""The saved games. Each has one owner, the copy of flowertui that opened it last.

A game that cannot be written waits here, and is listed and reopened like any other meanwhile.
"""

import os
import random
import sqlite3
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from flowertui.model.broadcast import Broadcaster
from flowertui.model.deals import daily_id
from flowertui.model.grades import Rating
from flowertui.storage.database import LAST_TRY, Database, NotSavedError, Patience
from flowertui.storage.days import DayBook
from flowertui.storage.paths import data_folder
from flowertui.storage.record import FIELDS, FINDINGS, LONGEST_HISTORY, Record, sound_record
from flowertui.storage.schema import BOARD_END, IS_DAILY_WIN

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
_STEPS = f"substr(steps, 1, {LONGEST_HISTORY + 1})"
_WHOLE = ", ".join(_STEPS if name == "steps" else name for name in FIELDS)
_RESULT = ", ".join("''" if name in ("board", "steps") else name for name in FIELDS)
_RECENT_WINS = 20
_NO_HIGHER = 2**62


class TakenOverError(NotSavedError):
    pass


class Unsaved(NamedTuple):
    record: Record
    cause: NotSavedError


class GameStore(Broadcaster[str]):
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
        self._database = Database(path or data_folder() / "games.sqlite3", self._tell, most_bytes)
        self.days = DayBook(self._database)

    def close(self) -> None:
        self.catch_up(LAST_TRY)
        self._database.close()

    # The state of saving

    @property
    def trouble(self) -> NotSavedError | None:
        """Why the file could not be opened or written at the last try."""
        return self._database.trouble

    @property
    def is_behind(self) -> bool:
        return bool(self._waiting)

    def trouble_with(self, record: Record) -> NotSavedError | None:
        if record.id in self._refused:
            return self._refused[record.id].cause
        return self.trouble if self._waiting else None

    def unsaved(self) -> list[Unsaved]:
        """The games with moves that the file does not have."""
        cause = self.trouble or NotSavedError()
        waiting = {key: Unsaved(record, cause) for key, (record, _) in self._waiting.items()}
        games = (self._refused | waiting).values()
        return self._abandoned + [game for game in games if self._has_news(game.record)]

    # Writing

    def new_id(self) -> int:
        """IDs rise with the clock, so a game has its own whatever becomes of the file."""
        rows = self._database.read("SELECT max(id) FROM games WHERE id < ?", _NO_HIGHER)
        highest = max(self._last_id, *(row[0] or 0 for row in rows), time.time_ns() // 1000)
        self._last_id = highest + random.randint(1, 1000)  # two copies may see the same highest
        return self._last_id

    def save(self, record: Record, *, touch: bool = True) -> Record:
        """`touch` makes it the latest game. Returns the record, with an ID if it had none."""
        if record.id is None:
            record = replace(record, id=self.new_id())
        _, was_touched = self._waiting.pop(record.id, (record, False))
        if len(record.steps) > LONGEST_HISTORY:
            cause = NotSavedError(f"this game's moves take over {LONGEST_HISTORY:,} characters")
            self._refused[record.id] = Unsaved(record, cause)
        else:
            self._waiting[record.id] = record, touch or was_touched
        self.catch_up()
        return record

    def catch_up(self, patience: Patience | None = None) -> None:
        """Writes the games that are waiting, in the order that they were played."""
        with suppress(NotSavedError):
            while self._waiting:
                record, touch = next(iter(self._waiting.values()))
                if self._database.write(partial(self._write, record, touch), patience):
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

    def _tell(self, notice: str) -> None:
        self.notices.append(notice)
        self.broadcast(notice)

    # Reading

    def unfinished(self, board: str | None, rules: str | None) -> list[Record]:
        """Latest first. A game matches the rules it began with as well as those it has now."""

        def matches(record: Record) -> bool:
            has_rules = rules in (None, record.rules, record.first_rules)
            return has_rules and board in (None, record.board) and not record.finished

        # Each unary plus keeps SQLite from a plan that does not use the index of boards.
        same_end = f"{BOARD_END} = {BOARD_END.replace('board', '?2')}"
        which = f"{same_end} AND +board = ?2 AND +finished = 0"
        # A deal that was left with no move is kept only to remember its help.
        is_left = "helped AND steps = '' AND touched < (SELECT max(touched) FROM games)"
        clause = (
            f"WHERE {which if board else '?2 IS NULL AND finished = 0'} AND NOT ({is_left})"
            " AND coalesce(?1, rules) IN (rules, first_rules) ORDER BY touched DESC LIMIT 5"
        )
        return list(self._with_waiting(self._read(clause, rules, board), matches))

    def recent(self) -> Iterator[Record]:
        """Every game in progress and the last few that were won, latest first, read as needed."""
        query = "SELECT touched FROM games WHERE finished = 1 ORDER BY touched DESC LIMIT ?"
        wins = self._database.read(query, _RECENT_WINS)
        oldest = wins[-1][0] if wins else _NO_HIGHER
        stored = chain(
            self._descending("touched", "steps != '' AND touched >= ?", oldest),
            self._descending("touched", "steps != '' AND finished = 0 AND touched < ?", oldest),
        )
        return self._with_waiting(stored, lambda record: bool(record.steps))

    def played(self) -> list[Record]:
        """Every game in which a card has moved, in the order they began, less board and steps."""
        stored = self._read("WHERE played_rules IS NOT NULL ORDER BY id", columns=_RESULT)
        games = self._in_order(stored, lambda record: record.played_rules is not None)
        return list(map(self._with_unwritten, games)) if self._findings else games

    def daily_wins(self) -> list[Record]:
        """The part of `played` that a daily streak needs."""
        stored = self._read(f"WHERE {IS_DAILY_WIN}", columns=_RESULT)
        return self._in_order(stored, lambda record: record.is_daily and record.is_won)

    def finished_daily(self, day: date) -> Record | None:
        """The first game of that day's deal that stands won."""
        stored = self._read("WHERE deal = ?", daily_id(day))
        games = self._in_order(stored, lambda record: record.deal == daily_id(day))
        return next((record for record in games if record.finished), None)

    def played_of(self, deals: Collection[str]) -> list[Record]:
        """The part of `played` that is games of these deals."""
        clause = f"WHERE deal IN ({', '.join('?' * len(deals))}) AND played_rules IS NOT NULL"
        stored = self._read(clause, *deals, columns=_RESULT)
        return self._in_order(stored, lambda r: r.deal in deals and r.played_rules is not None)

    def unchecked(self) -> Iterator[Record]:
        """Games played and not won whose start has no verdict, newest first, read as needed."""
        condition = "played_rules IS NOT NULL AND won_moves IS NULL AND start_verdict IS NULL"
        games = map(self._with_unwritten, self._descending("id", condition))
        return (record for record in games if not record.start_verdict)

    def ungraded(self) -> Iterator[Record]:
        """Games with no grade whose start is known to be winnable, in the same way."""
        is_winnable = "(won_moves IS NOT NULL OR start_verdict = 'winnable')"
        condition = f"played_rules != 'master' AND NOT rules_changed AND {is_winnable}"
        games = map(self._with_unwritten, self._descending("id", f"{condition} AND grade IS NULL"))
        return (record for record in games if not record.rating)

    def with_findings(self, record: Record) -> Record:
        """`record`, and what the solver has found out about its start since it was read."""
        clause = "WHERE id = ? AND played_rules = ?"
        stored = next(self._read(clause, record.id, record.played_rules, columns=_RESULT), record)
        findings = {name: getattr(stored, name) for name in FINDINGS}
        return self._with_unwritten(replace(record, **findings))

    def was_helped(self, game: Record) -> bool:
        """Whether another game of these cards has had help, under the rules that `game` has now."""

        def matches(other: Record) -> bool:
            has_rules = game.rules in (other.first_rules, other.played_rules, other.rules)
            is_other = other.id != game.id and other.board == game.board
            return bool(other.helped) and has_rules and is_other

        same_end = f"{BOARD_END} = {BOARD_END.replace('board', '?1')}"
        stored = self._read(f"WHERE {same_end} AND +board = ?1 AND +helped", game.board)
        return any(self._with_waiting(filter(matches, stored), matches))

    def has_played(self) -> bool:
        stored = self._read("WHERE played_rules IS NOT NULL LIMIT 1")
        return any(self._with_waiting(stored, lambda record: record.played_rules is not None))

    def _with_unwritten(self, record: Record) -> Record:
        return replace(record, **self._findings.get((record.id, record.played_rules), {}))

    def _with_waiting(
        self, stored: Iterable[Record], is_wanted: Callable[[Record], bool]
    ) -> Iterator[Record]:
        waiting = {key: record for key, (record, _) in reversed(self._waiting.items())}
        yield from filter(is_wanted, waiting.values())
        yield from (record for record in stored if record.id not in waiting)

    def _in_order(
        self, stored: Iterable[Record], is_wanted: Callable[[Record], bool]
    ) -> list[Record]:
        return sorted(self._with_waiting(stored, is_wanted), key=lambda record: record.id or 0)

    def _descending(self, key: str, condition: str, *values: object) -> Iterator[Record]:
        """In ever larger batches, with no query left open between them."""
        below, size = (_NO_HIGHER, 0), 4
        while True:
            rows = self._database.read(
                f"SELECT {key}, id, {_WHOLE} FROM games"
                f" WHERE {condition} AND ({key}, id) < (?, ?)"
                f" ORDER BY {key} DESC, id DESC LIMIT {size}",
                *values,
                *below,
            )
            yield from filter(None, (sound_record(row[2:]) for row in rows))
            if len(rows) < size or rows[-1][:2] == below:  # a damaged index may go in circles
                return
            below, size = rows[-1][:2], min(4 * size, 256)

    def _read(self, clause: str, *values: object, columns: str = _WHOLE) -> Iterator[Record]:
        """A row that is not ours is kept, and passed over."""
        rows = self._database.read(f"SELECT {columns} FROM games {clause}", *values)
        return filter(None, map(sound_record, rows))


def _progress(steps: object, cursor: object) -> int:
    return hash((steps, cursor))


def _is_stored(connection: sqlite3.Connection, record: Record) -> bool:
    return bool(connection.execute("SELECT 1 FROM games WHERE id = ?", (record.id,)).fetchall())
