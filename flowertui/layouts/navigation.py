"""This module finds the pile that an arrow key leads to, from where the piles are drawn."""

from enum import Enum

from flowertui.layouts.geometry import Geometry, Rect
from flowertui.model.moves import Area, Place

# A card this few columns to the side still counts as straight above or below.
_SLACK_COLUMNS = 4


class Direction(Enum):
    """An arrow key. The value is the name of its action in the `[keys]` setting."""

    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"


def neighbour(geometry: Geometry, place: Place, direction: Direction) -> Place:
    """Return the next pile in `direction`, or `place` itself at the edge of the table.

    Piles that are in line with `place` come first, then the nearest, then the best aligned.
    """
    here = _facing_right(geometry.spots[place].zone, direction)
    is_horizontal = direction in (Direction.LEFT, Direction.RIGHT)
    candidates = []
    for other, spot in geometry.spots.items():
        there = _facing_right(spot.zone, direction)
        distance = there.x - here.right
        sideways_gap = max(there.y - here.bottom, here.y - there.bottom) + 1
        if distance >= 0 and (sideways_gap <= 0 or not is_horizontal):
            off_centre = abs(there.y + there.bottom - here.y - here.bottom)
            drift = abs(there.y - here.y) if is_horizontal else off_centre
            # Up and down stay among the foundations, or among the beds and bouquet, if they can.
            is_same_group = (other.area is Area.FOUNDATION) == (place.area is Area.FOUNDATION)
            slack = _SLACK_COLUMNS if is_same_group else 0
            candidates.append((sideways_gap > slack, distance, drift, other))
    return min(candidates)[-1] if candidates else place


def _facing_right(rect: Rect, direction: Direction) -> Rect:
    """Return `rect` as it would lie if the table were turned so that `direction` points right."""
    if direction in (Direction.UP, Direction.DOWN):
        rect = Rect(rect.y, rect.x, rect.height, rect.width)
    return rect._replace(x=-rect.right) if direction in (Direction.LEFT, Direction.UP) else rect
