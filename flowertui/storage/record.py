"""A saved game, and the text in which its steps are stored."""

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from datetime import date
from functools import lru_cache
from typing import Any

from flowertui.model import (
    Deal,
    InputError,
    Move,
    Rules,
    format_board,
    parse_board,
    parse_deal,
    parse_move,
    parse_rules,
)
from flowertui.model.deals import EASY, daily_id
from flowertui.model.grades import GRADES, Rating
from flowertui.model.history import History, Step
from flowertui.model.rules import RULE_SETS
from flowertui.model.waste import ShortestWin, Waste

MAX_HISTORY_LENGTH = 500_000  # characters, which is about 100,000 moves
MAX_TEXT_LENGTH = 1000  # characters in any other column
# The fields that the solver fills in.
FINDINGS = ("start_verdict", "grade", "par", "shortest_known", "shortest_at_least")
# The fields that the first win settles.
RESULT = (
    "day",
    "played_rules",
    "rules_changed",
    "helped",
    "won_moves",
    "won_seconds",
    "ranked_seconds",
)
_MAX_SECONDS = 1e9
# The first release counted its IDs from 1. Later ones are microseconds since 1970.
_LOWEST_CLOCK_ID = 10**12


@dataclass(frozen=True, slots=True)
class Record:
    """A row of the `games` table. `docs/files.md` explains each column."""

    deal: str | None
    board: str
    first_rules: str
    rules: str
    day: str  # of its first move; until then, the day that it was dealt
    steps: str = ""
    cursor: int = 0
    leap: int | None = None
    moves: int = 0
    finished: int = 0
    seconds: float = 0.0
    # The result, which the first win settles for good.
    played_rules: str | None = None
    rules_changed: int = 0
    helped: int = 0
    won_moves: int | None = None
    won_seconds: float | None = None
    # What the solver has found out about its start, under the rules that were played.
    start_verdict: str | None = None
    grade: str | None = None
    par: int | None = None
    # The time of all tries, for a win that belongs on a host's leaderboard.
    ranked_seconds: float | None = None
    # What the solver has found out about the shortest win, once the game is won.
    shortest_known: int | None = None
    shortest_at_least: int | None = None
    borrowed: int = 0  # whether it holds someone else's moves, and so never has a result
    first_id: int | None = None  # the ID that the game began with, if a restore gave it another
    id: int | None = None

    @classmethod
    def new(cls, history: History, today: date) -> "Record":
        """Return the record of a game that begins today, with no steps and no ID."""
        rules = history.start.rules.id
        board = format_board(history.deal.position)
        return cls(history.deal.id, board, rules, rules, today.isoformat())

    @property
    def title(self) -> str:
        return f"Deal {self.deal}" if self.deal else "Board"

    @property
    def is_won(self) -> bool:
        """Whether the game has ever been won. `finished` says whether it stands won now."""
        return self.won_moves is not None

    @property
    def is_easy(self) -> bool:
        return (self.deal or "").startswith(EASY)

    @property
    def is_daily(self) -> bool:
        """Whether this is the daily deal of the day of the game's first move."""
        return self.deal == _daily_id_of(self.day)

    @property
    def identity(self) -> tuple[str, int, str, str, int]:
        """What tells this game from others on any computer. The lines of one game share it.

        It sorts games in the order that they began. Every computer that ran the first release has
        a game 1, so for those IDs the day comes first.
        """
        number = self.first_id or self.id or 0
        era = self.day if number < _LOWEST_CLOCK_ID else "clock"  # which sorts after any date
        return era, number, self.deal or self.board, self.first_rules, self.borrowed

    @property
    def result_rank(self) -> tuple[bool, bool, bool, str, int, float, str]:
        """A key by which the line of a game that counts is the least, on every computer."""
        return (
            not self.is_won,
            self.is_won and bool(self.helped),
            bool(self.rules_changed),
            self.day,
            self.won_moves or 0,
            self.won_seconds or 0,
            self.played_rules or "",
        )

    @property
    def rating(self) -> Rating | None:
        grade = GRADES.get(self.grade or "")
        return Rating(grade, self.par) if grade and self.par is not None else None

    @property
    def shortest_win(self) -> ShortestWin | None:
        if self.shortest_known is None or self.shortest_at_least is None:
            return None
        return ShortestWin(self.shortest_known, self.shortest_at_least)

    @property
    def waste(self) -> Waste | None:
        """The waste of the first win. None if it is not measured, or if the rules changed."""
        shortest = self.shortest_win
        if not shortest or self.won_moves is None or self.rules_changed:
            return None
        return shortest.waste_of(self.won_moves)

    def is_won_under_one_rule_set(self, history: History) -> bool:
        """Return whether `history` stands won, with every move made under `played_rules`.

        The record alone cannot tell, since the player may have undone the first win.
        """
        if not history.state.position.is_won or self.rules_changed or not history.state.moves:
            return False
        return [rules.id for rules in _rules_played(history)] == [self.played_rules]

    def updated(self, history: History, seconds: float) -> "Record":
        """Return this record, brought up to date with the game's history and clock."""
        state = history.state
        record = replace(
            self,
            rules=state.rules.id,
            steps=" ".join(map(_write_step, history.steps)),
            cursor=history.cursor,
            leap=history.leap,
            moves=state.moves,
            finished=state.position.is_won,
            seconds=seconds,
        )
        if self.is_won or self.borrowed or not state.moves:
            return record
        first, *later = _rules_played(history)
        record = replace(record, played_rules=first.id, rules_changed=bool(later))
        if self.played_rules not in (None, first.id):
            record = replace(record, start_verdict=None, grade=None, par=None)
        if state.position.is_won:
            return replace(record, won_moves=state.moves, won_seconds=seconds)
        return record

    def with_findings_of(self, other: "Record") -> "Record":
        """Return this record with the findings of `other`, if that was played by the same rules."""
        if other.played_rules != self.played_rules:
            return self
        return replace(
            self, **{n: getattr(other, n) for n in FINDINGS if getattr(other, n) is not None}
        )

    def typed_moves(self) -> list[str]:
        """Return the lines to type in plain mode to reach the game's present position."""
        return typed_lines(map(_read_step, self.steps.split()[: self.cursor]))

    def replay(self) -> History:
        """Rebuild the history by playing each step. Raises InputError if one is illegal."""
        if len(self.steps) > MAX_HISTORY_LENGTH:
            raise InputError(f"its moves take over {MAX_HISTORY_LENGTH:,} characters")
        deal = parse_deal(self.deal) if self.deal else Deal(None, parse_board(self.board))
        history = History(deal, parse_rules(self.first_rules))
        for word in self.steps.split():
            history.push(_read_step(word))
        leap_fits = self.leap is None or self.cursor < self.leap <= history.cursor
        if not (0 <= self.cursor <= history.cursor and leap_fits):
            raise InputError("it points past its last move")
        history.go(self.cursor, self.leap)
        return history


