"""This module puts the solver's advice into words, at the strength that the player asked for."""

from collections.abc import Callable
from typing import NamedTuple

from flowertui.dealer.analysis import Analyser, Analysis
from flowertui.dealer.guess import Guesser, Shuttling
from flowertui.dealer.hint import Hint, Strength, brief_label
from flowertui.dealer.plan import Plan, aim_of, nudge, plan
from flowertui.dealer.reasons import reason_for
from flowertui.model import Card, Move, Target
from flowertui.model.game import Game
from flowertui.solver import Verdict


class Answer(NamedTuple):
    """The Dealer's reply to a request for a hint: a message, and what to mark on the table."""

    message: str
    hint: Hint | None = None
    plan: Plan | None = None
    is_help: bool = True  # it marks the game as helped
    mentioned: tuple[Card, ...] = ()  # the cards that the reason or the aim is about


class HintWriter:
    """Turns an analysis of the current position into an `Answer`.

    `how` takes a command's name, and returns the way to give that command in this interface.
    """

    def __init__(self, game: Game, analyser: Analyser, how: Callable[[str], str]) -> None:
        self._game, self._analyser, self._how = game, analyser, how
        self._guesser = Guesser()

    def answer(self, analysis: Analysis, strength: Strength, *, is_shuttling: bool) -> Answer:
        """Answer from an analysis that has no guess: a win, a loss, or a search that failed."""
        if analysis.line:
            return self._from_line(analysis.line, strength)
        if analysis.verdict is Verdict.LOST:
            return self._lost(is_shuttling=is_shuttling)
        return Answer(f"The Dealer gave up, and does not know: {analysis.reason}", is_help=False)

    async def guess(self, favourite: Move, reason: str | None, strength: Strength) -> Answer:
        """Answer when the solver stopped for `reason`, with only a `favourite` move to offer."""
        gave_up = f"The Dealer gave up: {reason}"
        guess = await self._guesser.guess(self._game.position, self._game.rules, favourite)
        if guess is Shuttling.PROVEN:
            self._analyser.mark_lost(self._game.history.state)
            return self._lost(is_shuttling=True)
        if guess is Shuttling.UNPROVEN:
            rescue = f"{self._how('rescue')} looks for a position proven winnable"
            return Answer(f"The Dealer sees only shuttling, but has no proof of a loss. {rescue}")
        if strength is Strength.NUDGE:
            message = f"No aim is proven; {self._how('hint')} gives a guess. {gave_up}"
            return Answer(message, is_help=False)
        return Answer(f"A guess: {guess.label}. {gave_up}", Hint(guess, is_guess=True))

    def _from_line(self, line: tuple[Move, ...], strength: Strength) -> Answer:
        game = self._game
        arguments = game.position, game.rules, line, game.face_down
        if strength is Strength.NUDGE:
            is_all_home = all(move.to is Target.FOUNDATION for move in line)
            aim = () if is_all_home else aim_of(*arguments).cards
            return Answer(nudge(*arguments), mentioned=aim)
        planned = (
            plan(*arguments, autoplay=game.options.autoplay) if strength is Strength.PLAN else None
        )
        words, brief = f"Hint: {line[0].label}", f"Hint: {brief_label(line[0])}"
        if why := reason_for(*arguments):
            words += f", {why.as_reason(game.face_down)}"
            brief += f", {why.as_reason(game.face_down, is_brief=True)}"
        reason = planned.goal if planned else why
        hint = Hint(line[0], planned is not None, brief=brief)
        return Answer(words, hint, planned, mentioned=reason.cards if reason else ())

    def _lost(self, *, is_shuttling: bool) -> Answer:
        what = "looks for the move that lost it" if self._game.can_undo else "offers gentler rules"
        more = "\nOnly shuttling is left: no move gets anywhere" if is_shuttling else ""
        return Answer(f"This game is lost. {self._how('rescue')} {what}{more}")
