"""What every kind of attempt at an exercise has in common, and the game that it is played in."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from flowertui.model import Card, Deal, InputError, Move, Position, Rules
from flowertui.model.game import Game
from flowertui.model.history import History, State, Step

ANSWER_IS_GIVEN = "One move is the whole answer. Take it back to try another"


@dataclass(frozen=True, slots=True)
class _TitledDeal(Deal):
    """A deal that is headed with the name of a lesson or a puzzle."""

    heading: str = ""

    @property
    def title(self) -> str:
        return self.heading


class ExerciseHint(NamedTuple):
    """A hint in an exercise: the next move towards the goal, or else the step to go back to."""

    words: str
    move: Move | None = None
    back_to: int = 0


class BaseAttempt(ABC):
    """An attempt is one try at an exercise: the moves made so far, and how good they are."""

    takes_one_step = False  # whether the first step is the whole answer

    def __init__(
        self, position: Position, rules: Rules, title: str, steps: Iterable[Step] = ()
    ) -> None:
        self.hint: ExerciseHint | None = None
        self.unseen: frozenset[Card] = frozenset()  # these stay face down and unnamed
        self.history = History(_TitledDeal(None, position, heading=title), rules)
        with suppress(InputError):  # saved steps are followed as far as they are legal
            for step in steps:
                self.history.push(step)

    @property
    @abstractmethod
    def is_solved(self) -> bool:
        """Whether the steps on the table are an accepted answer."""

    @property
    @abstractmethod
    def setback(self) -> str | None:
        """A sentence on what has gone wrong, if anything has."""

    @abstractmethod
    async def seek_hint(self) -> ExerciseHint:
        """Work out a hint, and keep it in `hint`. Raises InputError if there is none to give."""

    @property
    def aim(self) -> Card | None:
        """The card to mark on the table, if the goal is about one."""
        return None

    @property
    def needs_verdict(self) -> bool:
        """Whether there is an answer on the table that `judge` has yet to look at."""
        return False

    async def judge(self) -> bool:
        """Ask the solver about the answer. Return whether it counts against the player."""
        return False


class ExerciseGame(Game):
    """The game on the tutor's table, which keeps to the limits of the attempt that it shows."""

    def __init__(self, attempt: BaseAttempt, played: Game) -> None:
        super().__init__(attempt.history, played.order)
        self._attempt = attempt

    def show(self, attempt: BaseAttempt) -> None:
        self._attempt = attempt
        self.load(attempt.history)

    @property
    def is_answered(self) -> bool:
        """Whether the table takes no more moves until one is taken back."""
        return self._attempt.takes_one_step and self.can_undo

    def face_down_in(self, state: State) -> frozenset[Card]:
        return self._attempt.unseen

    def refusal(self, move: Move) -> str | None:
        return ANSWER_IS_GIVEN if self.is_answered else super().refusal(move)

    def _send_home(self, moves: tuple[Move, ...], refusal: str) -> None:
        if self.is_answered:
            self.refuse(None, ANSWER_IS_GIVEN)
        else:
            seen = takewhile(lambda move: move.card not in self.face_down, moves)
            super()._send_home(tuple(seen), refusal)
