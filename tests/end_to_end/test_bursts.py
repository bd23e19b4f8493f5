"""Seeded streams of anything that a player can send."""

import random

import pytest

from flowertui.model import Position, parse_deal
from flowertui.model.cards import DECK
from flowertui.session.commands import COMMANDS
from flowertui.terminal.decoder import Key, Mouse, Paste
from tests.support.cards import keys_for
from tests.support.player import Player
from tests.support.solvers import InlineSolver

KEYS = [*"123456789wertasdfbuUc*nEy/:m?é", "enter", "enter", "escape", "space", "tab", "backspace"]
KEYS += ["left", "right", "up", "down", "home", "end", "pageup", "pagedown", "ctrl+l"]
LINES = ["rules", "rules master", "deal easy-3", "copy", "recent", "flower", "help", "menu", "hnit"]
LINES += ["layout", "table", "restart", "find", "ac-f"]
# What a key does behind one of these depends, as it should, on whether the Dealer has answered.
SLOW_LINES = [name for name in COMMANDS if name not in ("export", "quit")]


def anything(dice, size, keys, lines):
    roll = dice.random()
    if roll < 0.15:
        return [Key("escape"), Key(":"), Paste(dice.choice(lines)), Key("enter")]
    x, y = dice.randrange(size[0] + 2), dice.randrange(size[1] - 1)
    if roll < 0.3:
        return [Mouse("press", x, y), Mouse("release", x, y)]
    if roll < 0.4:
        return [Mouse(dice.choice(["press", "release", "drag", "right", "wheel-down"]), x, y)]
    return [Key(dice.choice(keys))]


class Silent(InlineSolver):
    def __init__(self):
        super().__init__()
        self.gate.clear()


@pytest.mark.parametrize("seed", range(8))
async def test_a_burst_ends_as_the_same_events_do_one_at_a_time(tmp_path_factory, seed):
    dice, size = random.Random(seed), [(80, 24), (46, 19)][seed % 2]
    hasty, patient = players = [
        await Player.sit(tmp_path_factory.mktemp("home"), size=size, solver=Silent()) for _ in "ab"
    ]
    for _ in range(5):
        burst = [event for _ in range(12) for event in anything(dice, size, KEYS, LINES)]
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
        await player.leave_table()


@pytest.mark.parametrize("rules", ["original", "venus", "master"])
async def test_no_sequence_of_keys_and_clicks_raises(sit, rules):
    dice, size = random.Random(rules), (80, 24)
    player = await sit("2", rules, solver=InlineSolver(200), animation="full")
    for _ in range(40):
        if dice.random() < 0.2:
            size = dice.choice([(80, 24), (46, 19), (121, 41), (2, 2), (100, 18)])
            await player.resize(*size)
        groups = (anything(dice, size, [*KEYS, *"hvR"], SLOW_LINES) for _ in range(6))
        await player.send(*(event for group in groups for event in group))
        player.time += dice.random() / 5
        assert player.has_left or player.screen.strip()


@pytest.mark.parametrize("seed", range(3))
async def test_nothing_on_screen_reveals_a_face_down_card(tmp_path_factory, seed):
    """Two tables that differ only in their deepest cards must look the same, whatever is tried."""
    dice, position = random.Random(seed), parse_deal(str(seed + 11)).position
    swapped = [position.beds[n - 1][:2] + bed[2:] for n, bed in enumerate(position.beds)]
    options = {"laughing_flowers": False, "live_verdict": True, "mark_needed": True}
    players = [
        await Player.sit(tmp_path_factory.mktemp("home"), each, "moon", animation="full", **options)
        for each in (position, Position.of(swapped, position.slots))
    ]
    deepest = {card for bed in position.beds for card in bed[:2]}
    for _ in range(30):
        card = dice.choice(DECK)
        tries = [
            f"/{card}\r",
            f"/{str(card)[0]}",
            "/\r",
            f":{card}-f\r",
            f":{card}\t",
            ":copy text\r",
        ]
        tries += ["c", "u", "m", ":stats\r", *keys_for_any_move(players[0].game, dice) * 4]
        keys = dice.choice(tries)
        for player in players:
            await player.type("\x1b", keys)
            player.time += 0.05
            player.app.game_screen.card_table.update_frame()
            await player.look()
        if not all(deepest <= player.game.face_down for player in players):
            break
        assert players[0].cells == players[1].cells, keys
        assert players[0].clipboard is None
    for player in players:
        await player.leave_table()


def keys_for_any_move(game, dice):
    legal = list(game.rules.moves(game.position))
    return list(keys_for(game.position, [dice.choice(legal)])) if legal else []
