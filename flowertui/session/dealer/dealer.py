"""Hints, rescue, the demo and the live verdict."""

import asyncio
from collections.abc import Awaitable, Callable
from enum import Enum, IntEnum, auto
from typing import NamedTuple, Protocol

from flowertui.model import Move
from flowertui.model.events import Dealt, Event, MoveDone, MoveRefused, Sorted
from flowertui.model.game import Game
from flowertui.model.words import counted
from flowertui.session.dealer.advisor import GLANCE, HARD, Advice, Advisor
from flowertui.session.dealer.guess import Guesser, Shuttling
from flowertui.session.dealer.plan import Plan, nudge, plan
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


class Strength(IntEnum):
    NUDGE = auto()
    MOVE = auto()
    PLAN = auto()


class Hint(NamedTuple):
    move: Move
    has_plan: bool = False
    is_guess: bool = False


class Ledger(Protocol):
    """Where help is written down."""

    @property
    def would_mind_help(self) -> bool: ...
    def mark_helped(self) -> None: ...


VERDICT_WAITS = "waits for a move"


class Dealer:
    def __init__(self, game: Game, advisor: Advisor, voice: Voice, ledger: Ledger):
        self.errand: Errand | None = None
        self.hint: Hint | None = None
        self.plan: Plan | None = None  # it stays for as long as the player follows it
        self.has_answered = False  # a hint was asked for, and the answer is still on show
        self.verdict: str | None = None  # the live one; None while it is turned off
        self._game, self._advisor, self._voice, self._ledger = game, advisor, voice, ledger
        self._guesser = Guesser()
        self._wanted, self._said = Strength.MOVE, ""
        self._is_verdict_held = False  # it was left on, and the player may not want it this time
        self._errand: asyncio.Task[None] | None = None
        self._watch: asyncio.Task[None] | None = None
        game.listen(self._hear)

    def ask_hint(self) -> None:
        """The move; or the plan, if the move is on show or on its way."""
        if self.hint and self.hint.is_guess:  # it has no plan, and is not worth a second wait
            self._tell(self._said, self.hint)
            return
        is_coming = self.errand is Errand.HINT and self._wanted >= Strength.MOVE
        self.ask(Strength.PLAN if self.hint or is_coming else Strength.MOVE)

    def ask(self, strength: Strength) -> None:
        self._wanted = strength
        if self.errand is Errand.HINT:
            return
        if known := self._advisor.recall(self._game.history.state):
            self.cancel()
            self._advise(known)
        else:
            self.run(Errand.HINT, self._seek_hint)

    def drop_plan(self) -> None:
        self.plan = None
        self._voice.broadcast(News.STATUS)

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
        self._wanted = Strength.MOVE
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

    def release_verdict(self) -> None:
        """The player has turned the live verdict on in this very game, and so needs no warning."""
        self._is_verdict_held = False

    def watch(self, on: bool, *, is_new_game: bool = False) -> None:
        """Turn the live verdict on or off, and bring it up to date."""
        if self._watch:
            self._watch.cancel()
        was, self.verdict, self._watch = self.verdict, None, None
        is_held = on and self._is_verdict_held and self._ledger.would_mind_help
        if is_held and (was is None or is_new_game):
            self._warn()
        if on and self._game.position.is_won:
            self.verdict = "won"
        elif on and self._game.face_down:
            self.verdict = "no verdict: cards face down"  # it would tell on them
        elif is_held:
            self.verdict = VERDICT_WAITS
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
            self.plan = self.plan and self.plan.after(event.moves[0])
        elif not isinstance(event, Sorted):
            self.plan = None
        if isinstance(event, Dealt | MoveDone):
            self._is_verdict_held = isinstance(event, Dealt)
        self.cancel()
        self.watch(self.verdict is not None, is_new_game=isinstance(event, Dealt))

    def _helped(self) -> None:
        self._ledger.mark_helped()
        if self.verdict == VERDICT_WAITS:
            self.watch(True)

    def _warn(self) -> None:
        when = "no card is face down" if self._game.face_down else "you move"
        self._voice.say(
            f"The live verdict is still on: this game will count as helped once {when}."
            f" {self._voice.how('verdict')} turns it off"
        )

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
        await self._answer(await self._think_hard())

    async def _answer(self, advice: Advice) -> None:
        if not advice.guess:
            self._advise(advice)
            return
        game, gave_up = self._game, f"The Dealer gave up: {advice.reason}"
        guess = await self._guesser.guess(game.position, game.rules, advice.guess)
        self.has_answered, self.plan = True, None
        if guess is Shuttling.PROVEN:
            self._advisor.give_up(game.history.state)
            self.watch(self.verdict is not None)
            self._tell(f"This game is lost: only shuttling is left. {self._way_out()}")
        elif guess is Shuttling.SEEMING:
            rescue = f"{self._voice.how('rescue')} goes back to a position proven winnable"
            self._tell(f"The Dealer sees only shuttling, but has no proof of a loss. {rescue}")
        elif self._wanted is Strength.NUDGE:
            hint = f"{self._voice.how('hint')} gives a guess"
            self._voice.say(f"No aim is proven; {hint}. {gave_up}")
        else:
            self._tell(f"A guess: {guess.label}. {gave_up}", Hint(guess, is_guess=True))

    def _advise(self, advice: Advice) -> None:
        self.has_answered = True
        if self._game.position.is_won:
            return
        if advice.line:
            self._teach(advice.line)
        elif advice.verdict is Verdict.LOST:
            self._tell(f"This game is lost. {self._way_out()}")
        else:
            self._voice.say(f"The Dealer gave up, and does not know: {advice.reason}")

    def _teach(self, line: tuple[Move, ...]) -> None:
        game = self._game
        reading = game.position, game.rules, line, game.face_down
        if self._wanted is Strength.NUDGE:
            self._tell(nudge(*reading))
            return
        if self._wanted is Strength.PLAN:
            self.plan = plan(*reading, autoplay=game.autoplay)
        elif self.plan and self.plan.moves[self.plan.done] != line[0]:
            self.plan = None
        why = purpose(*reading)
        reason = f", {why.as_reason(game.face_down)}" if why else ""
        self._tell(f"Hint: {line[0].label}{reason}", Hint(line[0], self._wanted is Strength.PLAN))

    def _tell(self, message: str, hint: Hint | None = None) -> None:
        self.hint, self._said = hint, message
        self._helped()
        self._voice.say(message)
        if hint:
            self._voice.broadcast(News.HINT)

    def _way_out(self) -> str:
        can_undo = self._game.can_undo
        what = "looks for the move that lost it" if can_undo else "offers gentler rules"
        return f"{self._voice.how('rescue')} {what}"

    async def _demo(self) -> None:
        while not self._game.position.is_won:
            advice = await self._think_hard()
            if not advice.line:
                await self._answer(advice)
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
