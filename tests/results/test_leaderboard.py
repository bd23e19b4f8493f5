"""Which wins go on the day's board, and how the player sees it."""

import re
from datetime import datetime, timedelta

import pytest

from flowertui.model import MASTER
from flowertui.model.game_code import parse_code
from flowertui.model.waste import ShortestWin
from flowertui.results import leaderboard
from flowertui.storage.leaderboard import Leaderboard
from tests.support.sessions import TODAY, HeadlessPlayer, daily_win
from tests.support.waiting import until


def join(session, home, player="rose"):
    """Give the session a leaderboard, as a host does, and return it."""
    session.ranking.board = Leaderboard(home / "board.sqlite3", player)
    session.is_hosted = True
    return session.ranking.board


async def test_a_win_waits_for_a_name_and_a_name_can_be_dropped(home):
    async with HeadlessPlayer(home) as seat:
        board = join(seat.session, home)
        seat.type("default master", "daily", *daily_win()[:-1])
        seat.time += 75
        assert "'name' puts you on the day's board" in seat.type(daily_win()[-1])
        assert board.standings(TODAY) == []
        assert seat.type("name Rose").split("\n") == [
            "On the day's board you are Rose",
            "Others can open your wins ('show-wins off')",
        ]
        assert board.standings(TODAY) == [("master", "Rose", 52, 75, True)]
        seat.type("name -")
        assert board.standings(TODAY) == []


TOMORROW = TODAY + timedelta(1)
WIN = daily_win()


def entries(board, day=TODAY):
    return [(row.rules, row.moves, row.seconds) for row in board.standings(day)]


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        (["daily", "verdict on", "verdict off", *WIN], "had help with these cards"),
        (["daily", WIN[0], "verdict on", "verdict off", "deal daily", *WIN], "had help"),
        (["daily", "rules moon", "verdict on", "verdict off", "undo", *WIN], "had help"),
        (["daily", WIN[0], "rules moon", "rules master", *WIN[1:]], "the rules changed"),
        (["deal 20261224", *daily_win(TODAY - timedelta(1))], "its day is over"),
    ],
    ids=["helped", "in another try", "under other rules", "rules changed", "yesterday's"],
)
async def test_a_win_that_is_not_ranked_is_told_why(home, lines, why):
    async with HeadlessPlayer(home) as seat:
        board = join(seat.session, home)
        said = seat.type("name Rose", "default master", *lines)
        assert said.startswith("You won! Not ranked") and why in said
        assert not any(board.standings(TODAY + timedelta(days)) for days in (-1, 0, 1))


async def test_a_guest_is_told_why_too_and_other_deals_get_no_word(home):
    async with HeadlessPlayer(home) as seat:
        join(seat.session, home, player=None)
        assert "Guests are not ranked" in seat.type("default master", "daily", *WIN)
        assert seat.type("deal 20261226", *daily_win(TOMORROW)) == ""


async def test_only_the_first_win_is_ranked_and_undo_and_redo_make_no_other(home):
    async with HeadlessPlayer(home) as seat:
        board = join(seat.session, home)
        seat.type("name Rose", "default master", "daily", *WIN)
        assert seat.type("undo", "redo") == ""
        seat.time += 5
        assert "only your first win" in seat.type("restart", *WIN)
        assert entries(board) == [("master", 52, 0)]


async def test_a_win_across_midnight_is_not_ranked(home):
    async with HeadlessPlayer(home) as seat:
        board = join(seat.session, home)
        seat.type("name Rose", "default master", "daily", *WIN[:-1])
        seat.today = TOMORROW
        assert "that day ended before you won" in seat.type(WIN[-1])
        assert entries(board) == entries(board, TOMORROW) == []


@pytest.mark.parametrize("early", [daily_win(TOMORROW)[:1], daily_win(TOMORROW)], ids=len)
@pytest.mark.parametrize("again", [["undo"] * 52, ["restart"]], ids=["undone", "restarted"])
async def test_a_deal_played_before_its_day_is_not_ranked(home, early, again):
    async with HeadlessPlayer(home) as seat:
        board = join(seat.session, home)
        seat.type("name Rose", "default master", "deal 20261226", *early)
        seat.today = TOMORROW
        seat.type("daily", *again, *daily_win(TOMORROW))
        assert seat.game.position.is_won
        assert entries(board, TOMORROW) == []


async def test_a_games_day_is_that_of_its_first_move(home):
    async with HeadlessPlayer(home, "20261226", MASTER):
        pass
    async with HeadlessPlayer(home, "daily", MASTER, TOMORROW) as seat:
        board = join(seat.session, home)
        seat.type("name Rose", *daily_win(TOMORROW))
        assert seat.session.autosave.record.is_daily
        assert entries(board, TOMORROW) == [("master", 52, 0)]


async def test_the_time_of_all_tries_is_ranked_even_of_one_that_only_looked(home):
    async with HeadlessPlayer(home, "daily", MASTER, laughing_flowers=False) as seat:
        board = join(seat.session, home)
        seat.time += 7
        seat.type("name Rose", "default master", "deal 3", "deal daily", WIN[0])
        seat.time += 100
        seat.type("restart", "laughing on")
        seat.time += 3
        seat.type(*WIN)
        assert entries(board) == [("master", 52, 110)]
        assert seat.session.autosave.record.won_seconds == 3


