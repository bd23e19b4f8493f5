"""The screen that stands in while the terminal is too small for the game."""

import pytest

pytestmark = pytest.mark.slow


async def test_a_terminal_too_small_says_the_size_and_the_game_waits(start_app):
    player = await start_app(size=(45, 20))
    await player.press("1f")
    assert ("Needs 46x19" in player.screen, player.moves) == (True, 0)
    await player.resize(46, 20)
    await player.press("1f:rul")
    await player.resize(46, 18)
    await player.press("e")
    await player.resize(80, 24)
    assert (player.moves, ":rul" in player.screen) == (1, True)
    await player.resize(1, 1)
    await player.press("q")
    assert player.has_left


async def test_the_demo_stops_when_the_terminal_gets_too_small(start_app):
    player = await start_app()
    player.solver.gate.clear()
    await player.press(":demo\r")
    await player.resize(99, 18)
    player.solver.gate.set()
    await player.type()
    assert player.moves == 0
