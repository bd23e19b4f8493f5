"""What the widgets that lie on the felt have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from textual import events, on
from textual.geometry import Region
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip
from textual.widget import Widget

from flowertui.layouts.geometry import Geometry, Rect
from flowertui.model import Card, Position, Rules, Target
from flowertui.model.events import Event
from flowertui.model.moves import Place
from flowertui.widgets.animation import Frame
from flowertui.widgets.art.appearance import Appearance
from flowertui.widgets.art.marks import Marks
from flowertui.widgets.art.picture import Picture, Row, strip

Keys = dict[Place | Target, str]


class ReadOnlyGame(Protocol):
    """A game as widgets know it: they can look and listen, but not touch."""

    @property
    def position(self) -> Position: ...
    @property
    def rules(self) -> Rules: ...
    @property
    def face_down(self) -> frozenset[Card]: ...
    def listen(self, listener: Callable[[Event], object]) -> None: ...


class Scene(NamedTuple):
    """How the game's cards are to be shown."""

    appearance: Appearance
    geometry: Geometry
    keys: Keys
    marks: Marks
    frame: Frame
    scroll: int


class TableWidget(Widget):
    """It draws its own rectangle of the table, and posts what the mouse does there."""

    scene: var[Scene | None] = var(None)

    @dataclass
    class Pointed(Message):
        event: events.MouseEvent
        cell: tuple[int, int]  # on the table, however that is scrolled
        place: Place | None
        card: Card | None

    def __init__(self, game: ReadOnlyGame) -> None:
        super().__init__()
        self.game = game
        self._rect = Rect(0, 0, 0, 0)
        self._rows: list[Row] = []
        self._is_stale = True
        game.listen(self.redraw)

    def draw(self, scene: Scene) -> Picture | None:
        """None while there is nothing to show."""
        raise NotImplementedError

    def redraw(self, _: object = None) -> None:
        self._is_stale = True
        self.check_idle()

    def watch_scene(self) -> None:
        self.redraw()

    @on(events.Mount)
    @on(events.Idle)
    def catch_up(self) -> None:
        """However much has happened, it makes one picture, of which only new rows are painted."""
        if not (self._is_stale and self.scene):
            return
        self._is_stale, picture = False, self.draw(self.scene)
        self.display = picture is not None
        if picture is None:
            return
        old, self._rows = self._rows, picture.rows
        if (rect := picture.area.moved(0, -self.scene.scroll)) != self._rect:
            self._rect = rect
            self.styles.offset, self.styles.width, self.styles.height = rect[:2], *rect[2:]
            self.refresh()
        elif changed := [y for y, row in enumerate(self._rows) if row != old[y]]:
            self.refresh(*(Region(0, y, rect.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else []
        return strip(row).adjust_cell_length(self.size.width, self.rich_style)

    @on(events.MouseDown)
    @on(events.MouseMove)
    @on(events.MouseUp)
    def point(self, event: events.MouseEvent) -> None:
        if self.scene:
            event.stop()
            cell = self._rect.x + event.x, self._rect.y + event.y + self.scene.scroll
            hit = self.scene.geometry.hit(self.game.position, *cell)
            self.post_message(self.Pointed(event, cell, *hit))
