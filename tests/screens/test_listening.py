"""The widgets draw the game because they hear it, and a screen that has closed hears nothing."""

import gc
import weakref

import pytest

from flowertui.model import parse_move
from flowertui.widgets.base import TableWidget


async def test_the_broadcast_is_the_only_way_that_a_move_reaches_the_cards(start_app):
    player = await start_app()
    for widget in player.app.query(TableWidget):
        widget.on_unmount()  # which ends its subscription
    cards_before = player.screen.split("\n")[1:-2]
    player.game.play(parse_move("AC-f"))
    await player.settle()
    assert "Moves 1" in player.status
    assert player.screen.split("\n")[1:-2] == cards_before


OPENERS = [
    *"m?n/:",
    *(f":{name}\r" for name in ("learn", "puzzle", "review", "stats", "calendar", "flower")),
    *(f":{name}\r" for name in ("rules", "recent", "copy", "pause")),
]


@pytest.mark.slow
async def test_every_closed_screen_is_freed_with_its_widgets_and_their_painted_lines(start_app):
    player = await start_app("3")
    await player.type(":collect\r:deal 2\r1f")
    closed = weakref.WeakSet()
    for keys in OPENERS:
        await player.type(keys)
        assert player.app.screen is not player.app.game_screen, keys
        closed.update(player.app.screen.walk_children(with_self=True))
        closed.update(widget._styles_cache for widget in player.app.screen.query("*"))
        await player.type("\x1b")
    gc.collect()
    assert list(closed) == []
