"""The Share dialog."""

import pytest

from flowertui.model.boards.formats import FORMATS
from flowertui.session.export import EXPORTS, exported
from flowertui.terminal.capabilities import Capabilities
from tests.support.terminal import DOWN, UP

pytestmark = pytest.mark.slow


async def test_every_row_is_previewed_and_copied(start_app):
    player = await start_app()
    assert set(FORMATS) < set(EXPORTS)
    await player.type("1f:send\r")
    assert "flowertui deal 2 (Venus): not won yet" in player.screen
    await player.type("s\r")
    assert player.clipboard == "flowertui deal 2 (Venus): not won yet, 1 move in"
    for steps, what in enumerate(EXPORTS):
        text = exported(player.game, what)
        await player.type(":copy\r" + DOWN * steps)
        assert text.splitlines()[0][:20] in player.screen
        await player.type("\r")
        assert player.clipboard == text


@pytest.mark.parametrize("keys", [":export\r\r", f":send\r{DOWN}s"])
async def test_saving_asks_for_the_files_name(start_app, home, keys):
    player = await start_app()
    await player.type(f"{keys}{home / 'board'}\r")
    assert (home / "board").read_text() == exported(player.game, "text")
    assert player.clipboard is None


@pytest.mark.parametrize("size", [(46, 19), (100, 18)])
async def test_a_click_on_a_row_previews_it_and_a_button_sends_it(start_app, size):
    player = await start_app(size=size)
    await player.type("1f:export\r")
    await player.click("The moves so far")
    assert ("AC-f" in player.screen, player.clipboard) == (True, None)
    await player.click("[ Copy ]")
    assert player.clipboard == exported(player.game, "moves")


async def test_face_down_cards_are_neither_previewed_nor_copied(start_app):
    player = await start_app(laughing_flowers=False)
    await player.type(":copy\r")
    assert "would show the face-down cards" in player.screen
    assert "KD" not in player.screen and "[ Copy ]" not in player.screen
    await player.type("\r")
    assert player.clipboard is None


@pytest.mark.parametrize(("is_hosted", "key"), [(True, "s"), (False, "c")])
async def test_with_no_files_or_no_clipboard_the_text_is_shown(start_app, is_hosted, key):
    player = await start_app(capabilities=Capabilities(in_screen=not is_hosted))
    player.session.is_hosted = is_hosted
    await player.type(f"1f:send\r{UP}{UP}")
    assert "[ Show to select ]" in player.screen
    await player.type(key)
    assert "Select this to copy it" in player.screen and "AC-f" in player.screen
    assert player.clipboard is None
