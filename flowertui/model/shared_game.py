"""A game as it travels between players, in a code or a move list."""

from dataclasses import dataclass
from typing import Self

from flowertui.model.deals import Deal
from flowertui.model.history import History, Step
from flowertui.model.rules import Rules


@dataclass(frozen=True, slots=True)
class SharedGame:
    """A shared game is a deal, its first rules and its steps. With no moves, it is a challenge."""

    deal: Deal
    rules: Rules
    steps: tuple[Step, ...] = ()
    is_face_down: bool = False

    @classmethod
    def of(cls, history: History, *, is_face_down: bool = False) -> Self:
        """The game as far as it stands, without the steps that could be redone."""
        return cls(history.deal, history.start.rules, tuple(history.done), is_face_down)

    @property
    def has_moves(self) -> bool:
        return any(step.moves for step in self.steps)

    def history(self) -> History:
        """Return a new history with every step made. Raises InputError if one is illegal."""
        history = History(self.deal, self.rules)
        for step in self.steps:
            history.push(step)
        return history
