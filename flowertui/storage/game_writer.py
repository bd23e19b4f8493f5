"""Writes games to the store, and keeps in memory those that cannot be written yet.

Each stored game has one owner: the running copy of flowertui that opened it last. Only the owner
may write to it. If a restore replaces the moves of a game that is open, and its owner plays on,
the game gets a row for each of the two lines.
"""

import os
import random
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

from flowertui.storage.database import Database, NotSavedError, Timeouts, query_in_memory
from flowertui.storage.record import (
    FIELDS,
    FINDINGS,
    MAX_HISTORY_LENGTH,
    RESULT,
    Record,
    parse_record,
)
from flowertui.storage.version_vector import VersionVector, new_token

MAX_ID = 2**62
RESTORED = "restored:"  # goes before the owner of a row whose moves a restore has replaced
# One character more than a game may hold is enough to refuse it by.
_STEPS = f"substr(steps, 1, {MAX_HISTORY_LENGTH + 1})"
ALL_COLUMNS = ", ".join(_STEPS if name == "steps" else name for name in FIELDS)
_NEXT_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games)"
_SET_PROGRESS = ", ".join(
    f"{name} = :{name}" for name in (*FIELDS, "versions") if name not in ("id", *RESULT, *FINDINGS)
)
_SET_RESULT = ", ".join(
    f"{name} = CASE WHEN :keep_win THEN {name} ELSE :{name} END" for name in RESULT
)
# A stored finding stands, unless the player has undone every move and chosen other rules.
_SET_FINDINGS = ", ".join(
    f"{name} = CASE WHEN played_rules IS :played_rules THEN coalesce({name}, :{name})"
    f" WHEN :keep_win THEN {name} ELSE :{name} END"
    for name in FINDINGS
)
_SAVE = (
    f"INSERT INTO games (owner, versions, touched, {', '.join(FIELDS)})"
    f" VALUES (:owner, :versions, {_NEXT_TOUCH}, :{', :'.join(FIELDS)})"
    f" ON CONFLICT (id) DO UPDATE SET owner = :owner, {_SET_PROGRESS},"
    f" {_SET_RESULT}, {_SET_FINDINGS},"
    " touched = CASE WHEN :touch THEN excluded.touched ELSE touched END"
)


class TakenOverError(NotSavedError):
    """Another running copy has opened the game, so this one may no longer write to it."""


class Unsaved(NamedTuple):
    """A game with moves that the file does not have, and the reason."""

    record: Record
    cause: NotSavedError


@dataclass
class _OpenGame:
    """A game that this copy has written to or tried to, and how it stands with the file."""

    record: Record  # the latest version
    stored_progress: int | None = None  # `_progress` when it was last read or written
    is_claimed: bool = False  # it was reopened while its new owner could not be written
    is_pending: bool = False  # `record` is waiting to be written
    touch: bool = False  # writing it must also make it the latest game
    refusal: NotSavedError | None = None  # why it cannot be written even to a working file
    versions: VersionVector = field(default_factory=VersionVector)  # as last read or written
    token: str = field(default_factory=new_token)  # names this sitting in `versions`
    stored_win: tuple[object, object] = field(init=False)  # `_win` when it was last read or written
    has_restored_win: bool = False  # a restore has since given its row a win, which must stand

    def __post_init__(self) -> None:
        self.stored_win = _win(self.record)

    @property
    def has_unsaved_moves(self) -> bool:
        steps = self.record.steps
        return bool(steps) and _progress(steps, self.record.cursor) != self.stored_progress


