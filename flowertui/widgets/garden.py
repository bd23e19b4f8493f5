"""The six beds."""

from flowertui.model.moves import Area, Place
from flowertui.widgets.art.appearance import FLOWER
from flowertui.widgets.piles import Piles


class Garden(Piles):
    AREA = Area.BED

    def emblem(self, place: Place) -> str:
        return FLOWER
