"""The tutor, which sets lessons, puzzles and practice in either interface."""

from collections.abc import Awaitable, Callable, Mapping
from enum import Enum, auto

from flowertui.dealer.activity import Activity
from flowertui.dealer.review.step_prices import Moment
from flowertui.learning import course
from flowertui.learning.assignment import Assignment, Wording
from flowertui.learning.attempt import Attempt
from flowertui.learning.base_attempt import ANSWER_IS_GIVEN, BaseAttempt, ExerciseGame
from flowertui.learning.lesson_part import LessonPart
from flowertui.learning.lessons import LESSONS, parse_lesson
from flowertui.learning.practice import Practice, ReviewMoment
from flowertui.learning.puzzle_assignments import due_puzzle, named_puzzle
from flowertui.model import InputError
from flowertui.model.broadcast import Broadcaster
from flowertui.model.events import Dealt, Event, MoveRefused
from flowertui.model.game import PlayOptions
from flowertui.session.command_line import CommandLine, Handler, shared_handlers
from flowertui.session.commands import COMMANDS, Command
from flowertui.session.find import whereabouts
from flowertui.session.session import Session
from flowertui.solver.task import Work
from flowertui.storage.progress import Change, ProgressFile

# Here these two go on to the next exercise, and so take no argument.
_COMMANDS = COMMANDS | {name: Command(name, "Go on") for name in ("new", "next")}
_JUDGING = "The Dealer is weighing your answer..."
_MINING = "The Dealer is looking through your games..."


class News(Enum):
    """News is what the tutor broadcasts, since it may come long after the player has asked."""

    OPENED = auto()  # the first exercise is ready to be shown
    VERDICT = auto()
    HINT = auto()
    CLOSED = auto()