class GameWriter:
    """The writer of one running copy. A game that it cannot write is pending until `flush` can."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._owner = os.urandom(8).hex()
        self._last_id = 0
        self._games: dict[int | None, _OpenGame] = {}  # by ID, with the latest saved last
        # Refused versions of games, which the player has since reopened from the file.
        self._abandoned: list[Unsaved] = []

    @property
    def pending(self) -> dict[int | None, _OpenGame]:
        """The games that are waiting to be written, by ID, in the order that they were saved."""
        return {key: game for key, game in self._games.items() if game.is_pending}

    def read_pending(self, query: str, *values: object) -> list[Any]:
        """Return the rows of a query, run on a `games` table of the pending games alone."""
        return query_in_memory(_SAVE, list(map(self._row, self.pending.values())), query, values)

    def error_for(self, record: Record) -> NotSavedError | None:
        """Return why this game, or any that is pending, is not being saved."""
        if (game := self._games.get(record.id)) and game.refusal:
            return game.refusal
        return self._database.error if self.pending else None

    def unsaved(self) -> list[Unsaved]:
        """Return the games with moves that the file does not have."""
        error = self._database.error or NotSavedError()
        return self._abandoned + [
            Unsaved(game.record, error if game.is_pending else game.refusal or error)
            for game in self._games.values()
            if game.has_unsaved_moves
        ]

    def save(self, record: Record, *, touch: bool = True) -> Record:
        """Save a game, and return it with an ID. `touch` makes it the latest game."""
        if record.id is None:
            record = replace(record, id=self._new_id())
        game = self._games[record.id] = self._games.pop(record.id, _OpenGame(record))
        game.record = record.with_findings_of(game.record)
        game.touch = touch or (game.is_pending and game.touch)
        game.is_pending = len(record.steps) <= MAX_HISTORY_LENGTH
        if not game.is_pending:
            limit = f"{MAX_HISTORY_LENGTH:,} characters"
            game.refusal = NotSavedError(f"this game's moves take over {limit}")
        self.flush()
        return record

    def flush(self, timeouts: Timeouts | None = None) -> None:
        """Write the pending games in order, and stop at the first failure."""
        with suppress(NotSavedError):
            for game in self.pending.values():
                if self._database.write(partial(self._write, game), timeouts):
                    game.stored_progress = _progress(game.record.steps, game.record.cursor)
                    if not game.has_restored_win:
                        game.stored_win = _win(game.record)
                    game.refusal = None
                else:
                    game.refusal = TakenOverError("another flowertui has taken this game over")
                game.is_pending = game.is_claimed = False

    def take_over(self, record: Record) -> Record:
        """Become the game's owner, and return the game as it stands now."""
        if game := self._games.get(record.id):
            if game.is_pending and not game.refusal:
                return game.record
            if game.refusal and game.has_unsaved_moves:
                self._abandoned.append(Unsaved(game.record, game.refusal))
        is_owned = self._try(f"UPDATE games SET owner = :owner, touched = {_NEXT_TOUCH}", record)
        rows = self._database.read(
            f"SELECT versions, {ALL_COLUMNS} FROM games WHERE id = ?", record.id
        )
        versions, *values = rows[0] if rows else (None,)
        record = parse_record(tuple(values)) or record
        progress = _progress(record.steps, record.cursor)
        self._games[record.id] = _OpenGame(
            self.with_findings(record),
            progress,
            is_claimed=not is_owned,
            versions=VersionVector.parse(versions, record.steps, record.cursor),
        )
        return record

    def discard(self, record: Record) -> None:
        """Forget a game, and delete its row unless another copy now owns it."""
        if (game := self._games.pop(record.id, None)) and game.stored_progress is not None:
            self._try("DELETE FROM games", record, "AND owner = :owner")

    def set_findings(self, record: Record, **findings: Any) -> None:
        """Store what the solver found, or else keep it with the game until the program ends."""
        statement = f"UPDATE games SET {', '.join(f'{name} = :{name}' for name in findings)}"
        is_written = self._try(statement, record, "AND played_rules IS :played_rules", **findings)
        if not is_written or record.id in self._games:
            as_stored = _OpenGame(record, _progress(record.steps, record.cursor))
            game = self._games.setdefault(record.id, as_stored)
            game.record = game.record.with_findings_of(replace(record, **findings))

    def with_findings(self, record: Record) -> Record:
        """Return `record`, with any findings about it that may not be in the file."""
        game = self._games.get(record.id)
        return record.with_findings_of(game.record) if game else record

    def _new_id(self) -> int:
        """Return an ID that rises with the clock, so it is unique whatever becomes of the file."""
        rows = self._database.read("SELECT max(id) FROM games WHERE id < ?", MAX_ID)
        self._last_id = _id_after(max(self._last_id, *(row[0] or 0 for row in rows)))
        return self._last_id

    def _write(self, game: _OpenGame, connection: sqlite3.Connection) -> bool:
        """Write one game, or return False if it is now another copy's."""
        record = game.record
        has_moved = _progress(record.steps, record.cursor) != game.stored_progress
        query = (
            "SELECT owner, steps, cursor, versions, won_moves, won_seconds FROM games WHERE id = ?"
        )
        stored = connection.execute(query, (record.id,)).fetchall()
        game.has_restored_win = False
        for owner, steps, cursor, versions, *win in stored:
            is_claim_good = game.is_claimed and _progress(steps, cursor) == game.stored_progress
            if owner == self._owner or is_claim_good:
                game.versions = VersionVector.parse(versions, steps, cursor)
                game.has_restored_win = win[0] is not None and tuple(win) != game.stored_win
            elif owner != RESTORED + self._owner:
                return False
            elif has_moved:
                connection.execute(
                    "UPDATE games SET id = ?, first_id = coalesce(first_id, id) WHERE id = ?",
                    (unused_id(connection), record.id),
                )
            else:
                return True  # the restored line follows from this one
        if has_moved:
            game.versions = game.versions.bumped(game.token)
        if game.touch or record.steps or stored:  # otherwise another copy has discarded it
            connection.execute(_SAVE, self._row(game))
        return True

    def _row(self, game: _OpenGame) -> dict[str, object]:
        return {
            **asdict(game.record),
            "owner": self._owner,
            "touch": game.touch,
            "versions": str(game.versions),
            "keep_win": game.has_restored_win,
        }

    def _try(self, statement: str, record: Record, condition: str = "", **values: object) -> bool:
        """Run a statement on one game's row, and return whether the file could be written."""
        statement = f"{statement} WHERE id = :id {condition}"
        parameters = {**asdict(record), "owner": self._owner, **values}
        try:
            self._database.write(lambda connection: connection.execute(statement, parameters))
        except NotSavedError:
            return False
        return True


def select_games(
    read: Callable[..., list[Any]], clause: str, *values: object, columns: str = ALL_COLUMNS
) -> Iterator[Record]:
    """Return the games that `read` finds for an SQL clause. Invalid rows are passed over."""
    return filter(None, map(parse_record, read(f"SELECT {columns} FROM games {clause}", *values)))


def unused_id(connection: sqlite3.Connection) -> int:
    """Return an ID for a new row, above those in the file."""
    (highest,) = connection.execute("SELECT max(id) FROM games WHERE id < ?", (MAX_ID,)).fetchone()
    return _id_after(highest or 0)


def _id_after(highest: int) -> int:
    # The step is random because two copies may see the same highest ID at the same time.
    return max(highest, time.time_ns() // 1000) + random.randint(1, 1000)


def _win(record: Record) -> tuple[object, object]:
    return record.won_moves, record.won_seconds


def _progress(steps: object, cursor: object) -> int:
    """Return a hash of how far a game has got."""
    return hash((steps, cursor))
