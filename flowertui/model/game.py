"""The game in play. Only `Game` changes a card, and everything else listens to it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, reduce
from typing import NamedTuple

from flowertui.model.bouquet_order import BouquetSlots, Order
from flowertui.model.broadcast import Broadcaster
from flowertui.model.cards import Card
from flowertui.model.events import (
    Dealt,
    Event,
    MoveDone,
    MoveRefused,
    OptionsChanged,
    Redone,
    RulesChanged,
    Undone,
    Won,
)
from flowertui.model.history import History, State, Step
from flowertui.model.moves import Area, Move, Target
from flowertui.model.position import Pile, Position
from flowertui.model.rules import Rules
from flowertui.model.runs import Room, run_on


class PlayOptions(NamedTuple):
    """The options are the player's choices that change how a game is played, but not its rules."""

    laughing_flowers: bool = True  # every card lies face up
    autoplay: bool = False  # safe cards go home by themselves
    obvious_move: bool = True  # the same key twice makes the obvious move


_USUAL_OPTIONS = PlayOptions()


class Game(Broadcaster[Event]):
    """A game is a history being played. It checks each move, makes it, and broadcasts it."""

    def __init__(
        self, history: History, order: Order = Order.DEALT, options: PlayOptions = _USUAL_OPTIONS
    ) -> None:
        super().__init__()
        self.history = history
        self.options = options
        self._slots = BouquetSlots(history, order)
        self._untried_slots: BouquetSlots | None = None  # kept while another order is tried

    @property
    def position(self) -> Position:
        """The table as the player sees it, with the bouquet in their chosen order."""
        return self._slots.position

    @property
    def state(self) -> State:
        return replace(self.history.state, position=self.position)

    @property
    def order(self) -> Order:
        return self._slots.order

    @property
    def rules(self) -> Rules:
        return self.history.state.rules

    @property
    def face_down(self) -> frozenset[Card]:
        return self.face_down_in(self.history.state)

    def face_down_in(self, state: State) -> frozenset[Card]:
        return frozenset() if self.options.laughing_flowers else state.buried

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
        return not self.face_down and _collecting_wins(self.position, self.rules)

    @property
    def is_stuck(self) -> bool:
        return not self.position.is_won and not any(self.rules.moves(self.position))

    def run_with(self, card: Card) -> Pile:
        """The whole run that `card` is part of, deepest first. Empty if it is in none."""
        place = self.position.find(card)
        pile = self.position.pile(place)
        run = run_on(pile, self.rules, self.face_down) if place.area is Area.BED else pile[-1:]
        return run if card in run else ()

    def lifted_with(self, card: Card) -> Pile:
        """`card` and the cards of its run that lie on it."""
        run = self.run_with(card)
        return run[run.index(card) :] if run else ()

    def target_accepts(self, move: Move) -> bool:
        """Whether the target takes the card, given room to carry any cards that lie on it."""
        if len(self.lifted_with(move.card)) <= 1:
            return self.rules.allows(self.position, move)
        return move.to.is_bed and not self.rules.bed_refusal(self.position, move)

    def refusal(self, move: Move) -> str | None:
        """Why `play` would refuse `move`; None if it would not."""
        position, run = self.position, self.lifted_with(move.card)
        if len(run) <= 1 or not move.to.is_bed:
            return self.rules.refusal(position, move)
        if reason := self.rules.bed_refusal(position, move):
            return reason
        room = Room.around(position, self.rules, run, move.to)
        return None if room.fits(run) else room.shortfall(run, position, self.rules)

    def run_moves(self) -> Iterator[Move]:
        """Every move that would carry a run, named by the run's deepest card."""
        for bed in self.position.beds:
            for card in run_on(bed, self.rules, self.face_down)[:-1]:
                yield from (move for to in Target if not self.refusal(move := Move(card, to)))

    def load(self, history: History) -> None:
        """Put another game on the table."""
        self.history, self._slots = history, BouquetSlots(history, self.order)
        self.broadcast(Dealt())

    def play(self, move: Move, *, may_autoplay: bool = True) -> bool:
        """Make one step of `move`, with any run that lies on its card. Returns False if refused."""
        if reason := self.refusal(move):
            self.refuse(move.card, reason)
            return False
        position, run = self.position, self.lifted_with(move.card)
        moves: tuple[Move, ...] = (move,)
        if len(run) > 1:
            moves = tuple(Room.around(position, self.rules, run, move.to).moves(run))
        # Autoplay comes only after the last move, or it would take cards out of the run.
        if self.options.autoplay and may_autoplay:
            moves += self.rules.automatic_moves(self.rules.play(position, moves[:-1]), moves[-1])
        self._make(moves)
        return True

    def refuse(self, card: Card | None, reason: str) -> None:
        """Tell the listeners that the player has tried something that cannot be done."""
        self.broadcast(MoveRefused(card, reason))

    def collect(self) -> None:
        """Send home every card that is safe to send."""
        self._send_home(self.rules.safe_moves(self.position), "No card can go home safely")

    def sweep(self) -> None:
        """Send home every card that can go."""
        self._send_home(self.rules.home_moves(self.position), "No card can go home")

    def set_options(self, options: PlayOptions) -> None:
        if options != self.options:
            self.options = options
            self.broadcast(OptionsChanged())

    def sort(self, order: Order) -> None:
        self._slots, self._untried_slots = BouquetSlots(self.history, order), None
        self.broadcast(OptionsChanged())

    def try_order(self, order: Order) -> None:
        """Show the bouquet in another order. Trying its own gives each card its slot back."""
        own = self._untried_slots or self._slots
        self._untried_slots = None if order is own.order else own
        self._slots = own if order is own.order else BouquetSlots(self.history, order)
        self.broadcast(OptionsChanged())

    def change_rules(self, rules: Rules) -> None:
        if rules != self.rules:
            self.history.push(Step(rules=rules))
            self._slots.follow_step(rules.adopt(self.position))
            self.broadcast(RulesChanged(rules))

    def undo(self) -> None:
        if self.can_undo:
            self._stand_at(self.history.cursor - 1)
            self.broadcast(Undone(1))
        else:
            self.refuse(None, "Nothing to undo")

    def rewind(self, cursor: int) -> None:
        """Go back to an earlier step, from where one redo returns the whole way."""
        now = self.history.cursor
        if cursor < now:
            self._stand_at(cursor, leap=self.history.leap or now)
            self.broadcast(Undone(now - cursor))

    def go(self, cursor: int) -> None:
        """Go to any step, as a review does."""
        steps = cursor - self.history.cursor
        self._stand_at(cursor)
        self.broadcast(Redone(steps) if steps > 0 else Undone(-steps))

    def redo(self) -> None:
        if self.can_redo:
            now = self.history.cursor
            self._stand_at(self.history.leap or now + 1)
            self._advance(Redone(self.history.cursor - now))
        else:
            self.refuse(None, "Nothing to redo")

    def _stand_at(self, cursor: int, leap: int | None = None) -> None:
        self.history.go(cursor, leap)
        self._slots.follow_cursor()

    def _send_home(self, moves: tuple[Move, ...], refusal: str) -> None:
        if moves:
            self._make(moves)
        elif not self.position.is_won:
            self.refuse(None, refusal)

    def _make(self, moves: tuple[Move, ...]) -> None:
        before = self.position
        self.history.push(Step(moves))
        self._slots.follow_step(reduce(Position.after, moves, before))
        self._advance(MoveDone(before, moves))

    def _advance(self, event: Event) -> None:
        self.broadcast(event)
        if self.position.is_won:
            self.broadcast(Won())


@lru_cache(maxsize=1)  # the screen asks again each time it paints
def _collecting_wins(position: Position, rules: Rules) -> bool:
    moves = rules.safe_moves(position)
    return bool(moves) and reduce(Position.after, moves, position).is_won
