"""The tutor, which sets the lessons and puzzles in either interface."""

import asyncio
from collections.abc import Callable, Mapping
from typing import NamedTuple

from flowertui.dealer.activity import Activity
from flowertui.learning import course
from flowertui.learning.attempt import Attempt
from flowertui.learning.exercise import Exercise
from flowertui.learning.lessons import LESSONS, Lesson, parse_lesson
from flowertui.learning.puzzles import LEVELS, Puzzle, level_of, parse_puzzle_number, puzzle
from flowertui.model import Move
from flowertui.model.bouquet_order import Order
from flowertui.model.events import Event, MoveRefused
from flowertui.model.game import Game, PlayOptions
from flowertui.model.history import Step
from flowertui.session.command_line import CommandLine, Handler, shared_handlers
from flowertui.session.commands import COMMANDS, Command
from flowertui.session.find import whereabouts
from flowertui.session.session import Session
from flowertui.storage.progress import LessonMark, ProgressFile

# Here these two go on to the next exercise, and so take no argument.
_COMMANDS = COMMANDS | {name: Command(name, "Go on") for name in ("new", "next")}


class Wording(NamedTuple):
    """A wording is how one interface tells the player what to do."""

    move: Callable[[Game, Move], str]  # `press 1 then f`
    go_on: str  # `Enter`
    leave: str  # `Esc`
    is_typed: bool


class LessonPart(NamedTuple):
    """A part is one exercise of a lesson."""

    lesson: Lesson
    number: int  # counted from 0

    @property
    def is_last(self) -> bool:
        return self.number == len(self.lesson.exercises) - 1