FIELDS = tuple(field.name for field in fields(Record))


def typed_lines(steps: Iterable[Step]) -> list[str]:
    """Return the commands that make `steps` in plain mode."""
    lines: list[str] = []
    for step in steps:
        lines += [f"rules {step.rules.id}"] if step.rules else map(str, step.moves)
    return lines


def parse_record(values: tuple[Any, ...]) -> Record | None:
    """Return the game in a row, or None if it is invalid: SQLite lets any column hold anything."""
    if not _types_match(tuple(map(type, values))):
        return None
    record = Record(*values)
    is_valid = (
        record.rules in RULE_SETS
        and (record.played_rules or record.rules) in RULE_SETS
        and 0 <= record.seconds < _MAX_SECONDS
        and 0 <= (record.won_seconds or 0) < _MAX_SECONDS
        and 0 <= (record.ranked_seconds or 0) < _MAX_SECONDS
        and max(len(record.board), len(record.deal or "")) <= MAX_TEXT_LENGTH
        and _daily_id_of(record.day)
    )
    return record if is_valid else None


@lru_cache
def _types_match(types: tuple[type, ...]) -> bool:
    wanted: list[Any] = [field.type for field in fields(Record)]
    return len(types) == len(wanted) and all(
        # In the file's pages, a whole number of seconds is stored as an integer.
        issubclass(found, kind) or (found is int and issubclass(float, kind))
        for found, kind in zip(types, wanted, strict=True)
    )


@lru_cache(maxsize=4096)
def _daily_id_of(day: str) -> str:
    """Return the ID of a day's deal, or "" if nobody could have played on that date."""
    try:
        when = date.fromisoformat(day)
    except ValueError:
        return ""
    return daily_id(when) if when.year >= 1900 else ""


def _rules_played(history: History) -> list[Rules]:
    """Return the rules of the first move, and each rule set that was chosen after it."""
    steps = history.done
    opening = next(number for number, step in enumerate(steps) if step.moves)
    chosen = steps[opening - 1].rules if opening else None
    return [chosen or history.start.rules, *(step.rules for step in steps[opening:] if step.rules)]


def _write_step(step: Step) -> str:
    if step.rules:
        return f"={step.rules.id}"
    return ",".join(str(m) if m.slot is None else f"{m}@{m.slot}" for m in step.moves)


def _read_step(word: str) -> Step:
    if word.startswith("="):
        return Step(rules=parse_rules(word[1:]))
    return Step(tuple(map(_read_move, word.split(","))))


def _read_move(word: str) -> Move:
    notation, _, slot = word.rpartition("@")
    if notation and slot.isdecimal() and len(slot) <= 2:
        return replace(parse_move(notation), slot=int(slot))
    return parse_move(word)
