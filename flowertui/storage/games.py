"""The saved games, and every question that is asked of them. Unsaved ones count too."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from datetime import date
from itertools import chain

from flowertui.model.deals import daily_id
from flowertui.storage.game_writer import ALL_COLUMNS, MAX_ID, GameWriter
from flowertui.storage.record import FIELDS, FINDINGS, Record, parse_record
from flowertui.storage.schema import BOARD_END, IS_DAILY_WIN

_RESULT_COLUMNS = ", ".join("''" if name in ("board", "steps") else name for name in FIELDS)
_RECENT_WINS = 20


class GameStore(GameWriter):
    def unfinished(self, board: str | None, rules: str | None) -> list[Record]:
        """Latest first. A game matches the rules it began with as well as those it has now."""

        def matches(record: Record) -> bool:
            has_rules = rules in (None, record.rules, record.first_rules)
            return has_rules and board in (None, record.board) and not record.finished

        which = f"{_board_is('?2')} AND +finished = 0"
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
        oldest = wins[-1][0] if wins else MAX_ID
        stored = chain(
            self._descending("touched", "steps != '' AND touched >= ?", oldest),
            self._descending("touched", "steps != '' AND finished = 0 AND touched < ?", oldest),
        )
        return self._with_waiting(stored, lambda record: bool(record.steps))

    def played(self) -> list[Record]:
        """Every game in which a card has moved, in the order they began, less board and steps."""
        stored = self._read("WHERE played_rules IS NOT NULL ORDER BY id", columns=_RESULT_COLUMNS)
        games = self._in_order(stored, lambda record: record.played_rules is not None)
        return list(map(self._with_unwritten, games)) if self._findings else games

    def daily_wins(self) -> list[Record]:
        """The part of `played` that a daily streak needs."""
        stored = self._read(f"WHERE {IS_DAILY_WIN}", columns=_RESULT_COLUMNS)
        return self._in_order(stored, lambda record: record.is_daily and record.is_won)

    def finished_daily(self, day: date) -> Record | None:
        """The first game of that day's deal that stands won."""
        stored = self._read("WHERE deal = ?", daily_id(day))
        games = self._in_order(stored, lambda record: record.deal == daily_id(day))
        return next((record for record in games if record.finished), None)

    def played_of(self, deals: Collection[str]) -> list[Record]:
        """The part of `played` that is games of these deals."""
        clause = f"WHERE deal IN ({', '.join('?' * len(deals))}) AND played_rules IS NOT NULL"
        stored = self._read(clause, *deals, columns=_RESULT_COLUMNS)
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
        stored = next(
            self._read(clause, record.id, record.played_rules, columns=_RESULT_COLUMNS), record
        )
        findings = {name: getattr(stored, name) for name in FINDINGS}
        return self._with_unwritten(replace(record, **findings))

    def was_helped(self, game: Record) -> bool:
        """Whether another game of these cards has had help, under the rules that `game` has now."""

        def matches(other: Record) -> bool:
            has_rules = game.rules in (other.first_rules, other.played_rules, other.rules)
            is_other = other.id != game.id and other.board == game.board
            return bool(other.helped) and has_rules and is_other

        stored = self._read(f"WHERE {_board_is('?1')} AND +helped", game.board)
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
        below, size = (MAX_ID, 0), 4
        while True:
            rows = self._database.read(
                f"SELECT {key}, id, {ALL_COLUMNS} FROM games"
                f" WHERE {condition} AND ({key}, id) < (?, ?)"
                f" ORDER BY {key} DESC, id DESC LIMIT {size}",
                *values,
                *below,
            )
            yield from filter(None, (parse_record(row[2:]) for row in rows))
            if len(rows) < size or rows[-1][:2] == below:  # a damaged index may go in circles
                return
            below, size = rows[-1][:2], min(4 * size, 256)


def _board_is(parameter: str) -> str:
    """A unary plus, here and on any condition beside it, holds SQLite to the index of boards."""
    return f"{BOARD_END} = {BOARD_END.replace('board', parameter)} AND +board = {parameter}"
