"""This module chooses a player's next lesson or puzzle, and updates their progress after each.

An exercise that has been opened has a bookmark. One that was only looked at gives its bookmark up
to the next. One that is begun keeps it until it is solved or skipped.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from flowertui.learning.best_move_puzzles import last_number, parse_best_move_id
from flowertui.learning.lessons import COURSES, Lesson
from flowertui.learning.puzzles import LAST_PUZZLE, LEVELS, level_of, parse_puzzle_number
from flowertui.model import MOON, ORIGINAL, VENUS, InputError, Rules
from flowertui.model.history import Step
from flowertui.storage.progress import Ladder, LessonMark, Progress, PuzzleMark

_Mark = TypeVar("_Mark", LessonMark, PuzzleMark)


class PuzzleId(NamedTuple):
    """A puzzle's ID. As text it is `617` under Original rules, and otherwise like `venus-617`."""

    rules: Rules
    number: int

    def __str__(self) -> str:
        return str(self.number) if self.rules == ORIGINAL else f"{self.rules.id}-{self.number}"

    @property
    def level(self) -> int:
        return level_of(self.number)


def parse_puzzle_id(text: str) -> PuzzleId:
    """Read the ID of a puzzle of any rule set. Raises InputError if there is no such puzzle."""
    return PuzzleId(*(parse_best_move_id(text) or (ORIGINAL, parse_puzzle_number(text))))


def lesson_due(progress: Progress) -> Lesson:
    """Return the lesson to go on with, or else the courses' first not done, or else their first."""
    by_name = {lesson.name: lesson for each in COURSES for lesson in each.lessons}
    names = [mark.id for mark in _in_order_due(progress.lessons)]
    names += [name for name in by_name if name not in progress.lessons_done]
    return next(by_name[name] for name in (*names, *by_name) if name in by_name)


def puzzle_due(progress: Progress, rules: Rules) -> PuzzleId:
    """Return the puzzle that is begun, whatever its rules, or else the next for these rules."""
    rules = rules if rules in (ORIGINAL, MOON) else VENUS
    for mark in _in_order_due(progress.puzzles):
        with suppress(InputError):  # an ID that is no puzzle's
            puzzle = parse_puzzle_id(mark.id)
            if mark.is_begun or puzzle.rules == rules:
                return puzzle
    ladder = _ladder(progress, rules)
    level = min(ladder.level, len(LEVELS))
    return _puzzle_after(ladder.passed.get(level, 0), level, rules)


def place_in_lesson(progress: Progress, lesson: Lesson) -> LessonMark:
    """Return the bookmark in a lesson, or one at its start."""
    for mark in progress.lessons:
        if mark.id == lesson.name and mark.task < len(lesson.exercises):
            return mark
    return LessonMark(lesson.name, 0)


def place_in_puzzle(progress: Progress, puzzle: PuzzleId) -> PuzzleMark:
    """Return the bookmark in a puzzle, or one at its start."""
    start = PuzzleMark(str(puzzle))
    return next((mark for mark in progress.puzzles if mark.id == start.id), start)


def during_lesson(progress: Progress, mark: LessonMark) -> Progress:
    """Return `progress` with the player's place in a lesson."""
    return replace(progress, lessons=(*_others_begun(progress.lessons, mark.id), mark))


def during_puzzle(progress: Progress, puzzle: PuzzleId, steps: tuple[Step, ...]) -> Progress:
    """Return `progress` with the player's place in a puzzle. A hint once taken stays."""
    return _with_mark(progress, place_in_puzzle(progress, puzzle)._replace(steps=steps))


def after_hint(progress: Progress, puzzle: PuzzleId) -> Progress:
    """Return `progress` with a hint held against that puzzle, in this try and every later one."""
    earlier = (each for each in progress.hinted if each != str(puzzle))
    progress = replace(progress, hinted=(*earlier, str(puzzle)))
    return _with_mark(progress, place_in_puzzle(progress, puzzle)._replace(helped=True))


def after_lesson(progress: Progress, lesson: Lesson, *, is_solved: bool) -> Progress:
    """Return `progress` once the last part of a lesson is solved or skipped."""
    done = progress.lessons_done
    if is_solved and lesson.name not in done:
        done = (*done, lesson.name)
    return replace(
        progress, lessons_done=done, lessons=_others_begun(progress.lessons, lesson.name)
    )


def after_puzzle(progress: Progress, puzzle: PuzzleId, *, is_solved: bool) -> Progress:
    """Return `progress` once a puzzle is solved or skipped."""
    level = _level_after(progress, puzzle, is_solved=is_solved)
    progress = passed_over(progress, puzzle)
    ladder = _ladder(progress, puzzle.rules)._replace(level=level)
    return _with_ladder(progress, puzzle.rules, ladder)


def passed_over(progress: Progress, puzzle: PuzzleId) -> Progress:
    """Return `progress` with that puzzle behind the player, whose level stays as it is."""
    rules, level = puzzle.rules, puzzle.level
    ladder = _ladder(progress, rules)
    count = ladder.passed.get(level, 0)
    if puzzle == _puzzle_after(count, level, rules):
        count += 1
    # One that has had a hint could not raise the level. All of a level's may have had one.
    for _ in progress.hinted:
        if str(_puzzle_after(count, level, rules)) not in progress.hinted:
            break
        count += 1
    if count:
        ladder = ladder._replace(passed={**ladder.passed, level: count})
        progress = _with_ladder(progress, rules, ladder)
    return replace(progress, puzzles=_others_begun(progress.puzzles, str(puzzle)))


def _level_after(progress: Progress, puzzle: PuzzleId, *, is_solved: bool) -> int:
    """Return the player's level after a puzzle.

    A hint or a skip lowers it by one, if the puzzle was of that level. Solving a puzzle that has
    never had a hint raises it to the level above the puzzle's.
    """
    own = _ladder(progress, puzzle.rules).level
    if not is_solved or place_in_puzzle(progress, puzzle).helped:
        return max(1, own - 1) if puzzle.level == own else own
    if str(puzzle) in progress.hinted:  # the hint has been paid for in an earlier try
        return own
    return min(max(own, puzzle.level + 1), len(LEVELS))


def _puzzle_after(count: int, level: int, rules: Rules) -> PuzzleId:
    """Return the puzzle that follows the first `count` of a level. The first follows the last."""
    last = LAST_PUZZLE if rules == ORIGINAL else last_number(rules)
    numbers = range(level, last + 1, len(LEVELS))
    return PuzzleId(rules, numbers[count % len(numbers)])


def _ladder(progress: Progress, rules: Rules) -> Ladder:
    return progress.ladders.get(rules.id, Ladder())


def _with_ladder(progress: Progress, rules: Rules, ladder: Ladder) -> Progress:
    return replace(progress, ladders={**progress.ladders, rules.id: ladder})


def _with_mark(progress: Progress, mark: PuzzleMark) -> Progress:
    return replace(progress, puzzles=(*_others_begun(progress.puzzles, mark.id), mark))


def _in_order_due(marks: Sequence[_Mark]) -> list[_Mark]:
    """Return those that are begun and then the others, each with the latest first."""
    return sorted(marks, key=lambda mark: mark.is_begun)[::-1]


def _others_begun(marks: Sequence[_Mark], own_id: str) -> tuple[_Mark, ...]:
    return tuple(mark for mark in marks if mark.is_begun and mark.id != own_id)
