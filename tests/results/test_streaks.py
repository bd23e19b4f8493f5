"""Streaks of daily wins, and the ways to write a day."""

import re
from datetime import date

import pytest

from flowertui.model import MASTER, ORIGINAL, InputError
from flowertui.results.backfill import solve_missed_days
from flowertui.results.streaks import daily_streaks, parse_day
from tests.support.sessions import TODAY, HeadlessPlayer, daily_win, win_by_demo


def december(day):
    return date(2026, 12, day)


async def win_on(seat, *days):
    for day in days:
        seat.today = december(day)
        await seat.ask("daily")
        await win_by_demo(seat.session)


@pytest.mark.slow
async def test_hopeless_days_break_no_streak_even_if_they_were_never_opened(home):
    async with HeadlessPlayer(home, rules=ORIGINAL) as seat:
        seat.type("default original")
        await win_on(seat, 14, 17)
        assert "Streak 2 days, longest 2" in await seat.ask("calendar")
        await win_on(seat, 19)
        assert "Streak 1 day, longest 2" in await seat.ask("calendar")


@pytest.mark.slow
async def test_under_rules_that_could_have_won_them_the_same_days_do_break_it(home):
    async with HeadlessPlayer(home) as seat:
        await win_on(seat, 14, 17)
        assert "Streak 1 day, longest 1" in await seat.ask("calendar")


@pytest.mark.slow
async def test_a_day_won_later_is_shown_apart_and_mends_no_streak(home):
    async with HeadlessPlayer(home) as seat:
        await win_on(seat, 17, 19)
        lines = (await seat.ask("daily yesterday", "demo", "calendar")).splitlines()
    standings = [line.partition(" in ")[0] for line in lines[1:4]]
    assert standings == ["2026-12-17: won", "2026-12-18: won later", "2026-12-19: won"]
    assert lines[4] == "Streak 1 day, longest 1"


async def test_a_streak_reads_one_win_of_a_day_that_was_won_twice(home):
    async with HeadlessPlayer(home, rules=MASTER) as seat:
        seat.type("default master", "daily", *daily_win(), "restart", *daily_win())
        store = seat.session.store
        wins = [record.id for record in store.played() if record.is_won]
        assert len(wins) == 2
        assert [record.id for record in store.daily_wins()] == [max(wins)]


@pytest.mark.slow
async def test_a_streak_lasts_until_a_whole_day_is_missed(home):
    async with HeadlessPlayer(home, rules=MASTER) as seat:
        seat.type("default master")  # whose wins need no search
        await win_on(seat, 20, 21, 22, 24, 25)
        played = seat.session.store.played()
    assert daily_streaks(played, december(25)) == (2, 3)
    assert daily_streaks(played, december(26)) == (2, 3)
    assert daily_streaks(played, december(27)) == (0, 3)


@pytest.mark.slow
async def test_a_daily_win_has_a_line_to_share(start_app):
    player = await start_app(None)
    for day in (17, 18):
        player.today = december(day)
        player.session.switcher.start_daily()
        await win_by_demo(player.session)
    await player.press(":deal 3\r:daily\r")
    assert "You have won today's deal" in player.screen
    await player.press(":share\r")
    line = r"flowertui daily 2026-12-18 \(Venus\): won in \d+ moves, 0:00, with help, streak 2"
    assert re.fullmatch(line + r", par \d+, (gentle|fair|hard|fierce)", player.clipboard)
    assert player.clipboard in " ".join(player.screen.split())


@pytest.mark.parametrize("text", ["7", "07", "2026-12-07", "2026/12/7", "2026.12.07", "20261207"])
def test_a_day_as_people_write_it(text):
    assert parse_day(text, TODAY) == december(7)


@pytest.mark.parametrize("text", ["26", "0", "7/12/2026", "1999-12-31", "soon", "9" * 30 + "-1-1"])
def test_a_day_with_no_deal_is_refused(text):
    with pytest.raises(InputError, match=r"not a day|no daily deal"):
        parse_day(text, TODAY)


async def test_a_win_on_the_last_day_that_a_clock_can_give_breaks_nothing(home):
    async with HeadlessPlayer(home, "daily", MASTER, date.max) as seat:
        seat.type(*daily_win(date.max))
        days = solve_missed_days(seat.session.store, seat.solver, date.max)
        assert [day async for day in days] == []
