"""The clock's pause."""

import pytest

from tests.support.cards import table
from tests.support.sessions import HeadlessPlayer


@pytest.fixture
async def seat(home):
    async with HeadlessPlayer(home) as seat:
        yield seat


async def test_a_pause_stops_the_clock_and_saves_it(seat):
    session = seat.session
    seat.time += 10
    session.autosave.pause_clock()
    seat.time += 100
    session.clock.wake()
    session.clock.set(session.clock.seconds, running=True)
    seat.time += 100
    assert (session.clock.seconds, session.clock.is_ticking) == (10, False)
    assert session.autosave.record.seconds == 10
    session.clock.unpause()
    seat.time += 5
    assert session.clock.seconds == 15


async def test_the_end_of_a_pause_does_not_start_the_clock_of_a_won_game(home):
    async with HeadlessPlayer(home, table(["KS"])) as seat:
        seat.type("c")
        seat.session.autosave.pause_clock()
        seat.session.clock.unpause()
        assert not seat.session.clock.is_ticking
