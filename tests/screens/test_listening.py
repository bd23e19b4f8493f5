"""The widgets draw the game because they hear it, and a screen that has closed hears nothing."""

import gc

import pytest

from flowertui.model import parse_move
from flowertui.screens.base import TableScreen
from flowertui.widgets.base import TableWidget


async def test_the_broadcast_is_the_only_way_that_a_move_reaches_the_cards(sit):
    player = await sit()
    for widget in player.app.query(TableWidget):
        widget.on_unmount()  # which ends its subscription
    cards_before = player.screen.split("\n")[1:-2]
    player.game.play(parse_move("AC-f"))
    await player.look()
    assert "Moves 1" in player.status
    assert player.screen.split("\n")[1:-2] == cards_before


@pytest.mark.slow
async def test_a_change_of_the_games_options_turns_the_cards_at_once(sit):
    player = await sit()
    await player.type(":laughing off\r")
    face_down = await sit(new=True, laughing_flowers=False)
    assert player.cells[1:-2] == face_down.cells[1:-2]


@pytest.mark.slow
@pytest.mark.parametrize("command", ["learn", "puzzle", "review"])
async def test_a_table_that_has_closed_is_freed(sit, command):
    player = await sit()
    await player.press("3f")
    for _ in range(3):
        await player.type(f":{command}\r")
        assert player.app.screen is not player.app.game_screen
        await player.type("\x1b")
    gc.collect()
    tables = [each for each in gc.get_objects() if isinstance(each, TableScreen)]
    assert len([table for table in tables if table.ui is player.app.ui]) <= 2
