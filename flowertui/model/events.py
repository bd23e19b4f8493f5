"""What a game broadcasts. By the time a listener hears one, it has already happened."""

from dataclasses import dataclass

from flowertui.model.cards import Card
from flowertui.model.moves import Move
from flowertui.model.position import Position
from flowertui.model.rules import Rules


@dataclass(frozen=True)
class Dealt:
    """Another game is on the table: a fresh one, or a saved one taken up again."""


@dataclass(frozen=True)
class MoveDone:
    """The player has made a step: one move, with any that it carried or set off."""

    before: Position
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class MoveRefused:
    """The player has tried something that the game does not allow. Nothing has changed."""

    card: Card | None
    reason: str


@dataclass(frozen=True)
class Undone:
    """The game has gone back by so many steps."""

    steps: int


@dataclass(frozen=True)
class Redone:
    """The game has gone forward again by so many steps."""

    steps: int


@dataclass(frozen=True)
class RulesChanged:
    """The game goes on under other rules."""

    rules: Rules


@dataclass(frozen=True)
class OptionsChanged:
    """The play options or the bouquet's order have changed. No card has left its pile."""


@dataclass(frozen=True)
class Won:
    """The last card has gone home. This follows the event of the step or redo that sent it."""


Event = Dealt | MoveDone | MoveRefused | Undone | Redone | RulesChanged | OptionsChanged | Won
