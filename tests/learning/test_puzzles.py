"""Puzzles, and the search that proves them."""

import random
from functools import cache
from hashlib import sha256

import pytest

from flowertui.learning.attempt import Attempt
from flowertui.learning.exercise import Exercise
from flowertui.learning.goals import EmptyBed, Free, SendHome
from flowertui.learning.puzzles import LAST_PUZZLE, parse_puzzle_number, puzzle
from flowertui.model import ORIGINAL, InputError, parse_deal
from flowertui.model.game import Game
from flowertui.model.history import Step
from tests.support.breadth_first import cards_in_the_way, fewest_moves, state_of
from tests.support.cards import cards, moves, table

puzzle = cache(puzzle)  # the game's own cache holds too few for these tests to share


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 11))
def test_breadth_first_search_finds_the_same_count(number):
    made = puzzle(number)
    start, count = ORIGINAL.play(parse_deal(made.deal.id).position, made.opening), len(made.line)
    assert made.exercise.position == start
    assert f"in {count} moves" in made.title
    assert cards_in_the_way(state_of(ORIGINAL.play(start, made.line)), made.goal) == 0
    assert fewest_moves(start, made.goal, None if count <= 5 else count) == count


@pytest.mark.slow
def test_a_number_keeps_its_puzzle():
    made = [puzzle(number) for number in (*range(1, 31), LAST_PUZZLE)]
    text = " ".join(f"{p.deal.id} {' '.join(map(str, p.opening))} {p.title}" for p in made)
    assert sha256(text.encode()).hexdigest()[:16] == "b2b2cda6f318fe50"
    assert {type(p.goal) for p in made} == {Free, EmptyBed, SendHome}
    assert [len(p.line) for p in made[:10]] == [2, 3, 4, 4, 5, 6, 6, 7, 8, 8]


def lines_from(position, length):
    if not length:
        yield ()
    for move in ORIGINAL.moves(position) if length else ():
        yield from ((move, *rest) for rest in lines_from(position.after(move), length - 1))


@pytest.mark.parametrize("number", [1, 11, pytest.param(2, marks=pytest.mark.slow)])
def test_just_the_lines_that_reach_the_goal_are_accepted(number):
    exercise, verdicts = puzzle(number).exercise, set()
    for line in lines_from(exercise.position, exercise.max_moves):
        is_met = not cards_in_the_way(
            state_of(ORIGINAL.play(exercise.position, line)), exercise.goal
        )
        attempt = Attempt(exercise, "", [Step((move,)) for move in line])
        assert attempt.is_solved == is_met
        assert (attempt.setback is None) == is_met
        verdicts.add(is_met)
    assert verdicts == {True, False}


def test_a_sweep_that_passes_through_the_goal_counts_only_as_far_as_that():
    position = table(["KS QS JS TS"])
    exercise = Exercise(
        position, ORIGINAL, Free(*cards("QS")), moves("TS-f JS-f"), "", "", max_moves=2
    )
    attempt = Attempt(exercise, "")
    Game(attempt.history).sweep()
    assert (attempt.history.state.moves, attempt.is_solved) == (4, True)
    late = Attempt(exercise, "", [Step((move,)) for move in moves("TS-2 TS-f JS-f")])
    assert late.setback == "That took 3 moves, and 2 are enough."


@pytest.mark.parametrize("number", [*range(1, 8), *range(11, 18)])
def test_hints_are_true_after_any_moves(number):
    exercise, rng = puzzle(number).exercise, random.Random(number)
    attempt = Attempt(exercise, "")
    game = Game(attempt.history)
    for _ in range(rng.randint(1, 3)):
        if legal := list(ORIGINAL.moves(game.position)):
            game.play(rng.choice(legal))
    for _ in range(exercise.max_moves + 1):
        if attempt.is_solved:
            break
        hint, left = attempt.ask_hint(), exercise.max_moves - game.state.moves
        assert (fewest_moves(game.position, exercise.goal, left) is None) == (hint.move is None)
        if hint.move:
            assert game.play(hint.move)
        else:
            game.rewind(hint.back_to)
    assert attempt.is_solved


def test_numbers_as_people_type_them():
    for text in ("1234", "#1234", " 1,234 ", "1 234", "01234"):
        assert parse_puzzle_number(text) == 1234
    for text in ("0", "-1", "1.5", "1-100", "easy", "²", "9" * 19, "9" * 5000):
        with pytest.raises(InputError, match="is not a puzzle"):
            parse_puzzle_number(text)
