"""The result of laying out the table: a rectangle of terminal cells for everything on it."""

from typing import NamedTuple

from flowertui.model import Card, Position
from flowertui.model.moves import BOUQUET_LABEL, FOUNDATIONS_LABEL, Area, Place
from flowertui.model.position import Pile

_LABEL_PLACES = {Area.BOUQUET: BOUQUET_LABEL, Area.FOUNDATION: FOUNDATIONS_LABEL}


class Rect(NamedTuple):
    """A rectangle of terminal cells. `right` and `bottom` are the first cells outside it."""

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

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def moved(self, dx: int, dy: int) -> "Rect":
        return self._replace(x=self.x + dx, y=self.y + dy)

    def centred(self, width: int, height: int) -> "Rect":
        """Return a rectangle of the given size with the same centre as this one."""
        x, y = self.x + (self.width - width) // 2, self.y + (self.height - height) // 2
        return Rect(x, y, width, height)


class PileGeometry(NamedTuple):
    """The rectangles in which one pile and its key are drawn."""

    base: Rect  # the outline that shows while the pile is empty
    cards: tuple[Rect, ...]  # the visible part of each card, bottom card first
    key: Rect
    zone: Rect  # the pile's share of the table; the arrow keys move from zone to zone
    folds: tuple[range, ...] = ()  # the indexes of the cards in each fold, which share a rectangle

    @property
    def top(self) -> Rect:
        """The rectangle of the top card, or of the outline if the pile is empty."""
        return self.cards[-1] if self.cards else self.base


class Geometry(NamedTuple):
    """The rectangles of the whole table, for one position and one size of terminal."""

    spots: dict[Place, PileGeometry]
    labels: dict[Area, Rect]  # those of the foundations and the bouquet
    height: int
    tightness: int  # the number of its sizing, from 0 for the roomiest
    is_crowded: bool  # the cards take the message's row
    card_sizes: tuple[tuple[int, int], ...]  # of the cards that can move, while nothing is squeezed

    def bounds(self, area: Area) -> Rect:
        """Return the box around an area's piles and keys, with a column at each side for marks."""
        spots = [spot for place, spot in self.spots.items() if place.area is area]
        rects = [rect for spot in spots for rect in (spot.zone, spot.key)]
        rects += [self.labels[area]] if area in self.labels else []
        x, y = max(0, min(rect.x for rect in rects) - 1), min(rect.y for rect in rects)
        right, bottom = max(rect.right for rect in rects) + 1, max(rect.bottom for rect in rects)
        return Rect(x, y, right - x, bottom - y)

    def rect_of(self, position: Position, card: Card) -> Rect:
        """Return the rectangle in which `card` shows."""
        place = position.find(card)
        return self.spots[place].cards[position.pile(place).index(card)]

    def hit(self, position: Position, x: int, y: int) -> tuple[Place | None, Card | None]:
        """Return the pile and the card that show at a cell. Either is None if there is none."""
        for place, spot in self.spots.items():
            if any(spot.cards[fold.start].contains(x, y) for fold in spot.folds):
                return place, None
            pile = zip(position.pile(place), spot.cards, strict=True)
            if cards := [card for card, rect in pile if rect.contains(x, y)]:
                return place, cards[-1]
            if spot.base.contains(x, y) or spot.key.contains(x, y):
                return place, None
        on_label = (area for area, rect in self.labels.items() if rect.contains(x, y))
        return next((_LABEL_PLACES[area] for area in on_label), None), None

    def folded_at(self, position: Position, x: int, y: int) -> Pile:
        """Return the cards of the fold at a cell, or none if there is no fold there."""
        for place, spot in self.spots.items():
            for fold in spot.folds:
                if spot.cards[fold.start].contains(x, y):
                    return position.pile(place)[fold.start : fold.stop]
        return ()
