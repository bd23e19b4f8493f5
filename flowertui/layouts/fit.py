"""This module fits a layout to a terminal, giving every card and key a rectangle."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from math import ceil

from flowertui.layouts.arrangements import Arrangement, Side
from flowertui.layouts.geometry import Geometry, PileGeometry, Rect
from flowertui.layouts.sizing import COVERED_AT_DEAL, KEY_WIDTH, Sizing, sizings
from flowertui.model import Position, Suit
from flowertui.model.moves import BED_COUNT, Area, Place

_Spots = Iterator[tuple[Place, PileGeometry]]


@lru_cache(maxsize=8)
def fit(arrangement: Arrangement, width: int, height: int, position: Position) -> Geometry:
    """Lay out `position` in `width` by `height` cells, with the roomiest sizing that holds it.

    The last row is left for messages if it can be. If even the tightest sizing is too tall, the
    result is taller than `height`, and the table scrolls.
    """
    longest = max(map(len, position.beds))
    for sizing in sizings(arrangement, width, height - 1):
        garden_h = sizing.garden_height(height - 1, len(position.slots))
        if garden_h >= max(COVERED_AT_DEAL + sizing.card_h, longest + 1) + 1:
            break
    garden_h = max(garden_h, longest + 1, 2 * len(Suit))
    return _Fitter(sizing, width, garden_h, position).geometry()


class _Fitter:
    """Places every pile, once the sizing and the garden's height are chosen.

    A pitch is the distance from the start of one pile to the start of the next.
    """

    def __init__(self, sizing: Sizing, width: int, garden_h: int, position: Position) -> None:
        self._sizing, self._position = sizing, position
        card_w, side_w = sizing.card_w, sizing.side_w

        # The bouquet's slots spread over the width that they have, and narrow if they must.
        room = sizing.width if sizing.bouquet_spans else sizing.width - side_w
        self._slot_pitch = min((room + 1) // sizing.slots_per_row, card_w + max(2, card_w // 3))
        self._slot_w = min(card_w, self._slot_pitch - (1 if self._slot_pitch < 8 else 2))
        bouquet_w = (sizing.slots_per_row - 1) * self._slot_pitch + self._slot_w

        # The beds spread to the bouquet's width, but stay at most a card's width apart.
        gaps = BED_COUNT - 1
        pitch = (bouquet_w - (side_w if sizing.bouquet_spans else 0) - card_w) // gaps
        widest_pitch = min(2 * card_w, (sizing.width - side_w - card_w) // gaps)
        self._bed_pitch = min(max(pitch, card_w + 3), widest_pitch)
        garden_w = gaps * self._bed_pitch + card_w

        # The block is the beds, with the bouquet if that lies under them alone. It is centred
        # together with any foundations at the side, which stand further off if there is room.
        block_w = garden_w if sizing.bouquet_spans else max(garden_w, bouquet_w)
        side_w += min(sizing.width - block_w - side_w, side_w // 3)
        band = Rect(0, sizing.garden_top, width, garden_h).centred(block_w + side_w, garden_h)
        block = band._replace(width=block_w).moved(side_w if sizing.side is Side.LEFT else 0, 0)
        self._garden_band = band
        self._garden = block.centred(garden_w, garden_h)

        rows = ceil(len(position.slots) / sizing.slots_per_row)
        above = Rect(0, 0, width, 0) if sizing.bouquet_spans else block
        x = above.centred(bouquet_w, 0).x
        self._bouquet = Rect(x, block.bottom, bouquet_w, rows * sizing.row_pitch)

    def geometry(self) -> Geometry:
        spots = dict((*self._beds(), *self._foundations(), *self._slots()))
        label = self._bouquet._replace(height=self._sizing.bottom_margin)
        return Geometry(spots, label, self._bouquet.bottom)

    def _beds(self) -> _Spots:
        card_w, card_h = self._sizing.card_w, self._sizing.card_h
        room = self._garden.height - 1  # the top row holds the keys
        step = max(1, min((room - card_h) // COVERED_AT_DEAL, card_h // 3))
        for number, bed in enumerate(self._position.beds):
            zone = self._garden.moved(number * self._bed_pitch, 0)._replace(width=card_w)
            base = Rect(zone.x, zone.y + 1, card_w, min(card_h, room))
            # The covered cards share `rows` evenly: `step` each if they can, and at least one.
            covered = max(0, len(bed) - 1)
            rows = max(covered, min(covered * step, room - card_h))
            shown = [(rows + depth) // covered for depth in range(covered)]
            heights = [*shown, min(card_h, room - rows)][: len(bed)]
            tops = accumulate(heights, initial=base.y)
            cards = tuple(Rect(base.x, y, card_w, h) for h, y in zip(heights, tops, strict=False))
            yield Place(Area.BED, number), PileGeometry(base, cards, _key_above(base), zone)

    def _foundations(self) -> _Spots:
        is_on_top = self._sizing.side is Side.TOP
        for suit in Suit:
            spot = self._foundation_on_top(suit) if is_on_top else self._foundation_at_side(suit)
            cards = (spot.base,) * len(self._position.foundation(suit))
            yield Place(Area.FOUNDATION, suit), spot._replace(cards=cards)

    def _foundation_on_top(self, suit: Suit) -> PileGeometry:
        sizing = self._sizing
        pitch = max(self._bed_pitch, sizing.card_w + 2 * KEY_WIDTH)
        left = self._garden.centred((len(Suit) - 1) * pitch + sizing.card_w, 0).x
        base = Rect(left + suit * pitch, sizing.top_margin, sizing.card_w, sizing.foundation_h)
        return PileGeometry(base, (), Rect(base.x - KEY_WIDTH, base.y, 1, 1), base)

    def _foundation_at_side(self, suit: Suit) -> PileGeometry:
        sizing, band = self._sizing, self._garden_band
        bottom = band.bottom if sizing.bouquet_spans else self._bouquet.bottom + sizing.gap_h
        pitch = min((bottom - band.y) // len(Suit), sizing.card_h + 3)
        is_left = sizing.side is Side.LEFT
        x = band.x if is_left else band.right - sizing.card_w
        zone = Rect(x, band.y + suit * pitch, sizing.card_w, pitch)
        if pitch >= 5:  # there is a row for the key above the card; otherwise it goes beside it
            base = zone._replace(y=zone.y + 1, height=min(sizing.card_h, pitch - 2))
            return PileGeometry(base, (), _key_above(base), zone)
        zone = zone.moved(KEY_WIDTH if is_left else -KEY_WIDTH, 0)
        base = zone._replace(y=zone.y + 1, height=pitch - 1)
        return PileGeometry(
            base, (), Rect(band.x if is_left else band.right - 1, base.y, 1, 1), zone
        )

    def _slots(self) -> _Spots:
        sizing, bouquet = self._sizing, self._bouquet
        for number, card in enumerate(self._position.slots):
            row, column = divmod(number, sizing.slots_per_row)
            x, y = bouquet.x + column * self._slot_pitch, bouquet.y + row * sizing.row_pitch
            zone = Rect(x, y, self._slot_w, sizing.row_pitch)
            base = zone._replace(y=zone.bottom - sizing.slot_h, height=sizing.slot_h)
            cards = (base,) if card else ()
            yield Place(Area.BOUQUET, number), PileGeometry(base, cards, _key_above(base), zone)


def _key_above(rect: Rect) -> Rect:
    """Return the three cells for a key, centred in the row above `rect`."""
    return rect.centred(3, 1)._replace(y=rect.y - 1)
