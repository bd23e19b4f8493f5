"""Hints, rescue, the demo and the live verdict."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from flowertui.dealer.analysis import BACKGROUND, FULL, Analyser, Analysis
from flowertui.dealer.hint import Hint, Strength
from flowertui.dealer.turning_point import TurningPoint, find_turning_point
from flowertui.model.events import Dealt, Event, MoveDone, MoveRefused, Sorted
from flowertui.model.game import Game
from flowertui.model.messages import (
    DealLost,
    HintGiven,
    MessageLog,
    StatusChanged,
    Topic,
)
from flowertui.model.wording import plural
from flowertui.solver import Verdict
from flowertui.solver.task import SolverTask, TaskTracker

if TYPE_CHECKING:
    from flowertui.dealer.hint_writer import Answer, HintWriter
    from flowertui.dealer.plan import Plan


class Activity(Enum):
    """Something the player has asked for and is waiting on. The value says so."""

    HINT = "The Dealer is thinking..."
    RESCUE = "The Dealer is looking back..."
    DEALING = "The Dealer is looking for a winnable deal..."
    PUZZLE = "The Dealer is cutting a puzzle..."
    GRADING = "The Dealer is weighing the deal..."
    DEMO = "Demo: the Dealer plays on"


class HelpRecorder(Protocol):
    """Where help is written down."""

    @property
    def is_unaided(self) -> bool: ...
    def mark_helped(self) -> None: ...


class Standing(Enum):
    """What the live verdict shows. The value is its words."""

    WINNABLE = "winnable"
    LOST = "lost"
    UNKNOWN = "unknown"
    WON = "won"
    THINKING = "thinking"
    FACE_DOWN = "no verdict: cards face down"  # a verdict would tell on them
    WAITING = "no verdict until you move"


class Dealer:
    def __init__(
        self,
        game: Game,
        analyser: Analyser,
        messages: MessageLog,
        help_recorder: HelpRecorder,
        tasks: TaskTracker,
    ):
        self.activity: Activity | None = None
        self.hint: Hint | None = None
        self.plan: Plan | None = None  # it stays for as long as the player follows it
        self.has_answered = False  # a hint was asked for, and the answer is still on show
        self.verdict: Standing | None = None  # the live one; None while it is turned off
        self._game, self._analyser, self._messages, self._help_recorder = (
            game,
            analyser,
            messages,
            help_recorder,
        )
        self._last_answer: Answer | None = None
        self._wanted = Strength.MOVE
        self._is_verdict_held = False  # it was left on, and the player may not want it this time
        self._activity_task = SolverTask(tasks)
        self._watch = SolverTask(tasks)
        game.listen(self._on_game_event)

    def ask_hint(self) -> None:
        """The move; or the plan, if the move is on show or on its way."""
        if self.hint and self.hint.is_guess and self._last_answer:
            self._tell(self._last_answer)  # a guess has no plan, and is not worth a second wait
            return
        is_coming = self.activity is Activity.HINT and self._wanted >= Strength.MOVE
        self.ask(Strength.PLAN if self.hint or is_coming else Strength.MOVE)

    def ask(self, strength: Strength) -> None:
        self._wanted = strength
        if self.activity is Activity.HINT:
            return
        if known := self._analyser.cached(self._game.history.state):
            self.cancel()
            self._advise(known)
        else:
            self.run(Activity.HINT, self._seek_hint)

    def drop_plan(self) -> None:
        self.plan = None
        self._messages.broadcast(StatusChanged())

    def play_hint(self) -> None:
        hint, self.has_answered = self.hint, False
        if hint:
            self._game.play(hint.move)
            if hint.is_guess:
                self._messages.say(f"Played a guess: {hint.move.label}")

    def rescue(self) -> None:
        if not self._game.position.is_won:
            self.run(Activity.RESCUE, self._rescue)

    def demo(self) -> None:
        self._wanted = Strength.MOVE
        self.run(Activity.DEMO, self._demo)

    def run(self, activity: Activity, work: Callable[[], Awaitable[None]]) -> None:
        """There is one errand at a time, and any change of the game calls it off."""

        async def carry_out() -> None:
            try:
                await work()
            finally:
                if self._activity_task.is_current:
                    self.activity = None
                    self._messages.broadcast(StatusChanged())

        self.cancel()
        self.activity = activity
        self._activity_task.start(carry_out)
        self._messages.broadcast(StatusChanged())

    async def finish(self) -> None:
        await self._activity_task.wait()

    def cancel(self) -> None:
        self.hint, self.has_answered = None, False
        if not self._activity_task.is_current:
            self._activity_task.stop()
            self.activity = None
        self._messages.broadcast(StatusChanged())

    @property
    def warning(self) -> str:
        """What a verdict that was left on says, before it counts."""
        when = "no card is face down" if self._game.face_down else "you move"
        way_out = f"{self._messages.how('verdict')} stops it"
        return f"Live verdict is on: this game will count as helped once {when}. {way_out}"

    def release_verdict(self) -> None:
        """The player has turned the live verdict on in this very game, and so needs no warning."""
        self._is_verdict_held = False

    def watch(self, on: bool, *, is_new_game: bool = False) -> None:
        """Turn the live verdict on or off, and bring it up to date."""
        self._watch.stop()
        was, self.verdict = self.verdict, None
        is_held = on and self._is_verdict_held and self._help_recorder.is_unaided
        if is_held and (was is None or is_new_game):
            self._messages.say(self.warning, Topic.VERDICT_WARNING)
        if on and self._game.position.is_won:
            self.verdict = Standing.WON
        elif on and self._game.face_down:
            self.verdict = Standing.FACE_DOWN
        elif is_held:
            self.verdict = Standing.WAITING
        elif on:
            self._helped()
            known = self._analyser.cached(self._game.history.state)
            self.verdict = Standing[known.verdict.name] if known else Standing.THINKING
            if not known:
                self._watch.start(self._glance)

    async def settled_verdict(self) -> str:
        await self._watch.wait()
        return self.verdict.value if self.verdict else ""

    def _on_game_event(self, event: Event) -> None:
        if isinstance(event, MoveRefused):
            return
        if isinstance(event, MoveDone):
            self._analyser.follow(event.before, self._game.history.state)
            self.plan = self.plan and self.plan.after(event.moves[0])
        elif not isinstance(event, Sorted):
            self.plan = None
        if isinstance(event, Dealt | MoveDone):
            self._is_verdict_held = isinstance(event, Dealt)
        self.cancel()
        self.watch(self.verdict is not None, is_new_game=isinstance(event, Dealt))

    def _helped(self) -> None:
        self._help_recorder.mark_helped()
        if self.verdict is Standing.WAITING:
            self.watch(True)

    async def _glance(self) -> None:
        await asyncio.sleep(self._messages.style.verdict_pause)
        analysis = await self._analyser.analyse(self._game.history.state, BACKGROUND)
        self.verdict = Standing[analysis.verdict.name]
        self._messages.broadcast(StatusChanged())

    async def _think_hard(self) -> Analysis:
        analysis = await self._analyser.analyse(self._game.history.state, FULL)
        if analysis.verdict is not Verdict.UNKNOWN:
            self.watch(self.verdict is not None)
        return analysis

    async def _seek_hint(self) -> None:
        await self._answer(await self._think_hard())

    @cached_property
    def _writer(self) -> "HintWriter":
        from flowertui.dealer.hint_writer import HintWriter  # not needed for the first screen

        return HintWriter(self._game, self._analyser, self._messages.how)

    async def _answer(self, analysis: Analysis) -> None:
        if not analysis.guess:
            self._advise(analysis)
            return
        self._tell(await self._writer.guess(analysis.guess, analysis.reason, self._wanted))
        if self._analyser.cached(self._game.history.state):  # the search for a guess proved a loss
            self.watch(self.verdict is not None)

    def _advise(self, analysis: Analysis) -> None:
        self.has_answered = True
        if not self._game.position.is_won:
            self._tell(self._writer.answer(analysis, self._wanted))

    def _tell(self, answer: "Answer") -> None:
        self._last_answer, self.hint, self.has_answered = answer, answer.hint, True
        if answer.plan or (self.plan and self.hint and not self.plan.expects(self.hint.move)):
            self.plan = answer.plan
        if answer.is_help:
            self._helped()
        self._messages.say(answer.message)
        if self.hint:
            self._messages.broadcast(HintGiven(self.hint.move))

    async def _demo(self) -> None:
        while not self._game.position.is_won:
            analysis = await self._think_hard()
            if not analysis.line:
                await self._answer(analysis)
                return
            self._helped()
            await asyncio.sleep(self._messages.style.demo_pause)
            self._game.play(analysis.line[0])

    async def _rescue(self) -> None:
        history = self._game.history
        point = await find_turning_point(self._analyser, history, history.cursor)
        self._helped()
        if point.winnable == history.cursor:
            self._messages.say("No rescue is needed: this game can still be won")
        elif point.winnable is not None:
            self._game.rewind(point.winnable)
            self._messages.say(f"{self._blame(point)}. {self._messages.how('redo')} returns")
        elif point.next_is_lost and not point.undecided:
            self._messages.say(
                f"This deal was lost from the start under {history.start.rules.short_name} rules",
                Topic.LOST_DEAL,
            )
            self._messages.broadcast(DealLost())
        else:
            undecided = plural(point.undecided, "step")
            self._messages.say(f"No step of this game is proven winnable; {undecided} undecided")

    def _blame(self, point: TurningPoint) -> str:
        history = self._game.history
        back = f"Back at move {history.state.moves}"
        culprit = history.steps[history.cursor].label
        undecided = f"{plural(point.undecided, 'later step')} undecided"
        if not point.next_is_lost:
            return f"{back}, the last proven winnable; {undecided}"
        return f"{back}: {culprit} lost the game" + (f"; {undecided}" if point.undecided else "")
