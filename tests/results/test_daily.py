"""The daily deal: hopeless days, the streak, and the calendar."""

from datetime import date

import pytest

from flowertui.dealer.review.reachable import reachable
from flowertui.dealer.timeslice import run_to_end
from flowertui.model import ORIGINAL, VENUS, InputError, parse_deal
from flowertui.results.calendar import parse_month
from flowertui.results.streaks import parse_day
from flowertui.solver import Limit
from flowertui.solver.most_home import most_home
from flowertui.solver.search.budget import Budget
from tests.support.sessions import TODAY, Seat
from tests.support.terminal import DOWN, LEFT, UP

HOPELESS = (7, 15, 16)  # under Original


def december(day):
    return date(2026, 12, day)


async def test_it_keeps_its_cards_and_is_headed_daily(sit):
    player = await sit("daily")
    await player.type()
    assert player.game.position == parse_deal("20261225").position
    assert ("Daily 2026-12-25" in player.status, player.app.screen) == (
        True,
        player.app.game_screen,
    )


@pytest.mark.parametrize("day", HOPELESS)
async def test_a_hopeless_day_says_so_at_the_start(sit, day):
    player = await sit("daily", "original", today=december(day))
    await player.type()
    assert "Today's deal cannot be won" in player.screen
    await player.type(DOWN + "\r")
    assert (player.game.rules, player.game.history.deal.id) == (VENUS, f"202612{day:02}")
    assert not player.session.autosave.record.helped


async def test_the_offer_never_takes_keys_from_a_player_who_has_begun(sit):
    player = await sit(today=december(15), rules="original")
    await player.press(":default original\r")
    player.solver.gate.clear()
    await player.press(":daily\r2f")
    player.solver.gate.set()
    await player.type()
    assert player.app.screen is player.app.game_screen
    assert "cannot be won under Original rules" in player.screen


@pytest.mark.parametrize("day", HOPELESS)
async def test_the_goal_is_the_most_cards_that_can_go_home_and_can_be_reached(home, day):
    position = parse_deal("daily", december(day)).position
    best = run_to_end(reachable(position, ORIGINAL)).most_home
    line = most_home(position, ORIGINAL, Budget(Limit(states=30_000), lambda: False))
    async with Seat(home, "daily", ORIGINAL, december(day)) as seat:
        await seat.session.wait_idle()
        assert seat.session.daily.progress == f"Home 0 of {best}"
        assert "Goal reached" in await seat.ask(" ".join(map(str, line)))
        assert f"(Original), {best} of {best} home" in await seat.ask("undo", "calendar")


async def win_on(seat, *days):
    for day in days:
        seat.today = december(day)
        await seat.ask("daily", "demo")
        assert seat.game.position.is_won


async def test_hopeless_days_break_no_streak_even_if_they_were_never_opened(home):
    async with Seat(home, rules=ORIGINAL) as seat:
        seat.type("default original")
        await win_on(seat, 14, 17)
        assert "Streak 2 days, longest 2" in await seat.ask("calendar")
        await win_on(seat, 19)
        assert "Streak 1 day, longest 2" in await seat.ask("calendar")


async def test_under_rules_that_could_have_won_them_the_same_days_do_break_it(home):
    async with Seat(home) as seat:
        await win_on(seat, 14, 17)
        assert "Streak 1 day, longest 1" in await seat.ask("calendar")


async def test_a_day_won_later_is_shown_apart_and_mends_no_streak(home):
    async with Seat(home) as seat:
        await win_on(seat, 23, 25)
        lines = (await seat.ask("daily yesterday", "demo", "calendar")).splitlines()
    standings = [line.partition(" in ")[0] for line in lines[1:4]]
    assert standings == ["2026-12-23: won", "2026-12-24: won later", "2026-12-25: won"]
    assert lines[4] == "Streak 1 day, longest 1"


@pytest.mark.parametrize("size", [(46, 19), (100, 18)])
async def test_the_calendar_reopens_a_past_day_by_keys_and_by_clicks(sit, size):
    player = await sit(size=size)
    await player.type(":daily 17\r:demo\r")
    await player.type(":daily\r", ":calendar\r")
    assert "17+" in player.screen
    await player.type(UP + LEFT)
    assert "Won later in" in player.screen
    await player.type("\r")
    assert (player.game.history.deal.id, player.game.position.is_won) == ("20261217", True)
    await player.type(":calendar\r")
    for words in ("‹", "30", "30"):
        await player.click(words)
    assert "Daily 2026-11-30" in player.status


async def test_the_calendar_stops_at_today(sit):
    player = await sit()
    await player.type(":calendar\r>" + DOWN + "\r")
    assert player.game.history.deal.id == "20261225"


@pytest.mark.parametrize("text", ["7", "07", "2026-12-07", "2026/12/7", "2026.12.07", "20261207"])
def test_a_day_as_people_write_it(text):
    assert parse_day(text, TODAY) == december(7)


@pytest.mark.parametrize("text", ["26", "0", "7/12/2026", "1999-12-31", "soon", "9" * 30 + "-1-1"])
def test_a_day_with_no_deal_is_refused(text):
    with pytest.raises(InputError, match=r"not a day|no daily deal"):
        parse_day(text, TODAY)


@pytest.mark.parametrize("text", ["nov", "November", "11", "2026-11", "2026/11"])
def test_a_month_as_people_write_it(text):
    assert parse_month(text, TODAY) == date(2026, 11, 1)


@pytest.mark.parametrize("text", ["13", "2027-01", "winter"])
def test_a_month_with_no_deals_is_refused(text):
    with pytest.raises(InputError, match=r"not a month|no daily deals"):
        parse_month(text, TODAY)
