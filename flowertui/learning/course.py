"""This module chooses a player's next lesson or puzzle, and updates their progress after each."""

from dataclasses import replace

from flowertui.learning.lessons import LESSONS, Lesson
from flowertui.learning.puzzles import LEVELS, level_of
from flowertui.storage.progress import Progress


def lesson_due(progress: Progress) -> Lesson:
    """Return the lesson that was left half done, or else the first not done, or else the first."""
    begun = (
        lesson for lesson in LESSONS if progress.lesson and lesson.name == progress.lesson.name
    )
    untried = (lesson for lesson in LESSONS if lesson.name not in progress.lessons_done)
    return next(iter((*begun, *untried)), LESSONS[0])


def puzzle_due(progress: Progress) -> int:
    """Return the number of the puzzle left unsolved, or else of the next at the player's level."""
    if progress.puzzle:
        return progress.puzzle.number
    return _next_puzzle_at(progress, max(1, min(progress.level, len(LEVELS))))


def after_lesson(progress: Progress, lesson: Lesson) -> Progress:
    """Return `progress` with `lesson` done."""
    done = tuple(dict.fromkeys((*progress.lessons_done, lesson.name)))
    return replace(progress, lessons_done=done, lesson=None)


def after_puzzle(progress: Progress, number: int, *, is_success: bool) -> Progress:
    """Return `progress` once a puzzle is solved or skipped.

    A success raises the player to the level above the puzzle's. A hint or a skip lowers the player
    by one level, if the puzzle was of their own level.
    """
    level = level_of(number)
    passed = dict(progress.passed)
    if number == _next_puzzle_at(progress, level):
        passed[level] = passed.get(level, 0) + 1
    if is_success:
        reached = min(max(progress.level, level + 1), len(LEVELS))
    else:
        reached = max(1, progress.level - 1) if level == progress.level else progress.level
    return replace(progress, level=reached, passed=passed, puzzle=None)


def _next_puzzle_at(progress: Progress, level: int) -> int:
    return progress.passed.get(level, 0) * len(LEVELS) + level
