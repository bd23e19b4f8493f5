"""The review shows a game of its own, so that it never changes the game in play."""

from flowertui.model import Card
from flowertui.model.events import MoveDone
from flowertui.model.game import Game
from flowertui.model.history import History, State, Step


def branch(history: History, steps: list[Step]) -> History:
    """Return a new history of the same deal and starting rules, with `steps` played."""
    other = History(history.deal, history.start.rules)
    for step in steps:
        other.push(step)
    return other


class Replay(Game):
    """The game that a review shows.

    A card that the player never turned up stays face down in it, even on the better line.
    """

    def __init__(self, history: History, played: Game) -> None:
        super().__init__(history, played.order, played.options)
        self.unseen = played.face_down_in(history.state_at(len(history.steps)))

    def face_down_in(self, state: State) -> frozenset[Card]:
        return super().face_down_in(state) | self.unseen

    def play_on(self) -> None:
        """Go forward one step, and broadcast it as a move so that its cards are animated."""
        before = self.position
        self.go(self.history.cursor + 1)
        self.broadcast(MoveDone(before, self.history.done[-1].moves))
