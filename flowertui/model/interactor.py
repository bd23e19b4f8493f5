"""The state machine that turns keys and mouse events into moves."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from flowertui.model.broadcast import Broadcaster
from flowertui.model.cards import Card
from flowertui.model.game import Game
from flowertui.model.moves import Area, Move, Place, Target, move_to
from flowertui.model.obvious import obvious_target
from flowertui.model.position import Pile

DOUBLE_CLICK_SECONDS = 0.4


class Pointer(NamedTuple):
    """A mouse event: its cell and time, and the pile and card that are drawn at that cell."""

    cell: tuple[int, int]
    time: float
    place: Place | None = None
    card: Card | None = None

    def repeats(self, earlier: "Pointer") -> bool:
        """Return whether this click and `earlier` make a double click."""
        return earlier.cell == self.cell and self.time - earlier.time <= DOUBLE_CLICK_SECONDS


@dataclass(frozen=True)
class Idle:
    """The player's hand is empty."""

    card: None = None


@dataclass(frozen=True)
class Holding:
    """The player has picked up a card, or a run, and has yet to choose its target."""

    card: Card  # the deepest, if a run is held


@dataclass(frozen=True)
class Dragging:
    """The player is moving the mouse with its button down on a card.

    Until the pointer strays from the card's pile, the drag may still prove to be a shaky click. The
    hand then returns to `before`.
    """

    card: Card
    before: Idle | Holding
    has_strayed: bool


Hand = Idle | Holding | Dragging


