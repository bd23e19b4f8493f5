"""The layouts that a player can choose. Each is one row of data."""

from enum import Enum, auto
from typing import NamedTuple


class Side(Enum):
    """The side of the beds on which the foundations lie."""

    LEFT = auto()
    RIGHT = auto()
    TOP = auto()


class Arrangement(NamedTuple):
    """A layout: where the foundations lie, and how many bouquet slots stand in a row."""

    id: str
    foundations: Side
    bouquet_columns: int
    bouquet_spans: bool = False  # the bouquet runs under the foundations as well as the beds


ARRANGEMENTS = {
    arrangement.id: arrangement
    for arrangement in (
        Arrangement("96l", Side.LEFT, bouquet_columns=8),
        Arrangement("77", Side.RIGHT, bouquet_columns=16, bouquet_spans=True),
        Arrangement("87", Side.TOP, bouquet_columns=8),
    )
}
