"""Animations, each compared with the same game drawn without them."""

import random
from itertools import product

import pytest

from flowertui.terminal.capabilities import Capabilities
from tests.support.cards import table
from tests.support.sessions import play_a_first_game

pytestmark = pytest.mark.slow

NEARLY_WON = table(["KS QS", "KH QH JH"], "KD")


async def drag(player):
    await player.mouse("press", player.cell_of("AC"))
    await player.mouse("drag", (40, 12))


async def snap_back(player):
    await drag(player)
    await player.mouse("release", (40, 12))


ANIMATIONS = {
    "deal": ("2", lambda player: player.press(":deal 3\r")),
    "move": ("2", lambda player: player.press("1f")),
    "collect": ("2", lambda player: player.press("c")),
    "drag": ("2", drag),
    "snap back": ("2", snap_back),
    "refusal": ("2", lambda player: player.press("12")),
    "wiggle": ("2", lambda player: player.press("h")),
    "bloom": (NEARLY_WON, lambda player: player.press("c")),
}
INTERRUPTIONS = {
    "new deal": lambda player: player.press(":deal 4\r"),
    "undo": lambda player: player.press("u"),
    "rules": lambda player: player.press(":rules master\r"),
    "layout": lambda player: player.press(":layout 77\r"),
    "resize": lambda player: player.resize(120, 40),
    "window cleaner": lambda player: player.press("\x0c"),
}


@pytest.fixture
async def begin(start_app, home):
    """Start a game, and do in it what sets off the named animation."""
    await play_a_first_game(home)  # or only the first player would be taught how to move

    async def begin(name, animation, **options):
        deal, set_off = ANIMATIONS[name]
        player = await start_app(deal, new=True, animation=animation, **options)
        await set_off(player)
        await player.type()
        return player

    return begin


async def picture(player):
    """The cells of the frame that is due at the player's time."""
    player.app.game_screen.card_table.update_frame()
    await player.settle()
    return player.cells


@pytest.mark.parametrize("name", ANIMATIONS)
async def test_each_animation_plays_and_ends_but_over_ssh_only_two_do(begin, name):
    lively = await begin(name, "full")
    remote = await begin(name, "auto", capabilities=Capabilities(remote=True))
    still = await begin(name, "off")
    at_rest = await picture(still)
    lively.time = remote.time = 0.02
    assert await picture(lively) != at_rest
    assert (await picture(remote) != at_rest) == (name in ("wiggle", "bloom"))
    lively.time = still.time = 5
    if name != "drag":
        assert await picture(lively) == await picture(still)


@pytest.mark.parametrize(("name", "interruption"), list(product(ANIMATIONS, INTERRUPTIONS))[::5])
async def test_an_interruption_leaves_a_fresh_drawing_of_the_model(begin, name, interruption):
    lively = await begin(name, "full")
    still = await begin(name, "off")
    moment = random.Random(name + interruption).uniform(0.01, 1.5 if name == "bloom" else 0.15)
    for player in (lively, still):
        player.time = moment
        await picture(player)
        await INTERRUPTIONS[interruption](player)
        player.time += 5 * (interruption in ("new deal", "undo"))  # these may start their own
    assert lively.game.position == still.game.position
    assert await picture(lively) == await picture(still)


async def test_a_dragged_card_follows_the_pointer(start_app):
    player = await start_app(animation="full")
    await drag(player)
    assert player.screen.split("\n")[12][40:42] == "A♣"
