"""The menu, Settings and the picker, as the player works them."""

import pytest

from flowertui.session.commands import COMMANDS
from flowertui.session.menu import MENU, Group
from flowertui.storage.settings import SETTINGS, Settings
from flowertui.storage.settings_file import SettingsFile
from flowertui.terminal.capabilities import Capabilities
from tests.support.terminal import DOWN, LEFT, RIGHT, UP

pytestmark = pytest.mark.slow

smallest_sizes = pytest.mark.parametrize("size", [(46, 19), (100, 18)])
ROWS = [name for name, info in SETTINGS.items() if info.command]


def saved(home):
    return SettingsFile(home / "config.toml").load()[0]


def line_with(player, words):
    return player.screen.split("\n")[player.locate(words)[1]]


@smallest_sizes
async def test_every_row_of_the_menu_is_in_view_and_takes_a_click(start_app, size):
    player = await start_app(size=size)
    await player.press("m")
    for row in MENU:
        if isinstance(row, Group):
            await player.click(row.summary)
            assert [c for c in row.commands if COMMANDS[c].title not in player.screen] == []
            await player.click("← back")
        else:
            assert COMMANDS[row].title in player.screen
    await player.click("↓ down")
    await player.click("Enter choose")
    assert type(player.app.screen).__name__ == "StatisticsScreen"


async def test_typing_searches_and_what_does_not_apply_cannot_be_chosen(start_app):
    player = await start_app()
    await player.press("mundo\r")
    assert ("Undo" in player.screen, "Settings" in player.screen) == (True, False)
    await player.press("zzz\r")
    assert "Nothing found" in player.screen
    await player.press("\x1b", "1fmUNDO\r")
    assert (player.moves, player.game.can_redo) == (0, True)


async def test_enter_does_not_run_the_second_best_match(start_app):
    player = await start_app()
    await player.press("mhistory\r")
    assert "Recent games" in player.screen
    await player.press("\x1b", "mshare\r")
    assert type(player.app.screen).__name__ == "MenuScreen"


async def test_with_no_host_a_search_says_why_there_is_no_board(start_app):
    player = await start_app(size=(46, 19))
    await player.press("mleaderboard\r")
    assert "Only a hosted game has a leaderboard" in player.screen
    assert COMMANDS["board"].title not in player.screen
    player.session.is_hosted = True
    await player.press("s")
    assert (COMMANDS["board"].title in player.screen, "Only" in player.screen) == (True, False)


async def test_a_search_opens_settings_at_the_row_and_keys_typed_ahead_follow(start_app, home):
    player = await start_app()
    await player.press(f"mface down\r\r{UP * 9}{RIGHT}\r{DOWN * 6}{LEFT}q1f")
    assert saved(home) == Settings(laughing_flowers=False, table="light", rules="original")
    assert player.moves == 1


@smallest_sizes
async def test_each_setting_shows_its_value_and_whole_line_at_the_terminals_cursor(start_app, size):
    player = await start_app(
        size=size, terminal_cursor=True, capabilities=Capabilities(0, "ascii"), layout="87"
    )
    await player.press(":settings\r")
    for name in ROWS:
        info, cursor = SETTINGS[name], player.driver.screen.cursor
        from_cursor = player.screen.split("\n")[cursor.y][cursor.x :]
        assert from_cursor.startswith(info.title)
        assert f"< {info.in_words(player.session.settings.shown(name))} >" in from_cursor
        assert player.cells[cursor.y][cursor.x].reverse
        assert info.about in " ".join(player.screen.replace("|", " ").split())
        await player.press(DOWN)


async def test_settings_are_changed_by_clicks_alone_on_a_phone(start_app, home):
    player = await start_app(size=(46, 19))
    for words in ("menu", "Settings", "96l", "87", "keep", "Default rules", "‹", "Accessibility"):
        await player.click(words)
    await player.click("Live verdict")
    assert "It counts as help" in player.screen
    assert not player.session.autosave.record.helped
    await player.click("Live verdict")
    assert "now counts as helped" in line_with(player, "│   This game")
    await player.click("qwerty")
    assert saved(home) == Settings(
        layout="87", rules="original", live_verdict=True, keyboard="azerty"
    )


async def test_moving_through_settings_sends_few_bytes(start_app):
    player = await start_app()
    await player.press(":settings\r")
    for _ in ROWS:
        before = player.driver.characters_written
        await player.press(DOWN)
        assert player.driver.characters_written - before < 450


async def test_settings_follow_a_resize(start_app):
    player = await start_app()
    await player.press(":settings keyboard\r")
    await player.resize(46, 19)
    assert ("qwerty" in player.screen, "Layout" in player.screen) == (True, False)
    await player.resize(80, 24)
    assert ("qwerty" in player.screen, "Layout" in player.screen) == (True, True)


async def test_an_unknown_setting_is_named(start_app):
    player = await start_app()
    await player.press(":settings volume\r")
    assert "there is no setting 'volume'" in player.screen


async def test_the_picker_takes_a_typed_colour(start_app, home):
    player = await start_app()
    await player.press(":flower\r", RIGHT, DOWN, UP, "#40e\r")
    assert "Six digits, please" in player.screen
    assert player.app.ui.appearance.flower == "#ff5f5f"
    await player.press("0d0\r")
    assert (player.cells[0][1].fg, saved(home).flower) == ("40e0d0", "#40e0d0")
    await player.press(":flower\r", RIGHT)
    await player.click((40, 12))
    assert player.cells[0][1].fg == "40e0d0"


async def test_the_picker_names_the_fault_in_a_file_of_faces_and_does_not_keep_it(start_app, home):
    (home / "faces").mkdir()
    (home / "faces" / "torn.toml").write_text('paper = "pink"')
    player = await start_app()
    await player.press(":settings faces\r\r")
    await player.click("torn")
    await player.press("\r")
    assert "paper must be a colour" in player.screen
    await player.press("\x1b")
    assert player.session.settings.faces == "classic"
