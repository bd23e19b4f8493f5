"""The Daily screen: today, and a host's board and name. The calendar is tested with the results."""

from datetime import timedelta

import pytest

from flowertui.model import MASTER
from flowertui.terminal.capabilities import Capabilities
from tests.results.test_leaderboard import join
from tests.support.boards import YESTERDAY, add_win, is_helped
from tests.support.sessions import TODAY, daily_win, play
from tests.support.terminal import DOWN, LEFT, UP

pytestmark = pytest.mark.slow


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
    assert "Nobody won it" in player.screen
    await player.type(f"\t{UP}\r")
    assert "Daily 2026-12-16" in player.status


async def test_the_board_scrolls_to_every_place_and_back_to_its_heading(start_app, home):
    player = await start_app(size=(46, 19))
    join(player.session, home)
    for number in range(15):
        add_win(home, f"Player {number}", moves=60 + number)
    await player.type(":board\r" + DOWN * 10)
    assert "and 5 more" in player.screen
    await player.type("\r" + DOWN * 4)
    assert ("Player 0" in player.screen, "Player 14" in player.screen) == (False, True)
    await player.type(UP * 14)
    assert "Today, Master's" in player.screen


async def test_enter_closes_an_empty_board(start_app, home):
    player = await start_app()
    join(player.session, home)
    await player.type(":board\r\r")
    assert player.app.screen is player.app.game_screen


async def test_the_month_is_behind_the_day_and_a_missing_perfect_is_found(start_app, home):
    plainest = Capabilities(colours=0, charset="ascii")
    player = await start_app(size=(46, 19), capabilities=plainest)
    join(player.session, home)
    add_win(home, "[b]Iris", TODAY - timedelta(40), moves=60)
    await player.type(":board 2026-11-15\r")
    assert "perfect 52" in player.screen and "60   +8    5:00  [b]Iris" in player.screen
    await player.click("m Month")
    assert "November 2026, Master's" in player.screen and "+0  [b]Iris" in player.screen
    assert " month " in player.screen and "Enter open" not in player.screen
    await player.type(LEFT)
    assert "October 2026" in player.screen and "Nobody won" in player.screen
    await player.type("q:board nov\r")
    assert "November 2026, Master's" in player.screen


@pytest.mark.parametrize("by", ["keys", "click"])
async def test_a_past_win_opens_in_review_as_help(start_app, home, by):
    player = await start_app(size=(46, 19))
    join(player.session, home)
    add_win(home, "Poppy")
    add_win(home, "[b]Iris", YESTERDAY)
    await player.type(":board\r\r")
    assert "Win under Master's first, or wait a day" in player.screen
    await (player.type(f"{DOWN}\r") if by == "keys" else player.click("Iris"))
    assert "[b]Iris's win" in player.status
    assert (is_helped(player.session, YESTERDAY), is_helped(player.session, TODAY)) == (True, False)
    await player.type("\x1b")
    assert "Deal 2 " in player.status


async def test_todays_win_warns_first_and_ones_own_does_not(start_app, home):
    player = await start_app("daily", MASTER.id, size=(46, 19))
    join(player.session, home)
    add_win(home, "Iris", moves=60)
    player.session.ranking.choose_name("Rose")
    play(player.session, " ".join(daily_win()))
    await player.type(":board\r\r")
    assert "Review" in player.status and not is_helped(player.session, TODAY)
    await player.type("\x1b")
    await player.type(f":board\r{DOWN}\r")
    assert "ranked" in player.screen and "Yes, open it" in player.screen
    await player.type("\r")
    assert not is_helped(player.session, TODAY)
    await player.type("\ry")
    assert "Iris's win" in player.status and is_helped(player.session, TODAY)
    assert not player.session.autosave.record.helped


@pytest.mark.parametrize(("keys", "answer"), [(f"{DOWN}\r", True), ("\r", False), ("\x1b", False)])
async def test_an_earlier_member_is_asked_once_and_not_by_keys_typed_ahead(
    start_app, home, keys, answer
):
    player = await start_app(size=(46, 19))
    board = join(player.session, home)
    board.take_name("Rose")
    await player.type(f":board\rwy{DOWN}\r{UP}q", "\x1b")
    assert "May other players" in player.screen and board.shares_wins() is None
    player.time += 2
    await player.type(keys)
    assert board.shares_wins() is answer
    await player.type("q:board\rw")
    assert "May other players" not in player.screen and board.shares_wins() is not answer


async def test_the_sharing_key_beside_the_calendar_asks_an_earlier_member_first(start_app, home):
    player = await start_app()
    board = join(player.session, home)
    board.take_name("Rose")
    await player.type(":calendar\rw")
    assert "May other players" in player.screen and board.shares_wins() is None


async def test_joining_says_that_wins_are_shown_before_and_after(start_app, home):
    player = await start_app(size=(46, 19))
    join(player.session, home)
    await player.type(":name\r")
    assert "Joining shows your wins" in player.screen
    await player.type("Rose\r")
    assert "Others can open your wins" in player.screen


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
