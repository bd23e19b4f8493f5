"""Every lesson can be finished, and what it tells the player is true."""

import pytest

from flowertui.learning.attempt import Attempt
from flowertui.learning.lessons import COURSES, LESSONS, following, parse_lesson
from flowertui.model import ORIGINAL, VENUS, parse_card, parse_move
from flowertui.model.game import Game
from tests.support.breadth_first import fewest_moves

EXERCISES = {
    f"{lesson.name}-{n}": exercise
    for lesson in LESSONS
    for n, exercise in enumerate(lesson.exercises, 1)
}
every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


@every_exercise
def test_the_position_is_valid_and_its_line_ends_at_the_goal(exercise):
    assert exercise.position == exercise.position.with_ordered_foundations()
    attempt = Attempt(exercise, "")
    game = Game(attempt.history)
    for move in exercise.line:
        assert (attempt.is_solved, attempt.setback) == (False, None)
        if exercise.max_moves is None:  # with a limit, a hint may follow another line as short
            assert attempt.ask_hint().move == move
        assert game.play(move)
    assert attempt.is_solved


@pytest.mark.slow
@every_exercise
def test_hints_finish_it_after_any_first_move(exercise):
    for first in exercise.rules.moves(exercise.position):
        attempt = Attempt(exercise, "")
        game = Game(attempt.history)
        game.play(first)
        for _ in range(max(10, len(exercise.line) + 1)):
            if attempt.is_solved:
                break
            hint = attempt.ask_hint()
            if exercise.max_moves is None:  # with a limit, a setback may wait until it is reached
                assert (hint.move is None) == (attempt.setback is not None)
            if hint.move:
                assert game.play(hint.move)
            else:
                game.rewind(hint.back_to)
        assert attempt.is_solved, first


def test_each_trap_under_original_rules_loses_the_goal_for_good():
    traps = [
        (exercise, parse_move(move))
        for exercise in EXERCISES.values()
        for move in exercise.traps
        if exercise.rules == ORIGINAL
    ]
    assert len(traps) == 2
    for exercise, move in traps:
        assert fewest_moves(ORIGINAL.play(exercise.position, [move]), exercise.goal) is None
        attempt = Attempt(exercise, "")
        Game(attempt.history).play(move)
        assert attempt.setback == exercise.traps[str(move)]


def test_the_facts_that_the_lessons_state_are_true():
    assert len(EXERCISES["bouquet-2"].position.bouquet) == VENUS.bouquet_room - 2
    assert len(EXERCISES["bouquet-3"].position.bouquet) == VENUS.bouquet_room
    assert sorted(map(len, EXERCISES["beds-1"].position.beds))[:2] == [2, 3]
    for name in ("bridges-1", "bridges-2"):
        exercise = EXERCISES[name]
        assert not list(ORIGINAL.moves_of(exercise.position, exercise.line[-1].card))
        assert fewest_moves(exercise.position, exercise.goal) == len(exercise.line)
    safe = EXERCISES["waiting-3"]
    assert ORIGINAL.safe_moves(safe.position) == safe.line
    assert not ORIGINAL.is_safe(ORIGINAL.play(safe.position, safe.line), parse_card("TH"))


def test_a_lesson_is_named_in_three_ways():
    assert parse_lesson("3") is parse_lesson("beds") is parse_lesson("Empty  Beds") is LESSONS[2]


def test_a_lesson_keeps_its_number():
    names = ["moving", "bouquet", "beds", "bridges", "waiting", "runs", "waste", "slots", "knots"]
    assert [parse_lesson(str(number)).name for number in range(1, 10)] == names


def test_each_course_runs_to_its_own_end_and_they_share_out_the_lessons():
    taken = {}
    for course in COURSES:
        lesson = course.lessons[0]
        while lesson:
            taken.setdefault(course.name, []).append(LESSONS.index(lesson) + 1)
            lesson = following(lesson)
    assert list(taken.items()) == [("venus", [1, 2, 7, 8, 9]), ("original", [3, 4, 5, 6])]
