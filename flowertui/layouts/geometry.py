"""A laid-out table: a rectangle of cells for everything on it."""

from collections.abc import Iterable
from typing import NamedTuple

from flowertui.model import Card, Position
from flowertui.model.moves import BOUQUET_LABEL, Place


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
    cards: tuple[Rect, ...]  # bottom card first; later ones cover earlier ones
    key: Rect
    zone: Rect  # its share of the table, which arrow keys travel between

    @property
    def top(self) -> Rect:
        return self.cards[-1] if self.cards else self.base

    @property
    def gap(self) -> Rect | None:
        """For an empty slot that its neighbour can overlap: the strip that is its own."""
        is_gap = not self.cards and self.zone.width < self.base.width
        return self.base._replace(width=self.zone.width) if is_gap else None


class Geometry(NamedTuple):
    spots: dict[Place, Spot]
    bouquet_label: Rect
    garden: Rect
    bouquet: Rect
    height: int  # more than was asked for, if the table has to scroll

    def rect_of(self, position: Position, card: Card) -> Rect:
        place = position.find(card)
        return self.spots[place].cards[position.pile(place).index(card)]

    def hit(
        self, position: Position, x: int, y: int, marked: Iterable[Place] = ()
    ) -> tuple[Place | None, Card | None]:
        """The pile and the card that show at a cell. A `marked` gap shows through any overlap."""
        for place in marked:
            if (spot := self.spots.get(place)) and spot.gap and spot.gap.holds(x, y):
                return place, None
        for place, spot in reversed(self.spots.items()):
            for card, rect in reversed(list(zip(position.pile(place), spot.cards, strict=True))):
                if rect.holds(x, y):
                    return place, card
        for place, spot in reversed(self.spots.items()):
            if spot.base.holds(x, y) or spot.key.holds(x, y):
                return place, None
        return (BOUQUET_LABEL if self.bouquet_label.holds(x, y) else None), None
