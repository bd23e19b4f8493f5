"""What the widgets on the card table have in common."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from textual import events, on
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from flowertui.layouts.arrangements import Arrangement
from flowertui.layouts.fit import View, fit
from flowertui.layouts.geometry import Geometry, Rect
from flowertui.model import Card, Move, Position, Rules, Target
from flowertui.model.broadcast import Unsubscribe
from flowertui.model.events import Event
from flowertui.model.moves import Place
from flowertui.model.position import Pile
from flowertui.widgets.animation import AnimationLevel, Frame
from flowertui.widgets.art.appearance import Appearance
from flowertui.widgets.art.large_print import PrintSize, print_for
from flowertui.widgets.art.marks import Marks
from flowertui.widgets.art.picture import Picture, Row, strip

Keys = dict[Place | Target, str]


class ReadOnlyGame(Protocol):
    """This is a game as widgets know it: they can read it and listen to it, but not change it."""

    @property
    def position(self) -> Position: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def face_down(self) -> frozenset[Card]: ...
    def listen(self, listener: Callable[[Event], object]) -> Unsubscribe: ...


class Scene(NamedTuple):
    """A scene says how to show a game. It holds nothing of the game itself.

    The screen makes it, and the card table adds the frame and the view.
    """

    appearance: Appearance
    arrangement: Arrangement
    room: Size
    keys: Keys
    marks: Marks
    animation_level: AnimationLevel
    planned: Sequence[tuple[int, Move]] = ()  # a plan's moves, whose numbers their cards show
    win_caption: tuple[str, ...] = ()  # the lines under "You won"
    message_rows: int = 1  # the rows of words under the table, which must hide no card
    mentioned: tuple[Card, ...] = ()  # cards that the words name, which must not be folded away
    frame: Frame = Frame({}, {}, {}, 1)
    view: View = View()

    def geometry_of(self, position: Position) -> Geometry:
        return fit(self.arrangement, *self.room, position, self.view)

    def print_of(self, position: Position) -> PrintSize:
        """The one size of print for every card that can move."""
        return print_for(self.geometry_of(position).card_sizes)


class Subscriber:
    """This mixin ends a widget's subscriptions when it is unmounted, so that it can be freed."""

    @cached_property
    def _subscriptions(self) -> ExitStack:
        return ExitStack()

    def while_mounted(self, subscription: Unsubscribe) -> None:
        """Keep a subscription, which is what `listen` returns, until this widget is unmounted."""
        self._subscriptions.callback(subscription)

    def on_unmount(self) -> None:
        self._subscriptions.close()


class TableWidget(Widget, Subscriber):
    """A table widget draws its own rectangle of the table, and posts what the mouse does there.

    It draws again whenever the game broadcasts, or the scene changes.
    """

    scene: var[Scene] = var(None, init=False)  # type: ignore[arg-type]  # set before it is mounted

    @dataclass
    class Pointed(Message):
        """The mouse has been pressed, moved or released over the table."""

        event: events.MouseEvent
        cell: tuple[int, int]  # on the table
        place: Place | None
        card: Card | None

    @dataclass
    class FoldPressed(Message):
        """The mouse has been pressed on the fold of these cards."""

        cards: Pile

    def __init__(self, game: ReadOnlyGame) -> None:
        super().__init__()
        self.game = game
        self._rect = Rect(0, 0, 0, 0)
        self._rows: list[Row] = []
        self._is_stale = True
        self.while_mounted(game.listen(self._redraw_soon))

    @property
    def geometry(self) -> Geometry:
        return self.scene.geometry_of(self.game.position)

    def draw(self, scene: Scene) -> Picture | None:
        """Its picture of the game as it stands; None while it has nothing to show."""
        raise NotImplementedError

    def watch_scene(self, old: Scene, new: Scene) -> None:
        if new is not old:  # binding calls this once with the scene that it has already
            self._redraw_soon()

    def _redraw_soon(self, _: object = None) -> None:
        self._is_stale = True
        self.check_idle()

    @on(events.Mount)
    @on(events.Idle)
    def _redraw_if_stale(self) -> None:
        """Draw once, however much has happened, and paint only the rows that differ."""
        if not self._is_stale:
            return
        self._is_stale = False
        picture = self.draw(self.scene)
        self.display = picture is not None
        if picture is None:
            return
        old_rows, self._rows = self._rows, picture.rows
        if (rect := picture.area) != self._rect:
            self._rect = rect
            self.styles.offset = rect.x, rect.y
            self.styles.width, self.styles.height = rect.width, rect.height
            self.refresh()
        elif changed := [y for y, row in enumerate(self._rows) if row != old_rows[y]]:
            self.refresh(*(Region(0, y, rect.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        return strip(row).adjust_cell_length(self.size.width, self.rich_style)

    @on(events.MouseDown)
    @on(events.MouseMove)
    @on(events.MouseUp)
    def _post_pointer(self, event: events.MouseEvent) -> None:
        event.stop()
        cell = self._rect.x + event.x, self._rect.y + event.y
        geometry, position = self.geometry, self.game.position
        if isinstance(event, events.MouseDown) and (cards := geometry.folded_at(position, *cell)):
            self.post_message(self.FoldPressed(cards))
        else:
            self.post_message(self.Pointed(event, cell, *geometry.hit(position, *cell)))
