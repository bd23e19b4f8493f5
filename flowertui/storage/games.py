"""The store of saved games, and every query that is made of it."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path

from flowertui.model.broadcast import Broadcaster
from flowertui.model.grades import Rating
from flowertui.model.rules import RULE_SETS
from flowertui.model.waste import ShortestWin
from flowertui.storage.daily_verdicts import DailyVerdicts
from flowertui.storage.database import CLOSING_TIMEOUTS, Database, NotSavedError, Timeouts
from flowertui.storage.game_writer import ALL_COLUMNS, MAX_ID, GameWriter, select_games
from flowertui.storage.helped_boards import HelpedBoards
from flowertui.storage.paths import data_folder
from flowertui.storage.record import FIELDS, Record, parse_record
from flowertui.storage.schema import BOARD_END, IS_DAILY_WIN

# A game with no deal ID is known by its board.
_SHORTENED = {"steps": "''", "board": "CASE WHEN deal IS NULL THEN board ELSE '' END"}
_RESULT_COLUMNS = ", ".join(_SHORTENED.get(name, name) for name in FIELDS)
_IS_PLAYED = "played_rules IS NOT NULL"
_HAS_STEPS = "steps != ''"
_RECENT_WINS = 20


class GameStore(Broadcaster[str]):
    """The player's saved games. A game that is not written yet is listed like any other.

    `notices` holds what the player should be told once, such as that the file was damaged. Each is
    also broadcast as it arises. `most_bytes` is a host's limit on the size of the file.
    """

    def __init__(self, path: Path | None = None, most_bytes: int | None = None) -> None:
        super().__init__()
        self.notices: list[str] = []
        self.listen(self.notices.append)
        self._database = Database(
            path or data_folder() / "games.sqlite3", self.broadcast, most_bytes
        )
        self.days = DailyVerdicts(self._database)
        self.helped_boards = HelpedBoards(self._database)
        self._writer = writer = GameWriter(self._database)
        self.save = writer.save
        self.take_over = writer.take_over
        self.discard = writer.discard
        self.error_for = writer.error_for
        self.unsaved = writer.unsaved

    @property
    def error(self) -> NotSavedError | None:
        """Why the file could not be opened or written at the last try."""
        return self._database.error

    @property
    def has_pending(self) -> bool:
        """Whether any game, or any help, is waiting to be written."""
        return bool(self._writer.pending or self.helped_boards.pending)

    def flush(self, timeouts: Timeouts | None = None) -> None:
        """Try again to write whatever is waiting."""
        self.helped_boards.flush(timeouts)
        self._writer.flush(timeouts)

    def close(self) -> None:
        """Make a last try at the pending games, and close the file."""
        self.flush(CLOSING_TIMEOUTS)
        self._database.close()

    def set_start_verdict(self, record: Record, verdict: str) -> None:
        self._writer.set_findings(record, start_verdict=verdict)

    def set_rating(self, record: Record, rating: Rating) -> None:
        self._writer.set_findings(record, grade=rating.grade.value, par=rating.par)

    def set_shortest_win(self, record: Record, shortest: ShortestWin) -> None:
        self._writer.set_findings(
            record, shortest_known=shortest.known, shortest_at_least=shortest.at_least
        )

    def unfinished(self, board: str | None, rules: str | None) -> list[Record]:
        """Return the latest few games that could be resumed, latest first.

        None matches any board or rules. A game matches its first rules as well as its present ones.
        """
        # A deal with no move that was left for another is kept only for its time or its help.
        is_left = (
            "steps = '' AND (helped OR deal IS replace(day, '-', ''))"
            " AND touched < (SELECT max(touched) FROM games)"
        )
        of_any_board = f"?2 IS NULL AND finished = 0 AND NOT ({is_left})"
        which = f"{_board_is('?2')} AND +finished = 0" if board else of_any_board
        clause = (
            f"WHERE {which} AND coalesce(?1, rules) IN (rules, first_rules)"
            " ORDER BY touched DESC LIMIT 5"
        )
        return list(self._select(clause, rules, board))

    def recent(self) -> Iterator[Record]:
        """Yield every game in progress and the last few wins, latest first, reading as needed."""
        query = "SELECT touched FROM games WHERE finished = 1 ORDER BY touched DESC LIMIT ?"
        wins = self._database.read(query, _RECENT_WINS)
        oldest = wins[-1][0] if wins else MAX_ID
        stored = chain(
            self._descending("touched", f"{_HAS_STEPS} AND touched >= ?", oldest),
            self._descending("touched", f"{_HAS_STEPS} AND finished = 0 AND touched < ?", oldest),
        )
        clause = f"WHERE {_HAS_STEPS} ORDER BY touched DESC"
        return self._merge(select_games(self._writer.read_pending, clause), stored)

    def played(self) -> list[Record]:
        """Return every game in which a card has moved, oldest first, without its steps."""
        return self._results(_IS_PLAYED)

    def daily_wins(self) -> list[Record]:
        """Return the latest win of each daily deal won on its day, which is all a streak needs."""
        latest = f"SELECT max(id) FROM games WHERE {IS_DAILY_WIN} GROUP BY day"
        return self._results(f"id IN ({latest})")

    def ranked_wins(self) -> list[Record]:
        """Return the wins that belong on a host's leaderboard."""
        return self._results(f"{IS_DAILY_WIN} AND ranked_seconds IS NOT NULL")

    def played_of(self, deals: Collection[str]) -> list[Record]:
        """Return the games among `played` that are of these deals."""
        return self._results(f"deal IN ({', '.join('?' * len(deals))}) AND {_IS_PLAYED}", *deals)

    def tries_of(self, deal: str) -> list[Record]:
        """Return the player's own games of that deal, even those with no moves, latest first."""
        return list(self._select("WHERE deal = ? AND NOT borrowed ORDER BY +touched DESC", deal))

    def unchecked(self) -> Iterator[Record]:
        """Yield the stored games, played and not won, whose start has no verdict, newest first."""
        condition = f"{_IS_PLAYED} AND won_moves IS NULL AND start_verdict IS NULL"
        return self._descending("id", condition)

    def ungraded(self) -> Iterator[Record]:
        """Yield the stored games that are known to be winnable and lack a grade, newest first."""
        graded = [rules.id for rules in RULE_SETS.values() if rules.has_grades]
        condition = (
            f"played_rules IN ({', '.join('?' * len(graded))}) AND NOT rules_changed"
            " AND (won_moves IS NOT NULL OR start_verdict = 'winnable') AND grade IS NULL"
        )
        return self._descending("id", condition, *graded)

    def unmeasured(self) -> Iterator[Record]:
        """Yield the stored wins without help whose waste is still to be found, newest first."""
        condition = (
            "won_moves IS NOT NULL AND deal IS NOT NULL AND NOT helped AND NOT rules_changed"
            " AND shortest_known IS NULL"
        )
        return self._descending("id", condition)

    def with_findings(self, record: Record) -> Record:
        """Return `record`, with what the solver has found out about its start since it was read."""
        rows = select_games(self._database.read, "WHERE id = ?", record.id, columns=_RESULT_COLUMNS)
        return self._writer.with_findings(record.with_findings_of(next(rows, record)))

    def has_played(self) -> bool:
        """Return whether a card has moved in any game."""
        return any(self._select(f"WHERE {_IS_PLAYED} LIMIT 1"))

    def _results(self, condition: str, *values: object) -> list[Record]:
        """Return one record for each game, oldest first: of several lines, the one that counts."""
        games: dict[tuple[object, ...], Record] = {}
        for line in self._select(f"WHERE {condition}", *values, columns=_RESULT_COLUMNS):
            other = games.setdefault(line.identity, line)
            if other is not line and line.result_rank < other.result_rank:
                games[line.identity] = line
        return [self._writer.with_findings(games[identity]) for identity in sorted(games)]

    def _select(self, clause: str, *values: object, columns: str = ALL_COLUMNS) -> Iterator[Record]:
        """Run the same query on the pending games and on the file."""
        return self._merge(
            select_games(self._writer.read_pending, clause, *values, columns=columns),
            select_games(self._database.read, clause, *values, columns=columns),
        )

    def _merge(self, pending: Iterable[Record], stored: Iterable[Record]) -> Iterator[Record]:
        """Put the pending games first, and leave out their older versions in the file."""
        outdated = self._writer.pending
        return chain(pending, (record for record in stored if record.id not in outdated))

    def _descending(self, key: str, condition: str, *values: object) -> Iterator[Record]:
        """Yield stored games by falling `key`, in growing batches with no query open between."""
        below = (MAX_ID, 0)
        size = 4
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
            below = rows[-1][:2]
            size = min(4 * size, 256)


def _board_is(parameter: str) -> str:
    """Return an SQL condition on the board that uses the index of boards.

    A unary plus, here and on any condition beside it, keeps SQLite from choosing another index.
    """
    return f"{BOARD_END} = {BOARD_END.replace('board', parameter)} AND +board = {parameter}"
