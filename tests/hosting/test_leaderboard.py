"""Names, and who is ranked where."""

import re
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from flowertui.model import MASTER, InputError, parse_deal
from flowertui.solver.verify import straight_home
from flowertui.storage.leaderboard import Leaderboard, checked_name
from tests.support.servers import new_key
from tests.support.sessions import Seat

TODAY = date(2026, 12, 25)
SAMPLE = Path(__file__).parents[1] / "data" / "board-1.sqlite3"


def win(day=TODAY):
    """Under Master's rules, which need no search."""
    return list(map(str, straight_home(MASTER.adopt(parse_deal("daily", day).position))))


def join(session, home, player="rose"):
    session.ranking.board, session.is_hosted = Leaderboard(home / "board.sqlite3", player), True
    return session.ranking.board


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Rose   B ", "Rose B"),
        ("Zoe\u0308", "Zoë"),
        ("[b]x[/]';--", "[b]x[/]';--"),
        ("花子", "花子"),
        *((name, name) for name in ("ကျော်", "မြို့", "علی\u200cرضا", "Rose ❤\ufe0f")),
    ],
)
def test_names(typed, name):
    assert checked_name(typed) == name


@pytest.mark.parametrize(
    "typed",
    [
        "x" * 17,
        "\x1b[2Ja",
        "a\x9b",
        "a\u202eb",
        "a\u200b",
        "\u3164",
        "x" + "\u0301" * 5,
        "?!",
        "\udc80a",
    ],
)
def test_what_is_no_name(typed):
    with pytest.raises(InputError, match="A name"):
        checked_name(typed)


def test_the_order_is_moves_then_time_for_each_rule_set_and_only_a_first_win_stands(home):
    wins = {
        "a": ("venus", 90, 50),
        "b": ("venus", 80, 500),
        "c": ("venus", 80, 61),
        "d": ("moon", 99, 9),
    }
    for player, result in wins.items():
        board = Leaderboard(home / "board.sqlite3", player)
        board.take_name(player.upper())
        board.enter(TODAY, *result)
        board.enter(TODAY, result[0], 52, 1)
    Leaderboard(home / "board.sqlite3", "nameless").enter(TODAY, "venus", 52, 1)
    assert [(s.name, s.moves) for s in board.standings(TODAY) if s.rules == "venus"] == [
        ("C", 80),
        ("B", 80),
        ("A", 90),
    ]
    assert [s.name for s in board.standings(TODAY) if s.is_own] == ["D"]
    for twin in ("ａ", "a\U000e0100", "a \u200d"):
        with pytest.raises(InputError, match="Another player is called a"):
            board.take_name(twin)


def test_the_first_format_keeps_opening(home):
    board = Leaderboard(Path(shutil.copy(SAMPLE, home)), "SHA256:rose")
    assert board.name() == "Rose"
    assert board.standings(TODAY) == [("venus", "Rose", 87, 372.5, True)]


async def test_a_win_waits_for_a_name_and_a_name_can_be_dropped(home):
    async with Seat(home) as seat:
        board = join(seat.session, home)
        seat.type("default master", "daily", *win()[:-1])
        seat.time += 75
        assert "'name' puts you on the day's board" in seat.type(win()[-1])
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
        ["daily", "verdict on", "verdict off", *win()],
        ["daily", win()[0], "verdict on", "verdict off", "deal daily", *win()],
        ["daily", win()[0], "rules moon", "rules master", *win()[1:]],
        ["deal 20261224", *win(TODAY - timedelta(1))],
        ["deal 20261226", *win(TODAY + timedelta(1))],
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
        seat.type("name Rose", "default master", "deal 20261226", *win(tomorrow))
        seat.type("daily", *win()[:-1])
        seat.today = tomorrow
        seat.type(win()[-1], "daily", "undo", "redo", "deal daily", *win(tomorrow))
        assert seat.game.position.is_won
        assert board.standings(TODAY) == board.standings(tomorrow) == []


async def test_a_board_that_is_damaged_or_absent_costs_only_a_message(home):
    async with Seat(home) as seat:
        assert "Only a host keeps a day's board" in seat.type("name Rose")
        join(seat.session, home)
        (home / "board.sqlite3").write_text("not a database, though long enough to be looked at")
        assert "cannot be reached" in seat.type("default master", "daily", *win())
        assert seat.session.autosave.record.is_won


async def test_the_screen_shows_a_name_as_text_and_fits_a_phone(sit, home):
    player = await sit(size=(46, 19))
    board = join(player.session, home)
    board.take_name("[@click=x]W[/]WW")
    board.enter(TODAY, "venus", 187, 6000)
    await player.type(":board\r")
    assert ">1. 187 moves 100:00  [@click=x]W[/]WW" in player.screen


async def test_a_wide_name_keeps_to_its_row(sit, home):
    player = await sit(size=(46, 19))
    board = join(player.session, home)
    board.take_name("花" * 16)
    board.enter(TODAY, "venus", 187, 6000)
    await player.type(":board\r")
    assert re.search(r"187 moves 100:00  花[花 ]*…", player.screen)


async def test_over_ssh(server):
    rose, poppy, today = new_key(), new_key(), date.today()
    answer = await server.plain(rose, "name Rose", "default master", "daily", *win(today))
    if date.today() != today:
        pytest.skip("midnight came")
    assert "That is place 1 of 1 today" in answer
    assert "Another player is called rose" in await server.plain(poppy, "name rose")
    answer = await server.plain(None, "name Poppy", "board")
    assert "Guests are not ranked" in answer
    assert "   1.  52 moves" in answer

    client = await server.sit(poppy)
    client.send(":board\r")
    await client.expect(r"(?s)The day's board.*Master's.*Rose.*choose a name")
    client.send("nPoppy\r")
    await client.expect("On the day's board you are Poppy")
    await client.quit()
