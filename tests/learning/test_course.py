"""Which puzzle comes next."""

from flowertui.learning import course
from flowertui.learning.best_move_puzzles import last_number
from flowertui.learning.course import PuzzleId
from flowertui.model import MASTER, MOON, ORIGINAL, VENUS
from flowertui.storage.progress import Ladder, Progress


def original(number):
    return PuzzleId(ORIGINAL, number)


def at_level(level):
    return Progress(ladders={"original": Ladder(level)})


def level_after(progress, number, *, is_solved):
    after = course.after_puzzle(progress, original(number), is_solved=is_solved)
    return after.ladders["original"].level


def test_success_climbs_and_a_skip_steps_down_to_a_fresh_puzzle():
    progress, given = Progress(), []
    for is_solved in [False, True, True, False, *[True] * 11]:
        given.append(course.puzzle_due(progress, ORIGINAL))
        progress = course.after_puzzle(progress, given[-1], is_solved=is_solved)
    assert [each.number for each in given] == [1, 11, 2, 3, 12, 13, 4, 5, 6, 7, 8, 9, 10, 20, 30]


def test_a_puzzle_chosen_by_number_never_costs_a_higher_level_its_place():
    assert level_after(at_level(5), 42, is_solved=True) == 5
    assert level_after(at_level(5), 49, is_solved=False) == 5
    assert level_after(at_level(5), 47, is_solved=True) == 8


def test_a_hint_costs_one_level_once():
    hinted = course.after_hint(at_level(3), original(3))
    assert level_after(hinted, 3, is_solved=True) == 2
    solved = course.after_puzzle(hinted, original(3), is_solved=True)
    risen = course.after_puzzle(solved, original(2), is_solved=True)
    assert level_after(risen, 3, is_solved=True) == 3


def test_the_course_passes_over_a_puzzle_that_has_had_a_hint():
    progress = course.after_puzzle(Progress(hinted=("11",)), original(1), is_solved=False)
    assert course.puzzle_due(progress, ORIGINAL) == original(21)


def test_mere_looks_do_not_pile_up_and_a_begun_puzzle_is_due_under_any_rules():
    progress = course.after_hint(Progress(), original(1))
    for number in range(2, 50):
        progress = course.during_puzzle(progress, original(number), ())
    assert [mark.id for mark in progress.puzzles] == ["1", "49"]
    assert course.puzzle_due(progress, VENUS) == original(1)


def test_each_rule_set_has_its_own_level_and_masters_borrows_that_of_venus():
    progress = course.after_puzzle(at_level(7), PuzzleId(VENUS, 1), is_solved=True)
    progress = course.during_puzzle(progress, original(49), ())
    due = [str(course.puzzle_due(progress, rules)) for rules in (ORIGINAL, VENUS, MOON, MASTER)]
    assert due == ["49", "venus-2", "moon-1", "venus-2"]


def test_a_level_that_is_used_up_starts_again_even_if_all_of_it_has_had_hints():
    numbers = range(1, last_number(VENUS) + 1, 10)
    progress = Progress(hinted=tuple(f"venus-{number}" for number in numbers))
    progress = course.after_puzzle(progress, PuzzleId(VENUS, 1), is_solved=False)
    assert course.puzzle_due(progress, VENUS).number in numbers
