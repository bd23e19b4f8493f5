import random
from itertools import product

import pytest

from flowertui.terminal.capabilities import Capabilities
from tests.support.cards import table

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


async def pair(sit, name, **options):
    """The same thing begun by a player with animations, and by one without."""
    deal, begin = ANIMATIONS[name]
    players = []
    await (await sit("2", new=True)).press("1f")  # so that neither is shown the first lesson
    for animation in (options.pop("animation", "full"), "off"):
        players.append(player := await sit(deal, new=True, animation=animation, **options))
        await begin(player)
        await player.type()
    return players


async def picture(player):
    player.app.game_screen.card_table.update_frame()
    await player.look()
    return player.cells


@pytest.mark.parametrize("name", ANIMATIONS)
async def test_each_animation_moves_and_ends_at_rest(sit, name):
    lively, still = await pair(sit, name)
    lively.time = 0.02
    assert await picture(lively) != await picture(still)
    lively.time = still.time = 5
    if name != "drag":
        assert await picture(lively) == await picture(still)


@pytest.mark.parametrize(("name", "interruption"), list(product(ANIMATIONS, INTERRUPTIONS))[::5])
async def test_an_interruption_leaves_a_fresh_drawing_of_the_model(sit, name, interruption):
    lively, still = await pair(sit, name)
    moment = random.Random(name + interruption).uniform(0.01, 1.5 if name == "bloom" else 0.15)
    for player in (lively, still):
        player.time = moment
        await picture(player)
        await INTERRUPTIONS[interruption](player)
        player.time += 5 * (interruption in ("new deal", "undo"))  # these may start their own
    assert lively.game.position == still.game.position
    assert await picture(lively) == await picture(still)


@pytest.mark.parametrize("name", ANIMATIONS)
async def test_over_ssh_only_the_wiggle_and_the_bloom_play(sit, name):
    remote, still = await pair(sit, name, animation="auto", capabilities=Capabilities(remote=True))
    remote.time = 0.02
    assert (await picture(remote) != await picture(still)) == (name in ("wiggle", "bloom"))


async def test_a_dragged_card_follows_the_pointer(sit):
    player = await sit(animation="full")
    await drag(player)
    assert player.screen.split("\n")[12][40:42] == "A♣"
