"""The game in play. Only this class changes a card; everything else listens to it."""

from flowertui.model.broadcast import Broadcaster
from flowertui.model.cards import Card
from flowertui.model.events import (
    Dealt,
    Event,
    MoveDone,
    MoveRefused,
    Redone,
    RulesChanged,
    Undone,
    Won,
)
from flowertui.model.history import History, State, Step
from flowertui.model.moves import Move
from flowertui.model.position import Position
from flowertui.model.rules import Rules


class Game(Broadcaster[Event]):
    def __init__(self, history: History) -> None:
        super().__init__()
        self.history = history
        self.laughing_flowers = True
        self.autoplay = False

    @property
    def position(self) -> Position:
        return self.history.state.position

    @property
    def rules(self) -> Rules:
        return self.history.state.rules

    @property
    def face_down(self) -> frozenset[Card]:
        return self.face_down_in(self.history.state)

    def face_down_in(self, state: State) -> frozenset[Card]:
        return frozenset() if self.laughing_flowers else state.buried

    @property
    def is_under_way(self) -> bool:
        return self.history.state.moves > 0 and not self.position.is_won

    @property
    def can_undo(self) -> bool:
        return self.history.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.history.cursor < len(self.history.steps)

    @property
    def can_finish(self) -> bool:
        """Whether collecting would win, as far as the player can see."""
        return self.position.is_sorted and not self.face_down and not self.position.is_won

    @property
    def is_stuck(self) -> bool:
        return not self.position.is_won and not any(self.rules.moves(self.position))

    def load(self, history: History) -> None:
        self.history = history
        self.broadcast(Dealt())

    def play(self, move: Move) -> bool:
        if reason := self.rules.refusal(self.position, move):
            self.refuse(move.card, reason)
            return False
        automatic = self.rules.automatic_moves(self.position, move) if self.autoplay else ()
        self._make((move, *automatic))
        return True

    def refuse(self, card: Card | None, reason: str) -> None:
        self.broadcast(MoveRefused(card, reason))

    def collect(self) -> None:
        if moves := self.rules.safe_moves(self.position):
            self._make(moves)
        else:
            self.refuse(None, "No card can go home safely")

    def change_rules(self, rules: Rules) -> None:
        if rules != self.rules:
            self.history.push(Step(rules=rules))
            self.broadcast(RulesChanged(rules))

    def undo(self) -> None:
        if self.can_undo:
            self.history.go(self.history.cursor - 1)
            self.broadcast(Undone(1))
        else:
            self.refuse(None, "Nothing to undo")

    def rewind(self, cursor: int) -> None:
        """Go back to an earlier step, from where one redo returns the whole way."""
        now = self.history.cursor
        if cursor < now:
            self.history.go(cursor, leap=self.history.leap or now)
            self.broadcast(Undone(now - cursor))

    def go(self, cursor: int) -> None:
        """Stand at any step, as a review does."""
        steps = cursor - self.history.cursor
        self.history.go(cursor)
        self.broadcast(Redone(steps) if steps > 0 else Undone(-steps))

    def redo(self) -> None:
        if self.can_redo:
            now = self.history.cursor
            self.history.go(self.history.leap or now + 1)
            self._advance(Redone(self.history.cursor - now))
        else:
            self.refuse(None, "Nothing to redo")

    def _make(self, moves: tuple[Move, ...]) -> None:
        before = self.position
        self.history.push(Step(moves))
        self._advance(MoveDone(before, moves))

    def _advance(self, event: Event) -> None:
        self.broadcast(event)
        if self.position.is_won:
            self.broadcast(Won())
