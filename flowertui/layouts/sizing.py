"""How large the cards are.

That depends on the terminal alone, so the table holds still in play. A growing bed first closes
up, then shortens its top card; only after that does the rest of the table give up height.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil

from flowertui.layouts.arrangements import Arrangement, Side
from flowertui.model.moves import BED_COUNT, BOUQUET_SLOTS

COVERED = 5  # in each bed of a fresh deal
KEY_ROOM = 2  # a key beside its card, and the gutter between them
_TIGHTEST_PITCH = len("10♥ ")
_TALLEST, _TALLEST_SLOT = 12, 8


@dataclass(frozen=True)
class Plan:
    side: Side
    width: int  # inside the margins
    card_w: int
    card_h: int
    slot_h: int
    columns: int
    spans: bool
    air: int  # blank rows between the bands
    floor: int  # under the last
    ceiling: int = 1  # and over foundations on top

    @property
    def aside(self) -> int:
        """The columns that the foundations take from the garden."""
        return 0 if self.side is Side.TOP else self.card_w + KEY_ROOM + max(1, self.card_w // 4)

    @property
    def home_h(self) -> int:
        """The height of foundations on top."""
        return self.slot_h if self.air else 1

    @property
    def garden_top(self) -> int:
        return self.ceiling + self.home_h + self.air if self.side is Side.TOP else self.air

    @property
    def row_pitch(self) -> int:
        return 1 + self.slot_h + self.air

    def garden_height(self, height: int, slots: int) -> int:
        return height - self.floor - self.garden_top - ceil(slots / self.columns) * self.row_pitch


def plans(arrangement: Arrangement, width: int, height: int) -> Iterator[Plan]:
    """The plan for a fresh deal, and then ever tighter ones."""
    plan = _roomiest(arrangement, width - 2 * max(1, width // 40), height)
    yield plan
    yield (plan := replace(plan, floor=0))
    for slot_h in range(plan.slot_h, 1, -1):
        yield (plan := replace(plan, slot_h=slot_h, air=0))
    if _has_room(BOUQUET_SLOTS, plan.width):
        yield (plan := replace(plan, columns=BOUQUET_SLOTS, spans=True))
    yield replace(plan, slot_h=1)
    yield replace(plan, slot_h=1, ceiling=0)


def _roomiest(arrangement: Arrangement, width: int, height: int) -> Plan:
    side, columns = arrangement.foundations, arrangement.bouquet_columns
    while not _has_room(columns, width):
        columns //= 2
    pitch = (width - KEY_ROOM) // (BED_COUNT if side is Side.TOP else BED_COUNT + 1)
    widest = _odd(pitch - max(1, pitch // 5))
    air, shortest = (1, 3) if height >= 19 else (0, 2)
    for card_h in range(max(shortest, min(_TALLEST, widest * 4 // 5)), shortest - 1, -1):
        card_w = min(widest, max(7, _odd(card_h * 3 // 2 + 2)))
        slot_h = max(2, card_h * 3 // 4) if columns < BOUQUET_SLOTS else card_h
        slot_h = min(slot_h, _TALLEST_SLOT, max(2, width // columns * 3 // 4))
        plan = Plan(side, width, card_w, card_h, slot_h, columns, False, air, air)
        fresh_bed = 1 + COVERED * min(3, max(1, card_h // 3)) + card_h
        if plan.garden_height(height, BOUQUET_SLOTS) >= fresh_bed + 1:
            break
    is_narrow = (width - plan.aside) // columns < _TIGHTEST_PITCH + 2
    return replace(plan, spans=arrangement.bouquet_spans or is_narrow)


def _has_room(columns: int, width: int) -> bool:
    return columns * _TIGHTEST_PITCH - 1 <= width


def _odd(number: int) -> int:
    """Cards are an odd number of cells wide, so that a pip or a key can stand in the middle."""
    return number - 1 + number % 2
