"""The state machine that turns keys and mouse events into moves."""

from dataclasses import dataclass
from typing import NamedTuple

from flowertui.model.broadcast import Broadcaster
from flowertui.model.cards import Card
from flowertui.model.events import Event
from flowertui.model.game import Game
from flowertui.model.moves import Area, Move, Place, Target, move_to

DOUBLE_CLICK_SECONDS = 0.4


class Pointer(NamedTuple):
    """Where and when a mouse event happened, and what is drawn there."""

    cell: tuple[int, int]
    time: float
    place: Place | None = None
    card: Card | None = None

    def repeats(self, earlier: "Pointer") -> bool:
        return earlier.cell == self.cell and self.time - earlier.time <= DOUBLE_CLICK_SECONDS


@dataclass(frozen=True)
class Idle:
    card: None = None


@dataclass(frozen=True)
class Holding:
    card: Card


@dataclass(frozen=True)
class Dragging:
    card: Card
    before: Idle | Holding  # until it strays from its pile, a drag may yet be a shaky click
    has_strayed: bool


Hand = Idle | Holding | Dragging


class Interactor(Broadcaster[Hand]):
    """It broadcasts the hand whenever that, or the cursor, has changed."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.hand: Hand = Idle()
        self.cursor = Place(Area.BED, 0)
        self.cursor_visible = False
        self._game = game
        self._pressed: Pointer | None = None
        self._clicks: list[Pointer] = []  # in quick succession on one cell
        game.listen(self._hear)

    @property
    def held(self) -> Card | None:
        return self.hand.card

    @property
    def targets(self) -> frozenset[Place]:
        """Where the card in hand can go."""
        position = self._game.position
        moves = self._game.rules.moves_of(position, self.held) if self.held else ()
        return frozenset(map(position.landing, moves))

    def cancel(self) -> None:
        self._pressed = None
        self._become(Idle())

    def end_drag(self) -> None:
        self._pressed = None
        if isinstance(self.hand, Dragging):
            self._become(self.hand.before)

    # Keys

    def choose(self, place: Place) -> None:
        """A pile's own key."""
        self._point(place, visible=False)
        if place.area is Area.FOUNDATION:
            self._pick_up(place)
        else:
            self._use(place)

    def point(self, place: Place) -> None:
        self._point(place, visible=True)

    def activate(self) -> None:
        """Pick up or put down under the cursor; a hidden cursor only shows itself."""
        if self.cursor_visible:
            self._use(self.cursor)
        self.point(self.cursor)

    def send(self, target: Target) -> None:
        under_cursor = self._game.position.top(self.cursor) if self.cursor_visible else None
        if card := self.held or under_cursor:
            self._game.play(Move(card, target))
        else:
            self._game.refuse(None, "Pick up a card first")

    # Mouse

    def press(self, pointer: Pointer) -> None:
        self.end_drag()
        self._pressed = pointer

    def drag(self, pointer: Pointer) -> None:
        start = self._pressed
        if not start or not start.place or pointer.cell == start.cell:
            return
        is_away = pointer.place != start.place
        if isinstance(hand := self.hand, Dragging):
            self._become(Dragging(hand.card, hand.before, hand.has_strayed or is_away))
        elif card := self._movable(start.place):
            self._become(Dragging(card, hand, is_away))
        elif is_away:
            self.cancel()

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)  # some terminals report no motion at all
        start, hand = self._pressed, self.hand
        if not (isinstance(hand, Dragging) and hand.has_strayed):
            self.end_drag()
            if start:
                self.click(start)
            return
        self._clicks = []
        if start and pointer.place and pointer.place != start.place:
            self._game.play(move_to(hand.card, pointer.place))
        self.cancel()

    def click(self, pointer: Pointer) -> None:
        """A second click sends the first one's card home. Another card may lie under a third."""
        self._point(self.cursor, visible=False)
        is_repeat = self._clicks and pointer.repeats(self._clicks[-1])
        self._clicks = [*self._clicks[-2:], pointer] if is_repeat else [pointer]
        match self._clicks:
            case [only]:
                self._click_once(only.place)
            case [first, _]:
                self.send_home(first.card)

    def send_home(self, card: Card | None) -> None:
        self.cancel()
        if card and card in self._game.position.tops():
            self._game.play(Move(card, Target.FOUNDATION))

    def _click_once(self, place: Place | None) -> None:
        if place is None:
            self.cancel()
        elif self.held and self._movable(place) and place not in self.targets:
            self._pick_up(place)
        else:
            self._use(place)

    # Both

    def _use(self, place: Place) -> None:
        top = self._game.position.top(place)
        if self.held is None or top == self.held or (top and place.area is Area.BOUQUET):
            self._pick_up(place)
        else:
            self._game.play(move_to(self.held, place))

    def _pick_up(self, place: Place) -> None:
        position = self._game.position
        card = position.top(place)
        if card is None:
            self._game.refuse(None, "There is no card there")
        elif reason := self._game.rules.pick_up_refusal(position, card):
            self._game.refuse(card, reason)
        else:
            self._become(Idle() if card == self.held else Holding(card))

    def _movable(self, place: Place) -> Card | None:
        position = self._game.position
        card = position.top(place)
        return card if card and not self._game.rules.pick_up_refusal(position, card) else None

    def _become(self, hand: Hand) -> None:
        self.hand = hand
        self.broadcast(hand)

    def _point(self, place: Place, *, visible: bool) -> None:
        self.cursor, self.cursor_visible = place, visible
        self.broadcast(self.hand)

    def _hear(self, _: Event) -> None:
        """Whatever happens to the game, a refusal included, empties the hand."""
        last_slot = len(self._game.position.slots) - 1
        if self.cursor.area is Area.BOUQUET and self.cursor.number > last_slot:
            self.cursor = Place(Area.BOUQUET, last_slot)
        self.cancel()
