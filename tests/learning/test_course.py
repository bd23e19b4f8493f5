"""Which puzzle comes next."""

from flowertui.learning import course
from flowertui.storage.progress import Progress


def test_success_climbs_and_a_skip_steps_down_to_a_fresh_puzzle():
    progress, given = Progress(), []
    for is_solved in [False, True, True, False, *[True] * 11]:
        given.append(course.puzzle_due(progress))
        progress = course.after_puzzle(progress, given[-1], is_solved=is_solved)
    assert given == [1, 11, 2, 3, 12, 13, 4, 5, 6, 7, 8, 9, 10, 20, 30]


def test_a_puzzle_chosen_by_number_never_costs_a_higher_level_its_place():
    progress = Progress(level=5)
    assert course.after_puzzle(progress, 42, is_solved=True).level == 5
    assert course.after_puzzle(progress, 49, is_solved=False).level == 5
    assert course.after_puzzle(progress, 47, is_solved=True).level == 8


def test_a_hint_costs_one_level_once():
    hinted = course.during_puzzle(course.after_hint(Progress(level=3), 3), 3, (), with_hint=True)
    solved = course.after_puzzle(hinted, 3, is_solved=True)
    assert solved.level == 2
    risen = course.after_puzzle(solved, 2, is_solved=True)
    assert course.after_puzzle(risen, 3, is_solved=True).level == 3


def test_the_course_passes_over_a_puzzle_that_has_had_a_hint():
    progress = course.after_puzzle(course.after_hint(Progress(), 11), 1, is_solved=False)
    assert course.puzzle_due(progress) == 21


def test_mere_looks_do_not_pile_up():
    progress = course.during_puzzle(Progress(), 1, (), with_hint=True)
    for number in range(2, 50):
        progress = course.during_puzzle(progress, number, ())
    assert [mark.id for mark in progress.puzzles] == ["1", "49"]
    assert course.puzzle_due(progress) == 1
