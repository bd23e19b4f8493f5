"""The review's screen: the numbers of its steps, and the room that its words take."""

import re

import pytest

from flowertui.model import parse_board
from tests.support.cards import table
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
        listed = rf"Steps.*[ ✓]{step} " if size == (46, 19) else rf"{step}\. {label}"
        assert re.search(listed, player.screen)
        assert re.search(rf"{step}/3 .*{label}", player.screen)
        assert re.search(rf"{step}/3 .*{label}", said)


# K♠ to bed 3 loses this game, for a reason that takes seven rows on a phone.
BEFORE_A_LOSS = """
Foundations: C-A D-6 H-A S-3
Bouquet: 8H 5S 5H 4S KS 8D JD QC 9S
: KD
: TS 2C 2H 4C 6S 5C 4H 3H
:
: JS TC 9D
: 7D 7H 6C QD JH TD 9H
: 8C 3C QS 7C KH KC QH JC TH 9C 8S 7S 6H
"""


@pytest.mark.parametrize("layout", ["96l", "87"])
async def test_a_long_reason_hides_no_bouquet_card_in_the_review_or_its_exercise(start_app, layout):
    player = await start_app(parse_board(BEFORE_A_LOSS), "original", size=(46, 19), layout=layout)
    await player.type(":ks-3\r:review\r")
    for keys in ("\r", "b", "th\r"):
        await player.type(keys)
        assert "buried for good" in " ".join(player.screen.split())
        assert "9♠" in player.screen  # it lies in the second row of the bouquet


async def test_what_the_session_says_is_seen_in_a_review(start_app):
    player = await start_app(table(["KS QS"]))
    await player.type("1f:review\r")
    player.session.messages.say("Closing at ten")
    await player.settle()
    assert "Closing at ten" in player.screen
    await player.type(RIGHT)
    assert "1/1 Q♠ to the foundation" in player.screen
