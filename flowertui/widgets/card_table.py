"""The table top: it lays the piles out, scrolls them, and sets cards in motion."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from textual.app import ComposeResult
from textual.geometry import Size
from textual.widget import Widget

from flowertui.layouts.arrangements import ARRANGEMENTS
from flowertui.layouts.fit import fit
from flowertui.layouts.geometry import Geometry
from flowertui.model import Card, Position
from flowertui.model.events import Dealt, Event, MoveDone, MoveRefused, Won
from flowertui.model.moves import Place
from flowertui.widgets.animation import Animation
from flowertui.widgets.art.appearance import Appearance
from flowertui.widgets.art.marks import Marks
from flowertui.widgets.base import Keys, ReadOnlyGame, Scene, TableWidget
from flowertui.widgets.bloom import Bloom
from flowertui.widgets.bouquet import Bouquet
from flowertui.widgets.flying_card import FlyingCard
from flowertui.widgets.foundations import Foundations
from flowertui.widgets.garden import Garden

_FRAME_SECONDS = 1 / 30


class CardTable(Widget):
    def __init__(
        self, game: ReadOnlyGame, appearance: Appearance, now: Callable[[], float]
    ) -> None:
        super().__init__()
        self.appearance, self.arrangement, self.room = appearance, ARRANGEMENTS["96l"], Size(80, 22)
        self.keys: Keys = {}
        self.marks: Marks = {}
        self.animation = Animation(now)
        self.bloom = Bloom(game)
        self._game = game
        self._parts: list[TableWidget] = [
            Foundations(game),
            Garden(game),
            Bouquet(game),
            self.bloom,
        ]
        self._scroll = self._flyers = 0
        self._grip = 0, 0  # where on its card a drag took hold
        game.listen(self._on_game_event)

    def compose(self) -> ComposeResult:
        yield from self._parts

    def on_mount(self) -> None:
        self._frames = self.set_interval(_FRAME_SECONDS, self._next_frame)

    @property
    def geometry(self) -> Geometry:
        return self._fit(self._game.position)

    @property
    def is_crowded(self) -> bool:
        """Whether the cards take the message's row. On a phone they scroll instead."""
        return self.geometry.height == self.room.height and self.room.width >= 80

    @property
    def _rows(self) -> int:
        return self.room.height if self.is_crowded else self.room.height - 1

    @property
    def hidden_rows(self) -> tuple[int, int]:
        """How much of the table is scrolled off the top, and off the bottom."""
        spare = max(0, self.geometry.height - self._rows)
        above = min(self._scroll, spare)
        return above, spare - above

    def show(self) -> None:
        """Hands the parts the scene as it stands."""
        geometry, self._scroll = self.geometry, self.hidden_rows[0]
        is_moving = self.animation.is_running
        frame = self.animation.frame(self._game.position, geometry)
        while self.is_attached and self._flyers < len(frame.flying):
            self._parts.append(FlyingCard(self._game, self._flyers))
            self.mount(self._parts[-1])
            self._flyers += 1
        scene = Scene(self.appearance, geometry, self.keys, self.marks, frame, self._scroll)
        for part in self._parts:
            part.scene = scene
        if self.is_mounted and is_moving:
            self._frames.resume()

    def _next_frame(self) -> None:
        self._frames.pause()
        self.show()

    def _fit(self, position: Position) -> Geometry:
        return fit(self.arrangement, *self.room, position)

    # Scrolling

    def scroll_by(self, rows: int) -> None:
        self._scroll = max(0, self.hidden_rows[0] + rows)

    def reveal(self, place: Place) -> None:
        rect = self.geometry.spots[place].top
        self._scroll = max(min(self.hidden_rows[0], rect.y - 1), rect.bottom - self._rows, 0)

    # Motion

    def grip(self, card: Card | None, x: int, y: int) -> None:
        if card:
            rect = self.geometry.rect_of(self._game.position, card)
            self._grip = x - rect.x, y - rect.y

    def carry(self, cards: Sequence[Card], x: int, y: int) -> None:
        rects = {card: self.geometry.rect_of(self._game.position, card) for card in cards}
        dx, dy = x - self._grip[0] - rects[cards[0]].x, y - self._grip[1] - rects[cards[0]].y
        self.animation.carry({card: rect.moved(dx, dy) for card, rect in rects.items()})

    def deal(self) -> None:
        position = self._game.position
        pack = next(iter(self.geometry.spots.values())).base._replace(x=-self.room.width // 4)
        rows = [card for row in zip_longest(*position.beds) for card in row if card]
        self.animation.fly(dict.fromkeys((*rows, *position.bouquet), pack))

    def _on_game_event(self, event: Event) -> None:
        position, carried = self._game.position, self.animation.carried
        if isinstance(event, Won):
            self.animation.bloom()
            return
        self.animation.stop()
        match event:
            case Dealt():
                self._scroll = 0
                self.deal()
            case MoveDone(before, moves):
                origins = {m.card: self._fit(before).rect_of(before, m.card) for m in moves}
                self.animation.fly(origins | carried)
                self.reveal(position.find(moves[0].card))
            case MoveRefused(card) if card and card in position.tops():
                self.animation.fly(
                    carried or {card: self.geometry.rect_of(position, card).moved(2, 1)}
                )
        self.show()
