"""Which games the statistics count, and under which heading."""

import pytest

from flowertui.model import VENUS
from flowertui.results.statistics import tallies
from tests.support.cards import winning_line
from tests.support.sessions import HeadlessPlayer


@pytest.fixture
async def seat(home):
    async with HeadlessPlayer(home) as seat:
        yield seat


def tally(seat, rules="venus"):
    return tallies(seat.session.store.played())[rules]


def win(seat):
    deal = seat.game.history.deal
    seat.type(" ".join(map(str, deal.line or winning_line(deal.id, VENUS))))
    assert seat.game.position.is_won


async def test_winning_undoing_and_winning_again_counts_once(seat):
    seat.time = 100
    win(seat)
    moves = seat.moves
    seat.time = 200
    seat.type("undo", "redo", "undo")
    await seat.follow_hints(1)
    assert seat.game.position.is_won
    result = tally(seat)
    assert (result.played, result.won, result.won_with_help) == (1, 1, 0)
    assert (result.best_seconds, result.fewest_moves, result.streak) == (100, moves, 1)


async def test_a_deal_only_looked_at_is_not_played(seat):
    seat.type("new", "new", "new")
    assert tally(seat).played == 0


@pytest.mark.slow
async def test_helped_wins_easy_deals_and_changed_rules_are_counted_apart(seat):
    await seat.ask("hint")
    win(seat)
    seat.type("deal easy-1")
    win(seat)
    await seat.ask("deal 2", "ac-f", "rules master", "demo")
    result = tally(seat)
    assert (result.played, result.won, result.won_with_help) == (1, 0, 1)
    assert (result.easy, result.rules_changed, result.fewest_moves) == ((1, 1), (1, 1), None)
    assert tally(seat, "master").played == 0


async def test_rules_chosen_before_the_first_move_are_no_change(seat):
    seat.type("rules moon", "ac-f")
    assert (tally(seat, "moon").played, tally(seat).played) == (1, 0)


async def test_a_change_of_rules_that_is_undone_does_not_count(seat):
    seat.type("ac-f", "rules moon", "undo")
    assert (tally(seat).played, tally(seat).rules_changed) == (1, (0, 0))


async def test_an_abandoned_game_ends_a_streak_but_the_one_in_play_does_not(seat):
    for _ in range(2):
        win(seat)
        seat.type("deal 2")
    seat.type("ac-f")
    assert tally(seat).streak == 2
    seat.type("deal 2")
    win(seat)
    assert (tally(seat).streak, tally(seat).best_streak) == (1, 2)


@pytest.mark.slow
async def test_deals_lost_from_the_start_are_shown_apart(start_app):
    player = await start_app("1", "original")
    await player.type(":3s-5\r:stats\r")
    assert "lost from the start" not in player.screen  # that would spoil the game in play
    await player.type("\x1b", ":default original\r:deal 2\r1f:stats\r")
    assert "0 of 1, 1 more lost from the start" in player.screen
