"""One thing to do on one table: a puzzle, or a part of a lesson."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from flowertui.learning.goals import Goal
from flowertui.learning.states import Line
from flowertui.model import Deal, Position, Rules
from flowertui.model.bouquet_order import Order
from flowertui.model.game import Game
from flowertui.model.history import History


@dataclass(frozen=True)
class Exercise:
    """In `text`, `{0}` becomes the way to make the first move of `line`: `press 1 then f`.

    `{undo}` and `{collect}` become the way to give those commands.
    """

    position: Position
    rules: Rules
    goal: Goal
    line: Line  # one way to the goal; a move may carry a run
    text: str
    praise: str
    typed_text: str = ""  # for plain mode, where `text` speaks of keys or the mouse
    traps: Mapping[str, str] = field(default_factory=dict)  # why a first move loses the goal
    max_moves: int | None = None  # a puzzle's count

    def game(self, order: Order = Order.DEALT) -> Game:
        return Game(History(Deal(None, self.position), self.rules), order)
