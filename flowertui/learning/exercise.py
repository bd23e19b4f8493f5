"""An exercise is a position with a goal. A puzzle is one exercise, and a lesson is several."""

from dataclasses import dataclass, field

from flowertui.learning.goals import Goal
from flowertui.learning.states import Line
from flowertui.model import Deal, Position, Rules
from flowertui.model.bouquet_order import Order
from flowertui.model.game import Game
from flowertui.model.history import History


@dataclass(frozen=True)
class Exercise:
    """A position, a goal to reach from it, and the words that go with them.

    `text`, `praise` and `typed_text` are templates. `{0}` becomes the way to make the first move of
    `line`, such as "press 1 then f". `{undo}` and `{collect}` become the way to give those
    commands.
    """

    position: Position
    rules: Rules
    goal: Goal
    line: Line  # one way to the goal; a move may carry a run
    text: str  # the instructions
    praise: str  # shown once the goal is met
    typed_text: str = ""  # replaces `text` in plain mode, if `text` speaks of keys or the mouse
    # For a tempting first move, in notation, the reason why it puts the goal out of reach.
    traps: dict[str, str] = field(default_factory=dict)
    max_moves: int | None = None  # None if any number of moves will do

    def game(self, order: Order = Order.DEALT) -> Game:
        """Return a new game that starts at the exercise's position."""
        return Game(History(Deal(None, self.position), self.rules), order)
