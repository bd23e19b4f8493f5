"""This module chooses a player's next lesson or puzzle, and updates their progress after each.

An exercise that has been opened has a bookmark. One that was only looked at gives its bookmark up
to the next. One that is begun keeps it until it is solved or skipped.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from flowertui.learning.lessons import LESSONS, Lesson
from flowertui.learning.puzzles import LAST_PUZZLE, LEVELS, level_of, parse_puzzle_number
from flowertui.model import InputError
from flowertui.model.history import Step
from flowertui.storage.progress import LessonMark, Progress, PuzzleMark

_Mark = TypeVar("_Mark", LessonMark, PuzzleMark)


def lesson_due(progress: Progress) -> Lesson:
    """Return the lesson to go on with, or else the first not done, or else the first."""
    by_name = {lesson.name: lesson for lesson in LESSONS}
    names = [mark.id for mark in _in_order_due(progress.lessons)]
    names += [name for name in by_name if name not in progress.lessons_done]
    return next((by_name[name] for name in names if name in by_name), LESSONS[0])


def puzzle_due(progress: Progress) -> int:
    """Return the number of the puzzle to go on with, or else of the next at the player's level."""
    for mark in _in_order_due(progress.puzzles):
        with suppress(InputError):  # an ID that is not a puzzle's number
            return parse_puzzle_number(mark.id)
    level = min(progress.level, len(LEVELS))
    return min(_puzzle_after(progress.passed.get(level, 0), level), LAST_PUZZLE)


def place_in_lesson(progress: Progress, lesson: Lesson) -> LessonMark:
    """Return the bookmark in a lesson, or one at its start."""
    for mark in progress.lessons:
        if mark.id == lesson.name and mark.task < len(lesson.exercises):
            return mark
    return LessonMark(lesson.name, 0)


def place_in_puzzle(progress: Progress, number: int) -> PuzzleMark:
    """Return the bookmark in a puzzle, or one at its start."""
    start = PuzzleMark(str(number))
    return next((mark for mark in progress.puzzles if mark.id == start.id), start)


def during_lesson(progress: Progress, mark: LessonMark) -> Progress:
    """Return `progress` with the player's place in a lesson."""
    return replace(progress, lessons=(*_others_begun(progress.lessons, mark.id), mark))


def during_puzzle(
    progress: Progress, number: int, steps: tuple[Step, ...], *, with_hint: bool = False
) -> Progress:
    """Return `progress` with the player's place in a puzzle. A hint once taken stays."""
    old = place_in_puzzle(progress, number)
    mark = PuzzleMark(old.id, steps, old.helped or with_hint)
    return replace(progress, puzzles=(*_others_begun(progress.puzzles, mark.id), mark))


def after_hint(progress: Progress, number: int) -> Progress:
    """Return `progress` with a hint held against that puzzle, in this try and every later one."""
    earlier = (each for each in progress.hinted if each != str(number))
    return replace(progress, hinted=(*earlier, str(number)))


def after_lesson(progress: Progress, lesson: Lesson, *, is_solved: bool) -> Progress:
    """Return `progress` once the last part of a lesson is solved or skipped."""
    done = progress.lessons_done
    if is_solved and lesson.name not in done:
        done = (*done, lesson.name)
    return replace(
        progress, lessons_done=done, lessons=_others_begun(progress.lessons, lesson.name)
    )


def after_puzzle(progress: Progress, number: int, *, is_solved: bool) -> Progress:
    """Return `progress` once a puzzle is solved or skipped."""
    level = level_of(number)
    count = progress.passed.get(level, 0)
    if number == _puzzle_after(count, level):
        count += 1
    while str(_puzzle_after(count, level)) in progress.hinted:  # it could not raise the level
        count += 1
    return replace(
        progress,
        level=_level_after(progress, number, is_solved=is_solved),
        passed={**progress.passed, level: count} if count else progress.passed,
        puzzles=_others_begun(progress.puzzles, str(number)),
    )


def _level_after(progress: Progress, number: int, *, is_solved: bool) -> int:
    """Return the player's level after a puzzle.

    A hint or a skip lowers it by one, if the puzzle was of that level. Solving a puzzle that has
    never had a hint raises it to the level above the puzzle's.
    """
    level = level_of(number)
    if not is_solved or place_in_puzzle(progress, number).helped:
        return max(1, level - 1) if level == progress.level else progress.level
    if str(number) in progress.hinted:  # the hint has been paid for in an earlier try
        return progress.level
    return min(max(progress.level, level + 1), len(LEVELS))


def _puzzle_after(count: int, level: int) -> int:
    """Return the number of the puzzle that follows the first `count` of a level."""
    return count * len(LEVELS) + level


def _in_order_due(marks: Sequence[_Mark]) -> list[_Mark]:
    """Return those that are begun and then the others, each with the latest first."""
    return sorted(marks, key=lambda mark: mark.is_begun)[::-1]


def _others_begun(marks: Sequence[_Mark], own_id: str) -> tuple[_Mark, ...]:
    return tuple(mark for mark in marks if mark.is_begun and mark.id != own_id)
