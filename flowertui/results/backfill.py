"""This module asks the solver for the verdicts, grades and shortest wins of past games."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date

from flowertui.model import InputError, Move, Rules, parse_board, parse_deal, parse_rules
from flowertui.model.deals import daily_id
from flowertui.model.waste import ShortestWin
from flowertui.results.streaks import ONE_DAY
from flowertui.solver.client import Priority, Request, SolverClient
from flowertui.solver.request import Question
from flowertui.solver.result import Limit, Verdict, rating_in
from flowertui.solver.verify import cards_out
from flowertui.storage.day_record import DayRecord
from flowertui.storage.games import GameStore
from flowertui.storage.record import Record

BACKFILL_SECONDS = 8
_VERDICT_LIMIT = Limit(states=60_000)
# Its time is less than BACKFILL_SECONDS, so that even an undecided day is stored before the end.
_MISSED_DAY_LIMIT = Limit(states=200_000, seconds=6)
# Its time is short for the same reason, and so that one hard deal leaves time for others.
_SHORTEST_WIN_LIMIT = Limit(states=1_000_000, seconds=4)


async def backfill_verdicts(
    store: GameStore,
    client: SolverClient,
    *,
    today: date | None = None,
    skip: str | None = None,
    progress: Callable[[], None] = lambda: None,
    seconds: float | None = BACKFILL_SECONDS,
) -> None:
    """Find out, once for each saved game, its deal's verdict, its grade and, if won, its waste.

    If `today` is given, the daily deals that were missed before it are solved too. `skip` is a
    board to leave unchecked. `progress` is called after new results are stored. Games that are not
    reached within `seconds` are left for the next call.
    """
    next_report = 0.0
    is_report_owed = False
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            async for _ in _solve_all(store, client, today, skip):
                began = time.monotonic()
                is_report_owed = began < next_report
                if not is_report_owed:
                    progress()
                    # Reporting on many games is slow. It gets a tenth of the time at most, so
                    # that keys are still answered.
                    next_report = began + 10 * (time.monotonic() - began)
    if is_report_owed:
        progress()


async def _solve_all(
    store: GameStore, client: SolverClient, today: date | None, skip: str | None
) -> AsyncIterator[object]:
    """Store each missing result, and yield after each. Those that change a total come first."""
    async for record, request in _requests(
        store.unchecked(), skip, _VERDICT_LIMIT, Question.VERDICT
    ):
        result = await client.solve(request)
        if result.verdict is not Verdict.UNKNOWN or result.states:  # else the solver never ran
            store.set_start_verdict(record, result.verdict.value)
            if record.is_daily and result.verdict is Verdict.LOST:
                store.days.save(
                    DayRecord(date.fromisoformat(record.day), request.rules.id, Verdict.LOST.value)
                )
            yield record
    if today:
        async for day in solve_missed_days(store, client, today):
            yield day
    async for record, request in _requests(store.ungraded(), skip, Limit(), Question.GRADE):
        if rating := rating_in(await client.solve(request)):
            store.set_rating(record, rating)
            yield record
    async for record, request in _requests(
        store.unmeasured(), skip, _SHORTEST_WIN_LIMIT, Question.VERDICT
    ):
        result = await client.solve(replace(request, shortest=True, known_line=_line_of(record)))
        won_moves, cards = record.won_moves or 0, cards_out(request.position)
        shortest = ShortestWin(min(won_moves, result.length or won_moves), result.at_least or cards)
        # A proof may need no states. With neither, the solver never ran.
        if result.states or shortest.at_least > cards or shortest.known == cards:
            store.set_shortest_win(record, shortest)
            yield record


def _line_of(record: Record) -> tuple[Move, ...]:
    """Return the moves of a game, for a search to start from. It ignores them unless they win."""
    try:
        steps = record.replay().steps
    except InputError:
        return ()
    return tuple(replace(move, slot=None) for step in steps for move in step.moves)


async def _requests(
    games: Iterable[Record], skip: str | None, limit: Limit, question: Question
) -> AsyncIterator[tuple[Record, Request]]:
    """Yield a request about the start of each game, except easy deals and unreadable records."""
    for record in games:
        await asyncio.sleep(0)  # lets the timeout fire even while every game is being skipped
        if record.is_easy or record.board == skip:
            continue
        try:
            position, rules = parse_board(record.board), parse_rules(record.played_rules or "")
        except InputError:
            continue
        yield record, Request(position, rules, limit, Priority.BACKGROUND, question=question)


async def solve_missed_days(
    store: GameStore, client: SolverClient, today: date
) -> AsyncIterator[DayRecord]:
    """Solve the daily deals whose absence would end a streak, and yield the record of each.

    The gap after each win is searched, latest win first, until a day is not proven lost. The player
    may never have opened these days, so they are solved under the rules of that win.
    """
    won = {date.fromisoformat(r.day): r.played_rules or r.rules for r in store.daily_wins()}
    lost = store.days.lost()
    for day in sorted(won, reverse=True):
        # If the win used gentler rules because the day was hopeless, go by the harder ones.
        rules = parse_rules(lost[day].rules if day in lost else won[day])
        while day < today and (day := day + ONE_DAY) < today and day not in won:
            if day in lost:
                continue
            if store.days.find(day, rules.id):
                break
            solved = await solve_daily(store, client, day, rules, _MISSED_DAY_LIMIT)
            yield solved
            if not solved.is_lost:
                break


async def solve_daily(
    store: GameStore, client: SolverClient, day: date, rules: Rules, limit: Limit
) -> DayRecord:
    """Solve the daily deal of `day`, and store the verdict unless the solver failed to run."""
    position = parse_deal(daily_id(day)).position
    result = await client.solve(Request(position, rules, limit, Priority.BACKGROUND))
    solved = DayRecord(day, rules.id, result.verdict.value)
    if result.verdict is not Verdict.UNKNOWN or result.states:  # else the solver never ran
        store.days.save(solved)
    return solved
