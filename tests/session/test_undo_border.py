import pytest

from tests.support.sessions import Seat

HELD = [0.7, *[1 / 30] * 90]
BURST = [0] * 10
JITTERY = [0.5, 0, 0, 0.6, 0, 0.3, 0, 0, 0.8, 0]


@pytest.fixture
async def seat(home):
    async with Seat(home) as seat:
        seat.type("ac-f ah-f", "deal 5")
        yield seat


def undo(seat, *gaps):
    for gap in gaps:
        seat.time += gap
        seat.session.switcher.pressed_at = seat.time
        seat.type("undo")
    return seat.game.history.deal.id, seat.game.history.state.moves


@pytest.mark.parametrize("repeats", [[], HELD, BURST, JITTERY])
async def test_undo_returns_to_the_old_game_and_stops_there(seat, repeats):
    assert undo(seat, 0, *repeats) == ("2", 2)
    assert undo(seat, 1) == ("2", 1)
    assert undo(seat, 0) == ("2", 0)


async def test_keys_count_from_when_they_arrived_however_late_they_are_acted_on(seat):
    seat.session.switcher.pressed_at = 0
    for _ in range(3):
        seat.time += 5
        said = seat.type("undo")
    assert seat.game.history.state.moves == 2
    assert "After a pause" in said


async def test_a_move_typed_ahead_in_the_old_game_can_be_undone_at_once(seat):
    undo(seat, 0, 0)
    seat.type("ad-f")
    assert undo(seat, 0) == ("2", 2)


@pytest.mark.parametrize("step", ["move", "rules"])
async def test_a_held_undo_that_unwinds_the_new_game_stays_in_it(seat, step):
    game = seat.game
    seat.type(str(next(game.rules.moves(game.position))) if step == "move" else "rules moon")
    assert game.can_undo
    assert undo(seat, 0, *HELD) == ("5", 0)
    assert not game.can_undo


async def test_each_undo_is_deliberate_where_keys_do_not_repeat(seat):
    seat.type("undo", "undo")
    assert (seat.game.history.deal.id, seat.game.history.state.moves) == ("2", 1)
