"""Fitting an arrangement to a terminal: a rectangle for every card and key."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from math import ceil

from flowertui.layouts.arrangements import Arrangement, Side
from flowertui.layouts.geometry import Geometry, Rect, Spot
from flowertui.layouts.sizing import COVERED, KEY_ROOM, Plan, plans
from flowertui.model import Position, Suit
from flowertui.model.moves import BED_COUNT, Area, Place

_Spots = Iterator[tuple[Place, Spot]]


@lru_cache(maxsize=8)
def fit(arrangement: Arrangement, width: int, height: int, position: Position) -> Geometry:
    """The last row is left for messages if it can be. A table that cannot fit is taller."""
    longest, slots = max(map(len, position.beds)), len(position.slots)
    for plan in plans(arrangement, width, height - 1):
        garden_h = plan.garden_height(height - 1, slots)
        if garden_h >= max(COVERED + plan.card_h, longest + 1) + 1:
            break
    garden_h = max(garden_h, longest + 1, 2 * len(Suit))
    return _Fitter(plan, width, garden_h, position).geometry()


class _Fitter:
    def __init__(self, plan: Plan, width: int, garden_h: int, position: Position) -> None:
        self._plan, self._position = plan, position
        card_w, aside = plan.card_w, plan.aside
        room = plan.width if plan.spans else plan.width - aside
        self._slot_pitch = min((room + 1) // plan.columns, card_w + max(2, card_w // 3))
        self._slot_w = min(card_w, self._slot_pitch - (1 if self._slot_pitch < 8 else 2))
        bouquet_w = (plan.columns - 1) * self._slot_pitch + self._slot_w

        # The beds spread to the bouquet's width, within reason.
        gaps = BED_COUNT - 1
        pitch = (bouquet_w - (aside if plan.spans else 0) - card_w) // gaps
        self._pitch = min(max(pitch, card_w + 3), 2 * card_w, (plan.width - aside - card_w) // gaps)
        garden_w = gaps * self._pitch + card_w
        block_w = garden_w if plan.spans else max(garden_w, bouquet_w)
        aside += min(plan.width - block_w - aside, aside // 3)
        self._upper = Rect(0, plan.garden_top, width, garden_h).centred(block_w + aside, garden_h)
        block = self._upper._replace(width=block_w).moved(aside if plan.side is Side.LEFT else 0, 0)
        self._garden = block.centred(garden_w, garden_h)

        rows = ceil(len(position.slots) / plan.columns)
        under = Rect(0, 0, width, 0) if plan.spans else block
        x = under.centred(bouquet_w, 0).x
        self._bouquet = Rect(x, block.bottom, bouquet_w, rows * plan.row_pitch)

    def geometry(self) -> Geometry:
        spots = dict((*self._beds(), *self._foundations(), *self._slots()))
        label = self._bouquet._replace(height=self._plan.floor)
        return Geometry(spots, label, self._bouquet.bottom)

    def _beds(self) -> _Spots:
        garden, card_w, card_h = self._garden, self._plan.card_w, self._plan.card_h
        room = garden.height - 1
        step = max(1, min((room - card_h) // COVERED, card_h // 3))
        for number, bed in enumerate(self._position.beds):
            zone = garden._replace(x=garden.x + number * self._pitch, width=card_w)
            base = Rect(zone.x, zone.y + 1, card_w, min(card_h, room))
            covered = max(0, len(bed) - 1)
            rows = max(covered, min(covered * step, room - card_h))
            shown = [(rows + depth) // covered for depth in range(covered)]
            heights = [*shown, min(card_h, room - rows)][: len(bed)]
            tops = accumulate(heights, initial=base.y)
            cards = tuple(Rect(base.x, y, card_w, h) for h, y in zip(heights, tops, strict=False))
            yield Place(Area.BED, number), Spot(base, cards, _above(base), zone)

    def _foundations(self) -> _Spots:
        for suit in Suit:
            spot = self._on_top(suit) if self._plan.side is Side.TOP else self._at_the_side(suit)
            cards = (spot.base,) * len(self._position.foundation(suit))
            yield Place(Area.FOUNDATION, suit), spot._replace(cards=cards)

    def _on_top(self, suit: Suit) -> Spot:
        plan = self._plan
        pitch = max(self._pitch, plan.card_w + 2 * KEY_ROOM)
        left = self._garden.centred((len(Suit) - 1) * pitch + plan.card_w, 0).x
        base = Rect(left + suit * pitch, plan.ceiling, plan.card_w, plan.home_h)
        return Spot(base, (), Rect(base.x - KEY_ROOM, base.y, 1, 1), base)

    def _at_the_side(self, suit: Suit) -> Spot:
        plan, upper = self._plan, self._upper
        bottom = upper.bottom if plan.spans else self._bouquet.bottom + plan.air
        pitch = min((bottom - upper.y) // len(Suit), plan.card_h + 3)
        is_left = plan.side is Side.LEFT
        x = upper.x if is_left else upper.right - plan.card_w
        zone = Rect(x, upper.y + suit * pitch, plan.card_w, pitch)
        if pitch >= 5:
            base = zone._replace(y=zone.y + 1, height=min(plan.card_h, pitch - 2))
            return Spot(base, (), _above(base), zone)
        zone = zone.moved(KEY_ROOM if is_left else -KEY_ROOM, 0)
        base = zone._replace(y=zone.y + 1, height=pitch - 1)
        return Spot(base, (), Rect(upper.x if is_left else upper.right - 1, base.y, 1, 1), zone)

    def _slots(self) -> _Spots:
        plan, bouquet = self._plan, self._bouquet
        for number, card in enumerate(self._position.slots):
            row, column = divmod(number, plan.columns)
            x, y = bouquet.x + column * self._slot_pitch, bouquet.y + row * plan.row_pitch
            zone = Rect(x, y, self._slot_w, plan.row_pitch)
            base = zone._replace(y=zone.bottom - plan.slot_h, height=plan.slot_h)
            cards = (base,) if card else ()
            yield Place(Area.BOUQUET, number), Spot(base, cards, _above(base), zone)


def _above(rect: Rect) -> Rect:
    return rect.centred(3, 1)._replace(y=rect.y - 1)
