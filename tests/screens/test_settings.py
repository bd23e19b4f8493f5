"""Every setting shows at once: after a change, the screen is that of a fresh start."""

import pytest

from flowertui.storage.settings import SETTINGS, Settings
from tests.support.cards import table
from tests.support.terminal import RIGHT

pytestmark = pytest.mark.slow

# A value for each setting that is neither a switch nor a choice.
FREE_VALUES = {"faces": "floral", "solver": "--states 9", "keys": {"hint": "H", "collect": "C"}}


def another_value(name):
    usual = Settings().shown(name)
    if name in FREE_VALUES:
        return FREE_VALUES[name]
    return next(value for value in SETTINGS[name].choices or ("on", "off") if value != usual)


async def seen(player):
    """The cells and the terminal's cursor, without the message that confirms a change."""
    player.session.messages.clear()
    await player.type()
    cursor = player.driver.screen.cursor
    return player.screen, player.cells, None if cursor.hidden else (cursor.x, cursor.y)


async def change(player, name, value):
    if command := SETTINGS[name].command:
        await player.type(f":{command} {value}\r")
    else:
        player.session.preferences.change(name, value)
    assert player.session.settings.shown(name) == str(value)


@pytest.mark.parametrize("name", SETTINGS)
async def test_a_setting_shows_at_once_and_so_does_changing_it_back(start_app, name):
    player = await start_app()
    await player.type("1f")
    at_first, usual = await seen(player), player.session.settings
    await change(player, name, another_value(name))
    changed = await seen(player)
    await change(
        player, name, usual.shown(name) if SETTINGS[name].command else getattr(usual, name)
    )
    assert await seen(player) == at_first

    fresh = await start_app(None, settings={name: another_value(name)})
    assert changed == await seen(fresh)


@pytest.mark.parametrize(
    ("command", "keys", "setting"),
    [("laughing", "\r", {"laughing_flowers": False}), ("table", RIGHT + "\r", {"table": "light"})],
)
async def test_a_change_in_settings_shows_there_and_behind(start_app, command, keys, setting):
    player = await start_app()
    await player.type(f"m{command}\r{keys}")
    fresh = await start_app(new=True, **setting)
    await fresh.type(f"m{command}\r")
    assert await seen(player) == await seen(fresh)


@pytest.mark.parametrize("size", [(46, 19), (80, 24)])
@pytest.mark.parametrize("name", [name for name, info in SETTINGS.items() if info.is_previewed])
async def test_a_look_is_previewed_on_the_table_and_escape_takes_it_back(
    start_app, home, name, size
):
    player = await start_app(size=size)
    await player.type("1f")
    at_first, usual = await seen(player), player.session.settings
    await player.type(f":settings {name}\r{RIGHT}")
    tried, previewed = player.session.settings.shown(name), player.cells[2:-2]
    assert tried != usual.shown(name)
    await player.type("\x1b", "\x1b")
    assert (await seen(player), player.session.settings) == (at_first, usual)
    assert not (home / "config.toml").exists()
    await change(player, name, tried)
    assert (await seen(player))[1][2:-2] == previewed


async def test_a_lesson_has_the_settings_of_the_moment(start_app):
    player = await start_app()
    await player.type(":learn 2\r", "\x1b", ":keyboard azerty\r:sort rank\r:learn\r:words on\r")
    fresh = await start_app(new=True)
    await fresh.type(":learn\r")
    assert "press a then f" in player.screen
    assert await seen(player) == await seen(fresh)


async def test_messages_name_the_keys_of_the_moment(start_app):
    player = await start_app(table(["KS QS", "KH"]))
    player.session.preferences.change("keys", {"collect": "C"})
    await player.settle()
    assert "C will finish the game" in player.screen


@pytest.mark.parametrize(("keys", "same_as"), [("", "\r"), ("\r", "")], ids=["tried", "kept"])
async def test_a_layout_reached_by_keys_typed_ahead_is_drawn_whole(start_app, keys, same_as):
    player = await start_app()
    await player.type(":settings\r")
    await player.type(RIGHT * 2 + keys)
    fresh = await start_app(new=True, layout="87")
    await fresh.type(":settings\r" + same_as)
    assert player.screen == fresh.screen
