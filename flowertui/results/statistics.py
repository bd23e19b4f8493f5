"""This module adds up the saved games. Each game is one record, so it can only count once."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from flowertui.model.grades import GRADES
from flowertui.model.rules import RULE_SETS
from flowertui.results.trend import RECENT_WINS, trend_of
from flowertui.solver import Verdict
from flowertui.storage.record import Record


class PlayedAndWon(NamedTuple):
    """The counts for a kind of game that is kept out of the main figures."""

    played: int
    won: int


class GradeTally(NamedTuple):
    """The results of one rule set's games at one grade."""

    played: int
    won: int
    won_with_help: int
    over_par: float | None  # the mean number of moves over par, in wins without help


class WasteTally(NamedTuple):
    """The waste in one rule set's wins of numbered deals without help."""

    proven: int  # the wins whose waste is known exactly
    unproven: int
    recent: list[int]  # the waste of the latest proven wins, oldest first

    def as_json(self) -> dict[str, object]:
        trend = trend_of(self.recent)
        return self._asdict() | {"trend": trend and trend._asdict()}


class Tally(NamedTuple):
    """The results under one rule set. The field names are the keys of `flowertui stats --json`."""

    played: int
    won: int
    won_with_help: int
    lost_from_start: int
    streak: int
    best_streak: int
    best_seconds: float | None
    fewest_moves: int | None
    easy: PlayedAndWon
    rules_changed: PlayedAndWon
    grades: dict[str, GradeTally]
    perfect: int
    waste: WasteTally

    def as_json(self) -> dict[str, object]:
        flat = {
            k: v._asdict() if isinstance(v, PlayedAndWon) else v for k, v in self._asdict().items()
        }
        grades = {grade: each._asdict() for grade, each in self.grades.items()}
        return flat | {"grades": grades, "waste": self.waste.as_json()}


def tallies(records: Sequence[Record]) -> dict[str, Tally]:
    """Return the tally of every rule set, by its ID. `records` are in order, oldest first."""
    return {rules: _tally([r for r in records if r.played_rules == rules]) for rules in RULE_SETS}


def _tally(records: list[Record]) -> Tally:
    easy = [r for r in records if r.is_easy]
    changed = [r for r in records if r.rules_changed and not r.is_easy]
    games = [r for r in records if not r.is_easy and not r.rules_changed]
    wins = [r for r in games if r.is_won and not r.helped]
    # A game from a board file sets no record, since it may have begun one move from the end.
    dealt_wins = [r for r in wins if r.deal]
    wastes = [waste.at_least for r in dealt_wins if (waste := r.waste) and waste.is_exact]
    # Helped wins and hopeless deals neither add to a streak nor end one; nor does the newest
    # game, which may still be in play.
    outcomes = [
        r.is_won
        for r in games
        if (not r.helped if r.is_won else not _is_hopeless(r) and r is not records[-1])
    ]
    streaks = [len(list(group)) if won else 0 for won, group in groupby(outcomes)] or [0]
    return Tally(
        played=len(games),
        won=len(wins),
        won_with_help=_count_wins(games) - len(wins),
        lost_from_start=sum(map(_is_hopeless, games)),
        streak=streaks[-1],
        best_streak=max(streaks),
        best_seconds=min((round(r.won_seconds or 0, 1) for r in dealt_wins), default=None),
        fewest_moves=min((r.won_moves or 0 for r in dealt_wins), default=None),
        easy=PlayedAndWon(len(easy), _count_wins(easy)),
        rules_changed=PlayedAndWon(len(changed), _count_wins(changed)),
        grades={grade: _grade_tally([r for r in games if r.grade == grade]) for grade in GRADES},
        perfect=wastes.count(0),
        waste=WasteTally(len(wastes), len(dealt_wins) - len(wastes), wastes[-RECENT_WINS:]),
    )


def _grade_tally(games: list[Record]) -> GradeTally:
    over = [(r.won_moves or 0) - (r.par or 0) for r in games if r.is_won and not r.helped]
    mean = round(sum(over) / len(over), 1) if over else None
    return GradeTally(len(games), len(over), _count_wins(games) - len(over), mean)


def _count_wins(games: Sequence[Record]) -> int:
    return sum(game.is_won for game in games)


def _is_hopeless(record: Record) -> bool:
    return record.start_verdict == Verdict.LOST.value
