"""The Daily screen: today, and a host's board and name. The calendar is tested with the results."""

from datetime import timedelta

import pytest

from flowertui.storage.leaderboard import Leaderboard
from tests.results.test_leaderboard import join
from tests.support.sessions import TODAY
from tests.support.terminal import DOWN, LEFT, UP

pytestmark = pytest.mark.slow


def add_win(home, name, day=TODAY, moves=90):
    board = Leaderboard(home / "board.sqlite3", name)
    board.take_name(name)
    board.enter(day, "venus", moves, 300)


async def test_one_key_plays_today_from_any_month_and_with_no_host_no_board_shows(start_app):
    player = await start_app()
    await player.type(":calendar may\r\tn")
    assert "Today: not played" in player.screen and "May 2026" in player.screen
    assert "board" not in player.screen and "name" not in player.screen
    await player.type("d")
    assert "Daily 2026-12-25" in player.status
    for command in ("board", "name"):
        await player.type(f":{command}\r")
        assert "Only a host keeps" in player.screen


@pytest.mark.parametrize(
    ("size", "is_beside"), [((46, 19), False), ((80, 24), True), ((100, 18), True)]
)
async def test_the_board_follows_the_day(start_app, home, size, is_beside):
    player = await start_app(size=size)
    join(player.session, home)
    add_win(home, "Iris", TODAY - timedelta(1))
    add_win(home, "Poppy")
    await player.type(":calendar\r")
    assert ("Poppy" in player.screen) == is_beside
    await player.click("Tab board")
    assert ("Poppy" in player.screen, "December" in player.screen) == (True, is_beside)
    await player.type(LEFT)
    assert ("Poppy" in player.screen, "Iris" in player.screen) == (False, True)
    await player.type(LEFT)
    assert "keeps only two days" in player.screen
    await player.type(f"\t{UP}\r")
    assert "Daily 2026-12-16" in player.status


async def test_the_board_scrolls_and_enter_closes_it(start_app, home):
    player = await start_app(size=(46, 19))
    join(player.session, home)
    for number in range(15):
        add_win(home, f"Player {number}", moves=60 + number)
    await player.type(":board\r" + DOWN * 5)
    assert ("Player 0" in player.screen, "Player 14" in player.screen) == (False, True)
    await player.type("\r")
    assert "Deal 2 " in player.status and player.app.screen is player.app.game_screen


async def test_a_name_is_chosen_refused_changed_and_dropped(start_app, home):
    player = await start_app(size=(46, 19))
    board = join(player.session, home)
    add_win(home, "[b]Iris")
    await player.type(":name\rdan q<\r1f")
    assert (board.name(), player.moves) == ("dan q<", 1)
    await player.type(":board\rn[b]iris\r")
    assert "Another player is called [b]iris" in player.screen
    await player.type("\x1b")
    await player.click("you are dan")
    await player.type("[/]Rose\r")
    assert "On the day's board you are [/]Rose" in player.screen
    await player.click("n name")
    await player.click("drop name")
    assert (board.name(), "choose a name with n" in player.screen) == (None, True)


async def test_a_guest_only_looks_and_a_damaged_board_leaves_the_calendar(start_app, home):
    player = await start_app()
    join(player.session, home, player=None)
    await player.type(":name\rn")
    assert "Guests are not ranked" in player.screen and "Type a name" not in player.screen
    (home / "board.sqlite3").write_text("not a database, though long enough to be looked at")
    await player.type(f"\t{LEFT}")
    assert "cannot be reached" in player.screen
    await player.type("\r")
    assert "Daily 2026-12-24" in player.status


@pytest.mark.parametrize(
    ("keys", "words"),
    [(f":calendar\r{UP}", "18 "), (":name\rRo", "Ro"), (":game\r", "Venus  "), (":deal\r61", "61")],
)
async def test_the_terminals_cursor_is_on_what_has_the_keys(start_app, home, keys, words):
    player = await start_app(terminal_cursor=True, size=(46, 19))
    join(player.session, home)
    await player.type(keys)
    cursor = player.driver.screen.cursor
    assert words in player.screen.split("\n")[cursor.y][max(0, cursor.x - 3) : cursor.x + 7]
