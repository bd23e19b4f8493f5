"""A host's leaderboard in plain mode."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from flowertui.model import InputError
from flowertui.results.backfill import BACKFILL_SECONDS
from flowertui.results.shortest_wins import measure_days
from flowertui.results.standings import (
    FIRST_ROWS_OF_YESTERDAY,
    day_in_words,
    day_lines,
    day_tables,
    month_lines,
    parse_period,
    why_empty,
)
from flowertui.results.streaks import ONE_DAY
from flowertui.session.session import Session
from flowertui.solver.task import SolverTask

_FIRST_ROWS = 20


def settle_question(session: Session) -> None:
    """If the arrival has asked about the player's wins, keep it from asking again.

    Only `show-wins` answers it, so a line that was typed ahead or piped in never does.
    """
    if session.arrival.has_asked:
        session.messages.say("Until you turn that on, nobody can. You stay ranked either way.")
        with suppress(InputError):  # then it is asked again next time
            session.ranking.hosts_board().set_shares_wins(False)


def read_out_board(
    session: Session, task: SolverTask, write: Callable[..., None], text: str
) -> None:
    """Write the standings of the day or month in `text`, or else today's and yesterday's best."""
    board, today = session.ranking.hosts_board(), session.today()
    day, is_month = parse_period(text, today)
    session.ranking.enter_wins()
    if is_month:
        write(*month_lines(board, day))
        return
    rows_by_day: dict[date, int | None] = (
        {day: None} if text else {today: _FIRST_ROWS, today - ONE_DAY: FIRST_ROWS_OF_YESTERDAY}
    )

    async def measure_and_write() -> None:
        with suppress(TimeoutError, InputError):  # a board that cannot be written can still be read
            async with asyncio.timeout(BACKFILL_SECONDS):
                async for _ in measure_days(board, session.client, rows_by_day):
                    pass
        try:
            write(*_lines(session, day, rows_by_day))
        except InputError as error:
            session.messages.say(str(error))

    task.start(measure_and_write)


def _lines(session: Session, day: date, rows_by_day: dict[date, int | None]) -> list[str]:
    ranking, today = session.ranking, session.today()
    board = ranking.hosts_board()
    tables = [table for each in rows_by_day for table in day_tables(board, each)]
    lines = []
    if not any(table.day == day for table in tables):
        lines += [day_in_words(day, today), f" {why_empty(board, day, today)}", ""]
    for table in tables:
        lines += day_lines(table, today, rows_by_day[table.day])
    if tables:
        when = "" if tables[0].day == today else f" {tables[0].day}"
        lines.append(f" 'watch NAME{when}' opens a win in review, which counts as help")
    if day == today:
        lines.append(f" {ranking.end_of_day()}")
    return [*lines, ranking.own_line(), *filter(None, [ranking.sharing_line()])]
