"""The calendar of daily deals, and the ways to write a month."""

from datetime import date

import pytest

from flowertui.model import InputError
from flowertui.results.calendar import parse_month
from tests.support.sessions import TODAY, win_by_demo
from tests.support.terminal import DOWN, LEFT, UP


@pytest.mark.slow
@pytest.mark.parametrize("size", [(46, 19), (100, 18)])
async def test_the_calendar_reopens_a_past_day_by_keys_and_by_clicks(start_app, size):
    player = await start_app(size=size)
    player.session.switcher.start_daily(date(2026, 12, 17))
    await win_by_demo(player.session)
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


@pytest.mark.slow
async def test_the_calendar_stops_at_today(start_app):
    player = await start_app()
    await player.type(":calendar\r>" + DOWN + "\r")
    assert player.game.history.deal.id == "20261225"


@pytest.mark.parametrize("text", ["nov", "November", "11", "2026-11", "2026/11"])
def test_a_month_as_people_write_it(text):
    assert parse_month(text, TODAY) == date(2026, 11, 1)


@pytest.mark.parametrize("text", ["13", "2027-01", "winter"])
def test_a_month_with_no_deals_is_refused(text):
    with pytest.raises(InputError, match=r"not a month|no daily deals"):
        parse_month(text, TODAY)


@pytest.mark.slow
@pytest.mark.parametrize("today", [date.min, date(1970, 1, 1), date(1999, 12, 31)], ids=str)
async def test_a_clock_before_the_first_daily_deal_gets_words(start_app, today):
    player = await start_app(today=today)
    for command in ("calendar", "calendar may", "daily", "daily yesterday"):
        await player.type(f":{command}\r")
        assert f"The clock says {today}, and daily deals begin on 2000-01-01" in player.screen
    await player.type(LEFT + "1f:stats\r")
    assert "Streak 0 days" in player.screen


@pytest.mark.slow
@pytest.mark.parametrize(
    ("today", "keys"), [(date(2000, 1, 1), f"{LEFT}{UP}<"), (date.max, f"{UP}>{DOWN}")], ids=str
)
async def test_the_calendar_stops_at_the_ends_of_time(start_app, today, keys):
    player = await start_app(today=today)
    await player.type(f":calendar\r{keys}\r")
    assert f"Daily {today}" in player.status


def test_a_month_by_name_is_never_before_the_first_daily_deal():
    with pytest.raises(InputError, match="no daily deals"):
        parse_month("november", date(2000, 3, 1))
