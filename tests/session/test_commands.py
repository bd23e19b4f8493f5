"""What the commands do that both interfaces share."""

import pytest

from flowertui.model import ORIGINAL, VENUS, parse_board
from tests.support.cards import table
from tests.support.hands import bed
from tests.support.sessions import HeadlessPlayer


async def test_the_game_offers_to_finish_and_a_key_too_many_leaves_the_win_alone(home):
    async with HeadlessPlayer(home, table(["QS KH", "KS"]), VENUS) as seat:
        seat.type("ks-3")
        assert seat.session.commentary.remark == "'collect' will finish the game"
        seat.type("c")
        won = seat.session.commentary.remark
        assert won.startswith("You won!")
        assert (seat.type("c"), seat.type("x")) == (won, won)


async def test_x_says_when_nothing_can_go(home):
    async with HeadlessPlayer(home, table(["QS KS"]), ORIGINAL) as seat:
        assert seat.type("x") == "No card can go home"


async def test_a_setting_restores_the_put_back(home):
    async with HeadlessPlayer(home) as seat:
        seat.type("obvious off")
    async with HeadlessPlayer(home) as seat:
        seat.hand.keys(bed(1), bed(1))
        assert (seat.hand.held, seat.game.can_undo) == (None, False)


@pytest.mark.parametrize("format", ["text", "fc-solve", "solvitaire"])
async def test_export_writes_the_position_and_overwrites_no_file(home, format):
    path = home / "my [board].txt"
    async with HeadlessPlayer(home) as seat:
        seat.type("ac-f", f"export {format} {path}")
        position = seat.game.position
        assert parse_board(path.read_bytes()) == position
        assert "File exists" in seat.type("ah-f", f"export {path}")
        assert parse_board(path.read_bytes()) == position != seat.game.position
