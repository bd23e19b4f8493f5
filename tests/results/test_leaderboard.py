"""Which wins go on the day's board, and how the player sees it."""

import re
from datetime import timedelta

import pytest

from flowertui.storage.leaderboard import Leaderboard
from tests.support.sessions import TODAY, Seat, daily_win


def join(session, home, player="rose"):
    """Give the session a leaderboard, as a host does, and return it."""
    session.ranking.board = Leaderboard(home / "board.sqlite3", player)
    session.is_hosted = True
    return session.ranking.board


async def test_a_win_waits_for_a_name_and_a_name_can_be_dropped(home):
    async with Seat(home) as seat:
        board = join(seat.session, home)
        seat.type("default master", "daily", *daily_win()[:-1])
        seat.time += 75
        assert "'name' puts you on the day's board" in seat.type(daily_win()[-1])
        assert board.standings(TODAY) == []
        assert seat.type("name Rose") == "On the day's board you are Rose"
        assert seat.session.ranking.board_lines() == [
            "Today, Master's",
            "  >1.  52 moves   1:15  Rose",
        ]
        seat.type("name -")
        assert board.standings(TODAY) == []


@pytest.mark.parametrize(
    "lines",
    [
        ["daily", "verdict on", "verdict off", *daily_win()],
        ["daily", daily_win()[0], "verdict on", "verdict off", "deal daily", *daily_win()],
        ["daily", daily_win()[0], "rules moon", "rules master", *daily_win()[1:]],
        ["deal 20261224", *daily_win(TODAY - timedelta(1))],
        ["deal 20261226", *daily_win(TODAY + timedelta(1))],
    ],
    ids=["helped", "helped in another try", "rules changed", "yesterday's", "tomorrow's"],
)
async def test_wins_that_are_not_ranked(home, lines):
    async with Seat(home) as seat:
        board = join(seat.session, home)
        seat.type("name Rose", "default master", *lines)
        assert seat.game.position.is_won
        assert not any(board.standings(TODAY + timedelta(days)) for days in (-1, 0, 1))


async def test_only_a_win_on_the_day_itself_is_ranked(home):
    tomorrow = TODAY + timedelta(1)
    async with Seat(home) as seat:
        board = join(seat.session, home)
        seat.type("name Rose", "default master", "deal 20261226", *daily_win(tomorrow))
        seat.type("daily", *daily_win()[:-1])
        seat.today = tomorrow
        seat.type(daily_win()[-1], "daily", "undo", "redo", "deal daily", *daily_win(tomorrow))
        assert seat.game.position.is_won
        assert board.standings(TODAY) == board.standings(tomorrow) == []


async def test_a_board_that_is_damaged_or_absent_costs_only_a_message(home):
    async with Seat(home) as seat:
        assert "Only a host keeps a day's board" in seat.type("name Rose")
        join(seat.session, home)
        (home / "board.sqlite3").write_text("not a database, though long enough to be looked at")
        assert "cannot be reached" in seat.type("default master", "daily", *daily_win())
        assert seat.session.autosave.record.is_won


@pytest.mark.slow
async def test_the_screen_shows_a_name_as_text_and_fits_a_phone(sit, home):
    player = await sit(size=(46, 19))
    board = join(player.session, home)
    board.take_name("[@click=x]W[/]WW")
    board.enter(TODAY, "venus", 187, 6000)
    await player.type(":board\r")
    assert ">1. 187 moves 100:00  [@click=x]W[/]WW" in player.screen


@pytest.mark.slow
async def test_a_wide_name_keeps_to_its_row(sit, home):
    player = await sit(size=(46, 19))
    board = join(player.session, home)
    board.take_name("花" * 16)
    board.enter(TODAY, "venus", 187, 6000)
    await player.type(":board\r")
    assert re.search(r"187 moves 100:00  花[花 ]*…", player.screen)
