"""The state machine that turns keys and mouse events into moves."""

from typing import NamedTuple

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

    def repeats(self, earlier: "Pointer | None") -> bool:
        return (
            earlier is not None
            and earlier.cell == self.cell
            and self.time - earlier.time <= DOUBLE_CLICK_SECONDS
        )


class Interactor:
    def __init__(self, game: Game) -> None:
        self.held: Card | None = None
        self.cursor = Place(Area.BED, 0)
        self.cursor_visible = False
        self.dragged: Card | None = None
        self._game = game
        self._pressed: Pointer | None = None
        self._strayed = False  # the pointer has left the pile it was pressed on
        self._first_click: Pointer | None = None
        self._double_click: Pointer | None = None
        game.listen(self._hear)

    @property
    def targets(self) -> frozenset[Place]:
        """Where the card in hand can go."""
        position, card = self._game.position, self.dragged or self.held
        moves = self._game.rules.moves_of(position, card) if card else ()
        return frozenset(map(position.landing, moves))

    def cancel(self) -> None:
        self.held = None
        self.end_drag()

    def end_drag(self) -> None:
        self.dragged = self._pressed = None

    # Keys

    def choose(self, place: Place) -> None:
        """A pile's own key."""
        self.cursor, self.cursor_visible = place, False
        if place.area is Area.FOUNDATION:
            self._pick_up(place)
        else:
            self._use(place)

    def point(self, place: Place) -> None:
        self.cursor, self.cursor_visible = place, True

    def activate(self) -> None:
        """Pick up or put down under the cursor; a hidden cursor only shows itself."""
        if self.cursor_visible:
            self._use(self.cursor)
        self.cursor_visible = True

    def send(self, target: Target) -> None:
        under_cursor = self._game.position.top(self.cursor) if self.cursor_visible else None
        if card := self.held or under_cursor:
            self._game.play(Move(card, target))
        else:
            self._game.refuse(None, "Pick up a card first")

    # Mouse

    def press(self, pointer: Pointer) -> None:
        self._pressed, self._strayed, self.dragged = pointer, False, None

    def drag(self, pointer: Pointer) -> None:
        start = self._pressed
        if start and start.place and pointer.cell != start.cell:
            self._strayed |= pointer.place != start.place
            self.dragged = self._movable(start.place)

    def release(self, pointer: Pointer) -> None:
        self.drag(pointer)  # some terminals report no motion at all
        start, card = self._pressed, self.dragged
        self.end_drag()
        if start is None:
            return
        if not self._strayed:
            self.click(start)
            return
        self.held = self._first_click = None
        if card and pointer.place and pointer.place != start.place:
            self._game.play(move_to(card, pointer.place))

    def click(self, pointer: Pointer) -> None:
        self.cursor_visible = False
        if pointer.repeats(self._double_click):
            return  # an echo of the double click; another card may lie there by now
        first = self._first_click
        if first and pointer.repeats(first):
            self._double_click, self._first_click = pointer, None
            self._send_home(first.card)
        else:
            self._first_click = pointer
            self._click_once(pointer.place)

    def double_click(self, pointer: Pointer) -> None:
        """Whichever of its two clicks were also reported by themselves, the result is the same."""
        self.click(pointer)
        self.click(pointer)

    def _click_once(self, place: Place | None) -> None:
        if place is None:
            self.held = None
        elif self.held and self._movable(place) and place not in self.targets:
            self._pick_up(place)
        else:
            self._use(place)

    def _send_home(self, card: Card | None) -> None:
        self.held = None
        if card and card in self._game.position.tops():
            self._game.play(Move(card, Target.FOUNDATION))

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
            self.held = None if card == self.held else card

    def _movable(self, place: Place) -> Card | None:
        position = self._game.position
        card = position.top(place)
        return card if card and not self._game.rules.pick_up_refusal(position, card) else None

    def _hear(self, _: Event) -> None:
        """Whatever happens to the game, a refusal included, empties the hand."""
        self.cancel()
        last_slot = len(self._game.position.slots) - 1
        if self.cursor.area is Area.BOUQUET and self.cursor.number > last_slot:
            self.cursor = Place(Area.BOUQUET, last_slot)
