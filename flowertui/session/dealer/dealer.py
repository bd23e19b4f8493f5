"""Hints, rescue, the demo and the live verdict."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum
from typing import NamedTuple

from flowertui.model import Move
from flowertui.model.events import Event, MoveDone, MoveRefused
from flowertui.model.game import Game
from flowertui.model.words import counted
from flowertui.session.dealer.advisor import GLANCE, HARD, Advice, Advisor
from flowertui.session.dealer.purpose import purpose
from flowertui.session.dealer.turning_point import TurningPoint, find_turning_point
from flowertui.session.voice import News, Voice
from flowertui.solver import Verdict


class Errand(Enum):
    """Something the player has asked for and is waiting on. The value says so."""

    HINT = "The Dealer is thinking..."
    RESCUE = "The Dealer is looking back..."
    DEALING = "The Dealer is looking for a winnable deal..."
    PUZZLE = "The Dealer is cutting a puzzle..."
    DEMO = "Demo: the Dealer plays on"


class Hint(NamedTuple):
    move: Move
    is_guess: bool = False


class Dealer:
    def __init__(self, game: Game, advisor: Advisor, voice: Voice, helped: Callable[[], None]):
        self.errand: Errand | None = None
        self.hint: Hint | None = None
        self.has_answered = False  # a hint was asked for, and the answer is still on show
        self.verdict: str | None = None  # the live one; None while it is turned off
        self._game, self._advisor, self._voice, self._helped = game, advisor, voice, helped
        self._errand: asyncio.Task[None] | None = None
        self._watch: asyncio.Task[None] | None = None
        game.listen(self._hear)

    def ask_hint(self) -> None:
        if self.errand is Errand.HINT:
            return
        if known := self._advisor.recall(self._game.history.state):
            self.cancel()
            self._advise(known)
        else:
            self.run(Errand.HINT, self._seek_hint)

    def play_hint(self) -> None:
        hint, self.has_answered = self.hint, False
        if hint:
            self._game.play(hint.move)
            if hint.is_guess:
                self._voice.say(f"Played a guess: {hint.move.label}")

    def rescue(self) -> None:
        if not self._game.position.is_won:
            self.run(Errand.RESCUE, self._rescue)

    def demo(self) -> None:
        self.run(Errand.DEMO, self._demo)

    def run(self, errand: Errand, work: Callable[[], Awaitable[None]]) -> None:
        """There is one errand at a time, and any change of the game calls it off."""

        async def carry_out() -> None:
            try:
                await work()
            finally:
                if self._errand is asyncio.current_task():
                    self.errand = self._errand = None
                    self._voice.broadcast(News.STATUS)

        self.cancel()
        self.errand, self._errand = errand, asyncio.create_task(carry_out())
        self._voice.broadcast(News.STATUS)

    async def finish(self) -> None:
        if self._errand:
            await asyncio.wait([self._errand])

    def cancel(self) -> None:
        self.hint, self.has_answered = None, False
        if self._errand and self._errand is not asyncio.current_task():
            self._errand.cancel()
            self.errand = self._errand = None
        self._voice.broadcast(News.STATUS)

    def watch(self, on: bool) -> None:
        """Turn the live verdict on or off, and bring it up to date."""
        if self._watch:
            self._watch.cancel()
        self.verdict = self._watch = None
        if on and self._game.position.is_won:
            self.verdict = "won"
        elif on and self._game.face_down:
            self.verdict = "no verdict: cards face down"  # it would tell on them
        elif on:
            self._helped()
            known = self._advisor.recall(self._game.history.state)
            self.verdict = known.verdict.value if known else "thinking"
            if not known:
                self._watch = asyncio.create_task(self._glance())

    async def settled_verdict(self) -> str | None:
        if self._watch:
            await self._watch
        return self.verdict

    def _hear(self, event: Event) -> None:
        if isinstance(event, MoveRefused):
            return
        if isinstance(event, MoveDone):
            self._advisor.follow(event.before, self._game.history.state)
        self.cancel()
        self.watch(self.verdict is not None)

    async def _glance(self) -> None:
        await asyncio.sleep(self._voice.manner.verdict_pause)
        self.verdict = (await self._advisor.think(self._game.history.state, GLANCE)).verdict.value
        self._voice.broadcast(News.STATUS)

    async def _think_hard(self) -> Advice:
        advice = await self._advisor.think(self._game.history.state, HARD)
        if advice.verdict is not Verdict.UNKNOWN:
            self.watch(self.verdict is not None)
        return advice

    async def _seek_hint(self) -> None:
        self._advise(await self._think_hard())

    def _advise(self, advice: Advice) -> None:
        game, how = self._game, self._voice.how
        self.has_answered = True
        if game.position.is_won:
            return
        if advice.line:
            self.hint = Hint(advice.line[0])
            why = purpose(game.position, advice.line, game.face_down)
            message = f"Hint: {advice.line[0].label}" + (f", {why}" if why else "")
        elif advice.verdict is Verdict.LOST:
            way_out = "looks for the move that lost it" if game.can_undo else "offers gentler rules"
            message = f"This game is lost. {how('rescue')} {way_out}"
        elif advice.guess:
            self.hint = Hint(advice.guess, is_guess=True)
            message = f"A guess: {advice.guess.label}. The Dealer gave up: {advice.reason}"
        else:
            self._voice.say(f"The Dealer gave up, and does not know: {advice.reason}")
            return
        self._helped()
        self._voice.say(message)
        if self.hint:
            self._voice.broadcast(News.HINT)

    async def _demo(self) -> None:
        while not self._game.position.is_won:
            advice = await self._think_hard()
            if not advice.line:
                self._advise(advice)
                return
            self._helped()
            await asyncio.sleep(self._voice.manner.demo_pause)
            self._game.play(advice.line[0])

    async def _rescue(self) -> None:
        history = self._game.history
        point = await find_turning_point(self._advisor, history, history.cursor)
        self._helped()
        if point.winnable == history.cursor:
            self._voice.say("No rescue is needed: this game can still be won")
        elif point.winnable is not None:
            self._game.rewind(point.winnable)
            self._voice.say(f"{self._blame(point)}. {self._voice.how('redo')} returns")
        elif point.next_is_lost and not point.undecided:
            self._voice.say(
                f"This deal was lost from the start under {history.start.rules.short_name} rules"
            )
            self._voice.broadcast(News.HOPELESS_DEAL)
        else:
            undecided = counted(point.undecided, "step")
            self._voice.say(f"No step of this game is proven winnable; {undecided} undecided")

    def _blame(self, point: TurningPoint) -> str:
        history = self._game.history
        back = f"Back at move {history.state.moves}"
        culprit = history.steps[history.cursor].label
        undecided = f"{counted(point.undecided, 'later step')} undecided"
        if not point.next_is_lost:
            return f"{back}, the last proven winnable; {undecided}"
        return f"{back}: {culprit} lost the game" + (f"; {undecided}" if point.undecided else "")
