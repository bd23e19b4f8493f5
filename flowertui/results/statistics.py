"""What the saved games add up to. Each game is one row, so it can only ever count once."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from flowertui.model.grades import GRADES
from flowertui.model.rules import RULE_SETS
from flowertui.solver import Verdict
from flowertui.storage.record import Record


class Apart(NamedTuple):
    played: int
    won: int


class AtGrade(NamedTuple):
    played: int
    won: int
    won_with_help: int
    over_par: float | None  # the mean, over wins without help


class Tally(NamedTuple):
    """One rule set's results. The field names are the keys of `flowertui stats --json`."""

    played: int
    won: int
    won_with_help: int
    lost_from_start: int
    streak: int
    best_streak: int
    best_seconds: float | None
    fewest_moves: int | None
    easy: Apart
    rules_changed: Apart
    grades: dict[str, AtGrade]

    def as_json(self) -> dict[str, object]:
        flat = {k: v._asdict() if isinstance(v, Apart) else v for k, v in self._asdict().items()}
        return flat | {"grades": {grade: each._asdict() for grade, each in self.grades.items()}}


def tallies(records: Sequence[Record]) -> dict[str, Tally]:
    return {rules: _tally([r for r in records if r.played_rules == rules]) for rules in RULE_SETS}


def _tally(records: list[Record]) -> Tally:
    easy = [r for r in records if r.is_easy]
    changed = [r for r in records if r.rules_changed and not r.is_easy]
    games = [r for r in records if not r.is_easy and not r.rules_changed]
    wins = [r for r in games if r.is_won and not r.helped]
    whole = [r for r in wins if r.deal]  # a board may have begun one move from the end
    # Helped wins and hopeless deals neither add to a streak nor end one; nor does the newest
    # game, which may still be in play.
    run = [
        r.is_won
        for r in games
        if (not r.helped if r.is_won else not _is_hopeless(r) and r is not records[-1])
    ]
    streaks = [len(list(group)) if won else 0 for won, group in groupby(run)] or [0]
    return Tally(
        played=len(games),
        won=len(wins),
        won_with_help=_won(games) - len(wins),
        lost_from_start=len(list(filter(_is_hopeless, games))),
        streak=streaks[-1],
        best_streak=max(streaks),
        best_seconds=min((round(r.won_seconds or 0, 1) for r in whole), default=None),
        fewest_moves=min((r.won_moves or 0 for r in whole), default=None),
        easy=Apart(len(easy), _won(easy)),
        rules_changed=Apart(len(changed), _won(changed)),
        grades={grade: _at_grade([r for r in games if r.grade == grade]) for grade in GRADES},
    )


def _at_grade(games: list[Record]) -> AtGrade:
    over = [(r.won_moves or 0) - (r.par or 0) for r in games if r.is_won and not r.helped]
    mean = round(sum(over) / len(over), 1) if over else None
    return AtGrade(len(games), len(over), _won(games) - len(over), mean)


def _won(games: Sequence[Record]) -> int:
    return len([game for game in games if game.is_won])


def _is_hopeless(record: Record) -> bool:
    return record.start_verdict == Verdict.LOST.value
