"""This module chooses the size of the cards and of the gaps between them.

The sizes depend on the terminal alone, so that the table holds still during play. A bed that grows
first overlaps its cards more, and then shortens its top card. Only when one of its cards would be
hidden does `fit` move on to a tighter sizing, in which the rest of the table gives up height.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from flowertui.layouts.arrangements import Arrangement, Side
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS

COVERED_AT_DEAL = 5  # covered cards in each bed of a fresh deal
KEY_WIDTH = 2  # the columns of a key that stands beside its card, and of the gutter between them
SIDE_LABEL_WIDTH = len("b 16/16 ")
MIN_SLOT_PITCH = len("10♥ ")
_MAX_CARD_ROWS = 13
_MAX_SLOT_ROWS = 8
_MAX_ROWS_OVER_SLOT = 4
_SHORTEST_LARGE_CARD = 6
# A slot this wide can hold large print: with the rank over the suit, or with the two side by side.
_STACKED_PRINT_WIDTH = 7
_PRINT_WIDTH = 11
# A narrower screen keeps the message's row, since a message there would often hide the footer.
_NARROWEST_CROWDED_WIDTH = 76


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
    gap_h: int  # blank rows under each row of the bouquet
    garden_top: int
    foundation_h: int = 0  # when the foundations lie on top
    label_h: int = 1  # 0 if the bouquet's label stands beside it
    is_crowded: bool = False  # the cards take the message's row, and a message takes the footer's

    @property
    def side_w(self) -> int:
        """The width that foundations at the side take from the garden, with keys and a gap."""
        return 0 if self.side is Side.TOP else self.card_w + KEY_WIDTH + max(2, self.card_w // 4)

    @property
    def covered_h(self) -> int:
        """How much of a covered card shows, while its bed has room."""
        return 2 if self.card_h >= _SHORTEST_LARGE_CARD else 1

    @property
    def bouquet_room(self) -> int:
        """The width that the bouquet's slots may take."""
        if not self.label_h:
            return self.width - SIDE_LABEL_WIDTH
        return self.width if self.bouquet_spans else self.width - self.side_w

    @property
    def slot_pitch(self) -> int:
        """The distance from the start of one slot to the start of the next."""
        widest = self.card_w + max(2, self.card_w // 3)
        return min((self.bouquet_room + 1) // self.slots_per_row, widest)

    @property
    def slot_w(self) -> int:
        if self.slot_pitch > _PRINT_WIDTH:
            return min(self.card_w, _round_down_to_odd(self.slot_pitch - 1))
        return min(self.card_w, self.slot_pitch - (1 if self.slot_pitch < 8 else 2))

    @property
    def spare_slots_per_row(self) -> int:
        """How many of the slots past the sixteenth stand in a row. They have no keys."""
        if self.slot_h > 1 or not self.bouquet_spans:
            return self.slots_per_row
        return (self.bouquet_room + 1) // MIN_SLOT_PITCH

    def bouquet_height(self, slots: int) -> int:
        """Return the height of a bouquet of `slots` slots, from its label to its last card."""
        keyed_rows = ceil(BOUQUET_SLOTS / self.slots_per_row)
        rows = keyed_rows + ceil((slots - BOUQUET_SLOTS) / self.spare_slots_per_row)
        return self.label_h + keyed_rows + rows * (self.slot_h + self.gap_h) - self.gap_h

    def garden_height(self, height: int, slots: int, message_rows: int = 1) -> int:
        """Return how much of `height` is left for the beds, with their keys."""
        below = message_rows - 1 if self.is_crowded else max(message_rows, 1 + self.gap_h)
        return height - below - self.garden_top - self.bouquet_height(slots)


def sizings(arrangement: Arrangement, width: int, height: int) -> Iterator[Sizing]:
    """Yield the sizing for a fresh deal, and then ever tighter ones."""
    sizing = _roomiest(arrangement, width - 2 * max(1, width // 40), height)
    yield sizing
    for slot_h in sorted({sizing.slot_h, ceil(sizing.slot_h / 2), 2, 1}, reverse=True):
        yield (sizing := replace(sizing, slot_h=slot_h, gap_h=0))
    on_top = 1 if sizing.side is Side.TOP else 0
    yield (sizing := replace(sizing, garden_top=on_top, foundation_h=on_top))
    if _slots_fit(BOUQUET_SLOTS, sizing.width):
        yield (sizing := replace(sizing, slots_per_row=BOUQUET_SLOTS, bouquet_spans=True))
    if _slots_fit(BOUQUET_SLOTS, sizing.width - SIDE_LABEL_WIDTH):
        yield (sizing := replace(sizing, label_h=0))
    if sizing.width >= _NARROWEST_CROWDED_WIDTH:
        yield replace(sizing, is_crowded=True)


def _roomiest(arrangement: Arrangement, width: int, height: int) -> Sizing:
    """Return the sizing with the tallest cards that leave room for a fresh deal's beds."""
    side = arrangement.foundations
    slots_per_row = arrangement.bouquet_columns
    while not _slots_fit(slots_per_row, width):
        slots_per_row //= 2
    pitch = (width - KEY_WIDTH) // (BED_COUNT if side is Side.TOP else BED_COUNT + 1)
    widest = _round_down_to_odd(pitch - max(1, pitch // 5))
    gap_h = 1 if height >= 20 else 0
    shortest = 2 + gap_h
    for card_h in range(max(shortest, min(_MAX_CARD_ROWS, widest * 4 // 5)), shortest - 1, -1):
        card_w = min(widest, max(7, _round_down_to_odd(card_h * 3 // 2 + 2 + card_h // 8)))
        sizing = Sizing(side, width, card_w, card_h, 0, slots_per_row, False, gap_h, gap_h)
        is_narrow = sizing.bouquet_room // slots_per_row < MIN_SLOT_PITCH + 2
        sizing = replace(sizing, bouquet_spans=arrangement.bouquet_spans or is_narrow)
        sizing = replace(sizing, slot_h=_slot_height(sizing))
        if side is Side.TOP:
            foundation_h = min(sizing.slot_h, _MAX_SLOT_ROWS) if gap_h else 1
            sizing = replace(sizing, foundation_h=foundation_h, garden_top=foundation_h + 2 * gap_h)
        fresh_bed = 1 + COVERED_AT_DEAL * sizing.covered_h + card_h
        # Every card has the same print, which would look lost on cards much larger than the slots.
        is_in_proportion = card_h <= sizing.slot_h + _MAX_ROWS_OVER_SLOT
        if is_in_proportion and sizing.garden_height(height, BOUQUET_SLOTS) > fresh_bed:
            break
    return sizing


def _slot_height(sizing: Sizing) -> int:
    if sizing.slots_per_row < BOUQUET_SLOTS:
        usual = min(sizing.card_h * 3 // 4, sizing.slot_pitch * 3 // 4, _MAX_SLOT_ROWS)
        return max(2, usual)
    if sizing.slot_w >= _STACKED_PRINT_WIDTH:
        return min(sizing.card_h, sizing.slot_w, _PRINT_WIDTH)
    return max(2, min(sizing.card_h, sizing.slot_pitch * 3 // 4))


def _slots_fit(slots_per_row: int, width: int) -> bool:
    return slots_per_row * MIN_SLOT_PITCH - 1 <= width


def _round_down_to_odd(number: int) -> int:
    """A card is an odd number of cells wide, so that a pip or a key can stand in its middle."""
    return number - 1 + number % 2
