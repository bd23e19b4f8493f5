"""Whole screens, cell by cell, against those kept in tests/snapshots."""

import pytest

from flowertui.model.cards import DECK
from flowertui.terminal.capabilities import Capabilities
from flowertui.terminal.colour import Depth
from tests.support.cards import longest_bed
from tests.support.sessions import play_a_first_game
from tests.support.snapshots import check_snapshot

pytestmark = pytest.mark.slow


LAYOUTS = ("96l", "77", "87")
DIALOGS = {
    "menu": "m",
    "settings": ":settings\r",
    "help": "?",
    "pause": ":pause\r",
    "prompt": ":r",
    "find": "/7",
    "new-deal": "n",
    "rules": ":rules\r",
    "flower": ":flower\r\x1b[C",
    "copy": ":copy\r",
    "statistics": ":stats\r",
    "calendar": ":calendar\r",
    "recent": ":deal 3\r:recent\r",
    "review": ":review\r\x1b[C",
    "no-rescue": ":default original\r:deal 1\rRy",
}


@pytest.mark.parametrize("layout", LAYOUTS)
async def test_the_longest_bed_and_a_full_bouquet_are_readable_at_80_by_24(start_app, home, layout):
    await play_a_first_game(home)  # the first lesson would take the footer's row
    player = await start_app(longest_bed(), layout=layout)
    assert [card for card in DECK if card.label not in player.screen] == []
    check_snapshot(f"longest-bed-{layout}", player)


@pytest.mark.parametrize("size", [(46, 19), (80, 24), (120, 40)], ids=lambda size: str(size[0]))
@pytest.mark.parametrize("layout", LAYOUTS)
async def test_layouts(start_app, layout, size):
    player = await start_app("2", "original", layout=layout, size=size)
    await player.press("1f3fif2")
    check_snapshot(f"layout-{layout}-{size[0]}", player)


@pytest.mark.parametrize(
    ("faces", "table"), [("classic", "light"), ("large", "dark"), ("floral", "dark")]
)
async def test_faces(start_app, faces, table):
    player = await start_app(faces=faces, table=table, laughing_flowers=False, size=(120, 40))
    check_snapshot(f"faces-{faces}", player)


@pytest.mark.parametrize("name", DIALOGS)
async def test_dialogs(start_app, name):
    player = await start_app()
    await player.type("1f3f" + DIALOGS[name])
    check_snapshot(f"dialog-{name}", player)


@pytest.mark.parametrize("depth", [Depth.NONE, Depth.BASIC], ids=lambda depth: depth.name)
async def test_few_colours(start_app, depth):
    player = await start_app("2", "original", capabilities=Capabilities(depth, "console"))
    await player.press("1f2\x1b[C\x1b[C")
    check_snapshot(f"colours-{depth.name.lower()}", player)


async def test_the_garden_in_bloom(start_app):
    player = await start_app("easy-1")
    for move in player.game.history.deal.line:
        player.game.play(move)
    await player.type()
    check_snapshot("won", player)