class Tutor:
    """The tutor sets exercises, helps with them, and keeps the player's place.

    It has a `game` of its own, so the game in play is never touched and needs no putting back.
    `on_open` is called when the first exercise is ready to be shown.
    """

    attempt: Attempt
    _subject: LessonPart | Puzzle

    def __init__(self, session: Session, wording: Wording, on_open: Callable[[], object]) -> None:
        self.is_open = False
        self.game = game = LESSONS[0].exercises[0].game(Order(session.settings.sort))
        game.set_options(PlayOptions(obvious_move=session.settings.obvious_move))
        self._session, self._wording, self._on_open = session, wording, on_open
        self._say = session.messages.say
        self._file = ProgressFile(self._say)
        self._is_recorded = False
        game.listen(self._on_game_event)
        self.handlers: dict[str, Handler] = {
            "hint": lambda _: self.hint(),
            "undo": lambda _: game.undo(),
            "redo": lambda _: game.redo(),
            "collect": lambda _: game.collect(),
            "sweep": lambda _: game.sweep(),
            "restart": lambda _: game.rewind(0),
            "new": lambda _: self.go_on(),
            "next": lambda _: self.go_on(),
            "find": lambda text: self._say(whereabouts(game, text)),
            "words": shared_handlers(session)["words"],
            "learn": self.learn,
            "puzzle": self.puzzle,
        }

    def command_line(self, own: Mapping[str, Handler]) -> CommandLine:
        """A command line for this table: the tutor's handlers, with the interface's `own`."""
        refusal = f"is for your game; {self._wording.leave} returns to it"
        handlers = {**self.handlers, **own}
        return CommandLine(self.game, self._session.messages, handlers, _COMMANDS, refusal)

    def proceed(self) -> None:
        """Do what the hint on show says, or go on from an exercise that is solved."""
        if (hint := self.attempt.hint) and hint.move:
            self.game.play(hint.move)
        elif hint:
            self.game.rewind(hint.back_to)
        elif self.attempt.is_solved:
            self.go_on()

    def leave(self) -> None:
        self.is_open = False
        self._session.activity.cancel()
        self._session.clock.unpause()
        again = self._session.messages.how("puzzle" if self.is_puzzle else "learn")
        self._say(f"Back in your game. {again} goes on where you left off")

    # Setting exercises

    def learn(self, name: str = "") -> None:
        """Open the lesson that is named, or else the one that is due, where it was left."""
        lesson = parse_lesson(name) if name else None
        progress = self._file.load()
        lesson = lesson or course.lesson_due(progress)
        mark = course.place_in_lesson(progress, lesson)
        self._set_part(LessonPart(lesson, mark.task), mark.steps)

    def puzzle(self, text: str = "") -> None:
        """Open the puzzle of that number, or else the one that is due, where it was left."""
        chosen = parse_puzzle_number(text) if text else None
        progress = self._file.load()
        number = chosen or course.puzzle_due(progress)
        steps = course.place_in_puzzle(progress, number).steps

        async def cut() -> None:
            made = await asyncio.to_thread(puzzle, number)
            self._set(made, Attempt(made.exercise, f"Puzzle {number}", steps))

        self._session.activity.run(Activity.PUZZLE, cut)

    def go_on(self) -> None:
        """Go on to the next exercise, whether this one is solved or not."""
        subject = self._subject
        self._record(is_solved=False)
        if isinstance(subject, Puzzle):
            self.puzzle()
        elif not subject.is_last:
            self._set_part(subject._replace(number=subject.number + 1))
        elif following := _following(subject.lesson):
            self.learn(following.name)
        else:
            self.puzzle()

    def _set_part(self, part: LessonPart, steps: tuple[Step, ...] = ()) -> None:
        title = f"Lesson {LESSONS.index(part.lesson) + 1}"
        self._set(part, Attempt(part.lesson.exercises[part.number], title, steps))

    def _set(self, subject: LessonPart | Puzzle, attempt: Attempt) -> None:
        self._subject, self.attempt, self._is_recorded = subject, attempt, False
        self.game.load(attempt.history)
        if not self.is_open:
            self.is_open = True
            self._session.activity.cancel()
            self._session.autosave.pause_clock()
            self._on_open()

    # Help, and what there is to say

    def hint(self) -> None:
        if self.attempt.is_solved:
            self._say(self.remark)
            return
        if isinstance(subject := self._subject, Puzzle):
            self._file.change(lambda progress: course.after_hint(progress, subject.number))
        self._save_place(with_hint=True)
        self._say(self.attempt.ask_hint().words)

    @property
    def is_puzzle(self) -> bool:
        return isinstance(self._subject, Puzzle)

    @property
    def lessons_done(self) -> tuple[str, ...]:
        return self._file.progress.lessons_done

    @property
    def stage(self) -> str:
        """How far along this exercise is: `Level 3`, or `Part 1 of 2`."""
        if isinstance(subject := self._subject, Puzzle):
            return f"Level {level_of(subject.number)}"
        return f"Part {subject.number + 1} of {len(subject.lesson.exercises)}"

    @property
    def topic(self) -> str:
        subject = self._subject
        return subject.title if isinstance(subject, Puzzle) else subject.lesson.title

    @property
    def brief(self) -> str:
        """The instructions for the exercise."""
        exercise = self.attempt.exercise
        return self._filled(
            exercise, (self._wording.is_typed and exercise.typed_text) or exercise.text
        )

    @property
    def praise(self) -> str:
        exercise = self.attempt.exercise
        return self._filled(exercise, exercise.praise) if self.attempt.is_solved else ""

    @property
    def remark(self) -> str:
        """How to go on, or what has gone wrong; empty while all is well."""
        attempt, how = self.attempt, self._session.messages.how
        if attempt.is_solved:
            return f"{self._wording.go_on} {self._what_follows()}."
        if setback := attempt.setback:
            return f"{setback} {how('undo')} takes a move back, and {how('hint')} helps."
        return ""

    def _what_follows(self) -> str:
        subject = self._subject
        if isinstance(subject, Puzzle):
            due = course.puzzle_due(self._file.progress)
            if course.place_in_puzzle(self._file.progress, due).is_begun:
                return f"returns to puzzle {due}, which you have begun"
            level, now = level_of(due), level_of(subject.number)
            kind = "a harder one" if level > now else "an easier one" if level < now else "another"
            return f"brings {kind}, at level {level} of {len(LEVELS)}"
        if not subject.is_last:
            return "goes on"
        if following := _following(subject.lesson):
            return f"begins lesson {LESSONS.index(following) + 1}: {following.title.lower()}"
        return "tries a puzzle: that was the last lesson"

    def _filled(self, exercise: Exercise, text: str) -> str:
        first = self._wording.move(exercise.game(self.game.order), exercise.line[0])
        how = self._session.messages.how
        return text.format(first, undo=how("undo"), collect=how("collect"))

    # Progress

    def _on_game_event(self, event: Event) -> None:
        self.attempt.hint = None
        if isinstance(event, MoveRefused):
            self._say(event.reason)
        else:
            self._save_place()

    def _save_place(self, *, with_hint: bool = False) -> None:
        subject, steps = self._subject, tuple(self.game.history.done)
        if self._is_recorded:
            return
        if self.attempt.is_solved:
            self._record(is_solved=True)
        elif isinstance(subject, Puzzle):
            number = subject.number
            self._file.change(lambda p: course.during_puzzle(p, number, steps, with_hint=with_hint))
        else:
            mark = LessonMark(subject.lesson.name, subject.number, steps)
            self._file.change(lambda p: course.during_lesson(p, mark))

    def _record(self, *, is_solved: bool) -> None:
        """Record the result, once for each attempt, so that undo and redo earn nothing."""
        subject = self._subject
        if self._is_recorded:
            return
        self._is_recorded = True
        if isinstance(subject, Puzzle):
            self._file.change(lambda p: course.after_puzzle(p, subject.number, is_solved=is_solved))
        elif subject.is_last:
            self._file.change(lambda p: course.after_lesson(p, subject.lesson, is_solved=is_solved))
        else:
            mark = LessonMark(subject.lesson.name, subject.number + 1)
            self._file.change(lambda p: course.during_lesson(p, mark))


def _following(lesson: Lesson) -> Lesson | None:
    return next(iter(LESSONS[LESSONS.index(lesson) + 1 :]), None)