class Interactor(Broadcaster[Hand]):
    """Keeps the player's hand and cursor, and plays the moves that keys and the mouse describe.

    It broadcasts the hand whenever the hand or the cursor changes.
    """

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.hand: Hand = Idle()
        self.cursor = Place(Area.BED, 0)
        self.cursor_visible = False
        self._game = game
        self._pressed: Pointer | None = None
        self._clicks: list[Pointer] = []  # the latest clicks in quick succession on one cell
        self._clicked_on = game.position  # as it was before the first of those
        game.listen(self._on_game_event)

    @property
    def held(self) -> Card | None:
        """The card in hand. Of a run, it is the deepest card that is held."""
        return self.hand.card

    @property
    def lifted(self) -> Pile:
        """Every card in hand, deepest first."""
        return self._game.lifted_with(self.held) if self.held else ()

    @property
    def offers(self) -> dict[Target, Move]:
        """Each legal target, in the order of `Target`, and the move that choosing it makes."""
        moves = (self._intended_move(Move(self.held, to)) for to in Target) if self.held else ()
        return {move.to: move for move in moves if not self._game.refusal(move)}

    @property
    def targets(self) -> frozenset[Place]:
        """The piles that accept what is held, which the screen lights up."""
        return frozenset(map(self._game.position.landing, self.offers.values()))

    @property
    def cursor_card(self) -> Card | None:
        """The card that the cursor is on: the deepest one held there, or else the top one."""
        return self.held if self._holds_from(self.cursor) else self._game.position.top(self.cursor)

    def cancel(self) -> None:
        """Put back whatever is held."""
        self._pressed = None
        self._set_hand(Idle())

    def end_drag(self) -> None:
        """Abandon a press or a drag, and hold again whatever was held before it."""
        self._pressed = None
        if isinstance(self.hand, Dragging):
            self._set_hand(self.hand.before)

    # Keys

    def choose(self, place: Place) -> None:
        """Act on a pile's key: pick up from the pile, or put down on it."""
        self.move_cursor(place, visible=False)
        is_source_or_target = self._holds_from(place) or place in self.targets
        if place.area is Area.FOUNDATION and not is_source_or_target:
            self._pick_up(place)
        else:
            self._act_on(place)

    def move_cursor(self, place: Place, *, visible: bool = True) -> None:
        """Move the cursor to `place`, and show or hide it."""
        self.cursor, self.cursor_visible = place, visible
        self.broadcast(self.hand)

    def deepen(self) -> bool:
        """Add the next deeper card of the run to the hand. Return whether there was one."""
        return self._change_depth(-1)

    def shorten(self) -> bool:
        """Let go of the deepest of several cards in hand. Return whether there were several."""
        return self._change_depth(1)

    def _change_depth(self, step: int) -> bool:
        if not (self.held and self._holds_from(self.cursor)):
            return False
        run = self._game.run_with(self.held)
        index = run.index(self.held) + step
        if not 0 <= index < len(run):
            return False
        self.cursor_visible = True
        self._set_hand(Holding(run[index]))
        return True

    def activate(self) -> None:
        """Pick up or put down at the cursor. If the cursor is hidden, only show it."""
        if self.cursor_visible:
            self._act_on(self.cursor)
        self.move_cursor(self.cursor)

    def send(self, target: Target) -> None:
        """Move the held card to `target`; with none held, move the card under the cursor."""
        under_cursor = self._game.position.top(self.cursor) if self.cursor_visible else None
        if card := self.held or under_cursor:
            self._put_down(Move(card, target))
        else:
            self._game.refuse(None, "Pick up a card first")

    # Mouse

    def press(self, pointer: Pointer) -> None:
        """Note where the button went down. What follows decides if it is a click or a drag."""
        self.end_drag()
        self._pressed = pointer

    def drag(self, pointer: Pointer) -> None:
        """Begin or continue a drag, once the pointer has left the cell that was pressed."""
        start = self._pressed
        if not start or not start.place or pointer.cell == start.cell:
            return
        is_away = pointer.place != start.place
        if isinstance(hand := self.hand, Dragging):
            self._set_hand(Dragging(hand.card, hand.before, hand.has_strayed or is_away))
        elif card := self._card_to_pick_up(start):
            self._set_hand(Dragging(card, hand, is_away))
        elif is_away:
            self.cancel()

    def release(self, pointer: Pointer) -> None:
        """Drop a dragged card. A press that never strayed from its pile counts as a click."""
        self.drag(pointer)  # some terminals report no motion at all
        start, hand = self._pressed, self.hand
        if not (isinstance(hand, Dragging) and hand.has_strayed):
            self.end_drag()
            if start:
                self.click(start)
            return
        self._clicks = []
        if start and pointer.place and pointer.place != start.place:
            self._put_down(move_to(hand.card, pointer.place))
        self.cancel()

    def click(self, pointer: Pointer) -> None:
        """Act on a click. A double click makes the obvious move with the card first clicked.

        A third click does nothing, since another card may lie under the pointer by then.
        """
        self.move_cursor(self.cursor, visible=False)
        is_repeat = self._clicks and pointer.repeats(self._clicks[-1])
        self._clicks = [*self._clicks[-2:], pointer] if is_repeat else [pointer]
        match self._clicks:
            case [only]:
                self._clicked_on = self._game.position
                self._click_once(only)
            case [first, _] if self._game.position == self._clicked_on:  # else it put a card down
                self._click_twice(first)

    def send_home(self, card: Card | None) -> None:
        """Empty the hand, and play `card` to its foundation if it is uncovered."""
        self.cancel()
        if card and card in self._game.position.tops():
            self._game.play(Move(card, Target.FOUNDATION))

    def _click_once(self, pointer: Pointer) -> None:
        place, card = pointer.place, self._card_to_pick_up(pointer)
        if place is None or (card and card == self.held):
            self.cancel()
        elif card and not self._is_drop(place):
            self._set_hand(Holding(card))
        else:
            self._act_on(place)

    def _click_twice(self, pointer: Pointer) -> None:
        if not self._game.options.obvious_move:
            self.send_home(pointer.card)
        elif pointer.card and pointer.card == self._card_to_pick_up(pointer):
            self._make_obvious_move(pointer.card)
        else:
            self.cancel()

    def _is_drop(self, place: Place) -> bool:
        """Return whether a click on a card at `place` puts down, rather than picks up."""
        # A run with too little room to move is put down too, so that the refusal can say why.
        if self.held and place.area is Area.BED:
            return self._game.target_accepts(self._intended_move(move_to(self.held, place)))
        return place in self.targets

    def _card_to_pick_up(self, pointer: Pointer) -> Card | None:
        """Return the card pointed at if it is part of a run, or else the top card if it is free."""
        position = self._game.position
        top = position.top(pointer.place) if pointer.place else None
        if top is None or self._game.rules.pick_up_refusal(position, top):
            return None
        return pointer.card if pointer.card in self._game.run_with(top) else top

    # Shared by the keys and the mouse

    def _act_on(self, place: Place) -> None:
        """Pick up from `place`, put down on it, or make the obvious move if the card is from it."""
        has_other_card = self._game.position.top(place) not in (None, self.held)
        if self.held is None or (place.area is Area.BOUQUET and has_other_card):
            self._pick_up(place)
        elif self._holds_from(place):
            self._make_obvious_move(self.held)
        else:
            self._put_down(move_to(self.held, place))

    def _holds_from(self, place: Place) -> bool:
        return self.held in self._game.position.pile(place)

    def _pick_up(self, place: Place) -> None:
        position = self._game.position
        card = position.top(place)
        if card is None:
            self._game.refuse(None, "There is no card there")
        elif reason := self._game.rules.pick_up_refusal(position, card):
            self._game.refuse(card, reason)
        else:
            self._set_hand(Holding(card))

    def _put_down(self, move: Move) -> None:
        self._game.play(self._intended_move(move))

    def _intended_move(self, move: Move) -> Move:
        """Return `move` if its target accepts the card, or else that of a card in the same run.

        If the target accepts no card of the run, the result is the move to refuse: `move` itself
        for a bed, and the top card's move for any other target.
        """
        run = self._game.run_with(move.card)
        others = (replace(move, card=card) for card in reversed(run))
        fallback = move if move.to.is_bed else replace(move, card=run[-1])
        return next(filter(self._game.target_accepts, (move, *others)), fallback)

    def _make_obvious_move(self, card: Card) -> None:
        game = self._game
        if not game.options.obvious_move:
            self.cancel()
            return
        legal = [to for to in Target if not game.refusal(Move(card, to))]
        target = obvious_target(game.position, card, legal, game.face_down)
        if target is None:
            game.refuse(card, f"{card.label} has no obvious move, so it is put back")
        else:
            game.play(Move(card, target))

    def _set_hand(self, hand: Hand) -> None:
        self.hand = hand
        self.broadcast(hand)

    def _on_game_event(self, _: object) -> None:
        """Empty the hand after any event, even a refusal, and keep the cursor on a real slot."""
        last_slot = len(self._game.position.slots) - 1
        if self.cursor.area is Area.BOUQUET and self.cursor.number > last_slot:
            self.cursor = Place(Area.BOUQUET, last_slot)
        self.cancel()
