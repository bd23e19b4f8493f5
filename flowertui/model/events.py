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
    before: Position
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class MoveRefused:
    card: Card | None
    reason: str


@dataclass(frozen=True)
class Undone:
    steps: int


@dataclass(frozen=True)
class Redone:
    steps: int


@dataclass(frozen=True)
class RulesChanged:
    rules: Rules


@dataclass(frozen=True)
class Sorted:
    """The bouquet's cards have changed slots. This is no step, and no card has moved."""


@dataclass(frozen=True)
class Won:
    """Follows the step, or the redo, that sent the last card home."""


Event = Dealt | MoveDone | MoveRefused | Undone | Redone | RulesChanged | Sorted | Won
