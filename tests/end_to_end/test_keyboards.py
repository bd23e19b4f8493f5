"""Whole games from keyboards that are not the US one."""

import pytest

from flowertui.model import VENUS, parse_deal
from tests.support.cards import keys_for, winning_line

AZERTY = str.maketrans("1234567890", "&é\"'(-è_çà")
CYRILLIC = str.maketrans("wertyiopasdgjklzfb", "цукеншщзфывполдяаи")


def with_caps_lock(keys):
    """E and R are commands, so those two slots are reached as Caps Lock has it: with Shift."""
    return "".join(key if key in "er" else key.upper() for key in keys)


@pytest.mark.parametrize(
    "keyboard",
    [with_caps_lock, lambda keys: keys.translate(AZERTY), lambda keys: keys.translate(CYRILLIC)],
    ids=["caps-lock", "azerty", "cyrillic"],
)
def test_a_game_is_won(launch, keyboard):
    keys = "".join(keys_for(parse_deal("2").position, winning_line("2", VENUS)))
    game = launch("--deal 2")
    assert keyboard(keys) != keys
    game.send(keyboard(keys))
    game.expect("You won")
