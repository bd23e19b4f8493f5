"""The exercise "find the best move", in which the solver prices the player's one step."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from flowertui.dealer.analysis import Effort
from flowertui.dealer.prices import Price, Pricer
from flowertui.dealer.review.comparison import why_better
from flowertui.dealer.review.loss import loss_in_words
from flowertui.dealer.review.reachable import reachable
from flowertui.dealer.timeslice import time_sliced
from flowertui.learning.base_attempt import BaseAttempt, ExerciseHint
from flowertui.model import Card, InputError, Move, Position, Rules
from flowertui.model.history import Step
from flowertui.model.wording import plural
from flowertui.solver import Limit, Verdict
from flowertui.solver.client import Priority

_EFFORT = Effort(Limit(states=2_000_000, seconds=4), Priority.ASKED)
_MAX_POSITIONS_TO_EXPLAIN_LOSS = 2000  # the player is waiting, and can do without the reason


class Question(NamedTuple):
    """A question is a position in which to find a better move than `worse`."""

    position: Position
    rules: Rules
    worse: Step  # the move that was played there, or the obvious one
    is_losing: bool = False  # whether `worse` loses, so that any move that keeps the win will do
    unseen: frozenset[Card] = frozenset()


class Outcome(Enum):
    """An outcome is what becomes of an answer."""

    ACCEPTED = auto()
    WRONG = auto()  # it is proven not to be good enough
    UNPROVEN = auto()  # it is not held against the player


class Ruling(NamedTuple):
    """A ruling is an answer's outcome, with the sentence that tells the player."""

    outcome: Outcome
    words: str


def ruling_on(move: str, price: Price, *, any_win_will_do: bool) -> Ruling:
    """Rule on the move with that label and price. The words claim no more than is proven."""
    if price.loses:
        return Ruling(Outcome.WRONG, f"{move} loses the game.")
    if price.is_best:
        return Ruling(Outcome.ACCEPTED, f"{move} is a best move.")
    if price.at_least:
        cost = plural(price.at_least, "move")
        if not price.is_exact:
            cost = f"at least {cost} (its exact price is unproven)"
        if any_win_will_do:
            return Ruling(Outcome.ACCEPTED, f"{move} keeps the win, but costs {cost}.")
        return Ruling(Outcome.WRONG, f"{move} costs {cost}.")
    if any_win_will_do and price.after.verdict is Verdict.WINNABLE:
        return Ruling(Outcome.ACCEPTED, f"{move} keeps the win. Its price is unproven.")
    if price.extra == 0:
        return Ruling(Outcome.ACCEPTED, f"{move} is the best known. Its price is unproven.")
    return Ruling(Outcome.UNPROVEN, f"The price of {move} is unproven, so it may be good.")


class BestMoveAttempt(BaseAttempt):
    """One try at a question. A step that is not accepted is for the tutor to take back."""

    takes_one_step = True

    def __init__(
        self, question: Question, pricer: Pricer, title: str, steps: Iterable[Step] = ()
    ) -> None:
        super().__init__(question.position, question.rules, title, tuple(steps)[:1])
        self.unseen = question.unseen
        self._question, self._pricer = question, pricer
        self._judged: Step | None = None
        self._ruling: Ruling | None = None  # on `_judged`
        self._reason = ""  # why the best move beats the worse one, once it is found or shown

    @property
    def is_solved(self) -> bool:
        return self._is_accepted and self.history.done == [self._judged]

    @property
    def needs_verdict(self) -> bool:
        return bool(self.history.done) and not self.is_solved

    @property
    def setback(self) -> str | None:
        if self._ruling and not self._is_accepted and not self.history.done:
            return self._ruling.words
        return None

    @property
    def conclusion(self) -> str:
        """What the player has earned to be told: the ruling on their answer, and the reason."""
        if self._ruling and self.is_solved:
            return f"{self._ruling.words} {self._reason}".strip()
        return self._reason if self.hint else ""

    async def judge(self) -> bool:
        step = self.history.done[0]
        price = await self._pricer.price(self.history.start, step.moves, _EFFORT)
        ruling = ruling_on(step.label, price, any_win_will_do=self._question.is_losing)
        if ruling.outcome is Outcome.ACCEPTED:
            self._reason = await self._reason_for((*step.moves, *price.after.line))
        self._judged, self._ruling = step, ruling
        return ruling.outcome is Outcome.WRONG

    async def seek_hint(self) -> ExerciseHint:
        best = await self._pricer.distance(self.history.start, _EFFORT)
        if not best.line:
            raise InputError("The Dealer found no win in the time allowed, and has no hint")
        self._reason = await self._reason_for(best.line)
        quality = "a best move" if best.is_exact else "the best known, but unproven"
        self.hint = ExerciseHint(f"Hint: {best.line[0].label} is {quality}", best.line[0])
        return self.hint

    @property
    def _is_accepted(self) -> bool:
        return self._ruling is not None and self._ruling.outcome is Outcome.ACCEPTED

    async def _reason_for(self, better: tuple[Move, ...]) -> str:
        """Say what is wrong with the worse move, beside the winning line `better`."""
        position, rules, worse, is_losing, unseen = self._question
        if is_losing:
            return await self._why_worse_loses(better)
        price = await self._pricer.price(self.history.start, worse.moves, _EFFORT)
        if price.loses:
            return await self._why_worse_loses(better)
        line = (*worse.moves, *price.after.line)
        if not price.is_exact or len(line) <= len(better):
            return ""
        why = why_better(position, rules, line, better, unseen)
        return f"{worse.label} costs {plural(len(line) - len(better), 'move')}. {why}."

    async def _why_worse_loses(self, better: tuple[Move, ...]) -> str:
        position, rules, worse, _, unseen = self._question
        lost = rules.play(position, worse.moves)
        found = await time_sliced(reachable(lost, rules, _MAX_POSITIONS_TO_EXPLAIN_LOSS))
        if found is None:
            return f"No win follows {worse.label}."
        loss = loss_in_words(lost, rules, found, unseen, (position, better))
        return f"{worse.label} loses. {loss.words.rstrip('.')}."
