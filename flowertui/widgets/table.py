"""The garden, the bouquet and the foundations, with whatever is marked on them."""

from collections.abc import Mapping
from typing import NamedTuple

from flowertui.layouts.geometry import Geometry, Rect, Spot
from flowertui.model import Card, Position, Rules, Suit
from flowertui.model.moves import BOUQUET_LABEL, BOUQUET_SLOTS, Area, Place
from flowertui.widgets.art.card_art import Mark, card_back, card_front, empty_place
from flowertui.widgets.art.look import FLOWER, Look
from flowertui.widgets.bloom import paint_bloom
from flowertui.widgets.canvas import Canvas
from flowertui.widgets.motion import Frame


class Table(NamedTuple):
    """All that is needed to draw the table at rest."""

    position: Position
    rules: Rules
    geometry: Geometry
    face_down: frozenset[Card]
    keys: Mapping[Place, str]
    marks: Mapping[Card | Place, Mark]  # a place: its top card
    banner: tuple[str, ...]  # what to say over a won table


def paint_table(table: Table, look: Look, width: int, frame: Frame) -> Canvas:
    return _Painter(table, look, width, frame).paint()


class _Painter:
    def __init__(self, table: Table, look: Look, width: int, frame: Frame) -> None:
        self._table, self._look, self._frame = table, look, frame
        self._canvas = Canvas(width, table.geometry.height, look.felt)

    def paint(self) -> Canvas:
        table = self._table
        in_bloom = bool(table.banner) and not self._frame.aloft
        for place, spot in table.geometry.spots.items():
            if place.area is Area.FOUNDATION or not in_bloom:
                self._key(place, spot)
                if not self._resting(place, spot):
                    self._outline(place, spot.base, table.marks.get(place, Mark.NONE))
        if in_bloom:
            self._bloom()
        else:
            self._bouquet_label()
        # Cards go down after every outline, so that none cuts into an overlapping neighbour.
        for place, spot in table.geometry.spots.items():
            self._pile(place, spot)
        self._marked_gaps()
        for card, rect in self._frame.aloft.items():
            self._card(card, rect, table.marks.get(card, Mark.NONE))
        return self._canvas

    def _key(self, place: Place, spot: Spot) -> None:
        if key := self._table.keys.get(place):
            label = key if spot.key.width == 1 else f"[{key}]"
            self._canvas.centre(spot.key, (label, self._look.key))

    def _resting(self, place: Place, spot: Spot) -> list[tuple[Card, Rect]]:
        pile = zip(self._table.position.pile(place), spot.cards, strict=True)
        resting = [(card, rect) for card, rect in pile if card not in self._frame.aloft]
        return resting[-1:] if place.area is Area.FOUNDATION else resting

    def _pile(self, place: Place, spot: Spot) -> None:
        resting, all_marks = self._resting(place, spot), self._table.marks
        for card, rect in resting:
            marks = all_marks.get(card, Mark.NONE)
            if card == resting[-1][0]:
                marks |= all_marks.get(place, Mark.NONE)
            self._card(card, rect.moved(self._frame.nudged.get(card, 0), 0), marks)

    def _outline(self, place: Place, rect: Rect, marks: Mark) -> None:
        emblem: Suit | str = FLOWER if place.area is Area.BED else ""
        if place.area is Area.FOUNDATION:
            emblem = Suit(place.number)
        picture = empty_place(emblem, rect.width, rect.height, self._look, marks)
        self._canvas.paste(rect.x, rect.y, picture)

    def _marked_gaps(self) -> None:
        """A marked empty slot must show, even between cards that overlap it."""
        for place, spot in self._table.geometry.spots.items():
            if spot.gap and (marks := self._table.marks.get(place)):
                self._outline(place, spot.gap, marks)

    def _card(self, card: Card, rect: Rect, marks: Mark) -> None:
        if card in self._table.face_down:
            picture = card_back(rect.width, rect.height, self._look)
        else:
            picture = card_front(card, rect.width, rect.height, self._look, marks)
        self._canvas.paste(rect.x, rect.y, picture)

    def _bouquet_label(self) -> None:
        table, look = self._table, self._look
        rect, count = table.geometry.bouquet_label, len(table.position.bouquet)
        room = f"/{BOUQUET_SLOTS}" if table.rules.bouquet_room == BOUQUET_SLOTS else ""
        key = table.keys.get(BOUQUET_LABEL) if table.rules.bouquet_room else None
        words = [(f" Bouquet {count:2}{room} ", look.felt), (f"[{key}] " if key else "", look.key)]
        # A full bouquet has no empty slot to mark, so its label stands for the next one.
        is_target = Place(Area.BOUQUET, len(table.position.slots)) in table.marks
        self._canvas.fill(
            rect, *((look.strong(look.felt), "┄") if is_target else (look.outline, "─"))
        )
        self._canvas.centre(rect, *words)

    def _bloom(self) -> None:
        geometry, look = self._table.geometry, self._look
        garden, bouquet, banner = geometry.garden, geometry.bouquet, self._table.banner
        wide = bouquet if bouquet.width <= garden.width + 8 else garden
        sign = Rect(wide.x, geometry.height - len(banner) - 2, wide.width, len(banner))
        plot = Rect(wide.x, garden.y, wide.width, sign.y - garden.y - 1)
        paint_bloom(self._canvas, plot, look, self._frame.bloom)
        flower = FLOWER, look.flower_on(look.felt)
        title, *details = banner
        self._canvas.centre(
            sign._replace(height=1), flower, (f" {title} ", look.strong(look.felt)), flower
        )
        for y, line in enumerate(details, sign.y + 1):
            self._canvas.centre(Rect(sign.x, y, sign.width, 1), (line, look.felt))
