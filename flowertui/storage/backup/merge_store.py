"""Merges the games, days and help of a backup into the player's store."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from flowertui.model import InputError
from flowertui.storage.backup.lines import Line, merge_lines
from flowertui.storage.day_record import DayRecord, parse_day_record
from flowertui.storage.game_writer import RESTORED, unused_id
from flowertui.storage.record import FIELDS, MAX_TEXT_LENGTH, parse_record
from flowertui.storage.schema import INSERT_HELP, UPSERT_DAY
from flowertui.storage.version_vector import VersionVector

_MAX_LINES_OF_A_GAME = 200  # merging compares every pair
_COLUMNS = ("owner", "touched", "versions", *FIELDS)
_PUT = f"REPLACE INTO games ({', '.join(_COLUMNS)}) VALUES ({', '.join('?' * len(_COLUMNS))})"

Games = dict[tuple[object, ...], list[Line]]  # by `Record.identity`


class StoreContents(NamedTuple):
    """The valid rows of a store."""

    games: Games
    days: set[DayRecord]
    helped_boards: set[str]


@dataclass
class StoreChanges:
    """What a merge did. A game is in one of the counts at most."""

    added: int = 0
    updated: int = 0
    forked: int = 0  # games that now have one more line
    days: int = 0
    helped_boards: int = 0


def read_backup_store(store: sqlite3.Connection) -> StoreContents:
    """Return what is worth restoring: everything but the deals that were only looked at."""
    games = {
        identity: lines
        for identity, lines in _games(store).items()
        if any(line.record.steps or line.record.is_daily for line in lines)
    }
    if any(len(lines) > _MAX_LINES_OF_A_GAME for lines in games.values()):
        raise InputError(f"one of its games has over {_MAX_LINES_OF_A_GAME} lines")
    return StoreContents(games, _days(store), _helped_boards(store))


def merge_store(store: sqlite3.Connection, backup: StoreContents) -> StoreChanges:
    """Merge a backup's rows into a store, within the caller's transaction."""
    changes = StoreChanges()
    _merge_games(store, backup.games, changes)
    days = _days(store)
    store.executemany(UPSERT_DAY, [day.row for day in sorted(backup.days - days)])
    changes.days = len(_days(store) - days)
    boards = backup.helped_boards - _helped_boards(store)
    store.executemany(INSERT_HELP, [(board,) for board in sorted(boards)])
    changes.helped_boards = len(boards)
    return changes


def _merge_games(store: sqlite3.Connection, theirs: Games, changes: StoreChanges) -> None:
    ours = _games(store)
    recency = _Recency(ours, theirs)
    for identity in sorted(theirs, key=lambda each: _last_touched(theirs[each])):
        rows = ours.get(identity, [])
        if all(any(_is_same(line, row) for row in rows) for line in theirs[identity]):
            continue
        merged = merge_lines([*rows, *theirs[identity]])
        is_changed = False
        for line, row in _paired(merged, rows):
            if line and row:
                is_changed |= _update(store, line, row, recency)
            elif line:
                _insert(store, line, recency.for_new(identity), is_first=not rows)
            elif row:
                store.execute("DELETE FROM games WHERE id = ?", (row.record.id,))
                is_changed = True
        if not rows:
            changes.added += 1
        elif len(merged) > len(rows):
            changes.forked += 1
        elif is_changed:
            changes.updated += 1


class _Recency:
    """Gives restored rows their `touched`, which decides the game that resumes.

    No row says when it was last played. So new games go behind all of ours, in their own order,
    until one comes that began after our latest game. An old backup then displaces nothing.
    """

    def __init__(self, ours: Games, theirs: Games) -> None:
        touches = [line.touched for lines in ours.values() for line in lines]
        self._front = max(touches, default=0)
        self._back = min(touches, default=0) - sum(map(len, theirs.values())) - 1
        self._ours = ours
        begun = [each for each, lines in ours.items() if any(line.record.steps for line in lines)]
        self._latest = max(begun, key=lambda each: _last_touched(ours[each]), default=())
        self._has_caught_up = False

    def in_front(self) -> int:
        self._front += 1
        return self._front

    def for_new(self, identity: tuple[object, ...]) -> int:
        self._has_caught_up |= identity >= self._latest
        if self._has_caught_up or identity in self._ours:
            return self.in_front()
        self._back += 1
        return self._back


def _paired(merged: list[Line], rows: list[Line]) -> Iterator[tuple[Line | None, Line | None]]:
    """Pair each merged line with the row that has its steps, or else with one that is outdated."""
    spare = list(rows)
    homeless = []
    for line in merged:
        if row := next((row for row in spare if row.record.steps == line.record.steps), None):
            spare.remove(row)
            yield line, row
        else:
            homeless.append(line)
    for line in sorted(homeless, key=lambda each: each.touched):
        yield line, spare.pop() if spare else None
    for row in spare:
        yield None, row


def _update(store: sqlite3.Connection, line: Line, row: Line, recency: _Recency) -> bool:
    """Write a line over a row, and return whether the player could see a difference."""
    record = replace(line.record, id=row.record.id, first_id=row.record.first_id)
    updated = row._replace(record=record, versions=line.versions)
    if (record.steps, record.cursor) != (row.record.steps, row.record.cursor):
        # A window that has this game open sees the mark, and does not write over these moves.
        owner = RESTORED + row.owner.removeprefix(RESTORED)
        updated = updated._replace(owner=owner, touched=recency.in_front())
    if updated != row:
        _put(store, updated)
    return record != row.record


def _insert(store: sqlite3.Connection, line: Line, touched: int, *, is_first: bool) -> None:
    """Add a row. The first line of a game keeps the game's ID, unless another game has that."""
    first_id = line.record.first_id or line.record.id
    if is_first and not store.execute("SELECT 1 FROM games WHERE id = ?", (first_id,)).fetchall():
        record = replace(line.record, id=first_id, first_id=None)
    else:
        record = replace(line.record, id=unused_id(store), first_id=first_id)
    _put(store, Line(record, line.versions, touched, RESTORED))


def _put(store: sqlite3.Connection, line: Line) -> None:
    values = [getattr(line.record, name) for name in FIELDS]
    store.execute(_PUT, (line.owner, line.touched, str(line.versions), *values))


def _is_same(line: Line, other: Line) -> bool:
    return line.versions == other.versions and line.record == other.record


def _last_touched(lines: list[Line]) -> int:
    return max(line.touched for line in lines)


def _games(store: sqlite3.Connection) -> Games:
    games: Games = defaultdict(list)
    query = f"SELECT {', '.join(_COLUMNS)} FROM games"
    for owner, touched, versions, *values in store.execute(query).fetchall():
        if (record := parse_record(tuple(values))) and record.id and isinstance(touched, int):
            vector = VersionVector.parse(versions, record.steps, record.cursor)
            games[record.identity].append(Line(record, vector, touched, str(owner)))
    return dict(games)


def _days(store: sqlite3.Connection) -> set[DayRecord]:
    rows = store.execute(f"SELECT {', '.join(DayRecord._fields)} FROM days")
    return set(filter(None, map(parse_day_record, rows)))


def _helped_boards(store: sqlite3.Connection) -> set[str]:
    rows = store.execute("SELECT board FROM helped_boards")
    return {board for (board,) in rows if isinstance(board, str) and len(board) <= MAX_TEXT_LENGTH}
