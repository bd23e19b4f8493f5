"""The puzzles of every rule set, as the tutor chooses and sets them."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from flowertui.learning import course
from flowertui.learning.assignment import Assignment
from flowertui.learning.best_move import BestMoveAttempt, Question
from flowertui.learning.best_move_puzzles import best_move_puzzle
from flowertui.learning.course import PuzzleId
from flowertui.learning.puzzle_attempt import PuzzleAttempt
from flowertui.learning.puzzles import LEVELS, Puzzle, puzzle
from flowertui.model import ORIGINAL
from flowertui.model.history import Step
from flowertui.session.session import Session
from flowertui.solver import Verdict
from flowertui.storage.progress import Change, Progress, ProgressFile

if TYPE_CHECKING:
    from flowertui.learning.tutor import Tutor

# Each takes the solver's whole allowance, so after these the next is set even if it is unproven.
_MAX_UNPROVEN_PASSED_OVER = 2


class _PuzzleAssignment(Assignment):
    """What all puzzles share: a level, which rises and falls with the player's results."""

    command = "puzzle"
    attempt: PuzzleAttempt | BestMoveAttempt

    def __init__(self, session: Session, puzzle_id: PuzzleId) -> None:
        self._session, self._id = session, puzzle_id
        self.stage = f"Level {puzzle_id.level}"

    @property
    def conclusion(self) -> str:
        return self.attempt.conclusion

    def bookmark(self) -> Change:
        steps = tuple(self.attempt.history.done)
        return partial(course.during_puzzle, puzzle=self._id, steps=steps)

    def penalty(self) -> Change:
        return partial(course.after_hint, puzzle=self._id)

    def result(self, *, is_solved: bool) -> Change:
        return partial(course.after_puzzle, puzzle=self._id, is_solved=is_solved)

    def what_follows(self, progress: Progress) -> str:
        due = course.puzzle_due(progress, self._session.game.rules)
        if course.place_in_puzzle(progress, due).is_begun:
            return f"returns to puzzle {due}, which you have begun"
        if due.rules != self._id.rules:
            return f"brings one under {due.rules.short_name} rules, at level {due.level}"
        level, now = due.level, self._id.level
        kind = "a harder one" if level > now else "an easier one" if level < now else "another"
        return f"brings {kind}, at level {level} of {len(LEVELS)}"

    def go_on(self, tutor: "Tutor") -> None:
        tutor.puzzle()


class GoalPuzzle(_PuzzleAssignment):
    """A puzzle under Original rules, with a goal to reach in so many moves."""

    attempt: PuzzleAttempt

    def __init__(self, session: Session, made: Puzzle, steps: tuple[Step, ...]) -> None:
        super().__init__(session, PuzzleId(ORIGINAL, made.number))
        self.attempt = PuzzleAttempt(made, session.analyser, steps)
        self.topic, self.brief = made.title, made.exercise.text


class MovePuzzle(_PuzzleAssignment):
    """A puzzle under Venus or Moon rules, with a best move to find."""

    topic = "Find the best move"

    def __init__(self, session: Session, puzzle_id: PuzzleId, steps: tuple[Step, ...]) -> None:
        super().__init__(session, puzzle_id)
        made = best_move_puzzle(puzzle_id.rules, puzzle_id.number)
        question = Question(made.position, made.rules, Step((made.obvious,)))
        self.attempt = BestMoveAttempt(question, session.pricer, f"Puzzle {puzzle_id}", steps)
        self.brief = "It starts a shortest win, and is not the obvious one."


async def named_puzzle(session: Session, progress: Progress, puzzle_id: PuzzleId) -> Assignment:
    """Return that puzzle, at the place where the player left it."""
    steps = course.place_in_puzzle(progress, puzzle_id).steps
    if puzzle_id.rules == ORIGINAL:
        return GoalPuzzle(session, await asyncio.to_thread(puzzle, puzzle_id.number), steps)
    return MovePuzzle(session, puzzle_id, steps)


async def due_puzzle(session: Session, file: ProgressFile) -> Assignment:
    """Return the puzzle that is begun, or else the next for the rules on the table.

    An Original puzzle is passed over unless an answer to it keeps the win.
    """
    rules, unproven = session.game.rules, 0
    while True:
        due = course.puzzle_due(file.progress, rules)
        if course.place_in_puzzle(file.progress, due).is_begun:
            return await named_puzzle(session, file.progress, due)
        if due.rules != ORIGINAL:
            if due.rules != rules:
                session.messages.say(
                    f"{rules.short_name} rules have no puzzles, so this is {due.rules.short_name}'s"
                )
            return MovePuzzle(session, due, ())
        made = GoalPuzzle(session, await asyncio.to_thread(puzzle, due.number), ())
        verdict = (await made.attempt.best_answer()).verdict
        unproven += verdict is Verdict.UNKNOWN
        if verdict is Verdict.WINNABLE:
            return made
        if verdict is Verdict.UNKNOWN and unproven > _MAX_UNPROVEN_PASSED_OVER:
            return made
        file.change(partial(course.passed_over, puzzle=due))
