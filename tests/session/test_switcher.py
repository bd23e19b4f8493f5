"""Going from one game to another, and back by an undo."""

from contextlib import closing

import pytest

from flowertui.dealer.graded_deals import shipped_ratings
from flowertui.dealer.shuffler import Shuffler
from flowertui.model import MASTER, MOON, ORIGINAL, VENUS
from flowertui.results.summaries import share_line
from flowertui.solver import Limit, Verdict, solve
from flowertui.storage.games import GameStore
from tests.support.cards import table
from tests.support.sessions import (
    CachingSolver,
    HeadlessPlayer,
    daily_win,
    new_session,
    play_a_first_game,
    started_session,
)

# The seconds between one press of the undo key and the next.
HELD = [0.7, *[1 / 30] * 90]
BURST = [0] * 10
JITTERY = [0.5, 0, 0, 0.6, 0, 0.3, 0, 0, 0.8, 0]


@pytest.fixture
async def seat(home):
    """A player who has left deal 2 after two moves, for deal 5."""
    async with HeadlessPlayer(home) as seat:
        seat.type("ac-f ah-f", "deal 5")
        yield seat


def undo(seat, *gaps):
    """Press undo after each gap, and return the deal and the count of moves."""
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


@pytest.mark.slow
async def test_a_restart_keeps_the_rules_and_the_help_and_can_be_taken_back(home):
    async with HeadlessPlayer(home) as seat:
        await seat.ask("rules original", "hint", "ac-f ah-f", "restart")
        assert (seat.moves, seat.game.rules) == (0, ORIGINAL)
        assert seat.session.autosave.record.helped
        seat.type("undo")
        assert seat.moves == 2
        seat.type("restart", "as-f", "undo", "undo")
        assert seat.moves == 0
        seat.type("recent 1")
        assert seat.moves == 2


@pytest.mark.slow
async def test_an_option_deals_only_proven_winnable_games(home):
    async with HeadlessPlayer(home, None, solver=CachingSolver(999), winnable_only=True) as seat:
        seat.type("default original")
        for _ in range(3):
            await seat.ask("new")
            result = solve(seat.game.position, ORIGINAL, Limit(states=999))
            assert result.verdict is Verdict.WINNABLE
        assert len(seat.solver.requests) > 4  # some deals were turned down


@pytest.mark.parametrize("earlier_try", [[], [daily_win()[0], "restart"]], ids=len)
async def test_a_won_daily_deal_comes_back_won_unless_a_new_game_is_asked_for(home, earlier_try):
    async with HeadlessPlayer(home, "daily", MASTER, laughing_flowers=False) as seat:
        seat.type(*earlier_try, "laughing on", *daily_win())
    for deal in ("daily", "20261225"):
        async with HeadlessPlayer(home, deal, None) as seat:
            assert seat.game.position.is_won
            assert "You have won today's deal" in seat.said
    session = await started_session(home, "daily", "master", new=True)
    assert not session.game.history.steps
    assert "won in 52 moves" in share_line(session.autosave.record, session.store)
    await session.close()
    async with HeadlessPlayer(home, "3") as seat:
        for lines in (["daily"], ["deal 3", "default master", "deal daily"]):
            seat.type(*lines)
            assert seat.game.position.is_won
    async with HeadlessPlayer(home, "daily", VENUS) as seat:
        assert not seat.game.history.steps


@pytest.mark.parametrize("leave", ["quit", "deal 3", "easy", "restart", "daily", "recent 1"])
async def test_leaving_a_game_that_collecting_would_finish_wins_it(home, leave):
    await play_a_first_game(home)
    async with HeadlessPlayer(home, table(["KS JS QS"])) as seat:
        assert seat.type("qs-2") == ""
        if leave != "quit":
            assert "Board is finished for you: won in 4 moves" in seat.type(leave)
    with closing(GameStore(home / "games.sqlite3")) as store:
        assert [(r.won_moves, r.helped) for r in store.played()] == [(None, 0), (4, 0)]


@pytest.mark.parametrize(("lines", "laughing"), [([], True), (["js-f"], False)])
async def test_leaving_finishes_no_game_that_is_unplayed_or_has_cards_face_down(
    home, lines, laughing
):
    async with HeadlessPlayer(home, table(["KS QS", "JS"]), laughing_flowers=laughing) as seat:
        seat.type(*lines)
    assert not seat.game.position.is_won


def grade_on_the_table(session):
    rating = shipped_ratings(session.game.rules.id).get(session.game.history.deal.id)
    return rating and rating.grade.value


@pytest.mark.parametrize(
    ("rules", "settings"),
    [
        (None, {}),
        (None, {"winnable_only": True}),
        (None, {"rules": "original"}),
        (MOON, {}),
        (ORIGINAL, {"rules": "master"}),
    ],
)
async def test_the_very_first_deal_is_gentle_under_the_rules_in_play(home, rules, settings):
    session = new_session(home, settings=settings)
    await session.begin(None, rules, new=False)
    assert grade_on_the_table(session) == "gentle"
    assert not session.messages.lines
    assert not session.autosave.record.helped
    await session.close()


async def test_a_chosen_difficulty_holds_for_the_first_deal(home):
    async with HeadlessPlayer(home, None, None, difficulty="fierce") as seat:
        assert grade_on_the_table(seat.session) == "fierce"


async def test_rules_without_grades_start_with_any_deal(home):
    async with HeadlessPlayer(home, None, MASTER) as seat:
        assert seat.game.history.deal.id == Shuffler(1).deal().id


@pytest.mark.parametrize("moves", [[], ["ac-f"], ["rules master", "sweep"]], ids=len)
async def test_a_stored_game_makes_the_next_deal_random(home, moves):
    async with HeadlessPlayer(home, laughing_flowers=True) as seat:
        seat.type(*moves)
    session = await started_session(home, None, new=True)
    assert session.game.history.deal.id == Shuffler(1).deal().id
    await session.close()
