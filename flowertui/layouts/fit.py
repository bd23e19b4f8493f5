"""This module fits a layout to a terminal, giving every card and key a rectangle."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from flowertui.layouts.arrangements import Arrangement, Side
from flowertui.layouts.folds import folds
from flowertui.layouts.geometry import Geometry, PileGeometry, Rect
from flowertui.layouts.sizing import KEY_WIDTH, SIDE_LABEL_WIDTH, Sizing, sizings
from flowertui.model import Card, Position, Suit
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS, Area, Place

_Spots = Iterator[tuple[Place, PileGeometry]]
_FEWEST_GARDEN_ROWS = 1 + len(Suit)
_FOUNDATIONS_LABEL_WIDTH = len("f home")
_RAISED_MESSAGE_ROWS = 2
_TIGHT_BOUQUET_ROWS = 4  # with its label and the message, once it is down to one row


class View(NamedTuple):
    """A view holds what shapes the table besides its size and the position."""

    message_rows: int = 1  # the rows of words under the table
    tightness: int = 0  # no roomier sizing than this one is used
    is_raised: bool = False  # a message has needed a second row, which is kept if no bed needs it
    wanted: tuple[Card, ...] = ()  # the cards to keep out of folds, most wanted first
    face_down: frozenset[Card] = frozenset()


@lru_cache(maxsize=8)
def fit(
    arrangement: Arrangement,
    width: int,
    height: int,
    position: Position,
    view: View = View(),  # noqa: B008 (immutable)
) -> Geometry:
    """Lay out `position` in `width` by `height` cells, with the roomiest sizing that holds it.

    If none does, the long beds are folded.
    """
    choices = list(sizings(arrangement, width, height))
    rows = [each.garden_height(height, len(position.slots), view.message_rows) for each in choices]
    needed = max(_FEWEST_GARDEN_ROWS, 1 + max(map(len, position.beds)))
    # The message's row is worth taking only if that saves a fold.
    tightest = max(n for n, each in enumerate(choices) if not each.is_crowded)
    tightness = next((n for n, count in enumerate(rows) if count >= needed), tightest)
    tightness = min(max(tightness, view.tightness), len(choices) - 1)
    columns = _Columns.of(choices[0], width, height)
    garden_h = max(rows[tightness], _FEWEST_GARDEN_ROWS)
    if view.is_raised:
        raised = choices[tightness].garden_height(height, len(position.slots), _RAISED_MESSAGE_ROWS)
        garden_h = min(garden_h, raised) if raised >= needed else garden_h
    return _Fitter(choices[tightness], columns, garden_h, position, view).geometry(tightness)


def most_rows_for_words(arrangement: Arrangement, width: int, height: int, slots: int) -> int:
    """Return how many rows of `height` words may take, with the whole bouquet still in view."""
    *_, tightest = (each for each in sizings(arrangement, width, height) if not each.is_crowded)
    return 1 + tightest.garden_height(height, slots) - _FEWEST_GARDEN_ROWS


class _Columns(NamedTuple):
    """Where the piles stand on a fresh deal. The beds and foundations never leave these columns.

    A pitch is the distance from the start of one pile to the start of the next.
    """

    sizing: Sizing
    table: Rect
    band: Rect  # the block, with any foundations at its side
    block: Rect  # the beds, and the width of the bouquet if that lies under them alone
    garden: Rect
    bed_pitch: int

    @classmethod
    def of(cls, sizing: Sizing, width: int, height: int) -> "_Columns":
        card_w, side_w = sizing.card_w, sizing.side_w
        bouquet_w = _bouquet_width(sizing)

        # The beds spread to the bouquet's width, but stay at most a card's width apart.
        gaps = BED_COUNT - 1
        pitch = (bouquet_w - (side_w if sizing.bouquet_spans else 0) - card_w) // gaps
        widest_pitch = min(2 * card_w, (sizing.width - side_w - card_w) // gaps)
        pitch = min(max(pitch, card_w + 3), widest_pitch)
        garden_w = gaps * pitch + card_w

        # The band is centred. Foundations at the side stand further off if there is room.
        block_w = garden_w if sizing.bouquet_spans else max(garden_w, bouquet_w)
        side_w += min(sizing.width - block_w - side_w, side_w // 3)
        garden_h = sizing.garden_height(height, BOUQUET_SLOTS)
        band = Rect(0, sizing.garden_top, width, garden_h).centred(block_w + side_w, garden_h)
        block = band._replace(width=block_w).moved(side_w if sizing.side is Side.LEFT else 0, 0)
        garden = block.centred(garden_w, garden_h)
        return cls(sizing, Rect(0, 0, width, height), band, block, garden, pitch)


class _Fitter:
    """A fitter places every pile, once the sizing and the garden's height are chosen."""

    def __init__(
        self, sizing: Sizing, columns: _Columns, garden_h: int, position: Position, view: View
    ) -> None:
        self._sizing, self._columns = sizing, columns
        self._position, self._view = position, view
        self._garden = columns.garden._replace(y=sizing.garden_top, height=garden_h)
        above = columns.table if sizing.bouquet_spans else columns.block
        if not sizing.label_h:
            above = above._replace(x=SIDE_LABEL_WIDTH, width=above.width - SIDE_LABEL_WIDTH)
        self._bouquet_room = above.centred(min(above.width, sizing.bouquet_room), 0)
        box = above.centred(_bouquet_width(sizing), 0)
        height = sizing.bouquet_height(len(position.slots))
        self._bouquet = box._replace(y=self._garden.bottom, height=height)

    def geometry(self, tightness: int) -> Geometry:
        sizing, roomiest = self._sizing, self._columns.sizing
        spots = dict((*self._beds(), *self._foundations(), *self._slots()))
        first_foundation = spots[Place(Area.FOUNDATION, 0)].base
        labels = {
            Area.FOUNDATION: self._foundations_label(first_foundation),
            Area.BOUQUET: self._bouquet_label(),
        }
        card_sizes = (
            (roomiest.card_w, roomiest.card_h),
            (roomiest.slot_w, roomiest.slot_h),
            (roomiest.card_w, roomiest.foundation_h or first_foundation.height),
        )
        bottom = self._bouquet.bottom
        return Geometry(spots, labels, bottom, tightness, sizing.is_crowded, card_sizes)

    def _beds(self) -> _Spots:
        card_w, card_h, covered_h = self._sizing.card_w, self._sizing.card_h, self._sizing.covered_h
        room = self._garden.height - 1  # the top row holds the keys
        for number, bed in enumerate(self._position.beds):
            zone = self._garden.moved(number * self._columns.bed_pitch, 0)._replace(width=card_w)
            base = Rect(zone.x, zone.y + 1, card_w, min(card_h, room))
            folded = folds(bed, room, self._view.wanted, self._view.face_down)
            # The covered cards are all alike: they keep their height only while they all can.
            step = covered_h if (len(bed) - 1) * covered_h + card_h <= room else 1
            cards = []
            y = base.y
            for index in range(len(bed)):
                height = min(card_h, zone.bottom - y) if index == len(bed) - 1 else step
                cards.append(Rect(base.x, y, card_w, height))
                if not any(index in fold[:-1] for fold in folded):
                    y += step
            spot = PileGeometry(base, tuple(cards), _key_above(base), zone, tuple(folded))
            yield Place(Area.BED, number), spot

    def _foundations(self) -> _Spots:
        is_on_top = self._sizing.side is Side.TOP
        for suit in Suit:
            base = self._foundation_on_top(suit) if is_on_top else self._foundation_at_side(suit)
            is_right = self._sizing.side is Side.RIGHT
            key = Rect(base.right + KEY_WIDTH - 1 if is_right else base.x - KEY_WIDTH, base.y, 1, 1)
            cards = (base,) * len(self._position.foundation(suit))
            yield Place(Area.FOUNDATION, suit), PileGeometry(base, cards, key, base)

    def _foundation_on_top(self, suit: Suit) -> Rect:
        sizing = self._sizing
        pitch = max(self._columns.bed_pitch, sizing.card_w + 2 * KEY_WIDTH)
        left = self._garden.centred((len(Suit) - 1) * pitch + sizing.card_w, 0).x
        left = max(left, 1 + _FOUNDATIONS_LABEL_WIDTH + 2 + KEY_WIDTH)
        y = (sizing.garden_top - sizing.foundation_h) // 2
        return Rect(left + suit * pitch, y, sizing.card_w, sizing.foundation_h)

    def _foundation_at_side(self, suit: Suit) -> Rect:
        sizing, columns = self._sizing, self._columns
        bottom = columns.band.bottom
        if not columns.sizing.bouquet_spans:
            bottom = columns.table.height - max(_TIGHT_BOUQUET_ROWS, self._view.message_rows)
        rows = bottom - columns.band.y
        if sizing.bouquet_spans:
            rows = min(rows, self._garden.height)
        pitch = max(1, min(rows // len(Suit), sizing.card_h + 1))
        x = columns.band.x + KEY_WIDTH
        if sizing.side is Side.RIGHT:
            x = columns.band.right - KEY_WIDTH - sizing.card_w
        return Rect(x, self._garden.y + 1 + suit * pitch, sizing.card_w, max(1, pitch - 1))

    def _foundations_label(self, first: Rect) -> Rect:
        width = _FOUNDATIONS_LABEL_WIDTH
        if self._sizing.side is Side.TOP:
            return Rect(first.x - KEY_WIDTH - 2 - width, first.y, width, 1)
        # A label that is wider than the cards reaches over their keys, away from the beds.
        x = first.centred(width, 1).x
        x = max(x, first.x) if self._sizing.side is Side.RIGHT else x
        return Rect(x, first.y - 1, width, 1)

    def _bouquet_label(self) -> Rect:
        if self._sizing.label_h:
            return self._bouquet._replace(height=1)
        return Rect(self._bouquet.x - SIDE_LABEL_WIDTH, self._bouquet.y, SIDE_LABEL_WIDTH - 1, 2)

    def _slots(self) -> _Spots:
        sizing = self._sizing
        y = self._bouquet.y + sizing.label_h
        for first, count in self._rows_of_slots():
            is_keyed = first < BOUQUET_SLOTS
            x, pitch, width = self._bouquet.x, sizing.slot_pitch, sizing.slot_w
            if count > sizing.slots_per_row:
                pitch = (sizing.bouquet_room + 1) // count
                x, width = self._bouquet_room.x, pitch - 1
            key_h = 1 if is_keyed else 0
            for column, card in enumerate(self._position.slots[first : first + count]):
                base = Rect(x + column * pitch, y + key_h, width, sizing.slot_h)
                key = _key_above(base) if is_keyed else base._replace(width=0, height=0)
                zone = base._replace(y=y, height=key_h + sizing.slot_h)
                spot = PileGeometry(base, (base,) if card else (), key, zone)
                yield Place(Area.BOUQUET, first + column), spot
            y += key_h + sizing.slot_h + sizing.gap_h

    def _rows_of_slots(self) -> Iterator[tuple[int, int]]:
        """Yield the number of each row's first slot, and how many slots the row has room for."""
        keyed, spare = self._sizing.slots_per_row, self._sizing.spare_slots_per_row
        yield from ((first, keyed) for first in range(0, BOUQUET_SLOTS, keyed))
        yield from ((n, spare) for n in range(BOUQUET_SLOTS, len(self._position.slots), spare))


def _bouquet_width(sizing: Sizing) -> int:
    return (sizing.slots_per_row - 1) * sizing.slot_pitch + sizing.slot_w


def _key_above(rect: Rect) -> Rect:
    """Return the three cells for a key, centred in the row above `rect`."""
    return rect.centred(3, 1)._replace(y=rect.y - 1)
