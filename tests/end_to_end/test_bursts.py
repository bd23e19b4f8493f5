"""Seeded streams of anything that a player can send.

For a longer search: BURST_SEEDS=20 python -m pytest tests/end_to_end/test_bursts.py
"""

import os
import random

import pytest

from flowertui.model import Position, parse_deal
from flowertui.session.commands import COMMANDS
from flowertui.terminal.decoder import Key, Mouse, Paste
from tests.support.cards import keys_for
from tests.support.player import Player
from tests.support.sessions import CachingSolver

pytestmark = pytest.mark.slow

SEEDS = range(int(os.environ.get("BURST_SEEDS", "1")))
KEYS = [*"123456789wertasdfbuUc*nEy/:m?é", "enter", "enter", "escape", "space", "tab", "backspace"]
KEYS += ["left", "right", "up", "down", "home", "end", "pageup", "pagedown", "ctrl+l"]
LINES = ["rules", "rules master", "deal easy-3", "copy", "recent", "flower", "help", "menu", "hnit"]
LINES += ["layout", "table", "restart", "find", "ac-f"]
# These are kept from the test of bursts. What a key does after some of them depends, as it should,
# on whether the Dealer has answered.
EVERY_COMMAND = [name for name in COMMANDS if name not in ("export", "quit")]


def typed(line):
    return [Key("escape"), Key(":"), Paste(line), Key("enter")]


def random_input(dice, size, keys, lines):
    """The events of one typed line, click, mouse action or key."""
    roll = dice.random()
    if roll < 0.15:
        return typed(dice.choice(lines))
    x, y = dice.randrange(size[0] + 2), dice.randrange(size[1] - 1)
    if roll < 0.3:
        return [Mouse("press", x, y), Mouse("release", x, y)]
    if roll < 0.4:
        return [Mouse(dice.choice(["press", "release", "drag", "right", "wheel-down"]), x, y)]
    return [Key(dice.choice(keys))]


class SilentSolver(CachingSolver):
    """A solver that never answers."""

    def __init__(self):
        super().__init__()
        self.gate.clear()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("size", [(80, 24), (46, 19)])
async def test_a_burst_ends_as_the_same_events_do_one_at_a_time(tmp_path_factory, size, seed):
    dice = random.Random(f"{size} {seed}")
    hasty, patient = players = [
        await Player.start(tmp_path_factory.mktemp("home"), size=size, solver=SilentSolver())
        for _ in "ab"
    ]
    for _ in range(5):
        burst = [event for _ in range(12) for event in random_input(dice, size, KEYS, LINES)]
        for count, event in enumerate(burst, 1):
            await patient.send(event)
            if patient.has_left or patient.session.activity.current:
                burst = burst[:count]
                break
        await hasty.send(*burst)
        assert hasty.has_left == patient.has_left
        if hasty.has_left:
            break
        assert hasty.screen == patient.screen, burst
        assert hasty.cells == patient.cells, burst
        assert hasty.game.history.steps == patient.game.history.steps
        for player in players:
            player.session.activity.cancel()
    for player in players:
        await player.close()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("part", "rules"), list(enumerate(["original", "venus", "master"])))
async def test_no_sequence_of_keys_and_clicks_raises(start_app, part, rules, seed):
    """Each of the three games types a third of the commands, so that every one is tried."""
    dice = random.Random(f"{rules} {seed}")
    size = (80, 24)
    player = await start_app("2", rules, solver=CachingSolver(200), animation="full")
    for line in EVERY_COMMAND[(part + seed) % 3 :: 3]:
        if dice.random() < 0.2:
            size = dice.choice([(80, 24), (46, 19), (121, 41), (2, 2), (100, 18)])
            await player.resize(*size)
        groups = (random_input(dice, size, [*KEYS, *"hvR"], LINES) for _ in range(4))
        await player.send(*typed(line), *(event for group in groups for event in group))
        player.time += dice.random() / 5
        assert player.has_left or player.screen.strip()


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_on_screen_reveals_a_face_down_card(tmp_path_factory, seed):
    """Two tables that differ only in their deepest cards must look the same, whatever is tried."""
    dice, position = random.Random(seed), parse_deal(str(seed + 11)).position
    swapped = [position.beds[n - 1][:2] + bed[2:] for n, bed in enumerate(position.beds)]
    options = {"laughing_flowers": False, "live_verdict": True, "mark_needed": True}
    players = [
        await Player.start(
            tmp_path_factory.mktemp("home"), each, "moon", animation="full", **options
        )
        for each in (position, Position.of(swapped, position.slots))
    ]
    deepest = {card for bed in position.beds for card in bed[:2]}
    card = dice.choice(sorted(deepest))
    probes = [f"/{card}\r", f"/{str(card)[0]}", "/\r", f":{card}-f\r", f":{card}\t"]
    probes += [":copy text\r", "c", "u", "m", ":stats\r"]
    tries = [*probes, *[None] * 4]  # None stands for any legal move
    dice.shuffle(tries)
    for probe in tries:
        keys = probe or keys_for_any_move(players[0].game, dice)
        for player in players:
            await player.type("\x1b", keys)
            player.time += 0.05
            player.app.game_screen.card_table.update_frame()
            await player.settle()
        if not all(deepest <= player.game.face_down for player in players):
            break
        assert players[0].cells == players[1].cells, keys
        assert players[0].clipboard is None
    for player in players:
        await player.close()


def keys_for_any_move(game, dice):
    legal = list(game.rules.moves(game.position))
    return "".join(keys_for(game.position, [dice.choice(legal)])) if legal else ""
