"""Games won from keyboards that are not the US one."""

import pytest

from flowertui.model.boards.writing import write_text
from tests.support.cards import SLOT_KEYS, keys_for, moves, table

pytestmark = pytest.mark.slow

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
def test_a_game_is_won(launch, home, keyboard):
    """The game is short, but takes a card from every bed and from every slot of the bouquet."""
    beds = ["KC", "KD", "KH", "KS", "QC", "QD"]
    bouquet = "8H 8S 9C 9D 9H 9S TC TD TH TS JC JD JH JS QH QS"
    position = table(beds, bouquet)
    line = moves(" ".join(f"{card}-f" for card in bouquet.split()))
    line += moves("QC-1 QD-b QC-f QD-f KC-f KD-f KH-f KS-f")
    keys = "".join(keys_for(position, line))
    (home / "board").write_text(write_text(position))
    game = launch("--board board")
    assert set(keys) == set("123456fb" + SLOT_KEYS)
    assert keyboard(keys) != keys
    game.send(keyboard(keys))
    game.expect("You won")
