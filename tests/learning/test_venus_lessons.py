"""What the lessons on Venus play claim, checked by the solver, which shares no code with them."""

import random
from itertools import combinations

import pytest

from flowertui.learning.attempt import Attempt
from flowertui.learning.goals import Win
from flowertui.learning.lessons.lesson import cards, line
from flowertui.learning.lessons.venus import KNOTS, SLOTS, WASTE
from flowertui.learning.shortest import shortest
from flowertui.learning.states import SearchState
from flowertui.model import VENUS, Position, Target, parse_move
from flowertui.model.cards import DECK
from flowertui.model.game import Game
from flowertui.solver import Limit, Verdict, configure, solve

LIMIT = Limit(states=20_000)
ENDINGS = (*WASTE.exercises, *KNOTS.exercises)


def shortest_win(position):
    result = configure(["--shortest"]).solve(position, VENUS, LIMIT)
    assert result.at_least == result.length
    return result.length


def verdict(position):
    return solve(position, VENUS, LIMIT).verdict


def after(exercise, moves):
    return VENUS.play(exercise.position, line(moves))


def must_move(position):
    """The cards that lie over a lower card of their suit."""
    return {
        upper
        for bed in position.beds
        for lower, upper in combinations(bed, 2)
        if lower.suit is upper.suit and lower.rank < upper.rank
    }


def knots(position):
    """The pairs of cards of which each lies over a lower card of the other's suit."""
    covers = [pair for bed in position.beds for pair in combinations(bed, 2)]
    waits = {
        (card, upper)
        for card in DECK
        for lower, upper in covers
        if lower.suit is card.suit and lower.rank < card.rank and upper.suit is not card.suit
    }
    return {frozenset(pair) for pair in waits if pair[::-1] in waits}


def pairs(*texts):
    return {frozenset(cards(text)) for text in texts}


@pytest.mark.parametrize("exercise", ENDINGS)
def test_the_limit_is_the_shortest_win_and_each_trap_wastes_moves(exercise):
    assert shortest_win(exercise.position) == exercise.max_moves
    assert f"in {exercise.max_moves} moves" in exercise.text
    assert not VENUS.home_moves(exercise.position)  # so a trap is met at the first move
    assert exercise.traps
    for trap in exercise.traps:
        assert shortest_win(after(exercise, trap)) + 1 > exercise.max_moves
        attempt = Attempt(exercise, "")
        Game(attempt.history).play(parse_move(trap))
        assert attempt.setback == exercise.traps[trap]
        assert attempt.ask_hint().move is None


@pytest.mark.parametrize(
    ("exercise", "movers"), list(zip(WASTE.exercises, ["KH", "KH KD", "KH QH"], strict=True))
)
def test_only_the_cards_over_a_lower_one_of_their_suit_need_move(exercise, movers):
    assert must_move(exercise.position) == set(cards(movers))
    assert exercise.max_moves == sum(map(len, exercise.position.beds)) + len(cards(movers))


def test_the_queen_that_is_built_on_her_king_must_move_again():
    assert must_move(after(WASTE.exercises[2], "QH-1")) == set(cards("KH QH"))


@pytest.mark.parametrize(
    ("exercise", "tied", "best"),
    [
        (KNOTS.exercises[0], pairs("QS QH"), "QS QH"),
        (KNOTS.exercises[1], pairs("QS QH", "KS QH"), "QH"),
        (KNOTS.exercises[2], pairs("KS KH", "KS KD"), "KS"),
    ],
)
def test_one_move_of_the_right_card_breaks_the_knots(exercise, tied, best):
    position = exercise.position
    assert not must_move(position)
    assert knots(position) == tied
    assert exercise.max_moves == sum(map(len, position.beds)) + 1
    parked = [parse_move(f"{bed[-1]}-b") for bed in position.beds]
    lengths = {move.card: shortest_win(position.after(move)) for move in parked}
    assert {card for card in lengths if lengths[card] < exercise.max_moves} == set(cards(best))


@pytest.mark.parametrize(
    ("part", "trap", "tied", "suit_that_can_go"),
    [
        (0, "KH-b", "QS QH", "JC QC KC"),
        (0, "KS-b", "QS QH", "JD QD KD"),
        (1, "QS-b", "KS QH", ""),
        (2, "KH-b", "KS KD", "JS"),
        (2, "KD-b", "KS KH", ""),
    ],
)
def test_a_trap_leaves_the_knot_that_it_names(part, trap, tied, suit_that_can_go):
    position = after(KNOTS.exercises[part], trap)
    assert knots(position) == pairs(tied)
    assert tuple(move.card for move in VENUS.home_moves(position)) == cards(suit_that_can_go)


@pytest.mark.slow
@pytest.mark.parametrize("exercise", SLOTS.exercises)
def test_only_the_taught_use_of_the_last_slot_keeps_the_win(exercise):
    position = exercise.position
    assert len(position.bouquet) == VENUS.bouquet_room - 1
    assert verdict(VENUS.play(position, exercise.line)) is Verdict.WINNABLE
    fewer = len(exercise.line) - 1
    assert shortest(SearchState.of(position), VENUS, exercise.goal, fewer) is None
    for bed in position.beds:
        (move,) = VENUS.moves_of(position, bed[-1])
        assert move.to is Target.BOUQUET
        if move != exercise.line[0]:
            assert verdict(position.after(move)) is Verdict.LOST
            attempt = Attempt(exercise, "")
            Game(attempt.history).play(move)
            assert attempt.setback == exercise.traps[str(move)]
            full = position.after(move)
            assert len(VENUS.play(full, VENUS.home_moves(full)).bouquet) == VENUS.bouquet_room


@pytest.mark.slow
def test_the_bound_on_a_win_is_exact_in_small_endings_and_falls_by_one_at_most():
    rng = random.Random(1)
    deck = [card for card in DECK if card.rank >= 10]
    for _ in range(25):
        rng.shuffle(deck)
        position = Position.of([deck[bed:14:6] for bed in range(6)], deck[14:])
        bound = Win().lower_bound(SearchState.of(position))
        assert bound == shortest_win(position)
        for move in VENUS.moves(position):
            assert Win().lower_bound(SearchState.of(position.after(move))) >= bound - 1
