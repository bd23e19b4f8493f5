"""Fitting an arrangement to a terminal.

The size of a card depends on the terminal alone, so the table holds still in play. A growing bed
first closes up, then shortens its top card; only after that do the other rows give up height.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from flowertui.layouts.arrangements import Arrangement, Side
from flowertui.layouts.geometry import Geometry, Rect, Spot
from flowertui.model import Position, Suit
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS, Area, Place

_NARROWEST, _WIDEST = 7, 25
_SHORTEST = 3
_INDEX = 4  # the columns of a card that must show: its edge, and "10♥"
_KEY = 3  # "[1]"
_COVERED = 6  # the covered cards that a bed should have room for, a row each


@lru_cache(maxsize=8)
def fit(arrangement: Arrangement, width: int, height: int, position: Position) -> Geometry:
    return _Fitter(arrangement, width, height, position).geometry()


class _Fitter:
    def __init__(self, arrangement: Arrangement, width: int, height: int, position: Position):
        self._position = position
        self._side = arrangement.foundations
        self._columns = arrangement.bouquet_columns
        self._overlaps = arrangement.bouquet_overlaps
        self._airy = int(height >= 34)  # a blank row between the bands
        self._choose_card(width, height)
        self._slot_w = self._card_w
        self._share_width(width)
        self._share_height(height)
        if self._height > height and self._side is Side.TOP and self._columns < BOUQUET_SLOTS:
            self._one_bouquet_row(width)
            self._share_height(height)

    def geometry(self) -> Geometry:
        label = Rect(self._bouquet.x, self._bouquet.y - 1, self._bouquet.width, 1)
        spots = dict((*self._beds(), *self._foundations(), *self._slots()))
        return Geometry(spots, label, self._garden, self._bouquet, self._height)

    def _choose_card(self, width: int, height: int) -> None:
        beside = self._side is not Side.TOP
        across = BED_COUNT + beside if self._overlaps else self._columns + beside
        widest = (width + 1 - 2 * _KEY * self._overlaps) // across - 2 + self._overlaps
        widest = max(_NARROWEST, min(_WIDEST, _odd(widest)))
        heights = range(widest * 2 // 3, _SHORTEST, -1)
        self._card_h = next((h for h in heights if self._fits(h, height)), _SHORTEST)
        self._card_w = min(widest, max(_NARROWEST + 2 * self._overlaps, _odd(2 * self._card_h)))

    def _fits(self, card_h: int, height: int) -> bool:
        """Whether a fresh deal has room to grow with cards this tall."""
        bouquet = self._bouquet_height(card_h, BOUQUET_SLOTS) + 1 + self._airy
        garden = 1 + card_h + max(_COVERED, card_h)
        if self._side is Side.TOP:
            return card_h + 2 * self._airy + garden + bouquet <= height
        column = len(Suit) * card_h + (bouquet if self._overlaps else len(Suit))
        return max(column, self._airy + garden + bouquet) <= height

    def _bouquet_height(self, card_h: int, slots: int) -> int:
        gap = 1 if self._overlaps else self._airy * (card_h > _SHORTEST)
        return ceil(slots / self._columns) * (card_h + gap)

    def _share_width(self, width: int) -> None:
        card_w, roomiest = self._card_w, self._card_w + max(3, self._card_w // 2)
        if self._overlaps:
            self._pitch = min((width - 2 * _KEY) // (BED_COUNT + 1), roomiest)
            span = BED_COUNT * self._pitch + card_w
            self._slot_pitch = max(_INDEX, (span - card_w) // (self._columns - 1))
            bouquet_w = (self._columns - 1) * self._slot_pitch + card_w
            left = (width - span) // 2
            self._bouquet = Rect((width - bouquet_w) // 2, 0, bouquet_w, 0)
            self._garden = Rect(left, 0, span - self._pitch, 0)
            self._home_x = left + span - card_w
            return
        beside = self._side is not Side.TOP
        self._slot_pitch = min((width + beside) // (self._columns + beside), roomiest)
        bouquet_w = (self._columns - 1) * self._slot_pitch + card_w
        aside = min(self._slot_pitch + 2, width - bouquet_w) * beside
        left = (width - bouquet_w - aside + 1) // 2
        self._home_x = left if self._side is Side.LEFT else left + bouquet_w + aside - card_w
        left += aside * (self._side is Side.LEFT)
        self._pitch = (bouquet_w - card_w) // (BED_COUNT - 1)
        self._bouquet = Rect(left, 0, bouquet_w, 0)
        self._garden = self._bouquet.centred((BED_COUNT - 1) * self._pitch + card_w, 0)

    def _one_bouquet_row(self, width: int) -> None:
        """The last room to be had: slots so narrow that a card shows its name and no more."""
        self._columns, self._slot_pitch = BOUQUET_SLOTS, width // BOUQUET_SLOTS
        self._slot_w = self._slot_pitch - 1
        self._bouquet = Rect(1, 0, BOUQUET_SLOTS * self._slot_pitch - 1, 0)

    def _share_height(self, height: int) -> None:
        longest = max(1, *map(len, self._position.beds))
        slots, on_top = len(self._position.slots), self._side is Side.TOP
        column = len(Suit) if self._overlaps else 0
        for row_h in range(self._card_h, 0, -1):
            above = self._airy + (row_h + self._airy) * on_top
            bouquet_h = self._bouquet_height(row_h, slots)
            garden_h = height - above - bouquet_h - 1
            if garden_h > max(longest, column):
                break
        self._row_h = row_h  # of the bouquet, and of foundations on top
        garden_h = max(garden_h, longest + 1, column)
        self._garden = self._garden._replace(y=above, height=garden_h)
        top = self._garden.bottom + 1  # below the label
        self._bouquet = self._bouquet._replace(y=top, height=bouquet_h)
        self._height = self._bouquet.bottom

    def _beds(self) -> Iterator[tuple[Place, Spot]]:
        garden, card_w, card_h = self._garden, self._card_w, self._card_h
        room = garden.height - 1
        widest_step = max(1, min((room - card_h) // (_COVERED - 1), card_h // 2))
        for number, bed in enumerate(self._position.beds):
            x, y = garden.x + number * self._pitch, garden.y + 1
            # When the bed is too long, its deepest cards close up first.
            excess = max(0, (len(bed) - 1) * widest_step + card_h - room)
            drops = (max(n, n * widest_step - excess) for n in range(len(bed)))
            cards = tuple(Rect(x, y + drop, card_w, min(card_h, room - drop)) for drop in drops)
            base = Rect(x, y, card_w, min(card_h, room))
            zone = Rect(x, garden.y, card_w, garden.height)
            yield Place(Area.BED, number), Spot(base, cards, _above(base), zone)

    def _foundations(self) -> Iterator[tuple[Place, Spot]]:
        garden, card_w = self._garden, self._card_w
        for suit in Suit:
            if self._side is Side.TOP:
                base = Rect(garden.x + (suit + 1) * self._pitch, self._airy, card_w, self._row_h)
                key, zone = Rect(base.x - _KEY, base.y, _KEY, 1), base
            elif self._overlaps:
                pitch = min(garden.height // len(Suit), self._card_h + 1)
                top = garden.y + (garden.height > pitch * len(Suit) or pitch > self._card_h)
                base = Rect(self._home_x, top + suit * pitch, card_w, min(pitch, self._card_h))
                key, zone = Rect(base.right, base.y, _KEY, 1), base
            else:
                pitch = (self._height - garden.y) // len(Suit)
                zone = Rect(self._home_x, garden.y + suit * pitch, card_w, pitch)
                base = Rect(zone.x, zone.y + 1, card_w, min(pitch - 1, self._card_h))
                key = _above(base)
            cards = (base,) * len(self._position.foundation(suit))
            yield Place(Area.FOUNDATION, suit), Spot(base, cards, key, zone)

    def _slots(self) -> Iterator[tuple[Place, Spot]]:
        row_pitch = self._bouquet_height(self._row_h, 1)
        for number, card in enumerate(self._position.slots):
            row, column = divmod(number, self._columns)
            x, y = self._bouquet.x + column * self._slot_pitch, self._bouquet.y + row * row_pitch
            base = Rect(x, y, self._slot_w, self._row_h)
            key = Rect(x + 1, base.bottom, 1, 1) if self._overlaps else Rect(x - 1, y, 1, 1)
            zone = Rect(x, y, min(self._slot_w, self._slot_pitch), row_pitch)
            yield Place(Area.BOUQUET, number), Spot(base, (base,) if card else (), key, zone)


def _above(rect: Rect) -> Rect:
    return rect.centred(_KEY, 1)._replace(y=rect.y - 1)


def _odd(number: int) -> int:
    """Cards are an odd number of cells wide, so that a pip can stand in the middle."""
    return number - 1 + number % 2
