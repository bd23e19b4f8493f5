"""The live verdict in the status line."""

import pytest

from flowertui.dealer.live_verdict import VerdictStatus
from flowertui.model import ORIGINAL
from flowertui.solver.client import Priority
from tests.support.dealer import KNIFE_EDGE, LOSING_MOVE, Undecided
from tests.support.sessions import HeadlessPlayer

FATAL = f":{LOSING_MOVE}\r"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "during", "verdict"),
    [
        ("", FATAL, "lost"),
        (FATAL, "u", "winnable"),
        (FATAL, ":rules master\r", "winnable"),
        ("", ":default original\r:deal 1\rvv", "lost"),
    ],
)
async def test_a_change_during_a_search_shows_nothing_stale(start_app, before, during, verdict):
    player = await start_app(KNIFE_EDGE, "original")
    player.solver.gate.clear()
    await player.type(before + "vh")
    assert len(player.solver.requests) == 2
    await player.type(during)
    assert "thinking" in player.status
    player.solver.gate.set()
    await player.type()
    assert player.status.split()[-1] == verdict
    assert "Hint" not in player.screen
    assert "is lost" not in player.screen


async def test_the_live_verdict_is_off_until_asked_for_and_then_persists(home):
    async with HeadlessPlayer(home, KNIFE_EDGE, ORIGINAL) as seat:
        await seat.session.wait_idle()
        assert (seat.session.live_verdict.status, seat.solver.requests) == (None, [])
        await seat.ask("v")
        assert seat.session.live_verdict.status is VerdictStatus.WINNABLE
        assert seat.session.autosave.record.helped
    async with HeadlessPlayer(home) as seat:
        assert seat.session.settings.live_verdict


async def test_the_live_verdict_rests_and_a_hint_thinks_harder(start_app):
    player = await start_app(solver=Undecided(lambda _: True))
    await player.type("v")
    assert "unknown" in player.status
    player.solver.beyond = lambda _: False
    await player.type("h")
    background, hint = player.solver.requests
    assert (background.priority, hint.priority) == (Priority.BACKGROUND, Priority.ASKED)
    assert background.limit.seconds < hint.limit.seconds
    assert "winnable" in player.status
