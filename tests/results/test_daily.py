"""The daily deal, and the days on which it cannot be won."""

from datetime import date

import pytest

from flowertui.dealer.review.reachable import reachable
from flowertui.dealer.timeslice import run_to_end
from flowertui.model import ORIGINAL, VENUS, parse_deal
from flowertui.solver import Limit
from flowertui.solver.most_home import most_home
from flowertui.solver.search.budget import Budget
from tests.support.sessions import HeadlessPlayer
from tests.support.terminal import DOWN

HOPELESS = (7, 15, 16)  # under Original


def december(day):
    return date(2026, 12, day)


async def test_it_keeps_its_cards_and_is_headed_daily(start_app):
    player = await start_app("daily")
    await player.type()
    assert player.game.position == parse_deal("20261225").position
    assert "Daily 2026-12-25" in player.status
    assert player.app.screen is player.app.game_screen


@pytest.mark.slow
async def test_a_hopeless_day_says_so_at_the_start(start_app):
    player = await start_app("daily", "original", today=december(7))
    await player.type()
    assert "Today's deal cannot be won" in player.screen
    await player.type(DOWN + "\r")
    assert (player.game.rules, player.game.history.deal.id) == (VENUS, "20261207")
    assert not player.session.autosave.record.helped


@pytest.mark.slow
async def test_the_offer_never_takes_keys_from_a_player_who_has_begun(start_app):
    player = await start_app(today=december(15), rules="original")
    await player.press(":default original\r")
    player.solver.gate.clear()
    await player.press(":daily\r2f")
    player.solver.gate.set()
    await player.type()
    assert player.app.screen is player.app.game_screen
    assert "cannot be won under Original rules" in player.screen


@pytest.mark.slow
@pytest.mark.parametrize("day", HOPELESS)
async def test_the_goal_is_the_most_cards_that_can_go_home_and_can_be_reached(home, day):
    position = parse_deal("daily", december(day)).position
    best = run_to_end(reachable(position, ORIGINAL)).most_home
    line = most_home(position, ORIGINAL, Budget(Limit(states=30_000), lambda: False))
    async with HeadlessPlayer(home, "daily", ORIGINAL, december(day)) as seat:
        await seat.session.wait_idle()
        assert "cannot be won" in seat.said
        assert seat.session.daily.progress == f"Home 0 of {best}"
        assert "Goal reached" in await seat.ask(" ".join(map(str, line)))
        assert f"(Original), {best} of {best} home" in await seat.ask("undo", "calendar")
