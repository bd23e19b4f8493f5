"""The numbers that a review gives to the steps of a game."""

import re

import pytest

from tests.support.plain import transcript
from tests.support.terminal import RIGHT

pytestmark = pytest.mark.slow

# A collect is one step of several moves, and a change of rules is one of none.
LINES = ["collect", "rules moon", "8h-b"]


@pytest.mark.parametrize("size", [(80, 24), (46, 19)])
async def test_the_header_the_list_the_comment_and_plain_mode_agree(start_app, home, size):
    said = await transcript(home, "\n".join([*LINES, "review"]))
    player = await start_app(new=True, size=size)
    await player.type(*(f":{line}\r" for line in LINES), ":review\r")
    assert player.moves > len(LINES)
    for step, label in enumerate(["A♣", "Moon", "8♥"], 1):
        await player.type(RIGHT)
        assert f"Step {step} " in player.status
        assert "Moves" not in player.status
        assert re.search(rf"{step}\. {label}", player.screen)
        assert re.search(rf"{step}/3 .*{label}", player.screen)
        assert re.search(rf"{step}/3 .*{label}", said)
