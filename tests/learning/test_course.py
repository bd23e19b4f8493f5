"""Which puzzle comes next."""

from flowertui.learning import course
from flowertui.storage.progress import Progress


def test_success_climbs_and_help_steps_down_to_a_fresh_puzzle():
    progress, given = Progress(), []
    for is_success in [False, True, True, False, *[True] * 11]:
        given.append(course.puzzle_due(progress))
        progress = course.after_puzzle(progress, given[-1], is_success=is_success)
    assert given == [1, 11, 2, 3, 12, 13, 4, 5, 6, 7, 8, 9, 10, 20, 30]


def test_a_puzzle_chosen_by_number_never_costs_a_higher_level_its_place():
    progress = Progress(level=5)
    assert course.after_puzzle(progress, 42, is_success=True).level == 5
    assert course.after_puzzle(progress, 49, is_success=False).level == 5
    assert course.after_puzzle(progress, 47, is_success=True).level == 8
