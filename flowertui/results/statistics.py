"""What the saved games add up to. Each game is one row, so it can only ever count once."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date
from itertools import groupby
from typing import NamedTuple

from flowertui.model import InputError, parse_board, parse_rules
from flowertui.model.grades import GRADES
from flowertui.model.rules import RULE_SETS
from flowertui.results.streaks import judged_gaps
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority, Request, SolverClient
from flowertui.solver.request import Question
from flowertui.solver.result import rating_in
from flowertui.storage.day_record import Day
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record

CHECKING_SECONDS = 8
_CHECK = Limit(states=60_000)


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


async def check_starts(
    store: GameStore,
    client: SolverClient,
    *,
    today: date | None = None,
    skip: str | None = None,
    progress: Callable[[], None] = lambda: None,
    seconds: float | None = CHECKING_SECONDS,
) -> None:
    """Asks, once for each game, whether it ever could have been won, and what its grade is.

    Given `today`, the daily deals that were missed before it are asked about too.
    `skip` is a board to leave unchecked. Games not reached in `seconds` are left to the next time.
    """
    next_report, has_news = 0.0, False
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            async for _ in _findings(store, client, today, skip):
                began = time.monotonic()
                has_news = began < next_report
                if not has_news:
                    progress()
                    # Adding up a great many games is slow, and must leave time for keys.
                    next_report = began + 10 * (time.monotonic() - began)
    if has_news:
        progress()


async def _findings(
    store: GameStore, client: SolverClient, today: date | None, skip: str | None
) -> AsyncIterator[object]:
    """Those that change the totals come first."""
    async for record, request in _requests(store.unchecked(), skip, _CHECK, Question.VERDICT):
        result = await client.solve(request)
        if result.verdict is not Verdict.UNKNOWN or result.states:  # else the solver never ran
            store.set_start_verdict(record, result.verdict.value)
            if record.is_daily and result.verdict is Verdict.LOST:
                store.days.keep(Day(date.fromisoformat(record.day), request.rules.id, "lost"))
            yield record
    if today:
        async for day in judged_gaps(store, client, today):
            yield day
    async for record, request in _requests(store.ungraded(), skip, Limit(), Question.GRADE):
        if rating := rating_in(await client.solve(request)):
            store.set_rating(record, rating)
            yield record


async def _requests(
    games: Iterable[Record], skip: str | None, limit: Limit, question: Question
) -> AsyncIterator[tuple[Record, Request]]:
    for record in games:
        await asyncio.sleep(0)  # so that the time can run out among games that are passed over
        if record.is_easy or record.board == skip:
            continue
        try:
            position, rules = parse_board(record.board), parse_rules(record.played_rules or "")
        except InputError:
            continue
        yield record, Request(position, rules, limit, Priority.BACKGROUND, question=question)
