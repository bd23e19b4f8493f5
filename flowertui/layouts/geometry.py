"""A laid-out table: a rectangle of cells for everything on it."""

from typing import NamedTuple

from flowertui.model import Card, Position
from flowertui.model.moves import BOUQUET_LABEL, Area, Place


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def moved(self, dx: int, dy: int) -> "Rect":
        return self._replace(x=self.x + dx, y=self.y + dy)

    def centred(self, width: int, height: int) -> "Rect":
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Rect(x, y, width, height)


class Spot(NamedTuple):
    """Where one pile is drawn."""

    base: Rect  # the outline shown while it is empty
    cards: tuple[Rect, ...]  # the part of each that shows, bottom card first
    key: Rect
    zone: Rect  # its share of the table, which arrow keys travel between

    @property
    def top(self) -> Rect:
        return self.cards[-1] if self.cards else self.base


class Geometry(NamedTuple):
    spots: dict[Place, Spot]
    bouquet_label: Rect  # of no height where there is no row to spare
    height: int  # more than was asked for, if the table has to scroll

    def bounds(self, area: Area) -> Rect:
        """All the piles of an area, their keys, and a gutter at each side for marks."""
        spots = [spot for place, spot in self.spots.items() if place.area is area]
        rects = [rect for spot in spots for rect in (spot.zone, spot.key)]
        x, y = min(rect.x for rect in rects) - 1, min(rect.y for rect in rects)
        right, bottom = max(rect.right for rect in rects) + 1, max(rect.bottom for rect in rects)
        return Rect(x, y, right - x, bottom - y)

    def rect_of(self, position: Position, card: Card) -> Rect:
        place = position.find(card)
        return self.spots[place].cards[position.pile(place).index(card)]

    def hit(self, position: Position, x: int, y: int) -> tuple[Place | None, Card | None]:
        """The pile and the card that show at a cell."""
        for place, spot in self.spots.items():
            pile = zip(position.pile(place), spot.cards, strict=True)
            if cards := [card for card, rect in pile if rect.holds(x, y)]:
                return place, cards[-1]
            if spot.base.holds(x, y) or spot.key.holds(x, y):
                return place, None
        return (BOUQUET_LABEL if self.bouquet_label.holds(x, y) else None), None
