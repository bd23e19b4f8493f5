"""The Dealer's help with the game in play: hints, the demo and rescue."""

import asyncio
from functools import cached_property
from typing import TYPE_CHECKING

from flowertui.dealer.activity import Activity, ActivityRunner
from flowertui.dealer.analysis import FULL, Analyser, Analysis
from flowertui.dealer.hint import Hint, Strength
from flowertui.dealer.live_verdict import HelpRecorder, LiveVerdict, VerdictStatus
from flowertui.dealer.shuttling import ShuttlingWatch
from flowertui.dealer.turning_point import TurningPoint, find_turning_point
from flowertui.model import Card
from flowertui.model.events import Dealt, Event, MoveDone, MoveRefused
from flowertui.model.game import Game
from flowertui.model.messages import DealLost, HintGiven, MessageLog, StatusChanged, Topic
from flowertui.model.wording import plural
from flowertui.solver import Verdict

if TYPE_CHECKING:
    from flowertui.dealer.hint_writer import Answer, HintWriter
    from flowertui.dealer.plan import Plan

DISCLOSURE = "The Dealer sees face-down cards"


class Dealer:
    """The Dealer answers the player's requests for help, and holds the answer that is on show.

    Any change of the game cancels the request in hand, and takes the hint away.
    """

    def __init__(
        self,
        game: Game,
        analyser: Analyser,
        messages: MessageLog,
        help_recorder: HelpRecorder,
        activity: ActivityRunner,
        live_verdict: LiveVerdict,
        shuttling: ShuttlingWatch,
    ) -> None:
        self.hint: Hint | None = None
        self.plan: Plan | None = None  # it stays for as long as the player follows it
        self.has_answered = False  # a hint was asked for, and the answer is still on show
        self.is_disclosing = False  # `DISCLOSURE` goes with the help that is on show
        self._has_disclosed = False  # in this game
        self._shuttling = shuttling
        self._game, self._analyser, self._messages = game, analyser, messages
        self._help_recorder = help_recorder
        self._activity, self._live_verdict = activity, live_verdict
        self._last_answer: Answer | None = None
        self._wanted = Strength.MOVE
        game.listen(self._on_game_event)
        activity.listen(self._withdraw_answer)

    # Hints

    @property
    def mentioned(self) -> tuple[Card, ...]:
        """The cards that the answer on show is about."""
        return self._last_answer.mentioned if self._last_answer and self.has_answered else ()

    def ask_hint(self) -> None:
        """Ask for the next move, or for the plan if that move is already on show or on its way."""
        if self.hint and self.hint.is_guess and self._last_answer:
            self._tell(self._last_answer)  # a guess has no plan, and is not worth a second wait
            return
        is_coming = self._activity.current is Activity.HINT and self._wanted >= Strength.MOVE
        self.ask(Strength.PLAN if self.hint or is_coming else Strength.MOVE)

    def ask(self, strength: Strength) -> None:
        """Ask for help of that strength. A search that is already running goes on."""
        self._wanted = strength
        if self._activity.current is Activity.HINT:
            return
        if known := self._analyser.cached(self._game.history.state):
            self._activity.cancel()
            self._advise(known)
        else:
            self._activity.run(Activity.HINT, self._seek_hint)

    def play_hint(self) -> None:
        self.has_answered = False
        if hint := self.hint:
            self._game.play(hint.move)
            if hint.is_guess:
                self._messages.say(f"Played a guess: {hint.move.label}")

    def drop_plan(self) -> None:
        self.plan = None
        self._messages.broadcast(StatusChanged())

    def on_setting_changed(self, _: object) -> None:
        """Drop the hint and the plan, which may not hold under the new settings."""
        self.plan = None
        self._activity.cancel()

    def _withdraw_answer(self, _: None) -> None:
        self.hint = None
        self.has_answered = False
        if not self._activity.task.is_current:  # it outlasts the moves of a demo or a rescue
            self.is_disclosing = False

    def _on_game_event(self, event: Event) -> None:
        if isinstance(event, MoveRefused):
            return
        if isinstance(event, Dealt):
            self._has_disclosed = False
        if self.plan:
            self.plan = self.plan.after(event.moves[0]) if isinstance(event, MoveDone) else None
        self._activity.cancel()

    def _record_help(self) -> None:
        self._help_recorder.mark_helped()
        self._disclose()
        if self._live_verdict.status is VerdictStatus.WAITING:  # it has nothing left to spoil
            self._live_verdict.refresh()

    def _disclose(self) -> None:
        """Say that the help uses face-down cards, the first time in a game that it does."""
        if self._game.face_down and not self._has_disclosed:
            self.is_disclosing = self._has_disclosed = True
            self._messages.broadcast(StatusChanged())

    async def _analyse_fully(self) -> Analysis:
        analysis = await self._analyser.analyse(self._game.history.state, FULL)
        if analysis.verdict is not Verdict.UNKNOWN:
            self._live_verdict.refresh()
        return analysis

    async def _seek_hint(self) -> None:
        await self._advise_or_guess(await self._analyse_fully())

    @cached_property
    def _writer(self) -> "HintWriter":
        from flowertui.dealer.hint_writer import HintWriter  # the first screen does not need it

        return HintWriter(self._game, self._analyser, self._messages.how)

    async def _advise_or_guess(self, analysis: Analysis) -> None:
        if not analysis.guess:
            self._advise(analysis)
            return
        self._tell(await self._writer.guess(analysis.guess, analysis.reason, self._wanted))
        if self._analyser.cached(self._game.history.state):  # the search for a guess proved a loss
            self._live_verdict.refresh()

    def _advise(self, analysis: Analysis) -> None:
        self.has_answered = True
        if not self._game.position.is_won:
            self._tell(
                self._writer.answer(analysis, self._wanted, is_shuttling=self._shuttling.is_proven)
            )

    def _tell(self, answer: "Answer") -> None:
        self._last_answer = answer
        self.hint = answer.hint
        self.has_answered = True
        leaves_plan = self.plan and self.hint and not self.plan.expects(self.hint.move)
        if answer.plan or leaves_plan:
            self.plan = answer.plan
        if answer.is_help:
            self._record_help()
        self._messages.say(answer.message)
        if self.hint:
            self._messages.broadcast(HintGiven(self.hint.move))

    # The demo

    def demo(self) -> None:
        """Play the game on to the win, or for as long as a win is proven."""
        self._wanted = Strength.MOVE
        self._activity.run(Activity.DEMO, self._demo)

    async def _demo(self) -> None:
        while not self._game.position.is_won:
            analysis = await self._analyse_fully()
            if not analysis.line:
                await self._advise_or_guess(analysis)
                return
            self._record_help()
            await asyncio.sleep(self._messages.style.demo_pause)
            self._game.play(analysis.line[0])

    # Rescue

    def rescue(self) -> None:
        """Take the game back to the last step that is proven winnable."""
        if not self._game.position.is_won:
            self._activity.run(Activity.RESCUE, self._rescue)

    async def _rescue(self) -> None:
        history, say = self._game.history, self._messages.say
        point = await find_turning_point(self._analyser, history, history.cursor)
        self._record_help()
        if point.winnable == history.cursor:
            say("No rescue is needed: this game can still be won")
        elif point.winnable is not None:
            self._game.rewind(point.winnable)
            self._disclose()  # going back may have turned cards face down again
            say(f"{self._describe_rescue(point)}. {self._messages.how('redo')} returns")
        elif point.next_is_lost and not point.undecided:
            rules = history.start.rules.short_name
            say(f"This deal was lost from the start under {rules} rules", Topic.LOST_DEAL)
            self._messages.broadcast(DealLost())
        else:
            undecided = plural(point.undecided, "step")
            say(f"No step of this game is proven winnable; {undecided} undecided")

    def _describe_rescue(self, point: TurningPoint) -> str:
        history = self._game.history
        back = f"Back at move {history.state.moves}"
        culprit = history.steps[history.cursor].label
        undecided = f"{plural(point.undecided, 'later step')} undecided"
        if not point.next_is_lost:
            return f"{back}, the last proven winnable; {undecided}"
        return f"{back}: {culprit} lost the game" + (f"; {undecided}" if point.undecided else "")
