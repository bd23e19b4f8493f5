"""This module chooses the size of the cards and of the gaps between them.

The sizes depend on the terminal alone, so that the table holds still during play. A bed that grows
first overlaps its cards more, and then shortens its top card. Only after that does `fit` move on to
a tighter sizing, in which the rest of the table gives up height.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from flowertui.layouts.arrangements import Arrangement, Side
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS

COVERED_AT_DEAL = 5  # covered cards in each bed of a fresh deal
KEY_WIDTH = 2  # the columns of a key that stands beside its card, and of the gutter between them
_MIN_SLOT_PITCH = len("10♥ ")
_MAX_CARD_ROWS = 12
_MAX_SLOT_ROWS = 8


@dataclass(frozen=True)
class Sizing:
    """One choice of sizes for the table, in cells. `_w` is a width and `_h` a height."""

    side: Side  # where the foundations lie
    width: int  # inside the margins
    card_w: int
    card_h: int
    slot_h: int
    slots_per_row: int
    bouquet_spans: bool  # the bouquet runs under the foundations as well as the beds
    gap_h: int  # blank rows above the beds, and for each row of the bouquet
    bottom_margin: int  # blank rows under the bouquet
    top_margin: int = 1  # blank rows over the foundations, when they lie on top

    @property
    def side_w(self) -> int:
        """The width that foundations at the side take from the garden, with keys and a gap."""
        return 0 if self.side is Side.TOP else self.card_w + KEY_WIDTH + max(1, self.card_w // 4)

    @property
    def foundation_h(self) -> int:
        """The height of the foundations when they lie on top."""
        return self.slot_h if self.gap_h else 1

    @property
    def garden_top(self) -> int:
        return (
            self.top_margin + self.foundation_h + self.gap_h
            if self.side is Side.TOP
            else self.gap_h
        )

    @property
    def row_pitch(self) -> int:
        """The height of one row of the bouquet: its keys, its cards and the gap under them."""
        return 1 + self.slot_h + self.gap_h

    def garden_height(self, height: int, slots: int) -> int:
        """Return how much of `height` is left for the beds, above a bouquet of `slots` slots."""
        return (
            height
            - self.bottom_margin
            - self.garden_top
            - ceil(slots / self.slots_per_row) * self.row_pitch
        )


def sizings(arrangement: Arrangement, width: int, height: int) -> Iterator[Sizing]:
    """Yield the sizing for a fresh deal, and then ever tighter ones."""
    sizing = _roomiest(arrangement, width - 2 * max(1, width // 40), height)
    yield sizing
    yield (sizing := replace(sizing, bottom_margin=0))
    for slot_h in range(sizing.slot_h, 1, -1):
        yield (sizing := replace(sizing, slot_h=slot_h, gap_h=0))
    if _slots_fit(BOUQUET_SLOTS, sizing.width):
        yield (sizing := replace(sizing, slots_per_row=BOUQUET_SLOTS, bouquet_spans=True))
    yield replace(sizing, slot_h=1)
    yield replace(sizing, slot_h=1, top_margin=0)


def _roomiest(arrangement: Arrangement, width: int, height: int) -> Sizing:
    """Return the sizing with the tallest cards that leave room for a fresh deal's beds."""
    side = arrangement.foundations
    slots_per_row = arrangement.bouquet_columns
    while not _slots_fit(slots_per_row, width):
        slots_per_row //= 2
    pitch = (width - KEY_WIDTH) // (BED_COUNT if side is Side.TOP else BED_COUNT + 1)
    widest = _round_down_to_odd(pitch - max(1, pitch // 5))
    gap_h = 1 if height >= 19 else 0
    shortest = 2 + gap_h
    for card_h in range(max(shortest, min(_MAX_CARD_ROWS, widest * 4 // 5)), shortest - 1, -1):
        card_w = min(widest, max(7, _round_down_to_odd(card_h * 3 // 2 + 2)))
        slot_h = max(2, card_h * 3 // 4) if slots_per_row < BOUQUET_SLOTS else card_h
        slot_h = min(slot_h, _MAX_SLOT_ROWS, max(2, width // slots_per_row * 3 // 4))
        sizing = Sizing(side, width, card_w, card_h, slot_h, slots_per_row, False, gap_h, gap_h)
        fresh_bed = 1 + COVERED_AT_DEAL * min(3, max(1, card_h // 3)) + card_h
        if sizing.garden_height(height, BOUQUET_SLOTS) >= fresh_bed + 1:
            break
    is_narrow = (width - sizing.side_w) // slots_per_row < _MIN_SLOT_PITCH + 2
    return replace(sizing, bouquet_spans=arrangement.bouquet_spans or is_narrow)


def _slots_fit(slots_per_row: int, width: int) -> bool:
    return slots_per_row * _MIN_SLOT_PITCH - 1 <= width


def _round_down_to_odd(number: int) -> int:
    """A card is an odd number of cells wide, so that a pip or a key can stand in its middle."""
    return number - 1 + number % 2