class Tutor(Broadcaster[News]):
    """The tutor sets exercises, helps with them, and keeps the player's place.

    It has a `game` of its own, so the game in play is never touched and needs no putting back.
    """

    assignment: Assignment

    def __init__(self, session: Session, wording: Wording) -> None:
        super().__init__()
        self.is_open = False
        self.waiting_words = ""  # what to show while the tutor's activity runs
        self.game = game = ExerciseGame(Attempt(LESSONS[0].exercises[0], ""), session.game)
        game.set_options(PlayOptions(obvious_move=session.settings.obvious_move))
        self._session, self._wording = session, wording
        self._say = session.messages.say
        self._file = ProgressFile(self._say)
        self._practice = Practice(session, self._file)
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
            "practice": lambda _: self.practice(),
        }

    @property
    def attempt(self) -> BaseAttempt:
        return self.assignment.attempt

    def command_line(self, own: Mapping[str, Handler]) -> CommandLine:
        """A command line for this table: the tutor's handlers, with the interface's `own`."""
        refusal = f"is for your game; {self._wording.leave} returns to it"
        handlers = {**self.handlers, **own}
        return CommandLine(self.game, self._session.messages, handlers, _COMMANDS, refusal)

    def proceed(self) -> None:
        """Do what the hint on show says, go on if solved, or ask again for a cancelled verdict."""
        if (hint := self.attempt.hint) and hint.move:
            self.game.play(hint.move)
        elif hint:
            self.game.rewind(hint.back_to)
        elif self.attempt.is_solved:
            self.go_on()
        elif self.attempt.needs_verdict:
            self._wait_for(_JUDGING, self._judge)

    def leave(self) -> None:
        """Close, and say how to come back."""
        if command := self.assignment.command:
            again = self._session.messages.how(command)
            self._say(f"Back in your game. {again} goes on where you left off")
        self.close()

    def close(self) -> None:
        self.is_open = False
        self._session.activity.cancel()
        self._session.clock.unpause()
        self.broadcast(News.CLOSED)

    # Setting exercises

    def learn(self, name: str = "") -> None:
        """Open the lesson that is named, or else the one that is due, where it was left."""
        lesson = parse_lesson(name) if name else None
        progress = self._file.load()
        lesson = lesson or course.lesson_due(progress)
        mark = course.place_in_lesson(progress, lesson)
        self.set(LessonPart(self._session, self._wording, lesson, mark.task, mark.steps))

    def puzzle(self, text: str = "") -> None:
        """Open the puzzle with that number or ID, or else the one that is due."""
        session, words = self._session, Activity.EXERCISE.value
        chosen = course.parse_puzzle_id(text) if text else None
        progress = self._file.load()
        if chosen:
            self._set_when_ready(words, lambda: named_puzzle(session, progress, chosen))
        else:
            self._set_when_ready(words, lambda: due_puzzle(session, self._file))

    def practice(self) -> None:
        """Open the moment of the player's own games that is due."""
        self._file.load()
        self._set_when_ready(_MINING, self._practice.next_moment)

    def try_moment(self, moment: Moment) -> None:
        """Open a moment of the game on the table, for its review."""
        self._file.load()
        self.set(ReviewMoment(self._session, moment))

    def go_on(self) -> None:
        """Go on to the next exercise, whether this one is solved or not."""
        self._record(is_solved=False)
        self.assignment.go_on(self)

    def set(self, assignment: Assignment) -> None:
        self.assignment, self._is_recorded = assignment, False
        self.game.show(assignment.attempt)
        if not self.is_open:
            self.is_open = True
            self._session.activity.cancel()
            self._session.autosave.pause_clock()
            self.broadcast(News.OPENED)

    def _set_when_ready(self, words: str, prepare: Callable[[], Awaitable[Assignment]]) -> None:
        """Set what `prepare` returns. If it has nothing to set, return to the game."""

        async def prepare_and_set() -> None:
            try:
                self.set(await prepare())
            except InputError:
                if self.is_open and self._is_recorded:
                    self.close()
                raise
            if self.attempt.needs_verdict:  # the last run ended while it was waiting for one
                await self._judge()

        self._wait_for(words, prepare_and_set)

    def _wait_for(self, words: str, work: Work) -> None:
        """Run `work` as an activity for which keys that are typed ahead wait."""

        async def work_or_say_why_not() -> None:
            try:
                await work()
            except InputError as error:
                self._say(str(error))

        self.waiting_words = words
        self._session.activity.run(Activity.EXERCISE, work_or_say_why_not)

    # Verdicts, help, and what there is to say

    def hint(self) -> None:
        async def seek() -> None:
            if self.attempt.needs_verdict:
                await self._judge()
            if not self.attempt.is_solved:
                hint = await self.attempt.seek_hint()
                self._note(self.assignment.penalty())
                self._say(hint.words)
                self.broadcast(News.HINT)

        if self.attempt.is_solved:
            self._say(self.remark)
        else:
            self._wait_for(Activity.HINT.value, seek)

    async def _judge(self) -> None:
        attempt = self.attempt
        if await attempt.judge():
            self._note(self.assignment.penalty())
        if attempt.is_solved:
            self._record(is_solved=True)
        elif attempt.takes_one_step:
            self.game.undo()
        self.broadcast(News.VERDICT)

    @property
    def lessons_done(self) -> tuple[str, ...]:
        return self._file.progress.lessons_done

    @property
    def remark(self) -> str:
        """How to go on, or what has gone wrong; empty while all is well."""
        attempt, how, go_on = self.attempt, self._session.messages.how, self._wording.go_on
        if attempt.is_solved:
            return f"{go_on} {self.assignment.what_follows(self._file.progress)}."
        if attempt.needs_verdict:
            return f"{go_on} asks for the verdict."
        if not (setback := attempt.setback):
            return ""
        if attempt.takes_one_step:
            return f"{setback} Try again, or {how('hint')} helps."
        return f"{setback} {how('undo')} takes a move back, and {how('hint')} helps."

    # Progress

    def _on_game_event(self, event: Event) -> None:
        self.attempt.hint = None
        if isinstance(event, MoveRefused):
            # The usual reason might name a face-down card that the answer has uncovered.
            self._say(ANSWER_IS_GIVEN if self.game.is_answered else event.reason)
        elif self.attempt.is_solved:
            self._record(is_solved=True)
        else:
            self._note(self.assignment.bookmark())
            if self.attempt.needs_verdict and not isinstance(event, Dealt):
                self._wait_for(_JUDGING, self._judge)

    def _note(self, change: Change) -> None:
        """Save a change, unless this attempt's result is already in."""
        if not self._is_recorded:
            self._file.change(change)

    def _record(self, *, is_solved: bool) -> None:
        """Record the result, once for each attempt, so that undo and redo earn nothing."""
        self._note(self.assignment.result(is_solved=is_solved))
        self._is_recorded = True
