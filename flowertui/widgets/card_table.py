"""The card table, which holds the piles, opens their folds, and sets cards in motion."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from textual import on
from textual.app import ComposeResult
from textual.reactive import var
from textual.widget import Widget

from flowertui.layouts.fit import View
from flowertui.layouts.geometry import Geometry
from flowertui.model import Card
from flowertui.model.events import Dealt, Event, MoveDone, MoveRefused, Won
from flowertui.model.moves import Place
from flowertui.model.position import Pile
from flowertui.widgets.animation import Animation
from flowertui.widgets.art.marks import Mark
from flowertui.widgets.base import ReadOnlyGame, Scene, Subscriber, TableWidget
from flowertui.widgets.bloom import Bloom
from flowertui.widgets.bouquet import Bouquet
from flowertui.widgets.flying_card import FlyingCard
from flowertui.widgets.foundations import Foundations
from flowertui.widgets.garden import Garden

_FRAME_SECONDS = 1 / 30


class CardTable(Widget, Subscriber):
    """The card table is the parent of the garden, the bouquet and the foundations.

    Its `scene` is bound to the screen's. It adds the animation's frame and the view, and its
    children are bound to the result, `animated_scene`.
    """

    # Both are set before it is mounted.
    scene: var[Scene] = var(None, init=False)  # type: ignore[arg-type]
    animated_scene: var[Scene] = var(None, init=False)  # type: ignore[arg-type]

    def __init__(self, game: ReadOnlyGame, scene: Scene, now: Callable[[], float]) -> None:
        super().__init__()
        self.set_reactive(CardTable.scene, scene)
        self.animation = Animation(now)
        self.animation.animation_level = scene.animation_level
        self.bloom = Bloom(game)
        self._game = game
        self._start_roomy()
        self._opened: Pile = ()  # the folded cards that the player has asked to see
        self._flying_cards = 0  # how many widgets have been mounted for cards in the air
        self._grip = 0, 0  # where on its card a drag took hold
        self.while_mounted(game.listen(self._on_game_event))

    def compose(self) -> ComposeResult:
        self.update_frame()
        piles = Foundations(self._game), Garden(self._game), Bouquet(self._game)
        yield from map(self._bound, (*piles, self.bloom))

    def on_mount(self) -> None:
        self._frame_timer = self.set_interval(_FRAME_SECONDS, self._next_frame)

    def _bound(self, child: TableWidget) -> TableWidget:
        child.set_reactive(TableWidget.scene, self.animated_scene)  # binding takes a message or two
        return child.data_bind(scene=CardTable.animated_scene)

    def watch_scene(self, old: Scene, scene: Scene) -> None:
        if (old.arrangement, old.room) != (scene.arrangement, scene.room):
            self._start_roomy()
        self.animation.animation_level = scene.animation_level
        self.update_frame()

    def watch_animated_scene(self, scene: Scene) -> None:
        while self.is_mounted and self.is_attached and self._flying_cards < len(scene.frame.flying):
            self.mount(self._bound(FlyingCard(self._game, self._flying_cards)))
            self._flying_cards += 1

    def update_frame(self) -> None:
        """Show the animation as it is at this instant. A timer calls this while one is running."""
        self._remember_room_given_up()
        is_moving = self.animation.is_running  # asked first, so that the last frame is one at rest
        frame = self.animation.frame(self._game.position, self.geometry)
        self.animated_scene = self.scene._replace(frame=frame, view=self._view())
        if self.is_mounted and is_moving:
            self._frame_timer.resume()

    def _next_frame(self) -> None:
        self._frame_timer.pause()
        self.update_frame()

    # Room and folds

    @property
    def geometry(self) -> Geometry:
        return self.scene._replace(view=self._view()).geometry_of(self._game.position)

    def _start_roomy(self) -> None:
        self._tightness = 0
        self._is_raised = False

    def _remember_room_given_up(self) -> None:
        """Keep to the room that has been given up, so that the bouquet does not flip back."""
        geometry, scene = self.geometry, self.scene
        self._tightness = geometry.tightness
        has_second_row = geometry.height <= scene.room.height - 2
        self._is_raised = has_second_row and (self._is_raised or scene.message_rows > 1)

    def _view(self) -> View:
        scene = self.scene
        marked = [card for card in scene.marks if isinstance(card, Card)]
        # The cards that are needed next stay marked all game, so they give way to the others.
        marked.sort(key=lambda card: scene.marks[card] is Mark.NEEDED)
        planned = [move.card for _, move in scene.planned]
        face_down = self._game.face_down
        wanted = (*self._opened, *scene.mentioned, *marked, *planned)
        return View(scene.message_rows, self._tightness, self._is_raised, wanted, face_down)

    @property
    def has_folds(self) -> bool:
        return any(spot.folds for spot in self.geometry.spots.values())

    def unfold(self, direction: int, only: Place | None = None) -> bool:
        """Open each bed's first fold (-1) or its last (1). Return whether there was one to open."""
        opened: list[Card] = []
        for place, spot in self.geometry.spots.items():
            if spot.folds and only in (None, place):
                fold = spot.folds[0 if direction < 0 else -1]
                opened += self._game.position.pile(place)[fold.start : fold.stop][::direction]
        if only and set(self._opened) & set(self._game.position.pile(only)):
            return False
        self._open(tuple(opened) or self._opened)
        return bool(opened)

    def refold(self) -> None:
        self._open(())

    @on(TableWidget.FoldPressed)
    def _open_pressed_fold(self, pressed: TableWidget.FoldPressed) -> None:
        self._open(pressed.cards)

    def _open(self, cards: Pile) -> None:
        self._opened = cards
        self.hold_still()

    # Animation

    def hold_still(self) -> None:
        self.animation.stop()
        self.update_frame()

    def point_out(self, card: Card) -> None:
        """Wiggle a hinted card."""
        self.animation.wiggle(card)
        self.update_frame()

    def grip(self, card: Card | None, x: int, y: int) -> None:
        """Note where the pointer has taken hold of a card, in case it is dragged."""
        if card:
            rect = self.geometry.rect_of(self._game.position, card)
            self._grip = x - rect.x, y - rect.y

    def carry(self, cards: Sequence[Card], x: int, y: int) -> None:
        """Show the dragged cards under the pointer."""
        rects = {card: self.geometry.rect_of(self._game.position, card) for card in cards}
        dx = x - self._grip[0] - rects[cards[0]].x
        dy = y - self._grip[1] - rects[cards[0]].y
        self.animation.carry({card: rect.moved(dx, dy) for card, rect in rects.items()})
        self.update_frame()

    def let_go(self) -> None:
        self.animation.let_go()
        self.update_frame()

    def deal(self) -> None:
        """Fly every card in from off the left edge."""
        position = self._game.position
        pack = next(iter(self.geometry.spots.values())).base._replace(x=-self.scene.room.width // 4)
        rows = [card for row in zip_longest(*position.beds) for card in row if card]
        self.animation.fly(dict.fromkeys((*rows, *position.bouquet), pack))

    def _on_game_event(self, event: Event) -> None:
        position, carried = self._game.position, self.animation.carried
        if not isinstance(event, Won):  # the winning move may still be in the air
            self.animation.stop()
        if not isinstance(event, MoveRefused):
            self._opened = ()
        match event:
            case Won():
                self.animation.bloom()
            case Dealt():
                self._start_roomy()
                self.deal()
            case MoveDone(before, moves):
                geometry = self.animated_scene.geometry_of(before)
                origins = {move.card: geometry.rect_of(before, move.card) for move in moves}
                self.animation.fly(origins | carried)
            case MoveRefused(card) if card and card in position.tops():
                nudged = self.geometry.rect_of(position, card).moved(2, 1)
                self.animation.fly(carried or {card: nudged})
        self.update_frame()