@pytest.mark.parametrize("when", ["in play", "on leaving", "on return", "the next day"])
async def test_an_entry_that_fails_is_tried_again(home, monkeypatch, when):
    monkeypatch.setattr(leaderboard, "_RETRY_SECONDS", 0.01 if when == "in play" else 3600)
    file = home / "board.sqlite3"
    async with HeadlessPlayer(home, "daily", MASTER) as seat:
        board = join(seat.session, home)
        seat.type("name Rose", *WIN[:-1])
        sound = file.read_bytes()
        file.write_text("not a database, though long enough to be looked at")
        assert "will be entered when it can be" in seat.type(WIN[-1])
        if when in ("in play", "on leaving"):
            file.write_bytes(sound)
        if when == "in play":
            await until(lambda: entries(board))
    if when in ("on return", "the next day"):
        file.write_bytes(sound)
        later = HeadlessPlayer(home, "3", today=TOMORROW if when == "the next day" else TODAY)
        join(later.session, home)
        async with later:
            pass
    assert entries(board) == [("master", 52, 0)]


@pytest.mark.parametrize("is_mended_in_time", [True, False])
async def test_a_late_entry_has_the_winning_moves_or_none(home, is_mended_in_time):
    file = home / "board.sqlite3"
    async with HeadlessPlayer(home, "daily", MASTER) as seat:
        board = join(seat.session, home)
        seat.type("name Rose", *WIN[:-1])
        sound = file.read_bytes()
        file.write_text("not a database, though long enough to be looked at")
        seat.type(WIN[-1], "undo", WIN[-1].replace("-f", "-1"), WIN[-1])
        assert seat.game.position.is_won and seat.moves == 53
        if is_mended_in_time:
            file.write_bytes(sound)
    if not is_mended_in_time:
        file.write_bytes(sound)
    later = HeadlessPlayer(home, "3", today=TODAY + timedelta(9))
    join(later.session, home)
    async with later:
        await later.session.wait_idle()
    code, _ = board.moves_of(TODAY, "master", "Rose")
    moves = code and [str(move) for step in parse_code(code).steps for move in step.moves]
    assert moves == (WIN if is_mended_in_time else None)


async def test_a_win_too_long_for_a_code_is_ranked_without_its_moves(home, monkeypatch):
    monkeypatch.setattr("flowertui.model.game_code.MAX_MOVES", 51)
    async with HeadlessPlayer(home, "daily", MASTER) as seat:
        board = join(seat.session, home)
        assert "place 1 of 1" in seat.type("name Rose", *WIN)
        assert board.moves_of(TODAY, "master", "Rose") == (None, True)


async def test_the_search_after_any_win_of_a_daily_deal_is_shared(home):
    async with HeadlessPlayer(home, "daily", MASTER) as seat:
        board = join(seat.session, home, player=None)
        seat.type(*WIN)
        await seat.session.wait_idle()
        assert board.shortest_wins(TODAY) == {"master": ShortestWin(52, 52)}


async def test_only_joining_or_saying_so_shows_a_players_wins(home):
    async with HeadlessPlayer(home) as seat:
        board = join(seat.session, home)
        board.take_name("Rose")  # as on a board of format 1, or by the host
        seat.type("name Rosa", "show-wins")
        assert "not on or off" in seat.type("show-wins maybe")
        assert board.shares_wins() is None
        assert "Others can open" in seat.type("show-wins ON") and board.shares_wins()
        assert "Nobody can open" in seat.type("show-wins off", "name -", "name Rose")
        assert board.shares_wins() is False


async def test_the_board_says_when_the_day_ends(home):
    async with HeadlessPlayer(home) as seat:
        join(seat.session, home)
        seat.session.ranking.wall_clock = lambda: datetime(2026, 12, 25, 18, 48)
        assert seat.session.ranking.end_of_day().startswith("Today ends in 5 h 12 min, at")


async def test_a_board_that_is_damaged_or_absent_costs_only_a_message(home):
    async with HeadlessPlayer(home) as seat:
        assert "Only a host keeps a day's board" in seat.type("name Rose")
        join(seat.session, home)
        (home / "board.sqlite3").write_text("not a database, though long enough to be looked at")
        assert "cannot be reached" in seat.type("default master", "daily", *daily_win())
        assert seat.session.autosave.record.is_won


@pytest.mark.slow
async def test_the_screen_shows_a_name_as_text_and_fits_a_phone(start_app, home):
    player = await start_app(size=(46, 19))
    board = join(player.session, home)
    board.take_name("[@click=x]W[/]WW")
    board.set_shares_wins(True)
    board.add_shortest_win(TODAY, "venus", ShortestWin(187, 60))
    board.enter(TODAY, "venus", 187, 6000)
    await player.type(":board\r")
    assert ">1.  187   +0? 100:00  [@click=x]W[/]WW" in player.screen


@pytest.mark.slow
async def test_a_wide_name_is_shown_whole_under_its_figures(start_app, home):
    player = await start_app(size=(46, 19))
    board = join(player.session, home)
    board.take_name("花" * 16)
    board.set_shares_wins(True)
    board.add_shortest_win(TODAY, "venus", ShortestWin(187, 60))
    board.enter(TODAY, "venus", 187, 6000)
    await player.type(":board\r")
    assert re.search(r"187   \+0\? 100:00 *│\n│ (花 ?){16}", player.screen)
