"""The layouts, one row of data each."""

from enum import Enum, auto
from typing import NamedTuple


class Side(Enum):
    LEFT = auto()
    RIGHT = auto()
    TOP = auto()


class Arrangement(NamedTuple):
    id: str
    foundations: Side
    bouquet_columns: int
    bouquet_spans: bool = False  # it runs under the foundations, even with room beside them


ARRANGEMENTS = {
    arrangement.id: arrangement
    for arrangement in (
        Arrangement("96l", Side.LEFT, bouquet_columns=8),
        Arrangement("77", Side.RIGHT, bouquet_columns=16, bouquet_spans=True),
        Arrangement("87", Side.TOP, bouquet_columns=8),
    )
}
